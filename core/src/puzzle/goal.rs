//! The goals that have names.

use crate::base::error::Error;
use crate::base::slices::{Access, sort_by_key};
use crate::puzzle::grid::{ANY, BLANK, Grid, Label, WALL};

/// The number of open cells in each row of the 11-puzzle, centred on a 5 × 5 grid.
pub(crate) const DIAMOND: [u16; 5] = [1, 3, 5, 3, 1];

/// A rule that puts a board's tiles in rising order over its open cells.
///
/// ```
/// use taquin_core::Goal;
///
/// let mut goal = [0; 9];
/// Goal::Snail.arrange(3, 3, &[8, 6, 7, 2, 5, 4, 3, 0, 1], &mut goal)?;
/// assert_eq!(goal, [1, 2, 3, 8, 0, 4, 7, 6, 5]);
/// # Ok::<(), taquin_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// [`Goal::BlankEnds`] for the 11-puzzle's diamond with two blanks, and otherwise [`Goal::BlankLast`].
    #[default]
    Default,
    /// The tiles row by row, then the blanks.
    BlankLast,
    /// The blanks, then the tiles row by row.
    BlankFirst,
    /// One blank, the tiles row by row, then the other blanks. It needs at least two.
    BlankEnds,
    /// The tiles in a clockwise spiral from the top left, then the blanks.
    Snail,
    /// The tiles in rows that run right and left by turns, then the blanks.
    Snake,
}

impl Goal {
    /// The goal with this [name](Self::name), in either case.
    pub fn from_name(name: &str) -> Option<Self> {
        [Self::Default, Self::BlankLast, Self::BlankFirst, Self::BlankEnds, Self::Snail, Self::Snake]
            .into_iter()
            .find(|goal| goal.name().eq_ignore_ascii_case(name))
    }

    /// `default`, `blank-last`, `blank-first`, `blank-ends`, `snail` or `snake`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Default => "default",
            Self::BlankLast => "blank-last",
            Self::BlankFirst => "blank-first",
            Self::BlankEnds => "blank-ends",
            Self::Snail => "snail",
            Self::Snake => "snake",
        }
    }

    /// Writes the goal that has the walls, labels and number of blanks of `board` to the start of `goal`.
    ///
    /// [`Goal::BlankEnds`] with a single blank is [`Error::BadArgument`], and a board with [`ANY`] is
    /// [`Error::BoardMismatch`].
    pub fn arrange(self, width: u16, height: u16, board: &[Label], goal: &mut [Label]) -> Result<(), Error> {
        let grid = Grid::new(width, height)?;
        if board.len() != grid.cells() {
            return Err(Error::BadSize);
        }
        if board.contains(&ANY) {
            return Err(Error::BoardMismatch);
        }
        let goal = goal.get_mut(..grid.cells()).ok_or(Error::BufferTooSmall)?;
        goal.copy_in(board);
        self.rearrange(grid, goal, |cell| board.at(cell) == WALL)
    }

    /// Writes the goal of a bare size to the start of `goal`: no walls, tiles from 1, and one blank (two for
    /// [`Goal::BlankEnds`]).
    pub fn standard(self, width: u16, height: u16, goal: &mut [Label]) -> Result<(), Error> {
        let grid = Grid::new(width, height)?;
        let goal = goal.get_mut(..grid.cells()).ok_or(Error::BufferTooSmall)?;
        for (cell, label) in goal.iter_mut().enumerate() {
            *label = cell.saturating_sub((self == Self::BlankEnds).into()) as Label;
        }
        self.rearrange(grid, goal, |_| false)
    }

    fn rearrange(self, grid: Grid, goal: &mut [Label], is_wall: impl Fn(usize) -> bool) -> Result<(), Error> {
        let blanks = goal.iter().filter(|&&label| label == BLANK).count();
        let diamond = (grid.width(), grid.height()) == (5, 5) && (0..25).all(|c| is_wall(c) != in_diamond(c));
        let leading_blanks = match (self, blanks) {
            (_, 0) => return Err(Error::NoBlank),
            (Self::BlankEnds, 1) => return Err(Error::BadArgument),
            (Self::BlankEnds, _) => 1,
            (Self::Default, 2) if diamond => 1,
            (Self::BlankFirst, _) => blanks,
            _ => 0,
        };
        let cell_at = |place: usize| match self {
            Self::Snail => spiral_cell(grid, place),
            Self::Snake if grid.row(place as u16) % 2 == 1 => place + grid.width() - 1 - 2 * grid.column(place as u16),
            _ => place,
        };

        // The tiles come first, and are then spread out from the back, so that none is overwritten before it moves.
        sort_by_key(goal, |label| label.wrapping_sub(1));
        let mut open = goal.iter().filter(|&&label| label != WALL).count();
        let tiles = open - blanks;
        for place in (0..goal.len()).rev() {
            let mut label = WALL;
            if !is_wall(cell_at(place)) {
                open -= 1;
                let tile = open.wrapping_sub(leading_blanks);
                label = if tile < tiles { goal.at(tile) } else { BLANK };
            }
            goal.put(place, label);
        }

        if !matches!(self, Self::Snail | Self::Snake) {
            return Ok(());
        }

        // Each cycle of the permutation from places to cells is turned once, from its lowest place.
        for first in 0..goal.len() {
            let cycle = || core::iter::successors(Some(cell_at(first)), |&place| Some(cell_at(place)));
            if cycle().find(|&place| place <= first) == Some(first) {
                cycle().take_while(|&place| place != first).for_each(|place| goal.exchange(first, place));
            }
        }
        Ok(())
    }
}

