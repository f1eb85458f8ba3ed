//! Asks the solver about one board after another, on the question's budget.

use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::puzzle::grid::{Label, Move};
use crate::puzzle::slides::Position;
use crate::solver::{FullSolver, Outcome, SETUP_NODES_PER_CELL, Spec};
use core::ops::RangeInclusive;

/// What has come of a run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reply {
    /// Nothing to hand out. [`Outcome::Solved`] is the end of a series.
    Status(Outcome),
    BestMove(Move),
    /// The notes have it.
    Solution,
    /// The position is one.
    Board {
        distance: u32,
    },
}

impl Reply {
    pub(crate) const PAUSED: Self = Self::Status(Outcome::Paused);
    pub(crate) const END: Self = Self::Status(Outcome::Solved);

    pub(crate) fn outcome(self) -> Outcome {
        if let Self::Status(outcome) = self { outcome } else { Outcome::Solved }
    }
}

/// How far a board is from the goal.
#[derive(Clone, Copy)]
pub(super) enum Verdict {
    At(u32),
    /// Farther than was asked.
    Beyond,
    /// The search has paused or given up.
    Open(Outcome),
}

pub(crate) struct Prober<'s, 'a> {
    pub(crate) solver: &'s mut FullSolver<'a>,
    pub(crate) spec: &'s Spec<'a>,
    /// Whether the solver has the board of a probe that has no verdict yet. If not, the probe starts again.
    pub(crate) is_probing: &'s mut bool,
    pub(crate) budget: &'s mut Budget,
}

impl Prober<'_, '_> {
    /// Gives the solver a solvable board.
    pub(super) fn start(&mut self, board: &[Label]) -> Result<(), Error> {
        *self.is_probing = false;
        self.budget.spend(SETUP_NODES_PER_CELL * board.len());
        self.solver.bounds.limit = u32::MAX;
        self.spec.start_solvable(self.solver, board)
    }

    /// The distance of a board that needs at least the first of `moves`, if it can do with the last. After
    /// [`Verdict::Open`], the next call must have the same arguments.
    pub(super) fn distance(&mut self, board: &[Label], moves: RangeInclusive<u32>) -> Result<Verdict, Error> {
        if !*self.is_probing {
            if self.budget.is_spent() {
                return Ok(Verdict::Open(Outcome::Paused));
            }
            self.start(board)?;
            self.solver.bounds.limit = *moves.end();
            self.solver.raise_lower_bound(*moves.start());
            *self.is_probing = true;
        }
        let verdict = match self.solver.run(self.budget)? {
            Outcome::Solved => Verdict::At(self.solver.bounds.lower()),
            Outcome::OverLimit => Verdict::Beyond,
            outcome => return Ok(Verdict::Open(outcome)),
        };
        *self.is_probing = false;
        Ok(verdict)
    }

    /// Whether `slide` leads nearer the goal, from a position at `distance`, which is not zero.
    pub(super) fn distance_after(
        &mut self,
        position: &mut Position,
        slide: Move,
        distance: u32,
    ) -> Result<Verdict, Error> {
        position.apply(slide);
        let verdict = self.distance(position.board, distance - 1..=distance - 1);
        position.apply(slide.reversed());
        verdict
    }
}
