//! Outcomes and errors as fixed numbers.

use core::ffi::c_char;
use taquin_core::{Error, Outcome, Progress};

/// What came of a call. TAQUIN_OK is 0, other outcomes are positive, and errors are negative.
pub type taquin_status = i32;

// The constants are `i32` so that cbindgen puts them first.

/// Done. A solution is proved shortest.
pub const TAQUIN_OK: i32 = 0;
/// No moves lead to the goal.
pub const TAQUIN_UNSOLVABLE: i32 = 1;
/// Every solution is longer than the move limit; or a work item has none.
pub const TAQUIN_OVER_LIMIT: i32 = 2;
/// The search has stopped for good, at a limit on its nodes or its depth. What it found still stands.
pub const TAQUIN_GAVE_UP: i32 = 3;
/// The budget, or the text, ran out. Call again to go on.
pub const TAQUIN_PAUSED: i32 = 4;
/// A series of items, solutions or boards has no more.
pub const TAQUIN_END: i32 = 5;
/// The solution is not proved shortest, but is within the options' ratio of the lower bound.
pub const TAQUIN_GOOD_ENOUGH: i32 = 6;

/// A pointer is NULL or misaligned, or its length is more than memory can hold.
pub const TAQUIN_BAD_POINTER: i32 = -1;
/// The handle is of another kind, was never initialised, or has been moved.
pub const TAQUIN_BAD_HANDLE: i32 = -2;
/// A struct_size is not set or ends inside a field, or a field from a later release is not zero.
pub const TAQUIN_BAD_STRUCT: i32 = -3;
/// An option or argument has a value that this call does not take.
pub const TAQUIN_BAD_ARGUMENT: i32 = -4;
/// The call came in the wrong order.
pub const TAQUIN_WRONG_STATE: i32 = -5;
/// A side is not from 1 to TAQUIN_MAX_SIDE, or a board does not have width * height cells.
pub const TAQUIN_BAD_SIZE: i32 = -6;
/// The puzzle has no blank.
pub const TAQUIN_NO_BLANK: i32 = -7;
/// The board's tiles, blanks or walls differ from the goal's.
pub const TAQUIN_BOARD_MISMATCH: i32 = -8;
/// An object's memory is too small.
pub const TAQUIN_MEMORY_TOO_SMALL: i32 = -9;
/// An output buffer is too small.
pub const TAQUIN_BUFFER_TOO_SMALL: i32 = -10;
/// The puzzle, or its solution, is past a limit of this call.
pub const TAQUIN_TOO_LARGE: i32 = -11;
/// A move does not slide a tile into a neighbouring blank.
pub const TAQUIN_ILLEGAL_MOVE: i32 = -12;
/// Text is unreadable or ambiguous.
pub const TAQUIN_BAD_TEXT: i32 = -13;
/// No table for this puzzle fits in the budget.
pub const TAQUIN_NO_TABLE_FITS: i32 = -14;
/// The bytes do not start as a table does.
pub const TAQUIN_NOT_A_TABLE: i32 = -15;
/// The table's format is newer than this release.
pub const TAQUIN_TABLE_TOO_NEW: i32 = -16;
/// The table is shorter than its header says.
pub const TAQUIN_TABLE_TRUNCATED: i32 = -17;
/// The table's contents contradict its checksum or each other.
pub const TAQUIN_TABLE_DAMAGED: i32 = -18;
/// The table was built for another grid, goal or metric.
pub const TAQUIN_TABLE_MISMATCH: i32 = -19;
/// The work item or the checkpoint is damaged, or belongs to another board.
pub const TAQUIN_BAD_WORK_ITEM: i32 = -20;
/// The library met a contradiction, and has no answer: a bug of its own, damaged memory, or an untrue lower bound.
pub const TAQUIN_INTERNAL_ERROR: i32 = -21;

/// The core's errors, from `TAQUIN_BAD_ARGUMENT` down.
const CORE_ERRORS: [Error; 18] = [
    Error::BadArgument,
    Error::WrongState,
    Error::BadSize,
    Error::NoBlank,
    Error::BoardMismatch,
    Error::MemoryTooSmall,
    Error::BufferTooSmall,
    Error::TooLarge,
    Error::IllegalMove,
    Error::BadText,
    Error::NoTableFits,
    Error::NotATable,
    Error::TableTooNew,
    Error::TableTruncated,
    Error::TableDamaged,
    Error::TableMismatch,
    Error::BadWorkItem,
    Error::Internal,
];

/// A status in words, for any number. The text is static, and never NULL.
#[unsafe(no_mangle)]
pub extern "C" fn taquin_status_message(status: taquin_status) -> *const c_char {
    message(status).as_ptr()
}

pub(crate) fn message(status: taquin_status) -> &'static core::ffi::CStr {
    match status {
        TAQUIN_OK => c"ok",
        TAQUIN_UNSOLVABLE => c"no moves lead to the goal",
        TAQUIN_OVER_LIMIT => c"every solution is longer than the move limit",
        TAQUIN_GAVE_UP => c"the search stopped at a limit on its nodes or its depth",
        TAQUIN_PAUSED => c"paused; call again to go on",
        TAQUIN_END => c"there are no more",
        TAQUIN_GOOD_ENOUGH => c"the solution is within the ratio that was asked for",
        TAQUIN_BAD_POINTER => c"a pointer is null or misaligned, or its length is impossible",
        TAQUIN_BAD_HANDLE => c"the handle is of another kind, was never initialised, or has been moved",
        TAQUIN_BAD_STRUCT => c"struct_size is wrong, or a field that this release does not know is set",
        _ => CORE_ERRORS
            .get(TAQUIN_BAD_ARGUMENT.wrapping_sub(status) as usize)
            .map_or(c"unknown status", |e| e.message()),
    }
}

/// A negative status.
#[derive(Clone, Copy)]
pub struct Refusal(pub taquin_status);

pub type Result<T> = core::result::Result<T, Refusal>;

impl From<Error> for Refusal {
    #[inline(never)]
    fn from(error: Error) -> Self {
        let index = CORE_ERRORS.iter().position(|&known| known == error);
        Self(index.map_or(TAQUIN_INTERNAL_ERROR, |index| TAQUIN_BAD_ARGUMENT - index as i32))
    }
}

/// What the core gives when it does not fail.
pub trait Success {
    fn status(self) -> taquin_status;
}

impl Success for () {
    fn status(self) -> taquin_status {
        TAQUIN_OK
    }
}

impl Success for taquin_status {
    fn status(self) -> taquin_status {
        self
    }
}

impl Success for Outcome {
    fn status(self) -> taquin_status {
        match self {
            Self::Solved => TAQUIN_OK,
            Self::Unsolvable => TAQUIN_UNSOLVABLE,
            Self::OverLimit => TAQUIN_OVER_LIMIT,
            Self::Paused => TAQUIN_PAUSED,
            Self::GoodEnough => TAQUIN_GOOD_ENOUGH,
            _ => TAQUIN_GAVE_UP,
        }
    }
}

impl Success for Progress {
    fn status(self) -> taquin_status {
        if self == Self::Done { TAQUIN_OK } else { TAQUIN_PAUSED }
    }
}

/// Runs the body of a C function.
#[inline(always)]
pub(crate) fn answer<T: Success>(body: impl FnOnce() -> Result<T>) -> taquin_status {
    body().map_or_else(|Refusal(status)| status, T::status)
}
