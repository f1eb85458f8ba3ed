//! One source as it is read: passes text to the core's reader, and what comes of it to the caller.

use super::entry::{Entry, Event, Problem, in_our_words};
use super::source::Source;
use crate::exit::{Failure, warn};
use crate::puzzle::Board;
use serde_json::Value;
use std::io::{self, BufRead, BufReader, Chain, Cursor, Read};
use std::ops::ControlFlow;
use taquin_core::Error;
use taquin_core::text::{self, Fault, Notation, Reader, ReaderOptions, Remarks};

/// Enough for the moves of a 255x255 board.
const MOST_TEXT: usize = 512 << 20;

/// A skipped line is listed with so much of its text.
const EXCERPT: usize = 80;

/// What the flags say of a file's records.
#[derive(Default)]
pub(super) struct RecordFlags {
    pub(super) column: Option<String>,
    pub(super) goal_column: Option<String>,
    pub(super) moves_column: Option<String>,
    /// Whether the first row is a header, if the user has said.
    pub(super) header: Option<bool>,
    /// `--size`, which unlike the size of `--goal` also binds a board with its own goal.
    pub(super) size: Option<(u16, u16)>,
    /// The notation of each record's moves, if they are wanted.
    pub(super) moves: Option<Notation>,
    pub(super) lists_skipped: bool,
}

/// Why reading ended early.
pub(super) enum Stop {
    /// The caller wants no more.
    Enough,
    Failed(String),
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Failed(error.to_string())
    }
}

pub(super) type Flow = Result<(), Stop>;

/// A board that the core has read.
pub(super) struct Found {
    pub(super) problem: Problem,
    line: u32,
    index: Option<u16>,
}

/// The bytes that were looked at, and then the rest.
pub(super) type Input<R> = Chain<Cursor<Vec<u8>>, BufReader<R>>;

pub(super) fn rejoin<R: Read>(mut head: Vec<u8>, mut rest: BufReader<R>) -> Input<R> {
    head.extend(rest.buffer());
    rest.consume(rest.buffer().len());
    Cursor::new(head).chain(rest)
}

/// Whether all that has come so far has been read.
pub(super) fn is_used_up<R>(input: &Input<R>) -> bool {
    let (head, rest) = input.get_ref();
    head.position() == head.get_ref().len() as u64 && rest.buffer().is_empty()
}

/// Appends the rest of a text that has to be in memory all at once.
pub(super) fn read_whole(bytes: &mut impl Read, text: &mut Vec<u8>) -> io::Result<()> {
    bytes.take(MOST_TEXT as u64 + 1).read_to_end(text)?;
    if text.len() > MOST_TEXT { Err(io::Error::other("the text is past the limit of 512M")) } else { Ok(()) }
}

/// One source as it is read.
pub(super) struct Stream<'a> {
    pub(super) flags: &'a RecordFlags,
    pub(super) source: &'a Source,
    pub(super) options: ReaderOptions<'a>,
    /// What the titles and comments between records have spoken of.
    pub(super) remarks: Remarks,
    memory: Vec<u8>,
    take: &'a mut dyn FnMut(Event) -> ControlFlow<()>,
    may_wait: bool,
    has_entries: bool,
}

impl<'a> Stream<'a> {
    pub(super) fn new(
        flags: &'a RecordFlags,
        source: &'a Source,
        options: ReaderOptions<'a>,
        take: &'a mut dyn FnMut(Event) -> ControlFlow<()>,
    ) -> Result<Self, Failure> {
        let mut memory = vec![0; Reader::size(Reader::MAX_CELLS)?];
        Reader::new(&mut memory, Reader::MAX_CELLS, &options).map_err(|error| match error {
            Error::BadArgument => Failure::at("--blank", "write one short word, such as -1, 16 or x"),
            _ => error.into(),
        })?;
        let remarks = Remarks::default();
        Ok(Self { flags, source, options, remarks, memory, take, may_wait: source.may_wait(), has_entries: false })
    }

    pub(super) fn finish(&mut self) -> Flow {
        if self.has_entries { Ok(()) } else { self.refuse(1, None, "no board found") }
    }

