//! Solvers: one that is generic over its parts, the public one that has them all, and one that needs only the stack.

mod approximator;
mod each;
mod items;
mod options;
mod parts;
#[cfg(test)]
mod planted;
mod provers;
mod schedule;
pub mod small;
mod solving;
mod stack;
#[cfg(test)]
mod tests;

pub use options::{Outcome, SolverOptions};
pub(crate) use parts::{Provers, Request};
pub(crate) use provers::gains_from_tables;
pub(crate) use schedule::Focus;
pub use stack::{SOLVE_MAX_CELLS, SOLVE_MAX_MOVES, SolveOptions, solve};

use crate::base::budget::Budget;
use crate::base::cpu::Cpu;
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Label, Move};
use crate::search::Room;
use crate::table::Table;
use core::ops::RangeInclusive;
use items::Scope;
use parts::AnySolving;
use schedule::Schedule;

/// Solves one board after another, in the caller's memory and a slice of work at a time.
///
/// ```
/// use taquin_core::{SolverOptions, Outcome, Puzzle, Solver};
///
/// let mut memory = vec![0; Puzzle::size(3, 3)?];
/// let puzzle = Puzzle::new(&mut memory, 3, 3, &[1, 2, 3, 4, 5, 6, 7, 8, 0])?;
/// let options = SolverOptions::default();
/// let mut memory = vec![0; Solver::size(puzzle, None, &options)?];
/// let mut solver = Solver::new(&mut memory, puzzle, None, &options)?;
/// solver.start(&[8, 6, 7, 2, 5, 4, 3, 0, 1])?;
/// while solver.run(10_000)? == Outcome::Paused {}
/// assert_eq!(solver.length(), Some(31));
/// # Ok::<(), taquin_core::Error>(())
/// ```
pub struct Solver<'a> {
    request: Request<'a>,
    pub(crate) solving: AnySolving<'a>,
    scope: Scope,
    nodes: u64,
}

impl<'a> Solver<'a> {
    /// The bytes of memory for full speed. The solver touches only as much of it as a board needs.
    pub fn size(puzzle: Puzzle, table: Option<Table>, options: &SolverOptions) -> Result<usize, Error> {
        Ok(Request::new(puzzle, table, options)?.size(Room::Full))
    }

    /// The least memory that works. With less than [`size`](Self::size), the search may be slower, and solutions
    /// that are not yet proved may be longer.
    pub fn min_size(puzzle: Puzzle, table: Option<Table>, options: &SolverOptions) -> Result<usize, Error> {
        Ok(Request::new(puzzle, table, options)?.size(Room::Least))
    }

    /// Makes a solver that adapts to `memory`.
    #[inline(always)]
    pub fn new(
        memory: &'a mut [u8],
        puzzle: Puzzle<'a>,
        table: Option<Table<'a>>,
        options: &SolverOptions,
    ) -> Result<Self, Error> {
        Self::on(memory, Request::new(puzzle, table, options)?, Cpu::detect)
    }

    // A solver is large for a microcontroller's stack, and each call that returns one would make a copy.
    #[inline(always)]
    pub(crate) fn on(memory: &'a mut [u8], request: Request<'a>, cpu: fn() -> Cpu) -> Result<Self, Error> {
        Ok(Self { request, solving: request.place(memory, cpu)?, scope: Scope::Board, nodes: 0 })
    }

    /// The solver's puzzle.
    pub fn puzzle(&self) -> Puzzle<'a> {
        self.request.puzzle
    }

    /// Drops the last board and takes this one. It decides solvability and a first lower bound, without search.
    pub fn start(&mut self, board: &[Label]) -> Result<(), Error> {
        (self.scope, self.nodes) = (Scope::Board, 0);
        self.solving.limit = self.request.options.move_limit.unwrap_or(u32::MAX);
        self.solving.start(board, Schedule::new(self.request.table.is_some()))
    }

    /// Starts on whether a board, known to need at least the first of `moves`, can do with the last.
    pub(crate) fn ask(&mut self, board: &[Label], moves: RangeInclusive<u32>) -> Result<(), Error> {
        self.start(board)?;
        self.solving.limit = *moves.end();
        self.raise_lower_bound(*moves.start())
    }

    /// Writes the board that it has now.
    pub(crate) fn copy_board(&self, board: &mut [Label]) {
        let goal = self.request.puzzle.goal();
        board.iter_mut().zip(self.solving.homes.iter()).for_each(|(label, &home)| *label = goal.at(home));
    }

    /// Takes `moves` as the best solution if they are shorter. They are [`Error::IllegalMove`] unless they solve the board.
    pub(crate) fn offer(&mut self, moves: &[Move]) -> Result<(), Error> {
        self.solving.offer(moves, self.request.capacity())
    }

    /// Takes the caller's word that no solution is shorter than `moves`, and goes on with the whole search from there.
    ///
    /// That may be known from work items, or from another solver. If it is untrue, so may be what is then "proved";
    /// and if a shorter solution turns up, that is [`Error::Internal`].
    pub fn raise_lower_bound(&mut self, moves: u32) -> Result<(), Error> {
        self.leave_item();
        self.solving.raise_lower_bound(moves)
    }

    /// Works for about `node_budget` nodes. However the work is sliced, it gives the same moves.
    ///
    /// [`Error::MemoryTooSmall`] means that a solution did not fit: [`needed_capacity`](Self::needed_capacity) says
    /// what would. The search for a shorter one goes on if this is called again.
    pub fn run(&mut self, node_budget: u64) -> Result<Outcome, Error> {
        self.work(&mut Budget::new(node_budget))
    }

    pub(crate) fn work(&mut self, budget: &mut Budget) -> Result<Outcome, Error> {
        let before = budget.used();
        let outcome = match self.scope {
            Scope::Board => self.solving.run(budget),
            Scope::Item(round) => self.search_item(round, budget),
            Scope::EmptyItem => Ok(Outcome::OverLimit),
        };
        self.nodes += budget.used() - before;
        if outcome == Err(Error::Internal) {
            // A table that is damaged can make the search stop anywhere, and that is the likelier cause.
            self.request.table.map_or(Ok(()), |table| table.verify())?;
        }
        outcome
    }

    /// No solution is shorter than this. It is zero for a board that has none.
    pub fn lower_bound(&self) -> u32 {
        self.solving.lower_bound()
    }

    /// The heuristic's value for the board: the lower bound before any search.
    pub fn estimate(&self) -> u32 {
        self.solving.estimate
    }

    /// The length of the best solution so far, in the metric.
    pub fn length(&self) -> Option<u32> {
        self.solving.length()
    }

    /// The best solution so far, always a tile at a time.
    pub fn moves(&self) -> Option<&[Move]> {
        self.solving.moves()
    }

    /// The [`SolverOptions::capacity`] that would hold the solution that did not fit, if one did not.
    pub fn needed_capacity(&self) -> Option<usize> {
        self.solving.needed_capacity()
    }

    /// The nodes generated for this board, with other work counted at about the same cost.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}
