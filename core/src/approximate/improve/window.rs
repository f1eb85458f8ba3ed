//! A rectangle of the grid, taken as a small puzzle of its own.

use crate::puzzle::grid::{Cell, Direction, Grid};

/// The window's cells are numbered row by row, with a border of walls so that every cell has eight neighbours. One
/// column serves as both the left border and the right. No cell inside has the number 0.
#[derive(Clone, Copy, Default)]
pub(crate) struct Window {
    pub(crate) top: usize,
    pub(crate) left: usize,
    pub(crate) width: usize,
    pub(crate) height: usize,
}

impl Window {
    pub(crate) fn on(grid: Grid, cell: Cell) -> Self {
        Self { top: grid.row(cell), left: grid.column(cell), width: 1, height: 1 }
    }

    pub(crate) fn whole(grid: Grid) -> Self {
        Self { top: 0, left: 0, width: grid.width(), height: grid.height() }
    }

    pub(crate) fn cells(self) -> usize {
        self.width * self.height
    }

    /// From a cell to the one below.
    pub(crate) fn stride(self) -> usize {
        self.width + 1
    }

    /// The cells with those of the border.
    pub(crate) fn bordered_cells(self) -> usize {
        (self.height + 2) * self.stride() + 1
    }

    /// The smallest window that holds this one and `cell`.
    pub(crate) fn with(self, grid: Grid, cell: Cell) -> Self {
        let row = grid.row(cell);
        let column = grid.column(cell);
        let top = self.top.min(row);
        let left = self.left.min(column);
        let bottom = (self.top + self.height).max(row + 1);
        let right = (self.left + self.width).max(column + 1);
        Self { top, left, width: right - left, height: bottom - top }
    }

    /// With one more line on a side, if the grid has one there.
    pub(crate) fn widened(mut self, grid: Grid, side: Direction) -> Self {
        match side {
            Direction::Up if self.top > 0 => {
                self.top -= 1;
                self.height += 1;
            }
            Direction::Left if self.left > 0 => {
                self.left -= 1;
                self.width += 1;
            }
            Direction::Right if self.left + self.width < grid.width() => self.width += 1,
            Direction::Down if self.top + self.height < grid.height() => self.height += 1,
            _ => {}
        }
        self
    }

    /// The window's cell at one of its own rows and columns.
    pub(crate) fn cell(self, row: usize, column: usize) -> Cell {
        ((row + 1) * self.stride() + column + 1) as Cell
    }

    /// The grid's cell for a row and a column of the window.
    pub(crate) fn outer(self, grid: Grid, row: usize, column: usize) -> Cell {
        grid.cell(self.top + row, self.left + column)
    }

    /// The window's cell for a cell of the grid that lies in it.
    pub(crate) fn inner(self, grid: Grid, cell: Cell) -> Cell {
        self.cell(grid.row(cell) - self.top, grid.column(cell) - self.left)
    }

    /// What is added to a cell to reach its neighbour in each [`Direction`], with wrapping.
    pub(crate) fn steps(self) -> [usize; 4] {
        [self.stride().wrapping_neg(), usize::MAX, 1, self.stride()]
    }
}
