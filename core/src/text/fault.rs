//! What is wrong with some text, and where.

use super::output::Output;
use crate::base::error::Error;
use core::fmt::{self, Write};
use heapless::Vec;

/// The most characters of the user's text that a message repeats.
const QUOTE: usize = 20;

/// The option that settles a [`Fault`]. Messages name no option, so that each front end can add this in its own words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Give the width and the height.
    Size = 1,
    /// If tiles are meant to be identical, or a label to be left out, give a goal.
    GoalBoard,
    /// If the blank has another name, give it.
    Blank,
    /// Choose [`Notation::Blank`](super::Notation::Blank) or [`Notation::Tile`](super::Notation::Tile).
    LetterNotation,
    /// Choose [`Notation::Slide`](super::Notation::Slide).
    SlideNotation,
    /// To push a line of tiles, choose [`Metric::Multi`](crate::Metric::Multi).
    MultiMetric,
    /// Read the text as a list of each tile's position.
    Positions,
    /// Take the goal out of the text, and give it as the goal.
    SeparateGoal,
    /// If each board is followed by its goal, read the text as pairs.
    Pairs,
    /// Give the goal.
    Goal,
}

/// Why a board or a move was refused: a kind, a line, a message with the facts, and perhaps a [`Remedy`].
///
/// The message is one line of printable ASCII, and says how to mend the text where that can be done.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    error: Error,
    remedy: Option<Remedy>,
    line: u32,
    /// The message, with `%` for each of the numbers in turn and `$` for the quote.
    template: &'static str,
    numbers: [u32; 4],
    quote: Vec<u8, { QUOTE + 3 }, u8>,
}

impl Fault {
    /// No message is longer than this many bytes.
    pub const MAX_LENGTH: usize = 255;

    #[cold]
    #[inline(never)]
    pub(super) fn new(template: &'static str, numbers: &[usize]) -> Self {
        let mut fault =
            Self { error: Error::BadText, remedy: None, line: 0, template, numbers: [0; 4], quote: Vec::new() };
        for (slot, &number) in fault.numbers.iter_mut().zip(numbers) {
            *slot = number.try_into().unwrap_or(u32::MAX);
        }
        fault
    }

    /// Adds the start of the user's text, with `?` for each character that is not printable ASCII.
    #[cold]
    #[inline(never)]
    pub(super) fn quoting(mut self, text: &[u8]) -> Self {
        let mut characters = text.iter().filter(|&&byte| byte & 0xC0 != 0x80);
        for &byte in characters.by_ref().take(QUOTE) {
            let _ = self.quote.push(if matches!(byte, b' '..=b'~') { byte } else { b'?' });
        }
        if characters.next().is_some() {
            while self.quote.push(b'.').is_ok() {}
        }
        self
    }

    #[cold]
    #[inline(never)]
    pub(super) fn of_kind(self, error: Error) -> Self {
        Self { error, ..self }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn with(self, remedy: Remedy) -> Self {
        Self { remedy: Some(remedy), ..self }
    }

    /// Sets the line, unless it is already known.
    #[cold]
    #[inline(never)]
    pub(super) fn on_line(self, line: u32) -> Self {
        if self.line == 0 { Self { line, ..self } } else { self }
    }

    /// The kind of fault: [`Error::BadText`], or a narrower one such as [`Error::IllegalMove`],
    /// [`Error::BoardMismatch`], [`Error::NoBlank`] or [`Error::TooLarge`].
    pub fn error(&self) -> Error {
        self.error
    }

    /// The option that would settle it, if there is one.
    pub fn remedy(&self) -> Option<Remedy> {
        self.remedy
    }

    /// Whether [`ReaderOptions::ignore_unused`](super::ReaderOptions::ignore_unused) would settle it too.
    pub fn is_about_unused_text(&self) -> bool {
        self.template.starts_with("unused text")
    }

    /// The line of the text, counted from 1, or 0 for a fault that came from no text. The message does not repeat it.
    pub fn line(&self) -> u32 {
        self.line
    }

    /// Writes as much of the message as fits in `text`, and returns its whole length. No NUL is added.
    pub fn write(&self, text: &mut [u8]) -> usize {
        let mut output = Output::new(text);
        let mut numbers = self.numbers.iter();
        for byte in self.template.bytes() {
            match byte {
                b'%' => output.number(numbers.next().copied().unwrap_or_default()),
                b'$' => self.quote.iter().for_each(|&byte| output.byte(byte)),
                _ => output.byte(byte),
            }
        }
        output.length
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = [0; Self::MAX_LENGTH];
        let length = self.write(&mut text);
        text.iter().take(length).try_for_each(|&byte| formatter.write_char(byte.into()))
    }
}

impl core::error::Error for Fault {}
