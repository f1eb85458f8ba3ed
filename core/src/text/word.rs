//! What one word of a board means.

use crate::puzzle::grid::{ANY, BLANK, Label};

/// The longest word that can be a cell or a packed board. Longer ones are text.
pub(super) const MAX_WORD: usize = 40;

/// A word's bytes. One more than [`MAX_WORD`] are kept, so that a word that was cut short is known.
pub(super) type Word = heapless::Vec<u8, { MAX_WORD + 1 }, u8>;

/// Adds as much of a character as fits.
pub(super) fn push(word: &mut Word, character: char) {
    character.encode_utf8(&mut [0; 4]).bytes().for_each(|byte| _ = word.push(byte));
}

/// Stands for a tile numbered 0 while a board is read, when some other word is the blank.
pub(super) const TILE_ZERO: Label = ANY - 1;

/// A word's meaning, whatever the blank is called.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    /// A whole number, saturated.
    Number(u32),
    Blank,
    Wall,
    /// `?`, in a partial goal.
    Any,
    /// Part of a drawn line.
    Rule,
    Text,
}

#[inline]
pub(super) fn meaning(word: &[u8]) -> Meaning {
    match digits(word) {
        (Some(number), []) if word.len() <= MAX_WORD => Meaning::Number(number),
        _ => rare_meaning(word),
    }
}

#[inline(never)]
fn rare_meaning(word: &[u8]) -> Meaning {
    let only = |allowed: &[u8]| word.iter().all(|byte| allowed.contains(byte));
    if let Some(number) = number(word) {
        Meaning::Number(number)
    } else if word == b"=" {
        Meaning::Wall
    } else if word == b"?" {
        Meaning::Any
    } else if ["b", "x", "xx", "_", "__", ".", "..", "-", "--", "*", "**", "null", "none", "nil", "nan", "blank"]
        .iter()
        .any(|blank| word.eq_ignore_ascii_case(blank.as_bytes()))
    {
        Meaning::Blank
    } else if only(b"-+=_*~") {
        Meaning::Rule
    } else {
        Meaning::Text
    }
}

/// The value of the digits that `text` starts with, saturated, and the text after them.
#[inline]
pub(super) fn digits(text: &[u8]) -> (Option<u32>, &[u8]) {
    let mut value = None;
    let mut rest = text;
    while let [digit @ b'0'..=b'9', after @ ..] = rest {
        value = Some(value.unwrap_or(0u32).saturating_mul(10).saturating_add((digit - b'0').into()));
        rest = after;
    }
    (value, rest)
}

/// A whole number, also when it is written as `+7`, `7.0` or `1.200e+01`.
#[inline]
fn number(word: &[u8]) -> Option<u32> {
    let (whole, rest) = digits(word.strip_prefix(b"+").unwrap_or(word));
    let mut value = whole.filter(|_| word.len() <= MAX_WORD)?;
    if rest.is_empty() {
        return Some(value);
    }
    let mut parts = rest.splitn(2, |byte| byte.eq_ignore_ascii_case(&b'e'));
    let mut fraction = match parts.next()? {
        [b'.', fraction @ ..] => fraction.iter(),
        [] => [].iter(),
        _ => return None,
    };
    let exponent = match parts.next().map(|text| digits(text.strip_prefix(b"+").unwrap_or(text))) {
        None => 0,
        Some((Some(exponent @ ..10), [])) if rest.len() > 3 => exponent,
        Some(_) => return None,
    };
    for _ in 0..exponent {
        let digit = fraction.next().map_or(Some(0), |&digit| char::from(digit).to_digit(10))?;
        value = value.saturating_mul(10).saturating_add(digit);
    }
    fraction.all(|&digit| digit == b'0').then_some(value)
}

/// Cuts a text wherever two neighbours do not belong together. It is `chunk_by` with no path to a panic.
pub(super) fn runs(mut text: &[u8], belong_together: fn(u8, u8) -> bool) -> impl Iterator<Item = &[u8]> {
    core::iter::from_fn(move || {
        let joints = text.iter().zip(text.get(1..)?).take_while(|&(&first, &next)| belong_together(first, next));
        let (run, rest) = text.split_at_checked(joints.count() + 1)?;
        text = rest;
        Some(run)
    })
}

/// The two sides in a word such as `4x3`.
pub(super) fn size(word: &[u8]) -> Option<(u16, u16)> {
    let (Some(first @ 1..=255), [b'x' | b'X', rest @ ..]) = digits(word) else { return None };
    let (Some(second @ 1..=255), []) = digits(rest) else { return None };
    Some((first as u16, second as u16))
}

