//! Splits characters into words, rows and lines.
//!
//! Brackets are reduced to the same terms: an innermost list is a line, and the end of a list of lists ends a board.

use super::fault::Fault;
use super::line::{Kind, Line, Tally};
use super::shape::too_large;
use super::sheet::{Row, Sheet};
use super::word::{self, BlankName, Meaning, Word};
use crate::base::error::Error;
use crate::puzzle::grid::{BLANK, Label, WALL};
use core::mem;

const MAX_DEPTH: u32 = 32;

/// The start of a comment, which is enough to tell it from a spreadsheet's error.
type Comment = heapless::Vec<u8, 6, u8>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum WordState {
    None,
    Growing,
    /// Whole, but kept until it is known whether it is alone in its row, and so may be packed.
    Waiting,
}

pub(super) struct Lexer {
    pub(super) line: Line,
    /// `line` is finished, and no character may be pushed until it is taken.
    pub(super) ready: bool,
    /// A [`Kind::End`] follows `line`.
    end_follows: bool,
    pub(super) line_number: u32,
    pub(super) blank: BlankName,
    may_pack: bool,
    tally: Tally,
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
    pub(super) fn new(blank: BlankName, may_pack: bool) -> Self {
        Self {
            line: Line::default(),
            ready: false,
            end_follows: false,
            line_number: 1,
            blank,
            may_pack,
            tally: Tally::default(),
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
        match character {
            '\n' if previous == '\r' => {}
            '\n' | '\r' => self.end_text_line(sheet),
            '\0' => {
                self.tally.damaged = true;
                self.refuse(Fault::new("the text has a NUL byte; save it as UTF-8", &[]));
            }
            _ if self.comment.is_some() => self.skip_comment(character),
            '0'..='9' => self.grow_word(character, sheet),
            ' ' | '\x0B' | '\x0C' | '\x1A' => self.end_word(),
            '#' if !self.blank.is(b"#") => self.start_comment(),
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
                self.tally.in_call = true;
            }
            ')' if mem::take(&mut self.tally.in_call) => self.end_word(),
            '[' | '(' | '{' => self.open(character, sheet),
            ']' | ')' | '}' if self.depth > 0 => self.close(character, sheet),
            ':' | ')' if self.line.numbers < 4 => self.end_caption(sheet),
            _ => self.grow_word(character, sheet),
        }
    }

    /// Ends the text.
    pub(super) fn finish(&mut self, sheet: &mut Sheet) {
        if self.depth > 0 {
            self.tally.damaged = true;
            self.refuse(Fault::new("a bracket is never closed; is the text cut short?", &[]).on_line(self.opened_on));
        }
        self.end_line(sheet);
        self.end_follows = true;
    }

    fn start_comment(&mut self) {
        (self.comment, self.inked) = (Some(Comment::new()), true);
        self.line.remark.starts_row = self.tally.row_words == 0;
        self.line.remark.push('#');
    }

    fn skip_comment(&mut self, character: char) {
        self.line.remark.push(character);
        let Some(comment) = &mut self.comment else { return };
        if comment.push(character.try_into().unwrap_or(b'?')).is_ok()
            && matches!(comment.as_slice(), b"N/A" | b"DIV/0!" | b"REF!" | b"VALUE!" | b"NAME?" | b"NUM!" | b"NULL!")
        {
            let fault = Fault::new("'#$' is a spreadsheet's error, not a tile; mend that cell", &[]).quoting(comment);
            self.tally.damaged = true;
            self.refuse(fault);
        }
    }

    fn refuse(&mut self, fault: Fault) {
        self.line.fault.get_or_insert(fault.on_line(self.line_number));
    }

    #[inline(always)]
    fn grow_word(&mut self, character: char, sheet: &mut Sheet) {
        if self.state != WordState::Growing {
            self.start_word(sheet);
        }
        if character.is_ascii() {
            let _ = self.word.push(character as u8);
        } else {
            for &byte in character.encode_utf8(&mut [0; 4]).as_bytes() {
                let _ = self.word.push(byte);
            }
        }
    }

    fn start_word(&mut self, sheet: &mut Sheet) {
        self.settle_word(sheet);
        let empty_fields = mem::take(&mut self.tally.empty_fields);
        if self.tally.row_words == 0 {
            self.tally.row = Row { line: self.line_number, before: empty_fields, ..Row::default() };
        } else {
            self.tally.row.among = self.tally.row.among.saturating_add(empty_fields);
            (0..empty_fields).for_each(|_| self.push_cell(BLANK, sheet));
        }
        for count in [&mut self.line.words, &mut self.tally.row_words, &mut self.tally.field_words] {
            *count = count.saturating_add(1);
        }
        self.word.clear();
        (self.state, self.inked) = (WordState::Growing, true);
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
        let meaning = match word::meaning(&self.word) {
            Meaning::Number(number) => Meaning::Number(number),
            _ if self.blank.is(&self.word) => Meaning::Blank,
            other => other,
        };
        self.push_meaning(meaning, sheet);
    }

