//! Questions that take many searches: hints, all shortest solutions, and boards at an exact distance.
//!
//! Each walks from board to board, and asks a [`Solver`] whether the next one is nearer to the goal. So none depends
//! on the solver's pruning, table or memory.

mod census;
mod distant;
mod hint;
pub(crate) mod scramble;
mod solutions;

pub use census::Census;
pub use distant::DistanceScrambler;
pub use hint::Hinter;
pub use scramble::Scrambler;
pub use solutions::Enumerator;

use crate::base::arena::Arena;
use crate::base::budget::Budget;
use crate::base::cpu::Cpu;
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Label, Move};
use crate::puzzle::slides::Position;
use crate::search::Room;
use crate::solver::{Outcome, Request, Solver, SolverOptions};
use crate::table::Table;
use core::ops::RangeInclusive;

/// A board, a solver to ask about it, and two lists of moves for the asker.
struct Explorer<'a> {
    position: Position<'a>,
    solver: Solver<'a>,
    nodes: u64,
}

/// Whether the board that was asked about can do with so few moves.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Near,
    Far,
    /// The search has paused or given up.
    Open(Outcome),
}

/// The lengths of an asker's two lists, given the solver's capacity.
type Lists = fn(&Puzzle, usize) -> [usize; 2];

impl<'a> Explorer<'a> {
    fn request(puzzle: Puzzle<'a>, table: Option<Table<'a>>, options: &SolverOptions) -> Result<Request<'a>, Error> {
        Request::new(puzzle, table, &SolverOptions { shortest_only: true, ..*options })
    }

    fn layout(arena: &mut Arena<'a>, request: &Request, lists: Lists) -> (&'a mut [Label], [&'a mut [Move]; 2]) {
        (
            arena.take(request.puzzle.cells()),
            lists(&request.puzzle, request.capacity()).map(|length| arena.take(length)),
        )
    }

    fn size(request: Request, lists: Lists, room: Room) -> usize {
        Arena::measure(|arena| (Self::layout(arena, &request, lists), arena.take::<u8>(request.size(room))))
    }

    fn new(memory: &'a mut [u8], request: Request<'a>, lists: Lists) -> Result<(Self, [&'a mut [Move]; 2]), Error> {
        let mut arena = Arena::new(memory);
        let (board, lists) = Self::layout(&mut arena, &request, lists);
        let solver = Solver::on(arena.take(arena.spare()), request, Cpu::detect)?;
        let position = Position { puzzle: request.puzzle, metric: request.options.metric, board };
        Ok((Self { position, solver, nodes: 0 }, lists))
    }

    /// Starts to find the board's distance.
    fn start(&mut self, board: &[Label]) -> Result<(), Error> {
        self.nodes = 0;
        self.solver.start(board)?;
        self.position.board.copy_in(board);
        Ok(())
    }

    /// Starts on whether the board after `slide`, known to need at least the first of `moves`, can do with the last.
    fn ask(&mut self, slide: Move, moves: RangeInclusive<u32>, budget: &mut Budget) -> Result<(), Error> {
        self.position.apply(slide);
        let asked = self.solver.ask(self.position.board, moves);
        self.position.apply(slide.reversed());
        // Setting up a board takes about so many nodes' time.
        self.charge(8 * self.position.board.len() as u64, budget);
        asked
    }

    fn run(&mut self, budget: &mut Budget) -> Result<Outcome, Error> {
        let before = self.solver.nodes();
        let outcome = self.solver.run(budget.left());
        self.charge(self.solver.nodes() - before, budget);
        outcome
    }

    /// Works on what was [asked](Self::ask).
    fn judge(&mut self, budget: &mut Budget) -> Result<Verdict, Error> {
        match self.run(budget)? {
            Outcome::Solved => Ok(Verdict::Near),
            Outcome::OverLimit => Ok(Verdict::Far),
            // No move leads from a solvable board to one that is not.
            Outcome::Unsolvable => Err(Error::Internal),
            outcome => Ok(Verdict::Open(outcome)),
        }
    }

    fn charge(&mut self, nodes: u64, budget: &mut Budget) {
        self.nodes += nodes;
        budget.spend_many(nodes);
    }
}
