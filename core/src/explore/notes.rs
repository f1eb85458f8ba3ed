//! The memory of a question. It is laid out alike for every solver, so its contents stay when a table arrives.

use crate::base::arena::Arena;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Label, Metric, Move};
use crate::puzzle::slides::Position;
use bytemuck::{Pod, Zeroable};

/// A board's distance is from `lower` to `upper`, which is `u32::MAX` while no solution is known.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Range {
    pub(crate) lower: u32,
    pub(crate) upper: u32,
}

/// What a series of scrambles knows of one distance.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Tally {
    pub(super) is_wanted: u8,
    /// The random boards of the trial that were at it.
    pub(super) hits: u8,
}

/// The length of each list in [`Notes`].
#[derive(Clone, Copy, Default)]
pub(crate) struct Lengths {
    pub(super) path: usize,
    pub(super) moves: usize,
    pub(super) ranges: usize,
    pub(super) tallies: usize,
    pub(super) scratch: usize,
}

pub(crate) struct Notes<'a> {
    /// The board that the question has come to. At first it is the one that was asked about.
    pub(crate) position: Position<'a>,
    /// A second board.
    pub(super) spare: &'a mut [Label],
    /// The slides that the position moves along.
    pub(super) path: &'a mut [Move],
    pub(super) moves: &'a mut [Move],
    pub(super) ranges: &'a mut [Range],
    pub(super) tallies: &'a mut [Tally],
    pub(super) scratch: &'a mut [u8],
}

impl<'a> Notes<'a> {
    pub(crate) fn layout(arena: &mut Arena<'a>, puzzle: Puzzle<'a>, metric: Metric, lengths: Lengths) -> Self {
        Self {
            position: Position { puzzle, metric, board: arena.take(puzzle.cells()) },
            spare: arena.take(puzzle.cells()),
            path: arena.take(lengths.path),
            moves: arena.take(lengths.moves),
            ranges: arena.take(lengths.ranges),
            tallies: arena.take(lengths.tallies),
            scratch: arena.take(lengths.scratch),
        }
    }
}
