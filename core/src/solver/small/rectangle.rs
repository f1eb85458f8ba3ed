//! What a game needs beside hints, in no memory but its board.

use super::goal_label;
use crate::base::error::Error;
use crate::base::random::Random;
use crate::base::slices::Access;
use crate::puzzle::grid::{BLANK, Cell, Grid, Label, WALL};

/// Writes a board that is uniformly random among those that can reach the goal, the goal included. By default the
/// goal has the tiles from 1 up, and then one blank. A seed gives the same board on every platform.
///
/// The grid is a rectangle with no walls and sides of at least 2. Any other is [`Error::BadArgument`], and takes a
/// [`Scrambler`](crate::Scrambler).
///
/// ```
/// use taquin_core::small;
///
/// let mut board = [0; 16];
/// small::scramble(4, 4, None, 2024, &mut board)?;
/// assert!(!small::is_solved(None, &board)?);
/// # Ok::<(), taquin_core::Error>(())
/// ```
pub fn scramble(width: u16, height: u16, goal: Option<&[Label]>, seed: u64, board: &mut [Label]) -> Result<(), Error> {
    let (grid, cells) = (Grid::new(width, height)?, board.len());
    if cells != grid.cells() || goal.is_some_and(|goal| goal.len() != cells) {
        return Err(Error::BadSize);
    }
    if width < 2 || height < 2 || goal.is_some_and(|goal| goal.contains(&WALL)) {
        return Err(Error::BadArgument);
    }
    let home = (0..cells).find(|&cell| goal_label(goal, cell, cells) == BLANK).ok_or(Error::NoBlank)?;
    (0..).zip(board.iter_mut()).for_each(|(cell, label)| *label = goal_label(goal, cell, cells));
    let mut blank = home;
    let is_odd = Random::new(seed).shuffle(cells, |first, second| {
        board.exchange(first, second);
        blank ^= if blank == first || blank == second { first ^ second } else { 0 };
    });
    // Each move changes both the order's parity and the colour of the blank's cell. Exchanging two other cells pairs
    // each order that lacks that with one that has it. With more blanks, every board can reach the goal.
    let is_lone = board.iter().filter(|&&label| label == BLANK).count() == 1;
    if is_lone && is_odd != (grid.colour(blank as Cell) != grid.colour(home as Cell)) {
        let first = if blank < 2 { 2 } else { 0usize };
        board.exchange(first, first + 1);
    }
    Ok(())
}

/// Whether the board is the goal, which by default has the tiles from 1 up, and then one blank.
pub fn is_solved(goal: Option<&[Label]>, board: &[Label]) -> Result<bool, Error> {
    if goal.is_some_and(|goal| goal.len() != board.len()) {
        return Err(Error::BadSize);
    }
    Ok((0..).zip(board).all(|(cell, &label)| label == goal_label(goal, cell, board.len())))
}
