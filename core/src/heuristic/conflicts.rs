//! Manhattan distance with linear conflicts (Hansson, Mayer and Yung, 1992): the estimate that needs no table.

use super::{Heuristic, nudge};
use crate::base::slices::{Access, Masked};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{BLANK, Cell, Direction, Grid, Label, Move};
use bytemuck::{Pod, Zeroable};

/// Conflicts are counted in lines that fit in a word.
const LONGEST_LINE: usize = 32;

/// No row or column has this number.
const NO_HOME: [u8; 2] = [255; 2];

/// What stands on a cell.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(4))]
pub(crate) struct Tile {
    /// The row and the column of its home, or [`NO_HOME`] for blanks, walls and identical tiles.
    home: [u8; 2],
    label: Label,
}

const EMPTY: Tile = Tile { home: NO_HOME, label: BLANK };

/// 0 for rows, which vertical moves cross, and 1 for columns.
type Axis = usize;

/// The number of cells in a line, and the step from each to the next.
#[inline(always)]
fn span(grid: Grid, axis: Axis) -> (usize, usize) {
    if axis == 0 { (grid.width(), 1) } else { (grid.height(), grid.width()) }
}

pub(crate) struct Conflicts<'a> {
    board: &'a mut [Tile],
    estimate: u32,
    grid: Grid,
    goal: &'a [Label],
    /// The goal's tiles, with identical ones together.
    tile_homes: &'a [Cell],
    #[cfg(not(target_os = "none"))]
    has_repeats: bool,
}

impl<'a> Conflicts<'a> {
    /// `board` has one item for every cell.
    #[inline(always)]
    pub(crate) fn new(puzzle: &Puzzle<'a>, board: &'a mut [Tile]) -> Self {
        Self {
            board,
            estimate: 0,
            grid: puzzle.grid(),
            goal: puzzle.goal(),
            tile_homes: puzzle.tile_homes(),
            #[cfg(not(target_os = "none"))]
            has_repeats: puzzle.has_repeats(),
        }
    }

    /// Counts the tiles at home in a line that must leave it, and so move twice more, to let the others pass: all but
    /// a longest rising run. Counting conflicts by pairs would overestimate.
    #[inline(never)]
    fn leavers(&self, axis: Axis, line: usize) -> u32 {
        let (length, stride) = span(self.grid, axis);
        let mut cell = if axis == 0 { line * length } else { line };
        // Patience sorting: a bit for the lowest end of a rising run of each length.
        let (mut ends, mut leavers) = (0u32, 0);
        for _ in 0..if length <= LONGEST_LINE { length } else { 0 } {
            if let Some(tile) = self.board.get(cell).filter(|tile| usize::from(*tile.home.masked(axis)) == line) {
                let bit = 1u32 << *tile.home.masked(axis ^ 1);
                let higher = ends & bit.wrapping_neg();
                leavers += u32::from(higher != 0);
                ends ^= (higher & higher.wrapping_neg()) | bit;
            }
            cell += stride;
        }
        leavers
    }

    /// Whether `tile`, on a cell of its home line, adds one to those that must leave it.
    #[inline(always)]
    fn is_leaver(&mut self, axis: Axis, line: usize, cell: Cell, tile: Tile) -> bool {
        let own = self.board.at(cell);
        self.board.put(cell, tile);
        let with = self.leavers(axis, line);
        let is_leaver = with > 0 && {
            self.board.put(cell, EMPTY);
            with > self.leavers(axis, line)
        };
        self.board.put(cell, own);
        is_leaver
    }

    /// Whether moving `tile` raises the estimate.
    #[inline(always)]
    fn rises(&mut self, step: Move, tile: Tile) -> bool {
        let mut axis = 0;
        let mut from = self.grid.row(step.source);
        let mut to = self.grid.row(step.target);
        let mut home = tile.home[0];
        if from == to {
            let first = from * self.grid.width();
            axis = 1;
            from = usize::from(step.source) - first;
            to = usize::from(step.target) - first;
            home = tile.home[1];
        }
        let home = usize::from(home);
        if home == from || home == to {
            // One step off the home line costs 1, and a conflict in it costs 2.
            let cell = if home == from { step.source } else { step.target };
            self.is_leaver(axis, home, cell, tile) == (home == to)
        } else if home == NO_HOME[0].into() {
            let surplus = self.surplus(axis, from.min(to), tile.label);
            if from < to { surplus <= 0 } else { surplus >= 0 }
        } else {
            (home < from) == (from < to)
        }
    }

