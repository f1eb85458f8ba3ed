//! Manhattan distance with linear conflicts (Hansson, Mayer and Yung, 1992): the estimate that needs no table.

use super::{Heuristic, nudge};
use crate::base::slices::Access;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Direction, Grid, Label, Move};
use bytemuck::{Pod, Zeroable};

/// Conflicts are counted in lines that fit in a word.
const LONGEST_LINE: usize = 32;

/// Set in a move's note if it made or ended a conflict. Bit 0 tells whether the estimate rose.
const CONFLICT: u8 = 1 << 7;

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

impl Tile {
    #[inline(always)]
    fn home(self, axis: Axis) -> usize {
        usize::from(u16::from_le_bytes(self.home) >> (8 * axis) & 0xFF)
    }
}

/// 0 for rows, which vertical moves cross, and 1 for columns.
type Axis = usize;

#[inline(always)]
fn line(grid: Grid, axis: Axis, cell: Cell) -> usize {
    if axis == 0 { grid.row(cell) } else { grid.column(cell) }
}

/// The number of cells in a line, and the step from each to the next.
#[inline(always)]
fn span(grid: Grid, axis: Axis) -> (usize, usize) {
    if axis == 0 { (grid.width(), 1) } else { (grid.height(), grid.width()) }
}

/// Counts the tiles at home in a line that must leave it, and so move twice more, to let the others pass: all but a
/// longest rising run. Counting conflicts by pairs would overestimate.
#[derive(Clone, Copy, Default)]
struct Runs {
    /// Patience sorting: a bit for the lowest end of a rising run of each length.
    ends: u32,
    leavers: u32,
}

impl Runs {
    /// Takes the line's next cell: a bit for where its tile belongs, or 0 if that is not in this line.
    #[inline(always)]
    fn push(&mut self, bit: u32) {
        let higher = self.ends & bit.wrapping_neg();
        self.leavers += u32::from(higher != 0);
        self.ends = self.ends ^ (higher & higher.wrapping_neg()) | bit;
    }
}

pub(crate) struct Conflicts<'a> {
    puzzle: Puzzle<'a>,
    board: &'a mut [Tile],
    estimate: u32,
    /// The tiles that must leave their home lines, each of which adds two to the estimate.
    leavers: u32,
}

impl<'a> Conflicts<'a> {
    /// `board` has one item for every cell.
    pub(crate) fn new(puzzle: Puzzle<'a>, board: &'a mut [Tile]) -> Self {
        Self { puzzle, board, estimate: 0, leavers: 0 }
    }

    /// The tiles that must leave the line of `cell`: first with `guest` standing there, then with that cell empty.
    #[inline]
    fn must_leave(&self, axis: Axis, cell: Cell, guest: Tile) -> (u32, u32) {
        let grid = self.puzzle.grid();
        let (number, position) = (line(grid, axis, cell), line(grid, 1 - axis, cell));
        let (length, stride) = span(grid, axis);
        let first = usize::from(cell) - position * stride;
        let (mut with, mut without) = (Runs::default(), Runs::default());
        for index in 0..if length <= LONGEST_LINE { length } else { 0 } {
            let tile = if index == position { guest } else { self.board.at(first + index * stride) };
            let bit = u32::from(tile.home(axis) == number) << (tile.home(1 - axis) % 32);
            with.push(bit);
            without.push(if index == position { 0 } else { bit });
        }
        (with.leavers, without.leavers)
    }

    /// Whether `guest`, on `cell` of its home line, would have to pass a tile that is at home there. That is rare,
    /// and much quicker to tell than [`must_leave`](Self::must_leave).
    #[inline(always)]
    fn is_crossed(&self, axis: Axis, cell: Cell, guest: Tile) -> bool {
        let grid = self.puzzle.grid();
        let ((length, stride), position) = (span(grid, axis), line(grid, 1 - axis, cell));
        let (mut other, mut signs) = (usize::from(cell) - position * stride, 0);
        for offset in -(position as i32)..(length - position) as i32 {
            let Some(&tile) = self.board.get(other) else { break };
            let home_offset = tile.home(1 - axis) as i32 - guest.home(1 - axis) as i32;
            signs |= offset * home_offset * i32::from(tile.home(axis) == guest.home(axis));
            other += stride;
        }
        signs < 0
    }

