//! Numbers the places that the blanks can take. Each number is a row of bits in a [`Wave`](super::wave::Wave).

use super::orders::binomial;
use crate::base::arena::Arena;
use crate::base::slices::Access;
use crate::puzzle::grid::{Cell, Grid, Label, WALL};

/// What tells two rows apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RowsBy {
    /// The blanks' cells.
    Cell,
    /// How many blanks each *lane* has: each run of open cells in a row of the grid. Boards that differ only by
    /// horizontal moves are then one and the same.
    Lane,
}

/// The number of rows, when each blank is in one of so many spots. A spot is a lane, or a gap in the tiles' order.
pub(crate) fn count_rows(spots: usize, blanks: usize) -> Option<u32> {
    binomial(spots + blanks - 1, blanks)?.try_into().ok()
}

pub(crate) struct Rows<'a> {
    pub(crate) by: RowsBy,
    spots: usize,
    /// For each cell, how many open cells come before it.
    open_before: &'a mut [u16],
    lanes: &'a mut [u16],
    open: &'a mut [Cell],
    /// The combinatorial number system: what each blank, in reading order, adds to the row from each spot.
    weights: &'a mut [u32],
}

impl<'a> Rows<'a> {
    pub(crate) fn layout(
        arena: &mut Arena<'a>,
        by: RowsBy,
        cells: usize,
        open: usize,
        blanks: usize,
        spots: usize,
    ) -> Self {
        let weights = arena.take(blanks.saturating_mul(spots));
        Self { by, spots, open_before: arena.take(cells), lanes: arena.take(cells), open: arena.take(open), weights }
    }

    /// Reads the walls of `goal`.
    pub(crate) fn prepare(&mut self, grid: Grid, goal: &[Label], spots: usize, blanks: usize) {
        let (mut open, mut lanes) = (0u16, 0u16);
        for (cell, _) in goal.iter().enumerate().filter(|&(_, &label)| label != WALL) {
            lanes += u16::from(grid.column(cell as Cell) == 0 || goal.at(cell - 1) == WALL);
            self.lanes.put(cell, lanes - 1);
            self.open_before.put(cell, open);
            self.open.put(open, cell as Cell);
            open += 1;
        }
        self.spots = spots;
        for blank in 0..blanks {
            let mut weight = 0;
            self.weights.put(blank * spots, 0);
            for spot in 1..spots {
                weight += if blank == 0 { 1 } else { self.weights.at((blank - 1) * spots + spot) };
                self.weights.put(blank * spots + spot, weight);
            }
        }
    }

    /// What a blank on `cell`, with `blank` others before it, adds to the row.
    pub(crate) fn weight(&self, blank: usize, cell: Cell) -> u32 {
        let spot = match self.by {
            RowsBy::Cell => usize::from(self.open_before.at(cell)) - blank,
            RowsBy::Lane => self.lanes.at(cell).into(),
        };
        self.weights.at(blank * self.spots + spot)
    }

    /// The row of blanks on these cells, which rise.
    pub(crate) fn row(&self, blanks: &[Cell]) -> usize {
        blanks.iter().enumerate().map(|(blank, &cell)| self.weight(blank, cell) as usize).sum()
    }

    /// The place in the tiles' order of the tile on `cell`.
    pub(crate) fn place(&self, blanks: &[Cell], cell: Cell) -> usize {
        usize::from(self.open_before.at(cell)) - blanks.iter().take_while(|&&blank| blank < cell).count()
    }

    /// Puts the blanks on the first open cells.
    pub(crate) fn first(&self, blanks: &mut [Cell]) {
        blanks.copy_in(self.open);
    }

    /// Moves the blanks to their next set of cells, unless this was the last.
    pub(crate) fn advance(&self, blanks: &mut [Cell]) -> bool {
        for blank in 0..blanks.len() {
            let next = self.open.get(usize::from(self.open_before.at(blanks.at(blank))) + 1);
            if let Some(&cell) = next.filter(|&cell| blanks.get(blank + 1) != Some(cell)) {
                blanks.put(blank, cell);
                self.first(blanks.span_mut(0..blank));
                return true;
            }
        }
        false
    }
}
