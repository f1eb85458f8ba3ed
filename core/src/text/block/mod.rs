//! Decides which lines make one board.
//!
//! Layout alone cannot: sixteen lines of sixteen numbers are one board or sixteen. The labels can, because the rows
//! of one board share no tile, and two boards share most. So a board is held until the next line shows that it is over.

mod ending;

use super::caption::Caption;
use super::comment::CommentCells;
use super::fault::{Fault, Remedy};
use super::labels::Contents;
use super::line::{Kind, Line, Marks};
use super::shape::{Size, area, starts_diamond, too_large};
use super::sheet::{Row, Sheet};
use crate::base::slices::Access;
use crate::puzzle::goal::DIAMOND;
use crate::puzzle::grid::{Label, MAX_SIDE};
use core::mem;
use core::ops::Range;

/// What to do about a line.
pub(super) enum Step {
    /// It has been held or dropped.
    Next,
    /// It has been held or dropped, and the held rows are a board.
    NextAfterBoard,
    /// This many held rows are a board, and the line must then be offered again.
    BoardFirst(usize),
}

/// A size line. Some write the width first and some the height, so rows may match it either way round.
#[derive(Clone, Copy)]
pub(super) struct SizeLine {
    pub(super) sides: Size,
    pub(super) line: u32,
    pub(super) form: SizeForm,
    /// It is the first held row.
    pub(super) held: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SizeForm {
    /// It has an `x`, and so gives the width first where no rows say otherwise.
    Ordered,
    EitherWay,
    /// It starts the text and does not fit the row after it, so it is more likely a judge's count of the boards.
    Count,
}

/// What is known of the held rows.
#[derive(Default)]
pub(super) struct Block {
    pub(super) fault: Option<Fault>,
    pub(super) size_line: Option<SizeLine>,
    /// The rows are one line, with their ends marked.
    pub(super) marked: bool,
    /// The layout leaves the board's extent in doubt. Only a whole set of labels settles it.
    pub(super) doubt: bool,
    /// It has gone on over an empty line.
    is_spaced: bool,
    /// The sides that the first row gives if it is a size line, and those of the last row.
    pub(super) first_sides: Option<Size>,
    last_sides: Option<Size>,
    /// Other rows came before these.
    is_later: bool,
    /// The first row's value, if it is a lone number that starts the text.
    pub(super) count: Option<u32>,
    pub(super) caption: Caption,
    pub(super) marks: Marks,
    /// A row did not fit, and was dropped.
    spilled: bool,
    /// The last line was empty.
    pub(super) gap: bool,
    /// The widths of the rows that a title just above may be, mistyped.
    title: Range<usize>,
    /// The comments that end a row, or that touch the rows and are as wide.
    pub(super) comments: CommentCells,
    /// The comment just above.
    comment_above: CommentCells,
}

/// What the caller has said about the boards.
#[derive(Clone, Copy)]
pub(super) struct Given {
    pub(super) size: Option<Size>,
    /// Labels may repeat, and so say nothing of where a board ends.
    pub(super) repeats: bool,
    /// Labels may repeat or leave gaps, though they seldom do.
    pub(super) any_labels: bool,
}

/// Whether cells count up from 0, as the numbers over the columns of a data frame do.
pub(super) fn counts_up(cells: &[Label]) -> bool {
    // Nine would be a board.
    (2..9).contains(&cells.len()) && cells.iter().zip(0..).all(|(&label, number)| label == number)
}

/// Whether a row has all the cells of a board of this size.
fn is_list_of(size: Option<Size>, row: Row) -> bool {
    row.count > 3 && size.is_some_and(|size| area(size) == row.len())
}

impl Block {
    /// The block that is left when its first rows are released: nothing, or a last row that may be a size line.
    pub(super) fn rest(&self, sheet: &Sheet) -> Self {
        let first_sides = self.last_sides.filter(|_| !sheet.rows.held().is_empty());
        Self { first_sides, is_later: true, ..Self::default() }
    }

