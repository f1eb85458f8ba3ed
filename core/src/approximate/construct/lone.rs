//! Solves one biconnected block of a room with one blank, an ear at a time.
//!
//! The blank comes from its home to the *anchor*, a cell of the cycle that the block is grown from, and at the end goes
//! back the same way. That restores every tile outside the block.

use super::board::shift;
use super::region::{Ear, Growth};
use super::{Constructor, NONE, Phase};
use crate::base::slices::Access;
use crate::puzzle::grid::{Cell, Direction};
use crate::puzzle::solution::Solution;

/// The block that is being solved.
#[derive(Clone, Copy)]
pub(super) struct Block {
    home: Cell,
    anchor: Cell,
    task: Task,
}

#[derive(Clone, Copy)]
enum Task {
    /// Grows the block from any cycle, to find its best square.
    Survey,
    /// Failing that, looks for a shorter cycle through the first edge of each ear from `rank` on.
    Shorten {
        rank: usize,
        shortest: usize,
        edge: Option<[Cell; 2]>,
    },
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

impl Constructor<'_> {
    /// Starts on the block in which the tile at `astray` can move, from a shortest cycle through one of its edges.
    pub(super) fn start_lone(&mut self, astray: Cell) -> Phase {
        let home = self.rooms.at(astray);
        let Some(&inward) = self.finder.path_between(astray, home).get(1) else { return Phase::Stuck };
        let cycle = self.finder.cycle_through([astray, inward]);
        if cycle.is_empty() {
            return Phase::Stuck;
        }
        self.region.plant(cycle);
        Phase::Lone(Block { home, anchor: NONE, task: Task::Survey })
    }

    pub(super) fn step_lone(&mut self, Block { home, mut anchor, task }: Block, solution: &mut Solution) -> Phase {
        let task = match task {
            Task::Survey | Task::Grow if !self.region.grow(Growth::Ears, &mut self.finder) => task,
            Task::Survey => match self.best_square(home) {
                Some(square) => {
                    self.region.plant(&square);
                    Task::Grow
                }
                None => Task::Shorten { rank: self.region.seed, shortest: self.region.seed, edge: None },
            },
            Task::Shorten { rank, shortest, edge } => self.shorten(rank, shortest, edge),
            Task::Grow => {
                anchor = self.anchor(home);
                let path = self.finder.path_between(home, anchor);
                shift(self.wanted, path, |_, _| {});
                self.board.shift(path, solution);
                self.next_ear(self.region.cells().len())
            }
            Task::Fill(filling) => self.fill(filling, solution),
            Task::Turn => self.turn(anchor, solution),
            Task::Sort { index } => self.sort_cycle(index, solution).map_or(Task::Leave, |index| Task::Sort { index }),
            Task::Leave => {
                self.shift_back(home, anchor, solution);
                return Phase::NextBlock;
            }
        };
        Phase::Lone(Block { home, anchor, task })
    }

    /// The cells, in cyclic order, of the region's 2×2 square that is nearest to the middle of the tiles astray, and
    /// then to `home`. From there the shells have four sides to choose from, and spare the most tiles that are home.
    fn best_square(&mut self, home: Cell) -> Option<[Cell; 4]> {
        self.finder.charge(self.region.cells().len());
        let middle = self.region.middle(|cell| self.board.tiles.at(cell) != self.wanted.at(cell));
        let step = |cell, direction| self.finder.neighbour(cell, direction).filter(|&next| self.region.contains(next));
        let square = |&cell: &Cell| {
            let right = step(cell, Direction::Right)?;
            Some([cell, right, step(right, Direction::Down)?, step(cell, Direction::Down)?])
        };
        let grid = self.puzzle.grid();
        let distance = |square: &[Cell; 4], to| square.iter().map(|&cell| grid.manhattan(cell, to)).sum::<usize>();
        self.region
            .cells()
            .iter()
            .filter_map(square)
            .min_by_key(|square| (distance(square, middle), distance(square, home)))
    }

    /// Sorting the last cycle takes moves by the cube of its length.
    fn shorten(&mut self, rank: usize, shortest: usize, edge: Option<[Cell; 2]>) -> Task {
        if rank == self.region.cells().len() {
            if let Some(edge) = edge {
                self.region.plant(self.finder.cycle_through(edge));
            }
            return Task::Grow;
        }
        let ear = self.region.ear(rank, &self.finder);
        let other = [ear.entry, self.region.cell(ear.start)];
        let length = self.finder.cycle_through(other).len();
        Task::Shorten {
            rank: ear.end,
            shortest: shortest.min(length),
            edge: if length < shortest { Some(other) } else { edge },
        }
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

    fn next_ear(&mut self, end: usize) -> Task {
        if end == self.region.seed {
            return Task::Turn;
        }
        let kept =
            if self.needs_sorting() { self.region.ear(self.region.seed, &self.finder).end } else { self.region.seed };
        // Every tile must make its own journey in the end, but the blank's way to it can be kept short.
        let label = |tile: Cell| self.puzzle.goal().get(usize::from(tile));
        let price = |cell| match self.board.places.at(self.wanted.at(cell)) {
            _ if label(self.board.tiles.at(cell)) == label(self.wanted.at(cell)) => 0,
            place => self.puzzle.grid().manhattan(self.board.blank, place),
        };
        self.region.choose(kept, end, &mut self.finder, price);
        if self.puzzle.has_repeats() {
            let ear = self.region.ear(end - 1, &self.finder);
            let mut spared = NONE;
            self.region.live = end;
            for rank in (ear.start..end).rev().take(2) {
                self.prefer_near_twin(self.region.cell(rank), spared);
                spared = self.wanted.at(self.region.cell(rank));
            }
        }
        Task::Fill(Filling { end, queued: 0, overshoot: 0 })
    }

    fn fill(&mut self, mut filling: Filling, solution: &mut Solution) -> Task {
        let ear = self.region.ear(filling.end - 1, &self.finder);
        self.finder.charge(2 + (ear.end - ear.start) / 8);
        if self.is_solved(self.region.span(ear.start..ear.end)) {
            return self.next_ear(ear.start);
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
                self.region.live = ear.start;
                filling.queued = 1;
            }
        } else if self.region.is_live(place) && filling.overshoot > 0 {
            let filler = self.filler(ear, tile);
            if self.bring(filler, ear.exit) {
                self.fetch(ear.entry, ear.exit, solution);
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

    /// A tile other than `spared` to draw in at the ear's exit as the queue goes back. The later the ear needs it, the
    /// fewer must be driven out again.
    fn filler(&mut self, ear: Ear, spared: Cell) -> Cell {
        let mut best = (usize::MAX, spared);
        let is_stranger = |cell| {
            let tile = self.board.tiles.at(cell);
            if tile != spared && !self.board.is_blank(cell) {
                best = best.min((self.region.rank(tile), tile));
            }
            best.0 < ear.start
        };
        self.finder.search(ear.exit, None, |_, next| self.region.is_live(next), is_stranger);
        best.1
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
