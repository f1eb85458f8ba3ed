//! The solver for the present puzzle and table, and beside it what the caller's question needs.

use super::ContextOptions;
use super::team::Team;
use crate::base::cpu::Cpu;
use crate::base::error::Error;
use crate::base::slices::split;
use crate::explore::{DistanceScrambler, Enumerator, Hinter};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::Move;
use crate::search::Room;
use crate::solver::{Provers, Request, Solver, SolverOptions};
use crate::table::Table;

/// A small buffer holds at least so many moves, and is searched so deep.
const LEAST_MOVES: usize = 255;

/// What is asked about a board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Question {
    Solution,
    BestMoves,
    AllSolutions,
    Scrambles { distance: u32, seed: u64 },
}

/// What asks its own solver about one board after another, for a question that takes many searches.
#[allow(clippy::large_enum_variant, reason = "there is no heap to box it in")]
pub(super) enum Asker<'a> {
    None,
    Hinter(Hinter<'a>),
    Enumerator(Enumerator<'a>),
    Scrambler(DistanceScrambler<'a>),
}

pub(super) struct Work<'a> {
    /// It has the board's best solution, whatever the question.
    pub(super) solver: Solver<'a>,
    pub(super) asker: Asker<'a>,
    /// It helps the asker's solver, if there is one.
    pub(super) team: Team<'a>,
    pub(super) request: Request<'a>,
    /// The bytes that would give it full speed.
    pub(super) full_size: usize,
}

/// What a [`Work`] is laid out for.
#[derive(Clone, Copy)]
pub(super) struct Order<'a> {
    pub(super) options: ContextOptions,
    pub(super) question: Question,
    pub(super) puzzle: Puzzle<'a>,
    pub(super) table: Option<Table<'a>>,
    /// The moves of a solution that is known to come, or 0.
    pub(super) capacity: usize,
}

impl<'a> Order<'a> {
    /// The request for each solver, when it has so many bytes.
    fn request(&self, bytes: usize) -> Result<Request<'a>, Error> {
        let ContextOptions { metric, shortest_only, .. } = self.options;
        let options = SolverOptions { metric, shortest_only, ..SolverOptions::default() };
        let mut request = Request::new(self.puzzle, self.table, &options)?;
        // In a small buffer the solution takes at most a quarter, until it is known to need more.
        let affordable = (bytes / 4 / size_of::<Move>()).max(LEAST_MOVES);
        request.options.capacity = Some(request.capacity().min(affordable).max(self.capacity));
        (request.provers, request.most_depth) = (Provers::Any, request.most_depth.min((bytes / 128).max(LEAST_MOVES)));
        Ok(request)
    }
}

impl<'a> Work<'a> {
    /// The puzzle has already taken `puzzle_size` bytes.
    pub(super) fn new(memory: &'a mut [u8], order: Order<'a>, puzzle_size: usize) -> Result<Self, Error> {
        let (threads, request) = (order.options.threads, order.request(memory.len())?);
        let full_size = Team::full_size(&order.request(usize::MAX)?, threads).saturating_add(puzzle_size);
        if order.question == Question::Solution {
            let (own, team) = Team::new(memory, request, threads);
            return Ok(Self {
                solver: Solver::on(own, request, Cpu::detect)?,
                asker: Asker::None,
                team,
                request,
                full_size,
            });
        }
        let (own, rest) = split(memory, request.size(Room::Least));
        let mut asking = request;
        let capacity = request.capacity().min(rest.len() / threads.max(1) / 64);
        (asking.options.shortest_only, asking.options.capacity) = (true, Some(capacity));
        let (rest, team) = Team::new(rest, asking, threads);
        let asker = match order.question {
            Question::BestMoves => Asker::Hinter(Hinter::on(rest, asking)?),
            Question::AllSolutions => Asker::Enumerator(Enumerator::on(rest, asking)?),
            _ => Asker::Scrambler(DistanceScrambler::on(rest, asking)?),
        };
        Ok(Self { solver: Solver::on(own, request, Cpu::detect)?, asker, team, request, full_size })
    }

    /// The team, and the solver that it helps.
    pub(super) fn searchers(&mut self) -> (&mut Team<'a>, &mut Solver<'a>) {
        let lead = match &mut self.asker {
            Asker::None => &mut self.solver,
            Asker::Hinter(hinter) => hinter.solver(),
            Asker::Enumerator(all) => all.solver(),
            Asker::Scrambler(scrambler) => scrambler.solver(),
        };
        (&mut self.team, lead)
    }

    /// The solver that has the board's shortest solution.
    pub(super) fn best(&self) -> &Solver<'a> {
        if let Asker::None = self.asker { self.team.best(&self.solver) } else { &self.solver }
    }

    /// Ends the threads' work, and gives the board's solver with all that they have found.
    pub(super) fn disband(&mut self) -> Result<&mut Solver<'a>, Error> {
        let (team, lead) = self.searchers();
        team.disband(lead)?;
        Ok(&mut self.solver)
    }
}