    fn push_meaning(&mut self, meaning: Meaning, sheet: &mut Sheet) {
        let label = match meaning {
            Meaning::Number(number) => {
                self.note_number(number);
                self.blank.label(number).unwrap_or_else(|| {
                    let most = usize::from(WALL) - 1 - usize::from(self.blank.frees_zero());
                    let fault = Fault::new("'$' is over the largest label, %", &[most]);
                    self.refuse(fault.quoting(&self.word).of_kind(Error::TooLarge));
                    BLANK
                })
            }
            Meaning::Wall => WALL,
            Meaning::Blank => {
                self.tally.dashes = self.tally.dashes.saturating_add((self.word.first() == Some(&b'-')).into());
                BLANK
            }
            Meaning::Rule | Meaning::Text => {
                self.note_text(meaning);
                BLANK
            }
        };
        if label == BLANK {
            let spelling = match meaning {
                Meaning::Blank => {
                    b"x.-*n".iter().position(|&first| self.word.first().is_some_and(|byte| byte | 0x20 == first))
                }
                _ => Some(6),
            };
            self.line.blank_spellings |= 1 << spelling.unwrap_or(5);
        }
        self.push_cell(label, sheet);
    }

    fn note_number(&mut self, number: u32) {
        if let Some(value) = self.line.values.get_mut(self.line.numbers) {
            *value = number.try_into().unwrap_or(u16::MAX);
        }
        self.line.numbers = self.line.numbers.saturating_add(1);
    }

    #[cold]
    fn note_text(&mut self, meaning: Meaning) {
        let count = if meaning == Meaning::Rule { &mut self.tally.rules } else { &mut self.tally.texts };
        *count = count.saturating_add(1);
        if self.line.words == 1 {
            self.tally.opens_with_text = self.word.len() > 2 && !self.word.iter().any(u8::is_ascii_digit);
            self.tally.minus_one = *self.word == *b"-1";
        }
        if self.line.fault.is_none() {
            let template = "'$' is not a tile, a blank or a wall; if it stands for the blank, name it with --blank";
            self.refuse(Fault::new(template, &[]).quoting(&self.word));
        }
    }

    #[inline]
    fn push_cell(&mut self, label: Label, sheet: &mut Sheet) {
        if sheet.cells.push(label) {
            self.tally.row.count += 1;
        } else if self.line.fault.is_none() {
            self.refuse(too_large(sheet.max_cells()));
        }
    }

    fn separate(&mut self, separator: char, sheet: &mut Sheet) {
        self.end_word();
        let tally = &mut self.tally;
        let after_another = tally.separator.is_some_and(|first| first != separator && first != '\t');
        if separator == '\t' && after_another {
            return;
        }
        // Between fields that are themselves lists of cells, a semicolon or a bar ends a row.
        if matches!(separator, ';' | '|')
            && (tally.field_words > 1 || after_another || tally.row_end == Some(separator))
        {
            return self.mark_row_end(separator, sheet);
        }
        if separator == '|' && self.line.words == 0 && !mem::replace(&mut tally.framed, true) {
            (tally.separator, tally.empty_fields) = (Some(separator), 0);
            return;
        }
        // A tab before the first comma is indentation or alignment.
        if tally.separator.replace(separator) == Some('\t') && separator != '\t' {
            tally.empty_fields = 0;
        }
        if mem::take(&mut tally.field_words) == 0 {
            tally.empty_fields = tally.empty_fields.saturating_add(1);
        }
    }

    fn mark_row_end(&mut self, mark: char, sheet: &mut Sheet) {
        self.tally.row_end = Some(mark);
        self.end_row(sheet);
    }

    fn end_row(&mut self, sheet: &mut Sheet) {
        if self.tally.row_words == 1 && self.state != WordState::None {
            self.read_lone_word(sheet);
        } else {
            self.tally.unpacked = true;
        }
        self.settle_word(sheet);
        let tally = &mut self.tally;
        let mut row = mem::take(&mut tally.row);
        // In a list, a comma after the last cell is only punctuation.
        if mem::take(&mut tally.field_words) == 0 && self.depth == 0 {
            row.after = tally.empty_fields.saturating_add((!tally.framed).into());
        }
        tally.empty_fields = 0;
        if mem::take(&mut tally.row_words) > 0 && !sheet.rows.push(row) {
            self.refuse(too_large(sheet.max_cells()));
        }
    }

