//! The search with a table: batches where they fit, and one node at a time where they do not.

use super::batch::Batch;
use super::deepening::Engine;
use super::depth_first::DepthFirst;
use super::round::Round;
use crate::budget::Budget;
use crate::heuristic::{Heuristic, Patterns};

pub(crate) struct Tuned<'a> {
    pub(super) path: DepthFirst<'a, Patterns<'a>>,
    batch: Option<Batch<'a>>,
    batching: bool,
}

impl<'a> Tuned<'a> {
    pub(super) fn new(path: DepthFirst<'a, Patterns<'a>>, batch: Option<Batch<'a>>) -> Self {
        Self { path, batch, batching: false }
    }

    /// Starts to search below the end of the path.
    pub(super) fn descend(&mut self, round: Round) {
        let (patterns, left) = (&self.path.heuristic, round.bound.saturating_sub(self.path.depth() as u32));
        let blank = self.path.blanks().next().unwrap_or(0);
        let begin = |batch: &mut Batch| batch.begin(patterns, blank, self.path.last_move(), round, left);
        self.batching = patterns.estimate() > 0 && self.batch.as_mut().is_some_and(begin);
        self.path.descend();
    }
}

impl Engine for Tuned<'_> {
    fn begin(&mut self, round: Round) {
        self.path.rewind();
        self.descend(round);
    }

    fn run(&mut self, round: Round, budget: &mut Budget) -> Option<bool> {
        while let Some(batch) = self.batch.as_mut().filter(|_| self.batching) {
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
