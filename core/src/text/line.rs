//! What a line holds, and whether that makes it a row, a title or a drawn line.

use super::caption::{Caption, Sides};
use super::comment::CommentCells;
use super::fault::Fault;
use super::notes::Notes;
use super::sheet::Row;
use super::vocabulary::Topics;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Kind {
    /// A comment, a drawn line or punctuation between lists.
    #[default]
    Ignored,
    Empty,
    Title,
    /// A word such as `4x4`.
    Size(u16, u16),
    /// A lone `-1`, the end of a list of lists, or the end of the text.
    End,
    /// One row, or a whole board with no row ends.
    Row,
    /// A whole board with its row ends marked.
    Board,
}

/// The bits of [`Marks::blank_spellings`] for `x`, for `_` and its like, and for a number.
pub(super) const SPELLED_X: u8 = 1;
pub(super) const SPELLED_OTHERWISE: u8 = 1 << 5;
pub(super) const SPELLED_AS_NUMBER: u8 = 1 << 6;

/// How cells were written, where their labels do not tell.
#[derive(Clone, Copy, Default)]
pub(super) struct Marks {
    /// A bit for each way in which a blank was written.
    pub(super) blank_spellings: u8,
    /// A cell is `?`.
    pub(super) any: bool,
    /// A tile is a number, or a letter.
    pub(super) numbers: bool,
    pub(super) letters: bool,
    /// They are in brackets, where no index or note stands among them.
    pub(super) in_list: bool,
}

impl Marks {
    pub(super) fn add(&mut self, other: Self) {
        self.blank_spellings |= other.blank_spellings;
        self.any |= other.any;
        self.numbers |= other.numbers;
        self.letters |= other.letters;
        self.in_list |= other.in_list;
    }
}

/// A finished line. Its rows and cells are in the sheet.
#[derive(Default)]
pub(super) struct Line {
    pub(super) kind: Kind,
    pub(super) fault: Option<Fault>,
    pub(super) words: usize,
    pub(super) numbers: usize,
    /// The first two numbers as they were written, in case this is a size line.
    pub(super) values: [u16; 2],
    /// Its value, if it is one number that could count the boards.
    pub(super) count: Option<u32>,
    pub(super) marks: Marks,
    pub(super) caption: Caption,
    pub(super) sides: Sides,
    /// It is a size after a word such as `shape`, which often gives the height first.
    pub(super) is_unordered: bool,
    /// It is a goal on its board's line, so that no later line is a row of it.
    pub(super) ends_board: bool,
    pub(super) comment: CommentCells,
    /// It is the last bracket of `[[...]]`, a list with one list in it.
    pub(super) ends_lone_list: bool,
}

/// What is known of the line being read.
#[derive(Default)]
pub(super) struct LineSoFar {
    pub(super) texts: usize,
    pub(super) rules: usize,
    pub(super) dashes: usize,
    /// The first word is text, and too long to be a slip of the finger.
    pub(super) opens_with_text: bool,
    /// What stood before a colon was dropped.
    pub(super) captioned: bool,
    /// It cannot be a title, whatever else it has.
    pub(super) damaged: bool,
    /// Its comment may be a board.
    pub(super) hides_board: bool,
    /// The topics of its words before any board, after one, and in its last word.
    pub(super) topics: Topics,
    pub(super) later_topics: Topics,
    pub(super) last_topics: Topics,
    /// The topics of the words before its colon.
    pub(super) key: Topics,
    /// Its lone letters before any number, and the cells up to the last. They are tiles only if all its tiles are.
    pub(super) letters: usize,
    pub(super) letter_cells: usize,
    /// Those of them that are no blank in a board of numbers.
    pub(super) letter_texts: usize,
    pub(super) notes: Notes,
    /// Dashes stand between its cells.
    pub(super) dashed: bool,
    /// A cell did not fit in the sheet.
    pub(super) spilled: bool,
    pub(super) size: Option<(u16, u16)>,
    pub(super) minus_one: bool,
    pub(super) separator: Option<char>,
    pub(super) row_end: Option<char>,
    /// It starts with a bar, so that its last bar closes a field and opens none.
    pub(super) framed: bool,
    /// Its first row is written with a word for each cell, so that no later row is packed.
    pub(super) unpacked: bool,
    /// The last word opened a call that only wraps a number.
    pub(super) in_call: bool,
    pub(super) row: Row,
    pub(super) row_words: usize,
    pub(super) field_words: usize,
    pub(super) empty_fields: u16,
    /// The number of words before the quotation mark that is open.
    pub(super) quote: Option<usize>,
}

impl LineSoFar {
    pub(super) fn kind(&self, line: &Line, rows: usize, last_word: &[u8]) -> Kind {
        let Line { words, numbers, .. } = *line;
        let title = if (self.separator.is_some() && numbers > 1 && !self.captioned)
            || (self.texts == 0 && words > 2 && self.row_end.is_none())
        {
            2 * numbers < self.texts
        } else if self.captioned || self.opens_with_text {
            numbers < 4 || numbers <= self.texts
        } else {
            self.texts > 0 && numbers <= self.texts
        };
        let ruled = self.rules > 0 || (self.dashes == words && (self.framed || last_word.len() > 1));
        match self.size {
            _ if self.hides_board => Kind::Board,
            _ if self.damaged => Kind::Row,
            _ if words == 0 => Kind::Ignored,
            Some((first, second)) if words == 1 => Kind::Size(first, second),
            _ if words == 1 && self.minus_one => Kind::End,
            _ if numbers == 0 && self.texts == 0 && ruled => Kind::Ignored,
            _ if title => Kind::Title,
            _ if rows > 1 || self.row_end == Some('/') => Kind::Board,
            _ => Kind::Row,
        }
    }
}
