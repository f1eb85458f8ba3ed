//! Keeps a beam's blank roaming while it brings all tiles near their homes.
//!
//! Round the blank, the tiles are soon sorted among themselves, and then every way out of that patch starts uphill. A
//! plain beam stays there for good. But what a move changes in the tiles' costs has two parts: one that depends only
//! on the blank's cell, and is won back on its return, and one that is gained round loops. This guide finds the first
//! part, by relaxing Poisson's equation on the present board, and takes it off the keys.

use crate::approximate::improve::beam::{Advice, Guide, Leaf, Node};
use crate::approximate::improve::board::Board;
use crate::approximate::improve::window::Window;
use crate::base::arena::Arena;
use crate::base::budget::Budget;
use crate::base::slices::Access;
use crate::puzzle::grid::Cell;

/// The levels between two relaxations.
const INTERVAL: usize = 8;
/// How much of the first part is taken off, in sixteenths. The pair table holds some more of it than the costs show.
const SHARE: i32 = 18;
/// The sweeps of a relaxation, beside one for each time that the short side fits the long; and the most of those.
const LEAST_SWEEPS: usize = 3;
const MOST_ASPECT: usize = 32;
/// Successive over-relaxation, in fixed point: a height goes 1.7 times the way to its neighbours' mean. A trace more
/// of it is taken off, which keeps the whole from floating away.
const FRACTION_BITS: u32 = 16;
const BY_NEIGHBOURS: [i64; 5] = [0, 111_400, 55_700, 37_134, 27_850];
const OVERSHOOT: i64 = 45_880;
/// Finding the slopes takes as long as so many sweeps, and a sweep takes a node's time for so many cells.
const SWEEPS_FOR_SLOPES: usize = 4;
const SWEPT_PER_NODE: usize = 10;
/// The guide gives up after so many levels without progress, and so many more for each cell of the longer side.
const PATIENCE: usize = 256;
const PATIENCE_PER_CELL: usize = 8;

/// The sweeps of a relaxation. The blank soon crosses a thin board, and the heights must keep up.
pub(super) fn sweeps(window: Window) -> usize {
    let short = window.width.min(window.height);
    let long = window.width.max(window.height);
    LEAST_SWEEPS + long.checked_div(short).map_or(1, |ratio| ratio.min(MOST_ASPECT))
}

pub(super) struct Levelling<'a> {
    /// What is added to the key for the blank in each cell, and the sum of the changes for moves out of there.
    heights: &'a mut [i32],
    slopes: &'a mut [i32],
    /// The sum of distances to stop at, and the lowest so far with its depth.
    enough: u32,
    record: (u32, usize),
}

impl<'a> Levelling<'a> {
    pub(super) fn layout(arena: &mut Arena<'a>, cells: usize) -> Self {
        Self { heights: arena.take(cells), slopes: arena.take(cells), enough: 0, record: (0, 0) }
    }

    pub(super) fn start(&mut self, enough: u32) {
        self.heights.fill(0);
        self.enough = enough;
        self.record = (u32::MAX, 0);
    }

    fn relax(&mut self, board: &Board, budget: &mut Budget) {
        let window = board.ranking.window;
        let stride = window.stride();
        let rows = || (0..window.height).map(|row| usize::from(window.cell(row, 0)));
        let change = |source: usize, target: usize| match board.tile(source) {
            0 => 0,
            tile => {
                i32::from(board.entry(tile, target as Cell).cost.wrapping_sub(board.entry(tile, source as Cell).cost))
            }
        };
        self.slopes.span_mut(0..window.bordered_cells()).fill(0);
        for (row, first) in rows().enumerate() {
            for cell in first..first + window.width {
                for (next, is_inside) in
                    [(cell + 1, cell + 1 < first + window.width), (cell + stride, row + 1 < window.height)]
                {
                    let slope = if is_inside { ((change(next, cell) - change(cell, next)) * SHARE) >> 5 } else { 0 };
                    self.slopes.put(cell, self.slopes.at(cell) + slope);
                    self.slopes.put(next, self.slopes.at(next) - slope);
                }
            }
        }
        // Cells of one colour do not depend on each other. The border's heights stay zero.
        for colour in 0..2 * sweeps(window) {
            for (row, first) in rows().enumerate() {
                let vertical = usize::from(row > 0) + usize::from(row + 1 < window.height);
                for column in ((row + colour) % 2..window.width).step_by(2) {
                    let cell = first + column;
                    let heights = &*self.heights;
                    let around = heights.at(cell - 1)
                        + heights.at(cell + 1)
                        + heights.at(cell - stride)
                        + heights.at(cell + stride);
                    let neighbours = vertical + usize::from(column > 0) + usize::from(column + 1 < window.width);
                    let pull = i64::from(around + self.slopes.at(cell)) * BY_NEIGHBOURS[neighbours % 5];
                    let rounding = 1 << (FRACTION_BITS - 1);
                    let height = (pull - OVERSHOOT * i64::from(heights.at(cell)) + rounding) >> FRACTION_BITS;
                    self.heights.put(cell, height as i32);
                }
            }
        }
        budget.spend(window.cells() * (SWEEPS_FOR_SLOPES + sweeps(window)) / SWEPT_PER_NODE);
    }
}

impl Guide for Levelling<'_> {
    fn visit(&mut self, leaf: &Leaf, children: &mut [Node], budget: &mut Budget) -> Advice {
        let depth = leaf.path.len();
        let window = leaf.board.ranking.window;
        if leaf.is_first && depth.is_multiple_of(INTERVAL) {
            self.relax(leaf.board, budget);
        }
        children.iter_mut().for_each(|child| child.key += self.heights.at(child.slide.source));
        self.record = self.record.min((leaf.node.distance, depth));
        let is_stalled = depth > self.record.1 + PATIENCE + PATIENCE_PER_CELL * window.width.max(window.height);
        if leaf.is_best && (leaf.node.distance <= self.enough || is_stalled) { Advice::Stop } else { Advice::GoOn }
    }
}
