//! A solver that owns its memory.

use crate::exit::Result;
use crate::memory::Pages;
use crate::puzzle::OwnedPuzzle;
use crate::tables::{Ladder, OwnedTable};
use self_cell::{MutBorrow, self_cell};
use std::sync::{Arc, LazyLock};
use taquin_core::{Move, Solver, SolverOptions};

/// What all threads' solvers may take beyond the least that works: half of what was free when one first asked.
static SPARE: LazyLock<usize> = LazyLock::new(|| crate::memory::free() / 2);

pub struct Ground {
    puzzle: Arc<OwnedPuzzle>,
    table: Option<Arc<OwnedTable>>,
    options: SolverOptions,
    /// The size that the memory was asked to have.
    wanted: usize,
    memory: MutBorrow<Pages>,
}

self_cell!(
    pub struct OwnedSolver {
        owner: Ground,
        #[covariant]
        dependent: Solver,
    }
);

impl OwnedSolver {
    /// Makes a solver on the ladder's table, in the memory of `old` if that is enough. It is one of `threads`.
    pub fn on(ladder: &Ladder, options: SolverOptions, threads: usize, old: Option<Self>) -> Result<Self> {
        let (puzzle, table) = (Arc::clone(&ladder.puzzle), ladder.table());
        let view = table.as_deref().map(OwnedTable::get);
        let least = Solver::min_size(puzzle.get(), view, &options)?;
        let wanted = Solver::size(puzzle.get(), view, &options)?.min(least.saturating_add(*SPARE / threads));
        let old = old.map(Self::into_owner).map(|ground| (ground.memory.into_inner(), ground.wanted));
        let (memory, wanted) = match old.filter(|(memory, asked)| memory.len() >= least && *asked >= wanted) {
            Some(enough) => enough,
            // The slack saves a new block for each slightly larger puzzle or table.
            None => (Pages::up_to(least, wanted + wanted / 64)?, wanted + wanted / 64),
        };
        let ground = Ground { puzzle, table, options, wanted, memory: MutBorrow::new(memory) };
        Ok(Self::try_new(ground, |Ground { puzzle, table, options, memory, .. }| {
            Solver::new(memory.borrow_mut(), puzzle.get(), table.as_deref().map(OwnedTable::get), options)
        })?)
    }

    /// Whether it has the ladder's puzzle and present table.
    pub fn is_on(&self, ladder: &Ladder) -> bool {
        Arc::ptr_eq(&self.borrow_owner().puzzle, &ladder.puzzle) && self.table_length() == ladder.table_length()
    }

    pub fn table_length(&self) -> usize {
        self.borrow_owner().table.as_ref().map_or(0, |table| table.size())
    }

    pub fn options(&self) -> SolverOptions {
        self.borrow_owner().options
    }

    pub fn get(&self) -> &Solver<'_> {
        self.borrow_dependent()
    }

    pub fn with<T>(&mut self, work: impl FnOnce(&mut Solver) -> T) -> T {
        self.with_dependent_mut(|_, solver| work(solver))
    }

    pub fn moves(&self) -> &[Move] {
        self.get().moves().unwrap_or_default()
    }
}
