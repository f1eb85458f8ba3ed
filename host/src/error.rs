//! Why a call of the host failed.

use std::{fmt, io};

/// Why a call of the host failed.
#[derive(Debug)]
pub enum Error {
    /// The solver refused the input.
    Core(taquin_core::Error),
    /// The system refused a block of memory.
    Memory {
        /// The block's bytes.
        needed: usize,
    },
    /// The board does not fit in the largest buffer that could be had.
    Buffer {
        /// That buffer's bytes.
        length: usize,
    },
    /// A file could not be read.
    Io(io::Error),
}

/// What a call of the host gives.
pub type Result<T> = std::result::Result<T, Error>;

impl From<taquin_core::Error> for Error {
    fn from(error: taquin_core::Error) -> Self {
        Self::Core(error)
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Core(error) => error.fmt(formatter),
            Self::Memory { needed } => write!(formatter, "not enough memory: {needed} bytes are needed"),
            Self::Buffer { length } => write!(formatter, "not enough memory: the board needs over {length} bytes"),
            Self::Io(error) => error.fmt(formatter),
        }
    }
}

impl std::error::Error for Error {}
