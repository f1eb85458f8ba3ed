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
use crate::search::work::{End, Item, MOST_CODES};

/// Counting more items than this would take seconds.
const MOST_ITEMS: usize = 1 << 24;

/// An item that a solver has entered. Any other call on that solver ends it.
#[derive(Clone, Copy)]
pub(crate) struct Subtree(Option<Round>);

impl<'a> FullSolver<'a> {
    /// The end that items at the lower bound had best start from, unless the search is still choosing.
    pub(crate) fn better_end(&self) -> Option<End> {
        if let Some(Either::Left(search)) = &self.prover { search.end_for(self.bounds.lower) } else { Some(End::Board) }
    }

    /// The first of about `count` items at the lower bound, if there is any.
    pub(crate) fn first_item(&mut self, count: usize, end: End) -> Result<Option<Item>, Error> {
        self.wake_prover();
        let first = self.search_from(end, self.bounds.lower)?.first_item(count.clamp(1, MOST_ITEMS));
        Ok(first.map(|item| item.starting_from(end)))
    }

    pub(crate) fn next_item(&mut self, item: Item) -> Result<Option<Item>, Error> {
        Ok(self.search_from(item.end, item.bound)?.next_item(item))
    }

    pub(crate) fn enter_item(&mut self, item: Item) -> Result<Subtree, Error> {
        Ok(Subtree(self.search_from(item.end, item.bound)?.start_item(item)))
    }

    /// Whether its table can search such an item.
    pub(crate) fn can_enter(&mut self, item: Item) -> bool {
        self.search_from(item.end, item.bound).is_ok()
    }

    /// Ends with [`Outcome::Solved`], or with [`Outcome::OverLimit`] if the item has no solution.
    pub(crate) fn run_item(&mut self, subtree: &mut Subtree, budget: &mut Budget) -> Result<Outcome, Error> {
        let Some(round) = subtree.0.filter(|_| self.bounds.lower <= self.bounds.limit) else {
            return Ok(Outcome::OverLimit);
        };
        match self.search()?.run_item(round, budget)? {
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
    fn search_from(&mut self, end: End, bound: u32) -> Result<&mut Search<'a>, Error> {
        self.check_items(bound)?;
        self.wake_prover();
        if !self.search()?.turn_to(end) {
            return Err(Error::BadWorkItem);
        }
        self.raise_lower_bound(bound);
        self.search()
    }

    fn search(&mut self) -> Result<&mut Search<'a>, Error> {
        if let Some(Either::Left(search)) = &mut self.prover { Ok(search) } else { Err(Error::BadArgument) }
    }
}
