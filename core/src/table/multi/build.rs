//! Builds the body of a multi-tile table: a breadth-first search for each pattern.

use super::body::{MAX_CELLS, VIEW_FIELDS, Word, view_words};
use super::plan::{Pattern, Plan, directory_len, mirror};
use crate::base::arena::Arena;
use crate::base::budget::{Budget, Progress};
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::enumerate::rows::RowsBy;
use crate::enumerate::wave::{Extent, Wave};
use crate::puzzle::Puzzle;
use crate::puzzle::axis::Axis;
use crate::puzzle::grid::{Metric, WALL};

/// The most words of the front that one step records.
const STEP_WORDS: usize = 256;

#[derive(Clone, Copy)]
enum Phase {
    Start,
    Search,
    /// Writes the front's distance, from this word on.
    Record(usize),
    /// Writes the ranks, from this stock on.
    Ranks(usize),
}

pub(crate) struct Builder<'a> {
    puzzle: Puzzle<'a>,
    plan: Plan,
    wave: Wave<'a>,
    phase: Phase,
    /// The pattern in hand, its sizes, and where its ranks start.
    index: usize,
    extent: Extent,
    start: usize,
    /// The distances that are recorded, and the entries that they cover.
    horizon: u8,
    reached: u64,
    spent: u64,
}

impl<'a> Builder<'a> {
    pub(crate) fn layout(scratch: &mut Arena<'a>, puzzle: Puzzle<'a>, plan: &Plan) -> Self {
        let extents = plan.patterns().iter().filter_map(|pattern| pattern.extent(&puzzle));
        let extent = extents.fold(Extent::default(), Extent::max);
        let wave = Wave::layout(scratch, &puzzle, Metric::Multi, RowsBy::Lane, extent);
        let start = directory_len(&puzzle, plan.views());
        Self {
            puzzle,
            plan: *plan,
            wave,
            phase: Phase::Start,
            index: 0,
            extent,
            start,
            horizon: 0,
            reached: 0,
            spent: 0,
        }
    }

    /// Goes on writing `body`, which has the plan's length and is the same at each call.
    pub(crate) fn run(&mut self, body: &mut [u8], budget: &mut Budget) -> Result<Progress, Error> {
        while let Some(&pattern) = self.plan.patterns().get(self.index) {
            if budget.is_spent() {
                return Ok(Progress::Paused);
            }
            let before = budget.used();
            self.phase = match self.phase {
                Phase::Start => self.start(&pattern, budget)?,
                Phase::Search => match self.wave.run(budget) {
                    None => Phase::Search,
                    // The goal is at distance 0, so a search that found nothing is broken.
                    Some(0) if self.horizon == 0 => return Err(Error::Internal),
                    Some(0) => Phase::Ranks(0),
                    Some(count) => {
                        self.reached += count;
                        Phase::Record(0)
                    }
                },
                Phase::Record(word) => self.record(&pattern, word, body, budget),
                Phase::Ranks(stock) => self.write_ranks(&pattern, stock, body, budget),
            };
            self.spent += budget.used() - before;
        }
        if self.start == body.len() { Ok(Progress::Done) } else { Err(Error::Internal) }
    }

    /// Thousandths of the work that are done. It never falls, and is 1000 only at the end.
    pub(crate) fn permille(&self) -> u32 {
        if self.index == self.plan.patterns().len() {
            return 1000;
        }
        let shift = (self.plan.work() >> 20 | 1).ilog2();
        let spent = self.spent.min(self.plan.work()) >> shift;
        let work = self.plan.work() >> shift;
        spent as u32 * 999 / (work as u32 | 1)
    }

    fn start(&mut self, pattern: &Pattern, budget: &mut Budget) -> Result<Phase, Error> {
        let grid = self.puzzle.grid();
        for (label, home) in self.wave.goal.iter_mut().zip(pattern.axis.cells(grid)) {
            *label = if self.puzzle.is_open(home) { pattern.labels.at(home).into() } else { WALL };
        }
        self.extent = pattern.extent(&self.puzzle).ok_or(Error::Internal)?;
        self.wave.start(pattern.axis.turn(grid), pattern.kinds(), self.extent);
        self.horizon = 0;
        self.reached = 0;
        budget.spend(4 * grid.cells());
        Ok(Phase::Search)
    }

