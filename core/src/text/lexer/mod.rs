//! Splits characters into words, rows and lines.
//!
//! Brackets are reduced to the same terms: an innermost list is a line, and the end of a list of lists ends a board.

mod beside;
mod captions;
mod comments;
mod letters;

use super::caption::{Caption, no_goal};
use super::comment::Comment;
use super::fault::{Fault, Remedy};
use super::line::{Kind, Line, LineSoFar, SPELLED_AS_NUMBER, SPELLED_OTHERWISE};
use super::remarks::Remarks;
use super::shape::{Size, area, too_large};
use super::sheet::{Row, Sheet};
use super::word::{self, BlankName, Meaning, Word};
use crate::base::error::Error;
use crate::puzzle::grid::{ANY, BLANK, Label, WALL};
use core::mem;

const MAX_DEPTH: u32 = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
enum WordState {
    None,
    Growing,
    /// Whole, but kept until it is known whether it is alone in its row, and so may be packed.
    Waiting,
}

/// What a line of text has had. It may be several lines for the reader, or part of one.
#[derive(Default)]
struct TextLine {
    title: bool,
    cells: bool,
    /// A board and `->`.
    arrow: bool,
}

pub(super) struct Lexer {
    pub(super) line: Line,
    /// `line` is finished, and no character may be pushed until it is taken.
    pub(super) ready: bool,
    /// A [`Kind::End`] follows `line`.
    end_follows: bool,
    pub(super) line_number: u32,
    pub(super) blank: BlankName,
    pub(super) remarks: Remarks,
    /// The size of every board, if it is known.
    size: Option<Size>,
    may_pack: bool,
    own_goals: bool,
    /// What the captions so far say of the next cells.
    caption: Caption,
    /// The lines of text that had words and no cells.
    pub(super) skipped_lines: u32,
    text_line: TextLine,
    so_far: LineSoFar,
    word: Word,
    state: WordState,
    previous: char,
    comment: Option<Comment>,
    /// The line of text has more than spaces and separators.
    inked: bool,
    depth: u32,
    /// The line on which the outermost open bracket stands.
    opened_on: u32,
    /// No list or row has ended since the last opening bracket.
    innermost: bool,
    /// The last four brackets, the latest in the low byte.
    brackets: u32,
}

impl Lexer {
    pub(super) fn new(blank: BlankName, size: Option<Size>, own_goals: bool, remarks: Remarks) -> Self {
        Self {
            line: Line::default(),
            ready: false,
            end_follows: false,
            line_number: 1,
            blank,
            remarks,
            size,
            may_pack: size.is_none_or(|size| size.0 > 1 && area(size) <= 36),
            own_goals,
            caption: Caption::None,
            skipped_lines: 0,
            text_line: TextLine::default(),
            so_far: LineSoFar::default(),
            word: Word::new(),
            state: WordState::None,
            previous: '\n',
            comment: None,
            inked: false,
            depth: 0,
            opened_on: 0,
            innermost: false,
            brackets: 0,
        }
    }

    /// Starts the next line, once the finished one has been held or dropped.
    pub(super) fn next_line(&mut self) {
        self.ready = mem::take(&mut self.end_follows);
        self.line = Line { kind: if self.ready { Kind::End } else { Kind::Ignored }, ..Line::default() };
    }