/// Whether a cell of the 5 × 5 grid is open in the 11-puzzle.
pub(crate) fn in_diamond(cell: usize) -> bool {
    (cell / 5).abs_diff(2) + (cell % 5).abs_diff(2) <= 2
}

/// The cell that a clockwise spiral from the top left reaches after `place` steps.
fn spiral_cell(grid: Grid, mut place: usize) -> usize {
    let mut ring = 0;
    let mut across = grid.width() - 1;
    let mut down = grid.height() - 1;
    while across > 1 && down > 1 && place >= 2 * (across + down) {
        place -= 2 * (across + down);
        ring += 1;
        across -= 2;
        down -= 2;
    }
    let (row, column) = if place <= across + down {
        (place.saturating_sub(across), place.min(across))
    } else {
        let back = place - across - down;
        (down - back.saturating_sub(across), across.saturating_sub(back))
    };
    grid.cell(ring + row, ring + column).into()
}

/// [`Goal::BlankLast`] in the least code, for small boards: it takes quadratic time.
pub(crate) fn arrange_blank_last(board: &[Label], goal: &mut [Label]) {
    goal.copy_in(board);
    let mut rest = goal;
    while let [first, later @ ..] = rest {
        for other in later.iter_mut() {
            if *first != WALL && *other != WALL && other.wrapping_sub(1) < first.wrapping_sub(1) {
                core::mem::swap(first, other);
            }
        }
        rest = later;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::oracle;

    #[test]
    fn a_board_with_a_question_mark_has_no_named_goal() {
        assert_eq!(Goal::BlankLast.arrange(2, 2, &[1, ANY, 0, 2], &mut [0; 4]), Err(Error::BoardMismatch));
    }

    #[test]
    fn the_small_routine_agrees_with_blank_last() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let (width, board) = oracle::random_puzzle(&mut random, 12);
            let (mut small, mut general) = (board.clone(), board.clone());
            arrange_blank_last(&board, &mut small);
            Goal::BlankLast.arrange(width as u16, (board.len() / width) as u16, &board, &mut general).unwrap();
            assert_eq!(small, general);
        }
    }
}
