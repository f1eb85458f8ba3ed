//! Solves one biconnected block of a room with one blank, an ear at a time.
//!
//! The blank comes from its home to the *anchor*, a cell of the cycle that the block is grown from, and at the end goes
//! back the same way. That restores every tile outside the block.

use super::board::shift;
use super::region::Growth;
use super::{Constructor, NONE, Phase, stuck};
use crate::grid::{Cell, Direction};
use crate::slices::Access;
use crate::solution::Solution;

#[derive(Clone, Copy)]
pub(super) struct Stage {
    home: Cell,
    anchor: Cell,
    task: Task,
}

#[derive(Clone, Copy)]
enum Task {
    /// Grows the block from any cycle, to find its best square.
    Survey,
    Grow,
    Fill(Filling),
    /// Turns the cycle that is left.
    Turn,
    /// Sorts it, if it is no square and has an ear.
    Sort {
        index: usize,
    },
    Leave,
}

/// An ear is filled as a queue: tiles go in at its entry, the one for its last cell first.
#[derive(Clone, Copy)]
struct Filling {
    /// The ears from this rank on are finished.
    end: usize,
    /// The tiles that are in the queue.
    queued: usize,
    /// How far the queue has been pushed on, to drive out a tile that was ahead of it.
    overshoot: usize,
}

impl Filling {
    fn before(end: usize) -> Task {
        Task::Fill(Self { end, queued: 0, overshoot: 0 })
    }
}

impl Constructor<'_> {
    /// Starts on the block in which the tile at `astray` can move, from a shortest cycle through one of its edges.
    pub(super) fn start_lone(&mut self, astray: Cell) -> Phase {
        let home = self.rooms.at(astray);
        let Some(&inward) = self.finder.path_between(astray, home).get(1) else { return stuck() };
        let cycle = self.finder.path_where(astray, inward, |from, next| (from, next) != (inward, astray));
        if cycle.is_empty() {
            return stuck();
        }
        self.region.plant(cycle);
        Phase::Lone(Stage { home, anchor: NONE, task: Task::Survey })
    }

    pub(super) fn step_lone(&mut self, Stage { home, mut anchor, task }: Stage, solution: &mut Solution) -> Phase {
        let task = match task {
            Task::Survey | Task::Grow if !self.region.grow(Growth::Ears, &mut self.finder) => task,
            Task::Survey => {
                if let Some(square) = self.nearest_square(home) {
                    self.region.plant(&square);
                }
                Task::Grow
            }
            Task::Grow => {
                anchor = self.anchor(home);
                let path = self.finder.path_between(home, anchor);
                shift(self.wanted, path, |_, _| {});
                self.board.shift(path, solution);
                Filling::before(self.region.cells().len())
            }
            Task::Fill(filling) if filling.end == self.region.seed => Task::Turn,
            Task::Fill(filling) => self.fill(filling, solution),
            Task::Turn => self.turn(anchor, solution),
            Task::Sort { index } => self.sort_cycle(index, solution).map_or(Task::Leave, |index| Task::Sort { index }),
            Task::Leave => {
                self.shift_back(home, anchor, solution);
                return Phase::NextBlock;
            }
        };
        Phase::Lone(Stage { home, anchor, task })
    }

    /// The cells, in cyclic order, of the region's 2×2 square that is nearest to `home`.
    fn nearest_square(&mut self, home: Cell) -> Option<[Cell; 4]> {
        self.finder.charge(self.region.cells().len());
        let step = |cell, direction| self.finder.neighbour(cell, direction).filter(|&next| self.region.contains(next));
        let square = |&cell: &Cell| {
            let right = step(cell, Direction::Right)?;
            Some([cell, right, step(right, Direction::Down)?, step(cell, Direction::Down)?])
        };
        let distance = |cell| self.puzzle.grid().manhattan(cell, home);
        self.region.cells().iter().filter_map(square).min_by_key(|square| square.map(distance).iter().sum::<usize>())
    }

    /// Turning solves a square, whose three tiles have no other even orders, and a block that is only a cycle.
    fn needs_sorting(&self) -> bool {
        self.region.seed > 4 && self.region.seed < self.region.cells().len()
    }

    fn anchor(&self, home: Cell) -> Cell {
        if self.needs_sorting() {
            return self.region.ear(self.region.seed, &self.finder).entry;
        }
        self.region
            .span(0..self.region.seed)
            .min_by_key(|&cell| self.puzzle.grid().manhattan(cell, home))
            .unwrap_or(home)
    }

    fn is_solved(&self, mut cells: impl Iterator<Item = Cell>) -> bool {
        cells.all(|cell| self.board.tiles.at(cell) == self.wanted.at(cell))
    }

    fn fill(&mut self, mut filling: Filling, solution: &mut Solution) -> Task {
        let ear = self.region.ear(filling.end - 1, &self.finder);
        self.finder.charge(2 + (ear.end - ear.start) / 8);
        if self.is_solved(self.region.span(ear.start..ear.end)) {
            return Filling::before(ear.start);
        }
        let tile = self.wanted.at(self.region.cell(ear.end - 1 - filling.queued));
        let place = self.board.places.at(tile);
        if filling.queued == 0 {
            let first = self.region.cell(ear.start);
            self.region.live = ear.end;
            if self.bring(tile, first) {
                if self.region.rank(self.board.blank) >= ear.start {
                    self.fetch(ear.exit, first, solution);
                }
                (self.region.live, filling.queued) = (ear.start, 1);
            }
        } else if self.region.is_live(place) && filling.overshoot > 0 {
            if place == ear.entry || place == ear.exit {
                let aside = self.finder.beside(ear.exit, |cell| cell != ear.entry && self.region.is_live(cell));
                self.bring(tile, aside.unwrap_or(place));
            } else {
                self.fetch(ear.entry, place, solution);
                self.board.pull_all(self.region.span(ear.start..ear.end).chain([ear.exit]), solution);
                filling.overshoot -= 1;
            }
        } else if !self.region.is_live(place) || self.bring(tile, ear.entry) {
            let enters = place == ear.entry;
            self.fetch(ear.exit, place, solution);
            self.board.pull_all(self.region.span(ear.start..ear.end).rev().chain([ear.entry]), solution);
            *(if enters { &mut filling.queued } else { &mut filling.overshoot }) += 1;
        }
        Task::Fill(filling)
    }

    fn turn(&mut self, anchor: Cell, solution: &mut Solution) -> Task {
        self.region.live = self.region.seed;
        let cell = self.finder.beside(anchor, |cell| self.region.is_live(cell)).unwrap_or(anchor);
        if !self.bring(self.wanted.at(cell), cell) {
            return Task::Turn;
        }
        self.fetch(anchor, cell, solution);
        if !self.needs_sorting() || self.is_solved(self.region.span(0..self.region.seed)) {
            return Task::Leave;
        }
        self.number_cycle();
        Task::Sort { index: 0 }
    }
}
