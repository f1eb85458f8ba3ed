//! What a solver asks of the part that makes solutions without proof.

use crate::approximate::construct::Constructor;
use crate::approximate::improve::{Effort, Improver, Mender};
use crate::base::budget::{Budget, Progress};
use crate::base::error::Error;
use crate::puzzle::grid::{Cell, Move};
use crate::puzzle::solution::Solution;
use core::convert::Infallible;

/// Makes a first solution of a solvable board, and drafts shorter ones. The solver replays them all.
pub(crate) trait Approximator {
    /// Whether a solver can have one. If not, its prover needs no turns, and a program links no schedule.
    const CAN_EXIST: bool = true;

    fn start_first(&mut self, homes: &[Cell]);

    /// Adds moves to `solution`, which is empty at the start and is not changed between calls.
    fn run_first(&mut self, budget: &mut Budget, solution: &mut Solution) -> Result<Progress, Error>;

    /// Turns to a new best solution that is not its own draft.
    fn start_shorter(&mut self, homes: &[Cell], variation: u32);

    fn run_shorter(&mut self, budget: &mut Budget, best: &[Move]) -> Result<Effort, Error>;

    fn draft(&self) -> &[Move];
}

macro_rules! impl_with_shortener {
    ($($shortener:ident: $several:literal),*) => {$(
        impl Approximator for (Constructor<'_>, $shortener<'_>) {
            fn start_first(&mut self, homes: &[Cell]) {
                self.0.start(homes);
            }

            fn run_first(&mut self, budget: &mut Budget, solution: &mut Solution) -> Result<Progress, Error> {
                self.0.run_for::<$several>(budget, solution)
            }

            fn start_shorter(&mut self, homes: &[Cell], variation: u32) {
                self.1.start(homes, variation);
            }

            fn run_shorter(&mut self, budget: &mut Budget, best: &[Move]) -> Result<Effort, Error> {
                self.1.run(budget, best)
            }

            fn draft(&self) -> &[Move] {
                self.1.draft()
            }
        }
    )*};
}
// The mender serves the guides, which have one blank.
impl_with_shortener!(Improver: true, Mender: false);

/// For a solver that has one blank, and never shortens its first solution.
impl Approximator for Constructor<'_> {
    fn start_first(&mut self, homes: &[Cell]) {
        self.start(homes);
    }

    fn run_first(&mut self, budget: &mut Budget, solution: &mut Solution) -> Result<Progress, Error> {
        self.run_for::<false>(budget, solution)
    }

    fn start_shorter(&mut self, _: &[Cell], _: u32) {}

    fn run_shorter(&mut self, _: &mut Budget, _: &[Move]) -> Result<Effort, Error> {
        Ok(Effort::Exhausted)
    }

    fn draft(&self) -> &[Move] {
        &[]
    }
}

/// For a solver that only proves, and so links none of this.
impl Approximator for Infallible {
    const CAN_EXIST: bool = false;

    fn start_first(&mut self, _: &[Cell]) {}

    fn run_first(&mut self, _: &mut Budget, _: &mut Solution) -> Result<Progress, Error> {
        match *self {}
    }

    fn start_shorter(&mut self, _: &[Cell], _: u32) {}

    fn run_shorter(&mut self, _: &mut Budget, _: &[Move]) -> Result<Effort, Error> {
        match *self {}
    }

    fn draft(&self) -> &[Move] {
        match *self {}
    }
}
