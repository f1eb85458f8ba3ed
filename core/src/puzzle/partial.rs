//! Partial goals: finds a whole goal that agrees with one and that a board can reach.

use super::grid::{ANY, Grid, Label};
use super::{Puzzle, solvability, sort_cells};
use crate::base::error::Error;
use crate::base::slices::{Access, split};

/// The words of scratch memory that [`complete`] needs.
pub(crate) const fn scratch_len(cells: usize) -> usize {
    solvability::scratch_len(cells) + 3 * cells
}

/// Fills `goal` with a board that agrees with `pattern` outside its [`ANY`] cells, and has the contents of `board`.
/// It tells whether `board` can reach that, which it can if it can reach any such board.
///
/// Tiles that the pattern does not name are [`ANY`] on the board too. A pattern that asks for more of anything than
/// the board has, or has other walls, is [`Error::BoardMismatch`].
pub(crate) fn complete(
    grid: Grid,
    pattern: &[Label],
    board: &[Label],
    goal: &mut [Label],
    scratch: &mut [u16],
) -> Result<bool, Error> {
    let (wanted, scratch) = split(scratch, board.len());
    let (owned, scratch) = split(scratch, board.len());
    sort_cells(pattern, wanted);
    sort_cells(board, owned);
    goal.copy_in(pattern);
    let mut named = wanted.iter().map(|&cell| pattern.at(cell)).filter(|&label| label != ANY).peekable();
    let mut free = (0..pattern.len()).rev().filter(|&cell| pattern.at(cell) == ANY);
    for label in owned.iter().map(|&cell| board.at(cell)) {
        if named.next_if_eq(&label).is_none() {
            goal.put(free.next().ok_or(Error::BoardMismatch)?, label);
        }
    }
    let puzzle = Puzzle::borrowing(grid, goal, wanted)?;
    puzzle.find_homes(board, owned, scratch.span_mut(0..board.len()))?;
    Ok(solvability::is_solvable(&puzzle, owned, scratch))
}
