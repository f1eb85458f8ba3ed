//! A stretch of the solution and the rectangle that it moves in: a small puzzle of its own.

use crate::puzzle::grid::{Cell, Direction, Grid, Move};

/// The most cells in a window. A cell then fits a byte, with one value to spare.
pub(super) const MAX_CELLS: usize = 255;

/// A rectangle of the grid. The window's cells are numbered row by row from its own top left.
#[derive(Clone, Copy, Default)]
pub(super) struct Window {
    top: usize,
    left: usize,
    pub(super) width: usize,
    pub(super) height: usize,
}

impl Window {
    pub(super) fn on(grid: Grid, cell: Cell) -> Self {
        Self { top: grid.row(cell), left: grid.column(cell), width: 1, height: 1 }
    }

    pub(super) fn row(width: usize) -> Self {
        Self { width, height: 1, ..Self::default() }
    }

    pub(super) fn cells(self) -> usize {
        self.width * self.height
    }

    /// The smallest window that holds this one and both cells of a move.
    pub(super) fn with(self, grid: Grid, step: Move) -> Self {
        let (first, last) = (step.source.min(step.target), step.source.max(step.target));
        let (top, left) = (self.top.min(grid.row(first)), self.left.min(grid.column(first)));
        let bottom = (self.top + self.height).max(grid.row(last) + 1);
        let right = (self.left + self.width).max(grid.column(last) + 1);
        Self { top, left, width: right - left, height: bottom - top }
    }

    /// Adds a line on each side, where the grid has one and the window stays within `most` cells.
    pub(super) fn widened(mut self, grid: Grid, most: usize) -> Self {
        for side in Direction::ALL {
            let mut wider = self;
            match side {
                Direction::Up if self.top > 0 => (wider.top, wider.height) = (self.top - 1, self.height + 1),
                Direction::Left if self.left > 0 => (wider.left, wider.width) = (self.left - 1, self.width + 1),
                Direction::Right if self.left + self.width < grid.width() => wider.width += 1,
                Direction::Down if self.top + self.height < grid.height() => wider.height += 1,
                _ => {}
            }
            if wider.cells() <= most {
                self = wider;
            }
        }
        self
    }

    /// The grid's cell for a row and a column of the window.
    pub(super) fn outer(self, grid: Grid, row: usize, column: usize) -> Cell {
        grid.cell(self.top + row, self.left + column)
    }

    /// The window's cell for a cell of the grid that lies in it.
    pub(super) fn inner(self, grid: Grid, cell: Cell) -> usize {
        (grid.row(cell) - self.top) * self.width + grid.column(cell) - self.left
    }

    /// The window's next cell in a direction, for callers that know there is one.
    #[inline(always)]
    pub(super) fn step(self, cell: u8, way: Direction) -> u8 {
        let distance = if way.is_vertical() { self.width as u8 } else { 1 };
        if (way as u8) < 2 { cell.wrapping_sub(distance) } else { cell.wrapping_add(distance) }
    }
}
