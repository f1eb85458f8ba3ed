//! Finds the board in a line that also has notes, and notices any line that could hold one.

use super::fault::Fault;
use super::word::{self, Word};

pub(super) fn lost_board() -> Fault {
    let template = "this line may hold a board among other words; give the board a line of its own, \
                    or start the line with # and a space";
    Fault::new(template, &[])
}

/// Cells that stand together, with no note among them.
#[derive(Clone, Copy, Default)]
pub(super) struct Run {
    /// Its range among the line's cells.
    pub(super) start: usize,
    pub(super) end: usize,
    pub(super) numbers: u32,
    /// A bit for each way in which a blank was written.
    pub(super) blank_spellings: u8,
    /// One of its cells is mistyped.
    pub(super) has_slip: bool,
}

impl Run {
    pub(super) fn len(self) -> usize {
        self.end - self.start
    }
}

#[derive(Default)]
pub(super) struct Notes {
    /// The run that the next cell joins.
    pub(super) run: Run,
    /// The last run that could be a board.
    pub(super) board_run: Run,
    /// The last word that spells a whole board.
    pub(super) board_word: Word,
    /// The number of such runs and words.
    pub(super) boards: u8,
    /// The first words run together, in case each is a packed row, and a bit for each of their lengths.
    pub(super) joined: Word,
    word_lengths: u8,
    /// The digits of the words since the last that had none.
    digits: u16,
    /// Some words have had nearly every tile of an 8-puzzle.
    pub(super) has_many_digits: bool,
}

impl Notes {
    /// Takes the line's word of this number, counted from 1. Short numbers, the usual words, are left to the runs.
    #[inline(never)]
    pub(super) fn add_long_word(&mut self, word: &[u8], number: usize) {
        if number <= 6 {
            word.iter().for_each(|&byte| _ = self.joined.push(byte));
            self.word_lengths |= 1 << word.len().min(7);
        }
        let digits = word::digit_set(word);
        // Such names as `t1` to `t9` head the columns of a spreadsheet.
        let is_name = word.len() < 9 && word.first().is_some_and(u8::is_ascii_alphabetic);
        self.digits = if digits == 0 || is_name || word::is_date(word) { 0 } else { self.digits | digits };
        self.has_many_digits |= word::has_many_digits(self.digits) || (digits == 0 && word::packs_letters(word));
    }

    /// Ends the run before the cell at `end`, which is a note's.
    pub(super) fn end_run(&mut self, end: usize) {
        let run = Run { end: end.max(self.run.start), ..self.run };
        if run.numbers >= 8 || (run.len() >= 4 && run.numbers >= 3 && run.blank_spellings != 0) {
            self.board_run = run;
            self.boards = self.boards.saturating_add(1);
        }
        self.run = Run { start: end + 1, ..Run::default() };
    }

    /// Whether the line's words are the packed rows of a square board, as in `867 254 301`.
    pub(super) fn are_packed_rows(&self, words: usize) -> bool {
        let digits = || self.joined.iter().filter(|byte| byte.is_ascii_digit()).count();
        (3..=6).contains(&words)
            && self.word_lengths == 1 << words
            && self.joined.len() == words * words
            && word::spells_board(&self.joined)
            && word::digit_set(&self.joined).count_ones() as usize == digits()
    }
}
