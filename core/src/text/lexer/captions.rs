//! Arrows, and the words before a colon or on a line of their own, which say what the next cells are.

use super::{Lexer, WordState};
use crate::text::caption::{Caption, Sides, goals_not_wanted};
use crate::text::line::{Kind, Line, LineSoFar, SPELLED_AS_NUMBER};
use crate::text::sheet::Sheet;
use crate::text::vocabulary::{GOAL, HEIGHT, SHAPE, WIDTH};
use crate::text::word::{self, Meaning};
use core::mem;

impl Lexer {
    /// Ends a board, and makes the next cells its goal. After a title it means nothing.
    pub(super) fn arrow(&mut self, sheet: &mut Sheet) {
        self.inked = true;
        self.end_line(sheet);
        match self.line.kind {
            Kind::Title => {}
            Kind::Row | Kind::Board => {
                self.caption = Caption::Arrow;
                self.text_line.arrow = true;
                if !self.own_goals {
                    self.refuse(goals_not_wanted());
                }
            }
            _ => self.caption = Caption::Arrow,
        }
    }

    /// Whether `=` would follow a name, as in `puzzle = 413726058`, rather than be a wall.
    pub(super) fn is_assignment(&self) -> bool {
        let is_name = |word: &[u8]| word.iter().any(|byte| matches!(byte | 0x20, b'g'..=b'w'));
        let is_text =
            self.word.first().is_some_and(u8::is_ascii_alphabetic) && word::meaning(&self.word) == Meaning::Text;
        let is_text = is_text || (self.line.words == 1 && self.word.eq_ignore_ascii_case(b"blank"));
        let is_letter_board = self.word.len() == 1 && self.so_far.letters > 0;
        is_text
            && !is_letter_board
            && (self.state == WordState::Waiting || self.in_word(|word| is_name(word) && word.len() < 25))
    }

    /// Drops a caption, as in `Level 1: 4 1 3/7 2 6/0 5 8`. After what could be a board, a colon only ends a word.
    pub(super) fn colon(&mut self, sheet: &mut Sheet) {
        self.inked = true;
        if self.line.words == 1 && self.state != WordState::None && word::size(&self.word).is_some() {
            return self.end_line(sheet);
        }
        self.settle_word(sheet);
        let LineSoFar { notes, topics, last_topics, damaged, .. } = &self.so_far;
        let run = notes.run;
        let may_be_board = notes.boards > 0
            || notes.has_many_digits
            || (run.numbers == 3 && run.blank_spellings & !SPELLED_AS_NUMBER != 0);
        if self.line.numbers >= 4 || may_be_board || *damaged {
            return;
        }
        // In a record, the last word is a key, and those before it are another key's value.
        let is_key = self.depth > 0;
        let key = if is_key { *last_topics } else { *topics };
        // A word such as `tiles` leaves the caption before it standing.
        let is_filler = self.line.words <= 1 && self.line.numbers == 0 && topics.is_only(0);
        let caption = Caption::before(key, true).beside_numbers(self.line.numbers > 0 && !is_key);
        if !is_filler {
            self.caption = caption;
        }
        self.text_line.title |= !caption.starts_board() && !key.is_just(WIDTH | HEIGHT) && !is_key;
        let key = *last_topics;
        self.note_side();
        sheet.drop_line();
        self.line = Line { sides: self.line.sides, ..Line::default() };
        self.so_far = LineSoFar { captioned: true, key, ..LineSoFar::default() };
    }

    /// Takes a lone number after `width:` or `height:` as that side, and says whether there was one.
    fn note_side(&mut self) -> bool {
        let [length, _] = self.line.values;
        let stated = match self.line.numbers {
            1 if self.so_far.key.is_just(WIDTH) => Sides { width: length, height: 0 },
            1 if self.so_far.key.is_just(HEIGHT) => Sides { width: 0, height: length },
            _ => return false,
        };
        self.line.sides = stated.or(self.line.sides);
        true
    }

    /// Hands the caption to a finished line with cells, or takes a title as the next one.
    pub(super) fn pass_on_caption(&mut self) {
        let LineSoFar { topics, later_topics, .. } = self.so_far;
        let own = Caption::before(topics, false).beside_numbers(self.line.kind == Kind::Title && self.line.numbers > 0);
        let note = match Caption::aside(later_topics, false) {
            // `(solved)` in a list of tests announces nothing.
            Caption::Unclear if !later_topics.has(GOAL) => Caption::Other,
            caption => caption,
        };
        let follows_list = self.text_line.cells && self.depth <= 1 && !self.so_far.captioned;
        match self.line.kind {
            // A note after a list comes too late for it. So after `(start)`, the next list may be a goal.
            Kind::Title | Kind::Ignored if follows_list && [own, note].contains(&Caption::Start) => {
                self.caption = Caption::Unclear;
            }
            Kind::Row | Kind::Board => {
                let earlier = mem::take(&mut self.caption);
                let captions = if earlier == Caption::Arrow { [earlier; 3] } else { [own, earlier, note] };
                let clear = captions.into_iter().find(|caption| caption.starts_board());
                let any = captions.into_iter().find(|&caption| caption != Caption::None);
                self.line.caption = clear.or(any).unwrap_or_default();
                self.line.ends_board = earlier == Caption::Arrow && self.text_line.arrow && self.depth == 0;
                self.line.marks.in_list = self.depth > 0;
                self.text_line.cells = true;
            }
            Kind::Title => {
                let is_side = self.note_side();
                // After a board, words are a note on it. And `Goal: solve these` announces no goal.
                let own = if self.text_line.cells { Caption::None } else { own };
                if own.starts_board() || self.so_far.captioned || !self.caption.is_goal() {
                    self.caption = own;
                }
                self.text_line.title |= !matches!(own, Caption::Start | Caption::Goal) && !is_side;
            }
            Kind::Size(..) => {
                self.text_line.cells = true;
                self.line.is_unordered = self.so_far.key.has(SHAPE);
            }
            _ => {}
        }
    }
}
