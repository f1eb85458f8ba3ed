//! What every guide does: follow one game, and know a way from its board to the goal.

use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::puzzle::grid::{Label, Move};
use crate::puzzle::solvability::rectangle::is_solvable;
use crate::search::prover::Prover;
use crate::solver::Outcome;
use crate::solver::approximator::Approximator;
use crate::solver::schedule::Schedule;
use crate::solver::solving::Solving;

/// Follows a game on a rectangle, and knows a way from its board to the goal, in the single-tile metric. It works in
/// the caller's memory, a slice at a time.
///
/// Playing the first of its [`moves`](Self::moves) shortens them by one, and only another move ever lengthens them.
/// So hints always lead to the goal. Only this crate implements it.
///
/// ```
/// use taquin_core::small::{Guide, simple_guide};
///
/// let mut memory = [0; 4096];
/// let mut guide = simple_guide(&mut memory, 3, 3, None, 255)?;
/// guide.start(&[8, 6, 7, 2, 5, 4, 3, 0, 1])?;
/// guide.run(10_000)?;
/// while let Some(&[hint, ..]) = guide.moves() {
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

    /// Makes the player's move, and keeps what it can of what is known.
    fn play(&mut self, step: Move) -> Result<(), Error>;

    /// The way from the present board to the goal, if it knows one.
    fn moves(&self) -> Option<&[Move]>;

    /// No solution is shorter than this.
    fn lower_bound(&self) -> u32;

    /// The nodes of all runs since the start, with work other than search counted at about the same cost.
    fn nodes(&self) -> u64;
}

pub trait Sealed {}

/// A guide with these parts.
pub(super) struct Game<'a, P, A> {
    pub(super) solving: Solving<'a, P, A>,
    pub(super) nodes: u64,
}

impl<P, A> Sealed for Game<'_, P, A> {}

impl<P: Prover, A: Approximator> Guide for Game<'_, P, A> {
    fn start(&mut self, board: &[Label]) -> Result<(), Error> {
        self.nodes = 0;
        self.solving.start_testing(board, Schedule::default(), is_solvable)
    }

    fn run(&mut self, node_budget: u64) -> Result<Outcome, Error> {
        let mut budget = Budget::new(node_budget);
        let outcome = self.solving.run(&mut budget);
        self.nodes += budget.used();
        outcome
    }

    fn play(&mut self, step: Move) -> Result<(), Error> {
        self.solving.play_single(step)
    }

    fn moves(&self) -> Option<&[Move]> {
        // A guide that can prove gives nothing less.
        self.solving.moves().filter(|moves| self.solving.prover.is_none() || moves.len() == self.lower_bound() as usize)
    }

    fn lower_bound(&self) -> u32 {
        self.solving.lower_bound()
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}
