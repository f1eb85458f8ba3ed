//! Whether a board can reach its goal, decided without search. `docs/design/shapes.md` has the argument.

pub(crate) mod rectangle;
mod rooms;
#[cfg(test)]
pub(crate) mod shapes;
#[cfg(test)]
mod tests;

pub(crate) use rooms::{Class, Freedom, Rooms};

use crate::base::error::Error;
use crate::base::slices::{Access, split};
use crate::puzzle::grid::{BLANK, Cell, Label};
use crate::puzzle::{Puzzle, sort_cells};

/// The words of scratch memory that [`is_solvable`] needs.
pub(crate) const fn scratch_len(cells: usize) -> usize {
    Rooms::scratch_len(cells) + 2 * cells
}

impl Puzzle<'_> {
    /// The items of scratch memory that [`is_solvable`](Self::is_solvable) needs.
    pub fn scratch_len(&self) -> usize {
        self.cells() + scratch_len(self.cells())
    }

    /// Whether `board` can reach the goal, decided without search.
    ///
    /// A board with other walls, tiles or blanks than the goal's is [`Error::BoardMismatch`]. A partial goal is
    /// [`Error::BadArgument`]: its verdict may take a search, so a [`Context`](crate::Context) gives it.
    ///
    /// ```
    /// use taquin_core::Puzzle;
    ///
    /// let mut memory = vec![0; Puzzle::size(2, 2)?];
    /// let puzzle = Puzzle::new(&mut memory, 2, 2, &[1, 2, 3, 0])?;
    /// let mut scratch = vec![0; puzzle.scratch_len()];
    /// assert!(puzzle.is_solvable(&[0, 3, 2, 1], &mut scratch)?);
    /// assert!(!puzzle.is_solvable(&[2, 1, 3, 0], &mut scratch)?);
    /// # Ok::<(), taquin_core::Error>(())
    /// ```
    pub fn is_solvable(&self, board: &[Label], scratch: &mut [u16]) -> Result<bool, Error> {
        self.require_whole_goal()?;
        let scratch = scratch.get_mut(..self.scratch_len()).ok_or(Error::MemoryTooSmall)?;
        let (homes, scratch) = split(scratch, self.cells());
        self.find_homes(board, homes, scratch.span_mut(0..self.cells()))?;
        Ok(is_solvable(self, homes, scratch))
    }
}

/// Whether the board given by `homes` can reach the puzzle's goal.
pub(crate) fn is_solvable(puzzle: &Puzzle, homes: &[Cell], scratch: &mut [u16]) -> bool {
    let grid = puzzle.grid();
    if puzzle.has_walls() || grid.width() < 2 || grid.height() < 2 {
        return every_room_is_solvable(puzzle, homes, scratch);
    }
    puzzle.blanks() > 1 || puzzle.has_repeats() || has_goal_parity(puzzle, homes, scratch)
}

/// With one blank, each move changes both the parity of the homes and the colour of the blank's cell.
fn has_goal_parity(puzzle: &Puzzle, homes: &[Cell], scratch: &mut [u16]) -> bool {
    let home = puzzle.blank_homes().at(0usize);
    let blank = homes.iter().position(|&other| other == home).unwrap_or_default() as Cell;
    let order = scratch.span_mut(0..homes.len());
    order.copy_in(homes);
    unwind(order, |_, _| {}) == (puzzle.grid().colour(blank) != puzzle.grid().colour(home))
}

#[inline(never)]
fn every_room_is_solvable(puzzle: &Puzzle, homes: &[Cell], scratch: &mut [u16]) -> bool {
    let label = |cell| puzzle.goal().at(homes.at(cell));
    let (board, scratch) = split(scratch, homes.len());
    let (goal, scratch) = split(scratch, homes.len());
    Rooms::new(puzzle, scratch).all_classes(&|cell| label(cell) == BLANK, board, goal, |class| {
        for (here, there) in class.board.iter_mut().zip(class.goal.iter_mut()) {
            *here = label(*here);
            *there = puzzle.goal().at(*there);
        }
        can_become(class.board, class.goal, class.freedom, class.spare)
    })
}

/// Whether a class's labels can be brought from one order to another. Both are lost.
#[inline(never)]
pub(super) fn can_become(board: &mut [Label], goal: &mut [Label], freedom: Freedom, scratch: &mut [u16]) -> bool {
    if freedom == Freedom::Rotations {
        return rotation(board, goal).is_some();
    }
    let odd = freedom != Freedom::None && sort_labels(board, scratch) != sort_labels(goal, scratch);
    // Exchanging two identical tiles changes the parity and nothing else.
    let mut parity_fits = !odd || freedom == Freedom::All;
    let mut previous = BLANK;
    for (&label, &wanted) in board.iter().zip(goal.iter()) {
        if label != wanted {
            return false;
        }
        parity_fits |= core::mem::replace(&mut previous, label) == label;
    }
    parity_fits
}

/// Sorts `labels`, and tells whether that was an odd permutation.
#[inline(never)]
fn sort_labels(labels: &mut [Label], scratch: &mut [u16]) -> bool {
    let order = scratch.span_mut(0..labels.len());
    sort_cells(labels, order);
    unwind(order, |first, second| labels.exchange(first, second))
}

/// Calls `exchange` with swaps that bring each item `order[index]` to `index`, and tells whether their number was
/// odd. The permutation `order` is left as the identity.
#[inline]
pub(crate) fn unwind(order: &mut [u16], mut exchange: impl FnMut(usize, usize)) -> bool {
    let mut odd = false;
    for start in 0..order.len() {
        let mut index = start;
        while let Some(entry) = order.get_mut(index) {
            let next = usize::from(core::mem::replace(entry, index as u16));
            if next == start || next == index {
                break;
            }
            exchange(index, next);
            index = next;
            odd = !odd;
        }
    }
    odd
}

/// A place in each of two equally long rings from which they read the same, in linear time.
pub(crate) fn rotation(first: &[Label], second: &[Label]) -> Option<(usize, usize)> {
    let length = first.len();
    let read = |ring: &[Label], index: usize| ring.at(if index < length { index } else { index - length });
    let (mut here, mut there, mut matched) = (0, 0, 0);
    while here < length && there < length {
        if matched == length {
            return Some((here, there));
        }
        let one = read(first, here + matched);
        let other = read(second, there + matched);
        matched += 1;
        // No place passed over on the greater side can start the least rotation, so equal rings meet there at last.
        if one != other {
            *(if one > other { &mut here } else { &mut there }) += core::mem::take(&mut matched);
        }
    }
    None
}
