//! What the summary says of the goal that was assumed.

use super::entry::Problem;
use crate::puzzle::Board;
use taquin_core::{Goal, WALL};

/// The boards so far that neither the text nor `--goal` gave a goal.
#[derive(Default)]
pub(super) struct Assumed {
    has_blank_last: bool,
    has_blank_ends: bool,
    /// The size and the sum of the labels of a board that the next could be the goal of.
    unpaired: Option<(u16, u16, u64)>,
    breaks_pairs: bool,
}

impl Assumed {
    pub(super) fn add(&mut self, problem: Option<&Problem>) {
        let Some(Problem { board, goal: None, .. }) = problem else {
            self.breaks_pairs = true;
            return;
        };
        let arranged = |goal| board.arranged(goal).ok().map(|goal: Board| goal.cells);
        if board.cells.first() == Some(&WALL) && arranged(Goal::Default) != arranged(Goal::BlankLast) {
            self.has_blank_ends = true;
        } else {
            self.has_blank_last = true;
        }
        let outline = (board.width, board.height, board.cells.iter().copied().map(u64::from).sum());
        match self.unpaired.take() {
            Some(first) => self.breaks_pairs |= first != outline,
            None => self.unpaired = Some(outline),
        }
    }

    /// The end of the summary.
    pub(super) fn words(&self, suggests_pairs: bool) -> String {
        let goal = match (self.has_blank_last, self.has_blank_ends) {
            (false, false) => return String::new(),
            (true, false) => "blank-last",
            (false, true) => "blank-ends",
            (true, true) => "blank-last, and blank-ends for diamonds",
        };
        let may_be_pairs = suggests_pairs && !self.breaks_pairs && self.unpaired.is_none();
        let advice = if may_be_pairs { "; if each board is followed by its goal, pass --pairs" } else { "" };
        format!("; assumed the goal {goal}{advice}")
    }
}
