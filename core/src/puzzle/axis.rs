//! The two axes. Whatever is done for vertical moves is done for horizontal ones on the transposed grid.

use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Direction, Grid};

/// The axis whose moves are counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Axis {
    #[default]
    Vertical,
    Horizontal,
}

impl Axis {
    pub(crate) const BOTH: [Self; 2] = [Self::Vertical, Self::Horizontal];

    #[inline(always)]
    pub(crate) fn of(direction: Direction) -> Self {
        if direction.is_vertical() { Self::Vertical } else { Self::Horizontal }
    }

    #[inline(always)]
    pub(crate) fn other(self) -> Self {
        if self == Self::Vertical { Self::Horizontal } else { Self::Vertical }
    }

    /// Towards lower cells, then towards higher ones.
    #[inline(always)]
    pub(crate) fn directions(self) -> [Direction; 2] {
        if self == Self::Vertical { [Direction::Up, Direction::Down] } else { [Direction::Left, Direction::Right] }
    }

    /// The grid, turned so that this axis is vertical.
    pub(crate) fn turn(self, grid: Grid) -> Grid {
        if self == Self::Vertical { grid } else { Grid::new(grid.height() as u16, grid.width() as u16).unwrap_or(grid) }
    }

    /// How far along this axis a cell is.
    #[inline(always)]
    pub(crate) fn level(self, grid: Grid, cell: Cell) -> usize {
        if self == Self::Vertical { grid.row(cell) } else { grid.column(cell) }
    }

    /// The cells in the turned grid's reading order, in which moves along the other axis reorder no tiles.
    #[inline(always)]
    pub(crate) fn cells(self, grid: Grid) -> impl Iterator<Item = Cell> {
        let cells = grid.cells();
        let mut next = 0;
        let stride = if self == Self::Vertical { 1 } else { grid.width() };
        (0..cells).map(move |_| {
            let cell = next;
            next = if cell + stride < cells { cell + stride } else { cell + stride + 1 - cells };
            cell as Cell
        })
    }

    /// The number of runs of open cells across this axis.
    pub(crate) fn lanes(self, puzzle: &Puzzle) -> usize {
        let [back, _] = self.other().directions();
        self.cells(puzzle.grid()).filter(|&cell| puzzle.is_open(cell) && puzzle.neighbour(cell, back).is_none()).count()
    }
}
