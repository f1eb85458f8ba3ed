//! Gives boards the goals that stand beside them in the text.
//!
//! A goal belongs to the board before it, which therefore waits for the next line with cells. Only if the text starts
//! with a goal does each goal hold for the boards after it.

use super::{Found, Reader};
use crate::base::slices::Access;
use crate::text::block::Given;
use crate::text::caption::{Caption, goals_not_wanted};
use crate::text::fault::{Fault, Remedy};
use crate::text::labels::{match_goal, shift_goal};
use crate::text::shape::area;
use core::mem;

/// What came last.
#[derive(Default)]
pub(super) enum Last {
    #[default]
    Nothing,
    /// A board that a goal may follow, and the verdict on it if none does.
    Waiting(Found, Result<(), Fault>),
    /// A board that was refused, so that its goal needs no second fault.
    Refused,
    Answered,
}

/// What some rows are taken for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Board,
    Goal,
    /// Either, so that the board before has no answer.
    Unclear,
}

#[derive(Default)]
pub(super) struct Pairing {
    pub(super) last: Last,
    /// The goal for the boards to come, and the line of one that no board has used.
    leading: Option<Result<Found, Fault>>,
    pub(super) unused_goal: Option<u32>,
    /// A board has come out without a goal.
    has_lone_board: bool,
    /// The last rows were captioned as a start.
    after_start: bool,
    /// A caption has shown that goals are to be expected.
    pub(super) expects_goal: bool,
}

pub(super) fn lone_goal() -> Fault {
    Fault::new("this is a goal, but it has no board of its own; write BOARD -> GOAL on one line", &[])
}

fn unclear_caption() -> Fault {
    let template = "unused text: the caption may make this a goal, or one more board; write Goal: before a goal";
    Fault::new(template, &[]).with(Remedy::Pairs)
}

