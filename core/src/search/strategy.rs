//! Chooses the loop, the moves and the heuristic that suit the puzzle, the table and the memory.

use super::batch::{Batch, Batched, CatalogueSearch, Ends};
use super::deepening::{Deepening, Engine, Finding};
use super::depth_first::DepthFirst;
use super::descent::{self, Descent};
use super::moves::{AnyBlanks, Moves, OneBlank, Pruned, Slides};
use super::path::Path;
use super::round::Round;
use super::work::End;
use crate::base::arena::Arena;
use crate::base::budget::Budget;
use crate::base::cpu::Cpu;
use crate::base::error::Error;
use crate::heuristic::{Axes, Conflicts, Detours, Exact, FewPatterns, FewPlaces, Heuristic, Patterns, Size};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Metric};
use crate::puzzle::solution::Solution;
use crate::table::{Table, multi};

/// What a [`Search`] is laid out for.
#[derive(Clone, Copy)]
pub(crate) struct Setup<'a> {
    pub(crate) puzzle: Puzzle<'a>,
    /// It suits the puzzle and the metric.
    pub(crate) table: Option<Table<'a>>,
    pub(crate) metric: Metric,
    /// The highest bound.
    pub(crate) depth: usize,
    pub(crate) room: Room,
}

/// How much memory a part may take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Room {
    /// The least that works.
    Least,
    /// All that makes it faster.
    Full,
}

/// The search with every part that there is.
pub(crate) type Search<'a> = Deepening<AnyEngine<'a>>;

#[allow(clippy::large_enum_variant, reason = "there is no heap to box it in")]
pub(crate) enum AnyEngine<'a> {
    OneBlank(SingleTile<'a, OneBlank<'a>>),
    SeveralBlanks(SingleTile<'a, AnyBlanks<'a>>),
    Catalogue(CatalogueSearch<'a>),
    Exact(Descent<'a, OnFewPlaces<'a>>),
    FewPlaces(OnFewPlaces<'a>),
    MultiTile(Batched<'a, Slides<'a>, Axes<'a>>),
}

/// The plain loop with one blank on up to 16 places, whose sets any processor handles quickly.
type OnFewPlaces<'a> = DepthFirst<'a, Pruned<'a>, FewPatterns<'a>>;

pub(crate) enum SingleTile<'a, M: Moves> {
    Conflicts(DepthFirst<'a, M, Conflicts<'a>>),
    Detours(DepthFirst<'a, M, Detours<'a>>),
    Patterns(Batched<'a, M, Patterns<'a>>),
}

impl<'a> Search<'a> {
    /// Lays the search out, and makes it ready unless the arena is short.
    #[inline(never)]
    pub(crate) fn layout(arena: &mut Arena<'a>, setup: Setup<'a>, cpu: fn() -> Cpu) -> Option<Self> {
        let Setup { puzzle, table, metric, depth, .. } = setup;
        let engine = if metric == Metric::Multi {
            let patterns = table.map(|table| multi::Patterns::open(&puzzle, table.body())).transpose().ok()?;
            let batch =
                patterns.filter(|_| setup.wants_batches()).and_then(|table| Batch::multi(arena, &puzzle, table));
            let moves = Slides::layout(arena, &puzzle);
            let axes = Axes::layout(arena, puzzle, patterns, depth);
            AnyEngine::MultiTile(Batched::new(setup.plain(arena, moves, Some(axes))?, batch, cpu))
        } else if puzzle.blanks() > 1 {
            let moves = AnyBlanks::layout(arena, &puzzle);
            AnyEngine::SeveralBlanks(setup.single_tile(arena, moves, cpu)?)
        } else if let Some(table) = table.filter(|table| Exact::suits(table.body())) {
            let memory = descent::layout(arena, &puzzle, depth);
            let engine = setup.few_places(arena, table)?;
            let mut exact = Exact::new(puzzle.grid());
            exact.read(puzzle.goal(), table.body())?;
            AnyEngine::Exact(Descent::new(exact, memory, engine))
        } else if let Some(table) = table.filter(|_| puzzle.open_cells() <= FewPlaces::PLACES && !setup.wants_batches())
        {
            AnyEngine::FewPlaces(setup.few_places(arena, table)?)
        } else {
            let moves = OneBlank::layout(arena, &puzzle);
            let catalogued = table.and_then(|table| table.with_catalogue()).filter(|_| setup.wants_batches());
            let ends = catalogued.map(|bytes| Ends::layout(arena, &puzzle, bytes, cpu));
            match (setup.single_tile(arena, moves, cpu)?, ends) {
                (SingleTile::Patterns(body), Some(ends)) => AnyEngine::Catalogue(CatalogueSearch::new(body, ends?)),
                (engine, _) => AnyEngine::OneBlank(engine),
            }
        };
        Some(Self::new(engine, depth))
    }

    /// The end that its search of `bound` starts from, unless it is still choosing.
    pub(crate) fn end_for(&self, bound: u32) -> Option<End> {
        if let AnyEngine::Catalogue(engine) = &self.engine { engine.end_for(bound) } else { Some(End::Board) }
    }

    /// Makes work items and later rounds start from `end`, and tells whether it can.
    pub(crate) fn turn_to(&mut self, end: End) -> bool {
        if let AnyEngine::Catalogue(engine) = &mut self.engine { engine.turn_to(end) } else { end == End::Board }
    }
}

impl<'a> Setup<'a> {
    /// Batches hide cache misses and wrong guesses. A processor that has neither is spared their code.
    fn wants_batches(&self) -> bool {
        Cpu::HAS_CACHES && self.room == Room::Full
    }

    #[inline(always)]
    fn single_tile<M: Moves>(&self, arena: &mut Arena<'a>, moves: M, cpu: fn() -> Cpu) -> Option<SingleTile<'a, M>> {
        if let Some(table) = self.table {
            let batch = if self.wants_batches() { Batch::single(arena, &self.puzzle, table.body()) } else { None };
            let patterns = Patterns::layout(arena, &self.puzzle, table.body(), self.depth);
            Some(SingleTile::Patterns(Batched::new(self.plain(arena, moves, patterns)?, batch, cpu)))
        } else if self.room == Room::Full && Detours::suits(&self.puzzle) {
            let detours = Detours::layout(arena, self.puzzle);
            self.plain(arena, moves, Some(detours)).map(SingleTile::Detours)
        } else {
            let conflicts = Conflicts::new(&self.puzzle, arena.take(self.puzzle.cells()));
            self.plain(arena, moves, Some(conflicts)).map(SingleTile::Conflicts)
        }
    }

    #[inline(never)]
    fn few_places(&self, arena: &mut Arena<'a>, table: Table<'a>) -> Option<OnFewPlaces<'a>> {
        let patterns = FewPatterns::layout(arena, &self.puzzle, table.body(), self.depth);
        let moves = Pruned::layout(arena, &self.puzzle, patterns.as_ref().map(|patterns| patterns.lookup));
        let path = arena.take(self.depth);
        arena.check().ok()?;
        Some(DepthFirst::new(moves?, patterns?, path))
    }

    /// Takes the last of the memory, and gives the loop unless the arena is short.
    #[inline(always)]
    fn plain<M: Moves, H: Heuristic>(
        &self,
        arena: &mut Arena<'a>,
        moves: M,
        heuristic: Option<H>,
    ) -> Option<DepthFirst<'a, M, H>> {
        let path = arena.take(self.depth);
        arena.check().ok()?;
        Some(DepthFirst::new(moves, heuristic?, path))
    }
}