    pub(super) fn stated_size(&self) -> Option<SizeLine> {
        self.size_line.filter(|size| size.form != SizeForm::Count)
    }

    /// The held rows and cells after the size line.
    #[inline(never)]
    pub(super) fn body<'s>(&self, sheet: &'s Sheet) -> (&'s [Row], &'s [Label]) {
        match (sheet.rows.held(), sheet.cells.held()) {
            ([first, rows @ ..], cells) if self.size_line.is_some_and(|size| size.held) => {
                (rows, cells.span(first.len()..cells.len()))
            }
            all => all,
        }
    }

    pub(super) fn offer(&mut self, line: &Line, given: Given, sheet: &mut Sheet, scratch: &mut [Label]) -> Step {
        let held = sheet.rows.held().len();
        let (rows, cells) = self.body(sheet);
        let width = rows.iter().map(|row| row.len()).max().unwrap_or_default();
        let may_be_size = held == 1 && (self.first_sides.is_some() || self.count.is_some()) && self.size_line.is_none();
        // A title with numbers may be a mistyped row, of any width from its count of numbers to its count of words.
        let widths = if line.numbers == 0 { 0..0 } else { line.numbers..line.words.saturating_add(1) };
        let like_a_row = line.kind == Kind::Title && !self.gap && width > 1 && widths.contains(&width);
        let mut step = Step::Next;
        let above = mem::take(&mut self.comment_above);
        match line.kind {
            Kind::Row | Kind::Board => return self.offer_cells(line, above, given, sheet, scratch),
            Kind::Ignored if line.ends_lone_list && (rows.len(), cells.len(), given.size) == (1, 4, None) => {
                let template = "this may be a 2x2 board or a single row, 4x1";
                self.fault.get_or_insert(Fault::new(template, &[]).with(Remedy::Size));
            }
            Kind::Ignored => {
                if !self.gap && line.comment.is_row(width) {
                    self.comments.add(&line.comment);
                }
                self.comment_above = line.comment;
            }
            Kind::Empty if held == 0 => {
                self.doubt = false;
                self.title = 0..0;
            }
            Kind::Empty if self.gap => {}
            Kind::Empty => {
                let complete = match given.size {
                    Some(size) => cells.len() >= area(size),
                    None => given.repeats || (!self.is_spaced && Contents::of(cells, scratch).is_whole(cells.len())),
                };
                if rows.len() > 1 && complete && !starts_diamond(sheet.rows.held()) {
                    step = Step::NextAfterBoard;
                }
                self.gap = true;
                self.title = 0..0;
            }
            Kind::Title if held == 0 || (may_be_size && !like_a_row) => self.title = widths,
            Kind::Size(first, second) if held == 0 => {
                let form = if line.is_unordered { SizeForm::EitherWay } else { SizeForm::Ordered };
                self.size_line = Some(SizeLine {
                    sides: (first, second),
                    line: sheet.rows.line().at(0usize).line,
                    form,
                    held: false,
                });
            }
            Kind::End if held == 0 => {}
            Kind::Title | Kind::Size(..) | Kind::End => {
                let square = rows.len() == width;
                self.doubt |= !self.gap && line.kind != Kind::End && (like_a_row || !square);
                // After a whole board it is a title, unless it is mostly numbers and the board is short of a square.
                let short = rows.len() < width && 2 * line.numbers > line.words;
                if like_a_row && self.fault.is_none() && (short || !Contents::of(cells, scratch).is_whole(cells.len()))
                {
                    self.fault.clone_from(&line.fault);
                }
                return Step::BoardFirst(held);
            }
        }
        sheet.drop_line();
        step
    }

