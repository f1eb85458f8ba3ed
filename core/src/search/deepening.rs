//! Iterative deepening: rounds at rising bounds, until one has a solution.

use super::path::Path;
use super::prover::{Prover, Step};
use super::round::{ROUNDS, Round};
use super::work::Item;
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::puzzle::grid::Cell;
use crate::puzzle::solution::Solution;

/// What has come of a round so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finding {
    /// The budget ran out.
    Paused,
    Solution,
    /// The round has no solution.
    Nothing,
}

/// Searches one board, a round at a time.
pub(crate) trait Engine {
    /// Sets up a solvable board, and gives its estimate.
    fn start(&mut self, homes: &[Cell]) -> u32;

    /// As [`Prover::stride`].
    fn stride(&self) -> u32;

    /// Starts a round from the board, whatever became of the last one.
    fn begin(&mut self, round: Round);

    /// The moves below which [`descend`](Self::descend) searches. Changing them spoils the round under way.
    fn path(&mut self) -> &mut dyn Path;

    /// Starts a round from the end of the path.
    fn descend(&mut self, round: Round);

    fn run(&mut self, round: Round, budget: &mut Budget) -> Result<Finding, Error>;

    /// Appends the solution just found, a tile at a time.
    fn write(&self, solution: &mut Solution);
}

/// Makes a [`Prover`] of an engine.
pub(crate) struct Deepening<E> {
    pub(crate) engine: E,
    /// The highest bound that the engine has room for.
    depth: u32,
    /// No solution is shorter.
    bound: u32,
    estimate: u32,
    round: Option<Round>,
    next_round: u8,
}

impl<E: Engine> Deepening<E> {
    #[inline(always)]
    pub(crate) fn new(engine: E, depth: usize) -> Self {
        Self { engine, depth: depth as u32, bound: 0, estimate: 0, round: None, next_round: 0 }
    }

    pub(crate) fn depth(&self) -> u32 {
        self.depth
    }

    /// The estimate that probes take their slack from. They rest on slack that is spent two moves at a time, so
    /// otherwise it leaves them none.
    fn estimate_for_probes(&self) -> u32 {
        if self.stride() == 2 { self.estimate } else { u32::MAX }
    }

    /// The first work item at the current bound. Like the other item calls, it spoils the round under way.
    pub(crate) fn first_item(&mut self, count: usize) -> Option<Item> {
        self.raise(0);
        let estimate = self.estimate_for_probes();
        Item::first(self.engine.path(), self.bound, estimate, count)
    }

    pub(crate) fn next_item(&mut self, item: Item) -> Option<Item> {
        self.raise(0);
        let estimate = self.estimate_for_probes();
        item.next(self.engine.path(), estimate)
    }

    /// Starts on an item, and gives the round to pass to `run_item` unless the item is empty.
    pub(crate) fn start_item(&mut self, item: Item) -> Option<Round> {
        self.raise(item.bound);
        let round = item.round(self.estimate_for_probes())?;
        item.enter(self.engine.path(), round).then(|| self.engine.descend(round))?;
        Some(round)
    }

    pub(crate) fn run_item(&mut self, round: Round, budget: &mut Budget) -> Result<Finding, Error> {
        self.engine.run(round, budget)
    }
}

impl<E: Engine> Prover for Deepening<E> {
    fn start(&mut self, homes: &[Cell]) {
        self.estimate = self.engine.start(homes);
        self.bound = self.estimate;
        self.round = None;
        self.next_round = 0;
    }

    fn lower_bound(&self) -> u32 {
        self.bound
    }

    fn stride(&self) -> u32 {
        self.engine.stride()
    }

    /// Goes on from the first bound that is at least `least`, at the start of its rounds.
    fn raise(&mut self, least: u32) {
        let gap = least.min(u32::MAX - 1).saturating_sub(self.bound);
        self.bound += gap + (gap & (self.stride() - 1));
        self.round = None;
        self.next_round = 0;
    }

    // A frame of its own would deepen the stack of the search that has no other memory.
    #[inline(always)]
    fn run(&mut self, _: u32, budget: &mut Budget) -> Result<Step, Error> {
        if self.bound > self.depth {
            return Ok(Step::Exhausted);
        }
        loop {
            if let Some(round) = self.round {
                match self.engine.run(round, budget)? {
                    Finding::Paused => return Ok(Step::Paused),
                    Finding::Solution => return Ok(Step::Found),
                    Finding::Nothing => {}
                }
            }
            if self.next_round == ROUNDS {
                self.raise(self.bound + 1);
                return Ok(Step::Deepened);
            }
            self.round = Round::new(self.bound, self.next_round, self.estimate_for_probes());
            self.next_round += 1;
            if let Some(round) = self.round {
                self.engine.begin(round);
            }
        }
    }

    fn write(&self, solution: &mut Solution) {
        self.engine.write(solution);
    }
}
