//! Shares one board between threads: whether they prove or shorten, in how many work items, and in how much memory.

/// A board that takes fewer nodes gains nothing from other threads.
const LEAD_IN: u64 = 300_000;

/// One thread gains nothing from items but a proof that can be saved, which matters much later.
const LONE_LEAD_IN: u64 = 10_000_000;

/// Up to this many times the lead-in, a bound is split even if that means searching it afresh.
const FRESH_START: u64 = 8;

/// A bound has an item for this many nodes of the earlier ones. Smaller items would leave the batches part empty.
const NODES_PER_ITEM: u64 = 16_384;

/// With fewer, threads would wait for the largest item at the end of each bound.
const LEAST_ITEMS_PER_THREAD: u64 = 8;

/// More take too long to make. With this many, a proof of a day loses only seconds at a restart.
const MOST_ITEMS: u64 = 1 << 18;

/// While the threads prove, the lead solver shortens with one node for this many of each of theirs.
const NODES_PER_SHORTENING_NODE: u64 = 32;

/// How far the lead solver has got with its board.
#[derive(Clone, Copy)]
pub(crate) struct Lead {
    pub(crate) searched: u64,
    pub(crate) is_proof_in_reach: bool,
    /// Whether its search is one that has work items.
    pub(crate) can_split: bool,
    pub(crate) can_shorten: bool,
    /// Whether it is still finding out from which end to search.
    pub(crate) is_choosing_end: bool,
    /// Whether a split would lose no work, since the bound is new.
    pub(crate) has_deepened: bool,
    /// Whether a checkpoint says how far the items of this bound had got.
    pub(crate) has_checkpoint: bool,
}

/// What the threads do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Teamwork {
    /// Nothing new.
    Wait,
    /// Search the present bound, in about this many items.
    Prove {
        items: usize,
    },
    Shorten,
}

pub(crate) fn teamwork(lead: &Lead, threads: usize) -> Teamwork {
    let lead_in = if threads > 1 { LEAD_IN } else { LONE_LEAD_IN };
    let is_cheap_to_split = lead.has_deepened || lead.searched < FRESH_START * lead_in;
    let is_due = lead.has_checkpoint || (lead.searched >= lead_in && is_cheap_to_split && !lead.is_choosing_end);
    if lead.is_proof_in_reach && lead.can_split && is_due {
        let items = (lead.searched / NODES_PER_ITEM).max(LEAST_ITEMS_PER_THREAD * threads as u64);
        Teamwork::Prove { items: items.min(MOST_ITEMS) as usize }
    } else if lead.can_shorten && threads > 1 && (is_due || !lead.is_proof_in_reach) {
        Teamwork::Shorten
    } else {
        Teamwork::Wait
    }
}

/// The lead solver's nodes for shortening, after `threads` have put `proof_nodes` into the proof.
pub(crate) fn shortening_nodes(proof_nodes: u64, threads: usize) -> u64 {
    proof_nodes / NODES_PER_SHORTENING_NODE / (threads as u64).max(1)
}

/// The threads that `spare` bytes hold, if the first takes `first` of them and each other one `each`.
///
/// A solver in too little memory may be a hundred times slower, which no number of threads makes up for. So there are
/// fewer of them instead.
pub(crate) fn affordable(threads: usize, spare: usize, first: usize, each: usize) -> usize {
    spare.checked_sub(first).map_or(0, |rest| threads.min(1 + rest / each.max(1)))
}

#[cfg(test)]
mod tests {
    use super::*;

    const HARD: Lead = Lead {
        searched: 100 * LEAD_IN,
        is_proof_in_reach: true,
        can_split: true,
        can_shorten: true,
        is_choosing_end: false,
        has_deepened: true,
        has_checkpoint: false,
    };

    #[test]
    fn threads_prove_what_is_in_reach_and_shorten_the_rest() {
        assert!(matches!(teamwork(&HARD, 4), Teamwork::Prove { items: 1_000..2_000 }));
        assert_eq!(teamwork(&Lead { is_proof_in_reach: false, ..HARD }, 4), Teamwork::Shorten);
        assert_eq!(teamwork(&Lead { can_split: false, ..HARD }, 4), Teamwork::Shorten);
    }

    #[test]
    fn an_easy_board_and_a_bound_under_way_are_left_to_the_lead_solver() {
        assert_eq!(teamwork(&Lead { searched: LEAD_IN - 1, ..HARD }, 4), Teamwork::Wait);
        assert_eq!(teamwork(&Lead { has_deepened: false, ..HARD }, 4), Teamwork::Wait);
    }

    #[test]
    fn short_memory_costs_threads() {
        assert_eq!([99, 100, 299, 9_999].map(|spare| affordable(8, spare, 100, 100)), [0, 1, 2, 8]);
    }
}
