//! A board's moves in each metric, without those that no shortest solution needs.

mod any_blanks;
mod one_blank;
mod pruned;
mod slides;

pub(crate) use any_blanks::{AnyBlanks, may_follow};
pub(crate) use one_blank::OneBlank;
pub(crate) use pruned::Pruned;
pub(crate) use slides::Slides;

use crate::heuristic::Heuristic;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Direction, Grid, Metric, Move};
use bytemuck::{Pod, Zeroable};

/// Lists the moves of a board that is changed in place. It knows only where the blanks are.
pub(crate) trait Moves {
    /// As [`Prover::stride`](super::prover::Prover::stride).
    const STRIDE: u32;

    /// A move, with those of its board that are still to come.
    type Turn: Pod;

    fn start(&mut self, homes: &[Cell]);

    /// The turn before the first move of the present board, which `last` made.
    fn list(&mut self, last: Option<Self::Turn>, heuristic: &impl Heuristic) -> Self::Turn;

    /// Goes on to the board's next move, if it has one.
    fn next(&mut self, turn: &mut Self::Turn, last: impl Fn() -> Option<Self::Turn>) -> bool;

    /// The move as a [slide](crate::puzzle::slides), and the blank's direction. It is in the heuristic's terms.
    fn slide(&self, turn: Self::Turn) -> (Move, Direction);

    /// The move between cells, a tile at a time.
    fn steps(&self, turn: Self::Turn) -> impl Iterator<Item = Move> {
        core::iter::once(self.slide(turn).0)
    }

    /// Names the move that `next` has just given, whatever the heuristic. A board's moves come by rising code.
    fn code(&self, turn: Self::Turn) -> u32;

    /// The heuristic's note, which a turn keeps.
    fn note(turn: Self::Turn) -> u8;

    fn with_note(turn: Self::Turn, note: u8) -> Self::Turn;

    fn make(&mut self, turn: Self::Turn);

    /// Takes back the last move. `next` then goes on after it.
    fn take_back(&mut self, turn: Self::Turn);
}

/// The most tiles that one move slides.
pub(super) fn reach(grid: Grid, metric: Metric) -> usize {
    if metric == Metric::Multi { grid.width().max(grid.height()) - 1 } else { 1 }
}

/// The code of a move of `tiles` tiles. Blanks are numbered by their cells.
#[inline(always)]
pub(super) fn code(blank: usize, direction: Direction, tiles: usize, reach: usize) -> u32 {
    ((4 * blank + direction as usize) * reach + tiles - 1) as u32
}

/// Every code is below this.
pub(crate) fn count_codes(puzzle: &Puzzle, metric: Metric) -> usize {
    4 * puzzle.blanks() * reach(puzzle.grid(), metric)
}

/// A blank's turn to go in one direction.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(4))]
pub(crate) struct Turn {
    /// The blank's cell before the move.
    blank: Cell,
    /// Its direction, above a bit for each that is still to come.
    directions: u8,
    note: u8,
}

impl Turn {
    #[inline(always)]
    fn new(blank: Cell, directions: u8) -> Self {
        Self { blank, directions, note: 0 }
    }

    /// The direction as a number, which small processors handle faster than a [`Direction`].
    #[inline(always)]
    fn way(self) -> usize {
        usize::from(self.directions >> 4) % 4
    }

    #[inline(always)]
    fn direction(self) -> Direction {
        Direction::from_bits(self.way())
    }

    /// Goes on to the next direction, if there is one.
    #[inline(always)]
    fn next(&mut self) -> bool {
        let untried = self.directions & 0b1111;
        if untried != 0 {
            self.directions = Direction::first_number(untried) << 4 | untried & (untried - 1);
        }
        untried != 0
    }
}

/// What a step in each direction adds to a cell, modulo 2^16.
#[derive(Clone, Copy)]
struct Offsets([Cell; 4]);

impl Offsets {
    fn of(puzzle: &Puzzle) -> Self {
        Self([puzzle.width().wrapping_neg(), Cell::MAX, 1, puzzle.width()])
    }

    #[inline(always)]
    fn step(&self, cell: Cell, direction: Direction) -> Cell {
        cell.wrapping_add(self.0[direction as usize])
    }

    /// The turn of a lone blank, which starts on `first`. It goes by any of its cell's `exits`, but not back.
    #[inline(always)]
    fn lone_turn(&self, first: Cell, last: Option<Turn>, exits: impl FnOnce(Cell) -> u8) -> Turn {
        let (blank, back) = last.map_or((first, 0), |last| (self.slide(last).0.source, 8 >> last.way()));
        Turn::new(blank, exits(blank) & !back)
    }

    #[inline(always)]
    fn slide(&self, turn: Turn) -> (Move, Direction) {
        (Move { source: turn.blank.wrapping_add(self.0[turn.way()]), target: turn.blank }, turn.direction())
    }
}
