//! The estimate of [`Conflicts`](super::Conflicts) by look-up, for small puzzles and solvers that have memory to spare.
//!
//! Each row and column has a *code*, with a digit for each of its cells: where in the line the tile there belongs,
//! counted from 1, or 0 if it belongs to another line. So a tile is part of at most two codes, those of its home.

use super::Heuristic;
use super::conflicts::Runs;
use crate::arena::Arena;
use crate::grid::{BLANK, Cell, Direction, Grid, Move};
use crate::puzzle::Puzzle;
use crate::slices::Access;
use bytemuck::{Pod, Zeroable};

const LONGEST_SIDE: usize = 5;

// These are rounded up to powers of two, so that a mask can stand for a bounds check.
const CELLS: usize = (LONGEST_SIDE * LONGEST_SIDE).next_power_of_two();
const LINES: usize = (2 * LONGEST_SIDE).next_power_of_two();
const CODES: usize = (LONGEST_SIDE + 1).pow(LONGEST_SIDE as u32).next_power_of_two();

/// What a line's code gains, modulo 2^16.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Share {
    gain: u16,
    line: u8,
    /// The tile's distance from the line, or the change in that.
    distance: i8,
}

impl Share {
    fn less(self, other: Self) -> Self {
        Self { gain: self.gain.wrapping_sub(other.gain), distance: self.distance - other.distance, ..self }
    }
}

/// What one tile's move does to its two lines. Only the first can change its conflicts: the tile moves across it.
type Effect = [Share; 2];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Tables {
    /// The rows, then the columns.
    codes: [u16; LINES],
    /// For each cell that has a tile, its home.
    homes: [u8; CELLS],
    /// For each code, the moves that its conflicts add.
    costs: [u8; CODES],
    /// By the tile's home, the blank's cell and the blank's direction.
    effects: [[[Effect; 4]; CELLS]; CELLS],
}

pub(crate) struct Lines<'a> {
    tables: &'a mut Tables,
    puzzle: Puzzle<'a>,
    estimate: u32,
}

fn radix(grid: Grid) -> usize {
    grid.width().max(grid.height()) + 1
}

/// The shares in its home row and its home column of a tile that stands on `cell`.
fn shares(grid: Grid, home: Cell, cell: Cell) -> [Share; 2] {
    let (rows, columns) = ((grid.row(home), grid.row(cell)), (grid.column(home), grid.column(cell)));
    let share = |first_line: usize, lines: (usize, usize), places: (usize, usize)| {
        let digit = if lines.0 == lines.1 { places.0 + 1 } else { 0 };
        Share {
            gain: (digit * radix(grid).pow(places.1 as u32)) as u16,
            line: (first_line + lines.0) as u8,
            distance: lines.0.abs_diff(lines.1) as i8,
        }
    };
    [share(0, rows, columns), share(LONGEST_SIDE, columns, rows)]
}

impl Tables {
    fn fill(&mut self, puzzle: &Puzzle) {
        let (grid, radix) = (puzzle.grid(), radix(puzzle.grid()));
        for (mut code, cost) in self.costs.iter_mut().enumerate().take(radix.pow(radix as u32 - 1)) {
            let mut runs = Runs::default();
            while code > 0 {
                runs.push(1 << (code % radix % 32) & !1);
                code /= radix;
            }
            *cost = 2 * runs.leavers as u8;
        }
        for &home in puzzle.tile_homes() {
            for (target, effects) in (0..grid.cells() as Cell).zip(&mut self.effects[usize::from(home) % CELLS]) {
                let after = shares(grid, home, target);
                for (effect, direction) in effects.iter_mut().zip(Direction::ALL) {
                    let before = shares(grid, home, grid.beside(target, direction).unwrap_or(target));
                    let (row, column) = (after[0].less(before[0]), after[1].less(before[1]));
                    *effect = if direction.is_vertical() { [row, column] } else { [column, row] };
                }
            }
        }
    }

    #[inline(always)]
    fn effect(&self, home: u8, step: Move, direction: Direction) -> Effect {
        self.effects[usize::from(home) % CELLS][usize::from(step.target) % CELLS][direction as usize]
    }

    #[inline(always)]
    fn code(&mut self, share: Share) -> &mut u16 {
        &mut self.codes[usize::from(share.line) % LINES]
    }

    #[inline(always)]
    fn cost(&self, code: u16) -> u32 {
        self.costs[usize::from(code) % CODES].into()
    }

    #[inline(always)]
    fn home(&mut self, cell: Cell) -> &mut u8 {
        &mut self.homes[usize::from(cell) % CELLS]
    }
}

impl<'a> Lines<'a> {
    /// Microcontrollers are spared the code.
    pub(crate) fn suits(puzzle: &Puzzle) -> bool {
        let is_small = radix(puzzle.grid()) <= LONGEST_SIDE + 1;
        cfg!(not(target_os = "none")) && is_small && !puzzle.has_repeats() && !puzzle.has_walls()
    }

    pub(crate) fn layout(arena: &mut Arena<'a>, puzzle: Puzzle<'a>) -> Option<Self> {
        let tables = arena.take::<Tables>(1).first_mut()?;
        tables.fill(&puzzle);
        Some(Self { tables, puzzle, estimate: 0 })
    }
}

impl Heuristic for Lines<'_> {
    fn start(&mut self, homes: &[Cell]) {
        (self.tables.codes, self.estimate) = ([0; LINES], 0);
        for (cell, &home) in (0..).zip(homes).filter(|&(_, &home)| self.puzzle.goal().at(home) != BLANK) {
            *self.tables.home(cell) = home as u8;
            for share in shares(self.puzzle.grid(), home, cell) {
                *self.tables.code(share) += share.gain;
                self.estimate += share.distance as u32;
            }
        }
        self.estimate += self.tables.codes.iter().map(|&code| self.tables.cost(code)).sum::<u32>();
    }

    #[inline(always)]
    fn estimate(&self) -> u32 {
        self.estimate
    }

    #[inline(always)]
    fn advance(&mut self, step: Move, direction: Direction, ceiling: u32) -> Option<u8> {
        let tables = &mut *self.tables;
        let home = *tables.home(step.source);
        let effect @ [across, _] = tables.effect(home, step, direction);
        let code = *tables.code(across);
        let conflicts = tables.cost(code.wrapping_add(across.gain)).wrapping_sub(tables.cost(code));
        let estimate = self.estimate.wrapping_add(conflicts).wrapping_add_signed(across.distance.into());
        if estimate > ceiling {
            return None;
        }
        for share in effect {
            *tables.code(share) = tables.code(share).wrapping_add(share.gain);
        }
        *tables.home(step.target) = home;
        // No estimate of so small a board passes 255.
        Some(core::mem::replace(&mut self.estimate, estimate) as u8)
    }

    #[inline(always)]
    fn undo(&mut self, step: Move, direction: Direction, note: u8) {
        let tables = &mut *self.tables;
        let home = *tables.home(step.target);
        for share in tables.effect(home, step, direction) {
            *tables.code(share) = tables.code(share).wrapping_sub(share.gain);
        }
        *tables.home(step.source) = home;
        self.estimate = note.into();
    }
}
