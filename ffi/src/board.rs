//! Boards, moves and named goals: what needs no object.

use crate::fault::{explain, taquin_fault};
use crate::handle::optional;
use crate::pointers::{BAD_POINTER, Text, area, board_output, items, items_mut, output};
use crate::puzzle::taquin_puzzle;
use crate::status::{Result, answer, taquin_status};
use crate::versioned::choose;
use core::ffi::c_char;
use taquin_core::{Error, Goal, Metric, Move, fill_goal, text};

/// The label of an empty cell.
pub const TAQUIN_BLANK: u16 = 0;
/// The label of a cell that no tile can enter.
pub const TAQUIN_WALL: u16 = 0xFFFF;
/// In a goal, a cell that may hold anything: `?`. It is never a tile, and a board that has it is refused.
pub const TAQUIN_ANY: u16 = 0xFFFE;
/// The longest side of a grid.
pub const TAQUIN_MAX_SIDE: u16 = 255;

/// Each tile that slides is a move.
pub const TAQUIN_METRIC_SINGLE: u32 = 0;
/// A line of tiles that slides together, by one cell, is one move.
pub const TAQUIN_METRIC_MULTI: u32 = 1;

/// TAQUIN_GOAL_BLANK_ENDS for the 11-puzzle's diamond with two blanks, and otherwise TAQUIN_GOAL_BLANK_LAST.
pub const TAQUIN_GOAL_DEFAULT: u32 = 0;
/// The tiles row by row, then the blanks.
pub const TAQUIN_GOAL_BLANK_LAST: u32 = 1;
/// The blanks, then the tiles row by row.
pub const TAQUIN_GOAL_BLANK_FIRST: u32 = 2;
/// One blank, the tiles row by row, then the other blanks. It needs at least two.
pub const TAQUIN_GOAL_BLANK_ENDS: u32 = 3;
/// The tiles in a clockwise spiral from the top left, then the blanks.
pub const TAQUIN_GOAL_SNAIL: u32 = 4;
/// The tiles in rows that run right and left by turns, then the blanks.
pub const TAQUIN_GOAL_SNAKE: u32 = 5;

/// One tile sliding into a neighbouring blank.
#[repr(C)]
pub struct taquin_move {
    /// The tile's cell before the move.
    pub source: u16,
    /// The tile's cell after the move.
    pub target: u16,
}

const _: () = assert!(size_of::<taquin_move>() == size_of::<Move>() && align_of::<taquin_move>() == align_of::<Move>());

pub fn metric_of(constant: u32) -> Result<Metric> {
    choose(constant, &[Metric::Single, Metric::Multi])
}

pub(crate) fn shift_of(shift: u32) -> Result<u16> {
    Ok(shift.try_into().map_err(|_| Error::BadArgument)?)
}

/// Refuses two lists of `cells` labels that overlap.
fn require_apart(input: *const u16, output: *const u16, cells: usize) -> Result<()> {
    if input.addr().abs_diff(output.addr()) < cells * size_of::<u16>() { Err(BAD_POINTER) } else { Ok(()) }
}

/// Writes the goal that a TAQUIN_GOAL_* names, with the walls, labels and number of blanks of `board`.
///
/// If `board` is NULL, the goal has no walls, tiles from 1, and one blank (two for TAQUIN_GOAL_BLANK_ENDS). It cannot
/// work in place. A board with TAQUIN_ANY is TAQUIN_BOARD_MISMATCH. It keeps no pointer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_goal_arrange(
    name: u32,
    width: u16,
    height: u16,
    board: *const u16,
    goal: *mut u16,
) -> taquin_status {
    answer(|| {
        let cells = area(width, height)?;
        require_apart(board, goal, cells)?;
        let goal = board_output(goal, cells)?;
        let name = choose(
            name,
            &[Goal::Default, Goal::BlankLast, Goal::BlankFirst, Goal::BlankEnds, Goal::Snail, Goal::Snake],
        )?;
        let arranged = if board.is_null() {
            name.standard(width, height, goal)
        } else {
            name.arrange(width, height, items(board, cells)?, goal)
        };
        Ok(arranged.inspect_err(|_| goal.fill(0))?)
    })
}

