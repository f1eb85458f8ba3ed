//! A breadth-first search over every board of a puzzle, with three bits for each.
//!
//! The bits stand in rows by the blanks' places, and within a row by the tiles' order. A move sends a whole row to
//! another. A horizontal one keeps the order, so it is a word-wise OR.

use super::orders::{Kinds, Orders};
use super::reorder::{Reorder, first_set, word_of};
use super::rows::{Rows, RowsBy, count_rows};
use crate::base::arena::Arena;
use crate::base::budget::{Budget, Progress};
use crate::base::slices::Access;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{BLANK, Cell, Direction, Grid, Label, Metric, WALL};
use core::mem::swap;
use core::ops::Range;

/// The most words that one step sweeps.
const STEP_WORDS: usize = 256;

/// The sizes of a search.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extent {
    pub(crate) spots: usize,
    pub(crate) stocks: usize,
    pub(crate) orders: u64,
    pub(crate) row_words: usize,
    pub(crate) words: usize,
}

impl Extent {
    /// None if the boards cannot be addressed.
    pub(crate) fn new(kinds: &Kinds, spots: usize, blanks: usize) -> Option<Self> {
        let orders = kinds.orders()?;
        let row_words = usize::try_from(orders.div_ceil(64)).ok()?;
        let words = row_words.checked_mul(count_rows(spots, blanks)? as usize)?;
        let stocks = kinds.stocks();
        (stocks < u32::MAX && orders < 1 << 62).then_some(Self {
            spots,
            stocks: stocks as usize,
            orders,
            row_words,
            words,
        })
    }

    /// Room for either search.
    pub(crate) fn max(self, other: Self) -> Self {
        Self {
            spots: self.spots.max(other.spots),
            stocks: self.stocks.max(other.stocks),
            orders: self.orders.max(other.orders),
            row_words: self.row_words.max(other.row_words),
            words: self.words.max(other.words),
        }
    }
}

#[derive(Clone, Copy)]
enum Phase {
    /// Counts the orders of each stock.
    Prepare,
    /// Empties the three sets.
    Wipe,
    /// Takes up the next blank and direction.
    Turn,
    /// Looks for one more tile to slide.
    Extend,
    /// Empties the row in which a line's next tile will land.
    WipeTrail,
    /// Slides one tile on every board of a row.
    Slide,
    /// Adds the trail to the new boards.
    Keep,
    /// Drops the new boards that were seen before, and counts the rest.
    Sift,
    /// Empties the last front, to hold the next.
    WipeNext,
}

pub(crate) struct Wave<'a> {
    grid: Grid,
    metric: Metric,
    kinds: Kinds,
    extent: Extent,
    tiles: usize,
    /// The goal, with each tile's label being one more than its kind.
    pub(crate) goal: &'a mut [Label],
    pub(crate) orders: Orders<'a>,
    pub(crate) rows: Rows<'a>,
    reorder: Reorder<'a>,
    seen: &'a mut [u64],
    front: &'a mut [u64],
    next: &'a mut [u64],
    /// One row each: the boards after a line's latest tile has slid, and room for those after its next.
    trail: &'a mut [u64],
    new_trail: &'a mut [u64],
    /// The blanks' cells, rising, before the move in hand and so far into it.
    blanks: &'a mut [Cell],
    moved: &'a mut [Cell],
    /// Four times the blank that moves, plus its direction.
    turn: usize,
    /// The cell that this blank has reached.
    cell: Cell,
    source_row: usize,
    target_row: usize,
    from_trail: bool,
    to_trail: bool,
    phase: Phase,
    /// How far the phase has got.
    cursor: usize,
    count: u64,
}

impl<'a> Wave<'a> {
    pub(crate) fn layout(arena: &mut Arena<'a>, puzzle: &Puzzle, metric: Metric, by: RowsBy, extent: Extent) -> Self {
        let cells = puzzle.cells();
        let blanks = puzzle.blanks();
        let tiles = puzzle.tile_homes().len();
        let trail_words = if metric == Metric::Multi { extent.row_words } else { 0 };
        Self {
            grid: puzzle.grid(),
            metric,
            kinds: Kinds::default(),
            extent,
            tiles,
            goal: arena.take(cells),
            orders: Orders::layout(arena, extent.stocks, tiles),
            rows: Rows::layout(arena, by, cells, tiles + blanks, blanks, extent.spots),
            reorder: Reorder::layout(arena, extent.stocks, extent.orders),
            seen: arena.take(extent.words),
            front: arena.take(extent.words),
            next: arena.take(extent.words),
            trail: arena.take(trail_words),
            new_trail: arena.take(trail_words),
            blanks: arena.take(blanks),
            moved: arena.take(blanks),
            turn: 0,
            cell: 0,
            source_row: 0,
            target_row: 0,
            from_trail: false,
            to_trail: false,
            phase: Phase::Prepare,
            cursor: 0,
            count: 0,
        }
    }

