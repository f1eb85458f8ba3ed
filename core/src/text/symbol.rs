//! Turns UTF-8, a byte at a time, into the characters that the reader tells apart.

use utf8parse::{Parser, Receiver};

/// A character that is partly read.
#[derive(Default)]
pub(super) struct Decoder(Parser);

/// What a byte came to.
enum Decoded {
    Nothing,
    Character(char),
    Invalid,
}

impl Receiver for Decoded {
    fn codepoint(&mut self, character: char) {
        *self = Self::Character(character);
    }

    fn invalid_sequence(&mut self) {
        *self = Self::Invalid;
    }
}

impl Decoder {
    pub(super) fn is_idle(&self) -> bool {
        self.0 == Parser::new()
    }

    /// The character that `byte` completes, if any, and whether the byte was used up: one that cuts a character short
    /// starts the next. Invalid UTF-8 gives the replacement character, and so is harmless in titles and comments.
    #[inline]
    pub(super) fn push(&mut self, byte: u8) -> (Option<char>, bool) {
        let was_idle = self.is_idle();
        let mut decoded = Decoded::Nothing;
        if was_idle && byte.is_ascii() {
            return (Some(byte.into()), true);
        }
        self.0.advance(&mut decoded, byte);
        match decoded {
            Decoded::Nothing => (None, true),
            Decoded::Character(character) => (plain(character), true),
            Decoded::Invalid => (Some(char::REPLACEMENT_CHARACTER), was_idle),
        }
    }
}

/// The ASCII character that this one stands for, or itself; none if it is invisible.
fn plain(character: char) -> Option<char> {
    Some(match character {
        '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}' => return None,
        '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{205F}' | '\u{3000}' => ' ',
        '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\u{FF01}'..='\u{FF5E}' => char::from((u32::from(character) - 0xFEE0) as u8),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{2018}'..='\u{201F}' => '"',
        '、' => ',',
        '×' => 'x',
        '⇒' | '↓' => '→',
        '·' | '□' => '_',
        '│' | '┃' | '║' | '┆' | '┊' | '¦' => '|',
        '\u{2500}'..='\u{257F}' => '+',
        _ => character,
    })
}
