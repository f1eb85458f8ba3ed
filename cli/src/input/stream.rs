//! Tells the format of a source from its first lines, and passes plain text to the core's reader.

use super::table::Head;
use super::{Entry, Event, Problem, Rules, Source, Wanted, in_our_words};
use crate::exit::{Failure, warn};
use crate::puzzle::Board;
use serde_json::Value;
use std::io::{self, BufRead, BufReader, Chain, Cursor, Read};
use std::ops::ControlFlow;
use taquin_core::Error;
use taquin_core::text::{self, Fault, Reader, ReaderOptions};

/// Enough for the moves of a 255x255 board.
const MOST_TEXT: usize = 512 << 20;

/// A header must come within so many lines, and so many bytes.
const HEAD_LINES: usize = 64;
const HEAD_BYTES: usize = 1 << 20;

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

/// A board with its line and its index, or a fault.
pub(super) type Found = Result<(Problem, (u32, Option<u16>)), Fault>;

/// The bytes that were looked at, and then the rest.
pub(super) type Input<R> = Chain<Cursor<Vec<u8>>, BufReader<R>>;

fn rejoin<R: Read>(mut head: Vec<u8>, mut rest: BufReader<R>) -> Input<R> {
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
pub fn read_whole(bytes: &mut impl Read, text: &mut Vec<u8>) -> io::Result<()> {
    bytes.take(MOST_TEXT as u64 + 1).read_to_end(text)?;
    if text.len() > MOST_TEXT { Err(io::Error::other("the text is past the limit of 512M")) } else { Ok(()) }
}

/// One source as it is read.
pub(super) struct Stream<'a> {
    pub(super) rules: &'a Rules,
    pub(super) source: &'a Source,
    pub(super) options: ReaderOptions<'a>,
    memory: Vec<u8>,
    take: &'a mut dyn FnMut(Event) -> ControlFlow<()>,
    may_wait: bool,
    has_entries: bool,
}

impl<'a> Stream<'a> {
    pub(super) fn read(
        rules: &'a Rules,
        source: &'a Source,
        wanted: Wanted,
        take: &'a mut dyn FnMut(Event) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let memory = vec![0; Reader::size(Reader::MAX_CELLS).expect("the largest board has a reader")];
        let (options, may_wait) = (rules.reader_options(wanted), source.may_wait());
        let mut stream = Self { rules, source, options, memory, take, may_wait, has_entries: false };
        let refusal = Reader::new(&mut stream.memory, Reader::MAX_CELLS, &options).err().map(|error| match error {
            Error::BadArgument => Failure::at("--blank", "write one short word, such as -1, 16 or x"),
            _ => error.into(),
        });
        if may_wait {
            (stream.take)(Event::Drained)?;
        }
        let failure = match refusal.map_or_else(|| source.open(), Err).map(|bytes| stream.any_format(bytes)) {
            Ok(Ok(())) => return ControlFlow::Continue(()),
            Ok(Err(Stop::Enough)) => return ControlFlow::Break(()),
            Ok(Err(Stop::Failed(cause))) => Failure::at(source.name(), cause),
            Err(failure) => failure,
        };
        (stream.take)(Event::Entry(Entry { line: 1, id: None, problem: Err(failure) }))
    }

