//! What a comment holds: words that matter, a board, or more cells because its writer took `#` for a wall.

use super::fault::Fault;
use super::labels::Contents;
use super::vocabulary::Topics;
use super::word::Word;

/// Text that is not read as cells: from `#` to the end of the line, or a note in brackets after a board.
#[derive(Default)]
pub(super) struct Comment {
    /// The bracket that ends a note.
    pub(super) closer: Option<char>,
    pub(super) word: Word,
    pub(super) topics: Topics,
    /// A bit for each digit that it has.
    pub(super) digits: u16,
    pub(super) ends_in_colon: bool,
    /// What touches the `#` has ended, even if that is nothing.
    pub(super) is_past_first_word: bool,
    /// It cannot be a board that is commented out, so it must hold none.
    pub(super) is_suspect: bool,
}

/// What comments would add to a board if each `#` in them were a wall.
#[derive(Clone, Copy, Default)]
pub(super) struct CommentCells {
    cells: u32,
    characters: u32,
    tiles: u32,
    largest: u32,
    /// The value of the digits that it ends in, if it does.
    number: Option<u32>,
    /// It has a character that no row has.
    is_prose: bool,
    is_spaced: bool,
    /// It stands where a row of a one-line board would start.
    pub(super) starts_row: bool,
}

impl CommentCells {
    /// Takes the next character, from the `#` on.
    pub(super) fn push(&mut self, character: char) {
        let earlier = self.number.take();
        match character {
            '0'..='9' => {
                let number = earlier.unwrap_or(0).saturating_mul(10).saturating_add(character as u32 - '0' as u32);
                self.cells = self.cells.saturating_add(earlier.is_none().into());
                self.tiles = self.tiles.saturating_add((earlier.unwrap_or(0) == 0 && number > 0).into());
                self.number = Some(number);
                self.largest = self.largest.max(number);
            }
            '#' | '=' | '_' | '.' | 'x' => self.cells = self.cells.saturating_add(1),
            ' ' | '\t' | ',' | ';' | '|' | '/' | '"' => self.is_spaced = true,
            _ => self.is_prose = true,
        }
        self.characters = self.characters.saturating_add(1);
    }

    /// Whether it could be a whole row of this width, with a word or a character for each cell.
    pub(super) fn is_row(&self, width: usize) -> bool {
        let is_packed = !self.is_spaced && self.largest > 0 && self.characters as usize == width;
        !self.is_prose && width > 1 && (self.cells as usize == width || is_packed)
    }

    pub(super) fn add(&mut self, other: &Self) {
        if !other.is_prose {
            self.cells = self.cells.saturating_add(other.cells);
            self.tiles = self.tiles.saturating_add(other.tiles);
            self.largest = self.largest.max(other.largest);
            self.starts_row |= other.starts_row;
        }
    }

    /// Whether its labels are just those that would go on from the board's. One number alone is a length or a title.
    pub(super) fn completes(&self, board: &Contents) -> bool {
        let tiles = board.tiles.saturating_add(self.tiles as usize);
        self.tiles > 0 && (self.cells > 2 || self.starts_row) && board.largest.max(self.largest as usize) == tiles
    }

    pub(super) fn fault() -> Fault {
        Fault::new(
            "# starts a comment, but this one looks like part of the board; write a wall as =, or put a word after the #",
            &[],
        )
    }
}
