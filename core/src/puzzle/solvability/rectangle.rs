//! The test for rectangles alone, for the jobs that would rather not link the general one.

use super::has_goal_parity;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::Cell;

/// Whether the puzzle has no walls, and is more than a line.
pub(crate) fn is_rectangle(puzzle: &Puzzle) -> bool {
    !puzzle.has_walls() && puzzle.width() > 1 && puzzle.height() > 1
}

/// Whether a board of a rectangle can reach the goal. `scratch` has an item for each cell.
pub(crate) fn is_solvable(puzzle: &Puzzle, homes: &[Cell], scratch: &mut [u16]) -> bool {
    debug_assert!(is_rectangle(puzzle));
    puzzle.blanks() > 1 || puzzle.has_repeats() || has_goal_parity(puzzle, homes, scratch)
}
