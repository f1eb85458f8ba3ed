//! Fills a pattern database that counts every move, by a breadth-first search with a bit for each entry.
//!
//! The entries that differ only in the last two tiles' cells are a *sheet*: a word for each cell of the one, with a
//! bit for each cell of the other. A move sends a whole sheet to another, and exchanges two words and two bits of each.
//! So one *sweep* over the sheets finds all boards at the next distance, up to 4,096 at a time.

use super::task::{Built, MOST_CELLS, MOST_TILES, Task, UNREACHED, members, rank};
use crate::base::budget::Budget;
use crate::base::slices::{Access, split};
use crate::puzzle::grid::{Cell, Direction, Grid, Metric};

/// The tiles whose cells differ within a sheet.
const INNER_TILES: usize = 2;

// A sweep counts its work in operations on a word. These are rough counts of the loops below.
const OPERATIONS_PER_NODE: usize = 64;
const OPERATIONS_PER_STEP: usize = 1 << 16;
const OPERATIONS_TO_SEED_A_WORD: usize = 8;
const OPERATIONS_TO_WRITE_AN_ENTRY: usize = 6;
const OPERATIONS_TO_NUMBER_A_SHEET: usize = 40;

/// The words of three sets of bits: the boards that were seen, the frontier, and the next frontier.
pub(super) fn scratch_words(grid: Grid, entries: u64) -> u64 {
    3 * entries.checked_div(grid.cells() as u64).unwrap_or(0)
}

/// About the nodes that a build takes. A sheet is on the frontier for a number of sweeps that grows with the grid's
/// sides, and each time it moves with every blank. The divisors were found by trial.
pub(super) fn build_nodes(grid: Grid, blanks: usize, entries: u64) -> u64 {
    const WORD_MOVES_PER_NODE: u64 = 3;
    const ENTRIES_PER_NODE: u64 = 16;
    let words = entries.checked_div(grid.cells() as u64).unwrap_or(0);
    let word_moves = words * (blanks * (grid.width() + grid.height())) as u64;
    word_moves / WORD_MOVES_PER_NODE + entries / ENTRIES_PER_NODE
}

/// How far a build has got.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    /// Whether the first sweep, which finds the solved boards, is over.
    is_seeded: bool,
    /// Of the frontier.
    distance: u8,
    next_sheet: usize,
    /// Whether this sweep has met a board for the first time.
    has_grown: bool,
}

/// What a sheet's entries share.
#[derive(Clone, Copy)]
struct Sheet {
    blanks: u64,
    /// The cells of all but the inner tiles.
    tiles: [u8; MOST_TILES - INNER_TILES],
}

impl Sheet {
    /// The inverse of [`number`](Self::number).
    fn new(task: &Task, mut number: usize) -> Self {
        let cells = task.grid.cells().max(1);
        let mut sheet = Self { blanks: 0, tiles: [u8::MAX; MOST_TILES - INNER_TILES] };
        for tile in sheet.tiles.iter_mut().take(task.tile_homes.len() - INNER_TILES).rev() {
            *tile = (number % cells) as u8;
            number /= cells;
        }
        for ways in task.binomials.iter().rev() {
            let cell = ways.span(0..cells).partition_point(|&ways| ways as usize <= number) - 1;
            sheet.blanks |= 1 << cell;
            number -= ways.at(cell) as usize;
        }
        sheet
    }

    /// The rank of the blanks' cells, followed by the tiles' cells as digits.
    fn number(&self, task: &Task) -> usize {
        let blanks = rank(task.binomials, members(self.blanks));
        let tiles = self.tiles.iter().take(task.tile_homes.len() - INNER_TILES);
        tiles.fold(blanks, |number, &cell| number * task.grid.cells() + usize::from(cell))
    }

    /// Sets the bits of its solved boards, and no others.
    fn seed(&self, task: &Task, words: &mut [u64]) {
        let [outer_homes @ .., word_homes, bit_homes] = task.tile_homes else { return };
        let mut taken = self.blanks;
        let mut is_solved = task.blank_homes.required & !taken == 0 && taken & !task.blank_homes.allowed == 0;
        for (homes, &cell) in outer_homes.iter().zip(&self.tiles) {
            is_solved &= (homes & !taken) >> cell & 1 == 1;
            taken |= 1 << cell;
        }
        words.fill(0);
        if is_solved {
            members(word_homes & !taken).for_each(|cell| words.put(cell, bit_homes & !taken & !(1 << cell)));
        }
    }

    /// Slides whatever is on `source` into the blank on `target`.
    #[inline(always)]
    fn slide(&mut self, source: usize, target: usize) {
        self.blanks ^= 1 << source | 1 << target;
        for cell in self.tiles.iter_mut().filter(|cell| usize::from(**cell) == source) {
            *cell = target as u8;
        }
    }
}

/// The memory of a sweep. Each set of boards has a bit for each entry.
struct Sweep<'s> {
    task: &'s Task<'s>,
    entries: &'s mut [u8],
    seen: &'s mut [u64],
    /// The boards that the last sweep reached. Some were seen before.
    frontier: &'s mut [u64],
    next_frontier: &'s mut [u64],
    operations: usize,
}

