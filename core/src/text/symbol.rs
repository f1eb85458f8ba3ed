//! Turns UTF-8, a byte at a time, into the characters that the reader tells apart.

/// A character that is partly read.
#[derive(Default)]
pub(super) struct Decoder {
    code: u32,
    missing: u8,
}

impl Decoder {
    pub(super) fn is_idle(&self) -> bool {
        self.missing == 0
    }

    /// The character that `byte` completes, if any, and whether the byte was used up.
    /// Invalid UTF-8 gives the replacement character, and so is harmless in titles and comments.
    #[inline]
    pub(super) fn push(&mut self, byte: u8) -> (Option<char>, bool) {
        const INVALID: char = char::REPLACEMENT_CHARACTER;
        match (self.missing, byte) {
            (0, ..0x80) => return (Some(byte.into()), true),
            (0, 0xC2..0xF5) => {
                self.missing = byte.leading_ones() as u8 - 1;
                self.code = u32::from(byte & 0x3F >> self.missing);
            }
            (0, _) => return (Some(INVALID), true),
            (_, 0x80..0xC0) => {
                self.missing -= 1;
                self.code = self.code << 6 | u32::from(byte & 0x3F);
                if self.missing == 0 {
                    return (plain(char::from_u32(self.code).filter(|c| !c.is_ascii()).unwrap_or(INVALID)), true);
                }
            }
            _ => {
                self.missing = 0;
                return (Some(INVALID), false);
            }
        }
        (None, true)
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
        '·' | '□' => '_',
        '│' | '┃' | '║' | '┆' | '┊' | '¦' => '|',
        '\u{2500}'..='\u{257F}' => '+',
        _ => character,
    })
}
