//! Gives boards the goals that stand beside them in the text.
//!
//! A goal belongs to the board before it, which therefore waits for the next line with cells. Only if the text starts
//! with a goal does each goal hold for the boards after it.

use super::settle::Role;
use super::{Found, Reader};
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::puzzle::grid::ANY;
use crate::text::block::Given;
use crate::text::caption::Caption;
use crate::text::fault::{Fault, Remedy};
use crate::text::labels::match_goal;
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

impl Reader<'_> {
    /// Whether rows with this caption are another board's goal. A text that is itself a goal may say so.
    pub(super) fn is_goal(&self, caption: Caption) -> bool {
        let is_first = matches!(self.pairing.last, Last::Nothing) && self.pairing.leading.is_none();
        match caption {
            Caption::Goal if is_first => self.own_goals || !self.given.repeats,
            Caption::PerhapsGoal => !is_first,
            Caption::MentionsGoal => self.pairing.after_start,
            _ => caption.is_goal(),
        }
    }

    /// What is known of rows with this caption.
    pub(super) fn given_for(&self, caption: Caption, has_any: bool) -> Given {
        match (self.is_goal(caption), &self.pairing.last, &self.pairing.leading) {
            (true, Last::Waiting(board, _), _) => Given { size: Some(board.size), repeats: true },
            (true, ..) => Given { repeats: has_any || self.given.repeats, ..self.given },
            (false, _, Some(Ok(goal))) => Given { size: Some(goal.size), ..self.given },
            (false, ..) => self.given,
        }
    }

    /// Lets the waiting board out without a goal.
    pub(super) fn stop_waiting(&mut self) -> Option<Result<Found, Fault>> {
        let Last::Waiting(found, verdict) = &self.pairing.last else { return None };
        let result = verdict.clone().map(|()| *found).map_err(|fault| fault.on_line(found.line));
        (self.pairing.last, self.pairing.has_lone_board) = (Last::Answered, true);
        Some(result)
    }

    /// Makes a board of the held rows, and gives it unless it must wait.
    pub(super) fn take_board(&mut self, given: Given, line: u32) -> Result<Option<Found>, Fault> {
        (self.pairing.last, self.pairing.unused_goal) = (Last::Refused, None);
        self.pairing.after_start = matches!(self.block.caption, Caption::Start | Caption::Positions);
        self.pairing.expects_goal |= self.pairing.after_start;
        self.block.fault.take().map_or(Ok(()), Err)?;
        let shape = self.shape(given)?;
        self.last_size = Some(shape.size);
        self.note_count(shape.size)?;
        let mut found = self.settle_labels(&shape, if self.partial { Role::Goal } else { Role::Board }, line)?;
        if let Some(goal) = self.pairing.leading.clone() {
            self.pairing.last = Last::Answered;
            let mut goal = goal?;
            let paired = self.pair(found, &mut goal);
            self.pairing.leading = Some(Ok(goal));
            return paired.map(Some);
        }
        let verdict = self.check_labels(&shape, &mut found);
        self.pairing.last = Last::Waiting(found, verdict);
        if self.own_goals { Ok(None) } else { self.stop_waiting().transpose() }
    }

    /// Makes a goal of the held rows, and gives the board that waited for it.
    pub(super) fn take_goal(&mut self, given: Given, line: u32) -> Result<Option<Found>, Fault> {
        let last = mem::replace(&mut self.pairing.last, Last::Answered);
        self.pairing.after_start = false;
        if !self.own_goals {
            let is_told = matches!(last, Last::Refused) && self.block.caption == Caption::Arrow;
            return if is_told { Ok(None) } else { Err(goals_not_wanted()) };
        }
        mem::swap(&mut self.board, &mut self.goal);
        let shape = self.block.fault.take().map_or_else(|| self.shape(given), Err);
        let goal = shape.and_then(|shape| self.settle_labels(&shape, Role::Goal, line));
        mem::swap(&mut self.board, &mut self.goal);
        let caption = if self.block.caption.is_goal() { self.block.caption } else { Caption::PerhapsGoal };
        self.pairing.expects_goal |= caption != Caption::Arrow;
        match last {
            _ if caption == Caption::Goal && (matches!(last, Last::Nothing) || self.pairing.leading.is_some()) => {
                self.pairing.leading = Some(goal.map_err(|fault| fault.on_line(line)));
                self.pairing.unused_goal.replace(line).map_or(Ok(None), |unused| Err(lone_goal().on_line(unused)))
            }
            Last::Waiting(..) if caption == Caption::PerhapsGoal => {
                let template = "this may be a board, or the goal of the one before; write Goal: before a goal, \
                                and put # before other captions";
                Err(Fault::new(template, &[]))
            }
            Last::Waiting(..) if caption == Caption::Goal && self.pairing.has_lone_board => {
                let template = "this goal may be for the last board or for all before it; put it first, \
                                or write BOARD -> GOAL on one line";
                Err(Fault::new(template, &[]))
            }
            Last::Waiting(board, _) => self.pair(board, &mut goal?).map(Some),
            Last::Refused if caption != Caption::PerhapsGoal => Ok(None),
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
        if goal.shift > board.shift && cells.contains(&1) {
            return Err(Fault::new("the goal has tile 0 but the board does not", &[]).of_kind(Error::BoardMismatch));
        }
        for label in cells.iter_mut().filter(|label| (1..ANY).contains(label)) {
            *label = *label - goal.shift + board.shift;
        }
        goal.shift = board.shift;
        let labels = self.board.span(0..area(board.size));
        match_goal((board.size, labels), (goal.size, cells), board.shift, self.scratch)?;
        Ok(Found { is_partial: goal.is_partial, has_goal: true, missing: None, ..board })
    }
}

pub(in crate::text) fn goals_not_wanted() -> Fault {
    Fault::new("the text has a goal, but only boards are wanted here", &[]).with(Remedy::SeparateGoal)
}
