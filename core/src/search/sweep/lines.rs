//! The estimate of [`Conflicts`](crate::heuristic::Conflicts) by look-up, for small puzzles.
//!
//! Each row and column has a *code*, with a digit for each of its cells: where in the line the tile there belongs,
//! counted from 1, or 0 if it belongs to another line. So a tile is part of at most two codes, those of its home.

use crate::heuristic::Runs;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Direction, Grid, Move};
use bytemuck::{Pod, Zeroable};

pub(super) const LONGEST_SIDE: usize = 5;

// These are rounded up to powers of two, so that a mask can stand for a bounds check.
const CELLS: usize = (LONGEST_SIDE * LONGEST_SIDE).next_power_of_two();
const LINES: usize = (2 * LONGEST_SIDE).next_power_of_two();
const CODES: usize = (LONGEST_SIDE + 1).pow(LONGEST_SIDE as u32).next_power_of_two();

/// Moves across a line are of these kinds. Each kind below `TOWARDS` is a tile entering or leaving its home line, by
/// its place in the line and its home's.
const TOWARDS: usize = LONGEST_SIDE * LONGEST_SIDE;
const AWAY: usize = TOWARDS + 1;

/// A code's word has a bit for each kind of move, and from here on its number of tiles that must leave the line.
const LEAVERS_AT: usize = AWAY + 1;

/// What one tile's move does to its two lines: first the one that it moves across, whose conflicts may change.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Effect {
    /// Modulo 2^16.
    gains: [u16; 2],
    lines: [u8; 2],
    kind: u16,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Board {
    /// The rows, then the columns.
    codes: [u16; LINES],
    /// For each cell that has a tile, its home.
    homes: [u8; CELLS],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Tables {
    /// By the blank's cell, the tile's home and the blank's direction.
    effects: [[[Effect; 4]; CELLS]; CELLS],
    /// For each code, the kinds of move that lower the estimate.
    nearer: [u32; CODES],
}

fn radix(grid: Grid) -> usize {
    grid.width().max(grid.height()) + 1
}

/// A tile on a cell, as its home row or its home column sees it.
#[derive(Clone, Copy)]
struct Share {
    line: u8,
    distance: usize,
    /// What it adds to the line's code.
    value: u16,
    kind: usize,
}

/// For the row, then the column.
fn shares(grid: Grid, home: Cell, cell: Cell) -> [Share; 2] {
    let (rows, columns) = ((grid.row(home), grid.row(cell)), (grid.column(home), grid.column(cell)));
    let share = |first_line: usize, lines: (usize, usize), places: (usize, usize)| Share {
        line: (first_line + lines.0) as u8,
        distance: lines.0.abs_diff(lines.1),
        value: if lines.0 == lines.1 { ((places.0 + 1) * radix(grid).pow(places.1 as u32)) as u16 } else { 0 },
        kind: places.1 * LONGEST_SIDE + places.0,
    };
    [share(0, rows, columns), share(LONGEST_SIDE, columns, rows)]
}

impl Effect {
    fn new(grid: Grid, home: Cell, step: Move, direction: Direction) -> Self {
        let across_first =
            |[row, column]: [Share; 2]| if direction.is_vertical() { (row, column) } else { (column, row) };
        let (before, after) =
            (across_first(shares(grid, home, step.source)), across_first(shares(grid, home, step.target)));
        let kind = match (before.0.distance, after.0.distance) {
            (0, _) | (_, 0) => after.0.kind,
            (from, to) if to < from => TOWARDS,
            _ => AWAY,
        };
        let gains = [after.0.value.wrapping_sub(before.0.value), after.1.value.wrapping_sub(before.1.value)];
        Self { gains, lines: [after.0.line, after.1.line], kind: kind as u16 }
    }
}

impl Board {
    /// `tiles` gives each tile's cell and home.
    pub(super) fn new(grid: Grid, tiles: impl Iterator<Item = (Cell, Cell)>) -> Self {
        let mut board = Self::zeroed();
        for (cell, home) in tiles {
            board.homes[usize::from(cell) % CELLS] = home as u8;
            shares(grid, home, cell).into_iter().for_each(|share| board.add(share.line, share.value));
        }
        board
    }

    #[inline(always)]
    fn add(&mut self, line: u8, gain: u16) {
        let code = &mut self.codes[usize::from(line) % LINES];
        *code = code.wrapping_add(gain);
    }
}

impl Tables {
    pub(super) fn fill(&mut self, puzzle: &Puzzle) {
        let grid = puzzle.grid();
        bytemuck::write_zeroes(self);
        (0..radix(grid).pow(radix(grid) as u32 - 1)).for_each(|code| self.judge(code, radix(grid)));
        for (target, effects) in (0..grid.cells() as Cell).zip(&mut self.effects) {
            for &home in puzzle.tile_homes() {
                for (effect, direction) in effects[usize::from(home) % CELLS].iter_mut().zip(Direction::ALL) {
                    let source = grid.beside(target, direction).unwrap_or(target);
                    *effect = Effect::new(grid, home, Move { source, target }, direction);
                }
            }
        }
    }

    /// Judges each tile of a code leaving its line, and entering it. The lower codes have been judged.
    fn judge(&mut self, code: usize, radix: usize) {
        let (mut digits, mut rest, mut runs) = ([0; LONGEST_SIDE], code, Runs::default());
        for digit in &mut digits {
            (*digit, rest) = (rest % radix.max(1), rest / radix.max(1));
            runs.push(1 << (*digit % 32) & !1);
        }
        self.nearer[code % CODES] = runs.leavers << LEAVERS_AT | 1 << TOWARDS;
        for (place, digit) in digits.into_iter().enumerate().filter(|&(_, digit)| digit > 0) {
            let without = code - digit * radix.pow(place as u32);
            // One step off the home line costs 1, and a conflict in it costs 2.
            let conflicts = runs.leavers > self.nearer[without % CODES] >> LEAVERS_AT;
            self.nearer[if conflicts { code } else { without } % CODES] |=
                1 << ((place * LONGEST_SIDE + digit - 1) % 32);
        }
    }

    #[inline(always)]
    fn effect(&self, home: u8, blank: usize, direction: usize) -> &Effect {
        &self.effects[blank % CELLS][usize::from(home) % CELLS][direction % 4]
    }

    /// 1 if the estimate falls when the blank moves to `source`, and else 0. It may be asked about moves off the grid.
    #[inline(always)]
    pub(super) fn is_nearer(&self, board: &Board, blank: usize, direction: usize, source: usize) -> u32 {
        let effect = self.effect(board.homes[source % CELLS], blank, direction);
        let code = board.codes[usize::from(effect.lines[0]) % LINES];
        self.nearer[usize::from(code) % CODES] >> (effect.kind % 32) & 1
    }

    /// Makes `child` the board after the blank moves to `source`.
    #[inline(always)]
    pub(super) fn play(&self, board: &Board, blank: usize, direction: usize, source: usize, child: &mut Board) {
        let home = board.homes[source % CELLS];
        let Effect { gains, lines, .. } = self.effect(home, blank, direction);
        *child = *board;
        child.homes[blank % CELLS] = home;
        child.add(lines[0], gains[0]);
        child.add(lines[1], gains[1]);
    }
}
