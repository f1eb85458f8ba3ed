//! What stands beside a board on its line: captions, arrows, dashes and notes.

use super::{Lexer, WordState};
use crate::puzzle::grid::{ANY, BLANK, WALL};
use crate::text::caption::{Caption, Sides, goals_not_wanted};
use crate::text::fault::Fault;
use crate::text::line::{Kind, Line, LineSoFar, SPELLED_AS_NUMBER, SPELLED_OTHERWISE};
use crate::text::notes::lost_board;
use crate::text::sheet::{Row, Sheet};
use crate::text::vocabulary::{GOAL, HEIGHT, SHAPE, WIDTH};
use crate::text::word::{self, Meaning, Word};
use core::mem;

pub(super) fn no_goal() -> Fault {
    Fault::new("-> must be followed by a goal, written as a board", &[])
}

/// Whether a word is more likely a mistyped cell, such as `O` or `8x`, than a note.
fn is_slip(word: &[u8]) -> bool {
    !matches!(word, [b'a'..=b'z' | b'A'..=b'Z', _, ..]) && word.iter().filter(|byte| !byte.is_ascii_digit()).count() < 2
}

impl Lexer {
    /// Whether nothing has been read that could lead on to a goal.
    pub(in crate::text) fn is_between_boards(&self) -> bool {
        self.previous.is_ascii_whitespace() && self.line.words == 0 && self.depth == 0 && !self.caption.starts_board()
    }

    /// A dash is part of a word, until a third shows that they stand between cells. A date has only two.
    pub(super) fn dash(&mut self, sheet: &mut Sheet) {
        let is_cell = |part: &[u8]| matches!(word::meaning(part), Meaning::Number(..1000) | Meaning::Blank);
        let has_three_cells = |word: &[u8]| {
            let mut parts = word.split(|&byte| byte == b'-');
            parts.clone().count() == 3 && parts.all(is_cell)
        };
        if !self.so_far.dashed && self.in_word(has_three_cells) {
            self.so_far.dashed = true;
            for &byte in mem::take(&mut self.word).iter() {
                if byte == b'-' { self.end_word() } else { self.grow_word(byte.into(), sheet) }
            }
        }
        if self.so_far.dashed && self.state == WordState::Growing {
            self.end_word()
        } else {
            self.grow_word('-', sheet)
        }
    }

