//! Notices words that speak of a goal, a blank, a shape or positions, wherever they stand.
//!
//! The reader understands few words, and it does not track which it has used. It hears all of them here, and a board
//! is refused if something was spoken of that the reader had to assume.

use super::fault::{Fault, Remedy};
use super::vocabulary::{ANY_SHAPE, BLANK, CORNER, GAP, GOAL, GOAL_HINT, HEIGHT, INITIAL, SHAPE, SIDE, Topics, WIDTH};
use super::word::{digits, is_date, runs};
use crate::base::slices::Access;
use core::mem;

/// Where a word stood, for a message.
#[derive(Clone, Copy, Debug, Default)]
struct Mention {
    line: u32,
    /// The start of the word, and then zeros.
    word: [u8; 16],
}

/// What the reader has assumed of a board, because neither the options nor the text settled it.
#[derive(Clone, Copy)]
pub(super) struct Assumed {
    pub(super) goal: bool,
    /// The number that was taken for the blank.
    pub(super) blank: Option<u16>,
    /// The side of the square that a flat list was taken for.
    pub(super) square: Option<u16>,
    /// It gives each cell's tile.
    pub(super) tiles: bool,
}

/// What the words so far have spoken of. Each remark holds for all later boards too.
///
/// A [`Reader`](super::Reader) gathers those of its own text. A caller that takes a record apart gives it those of the
/// other fields in [`ReaderOptions::remarks`](super::ReaderOptions::remarks).
#[derive(Clone, Copy, Debug, Default)]
pub struct Remarks {
    goal: Option<Mention>,
    blank: Option<Mention>,
    positions: Option<Mention>,
    shape: Option<Mention>,
    /// The largest number beside a word for the blank.
    blank_number: Option<u16>,
    /// A bit for each side of a square that some numbers do not fit.
    doubted_squares: u64,
    sentence: Topics,
    last_word: Mention,
    /// The topics of the last word for a blank or a shape, until a number follows it.
    subject: Topics,
    /// The numbers since the last word. More than two are a board's.
    numbers: u8,
    last_numbers: [u16; 2],
    is_past_board: bool,
}

impl Remarks {
    /// Hears pieces of text that belong together, such as a field's name and its value.
    pub fn hear(&mut self, texts: &[&str], line: u32) {
        for word in texts.iter().flat_map(|text| text.split_ascii_whitespace()) {
            self.hear_word(word.as_bytes(), line);
        }
        self.end_sentence();
    }

    #[inline]
    pub(super) fn hear_number(&mut self, number: u32) {
        let number = number.try_into().unwrap_or(u16::MAX);
        if !self.subject.is_empty() {
            self.measure(number);
            self.subject = Topics::default();
        }
        self.numbers = self.numbers.saturating_add(1);
        self.last_numbers = [self.last_numbers[1], number];
    }

    pub(super) fn hear_size(&mut self, (first, second): (u16, u16), line: u32) {
        self.hear_word(b"size", line);
        self.hear_number(first.into());
        self.hear_number(second.into());
        self.end_sentence();
    }

    /// Gives the word's topics.
    #[inline(never)]
    pub(super) fn hear_word(&mut self, word: &[u8], line: u32) -> Topics {
        if is_date(word) {
            return Topics::UNKNOWN;
        }
        // The 8 of `8x2` is none of the cells before it.
        if matches!(digits(word), (Some(_), [_, ..])) {
            self.end_numbers();
        }
        let mut mention = Mention { line, ..Mention::default() };
        mention.word.copy_in(word);
        let mut all = Topics::default();
        for part in runs(word, |first, next| first.is_ascii_digit() == next.is_ascii_digit()) {
            match digits(part) {
                (Some(number), _) => self.hear_number(number),
                (None, _) => all.add(self.note(Topics::of(part), mention)),
            }
        }
        all
    }

    fn note(&mut self, mut topics: Topics, mention: Mention) -> Topics {
        self.sentence.add(topics);
        if self.sentence.measures_line() {
            topics.add(Topics::SIDE);
        }
        if topics.has(GOAL | GOAL_HINT) || (self.sentence.has(BLANK | GAP) && self.sentence.has(CORNER)) {
            self.goal.get_or_insert(mention);
        }
        if self.sentence.speaks_of_positions() {
            self.positions.get_or_insert(mention);
        }
        if topics.has(BLANK) {
            self.blank.get_or_insert(mention);
        }
        let before = matches!(self.numbers, 1 | 2).then_some(self.last_numbers[1]);
        // Punctuation parts no numbers, and in `8 is the blank` the number reaches over the words between.
        if !topics.is_empty() && (before.is_none() || !topics.is_only(0)) {
            self.end_numbers();
        }
        self.last_word = mention;
        if topics.has(BLANK | GAP | ANY_SHAPE) {
            self.subject = topics;
            before.into_iter().for_each(|number| self.measure(number));
        }
        topics
    }

