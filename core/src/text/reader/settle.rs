//! Makes the held rows into a board: its shape first, and then its labels.

use super::{Found, Reader};
use crate::base::slices::Access;
use crate::puzzle::grid::{ANY, BLANK, Label, WALL};
use crate::text::block::{Given, SizeForm, SizeLine};
use crate::text::caption::{Caption, Force};
use crate::text::comment::CommentCells;
use crate::text::fault::{Fault, Remedy};
use crate::text::labels::{Contents, check_against, missing_label, no_blank};
use crate::text::shape::{Shape, Size, area, lay_out};
use crate::text::word::TILE_ZERO;

/// What the held rows are to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Board,
    /// A goal that may have `?`.
    Goal,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dropped {
    Nothing,
    Index(Label),
    LastNumber,
}

impl Reader<'_> {
    /// Lays the held rows out in `self.board`, and holds them to the size that the text gave.
    pub(super) fn shape(&mut self, given: Given) -> Result<Shape, Fault> {
        self.index = None;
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
        let in_words = self.sides.with_area(cells.len());
        let is_mention = self.sides.force == Force::Mentioned;
        let shape = lay_out(rows, cells, self.block.marked, size.or(in_words.filter(|_| !is_mention)), self.board)?;
        let (width, height) = shape.size;
        let sides = |(first, second): Size| [width, height, first, second].map(usize::from);
        if let Some(size) = size_line.filter(|size| ![(width, height), (height, width)].contains(&size.sides)) {
            let template =
                "the board is %x% but the line before it gives the size %x%; if that is no size, put # first";
            return Err(Fault::new(template, &sides(size.sides)).on_line(size.line));
        }
        let is_guess = size.is_none() && shape.is_flat && in_words.is_some_and(|size| size != shape.size);
        if is_guess {
            let template = "the cells would make a %x% board, but a title speaks of %x%; end each row with /";
            return Err(Fault::new(template, &sides(in_words.unwrap_or_default())).with(Remedy::Size));
        }
        self.check_stated_sides(shape.size)?;
        match self.size {
            Some(size) if size != shape.size => {
                Err(Fault::new("the board is %x% but the size was given as %x% (width x height)", &sides(size)))
            }
            _ => Ok(shape),
        }
    }

    /// Holds a board to the width and height that words have just stated.
    pub(super) fn check_stated_sides(&mut self, size: Size) -> Result<(), Fault> {
        if self.sides.force != Force::Stated {
            return Ok(());
        }
        self.sides.force = Force::Used;
        if self.sides.admit(size) {
            return Ok(());
        }
        let template = "the board reads as %x%, but the text states another width or height; \
                        state them before the board, or end each row with /";
        Err(Fault::new(template, &[size.0.into(), size.1.into()]))
    }

    /// Above rows of two cells, a size line looks like one more row. It is one if the others are a whole board.
    fn find_narrow_size_line(&mut self) {
        let (Some(sides), None, [first, rows @ ..]) =
            (self.block.first_sides, self.block.size_line, self.sheet.rows.held())
        else {
            return;
        };
        let cells = self.sheet.cells.held();
        let cells = cells.span(first.len()..cells.len());
        let height = rows.len() as u16;
        if [(2, height), (height, 2)].contains(&sides)
            && cells.len() == area(sides)
            && cells.contains(&2)
            && Contents::of(cells, self.scratch).is_whole(cells.len())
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
        if !(1..=4).contains(&extra) || wanted < 4 || self.sides.with_area(cells.len()).is_some() {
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
    pub(super) fn settle_labels(&mut self, shape: &Shape, role: Role, line: u32) -> Result<Found, Fault> {
        let board = self.board.span_mut(0..area(shape.size));
        let (blank, marks) = (&self.lexer.blank, self.block.marks);
        match role {
            Role::Board if marks.any => {
                let template = "'?' is not a tile, a blank or a wall; only a partial goal may have it";
                return Err(Fault::new(template, &[]));
            }
            Role::Goal if marks.label_of_any => {
                return Err(Fault::new("in a goal that may have ?, a label must be below %", &[blank.any().into()]));
            }
            _ => {}
        }
        let shift = u16::from(blank.frees_zero() && board.contains(&TILE_ZERO));
        for label in board.iter_mut().filter(|label| blank.frees_zero() && !matches!(label, &&mut (BLANK | WALL))) {
            *label = match *label {
                TILE_ZERO => 1,
                label if marks.any && label == blank.any() => ANY,
                label => label + shift,
            };
        }
        if self.positions {
            place_tiles(board, self.scratch)?;
        } else if self.block.caption == Caption::Positions {
            let template = "the caption says that this lists each tile's position, not each cell's tile";
            return Err(Fault::new(template, &[]).with(Remedy::Positions));
        }
        let contents = Contents::of(board, self.scratch);
        if self.given.size.is_none() && self.block.comments.completes(&contents) {
            return Err(CommentCells::fault());
        }
        // With every number from 1 and no blank, the largest is the blank. One row or column is more likely a scrap.
        let is_block = shape.size.0.min(shape.size.1) > 1;
        if contents.blanks == 0 && !blank.is_given() && contents.is_consecutive() && is_block {
            board.iter_mut().filter(|label| usize::from(**label) == contents.largest).for_each(|label| *label = BLANK);
        } else if contents.blanks == 0 && !marks.any {
            return Err(no_blank("the board has no blank, and a space is not one; write it as 0"));
        }
        Ok(Found {
            size: shape.size,
            line,
            shift,
            is_partial: marks.any,
            has_goal: false,
            missing: None,
            index: self.index,
        })
    }

    /// Checks a board that has no goal of its own, and notes a gap in its labels.
    pub(super) fn check_labels(&mut self, shape: &Shape, found: &mut Found) -> Result<(), Fault> {
        let board = self.board.span(0..area(shape.size));
        if let Some(puzzle) = &self.puzzle {
            return check_against(puzzle, shape.size, board, found.shift, self.scratch);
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
        if self.given.repeats {
            return Ok(());
        }
        contents.check_repeats(board, found.shift, self.scratch)?;
        if whole {
            return Ok(());
        }
        found.missing = missing_label(board, self.scratch).map(|label| label - found.shift);
        let rows = self.block.body(&self.sheet).0;
        let unsure = self.given.size.is_none() && self.block.stated_size().is_none();
        if unsure && rows.len() > 1 && rows.iter().all(|row| row.fields() > shape.size.0.into()) {
            return Err(Fault::new("a column is empty and tiles are missing; fill it in", &[]).with(Remedy::Size));
        }
        match self.block.doubt {
            Some(line) if unsure && (!self.block.marked || shape.size.1 == 1) => {
                let template = "tiles are missing, and line % may or may not be a row of this board; mend that line";
                Err(Fault::new(template, &[line as usize]).with(Remedy::Size))
            }
            _ => Ok(()),
        }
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
