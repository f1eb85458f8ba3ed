//! Makes a partial goal from a list of the tiles to keep.

use super::fault::Fault;
use super::labels::{scratch_halves, sorted};
use super::word::{Meaning, digits, meaning};
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::puzzle::grid::{ANY, BLANK, Label, WALL};

/// Keeps the tiles of `goal` that `list` names, as in `1-4,9`, and makes every other open cell [`ANY`].
///
/// `0` keeps the blanks. `shift` is the goal's [`shift`](super::Board::shift): if it is 1, `0` is a tile and `_` keeps
/// the blanks. A label that the goal lacks is a fault, and a fault leaves the goal as it was. `scratch` needs two
/// items for each cell.
///
/// ```
/// use taquin_core::{ANY, text::keep_only};
///
/// let mut goal = [1, 2, 3, 4, 5, 0];
/// keep_only(&mut goal, b"1-2,0", 0, &mut [0; 12])?;
/// assert_eq!(goal, [1, 2, ANY, ANY, ANY, 0]);
/// # Ok::<(), taquin_core::text::Fault>(())
/// ```
pub fn keep_only(goal: &mut [Label], list: &[u8], shift: u16, scratch: &mut [Label]) -> Result<(), Fault> {
    let (labels, kept) = scratch_halves(goal.len(), scratch)?;
    let labels = sorted(goal, labels, |label| label < ANY);
    let first_of = |label: u32| labels.partition_point(|&other| u32::from(other) < label);
    let unreadable = |item| Fault::new("cannot read '$'; list tiles and rising ranges, as in 1-4,9", &[]).quoting(item);
    kept.fill(0);
    for item in list.split(|byte| b", \t\r\n".contains(byte)).filter(|item| !item.is_empty()) {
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
    if !kept.contains(&1) {
        return Err(unreadable(list));
    }
    for label in goal.iter_mut().filter(|label| !matches!(label, &&mut (ANY | WALL))) {
        if kept.at(first_of((*label).into())) == 0 {
            *label = ANY;
        }
    }
    Ok(())
}
