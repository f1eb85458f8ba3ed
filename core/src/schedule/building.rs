//! Shares a context's nodes between the board in hand and the next table.
//!
//! [`tables`](super::tables) prices a table in nodes of search. This file says which nodes count towards that price,
//! and how much of the time a build then gets, so that no board misses its deadline for the sake of later ones.

/// Until a puzzle has had this many nodes, no table is planned or worth loading: either would cost more.
pub(crate) const FIRST_LOOK: u64 = 100_000;

/// Reading and verifying this many bytes of a stored table takes about a node's time.
const BYTES_LOADED_PER_NODE: u64 = 16;

/// A byte of a table takes about this many nodes' time to build.
const NODES_PER_BYTE_BUILT: u64 = 8;

/// On 5×5, a table makes the search about as many times faster as it has multiples of this size.
const BYTES_PER_SPEEDUP: u64 = 16_384;

/// A table may be this many times the size of the limit, as far as the forecast goes, since that tends to be too high.
const SIZE_ALLOWANCE: u64 = 8;

/// The search with the new table may take this part of the time that is left.
const SEARCH_PART: u64 = 8;

/// Without a deadline, a board is expected to get this many times the nodes that it has had.
const PATIENCE: u64 = 8;

/// With up to this many open cells, a small table brings every proof within reach.
const ALWAYS_PROVABLE: usize = 16;

/// With up to this many, a large table brings many proofs within reach, and the forecast cannot tell which: on 10×2 a
/// table gains a thousand times what it does on 5×5.
const OFTEN_PROVABLE: usize = 25;

/// There, a board that seems out of reach still counts with this part of its nodes while it runs,
const DOUBTFUL_PART: u64 = 8;
/// and with this part once it is over, for the boards that follow.
const TIMED_OUT_PART: u64 = 2;

/// The nodes between two looks at the ladder of tables.
const TURN: u64 = 16_384;

/// A turn of a search that only has to come by some solution.
const SHORT_TURN: u64 = 256;

/// With fewer nodes than this left for a board, its first solution does not wait for the search's head start.
const SHORT_OF_TIME: u64 = 400_000;

/// How far the proof of the board in hand is, in nodes.
#[derive(Clone, Copy)]
pub(crate) struct ProofForecast {
    pub(crate) open_cells: usize,
    pub(crate) searched: u64,
    /// By the end of the next iteration.
    pub(crate) next_iteration: u64,
    /// By the start of the last.
    pub(crate) whole_proof: u64,
    /// The most bytes that a table may have.
    pub(crate) most_bytes: usize,
}

/// The nodes of one board that count towards its puzzle's next table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Earnings {
    /// While it runs. These include nodes that are nearly certain to come.
    pub(crate) running: u64,
    /// If it were to end now.
    pub(crate) ended: u64,
}

impl Earnings {
    /// Of work that a table would cut in any case.
    pub(crate) fn all(searched: u64) -> Self {
        Self { running: searched, ended: searched }
    }

    /// Of a proof. It counts if a table could bring it within `horizon`; otherwise shortening needs that time.
    pub(crate) fn of_proof(proof: &ProofForecast, horizon: Option<u64>, is_game: bool) -> Self {
        let nodes_left = horizon.unwrap_or(PATIENCE.saturating_mul(proof.searched));
        let bytes = (nodes_left / NODES_PER_BYTE_BUILT).min((proof.most_bytes as u64).saturating_mul(SIZE_ALLOWANCE));
        let speedup = (bytes / BYTES_PER_SPEEDUP).max(1);
        let is_in_reach = proof.whole_proof <= (nodes_left / SEARCH_PART).saturating_mul(speedup);
        if is_in_reach || proof.open_cells <= ALWAYS_PROVABLE {
            // The next iteration is half certain: it may be the last, which ends early.
            Self { running: proof.searched.saturating_add(proof.next_iteration / 2), ended: proof.searched }
        } else if proof.open_cells <= OFTEN_PROVABLE && !is_game {
            Self { running: proof.searched / DOUBTFUL_PART, ended: proof.searched / TIMED_OUT_PART }
        } else {
            Self::default()
        }
    }
}

/// What a puzzle's boards have paid towards its next table, and what the one in hand can afford. All are nodes.
#[derive(Clone, Copy)]
pub(crate) struct Funds {
    /// From earlier boards.
    pub(crate) saved: u64,
    /// From this board, and those that are sure to follow.
    pub(crate) expected: u64,
    /// Left until this board's deadline, if it has one.
    pub(crate) horizon: Option<u64>,
    /// Whether a player is waiting for each shorter solution.
    pub(crate) is_game: bool,
}

/// How far the next table is. Its work is in nodes.
#[derive(Clone, Copy)]
pub(crate) enum NextTable {
    Unplanned,
    Planned { work: u64 },
    Begun { work_left: u64 },
}

/// How much of the time goes into the next table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pace {
    None,
    Half,
    All,
}

impl Funds {
    fn total(&self) -> u64 {
        self.saved.saturating_add(self.expected)
    }

    /// The pace for a table that pays after `price` nodes.
    pub(crate) fn pace(&self, table: NextTable, price: u64) -> Pace {
        let (work_left, is_begun) = match table {
            NextTable::Begun { work_left } => (work_left, true),
            _ if self.total() < price => return Pace::None,
            NextTable::Planned { work } => (work, false),
            NextTable::Unplanned => return Pace::Half,
        };
        // A board that needs the table must keep time to use it.
        let ends_in_time = self.horizon.is_none_or(|horizon| work_left <= horizon / 2);
        let is_paid_by_others = self.saved >= price;
        if ends_in_time && !self.is_game && (self.expected > 0 || is_paid_by_others || is_begun) {
            Pace::All
        } else if ends_in_time || is_paid_by_others {
            // A build outlives its board, so a later one can go on with it.
            Pace::Half
        } else {
            Pace::None
        }
    }

