//! One round of IDA* (Korf, 1985), on a board that is changed in place.

use super::round::Round;
use super::{EXTRA, IS_HOST};
use crate::base::budget::Budget;
use crate::base::slices::Access;
use crate::heuristic::Heuristic;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{BLANK, Cell, Direction, Move};
use crate::puzzle::solution::Solution;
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

impl Frame {
    #[inline(always)]
    fn direction(self) -> Direction {
        Direction::from_bits(usize::from(self.directions >> 4))
    }
}

/// With several blanks, set in a cell's flags while it is blank. Below it is a bit for each open neighbour.
const IS_BLANK: u8 = 1 << 4;

/// Whether the path keeps `next` after `last` when there are several blanks. It never takes a move back, and makes
/// two moves that do not touch in one order only, which keeps the first shortest solution.
#[inline(always)]
pub(crate) fn may_follow(last: Move, next: Move) -> bool {
    let touches = next.target == last.source || next.source == last.target;
    next != last.reversed() && (touches || next.target > last.target)
}

/// Where the search stands. The search loop works on a copy, which can live in registers.
#[derive(Clone, Copy)]
struct Cursor {
    depth: usize,
    /// The blank whose moves are being tried, and the directions that it has left.
    blank: Cell,
    untried: u8,
}

pub(crate) struct DepthFirst<'a, H> {
    pub(crate) heuristic: H,
    puzzle: Puzzle<'a>,
    flags: &'a mut [u8],
    /// The blanks again, for a small grid on a host.
    blank_bits: u64,
    frames: &'a mut [Frame],
    /// What a step in each direction adds to a cell, modulo 2^16.
    offsets: [Cell; 4],
    cursor: Cursor,
    /// The round does not take back the moves up to here.
    floor: usize,
}

impl<'a, H: Heuristic> DepthFirst<'a, H> {
    /// `flags` has one item for every cell, and `frames` one for every move of the highest bound.
    pub(crate) fn new(puzzle: Puzzle<'a>, heuristic: H, flags: &'a mut [u8], frames: &'a mut [Frame]) -> Self {
        for (cell, flags) in flags.iter_mut().enumerate() {
            *flags = puzzle.exits(cell as Cell);
        }
        let offsets = [puzzle.width().wrapping_neg(), Cell::MAX, 1, puzzle.width()];
        let cursor = Cursor { depth: 0, blank: 0, untried: 0 };
        Self { heuristic, puzzle, flags, blank_bits: 0, frames, offsets, cursor, floor: 0 }
    }

    pub(crate) fn start(&mut self, homes: &[Cell]) {
        self.heuristic.start(homes);
        (self.cursor.depth, self.blank_bits) = (0, 0);
        for (cell, (flags, &home)) in self.flags.iter_mut().zip(homes).enumerate() {
            *flags &= !IS_BLANK;
            if self.puzzle.goal().at(home) == BLANK {
                self.cursor.blank = cell as Cell;
                *flags |= IS_BLANK;
                self.blank_bits |= u64::from(IS_HOST).wrapping_shl(cell as u32);
            }
        }
    }

    pub(crate) fn depth(&self) -> usize {
        self.cursor.depth
    }

    /// The blank whose moves are being tried, and a bit for each direction that it has left.
    pub(super) fn untried(&self) -> (Cell, u8) {
        (self.cursor.blank, self.cursor.untried)
    }

    #[inline(always)]
    fn has_several(&self) -> bool {
        H::SEVERAL_BLANKS && self.puzzle.blanks() > 1
    }

    pub(crate) fn path(&self) -> impl Iterator<Item = Move> {
        self.frames.iter().take(self.depth()).map(|&frame| self.move_of(frame))
    }

    /// Appends the path.
    pub(crate) fn write(&self, solution: &mut Solution) {
        self.path().for_each(|step| solution.push(step));
    }

    pub(crate) fn last_move(&self) -> Option<Move> {
        self.last_frame(self.cursor).map(|frame| self.move_of(frame))
    }

    #[inline(always)]
    fn last_frame(&self, cursor: Cursor) -> Option<Frame> {
        self.frames.get(cursor.depth.wrapping_sub(1)).copied()
    }

    #[inline(always)]
    fn step(&self, blank: Cell, direction: Direction) -> Move {
        Move { source: blank.wrapping_add(self.offsets[direction as usize]), target: blank }
    }

    #[inline(always)]
    fn move_of(&self, frame: Frame) -> Move {
        self.step(frame.target, frame.direction())
    }

    /// The first of several blanks at `cell` or after it.
    #[cfg_attr(target_os = "none", inline(never))]
    fn blank_from(&self, cell: Cell) -> Option<Cell> {
        if IS_HOST && self.flags.len() < 64 {
            let rest = self.blank_bits.wrapping_shr(cell.into());
            return (rest != 0).then(|| cell + rest.trailing_zeros() as Cell);
        }
        let rest = self.flags.get(usize::from(cell)..)?;
        rest.iter().position(|flags| flags & IS_BLANK != 0).map(|offset| cell + offset as Cell)
    }

    #[inline(always)]
    fn first_blank(&self, cursor: Cursor, several: bool) -> Cell {
        if several { self.blank_from(0).unwrap_or(0) } else { cursor.blank }
    }

    /// The blanks, in rising order.
    pub(crate) fn blanks(&self) -> impl Iterator<Item = Cell> {
        let first = Some(self.first_blank(self.cursor, self.has_several()));
        core::iter::successors(first, |&blank| self.blank_from(blank + 1)).take(self.puzzle.blanks())
    }

