//! The engine for an exact table, which needs no search: the walk that finds a board's distance is a shortest solution.

use super::deepening::{Engine, Finding};
use super::path::Path;
use super::round::Round;
use crate::base::arena::Arena;
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::heuristic::Exact;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Move};
use crate::puzzle::solution::Solution;

/// What the engine for work items is doing.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Items {
    /// It has not seen the board.
    Unstarted,
    Idle,
    /// It has the round in hand.
    Searching,
}

pub(crate) struct Descent<'a, E> {
    exact: Exact<'a>,
    homes: &'a mut [Cell],
    /// The walk's moves, as many as fit.
    trail: &'a mut [[u8; 2]],
    distance: usize,
    /// Work items are parts of a search, so they need one all the same.
    engine: E,
    items: Items,
}

/// The memory of a [`Descent`], beside its engine's.
pub(super) fn layout<'a>(arena: &mut Arena<'a>, puzzle: &Puzzle, depth: usize) -> (&'a mut [Cell], &'a mut [[u8; 2]]) {
    (arena.take(puzzle.cells()), arena.take(depth))
}

impl<'a, E: Engine> Descent<'a, E> {
    pub(super) fn new(exact: Exact<'a>, (homes, trail): (&'a mut [Cell], &'a mut [[u8; 2]]), engine: E) -> Self {
        Self { exact, homes, trail, distance: 0, engine, items: Items::Unstarted }
    }

    #[cfg(test)]
    pub(super) fn has_searched(&self) -> bool {
        self.items != Items::Unstarted
    }
}

impl<E: Engine> Engine for Descent<'_, E> {
    fn start(&mut self, homes: &[Cell]) -> u32 {
        self.homes.copy_in(homes);
        self.distance = 0;
        self.items = Items::Unstarted;
        for step in self.exact.walk(homes) {
            if let Some(slot) = self.trail.get_mut(self.distance) {
                *slot = [step.source as u8, step.target as u8];
            }
            self.distance += 1;
        }
        self.distance as u32
    }

    fn stride(&self) -> u32 {
        self.engine.stride()
    }

    fn begin(&mut self, _: Round) {
        if self.items == Items::Searching {
            self.items = Items::Idle;
        }
    }

    fn path(&mut self) -> &mut dyn Path {
        if self.items == Items::Unstarted {
            self.engine.start(self.homes);
            self.items = Items::Idle;
        }
        self.engine.path()
    }

    fn descend(&mut self, round: Round) {
        self.path();
        self.engine.descend(round);
        self.items = Items::Searching;
    }

    fn run(&mut self, round: Round, budget: &mut Budget) -> Result<Finding, Error> {
        if self.items == Items::Searching {
            return self.engine.run(round, budget);
        }
        budget.spend(self.distance);
        Ok(Finding::Solution)
    }

    fn write(&self, solution: &mut Solution) {
        if self.items == Items::Searching {
            return self.engine.write(solution);
        }
        for &[source, target] in self.trail.span(0..self.distance) {
            solution.push(Move { source: source.into(), target: target.into() });
        }
    }
}
