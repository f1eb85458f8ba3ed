//! What the context has spent on the board in hand, and whose turn it is.

use super::ladder::Pace;
use super::team::Mark;
use super::work::Question;

/// The nodes between two looks at the ladder. Turns depend only on the work so far, so any slicing takes the same.
const TURN: u64 = 16_384;

/// A turn of a search that only has to come by some solution.
const SHORT_TURN: u64 = 256;

/// Until a board's own pace is known, so many nodes are taken to last so many microseconds.
const USUAL_PACE: (u64, u64) = (100_000, 3_000);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Turn {
    Search,
    Table,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    NoBoard,
    Started,
    /// The search has ended by itself, so a table would have cut all of its nodes.
    Settled,
}

#[derive(Clone, Copy)]
pub(super) struct Job {
    pub(super) stage: Stage,
    pub(super) question: Question,
    /// The moves, solutions or boards that have been handed out in answer.
    pub(super) handed: u64,
    pub(super) move_limit: Option<u32>,
    pub(super) node_limit: Option<u64>,
    /// The moves of a solution that is known to come, or 0.
    pub(super) capacity: usize,
    /// Whether a solution has turned out too long for the buffer.
    pub(super) has_overflowed: bool,
    pub(super) is_game: bool,
    /// The nodes of the search, and those on tables.
    pub(super) searched: u64,
    pub(super) tended: u64,
    /// The nodes by which the search is ahead, while it shares the time with a table. That goes on from board to board.
    pub(super) lead: Option<i64>,
    /// The nodes that boards in the same call are expected to take.
    pub(super) ahead: u64,
    /// The nodes that were searched for this board before its checkpoint.
    pub(super) restored: u64,
    /// How far the last bound that was split has got. It outlives the team.
    pub(super) mark: Option<Mark>,
    /// The nodes at which the caller's clock is expected to run out.
    deadline: Option<u64>,
    pub(super) turn: Turn,
    pub(super) left: u64,
}

impl Job {
    pub(super) const NONE: Self = Self {
        stage: Stage::NoBoard,
        question: Question::Solution,
        handed: 0,
        move_limit: None,
        node_limit: None,
        capacity: 0,
        has_overflowed: false,
        is_game: false,
        searched: 0,
        tended: 0,
        lead: None,
        ahead: 0,
        restored: 0,
        mark: None,
        deadline: None,
        turn: Turn::Search,
        left: 0,
    };

    /// Starts the counts afresh, for the next board of a game or of a series.
    pub(super) fn renew(&mut self) {
        (self.stage, self.searched, self.tended) = (Stage::Started, 0, 0);
        (self.deadline, self.has_overflowed, self.left) = (None, false, 0);
        (self.restored, self.mark) = (0, None);
    }

    pub(super) fn spent(&self) -> u64 {
        self.searched + self.tended
    }

    /// The nodes that the limit leaves.
    pub(super) fn allowance(&self) -> u64 {
        self.node_limit.map_or(u64::MAX, |limit| limit.saturating_sub(self.spent()))
    }

    /// The nodes that are left until the limit or the deadline, if there is either.
    pub(super) fn horizon(&self) -> Option<u64> {
        let end = self.node_limit.into_iter().chain(self.deadline).min()?;
        Some(end.saturating_sub(self.spent()).max(1))
    }

    pub(super) fn set_clock(&mut self, elapsed: u64, allowed: u64) {
        // In sixteenths of a node for each microsecond.
        let pace =
            self.spent().saturating_add(USUAL_PACE.0).saturating_mul(16) / elapsed.saturating_add(USUAL_PACE.1).max(1);
        self.deadline =
            Some(self.spent().saturating_add(allowed.saturating_sub(elapsed).saturating_mul(pace.max(1)) / 16));
    }

    pub(super) fn end_turn(&mut self) {
        self.left = 0;
    }

    /// Starts the next turn, and tells whether it is one that only has to come by some solution.
    ///
    /// That goes before a long spell of building; but not before its first turn, or easy boards would never get a table.
    pub(super) fn next_turn(&mut self, pace: Pace, lacks_solution: bool) -> bool {
        self.lead = (pace == Pace::Half).then(|| self.lead.unwrap_or(0));
        let is_urgent =
            lacks_solution && self.searched < TURN && (self.is_game || (pace == Pace::All && self.tended > 0));
        (self.turn, self.left) = match pace {
            _ if is_urgent => (Turn::Search, SHORT_TURN),
            Pace::None => (Turn::Search, TURN),
            Pace::Half if self.lead <= Some(0) => (Turn::Search, TURN),
            Pace::Half | Pace::All => (Turn::Table, TURN),
        };
        is_urgent
    }

    pub(super) fn charge(&mut self, turn: Turn, nodes: u64) {
        *(if turn == Turn::Search { &mut self.searched } else { &mut self.tended }) += nodes;
        let gain = if turn == Turn::Search { nodes as i64 } else { -(nodes as i64) };
        (self.lead, self.left) = (self.lead.map(|lead| lead.saturating_add(gain)), self.left.saturating_sub(nodes));
    }
}
