//! The prover that stores boards, for puzzles whose search meets the same ones again and again: those with partial
//! goals, several blanks, identical tiles or few boards in all. `docs/design/partial.md` has the design.
//!
//! [`Graph`] deals turns to a [`Proof`] over stored boards, to a [`Beam`] and to the tree search.

mod beam;
mod chart;
mod count;
mod errands;
mod estimate;
mod haul;
mod open;
mod plan;
mod proof;
mod search;
mod setup;
mod store;
#[cfg(test)]
mod tests;

pub(crate) use setup::Setup;

use crate::base::arena::Arena;
use crate::base::budget::Budget;
use crate::base::cpu::Cpu;
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::puzzle::grid::{Cell, Move};
use crate::puzzle::slides;
use crate::puzzle::solution::Solution;
use crate::puzzle::tokens::Space;
use crate::schedule::graph::{Standing, Turns, Worker};
use crate::search::prover::{Prover, Step};
use crate::search::{self as tree, Room};
use beam::{Beam, Weights};
use proof::Proof;
use search::MOST_DEPTH;

/// The nodes of one turn of the tree search: enough to walk straight down a solution on 8×8.
const TREE_TURN: u64 = 128;

/// The shortest solution found, with its length.
#[derive(Clone, Copy)]
enum Best {
    None,
    InRoute(u32),
    /// The tree search holds it.
    InTree(u32),
}

pub(crate) struct Graph<'a> {
    proof: Proof<'a>,
    beam: Beam<'a>,
    /// IDA* without a table, for a whole goal. With it, this prover's bound is never weaker than a small buffer's.
    tree: Option<tree::Search<'a>>,
    /// Whether the tree search can go on with the board in hand.
    is_tree_running: bool,
    turns: Turns,
    /// The slides of a solution.
    route: &'a mut [Move],
    best: Best,
    shortest_only: bool,
}

impl<'a> Graph<'a> {
    /// Lays the prover out with `pool` bytes more than it needs, and makes it ready unless the arena is short.
    pub(crate) fn layout(arena: &mut Arena<'a>, setup: &Setup<'a>, pool: usize) -> Self {
        let Setup { puzzle, metric, shortest_only, .. } = *setup;
        let depth = setup.depth.min(MOST_DEPTH);
        let space = Space::layout(arena, puzzle, metric, setup.outline);
        let shares = setup.share_pool(&space, pool);
        let tree_setup = tree::Setup { puzzle, table: None, metric, depth, room: Room::Full };
        let mut graph = Self {
            proof: Proof::layout(arena, space, setup.boards, shares),
            beam: Beam::new(arena.take(shares.beam), &Weights::FITTED),
            tree: if puzzle.is_partial() { None } else { tree::Search::layout(arena, tree_setup, Cpu::detect) },
            is_tree_running: false,
            turns: Turns::START,
            route: arena.take(depth),
            best: Best::None,
            shortest_only,
        };
        if arena.check().is_ok() {
            graph.proof.prepare();
        }
        graph
    }

    fn best_length(&self) -> Option<u32> {
        match self.best {
            Best::None => None,
            Best::InRoute(length) | Best::InTree(length) => Some(length),
        }
    }

    fn standing(&self, ceiling: u32) -> Standing {
        let lower_bound = self.lower_bound();
        let tree = self.tree.as_ref().filter(|_| self.is_tree_running && !self.proof.is_charted());
        Standing {
            lower_bound,
            ceiling,
            boards: self.proof.boards,
            has_stored: !self.proof.is_out_of_memory(),
            has_beam: !self.beam.is_done(),
            tree_lag: tree.map(|tree| lower_bound.saturating_sub(tree.lower_bound()) / self.stride()),
        }
    }

    /// Lets a worker do a little of the search for a solution of fewer than `ceiling` moves.
    fn take_turn(&mut self, worker: Worker, ceiling: u32, budget: &mut Budget) -> Result<(), Error> {
        let route = self.route.span_mut(0..ceiling as usize - 1);
        let found = match worker {
            Worker::Stored => self.proof.step(route, budget)?.map(Best::InRoute),
            Worker::Beam => {
                self.beam.step(&mut self.proof.search.space, self.proof.root, route, budget).map(Best::InRoute)
            }
            Worker::Tree => self.step_tree(ceiling, budget)?.map(Best::InTree),
        };
        self.best = found.unwrap_or(self.best);
        Ok(())
    }

    /// Gives the length of a shortest solution, once the tree search has one.
    fn step_tree(&mut self, ceiling: u32, budget: &mut Budget) -> Result<Option<u32>, Error> {
        let Some(tree) = &mut self.tree else { return Ok(None) };
        let mut turn = Budget::new(TREE_TURN);
        let step = tree.run(ceiling, &mut turn)?;
        budget.spend_many(turn.used());
        self.proof.raise(tree.lower_bound());
        self.is_tree_running = matches!(step, Step::Paused | Step::Deepened);
        Ok((step == Step::Found).then(|| tree.lower_bound()))
    }
}

impl Prover for Graph<'_> {
    fn start(&mut self, homes: &[Cell]) {
        let goal = self.proof.search.space.puzzle.goal();
        self.proof.start(&|cell| goal.at(homes.at(cell)));
        self.beam.start();
        self.turns = Turns::START;
        self.best = Best::None;
        if let Some(tree) = &mut self.tree {
            tree.start(homes);
            self.proof.raise(tree.lower_bound());
            self.is_tree_running = true;
        }
    }

    fn lower_bound(&self) -> u32 {
        self.proof.lower_bound()
    }

    fn stride(&self) -> u32 {
        if self.proof.has_parity() { 2 } else { 1 }
    }

    fn raise(&mut self, least: u32) {
        self.proof.raise(least);
        if let Some(tree) = self.tree.as_mut().filter(|tree| self.is_tree_running && least > tree.lower_bound()) {
            tree.raise(least);
        }
    }

    fn run(&mut self, upper: u32, budget: &mut Budget) -> Result<Step, Error> {
        let first_bound = self.lower_bound();
        loop {
            let lower_bound = self.lower_bound();
            let is_news = |length: u32| length < upper && (length <= lower_bound || !self.shortest_only);
            if self.best_length().is_some_and(is_news) {
                return Ok(Step::Found);
            }
            if lower_bound > first_bound || lower_bound >= upper {
                return Ok(Step::Deepened);
            }
            let ceiling = self.best_length().unwrap_or(self.route.len() as u32 + 1).min(upper);
            let Some(worker) = self.turns.next(&self.standing(ceiling)).filter(|_| lower_bound < ceiling) else {
                return Ok(Step::Exhausted);
            };
            if budget.is_spent() {
                return Ok(Step::Paused);
            }
            let before = budget.used();
            self.take_turn(worker, ceiling, budget)?;
            self.turns.charge(worker, budget.used() - before, &self.standing(ceiling));
        }
    }

    fn write(&self, solution: &mut Solution) {
        match self.best {
            Best::None => {}
            Best::InRoute(length) => {
                for &slide in self.route.span(0..length as usize) {
                    slides::steps(self.proof.search.space.grid(), slide).for_each(|step| solution.push(step));
                }
            }
            Best::InTree(_) => self.tree.iter().for_each(|tree| tree.write(solution)),
        }
    }
}
