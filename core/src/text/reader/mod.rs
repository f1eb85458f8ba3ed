//! Reads a stream of boards.

mod pairing;
mod settle;

use super::block::{Block, Given, SizeForm, Step};
use super::caption::{Caption, Sides};
use super::fault::Fault;
use super::lexer::Lexer;
use super::line::Kind;
use super::remarks::{Assumed, Remarks};
use super::shape::{Size, area, lone_cell};
use super::sheet::Sheet;
use super::symbol::Decoder;
use super::word::BlankName;
use crate::base::arena::Arena;
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{BLANK, Grid, Label, MAX_SIDE};
use core::mem;
use pairing::{Last, Pairing, Purpose, lone_goal};
use settle::Dropped;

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
    /// Whether labels may repeat or leave gaps. With `own_goals`, that says that the user has given a goal, named or
    /// partial. Without it or `puzzle`, the text is itself a goal: `?` is read as [`ANY`](crate::ANY), and a goal with
    /// `?` needs no blank.
    pub repeats: bool,
    /// Whether a board may have a [goal](Board::goal) of its own, after `->` or under a caption such as `Goal:`. It
    /// stands over `puzzle`. A board then waits for the next line with cells, or for [`Reader::flush`]. Without this
    /// option, such a goal is a fault.
    pub own_goals: bool,
    /// Whether the text gives each tile's cell, from the blank's on, in place of each cell's tile.
    pub positions: bool,
    /// Whether every second board is the goal of the one before. It needs `own_goals`.
    pub pairs: bool,
    /// Whether to answer in spite of words that speak of a goal, a blank, a shape or positions, and were not used.
    pub ignore_unused: bool,
    /// The width and the height that a record states, as `width: 8` does in the text. Either may be 0 for none.
    pub sides: (u16, u16),
    /// What the rest of a record has spoken of.
    pub remarks: Option<&'a Remarks>,
}

impl ReaderOptions<'_> {
    /// Whether the text is itself a goal.
    fn is_goal(&self) -> bool {
        self.repeats && !self.own_goals && self.puzzle.is_none()
    }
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
    /// Its own goal, with its size and shift. The board suits it.
    pub goal: Option<&'a [Label]>,
    /// The number that stood before it on its line, and was taken for an index.
    pub index: Option<u16>,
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
    goal: &'a mut [Label],
    scratch: &'a mut [Label],
    given: Given,
    options: ReaderOptions<'a>,
    pairing: Pairing,
    /// The sides that the next board must have, and those that later ones of as many cells take too.
    stated_sides: Sides,
    used_sides: Sides,
    /// The last board that came out, which a remark after it may still put in doubt.
    last_board: Option<Found>,
    /// What was dropped from the last board that had too many numbers.
    dropped: Dropped,
    /// The index before the rows that were laid out last.
    index: Option<u16>,
    /// The number of boards that the text has announced, and the line that did.
    count: Option<(u32, u32)>,
    /// The boards and faults that have come out.
    results: u32,
    finished: bool,
}

/// A board in the reader's buffer.
#[derive(Clone, Copy)]
struct Found {
    size: Size,
    line: u32,
    shift: u16,
    has_goal: bool,
    assumed: Assumed,
    index: Option<u16>,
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
    /// A blank that is not one word, or `pairs` without `own_goals`, is [`Error::BadArgument`], and a size that is
    /// not the puzzle's is [`Error::BoardMismatch`].
    pub fn new(memory: &'a mut [u8], max_cells: usize, options: &ReaderOptions<'a>) -> Result<Self, Error> {
        Self::check_cells(max_cells)?;
        let goal_size = options.puzzle.map(|goal| (goal.width(), goal.height()));
        let size = options.size.or(goal_size);
        if let Some((width, height)) = size {
            Grid::new(width, height)?;
        }
        if options.pairs && !options.own_goals {
            return Err(Error::BadArgument);
        }
        if goal_size.is_some() && goal_size != size {
            return Err(Error::BoardMismatch);
        }
        let blank = BlankName::new(options.blank).ok_or(Error::BadArgument)?;
        let mut arena = Arena::new(memory);
        let (sheet, [board, goal, scratch]) = Self::layout(&mut arena, max_cells);
        arena.check()?;
        Ok(Self {
            decoder: Decoder::default(),
            lexer: Lexer::new(blank, size, options.own_goals, options.remarks.copied().unwrap_or_default()),
            sheet,
            block: Block::default(),
            board,
            goal,
            scratch,
            given: Given {
                size,
                repeats: options.puzzle.map_or(options.is_goal(), |goal| goal.has_repeats()),
                any_labels: options.repeats,
            },
            // The blank's name may not outlive this call.
            options: ReaderOptions { blank: &[], remarks: None, ..*options },
            pairing: Pairing::default(),
            stated_sides: Sides { width: options.sides.0, height: options.sides.1 },
            used_sides: Sides::default(),
            last_board: None,
            dropped: Dropped::Nothing,
            index: None,
            count: None,
            results: 0,
            finished: false,
        })
    }

