//! The solver, and the ways in that choose its parts.
//!
//! A [`Solver`] works on one board. Its *prover* raises the lower bound, and its *approximator* makes a first solution
//! and drafts shorter ones, until the two meet. It is generic over both, so a program links only those that it names:
//! the context has them all ([`FullSolver`]), and the guides in [`small`] have few.

mod approximator;
mod bounds;
mod items;
mod layout;
mod options;
#[cfg(test)]
mod planted;
mod provers;
pub mod small;
mod stack;
#[cfg(test)]
mod tests;
mod turns;

pub(crate) use items::Subtree;
pub(crate) use layout::{FullSolver, MOST_DEPTH, Sizes, Spec};
pub(crate) use options::{DEFAULT_NODE_LIMIT, EXACT_PERMILLE};
pub use options::{Outcome, SolveOptions};
pub use stack::{SOLVE_MAX_CELLS, SOLVE_MAX_MOVES, solve};
pub(crate) use turns::SETUP_NODES_PER_CELL;

use crate::base::error::Error;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Label, Metric, Move};
use crate::puzzle::slides;
use crate::schedule::solver::Schedule;
use crate::search::prover::Prover;
use approximator::Approximator;
use bounds::{Board, Bounds};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Proof {
    /// The prover has not seen the board. A game that follows a proved solution never needs it.
    Unstarted,
    Running,
    Exhausted,
}

pub(crate) struct Solver<'a, P, A> {
    pub(crate) bounds: Bounds<'a>,
    prover: Option<P>,
    approximator: Option<A>,
    proof: Proof,
    /// The prover's first bound for the board.
    pub(crate) estimate: u32,
    /// A solution is good enough if its length is at most this many thousandths of the lower bound.
    pub(crate) within_permille: u32,
    /// Threads that shorten one board each have another.
    pub(crate) variation: u32,
    pub(crate) schedule: Schedule,
}

/// Tells whether the board with these homes can reach the puzzle's goal, given scratch memory.
pub(crate) trait SolvabilityTest: FnOnce(&Puzzle, &[Cell], &mut [u16]) -> bool {}
impl<T: FnOnce(&Puzzle, &[Cell], &mut [u16]) -> bool> SolvabilityTest for T {}

impl<'a, P: Prover, A: Approximator> Solver<'a, P, A> {
    #[inline(always)]
    fn new(bounds: Bounds<'a>, prover: Option<P>, approximator: Option<A>) -> Self {
        Self {
            bounds,
            prover,
            approximator,
            proof: Proof::Exhausted,
            estimate: 0,
            within_permille: EXACT_PERMILLE,
            variation: 0,
            schedule: Schedule::default(),
        }
    }

    /// Drops the last board and takes this one. It decides solvability and a first lower bound, without search.
    #[inline(always)]
    pub(crate) fn start(
        &mut self,
        board: &[Label],
        schedule: Schedule,
        is_solvable: impl SolvabilityTest,
    ) -> Result<(), Error> {
        self.proof = Proof::Exhausted;
        self.estimate = 0;
        if self.bounds.start(board, is_solvable)? == Board::Solvable {
            self.schedule = schedule;
            self.start_proof();
        }
        Ok(())
    }

    fn start_proof(&mut self) {
        self.proof = Proof::Exhausted;
        if let Some(prover) = &mut self.prover {
            prover.start(self.bounds.homes);
            self.proof = Proof::Running;
            self.estimate = prover.lower_bound();
            prover.raise(self.bounds.lower);
            self.bounds.lower = prover.lower_bound();
        }
    }

    /// Shows the prover the board, if a player's move has changed that.
    pub(crate) fn wake_prover(&mut self) {
        if self.proof == Proof::Unstarted {
            self.start_proof();
        }
    }

    /// Takes the word that no solution is shorter than `moves`.
    pub(crate) fn raise_lower_bound(&mut self, moves: u32) {
        if self.bounds.board != Board::Solvable || moves <= self.bounds.lower {
            return;
        }
        self.bounds.lower = moves;
        if let Some(prover) = self.prover.as_mut().filter(|_| self.proof != Proof::Unstarted) {
            prover.raise(moves);
            self.bounds.lower = moves.max(prover.lower_bound());
        }
    }

    /// Makes a player's move, and keeps what is known.
    pub(crate) fn play(&mut self, slide: Move) -> Result<(), Error> {
        let grid = self.bounds.puzzle.grid();
        if !slides::is_slide(grid, self.bounds.metric, slide) {
            return Err(self.bounds.refusal());
        }
        let is_hinted = self.bounds.hint() == Some(slide);
        self.bounds.play(slides::steps(grid, slide), is_hinted)?;
        self.forget_work();
        Ok(())
    }

    /// The same in the single-tile metric alone, in less code.
    fn play_single(&mut self, step: Move) -> Result<(), Error> {
        debug_assert!(self.bounds.metric == Metric::Single);
        let is_hinted = self.bounds.moves().and_then(<[Move]>::first) == Some(&step);
        self.bounds.play(core::iter::once(step), is_hinted)?;
        self.forget_work();
        Ok(())
    }

    /// The work so far was for the board before a player's move.
    #[inline(always)]
    fn forget_work(&mut self) {
        if self.bounds.board == Board::Solvable {
            self.proof = Proof::Unstarted;
        }
        if A::CAN_EXIST {
            self.schedule.restart();
        }
    }

    pub(crate) fn can_prove(&self) -> bool {
        self.prover.is_some() && self.proof != Proof::Exhausted
    }

    /// Whether the approximator may still shorten the best solution.
    pub(crate) fn can_shorten(&self) -> bool {
        self.approximator.is_some() && self.bounds.is_open_to_drafts()
    }

    /// The iterations that are still to be searched, before the best solution is proved or is good enough.
    pub(crate) fn iterations_left(&self) -> u32 {
        let gap = self.bound_that_settles(self.bounds.upper()).saturating_sub(self.bounds.lower);
        if self.prover.as_ref().is_some_and(|prover| prover.stride() == 2) { gap.div_ceil(2) } else { gap }
    }

    /// The least lower bound with which a solution of `length` ends the search.
    pub(crate) fn bound_that_settles(&self, length: u32) -> u32 {
        if !A::CAN_EXIST || self.prover.is_none() || self.within_permille <= EXACT_PERMILLE {
            return length;
        }
        (u64::from(length) * u64::from(EXACT_PERMILLE)).div_ceil(self.within_permille.into()) as u32
    }
}
