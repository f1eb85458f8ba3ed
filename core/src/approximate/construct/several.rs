//! Solves a room with several blanks, a cell at a time.
//!
//! Peeling leaves the blanks in the cells of lowest rank. So it aims for the goal with its blanks gathered there, and
//! the gathering is played backwards at the end.

use super::board::shift;
use super::region::Growth;
use super::{Constructor, NONE, Phase};
use crate::base::slices::Access;
use crate::puzzle::grid::{BLANK, Cell};
use crate::puzzle::solution::Solution;

/// The room that is being solved.
#[derive(Clone, Copy)]
pub(super) struct Room {
    blanks: usize,
    task: Task,
}

/// The goal's blanks of rank `blanks` or more are paired in order with its tiles of lower rank. The pairs from the
/// ranks `inner` and `outer` on are not gathered.
#[derive(Clone, Copy)]
enum Task {
    Grow,
    Gather { inner: usize, outer: usize },
    Peel,
    Scatter { inner: usize, outer: usize },
}

impl Constructor<'_> {
    pub(super) fn start_several(&mut self, home: Cell, blanks: usize) -> Phase {
        self.region.plant(&[home]);
        Phase::Several(Room { blanks, task: Task::Grow })
    }

    pub(super) fn step_several(&mut self, Room { blanks, task }: Room, solution: &mut Solution) -> Phase {
        let size = self.region.cells().len();
        let is_blank = |rank: &usize| self.puzzle.goal().at(self.region.cell(*rank)) == BLANK;
        let is_tile = |rank: &usize| !is_blank(rank);
        let task = match task {
            Task::Grow => {
                let complete = self.region.grow(Growth::Cells, &mut self.finder);
                if complete { Task::Gather { inner: 0, outer: blanks } } else { Task::Grow }
            }
            Task::Gather { inner, outer } => match (inner..blanks).find(is_tile).zip((outer..size).find(is_blank)) {
                Some((inner, outer)) => {
                    let path = self.finder.path_between(self.region.cell(outer), self.region.cell(inner));
                    shift(self.wanted, path, |_, _| {});
                    Task::Gather { inner: inner + 1, outer: outer + 1 }
                }
                None => {
                    self.region.live = size;
                    Task::Peel
                }
            },
            Task::Peel if self.region.live == blanks => Task::Scatter { inner: blanks, outer: size },
            Task::Peel => {
                let cell = self.region.cell(self.region.live - 1);
                if self.puzzle.has_repeats() && !self.puzzle.has_walls() {
                    self.prefer_near_twin(cell, NONE);
                }
                if self.bring(self.wanted.at(cell), cell) {
                    self.region.live -= 1;
                }
                Task::Peel
            }
            Task::Scatter { inner, outer } => {
                let Some((inner, outer)) = (0..inner).rfind(is_tile).zip((blanks..outer).rfind(is_blank)) else {
                    return Phase::NextRoom;
                };
                self.shift_back(self.region.cell(outer), self.region.cell(inner), solution);
                Task::Scatter { inner, outer }
            }
        };
        Phase::Several(Room { blanks, task })
    }

    /// Undoes the shift of a blank from `home` to `cell`, on the board and on what is wanted of it.
    pub(super) fn shift_back(&mut self, home: Cell, cell: Cell, solution: &mut Solution) {
        let path = self.finder.path_between(home, cell);
        path.reverse();
        shift(self.wanted, path, |_, _| {});
        self.board.shift(path, solution);
    }
}