    #[inline(always)]
    pub(super) fn push(&mut self, character: char, sheet: &mut Sheet) {
        let previous = mem::replace(&mut self.previous, character);
        // A dash waits for the next character, which may make it an arrow.
        if previous == '-' && self.comment.is_none() {
            if character == '>' {
                return self.arrow(sheet);
            }
            self.dash(sheet);
        }
        match character {
            '\n' if previous == '\r' => {}
            '\n' | '\r' => self.end_text_line(sheet),
            '\0' => {
                self.so_far.damaged = true;
                self.refuse(Fault::new("the text has a NUL byte; save it as UTF-8", &[]));
            }
            // In `Round #1`, the mark starts no comment.
            '0'..='9' if previous == '#' && self.is_title_so_far() && self.comment.take().is_some() => {
                self.line.comment = Default::default();
                self.grow_word(character, sheet);
            }
            _ if self.comment.is_some() => self.push_comment(character),
            '0'..='9' => {
                if self.state != WordState::Growing {
                    self.start_word(sheet);
                }
                let _ = self.word.push(character as u8);
            }
            ' ' | '\x0B' | '\x0C' | '\x1A' => {
                self.so_far.dashed = false;
                self.end_word();
            }
            '-' => {}
            '→' => self.arrow(sheet),
            '=' if self.is_assignment() => self.colon(sheet),
            '#' if !self.blank.is(b"#") => self.start_comment(None),
            '\t' if self.depth > 0 => self.end_word(),
            ';' if self.depth > 0 => self.end_inner_line(sheet),
            ',' | ';' | '|' | '\t' => self.separate(character, sheet),
            '/' => self.mark_row_end(character, sheet),
            '"' | '\'' | '`' => self.quote(sheet),
            // Neither a C declaration's `board[3][3]` nor numpy's `np.int64(7)` is a list.
            '[' if self.depth == 0 && self.in_word(|word| word.first().is_some_and(u8::is_ascii_alphabetic)) => {
                self.grow_word(character, sheet)
            }
            '(' if self.in_word(|word| matches!(word, [b'n', b'p', b'.', .., b'0'..=b'9'])) => {
                self.word.clear();
                self.so_far.in_call = true;
            }
            ')' if mem::take(&mut self.so_far.in_call) => self.end_word(),
            '(' if previous == ' ' && self.is_board_so_far() => self.start_comment(Some(')')),
            '[' if previous == ' ' && self.is_board_so_far() => self.start_comment(Some(']')),
            '[' | '(' | '{' => self.open(character, sheet),
            ']' | ')' | '}' if self.depth > 0 => self.close(character, sheet),
            ':' | ')' => self.colon(sheet),
            _ => self.grow_word(character, sheet),
        }
    }

    /// Ends the text.
    pub(super) fn finish(&mut self, sheet: &mut Sheet) {
        if mem::take(&mut self.previous) == '-' && self.comment.is_none() {
            self.dash(sheet);
        }
        if self.caption == Caption::Arrow && self.line.words == 0 {
            self.spoil(no_goal());
        }
        if self.depth > 0 {
            self.so_far.damaged = true;
            self.refuse(Fault::new("a bracket is never closed; is the text cut short?", &[]).on_line(self.opened_on));
        }
        self.end_comment();
        self.end_line(sheet);
        self.count_skipped();
        self.end_follows = true;
    }

    #[cold]
    #[inline(never)]
    fn refuse(&mut self, fault: Fault) {
        self.line.fault.get_or_insert(fault.on_line(self.line_number));
    }

    /// Refuses the line for this cause and no other, even if it looks like a title.
    fn spoil(&mut self, fault: Fault) {
        if !mem::replace(&mut self.so_far.damaged, true) {
            self.line.fault = None;
        }
        self.refuse(fault);
    }

    fn count_skipped(&mut self) {
        let TextLine { title, cells, .. } = mem::take(&mut self.text_line);
        self.skipped_lines = self.skipped_lines.saturating_add((title && !cells).into());
    }

    #[inline(never)]
    fn grow_word(&mut self, character: char, sheet: &mut Sheet) {
        if self.state != WordState::Growing {
            self.start_word(sheet);
        }
        word::push(&mut self.word, character);
    }

    fn start_word(&mut self, sheet: &mut Sheet) {
        self.settle_word(sheet);
        let empty_fields = mem::take(&mut self.so_far.empty_fields);
        if self.so_far.row_words == 0 {
            self.so_far.row = Row { line: self.line_number, before: empty_fields, ..Row::default() };
        } else {
            self.so_far.row.among = self.so_far.row.among.saturating_add(empty_fields);
            (0..empty_fields).for_each(|_| self.push_cell(BLANK, sheet));
        }
        for count in [&mut self.line.words, &mut self.so_far.row_words, &mut self.so_far.field_words] {
            *count = count.saturating_add(1);
        }
        self.word.clear();
        self.state = WordState::Growing;
        self.inked = true;
    }

