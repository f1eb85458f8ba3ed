//! The shares of the prover that stores boards.
//!
//! It has up to three workers: the search over stored boards, a beam search for short solutions without proof, and
//! the tree search, which guards against the puzzles where storing boards is the slower way.

/// The stored search's nodes before the beam has any. Many small goals are proved by then.
const HEAD_START: i64 = 10_000;

/// With fewer boards than this, a proof is likely to come in seconds. The 15-puzzle has about 2^43.
const PROVABLE_BOARDS: u64 = 1 << 45;

/// Bounds that are at most so many moves apart will soon meet, or may. Both were found by trial.
const NARROW_GAP: u32 = 4;
const MIDDLING_GAP: u32 = 8;

/// A worker that is out of favour gets one node for so many of the other's. For the tree search this keeps the whole
/// within ten times its own nodes, which are what a buffer too small to store boards would take.
const MINOR_SHARE: i64 = 8;

/// The same for the tree search, by the iterations that it is behind the lower bound. Its minor share alone can keep it
/// one behind. Each further one shows it to be about four times slower, until it costs under 1%.
const TREE_SHARES: [i64; 4] = [MINOR_SHARE, MINOR_SHARE, 4 * MINOR_SHARE, 16 * MINOR_SHARE];

/// The nodes on a board before its first review. A review costs about a hundredth of that.
const FIRST_REVIEW: u64 = 2_000;

/// Listing the solved boards is always worth so many nodes.
const FREE_SEEDING: u64 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Worker {
    Stored,
    Beam,
    Tree,
}

/// How the work on a board stands.
#[derive(Clone, Copy)]
pub(crate) struct Standing {
    pub(crate) lower_bound: u32,
    /// Only shorter solutions are looked for.
    pub(crate) ceiling: u32,
    /// At least the number of the puzzle's boards.
    pub(crate) boards: u64,
    /// Whether each of these two can go on.
    pub(crate) has_stored: bool,
    pub(crate) has_beam: bool,
    /// The iterations by which the tree search is behind the lower bound, if it can go on.
    pub(crate) tree_lag: Option<u32>,
}

impl Standing {
    /// The stored search's nodes, for so many of the beam's. The farther a proof is, the more the beam gets.
    fn stored_to_beam(&self) -> (i64, i64) {
        let gap = self.ceiling.saturating_sub(self.lower_bound);
        let is_provable = self.boards < PROVABLE_BOARDS;
        if gap <= NARROW_GAP || (is_provable && gap <= self.lower_bound / 2) {
            (MINOR_SHARE, 1)
        } else if gap <= MIDDLING_GAP || is_provable {
            (1, 1)
        } else {
            (1, MINOR_SHARE)
        }
    }

    /// The others' nodes for each of the tree search's.
    fn others_to_tree(&self) -> i64 {
        TREE_SHARES[(self.tree_lag.unwrap_or(0) as usize).min(TREE_SHARES.len() - 1)]
    }
}

/// What the workers owe each other on one board.
#[derive(Clone, Copy)]
pub(crate) struct Turns {
    beam_credit: i64,
    tree_credit: i64,
}

impl Turns {
    /// The tree search has the first turn, and the stored search the next ones.
    pub(crate) const START: Self = Self { beam_credit: -HEAD_START, tree_credit: 1 };

    /// The worker that is behind its share, unless none can go on.
    pub(crate) fn next(&self, standing: &Standing) -> Option<Worker> {
        let other = if standing.has_beam && (self.beam_credit > 0 || !standing.has_stored) {
            Some(Worker::Beam)
        } else {
            standing.has_stored.then_some(Worker::Stored)
        };
        if standing.tree_lag.is_some() && (self.tree_credit > 0 || other.is_none()) {
            Some(Worker::Tree)
        } else {
            other
        }
    }

