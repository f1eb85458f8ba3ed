//! Makes the held rows into a board: its shape first, and then its labels.

use super::{Found, Reader};
use crate::base::slices::Access;
use crate::puzzle::grid::{ANY, BLANK, Label};
use crate::text::block::{Given, SizeForm, SizeLine, counts_up};
use crate::text::comment::CommentCells;
use crate::text::fault::{Fault, Remedy};
use crate::text::labels::{Contents, any_on_board, check_against, missing_label, no_blank};
use crate::text::line::{SPELLED_AS_NUMBER, SPELLED_X};
use crate::text::remarks::Assumed;
use crate::text::shape::{Shape, Size, area, lay_out};
use crate::text::word::TILE_ZERO;
use core::mem;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dropped {
    Nothing,
    Index(Label),
    LastNumber,
}

impl Reader<'_> {
    /// Lays the held rows out in `self.board`, and holds them to the size that the text gave.
    pub(super) fn shape(&mut self, given: Given) -> Result<Shape, Fault> {
        let stated_sides = mem::take(&mut self.stated_sides);
        if stated_sides.are_stated() {
            self.used_sides = stated_sides;
        }
        self.block.fault.take().map_or(Ok(()), Err)?;
        self.index = None;
        if !given.repeats {
            self.drop_numbering();
        }
        self.find_narrow_size_line();
        let size_line = self.block.stated_size();
        let stated = size_line.filter(|size| size.form == SizeForm::Ordered || size.sides.0 == size.sides.1);
        let size = given.size.or(stated.map(|size| size.sides));
        if !given.repeats && !self.block.marks.in_list && !self.lexer.blank.frees_zero() {
            self.drop_index(size)?;
        }
        let (rows, cells) = self.block.body(&self.sheet);
        if let (Some(size), None, [_]) = (size_line, given.size, rows)
            && !self.block.marked
            && cells.len().abs_diff(area(size.sides)) > 1
            && cells.len() != 13
        {
            let template =
                "the next board has % cells but this line gives the size %x%; if that is no size, put # first";
            return Err(
                Fault::new(template, &[cells.len(), size.sides.0.into(), size.sides.1.into()]).on_line(size.line)
            );
        }
        let size = size.or(self.used_sides.with_area(cells.len()));
        let shape = lay_out(rows, cells, self.block.marked, size, self.board)?;
        let (width, height) = shape.size;
        let sides = |(first, second): Size| [width, height, first, second].map(usize::from);
        if let Some(size) = size_line.filter(|size| ![(width, height), (height, width)].contains(&size.sides)) {
            let template =
                "the board is %x% but the line before it gives the size %x%; if that is no size, put # first";
            return Err(Fault::new(template, &sides(size.sides)).on_line(size.line));
        }
        if !stated_sides.admit(shape.size) {
            let template = "the board reads as %x%, but the text states another width or height; \
                            state them before the board, or end each row with /";
            return Err(Fault::new(template, &[width.into(), height.into()]));
        }
        match self.options.size {
            Some(size) if size != shape.size => {
                Err(Fault::new("the board is %x% but the size was given as %x% (width x height)", &sides(size)))
            }
            _ => Ok(shape),
        }
    }

    /// Drops the numbers that a data frame has over the columns of a grid, before its rows, or both.
    fn drop_numbering(&mut self) {
        let rows = self.sheet.rows.held();
        let cells = self.sheet.cells.held();
        let ([first, _, ..], None, false) = (rows, self.block.size_line, self.block.marked) else { return };
        if cells.first().is_none_or(|&label| label > 1) || !Contents::of(cells, self.scratch).has_repeats() {
            return;
        }
        let may_have_header = counts_up(cells.span(0..first.len()));
        let mut ways = [(true, true), (false, true), (true, false)].into_iter();
        let Some((has_header, has_index)) = ways.find(|&(has_header, has_index)| {
            (may_have_header || !has_header) && self.is_whole_without(has_header, has_index)
        }) else {
            return;
        };
        if has_header {
            self.sheet.release(1);
        }
        for row in (0..self.sheet.rows.held().len()).filter(|_| has_index) {
            self.sheet.trim(row..row + 1, 1, 0);
        }
        // The 0 among those numbers was no blank.
        self.block.marks.blank_spellings = 0;
        self.block.first_sides = None;
    }

    /// Whether the held rows are a whole board without a header, or without an index that counts up from row to row.
    fn is_whole_without(&mut self, has_header: bool, has_index: bool) -> bool {
        let mut rest = self.sheet.cells.held();
        let mut last_index = None;
        let mut kept = 0;
        for (number, row) in self.sheet.rows.held().iter().enumerate() {
            let Some((cells, later)) = rest.split_at_checked(row.len()) else { return false };
            rest = later;
            let cells = match cells {
                _ if has_header && number == 0 => continue,
                _ if !has_index => cells,
                [index, cells @ ..] if row.fields() > 2 && !cells.is_empty() => {
                    if last_index.replace(*index).is_some_and(|last: Label| index.wrapping_sub(last) != 1) {
                        return false;
                    }
                    cells
                }
                _ => return false,
            };
            self.board.get_mut(kept..).unwrap_or_default().copy_in(cells);
            kept += cells.len();
        }
        let contents = Contents::of(self.board.get(..kept).unwrap_or_default(), self.scratch);
        self.sheet.rows.held().len() > 1 + usize::from(has_header)
            && contents.tiles > 2
            && contents.is_consecutive()
            && contents.blanks <= 1
    }

    /// Above rows of one or two cells, a size line looks like one more row. It is one if the others are a whole board.
    fn find_narrow_size_line(&mut self) {
        let (Some(sides), None, [first, rows @ ..]) =
            (self.block.first_sides, self.block.size_line, self.sheet.rows.held())
        else {
            return;
        };
        let cells = self.sheet.cells.held();
        let cells = cells.span(first.len()..cells.len());
        let height = rows.len() as u16;
        let contents = Contents::of(cells, self.scratch);
        let is_column = first.count == 1 && rows.len() == cells.len() && sides.0 > 1;
        if (is_column || [(2, height), (height, 2)].contains(&sides))
            && cells.len() == area(sides)
            && cells.contains(&2)
            && (contents.is_whole(cells.len()) || (is_column && contents.is_consecutive()))
        {
            self.block.size_line = Some(SizeLine { sides, line: first.line, form: SizeForm::EitherWay, held: true });
        }
    }

    /// From a line with too many numbers, drops an index before the board or a column of numbers after it, if just that
    /// leaves a whole board. Beside an index that counts on from line to line, several numbers may follow.
    fn drop_index(&mut self, size: Option<Size>) -> Result<(), Fault> {
        let (rows, cells) = self.block.body(&self.sheet);
        let (Some(first), Some(last), Some(&index)) = (rows.first(), rows.last(), cells.first()) else { return Ok(()) };
        let wanted = match (rows, size) {
            ([_, second, ..], _) if self.block.marked => second.len().min(first.len()) * rows.len(),
            ([_], Some(size)) => area(size),
            ([_], None) if cells.len() > 9 && !self.block.marked => cells.len().isqrt().pow(2),
            _ => return Ok(()),
        };
        let extra = cells.len().saturating_sub(wanted);
        if !(1..=4).contains(&extra) || wanted < 4 || self.used_sides.with_area(cells.len()).is_some() {
            return Ok(());
        }
        let next_line = self.sheet.cells.line();
        let follows_index = self.dropped == Dropped::Index(index.wrapping_sub(1));
        let is_column = self.dropped == Dropped::LastNumber || next_line.len() == cells.len();
        let counts_on =
            follows_index || (next_line.len() == cells.len() && next_line.first() == Some(&index.wrapping_add(1)));
        let mut is_board = |cells: &[Label]| Contents::of(cells, self.scratch).is_numbered_from_zero(cells.len());
        // A line that is a whole board as it stands has a shape to be told, unless an index has led up to it.
        if is_board(cells) && !follows_index {
            return Ok(());
        }
        let is_longer = |row: usize| rows.len() == 1 || row * rows.len() > wanted;
        let after_index = is_longer(first.len()) && is_board(cells.span(1..wanted + 1));
        let before_number = is_longer(last.len()) && extra == 1 && is_board(cells.span(0..wanted));
        let front = match (after_index, before_number) {
            (true, _) if counts_on => 1,
            (true, false) if extra == 1 => 1,
            (false, true) if is_column => 0,
            (true, true) => {
                let template = "the first number may be an index, or the last a note; put a colon after an index, \
                                and # before a note";
                return Err(Fault::new(template, &[]));
            }
            _ => return Ok(()),
        };
        if last.len() > extra - front {
            self.dropped = if front == 1 { Dropped::Index(index) } else { Dropped::LastNumber };
            self.index = (front == 1).then_some(index);
            let held = self.sheet.rows.held().len();
            self.sheet.trim(held - rows.len()..held, front, extra - front);
        }
        Ok(())
    }

    /// Gives the cells their final labels, and finds the blank.
    pub(super) fn settle_labels(&mut self, shape: &Shape, is_goal: bool, line: u32) -> Result<Found, Fault> {
        let board = self.board.span_mut(0..area(shape.size));
        let blank = &self.lexer.blank;
        let marks = self.block.marks;
        if marks.any && !is_goal {
            return Err(any_on_board());
        }
        if marks.letters && (marks.numbers || marks.blank_spellings & SPELLED_X != 0) {
            let template = "some rows have letters for tiles and some do not; end each row with /, and use one kind";
            return Err(Fault::new(template, &[]));
        }
        let shift = u16::from(blank.frees_zero() && board.contains(&TILE_ZERO));
        for label in board.iter_mut().filter(|label| shift > 0 && (1..ANY).contains(label)) {
            *label = if *label == TILE_ZERO { 1 } else { *label + shift };
        }
        if self.options.positions {
            place_tiles(board, self.scratch)?;
        }
        let contents = Contents::of(board, self.scratch);
        if self.given.size.is_none() && self.block.comments.completes(&contents) {
            return Err(CommentCells::fault());
        }
        // With every number from 1 and no blank, the largest is the blank. One row or column is more likely a scrap.
        let is_block = shape.size.0.min(shape.size.1) > 1;
        let mut blank_number = (marks.blank_spellings == SPELLED_AS_NUMBER).then_some(0);
        if contents.blanks == 0 && !blank.is_given() && contents.is_consecutive() && is_block && !marks.letters {
            blank_number = Some(contents.largest as u16);
            board.iter_mut().filter(|label| usize::from(**label) == contents.largest).for_each(|label| *label = BLANK);
        } else if contents.blanks == 0 && !marks.any {
            return Err(no_blank("the board has no blank, and a space is not one; write it as 0"));
        }
        let assumed = Assumed {
            goal: !self.options.repeats && self.options.puzzle.is_none(),
            blank: blank_number.filter(|_| !blank.is_given()),
            square: shape.is_guess.then_some(shape.size.0),
            tiles: !self.options.positions,
        };
        Ok(Found { size: shape.size, line, shift, has_goal: false, assumed, index: self.index })
    }

    /// Checks a board that has no goal of its own.
    pub(super) fn check_labels(&mut self, shape: &Shape, shift: u16) -> Result<(), Fault> {
        let board = self.board.span(0..area(shape.size));
        if let Some(puzzle) = &self.options.puzzle {
            return check_against(puzzle, shape.size, board, shift, self.scratch);
        }
        let contents = Contents::of(board, self.scratch);
        let whole = contents.is_whole(board.len());
        let empty = shape.empty_fields;
        if empty > 0 && (empty != contents.blanks || empty > 2 || (empty == 2 && !whole)) {
            let template = "an empty cell may be a blank, a wall or a missing tile; write a blank as 0 and a wall as =";
            return Err(Fault::new(template, &[]));
        }
        if self.block.marks.blank_spellings.count_ones() > 1 {
            let template = "blanks are written in two ways, so one may be a wall or a missing tile; \
                            write a blank as 0 and a wall as =";
            return Err(Fault::new(template, &[]));
        }
        if whole || self.given.repeats {
            return Ok(());
        }
        self.check_extent(shape, &contents)?;
        if self.given.any_labels {
            return Ok(());
        }
        let board = self.board.span(0..area(shape.size));
        contents.check_repeats(board, shift, self.scratch)?;
        let missing = missing_label(board, self.scratch).unwrap_or(shift) - shift;
        let template = "tile % is missing, so a label may be mistyped or a row lost";
        Err(Fault::new(template, &[missing.into()]).with(Remedy::GoalBoard))
    }

    /// Refuses a board whose labels do not show that it is whole, if its layout does not either.
    fn check_extent(&mut self, shape: &Shape, contents: &Contents) -> Result<(), Fault> {
        if self.given.size.is_some() || self.block.stated_size().is_some() || (self.block.marked && shape.size.1 > 1) {
            return Ok(());
        }
        let rows = self.block.body(&self.sheet).0;
        let width = usize::from(shape.size.0);
        let below = self.board.span(width..area(shape.size));
        let may_have_header = Contents::of(below, self.scratch).is_numbered_from_zero(below.len());
        let may_be_stack = contents.blanks > 1
            && (contents.tiles == contents.largest * contents.blanks
                || rows.len().checked_rem(contents.blanks) == Some(0));
        let has_empty_column = rows.len() > 1 && rows.iter().all(|row| row.fields() > width);
        let template = if contents.has_repeats() && (may_be_stack || may_have_header) {
            "labels repeat, so this may be several boards, or the first row may be a header; \
             put empty lines between boards, and # before a header"
        } else if self.given.any_labels && (self.block.doubt || has_empty_column) {
            "labels repeat or are missing, so the board's rows and columns are in doubt; end each row with /"
        } else {
            return Ok(());
        };
        Err(Fault::new(template, &[]).with(Remedy::Size))
    }
}

/// Turns each tile's cell, from the blank's on, into each cell's tile.
fn place_tiles(board: &mut [Label], scratch: &mut [Label]) -> Result<(), Fault> {
    if !Contents::of(board, scratch).is_numbered_from_zero(board.len()) {
        return Err(Fault::new("a list of positions must have each cell from 0 to % once", &[board.len() - 1]));
    }
    scratch.copy_in(board);
    for (tile, &cell) in scratch.iter().enumerate().take(board.len()) {
        board.put(cell, tile as Label);
    }
    Ok(())
}
