//! The summary of a batch.

use crate::exit::{Cause, Exit};
use crate::search::{Answer, Question, Status};
use crate::units::count;
use std::fmt;

/// The kinds of answer, in the order of [`Tally::boards`].
const KINDS: [&str; 8] = [
    "shortest",
    "not proved shortest",
    "unsolvable",
    "over the limit",
    "timed out",
    "invalid",
    "out of memory",
    "internal error",
];

#[derive(Default)]
pub struct Tally {
    boards: [u64; KINDS.len()],
    moves: u64,
    pub exit: Exit,
}

impl Tally {
    pub fn count(&mut self, answer: &Answer, question: Question) {
        self.boards[match answer.status {
            Status::Solved if answer.is_optimal() => 0,
            Status::Solved => 1,
            Status::Unsolvable => 2,
            Status::OverLimit => 3,
            Status::Timeout => 4,
        }] += 1;
        self.moves += u64::from(answer.length.unwrap_or(0));
        let lacks_some =
            question == Question::AllSolutions && answer.list.as_ref().is_some_and(|list| !list.is_complete);
        if answer.status == Status::Timeout || lacks_some {
            self.exit = self.exit.max(Exit::Failed);
        }
    }

    pub fn count_failure(&mut self, cause: Cause) {
        self.boards[5 + cause as usize] += 1;
        self.exit = Exit::BadInput;
    }

    pub fn add(&mut self, other: &Self) {
        self.boards.iter_mut().zip(other.boards).for_each(|(sum, count)| *sum += count);
        self.moves += other.moves;
        self.exit = self.exit.max(other.exit);
    }

    pub fn boards(&self) -> u64 {
        self.boards.iter().sum()
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let kinds = self.boards.iter().zip(KINDS).filter(|&(&boards, _)| boards > 0);
        let kinds: Vec<_> = kinds.map(|(boards, kind)| format!("{boards} {kind}")).collect();
        write!(formatter, "{} ({}), {}", count(self.boards(), "board"), kinds.join(", "), count(self.moves, "move"))
    }
}