    /// How many more tiles with the label stand in the lines up to `last` than in the goal. So many must cross
    /// there, and the sum over all crossings is the Manhattan distance of the best matching on each axis.
    #[inline(never)]
    fn surplus(&self, axis: Axis, last: usize, label: Label) -> i32 {
        let cells = (0..).zip(self.board.iter().zip(self.goal));
        let differences =
            cells.map(|(cell, (tile, &goal))| (cell, i32::from(tile.label == label) - i32::from(goal == label)));
        differences
            .filter(|&(cell, more)| more != 0 && [self.grid.row(cell), self.grid.column(cell)][axis % 2] <= last)
            .map(|pair| pair.1)
            .sum()
    }

    /// Uses the board as scratch: gives each tile's home, as its label, the first home that has the same tile.
    fn name_kinds(&mut self) {
        self.board.fill(Tile { home: [0; 2], label: Cell::MAX });
        let (goal, mut kind) = (self.goal, Cell::MAX);
        for &home in self.tile_homes {
            if goal.get(usize::from(kind)) != goal.get(usize::from(home)) {
                kind = home;
            }
            self.board.put(home, Tile { home: [0; 2], label: kind });
        }
    }

    /// The sum of every [`surplus`](Self::surplus) on an axis. Each kind's is kept in the `home` field of its name.
    #[inline(never)]
    fn crossings(&mut self, axis: Axis, homes: &[Cell]) -> u32 {
        let grid = self.grid;
        let (length, stride) = span(grid, axis);
        let (lines, line_stride) = span(grid, 1 - axis);
        let (mut crossing, mut sum) = (0u32, 0);
        for number in 0..lines {
            // Each cell counts twice: for the board's tile, and against the goal's.
            for turn in 0..2 * length {
                let cell = number * line_stride + turn / 2 * stride;
                let (home, change) = if turn % 2 == 0 { (homes.at(cell), 1) } else { (cell as Cell, -1) };
                if let Some(kind) = self.board.get_mut(usize::from(self.board.at(home).label)) {
                    let surplus = i16::from_le_bytes(kind.home);
                    kind.home = surplus.wrapping_add(change).to_le_bytes();
                    crossing = nudge(crossing, surplus.wrapping_mul(change) >= 0);
                }
            }
            sum += crossing;
        }
        sum
    }

    #[inline(never)]
    fn is_misplaced(&self) -> bool {
        self.board.iter().zip(self.goal).any(|(tile, &goal)| tile.label != goal)
    }
}

impl Heuristic for Conflicts<'_> {
    fn start(&mut self, homes: &[Cell]) {
        let (grid, goal) = (self.grid, self.goal);
        self.name_kinds();
        self.estimate = self.crossings(0, homes) + self.crossings(1, homes);
        // A kind's first home comes first. Once the others have struck it out, only a unique tile names itself.
        for home in 0..homes.len() {
            let kind = usize::from(self.board.at(home).label);
            if let Some(first) = self.board.get_mut(kind).filter(|_| kind != home) {
                first.label = Cell::MAX;
            }
        }
        for (cell, &home) in homes.iter().enumerate() {
            let is_unique = self.board.at(home).label == home;
            let place = if is_unique { [grid.row(home) as u8, grid.column(home) as u8] } else { NO_HOME };
            self.board.put(cell, Tile { home: place, ..self.board.at(cell) });
        }
        self.board.iter_mut().zip(homes).for_each(|(tile, &home)| tile.label = goal.at(home));
        for axis in 0..2 {
            for line in 0..span(grid, 1 - axis).0 {
                self.estimate += 2 * self.leavers(axis, line);
            }
        }
    }

    #[inline(always)]
    fn estimate(&self) -> u32 {
        // Identical tiles can have the right number in every row and column, and still be misplaced.
        if self.estimate == 0 && self.is_misplaced() { 2 } else { self.estimate }
    }

    /// A move of an identical tile scans the board. A microcontroller's boards are small, and it is spared the
    /// division.
    #[cfg(not(target_os = "none"))]
    #[inline(always)]
    fn cost(&self) -> core::num::NonZeroUsize {
        /// The cells that [`surplus`](Conflicts::surplus) scans in about a node's time.
        const CELLS_PER_NODE: usize = 128;
        let scanned = if self.has_repeats { self.board.len() } else { 0 };
        core::num::NonZeroUsize::MIN.saturating_add(scanned / CELLS_PER_NODE)
    }

    #[inline(never)]
    fn advance(&mut self, step: Move, _: Direction, ceiling: u32) -> Option<u8> {
        let tile = self.board.at(step.source);
        let rises = self.rises(step, tile);
        self.estimate = Some(nudge(self.estimate, rises)).filter(|&estimate| estimate <= ceiling)?;
        self.board.put(step.source, EMPTY);
        self.board.put(step.target, tile);
        Some(rises.into())
    }

    #[inline(always)]
    fn undo(&mut self, step: Move, _: Direction, note: u8) {
        self.estimate = nudge(self.estimate, note & 1 == 0);
        self.board.exchange(step.source, step.target);
    }
}
