//! What a game needs beside hints, in no memory but its board: the puzzle, its scrambles and the test for a win.

use super::goal_label;
use crate::base::error::Error;
use crate::base::random::Random;
use crate::base::slices::Access;
use crate::puzzle::fill::fill_in_place;
use crate::puzzle::grid::{ANY, BLANK, Cell, Grid, Label, WALL};

/// A puzzle with no walls and sides of at least 2. It borrows its goal.
pub(super) struct Rectangle<'a> {
    pub(super) grid: Grid,
    pub(super) goal: Option<&'a [Label]>,
    /// The goal's first blank or, if it names none, its last `?`.
    pub(super) blank_home: Cell,
    /// The blanks that the goal names.
    pub(super) blanks: u16,
    /// The goal's `?` cells.
    pub(super) free_cells: u16,
    pub(super) first_free_cell: Cell,
}

impl<'a> Rectangle<'a> {
    /// Checks the puzzle, and that a board of `cells` cells has its size. Callers borrow the result where it is, since
    /// `?` would copy it to more of a small stack.
    #[inline(never)]
    pub(super) fn new(width: u16, height: u16, goal: Option<&'a [Label]>, cells: usize) -> Result<Self, Error> {
        let grid = Grid::new(width, height)?;
        if cells != grid.cells() || goal.is_some_and(|goal| goal.len() != cells) {
            return Err(Error::BadSize);
        }
        if width < 2 || height < 2 {
            return Err(Error::BadArgument);
        }
        let mut puzzle = Self { grid, goal, blank_home: 0, blanks: 0, free_cells: 0, first_free_cell: 0 };
        for cell in 0..cells {
            let label = puzzle.label(cell);
            if label == WALL {
                return Err(Error::BadArgument);
            }
            if puzzle.blanks == 0 && (label == BLANK || label == ANY) {
                puzzle.blank_home = cell as Cell;
            }
            if puzzle.free_cells == 0 {
                puzzle.first_free_cell = cell as Cell;
            }
            puzzle.blanks += u16::from(label == BLANK);
            puzzle.free_cells += u16::from(label == ANY);
        }
        if puzzle.blanks + puzzle.free_cells == 0 { Err(Error::NoBlank) } else { Ok(puzzle) }
    }

    /// What the goal has on a cell.
    pub(super) fn label(&self, cell: usize) -> Label {
        goal_label(self.goal, cell, self.grid.cells())
    }

    /// The moves between two cells of an empty grid.
    #[inline(never)]
    pub(super) fn distance(&self, first: Cell, second: Cell) -> usize {
        self.grid.manhattan(first, second)
    }

    /// Whether two cells have one colour on a chessboard. Every move takes the blank to the other.
    pub(super) fn is_same_colour(&self, first: Cell, second: Cell) -> bool {
        self.distance(first, second).is_multiple_of(2)
    }

    /// Refuses a puzzle of which every board is solved: one whose goal is all blanks, or all `?`.
    pub(super) fn check_playable(&self) -> Result<(), Error> {
        let is_trivial = usize::from(self.blanks.max(self.free_cells)) == self.grid.cells();
        if is_trivial { Err(Error::BadArgument) } else { Ok(()) }
    }
}

/// Writes a board that is uniformly random among those that can reach the goal and are not solved. By default the
/// goal has the tiles from 1 up, and then one blank. A seed gives the same board on every platform.
///
/// The grid is a rectangle with no walls and sides of at least 2. Any other is [`Error::BadArgument`], and takes a
/// [`Scrambler`](crate::Scrambler). So is a goal that every board solves. The cells that are [`ANY`] are first filled,
/// as by [`fill_goal`](crate::fill_goal).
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
    let checked = Rectangle::new(width, height, goal, board.len());
    let puzzle = checked.as_ref().map_err(Error::clone)?;
    puzzle.check_playable()?;
    for (cell, label) in board.iter_mut().enumerate() {
        *label = puzzle.label(cell);
    }
    fill_in_place(board);
    let mut random = Random::new(seed);
    let mut blank = usize::from(puzzle.blank_home);
    loop {
        // Each move changes both the order's parity and the colour of the blank's cell. Exchanging two other cells
        // pairs each order that lacks that with one that has it. With more blanks, every board can reach the goal.
        let old_blank = blank;
        let is_odd = random.shuffle(board.len(), |first, second| {
            board.exchange(first, second);
            blank ^= if blank == first || blank == second { first ^ second } else { 0 };
        });
        if puzzle.blanks <= 1 && is_odd == puzzle.is_same_colour(blank as Cell, old_blank as Cell) {
            let first = if blank < 2 { 2 } else { 0usize };
            board.exchange(first, first + 1);
        }
        if !agrees(goal, board) {
            return Ok(());
        }
    }
}

/// Whether the board agrees with the goal, in which [`ANY`] stands for any tile or a blank. By default the goal has
/// the tiles from 1 up, and then one blank. [`ANY`] on the board is [`Error::BoardMismatch`].
#[allow(clippy::manual_contains, reason = "`contains` takes more flash")]
pub fn is_solved(goal: Option<&[Label]>, board: &[Label]) -> Result<bool, Error> {
    if goal.is_some_and(|goal| goal.len() != board.len()) {
        return Err(Error::BadSize);
    }
    if board.iter().any(|&label| label == ANY) {
        return Err(Error::BoardMismatch);
    }
    Ok(agrees(goal, board))
}

/// [`is_solved`] without its checks.
#[inline(never)]
pub(super) fn agrees(goal: Option<&[Label]>, board: &[Label]) -> bool {
    board.iter().enumerate().all(|(cell, &label)| {
        let wanted = goal_label(goal, cell, board.len());
        label == wanted || (wanted == ANY && label != WALL)
    })
}
