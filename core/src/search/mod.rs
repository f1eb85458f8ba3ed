//! The search for a shortest solution, with whichever engine suits the puzzle, the table and the memory.

mod batch;
pub(crate) mod deepening;
pub(crate) mod depth_first;
mod multi;
pub(crate) mod prover;
pub(crate) mod round;
mod sweep;
mod tuned;
pub(crate) mod work;

use crate::base::arena::Arena;
use crate::base::budget::Budget;
use crate::base::cpu::Cpu;
use crate::base::error::Error;
use crate::heuristic::{Conflicts, Detours, Heuristic, Narrow, Patterns};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Metric};
use crate::puzzle::solution::Solution;
use crate::table::Table;
use crate::table::single::body::Contents;
use batch::Batch;
use deepening::{Deepening, Engine};
use depth_first::DepthFirst;
use prover::{Prover, Step};
use round::Round;
use sweep::Sweep;
use tuned::Tuned;
use work::Item;

/// Microcontrollers have neither cache misses nor wrong guesses to hide, and are spared the code that does.
const IS_HOST: bool = cfg!(not(target_os = "none"));

/// Marks an engine that only does the same search faster. WebAssembly is downloaded, so there the type has no values,
/// and the compiler drops each arm that matches one.
#[cfg(not(target_family = "wasm"))]
type Extra = ();
#[cfg(target_family = "wasm")]
type Extra = core::convert::Infallible;

#[cfg(not(target_family = "wasm"))]
const EXTRA: Option<Extra> = Some(());
#[cfg(target_family = "wasm")]
const EXTRA: Option<Extra> = None;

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

#[allow(clippy::large_enum_variant, reason = "there is no heap to box it in")]
enum Engines<'a> {
    Plain(DepthFirst<'a, Conflicts<'a>>),
    Swept(Sweep<'a>, Extra),
    Walled(DepthFirst<'a, Detours<'a>>),
    Narrow(DepthFirst<'a, Narrow<'a>>, Extra),
    Tuned(Tuned<'a>),
    Multi(multi::Search<'a>),
}

/// Does `$work` with the [`DepthFirst`] of any single-tile engine, or else `$other` with the multi-tile one.
macro_rules! with_path {
    ($engines:expr, $path:ident => $work:expr, $multi:pat => $other:expr) => {
        match $engines {
            Engines::Plain($path) => $work,
            Engines::Swept(Sweep { path: $path, .. }, _) => $work,
            Engines::Walled($path) => $work,
            Engines::Narrow($path, _) => $work,
            Engines::Tuned(Tuned { path: $path, .. }) => $work,
            Engines::Multi($multi) => $other,
        }
    };
}

impl Engine for Engines<'_> {
    fn begin(&mut self, round: Round) {
        match self {
            Self::Swept(sweep, _) if IS_HOST => sweep.begin(round),
            Self::Tuned(tuned) => tuned.begin(round),
            _ => with_path!(self, path => path.begin(round), multi => multi.begin(round.bound)),
        }
    }

    fn run(&mut self, round: Round, budget: &mut Budget) -> Option<bool> {
        match self {
            Self::Swept(sweep, _) if IS_HOST => sweep.run(round, budget),
            Self::Tuned(tuned) => tuned.run(round, budget),
            _ => with_path!(self, path => path.run(round, budget), multi => multi.run(budget)),
        }
    }
}

pub(crate) struct Search<'a> {
    engines: Engines<'a>,
    deepening: Deepening,
    depth: u32,
}

