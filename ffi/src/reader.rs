//! The reader object.

use crate::fault::{explain, taquin_fault};
use crate::handle::{Object, exclusive, measure, optional, place};
use crate::pointers::{items, output};
use crate::puzzle::taquin_puzzle;
use crate::status::{TAQUIN_END, TAQUIN_OK, TAQUIN_PAUSED, taquin_status};
use crate::versioned::{Fields, flag, given, read_options, versioned};
use core::ffi::{c_char, c_void};
use taquin_core::Error;
use taquin_core::text::{Board, Fault, Reader, ReaderOptions};

/// Reads boards, written in any of the usual ways, from UTF-8 that comes in pieces of any size.
///
/// A bad board gives an error and a fault, and reading goes on with the next. A board may come out only after the line
/// that follows it, since that line can be another row.
pub struct taquin_reader {
    reader: Reader<'static>,
    finished: bool,
}

impl Object for taquin_reader {
    const KIND: [u8; 4] = *b"read";
}

/// What the user has said about the boards.
#[repr(C)]
pub struct taquin_reader_options {
    pub struct_size: u32,
    /// The cells of the largest board to read, walls included. 0: any board.
    pub max_cells: u32,
    /// The width of every board. 0, with a height of 0: the text decides.
    pub width: u16,
    pub height: u16,
    /// 1: labels may repeat or leave gaps. With `own_goals`, that says that the user has given a goal, named or
    /// partial. Without it or `puzzle`, the text is itself a goal: `?` is TAQUIN_ANY, and a goal with `?` needs no blank.
    pub repeats: u32,
    /// If not NULL, every board must have this puzzle's size, walls, blanks and tiles.
    pub puzzle: *const taquin_puzzle,
    /// The word that stands for the blank, such as "-1". Unless it is "0", 0 is then a tile.
    pub blank: *const c_char,
    /// 0: the usual words.
    pub blank_length: usize,
    /// 1: a board may have its own goal, after `->` or under a caption such as "Goal:", which stands over `puzzle`. A
    /// board then waits for the next line with cells, or for the end. 0: such a goal is a fault.
    pub own_goals: u32,
    /// 1: the text gives each tile's cell, from the blank's on, in place of each cell's tile.
    pub positions: u32,
    /// 1: every second board is the goal of the one before. It needs `own_goals`.
    pub pairs: u32,
    /// 1: answer in spite of words that speak of a goal, a blank, a shape or positions, and were not used. Their faults
    /// start with "unused text".
    pub ignore_unused: u32,
}
versioned!(
    taquin_reader_options: max_cells, width, height, repeats, puzzle, blank, blank_length, own_goals, positions, pairs,
    ignore_unused
);

impl taquin_reader_options {
    fn max_cells(&self) -> usize {
        given(self.max_cells as usize).unwrap_or(Reader::MAX_CELLS)
    }
}

/// A board that was read. It has a blank, and matches the options.
#[repr(C)]
pub struct taquin_board {
    pub struct_size: u32,
    /// The line of its first row, counted from 1.
    pub line: u32,
    pub width: u16,
    pub height: u16,
    /// What was added to each tile's label: 1 if the text has a tile 0, and otherwise 0.
    pub shift: u32,
    /// The labels. They are in the reader's memory, and last until its next call.
    pub cells: *const u16,
    /// Its own goal, which has its size and shift and lasts as long; or NULL.
    pub goal: *const u16,
}
versioned!(taquin_board: line, width, height, shift, cells, goal);

/// The memory that a reader needs. It depends only on `max_cells`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_reader_size(options: *const taquin_reader_options, size: *mut usize) -> taquin_status {
    measure::<taquin_reader>(size, || Ok(Reader::size(read_options(options)?.max_cells())?))
}

/// Makes a reader for one text in `memory`. It borrows the options' puzzle, and copies the rest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_reader_init(
    memory: *mut c_void,
    length: usize,
    options: *const taquin_reader_options,
    reader: *mut *mut taquin_reader,
) -> taquin_status {
    place(memory, length, reader, |memory| {
        let (options, mut settings) = (read_options(options)?, ReaderOptions::default());
        settings.size = given((options.width, options.height));
        settings.repeats = flag(options.repeats)?;
        settings.own_goals = flag(options.own_goals)?;
        settings.positions = flag(options.positions)?;
        settings.pairs = flag(options.pairs)?;
        settings.ignore_unused = flag(options.ignore_unused)?;
        settings.puzzle = optional(options.puzzle)?.map(|puzzle| puzzle.0);
        settings.blank = items(options.blank.cast(), options.blank_length)?;
        Ok(taquin_reader { reader: Reader::new(memory, options.max_cells(), &settings)?, finished: false })
    })
}

/// Reads `*used` bytes off the front of `text`, until a board (TAQUIN_OK) or a fault (an error) comes out.
///
/// Call it again with the rest, even if that is empty, until TAQUIN_PAUSED asks for the next piece. `fault` may be
/// NULL. It keeps no pointer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_reader_read(
    reader: *mut taquin_reader,
    text: *const c_char,
    length: usize,
    used: *mut usize,
    board: *mut taquin_board,
    fault: *mut taquin_fault,
) -> taquin_status {
    let (used, board) = (output(used), Fields::output(board));
    explain(fault, || {
        let (used, board, mut text) = (used?, board?, items(text.cast(), length)?);
        let taquin_reader { reader, finished: false } = exclusive(reader)? else {
            return Err(Error::WrongState.into());
        };
        let found = reader.read(&mut text);
        *used = length - text.len();
        Ok(found.map_or(Ok(TAQUIN_PAUSED), |found| hand_out(found, board)))
    })
}

/// Ends the text, and gives what is still waiting. Call it until TAQUIN_END. A text with no board gives one fault.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_reader_finish(
    reader: *mut taquin_reader,
    board: *mut taquin_board,
    fault: *mut taquin_fault,
) -> taquin_status {
    let board = Fields::output(board);
    explain(fault, || {
        let (board, taquin_reader { reader, finished }) = (board?, exclusive(reader)?);
        *finished = true;
        Ok(reader.finish().map_or(Ok(TAQUIN_END), |found| hand_out(found, board)))
    })
}

unsafe fn hand_out(found: Result<Board, Fault>, board: Fields<taquin_board>) -> Result<taquin_status, Fault> {
    let Board { width, height, cells, line, shift, goal, .. } = found?;
    board.set(taquin_board {
        struct_size: 0,
        line,
        width,
        height,
        shift: shift.into(),
        cells: cells.as_ptr(),
        goal: goal.map_or(core::ptr::null(), <[u16]>::as_ptr),
    });
    Ok(TAQUIN_OK)
}
