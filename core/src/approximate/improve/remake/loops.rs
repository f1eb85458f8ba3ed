//! Watches a beam that may not arrive, and keeps the best of its paths that leave every blank where the aim has one.

use crate::approximate::improve::beam::{Advice, Guide, Leaf, Node};
use crate::approximate::improve::board::Square;
use crate::base::arena::Arena;
use crate::base::budget::Budget;
use crate::base::slices::Access;
use crate::puzzle::grid::{BLANK, Cell, Move};

/// The most moves in a path, and the most blanks.
pub(super) const LONGEST_PATH: usize = 1 << 13;
pub(super) const MOST_BLANKS: usize = 16;
/// What a step of distance that is left undone is taken to cost.
const MOVES_PER_STEP: u32 = 8;
/// On a small grid a path has at most so many moves for each cell.
const MOVES_PER_CELL: usize = 16;
const COPIED_PER_NODE: usize = 32;

pub(super) struct Loops<'a> {
    path: &'a mut [Move],
    length: usize,
    /// The kept path's moves, and a guess of those that its board still needs.
    cost: u32,
    /// The tiles that were astray at the start, if the blanks were not.
    astray: usize,
    /// The aim's blank cells. The rest are 0, which never has a tile.
    blanks: [Cell; MOST_BLANKS],
    /// The lowest sum of distances so far with its depth, and the levels to wait for a lower one.
    record: (u32, usize),
    patience: usize,
}

impl<'a> Loops<'a> {
    pub(super) fn layout(arena: &mut Arena<'a>, cells: usize) -> Self {
        let path = arena.take(LONGEST_PATH.min(MOVES_PER_CELL * cells));
        Self { path, length: 0, cost: 0, astray: 0, blanks: [0; MOST_BLANKS], record: (0, 0), patience: 0 }
    }

    pub(super) fn start(&mut self, patience: usize) {
        self.astray = usize::MAX;
        self.length = 0;
        self.cost = u32::MAX;
        self.record = (u32::MAX, 0);
        self.patience = patience;
    }

    pub(super) fn limit(&self) -> usize {
        self.path.len()
    }

    /// Empty if no path is better than none.
    pub(super) fn path(&self) -> &[Move] {
        self.path.span(0..self.length)
    }
}

impl Guide for Loops<'_> {
    fn visit(&mut self, leaf: &Leaf, _: &mut [Node], budget: &mut Budget) -> Advice {
        let board = leaf.board;
        let depth = leaf.path.len();
        if depth == 0 {
            let mut homes = board.labels.iter().enumerate().filter(|&(_, &label)| label == BLANK);
            self.blanks.fill_with(|| homes.next().map_or(0, |(cell, _)| cell as Cell));
        }
        let cost = depth as u32 + MOVES_PER_STEP * leaf.node.distance;
        if cost < self.cost && self.blanks.iter().all(|&cell| board.tile(cell) == 0) {
            // Distances change along the solution, but the number of tiles astray does not, so that has to fall too.
            let is_astray = |&(cell, square): &(usize, &Square)| square.tile != 0 && usize::from(square.tile) != cell;
            let astray = board.squares.iter().enumerate().filter(is_astray).count();
            if astray < self.astray {
                self.path.copy_in(leaf.path);
                self.length = depth;
                self.cost = cost;
                self.astray = if depth == 0 { astray } else { self.astray };
            }
            budget.spend((depth + board.squares.len()) / COPIED_PER_NODE);
        }
        self.record = self.record.min((leaf.node.distance, depth));
        if depth > self.record.1 + self.patience { Advice::Stop } else { Advice::GoOn }
    }
}
