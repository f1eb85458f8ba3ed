//! One round of IDA* (Korf, 1985), on a board that is changed in place.

use super::round::Round;
use crate::budget::Budget;
use crate::grid::{BLANK, Cell, Direction, Move};
use crate::heuristic::Heuristic;
use crate::puzzle::Puzzle;
use crate::slices::Access;
use bytemuck::{Pod, Zeroable};

/// One move of the path.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(4))]
pub(crate) struct Frame {
    /// The blank's cell before the move.
    target: Cell,
    /// The blank's direction, above four bits for the directions that are still to try.
    directions: u8,
    note: u8,
}

/// Set in a cell's flags while it is blank, above a bit for each direction that leads to an open cell.
const IS_BLANK: u8 = 1 << 4;

/// Whether the path keeps `next` after `last` when there are several blanks. It never takes a move back, and makes
/// two moves that do not touch in one order only, which keeps the first shortest solution.
#[inline(always)]
pub(crate) fn may_follow(last: Move, next: Move) -> bool {
    let touches = next.target == last.source || next.source == last.target;
    next != last.reversed() && (touches || next.target > last.target)
}

pub(crate) struct DepthFirst<'a, H> {
    pub(crate) heuristic: H,
    puzzle: Puzzle<'a>,
    flags: &'a mut [u8],
    frames: &'a mut [Frame],
    depth: usize,
    /// The round does not take back the moves up to here.
    floor: usize,
    /// The blank whose moves are being tried, and the directions that it has left.
    blank: Cell,
    untried: u8,
}

impl<'a, H: Heuristic> DepthFirst<'a, H> {
    /// `flags` has one item for every cell, and `frames` one for every move of the highest bound.
    pub(crate) fn new(puzzle: Puzzle<'a>, heuristic: H, flags: &'a mut [u8], frames: &'a mut [Frame]) -> Self {
        Self { heuristic, puzzle, flags, frames, depth: 0, floor: 0, blank: 0, untried: 0 }
    }

    pub(crate) fn start(&mut self, homes: &[Cell]) {
        self.heuristic.start(homes);
        self.depth = 0;
        for ((cell, flags), &home) in (0..).zip(self.flags.iter_mut()).zip(homes) {
            *flags = if self.puzzle.goal().at(home) == BLANK { IS_BLANK } else { 0 };
            for direction in Direction::ALL {
                *flags |= u8::from(self.puzzle.neighbour(cell, direction).is_some()) << direction as u8;
            }
        }
    }

    pub(crate) fn depth(&self) -> usize {
        self.depth
    }

    pub(crate) fn path(&self) -> impl Iterator<Item = Move> {
        self.frames.iter().take(self.depth).map(|&frame| self.move_of(frame))
    }

    pub(crate) fn last_move(&self) -> Option<Move> {
        self.frames.get(self.depth.wrapping_sub(1)).map(|&frame| self.move_of(frame))
    }

    #[inline(always)]
    fn move_of(&self, frame: Frame) -> Move {
        let direction = Direction::from_bits(usize::from(frame.directions >> 4));
        Move { source: self.puzzle.grid().step(frame.target, direction), target: frame.target }
    }

    /// The first blank at `cell` or after it.
    #[inline]
    fn blank_from(&self, cell: Cell) -> Option<Cell> {
        let rest = self.flags.get(usize::from(cell)..)?;
        rest.iter().position(|flags| flags & IS_BLANK != 0).map(|offset| cell + offset as Cell)
    }

    /// The blanks, in rising order.
    pub(crate) fn blanks(&self) -> impl Iterator<Item = Cell> {
        core::iter::successors(self.blank_from(0), |&blank| self.blank_from(blank + 1)).take(self.puzzle.blanks())
    }

    /// Makes a move that is named by the blank's number among the blanks, if the round has it.
    #[inline(never)]
    pub(crate) fn follow(&mut self, number: usize, direction: Direction, round: Round) -> Option<Move> {
        let blank = self.blanks().nth(number).filter(|&blank| self.directions(blank) >> direction as u8 & 1 != 0)?;
        self.advance(blank, direction, round)
    }

