//! Work for one of the caller's threads.

use super::team::Member;
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::lodged::Lodged;
use crate::solver::FullSolver;
use crate::table::BuildItem;

/// Work for one of the caller's threads, from [`Context::split`](crate::Context::split).
pub struct ContextItem<'a>(Share<'a>);

enum Share<'a> {
    Build(BuildItem<'a>),
    Member(Lodged<'a, dyn Searcher + 'a>),
    /// With the place for its nodes or its error.
    Lead(&'a mut dyn Searcher, &'a mut Result<u64, Error>),
}

/// Hides the lifetime of a solver's memory.
trait Searcher: Send {
    fn search(&mut self, budget: &mut Budget) -> Result<(), Error>;
}

impl Searcher for Member<'_> {
    fn search(&mut self, budget: &mut Budget) -> Result<(), Error> {
        self.run(budget);
        Ok(())
    }
}

impl Searcher for FullSolver<'_> {
    fn search(&mut self, budget: &mut Budget) -> Result<(), Error> {
        self.run(budget).map(drop)
    }
}

impl<'a> ContextItem<'a> {
    pub(super) fn build(item: BuildItem<'a>) -> Self {
        Self(Share::Build(item))
    }

    pub(super) fn member(member: Lodged<'a, Member<'_>>) -> Self {
        Self(Share::Member(member.cast(|member| member as &mut dyn Searcher)))
    }

    pub(super) fn lead(solver: &'a mut FullSolver<'_>, run: &'a mut Result<u64, Error>) -> Self {
        Self(Share::Lead(solver, run))
    }

    /// Searches for about `node_budget` nodes, or does the whole of a small part of a build.
    pub fn run(self, node_budget: u64) {
        let budget = &mut Budget::new(node_budget);
        match self.0 {
            Share::Build(item) => item.run(),
            // A member keeps its own errors.
            Share::Member(mut member) => _ = member.change(|member| member).search(budget),
            Share::Lead(solver, run) => *run = solver.search(budget).map(|()| budget.used()),
        }
    }
}