    fn in_word(&self, is_such: impl Fn(&[u8]) -> bool) -> bool {
        self.state == WordState::Growing && is_such(&self.word)
    }

    fn end_word(&mut self) {
        if self.state == WordState::Growing {
            self.state = WordState::Waiting;
        }
    }

    /// Reads the last word as one cell. A word that is none takes a cell too, so that its row keeps its length.
    fn settle_word(&mut self, sheet: &mut Sheet) {
        if mem::replace(&mut self.state, WordState::None) == WordState::None {
            return;
        }
        if self.word.len() > 2 || self.line.words <= 2 {
            self.so_far.notes.add_long_word(&self.word, self.line.words);
        }
        let meaning = match word::meaning(&self.word) {
            _ if self.word.len() > 5 && self.may_pack && word::spells_board(&self.word) => Meaning::Text,
            Meaning::Number(number) => Meaning::Number(number),
            _ if self.blank.is(&self.word) => Meaning::Blank,
            other => other,
        };
        self.push_meaning(meaning, sheet);
        if !matches!(meaning, Meaning::Number(_)) {
            self.read_letters(meaning, sheet);
        }
    }

    fn push_meaning(&mut self, meaning: Meaning, sheet: &mut Sheet) {
        let label = match meaning {
            Meaning::Number(number) => {
                self.note_number(number);
                self.remarks.hear_number(number);
                self.blank.label(number).unwrap_or_else(|| {
                    self.so_far.notes.run.has_slip = true;
                    let fault = Fault::new("'$' is over the largest label, %", &[self.blank.largest().into()]);
                    self.refuse(fault.quoting(&self.word).of_kind(Error::TooLarge));
                    BLANK
                })
            }
            Meaning::Wall => WALL,
            Meaning::Any => {
                self.note_number(u32::MAX);
                self.line.marks.any = true;
                ANY
            }
            Meaning::Blank => {
                self.so_far.dashes = self.so_far.dashes.saturating_add((self.word.first() == Some(&b'-')).into());
                BLANK
            }
            Meaning::Rule | Meaning::Text => {
                self.note_text(meaning, sheet);
                return self.push_cell(BLANK, sheet);
            }
        };
        if label == BLANK {
            let starts_word = |&first: &u8| self.word.first().is_some_and(|byte| byte | 0x20 == first);
            let bit = match meaning {
                Meaning::Blank => b"x.-*n".iter().position(starts_word).map_or(SPELLED_OTHERWISE, |place| 1 << place),
                _ => SPELLED_AS_NUMBER,
            };
            self.line.marks.blank_spellings |= bit;
            self.so_far.notes.run.blank_spellings |= bit;
        } else {
            self.line.marks.numbers |= matches!(meaning, Meaning::Number(_));
        }
        self.push_cell(label, sheet);
    }

    fn note_number(&mut self, number: u32) {
        if let Some(value) = self.line.values.get_mut(self.line.numbers) {
            *value = number.try_into().unwrap_or(u16::MAX);
        }
        self.line.numbers = self.line.numbers.saturating_add(1);
        self.so_far.notes.run.numbers = self.so_far.notes.run.numbers.saturating_add(1);
    }

    #[cold]
    fn note_text(&mut self, meaning: Meaning, sheet: &Sheet) {
        let count = if meaning == Meaning::Rule { &mut self.so_far.rules } else { &mut self.so_far.texts };
        *count = count.saturating_add(1);
        if self.line.words == 1 {
            self.so_far.opens_with_text = self.word.len() > 2 && !self.word.iter().any(u8::is_ascii_digit);
            self.so_far.minus_one = *self.word == *b"-1";
        }
        if self.line.fault.is_none() {
            self.refuse(
                Fault::new("'$' is not a tile, a blank or a wall", &[]).quoting(&self.word).with(Remedy::Blank),
            );
        }
        self.read_note(sheet);
    }

    #[inline]
    fn push_cell(&mut self, label: Label, sheet: &mut Sheet) {
        if sheet.cells.push(label) {
            self.so_far.row.count += 1;
        } else if !mem::replace(&mut self.so_far.spilled, true) {
            self.refuse(too_large(sheet.max_cells()));
        }
    }

