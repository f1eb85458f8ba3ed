//! Why a call was refused.

use core::ffi::CStr;
use core::fmt;

/// Why a call was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A side is 0 or over [`MAX_SIDE`](crate::MAX_SIDE), or a board's length is not width × height.
    BadSize,
    /// The goal has no blank.
    NoBlank,
    /// The board's walls, tiles or blanks are not the goal's.
    BoardMismatch,
    /// The memory given to an object is less than its size function asks for.
    MemoryTooSmall,
    /// An output buffer cannot hold the result.
    BufferTooSmall,
    /// The puzzle, or its solution, is past a limit of this call.
    TooLarge,
    /// An option or argument has a value that this call does not take.
    BadArgument,
    /// The object is not in the state that this call needs.
    WrongState,
    /// A move does not slide a tile into a neighbouring blank.
    IllegalMove,
    /// Text could not be read.
    BadText,
    /// No table for this puzzle fits in the budget.
    NoTableFits,
    /// The bytes do not start as a table does.
    NotATable,
    /// The table's format is newer than this release.
    TableTooNew,
    /// The table is shorter than its header says.
    TableTruncated,
    /// The table's contents contradict its checksum or each other.
    TableDamaged,
    /// The table was built for another grid, goal or metric.
    TableMismatch,
    /// The work item or the checkpoint is damaged, or belongs to another board.
    BadWorkItem,
    /// The library broke one of its own invariants, and so has no answer.
    Internal,
}

impl Error {
    /// The cause in words, ending in a NUL so that C can use it too.
    pub const fn message(self) -> &'static CStr {
        match self {
            Self::BadSize => c"each side must be 1 to 255, and a board must have width x height cells",
            Self::NoBlank => c"the puzzle has no blank",
            Self::BoardMismatch => c"the board's tiles, blanks or walls differ from the goal's",
            Self::MemoryTooSmall => c"the memory is smaller than the size function asks for",
            Self::BufferTooSmall => c"the output buffer is too small",
            Self::TooLarge => c"the puzzle or its solution is past this call's size limit",
            Self::BadArgument => c"an option or argument has a value that this call does not take",
            Self::WrongState => c"the call came in the wrong order",
            Self::IllegalMove => c"a move does not slide a tile into a neighbouring blank",
            Self::BadText => c"the text could not be read",
            Self::NoTableFits => c"no table for this puzzle fits in the memory budget",
            Self::NotATable => c"not a taquin table",
            Self::TableTooNew => c"the table's format is newer than this release of taquin",
            Self::TableTruncated => c"the table is cut short",
            Self::TableDamaged => c"the table is damaged",
            Self::TableMismatch => c"the table is for another grid, goal or metric",
            Self::BadWorkItem => c"the work item or checkpoint is damaged or belongs to another board",
            Self::Internal => {
                c"taquin met a contradiction, and has no answer: a bug, damaged memory or an untrue lower bound"
            }
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.message().to_str().unwrap_or_default())
    }
}

impl core::error::Error for Error {}