/// Writes a board that is solved for `goal`, as a start for scrambling. A goal without TAQUIN_ANY is copied.
///
/// The TAQUIN_ANY cells get the lowest labels that the goal lacks, in reading order; but if the goal has no blank, the
/// last of them gets that. It cannot work in place. It keeps no pointer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_goal_fill(width: u16, height: u16, goal: *const u16, board: *mut u16) -> taquin_status {
    answer(|| {
        let cells = area(width, height)?;
        require_apart(goal, board, cells)?;
        let board = board_output(board, cells)?;
        Ok(fill_goal(items(goal, cells)?, board)?)
    })
}

/// Says in words what is wrong with a board that came as numbers, as a reader does for text.
///
/// The board must have the size, walls, blanks and tiles of `puzzle`. If that is NULL, it must have a blank and no
/// label twice. `scratch` has width * height items. `fault` may be NULL. It keeps no pointer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_board_check(
    width: u16,
    height: u16,
    board: *const u16,
    puzzle: *const taquin_puzzle,
    scratch: *mut u16,
    fault: *mut taquin_fault,
) -> taquin_status {
    explain(fault, || {
        let (cells, puzzle) = (area(width, height)?, optional(puzzle)?.map(|puzzle| puzzle.0));
        Ok(text::check_board(width, height, items(board, cells)?, puzzle, items_mut(scratch, cells)?))
    })
}

/// Says in words why a board does not suit a goal, which may be partial.
///
/// The board must have the goal's walls, a blank, and at least as many blanks and tiles of each label as the goal
/// names. `shift` is that of a board that was read, or 0. `scratch` has 2 * width * height items. `fault` may be NULL.
/// It keeps no pointer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_goal_check(
    width: u16,
    height: u16,
    board: *const u16,
    goal: *const u16,
    shift: u32,
    scratch: *mut u16,
    fault: *mut taquin_fault,
) -> taquin_status {
    explain(fault, || {
        let cells = area(width, height)?;
        let (board, goal) = (items(board, cells)?, items(goal, cells)?);
        Ok(text::check_goal(width, height, board, goal, shift_of(shift)?, items_mut(scratch, 2 * cells)?))
    })
}

/// Keeps the tiles of `goal` that `list` names, as in "1-4,9", and makes every other open cell TAQUIN_ANY.
///
/// "0" keeps the blanks. `shift` is that of a goal that was read, or 0; if it is 1, "0" is a tile and "_" keeps the
/// blanks. A label that the goal lacks is TAQUIN_BOARD_MISMATCH, and any error leaves the goal as it was. `scratch` has
/// 2 * width * height items. `fault` may be NULL. It keeps no pointer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_goal_keep_only(
    width: u16,
    height: u16,
    goal: *mut u16,
    list: *const c_char,
    length: usize,
    shift: u32,
    scratch: *mut u16,
    fault: *mut taquin_fault,
) -> taquin_status {
    explain(fault, || {
        let (cells, list) = (area(width, height)?, items(list.cast(), length)?);
        Ok(text::keep_only(width, items_mut(goal, cells)?, list, shift_of(shift)?, items_mut(scratch, 2 * cells)?))
    })
}

/// Writes a board or a goal in the plain form, such as "1 2 3/4 0 =". TAQUIN_ANY is `?`. It keeps no pointer.
///
/// TAQUIN_BOARD_TEXT_SIZE is always capacity enough. With TAQUIN_BUFFER_TOO_SMALL, `*length` is still the text's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_board_write(
    width: u16,
    height: u16,
    board: *const u16,
    text: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> taquin_status {
    answer(|| {
        // Both outputs are cleared before a bad one is reported.
        let (text, length) = (Text::output(text, capacity), output(length));
        let mut text = text?;
        let length = length?;
        *length = text::write_board(width, height, items(board, area(width, height)?)?, text.room())?;
        if text.end_at(*length) { Ok(()) } else { Err(Error::BufferTooSmall.into()) }
    })
}
