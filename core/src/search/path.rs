//! The moves that a search has made, for the parts that steer it from outside.

use super::round::Round;
use core::ops::Range;

/// Moves from the board, which work items and batches name by their [codes](super::moves::Moves::code).
pub(crate) trait Path {
    fn depth(&self) -> usize;

    /// Whether it ends at the goal.
    fn is_solved(&self) -> bool;

    /// Makes the first move with such a code that the round has, and gives its code.
    fn follow_first(&mut self, codes: Range<u32>, round: Round) -> Option<u32>;

    /// Makes a move, if the round has it.
    fn follow(&mut self, code: u32, round: Round) -> bool {
        self.follow_first(code..code + 1, round).is_some()
    }

    /// Takes back the last move.
    fn retreat(&mut self);

    fn rewind(&mut self) {
        while self.depth() > 0 {
            self.retreat();
        }
    }
}
