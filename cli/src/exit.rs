//! How the command ends.

use crate::units::bytes;
use std::fmt::Display;
use std::io::{self, Write};
use taquin_core::Error;

/// An exit code. Of several, the greatest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Answered = 0,
    /// The input was sound, but the time ran out or a test of it failed.
    Failed = 1,
    BadInput = 2,
}

/// What is to blame for a failure.
#[derive(Clone, Copy, Debug)]
pub enum Cause {
    Input,
    Memory,
    Bug,
}

/// Why the command, or one board, cannot go on.
#[derive(Clone, Debug)]
pub struct Failure {
    pub exit: Exit,
    pub cause: Cause,
    /// Empty if there is nobody to tell.
    pub message: String,
}

pub type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    pub fn bad_input(message: impl Display) -> Self {
        Self { exit: Exit::BadInput, cause: Cause::Input, message: message.to_string() }
    }

    pub fn failed(message: impl Display) -> Self {
        Self { exit: Exit::Failed, ..Self::bad_input(message) }
    }

    /// Bad input, with the file or flag that it came from.
    pub fn at(place: impl Display, cause: impl Display) -> Self {
        Self::bad_input(format_args!("{place}: {cause}"))
    }

    pub fn within(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    /// The `status` of a board that has failed so.
    pub fn status(&self) -> &'static str {
        match self.cause {
            Cause::Input => "invalid",
            Cause::Memory => "out-of-memory",
            Cause::Bug => "internal-error",
        }
    }

    pub fn report(self) -> Exit {
        if !self.message.is_empty() {
            warn(&self.message);
        }
        self.exit
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::MemoryTooSmall => Self { cause: Cause::Memory, ..Self::bad_input("not enough memory") },
            Error::Internal => Self { cause: Cause::Bug, ..Self::bad_input(error) },
            _ => Self::bad_input(error),
        }
    }
}

impl From<taquin_host::Error> for Failure {
    fn from(error: taquin_host::Error) -> Self {
        let lack = match error {
            taquin_host::Error::Core(error) => return error.into(),
            taquin_host::Error::Io(error) => return Self::bad_input(error),
            taquin_host::Error::Memory { needed } => format!("{} is needed", bytes(needed)),
            taquin_host::Error::Buffer { length } => format!("the search could get {}, and needs more", bytes(length)),
        };
        Self { cause: Cause::Memory, ..Self::at("not enough memory", lack) }
    }
}

/// For errors of standard output. Those of a file go through [`Failure::at`].
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self { exit: Exit::Answered, ..Self::bad_input("") },
            _ => Self::at("cannot write the output", error),
        }
    }
}

/// Writes a line to standard error, which may be closed.
pub fn warn(message: impl Display) {
    crate::progress::hidden(|| _ = writeln!(io::stderr(), "taquin: {message}"));
}
