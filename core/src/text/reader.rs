//! Reads a stream of boards.

use super::block::{Block, Known, SizeLine, Step};
use super::fault::Fault;
use super::labels::{Stock, check_against};
use super::lexer::Lexer;
use super::remark::Remark;
use super::shape::{Shape, Size, area, lay_out};
use super::sheet::Sheet;
use super::symbol::Decoder;
use super::word::{BlankName, TILE_ZERO};
use crate::base::arena::Arena;
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{BLANK, Grid, Label, MAX_SIDE, WALL};
use core::mem;

/// What the user has said about the boards.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ReaderOptions<'a> {
    /// The width and height of every board.
    pub size: Option<(u16, u16)>,
    /// The word that stands for the blank, such as `-1` or `16`, or nothing for the usual ones.
    /// Unless it is `0`, 0 is then a tile: see [`Board::shift`].
    pub blank: &'a [u8],
    /// The puzzle, if its goal was given as a board. Every board must have its size, walls, blanks and tiles.
    pub puzzle: Option<Puzzle<'a>>,
    /// Whether any label may repeat, as when the text is itself a goal.
    pub repeats: bool,
}

/// A board that was read. It has a blank, and matches the options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Board<'a> {
    /// The number of columns.
    pub width: u16,
    /// The number of rows.
    pub height: u16,
    /// The labels, row by row.
    pub cells: &'a [Label],
    /// The line of its first row, counted from 1.
    pub line: u32,
    /// What was added to each tile's label: 1 if the text has a tile 0, and otherwise 0.
    pub shift: u16,
}

/// Reads boards, written in any of the usual ways, from UTF-8 that comes in pieces of any size.
///
/// A bad board gives a [`Fault`], and reading goes on with the next. A board may come out only after the line that
/// follows it, since that line can be another row.
///
/// ```
/// use taquin_core::text::{ReaderOptions, Reader};
///
/// let mut memory = vec![0; Reader::size(16)?];
/// let mut reader = Reader::new(&mut memory, 16, &ReaderOptions::default())?;
/// let mut boards = Vec::new();
/// for mut piece in [&b"1 2/3 0\n[[3, 1"[..], b"], [null, 2]]"] {
///     while let Some(board) = reader.read(&mut piece) {
///         boards.push(board?.cells.to_vec());
///     }
/// }
/// while let Some(board) = reader.finish() {
///     boards.push(board?.cells.to_vec());
/// }
/// assert_eq!(boards, [[1, 2, 3, 0], [3, 1, 0, 2]]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Reader<'a> {
    decoder: Decoder,
    lexer: Lexer,
    sheet: Sheet<'a>,
    block: Block,
    board: &'a mut [Label],
    scratch: &'a mut [Label],
    known: Known,
    goal: Option<Puzzle<'a>>,
    /// The line of text on which the lexer's finished line ended.
    line_number: u32,
    answered: bool,
    finished: bool,
}

/// A board in the reader's buffer.
struct Found {
    size: Size,
    line: u32,
    shift: u16,
}

impl<'a> Reader<'a> {
    /// The cells of the largest board there is.
    pub const MAX_CELLS: usize = MAX_SIDE as usize * MAX_SIDE as usize;

    /// The bytes of memory that [`Reader::new`] needs for boards of up to `max_cells` cells, walls included.
    pub fn size(max_cells: usize) -> Result<usize, Error> {
        Self::check_cells(max_cells).map(|()| Arena::measure(|arena| Self::layout(arena, max_cells)))
    }

    /// Starts on a text. It borrows the options' puzzle, and copies the rest.
    ///
    /// A blank that is not one word is [`Error::BadArgument`], and a size that is not the puzzle's is
    /// [`Error::BoardMismatch`].
    pub fn new(memory: &'a mut [u8], max_cells: usize, options: &ReaderOptions<'a>) -> Result<Self, Error> {
        Self::check_cells(max_cells)?;
        let goal_size = options.puzzle.map(|goal| (goal.width(), goal.height()));
        let size = options.size.or(goal_size);
        if let Some((width, height)) = size {
            Grid::new(width, height)?;
        }
        if goal_size.is_some() && goal_size != size {
            return Err(Error::BoardMismatch);
        }
        let blank = BlankName::new(options.blank).ok_or(Error::BadArgument)?;
        let mut arena = Arena::new(memory);
        let (sheet, board, scratch) = Self::layout(&mut arena, max_cells);
        arena.check()?;
        Ok(Self {
            decoder: Decoder::default(),
            lexer: Lexer::new(blank, size.is_none_or(|size| size.0 > 1 && area(size) <= 36)),
            sheet,
            block: Block::default(),
            board,
            scratch,
            known: Known { size, repeats: options.puzzle.map_or(options.repeats, |goal| goal.has_repeats()) },
            goal: options.puzzle,
            line_number: 1,
            answered: false,
            finished: false,
        })
    }

