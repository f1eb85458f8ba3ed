//! Shares a solver's nodes between proving, making a first solution and shortening it.
//!
//! The work goes in turns whose lengths depend only on the work so far, so any slicing takes the same turns.

/// The search's nodes before a first solution is made: many times what that costs, yet quick on a microcontroller.
const HEAD_START: u64 = 6_000;

/// With a table, so many nodes prove most boards.
const HEAD_START_WITH_TABLE: u64 = 100_000;

/// A proof within so many nodes is quick, whatever the forecast says.
const QUICK: u64 = 700_000;

/// A proof is in reach while its forecast is at most so many times the work so far.
const REACH: u64 = 64;

/// The worker that is out of favour gets one node for so many of the other's.
const SHARE: u64 = 16;

const TURN: u64 = 8_192;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Worker {
    #[default]
    Search,
    Construct,
    Improve,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Schedule {
    pub(super) worker: Worker,
    /// The nodes left of the worker's turn.
    pub(super) left: u64,
    searched: u64,
    improved: u64,
    /// What `searched` was at the ends of the last two iterations, the latest first.
    iterations: [u64; 2],
}

impl Schedule {
    /// The search goes first, for the whole of its time if it is `alone`.
    pub(super) fn new(alone: bool, has_table: bool) -> Self {
        let left = if alone {
            u64::MAX
        } else if has_table {
            HEAD_START_WITH_TABLE
        } else {
            HEAD_START
        };
        Self { left, ..Self::default() }
    }

    pub(super) fn charge(&mut self, nodes: u64) {
        self.left = self.left.saturating_sub(nodes);
        match self.worker {
            Worker::Search => self.searched += nodes,
            Worker::Improve => self.improved += nodes,
            Worker::Construct => {}
        }
    }

    pub(super) fn note_iteration(&mut self) {
        self.iterations = [self.searched, self.iterations[0]];
    }

    pub(super) fn give_turn(&mut self, worker: Worker) {
        (self.worker, self.left) = (worker, TURN);
    }

    /// Whose turn it is, when a proof of the best solution is still so many iterations away.
    pub(super) fn favourite(&self, iterations: u32) -> Worker {
        let in_reach = self.searched < QUICK || self.forecast(iterations) <= REACH * (self.searched + self.improved);
        let improves = if in_reach {
            SHARE * (self.improved + TURN) <= self.searched
        } else {
            self.improved < SHARE * self.searched
        };
        if improves { Worker::Improve } else { Worker::Search }
    }

    /// The search's nodes after so many more iterations, if they grow as the last one did.
    fn forecast(&self, iterations: u32) -> u64 {
        let [last, before] = self.iterations;
        let growth = (2..8).find(|growth| before * (2 * growth + 1) >= 2 * last).unwrap_or(8);
        last.max(1).saturating_mul(growth.saturating_pow(iterations))
    }
}
