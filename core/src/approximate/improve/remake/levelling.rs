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

/// The sweeps of a relaxation. The blank soon crosses a thin board, and the heights must keep up.
pub(super) fn sweeps(window: Window) -> usize {
    let (short, long) = (window.width.min(window.height), window.width.max(window.height));
    3 + long.checked_div(short).map_or(1, |ratio| ratio.min(32))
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
        (self.enough, self.record) = (enough, (u32::MAX, 0));
    }

    fn relax(&mut self, board: &Board, budget: &mut Budget) {
        let window = board.ranking.window;
        let (stride, rows) = (window.stride(), || (0..window.height).map(|row| usize::from(window.cell(row, 0))));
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
                    let (cell, heights) = (first + column, &*self.heights);
                    let around = heights.at(cell - 1)
                        + heights.at(cell + 1)
                        + heights.at(cell - stride)
                        + heights.at(cell + stride);
                    let neighbours = vertical + usize::from(column > 0) + usize::from(column + 1 < window.width);
                    // 1.7 times the way to the neighbours' mean, less a trace, which keeps the whole from floating off.
                    let share = [0, 111_400, 55_700, 37_134, 27_850][neighbours % 5];
                    let height = (i64::from(around + self.slopes.at(cell)) * share
                        - 45_880 * i64::from(heights.at(cell))
                        + 32_768)
                        >> 16;
                    self.heights.put(cell, height as i32);
                }
            }
        }
        budget.spend(window.cells() * (4 + sweeps(window)) / 10);
    }
}

impl Guide for Levelling<'_> {
    fn visit(&mut self, leaf: &Leaf, children: &mut [Node], budget: &mut Budget) -> Advice {
        let (depth, window) = (leaf.path.len(), leaf.board.ranking.window);
        if leaf.is_first && depth.is_multiple_of(INTERVAL) {
            self.relax(leaf.board, budget);
        }
        children.iter_mut().for_each(|child| child.key += self.heights.at(child.slide.source));
        self.record = self.record.min((leaf.node.distance, depth));
        let is_stalled = depth > self.record.1 + 256 + 8 * window.width.max(window.height);
        if leaf.is_best && (leaf.node.distance <= self.enough || is_stalled) { Advice::Stop } else { Advice::GoOn }
    }
}
