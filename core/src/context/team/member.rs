//! One thread's solver, and the work items that it has been dealt.

use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::search::work::Item;
use crate::solver::{FullSolver, Outcome, Subtree};

/// The items that a member is dealt at once.
pub(super) const HAND: usize = 64;

/// Entering an item takes about this many nodes' time.
const ENTRY_NODES: usize = 64;

/// A work item, and how many of its bound come before it.
#[derive(Clone, Copy)]
pub(in crate::context) struct Numbered {
    pub(in crate::context) number: u32,
    pub(in crate::context) item: Item,
}

#[derive(Clone, Copy)]
pub(super) enum Role {
    /// Its solver has another board.
    None,
    /// It runs its solver on the whole board.
    Shortening,
    /// It starts the first item of its hand.
    BetweenItems,
    /// It is in the middle of that item.
    InItem(Subtree),
    /// Its solver has nothing more to do, and may have a shortest solution.
    Done,
    Failed(Error),
}

pub(in crate::context) struct Member<'a> {
    pub(super) solver: FullSolver<'a>,
    pub(super) role: Role,
    /// A ring of the items that it has yet to finish.
    hand: [Option<Numbered>; HAND],
    first: usize,
    count: usize,
    /// The nodes since they were last gathered.
    pub(super) spent: u64,
}

impl<'a> Member<'a> {
    pub(super) fn new(solver: FullSolver<'a>) -> Self {
        Self { solver, role: Role::None, hand: [None; HAND], first: 0, count: 0, spent: 0 }
    }

    pub(super) fn dismiss(&mut self) {
        self.role = Role::None;
        self.count = 0;
    }

    pub(in crate::context) fn run(&mut self, budget: &mut Budget) {
        let before = budget.used();
        while !budget.is_spent() && self.is_busy() {
            self.role = self.step(budget).unwrap_or_else(Role::Failed);
        }
        self.spent += budget.used() - before;
    }

    pub(super) fn is_busy(&self) -> bool {
        match self.role {
            Role::Shortening | Role::InItem(_) => true,
            Role::BetweenItems => self.count > 0,
            Role::None | Role::Done | Role::Failed(_) => false,
        }
    }

    fn step(&mut self, budget: &mut Budget) -> Result<Role, Error> {
        match self.role {
            Role::BetweenItems => {
                budget.spend(ENTRY_NODES);
                let next = *self.unfinished().next().ok_or(Error::Internal)?;
                self.solver.enter_item(next.item).map(Role::InItem)
            }
            Role::InItem(mut subtree) => Ok(match self.solver.run_item(&mut subtree, budget)? {
                Outcome::Paused => Role::InItem(subtree),
                Outcome::OverLimit => {
                    self.first = (self.first + 1) % HAND;
                    self.count -= 1;
                    Role::BetweenItems
                }
                _ => Role::Done,
            }),
            role => Ok(if self.solver.run(budget)? == Outcome::Paused { role } else { Role::Done }),
        }
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    pub(super) fn unfinished(&self) -> impl Iterator<Item = &Numbered> {
        (0..self.count).filter_map(|index| self.hand[(self.first + index) % HAND].as_ref())
    }

    pub(super) fn give(&mut self, item: Numbered) {
        debug_assert!(self.count < HAND);
        self.hand[(self.first + self.count) % HAND] = Some(item);
        self.count += 1;
    }

    /// Takes back the last of at least two items.
    pub(super) fn take_last(&mut self) -> Option<Numbered> {
        self.count -= 1;
        self.hand[(self.first + self.count) % HAND]
    }
}
