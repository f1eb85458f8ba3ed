//! How one move is spelled.

use super::fault::{Fault, Remedy};
use super::output::Output;
use super::word::digits;
use crate::base::slices::Access;
use crate::puzzle::grid::Direction;

/// A way to write moves.
///
/// Where several blanks or identical tiles would make a move ambiguous, `@` and the tile's cell follow it: `7R@4`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// The tile's label and its direction: `7R 3D`. `7R2` is tile 7 pushing the next, 2 tiles in all.
    #[default]
    Slide,
    /// The blank's directions, as judges write them: `LU`, and `L2` for `LL`.
    Blank,
    /// The tiles' directions, as speed-solvers write them: `RD`, and `R2` for `RR`.
    Tile,
    /// The tiles' labels: `7 3`. In [`Metric::Multi`](crate::Metric::Multi), the tile that pushes the others.
    Number,
}

impl Notation {
    /// `slide`, `blank`, `tile` or `number`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Slide => "slide",
            Self::Blank => "blank",
            Self::Tile => "tile",
            Self::Number => "number",
        }
    }

    pub(super) fn is_letters(self) -> bool {
        matches!(self, Self::Blank | Self::Tile)
    }

    /// Turns a tile's direction into the one that is written, and back.
    fn turn(self, direction: Direction) -> Direction {
        if self == Self::Blank { direction.opposite() } else { direction }
    }
}

/// A move as it is written: whichever of its facts the text gives. Of a line of tiles, it names the hindmost.
#[derive(Clone, Copy, Default)]
pub(super) struct Spelling {
    pub(super) label: Option<u32>,
    /// The way that the tiles go.
    pub(super) direction: Option<Direction>,
    pub(super) tiles: Option<u32>,
    pub(super) cell: Option<u32>,
}

fn name(direction: Direction) -> &'static [u8] {
    match direction {
        Direction::Up => b"UP",
        Direction::Left => b"LEFT",
        Direction::Right => b"RIGHT",
        Direction::Down => b"DOWN",
    }
}

/// The direction that `text` starts with, as a letter, a word or an arrow, and the text after it.
#[inline]
fn direction(text: &[u8]) -> Option<(Direction, &[u8])> {
    let (direction, rest) = match text {
        [b'U' | b'u', rest @ ..] => (Direction::Up, rest),
        [b'L' | b'l', rest @ ..] => (Direction::Left, rest),
        [b'R' | b'r', rest @ ..] => (Direction::Right, rest),
        [b'D' | b'd', rest @ ..] => (Direction::Down, rest),
        [0x80..=0xFF, ..] => return arrow(text),
        _ => return None,
    };
    let ending = name(direction).get(1..)?;
    match rest.split_at_checked(ending.len()) {
        Some((start, after_word)) if start.eq_ignore_ascii_case(ending) => Some((direction, after_word)),
        _ => Some((direction, rest)),
    }
}

fn arrow(text: &[u8]) -> Option<(Direction, &[u8])> {
    let arrows = [
        (Direction::Up, ["↑", "⬆"]),
        (Direction::Left, ["←", "⬅"]),
        (Direction::Right, ["→", "➡"]),
        (Direction::Down, ["↓", "⬇"]),
    ];
    arrows.into_iter().find_map(|(direction, arrows)| {
        let rest = arrows.into_iter().find_map(|arrow| text.strip_prefix(arrow.as_bytes()))?;
        // This selector makes an arrow an emoji.
        Some((direction, rest.strip_prefix("\u{FE0F}".as_bytes()).unwrap_or(rest)))
    })
}

/// The text after the spaces and the colon that part a tile from its direction, as in `7 down`.
fn after_label(text: &[u8]) -> &[u8] {
    let mut rest = text.strip_prefix(b":").unwrap_or(text);
    while let [b' ' | b'\t', after @ ..] = rest {
        rest = after;
    }
    rest
}

/// Whether the text starts with a `→` that stands between two moves, as in `U → U` and `7 → 4`, and so is no move.
fn starts_with_joining_arrow(text: &[u8]) -> bool {
    let Some(rest @ [b' ', ..]) = text.strip_prefix(" →".as_bytes()) else { return false };
    after_label(rest).first().is_some_and(u8::is_ascii_alphanumeric)
}