    fn record(&mut self, pattern: &Pattern, first: usize, body: &mut [u8], budget: &mut Budget) -> Phase {
        let end = self.extent.words.min(first + STEP_WORDS);
        let start = self.start + pattern.lens(self.extent).0;
        let entries = body.span_mut(start + 16 * first..start + 16 * end);
        if self.horizon == 0 {
            // This is the first touch of the memory, which may have to be mapped.
            budget.spend(entries.len() / 64);
            entries.fill(0);
        }
        let entry = u64::from(self.horizon % 3 + 1);
        for (bytes, &word) in entries.as_chunks_mut::<16>().0.iter_mut().zip(self.wave.front().span(first..end)) {
            if word != 0 {
                let new = u128::from(spread(word >> 32) * entry) << 64 | u128::from(spread(word & 0xFFFF_FFFF) * entry);
                *bytes = (u128::from_le_bytes(*bytes) | new).to_le_bytes();
            }
        }
        budget.spend(2 + (end - first) / 8);
        if end < self.extent.words {
            return Phase::Record(end);
        }
        self.horizon += 1;
        // Once most entries are reached, the rest cost the most to search and would seldom prune more.
        let most = self.reached > self.extent.words as u64 * 48 && !pattern.is_exact(&self.puzzle);
        if most || self.horizon == u8::MAX { Phase::Ranks(0) } else { Phase::Search }
    }

    /// Writes the ranks' line for one stock. The lines are numbered by the tiles that are used, not those left.
    fn write_ranks(&mut self, pattern: &Pattern, used: usize, body: &mut [u8], budget: &mut Budget) -> Phase {
        let columns = pattern.kinds().len() + 1;
        let words = body.as_chunks_mut().0;
        let first = self.start / 4 + used * columns;
        let stock = (self.extent.stocks - 1 - used) as u32;
        for (column, word) in words.span_mut(first..first + columns).iter_mut().enumerate() {
            let rank = column.checked_sub(1).map_or(0, |kind| self.wave.orders.before(stock, kind as u32));
            *word = (rank as u32).to_le_bytes();
        }
        budget.spend(4 + columns);
        if used + 1 < self.extent.stocks {
            return Phase::Ranks(used + 1);
        }
        words.put(0usize, (self.plan.views() as u32).to_le_bytes());
        if self.plan.mirrored {
            self.write_view(pattern, Axis::Vertical, 2 * self.index, words);
            self.write_view(pattern, Axis::Horizontal, 2 * self.index + 1, words);
        } else {
            self.write_view(pattern, pattern.axis, self.index, words);
        }
        let (ranks, entries) = pattern.lens(self.extent);
        self.start += ranks + entries;
        self.index += 1;
        Phase::Start
    }

    fn write_view(&self, pattern: &Pattern, axis: Axis, slot: usize, body: &mut [Word]) {
        let puzzle = &self.puzzle;
        let kinds = pattern.kinds();
        let words = body.span_mut(1 + slot * view_words(puzzle)..1 + (slot + 1) * view_words(puzzle));
        words.fill([0; 4]);
        let mut write = |index: usize, value: usize| words.put(index, (value as u32).to_le_bytes());
        let (ranks, entries) = pattern.lens(self.extent);
        let fields: [_; VIEW_FIELDS] = [self.horizon.into(), self.start, ranks, self.start + ranks, entries];
        fields.into_iter().enumerate().for_each(|(index, value)| write(index, value));
        for (place, cell) in axis.cells(puzzle.grid()).enumerate() {
            let home = if axis == pattern.axis { cell } else { mirror(puzzle, cell) };
            let label = usize::from(pattern.labels.at(home));
            let lines = label.checked_sub(1).map_or(0, |kind| kinds.stride(kind) as usize);
            write(VIEW_FIELDS + usize::from(cell), (lines * (kinds.len() + 1)) << 16 | label);
            for blank in 0..puzzle.blanks() {
                let row = if puzzle.is_open(cell) { self.wave.rows.weight(blank, place as u16) } else { 0 };
                let index = VIEW_FIELDS + MAX_CELLS + blank * puzzle.cells() + usize::from(cell);
                write(index, row as usize * 16 * self.extent.row_words);
            }
        }
    }
}

/// Moves each of 32 bits to twice its place.
fn spread(mut bits: u64) -> u64 {
    bits = (bits | bits << 16) & 0x0000_FFFF_0000_FFFF;
    bits = (bits | bits << 8) & 0x00FF_00FF_00FF_00FF;
    bits = (bits | bits << 4) & 0x0F0F_0F0F_0F0F_0F0F;
    bits = (bits | bits << 2) & 0x3333_3333_3333_3333;
    (bits | bits << 1) & 0x5555_5555_5555_5555
}