    fn check_cells(max_cells: usize) -> Result<(), Error> {
        if (1..=Self::MAX_CELLS).contains(&max_cells) { Ok(()) } else { Err(Error::BadSize) }
    }

    fn layout(arena: &mut Arena<'a>, max_cells: usize) -> (Sheet<'a>, &'a mut [Label], &'a mut [Label]) {
        (Sheet::new(arena, max_cells), arena.take(max_cells), arena.take(max_cells))
    }

    /// Takes bytes off the front of `text` until a board or a fault comes out. It gives none when `text` is used up
    /// and nothing is waiting. After [`Reader::finish`], text is ignored.
    pub fn read(&mut self, text: &mut &[u8]) -> Option<Result<Board<'_>, Fault>> {
        if self.finished {
            *text = &[];
        }
        let found = self.advance(text)?;
        Some(found.map(|found| self.view(&found)))
    }

    /// Ends the text. Call it until it gives none. A text with no board at all gives one fault.
    pub fn finish(&mut self) -> Option<Result<Board<'_>, Fault>> {
        // A space flushes a character that was cut short.
        let mut found = self.advance(&mut if self.decoder.is_idle() { &[] } else { &b" "[..] });
        if found.is_none() && !mem::replace(&mut self.finished, true) {
            self.line_number = self.lexer.line_number;
            self.lexer.finish(&mut self.sheet);
            found = self.advance(&mut &[][..]);
        }
        if !mem::replace(&mut self.answered, true) {
            let template = "no board found; write one as rows of numbers, such as 1 2 3/4 5 6/7 0 8";
            return Some(Err(Fault::new(template, &[]).on_line(1)));
        }
        Some(found?.map(|found| self.view(&found)))
    }

    fn view(&self, &Found { size, line, shift }: &Found) -> Board<'_> {
        Board { width: size.0, height: size.1, cells: self.board.span(0..area(size)), line, shift }
    }

    fn advance(&mut self, text: &mut &[u8]) -> Option<Result<Found, Fault>> {
        loop {
            while !self.lexer.ready {
                let (&byte, rest) = text.split_first()?;
                let (character, used) = self.decoder.push(byte);
                if used {
                    *text = rest;
                }
                if let Some(character) = character {
                    self.line_number = self.lexer.line_number;
                    self.lexer.push(character, &mut self.sheet);
                }
            }
            let step = self.block.offer(&self.lexer.line, self.line_number, self.known, &mut self.sheet, self.scratch);
            if !matches!(step, Step::BoardFirst(_)) {
                self.lexer.next_line();
            }
            match step {
                Step::Next => {}
                Step::NextAfterBoard => return Some(self.take_board(self.sheet.rows.held().len())),
                Step::BoardFirst(rows) => return Some(self.take_board(rows)),
            }
        }
    }

    /// Makes a board of the first held rows, and releases them.
    fn take_board(&mut self, rows: usize) -> Result<Found, Fault> {
        let line = self.block.body(&self.sheet).0.first().map_or(self.line_number, |row| row.line);
        let found = match self.block.fault.take() {
            Some(fault) => Err(fault),
            None if rows < self.sheet.rows.held().len() => {
                Err(Fault::new("a lone cell is neither a board nor the size of one; to skip it, put # first", &[]))
            }
            None => self
                .shape()
                .and_then(|shape| self.settle_labels(&shape).map(|shift| Found { size: shape.size, line, shift })),
        };
        let gap = self.block.gap;
        self.sheet.release(rows);
        self.block = self.block.rest(&self.sheet);
        // What directly follows a bad board may be the rest of it.
        self.block.doubt = (found.is_err() && !gap).then_some(line);
        self.answered = true;
        found.map_err(|fault| fault.on_line(line))
    }

    /// Lays the held rows out in `self.board`, and holds them to the size that the options or a size line gave.
    fn shape(&mut self) -> Result<Shape, Fault> {
        self.find_narrow_size_line();
        let (rows, cells) = self.block.body(&self.sheet);
        let size_line = self.block.size_line;
        let stated = size_line.filter(|size| size.ordered || size.sides.0 == size.sides.1).map(|size| size.sides);
        if let (Some(size), None, [_]) = (size_line, self.known.size, rows)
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
        let shape = lay_out(rows, cells, self.block.marked, self.known.size.or(stated), self.board)?;
        let (width, height) = shape.size;
        let sides = |(first, second): Size| [width, height, first, second].map(usize::from);
        if let Some(size) = size_line.filter(|size| ![(width, height), (height, width)].contains(&size.sides)) {
            let template =
                "the board is %x% but the line before it gives the size %x%; if that is no size, put # first";
            return Err(Fault::new(template, &sides(size.sides)).on_line(size.line));
        }
        match self.known.size {
            Some(size) if size != shape.size && self.goal.is_none() => {
                Err(Fault::new("the board is %x% but --size is %x% (width x height)", &sides(size)))
            }
            _ => Ok(shape),
        }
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
            && Stock::of(cells, self.scratch).is_whole(cells.len())
        {
            self.block.size_line = Some(SizeLine { sides, line: first.line, ordered: false, held: true });
        }
    }

    /// Finds the blank, checks the labels, and returns what was added to each.
    fn settle_labels(&mut self, shape: &Shape) -> Result<u16, Fault> {
        let board = self.board.span_mut(0..area(shape.size));
        let named_blank = self.lexer.blank.is_given();
        let shift = u16::from(self.lexer.blank.frees_zero() && board.contains(&TILE_ZERO));
        for label in board.iter_mut().filter(|label| shift > 0 && !matches!(label, &&mut (BLANK | WALL))) {
            *label = if *label == TILE_ZERO { 1 } else { *label + 1 };
        }
        let mut stock = Stock::of(board, self.scratch);
        if self.known.size.is_none() && self.block.remarks.completes(&stock) {
            return Err(Remark::fault());
        }
        // With every number from 1 and no blank, the largest is the blank. One row or column is more likely a scrap.
        if stock.blanks == 0 && !named_blank && stock.is_consecutive() && shape.size.0.min(shape.size.1) > 1 {
            board.iter_mut().filter(|label| usize::from(**label) == stock.largest).for_each(|label| *label = BLANK);
            stock = Stock::of(board, self.scratch);
        }
        stock.check_blank()?;
        if let Some(goal) = &self.goal {
            return check_against(goal, shape.size, board, shift, self.scratch).map(|()| shift);
        }
        let whole = stock.is_whole(board.len());
        let empty = shape.empty_fields;
        if empty > 0 && (empty != stock.blanks || empty > 2 || (empty == 2 && !whole)) {
            let template = "an empty cell may be a blank, a wall or a missing tile; write a blank as 0 and a wall as =";
            return Err(Fault::new(template, &[]));
        }
        if self.block.blank_spellings.count_ones() > 1 {
            let template = "blanks are written in two ways, so one may be a wall or a missing tile; \
                            write a blank as 0 and a wall as =";
            return Err(Fault::new(template, &[]));
        }
        if self.known.repeats {
            return Ok(shift);
        }
        stock.check_repeats(board, shift, self.scratch)?;
        let rows = self.block.body(&self.sheet).0;
        let unsure = !whole && self.known.size.is_none() && self.block.size_line.is_none();
        if unsure && rows.len() > 1 && rows.iter().all(|row| row.fields() > shape.size.0.into()) {
            return Err(Fault::new("a column is empty and tiles are missing; fill it in, or pass --size", &[]));
        }
        match self.block.doubt {
            Some(line) if unsure && (!self.block.marked || shape.size.1 == 1) => {
                let template = "tiles are missing, and line % may or may not be a row of this board; \
                                mend that line, or pass --size";
                Err(Fault::new(template, &[line as usize]))
            }
            _ => Ok(shift),
        }
    }
}
