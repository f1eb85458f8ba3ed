//! The goals that have names, and a solved board for a partial goal.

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

/// Writes a board that is solved for `goal`, as a start for scrambling. A goal without [`ANY`] is copied.
///
/// The [`ANY`] cells get the lowest labels that the goal lacks, in reading order; but if the goal has no blank, the
/// last of them gets that. Slices of different lengths are [`Error::BadSize`], and a goal with neither a blank nor
/// [`ANY`] is [`Error::NoBlank`].
///
/// ```
/// use taquin_core::{ANY, fill_goal};
///
/// let mut board = [0; 6];
/// fill_goal(&[ANY, 1, 3, ANY, ANY, ANY], &mut board)?;
/// assert_eq!(board, [2, 1, 3, 4, 5, 0]);
/// # Ok::<(), taquin_core::Error>(())
/// ```
pub fn fill_goal(goal: &[Label], board: &mut [Label]) -> Result<(), Error> {
    if goal.len() != board.len() || goal.len() >= usize::from(ANY) {
        return Err(Error::BadSize);
    }
    let mut open = goal.iter().filter(|&&label| label == ANY).count();
    let mut needs_blank = !goal.contains(&BLANK);
    if needs_blank && open == 0 {
        return Err(Error::NoBlank);
    }
    list_unused_labels(goal, board);
    // The list is spread out from the back, so that no label is overwritten before it moves.
    for (cell, &wanted) in goal.iter().enumerate().rev() {
        let mut label = wanted;
        if wanted == ANY {
            open -= 1;
            label = if core::mem::take(&mut needs_blank) { BLANK } else { board.at(open) };
        }
        board.put(cell, label);
    }
    Ok(())
}

/// Starts `list` with the labels from 1 to its length that `goal` lacks, in rising order.
fn list_unused_labels(goal: &[Label], list: &mut [Label]) {
    for (index, slot) in list.iter_mut().enumerate() {
        *slot = index as Label + 1;
    }
    for &label in goal {
        if let Some(slot) = list.get_mut(usize::from(label).wrapping_sub(1)) {
            *slot = BLANK;
        }
    }
    let mut count = 0usize;
    for index in 0..list.len() {
        let label = list.at(index);
        list.put(count, label);
        count += usize::from(label != BLANK);
    }
}

/// Whether a cell of the 5 × 5 grid is open in the 11-puzzle.
pub(crate) fn in_diamond(cell: usize) -> bool {
    (cell / 5).abs_diff(2) + (cell % 5).abs_diff(2) <= 2
}

/// The cell that a clockwise spiral from the top left reaches after `place` steps.
fn spiral_cell(grid: Grid, mut place: usize) -> usize {
    let (mut ring, mut across, mut down) = (0, grid.width() - 1, grid.height() - 1);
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
    fn a_filled_goal_has_the_lowest_unused_labels_and_a_blank() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..2000 {
            let labels = [ANY, ANY, ANY, BLANK, WALL, 1, 2, 3, 5, 9, 300];
            let goal = Vec::from_iter((0..random.usize(1..12)).map(|_| random.choice(labels).unwrap()));
            let mut expected = goal.clone();
            if let Some(last) = goal.iter().rposition(|&label| label == ANY).filter(|_| !goal.contains(&BLANK)) {
                expected[last] = BLANK;
            }
            let mut unused = (1..).filter(|label| !goal.contains(label));
            expected.iter_mut().filter(|label| **label == ANY).for_each(|label| *label = unused.next().unwrap());
            let mut board = vec![77; goal.len()];
            let filled = fill_goal(&goal, &mut board).map(|()| board);
            assert_eq!(filled, if expected.contains(&BLANK) { Ok(expected) } else { Err(Error::NoBlank) });
        }
        assert_eq!(fill_goal(&[1, ANY], &mut [0; 3]), Err(Error::BadSize));
    }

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
