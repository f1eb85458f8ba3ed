//! Makes a solved board of a goal that has `?` cells.

use crate::puzzle::grid::{ANY, BLANK, Label};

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