impl Reader<'_> {
    pub(super) fn purpose(&self, caption: Caption) -> Purpose {
        let Pairing { last, after_start, has_lone_board, .. } = &self.pairing;
        match caption {
            Caption::Arrow => Purpose::Goal,
            // A text that is itself a goal may say so.
            _ if self.options.is_goal() && matches!(last, Last::Nothing) => Purpose::Board,
            Caption::Goal => Purpose::Goal,
            Caption::Start => Purpose::Board,
            _ if self.options.pairs && matches!(last, Last::Waiting(..) | Last::Refused) => Purpose::Goal,
            _ if self.options.ignore_unused => Purpose::Board,
            Caption::Unclear => Purpose::Unclear,
            // Unless the text has shown itself to be a plain list of boards.
            Caption::Other if *after_start && !has_lone_board => Purpose::Unclear,
            Caption::Other | Caption::None => Purpose::Board,
        }
    }

    /// What is known of rows with this caption.
    pub(super) fn given_for(&self, caption: Caption, has_any: bool) -> Given {
        match (self.purpose(caption), &self.pairing.last, &self.pairing.leading) {
            (Purpose::Goal, Last::Waiting(board, _), _) => {
                Given { size: Some(board.size), repeats: true, ..self.given }
            }
            (Purpose::Goal, ..) => Given { repeats: has_any || self.given.repeats, ..self.given },
            (_, _, Some(Ok(goal))) => Given { size: Some(goal.size), ..self.given },
            _ => self.given,
        }
    }

    /// Lets the waiting board out without a goal.
    pub(super) fn stop_waiting(&mut self) -> Option<Result<Found, Fault>> {
        let Last::Waiting(found, verdict) = &self.pairing.last else { return None };
        let result = match verdict {
            _ if self.options.pairs => {
                Err(Fault::new("the boards were said to be pairs, but no goal follows this one", &[]))
            }
            Err(fault) => Err(fault.clone()),
            Ok(()) => Ok(*found),
        };
        let result = result.map_err(|fault| fault.on_line(found.line));
        self.pairing.last = Last::Answered;
        self.pairing.has_lone_board = true;
        Some(result)
    }

    /// Makes a board of the held rows, and gives it unless it must wait.
    pub(super) fn take_board(&mut self, given: Given, line: u32) -> Result<Option<Found>, Fault> {
        self.pairing.last = Last::Refused;
        self.pairing.unused_goal = None;
        self.pairing.after_start = self.block.caption == Caption::Start;
        self.pairing.expects_goal |= self.pairing.after_start;
        let shape = self.shape(given)?;
        self.note_count(shape.size)?;
        let found = self.settle_labels(&shape, self.options.is_goal(), line)?;
        if let Some(goal) = self.pairing.leading.clone() {
            self.pairing.last = Last::Answered;
            let mut goal = goal?;
            let paired = self.pair(found, &mut goal);
            self.pairing.leading = Some(Ok(goal));
            return paired.map(Some);
        }
        self.pairing.last = Last::Waiting(found, self.check_labels(&shape, found.shift));
        if self.options.own_goals { Ok(None) } else { self.stop_waiting().transpose() }
    }

    /// Refuses the held rows, with the board before them or else with all that follow.
    pub(super) fn take_unclear(&mut self, line: u32) -> Fault {
        let last = mem::replace(&mut self.pairing.last, Last::Answered);
        self.pairing.after_start = false;
        if matches!(last, Last::Nothing) || self.pairing.leading.is_some() {
            let template = "unused text: line % may be this board's goal; write Goal: before a goal";
            self.pairing.leading = Some(Err(Fault::new(template, &[line as usize])));
        }
        unclear_caption()
    }

    /// Makes a goal of the held rows, and gives the board that waited for it.
    pub(super) fn take_goal(&mut self, given: Given, line: u32) -> Result<Option<Found>, Fault> {
        let last = mem::replace(&mut self.pairing.last, Last::Answered);
        let caption = self.block.caption;
        self.pairing.after_start = false;
        self.pairing.expects_goal |= caption != Caption::Arrow;
        if !self.options.own_goals {
            let is_told = matches!(last, Last::Refused) && caption == Caption::Arrow;
            return if is_told { Ok(None) } else { Err(goals_not_wanted()) };
        }
        mem::swap(&mut self.board, &mut self.goal);
        let goal = self.shape(given).and_then(|shape| self.settle_labels(&shape, true, line));
        mem::swap(&mut self.board, &mut self.goal);
        match last {
            _ if caption == Caption::Goal && (matches!(last, Last::Nothing) || self.pairing.leading.is_some()) => {
                self.pairing.leading = Some(goal.map_err(|fault| fault.on_line(line)));
                self.pairing.unused_goal.replace(line).map_or(Ok(None), |unused| Err(lone_goal().on_line(unused)))
            }
            Last::Waiting(..) if caption == Caption::Goal && self.pairing.has_lone_board => {
                let template = "this goal may be for the last board or for all before it; put it first, \
                                or write BOARD -> GOAL on one line";
                Err(Fault::new(template, &[]))
            }
            Last::Waiting(board, _) => {
                self.lexer.remarks.use_goal(board.line);
                self.pair(board, &mut goal?).map(Some)
            }
            Last::Refused => Ok(None),
            _ => {
                // Its cells have overwritten those of any goal for the boards to come.
                self.pairing.leading = self.pairing.leading.take().map(|_| Err(lone_goal().on_line(line)));
                Err(lone_goal())
            }
        }
    }

    /// Gives the goal the board's shift, and checks the one against the other.
    fn pair(&mut self, board: Found, goal: &mut Found) -> Result<Found, Fault> {
        let cells = self.goal.span_mut(0..area(goal.size));
        shift_goal(cells, goal.shift, board.shift)?;
        goal.shift = board.shift;
        let labels = self.board.span(0..area(board.size));
        match_goal((board.size, labels), (goal.size, cells), board.shift, self.scratch)?;
        Ok(Found { has_goal: true, ..board })
    }
}