/// The characters of a word that spells a cell with each, such as `413726058` or `0x123456789abcdef0`.
pub(super) fn packed(word: &[u8]) -> Option<&[u8]> {
    let word = match word {
        [b'0', b'x' | b'X', rest @ ..] if matches!(rest.len(), 9 | 15 | 16) => rest,
        // A spreadsheet has taken an 8-puzzle for a number.
        [cells @ .., b'.', b'0'] if cells.len() == 9 => cells,
        _ => word,
    };
    let digits = word.iter().filter(|&&byte| byte.is_ascii_digit() || byte == b'?').count();
    // Only a word with all the digits is past suspicion of being a title, and may use letters after `f`.
    let is_cell = |byte: &u8| {
        byte.is_ascii_hexdigit()
            || b"xX_.*=?".contains(byte)
            || (word.len() > 16 && digits >= 9 && byte.is_ascii_alphabetic())
    };
    let decimal = word.len() < 9 && word.contains(&b'.') && number(word).is_some();
    ((3..=36).contains(&word.len()) && digits > 0 && !decimal && word.iter().all(is_cell)).then_some(word)
}

/// A bit for each digit that a word has.
#[inline]
pub(super) fn digit_set(word: &[u8]) -> u16 {
    word.iter().fold(0, |set, byte| if byte.is_ascii_digit() { set | 1 << (byte % 16) } else { set })
}

/// Whether a [`digit_set`] lacks at most one tile of the 8-puzzle.
#[inline]
pub(super) fn has_many_digits(set: u16) -> bool {
    let lacking = !set & 0x1FE;
    lacking & lacking.wrapping_sub(1) == 0
}

#[inline]
pub(super) fn is_date(word: &[u8]) -> bool {
    matches!(word, [_, _, _, _, b'-', _, _, b'-', ..] | [_, _, b'-', _, _, b'-', _, _, _, _])
}

/// Whether a word is so like a packed board, with its blank, that it is one even among other words.
pub(super) fn spells_board(word: &[u8]) -> bool {
    let Some(cells) = packed(word) else { return false };
    let set = digit_set(cells);
    let is_fraction = cells.contains(&b'.') && set & 1 != 0;
    match cells.len() {
        ..6 => false,
        length @ 6..9 => set == (1 << length) - 1,
        _ => has_many_digits(set) && !is_fraction && !cells.iter().all(|cell| matches!(cell, b'1'..=b'9')),
    }
}

/// The tile that a lone letter stands for in a board of letters: A is 1.
pub(super) fn letter(word: &[u8]) -> Option<Label> {
    let [letter @ (b'a'..=b'z' | b'A'..=b'Z')] = word else { return None };
    Some((letter.to_ascii_lowercase() - b'a' + 1).into())
}

/// Whether a word has each of the first eight or more letters and no other, as `ABCD_FGEH` has.
pub(super) fn packs_letters(word: &[u8]) -> bool {
    let set = word.iter().filter_map(|&byte| letter(&[byte])).fold(0u32, |set, tile| set | 1 << (tile - 1));
    set >= 0xFF && (set + 1).is_power_of_two()
}

/// The meaning of one character in a packed word of this length.
pub(super) fn packed_meaning(character: u8, length: usize) -> Meaning {
    match char::from(character).to_digit(36) {
        Some(11) if length == 9 => Meaning::Blank,
        Some(33) if length <= 33 => Meaning::Blank,
        Some(number) => Meaning::Number(number),
        None => meaning(&[character]),
    }
}

/// The word that the user chose for the blank.
pub(super) struct BlankName {
    word: Word,
    number: Option<u32>,
}

impl BlankName {
    /// None if the word could never be read as one.
    pub(super) fn new(name: &[u8]) -> Option<Self> {
        let mut word = Word::new();
        for &byte in name {
            word.push(byte).ok()?;
        }
        let one_word = name.iter().all(|byte| *byte > b' ' && !b",;|/:()[]{}\"'`".contains(byte));
        let number = if name.is_empty() { Some(0) } else { number(name) };
        (one_word && name.len() <= MAX_WORD).then_some(Self { word, number })
    }

    pub(super) fn is(&self, word: &[u8]) -> bool {
        self.word.eq_ignore_ascii_case(word)
    }

    /// Whether the user chose a word, even if it is `0`.
    pub(super) fn is_given(&self) -> bool {
        !self.word.is_empty()
    }

    /// Whether 0 is a tile.
    pub(super) fn frees_zero(&self) -> bool {
        self.number != Some(0)
    }

    /// The largest number that is a label. Where 0 is a tile, all may be raised by 1.
    pub(super) fn largest(&self) -> Label {
        ANY - 1 - Label::from(self.frees_zero())
    }

    /// The label for a number, unless it is too large.
    #[inline]
    pub(super) fn label(&self, number: u32) -> Option<Label> {
        match number {
            _ if self.number == Some(number) => Some(BLANK),
            0 => Some(TILE_ZERO),
            _ => Label::try_from(number).ok().filter(|&label| label <= self.largest()),
        }
    }
}