    /// The note for moving `tile` across the axis.
    #[inline(always)]
    fn judge(&self, axis: Axis, step: Move, tile: Tile) -> u8 {
        let grid = self.puzzle.grid();
        let (from, to) = (line(grid, axis, step.source), line(grid, axis, step.target));
        let home = tile.home(axis);
        if home == from || home == to {
            // One step off the home line costs 1, and a conflict in it costs 2.
            let cell = if home == from { step.source } else { step.target };
            let adds_conflict = (home == to || self.leavers > 0) && self.is_crossed(axis, cell, tile) && {
                let (with, without) = self.must_leave(axis, cell, tile);
                with > without
            };
            u8::from(adds_conflict == (home == to)) | if adds_conflict { CONFLICT } else { 0 }
        } else if tile.home == NO_HOME {
            (self.surplus(axis, from.min(to), tile.label) * (to as i32 - from as i32) <= 0).into()
        } else {
            ((home < from) == (from < to)).into()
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

    /// Uses the board as scratch: gives each tile's home, as its label, the first home that has the same tile.
    fn name_kinds(&mut self) {
        self.board.fill(Tile { home: [0; 2], label: Cell::MAX });
        let (goal, mut kind) = (self.puzzle.goal(), Cell::MAX);
        for &home in self.puzzle.tile_homes() {
            if goal.get(usize::from(kind)) != goal.get(usize::from(home)) {
                kind = home;
            }
            self.board.put(home, Tile { home: [0; 2], label: kind });
        }
    }

    /// The sum of every [`surplus`](Self::surplus) on an axis. Each kind's is kept in the `home` field of its name.
    #[inline(never)]
    fn crossings(&mut self, axis: Axis, homes: &[Cell]) -> u32 {
        let grid = self.puzzle.grid();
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
        self.board.iter().zip(self.puzzle.goal()).any(|(tile, &goal)| tile.label != goal)
    }
}

impl Heuristic for Conflicts<'_> {
    fn start(&mut self, homes: &[Cell]) {
        let (grid, goal) = (self.puzzle.grid(), self.puzzle.goal());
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
        self.leavers = 0;
        for number in 0..grid.height() + grid.width() {
            let column = number.checked_sub(grid.height());
            let cell = column.map_or(grid.cell(number, 0), |column| column as Cell);
            self.leavers += self.must_leave(column.is_some().into(), cell, self.board.at(cell)).0;
        }
        self.estimate += 2 * self.leavers;
    }

    #[inline(always)]
    fn estimate(&self) -> u32 {
        // Identical tiles can have the right number in every row and column, and still be misplaced.
        if self.estimate == 0 && self.is_misplaced() { 2 } else { self.estimate }
    }

    #[inline(always)]
    fn advance(&mut self, step: Move, direction: Direction, ceiling: u32) -> Option<u8> {
        let tile = self.board.at(step.source);
        let note = self.judge((!direction.is_vertical()).into(), step, tile);
        self.estimate = Some(nudge(self.estimate, note & 1 != 0)).filter(|&estimate| estimate <= ceiling)?;
        if note & CONFLICT != 0 {
            self.leavers = nudge(self.leavers, note & 1 != 0);
        }
        self.board.exchange(step.source, step.target);
        Some(note)
    }

    #[inline(always)]
    fn undo(&mut self, step: Move, _: Direction, note: u8) {
        self.estimate = nudge(self.estimate, note & 1 == 0);
        if note & CONFLICT != 0 {
            self.leavers = nudge(self.leavers, note & 1 == 0);
        }
        self.board.exchange(step.source, step.target);
    }
}
