//! Chooses the algorithm and the tables that the work so far pays for.

use super::search::{Ends, Search};
use crate::puzzle::tokens::{BACKWARD, FORWARD, Space};
use crate::schedule::graph::seeding_pays;
use crate::schedule::tables::{TableKind, table_pays};
use crate::table::tokens::{LEAST_TILES, MOST_TILES};

/// The solved boards may take at most one part in so many of the store, to leave the search room.
const STORE_PER_SEED: u64 = 8;

/// With packed keys, groups of one more tile than this save only a quarter of the nodes, which never repays a fresh start.
const PACKED_GROUP_SIZE: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(clippy::enum_variant_names, reason = "the algorithms have these names")]
pub(super) enum Algorithm {
    AStar,
    /// From the board and from every solved board.
    BaeStar,
    /// For when the others have filled the memory.
    IdaStar,
}

impl Algorithm {
    pub(super) fn ends(self) -> Ends {
        if self == Self::BaeStar { Ends::Both } else { Ends::Board }
    }
}

/// The nodes that have been searched.
#[derive(Clone, Copy, Default)]
pub(super) struct Spent {
    pub(super) on_board: u64,
    /// On this board and all earlier ones.
    pub(super) on_puzzle: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub(super) algorithm: Algorithm,
    /// For each side, the most tiles in a table, or 0 for no tables.
    pub(super) group_sizes: [usize; 2],
}

impl Plan {
    /// `present` is the algorithm that is under way, if one is.
    pub(super) fn new(search: &Search, present: Option<Algorithm>, spent: Spent) -> Self {
        // Larger tables are still worth having before the store is full, since IDA* would be far slower.
        let is_roomy = present.is_some_and(|present| present != Algorithm::IdaStar)
            && search.store.len < search.store.capacity / 2;
        let largest = if is_roomy && search.is_packed() { PACKED_GROUP_SIZE } else { MOST_TILES };
        // Forward tables aim at the goal, and serve later boards too. Backward ones aim at this board.
        let forward = group_size(search, FORWARD, spent.on_puzzle, largest);
        let algorithm = if present == Some(Algorithm::IdaStar) {
            Algorithm::IdaStar
        } else if gains_from_both_ends(search, forward, spent) {
            Algorithm::BaeStar
        } else {
            Algorithm::AStar
        };
        let backward =
            if algorithm == Algorithm::BaeStar { group_size(search, BACKWARD, spent.on_board, largest) } else { 0 };
        Self { algorithm, group_sizes: [forward, backward] }
    }
}

/// The nodes that it takes to list one solved board and set it up, in a few passes over the cells.
pub(super) fn nodes_per_seed(space: &Space) -> usize {
    2 + space.puzzle.cells() / 4
}

/// Errands cannot be run backwards, and an exact table leaves nothing to search.
fn gains_from_both_ends(search: &Search, forward_group_size: usize, spent: Spent) -> bool {
    let solved = search.space.outline.solved;
    search.errands.is_none()
        && !search.estimate.tables.is_exact(&search.space, forward_group_size)
        && solved <= search.store.capacity as u64 / STORE_PER_SEED
        && seeding_pays(spent.on_board, solved.saturating_mul(nodes_per_seed(&search.space) as u64))
}

/// The most tiles, up to `largest`, in groups for a side whose tables fit and pay after `nodes_searched`. Groups never
/// get smaller.
fn group_size(search: &Search, side: usize, nodes_searched: u64, largest: usize) -> usize {
    let tables = &search.estimate.tables;
    let mut best = tables.group_sizes()[side % 2];
    for size in LEAST_TILES..=largest {
        let Some(cost) = tables.cost(&search.space, size) else { break };
        let is_exact = tables.is_exact(&search.space, size);
        let sides = if is_exact || search.errands.is_some() { 1 } else { 2 };
        let fits =
            sides * cost.bytes <= tables.entries.len() as u64 && cost.scratch_words <= search.store.memory.len() as u64;
        let kind = if is_exact { TableKind::Exact } else { TableKind::Restarting { bytes: cost.bytes } };
        if fits && table_pays(nodes_searched, cost.nodes, kind) {
            best = best.max(size);
        }
    }
    best
}