    /// Takes a number just before or after the subject.
    #[inline(never)]
    fn measure(&mut self, number: u16) {
        let is_last_tile = matches!(number, 8 | 15 | 24);
        let is_blank = self.subject.has(BLANK) || (self.subject.has(GAP) && is_last_tile);
        if is_blank && Some(number) > self.blank_number {
            self.blank_number = Some(number);
            self.blank = Some(self.last_word);
        }
        if self.subject.has(WIDTH | HEIGHT | SIDE) && !self.subject.has(INITIAL) {
            self.doubt_squares(number.into(), None);
        }
    }

    /// Two numbers may be a shape beside a word for one. Before the first board they need none, as in `m=8 n=2`.
    #[inline(never)]
    fn end_numbers(&mut self) {
        let [first, second] = self.last_numbers.map(u32::from);
        // A 1 is mostly an index, as in `Puzzle 1: size 9`.
        let has_index = first.min(second) == 1 && self.numbers == 1 && !self.sentence.has(SHAPE | INITIAL);
        let needs_word = self.is_past_board || first.min(second) < 2;
        let may_be_shape = !has_index && (!needs_word || self.sentence.has(ANY_SHAPE));
        match mem::take(&mut self.numbers) {
            1 | 2 if may_be_shape => self.doubt_squares(second, Some(first * second)),
            0..=2 => {}
            _ => {
                self.last_numbers = [0; 2];
                self.is_past_board = true;
            }
        }
    }

    /// Doubts each square whose cells could make a board with a side of this length instead.
    fn doubt_squares(&mut self, length: u32, area: Option<u32>) {
        for side in (2..u64::BITS).filter(|&side| side != length) {
            let cells = side * side;
            if area.is_none_or(|area| area == cells) && cells.checked_rem(length) == Some(0) {
                self.doubted_squares |= 1 << side;
                self.shape = Some(self.last_word);
            }
        }
    }

    pub(super) fn end_sentence(&mut self) {
        self.end_numbers();
        self.sentence = Topics::default();
        self.subject = Topics::default();
    }

    /// Forgets a remark on a goal from this line on, since it has announced one that was read.
    pub(super) fn use_goal(&mut self, line: u32) {
        self.goal.take_if(|mention| mention.line >= line);
    }

    /// Refuses a board if a remark speaks of something that was assumed.
    #[inline]
    pub(super) fn check(&self, assumed: Assumed) -> Result<(), Fault> {
        let is_doubted = |side: u16| self.doubted_squares.checked_shr(side.into()).is_some_and(|bits| bits & 1 == 1);
        if assumed.tiles {
            let template = "unused text: '$' on line % may say that the board lists each tile's cell";
            refuse(&self.positions, template, Remedy::Positions)?;
        }
        if assumed.goal {
            refuse(&self.goal, "unused text: '$' on line % speaks of a goal", Remedy::Goal)?;
        }
        match (assumed.blank, self.blank_number) {
            (Some(blank), Some(number)) if number != blank => {
                refuse(&self.blank, "unused text: '$' on line % speaks of the blank", Remedy::Blank)?;
            }
            (Some(_), None) if assumed.goal => {
                let template = "unused text: '$' on line % may say which tile is the blank, or where the goal has it";
                refuse(&self.blank, template, Remedy::Goal)?;
            }
            _ => {}
        }
        if assumed.square.is_some_and(is_doubted) {
            let template = "unused text: '$' on line % speaks of a shape, which may not be square; end each row with /";
            refuse(&self.shape, template, Remedy::Size)?;
        }
        Ok(())
    }
}

fn refuse(mention: &Option<Mention>, template: &'static str, remedy: Remedy) -> Result<(), Fault> {
    let Some(Mention { line, word }) = mention else { return Ok(()) };
    let word = word.split(|&byte| byte == 0).next().unwrap_or_default();
    Err(Fault::new(template, &[*line as usize]).quoting(word).with(remedy))
}
