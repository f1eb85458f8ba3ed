//! Plans the next table of a ladder, a slice of work at a time.

use super::plan::Kind;
use super::{Builder, Plan};
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::Metric;

/// What the next table must keep within, in bytes.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    /// The length of the table in use, or 0. The next is more than twice as long.
    pub(crate) current: usize,
    /// For the table.
    pub(crate) table: usize,
    /// For the table and its builder's memory together.
    pub(crate) build: usize,
}

/// A [`Plan`] without its puzzle.
#[derive(Clone, Copy)]
pub(crate) struct Blueprint(Kind);

impl Blueprint {
    /// `puzzle` is the one that was planned for, or a copy of it.
    pub(crate) fn plan<'a>(&self, puzzle: Puzzle<'a>) -> Plan<'a> {
        Plan { puzzle, kind: self.0 }
    }
}

/// It borrows nothing, and is given the same puzzle at every run.
pub(crate) struct Planning {
    metric: Metric,
    limits: Limits,
}

impl Planning {
    pub(crate) fn new(metric: Metric, limits: Limits) -> Self {
        Self { metric, limits }
    }

    /// The next table, or None if the budget ran out. [`Error::NoTableFits`] means that the top is reached.
    pub(crate) fn run(&mut self, puzzle: Puzzle, budget: &mut Budget) -> Result<Option<Blueprint>, Error> {
        let mut most = self.limits.table.min(self.limits.build);
        loop {
            budget.spend(1);
            let plan = Plan::next(puzzle, self.metric, most, self.limits.current)?;
            if plan.table_length().saturating_add(Builder::size(&plan)) <= self.limits.build {
                return Ok(Some(Blueprint(plan.kind)));
            }
            most = plan.table_length() / 8 * 7;
        }
    }
}
