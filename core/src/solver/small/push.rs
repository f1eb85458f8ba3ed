//! A tap on a tile: the multi-tile metric's move.

use crate::base::error::Error;
use crate::base::slices::Access;
use crate::puzzle::grid::{ANY, BLANK, Grid, Label, Move, WALL};

/// Slides every tile from `line.source` up to the blank on `line.target` by one cell, on any board.
///
/// The two cells share a row or a column, with only tiles between them. Anything else is [`Error::IllegalMove`], and
/// leaves the board.
///
/// ```
/// use taquin_core::{Move, small};
///
/// let mut board = [1, 2, 3, 4, 5, 0];
/// small::push(3, 2, &mut board, Move { source: 3, target: 5 })?;
/// assert_eq!(board, [1, 2, 3, 0, 4, 5]);
/// # Ok::<(), taquin_core::Error>(())
/// ```
pub fn push(width: u16, height: u16, board: &mut [Label], line: Move) -> Result<(), Error> {
    let grid = Grid::new(width, height)?;
    if board.len() != grid.cells() {
        return Err(Error::BadSize);
    }
    let source = usize::from(line.source);
    let target = usize::from(line.target);
    if source == target || source >= board.len() || board.get(target) != Some(&BLANK) {
        return Err(Error::IllegalMove);
    }
    let stride = if grid.row(line.source) == grid.row(line.target) { 1 } else { grid.width() };
    let step = if source < target { stride } else { stride.wrapping_neg() };

    // If the cells share no line, this misses the blank and leaves the board.
    let mut cell = source;
    while cell != target {
        if matches!(board.get(cell), None | Some(&(BLANK | ANY | WALL))) {
            return Err(Error::IllegalMove);
        }
        cell = cell.wrapping_add(step);
    }
    while cell != source {
        let behind = cell.wrapping_sub(step);
        board.exchange(cell, behind);
        cell = behind;
    }
    Ok(())
}