    /// Notes that a worker has had `nodes`.
    pub(crate) fn charge(&mut self, worker: Worker, nodes: u64, standing: &Standing) {
        let nodes = nodes as i64;
        let (stored_share, beam_share) = standing.stored_to_beam();
        match worker {
            Worker::Stored => self.beam_credit += nodes * beam_share,
            Worker::Beam => self.beam_credit -= nodes * stored_share,
            Worker::Tree => {}
        }
        self.tree_credit += if worker == Worker::Tree { -nodes * standing.others_to_tree() } else { nodes };
    }
}

/// The nodes at which the stored search next asks whether another algorithm or larger tables pay. It starts afresh if
/// they do, so the reviews are spaced geometrically.
pub(crate) fn next_review(nodes_searched: u64) -> u64 {
    FIRST_REVIEW.max(nodes_searched + nodes_searched / 2)
}

/// Whether a board's search has cost as much as it takes to list the solved boards, and search from those too.
pub(crate) fn seeding_pays(nodes_searched: u64, seeding_nodes: u64) -> bool {
    seeding_nodes <= nodes_searched + FREE_SEEDING
}

/// Whether all searches of a puzzle have cost as much as a breadth-first search of its `boards`. That takes about two
/// nodes for a board, and three for the moves of each blank.
pub(crate) fn chart_pays(nodes_searched: u64, boards: u64, blanks: usize) -> bool {
    nodes_searched >= boards.saturating_mul(2 + 3 * blanks as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    const FAR_FROM_PROOF: Standing =
        Standing { lower_bound: 50, ceiling: 100, boards: u64::MAX, has_stored: true, has_beam: true, tree_lag: None };

    /// The percent of ten million nodes that the stored search, the beam and the tree search get.
    fn percents(standing: Standing) -> [u64; 3] {
        let mut turns = Turns::START;
        let mut nodes = [0; 3];
        for _ in 0..100_000 {
            let worker = turns.next(&standing).unwrap();
            turns.charge(worker, 100, &standing);
            nodes[worker as usize] += 100;
        }
        nodes.map(|nodes| (nodes + 50_000) / 100_000)
    }

    #[test]
    fn the_beam_gets_more_the_farther_the_bounds_are_apart() {
        assert_eq!(percents(Standing { ceiling: 54, ..FAR_FROM_PROOF }), [89, 11, 0]);
        assert_eq!(percents(Standing { ceiling: 58, ..FAR_FROM_PROOF }), [50, 50, 0]);
        assert_eq!(percents(FAR_FROM_PROOF), [11, 89, 0]);
        assert_eq!(percents(Standing { boards: 1 << 30, ..FAR_FROM_PROOF }), [50, 50, 0]);
    }

    #[test]
    fn the_tree_search_goes_first_and_has_over_a_tenth_while_it_keeps_up() {
        let standing = Standing { has_beam: false, tree_lag: Some(1), ..FAR_FROM_PROOF };
        assert_eq!(Turns::START.next(&standing), Some(Worker::Tree));
        assert_eq!(percents(standing), [89, 0, 11]);
        assert_eq!(percents(Standing { tree_lag: Some(2), ..standing }), [97, 0, 3]);
        assert_eq!(percents(Standing { tree_lag: Some(9), ..standing }), [99, 0, 1]);
    }

    #[test]
    fn a_worker_that_is_left_alone_gets_everything() {
        let nobody = Standing { has_stored: false, has_beam: false, ..FAR_FROM_PROOF };
        assert_eq!(Turns::START.next(&nobody), None);
        assert_eq!(percents(Standing { has_stored: true, ..nobody }), [100, 0, 0]);
        assert_eq!(percents(Standing { has_beam: true, ..nobody }), [0, 100, 0]);
        assert_eq!(percents(Standing { tree_lag: Some(9), ..nobody }), [0, 0, 100]);
    }

    #[test]
    fn a_billion_nodes_have_few_reviews() {
        let reviews = core::iter::successors(Some(0), |&nodes| Some(next_review(nodes)));
        assert_eq!(reviews.take_while(|&nodes| nodes < 1_000_000_000).count(), 34);
    }
}
