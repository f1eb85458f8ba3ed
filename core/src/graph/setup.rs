//! Which puzzles are better searched by storing boards, and in how much memory.

use super::beam::Beam;
use super::count::boards;
use super::store::Store;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::Metric;
use crate::puzzle::tokens::{Outline, Space};
use crate::table::SMALL_PUZZLE;
use crate::table::tokens::Tables;

/// So few boards are soon all stored.
const FEW_BOARDS: u64 = 1 << 22;

/// With fewer boards than this, a proof comes before the improver could gain much.
const QUICK_BOARDS: u64 = 1 << 24;

/// With so many, a search from both ends mostly fits its memory: they are those of the 15-puzzle, and some more.
const MANY_BOARDS: u64 = 1 << 44;

/// No table of the tree search holds more tiles with one label.
const MOST_IDENTICAL: usize = 8;

/// The most tokens on all children of one board. One step makes them, which then takes about a millisecond.
const MOST_CHILD_TOKENS: usize = 1 << 20;

/// The most pairs of a crowd and a border. An estimate goes through them all.
const MOST_CROWD_BORDERS: usize = 1 << 18;

/// The most bytes for boards, tables and the beam. The store's slots can number no more boards than about fit that.
const MOST_POOL: u64 = 1 << 30;

/// With a smaller pool, the tree search does better on a whole goal.
const USEFUL_POOL: u64 = 1 << 20;

/// The least bytes for boards: a stack for a short IDA*.
const LEAST_STORE: usize = 2 << 10;

/// The nodes that a chart has room for beside its boards, for those that are staged.
const STAGED_NODES: u64 = 1_000;

/// What a [`Graph`](super::Graph) is laid out for.
#[derive(Clone, Copy)]
pub(crate) struct Setup<'a> {
    pub(crate) puzzle: Puzzle<'a>,
    pub(crate) metric: Metric,
    pub(super) outline: Outline,
    /// At least the number of boards that can be solved.
    pub(crate) boards: u64,
    /// The highest bound.
    pub(crate) depth: usize,
    /// Whether a solution is kept back until it is proved.
    pub(crate) shortest_only: bool,
}

/// The bytes of each part that adapts to its memory.
#[derive(Clone, Copy)]
pub(super) struct PoolShares {
    pub(super) beam: usize,
    pub(super) tables: usize,
    pub(super) store: usize,
}

impl<'a> Setup<'a> {
    pub(crate) fn new(puzzle: Puzzle<'a>, metric: Metric, depth: usize, shortest_only: bool) -> Self {
        let outline = Outline::new(&puzzle);
        Self { puzzle, metric, outline, boards: boards(&puzzle, &outline), depth, shortest_only }
    }

    /// Whether a search of the puzzle meets the same boards so often that it had better store them.
    pub(crate) fn repeats_boards(&self) -> bool {
        if self.outline.has_unnamed || self.outline.most_identical > MOST_IDENTICAL {
            true
        } else if self.puzzle.blanks() > 1 || self.puzzle.has_repeats() {
            self.boards <= MANY_BOARDS
        } else {
            self.boards <= FEW_BOARDS && self.puzzle.has_walls()
        }
    }

    /// Whether it has few boards, and so many bytes hold them all.
    pub(crate) fn charts_in(&self, bytes: usize) -> bool {
        self.boards <= FEW_BOARDS && self.chart_size() <= bytes as u64
    }

    /// Whether one board's children, and its estimate, take little enough time for a step.
    pub(crate) fn is_feasible(&self) -> bool {
        let grid = self.puzzle.grid();
        let children = self.puzzle.blanks() * Space::slides_per_blank(grid, self.metric);
        children.saturating_mul(self.outline.tokens) <= MOST_CHILD_TOKENS
            && self.outline.crowds * (grid.width() + grid.height()) <= MOST_CROWD_BORDERS
    }

    /// The bytes of a pool whose store holds every board, though the tables have taken their share.
    fn chart_size(&self) -> u64 {
        let node_size = Store::node_size(Space::key_words(&self.puzzle, &self.outline)) as u64;
        (self.boards + STAGED_NODES).saturating_mul(node_size * 3 / 2)
    }

    /// The bytes of the pool that would be of use.
    pub(crate) fn pool_size(&self) -> usize {
        self.chart_size().saturating_mul(2).min(MOST_POOL) as usize
    }

    /// Shares out the least pool that the puzzle needs, and `extra` bytes. The beam and the tables get a quarter each
    /// if they can use it, and the store the rest.
    pub(super) fn share_pool(&self, space: &Space, extra: usize) -> PoolShares {
        let least = if self.puzzle.is_partial() { 0 } else { self.chart_size().min(USEFUL_POOL) as usize };
        let pool = least + extra;
        let quarter = pool / 4 / size_of::<u64>() * size_of::<u64>();
        let beam = if !self.shortest_only && Beam::fits(space, quarter) { quarter } else { 0 };
        let tables = if Tables::suit(space) { quarter } else { 0 };
        PoolShares { beam, tables, store: LEAST_STORE + pool - beam - tables }
    }

    /// Whether it does better with the solver's time than the improver would.
    pub(crate) fn leads(&self) -> bool {
        let is_small = self.outline.has_unnamed && self.puzzle.open_cells() <= SMALL_PUZZLE;
        self.boards < QUICK_BOARDS || is_small || Beam::suits(&self.outline)
    }
}