impl<'a> Search<'a> {
    /// Lays the search out, and makes it ready unless the arena is short.
    #[inline(never)]
    pub(crate) fn layout(arena: &mut Arena<'a>, setup: Setup<'a>, cpu: fn() -> Cpu) -> Option<Self> {
        let Setup { puzzle, table, metric, depth, room } = setup;
        let ample = room == Room::Full;
        let engines = if metric == Metric::Multi {
            let patterns = table.and_then(|table| crate::table::multi::Patterns::open(&puzzle, table.body()).ok());
            Engines::Multi(multi::Search::layout(arena, puzzle, patterns, depth))
        } else {
            let (flags, frames) = (arena.take(puzzle.cells()), arena.take(depth));
            if let Some(table) = table {
                let contents = Contents::read(table.body());
                let is_batched = ample && Batch::suits(&puzzle, &contents);
                let mut batch = if is_batched { Batch::layout(arena, &puzzle, &contents) } else { None };
                let patterns = Patterns::layout(arena, puzzle, &table, depth);
                let is_narrow = EXTRA.is_some() && !is_batched;
                let narrow = if is_narrow { Narrow::layout(arena, &puzzle, &contents, depth, ample) } else { None };
                let patterns = patterns?;
                if let Some((memory, extra)) = narrow.zip(EXTRA) {
                    Engines::Narrow(DepthFirst::new(puzzle, Narrow::new(patterns, memory), flags, frames), extra)
                } else {
                    batch.iter_mut().for_each(|batch| batch.prepare(&patterns, cpu()));
                    Engines::Tuned(Tuned::new(DepthFirst::new(puzzle, patterns, flags, frames), batch))
                }
            } else if ample && Detours::suits(&puzzle) {
                Engines::Walled(DepthFirst::new(puzzle, Detours::layout(arena, puzzle), flags, frames))
            } else {
                let path = DepthFirst::new(puzzle, Conflicts::new(puzzle, arena.take(puzzle.cells())), flags, frames);
                if let Some(extra) = EXTRA.filter(|_| ample && Sweep::suits(&puzzle)) {
                    Engines::Swept(Sweep::layout(arena, puzzle, path)?, extra)
                } else {
                    Engines::Plain(path)
                }
            }
        };
        Some(Self { engines, deepening: Deepening::default(), depth: depth as u32 })
    }

    /// The first work item at the current bound. Like the other item calls, it spoils the round under way.
    pub(crate) fn first_item(&mut self, count: usize) -> Option<Item> {
        self.deepening.raise(0);
        let Deepening { bound, estimate, .. } = self.deepening;
        with_path!(&mut self.engines, path => Item::first(path, bound, estimate, count), _ => None)
    }

    pub(crate) fn next_item(&mut self, item: Item) -> Option<Item> {
        self.deepening.raise(0);
        with_path!(&mut self.engines, path => item.next(path, self.deepening.estimate), _ => None)
    }

    /// Starts on an item, and gives the round to pass to `run_item` unless the item is empty.
    pub(crate) fn start_item(&mut self, item: Item) -> Option<Round> {
        self.deepening.raise(item.bound);
        let round = item.round(self.deepening.estimate)?;
        with_path!(&mut self.engines, path => item.enter(path, round).then(|| path.descend())?, _ => return None);
        match &mut self.engines {
            Engines::Swept(sweep, _) if IS_HOST => sweep.descend(round),
            Engines::Tuned(tuned) => tuned.descend(round),
            _ => {}
        }
        Some(round)
    }

    pub(crate) fn run_item(&mut self, round: Round, budget: &mut Budget) -> Option<bool> {
        self.engines.run(round, budget)
    }
}

impl Prover for Search<'_> {
    fn start(&mut self, homes: &[Cell]) {
        self.deepening = with_path!(&mut self.engines,
            path => {
                path.start(homes);
                Deepening::new(path.heuristic.estimate(), 2)
            },
            multi => Deepening::new(multi.start(homes), 1));
    }

    fn lower_bound(&self) -> u32 {
        self.deepening.bound
    }

    fn stride(&self) -> u32 {
        self.deepening.stride()
    }

    fn raise(&mut self, least: u32) {
        self.deepening.raise(least);
    }

    fn run(&mut self, _: u32, budget: &mut Budget) -> Result<Step, Error> {
        Ok(if self.deepening.bound > self.depth {
            Step::Exhausted
        } else {
            self.deepening.run(&mut self.engines, budget)
        })
    }

    fn write(&self, solution: &mut Solution) {
        match &self.engines {
            Engines::Tuned(tuned) => tuned.write(solution),
            engines => with_path!(engines, path => path.write(solution), multi => multi.write(solution)),
        }
    }
}
