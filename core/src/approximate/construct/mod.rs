//! Makes a first solution for any solvable board, without search. `docs/design/shapes.md` has the arguments.
//!
//! A region is grown outwards from the goal's blank and then peeled in the opposite order: each outermost cell gets
//! its tile and is left alone from then on. `lone` does this for a room with one blank, and `several` for the others.

mod assign;
mod board;
mod carry;
mod exchange;
mod finder;
mod lone;
mod region;
mod several;
#[cfg(test)]
mod tests;
mod theta;

use crate::base::arena::Arena;
use crate::base::budget::{Budget, Progress};
use crate::base::error::Error;
use crate::base::slices::{Access, split};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{BLANK, Cell};
use crate::puzzle::solution::Solution;
use crate::puzzle::solvability::Rooms;
use board::{Board, VACANT};
use carry::Carry;
use exchange::Exchange;
use finder::Finder;
use region::Region;

/// No cell or rank.
const NONE: u16 = u16::MAX;

/// The most moves that a first solution has on a rectangle without walls. Most boards with walls need fewer too.
///
/// The factors are measured, not proved: the tests hold them against boards turned half round, whose tiles all go far.
pub(crate) const fn usual_length(width: usize, height: usize) -> usize {
    let (long, short) = if width > height { (width, height) } else { (height, width) };
    width * height * (15 * long / 4 + 3 * short + 24)
}

/// What the next step is for.
#[derive(Clone, Copy)]
enum Phase {
    /// Deals identical tiles their homes.
    Assign,
    Prepare,
    /// Solves each room that has several blanks, and brings each lone blank home.
    NextRoom,
    /// Looks for a tile that is still astray, and solves its block.
    NextBlock,
    Lone(lone::Block),
    Several(several::Room),
    Done,
    /// At a dead end, which only an unsolvable board or a bug can lead to.
    Stuck,
}

/// The resumable making of a first solution.
pub(crate) struct Constructor<'a> {
    puzzle: Puzzle<'a>,
    phase: Phase,
    /// The goal's blanks that `NextRoom` has left, then the cells that `NextBlock` has left.
    left: usize,
    board: Board<'a>,
    /// The goal in the board's form, with the blanks moved to the middle of the region while that is peeled.
    wanted: &'a mut [Cell],
    /// For each cell, one of the goal's blanks in its room.
    rooms: &'a mut [Cell],
    region: Region<'a>,
    finder: Finder<'a>,
    /// An unfinished exchange goes before an unfinished carry, and that before the phase.
    carry: Carry<'a>,
    exchange: Option<Exchange>,
    scratch: &'a mut [u16],
}

impl<'a> Constructor<'a> {
    pub(crate) fn layout(arena: &mut Arena<'a>, puzzle: Puzzle<'a>) -> Self {
        let grid = puzzle.grid();
        Self {
            puzzle,
            phase: Phase::Done,
            left: 0,
            board: Board::layout(arena, grid),
            wanted: arena.take(grid.cells()),
            rooms: arena.take(grid.cells()),
            region: Region::layout(arena, grid),
            finder: Finder::layout(arena, grid),
            carry: Carry::layout(arena, grid),
            exchange: None,
            scratch: arena.take(Rooms::scratch_len(grid.cells())),
        }
    }

    /// Starts on a board, which must be solvable.
    pub(crate) fn start(&mut self, homes: &[Cell]) {
        self.board.tiles.copy_in(homes);
        self.carry.stop();
        self.phase = if self.puzzle.has_repeats() { Phase::Assign } else { Phase::Prepare };
        self.exchange = None;
    }

    /// Adds moves to `solution`, which is empty at the start and is not changed between calls.
    pub(crate) fn run(&mut self, budget: &mut Budget, solution: &mut Solution) -> Result<Progress, Error> {
        self.run_for::<true>(budget, solution)
    }

    /// The same. Without `SEVERAL` the puzzle must have one blank, and a program links no code for more.
    pub(crate) fn run_for<const SEVERAL: bool>(
        &mut self,
        budget: &mut Budget,
        solution: &mut Solution,
    ) -> Result<Progress, Error> {
        while !matches!(self.phase, Phase::Done) {
            if matches!(self.phase, Phase::Stuck) {
                return Err(Error::Internal);
            }
            if budget.is_spent() {
                return Ok(Progress::Paused);
            }
            if let Some(exchange) = self.exchange.filter(|_| SEVERAL) {
                self.exchange = self.step_exchange(exchange, solution);
            } else if self.carry.is_under_way() {
                self.step_carry::<SEVERAL>(solution);
            } else {
                self.phase = self.step_phase::<SEVERAL>(solution);
            }
            budget.spend(1 + self.finder.take_work() + self.board.take_work());
        }
        Ok(Progress::Done)
    }

    #[inline(never)]
    fn step_phase<const SEVERAL: bool>(&mut self, solution: &mut Solution) -> Phase {
        match self.phase {
            Phase::Assign => {
                self.assign_identical_tiles();
                Phase::Prepare
            }
            Phase::Prepare => self.prepare(),
            Phase::NextRoom => self.next_room::<SEVERAL>(solution),
            Phase::NextBlock => self.next_block(),
            Phase::Lone(block) => self.step_lone(block, solution),
            Phase::Several(room) if SEVERAL => self.step_several(room, solution),
            Phase::Several(_) => Phase::Stuck,
            Phase::Done | Phase::Stuck => self.phase,
        }
    }

    fn prepare(&mut self) -> Phase {
        let goal = self.puzzle.goal();
        let tile = |home: Cell| if goal.at(home) == BLANK { VACANT } else { home };
        for cell in 0..goal.len() as Cell {
            let home = self.board.tiles.at(cell);
            self.board.tiles.put(cell, tile(home));
            self.board.places.put(home, cell);
            self.wanted.put(cell, tile(cell));
        }
        self.rooms.fill(NONE);
        self.region.reset();
        self.finder.reset(&self.puzzle);
        self.left = self.puzzle.blanks();
        Phase::NextRoom
    }

    fn next_room<const SEVERAL: bool>(&mut self, solution: &mut Solution) -> Phase {
        let Some(left) = self.left.checked_sub(1) else {
            self.left = self.puzzle.cells();
            return Phase::NextBlock;
        };
        self.left = left;
        let home = self.puzzle.blank_homes().at(left);
        if self.rooms.at(home) != NONE {
            return Phase::NextRoom;
        }
        let mut blanks = 0;
        let mut solved = true;
        let visit = |cell| {
            self.rooms.put(cell, home);
            solved &= self.board.tiles.at(cell) == self.wanted.at(cell);
            if self.board.is_blank(cell) {
                blanks += 1;
                self.board.blank = cell;
            }
            false
        };
        self.finder.search(home, None, |_, _| true, visit);
        if SEVERAL && blanks > 1 && !solved {
            return self.start_several(home, blanks);
        }
        if blanks == 1 {
            self.board.shift(self.finder.path_between(self.board.blank, home), solution);
        }
        Phase::NextRoom
    }

    fn next_block(&mut self) -> Phase {
        while let Some(left) = self.left.checked_sub(1) {
            self.left = left;
            self.finder.charge(1);
            if self.board.tiles.at(left) != self.wanted.at(left) {
                return self.start_lone(left as Cell);
            }
        }
        Phase::Done
    }
}

/// Moves the first `count` items to the end.
pub(super) fn rotate<T>(items: &mut [T], count: usize) {
    let (front, back) = split(items, count);
    front.reverse();
    back.reverse();
    items.reverse();
}
