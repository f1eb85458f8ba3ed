//! The prover that suits a puzzle, chosen at run time.

use super::parts::Request;
use crate::base::arena::Arena;
use crate::base::budget::Budget;
use crate::base::cpu::Cpu;
use crate::base::error::Error;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Metric};
use crate::puzzle::solution::Solution;
use crate::search::prover::{Prover, Step};
use crate::search::{Room, Search, Setup};

pub(crate) enum AnyProver<'a> {
    Tree(Search<'a>),
}

/// Whether a table would serve the context's prover for this puzzle.
pub(crate) fn gains_from_tables(puzzle: &Puzzle, _metric: Metric) -> bool {
    !puzzle.is_partial()
}

impl<'a> AnyProver<'a> {
    /// Lays the prover out, and makes it ready unless the arena is short. There is none for a puzzle that none suits.
    #[inline(always)]
    pub(super) fn layout(arena: &mut Arena<'a>, request: &Request<'a>, room: Room, cpu: fn() -> Cpu) -> Option<Self> {
        let Request { puzzle, table, options, .. } = *request;
        if puzzle.is_partial() {
            return None;
        }
        let setup = Setup { puzzle, table, metric: options.metric, depth: request.depth(), room };
        Search::layout(arena, setup, cpu).map(Self::Tree)
    }

    /// The search that can be split into work items, if this is one.
    pub(super) fn tree(&mut self) -> Option<&mut Search<'a>> {
        let Self::Tree(search) = self;
        Some(search)
    }

    fn chosen(&self) -> &dyn Prover {
        let Self::Tree(search) = self;
        search
    }

    fn chosen_mut(&mut self) -> &mut dyn Prover {
        let Self::Tree(search) = self;
        search
    }
}

impl Prover for AnyProver<'_> {
    fn start(&mut self, homes: &[Cell]) {
        self.chosen_mut().start(homes);
    }

    fn lower_bound(&self) -> u32 {
        self.chosen().lower_bound()
    }

    fn stride(&self) -> u32 {
        self.chosen().stride()
    }

    fn raise(&mut self, least: u32) {
        self.chosen_mut().raise(least);
    }

    fn run(&mut self, upper: u32, budget: &mut Budget) -> Result<Step, Error> {
        self.chosen_mut().run(upper, budget)
    }

    fn write(&self, solution: &mut Solution) {
        self.chosen().write(solution);
    }
}
