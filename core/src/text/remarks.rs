//! Notices words that speak of a goal, a blank, a shape or positions, wherever they stand.
//!
//! The reader understands few words, and it does not track which it has used. It hears all of them here, and a board
//! is refused if something was spoken of that the reader had to assume.

use super::fault::{Fault, Remedy};
use super::vocabulary::{ANY_SHAPE, BLANK, COUNT, GOAL, GOAL_HINT, HEIGHT, INITIAL, LINE, SIDE, Topics, WIDTH};
use super::word::{digits, runs};
use crate::base::slices::Access;

/// A word that matters, with the numbers round it: `8 is the blank`, `rows: 2`, `size 2 8`.
#[derive(Clone, Copy, Debug, Default)]
struct Mention {
    topics: Topics,
    line: u32,
    /// The start of the word, and then zeros.
    word: [u8; 24],
    before: Option<u32>,
    after: [Option<u32>; 2],
}

impl Mention {
    fn fault(&self, template: &'static str, remedy: Remedy) -> Fault {
        let word = self.word.split(|&byte| byte == 0).next().unwrap_or_default();
        Fault::new(template, &[self.line as usize]).quoting(word).with(remedy)
    }

    fn nearest_numbers(&self) -> impl Iterator<Item = u32> {
        [self.before, self.after[0]].into_iter().flatten()
    }

    /// Whether the numbers could give the cells of a square another shape.
    fn doubts_square(&self, side: u32) -> bool {
        let cells = side * side;
        let is_other_shape = |first: Option<u32>, second: Option<u32>| {
            first.zip(second).is_some_and(|(first, second)| first != side && first.checked_mul(second) == Some(cells))
        };
        let is_other_side = |length: u32| length != side && cells.checked_rem(length) == Some(0);
        let names_side = self.topics.has(WIDTH | HEIGHT | SIDE) && !self.topics.has(INITIAL);
        is_other_shape(self.before, self.after[0])
            || is_other_shape(self.after[0], self.after[1])
            || (names_side && self.nearest_numbers().any(is_other_side))
    }
}

/// What the reader has assumed of a board, because neither the options nor the text settled it.
#[derive(Clone, Copy)]
pub(super) struct Assumed {
    pub(super) goal: bool,
    /// The number that was taken for the blank.
    pub(super) blank: Option<u32>,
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
    /// A bit for each side of a square that some remark puts in doubt.
    doubted_squares: u64,
    /// The last word for a blank or a shape, while numbers may still follow it.
    open: Option<Mention>,
    sentence: Topics,
    /// The numbers since the last word, and the last of them. Only a lone one is not a board's.
    numbers: u32,
    last_number: u32,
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
        self.numbers = self.numbers.saturating_add(1);
        self.last_number = number;
        if let Some(slot) = self.open.as_mut().and_then(|open| open.after.iter_mut().find(|slot| slot.is_none())) {
            *slot = Some(number);
        }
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
        // The 8 of `8x2` is none of the cells before it.
        if matches!(digits(word), (Some(_), [_, ..])) {
            self.numbers = 0;
        }
        let mut all = Topics::default();
        for part in runs(word, |first, next| first.is_ascii_digit() == next.is_ascii_digit()) {
            if let (Some(number), _) = digits(part) {
                self.hear_number(number);
                continue;
            }
            let topics = Topics::of(part);
            let before = (self.numbers == 1).then_some(self.last_number);
            let mut mention = Mention { topics, line, before, ..Mention::default() };
            mention.word.copy_in(word);
            all.add(topics);
            self.note(mention);
        }
        all
    }

    fn note(&mut self, mut mention: Mention) {
        self.sentence.add(mention.topics);
        if mention.topics.has(LINE | COUNT) && self.sentence.measures_line() {
            mention.topics = Topics::SIDE;
        }
        if mention.topics.has(GOAL | GOAL_HINT) {
            self.goal.get_or_insert(mention);
        }
        if self.sentence.speaks_of_positions() {
            self.positions.get_or_insert(mention);
        }
        if mention.topics.has(BLANK | ANY_SHAPE) {
            self.close();
            self.open = Some(mention);
        }
        // In `8 is the blank`, the number reaches over the words between.
        if self.numbers > 1 || !mention.topics.is_only(COUNT) {
            self.numbers = 0;
        }
    }

    #[inline]
    pub(super) fn end_sentence(&mut self) {
        if self.open.is_some() {
            self.close();
        }
        self.sentence = Topics::default();
        self.numbers = 0;
    }

    #[inline(never)]
    fn close(&mut self) {
        let Some(mention) = self.open.take() else { return };
        // A remark with a number outweighs one without, and any other number outweighs 0.
        let weight = |mention: &Mention| mention.nearest_numbers().max();
        if mention.topics.has(BLANK) && self.blank.is_none_or(|earlier| weight(&mention) > weight(&earlier)) {
            self.blank = Some(mention);
        }
        for side in (2..u64::BITS).filter(|&side| mention.topics.has(ANY_SHAPE) && mention.doubts_square(side)) {
            self.doubted_squares |= 1 << side;
            self.shape = Some(mention);
        }
    }

    /// Forgets a remark on a goal from this line on, since it has announced one that was read.
    pub(super) fn use_goal(&mut self, line: u32) {
        self.goal.take_if(|mention| mention.line >= line);
    }

    /// Refuses a board if a remark speaks of something that was assumed.
    #[inline]
    pub(super) fn check(&self, assumed: Assumed) -> Result<(), Fault> {
        if let Some(mention) = self.positions.as_ref().filter(|_| assumed.tiles) {
            let template =
                "unused text: '$' on line % may say that the board lists each tile's cell, not each cell's tile";
            return Err(mention.fault(template, Remedy::Positions));
        }
        if let Some(mention) = self.goal.as_ref().filter(|_| assumed.goal) {
            return Err(mention.fault("unused text: '$' on line % speaks of a goal", Remedy::Goal));
        }
        if let (Some(mention), Some(blank)) = (&self.blank, assumed.blank)
            && mention.nearest_numbers().any(|number| number != blank)
        {
            return Err(mention.fault("unused text: '$' on line % speaks of the blank", Remedy::Blank));
        }
        if let Some(mention) = self.blank.as_ref().filter(|mention| mention.nearest_numbers().next().is_none())
            && assumed.goal
            && assumed.blank.is_some()
        {
            let template = "unused text: '$' on line % may say which tile is the blank, or where the goal has it";
            return Err(mention.fault(template, Remedy::Goal));
        }
        if let (Some(mention), Some(side)) = (&self.shape, assumed.square)
            && self.doubted_squares.checked_shr(side.into()).is_some_and(|bits| bits & 1 == 1)
        {
            let template = "unused text: '$' on line % speaks of a shape, which may not be square; end each row with /";
            return Err(mention.fault(template, Remedy::Size));
        }
        Ok(())
    }
}
