//! Cells, moves and the geometry of a grid.

use crate::base::error::Error;
use bytemuck::{Pod, Zeroable};

/// A cell's index, counted row by row from the top left.
pub type Cell = u16;

/// What a cell holds: [`BLANK`], [`WALL`] or a tile's label.
pub type Label = u16;

/// The label of an empty cell.
pub const BLANK: Label = 0;

/// The label of a cell that no tile can enter.
pub const WALL: Label = 0xFFFF;

/// In a goal, a cell that may hold anything: `?`. It is never a tile, and a board that has it is refused.
pub const ANY: Label = 0xFFFE;

/// The longest side of a grid.
pub const MAX_SIDE: u16 = 255;

/// One tile sliding into a neighbouring blank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Move {
    /// The tile's cell before the move.
    pub source: Cell,
    /// The tile's cell after the move.
    pub target: Cell,
}

impl Move {
    /// The move that takes this one back.
    pub(crate) const fn reversed(self) -> Self {
        Self { source: self.target, target: self.source }
    }
}

/// How the length of a solution is counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Metric {
    /// Each tile that slides is a move.
    #[default]
    Single,
    /// A line of tiles that slides together, by one cell, is one move.
    Multi,
}

/// A direction on the grid, in the order of the neighbours' indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Up,
    Left,
    Right,
    Down,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Right, Self::Down];

    /// The direction numbered by the low two bits.
    #[inline(always)]
    pub(crate) const fn from_bits(bits: usize) -> Self {
        // A `match` here becomes a jump table in the search loop.
        Self::ALL[bits % 4]
    }

    /// The one after it in [`ALL`](Self::ALL). Firmware that reads that list links the compiler's whole pool of such.
    pub(crate) fn next(self) -> Option<Self> {
        match self {
            Self::Up => Some(Self::Left),
            Self::Left => Some(Self::Right),
            Self::Right => Some(Self::Down),
            Self::Down => None,
        }
    }

    /// The first direction of a set that has a bit for each.
    #[inline(always)]
    pub(crate) const fn first_of(set: u8) -> Self {
        Self::from_bits(Self::first_number(set) as usize)
    }

    /// The same as a number.
    #[inline(always)]
    pub(crate) const fn first_number(set: u8) -> u8 {
        // Two bits for each set: small processors cannot count trailing zeros.
        (0x1213_1210_u32 >> (set % 16 * 2)) as u8 % 4
    }

    #[inline(always)]
    pub(crate) const fn opposite(self) -> Self {
        Self::from_bits(3 - self as usize)
    }

    #[inline(always)]
    pub(crate) const fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }
}

/// A rectangle of cells. Walls belong to the [`Puzzle`](crate::Puzzle).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    width: u8,
    height: u8,
    /// 2^24 / width, rounded up: exact for dividing any cell, and small processors have no divide instruction.
    reciprocal: u32,
}

impl Grid {
    pub(crate) fn new(width: u16, height: u16) -> Result<Self, Error> {
        match (u8::try_from(width), u8::try_from(height)) {
            (Ok(width @ 1..), Ok(height @ 1..)) => {
                Ok(Self { width, height, reciprocal: 0xFF_FFFF / u32::from(width) + 1 })
            }
            _ => Err(Error::BadSize),
        }
    }

    #[inline(always)]
    pub(crate) fn width(self) -> usize {
        self.width.into()
    }

    #[inline(always)]
    pub(crate) fn height(self) -> usize {
        self.height.into()
    }

    #[inline(always)]
    pub(crate) fn cells(self) -> usize {
        self.width() * self.height()
    }

    #[inline(always)]
    pub(crate) fn row(self, cell: Cell) -> usize {
        (u32::from(cell).wrapping_mul(self.reciprocal) >> 24) as usize
    }

    #[inline(always)]
    pub(crate) fn column(self, cell: Cell) -> usize {
        usize::from(cell) - self.row(cell) * self.width()
    }

    #[inline(always)]
    pub(crate) fn cell(self, row: usize, column: usize) -> Cell {
        (row * self.width() + column) as Cell
    }

    /// The next cell in a direction, for callers that know there is one.
    #[inline(always)]
    pub(crate) fn step(self, cell: Cell, direction: Direction) -> Cell {
        let distance = if direction.is_vertical() { self.width.into() } else { 1 };
        if (direction as u8) < 2 { cell.wrapping_sub(distance) } else { cell.wrapping_add(distance) }
    }

    /// The next cell in a direction, wall or not, unless the grid ends there.
    #[inline]
    pub(crate) fn beside(self, cell: Cell, direction: Direction) -> Option<Cell> {
        let inside = match direction {
            Direction::Up => self.row(cell) > 0,
            Direction::Left => self.column(cell) > 0,
            Direction::Right => self.column(cell) + 1 < self.width(),
            Direction::Down => self.row(cell) + 1 < self.height(),
        };
        inside.then(|| self.step(cell, direction))
    }

    #[inline]
    pub(crate) fn manhattan(self, first: Cell, second: Cell) -> usize {
        self.row(first).abs_diff(self.row(second)) + self.column(first).abs_diff(self.column(second))
    }

    /// The cell's colour on a chessboard, 0 or 1. Every move crosses from one colour to the other.
    #[inline]
    pub(crate) fn colour(self, cell: Cell) -> usize {
        (self.row(cell) + self.column(cell)) & 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reciprocal_divides_every_cell_exactly() {
        for width in 1..=MAX_SIDE {
            let grid = Grid::new(width, MAX_SIDE).unwrap();
            assert!((0..width * MAX_SIDE).all(|cell| grid.row(cell) == usize::from(cell / width)));
        }
    }
}