    /// The length of the largest stored table that these funds pay for loading.
    pub(crate) fn worth_loading(&self) -> u64 {
        if self.total() < FIRST_LOOK {
            return 0;
        }
        let affordable = self.horizon.map_or(u64::MAX, |horizon| horizon / 2);
        self.total().min(affordable).saturating_mul(BYTES_LOADED_PER_NODE)
    }
}

/// What a context's turn is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Turn {
    #[default]
    Search,
    Table,
}

/// One board's turns.
#[derive(Clone, Copy, Default)]
pub(crate) struct Turns {
    pub(crate) turn: Turn,
    /// The nodes left of it.
    pub(crate) left: u64,
    pub(crate) search_nodes: u64,
    pub(crate) table_nodes: u64,
    /// The nodes by which the search is ahead, while it shares the time with a table.
    search_lead: Option<i64>,
}

impl Turns {
    /// The turns of the next board. The lead goes on, or a run of easy boards would never give the table a turn.
    pub(crate) fn for_next_board(&self) -> Self {
        Self { search_lead: self.search_lead, ..Self::default() }
    }

    pub(crate) fn spent(&self) -> u64 {
        self.search_nodes + self.table_nodes
    }

    /// Starts the next turn, and tells whether the solver should make some solution before it searches on.
    ///
    /// A deadline must never find the board without an answer, so that goes before a long spell of building; but not
    /// before the spell's first turn, or easy boards would never get a table.
    pub(crate) fn next(&mut self, pace: Pace, funds: &Funds, lacks_solution: bool) -> bool {
        self.search_lead = (pace == Pace::Half).then(|| self.search_lead.unwrap_or(0));
        let is_kept_waiting = funds.is_game || (pace == Pace::All && self.table_nodes > 0);
        let is_urgent = lacks_solution && is_kept_waiting && self.search_nodes < TURN;
        self.left = if is_urgent { SHORT_TURN } else { TURN };
        self.turn = match pace {
            _ if is_urgent => Turn::Search,
            Pace::None => Turn::Search,
            Pace::Half if self.search_lead <= Some(0) => Turn::Search,
            Pace::Half | Pace::All => Turn::Table,
        };
        is_urgent || (lacks_solution && funds.horizon.is_some_and(|horizon| horizon < SHORT_OF_TIME))
    }

    /// Ends the present turn, because what it was chosen for has changed.
    pub(crate) fn end(&mut self) {
        self.left = 0;
    }

    pub(crate) fn charge(&mut self, turn: Turn, nodes: u64) {
        let gain = match turn {
            Turn::Search => {
                self.search_nodes += nodes;
                nodes as i64
            }
            Turn::Table => {
                self.table_nodes += nodes;
                (nodes as i64).wrapping_neg()
            }
        };
        self.search_lead = self.search_lead.map(|lead| lead.saturating_add(gain));
        self.left = self.left.saturating_sub(nodes);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PRICE: u64 = 1_000_000;
    const PLANNED: NextTable = NextTable::Planned { work: PRICE };

    fn funds(saved: u64, expected: u64, horizon: Option<u64>) -> Funds {
        Funds { saved, expected, horizon, is_game: false }
    }

    #[test]
    fn a_table_waits_for_its_price_and_then_takes_all_of_the_time() {
        assert_eq!(funds(PRICE / 2, PRICE / 2 - 1, None).pace(PLANNED, PRICE), Pace::None);
        assert_eq!(funds(PRICE / 2, PRICE / 2, None).pace(PLANNED, PRICE), Pace::All);
    }

    #[test]
    fn a_build_that_cannot_end_in_time_goes_on_only_if_earlier_boards_paid() {
        assert_eq!(funds(0, PRICE, Some(PRICE)).pace(PLANNED, PRICE), Pace::None);
        assert_eq!(funds(PRICE, 0, Some(PRICE)).pace(PLANNED, PRICE), Pace::Half);
    }

    #[test]
    fn a_game_keeps_half_of_its_time() {
        let game = Funds { is_game: true, ..funds(PRICE, PRICE, None) };
        let mut turns = Turns::default();
        for _ in 0..100 {
            turns.next(game.pace(PLANNED, PRICE), &game, false);
            turns.charge(turns.turn, turns.left);
        }
        assert_eq!(turns.search_nodes, turns.table_nodes);
    }

    #[test]
    fn some_solution_comes_before_a_long_build() {
        let (mut turns, funds) = (Turns::default(), funds(PRICE, 0, None));
        assert_eq!((turns.next(Pace::All, &funds, true), turns.turn), (false, Turn::Table));
        turns.charge(Turn::Table, TURN);
        assert_eq!((turns.next(Pace::All, &funds, true), turns.turn), (true, Turn::Search));
    }

    #[test]
    fn a_board_that_times_out_earns_a_table_only_where_one_may_help() {
        let hopeless = |open_cells| {
            let (searched, most_bytes) = (PRICE, 256 << 20);
            let proof = ProofForecast { open_cells, searched, next_iteration: 0, whole_proof: u64::MAX, most_bytes };
            Earnings::of_proof(&proof, Some(1), false).ended
        };
        assert_eq!([16, 20, 49].map(hopeless), [PRICE, PRICE / 2, 0]);
    }
}
