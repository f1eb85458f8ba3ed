//! Comments, and notes in brackets after a board. They give no cells, but their words are heard.

use super::{Lexer, WordState};
use crate::text::caption::Caption;
use crate::text::comment::Comment;
use crate::text::fault::Fault;
use crate::text::notes::lost_board;
use crate::text::vocabulary::Topics;
use crate::text::word::{self, Meaning};

const SPREADSHEET_ERRORS: [&[u8]; 7] = [b"N/A", b"DIV/0!", b"REF!", b"VALUE!", b"NAME?", b"NUM!", b"NULL!"];

impl Lexer {
    /// Whether the line has had a whole board, so that a bracket opens a note and no list.
    pub(super) fn is_board_so_far(&self) -> bool {
        let has_rows = self.so_far.row_end == Some('/');
        let ends_in_board = self.state != WordState::None && word::spells_board(&self.word);
        self.depth == 0 && (self.line.numbers >= 4 || has_rows || ends_in_board || self.so_far.notes.boards > 0)
    }

    /// Whether the line has had words, and no board or row.
    pub(super) fn is_title_so_far(&self) -> bool {
        let ends_in_text = self.state != WordState::None
            && self.word.len() > 1
            && word::meaning(&self.word) == Meaning::Text
            && word::packed(&self.word).is_none();
        (ends_in_text || self.so_far.texts > 0) && self.line.numbers < 2 && !self.is_board_so_far()
    }

    pub(super) fn start_comment(&mut self, closer: Option<char>) {
        self.end_word();
        self.inked = true;
        self.remarks.end_sentence();
        let is_suspect = closer.is_some() || self.is_title_so_far();
        self.comment = Some(Comment { closer, is_suspect, ..Comment::default() });
        if closer.is_none() {
            self.line.comment.starts_row = self.so_far.row_words == 0;
            self.line.comment.push('#');
        }
    }

    pub(super) fn push_comment(&mut self, character: char) {
        let Some(comment) = &mut self.comment else { return };
        match comment.closer {
            Some(closer) if closer == character => return self.end_comment(),
            Some(_) => {}
            None => self.line.comment.push(character),
        }
        if matches!(character, ' ' | '\t' | ',' | ';' | '|' | '"') {
            return self.end_comment_word();
        }
        comment.ends_in_colon = character == ':';
        word::push(&mut comment.word, character);
    }

    fn end_comment_word(&mut self) {
        let Some(comment) = &mut self.comment else { return };
        let word = core::mem::take(&mut comment.word);
        let is_first = !core::mem::replace(&mut comment.is_past_first_word, true);
        // `#tue` and `#3:` may be the id of a board after them.
        let is_name = word.first().is_some_and(u8::is_ascii_alphabetic) && word::digit_set(&word) == 0;
        let is_index = matches!(word::digits(&word), (Some(..1000), b":"));
        comment.is_suspect |= is_first && self.line.words == 0 && (is_name || is_index);
        comment.topics.add(self.remarks.hear_word(&word, self.line_number));
        if !word::is_date(&word) {
            comment.digits |= word::digit_set(&word);
        }
        if is_first && comment.closer.is_none() && SPREADSHEET_ERRORS.contains(&word.as_slice()) {
            self.so_far.damaged = true;
            self.refuse(Fault::new("'#$' is a spreadsheet's error, not a tile; mend that cell", &[]).quoting(&word));
        }
    }

    /// A comment alone on its line is a caption of what follows, and any other is a note on the line's cells.
    pub(super) fn end_comment(&mut self) {
        self.end_comment_word();
        let Some(Comment { mut topics, digits, ends_in_colon, is_suspect, .. }) = self.comment.take() else { return };
        self.remarks.end_sentence();
        if is_suspect && word::has_many_digits(digits) {
            self.spoil(lost_board());
            self.so_far.hides_board = true;
        }
        // `# goal: 123456780` announces nothing.
        if digits != 0 && !topics.is_empty() {
            topics.add(Topics::UNKNOWN);
        }
        if self.line.words > 0 || self.text_line.cells {
            self.so_far.later_topics.add(topics);
        } else if !self.caption.is_goal() && (digits != 0 || !topics.is_empty()) {
            self.caption = Caption::aside(topics, ends_in_colon);
        }
    }
}
