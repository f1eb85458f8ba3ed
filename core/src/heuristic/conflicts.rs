//! Manhattan distance with linear conflicts (Hansson, Mayer and Yung, 1992): the estimate that needs no table.

use super::{Heuristic, nudge};
use crate::grid::{BLANK, Cell, Direction, Grid, Label, Move, WALL};
use crate::puzzle::Puzzle;
use crate::slices::{Access, sort_by_key, split};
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

/// 0 for rows, which vertical moves cross, and 1 for columns.
type Axis = usize;

#[inline(always)]
fn line(grid: Grid, axis: Axis, cell: Cell) -> usize {
    if axis == 0 { grid.row(cell) } else { grid.column(cell) }
}

pub(crate) struct Conflicts<'a> {
    puzzle: Puzzle<'a>,
    board: &'a mut [Tile],
    estimate: u32,
}

impl<'a> Conflicts<'a> {
    /// `board` has one item for every cell.
    pub(crate) fn new(puzzle: Puzzle<'a>, board: &'a mut [Tile]) -> Self {
        Self { puzzle, board, estimate: 0 }
    }

    /// The tiles at home in a line that must leave it, and so move twice more, to let the others pass: all but a
    /// longest rising run. Counting conflicts by pairs would overestimate.
    ///
    /// The first count takes `guest` to stand on `cell`, and the second takes that cell to be empty.
    #[inline(always)]
    fn must_leave(&self, axis: Axis, cell: Cell, guest: Tile) -> [u32; 2] {
        let grid = self.puzzle.grid();
        let (number, position) = (line(grid, axis, cell), line(grid, 1 - axis, cell));
        let (length, stride) = if axis == 0 { (grid.width(), 1) } else { (grid.height(), grid.width()) };
        let first = usize::from(cell) - position * stride;
        // Patience sorting: a bit for the lowest end of a rising run of each length.
        let (mut ends, mut leavers) = ([0u32; 2], [0; 2]);
        for index in 0..if length <= LONGEST_LINE { length } else { 0 } {
            let tile = if index == position { guest } else { self.board.at(first + index * stride) };
            let bit = u32::from(usize::from(tile.home[axis & 1]) == number) << (tile.home[!axis & 1] % 32);
            for (side, bit) in [bit, if index == position { 0 } else { bit }].into_iter().enumerate() {
                let higher = ends[side] & bit.wrapping_neg();
                leavers[side] += u32::from(higher != 0);
                ends[side] = ends[side] ^ (higher & higher.wrapping_neg()) | bit;
            }
        }
        leavers
    }

    /// Whether moving `tile` across the axis takes it further from home.
    #[inline(always)]
    fn goes_further(&self, axis: Axis, step: Move, tile: Tile) -> bool {
        let grid = self.puzzle.grid();
        let (from, to) = (line(grid, axis, step.source), line(grid, axis, step.target));
        let home = usize::from(tile.home[axis & 1]);
        if home == from || home == to {
            // One step off the home line costs 1, and a conflict in it costs 2.
            let [with, without] = self.must_leave(axis, if home == from { step.source } else { step.target }, tile);
            (with > without) == (home == to)
        } else if tile.home == NO_HOME {
            self.surplus(axis, from.min(to), tile.label) * (to as i32 - from as i32) <= 0
        } else {
            (home < from) == (from < to)
        }
    }

    /// How many more tiles with the label stand in the lines up to `last` than in the goal. So many must cross
    /// there, and the sum over all crossings is the Manhattan distance of the best matching on each axis.
    #[inline(never)]
    fn surplus(&self, axis: Axis, last: usize, label: Label) -> i32 {
        let cells = (0..).zip(self.board.iter().zip(self.puzzle.goal()));
        let differences =
            cells.map(|(cell, (tile, &goal))| (cell, i32::from(tile.label == label) - i32::from(goal == label)));
        differences
            .filter(|&(cell, more)| more != 0 && line(self.puzzle.grid(), axis, cell) <= last)
            .map(|pair| pair.1)
            .sum()
    }

