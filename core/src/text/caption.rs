//! What the words beside some cells say that they are.

use super::fault::{Fault, Remedy};
use super::shape::{Size, area};
use super::vocabulary::{ARRIVAL, END, GOAL, GOAL_HINT, ORIGIN, OUTCOME, POSITION, START, STATE, Topics};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Caption {
    #[default]
    None,
    /// Words that are not understood. After a start, they may well announce its goal.
    Other,
    Start,
    /// It may announce a goal, as `Final` and `# Goal` do.
    Unclear,
    Goal,
    /// The goal of the board before `->`.
    Arrow,
}

impl Caption {
    /// Words before the cells. `has_colon` says that they end in one, and so announce what follows.
    pub(super) fn before(topics: Topics, has_colon: bool) -> Self {
        if topics.is_just(GOAL | END) && (has_colon || topics.has(GOAL | STATE | POSITION)) {
            Self::Goal
        } else if topics.has(START) || topics.is_just(ORIGIN) {
            Self::Start
        } else if topics.has(END | OUTCOME) || topics.is_just(ARRIVAL) || (has_colon && topics.has(GOAL | GOAL_HINT)) {
            Self::Unclear
        } else if topics.is_empty() {
            Self::None
        } else {
            Self::Other
        }
    }

    /// A note or a comment, which is trusted less: `(goal)` may only say that a board is solved.
    pub(super) fn aside(topics: Topics, has_colon: bool) -> Self {
        match Self::before(topics, has_colon) {
            Self::Goal => Self::Unclear,
            Self::Unclear if !has_colon && !topics.is_only(END | OUTCOME) => Self::Other,
            caption => caption,
        }
    }

    /// With a number, such words as `Solved in 6 moves` tell a length.
    pub(super) fn beside_numbers(self, has_numbers: bool) -> Self {
        if has_numbers && self == Self::Unclear { Self::Other } else { self }
    }

    /// Whether its cells cannot be one more row of the board above.
    pub(super) fn starts_board(self) -> bool {
        !matches!(self, Self::None | Self::Other)
    }

    pub(super) fn is_goal(self) -> bool {
        matches!(self, Self::Goal | Self::Arrow)
    }
}

pub(super) fn no_goal() -> Fault {
    Fault::new("-> must be followed by a goal, written as a board", &[])
}

pub(super) fn goals_not_wanted() -> Fault {
    Fault::new("the text has a goal, but only boards are wanted here", &[]).with(Remedy::SeparateGoal)
}

/// The sides that words state, as in `width: 8`. A side that they do not give is 0.
#[derive(Clone, Copy, Default)]
pub(super) struct Sides {
    pub(super) width: u16,
    pub(super) height: u16,
}

impl Sides {
    pub(super) fn are_stated(self) -> bool {
        self.width > 0 || self.height > 0
    }

    /// These, with `earlier` ones for those that are not given.
    pub(super) fn or(self, earlier: Self) -> Self {
        let pick = |new, old| if new > 0 { new } else { old };
        Self { width: pick(self.width, earlier.width), height: pick(self.height, earlier.height) }
    }

    /// The size with these sides that has so many cells.
    pub(super) fn with_area(self, cells: usize) -> Option<Size> {
        let other = |side: u16| u16::try_from(cells.checked_div(side.into())?).ok();
        let size = if self.width > 0 { (self.width, other(self.width)?) } else { (other(self.height)?, self.height) };
        (area(size) == cells && self.admit(size)).then_some(size)
    }

    pub(super) fn admit(self, (width, height): Size) -> bool {
        [0, width].contains(&self.width) && [0, height].contains(&self.height)
    }
}
