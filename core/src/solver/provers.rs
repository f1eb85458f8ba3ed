//! A prover that is chosen at run time.

use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::puzzle::grid::Cell;
use crate::puzzle::solution::Solution;
use crate::search::prover::{Prover, Step};

/// One of two provers.
pub(crate) enum Either<L, R> {
    Left(L),
    Right(R),
}

impl<L: Prover, R: Prover> Either<L, R> {
    fn chosen(&self) -> &dyn Prover {
        match self {
            Self::Left(prover) => prover,
            Self::Right(prover) => prover,
        }
    }

    fn chosen_mut(&mut self) -> &mut dyn Prover {
        match self {
            Self::Left(prover) => prover,
            Self::Right(prover) => prover,
        }
    }
}

impl<L: Prover, R: Prover> Prover for Either<L, R> {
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
