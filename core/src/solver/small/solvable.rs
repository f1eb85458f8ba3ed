//! Whether a rectangle's board can reach its goal, in no memory but a little stack.
//!
//! With one blank and distinct tiles, each move changes both the parity of the board's inversions and the colour of
//! the blank's cell, and nothing else restricts it. Two tiles or blanks that may end on each other's cells lift that
//! restriction too: identical ones, or two that the goal leaves to its `?` cells.

use super::goal_label;
use super::rectangle::Rectangle;
use crate::base::error::Error;
use crate::base::slices::Masked;
use crate::puzzle::grid::{ANY, BLANK, Cell, Label, WALL};

/// With no scratch memory, labels are counted on the stack, so many to each pass over the cells. The square root of the
/// cells makes the least work: those of a 15-puzzle on a microcontroller, and elsewhere those of the largest board.
const WINDOW: usize = if cfg!(target_os = "none") { 4 } else { 256 };

/// Whether the board can reach the goal. It takes the puzzles that [`scramble`](super::scramble) takes, and a board
/// that lacks the goal's tiles or blanks is [`Error::BoardMismatch`].
///
/// ```
/// use taquin_core::small;
///
/// assert!(small::is_solvable(3, 2, None, &[1, 2, 3, 4, 0, 5])?);
/// assert!(!small::is_solvable(3, 2, None, &[1, 2, 3, 5, 4, 0])?);
/// # Ok::<(), taquin_core::Error>(())
/// ```
pub fn is_solvable(width: u16, height: u16, goal: Option<&[Label]>, board: &[Label]) -> Result<bool, Error> {
    let checked = Rectangle::new(width, height, goal, board.len());
    let puzzle = checked.as_ref().map_err(Error::clone)?;
    let mut blank = None;
    for (cell, &label) in board.iter().enumerate() {
        match label {
            ANY | WALL => return Err(Error::BoardMismatch),
            BLANK => blank = Some(cell as Cell),
            _ => {}
        }
    }
    let blank = blank.ok_or(Error::BoardMismatch)?;
    let Some(is_odd) = parity(puzzle, board)? else { return Ok(true) };
    let mut home = puzzle.blank_home;
    if puzzle.free_cells > 1 {
        // If the two are the blank and a tile, exchanging them changes the parity. So one order is reachable, unless
        // that changes the blank's colour too. `parity` has the blank on the first of the two cells.
        let are_tiles = puzzle.blanks > 0 || puzzle.free_cells > 2;
        if are_tiles || puzzle.is_same_colour(puzzle.first_free_cell, home) {
            return Ok(true);
        }
        home = puzzle.first_free_cell;
    }
    Ok(is_odd != puzzle.is_same_colour(blank, home))
}

/// Whether the board is an odd permutation of the goal, with the labels that the goal does not name on its `?` cells
/// in rising order. There is no parity if a label repeats.
#[inline(always)]
fn parity(puzzle: &Rectangle, board: &[Label]) -> Result<Option<bool>, Error> {
    let mut greater_named = board.len() - usize::from(puzzle.free_cells);
    let mut has_repeats = false;
    let mut tally = Tally { least: 0, next: WALL, counts: [[0; WINDOW]; 2], inversions: 0 };
    while tally.least < ANY {
        tally.count(GOAL, puzzle.goal, board.len());
        tally.count(BOARD, Some(board), board.len());
        let [in_goal, on_board] = &tally.counts;
        for (&named, &held) in in_goal.iter().zip(on_board).take(usize::from(ANY - tally.least)) {
            if held < named {
                return Err(Error::BoardMismatch);
            }
            has_repeats |= held > 1;
            greater_named -= usize::from(named);
            // The goal's `?` was counted as the greatest label. Lowering it to this one turns so many pairs round.
            if held > named {
                tally.inversions = tally.inversions.wrapping_add(greater_named);
            }
        }
        tally.least = core::mem::replace(&mut tally.next, WALL);
    }
    Ok((!has_repeats).then_some(tally.inversions % 2 == 1))
}

const GOAL: usize = 0;
const BOARD: usize = 1;

/// What passes over the goal and the board find out about a window of labels.
struct Tally {
    /// The window's first label.
    least: Label,
    /// The least label that was seen past the window.
    next: Label,
    /// How often each of its labels is in the goal, and on the board.
    counts: [[u16; WINDOW]; 2],
    /// The pairs in falling order, in all passes so far. It wraps, since only its parity matters.
    inversions: usize,
}

impl Tally {
    /// Counts the window's labels, and the greater ones that come before each.
    #[inline(never)]
    fn count(&mut self, side: usize, labels: Option<&[Label]>, cells: usize) {
        let counts = self.counts.masked_mut(side);
        *counts = [0; WINDOW];
        let mut past_window = 0;
        for cell in 0..cells {
            let label = goal_label(labels, cell, cells);
            let Some(offset) = label.checked_sub(self.least) else { continue };
            if let Some([count, greater @ ..]) = counts.get_mut(usize::from(offset)..) {
                *count += 1;
                let in_window: usize = greater.iter().map(|&count| usize::from(count)).sum();
                self.inversions = self.inversions.wrapping_add(in_window + past_window);
            } else {
                past_window += 1;
                self.next = self.next.min(label);
            }
        }
    }
}
