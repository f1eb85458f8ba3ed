//! Makes a partial goal from a list of the tiles to keep.

use super::fault::Fault;
use super::labels::{scratch_halves, sorted};
use super::word::{Meaning, digits, meaning};
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::puzzle::grid::{ANY, BLANK, Label, WALL};

/// Keeps the tiles of `goal` that `list` names, as in `1-4,9`, and makes every other open cell [`ANY`].
///
/// `row`, `column` and `fringe` name the tiles of the first row, of the first column, and of both.
/// `0` keeps the blanks. `shift` is the goal's [`shift`](super::Board::shift): if it is 1, `0` is a tile and `_` keeps
/// the blanks. A label that the goal lacks is a fault, and a fault leaves the goal as it was. `scratch` needs two
/// items for each cell.
///
/// ```
/// use taquin_core::{ANY, text::keep_only};
///
/// let mut goal = [1, 2, 3, 4, 5, 0];
/// keep_only(3, &mut goal, b"1-2,0", 0, &mut [0; 12])?;
/// assert_eq!(goal, [1, 2, ANY, ANY, ANY, 0]);
/// # Ok::<(), taquin_core::text::Fault>(())
/// ```
pub fn keep_only(width: u16, goal: &mut [Label], list: &[u8], shift: u16, scratch: &mut [Label]) -> Result<(), Fault> {
    let (labels, kept) = scratch_halves(goal.len(), scratch)?;
    let labels = sorted(goal, labels, |label| label < ANY);
    let first_of = |label: u32| labels.partition_point(|&other| u32::from(other) < label);
    let unreadable = |item| {
        Fault::new("cannot read '$'; list tiles and rising ranges, as in 1-4,9, or name row, column or fringe", &[])
            .quoting(item)
    };
    kept.fill(0);
    let mut keeps_row = false;
    let mut keeps_column = false;
    for item in list.split(|byte| b", \t\r\n".contains(byte)).filter(|item| !item.is_empty()) {
        let [is_row, is_column, is_fringe] =
            ["row", "column", "fringe"].map(|name| item.eq_ignore_ascii_case(name.as_bytes()));
        keeps_row |= is_row || is_fringe;
        keeps_column |= is_column || is_fringe;
        if is_row || is_column || is_fringe {
            continue;
        }
        let shifted = |number: u32| number.saturating_add(shift.into());
        let range = match digits(item) {
            (Some(only), []) => shifted(only)..=shifted(only),
            (Some(first), [b'-', rest @ ..]) => match digits(rest) {
                (Some(last), []) if first <= last => shifted(first)..=shifted(last),
                _ => return Err(unreadable(item)),
            },
            _ if meaning(item) == Meaning::Blank => BLANK.into()..=BLANK.into(),
            _ => return Err(unreadable(item)),
        };
        for label in range {
            let place = first_of(label);
            if labels.get(place).is_none_or(|&found| u32::from(found) != label) {
                let template = if label == 0 { "the goal has no blank" } else { "the goal has no tile %" };
                let written = label.saturating_sub(shift.into()) as usize;
                return Err(Fault::new(template, &[written]).of_kind(Error::BoardMismatch));
            }
            kept.put(place, 1);
        }
    }
    if !kept.contains(&1) && !keeps_row && !keeps_column {
        return Err(unreadable(list));
    }
    let width = usize::from(width);
    for (cell, label) in goal.iter_mut().enumerate().filter(|(_, label)| !matches!(label, &&mut (ANY | WALL))) {
        let is_in_step = (keeps_row && cell < width) || (keeps_column && cell.checked_rem(width) == Some(0));
        if kept.at(first_of((*label).into())) == 0 && !(is_in_step && *label != BLANK) {
            *label = ANY;
        }
    }
    Ok(())
}