impl AnyEngine<'_> {
    fn chosen(&self) -> &dyn Engine {
        use SingleTile::{Conflicts, Detours, Patterns};
        match self {
            Self::OneBlank(Conflicts(engine)) => engine,
            Self::OneBlank(Detours(engine)) => engine,
            Self::OneBlank(Patterns(engine)) => engine,
            Self::SeveralBlanks(Conflicts(engine)) => engine,
            Self::SeveralBlanks(Detours(engine)) => engine,
            Self::SeveralBlanks(Patterns(engine)) => engine,
            Self::Catalogue(engine) => engine,
            Self::Exact(engine) => engine,
            Self::FewPlaces(engine) => engine,
            Self::MultiTile(engine) => engine,
        }
    }

    fn chosen_mut(&mut self) -> &mut dyn Engine {
        use SingleTile::{Conflicts, Detours, Patterns};
        match self {
            Self::OneBlank(Conflicts(engine)) => engine,
            Self::OneBlank(Detours(engine)) => engine,
            Self::OneBlank(Patterns(engine)) => engine,
            Self::SeveralBlanks(Conflicts(engine)) => engine,
            Self::SeveralBlanks(Detours(engine)) => engine,
            Self::SeveralBlanks(Patterns(engine)) => engine,
            Self::Catalogue(engine) => engine,
            Self::Exact(engine) => engine,
            Self::FewPlaces(engine) => engine,
            Self::MultiTile(engine) => engine,
        }
    }
}

impl Engine for AnyEngine<'_> {
    fn start(&mut self, homes: &[Cell]) -> u32 {
        self.chosen_mut().start(homes)
    }

    fn stride(&self) -> u32 {
        self.chosen().stride()
    }

    fn begin(&mut self, round: Round) {
        self.chosen_mut().begin(round);
    }

    fn path(&mut self) -> &mut dyn Path {
        self.chosen_mut().path()
    }

    fn descend(&mut self, round: Round) {
        self.chosen_mut().descend(round);
    }

    fn run(&mut self, round: Round, budget: &mut Budget) -> Result<Finding, Error> {
        self.chosen_mut().run(round, budget)
    }

    fn write(&self, solution: &mut Solution) {
        self.chosen().write(solution);
    }
}