/// Takes a step of a build whose entries were all [`UNREACHED`] at first.
pub(super) fn step(
    task: &Task,
    progress: &mut Progress,
    entries: &mut [u8],
    scratch: &mut [u64],
    budget: &mut Budget,
) -> Built {
    let cells = task.grid.cells();
    let words = entries.len().checked_div(cells).unwrap_or(0);
    let (seen, scratch) = split(scratch, words);
    let (even, odd) = split(scratch, words);
    let (frontier, next_frontier) = if progress.distance.is_multiple_of(2) { (even, odd) } else { (odd, even) };
    let mut sweep = Sweep { task, entries, seen, frontier, next_frontier, operations: 0 };
    let mut buffers = [[0; MOST_CELLS]; 2];
    let [fresh, moved] = buffers.each_mut().map(|buffer| buffer.span_mut(0..cells));
    while sweep.operations < OPERATIONS_PER_STEP && progress.next_sheet * cells < words {
        let number = progress.next_sheet;
        progress.next_sheet += 1;
        sweep.operations += cells / 2;
        if !progress.is_seeded {
            sweep.seed(number);
        } else if sweep.take_fresh(number, fresh) {
            progress.has_grown = true;
            sweep.write_entries(number, fresh, progress.distance);
            sweep.expand(number, fresh, moved);
        }
    }
    budget.spend(sweep.operations / OPERATIONS_PER_NODE);
    if progress.next_sheet * cells < words { Built::Partly } else { progress.end_sweep() }
}

impl Progress {
    fn end_sweep(&mut self) -> Built {
        let distance = self.distance + u8::from(self.is_seeded);
        if self.is_seeded && (!self.has_grown || distance == UNREACHED) {
            return Built::UpTo(UNREACHED);
        }
        *self = Self { is_seeded: true, distance, next_sheet: 0, has_grown: false };
        Built::Partly
    }
}

impl Sweep<'_> {
    /// A sheet's words in each set of boards.
    #[inline(always)]
    fn words(&self, number: usize) -> core::ops::Range<usize> {
        number * self.task.grid.cells()..(number + 1) * self.task.grid.cells()
    }

    /// Wipes a sheet in each set, and puts its solved boards on the frontier.
    fn seed(&mut self, number: usize) {
        let words = self.words(number);
        self.operations += OPERATIONS_TO_SEED_A_WORD * words.len();
        self.seen.span_mut(words.clone()).fill(0);
        self.next_frontier.span_mut(words.clone()).fill(0);
        Sheet::new(self.task, number).seed(self.task, self.frontier.span_mut(words));
    }

    /// Takes a sheet off the frontier, and tells whether it has boards that were not seen before. Those are `fresh`.
    #[inline(always)]
    fn take_fresh(&mut self, number: usize, fresh: &mut [u64]) -> bool {
        let words = self.words(number);
        let frontier = self.frontier.span_mut(words.clone());
        if frontier.iter().fold(0, |any, word| any | word) == 0 {
            return false;
        }
        self.operations += words.len();
        let mut any = 0;
        for ((fresh, frontier), seen) in fresh.iter_mut().zip(frontier).zip(self.seen.span_mut(words)) {
            *fresh = core::mem::take(frontier) & !*seen;
            *seen |= *fresh;
            any |= *fresh;
        }
        any != 0
    }

    #[inline(always)]
    fn write_entries(&mut self, number: usize, fresh: &[u64], distance: u8) {
        for (word, &bits) in self.words(number).zip(fresh) {
            members(bits).for_each(|bit| self.entries.put(word * fresh.len() + bit, distance));
            self.operations += 2 + OPERATIONS_TO_WRITE_AN_ENTRY * bits.count_ones() as usize;
        }
    }

    /// Puts what each slide makes of a sheet's `fresh` boards on the next frontier. `moved` is scratch.
    #[inline(always)]
    fn expand(&mut self, number: usize, fresh: &[u64], moved: &mut [u64]) {
        let task = self.task;
        let parent = Sheet::new(task, number);
        for blank in members(parent.blanks) {
            for way in Direction::ALL {
                let mut sheet = parent;
                let mut target = blank;
                while task.exits.at(target) >> way as u8 & 1 == 1 {
                    let source = usize::from(task.grid.step(target as Cell, way)) % MOST_CELLS;
                    if sheet.blanks >> source & 1 == 1 {
                        break;
                    }
                    if target == blank {
                        moved.copy_in(fresh);
                    }
                    sheet.slide(source, target);
                    self.reach(sheet, moved, source, target);
                    if task.metric == Metric::Single {
                        break;
                    }
                    target = source;
                }
            }
        }
    }

    /// Slides any inner tile of `boards` from `source` to `target`, and adds them to the next frontier in `sheet`.
    #[inline(always)]
    fn reach(&mut self, sheet: Sheet, boards: &mut [u64], source: usize, target: usize) {
        boards.exchange(source, target);
        let words = self.words(sheet.number(self.task));
        for (word, next) in boards.iter_mut().zip(self.next_frontier.span_mut(words)) {
            *word = *word & !(1 << source) | (*word >> source & 1) << (target % MOST_CELLS);
            *next |= *word;
        }
        self.operations += 2 * boards.len() + OPERATIONS_TO_NUMBER_A_SHEET;
    }
}
