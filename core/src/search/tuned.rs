//! The search with a table: none if the table is exact, batches where they fit, and otherwise one node at a time.

use super::IS_HOST;
use super::batch::Batch;
use super::deepening::Engine;
use super::depth_first::DepthFirst;
use super::round::Round;
use crate::base::budget::Budget;
use crate::heuristic::{Heuristic, Patterns};
use crate::puzzle::solution::Solution;

/// What has the round in hand.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Path,
    Batch,
    /// The solution came with the board's distance.
    Known,
}

pub(crate) struct Tuned<'a> {
    pub(super) path: DepthFirst<'a, Patterns<'a>>,
    batch: Option<Batch<'a>>,
    mode: Mode,
}

/// Microcontrollers never have a batch. Saying so here keeps its code out of their flash.
#[inline(always)]
fn present<T>(batch: &mut Option<T>) -> Option<&mut T> {
    batch.as_mut().filter(|_| IS_HOST)
}

impl<'a> Tuned<'a> {
    pub(super) fn new(path: DepthFirst<'a, Patterns<'a>>, batch: Option<Batch<'a>>) -> Self {
        Self { path, batch, mode: Mode::Path }
    }

    /// Starts to search below the end of the path.
    pub(super) fn descend(&mut self, round: Round) {
        let (path, patterns) = (&self.path, &self.path.heuristic);
        let begin = |batch: &mut Batch| {
            let left = round.bound.saturating_sub(path.depth() as u32);
            batch.begin(patterns, path.blanks().next().unwrap_or(0), path.last_move(), round, left)
        };
        let is_batched = patterns.estimate() > 0 && present(&mut self.batch).is_some_and(begin);
        self.mode = if is_batched { Mode::Batch } else { Mode::Path };
        self.path.descend();
    }

    /// Appends the solution just found.
    pub(super) fn write(&self, solution: &mut Solution) {
        match self.path.heuristic.solution().filter(|_| self.mode == Mode::Known) {
            Some(moves) => moves.for_each(|step| solution.push(step)),
            None => self.path.write(solution),
        }
    }
}

impl Engine for Tuned<'_> {
    fn begin(&mut self, round: Round) {
        self.path.rewind();
        if self.path.heuristic.solution().is_some() {
            self.mode = Mode::Known;
        } else {
            self.descend(round);
        }
    }

    fn run(&mut self, round: Round, budget: &mut Budget) -> Option<bool> {
        if self.mode == Mode::Known {
            budget.spend(self.path.heuristic.estimate() as usize);
            return Some(true);
        }
        while let Some(batch) = present(&mut self.batch).filter(|_| self.mode == Mode::Batch) {
            // A node has room for only the first moves that led to it. The rest are found by searching again below
            // them, which is a tiny part of the tree.
            let Some(lead) = batch.run(&self.path.heuristic, budget)? else { return Some(false) };
            for (blank, direction) in lead.moves() {
                if self.path.heuristic.estimate() > 0 && self.path.follow(blank, direction, round).is_none() {
                    // The table contradicts itself. The solver finds that out when it replays this path.
                    return Some(true);
                }
            }
            self.descend(round);
        }
        self.path.run(round, budget)
    }
}
