//! Where text comes from.

use crate::exit::{Failure, Result};
use crate::puzzle::Board;
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use taquin_core::text::Fault;

pub enum Source {
    Stdin,
    File(PathBuf),
    /// An argument that is itself the text, and what messages call it.
    Text {
        text: OsString,
        name: String,
    },
}

impl Source {
    /// An argument is a file if there is one of that name.
    pub fn new(argument: &OsStr, name: impl Into<String>) -> Self {
        let is_missing = |error: io::Error| error.kind() != io::ErrorKind::PermissionDenied;
        match argument {
            _ if argument == "-" => Self::Stdin,
            _ if Path::new(argument).metadata().is_err_and(is_missing) => {
                Self::Text { text: argument.to_owned(), name: name.into() }
            }
            _ => Self::File(argument.into()),
        }
    }

    /// The sources that a list of boards and files stands for.
    pub fn list(arguments: &[OsString]) -> Result<Vec<Self>> {
        if arguments.is_empty() && io::stdin().is_terminal() {
            let advice = "pass one, as in '8 6 7/2 5 4/3 0 1', or a file, or - to type them";
            return Err(Failure::at("no board", advice));
        }
        let sources: Vec<_> = match arguments {
            [] => vec![Self::Stdin],
            [only] => vec![Self::new(only, "board")],
            _ => arguments.iter().zip(1..).map(|(text, number)| Self::new(text, format!("board {number}"))).collect(),
        };
        // One or two characters are no board, so the shell has split one that had no quotes round it.
        let is_split = arguments.iter().any(|text| (1..=2).contains(&text.len()))
            && arguments.iter().all(|text| !text.as_encoded_bytes().contains(&b' '))
            && sources.iter().all(|source| matches!(source, Self::Text { .. }) && !source.is_word());
        Ok(if is_split { vec![Self::joined(arguments, "board")] } else { sources })
    }

    /// The source that is one argument, or the text of several.
    pub fn joined(arguments: &[OsString], name: &str) -> Self {
        Self::new(&arguments.join(OsStr::new(" ")), name)
    }

    /// Whether this is text that was more likely meant as the name of a file or a goal.
    pub fn is_word(&self) -> bool {
        let Self::Text { text, .. } = self else { return false };
        let bytes = text.as_encoded_bytes();
        // The other letters may be packed cells.
        !bytes.iter().any(|byte| b" \t\n,;:[(".contains(byte))
            && bytes.iter().any(|byte| matches!(byte.to_ascii_lowercase(), b'g'..=b'w'))
            && (bytes.contains(&b'.') || bytes.iter().filter(|byte| byte.is_ascii_digit()).count() < 9)
    }

    /// Whether this is a spreadsheet, and the board could be the numbers of its columns.
    pub fn may_have_as_header(&self, board: &Board) -> bool {
        let Self::File(path) = self else { return false };
        let counts_up = |cells: &[u16]| cells.iter().zip(1..).all(|(&label, number)| u32::from(label) == number);
        path.extension().is_some_and(|end| end.eq_ignore_ascii_case("csv") || end.eq_ignore_ascii_case("tsv"))
            && matches!(&board.cells[..], [0, rest @ ..] if counts_up(rest))
    }

    /// Whether reading may have to wait for a person or another program.
    pub fn may_wait(&self) -> bool {
        match self {
            Self::Stdin => true,
            Self::File(path) => !path.is_file(),
            Self::Text { .. } => false,
        }
    }

    /// The bytes as UTF-8. A byte order mark shows UTF-16.
    pub fn open(&self) -> Result<impl Read> {
        let bytes: Box<dyn Read> = match self {
            Self::Stdin => Box::new(io::stdin()),
            Self::File(path) => Box::new(File::open(path).map_err(|error| Failure::at(path.display(), error))?),
            Self::Text { text, .. } => Box::new(text.as_encoded_bytes()),
        };
        Ok(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(bytes))
    }

    pub fn name(&self) -> String {
        match self {
            Self::Stdin => "stdin".to_owned(),
            // A file's name must not drive the terminal.
            Self::File(path) => path.to_string_lossy().replace(char::is_control, "?"),
            Self::Text { name, .. } => name.clone(),
        }
    }

    /// `boards.txt:7`
    pub fn place(&self, line: u32) -> String {
        match self {
            Self::Text { text, .. } if !text.as_encoded_bytes().contains(&b'\n') => self.name(),
            _ => format!("{}:{line}", self.name()),
        }
    }

    pub fn describe(&self, fault: &Fault) -> String {
        match self {
            Self::Text { text, .. } if self.is_word() => {
                format!("{}: no such file; as text: {fault}", Self::File(text.into()).name())
            }
            _ => format!("{}: {fault}", self.place(fault.line())),
        }
    }
}