    /// Reads a word that is alone in its row, if it is a size or has a character for each cell.
    fn read_lone_word(&mut self, sheet: &mut Sheet) {
        let word = self.word.clone();
        let alone = self.line.words == 1 && self.tally.row_end.is_none();
        self.tally.size = word::size(&word).filter(|_| alone);
        let may_pack = self.may_pack && !self.tally.unpacked && (self.tally.separator.is_none() || word.len() > 8);
        match word::packed(&word).filter(|_| may_pack && !self.blank.is(&word)) {
            Some(characters) => {
                self.state = WordState::None;
                for &character in characters {
                    let named = self.blank.is(&[character]);
                    let meaning = word::packed_meaning(character, characters.len());
                    self.push_meaning(if named { Meaning::Blank } else { meaning }, sheet);
                }
                if let (Some(number @ ..=255), []) = word::digits(&word) {
                    (self.line.numbers, self.line.values) = (1, [number as u16, 0]);
                }
            }
            None => {
                self.tally.unpacked = true;
                // A word that is mostly digits is a mistyped board rather than a title, unless it is a date.
                let digits = word.iter().filter(|byte| byte.is_ascii_digit()).count();
                let date = digits <= 8 && word.contains(&b'-');
                let mistyped = 2 * digits > word.len() && !date && !matches!(word::meaning(&word), Meaning::Number(_));
                self.tally.damaged |= alone && mistyped && !self.tally.captioned && self.tally.size.is_none();
            }
        }
    }

    /// Drops what stands before a colon, as in `Level 1: 4 1 3/7 2 6/0 5 8`.
    fn end_caption(&mut self, sheet: &mut Sheet) {
        self.settle_word(sheet);
        if self.line.numbers < 4 && !self.tally.damaged {
            sheet.drop_line();
            self.line = Line::default();
            self.tally = Tally { captioned: true, ..Tally::default() };
        }
        self.inked = true;
    }

    /// Outside lists, quotation marks mean nothing. Inside, a string may be a cell, a blank, a row or a board.
    fn quote(&mut self, sheet: &mut Sheet) {
        let long_word = self.state == WordState::Growing && self.word.len() > 8;
        self.end_word();
        if self.depth == 0 {
            return;
        }
        match self.tally.quote.take().map(|before| self.line.words - before) {
            None => self.tally.quote = Some(self.line.words),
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
        // The bullet of a YAML or Markdown list.
        if self.depth == 0 && self.line.words == 1 && matches!(self.word.as_slice(), b"-" | b"*") {
            self.end_caption(sheet);
        }
        if self.depth == MAX_DEPTH {
            self.tally.damaged = true;
            self.refuse(
                Fault::new("brackets are nested more than % deep", &[MAX_DEPTH as usize]).of_kind(Error::TooLarge),
            );
        }
        self.end_line(sheet);
        if self.depth == 0 {
            self.opened_on = self.line_number;
        }
        (self.depth, self.innermost, self.inked) = (self.depth.saturating_add(1), true, true);
    }

    fn close(&mut self, bracket: char, sheet: &mut Sheet) {
        self.brackets = self.brackets << 8 | u32::from(bracket);
        self.line.ends_lone_list = self.brackets.to_be_bytes() == *b"[[]]";
        self.end_line(sheet);
        self.end_follows = !mem::take(&mut self.innermost);
        (self.depth, self.inked) = (self.depth - 1, true);
    }

    fn end_inner_line(&mut self, sheet: &mut Sheet) {
        self.innermost &= self.line.words == 0;
        self.end_line(sheet);
    }

    fn end_text_line(&mut self, sheet: &mut Sheet) {
        // In a list with commas, a line end is only a space.
        if self.depth > 0 && self.tally.separator == Some(',') {
            self.end_word();
        } else {
            self.end_inner_line(sheet);
            if self.line.kind == Kind::Ignored && !self.inked {
                self.line.kind = Kind::Empty;
            }
        }
        (self.comment, self.inked) = (None, false);
        self.line_number = self.line_number.saturating_add(1);
    }

    fn end_line(&mut self, sheet: &mut Sheet) {
        self.end_row(sheet);
        self.line.kind = self.tally.kind(&self.line, sheet.rows.line().len(), &self.word);
        // Decimal commas: `4,0;1,0;3,0` is one row, not three rows that each end in a blank.
        if self.line.kind == Kind::Board && (self.tally.separator, self.tally.row_end) == (Some(','), Some(';')) {
            let mut cells = sheet.cells.line();
            while let [_, BLANK, rest @ ..] = cells {
                cells = rest;
            }
            if cells.is_empty() {
                self.refuse(Fault::new("the numbers seem to have decimal commas; write them as whole numbers", &[]));
            }
        }
        self.tally = Tally::default();
        self.ready = true;
    }
}
