//! Puts the workers' text back in the order of the input.

use crate::exit::{Failure, Result, warn};
use crate::{progress, signals};
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::mem::take;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use taquin_host::{Crew, lock};

/// A piece with more text waits for its turn and then streams, so a long solution is never copied whole.
const MOST_BUFFERED: usize = 256 << 10;

/// A worker that is so many bytes ahead of a slow board waits, and lends that board its core.
const MOST_EARLY: usize = 1 << 20;

pub struct Output<'a> {
    crew: &'a Crew,
    state: Mutex<State>,
    has_advanced: Condvar,
}

#[derive(Default)]
struct State {
    /// The number of the first board that is not wholly printed.
    turn: u64,
    /// The finished pieces that are waiting for their turn, by their first board.
    early: BTreeMap<u64, Text>,
    early_bytes: usize,
    failure: Option<Failure>,
}

#[derive(Default)]
struct Text {
    boards: usize,
    bytes: Vec<u8>,
    /// Each message for standard error, with the length of the bytes that come before it.
    warnings: Vec<(usize, String)>,
}

impl Text {
    fn size(&self) -> usize {
        size_of::<Self>()
            + self.bytes.capacity()
            + self.warnings.iter().map(|(_, message)| message.len()).sum::<usize>()
    }

    fn print(&mut self) -> io::Result<()> {
        let print =
            |bytes: &[u8]| progress::hidden(|| io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()));
        let mut start = 0;
        for (end, message) in take(&mut self.warnings) {
            print(&self.bytes[start..end])?;
            warn(message);
            start = end;
        }
        print(&self.bytes[start..])?;
        self.bytes.clear();
        Ok(())
    }
}

impl State {
    fn print(&mut self, text: &mut Text) {
        if self.failure.is_none() {
            self.failure = text.print().err().map(Failure::from);
        }
    }

    fn print_early(&mut self) {
        while let Some(mut text) = self.early.remove(&self.turn) {
            self.early_bytes -= text.size();
            self.print(&mut text);
            self.turn += text.boards as u64;
        }
    }
}

impl<'a> Output<'a> {
    pub fn new(crew: &'a Crew) -> Self {
        Self { crew, state: Mutex::default(), has_advanced: Condvar::new() }
    }

    /// Starts on the text of consecutive boards.
    pub fn piece(&self, first: u64) -> Piece<'_> {
        Piece { output: self, first, text: Text::default(), printing: Printing::AfterInterrupt }
    }

    pub fn finish(&self) -> Result<()> {
        lock(&self.state).failure.take().map_or(Ok(()), Err)
    }

    fn wait_until(&self, is_ready: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let mut state = lock(&self.state);
        while state.failure.is_none() && !is_ready(&state) {
            state = self.crew.waiting(|| self.has_advanced.wait(state)).unwrap_or_else(PoisonError::into_inner);
        }
        state
    }
}

/// The text of a run of boards.
pub struct Piece<'a> {
    output: &'a Output<'a>,
    first: u64,
    text: Text,
    printing: Printing,
}

/// An answer that is being printed stops at Ctrl-C, unless that is what ended its search.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Printing {
    UntilInterrupt,
    AfterInterrupt,
    CutShort,
}

impl Piece<'_> {
    pub fn begin_answer(&mut self) {
        self.printing = if signals::interrupted() { Printing::AfterInterrupt } else { Printing::UntilInterrupt };
    }

    pub fn warn(&mut self, message: String) {
        self.text.warnings.push((self.text.bytes.len(), message));
    }

    pub fn end_board(&mut self) {
        if std::mem::replace(&mut self.printing, Printing::AfterInterrupt) == Printing::CutShort {
            self.text.bytes.push(b'\n');
            self.warn("interrupted; the last answer is cut short".to_owned());
        }
        self.text.boards += 1;
    }

    pub fn boards(&self) -> usize {
        self.text.boards
    }

    /// Prints the text or leaves it for its turn. It breaks if nothing more can be printed.
    pub fn finish(self) -> ControlFlow<()> {
        let mut state = self.output.wait_until(|state| state.turn == self.first || state.early_bytes < MOST_EARLY);
        state.early_bytes += self.text.size();
        state.early.insert(self.first, self.text);
        state.print_early();
        self.output.has_advanced.notify_all();
        if state.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    #[cold]
    fn stream(&mut self) -> io::Result<()> {
        if signals::interrupted() && self.printing != Printing::AfterInterrupt {
            self.printing = Printing::CutShort;
            return Err(io::Error::other("interrupted"));
        }
        let mut state = self.output.wait_until(|state| state.turn == self.first);
        state.print(&mut self.text);
        if state.failure.is_some() { Err(io::ErrorKind::BrokenPipe.into()) } else { Ok(()) }
    }
}

impl Write for Piece<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.text.bytes.len() >= MOST_BUFFERED {
            self.stream()?;
        }
        self.text.bytes.extend_from_slice(bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
