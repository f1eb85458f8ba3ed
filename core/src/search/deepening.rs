//! Iterative deepening: rounds at rising bounds, until one has a solution.

use super::depth_first::DepthFirst;
use super::prover::Step;
use super::round::{ROUNDS, Round};
use crate::base::budget::Budget;
use crate::heuristic::Heuristic;

/// Searches one board, a round at a time.
pub(crate) trait Engine {
    /// Starts a round from the board, whatever became of the last one.
    fn begin(&mut self, round: Round);

    /// Whether the round has a solution, or `None` if the budget ran out.
    fn run(&mut self, round: Round, budget: &mut Budget) -> Option<bool>;
}

impl<H: Heuristic> Engine for DepthFirst<'_, H> {
    fn begin(&mut self, _: Round) {
        self.rewind();
        self.descend();
    }

    fn run(&mut self, round: Round, budget: &mut Budget) -> Option<bool> {
        self.search(round, budget)
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Deepening {
    /// No solution is shorter.
    pub(crate) bound: u32,
    pub(crate) estimate: u32,
    /// Single-tile solutions all have one parity, so their bounds go up by two.
    stride: u32,
    round: Option<Round>,
    next_round: u8,
}

impl Deepening {
    pub(crate) fn new(estimate: u32, stride: u32) -> Self {
        Self { bound: estimate, estimate, stride, round: None, next_round: 0 }
    }

    pub(crate) fn stride(&self) -> u32 {
        self.stride
    }

    /// Goes on from the first bound that is at least `least`, at the start of its rounds.
    pub(crate) fn raise(&mut self, least: u32) {
        let gap = least.min(u32::MAX - 1).saturating_sub(self.bound);
        self.bound += gap + (gap & self.stride.wrapping_sub(1));
        (self.round, self.next_round) = (None, 0);
    }

    /// Searches until the bound is settled or the budget is spent.
    pub(crate) fn run(&mut self, engine: &mut impl Engine, budget: &mut Budget) -> Step {
        loop {
            if let Some(round) = self.round {
                match engine.run(round, budget) {
                    None => return Step::Paused,
                    Some(true) => return Step::Found,
                    Some(false) => {}
                }
            }
            if self.next_round == ROUNDS {
                self.raise(self.bound + 1);
                return Step::Deepened;
            }
            // Probes rest on slack that is spent two moves at a time.
            let estimate = if self.stride == 2 { self.estimate } else { self.bound };
            self.round = Round::new(self.bound, self.next_round, estimate);
            self.next_round += 1;
            if let Some(round) = self.round {
                engine.begin(round);
            }
        }
    }
}
