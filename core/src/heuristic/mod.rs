//! Lower bounds on the moves that a board needs, kept up to date as tiles move.

mod conflicts;
pub(crate) mod crossings;
mod detours;
mod patterns;

pub(crate) use conflicts::{Conflicts, Runs, Tile};
pub(crate) use detours::Detours;
pub(crate) use patterns::{Narrow, Patterns, VIEWS};

use crate::puzzle::grid::{Cell, Direction, Move};

/// A board and its estimate, changed in place.
///
/// The estimate is never more than the board's distance, has the same parity, and is zero only at the goal.
pub(crate) trait Heuristic {
    /// Whether it takes puzzles with several blanks.
    const SEVERAL_BLANKS: bool = true;

    /// Sets up a solvable board, given as homes.
    fn start(&mut self, homes: &[Cell]);

    fn estimate(&self) -> u32;

    /// A bit for each [`Direction`] in which the blank is worth moving.
    #[inline(always)]
    fn worth_trying(&self, _blank: Cell) -> u8 {
        0b1111
    }

    /// Moves a blank in a direction, unless the estimate would then be over `ceiling`. Returns what `undo` needs.
    fn advance(&mut self, step: Move, direction: Direction, ceiling: u32) -> Option<u8>;

    /// Takes back the last move.
    fn undo(&mut self, step: Move, direction: Direction, note: u8);
}

/// The number one higher or one lower.
#[inline(always)]
fn nudge(value: u32, higher: bool) -> u32 {
    value.wrapping_add(2 * u32::from(higher)).wrapping_sub(1)
}
