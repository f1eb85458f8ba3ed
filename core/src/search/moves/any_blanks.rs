//! Single-tile moves of any number of blanks. A lone one takes a short cut, on which its cell is not kept up.

use super::{Moves, Offsets, Turn, code};
use crate::base::arena::Arena;
use crate::base::slices::Access;
use crate::heuristic::Heuristic;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{BLANK, Cell, Direction, Label, Move};

/// Set in a cell's flags while it is blank. Below it is a bit for each direction that leads to an open cell.
const IS_BLANK: u8 = 1 << 4;

/// Whether a path may have `next` after `last`. It never takes a move back, and makes two moves that do not touch in
/// one order only, which keeps the first shortest solution.
#[inline(always)]
pub(crate) fn may_follow(last: Move, next: Move) -> bool {
    let touches = next.target == last.source || next.source == last.target;
    next != last.reversed() && (touches || next.target > last.target)
}

pub(crate) struct AnyBlanks<'a> {
    goal: &'a [Label],
    flags: &'a mut [u8],
    /// In rising order.
    blanks: &'a mut [Cell],
    /// Which of them has its turn.
    pub(super) number: usize,
    pub(super) offsets: Offsets,
}

impl<'a> AnyBlanks<'a> {
    /// `flags` has an item for each cell, and `blanks` one for each blank.
    #[inline(always)]
    pub(crate) fn new(puzzle: &Puzzle<'a>, flags: &'a mut [u8], blanks: &'a mut [Cell]) -> Self {
        (0..).zip(flags.iter_mut()).for_each(|(cell, flags)| *flags = puzzle.exits(cell));
        Self { goal: puzzle.goal(), flags, blanks, number: 0, offsets: Offsets::of(puzzle) }
    }

    pub(crate) fn layout(arena: &mut Arena<'a>, puzzle: &Puzzle<'a>) -> Self {
        Self::new(puzzle, arena.take(puzzle.cells()), arena.take(puzzle.blanks()))
    }

    /// Whether the next cell in a direction holds a tile.
    #[inline(always)]
    pub(super) fn has_tile(&self, cell: Cell, direction: Direction) -> bool {
        self.flags.at(cell) >> direction as u8 & 1 != 0 && self.is_tile(self.offsets.step(cell, direction))
    }

    #[inline(always)]
    fn is_tile(&self, open: Cell) -> bool {
        self.flags.at(open) & IS_BLANK == 0
    }

    /// The turn before the first blank's.
    #[inline(always)]
    pub(super) fn first_turn(&mut self) -> Turn {
        self.number = usize::MAX;
        Turn::new(0, 0)
    }

    /// Gives the turn to the next blank, if there is one, with the directions of the tiles that may follow `last`.
    #[inline(never)]
    pub(super) fn next_blank(&mut self, last: Option<Move>) -> Option<Turn> {
        let target = *self.blanks.get(self.number.wrapping_add(1))?;
        let mut directions = self.flags.at(target) & !IS_BLANK;
        for (direction, offset) in self.offsets.0.iter().enumerate() {
            let next = Move { source: target.wrapping_add(*offset), target };
            if directions >> direction & 1 != 0
                && !(self.is_tile(next.source) && last.is_none_or(|last| may_follow(last, next)))
            {
                directions ^= 1 << direction;
            }
        }
        self.number = self.number.wrapping_add(1);
        Some(Turn::new(target, directions))
    }

    /// Moves a blank, which then has the turn.
    #[inline(never)]
    pub(super) fn shift(&mut self, from: Cell, to: Cell) {
        self.flags.put(from, self.flags.at(from) & !IS_BLANK);
        self.flags.put(to, self.flags.at(to) | IS_BLANK);
        let mut number = 0;
        while self.blanks.get(number).is_some_and(|&blank| blank != from) {
            number += 1;
        }
        while let Some(&later) = self.blanks.get(number + 1).filter(|&&later| later < to) {
            self.blanks.put(number, later);
            number += 1;
        }
        while let Some(&earlier) = self.blanks.get(number.wrapping_sub(1)).filter(|&&earlier| earlier > to) {
            self.blanks.put(number, earlier);
            number -= 1;
        }
        self.blanks.put(number, to);
        self.number = number;
    }
}

impl Moves for AnyBlanks<'_> {
    const STRIDE: u32 = 2;

    type Turn = Turn;

    fn start(&mut self, homes: &[Cell]) {
        let mut count = 0usize;
        for (cell, (flags, &home)) in self.flags.iter_mut().zip(homes).enumerate() {
            *flags &= !IS_BLANK;
            if self.goal.at(home) == BLANK {
                *flags |= IS_BLANK;
                self.blanks.put(count, cell as Cell);
                count += 1;
            }
        }
    }

    #[inline(always)]
    fn list(&mut self, last: Option<Turn>, _: &impl Heuristic) -> Turn {
        let &mut [first] = self.blanks else { return self.first_turn() };
        self.number = 0;
        self.offsets.lone_turn(first, last, |blank| self.flags.at(blank) & !IS_BLANK)
    }

    #[inline(always)]
    fn next(&mut self, turn: &mut Turn, last: impl Fn() -> Option<Turn>) -> bool {
        while !turn.next() {
            if self.blanks.len() == 1 {
                return false;
            }
            let Some(next) = self.next_blank(last().map(|last| self.slide(last).0)) else { return false };
            *turn = next;
        }
        true
    }

    #[inline(always)]
    fn slide(&self, turn: Turn) -> (Move, Direction) {
        self.offsets.slide(turn)
    }

    fn code(&self, turn: Turn) -> u32 {
        code(self.number, turn.direction(), 1, 1)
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
    fn make(&mut self, turn: Turn) {
        if self.blanks.len() > 1 {
            self.shift(turn.blank, self.slide(turn).0.source);
        }
    }

    #[inline(always)]
    fn take_back(&mut self, turn: Turn) {
        if self.blanks.len() > 1 {
            self.shift(self.slide(turn).0.source, turn.blank);
        }
    }
}
