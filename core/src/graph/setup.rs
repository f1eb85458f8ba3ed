//! Which puzzles are better searched by storing boards, and in how much memory.

use super::beam::Beam;
use super::count::boards;
use super::space::{Outline, Space};
use super::store::Store;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::Metric;

/// So few boards are soon all stored.
const FEW_BOARDS: u64 = 1 << 22;

/// With so many, a search from both ends mostly fits its memory: they are those of the 15-puzzle, and some more.
const MANY_BOARDS: u64 = 1 << 44;

/// No table of the tree search holds more tiles with one label.
const MOST_IDENTICAL: usize = 8;

/// The most bytes for boards, tables and the beam.
const MOST_POOL: u64 = 1 << 30;

/// What a [`Graph`](super::Graph) is laid out for.
#[derive(Clone, Copy)]
pub(crate) struct Setup<'a> {
    pub(crate) puzzle: Puzzle<'a>,
    pub(crate) metric: Metric,
    pub(super) outline: Outline,
    /// At least the number of boards that can be solved.
    pub(super) boards: u64,
    /// The highest bound.
    pub(crate) depth: usize,
    /// Whether a solution is kept back until it is proved.
    pub(crate) shortest_only: bool,
}

impl<'a> Setup<'a> {
    pub(crate) fn new(puzzle: Puzzle<'a>, metric: Metric, depth: usize, shortest_only: bool) -> Self {
        let outline = Outline::new(&puzzle);
        Self { puzzle, metric, outline, boards: boards(&puzzle, &outline), depth, shortest_only }
    }

    /// Whether a search of the puzzle meets the same boards so often that it had better store them.
    pub(crate) fn repeats_boards(&self) -> bool {
        if self.outline.is_loose || self.outline.most_identical > MOST_IDENTICAL {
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
        let sides = usize::from(self.puzzle.width() + self.puzzle.height());
        let children = self.puzzle.blanks() * if self.metric == Metric::Multi { sides } else { 4 };
        children.saturating_mul(self.outline.tokens) <= 1 << 20 && self.outline.crowds * sides <= 1 << 18
    }

    /// The bytes of the pool that hold every board.
    pub(super) fn chart_size(&self) -> u64 {
        (self.boards + 1_000)
            .saturating_mul(Store::node_size(Space::key_words(&self.puzzle, &self.outline)) as u64 * 3 / 2)
    }

    /// The bytes of the pool that would be of use.
    pub(crate) fn pool_size(&self) -> usize {
        self.chart_size().saturating_mul(2).min(MOST_POOL) as usize
    }

    /// Whether it does better with the solver's time than the improver would.
    pub(crate) fn leads(&self) -> bool {
        let is_quick = self.boards < 1 << 24 || (self.outline.is_loose && self.puzzle.open_cells() <= 16);
        is_quick || Beam::suits(&self.outline)
    }
}
