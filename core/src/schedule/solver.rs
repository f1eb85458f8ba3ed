//! Shares a solver's nodes between the proof, a first solution and shorter ones.
//!
//! The proof is what the caller wants, but on a large board it will never come, and only a shorter solution is of use.
//! So the schedule forecasts the proof from the growth of IDA*'s iterations, and favours whichever can still deliver.
//! The constants were tuned on random boards of 4×4 to 7×7.

/// The search's nodes before a first solution is made: many times what that costs, yet quick on a microcontroller.
const HEAD_START: u64 = 6_000;

/// With a table, this many nodes prove most 15-puzzles.
const HEAD_START_WITH_TABLE: u64 = 100_000;

/// A proof within this many nodes is quick, whatever the forecast says.
const QUICK_PROOF: u64 = 700_000;

/// Without a deadline, a proof is in reach while its forecast is at most this many times the work so far.
const REACH: u64 = 64;

/// With one, while it is at most this many times what is left: the best solution is seldom the shortest yet.
const OPTIMISM: u64 = 4;

/// The worker that is out of favour gets one node for this many of the other's.
const FAVOUR: u64 = 16;

/// No quick proof is this many iterations away.
const FAR_ITERATIONS: u32 = 8;

/// The nodes of a turn. Shorter ones would let the workers evict each other from the processor's caches.
const TURN: u64 = 8_192;

/// An iteration is taken to cost from 2 to 8 times the one before. The 15-puzzle's is about 6.
const LEAST_GROWTH: u64 = 2;
const MOST_GROWTH: u64 = 8;

/// A part of a solver that takes turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Worker {
    #[default]
    Search,
    Construct,
    Improve,
}

/// What the caller is waiting for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Aim {
    #[default]
    Proof,
    /// A player acts on each shorter solution, so the first few cannot wait for a quick proof.
    Hints,
    /// The bounds only have to come near each other, and either may be the one that gets there.
    Ratio,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Schedule {
    pub(crate) worker: Worker,
    /// The nodes left of the worker's turn.
    pub(crate) turn_left: u64,
    pub(crate) aim: Aim,
    /// Whether other threads have the proof.
    pub(crate) only_shortens: bool,
    /// The nodes that the caller has left for the board, or zero if it has not said.
    pub(crate) horizon: u64,
    searched: u64,
    improved: u64,
    /// What `searched` was at the ends of the last two iterations, the latest first.
    iterations: [u64; 2],
}

impl Schedule {
    /// The search goes first.
    pub(crate) fn new(has_table: bool) -> Self {
        Self { turn_left: if has_table { HEAD_START_WITH_TABLE } else { HEAD_START }, ..Self::default() }
    }

    /// Forgets the work so far, which was for another board.
    pub(crate) fn restart(&mut self) {
        *self = Self { aim: self.aim, ..Self::default() };
    }

    /// Ends the search's head start, for a caller that needs some solution at once.
    pub(crate) fn hurry(&mut self) {
        if self.worker == Worker::Search {
            self.turn_left = 0;
        }
    }

    /// Counts nodes of the present turn.
    pub(crate) fn charge(&mut self, nodes: u64) {
        self.turn_left = self.turn_left.saturating_sub(nodes);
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
    pub(crate) fn keep_turn(&mut self, worker: Worker) -> Worker {
        if self.worker != worker || self.turn_left == 0 {
            self.worker = worker;
            self.turn_left = TURN;
        }
        worker
    }

    /// Whether a proof that is `iterations` away deserves most of the nodes.
    pub(crate) fn is_in_reach(&self, iterations: u32) -> bool {
        let reach = match self.horizon {
            0 => REACH * (self.searched + self.improved),
            left => left.saturating_mul(OPTIMISM).min(u64::MAX - 1),
        };
        self.searched < QUICK_PROOF || self.forecast(iterations) <= reach
    }

    /// Whose turn it is, when a proof of the best solution is still `iterations` away.
    pub(crate) fn favourite(&self, iterations: u32) -> Worker {
        let improves = match self.aim {
            Aim::Ratio => self.improved <= self.searched,
            Aim::Hints if self.searched < QUICK_PROOF => {
                let share = if iterations > FAR_ITERATIONS { FAVOUR } else { 1 };
                self.improved <= share * self.searched
            }
            _ if self.is_in_reach(iterations) => FAVOUR * (self.improved + TURN) <= self.searched,
            _ => self.improved < FAVOUR * self.searched,
        };
        if improves { Worker::Improve } else { Worker::Search }
    }

    /// The search's nodes after `iterations` more, if they grow as the last one did.
    pub(crate) fn forecast(&self, iterations: u32) -> u64 {
        let [last, before] = self.iterations;
        // The ratio, rounded to the nearest whole number without a division.
        let is_enough = |growth: &u64| before * (2 * growth + 1) >= 2 * last;
        let growth = (LEAST_GROWTH..MOST_GROWTH).find(is_enough).unwrap_or(MOST_GROWTH);
        last.max(1).saturating_mul(growth.saturating_pow(iterations))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// After iterations of 200,000 and 1,000,000 nodes in all.
    fn growing_fivefold(aim: Aim) -> Schedule {
        Schedule { aim, searched: 1_000_000, iterations: [1_000_000, 200_000], ..Schedule::default() }
    }

    /// The improver's nodes for each of the search's, over many turns.
    fn improver_share(mut schedule: Schedule, iterations: u32) -> f64 {
        for _ in 0..5_000 {
            schedule.keep_turn(schedule.favourite(iterations));
            schedule.charge(TURN);
        }
        schedule.improved as f64 / schedule.searched as f64
    }

    #[test]
    fn the_forecast_grows_as_the_last_iteration_did() {
        assert_eq!(growing_fivefold(Aim::Proof).forecast(3), 125_000_000);
    }

    #[test]
    fn the_search_is_favoured_only_while_its_proof_is_in_reach() {
        assert!(improver_share(growing_fivefold(Aim::Proof), 2) < 0.07);
        assert!(improver_share(growing_fivefold(Aim::Proof), 20) > 15.0);
    }

    #[test]
    fn a_deadline_puts_a_proof_out_of_reach() {
        let hurried = Schedule { horizon: 1_000_000, ..growing_fivefold(Aim::Proof) };
        assert!(hurried.is_in_reach(0) && !hurried.is_in_reach(2));
    }

    #[test]
    fn a_ratio_is_approached_from_both_sides() {
        assert!((improver_share(growing_fivefold(Aim::Ratio), 20) - 1.0).abs() < 0.01);
    }
}