    fn check_cells(max_cells: usize) -> Result<(), Error> {
        if (1..=Self::MAX_CELLS).contains(&max_cells) { Ok(()) } else { Err(Error::BadSize) }
    }

    fn layout(arena: &mut Arena<'a>, max_cells: usize) -> (Sheet<'a>, [&'a mut [Label]; 3]) {
        (Sheet::new(arena, max_cells), [arena.take(max_cells), arena.take(max_cells), arena.take(2 * max_cells)])
    }

    /// Takes bytes off the front of `text` until a board or a fault comes out. It gives none when `text` is used up
    /// and nothing is waiting. After [`Reader::finish`], text is ignored.
    pub fn read(&mut self, text: &mut &[u8]) -> Option<Result<Board<'_>, Fault>> {
        if self.finished {
            *text = &[];
        }
        let found = self.advance(text)?;
        Some(self.hand_out(found))
    }

    /// Gives a board that waits only because a goal might follow, so that someone who types it gets an answer. It gives
    /// none if a caption has shown that the text has goals. A goal that does follow is a fault.
    pub fn flush(&mut self) -> Option<Result<Board<'_>, Fault>> {
        let expects_goal = self.pairing.expects_goal || self.purpose(self.block.caption) != Purpose::Board;
        if expects_goal || !self.lexer.is_between_boards() {
            return None;
        }
        let found = self.stop_waiting()?;
        Some(self.hand_out(found))
    }

    /// The number of lines so far that were skipped as titles or notes. Empty lines, comments and drawn lines are not
    /// counted.
    pub fn skipped_lines(&self) -> u32 {
        self.lexer.skipped_lines
    }

    /// Ends the text. Call it until it gives none. A text with no board at all gives one fault.
    pub fn finish(&mut self) -> Option<Result<Board<'_>, Fault>> {
        // A space flushes a character that was cut short.
        let mut found = self.advance(&mut if self.decoder.is_idle() { &[] } else { &b" "[..] });
        if found.is_none() && !mem::replace(&mut self.finished, true) {
            self.lexer.finish(&mut self.sheet);
            found = self.advance(&mut &[][..]);
        }
        // A size line with no board after it may be meant for the one before.
        if let Some(size) = self.block.size_line.take_if(|size| found.is_none() && !size.held) {
            self.lexer.remarks.hear_size(size.sides, size.line);
        }
        let found = found.or_else(|| self.stop_waiting()).or_else(|| self.fault_at_end().map(Err))?;
        Some(self.hand_out(found))
    }

    fn fault_at_end(&mut self) -> Option<Fault> {
        if let Some(Err(fault)) = self.last_board.take().map(|board| self.check_remarks(board)) {
            return Some(fault);
        }
        if let Some(line) = self.pairing.unused_goal.take() {
            return Some(lone_goal().on_line(line));
        }
        if let Some((count, line)) = self.count.take().filter(|&(count, _)| count != self.results) {
            let template = "this line gives the size or the number of boards as %, but it fits neither; \
                            if it is no size, put # first";
            return Some(Fault::new(template, &[count as usize]).on_line(line));
        }
        let template = "no board found; write one as rows of numbers, such as 1 2 3/4 5 6/7 0 8";
        (self.results == 0).then(|| Fault::new(template, &[]).on_line(1))
    }

    /// Remembers a number before the first board that is not its size. If the text is over, it is checked at once.
    fn note_count(&mut self, size: Size) -> Result<(), Fault> {
        let line = self.block.size_line.filter(|line| line.form == SizeForm::Count && line.sides != size);
        let Some((count, line)) = self.block.count.zip(line) else { return Ok(()) };
        self.count = Some((count, line.line));
        if self.finished && count > 1 && self.sheet.rows.line().is_empty() {
            return self.fault_at_end().map_or(Ok(()), Err);
        }
        Ok(())
    }

    fn hand_out(&mut self, found: Result<Found, Fault>) -> Result<Board<'_>, Fault> {
        self.results = self.results.saturating_add(1);
        let found = found.and_then(|found| self.check_remarks(found));
        self.last_board = found.as_ref().ok().copied();
        let Found { size, line, shift, has_goal, index, .. } = found?;
        let cells = self.board.span(0..area(size));
        let goal = has_goal.then(|| self.goal.span(0..area(size)));
        Ok(Board { width: size.0, height: size.1, cells, line, shift, goal, index })
    }

    /// The rule: if text that could change the answer was not used, there is no answer.
    fn check_remarks(&self, found: Found) -> Result<Found, Fault> {
        if !self.options.ignore_unused {
            let assumed = Assumed { goal: found.assumed.goal && !found.has_goal, ..found.assumed };
            self.lexer.remarks.check(assumed).map_err(|fault| fault.on_line(found.line))?;
        }
        Ok(found)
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
                    self.lexer.push(character, &mut self.sheet);
                }
            }
            if let Some(found) = self.offer_line() {
                return Some(found);
            }
        }
    }

    /// Offers the lexer's finished line to the block.
    fn offer_line(&mut self) -> Option<Result<Found, Fault>> {
        let line = &self.lexer.line;
        let is_new =
            self.sheet.rows.held().is_empty() && line.caption != Caption::None && !self.block.caption.is_goal();
        let caption = if is_new { line.caption } else { self.block.caption };
        let given = self.given_for(caption, self.block.marks.any || line.marks.any);
        let kind = line.kind;
        let sides = line.sides;
        if matches!(kind, Kind::Row | Kind::Board)
            && self.purpose(caption) == Purpose::Board
            && matches!(self.pairing.last, Last::Waiting(..))
        {
            return self.stop_waiting();
        }
        let rows = match self.block.offer(line, given, &mut self.sheet, self.scratch) {
            Step::BoardFirst(rows) => return self.take_rows(rows),
            Step::NextAfterBoard => Some(self.sheet.rows.held().len()),
            Step::Next => None,
        };
        self.stated_sides = sides.or(self.stated_sides);
        self.lexer.next_line();
        self.take_rows(rows?)
    }

    /// Makes a board or a goal of the first held rows, and releases them.
    fn take_rows(&mut self, rows: usize) -> Option<Result<Found, Fault>> {
        let line = self.block.body(&self.sheet).0.first().map_or(self.lexer.line_number, |row| row.line);
        let given = self.given_for(self.block.caption, self.block.marks.any);
        let is_all = rows == self.sheet.rows.held().len();
        if !is_all {
            self.block.fault.get_or_insert(lone_cell());
        }
        let caption = self.block.caption;
        // One row of letters without a blank is a header, or moves.
        let is_title =
            rows == 1 && self.block.marks.letters && !self.block.marks.any && !self.sheet.cells.held().contains(&BLANK);
        let found = match (self.block.count, self.purpose(caption)) {
            _ if is_title => Ok(None),
            // The first board has a size line of its own.
            (Some(count), _) if rows == 1 && !is_all => {
                self.count = Some((count, line));
                Ok(None)
            }
            (_, Purpose::Board) => self.take_board(given, line),
            (_, Purpose::Goal) => self.take_goal(given, line),
            (_, Purpose::Unclear) => Err(self.take_unclear(line)),
        };
        // What directly follows a bad board may be the rest of it.
        let is_bad = found.is_err() || matches!(self.pairing.last, Last::Waiting(_, Err(_)));
        let doubt = is_bad && !self.block.gap;
        // Laying the board out may have dropped a header.
        self.sheet.release(if is_all { self.sheet.rows.held().len() } else { rows });
        self.block = self.block.rest(&self.sheet);
        self.block.doubt = doubt;
        if is_title {
            self.lexer.skipped_lines = self.lexer.skipped_lines.saturating_add(1);
            self.block.caption = if caption.is_goal() { caption } else { Caption::None };
        }
        found.map_err(|fault| fault.on_line(line)).transpose()
    }
}