    fn separate(&mut self, separator: char, sheet: &mut Sheet) {
        self.end_word();
        let so_far = &mut self.so_far;
        let after_another = so_far.separator.is_some_and(|first| first != separator && first != '\t');
        if separator == '\t' && after_another {
            return;
        }
        // Between fields that are themselves lists of cells, a semicolon or a bar ends a row.
        if matches!(separator, ';' | '|')
            && (so_far.field_words > 1 || after_another || so_far.row_end == Some(separator))
        {
            return self.mark_row_end(separator, sheet);
        }
        if separator == '|' && self.line.words == 0 && !mem::replace(&mut so_far.framed, true) {
            so_far.separator = Some(separator);
            so_far.empty_fields = 0;
            return;
        }
        // A tab before the first comma is indentation or alignment.
        if so_far.separator.replace(separator) == Some('\t') && separator != '\t' {
            so_far.empty_fields = 0;
        }
        if mem::take(&mut so_far.field_words) == 0 {
            so_far.empty_fields = so_far.empty_fields.saturating_add(1);
        }
    }

    fn mark_row_end(&mut self, mark: char, sheet: &mut Sheet) {
        self.so_far.row_end = Some(mark);
        self.end_row(sheet);
    }

    fn end_row(&mut self, sheet: &mut Sheet) {
        if self.so_far.row_words == 1 && self.state != WordState::None {
            self.read_lone_word(sheet);
        } else {
            self.so_far.unpacked = true;
        }
        self.settle_word(sheet);
        let so_far = &mut self.so_far;
        let mut row = mem::take(&mut so_far.row);
        // In a list, a comma after the last cell is only punctuation.
        if mem::take(&mut so_far.field_words) == 0 && self.depth == 0 {
            row.after = so_far.empty_fields.saturating_add((!so_far.framed).into());
        }
        so_far.empty_fields = 0;
        if mem::take(&mut so_far.row_words) > 0 && !sheet.rows.push(row) {
            self.so_far.spilled = true;
            self.refuse(too_large(sheet.max_cells()));
        }
    }

    /// Reads a word that is alone in its row, if it is a size or has a character for each cell.
    fn read_lone_word(&mut self, sheet: &mut Sheet) {
        let mut word = self.word.clone();
        if let [first, b'-', second, b'-', third] = *word.as_slice() {
            word.clear();
            [first, second, third].into_iter().for_each(|cell| _ = word.push(cell));
        }
        let alone = self.line.words == 1 && self.so_far.row_end.is_none();
        self.so_far.size = word::size(&word).filter(|_| alone);
        // A number with many different digits is more likely a damaged board than a count of boards.
        let may_count = alone && word::digit_set(&word).count_ones() < 5;
        if let ([b'1'..=b'9', ..], (count @ Some(..100_000_000), []), true) = (&*word, word::digits(&word), may_count) {
            self.line.count = count;
        }
        let may_pack = self.may_pack && !self.so_far.unpacked && (self.so_far.separator.is_none() || word.len() > 8);
        match word::packed(&word).filter(|_| may_pack && !self.blank.is(&word)) {
            Some(characters) => {
                self.state = WordState::None;
                self.push_packed(characters, characters.len(), sheet);
                if let (Some(number @ ..=255), []) = word::digits(&word) {
                    self.line.numbers = 1;
                    self.line.values = [number as u16, 0];
                }
            }
            None => {
                self.so_far.unpacked = true;
                // A word that is mostly digits is a mistyped board rather than a title, unless it is a date.
                let digits = word.iter().filter(|byte| byte.is_ascii_digit()).count();
                let date = digits <= 8 && word.contains(&b'-');
                let mistyped = 2 * digits > word.len() && !date && !matches!(word::meaning(&word), Meaning::Number(_));
                self.so_far.damaged |= alone && mistyped && !self.so_far.captioned && self.so_far.size.is_none();
            }
        }
    }

