//! The solver that has every part: which prover it gets, and how its memory is divided.

use super::Solver;
use super::approximator::Shorteners;
use super::bounds::{Bounds, Buffers};
use super::provers::Either;
use crate::approximate::construct::Constructor;
use crate::approximate::improve::{self, Improver};
use crate::base::arena::Arena;
use crate::base::cpu::Cpu;
use crate::base::error::Error;
use crate::graph::{self, Graph};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Label, Metric, Move};
use crate::puzzle::solvability;
use crate::schedule::solver::Schedule;
use crate::search::{Room, Search, Setup};
use crate::table::Table;

/// The deepest search. Only boards that are nearly corridors can be proved at such lengths.
pub(crate) const MOST_DEPTH: usize = 65_535;

/// The improver's nodes for each solution, where the graph search makes better use of the time.
const IMPROVER_ALLOWANCE: u64 = 200_000;

/// The graph search divides its pool in parts that stay whole words if it is a multiple of this.
const POOL_UNIT: usize = 32;

/// Its prover is IDA*, or a search that stores boards.
pub(crate) type FullSolver<'a> = Solver<'a, Either<Search<'a>, Graph<'a>>, Shorteners<'a>>;

/// All that decides the layout of a [`FullSolver`].
#[derive(Clone, Copy)]
pub(crate) struct Spec<'a> {
    pub(crate) puzzle: Puzzle<'a>,
    pub(crate) metric: Metric,
    /// It suits the puzzle and the metric.
    pub(crate) table: Option<Table<'a>>,
    /// The most single-tile moves of a solution.
    pub(crate) capacity: usize,
    /// The highest bound that is searched.
    pub(crate) depth: usize,
    /// Whether it has no solution until one is proved, and so needs no approximator.
    pub(crate) shortest_only: bool,
    /// The search that stores boards, if that is the better one for the puzzle.
    pub(crate) graph: Option<graph::Setup<'a>>,
}

/// The bytes that a [`Spec`] takes.
#[derive(Clone, Copy)]
pub(crate) struct Sizes {
    /// The least that works.
    pub(crate) least: usize,
    /// With the faster search, before the two parts that adapt to what is left:
    pub(crate) fast: usize,
    improver: usize,
    /// For stored boards.
    pool: usize,
}

impl Sizes {
    /// More memory than this gains nothing.
    pub(crate) fn full(&self) -> usize {
        self.fast.saturating_add(self.improver).saturating_add(self.pool)
    }

    /// The least with which it gets `room`. A faster search must not starve the improver, which keeps as much again or
    /// all that it can use.
    pub(crate) fn needed_for(&self, room: Room) -> usize {
        match room {
            Room::Least => self.least,
            Room::Full => self.fast.saturating_add(self.fast.min(self.improver)),
        }
    }

    pub(crate) fn room_in(&self, bytes: usize) -> Room {
        if self.needed_for(Room::Full) <= bytes { Room::Full } else { Room::Least }
    }
}

impl<'a> Spec<'a> {
    pub(crate) fn sizes(&self) -> Sizes {
        Sizes {
            least: self.measure(Room::Least),
            fast: self.measure(Room::Full),
            improver: if self.shortest_only { 0 } else { improve::useful_size(&self.puzzle, self.capacity) },
            pool: self.graph.map_or(0, |graph| graph.pool_size()),
        }
    }

    /// Out of line, to give its stack back.
    #[inline(never)]
    fn measure(&self, room: Room) -> usize {
        Arena::measure(|arena| self.layout(arena, room, 0, Cpu::detect))
    }

    /// In little memory, IDA* is the better search wherever it works.
    pub(crate) fn graph_in(&self, room: Room) -> Option<graph::Setup<'a>> {
        let graph = self.graph.filter(|_| room == Room::Full || self.puzzle.is_partial())?;
        let mut setup = graph;
        setup.depth = self.depth;
        setup.shortest_only = self.shortest_only;
        Some(setup)
    }

    /// Makes a solver that adapts to `memory`. Its best solution is at the start, whatever the spec.
    pub(crate) fn place(&self, memory: &'a mut [u8], sizes: &Sizes, cpu: fn() -> Cpu) -> Result<FullSolver<'a>, Error> {
        let room = sizes.room_in(memory.len());
        let spare = memory.len().saturating_sub(if room == Room::Full { sizes.fast } else { sizes.least });
        // Beside its draft, the improver keeps a quarter of what is spare.
        let draft = self.capacity.saturating_mul(size_of::<Move>());
        let for_improver = (spare / 4).saturating_add(draft).min(sizes.improver);
        let pool = sizes.pool.min(spare.saturating_sub(for_improver)) / POOL_UNIT * POOL_UNIT;
        let mut arena = Arena::new(memory);
        let solver = self.layout(&mut arena, room, pool, cpu);
        arena.check().map(|()| solver)
    }

    #[inline(always)]
    fn layout(&self, arena: &mut Arena<'a>, room: Room, pool: usize, cpu: fn() -> Cpu) -> FullSolver<'a> {
        let Self { puzzle, metric, table, depth, capacity, .. } = *self;
        let buffers = Buffers {
            moves: arena.take(capacity),
            homes: arena.take(puzzle.cells()),
            scratch: arena.take(solvability::scratch_len(puzzle.cells())),
        };
        let constructor = (!self.shortest_only).then(|| Constructor::layout(arena, puzzle));
        let graph = self.graph_in(room);
        let prover = match &graph {
            Some(setup) => Some(Either::Right(Graph::layout(arena, setup, pool))),
            None if puzzle.is_partial() => None,
            None => Search::layout(arena, Setup { puzzle, table, metric, depth, room }, cpu).map(Either::Left),
        };
        let allowance = if graph.is_some_and(|graph| graph.leads()) { IMPROVER_ALLOWANCE } else { u64::MAX };
        let approximator = constructor
            .map(|constructor| Shorteners::new(constructor, Improver::new(arena, puzzle, metric, capacity), allowance));
        Solver::new(Bounds::new(puzzle, metric, buffers), prover, approximator)
    }

    /// Starts a solver of this spec on any board of the puzzle.
    pub(crate) fn start(&self, solver: &mut FullSolver, board: &[Label]) -> Result<(), Error> {
        solver.start(board, Schedule::new(self.table.is_some()), solvability::is_solvable)
    }

    /// The same for a board that is known to be solvable. With a partial goal, it may be by any of the solved boards.
    pub(crate) fn start_solvable(&self, solver: &mut FullSolver, board: &[Label]) -> Result<(), Error> {
        solver.start(board, Schedule::new(self.table.is_some()), |_: &Puzzle, _: &[u16], _: &mut [u16]| true)
    }
}

impl<'a> FullSolver<'a> {
    /// The prover, if it stores boards. After any use of it, the solver must start a board anew.
    pub(crate) fn graph(&mut self) -> Option<&mut Graph<'a>> {
        if let Some(Either::Right(graph)) = &mut self.prover { Some(graph) } else { None }
    }

    /// Whether its prover is IDA*, which reads tables and has work items.
    pub(crate) fn is_tree_search(&self) -> bool {
        matches!(self.prover, Some(Either::Left(_)))
    }
}
