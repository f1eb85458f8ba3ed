//! Divides a solver's memory between its parts.

use super::options::SolverOptions;
use crate::approximate::construct::{Constructor, usual_length};
use crate::approximate::improve::{self, Improver};
use crate::base::arena::Arena;
use crate::base::cpu::Cpu;
use crate::base::error::Error;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Metric};
use crate::puzzle::solution::Solution;
use crate::puzzle::solvability;
use crate::search::{Search, Setup};
use crate::table::Table;

/// The deepest search. Only boards that are nearly corridors can be proved at such lengths.
const MOST_DEPTH: usize = 65_535;

/// A move of the multi-tile search takes much more memory.
const MOST_MULTI_DEPTH: usize = 1_023;

const LEAST_CAPACITY: usize = 255;

pub(super) struct Parts<'a> {
    pub(super) homes: &'a mut [Cell],
    pub(super) scratch: &'a mut [u16],
    pub(super) best: Solution<'a>,
    pub(super) search: Search<'a>,
    pub(super) depth: u32,
    /// None for a solver that looks only for a shortest solution.
    pub(super) approximate: Option<(Constructor<'a>, Improver<'a>)>,
}

/// All that decides a solver's layout.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub(crate) puzzle: Puzzle<'a>,
    pub(crate) table: Option<Table<'a>>,
    pub(crate) options: SolverOptions,
}

impl<'a> Request<'a> {
    pub(crate) fn new(puzzle: Puzzle<'a>, table: Option<Table<'a>>, options: &SolverOptions) -> Result<Self, Error> {
        table.map_or(Ok(()), |table| table.suits(puzzle, options.metric))?;
        Ok(Self { puzzle, table, options: *options })
    }

    pub(crate) fn capacity(&self) -> usize {
        let usual = usual_length(self.puzzle.width().into(), self.puzzle.height().into()).max(LEAST_CAPACITY);
        self.options.capacity.unwrap_or(if self.options.shortest_only { usual.min(MOST_DEPTH) } else { usual })
    }

    /// The least memory that works, or the memory for full speed if `ample`.
    pub(crate) fn size(&self, ample: bool) -> usize {
        self.measure(ample).saturating_add(if ample { self.improver_size() } else { 0 })
    }

    fn improver_size(&self) -> usize {
        if self.options.shortest_only { 0 } else { improve::useful_size(&self.puzzle, self.capacity()) }
    }

    /// The bytes of all but the improver, which takes what is left. Out of line, to give its stack back.
    #[inline(never)]
    fn measure(&self, ample: bool) -> usize {
        Arena::measure(|arena| self.layout(arena, ample, Cpu::detect))
    }

    /// Whether so many bytes allow a faster search. That must not starve the improver, which keeps half of them or
    /// all that it can use.
    fn is_ample(&self, bytes: usize) -> bool {
        Search::can_use_ample(&self.puzzle) && {
            let wanted = self.measure(true);
            wanted.saturating_add(wanted.min(self.improver_size())) <= bytes
        }
    }

    #[inline(always)]
    pub(super) fn place(&self, memory: &'a mut [u8], cpu: fn() -> Cpu) -> Result<Parts<'a>, Error> {
        let ample = self.is_ample(memory.len());
        let mut arena = Arena::new(memory);
        let parts = self.layout(&mut arena, ample, cpu);
        arena.check()?;
        parts.ok_or(Error::MemoryTooSmall)
    }

    #[inline(always)]
    fn layout(&self, arena: &mut Arena<'a>, ample: bool, cpu: fn() -> Cpu) -> Option<Parts<'a>> {
        let Self { puzzle, table, options } = *self;
        let most_depth = if options.metric == Metric::Multi { MOST_MULTI_DEPTH } else { MOST_DEPTH };
        let depth = self.capacity().min(most_depth).min(options.move_limit.unwrap_or(u32::MAX) as usize);
        let (homes, scratch) = (arena.take(puzzle.cells()), arena.take(solvability::scratch_len(puzzle.cells())));
        let best = Solution::new(arena.take(self.capacity()));
        let constructor = (!options.shortest_only).then(|| Constructor::layout(arena, puzzle));
        let search = Search::layout(arena, Setup { puzzle, table, metric: options.metric, depth, ample }, cpu)?;
        let approximate =
            constructor.map(|constructor| (constructor, Improver::new(arena, puzzle, options.metric, self.capacity())));
        Some(Parts { homes, scratch, best, search, depth: depth as u32, approximate })
    }
}
