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

/// The constructor and the improver. Where the prover makes better use of the time, the improver has only an allowance
/// of nodes for each solution.
pub(crate) struct Shorteners<'a> {
    constructor: Constructor<'a>,
    improver: Improver<'a>,
    allowance: u64,
    left: u64,
}

impl<'a> Shorteners<'a> {
    pub(super) fn new(constructor: Constructor<'a>, improver: Improver<'a>, allowance: u64) -> Self {
        Self { constructor, improver, allowance, left: 0 }
    }
}

impl Approximator for Shorteners<'_> {
    fn start_first(&mut self, homes: &[Cell]) {
        self.constructor.start(homes);
    }

    fn run_first(&mut self, budget: &mut Budget, solution: &mut Solution) -> Result<Progress, Error> {
        self.constructor.run_for::<true>(budget, solution)
    }

    fn start_shorter(&mut self, homes: &[Cell], variation: u32) {
        // A thread that only shortens takes nothing from the prover.
        self.left = if variation == 0 { self.allowance } else { u64::MAX };
        self.improver.start(homes, variation);
    }

    fn run_shorter(&mut self, budget: &mut Budget, best: &[Move]) -> Result<Effort, Error> {
        if self.left == 0 {
            return Ok(Effort::Exhausted);
        }
        let mut turn = Budget::new(budget.left().min(self.left));
        let effort = self.improver.run(&mut turn, best);
        self.left = self.left.saturating_sub(turn.used());
        budget.spend_many(turn.used());
        effort
    }

    fn draft(&self) -> &[Move] {
        self.improver.draft()
    }
}

/// The constructor and the mender, for a guide. Unless it is for `ANY_PUZZLE`, it links only what one blank needs.
pub(super) struct Menders<'a, const ANY_PUZZLE: bool> {
    pub(super) constructor: Constructor<'a>,
    pub(super) mender: Mender<'a>,
}

impl<const ANY_PUZZLE: bool> Approximator for Menders<'_, ANY_PUZZLE> {
    fn start_first(&mut self, homes: &[Cell]) {
        self.constructor.start(homes);
    }

    fn run_first(&mut self, budget: &mut Budget, solution: &mut Solution) -> Result<Progress, Error> {
        self.constructor.run_for::<ANY_PUZZLE>(budget, solution)
    }

    fn start_shorter(&mut self, homes: &[Cell], variation: u32) {
        self.mender.start(homes, variation);
    }

    fn run_shorter(&mut self, budget: &mut Budget, best: &[Move]) -> Result<Effort, Error> {
        self.mender.run(budget, best)
    }

    fn draft(&self) -> &[Move] {
        self.mender.draft()
    }
}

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