    /// The columns to cross when identical tiles are matched from left to right. Uses the board as scratch.
    fn matched_columns(&mut self, homes: &[Cell]) -> usize {
        let (grid, goal) = (self.puzzle.grid(), self.puzzle.goal());
        let (cells, targets) =
            split(bytemuck::try_cast_slice_mut::<Tile, Cell>(self.board).unwrap_or_default(), homes.len());
        for (list, is_board) in [(&mut *cells, true), (&mut *targets, false)] {
            (0..).zip(list.iter_mut()).for_each(|(cell, slot)| *slot = cell);
            let label = |cell| goal.at(if is_board { homes.at(cell) } else { cell });
            sort_by_key(list, |cell| u32::from(label(cell)) << 8 | grid.column(cell) as u32);
        }
        let tiles = cells.iter().zip(&*targets).skip(self.puzzle.blanks());
        tiles.map(|(&cell, &target)| grid.column(cell).abs_diff(grid.column(target))).sum()
    }
}

impl Heuristic for Conflicts<'_> {
    fn start(&mut self, homes: &[Cell]) {
        let (grid, goal, tiles) = (self.puzzle.grid(), self.puzzle.goal(), self.puzzle.tile_homes());
        let repeats = self.puzzle.has_repeats();
        let mut estimate = if repeats { self.matched_columns(homes) } else { 0 };
        // Until the labels are filled in, that field marks the homes whose tile is unique.
        self.board.fill(Tile { home: NO_HOME, label: 0 });
        for (index, &home) in tiles.iter().enumerate() {
            let twin = |other: usize| tiles.get(other).is_some_and(|&other| goal.at(other) == goal.at(home));
            self.board
                .put(home, Tile { home: NO_HOME, label: (!twin(index.wrapping_sub(1)) && !twin(index + 1)).into() });
        }
        for (cell, &home) in (0..).zip(homes) {
            if self.board.at(home).label != 0 {
                let place = [grid.row(home) as u8, grid.column(home) as u8];
                self.board.put(cell, Tile { home: place, ..self.board.at(cell) });
            }
            // Homes are dealt in reading order, which matches identical tiles from top to bottom.
            if !matches!(goal.at(home), BLANK | WALL) {
                estimate += if repeats { grid.row(cell).abs_diff(grid.row(home)) } else { grid.manhattan(cell, home) };
            }
        }
        self.board.iter_mut().zip(homes).for_each(|(tile, &home)| tile.label = goal.at(home));
        self.estimate = estimate as u32;
        for number in 0..grid.height() + grid.width() {
            let column = number.checked_sub(grid.height());
            let cell = column.map_or(grid.cell(number, 0), |column| column as Cell);
            self.estimate += 2 * self.must_leave(column.is_some().into(), cell, self.board.at(cell))[0];
        }
    }

    #[inline(always)]
    fn estimate(&self) -> u32 {
        // Identical tiles can have the right number in every row and column, and still be misplaced.
        let is_misplaced = || self.board.iter().zip(self.puzzle.goal()).any(|(tile, &goal)| tile.label != goal);
        if self.estimate == 0 && is_misplaced() { 2 } else { self.estimate }
    }

    #[inline(always)]
    fn advance(&mut self, step: Move, direction: Direction, ceiling: u32) -> Option<u8> {
        let tile = self.board.at(step.source);
        // On a microcontroller one copy of the code serves both axes.
        let further = if cfg!(target_os = "none") {
            self.goes_further((!direction.is_vertical()).into(), step, tile)
        } else if direction.is_vertical() {
            self.goes_further(0, step, tile)
        } else {
            self.goes_further(1, step, tile)
        };
        self.estimate = Some(nudge(self.estimate, further)).filter(|&estimate| estimate <= ceiling)?;
        self.board.exchange(step.source, step.target);
        Some(further.into())
    }

    #[inline(always)]
    fn undo(&mut self, step: Move, _: Direction, note: u8) {
        self.estimate = nudge(self.estimate, note & 1 == 0);
        self.board.exchange(step.source, step.target);
    }
}
