//! Deals homes to identical tiles, or *twins*, on a grid without walls. Any deal of the right parity can be solved there.

use crate::base::budget::{Budget, Progress};
use crate::base::slices::Access;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::Cell;
use crate::puzzle::solvability::unwind;

/// A step ends with the first pass that brings it to so many pairs.
const PAIRS_PER_STEP: usize = 1 << 10;
const PAIRS_PER_NODE: usize = 2;

/// Each gap is so many eighths of the last. More passes find nearer homes, but take too long on a large grid.
const GAP_EIGHTHS: usize = 7;
const GAP_EIGHTHS_IF_LARGE: usize = 5;
const LARGE_GRID: usize = 1 << 14;

/// Exchanges the homes of two twins, if the board is otherwise unsolvable with every tile told apart by its home and
/// only the last blank moving. `scratch` has a word for each cell.
pub(super) fn restore_parity(puzzle: &Puzzle, homes: &mut [Cell], twins: [Cell; 2], scratch: &mut [u16]) {
    let place = |home: Cell| homes.iter().position(|&other| other == home).unwrap_or_default() as Cell;
    let blank_home = puzzle.blank_homes().at(puzzle.blanks() - 1);
    let is_blank_odd = puzzle.grid().colour(place(blank_home)) != puzzle.grid().colour(blank_home);
    scratch.copy_in(homes);
    if unwind(scratch, |_, _| {}) != is_blank_odd {
        homes.exchange(place(twins[0]), place(twins[1]));
    }
}

/// Deals twins, and all blanks but the last, homes that are near them.
///
/// As in Shell's sort, pairs of one kind at ever smaller gaps exchange their homes where that shortens the journeys.
#[derive(Clone, Copy)]
pub(super) struct NearHomes<'a> {
    /// The homes of the kind in hand, and the gap of its last pass.
    kind: &'a [Cell],
    gap: usize,
    /// The homes that are yet to be dealt.
    tiles: &'a [Cell],
    blanks: &'a [Cell],
    last_pair: Option<[Cell; 2]>,
}

impl<'a> NearHomes<'a> {
    /// `places` has an item for each cell, and keeps its contents until the deal is done.
    pub(super) fn start(puzzle: &Puzzle<'a>, homes: &[Cell], places: &mut [Cell]) -> Self {
        (0..).zip(homes).for_each(|(cell, &home)| places.put(home, cell));
        let blanks = puzzle.blank_homes().span(0..puzzle.blanks() - 1);
        Self { kind: &[], gap: 0, tiles: puzzle.tile_homes(), blanks, last_pair: None }
    }

    /// Does a pass or a few, and writes the new `homes` after the last.
    pub(super) fn step(
        &mut self,
        puzzle: &Puzzle,
        homes: &mut [Cell],
        places: &mut [Cell],
        budget: &mut Budget,
    ) -> Progress {
        let mut pairs = 0;
        while pairs < PAIRS_PER_STEP && (self.gap > 1 || self.next_kind(puzzle)) {
            pairs += self.pass(puzzle, places);
        }
        budget.spend(pairs / PAIRS_PER_NODE);
        if pairs >= PAIRS_PER_STEP {
            return Progress::Paused;
        }
        (0..).zip(&*places).for_each(|(home, &cell)| homes.put(cell, home));
        if let Some(twins) = self.last_pair.filter(|_| !puzzle.has_walls()) {
            restore_parity(puzzle, homes, twins, places);
        }
        Progress::Done
    }

    /// Turns to the next kind that has several homes, and tells whether there is one.
    fn next_kind(&mut self, puzzle: &Puzzle) -> bool {
        self.gap = 0;
        while self.gap <= 1 && !(self.tiles.is_empty() && self.blanks.is_empty()) {
            let label = |&home: &Cell| puzzle.goal().at(home);
            let first = self.tiles.first().map(label);
            self.kind = match self.tiles.iter().take_while(|home| Some(label(home)) == first).count() {
                0 => core::mem::take(&mut self.blanks),
                count => self.tiles.split_off(..count).unwrap_or_default(),
            };
            self.gap = self.kind.len();
        }
        self.gap > 1
    }

    /// Narrows the gap, and looks at each pair that is so far apart. Gives their number.
    fn pass(&mut self, puzzle: &Puzzle, places: &mut [Cell]) -> usize {
        let grid = puzzle.grid();
        let cost = |cell, home| {
            grid.row(cell).abs_diff(grid.row(home)).pow(2) + grid.column(cell).abs_diff(grid.column(home)).pow(2)
        };
        self.gap = self.gap * if grid.cells() < LARGE_GRID { GAP_EIGHTHS } else { GAP_EIGHTHS_IF_LARGE } / 8;
        for (&one, &other) in self.kind.iter().zip(self.kind.iter().skip(self.gap)) {
            let first = places.at(one);
            let second = places.at(other);
            if cost(first, other) + cost(second, one) < cost(first, one) + cost(second, other) {
                places.exchange(one, other);
            }
            self.last_pair = Some([one, other]);
        }
        self.kind.len() - self.gap
    }
}
