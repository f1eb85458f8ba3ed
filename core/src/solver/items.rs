//! Divides the search of one bound into work items, and searches them.

use super::layout::FullSolver;
use super::options::Outcome;
use super::provers::Either;
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::search::Search;
use crate::search::deepening::Finding;
use crate::search::moves::count_codes;
use crate::search::round::Round;
use crate::search::work::{Item, MOST_CODES};

/// Counting more items than this would take seconds.
const MOST_ITEMS: usize = 1 << 24;

/// An item that a solver has entered. Any other call on that solver ends it.
#[derive(Clone, Copy)]
pub(crate) struct Subtree(Option<Round>);

impl<'a> FullSolver<'a> {
    /// The first of about `count` items at the lower bound, if there is any.
    pub(crate) fn first_item(&mut self, count: usize) -> Result<Option<Item>, Error> {
        self.wake_prover();
        Ok(self.search_at(self.bounds.lower)?.first_item(count.clamp(1, MOST_ITEMS)))
    }

    pub(crate) fn next_item(&mut self, item: Item) -> Result<Option<Item>, Error> {
        Ok(self.search_at(item.bound)?.next_item(item))
    }

    pub(crate) fn enter_item(&mut self, item: Item) -> Result<Subtree, Error> {
        Ok(Subtree(self.search_at(item.bound)?.start_item(item)))
    }

    /// Ends with [`Outcome::Solved`], or with [`Outcome::OverLimit`] if the item has no solution.
    pub(crate) fn run_item(&mut self, subtree: &mut Subtree, budget: &mut Budget) -> Result<Outcome, Error> {
        let Some(round) = subtree.0.filter(|_| self.bounds.lower <= self.bounds.limit) else {
            return Ok(Outcome::OverLimit);
        };
        match self.search_at(0)?.run_item(round, budget)? {
            Finding::Paused => Ok(Outcome::Paused),
            Finding::Solution => self.accept_from_prover().map(|()| Outcome::Solved),
            Finding::Nothing => {
                subtree.0 = None;
                Ok(Outcome::OverLimit)
            }
        }
    }

    /// Whether the search at `bound` can be divided.
    pub(crate) fn check_items(&self, bound: u32) -> Result<(), Error> {
        match &self.prover {
            _ if !self.bounds.is_solvable() => Err(Error::WrongState),
            Some(Either::Left(search)) => {
                let has_few_codes = count_codes(&self.bounds.puzzle, self.bounds.metric) <= MOST_CODES;
                if has_few_codes && bound <= search.depth() { Ok(()) } else { Err(Error::TooLarge) }
            }
            _ => Err(Error::BadArgument),
        }
    }

    /// The search, with its lower bound raised to `bound`: an item is made only once all lower bounds have failed.
    fn search_at(&mut self, bound: u32) -> Result<&mut Search<'a>, Error> {
        self.check_items(bound)?;
        self.wake_prover();
        self.raise_lower_bound(bound);
        if let Some(Either::Left(search)) = &mut self.prover { Ok(search) } else { Err(Error::BadArgument) }
    }
}
