//! Lays the rows of one board out on a grid.

use super::fault::{Fault, Remedy};
use super::sheet::Row;
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::puzzle::goal::{DIAMOND, in_diamond};
use crate::puzzle::grid::{BLANK, Label, MAX_SIDE, WALL};

/// A width and a height.
pub(super) type Size = (u16, u16);

pub(super) fn area((width, height): Size) -> usize {
    usize::from(width) * usize::from(height)
}

pub(super) fn too_large(max_cells: usize) -> Fault {
    let template =
        "the board is past the limit of % cells and 255 a side; if it is several, part them with empty lines";
    Fault::new(template, &[max_cells]).of_kind(Error::TooLarge).with(Remedy::Size)
}

pub(super) fn lone_cell() -> Fault {
    Fault::new("a lone cell is neither a board nor the size of one; to skip it, put # first", &[])
}

/// Whether the rows are the first ones of the 11-puzzle's diamond, or all of them.
pub(super) fn starts_diamond(rows: &[Row]) -> bool {
    rows.len() <= DIAMOND.len() && rows.iter().zip(DIAMOND).all(|(row, count)| row.count == count)
}

/// A board as it was laid out.
pub(super) struct Shape {
    pub(super) size: Size,
    /// How many of its blanks were empty fields.
    pub(super) empty_fields: usize,
    /// It was written as one list, and is square only because nothing gave its size.
    pub(super) is_guess: bool,
}

/// Lays out rows of cells. `marked` says that the row ends were written, so that one row or column means just that.
pub(super) fn lay_out(
    rows: &[Row],
    cells: &[Label],
    marked: bool,
    size: Option<Size>,
    board: &mut [Label],
) -> Result<Shape, Fault> {
    let flat = !marked && (rows.len() == 1 || rows.iter().all(|row| row.count == 1 && row.fields() != 2));
    let among = rows.iter().map(|row| usize::from(row.among)).sum();
    if (rows.len() == DIAMOND.len() && starts_diamond(rows)) || (flat && cells.len() == 13 && size == Some((5, 5))) {
        let mut cells = cells.iter();
        for (cell, label) in room((5, 5), board)?.iter_mut().enumerate() {
            *label = in_diamond(cell).then(|| cells.next()).flatten().copied().unwrap_or(WALL);
        }
        return Ok(Shape { size: (5, 5), empty_fields: among, is_guess: false });
    }
    let is_guess = flat && size.is_none();
    let size = if flat { lay_out_list(rows, cells, size, board)? } else { lay_out_rows(rows, cells, board)? };
    Ok(Shape { size, empty_fields: among + area(size) - cells.len(), is_guess })
}

/// The cells of a board of this size, all blank.
#[inline(never)]
fn room(size: Size, board: &mut [Label]) -> Result<&mut [Label], Fault> {
    let most = board.len();
    let board =
        board.get_mut(..area(size)).filter(|_| size.0.max(size.1) <= MAX_SIDE).ok_or_else(|| too_large(most))?;
    board.fill(BLANK);
    Ok(board)
}

fn lay_out_list(rows: &[Row], cells: &[Label], size: Option<Size>, board: &mut [Label]) -> Result<Size, Fault> {
    let size_for = |count: usize| match size {
        Some(size) => (area(size) == count).then_some(size),
        // A column of numbers is as likely to be a narrow board as a square one.
        None => (2..=MAX_SIDE).map(|side| (side, side)).find(|&size| area(size) == count && rows.len() == 1),
    };
    let row = rows.at(0usize);
    // An empty field at one end is the blank if the board needs it. Three cells are more likely a stray row.
    let ends_in_blank = rows.len() == 1
        && (row.before == 0) != (row.after == 0)
        && !cells.contains(&BLANK)
        && (cells.len() > 3 || size.is_some());
    let with_blank = || size_for(cells.len() + 1).filter(|_| ends_in_blank).map(|size| (size, row.before.min(1)));
    let (size, start) = match (size_for(cells.len()).map(|size| (size, 0)).or_else(with_blank), size) {
        (Some(found), _) => found,
        (None, Some((width, height))) => {
            let numbers = [width.into(), height.into(), area((width, height)), cells.len()];
            return Err(Fault::new("a %x% board has % cells, but this one has %", &numbers));
        }
        (None, None) if cells.len() == 1 => {
            return Err(lone_cell());
        }
        (None, None) => {
            let template = if cells.contains(&BLANK) {
                "% cells in a line do not give the board's shape; end each row with /"
            } else {
                "% cells in a line do not give the board's shape, and a space is no blank; end each row with /"
            };
            return Err(Fault::new(template, &[cells.len()]).with(Remedy::Size));
        }
    };
    room(size, board)?.span_mut(start.into()..area(size)).copy_in(cells);
    Ok(size)
}

fn lay_out_rows(rows: &[Row], mut cells: &[Label], board: &mut [Label]) -> Result<Size, Fault> {
    // A full rectangle needs no empty field, so those round it are padding or indentation. Otherwise they keep
    // their columns, and only the columns that are empty in every row are padding.
    let longest = rows.iter().map(|row| row.len()).max().unwrap_or_default();
    let full = rows.iter().all(|row| row.len() == longest) && cells.contains(&BLANK);
    let start = |row: &Row| if full { 0 } else { usize::from(row.before) };
    let left = rows.iter().map(start).min().unwrap_or_default();
    let right = rows.iter().map(|row| start(row) + row.len()).max().unwrap_or_default();
    let width = right - left;
    if let Some((index, row)) = rows.iter().enumerate().find(|(_, row)| row.fields() < right) {
        let template =
            "row % has % of the % cells that the longest row has; write a blank as 0, not as a space, and a wall as =";
        return Err(Fault::new(template, &[index + 1, row.fields().saturating_sub(left), width]).on_line(row.line));
    }
    let size = (width.try_into().unwrap_or(u16::MAX), rows.len() as u16);
    let board = room(size, board)?;
    for (index, row) in rows.iter().enumerate() {
        let first = index * width + start(row) - left;
        board.span_mut(first..first + row.len()).copy_in(cells);
        cells = cells.span(row.len()..cells.len());
    }
    Ok(size)
}
