//! A key of one word, whose moves need no [`Space`] to be loaded.
//!
//! That suits a grid of up to 16 cells with one blank, if no two tokens are alike and so none need be kept in order.

use crate::puzzle::grid::{Cell, Metric, Move};
use crate::puzzle::tokens::{HAS_DENSE_SPEEDUPS, MOST_PACKED_CELLS, Space};

const FIELD_BITS: usize = MOST_PACKED_CELLS.ilog2() as usize;

/// The lowest bit of every field, and the highest.
const LOW_BITS: u64 = u64::MAX / (MOST_PACKED_CELLS as u64 - 1);
const HIGH_BITS: u64 = LOW_BITS << (FIELD_BITS - 1);

/// Each token's cell, from the lowest bits up. The blank is token 0.
#[derive(Clone, Copy)]
pub(super) struct PackedKey(pub(super) u64);

impl PackedKey {
    pub(super) fn suits(space: &Space) -> bool {
        HAS_DENSE_SPEEDUPS
            && space.puzzle.cells() <= MOST_PACKED_CELLS
            && space.metric == Metric::Single
            && space.kinds.len() == space.cells.len()
    }

    #[inline(always)]
    pub(super) fn cell(self, token: usize) -> Cell {
        (self.0 >> (token * FIELD_BITS)) as Cell % MOST_PACKED_CELLS as Cell
    }

    /// Which of the `tokens` is on a tile's `cell`, or 0 for the background.
    #[inline(always)]
    pub(super) fn token_on(self, cell: Cell, tokens: usize) -> usize {
        let differences = self.0 ^ (LOW_BITS * u64::from(cell));
        // The lowest field that is zero is the first to borrow.
        let zeros = differences.wrapping_sub(LOW_BITS) & !differences & HIGH_BITS;
        let token = zeros.trailing_zeros() as usize / FIELD_BITS;
        if token < tokens { token } else { 0 }
    }

    /// The key after `token` makes `step`.
    #[inline(always)]
    pub(super) fn after(self, token: usize, step: Move) -> Self {
        let change = u64::from(step.source ^ step.target);
        Self(self.0 ^ (change | change << (token * FIELD_BITS)))
    }
}