    /// Ends a board, and makes the next cells its goal. After a title it means nothing.
    pub(super) fn arrow(&mut self, sheet: &mut Sheet) {
        self.inked = true;
        self.end_line(sheet);
        match self.line.kind {
            Kind::Title => {}
            Kind::Row | Kind::Board => {
                (self.caption, self.text_line.arrow) = (Caption::Arrow, true);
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

    /// Takes a word that is no cell. It is a whole board, a note, or too short to be anything but a mistyped cell.
    pub(super) fn read_note(&mut self, sheet: &Sheet) {
        let (so_far, word) = (&mut self.so_far, &self.word);
        let is_board = self.may_pack && word::spells_board(word);
        so_far.last_topics = if is_board { Default::default() } else { self.remarks.hear_word(word, self.line_number) };
        if !is_board && self.line.words > 1 && is_slip(word) && word::size(word).is_none() {
            so_far.notes.run.has_slip = true;
            return;
        }
        so_far.notes.end_run(sheet.cells.line().len());
        if is_board {
            so_far.notes.board_word = word.clone();
            so_far.notes.boards = so_far.notes.boards.saturating_add(1);
        }
        let topics = if so_far.notes.boards == 0 { &mut so_far.topics } else { &mut so_far.later_topics };
        topics.add(so_far.last_topics);
    }

    /// Hears the word `blank`, and makes a lone letter a tile until [`Lexer::settle_letters`].
    #[inline(never)]
    pub(super) fn read_letters(&mut self, meaning: Meaning, sheet: &mut Sheet) {
        if meaning == Meaning::Blank && self.word.eq_ignore_ascii_case(b"blank") {
            self.so_far.last_topics = self.remarks.hear_word(&self.word, self.line_number);
            self.so_far.topics.add(if self.line.words == 1 { self.so_far.last_topics } else { Default::default() });
        }
        let tile = word::letter(&self.word).filter(|_| !self.line.marks.numbers && !self.blank.is(&self.word));
        if let (Some(tile), Some(cell)) = (tile, sheet.cells.line_mut().last_mut()) {
            *cell = tile;
            self.so_far.letters += 1;
            self.so_far.letter_texts += usize::from(meaning == Meaning::Text);
            self.so_far.letter_cells = sheet.cells.line().len();
            self.line.marks.letters |= !self.word.eq_ignore_ascii_case(b"x");
        }
    }

    /// Letters are tiles in a line that has no other tile or word. Elsewhere `b` and `x` are blanks, and others notes.
    pub(super) fn settle_letters(&mut self, sheet: &mut Sheet) {
        let (so_far, marks) = (&mut self.so_far, &mut self.line.marks);
        marks.letters &= !marks.numbers && self.line.words > 1 && so_far.texts + so_far.rules == so_far.letter_texts;
        if marks.letters && !so_far.damaged && !so_far.spilled {
            marks.blank_spellings = SPELLED_OTHERWISE;
            self.line.fault = None;
            self.line.numbers = self.line.words;
            self.line.values = [0; 2];
            so_far.texts = 0;
            so_far.topics = Default::default();
            return;
        }
        // Eight letters and a blank among other words.
        so_far.notes.has_many_digits |= so_far.letters >= 8 && marks.blank_spellings != 0;
        let cells = sheet.cells.line_mut().iter_mut().take(so_far.letter_cells);
        cells.filter(|cell| !matches!(cell, &&mut (ANY | WALL))).for_each(|cell| *cell = BLANK);
    }

    /// The finished line's kind. If it has one board beside notes, they are dropped; and no line that could hold a
    /// board is a title.
    pub(super) fn kind_beside_notes(&mut self, sheet: &mut Sheet) -> Kind {
        let (cells, rows, words) = (sheet.cells.line().len(), sheet.rows.line().len(), self.line.words);
        self.so_far.notes.end_run(cells);
        let kind = self.so_far.kind(&self.line, rows, &self.word);
        let LineSoFar { ref notes, texts, rules, spilled, damaged, .. } = self.so_far;
        if damaged || words < 2 {
            return self.unless_board_is_lost(kind);
        }
        if rows == 1 && self.may_pack && notes.are_packed_rows(words) {
            let joined = notes.joined.clone();
            return self.repack(&joined, words, sheet);
        }
        if rows == 1 && notes.have_space_as_blank(words) {
            self.spoil(Fault::new("a space seems to stand for the blank; write it as 0", &[]));
            return Kind::Row;
        }
        if !notes.board_word.is_empty() && (rows == 1 || texts > 1 || notes.boards > 1) {
            if notes.boards > 1 {
                let template = "the line has more than one board; give each a line, or write BOARD -> GOAL";
                self.spoil(Fault::new(template, &[]));
                return Kind::Board;
            }
            let word: Word = notes.board_word.clone();
            return self.repack(word::packed(&word).unwrap_or(&word), usize::MAX, sheet);
        }
        let run = notes.board_run;
        let is_alone = notes.boards == 1 && notes.board_word.is_empty() && self.line.numbers < run.numbers + 4;
        let (Some(first), Some(last), true) =
            (sheet.rows.line().first(), sheet.rows.line().last(), texts + rules > 0 && is_alone && !spilled)
        else {
            return self.unless_board_is_lost(kind);
        };
        let (front, back) = (run.start, cells - run.end);
        let is_long = rows > 1 || run.len() >= 9 || self.area == Some(run.len());
        if run.has_slip || !is_long || front >= first.len() || back >= last.len() {
            return self.unless_board_is_lost(kind);
        }
        let held = sheet.rows.held().len();
        sheet.trim(held..held + rows, front, back);
        (self.line.fault, self.line.marks.blank_spellings) = (None, run.blank_spellings);
        (self.line.words, self.line.numbers) = (run.len(), run.numbers);
        if rows > 1 { Kind::Board } else { Kind::Row }
    }

    fn unless_board_is_lost(&mut self, kind: Kind) -> Kind {
        let notes = &self.so_far.notes;
        match kind {
            Kind::Title if self.line.fault.is_none() && notes.boards > 0 => {
                if self.so_far.row_end.is_some() {
                    Kind::Board
                } else {
                    Kind::Row
                }
            }
            Kind::Title if notes.boards > 0 || notes.has_many_digits => {
                self.spoil(lost_board());
                Kind::Board
            }
            Kind::Title if self.caption == Caption::Arrow => {
                self.spoil(no_goal());
                Kind::Row
            }
            _ => kind,
        }
    }

    /// Makes the line these packed cells and nothing else, in rows of up to `width`.
    fn repack(&mut self, characters: &[u8], width: usize, sheet: &mut Sheet) -> Kind {
        sheet.drop_line();
        self.line = Line { sides: self.line.sides, ..Line::default() };
        self.so_far.spilled = false;
        for row in characters.chunks(width.max(1)) {
            self.so_far.row = Row { line: self.line_number, ..Row::default() };
            self.push_packed(row, characters.len(), sheet);
            sheet.rows.push(self.so_far.row);
        }
        self.line.words = characters.len();
        if width < characters.len() { Kind::Board } else { Kind::Row }
    }

    /// Hands the caption to a finished line with cells, or takes a title as the next one.
    pub(super) fn pass_on_caption(&mut self) {
        let LineSoFar { topics, later_topics, .. } = self.so_far;
        let own = Caption::before(topics, false).beside_numbers(self.line.kind == Kind::Title && self.line.numbers > 0);
        let note = match Caption::aside(later_topics, false) {
            // `(solved)` in a list of tests announces nothing.
            Caption::End | Caption::Unclear if !later_topics.has(GOAL) => Caption::Other,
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
