//! The work on one board, generic over the solver's parts so that a program links only those that it names.
//!
//! It makes some solution, shortens it, and raises the lower bound until the two meet. No part is trusted: a solution
//! counts only after a replay, which also gives its length, and bounds that cross are an error and not a proof.

mod given;
mod turns;

use super::approximator::Approximator;
use super::schedule::Schedule;
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Label, Metric, Move};
use crate::puzzle::replay::Replay;
use crate::puzzle::slides;
use crate::puzzle::solution::Solution;
use crate::puzzle::solvability::is_solvable;
use crate::search::prover::Prover;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    Idle,
    Unsolvable,
    Solving,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Proof {
    /// The prover has not seen the board. A game that follows a proved solution never needs it.
    Unstarted,
    Running,
    Exhausted,
}

/// What the buffer of moves holds. From `Fresh` on, it is a solution that has been replayed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Best {
    Nothing,
    Unfinished,
    /// A solution that is being replayed.
    Unchecked,
    /// The count of a solution that did not fit.
    Overflowed,
    /// The approximator has not seen it.
    Fresh,
    Improving,
    /// The approximator's draft is being replayed.
    Challenged,
    /// Only the prover can better it.
    Settled,
}

/// The memory of a [`Solving`], beside its parts'.
pub(crate) struct Buffers<'a> {
    /// An item for each cell.
    pub(crate) homes: &'a mut [Cell],
    /// As much as the test for solvability needs. Replays keep their board here.
    pub(crate) scratch: &'a mut [u16],
    pub(crate) moves: &'a mut [Move],
}

pub(crate) struct Solving<'a, P, A> {
    pub(crate) puzzle: Puzzle<'a>,
    pub(crate) metric: Metric,
    pub(super) homes: &'a mut [Cell],
    scratch: &'a mut [u16],
    pub(super) prover: Option<P>,
    approximator: Option<A>,
    pub(super) phase: Phase,
    proof: Proof,
    best: Best,
    /// The best solution starts at `first`. The moves before that have been played.
    solution: Solution<'a>,
    first: usize,
    /// In the metric, as the replay counted it.
    length: u32,
    replay: Replay,
    lower_bound: u32,
    /// The prover's first bound for the board.
    pub(crate) estimate: u32,
    /// Longer solutions are neither looked for nor reported.
    pub(crate) limit: u32,
    /// Threads that shorten one board each have another.
    pub(crate) variation: u32,
    pub(crate) schedule: Schedule,
}

impl<'a, P: Prover, A: Approximator> Solving<'a, P, A> {
    #[inline(always)]
    pub(crate) fn new(
        (puzzle, metric): (Puzzle<'a>, Metric),
        Buffers { homes, scratch, moves }: Buffers<'a>,
        prover: Option<P>,
        approximator: Option<A>,
    ) -> Self {
        Self {
            puzzle,
            metric,
            homes,
            scratch,
            prover,
            approximator,
            phase: Phase::Idle,
            proof: Proof::Exhausted,
            best: Best::Nothing,
            solution: Solution::new(moves),
            first: 0,
            length: 0,
            replay: Replay::default(),
            lower_bound: 0,
            estimate: 0,
            limit: u32::MAX,
            variation: 0,
            schedule: Schedule::default(),
        }
    }

    /// Drops the last board and takes this one. It decides solvability and a first lower bound, without search.
    pub(crate) fn start(&mut self, board: &[Label], schedule: Schedule) -> Result<(), Error> {
        self.start_testing(board, schedule, is_solvable)
    }

    /// The same with another test for solvability, for a puzzle that allows a smaller one.
    #[inline(always)]
    pub(super) fn start_testing(
        &mut self,
        board: &[Label],
        schedule: Schedule,
        is_solvable: impl FnOnce(&Puzzle, &[Cell], &mut [u16]) -> bool,
    ) -> Result<(), Error> {
        self.drop_board();
        self.puzzle.find_homes(board, self.homes, self.scratch.span_mut(0..self.puzzle.cells()))?;
        self.phase = Phase::Unsolvable;
        if is_solvable(&self.puzzle, self.homes, self.scratch) {
            (self.phase, self.schedule) = (Phase::Solving, schedule);
            self.start_proof();
        }
        Ok(())
    }

    fn drop_board(&mut self) {
        (self.phase, self.proof, self.best) = (Phase::Idle, Proof::Exhausted, Best::Nothing);
        (self.lower_bound, self.estimate) = (0, 0);
    }

    fn start_proof(&mut self) {
        self.proof = Proof::Exhausted;
        if let Some(prover) = &mut self.prover {
            prover.start(self.homes);
            (self.proof, self.estimate) = (Proof::Running, prover.lower_bound());
            prover.raise(self.lower_bound);
            self.lower_bound = prover.lower_bound();
        }
    }

    /// Shows the prover the board, if a player's move has changed that.
    pub(super) fn wake_prover(&mut self) {
        if self.proof == Proof::Unstarted {
            self.start_proof();
        }
    }

    /// Takes the word that no solution is shorter than `moves`.
    pub(crate) fn raise_lower_bound(&mut self, moves: u32) -> Result<(), Error> {
        if self.phase == Phase::Solving && moves > self.lower_bound {
            self.lower_bound = moves;
            if let Some(prover) = self.prover.as_mut().filter(|_| self.proof != Proof::Unstarted) {
                prover.raise(moves);
                self.lower_bound = moves.max(prover.lower_bound());
            }
        }
        if self.phase == Phase::Idle { Err(Error::WrongState) } else { Ok(()) }
    }

    /// No solution is shorter than this. It is zero for a board that has none.
    pub(crate) fn lower_bound(&self) -> u32 {
        self.lower_bound
    }

    /// The length of the best solution so far, in the metric.
    pub(crate) fn length(&self) -> Option<u32> {
        (self.best >= Best::Fresh && self.length <= self.limit).then_some(self.length)
    }

    /// The best solution so far, a tile at a time.
    pub(crate) fn moves(&self) -> Option<&[Move]> {
        self.length().and_then(|_| self.solution.moves().get(self.first..))
    }

    /// The best solution's first move, in the metric.
    pub(crate) fn hint(&self) -> Option<Move> {
        slides::first_slide(self.metric, self.moves()?.iter().copied())
    }

    /// The capacity that would hold the solution that did not fit, if one did not.
    pub(crate) fn needed_capacity(&self) -> Option<usize> {
        (self.best == Best::Overflowed).then(|| self.solution.len())
    }

    fn check_bounds(&mut self) -> Result<(), Error> {
        if self.best >= Best::Fresh && self.length < self.lower_bound { self.fail() } else { Ok(()) }
    }

    fn fail(&mut self) -> Result<(), Error> {
        self.drop_board();
        Err(Error::Internal)
    }
}
