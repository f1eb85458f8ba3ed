//! Letters as tiles. Only a whole line shows whether `B` is a tile, a blank or a note.

use super::Lexer;
use crate::puzzle::grid::{ANY, BLANK, WALL};
use crate::text::line::SPELLED_OTHERWISE;
use crate::text::sheet::Sheet;
use crate::text::word::{self, Meaning};

impl Lexer {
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
        let so_far = &mut self.so_far;
        let marks = &mut self.line.marks;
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
}
