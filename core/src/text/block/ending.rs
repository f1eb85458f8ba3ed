//! Decides whether the held rows end before a new one: by layout where that is plain, and otherwise by the labels.

use super::{Block, Given, counts_up, is_list_of};
use crate::base::slices::Access;
use crate::puzzle::grid::{BLANK, Label};
use crate::text::labels::{Contents, shared_tiles};
use crate::text::line::{Kind, Line};
use crate::text::shape::{area, starts_diamond};
use crate::text::sheet::{Row, Sheet};

/// A line of so many cells may be a whole 8-puzzle.
const LONG_LINE: usize = 9;

/// The held rows after any size line, and the row that may join them.
struct Meeting<'a> {
    rows: &'a [Row],
    cells: &'a [Label],
    width: usize,
    height: usize,
    /// The rows that the board has if it is of the given or stated size.
    full_height: Option<usize>,
    row: Row,
    row_cells: &'a [Label],
}

impl Meeting<'_> {
    fn is_full(&self) -> bool {
        self.full_height.is_some_and(|full| self.height >= full)
    }

    /// A row may lack an empty field at its end, and the first may be any row of a damaged grid.
    fn is_like_the_rest(&self) -> bool {
        self.row.len().abs_diff(self.width) <= usize::from(self.row.fields() > self.row.len() || self.height == 1)
    }

    /// Whether the first row numbers the columns, so that the rows are not yet as many as they seem.
    fn has_header(&self, scratch: &mut [Label]) -> bool {
        match self.rows {
            [first, ..] if !counts_up(self.cells.span(0..first.len())) => false,
            [_] => self.row.len() == self.width + 1,
            _ => Contents::of(self.cells, scratch).has_repeats(),
        }
    }

    /// A square's worth of rows with too few labels for one is the start of several smaller boards.
    fn has_labels_of_square(&self) -> bool {
        self.cells.contains(&BLANK)
            && self.cells.iter().any(|&label| usize::from(label) + self.width > self.cells.len())
    }

    /// Whether the new row may be a board on a line of its own.
    fn may_be_list(&self, given: Given, scratch: &mut [Label]) -> bool {
        if self.height == 1 && self.width > 3 {
            let mut is_board =
                |cells: &[Label]| cells.contains(&BLANK) || Contents::of(cells, scratch).is_consecutive();
            if (self.width >= LONG_LINE && !given.any_labels) || (is_board(self.cells) && is_board(self.row_cells)) {
                return true;
            }
        }
        self.row.len() >= LONG_LINE && Contents::of(self.row_cells, scratch).is_whole(self.row.len())
    }
}

impl Block {
    /// How many held rows make a board that ends before `row`; none if `row` is part of it.
    pub(super) fn rows_before(
        &mut self,
        row: Row,
        line: &Line,
        given: Given,
        sheet: &Sheet,
        scratch: &mut [Label],
    ) -> Option<usize> {
        let held = sheet.rows.held();
        let (rows, cells) = self.body(sheet);
        let height = rows.len();
        let width = rows.iter().map(|row| row.len()).max()?;
        let full_height = self.full_height(rows, width, given);
        let meeting = Meeting { rows, cells, width, height, full_height, row, row_cells: sheet.cells.line() };
        if self.is_plainly_over(&meeting, line, given) {
            return Some(held.len());
        }
        if self.spilled {
            return (self.gap || row.len() != width).then_some(held.len());
        }
        if !self.gap && meeting.has_header(scratch) {
            return None;
        }
        if width == 1 && height > 1 && row.count > 2 && full_height != Some(height) {
            // Stray numbers, of which the last may be a size line or the top of a diamond.
            return Some(held.len() - 1);
        }
        let is_lone_cell = row.count == 1 && width > 1 && (row.fields() == 1 || (width > 2 && row.before == 0));
        let ends_diamond = matches!(held, [Row { count: 1, .. }, _, _, Row { count: 3, .. }]);
        if is_lone_cell && !ends_diamond {
            self.doubt |= !self.gap;
            return Some(held.len());
        }
        let is_over = if given.repeats {
            meeting.is_full() || (self.gap && height > 1)
        } else {
            self.labels_end_board(&meeting, given, starts_diamond(held), scratch)
        };
        is_over.then_some(held.len())
    }

    fn full_height(&self, rows: &[Row], width: usize, given: Given) -> Option<usize> {
        let sides = given.size.or(self.stated_size().map(|size| size.sides))?;
        Some(match sides {
            _ if width == 1 && rows.iter().all(|row| row.fields() == 1) => area(sides),
            (first, second) if given.size.is_none() && width != first.into() && width == second.into() => first.into(),
            (first, second) if width > first.max(second).into() => 1,
            (_, second) => second.into(),
        })
    }

    /// Whether the line starts another board, whatever its labels.
    fn is_plainly_over(&mut self, meeting: &Meeting, line: &Line, given: Given) -> bool {
        let &Meeting { width, height, row, .. } = meeting;
        let starts_letters = line.marks.letters && self.marks.numbers;
        let ends_letters = line.marks.numbers && self.marks.letters && (self.gap || height == 1);
        if line.caption.starts_board() || starts_letters || ends_letters {
            return true;
        }
        if line.kind == Kind::Board || is_list_of(given.size, row) {
            let touches_grid = !self.gap && height > 1;
            // A slash in a word such as `n/a` makes a mistyped row look like a board.
            if touches_grid && height != width && line.numbers <= width && self.fault.is_none() {
                self.fault.clone_from(&line.fault);
            }
            self.doubt |= touches_grid;
            return true;
        }
        let is_bad_word = self.fault.is_some() && (width, height) == (1, 1) && row.count > 2;
        let is_side_and_column =
            width == 1 && self.first_sides.is_some_and(|sides| sides.0 > 1 && height == area(sides) + 1);
        is_bad_word || is_side_and_column
    }

    /// The rows of one board share no tile, and two boards share most.
    fn labels_end_board(&mut self, meeting: &Meeting, given: Given, is_diamond: bool, scratch: &mut [Label]) -> bool {
        let &Meeting { rows, cells, width, height, row, row_cells, .. } = meeting;
        let is_like_the_rest = meeting.is_like_the_rest();
        let is_square = width > 2 && height == width && (self.fault.is_some() || meeting.has_labels_of_square());
        let may_end = match meeting.full_height {
            _ if self.gap => true,
            Some(_) => meeting.is_full(),
            None => is_square || (width > 2 && !is_like_the_rest) || meeting.may_be_list(given, scratch),
        };
        if !may_end || (height == 1 && starts_diamond(rows)) {
            return false;
        }
        let (tiles, shared) = shared_tiles(row_cells, cells, scratch);
        let is_over = if self.gap {
            tiles == 0 || shared > 0 || meeting.is_full() || !(is_like_the_rest || is_diamond)
        } else if meeting.is_full() {
            // A row of new tiles after a full board is a row too many, and spoils it.
            tiles == 0 || shared > 0 || !is_like_the_rest
        } else if (cells.len(), row.len()) == (4, 4) {
            // Four cells are far more often a row than a board, so they must agree in every tile.
            tiles > 0 && shared >= tiles
        } else {
            2 * shared > tiles.min(cells.len())
        };
        // It is unusual for a board to go on over an empty line, or to end without one unless it is square.
        self.is_spaced |= self.gap && !is_over;
        self.doubt |= self.is_spaced || (!self.gap && is_over && height > 1 && !is_square);
        is_over
    }
}