    /// Makes a move that is named by the blank's number among the blanks, if the round has it.
    #[inline(never)]
    pub(crate) fn follow(&mut self, number: usize, direction: Direction, round: Round) -> Option<Move> {
        let (mut cursor, several) = (Cursor { blank: self.blanks().nth(number)?, ..self.cursor }, self.has_several());
        if self.directions(cursor.blank, self.last_frame(cursor), several) >> direction as u8 & 1 == 0 {
            return None;
        }
        self.advance(&mut cursor, direction, round, several)?;
        self.cursor = cursor;
        self.last_move()
    }

    /// A bit for each direction in which the search moves a blank after the move `last`.
    #[inline(always)]
    fn directions(&self, blank: Cell, last: Option<Frame>, several: bool) -> u8 {
        let directions = self.flags.at(blank) & self.heuristic.worth_trying(blank);
        let refused =
            if several { self.refused(blank, last) } else { last.map_or(0, |frame| 8 >> frame.direction() as u8) };
        directions & !refused
    }

    /// A bit for each direction in which one of several blanks finds no tile, or a move that may not follow `last`.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
    fn refused(&self, blank: Cell, last: Option<Frame>) -> u8 {
        let (last, mut refused) = (last.map(|frame| self.move_of(frame)), 0);
        for direction in 0..4 {
            let next = self.step(blank, Direction::from_bits(direction));
            let is_tile = self.flags.get(usize::from(next.source)).is_some_and(|flags| flags & IS_BLANK == 0);
            refused |= u8::from(!is_tile || last.is_some_and(|last| !may_follow(last, next))) << direction;
        }
        refused
    }

    /// Moves the cursor's blank, unless the estimate would pass the round's ceiling.
    #[inline(always)]
    fn advance(&mut self, cursor: &mut Cursor, direction: Direction, round: Round, several: bool) -> Option<Frame> {
        let step = self.step(cursor.blank, direction);
        let left = round.bound.checked_sub(cursor.depth as u32 + 1)?;
        let note = self.heuristic.advance(step, direction, round.ceiling(left))?;
        let frame = Frame { target: cursor.blank, directions: (direction as u8) << 4 | cursor.untried, note };
        self.frames.put(cursor.depth, frame);
        self.swap_blank(step, several);
        (cursor.depth, cursor.blank) = (cursor.depth + 1, step.source);
        Some(frame)
    }

    #[inline(always)]
    fn swap_blank(&mut self, step: Move, several: bool) {
        if several {
            self.flags.put(step.source, self.flags.at(step.source) ^ IS_BLANK);
            self.flags.put(step.target, self.flags.at(step.target) ^ IS_BLANK);
            let bit = |cell: Cell| u64::from(IS_HOST).wrapping_shl(cell.into());
            self.blank_bits ^= bit(step.source) | bit(step.target);
        }
    }

    /// Takes back the last move, and goes on with the blank that made it.
    #[inline(always)]
    fn undo(&mut self, cursor: Cursor, several: bool) -> Cursor {
        let frame = self.frames.at(cursor.depth - 1);
        let step = self.move_of(frame);
        self.heuristic.undo(step, frame.direction(), frame.note);
        self.swap_blank(step, several);
        Cursor { depth: cursor.depth - 1, blank: frame.target, untried: frame.directions & 0b1111 }
    }

    /// Takes back the last move.
    #[inline(never)]
    pub(crate) fn retreat(&mut self) {
        self.cursor = self.undo(self.cursor, self.has_several());
    }

    pub(crate) fn rewind(&mut self) {
        while self.depth() > 0 {
            self.retreat();
        }
    }

    /// Starts to search below the end of the path.
    pub(crate) fn descend(&mut self) {
        self.floor = self.depth();
        self.cursor.blank = self.first_blank(self.cursor, self.has_several());
        self.cursor.untried = self.directions(self.cursor.blank, self.last_frame(self.cursor), self.has_several());
    }

    /// Whether the round has a solution, which is then the path; or `None` if the budget ran out.
    #[inline(never)]
    pub(crate) fn search(&mut self, round: Round, budget: &mut Budget) -> Option<bool> {
        loop {
            // The loop counts nodes in one register.
            let allowed = usize::try_from(budget.left()).unwrap_or(usize::MAX);
            // Where code is cheap, one blank and several each get a copy of the loop.
            let (outcome, unspent) = match (IS_HOST && EXTRA.is_some(), self.has_several()) {
                (true, false) => self.explore(round, allowed, false),
                (true, true) => self.explore(round, allowed, true),
                (false, several) => self.explore(round, allowed, several),
            };
            budget.spend(allowed - unspent);
            if outcome.is_some() || budget.is_spent() {
                return outcome;
            }
        }
    }

    #[inline(always)]
    fn explore(&mut self, round: Round, mut nodes: usize, several: bool) -> (Option<bool>, usize) {
        let mut cursor = self.cursor;
        if self.heuristic.estimate() == 0 {
            return (Some(true), nodes);
        }
        let outcome = loop {
            if cursor.untried == 0 {
                cursor = match if several { self.blank_from(cursor.blank + 1) } else { None } {
                    Some(blank) => {
                        Cursor { blank, untried: self.directions(blank, self.last_frame(cursor), several), ..cursor }
                    }
                    None if cursor.depth == self.floor => break Some(false),
                    None => self.undo(cursor, several),
                };
                continue;
            }
            if nodes == 0 {
                break None;
            }
            nodes -= 1;
            let direction = Direction::first_of(cursor.untried);
            cursor.untried &= cursor.untried - 1;
            if let Some(frame) = self.advance(&mut cursor, direction, round, several) {
                cursor.blank = self.first_blank(cursor, several);
                cursor.untried = self.directions(cursor.blank, Some(frame), several);
                if self.heuristic.estimate() == 0 {
                    break Some(true);
                }
            }
        };
        self.cursor = cursor;
        (outcome, nodes)
    }
}
