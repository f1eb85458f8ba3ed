//! A way in for each small job. Each names only the generic parts that it needs, so a program links no others.
//! `docs/firmware.md` has their sizes.

mod exact;
mod guide;
mod guides;
mod push;
mod rectangle;
mod solvable;
mod walk;

pub use exact::solve_exact;
pub use guide::{Guide, offer};
pub use guides::{anytime_guide, general_guide, shortest_guide, simple_guide};
pub use push::push;
pub use rectangle::{is_solved, scramble};
pub use solvable::is_solvable;
pub use walk::walk;

use crate::base::error::Error;
use crate::base::slices::Access;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Label, Metric};
use crate::puzzle::solvability::rectangle::is_rectangle;
// `Table::open` links the checks for every kind of table, so these jobs read the header themselves.
use crate::table::header::{HEADER_LEN, Header};

/// Calls `read` with the puzzle and the body of a single-tile table for a rectangle with one blank. The puzzle is made
/// in two lists of the same length, which is the most cells that it may have.
#[inline(always)]
fn open<'a, 'b, T>(
    table: &'b [u8],
    goal: &'a mut [Label],
    by_label: &'a mut [Cell],
    read: impl FnOnce(&Puzzle<'a>, &'b [u8]) -> Result<T, Error>,
) -> Result<T, Error> {
    let header = Header::read(table)?;
    let goal = goal.get_mut(..header.grid.cells()).ok_or(Error::TableMismatch)?;
    goal.iter_mut().zip(header.goal(table)).for_each(|(slot, label)| *slot = label);
    match &Puzzle::borrowing(header.grid, goal, by_label.span_mut(0..goal.len())) {
        Ok(puzzle) if header.metric == Metric::Single && is_rectangle(puzzle) && puzzle.blanks() == 1 => {
            read(puzzle, table.span(HEADER_LEN..header.length))
        }
        Ok(_) => Err(Error::TableMismatch),
        Err(_) => Err(Error::TableDamaged),
    }
}

/// The label that a goal has on a cell. Without one, the tiles are numbered from 1 and the blank is last.
#[cfg_attr(target_os = "none", inline(never))]
fn goal_label(goal: Option<&[Label]>, cell: usize, cells: usize) -> Label {
    goal.map_or(if cell + 1 < cells { cell as Label + 1 } else { 0 }, |goal| goal.at(cell))
}