impl Spelling {
    /// The move that `text` starts with, and the text after it.
    fn read(text: &[u8], notation: Notation, joins: bool) -> Option<(Self, &[u8])> {
        let (label, mut rest) = digits(text);
        let mut spelling = Self { label, ..Self::default() };
        let is_spaced = label.is_some() && !(joins && starts_with_joining_arrow(rest));
        if let Some((written, after_letter)) = direction(if is_spaced { after_label(rest) } else { rest }) {
            let (tiles, after_count) = digits(after_letter);
            // In `7R3D`, the 3 is the next move's tile.
            let counted = label.is_none() || direction(after_count).is_none();
            spelling.direction = Some(notation.turn(written));
            spelling.tiles = Some(tiles.filter(|_| counted).unwrap_or(1));
            rest = if counted { after_count } else { after_letter };
        }
        if rest.len() == text.len() || spelling.tiles == Some(0) {
            return None;
        }
        if let [b'@', after @ ..] = rest {
            (spelling.cell, rest) = digits(after);
            spelling.cell?;
        }
        Some((spelling, rest))
    }

    pub(super) fn write(self, notation: Notation, output: &mut Output) {
        if let Some(label) = self.label {
            output.number(label);
        }
        if let Some(&letter) = self.direction.and_then(|direction| name(notation.turn(direction)).first()) {
            output.byte(letter);
        }
        if let Some(tiles @ 2..) = self.tiles {
            output.number(tiles);
        }
        if let Some(cell) = self.cell {
            output.byte(b'@');
            output.number(cell);
        }
    }
}

/// A place in a text of moves.
#[derive(Clone, Copy)]
pub(super) struct MoveCursor<'t> {
    rest: &'t [u8],
    notation: Notation,
    line: u32,
    /// The number of moves that have been read, and the last one's text.
    pub(super) number: usize,
    word: &'t [u8],
    /// `→` may stand between moves, since the text has no other arrow.
    joins: bool,
}

impl<'t> MoveCursor<'t> {
    pub(super) fn new(text: &'t [u8], notation: Notation) -> Self {
        let searched = if text.is_ascii() { &[] } else { text };
        let mut arrows = searched.iter().enumerate().filter(|(_, byte)| !byte.is_ascii());
        let joins = !arrows.any(|(start, _)| {
            let found = text.get(start..).and_then(arrow);
            found.is_some_and(|(direction, _)| direction != Direction::Right)
        });
        Self { rest: text, notation, line: 1, number: 0, word: &[], joins }
    }

    /// The next move. Commas, spaces, `->`, a full stop and `#` comments may stand before it.
    #[inline]
    pub(super) fn next(&mut self) -> Result<Option<Spelling>, Fault> {
        let mut in_comment = false;
        loop {
            self.rest = match self.rest {
                [] => return Ok(None),
                [b'\r', b'\n', after @ ..] | [b'\n' | b'\r', after @ ..] => {
                    self.line = self.line.saturating_add(1);
                    in_comment = false;
                    after
                }
                [first, after @ ..] if in_comment || *first == b'#' => {
                    in_comment = true;
                    after
                }
                rest @ [b' ', 0x80..=0xFF, ..] if self.joins && starts_with_joining_arrow(rest) => rest.span(" →".len()..rest.len()),
                // Only a final full stop: that of `1. 7R` would make a move of the 1.
                [b'.', after @ ..] if after.trim_ascii().is_empty() => after,
                [b'-' | b'=', b'>', after @ ..]
                | [b' ' | b'\t' | b'-' | b',' | b';' | b'[' | b']' | b'"' | b'\'', after @ ..]
                // A non-breaking space, a full-width one, and a byte order mark.
                | [0xC2, 0xA0, after @ ..]
                | [0xE3, 0x80, 0x80, after @ ..]
                | [0xEF, 0xBB, 0xBF, after @ ..] => after,
                _ => break,
            };
        }
        self.number += 1;
        let Some((spelling, rest)) = Spelling::read(self.rest, self.notation, self.joins) else {
            self.word = self.rest.split(u8::is_ascii_whitespace).next().unwrap_or(self.rest);
            let template = "move %: cannot read '$'; a move looks like 7R, 7, R or R2, with the letters U, D, L and R";
            return Err(self.fault(template));
        };
        self.word = self.rest.span(0..self.rest.len() - rest.len());
        self.rest = rest;
        match (spelling.label, self.notation.is_letters()) {
            (None, false) => {
                Err(self.fault("move %: '$' may be the blank's direction or the tile's").with(Remedy::LetterNotation))
            }
            (Some(_), true) => {
                let template = "move %: '$' starts with a number, but in this notation a count follows its letter";
                Err(self.fault(template).with(Remedy::SlideNotation))
            }
            _ => Ok(Some(spelling)),
        }
    }

    /// A fault of the last move, with its number for `%` and its text for `$`.
    pub(super) fn fault(&self, template: &'static str) -> Fault {
        Fault::new(template, &[self.number]).quoting(self.word).on_line(self.line)
    }
}
