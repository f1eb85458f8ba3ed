//! What a solver asks of the part that raises the lower bound.

use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::puzzle::grid::Cell;
use crate::puzzle::solution::Solution;
use core::convert::Infallible;

/// Why a run of a [`Prover`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// The budget ran out.
    Paused,
    /// The lower bound has risen.
    Deepened,
    /// It holds a solution that is shorter than the best. If the two meet, its lower bound says so.
    Found,
    /// It can go no further, for lack of depth or memory.
    Exhausted,
}

/// Looks for a shortest solution of one board after another.
pub(crate) trait Prover {
    /// Sets up a solvable board, without search.
    fn start(&mut self, homes: &[Cell]);

    /// No solution is shorter.
    fn lower_bound(&self) -> u32;

    /// The least step between two lengths of solutions: 2 if they all have one parity, and otherwise 1.
    fn stride(&self) -> u32;

    /// Takes the word that no solution is shorter than `least`. It may start its present bound afresh.
    fn raise(&mut self, least: u32);

    /// Goes on looking for a solution of fewer than `upper` moves. That is above the lower bound, and never rises.
    fn run(&mut self, upper: u32, budget: &mut Budget) -> Result<Step, Error>;

    /// Appends the solution just found, a tile at a time.
    fn write(&self, solution: &mut Solution);
}

/// For a solver that has no prover, and so links none.
impl Prover for Infallible {
    fn start(&mut self, _: &[Cell]) {}

    fn lower_bound(&self) -> u32 {
        match *self {}
    }

    fn stride(&self) -> u32 {
        match *self {}
    }

    fn raise(&mut self, _: u32) {}

    fn run(&mut self, _: u32, _: &mut Budget) -> Result<Step, Error> {
        match *self {}
    }

    fn write(&self, _: &mut Solution) {}
}
