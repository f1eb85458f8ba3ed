//! Notes beside a board on its line, and dashes between its cells.

use super::{Lexer, WordState};
use crate::text::caption::{Caption, no_goal};
use crate::text::fault::Fault;
use crate::text::line::{Kind, Line, LineSoFar};
use crate::text::notes::lost_board;
use crate::text::shape::area;
use crate::text::sheet::{Row, Sheet};
use crate::text::word::{self, Meaning, Word};
use core::mem;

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

    /// Takes a word that is no cell. It is a whole board, a note, or too short to be anything but a mistyped cell.
    pub(super) fn read_note(&mut self, sheet: &Sheet) {
        let so_far = &mut self.so_far;
        let word = &self.word;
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

    /// The finished line's kind. If it has one board beside notes, they are dropped; and no line that could hold a
    /// board is a title.
    pub(super) fn kind_beside_notes(&mut self, sheet: &mut Sheet) -> Kind {
        let cells = sheet.cells.line().len();
        let rows = sheet.rows.line().len();
        let words = self.line.words;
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
        let is_alone = notes.boards == 1 && notes.board_word.is_empty() && self.line.numbers < run.numbers as usize + 4;
        let (Some(first), Some(last), true) =
            (sheet.rows.line().first(), sheet.rows.line().last(), texts + rules > 0 && is_alone && !spilled)
        else {
            return self.unless_board_is_lost(kind);
        };
        let front = run.start;
        let back = cells - run.end;
        let is_long = rows > 1 || run.len() >= 9 || self.size.map(area) == Some(run.len());
        if run.has_slip || !is_long || front >= first.len() || back >= last.len() {
            return self.unless_board_is_lost(kind);
        }
        let held = sheet.rows.held().len();
        sheet.trim(held..held + rows, front, back);
        self.line.fault = None;
        self.line.marks.blank_spellings = run.blank_spellings;
        self.line.words = run.len();
        self.line.numbers = run.numbers as usize;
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
        self.remarks.end_sentence();
        self.line.words = characters.len();
        if width < characters.len() { Kind::Board } else { Kind::Row }
    }
}
