//! What every guide does: follow one game, and know a way from its board to the goal.

use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::puzzle::grid::{Label, Move};
use crate::puzzle::solvability::{self, rectangle};
use crate::schedule::solver::{Aim, Schedule};
use crate::search::prover::Prover;
use crate::solver::approximator::Approximator;
use crate::solver::bounds::Bounds;
use crate::solver::{Outcome, Solver};

/// Follows one game, and knows a way from its board to the goal. It works in the caller's memory, a slice at a time.
///
/// Playing its [`hint`](Self::hint) shortens the way by one, and only another move ever lengthens it. So hints always
/// lead to the goal. Only this crate implements it.
///
/// ```
/// use taquin_core::small::{Guide, simple_guide};
///
/// let mut memory = [0; 4096];
/// let mut guide = simple_guide(&mut memory, 3, 3, None, 255)?;
/// guide.start(&[8, 6, 7, 2, 5, 4, 3, 0, 1])?;
/// guide.run(10_000)?;
/// while let Some(hint) = guide.hint() {
///     guide.play(hint)?;
/// }
/// assert_eq!(guide.moves(), Some(&[][..]));
/// # Ok::<(), taquin_core::Error>(())
/// ```
pub trait Guide: Sealed {
    /// Drops the last board and takes this one, without search.
    fn start(&mut self, board: &[Label]) -> Result<(), Error>;

    /// Works for about `node_budget` nodes. However the work is sliced, it gives the same moves.
    ///
    /// [`Outcome::GaveUp`] means that it can do no better, and [`Error::MemoryTooSmall`] that a first solution is
    /// longer than its capacity.
    fn run(&mut self, node_budget: u64) -> Result<Outcome, Error>;

    /// Makes the player's move, and keeps what it can of what is known. In the multi-tile metric, a move goes from the
    /// farthest tile that it pushes to the blank.
    fn play(&mut self, slide: Move) -> Result<(), Error>;

    /// The way from the present board to the goal, a tile at a time, if it knows one.
    fn moves(&self) -> Option<&[Move]>;

    /// The way's first move in the metric, unless there is no way yet or the board is the goal.
    fn hint(&self) -> Option<Move>;

    /// The way's length in the metric.
    fn length(&self) -> Option<u32>;

    /// No solution is shorter than this.
    fn lower_bound(&self) -> u32;

    /// The nodes of all runs since the start, with work other than search counted at about the same cost.
    fn nodes(&self) -> u64;
}

/// Gives a guide a solution of its board, a tile at a time, such as the one that a walk from the goal made. That
/// becomes its way, unless it has a shorter one.
///
/// Moves that do not solve the board are [`Error::IllegalMove`], and more than its capacity are
/// [`Error::MemoryTooSmall`]. Neither changes anything. It is no method, so that only programs which call it link it.
pub fn offer<G: Guide + ?Sized>(guide: &mut G, moves: &[Move]) -> Result<(), Error> {
    guide.with_bounds(moves, |bounds, moves| bounds.offer(moves))
}

type BoundsCall = fn(&mut Bounds, &[Move]) -> Result<(), Error>;

pub trait Sealed {
    fn with_bounds(&mut self, moves: &[Move], call: BoundsCall) -> Result<(), Error>;
}

/// A guide with these parts. Unless it is for `ANY_PUZZLE`, it links only what a rectangle with one blank needs, in the
/// single-tile metric.
pub(super) struct Game<'a, P, A, const ANY_PUZZLE: bool> {
    solver: Solver<'a, P, A>,
    nodes: u64,
}

impl<'a, P: Prover, A: Approximator, const ANY_PUZZLE: bool> Game<'a, P, A, ANY_PUZZLE> {
    #[inline(always)]
    pub(super) fn new(bounds: Bounds<'a>, prover: Option<P>, approximator: Option<A>) -> Self {
        Self { solver: Solver::new(bounds, prover, approximator), nodes: 0 }
    }
}

impl<P, A, const ANY_PUZZLE: bool> Sealed for Game<'_, P, A, ANY_PUZZLE> {
    fn with_bounds(&mut self, moves: &[Move], call: BoundsCall) -> Result<(), Error> {
        call(&mut self.solver.bounds, moves)
    }
}

impl<P: Prover, A: Approximator, const ANY_PUZZLE: bool> Guide for Game<'_, P, A, ANY_PUZZLE> {
    fn start(&mut self, board: &[Label]) -> Result<(), Error> {
        self.nodes = 0;
        let mut schedule = Schedule::default();
        if ANY_PUZZLE {
            schedule.aim = Aim::Hints;
            self.solver.start(board, schedule, solvability::is_solvable)
        } else {
            self.solver.start(board, schedule, rectangle::is_solvable)
        }
    }

    fn run(&mut self, node_budget: u64) -> Result<Outcome, Error> {
        let mut budget = Budget::new(node_budget);
        let outcome = self.solver.run(&mut budget);
        self.nodes += budget.used();
        outcome
    }

    fn play(&mut self, slide: Move) -> Result<(), Error> {
        if ANY_PUZZLE { self.solver.play(slide) } else { self.solver.play_single(slide) }
    }

    #[inline(never)]
    fn moves(&self) -> Option<&[Move]> {
        // A guide that only proves gives nothing less.
        let bounds = &self.solver.bounds;
        bounds.moves().filter(|moves| A::CAN_EXIST || moves.len() == bounds.lower() as usize)
    }

    fn hint(&self) -> Option<Move> {
        if ANY_PUZZLE { self.solver.bounds.hint() } else { self.moves()?.first().copied() }
    }

    fn length(&self) -> Option<u32> {
        if ANY_PUZZLE { self.solver.bounds.length() } else { self.moves().map(|moves| moves.len() as u32) }
    }

    fn lower_bound(&self) -> u32 {
        self.solver.bounds.lower()
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}
