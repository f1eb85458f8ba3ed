//! Divides a solver's memory between its parts.

use super::approximator::Approximator;
use super::options::SolverOptions;
use super::provers::AnyProver;
pub(crate) use super::provers::Provers;
use super::solving::{Buffers, Solving};
use crate::approximate::construct::{Constructor, usual_length};
use crate::approximate::improve::{self, Effort, Improver};
use crate::base::arena::Arena;
use crate::base::budget::{Budget, Progress};
use crate::base::cpu::Cpu;
use crate::base::error::Error;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Metric, Move};
use crate::puzzle::solution::Solution;
use crate::puzzle::solvability;
use crate::search::Room;
use crate::table::Table;

/// The deepest search. Only boards that are nearly corridors can be proved at such lengths.
const MOST_DEPTH: usize = 65_535;

/// A move of the multi-tile search takes much more memory.
const MOST_MULTI_DEPTH: usize = 1_023;

/// The improver's nodes for each solution, where the prover makes better use of the time.
const IMPROVER_ALLOWANCE: u64 = 200_000;

const LEAST_CAPACITY: usize = 255;

/// The work on one board, with every part that there is.
pub(crate) type AnySolving<'a> = Solving<'a, AnyProver<'a>, Shorteners<'a>>;

/// The constructor and the improver. Where the prover makes better use of the time, the improver has only so many
/// nodes for each solution.
pub(crate) struct Shorteners<'a> {
    parts: (Constructor<'a>, Improver<'a>),
    allowance: u64,
    left: u64,
}

impl Approximator for Shorteners<'_> {
    fn start_first(&mut self, homes: &[Cell]) {
        self.parts.start_first(homes);
    }

    fn run_first(&mut self, budget: &mut Budget, solution: &mut Solution) -> Result<Progress, Error> {
        self.parts.run_first(budget, solution)
    }

    fn start_shorter(&mut self, homes: &[Cell], variation: u32) {
        // A thread that only shortens takes nothing from the prover.
        self.left = if variation == 0 { self.allowance } else { u64::MAX };
        self.parts.start_shorter(homes, variation);
    }

    fn run_shorter(&mut self, budget: &mut Budget, best: &[Move]) -> Result<Effort, Error> {
        if self.left == 0 {
            return Ok(Effort::Exhausted);
        }
        let mut turn = Budget::new(budget.left().min(self.left));
        let effort = self.parts.run_shorter(&mut turn, best);
        self.left = self.left.saturating_sub(turn.used());
        budget.spend_many(turn.used());
        effort
    }

    fn draft(&self) -> &[Move] {
        self.parts.draft()
    }
}

/// All that decides a solver's layout.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub(crate) puzzle: Puzzle<'a>,
    pub(crate) table: Option<Table<'a>>,
    pub(crate) options: SolverOptions,
    pub(crate) provers: Provers,
    pub(crate) most_depth: usize,
}

impl<'a> Request<'a> {
    pub(crate) fn new(puzzle: Puzzle<'a>, table: Option<Table<'a>>, options: &SolverOptions) -> Result<Self, Error> {
        table.map_or(Ok(()), |table| table.suits(puzzle, options.metric))?;
        let most_depth = if options.metric == Metric::Multi { MOST_MULTI_DEPTH } else { MOST_DEPTH };
        Ok(Self { puzzle, table, options: *options, provers: Provers::Tree, most_depth })
    }

    pub(crate) fn capacity(&self) -> usize {
        let usual = usual_length(self.puzzle.width().into(), self.puzzle.height().into()).max(LEAST_CAPACITY);
        self.options.capacity.unwrap_or(if self.options.shortest_only { usual.min(MOST_DEPTH) } else { usual })
    }

    /// The highest bound that is searched.
    pub(crate) fn depth(&self) -> usize {
        self.capacity().min(self.most_depth).min(self.options.move_limit.unwrap_or(u32::MAX) as usize)
    }

    /// The least memory that works, or the memory for full speed.
    pub(crate) fn size(&self, room: Room) -> usize {
        let adaptable = if room == Room::Full { self.improver_size().saturating_add(self.pool_size()) } else { 0 };
        self.measure(room).saturating_add(adaptable)
    }

    fn pool_size(&self) -> usize {
        self.graph(Room::Full).map_or(0, |graph| graph.pool_size())
    }

    fn improver_size(&self) -> usize {
        if self.options.shortest_only { 0 } else { improve::useful_size(&self.puzzle, self.capacity()) }
    }

    /// The bytes of all but the improver and the pool of stored boards, which share what is left. Out of line, to
    /// give its stack back.
    #[inline(never)]
    pub(crate) fn measure(&self, room: Room) -> usize {
        Arena::measure(|arena| self.layout(arena, (room, 0), Cpu::detect))
    }

    /// Whether so many bytes allow a faster search. That must not starve the improver, which keeps half of them or
    /// all that it can use.
    fn room_in(&self, bytes: usize) -> Room {
        let wanted = self.measure(Room::Full);
        if wanted.saturating_add(wanted.min(self.improver_size())) <= bytes { Room::Full } else { Room::Least }
    }

    /// The pool's part of so many bytes. The improver keeps a quarter of them or all that it can use, and its draft.
    fn pool_in(&self, bytes: usize, room: Room) -> usize {
        let Some(graph) = self.graph(room) else { return 0 };
        let spare = bytes.saturating_sub(self.measure(room));
        let kept =
            (spare / 4).saturating_add(self.capacity().saturating_mul(size_of::<Move>())).min(self.improver_size());
        graph.pool_size().min(spare.saturating_sub(kept))
    }

    #[inline(always)]
    pub(super) fn place(&self, memory: &'a mut [u8], cpu: fn() -> Cpu) -> Result<AnySolving<'a>, Error> {
        let room = self.room_in(memory.len());
        let pool = self.pool_in(memory.len(), room);
        let mut arena = Arena::new(memory);
        let solving = self.layout(&mut arena, (room, pool), cpu);
        arena.check().map(|()| solving)
    }

    #[inline(always)]
    fn layout(&self, arena: &mut Arena<'a>, room: (Room, usize), cpu: fn() -> Cpu) -> AnySolving<'a> {
        let Self { puzzle, options, .. } = *self;
        let (homes, scratch) = (arena.take(puzzle.cells()), arena.take(solvability::scratch_len(puzzle.cells())));
        let buffers = Buffers { homes, scratch, moves: arena.take(self.capacity()) };
        let constructor = (!options.shortest_only).then(|| Constructor::layout(arena, puzzle));
        let prover = AnyProver::layout(arena, self, room, cpu);
        let allowance =
            if self.graph(room.0).is_some_and(|graph| graph.leads()) { IMPROVER_ALLOWANCE } else { u64::MAX };
        let improver = |constructor| {
            let parts = (constructor, Improver::new(arena, puzzle, options.metric, self.capacity()));
            Shorteners { parts, allowance, left: 0 }
        };
        Solving::new((puzzle, options.metric), buffers, prover, constructor.map(improver))
    }
}
