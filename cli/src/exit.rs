//! How the command ends.

use std::fmt::Display;
use std::io::{self, Write};

/// An exit code. Of several, the greatest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Answered = 0,
    /// The input was sound, but the time ran out or a test of it failed.
    Failed = 1,
    BadInput = 2,
    Interrupted = 130,
}

/// Why the command cannot go on.
#[derive(Clone, Debug)]
pub struct Failure {
    pub exit: Exit,
    /// Empty if there is nobody to tell.
    pub message: String,
}

pub type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    pub fn bad_input(message: impl Display) -> Self {
        Self { exit: Exit::BadInput, message: message.to_string() }
    }

    pub fn failed(message: impl Display) -> Self {
        Self { exit: Exit::Failed, message: message.to_string() }
    }

    /// Bad input, with the file or flag that it came from.
    pub fn at(place: impl Display, cause: impl Display) -> Self {
        Self::bad_input(format_args!("{place}: {cause}"))
    }

    pub fn report(self) -> Exit {
        if !self.message.is_empty() {
            warn(&self.message);
        }
        self.exit
    }
}

impl From<taquin_core::Error> for Failure {
    fn from(error: taquin_core::Error) -> Self {
        Self::bad_input(error)
    }
}

/// For errors of standard output. Those of a file go through [`Failure::at`].
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self { exit: Exit::Answered, message: String::new() },
            _ => Self::at("cannot write the output", error),
        }
    }
}

/// Writes a line to standard error, which may be closed.
pub fn warn(message: impl Display) {
    crate::progress::hidden(|| _ = writeln!(io::stderr(), "taquin: {message}"));
}