    /// Starts from `self.goal`, which the caller has filled.
    pub(crate) fn start(&mut self, grid: Grid, kinds: Kinds, extent: Extent) {
        self.grid = grid;
        self.kinds = kinds;
        self.extent = extent;
        self.rows.prepare(grid, self.goal, extent.spots, self.blanks.len());
        self.enter(Phase::Prepare);
    }

    /// The boards at the last distance that had any.
    pub(crate) fn front(&self) -> &[u64] {
        self.front.span(0..self.extent.words)
    }

    /// Finds the boards at the next distance, from 0 on, and returns their number; or None if the budget ran out.
    /// After returning 0 it must be started again.
    pub(crate) fn run(&mut self, budget: &mut Budget) -> Option<u64> {
        while !budget.is_spent() {
            if self.step(budget) {
                return Some(core::mem::take(&mut self.count));
            }
        }
        None
    }

    /// Does the work that comes before distance 0 is counted. Once that is done, [`add_goal`](Self::add_goal) may add
    /// further boards there.
    pub(crate) fn set_up(&mut self, budget: &mut Budget) -> Progress {
        while matches!(self.phase, Phase::Prepare | Phase::Wipe) {
            if budget.is_spent() {
                return Progress::Paused;
            }
            self.step(budget);
        }
        Progress::Done
    }

    /// Does a bounded piece of the phase in hand, and tells whether that finished a distance.
    fn step(&mut self, budget: &mut Budget) -> bool {
        budget.spend(1);
        match self.phase {
            Phase::Prepare => self.prepare(budget),
            Phase::Wipe => self.wipe(budget),
            Phase::Turn => self.turn(budget),
            Phase::Extend => self.extend(budget),
            Phase::WipeTrail => {
                let words = self.sweep(self.extent.row_words, Phase::Slide, budget);
                self.new_trail.span_mut(words).fill(0);
            }
            Phase::Slide => self.slide(budget),
            Phase::Keep => {
                let words = self.sweep(self.extent.row_words, Phase::Extend, budget);
                let row = self.next.span_mut(self.row(self.target_row)).span_mut(words.clone());
                row.iter_mut().zip(self.trail.span(words)).for_each(|(to, from)| *to |= from);
            }
            Phase::Sift => return self.sift(budget),
            Phase::WipeNext => {
                let words = self.sweep(self.extent.words, Phase::Turn, budget);
                self.next.span_mut(words).fill(0);
            }
        }
        false
    }

    fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        self.cursor = 0;
    }

    /// The next few of `len` words. With the last of them, the phase changes to `then`.
    fn sweep(&mut self, len: usize, then: Phase, budget: &mut Budget) -> Range<usize> {
        let words = self.cursor..len.min(self.cursor + STEP_WORDS);
        self.cursor = words.end;
        if words.end == len {
            self.enter(then);
        }
        budget.spend(words.len() / 16);
        words
    }

    fn row(&self, row: usize) -> Range<usize> {
        row * self.extent.row_words..(row + 1) * self.extent.row_words
    }

    fn prepare(&mut self, budget: &mut Budget) {
        self.orders.prepare(&self.kinds, self.cursor as u32);
        self.reorder.prepare(self.cursor as u32);
        budget.spend(2);
        self.cursor += 1;
        if self.cursor == self.extent.stocks {
            self.enter(Phase::Wipe);
        }
    }

    fn wipe(&mut self, budget: &mut Budget) {
        let words = self.sweep(self.extent.words, Phase::Sift, budget);
        // This is the first touch of the memory, which may have to be mapped.
        budget.spend(words.len() / 2);
        self.seen.span_mut(words.clone()).fill(0);
        self.front.span_mut(words.clone()).fill(0);
        self.next.span_mut(words.clone()).fill(0);
        if words.end == self.extent.words {
            self.add_goal();
        }
    }

    /// Puts the board that `self.goal` holds at distance 0.
    pub(crate) fn add_goal(&mut self) {
        let mut block = self.orders.block(0);
        let mut blanks = 0usize;
        for (cell, &label) in self.goal.iter().enumerate() {
            match label {
                WALL => {}
                BLANK => {
                    self.blanks.put(blanks, cell as Cell);
                    blanks += 1;
                }
                _ => block = self.orders.then(block, u32::from(label) - 1),
            }
        }
        let word = self.row(self.rows.row(self.blanks)).start + word_of(block.first);
        self.next.put(word, self.next.at(word) | 1 << (block.first % 64));
    }

    fn direction(&self) -> Direction {
        Direction::from_bits(self.turn)
    }

    fn turn(&mut self, budget: &mut Budget) {
        budget.spend(self.blanks.len() / 4);
        if self.turn == 4 * self.blanks.len() {
            self.turn = 0;
            if !self.rows.advance(self.blanks) {
                return self.enter(Phase::Sift);
            }
        }
        self.moved.copy_in(self.blanks);
        self.cell = self.blanks.at(self.turn / 4);
        self.source_row = self.rows.row(self.blanks);
        self.from_trail = false;
        self.enter(Phase::Extend);
    }

    /// The tile that the moving blank would meet next.
    fn tile_ahead(&self) -> Option<Cell> {
        let cell = self.grid.beside(self.cell, self.direction())?;
        let counts = self.rows.by == RowsBy::Cell || self.direction().is_vertical();
        (counts && self.goal.at(cell) != WALL && !self.moved.contains(&cell)).then_some(cell)
    }

    fn end_turn(&mut self) {
        self.turn += 1;
        self.enter(Phase::Turn);
    }

    fn extend(&mut self, budget: &mut Budget) {
        budget.spend(self.blanks.len() / 2);
        let Some(source) = self.tile_ahead() else { return self.end_turn() };
        let target = self.cell;
        let from = self.rows.place(self.moved, source);
        self.moved.iter_mut().filter(|cell| **cell == target).for_each(|cell| *cell = source);
        // Only one blank is out of order, so a pass each way sorts them.
        for index in (1..self.moved.len()).chain((1..self.moved.len()).rev()) {
            if self.moved.at(index - 1) > self.moved.at(index) {
                self.moved.exchange(index - 1, index);
            }
        }
        self.cell = source;
        self.target_row = self.rows.row(self.moved);
        self.reorder.begin(from, self.rows.place(self.moved, target), self.tiles);
        self.to_trail = self.metric == Metric::Multi && self.direction().is_vertical() && self.tile_ahead().is_some();
        self.enter(if self.to_trail { Phase::WipeTrail } else { Phase::Slide });
    }

    fn slide(&mut self, budget: &mut Budget) {
        let source_row = self.row(self.source_row);
        let target_row = self.row(self.target_row);
        let source = if self.from_trail { self.trail.span(self.row(0)) } else { self.front.span(source_row) };
        let target = if self.to_trail { &mut *self.new_trail } else { self.next.span_mut(target_row) };
        budget.spend(self.reorder.step(&mut self.orders, source, target));
        if !self.reorder.is_done(&self.orders) {
            return;
        }
        if self.to_trail {
            swap(&mut self.trail, &mut self.new_trail);
            self.from_trail = true;
            self.enter(Phase::Keep);
        } else if self.metric == Metric::Multi {
            self.enter(Phase::Extend);
        } else {
            self.end_turn();
        }
    }

    /// Returns whether the distance is finished.
    fn sift(&mut self, budget: &mut Budget) -> bool {
        let words = self.sweep(self.extent.words, Phase::WipeNext, budget);
        budget.spend(words.len() / 16);
        for (new, seen) in self.next.span_mut(words.clone()).iter_mut().zip(self.seen.span_mut(words.clone())) {
            *new &= !*seen;
            *seen |= *new;
            self.count += u64::from(new.count_ones());
        }
        let finished = words.end == self.extent.words;
        if finished {
            if self.count > 0 {
                swap(&mut self.front, &mut self.next);
            }
            self.rows.first(self.blanks);
            self.turn = 0;
        }
        finished
    }

    /// Once the search has ended, takes the next board out of the front, and writes it with labels like `goal`'s.
    /// `rank` is 0 at first, and is kept between calls.
    pub(crate) fn next_in_front(&mut self, rank: &mut u64, board: &mut [Label]) -> bool {
        loop {
            let row = self.front.span(self.row(self.rows.row(self.blanks)));
            if let Some(found) = first_set(row, *rank, self.extent.orders) {
                *rank = found + 1;
                self.orders.seek(found, self.tiles);
                board.copy_in(self.goal);
                board.iter_mut().filter(|label| **label == BLANK).for_each(|label| *label = 1);
                self.blanks.iter().for_each(|&cell| board.put(cell, BLANK));
                for (place, label) in board.iter_mut().filter(|label| !matches!(**label, BLANK | WALL)).enumerate() {
                    *label = self.orders.block(place + 1).kind as Label + 1;
                }
                return true;
            }
            if !self.rows.advance(self.blanks) {
                *rank = self.extent.orders;
                return false;
            }
            *rank = 0;
        }
    }
}
