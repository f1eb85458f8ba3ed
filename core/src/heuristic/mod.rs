//! Admissible heuristics: lower bounds on the moves that a board needs, kept up to date as tiles move.

mod axes;
mod conflicts;
mod crossings;
mod detours;
mod exact;
mod patterns;

pub(crate) use axes::Axes;
pub(crate) use conflicts::{Conflicts, Tile};
pub(crate) use detours::Detours;
pub(crate) use exact::Exact;
pub(crate) use patterns::{Bits, FewPatterns, FewPlaces, Lookup, Patterns, Records, Size, VIEWS, catalogue, reads};

use crate::base::error::Error;
use crate::puzzle::grid::{Cell, Direction, Move};
use core::num::NonZeroUsize;

/// A board and its estimate, changed in place.
///
/// The estimate is admissible: it is never more than the board's distance, and is zero only at the goal. In the
/// single-tile metric it has the distance's parity.
pub(crate) trait Heuristic {
    /// Sets up a solvable board, given as homes.
    fn start(&mut self, homes: &[Cell]);

    fn estimate(&self) -> u32;

    /// With one blank, a bit for each [`Direction`] in which it is worth moving.
    #[inline(always)]
    fn worth_trying(&self) -> u8 {
        0b1111
    }

    /// The nodes that a try at a move is charged.
    #[inline(always)]
    fn cost(&self) -> NonZeroUsize {
        NonZeroUsize::MIN
    }

    /// Makes a [slide](crate::puzzle::slides), whose blank goes in `direction`, unless the estimate would then be over
    /// `ceiling`. Returns a note for `undo`.
    fn advance(&mut self, slide: Move, direction: Direction, ceiling: u32) -> Option<u8>;

    /// Fails if a table has been found damaged, so that an estimate or a refusal means nothing.
    #[inline(always)]
    fn check(&self) -> Result<(), Error> {
        Ok(())
    }

    /// Takes back the last move.
    fn undo(&mut self, slide: Move, direction: Direction, note: u8);
}

/// The number one higher or one lower.
#[inline(always)]
fn nudge(value: u32, higher: bool) -> u32 {
    value.wrapping_add(2 * u32::from(higher)).wrapping_sub(1)
}
