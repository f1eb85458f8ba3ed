//! One thread's solver, and the work items that it has been dealt.

use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::search::work::WorkItem;
use crate::solver::{Outcome, Solver};

/// The items that a member is dealt at once.
pub(super) const HAND: usize = 64;

/// Entering an item takes about so many nodes' time.
const ENTRY: usize = 64;

/// A work item, and how many of its bound come before it.
#[derive(Clone, Copy)]
pub(in crate::context) struct Numbered {
    pub(in crate::context) number: u32,
    pub(in crate::context) item: WorkItem,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Task {
    /// Its solver has another board.
    None,
    /// It runs its solver on the whole board.
    Board,
    /// It starts the first item of its hand.
    NextItem,
    /// It is in the middle of that item.
    Item,
    /// Its solver has nothing more to do, and may have a shortest solution.
    Done,
    Failed(Error),
}

pub(in crate::context) struct Member<'a> {
    pub(super) solver: Solver<'a>,
    pub(super) task: Task,
    /// A ring of the items that it has yet to finish.
    hand: [Numbered; HAND],
    first: usize,
    pub(super) count: usize,
    /// The nodes since they were last gathered.
    pub(super) spent: u64,
}

impl<'a> Member<'a> {
    pub(super) fn new(solver: Solver<'a>) -> Self {
        let hand = [Numbered { number: 0, item: WorkItem([0; 64]) }; HAND];
        Self { solver, task: Task::None, hand, first: 0, count: 0, spent: 0 }
    }

    pub(in crate::context) fn run(&mut self, budget: &mut Budget) {
        let before = budget.used();
        while !budget.is_spent() && self.is_busy() {
            self.task = self.step(budget).unwrap_or_else(Task::Failed);
        }
        self.spent += budget.used() - before;
    }

    pub(super) fn is_busy(&self) -> bool {
        matches!(self.task, Task::Board | Task::Item) || (self.task == Task::NextItem && self.count > 0)
    }

    fn step(&mut self, budget: &mut Budget) -> Result<Task, Error> {
        if self.task == Task::NextItem {
            budget.spend(ENTRY);
            return self.solver.start_item(&self.hand[self.first % HAND].item).map(|()| Task::Item);
        }
        Ok(match self.solver.work(budget)? {
            Outcome::Paused => self.task,
            Outcome::OverLimit if self.task == Task::Item => {
                (self.first, self.count) = ((self.first + 1) % HAND, self.count - 1);
                Task::NextItem
            }
            _ => Task::Done,
        })
    }

    pub(super) fn unfinished(&self) -> impl Iterator<Item = &Numbered> {
        (0..self.count).map(|index| &self.hand[(self.first + index) % HAND])
    }

    pub(super) fn give(&mut self, item: Numbered) {
        debug_assert!(self.count < HAND);
        self.hand[(self.first + self.count) % HAND] = item;
        self.count += 1;
    }

    /// Takes back the last of at least two items.
    pub(super) fn take_last(&mut self) -> Numbered {
        self.count -= 1;
        self.hand[(self.first + self.count) % HAND]
    }
}
