//! Makes a solved board of a goal that has `?` cells.

use crate::base::error::Error;
use crate::base::slices::Access;
use crate::puzzle::grid::{ANY, BLANK, Label};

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
    if !goal.iter().any(|&label| label == BLANK || label == ANY) {
        return Err(Error::NoBlank);
    }
    board.copy_in(goal);
    fill_in_place(board);
    Ok(())
}

/// Replaces each [`ANY`]: the last with a blank if there is none, and the others with the smallest unused labels, in
/// reading order.
#[inline(never)]
#[allow(clippy::manual_contains, reason = "`contains` takes more flash")]
pub(crate) fn fill_in_place(board: &mut [Label]) {
    if !board.iter().any(|&label| label == BLANK)
        && let Some(last) = board.iter_mut().rfind(|label| **label == ANY)
    {
        *last = BLANK;
    }
    // With no scratch memory, each pass finds which of the next labels are used, as the bits of one word.
    let mut least: Label = 1;
    while board.iter().any(|&label| label == ANY) {
        let mut used = 0usize;
        for &label in board.iter() {
            used |= 1usize.checked_shl(label.wrapping_sub(least).into()).unwrap_or(0);
        }
        let mut unused = (0..usize::BITS as Label).filter(|&offset| used >> offset & 1 == 0);
        for label in board.iter_mut().filter(|label| **label == ANY) {
            let Some(offset) = unused.next() else { break };
            *label = least + offset;
        }
        least += usize::BITS as Label;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::WALL;

    #[test]
    fn a_filled_goal_has_the_lowest_unused_labels_and_a_blank() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..500 {
            let labels = [ANY, ANY, ANY, BLANK, WALL, 1, 2, 3, 5, 9, 64, 65, 300];
            let goal = Vec::from_iter((0..random.usize(1..150)).map(|_| random.choice(labels).unwrap()));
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
}
