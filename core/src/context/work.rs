//! The solver for the present puzzle and table, and beside it what the caller's question needs.

use super::ContextOptions;
use super::team::{Member, Team};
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

#[allow(clippy::large_enum_variant, reason = "there is no heap to box it in")]
pub(super) enum Answerer<'a> {
    Team(Team<'a>),
    Hinter(Hinter<'a>),
    Enumerator(Enumerator<'a>),
    Scrambler(DistanceScrambler<'a>),
}

pub(super) struct Work<'a> {
    /// It has the best solution, whatever the question.
    pub(super) lead: Member<'a>,
    pub(super) answerer: Answerer<'a>,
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
        let (threads, full) = (order.options.threads(), order.request(usize::MAX)?);
        let full_size = Team::full_size(&full, threads).saturating_add(puzzle_size);
        let request = order.request(memory.len())?;
        let own = match order.question {
            Question::Solution => Team::lead_share(&request, threads, memory.len()),
            _ => request.size(Room::Least),
        };
        let (own, rest) = split(memory, own);
        let lead = Member::new(Solver::on(own, request, Cpu::detect)?);
        let mut asking = request;
        (asking.options.shortest_only, asking.options.capacity) = (true, Some(request.capacity().min(rest.len() / 32)));
        let answerer = match order.question {
            Question::Solution => Answerer::Team(Team::new(rest, request, threads)),
            Question::BestMoves => Answerer::Hinter(Hinter::on(rest, asking)?),
            Question::AllSolutions => Answerer::Enumerator(Enumerator::on(rest, asking)?),
            Question::Scrambles { .. } => Answerer::Scrambler(DistanceScrambler::on(rest, asking)?),
        };
        Ok(Self { lead, answerer, request, full_size })
    }

    /// The solver that has the shortest solution.
    pub(super) fn best(&self) -> &Solver<'a> {
        match &self.answerer {
            Answerer::Team(team) => team.best(&self.lead.solver),
            _ => &self.lead.solver,
        }
    }

    /// Brings what the threads have found to the lead solver, and ends their work.
    pub(super) fn disband(&mut self) -> Result<&mut Solver<'a>, Error> {
        if let Answerer::Team(team) = &mut self.answerer {
            team.disband(&mut self.lead.solver)?;
        }
        Ok(&mut self.lead.solver)
    }
}