    fn any_format(&mut self, mut bytes: BufReader<impl Read>) -> Flow {
        let (mut text, mut head, mut layout) = (Vec::new(), Head::default(), None);
        // Where the lines start that may be the beginning of JSON.
        let mut opening = 0;
        for _ in 0..HEAD_LINES {
            let start = text.len();
            if bytes.by_ref().take((HEAD_BYTES - start) as u64).read_until(b'\n', &mut text)? == 0 {
                break;
            }
            let mut marks =
                text[opening..].iter().filter(|byte| !byte.is_ascii_whitespace()).skip_while(|&&byte| byte == b'[');
            match (marks.next(), marks.next()) {
                (Some(b'{'), Some(b'"')) => {
                    self.json(rejoin(text, bytes))?;
                    return self.finish();
                }
                (None, _) | (Some(b'{'), None) => head.pass(),
                _ => match head.push(&String::from_utf8_lossy(&text[start..]), self) {
                    ControlFlow::Continue(()) => opening = text.len(),
                    ControlFlow::Break(found) => {
                        layout = found;
                        break;
                    }
                },
            }
        }
        // The core's reader knows what to do with a goal or a shape above a table.
        let layout = layout.filter(|layout| {
            let above = text.split_inclusive(|&byte| byte == b'\n').take(layout.title_lines());
            self.are_titles(&String::from_utf8_lossy(&text[..above.map(<[u8]>::len).sum()]))
        });
        let bytes = rejoin(text, bytes);
        match (layout, &self.rules.column) {
            (Some(layout), _) => self.table(bytes, layout).and_then(|()| self.finish()),
            (None, Some(column)) => {
                Err(Stop::Failed(format!("--column {column}: no header or record has that column")))
            }
            (None, None) => self.text(bytes, 0, self.may_wait),
        }
    }

    fn finish(&mut self) -> Flow {
        if self.has_entries { Ok(()) } else { self.refuse(1, None, "no board found") }
    }

    /// Reads plain text that comes after so many lines.
    pub(super) fn text(&mut self, mut bytes: impl BufRead, lines_before: u32, may_wait: bool) -> Flow {
        let (mut memory, options) = (std::mem::take(&mut self.memory), self.options);
        let mut reader = Reader::new(&mut memory, Reader::MAX_CELLS, &options).expect("the options have been tried");
        let (mut line, mut start, mut skipped) = (lines_before, Vec::new(), 0);
        loop {
            let mut piece = match bytes.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                piece => piece?,
            };
            let (is_end, available) = (piece.is_empty(), piece.len());
            if self.rules.lists_skipped {
                piece = piece.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
                start.extend(piece.iter().take(EXCERPT.saturating_sub(start.len())));
            }
            let (length, ends_line) = (piece.len(), is_end || piece.ends_with(b"\n"));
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
    pub(super) fn parse(&mut self, text: &str, options: &ReaderOptions, most: usize) -> Result<Vec<Found>, Error> {
        let mut reader = Reader::new(&mut self.memory, Reader::MAX_CELLS, options)?;
        let (mut rest, mut results) = (text.as_bytes(), Vec::new());
        while let Some(found) = reader.read(&mut rest).map(own).or_else(|| reader.finish().map(own)) {
            results.push(found);
            if results.len() == most {
                break;
            }
        }
        Ok(results)
    }

    /// Whether lines have no board, goal or shape, so that a board after them is read as it is alone.
    pub(super) fn are_titles(&mut self, lines: &str) -> bool {
        let results = self.parse(&format!("{lines}\n\n1 2/3 0"), &ReaderOptions::default(), 2);
        matches!(results.as_deref(), Ok([Ok((problem, _))]) if problem.board.cells == [1, 2, 3, 0])
    }

    fn give(&mut self, found: Found, lines_before: u32) -> Flow {
        match found {
            Ok((problem, (line, index))) => {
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

    /// Counts skipped lines. If they are to be listed, they come one at a time.
    pub(super) fn skip(&mut self, lines: u32, line: u32, text: &str) -> Flow {
        if lines == 0 {
            return Ok(());
        }
        if self.rules.lists_skipped {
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

/// A skipped line is listed with so much of its text.
const EXCERPT: usize = 80;

fn own(found: Result<text::Board, Fault>) -> Found {
    let text::Board { width, height, cells, shift, line, goal, is_partial, missing, index, .. } = found?;
    let copy = |cells: &[u16], is_partial| Board { width, height, cells: cells.to_vec(), shift, is_partial };
    let board = copy(cells, is_partial && goal.is_none());
    Ok((Problem { board, goal: goal.map(|goal| copy(goal, is_partial)), missing }, (line, index)))
}
