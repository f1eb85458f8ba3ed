//! The rows that have been read and not yet made into a board.

use crate::base::arena::Arena;
use crate::base::slices::Access;
use crate::puzzle::grid::{Label, MAX_SIDE};
use bytemuck::{Pod, Zeroable};
use core::ops::Range;

/// A row as it was written. Only its cells from the first written one to the last are stored.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Row {
    pub(super) line: u32,
    pub(super) count: u16,
    /// The empty fields before the stored cells, among them, and after them.
    pub(super) before: u16,
    pub(super) among: u16,
    pub(super) after: u16,
}

impl Row {
    pub(super) fn len(self) -> usize {
        self.count.into()
    }

    /// The number of fields, empty or not.
    pub(super) fn fields(self) -> usize {
        usize::from(self.before) + self.len() + usize::from(self.after)
    }
}

/// A list in two parts: the items of the lines that are held, then those of the line being read.
pub(super) struct Queue<'a, T> {
    items: &'a mut [T],
    held: usize,
    end: usize,
    /// The most items in a line. The held part may have [`SIZE_LINE`] more.
    most: usize,
}

/// The most cells in a size line, which is held as a row until the lines after it show what it is.
const SIZE_LINE: usize = 3;

impl<'a, T: Pod> Queue<'a, T> {
    fn new(arena: &mut Arena<'a>, most: usize) -> Self {
        Self { items: arena.take(2 * most + SIZE_LINE), held: 0, end: 0, most }
    }

    pub(super) fn held(&self) -> &[T] {
        self.items.span(0..self.held)
    }

    pub(super) fn line(&self) -> &[T] {
        self.items.span(self.held..self.end)
    }

    pub(super) fn line_mut(&mut self) -> &mut [T] {
        self.items.span_mut(self.held..self.end)
    }

    /// Adds to the line, unless it is full.
    #[inline]
    pub(super) fn push(&mut self, item: T) -> bool {
        let fits = self.end - self.held < self.most;
        if fits {
            self.items.put(self.end, item);
            self.end += 1;
        }
        fits
    }

    fn can_hold_line(&self) -> bool {
        self.end <= self.most + SIZE_LINE
    }

    /// Takes out items of one part, counted from the first held one.
    #[inline(never)]
    fn remove(&mut self, range: Range<usize>) {
        for index in range.end..self.end {
            self.items.put(index - range.len(), self.items.at(index));
        }
        self.held -= if range.start < self.held { range.len() } else { 0 };
        self.end -= range.len();
    }
}

pub(super) struct Sheet<'a> {
    pub(super) cells: Queue<'a, Label>,
    pub(super) rows: Queue<'a, Row>,
}

impl<'a> Sheet<'a> {
    pub(super) fn new(arena: &mut Arena<'a>, max_cells: usize) -> Self {
        Self { cells: Queue::new(arena, max_cells), rows: Queue::new(arena, max_cells.min(MAX_SIDE.into())) }
    }

    pub(super) fn max_cells(&self) -> usize {
        self.cells.most
    }

    pub(super) fn drop_line(&mut self) {
        self.cells.end = self.cells.held;
        self.rows.end = self.rows.held;
    }

    /// Moves the line to the held part, or drops it if it does not fit.
    pub(super) fn hold_line(&mut self) -> bool {
        let fits = self.cells.can_hold_line() && self.rows.can_hold_line();
        if fits {
            self.cells.held = self.cells.end;
            self.rows.held = self.rows.end;
        }
        self.drop_line();
        fits
    }

    /// Forgets the first held rows.
    pub(super) fn release(&mut self, rows: usize) {
        // A board with too many rows has cells that no row counts.
        self.cells.remove(0..if rows == self.rows.held { self.cells.held } else { self.cells_before(rows) });
        self.rows.remove(0..rows);
    }

    fn cells_before(&self, row: usize) -> usize {
        self.rows.items.iter().take(row).map(|row| row.len()).sum()
    }

    /// Takes cells off the start of the first of some rows and off the end of the last, with any empty fields there.
    pub(super) fn trim(&mut self, rows: Range<usize>, front: usize, back: usize) {
        let start = self.cells_before(rows.start);
        let end = self.cells_before(rows.end);
        self.cells.remove(end - back..end);
        self.cells.remove(start..start + front);
        for (index, cells) in [(rows.start, front), (rows.end - 1, back)] {
            let row = self.rows.items.at(index);
            let after = if back == 0 { row.after } else { 0 };
            self.rows.items.put(index, Row { count: row.count - cells as u16, before: 0, after, ..row });
        }
    }
}