    /// Reads a cell from each character of part of a packed word of this length.
    fn push_packed(&mut self, characters: &[u8], length: usize, sheet: &mut Sheet) {
        for &character in characters {
            let named = self.blank.is(&[character]);
            self.push_meaning(if named { Meaning::Blank } else { word::packed_meaning(character, length) }, sheet);
        }
    }

    /// Outside lists, quotation marks mean nothing. Inside, a string may be a cell, a blank, a row or a board.
    fn quote(&mut self, sheet: &mut Sheet) {
        let long_word = self.state == WordState::Growing && self.word.len() > 8;
        self.end_word();
        if self.depth == 0 {
            return;
        }
        match self.so_far.quote.take().map(|before| self.line.words - before) {
            None => self.so_far.quote = Some(self.line.words),
            Some(0) => {
                self.grow_word('_', sheet);
                self.end_word();
            }
            Some(1) if !long_word => {}
            Some(_) => self.end_inner_line(sheet),
        }
    }

    fn open(&mut self, bracket: char, sheet: &mut Sheet) {
        self.brackets = self.brackets << 8 | u32::from(bracket);
        // The bullet of a YAML or Markdown list, or an index.
        let is_index = bracket == '[' && matches!(word::meaning(&self.word), Meaning::Number(..100_000));
        if self.depth == 0 && self.line.words == 1 && (is_index || matches!(self.word.as_slice(), b"-" | b"*")) {
            self.colon(sheet);
        }
        if self.depth == MAX_DEPTH {
            self.so_far.damaged = true;
            self.refuse(
                Fault::new("brackets are nested more than % deep", &[MAX_DEPTH as usize]).of_kind(Error::TooLarge),
            );
        }
        // The name of a call, as in `goal = array(`, leaves the caption standing.
        let caption = self.caption;
        let is_call = self.line.words == 1 && self.in_word(|word| word::digit_set(word) == 0);
        if is_call {
            self.caption = Caption::None;
        }
        self.end_line(sheet);
        if is_call && !self.caption.starts_board() {
            self.caption = caption;
        }
        if self.depth == 0 {
            self.opened_on = self.line_number;
        }
        self.depth = self.depth.saturating_add(1);
        self.innermost = true;
        self.inked = true;
    }

    fn close(&mut self, bracket: char, sheet: &mut Sheet) {
        self.brackets = self.brackets << 8 | u32::from(bracket);
        self.line.ends_lone_list = self.brackets.to_be_bytes() == *b"[[]]";
        self.end_line(sheet);
        self.end_follows = !mem::take(&mut self.innermost);
        self.depth -= 1;
        self.inked = true;
    }

    fn end_inner_line(&mut self, sheet: &mut Sheet) {
        self.innermost &= self.line.words == 0;
        self.end_line(sheet);
    }

    fn end_text_line(&mut self, sheet: &mut Sheet) {
        self.end_comment();
        // In a list with commas, a line end is only a space.
        if self.depth > 0 && self.so_far.separator == Some(',') {
            self.end_word();
        } else {
            self.end_inner_line(sheet);
            if self.line.kind == Kind::Ignored && !self.inked {
                self.line.kind = Kind::Empty;
            }
            self.count_skipped();
        }
        self.inked = false;
        self.line_number = self.line_number.saturating_add(1);
    }

    fn end_line(&mut self, sheet: &mut Sheet) {
        self.end_row(sheet);
        self.remarks.end_sentence();
        self.settle_letters(sheet);
        self.line.kind = self.kind_beside_notes(sheet);
        self.pass_on_caption();
        // Decimal commas: `4,0;1,0;3,0` is one row, not three rows that each end in a blank.
        if self.line.kind == Kind::Board && (self.so_far.separator, self.so_far.row_end) == (Some(','), Some(';')) {
            let mut cells = sheet.cells.line();
            while let [_, BLANK, rest @ ..] = cells {
                cells = rest;
            }
            if cells.is_empty() {
                self.refuse(Fault::new("the numbers seem to have decimal commas; write them as whole numbers", &[]));
            }
        }
        self.so_far = LineSoFar::default();
        self.ready = true;
    }
}
