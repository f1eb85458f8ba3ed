//! The limits that a planner keeps to.

use super::header::HEADER_LEN;
use crate::base::error::Error;
use crate::enumerate::places::MAX_CELLS;
use crate::puzzle::Puzzle;

/// What a planner may spend on a table's body, in bytes.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub(super) body: usize,
    /// For the body and its builder's memory together.
    pub(super) build: usize,
    /// Whether no larger table may follow, so that this one may be searched for long.
    pub(super) is_top: bool,
}

impl Room {
    /// What the limits on a whole table leave for its body.
    pub(super) fn new(puzzle: &Puzzle, table: usize, build: usize, is_top: bool) -> Result<Self, Error> {
        if puzzle.cells() > MAX_CELLS {
            return Err(Error::TooLarge);
        }
        let body = table.min(isize::MAX as usize).saturating_sub(HEADER_LEN);
        Ok(Self { body, build: build.saturating_sub(HEADER_LEN), is_top })
    }
}
