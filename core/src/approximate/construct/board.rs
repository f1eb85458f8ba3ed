//! The board as it is being solved. A tile is known by its home.

use crate::base::arena::Arena;
use crate::base::slices::Access;
use crate::puzzle::grid::{Cell, Grid, Move};
use crate::puzzle::solution::Solution;

/// Stands in place of a tile in a blank cell.
pub(super) const VACANT: Cell = Cell::MAX - 1;

const MOVES_PER_NODE: usize = 4;

pub(super) struct Board<'a> {
    /// The tile in each cell.
    pub(super) tiles: &'a mut [Cell],
    /// The cell of each tile.
    pub(super) places: &'a mut [Cell],
    /// The cell that was vacated last.
    pub(super) blank: Cell,
    /// The moves not yet charged for.
    moves: usize,
}

impl<'a> Board<'a> {
    pub(super) fn layout(arena: &mut Arena<'a>, grid: Grid) -> Self {
        Self { tiles: arena.take(grid.cells()), places: arena.take(grid.cells()), blank: 0, moves: 0 }
    }

    pub(super) fn take_work(&mut self) -> usize {
        core::mem::take(&mut self.moves) / MOVES_PER_NODE
    }

    #[inline]
    pub(super) fn is_blank(&self, cell: Cell) -> bool {
        self.tiles.at(cell) == VACANT
    }

    /// Slides the tile in `source` into the cell that was vacated last.
    #[inline]
    pub(super) fn pull(&mut self, source: Cell, solution: &mut Solution) {
        let tile = self.tiles.at(source);
        let target = self.blank;
        self.tiles.put(target, tile);
        self.tiles.put(source, VACANT);
        self.places.put(tile, target);
        self.blank = source;
        self.moves += 1;
        solution.push(Move { source, target });
    }

    pub(super) fn pull_all(&mut self, sources: impl IntoIterator<Item = Cell>, solution: &mut Solution) {
        sources.into_iter().for_each(|source| self.pull(source, solution));
    }

    /// Does [`shift`] on this board.
    pub(super) fn shift(&mut self, path: &[Cell], solution: &mut Solution) {
        shift(self.tiles, path, |tile, step| {
            self.places.put(tile, step.target);
            solution.push(step);
        });
        self.blank = path.last().copied().unwrap_or(self.blank);
        self.moves += path.len();
    }
}

/// Fills the blank at the start of `path` and vacates the cell at its end, telling `moved` of each tile's move.
///
/// The cells between stay blank or filled as they were, and the tiles keep their order. So a shift along the reversed
/// path undoes this one.
pub(super) fn shift(tiles: &mut [Cell], path: &[Cell], mut moved: impl FnMut(Cell, Move)) {
    let mut end = path.len().saturating_sub(1);
    for start in (0..end).rev() {
        if tiles.at(path.at(start)) == VACANT {
            for index in start..end {
                let step = Move { source: path.at(index + 1), target: path.at(index) };
                moved(tiles.at(step.source), step);
                tiles.exchange(step.source, step.target);
            }
            end = start;
        }
    }
}