    /// Reads plain text that comes after so many lines.
    pub(super) fn text(&mut self, mut bytes: impl BufRead, lines_before: u32, may_wait: bool) -> Flow {
        let mut memory = std::mem::take(&mut self.memory);
        let remarks = self.remarks;
        let mut options: ReaderOptions = self.options;
        options.remarks = Some(&remarks);
        let mut reader = Reader::new(&mut memory, Reader::MAX_CELLS, &options).expect("the options have been tried");
        let mut line = lines_before;
        let mut start = Vec::new();
        let mut skipped = 0;
        loop {
            let mut piece = match bytes.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                piece => piece?,
            };
            let is_end = piece.is_empty();
            let available = piece.len();
            if self.flags.lists_skipped {
                piece = piece.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
                start.extend(piece.iter().take(EXCERPT.saturating_sub(start.len())));
            }
            let length = piece.len();
            let ends_line = is_end || piece.ends_with(b"\n");
            while let Some(found) = if is_end { reader.finish() } else { reader.read(&mut piece) } {
                self.give(own(found), lines_before)?;
            }
            line = line.saturating_add(ends_line.into());
            let more = reader.skipped_lines() - std::mem::replace(&mut skipped, reader.skipped_lines());
            self.skip(more, line, &String::from_utf8_lossy(&start))?;
            if is_end {
                break;
            } else if ends_line {
                start.clear();
            }
            bytes.consume(length);
            if may_wait && length == available {
                reader.flush().map_or(Ok(()), |found| self.give(own(found), lines_before))?;
                self.drained()?;
            }
        }
        self.memory = memory;
        Ok(())
    }

    /// The first boards of a short text.
    pub(super) fn parse(&mut self, text: &str, options: &ReaderOptions, most: usize) -> Vec<Result<Found, Fault>> {
        let mut reader =
            Reader::new(&mut self.memory, Reader::MAX_CELLS, options).expect("the options have been tried");
        let mut rest = text.as_bytes();
        let mut results = Vec::new();
        while let Some(found) = reader.read(&mut rest).map(own).or_else(|| reader.finish().map(own)) {
            results.push(found);
            if results.len() == most {
                break;
            }
        }
        results
    }

    /// The first two goals in a text, each made to suit the board.
    pub(super) fn parse_goal(&mut self, text: &str, board: &Board) -> Vec<Result<Board, String>> {
        let mut options = ReaderOptions::default();
        options.size = Some((board.width, board.height));
        options.blank = self.options.blank;
        options.positions = self.options.positions;
        options.repeats = true;
        let suit = |found: Result<Found, Fault>| found?.problem.board.suited_to(board);
        self.parse(text, &options, 2)
            .into_iter()
            .map(|found| suit(found).map_err(|fault| in_our_words(&fault)))
            .collect()
    }

    /// The cells of the board that a text is, if it is a sound one.
    pub(super) fn board_cells(&mut self, text: &str) -> Option<usize> {
        if text.bytes().filter(u8::is_ascii_digit).count() < 3 && !text.contains('/') {
            return None;
        }
        let mut options = self.options;
        // With any labels, most long numbers would pass.
        options.repeats &= !options.own_goals || text.contains(['/', '[']);
        options.pairs = false;
        options.ignore_unused = true;
        Some(self.parse(text, &options, 1).pop()?.ok()?.problem.board.cells.len())
    }

    /// Whether lines have no board, goal or size, so that a board after them is read as it is alone.
    pub(super) fn are_titles(&mut self, lines: &str) -> bool {
        let mut options = ReaderOptions::default();
        options.ignore_unused = true;
        let results = self.parse(&format!("{lines}\n\n1 2/3 0"), &options, 2);
        matches!(&results[..], [Ok(found)] if found.problem.board.cells == [1, 2, 3, 0])
    }

    fn give(&mut self, found: Result<Found, Fault>, lines_before: u32) -> Flow {
        match found {
            Ok(Found { problem, line, index }) => {
                self.entry(line.saturating_add(lines_before), index.map(Value::from), Ok(problem))
            }
            Err(fault) => self.refuse(fault.line().saturating_add(lines_before), None, &in_our_words(&fault)),
        }
    }

    pub(super) fn refuse(&mut self, line: u32, id: Option<Value>, cause: &str) -> Flow {
        // The user's text must not drive the terminal.
        self.entry(line, id, Err(Failure::bad_input(self.source.describe(line, &cause.replace(char::is_control, "?")))))
    }

    pub(super) fn entry(&mut self, line: u32, id: Option<Value>, problem: Result<Problem, Failure>) -> Flow {
        self.has_entries = true;
        self.send(Event::Entry(Entry { line, id, problem }))
    }

    /// Passes a title or a comment between records. Its words may still speak of them.
    pub(super) fn pass(&mut self, line: u32, text: &str) -> Flow {
        self.remarks.hear(&[text], line);
        let is_title = text.contains(char::is_alphanumeric) && !text.trim_start().starts_with('#');
        self.skip(is_title.into(), line, text)
    }

    /// Counts skipped lines. If they are to be listed, they come one at a time.
    fn skip(&mut self, lines: u32, line: u32, text: &str) -> Flow {
        if lines == 0 {
            return Ok(());
        }
        if self.flags.lists_skipped {
            let excerpt: String = text.trim().chars().take(EXCERPT).collect();
            warn(format_args!("{}: skipped: {}", self.source.place(line), excerpt.replace(char::is_control, " ")));
        }
        self.send(Event::Skipped(lines))
    }

    pub(super) fn drained(&mut self) -> Flow {
        if self.may_wait { self.send(Event::Drained) } else { Ok(()) }
    }

    fn send(&mut self, event: Event) -> Flow {
        if (self.take)(event).is_break() { Err(Stop::Enough) } else { Ok(()) }
    }
}

fn own(found: Result<text::Board, Fault>) -> Result<Found, Fault> {
    let text::Board { width, height, cells, shift, line, goal, index, .. } = found?;
    let copy = |cells: &[u16]| Board { width, height, cells: cells.to_vec(), shift };
    Ok(Found { problem: Problem::new(copy(cells), goal.map(copy)), line, index })
}
