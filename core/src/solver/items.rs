//! A solver's work items.

use super::{Phase, Solver};
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::puzzle::grid::Metric;
use crate::search::work::{Item, MOST_BLANKS, WorkItem, fingerprint};

impl Solver<'_> {
    /// Splits the search at the current [`lower_bound`](Self::lower_bound) into independent items, about `count` or
    /// a few times more, and gives the first. There may be none.
    ///
    /// Any solver that has started the same board can run any item, with any table or none. If one finds a solution,
    /// that is a shortest one. If none does, call [`raise_lower_bound`](Self::raise_lower_bound) with the bound plus
    /// one, and split again. Earlier items are the likelier to have a solution.
    ///
    /// Items are for solvable boards in the single-tile metric.
    pub fn first_item(&mut self, count: usize) -> Result<Option<WorkItem>, Error> {
        const MOST_ITEMS: usize = 1 << 24;
        let board = self.fingerprint(self.lower_bound())?;
        self.phase = Phase::Solving;
        Ok(self.parts.search.first_item(count.clamp(1, MOST_ITEMS)).map(|item| item.encode(board)))
    }

    /// The item after `item`, if there is one. It depends on no earlier call, so an item is also a checkpoint.
    pub fn next_item(&mut self, item: &WorkItem) -> Result<Option<WorkItem>, Error> {
        let (item, board) = self.decode(item)?;
        self.phase = Phase::Solving;
        self.parts.search.deepening.raise(item.bound);
        Ok(self.parts.search.next_item(item).map(|item| item.encode(board)))
    }

    /// Makes [`run`](Self::run) search only this item, to end with [`Outcome::Solved`](super::Outcome::Solved) or
    /// [`Outcome::OverLimit`](super::Outcome::OverLimit). The lower bound rises to the item's.
    pub fn start_item(&mut self, item: &WorkItem) -> Result<(), Error> {
        let (item, _) = self.decode(item)?;
        self.phase = Phase::Item(self.parts.search.start_item(item));
        Ok(())
    }

    fn decode(&self, item: &WorkItem) -> Result<(Item, u64), Error> {
        let board = self.fingerprint(0)?;
        let item = Item::decode(item, board)?;
        if item.bound > self.parts.depth { Err(Error::TooLarge) } else { Ok((item, board)) }
    }

    /// Identifies the puzzle and the board, if this solver can search items at `bound`.
    fn fingerprint(&self, bound: u32) -> Result<u64, Error> {
        let (puzzle, goal) = (&self.request.puzzle, self.request.puzzle.goal());
        if self.request.options.metric != Metric::Single {
            return Err(Error::BadArgument);
        }
        if matches!(self.phase, Phase::Idle | Phase::Unsolvable) {
            return Err(Error::WrongState);
        }
        if puzzle.blanks() > MOST_BLANKS || bound > self.parts.depth {
            return Err(Error::TooLarge);
        }
        let board = self.parts.homes.iter().map(|&home| goal.at(home));
        Ok(fingerprint(puzzle.width().into(), goal.iter().copied().chain(board)))
    }
}
