//! Shares a solver's nodes between proving, making a first solution and shortening it.
//!
//! The work goes in turns whose lengths depend only on the work so far, so any slicing takes the same turns.

/// The search's nodes before a first solution is made: many times what that costs, yet quick on a microcontroller.
const HEAD_START: u64 = 6_000;

/// With a table, so many nodes prove most boards.
const HEAD_START_WITH_TABLE: u64 = 100_000;

/// A proof within so many nodes is quick, whatever the forecast says.
const QUICK: u64 = 700_000;

/// Without a deadline, a proof is in reach while its forecast is at most so many times the work so far.
const REACH: u64 = 64;

/// With one, while it is at most so many times what is left: the best solution is seldom the shortest yet.
const OPTIMISM: u64 = 4;

/// The worker that is out of favour gets one node for so many of the other's.
const SHARE: u64 = 16;

/// No quick proof is so many iterations away.
const FAR: u32 = 8;

const TURN: u64 = 8_192;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Worker {
    #[default]
    Search,
    Construct,
    Improve,
}

/// What a solver's nodes are for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Focus {
    #[default]
    Both,
    /// The proof is left to others.
    Shorten,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Schedule {
    pub(super) worker: Worker,
    /// The nodes left of the worker's turn.
    pub(super) left: u64,
    pub(crate) focus: Focus,
    /// The nodes that the caller has left for the board, or zero if it has not said.
    pub(crate) horizon: u64,
    /// Whether somebody acts on each shorter solution, so that the first few cannot wait for a quick proof.
    pub(crate) is_watched: bool,
    searched: u64,
    improved: u64,
    /// What `searched` was at the ends of the last two iterations, the latest first.
    iterations: [u64; 2],
}

impl Schedule {
    /// The search goes first.
    pub(crate) fn new(has_table: bool) -> Self {
        Self { left: if has_table { HEAD_START_WITH_TABLE } else { HEAD_START }, ..Self::default() }
    }

    /// Forgets the work so far, which was for another board.
    pub(super) fn restart(&mut self) {
        *self = Self { focus: self.focus, horizon: self.horizon, ..Self::default() };
    }

    /// Ends the search's head start, for a caller that needs some solution at once.
    pub(crate) fn hurry(&mut self) {
        if self.worker == Worker::Search {
            self.left = 0;
        }
    }

    pub(super) fn charge(&mut self, nodes: u64) {
        self.left = self.left.saturating_sub(nodes);
        match self.worker {
            Worker::Search => self.searched += nodes,
            Worker::Improve => self.improved += nodes,
            Worker::Construct => {}
        }
    }

    /// Counts nodes that other threads have searched for this board.
    pub(crate) fn credit(&mut self, nodes: u64) {
        self.searched += nodes;
    }

    pub(crate) fn note_iteration(&mut self) {
        self.iterations = [self.searched, self.iterations[0]];
    }

    pub(crate) fn searched(&self) -> u64 {
        self.searched
    }

    /// Starts a turn, unless `worker` is in the middle of one.
    pub(super) fn keep_turn(&mut self, worker: Worker) -> Worker {
        if self.worker != worker || self.left == 0 {
            (self.worker, self.left) = (worker, TURN);
        }
        worker
    }

    /// Whether a proof that is so many iterations away deserves most of the nodes.
    pub(crate) fn is_in_reach(&self, iterations: u32) -> bool {
        let reach = match self.horizon {
            0 => REACH * (self.searched + self.improved),
            left => left.saturating_mul(OPTIMISM).min(u64::MAX - 1),
        };
        self.searched < QUICK || self.forecast(iterations) <= reach
    }

    /// Whose turn it is, when a proof of the best solution is still so many iterations away.
    pub(super) fn favourite(&self, iterations: u32) -> Worker {
        let improves = if self.is_watched && self.searched < QUICK {
            self.improved <= self.searched * if iterations > FAR { SHARE } else { 1 }
        } else if self.is_in_reach(iterations) {
            SHARE * (self.improved + TURN) <= self.searched
        } else {
            self.improved < SHARE * self.searched
        };
        if improves { Worker::Improve } else { Worker::Search }
    }

    /// The search's nodes after so many more iterations, if they grow as the last one did.
    pub(crate) fn forecast(&self, iterations: u32) -> u64 {
        let [last, before] = self.iterations;
        let growth = (2..8).find(|growth| before * (2 * growth + 1) >= 2 * last).unwrap_or(8);
        last.max(1).saturating_mul(growth.saturating_pow(iterations))
    }
}
