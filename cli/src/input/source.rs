//! Where text comes from.

use crate::exit::{Failure, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, BufReader, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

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

    /// Whether reading may have to wait for a person or another program.
    pub fn may_wait(&self) -> bool {
        match self {
            Self::Stdin => true,
            Self::File(path) => !path.is_file(),
            Self::Text { .. } => false,
        }
    }

    /// The bytes as UTF-8, with LF for every line end. A byte order mark shows UTF-16.
    pub fn open(&self) -> Result<BufReader<impl Read>> {
        let bytes: Box<dyn Read> = match self {
            Self::Stdin => Box::new(io::stdin()),
            Self::File(path) => Box::new(File::open(path).map_err(|error| Failure::at(path.display(), error))?),
            Self::Text { text, .. } => Box::new(text.as_encoded_bytes()),
        };
        let bytes = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        Ok(BufReader::with_capacity(1 << 16, LineFeeds { bytes, after_return: false }))
    }

    pub fn name(&self) -> String {
        self.printable_name().into_owned()
    }

    fn printable_name(&self) -> Cow<'_, str> {
        match self {
            Self::Stdin => "stdin".into(),
            Self::File(path) => match path.to_str() {
                Some(name) if name.bytes().all(|byte| matches!(byte, b' '..=b'~')) => name.into(),
                // A file's name must not drive the terminal.
                _ => path.to_string_lossy().replace(char::is_control, "?").into(),
            },
            Self::Text { name, .. } => name.into(),
        }
    }

    /// `boards.txt:7`
    pub fn place(&self, line: u32) -> String {
        let mut place = Vec::new();
        let _ = self.write_place(&mut place, line);
        String::from_utf8_lossy(&place).into_owned()
    }

    /// [`Source::place`] with no allocation, for each answer of a batch.
    pub fn write_place(&self, out: &mut impl Write, line: u32) -> io::Result<()> {
        out.write_all(self.printable_name().as_bytes())?;
        if matches!(self, Self::Text { text, .. } if !text.as_encoded_bytes().contains(&b'\n')) {
            return Ok(());
        }
        out.write_all(b":")?;
        out.write_all(itoa::Buffer::new().format(line).as_bytes())
    }

    /// What is wrong on a line, and where.
    pub fn describe(&self, line: u32, fault: &str) -> String {
        match self {
            Self::Text { text, .. } if self.is_word() => {
                format!("{}: no such file; as text: {fault}", Self::File(text.into()).name())
            }
            _ => format!("{}: {fault}", self.place(line)),
        }
    }
}

/// Turns CR and CRLF into LF, so that every parser counts lines alike.
struct LineFeeds<R> {
    bytes: R,
    after_return: bool,
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.bytes.read(buffer)?;
            let mut kept = 0;
            if !self.after_return && !buffer[..length].contains(&b'\r') {
                return Ok(length);
            }
            for index in 0..length {
                let byte = buffer[index];
                buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                kept += usize::from(!(std::mem::replace(&mut self.after_return, byte == b'\r') && byte == b'\n'));
            }
            if kept > 0 || length == 0 {
                return Ok(kept);
            }
        }
    }
}
