//! A solver's work items.

use super::provers::AnyProver;
use super::solving::Phase;
use super::{Outcome, Solver};
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::puzzle::grid::Metric;
use crate::search::Search;
use crate::search::deepening::Finding;
use crate::search::moves::count_codes;
use crate::search::prover::Prover;
use crate::search::round::Round;
use crate::search::work::{Item, MOST_CODES, WorkItem, fingerprint};

/// What a solver's runs search.
#[derive(Clone, Copy)]
pub(super) enum Scope {
    Board,
    Item(Round),
    EmptyItem,
}

impl<'a> Solver<'a> {
    /// Splits the search at the current [`lower_bound`](Self::lower_bound) into independent items, about `count` or
    /// a few times more, and gives the first. There may be none.
    ///
    /// Any solver that has started the same board can run any item, with any table or none. If one finds a solution,
    /// that is a shortest one. If none does, call [`raise_lower_bound`](Self::raise_lower_bound) with the bound plus
    /// one, and split again. Earlier items are the likelier to have a solution.
    ///
    /// Items are for solvable boards.
    pub fn first_item(&mut self, count: usize) -> Result<Option<WorkItem>, Error> {
        const MOST_ITEMS: usize = 1 << 24;
        let board = self.fingerprint(self.lower_bound())?;
        self.scope = Scope::Board;
        Ok(self.tree()?.first_item(count.clamp(1, MOST_ITEMS)).map(|item| item.encode(board)))
    }

    /// The item after `item`, if there is one. It depends on no earlier call, so an item is also a checkpoint.
    pub fn next_item(&mut self, item: &WorkItem) -> Result<Option<WorkItem>, Error> {
        let (item, board) = self.decode(item)?;
        self.raise_lower_bound(item.bound)?;
        Ok(self.tree()?.next_item(item).map(|item| item.encode(board)))
    }

    /// Makes [`run`](Self::run) search only this item, to end with [`Outcome::Solved`](super::Outcome::Solved) or
    /// [`Outcome::OverLimit`](super::Outcome::OverLimit). The lower bound rises to the item's.
    pub fn start_item(&mut self, item: &WorkItem) -> Result<(), Error> {
        let (item, _) = self.decode(item)?;
        self.raise_lower_bound(item.bound)?;
        self.scope = self.tree()?.start_item(item).map_or(Scope::EmptyItem, Scope::Item);
        Ok(())
    }

    /// Goes back to the whole search, which starts its bound afresh if an item has had the path.
    pub(super) fn leave_item(&mut self) {
        if !matches!(core::mem::replace(&mut self.scope, Scope::Board), Scope::Board) {
            self.solving.prover.iter_mut().for_each(|prover| prover.raise(0));
        }
    }

    pub(super) fn search_item(&mut self, round: Round, budget: &mut Budget) -> Result<Outcome, Error> {
        match self.tree()?.run_item(round, budget)? {
            Finding::Paused => Ok(Outcome::Paused),
            Finding::Solution => {
                self.scope = Scope::Board;
                self.solving.accept().map(|()| Outcome::Solved)
            }
            Finding::Nothing => {
                self.scope = Scope::EmptyItem;
                Ok(Outcome::OverLimit)
            }
        }
    }

    fn tree(&mut self) -> Result<&mut Search<'a>, Error> {
        self.solving.wake_prover();
        self.solving.prover.as_mut().and_then(AnyProver::tree).ok_or(Error::BadArgument)
    }

    fn decode(&self, item: &WorkItem) -> Result<(Item, u64), Error> {
        let board = self.fingerprint(0)?;
        let item = Item::decode(item, board)?;
        if item.bound as usize > self.request.depth() { Err(Error::TooLarge) } else { Ok((item, board)) }
    }

    /// Identifies the puzzle, the metric and the board, if this solver can search items at `bound`.
    fn fingerprint(&self, bound: u32) -> Result<u64, Error> {
        let (puzzle, goal) = (&self.request.puzzle, self.request.puzzle.goal());
        let metric = self.request.options.metric;
        if self.solving.phase != Phase::Solving {
            return Err(Error::WrongState);
        }
        if count_codes(puzzle, metric) > MOST_CODES || bound as usize > self.request.depth() {
            return Err(Error::TooLarge);
        }
        let board = self.solving.homes.iter().map(|&home| goal.at(home));
        let seed = u64::from(puzzle.width()) | u64::from(metric == Metric::Multi) << 16;
        Ok(fingerprint(seed, goal.iter().copied().chain(board)))
    }
}