    fn offer_cells(
        &mut self,
        line: &Line,
        above: CommentCells,
        given: Given,
        sheet: &mut Sheet,
        scratch: &mut [Label],
    ) -> Step {
        let row = sheet.rows.line().first().copied().unwrap_or_default();
        let held = sheet.rows.held();
        let in_diamond = line.kind == Kind::Row
            && !line.caption.starts_board()
            && starts_diamond(held)
            && (held.len() > 2 || (held.len() == 2 && row.count == 5));
        if in_diamond {
            self.size_line = self.size_line.filter(|size| !size.held);
        } else if let Some(size_line) = self.size_line_before(row, line, sheet, scratch) {
            self.size_line = Some(size_line);
        } else if let Some(rows) = self.rows_before(row, line, given, sheet, scratch) {
            return Step::BoardFirst(rows);
        }
        self.hold(row, line, above, sheet);
        let size = given.size.or(self.stated_size().map(|size| size.sides));
        let is_list = self.body(sheet).0.len() == 1 && is_list_of(size, row);
        let held = sheet.rows.held().len();
        let is_over = self.marked || is_list || line.ends_board || held == 0 || (in_diamond && held == DIAMOND.len());
        if is_over { Step::NextAfterBoard } else { Step::Next }
    }

    /// Adds the line, whose first row is `row`, to the board.
    fn hold(&mut self, row: Row, line: &Line, above: CommentCells, sheet: &mut Sheet) {
        let first = sheet.rows.held().is_empty();
        let plain = line.fault.is_none() && line.words == line.numbers;
        self.last_sides = match (line.words, line.values) {
            (1, [side @ 1..=MAX_SIDE, _]) if plain => Some((side, side)),
            (2, [first @ 1..=MAX_SIDE, second @ 1..=MAX_SIDE]) if plain => Some((first, second)),
            _ => None,
        };
        if first {
            self.first_sides = self.last_sides;
            self.count = line.count.filter(|_| !self.is_later && self.size_line.is_none());
        }
        if line.caption.starts_board() || (first && !self.caption.is_goal()) {
            self.caption = line.caption;
        }
        self.doubt |= mem::take(&mut self.title).contains(&row.len());
        if line.kind == Kind::Row && above.is_row(row.len()) {
            match self.body(sheet).0 {
                [] => self.comments.add(&above),
                _ => _ = self.fault.get_or_insert(CommentCells::fault().on_line(row.line - 1)),
            }
        }
        self.comments.add(&line.comment);
        self.marks.add(line.marks);
        if !sheet.hold_line() {
            self.spilled = true;
            self.fault.get_or_insert(too_large(sheet.max_cells()));
        }
        if self.fault.is_none() {
            self.fault.clone_from(&line.fault);
        }
        self.gap = false;
        self.marked = line.kind == Kind::Board;
    }

    /// The one held row as a size line, if `row` shows it to be one. The top of a diamond passes too, at first.
    fn size_line_before(&self, row: Row, line: &Line, sheet: &Sheet, scratch: &mut [Label]) -> Option<SizeLine> {
        let (&[first], None) = (sheet.rows.held(), self.size_line) else { return None };
        let sides = self.first_sides.or(self.count.map(|_| (0, 0)))?;
        let fits = [sides.0.into(), sides.1.into(), area(sides)].contains(&row.len());
        let is_size = match first.count {
            _ if line.kind == Kind::Board || line.caption.starts_board() => true,
            // Beside an empty field, the numbers may be a row with its blank.
            1 => row.count > 1 && !(row.count == 2 && first.fields() > 1) && (first.before == 0 || fits),
            2 => (row.count > 2 || row.fields() == 1) && (first.fields() == 2 || sides.0 == sides.1),
            // Three or more digits were read as a packed row.
            _ => fits || (self.count.is_some() && (line.words > 1 || row.count > 8)),
        };
        // Four cells may be a row of the 15-puzzle, and nine may be a whole 8-puzzle.
        let is_one_side = row.len() == sides.0.into()
            && (row.count < 9 || !Contents::of(sheet.cells.line(), scratch).is_whole(row.len()));
        let suits =
            line.kind == Kind::Row && (is_one_side || row.count == 1 || (sides.0 > 2 && row.len() == area(sides)));
        let form = if self.count.is_some() && !suits { SizeForm::Count } else { SizeForm::EitherWay };
        is_size.then_some(SizeLine { sides, line: first.line, form, held: true })
    }
}