    /// A bit for each direction in which the search moves this blank.
    #[inline(always)]
    fn directions(&self, blank: Cell) -> u8 {
        let mut directions = self.flags.at(blank) & self.heuristic.worth_trying(blank);
        if self.puzzle.blanks() == 1 {
            let back = |frame: &Frame| 8 >> (frame.directions >> 4);
            return directions & !self.frames.get(self.depth.wrapping_sub(1)).map_or(0, back);
        }
        let last = self.last_move();
        for direction in Direction::ALL {
            let next = Move { source: self.puzzle.grid().step(blank, direction), target: blank };
            let is_tile = self.flags.get(usize::from(next.source)).is_some_and(|flags| flags & IS_BLANK == 0);
            directions &= !(u8::from(!is_tile || last.is_some_and(|last| !may_follow(last, next))) << direction as u8);
        }
        directions
    }

    /// Makes a move that [`directions`](Self::directions) offers, unless the estimate would pass the round's ceiling.
    #[inline(always)]
    fn advance(&mut self, blank: Cell, direction: Direction, round: Round) -> Option<Move> {
        let step = Move { source: self.puzzle.grid().step(blank, direction), target: blank };
        let left = round.bound.checked_sub(self.depth as u32 + 1)?;
        let note = self.heuristic.advance(step, direction, round.ceiling(left))?;
        self.frames.put(self.depth, Frame { target: blank, directions: (direction as u8) << 4 | self.untried, note });
        self.depth += 1;
        self.swap_blank(step);
        Some(step)
    }

    #[inline(always)]
    fn swap_blank(&mut self, step: Move) {
        for cell in [step.source, step.target] {
            self.flags.put(cell, self.flags.at(cell) ^ IS_BLANK);
        }
    }

    /// Takes back the last move, and goes on with the blank that made it.
    #[inline(always)]
    pub(crate) fn retreat(&mut self) {
        self.depth -= 1;
        let frame = self.frames.at(self.depth);
        let step = self.move_of(frame);
        self.heuristic.undo(step, Direction::from_bits(usize::from(frame.directions >> 4)), frame.note);
        self.swap_blank(step);
        (self.blank, self.untried) = (frame.target, frame.directions & 0b1111);
    }

    pub(crate) fn rewind(&mut self) {
        while self.depth > 0 {
            self.retreat();
        }
    }

    /// Starts to search below the end of the path.
    pub(crate) fn descend(&mut self) {
        self.floor = self.depth;
        self.turn_to(self.blank_from(0).unwrap_or(0));
    }

    #[inline(always)]
    fn turn_to(&mut self, blank: Cell) {
        (self.blank, self.untried) = (blank, self.directions(blank));
    }

    /// Whether the round has a solution, which is then the path; or `None` if the budget ran out.
    #[inline(always)]
    pub(crate) fn search(&mut self, round: Round, budget: &mut Budget) -> Option<bool> {
        let several_blanks = self.puzzle.blanks() > 1;
        if self.heuristic.estimate() == 0 {
            return Some(true);
        }
        loop {
            while self.untried == 0 {
                match if several_blanks { self.blank_from(self.blank + 1) } else { None } {
                    Some(blank) => self.turn_to(blank),
                    None if self.depth == self.floor => return Some(false),
                    None => self.retreat(),
                }
            }
            if budget.is_spent() {
                return None;
            }
            budget.spend(1);
            let direction = Direction::first_of(self.untried);
            self.untried &= self.untried - 1;
            if let Some(step) = self.advance(self.blank, direction, round) {
                if self.heuristic.estimate() == 0 {
                    return Some(true);
                }
                self.turn_to(if several_blanks { self.blank_from(0).unwrap_or(0) } else { step.source });
            }
        }
    }
}
