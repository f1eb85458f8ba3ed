//! The table's own numbering of a grid's open cells, and the grid's symmetries.

use crate::base::slices::Access;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{BLANK, Cell, Direction, Grid, Label, WALL};
use bytemuck::{Pod, Zeroable};

/// The most cells, walls included, of a grid that has a table.
pub(crate) const MAX_CELLS: usize = 64;

/// An open cell's number in a table.
pub(crate) type Place = u8;

/// Stands for a wall, the grid's edge, or no group.
pub(crate) const NOWHERE: u8 = 0xFF;

/// A set of places, one bit each.
pub(crate) type Set = u64;

/// The set of one place.
#[inline(always)]
pub(crate) fn only(place: Place) -> Set {
    1 << (place % 64)
}

/// The places of a set, in rising order.
#[inline(always)]
pub(crate) fn members(mut set: Set) -> impl Iterator<Item = Place> {
    core::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as Place);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// The open cells, numbered along the grid's shorter side, so that a moving tile passes at most seven places.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Places {
    /// Every place.
    pub(crate) all: Set,
    /// The places on the dark squares of a chessboard.
    dark: Set,
    place_of: [Place; MAX_CELLS],
    cell_of: [u8; MAX_CELLS],
    row_and_column: [[u8; 2]; MAX_CELLS],
    neighbours: [[Place; 4]; MAX_CELLS],
}

impl Places {
    /// Numbers a puzzle of at most [`MAX_CELLS`] cells.
    pub(crate) fn fill(&mut self, puzzle: &Puzzle) {
        let grid = puzzle.grid();
        let by_columns = grid.width() > grid.height();
        self.all = 0;
        self.dark = 0;
        self.place_of = [NOWHERE; MAX_CELLS];
        let mut count = 0;
        for line in 0..grid.width().max(grid.height()) {
            for offset in 0..grid.width().min(grid.height()) {
                let cell = if by_columns { grid.cell(offset, line) } else { grid.cell(line, offset) };
                if puzzle.is_open(cell) {
                    self.place_of.put(cell, count);
                    self.cell_of.put(count, cell as u8);
                    self.row_and_column.put(count, [grid.row(cell) as u8, grid.column(cell) as u8]);
                    self.all |= only(count);
                    self.dark |= only(count) * grid.colour(cell) as Set;
                    count += 1;
                }
            }
        }
        for place in 0..count {
            let beside = |direction| puzzle.neighbour(self.cell(place), direction).map_or(NOWHERE, |c| self.place(c));
            let neighbours = Direction::ALL.map(beside);
            self.neighbours.put(place, neighbours);
        }
    }

    pub(crate) fn of(puzzle: &Puzzle) -> Self {
        let mut places = Self::zeroed();
        places.fill(puzzle);
        places
    }

    pub(crate) fn count(&self) -> usize {
        self.all.count_ones() as usize
    }

    #[inline(always)]
    pub(crate) fn place(&self, cell: Cell) -> Place {
        self.place_of.at(cell)
    }

    #[inline(always)]
    pub(crate) fn cell(&self, place: Place) -> Cell {
        self.cell_of.at(place).into()
    }

    /// The neighbour in each [`Direction`], or [`NOWHERE`].
    #[inline(always)]
    pub(crate) fn neighbours(&self, place: Place) -> [Place; 4] {
        self.neighbours.at(place % 64)
    }

    /// The same, but a step that would leave the grid stays where it is.
    pub(crate) fn steps(&self, place: Place) -> [Place; 4] {
        self.neighbours(place).map(|next| if next == NOWHERE { place } else { next })
    }

    /// A bit for each [`Direction`] that leads from `place` towards `home`, walls aside.
    #[inline(always)]
    pub(crate) fn towards(&self, place: Place, home: Place) -> u8 {
        let [row, column] = self.row_and_column.at(place % 64);
        let home = self.row_and_column.at(home % 64);
        u8::from(home[0] < row)
            | u8::from(home[1] < column) << 1
            | u8::from(home[1] > column) << 2
            | u8::from(home[0] > row) << 3
    }

    /// The most places that a moving tile passes.
    pub(crate) fn widest_pass(&self) -> usize {
        let mut widest = 0;
        for place in members(self.all) {
            // A move up the numbers is some move down them, reversed.
            for &next in self.neighbours(place).iter().filter(|&&next| next < place) {
                widest = widest.max(place - next - 1);
            }
        }
        widest.into()
    }

    /// The parity of the tiles on dark squares, which every move flips.
    #[inline(always)]
    pub(crate) fn parity(&self, set: Set) -> u32 {
        (set & self.dark).count_ones() & 1
    }

    /// Splits the places outside `set` into connected regions, by their lowest places. The last of at most `limit`
    /// takes all that is left, which only relaxes the puzzle.
    pub(crate) fn regions(&self, set: Set, limit: u8) -> impl Iterator<Item = Set> {
        let mut free = self.all & !set;
        (1..=limit).map_while(move |number| {
            let mut region = if number == limit { free } else { free & free.wrapping_neg() };
            let mut edge = region;
            free &= !region;
            while edge != 0 && free != 0 {
                let around = self.neighbours(edge.trailing_zeros() as Place);
                let found =
                    around.iter().fold(0, |all, &next| all | (Set::from(next != NOWHERE) << (next % 64))) & free;
                region |= found;
                free &= !found;
                edge = edge & (edge - 1) | found;
            }
            (region != 0).then_some(region)
        })
    }
}

/// One of the eight ways to flip and turn a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry(u8);

impl Symmetry {
    pub(crate) const IDENTITY: Self = Self(0);

    /// All eight. Reflections in a diagonal come first: they change a table's groups the most.
    pub(crate) const ALL: [Self; 8] = [Self(0), Self(4), Self(7), Self(1), Self(2), Self(3), Self(5), Self(6)];

    /// A table's number for it: 1 flips the rows, 2 flips the columns, and 4 then exchanges the two.
    pub(crate) fn numbered(number: usize) -> Option<Self> {
        (number < Self::ALL.len()).then_some(Self(number as u8))
    }

    fn transposes(self) -> bool {
        self.0 & 4 != 0
    }

    /// The width of the grid's image.
    pub(crate) fn width(self, grid: Grid) -> usize {
        if self.transposes() { grid.height() } else { grid.width() }
    }

    /// The cell's index in the grid's image.
    pub(crate) fn apply(self, grid: Grid, cell: Cell) -> Cell {
        let flip = |flag: u8, line: usize, lines: usize| if self.0 & flag == 0 { line } else { lines - 1 - line };
        let row = flip(1, grid.row(cell), grid.height());
        let column = flip(2, grid.column(cell), grid.width());
        (if self.transposes() { column * grid.height() + row } else { row * grid.width() + column }) as Cell
    }

    /// A symmetry that keeps the walls and the goal's blanks. A board's image, with each tile renamed after the
    /// image of its home, is then as far from the goal as the board.
    pub(crate) fn mirror_of(puzzle: &Puzzle) -> Option<Self> {
        let grid = puzzle.grid();
        let goal = puzzle.goal();
        let kind = |label: Label| (label == BLANK, label == WALL);
        Self::ALL.into_iter().skip(1).filter(|_| !puzzle.has_repeats()).find(|symmetry| {
            symmetry.width(grid) == grid.width()
                && (0..).zip(goal).all(|(cell, &label)| kind(goal.at(symmetry.apply(grid, cell))) == kind(label))
        })
    }
}
