//! Single-tile moves where there is one blank: it goes any way but back, if the heuristic agrees.

use super::{Moves, Offsets, Turn, code};
use crate::base::arena::Arena;
use crate::base::slices::Access;
use crate::heuristic::Heuristic;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Direction, Move};

pub(crate) struct OneBlank<'a> {
    /// For each cell, a bit for each direction that leads to an open one.
    exits: &'a [u8],
    offsets: Offsets,
    home: Cell,
    /// The blank's cell before any move.
    first: Cell,
}

impl<'a> OneBlank<'a> {
    pub(crate) fn layout(arena: &mut Arena<'a>, puzzle: &Puzzle) -> Self {
        let exits = arena.take(puzzle.cells());
        (0..).zip(exits.iter_mut()).for_each(|(cell, exits)| *exits = puzzle.exits(cell));
        Self { exits, offsets: Offsets::of(puzzle), home: puzzle.blank_homes().at(0usize), first: 0 }
    }

    /// Turns to a goal that has the blank on `home`.
    pub(crate) fn set_home(&mut self, home: Cell) {
        self.home = home;
    }
}

impl Moves for OneBlank<'_> {
    const STRIDE: u32 = 2;

    type Turn = Turn;

    fn start(&mut self, homes: &[Cell]) {
        self.first = homes.iter().take_while(|&&home| home != self.home).count() as Cell;
    }

    #[inline(always)]
    fn list(&mut self, last: Option<Turn>, heuristic: &impl Heuristic) -> Turn {
        self.offsets.lone_turn(self.first, last, |blank| self.exits.at(blank) & heuristic.worth_trying())
    }

    #[inline(always)]
    fn next(&mut self, turn: &mut Turn, _: impl Fn() -> Option<Turn>) -> bool {
        turn.next()
    }

    #[inline(always)]
    fn slide(&self, turn: Turn) -> (Move, Direction) {
        self.offsets.slide(turn)
    }

    fn code(&self, turn: Turn) -> u32 {
        code(0, turn.direction(), 1, 1)
    }

    #[inline(always)]
    fn note(turn: Turn) -> u8 {
        turn.note
    }

    #[inline(always)]
    fn with_note(turn: Turn, note: u8) -> Turn {
        Turn { note, ..turn }
    }

    #[inline(always)]
    fn make(&mut self, _: Turn) {}

    #[inline(always)]
    fn take_back(&mut self, _: Turn) {}
}
