//! The limits on the board in hand, and what it has cost.

use super::team::Mark;
use crate::base::error::Error;
use crate::schedule::building::Turns;
use crate::solver::{EXACT_PERMILLE, SolveOptions};

/// Until a board's own pace is known, this many nodes are taken to last this many microseconds, as on a desktop.
const USUAL_NODES: u64 = 100_000;
const USUAL_MICROSECONDS: u64 = 3_000;

/// A pace is the nodes in this many microseconds, so that a slow machine's is not rounded to nothing.
const PACE_MICROSECONDS: u64 = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Limits {
    pub(super) moves: Option<u32>,
    nodes: Option<u64>,
    within_permille: u32,
}

impl Limits {
    pub(super) fn of(options: &SolveOptions) -> Result<Self, Error> {
        let within_permille = options.within_permille.unwrap_or(EXACT_PERMILLE);
        if within_permille < EXACT_PERMILLE {
            return Err(Error::BadArgument);
        }
        Ok(Self { moves: options.move_limit, nodes: options.node_limit, within_permille })
    }
}

/// What the caller's threads were given, for the next run to take in.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Split {
    #[default]
    None,
    /// Items of a build that had got to `permille`.
    Build {
        permille: u32,
    },
    Search,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Job {
    pub(super) limits: Limits,
    /// The moves of a solution that is known to come, or 0.
    pub(super) capacity: usize,
    /// Whether a solution has turned out too long for the buffer.
    pub(super) has_overflowed: bool,
    /// Whether the caller deals or runs work items, which only IDA* has.
    pub(super) needs_items: bool,
    /// Whether a question needs the shortest length, so that no solution is good enough before that.
    pub(super) needs_proof: bool,
    pub(super) is_game: bool,
    /// Whether the search has ended by itself, so that a table would have cut all of its nodes.
    pub(super) is_settled: bool,
    pub(super) turns: Turns,
    /// The nodes that later boards of the same call are expected to take.
    pub(super) nodes_ahead: u64,
    /// The nodes that were searched for this board before its checkpoint.
    pub(super) nodes_restored: u64,
    /// How far the last bound that was split has got. It outlives the team.
    pub(super) mark: Option<Mark>,
    pub(super) split: Split,
    /// The nodes at which the caller's clock is expected to run out.
    deadline: Option<u64>,
}

impl Job {
    /// The job for the next board, of the same puzzle.
    pub(super) fn next(&self, limits: Limits) -> Self {
        Self { limits, capacity: self.capacity, turns: self.turns.for_next_board(), ..Self::default() }
    }

    /// Starts the counts afresh, for the next board of a game or of a series.
    pub(super) fn renew(&mut self) {
        *self = Self { needs_items: self.needs_items, is_game: self.is_game, ..self.next(self.limits) };
    }

    pub(super) fn within_permille(&self) -> u32 {
        if self.needs_proof { EXACT_PERMILLE } else { self.limits.within_permille }
    }

    /// The nodes that the limit leaves.
    pub(super) fn allowance(&self) -> u64 {
        self.limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(self.turns.spent()))
    }

    /// The nodes that are left until the limit or the deadline, if there is either.
    pub(super) fn horizon(&self) -> Option<u64> {
        let end = self.limits.nodes.into_iter().chain(self.deadline).min()?;
        Some(end.saturating_sub(self.turns.spent()).max(1))
    }

    pub(super) fn set_clock(&mut self, elapsed: u64, allowed: u64) {
        let spent = self.turns.spent();
        let nodes = spent.saturating_add(USUAL_NODES).saturating_mul(PACE_MICROSECONDS);
        let pace = (nodes / elapsed.saturating_add(USUAL_MICROSECONDS).max(1)).max(1);
        let nodes_left = allowed.saturating_sub(elapsed).saturating_mul(pace) / PACE_MICROSECONDS;
        self.deadline = Some(spent.saturating_add(nodes_left));
    }
}
