//! Divides a solver's memory between its parts.

use super::options::SolverOptions;
use super::provers::AnyProver;
use super::solving::{Buffers, Solving};
use crate::approximate::construct::{Constructor, usual_length};
use crate::approximate::improve::{self, Improver};
use crate::base::arena::Arena;
use crate::base::cpu::Cpu;
use crate::base::error::Error;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::Metric;
use crate::puzzle::solvability;
use crate::search::Room;
use crate::table::Table;

/// The deepest search. Only boards that are nearly corridors can be proved at such lengths.
const MOST_DEPTH: usize = 65_535;

/// A move of the multi-tile search takes much more memory.
const MOST_MULTI_DEPTH: usize = 1_023;

const LEAST_CAPACITY: usize = 255;

/// The work on one board, with every part that there is.
pub(crate) type AnySolving<'a> = Solving<'a, AnyProver<'a>, (Constructor<'a>, Improver<'a>)>;

/// Which provers a solver may choose from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Provers {
    /// Only the search that can be split into work items.
    Tree,
    Any,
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
        self.measure(room).saturating_add(if room == Room::Full { self.improver_size() } else { 0 })
    }

    fn improver_size(&self) -> usize {
        if self.options.shortest_only { 0 } else { improve::useful_size(&self.puzzle, self.capacity()) }
    }

    /// The bytes of all but the improver, which takes what is left. Out of line, to give its stack back.
    #[inline(never)]
    pub(crate) fn measure(&self, room: Room) -> usize {
        Arena::measure(|arena| self.layout(arena, room, Cpu::detect))
    }

    /// Whether so many bytes allow a faster search. That must not starve the improver, which keeps half of them or
    /// all that it can use.
    fn room_in(&self, bytes: usize) -> Room {
        let wanted = self.measure(Room::Full);
        if wanted.saturating_add(wanted.min(self.improver_size())) <= bytes { Room::Full } else { Room::Least }
    }

    #[inline(always)]
    pub(super) fn place(&self, memory: &'a mut [u8], cpu: fn() -> Cpu) -> Result<AnySolving<'a>, Error> {
        let room = self.room_in(memory.len());
        let mut arena = Arena::new(memory);
        let solving = self.layout(&mut arena, room, cpu);
        arena.check().map(|()| solving)
    }

    #[inline(always)]
    fn layout(&self, arena: &mut Arena<'a>, room: Room, cpu: fn() -> Cpu) -> AnySolving<'a> {
        let Self { puzzle, options, .. } = *self;
        let (homes, scratch) = (arena.take(puzzle.cells()), arena.take(solvability::scratch_len(puzzle.cells())));
        let buffers = Buffers { homes, scratch, moves: arena.take(self.capacity()) };
        let constructor = (!options.shortest_only).then(|| Constructor::layout(arena, puzzle));
        let prover = AnyProver::layout(arena, self, room, cpu);
        let improver = |constructor| (constructor, Improver::new(arena, puzzle, options.metric, self.capacity()));
        Solving::new((puzzle, options.metric), buffers, prover, constructor.map(improver))
    }
}
