//! The fast search with a table. It expands many nodes at once, in passes without branches, so that their cache
//! misses overlap and nothing is mispredicted.
//!
//! It visits the same nodes as [`DepthFirst`](super::depth_first::DepthFirst), in another order.

mod kernel;
mod maps;
mod node;

use super::round::Round;
use crate::base::arena::Arena;
use crate::base::budget::Budget;
use crate::base::cpu::Cpu;
use crate::enumerate::places::Places;
use crate::heuristic::Patterns;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Direction, Move};
use crate::table::single::body::Contents;
use bytemuck::Pod;
use core::ops::{BitAnd, BitXor};
use kernel::Kernel;

/// A set of places in as few bits as will do.
trait Bits: Pod + Into<u64> + BitXor<Output = Self> + BitAnd<Output = Self> {
    fn truncate(bits: u64) -> Self;
}

macro_rules! impl_bits {
    ($($integer:ty)*) => {$(
        impl Bits for $integer {
            #[inline(always)]
            fn truncate(bits: u64) -> Self {
                bits as Self
            }
        }
    )*};
}
impl_bits!(u16 u32 u64);

/// Takes a `T` off the front of `bytes`.
///
/// The kernel carves its arrays anew in each call. The compiler then knows them to lie at fixed offsets, and reaches
/// them all through one register.
#[inline(always)]
fn carve<'a, T: Pod>(bytes: &mut &'a mut [u8]) -> Option<&'a mut T> {
    let (front, rest) = core::mem::take(bytes).split_at_mut_checked(size_of::<T>())?;
    *bytes = rest;
    bytemuck::try_from_bytes_mut(front).ok()
}

/// The first moves of a solution. For each: the blank's number among the blanks, above two bits for its direction.
#[derive(Clone, Copy)]
pub(crate) struct Lead {
    moves: u32,
    bits_per_move: u32,
}

impl Lead {
    /// As many moves as it has room for; those after the solution's end mean nothing.
    pub(crate) fn moves(self) -> impl Iterator<Item = (usize, Direction)> {
        let shifts = (0..16).map(move |index| index * self.bits_per_move);
        shifts.take_while(move |shift| shift + self.bits_per_move <= u32::BITS).map(move |shift| {
            let code = (self.moves >> shift & !(u32::MAX << self.bits_per_move)) as usize;
            (code >> 2, Direction::from_bits(code))
        })
    }
}

/// The kernel, compiled for the smallest of three sizes that holds the puzzle.
pub(crate) struct Batch<'a> {
    kernel: Sized<'a>,
    cpu: Cpu,
}

enum Sized<'a> {
    Small(Kernel<'a, u16, 16, 8, 3>),
    Medium(Kernel<'a, u32, 32, 16, 4>),
    Large(Kernel<'a, u64, 64, 32, 7>),
}

macro_rules! with_kernel {
    ($sized:expr, $kernel:ident => $work:expr) => {
        match $sized {
            Sized::Small($kernel) => $work,
            Sized::Medium($kernel) => $work,
            Sized::Large($kernel) => $work,
        }
    };
}

impl<'a> Batch<'a> {
    /// Microcontrollers have no cache misses to hide, and are spared the code. An exact table needs no search.
    ///
    /// The kernel reads an index record as if the puzzle were of its own largest size. The rows after the last record
    /// make up for that, except in a tiny puzzle that takes the large kernel for its width.
    pub(crate) fn suits(puzzle: &Puzzle, contents: &Contents) -> bool {
        cfg!(not(target_os = "none"))
            && contents.groups() > 1
            && (puzzle.open_cells() >= 10 || Places::of(puzzle).widest_pass() <= 4)
    }

    /// Lays out a stack that can hold full batches for a usual search.
    pub(crate) fn layout(arena: &mut Arena<'a>, puzzle: &Puzzle, contents: &Contents) -> Option<Self> {
        let (places, groups, pass) = (puzzle.open_cells(), contents.groups(), Places::of(puzzle).widest_pass());
        let kernel = if places <= 16 && groups <= 4 && pass <= 3 {
            Sized::Small(Kernel::layout(arena, puzzle)?)
        } else if places <= 32 && groups <= 8 && pass <= 4 {
            Sized::Medium(Kernel::layout(arena, puzzle)?)
        } else {
            Sized::Large(Kernel::layout(arena, puzzle)?)
        };
        Some(Self { kernel, cpu: Cpu::PLAIN })
    }

    /// Reads what is fixed for the table.
    pub(crate) fn prepare(&mut self, patterns: &Patterns, cpu: Cpu) {
        self.cpu = cpu;
        with_kernel!(&mut self.kernel, kernel => kernel.prepare(patterns));
    }

    /// Starts to search below the board of `patterns`, which has `left` moves left of the round. Fails if the search
    /// is too deep for the stack.
    pub(crate) fn begin(
        &mut self,
        patterns: &Patterns,
        blank: Cell,
        last: Option<Move>,
        round: Round,
        left: u32,
    ) -> bool {
        with_kernel!(&mut self.kernel, kernel => kernel.begin(patterns, blank, last, round, left))
    }

    /// How a solution starts, if there is one; or `None` if the budget ran out.
    pub(crate) fn run(&mut self, patterns: &Patterns, budget: &mut Budget) -> Option<Option<Lead>> {
        let body = patterns.lookup.body;
        with_kernel!(&mut self.kernel, kernel => self.cpu.run(#[inline(always)] || kernel.run(body, budget)))
    }
}
