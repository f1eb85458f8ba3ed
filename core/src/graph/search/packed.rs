//! Generates nodes from keys of one word, whose moves need no [`Space`] to be loaded.
//!
//! That suits a grid of up to 16 cells with one blank, if no two tokens are alike and so none need be kept in order.

use super::{BATCH, Search};
use crate::base::budget::Budget;
use crate::base::cpu::Cpu;
use crate::base::slices::Access;
use crate::graph::estimate::Estimate;
use crate::graph::store::Node;
use crate::puzzle::grid::{Cell, Direction, Metric, Move};
use crate::puzzle::tokens::{MOST_PACKED_CELLS, Space, hash};
use crate::table::tokens::Change;
use bytemuck::Zeroable;

/// Room for a batch and the children of its last board.
const LISTED: usize = (BATCH + Direction::ALL.len()).next_power_of_two();

const FIELD_BITS: usize = MOST_PACKED_CELLS.ilog2() as usize;

/// The lowest bit of every field, and the highest.
const LOW_BITS: u64 = u64::MAX / (MOST_PACKED_CELLS as u64 - 1);
const HIGH_BITS: u64 = LOW_BITS << (FIELD_BITS - 1);

/// Each token's cell, from the lowest bits up. The blank is token 0.
#[derive(Clone, Copy)]
struct PackedKey(u64);

impl PackedKey {
    fn suits(space: &Space) -> bool {
        Cpu::HAS_ROOM_FOR_CODE
            && space.puzzle.cells() <= MOST_PACKED_CELLS
            && space.metric == Metric::Single
            && space.kinds.len() == space.cells.len()
    }

    #[inline(always)]
    fn cell(self, token: usize) -> Cell {
        (self.0 >> (token * FIELD_BITS)) as Cell % MOST_PACKED_CELLS as Cell
    }

    /// Which of the `tokens` is on a tile's `cell`, or 0 for the background.
    #[inline(always)]
    fn token_on(self, cell: Cell, tokens: usize) -> usize {
        let differences = self.0 ^ (LOW_BITS * u64::from(cell));
        // The lowest field that is zero is the first to borrow.
        let zeros = differences.wrapping_sub(LOW_BITS) & !differences & HIGH_BITS;
        let token = zeros.trailing_zeros() as usize / FIELD_BITS;
        if token < tokens { token } else { 0 }
    }

    /// The key after `token` makes `step`.
    #[inline(always)]
    fn after(self, token: usize, step: Move) -> Self {
        let change = u64::from(step.source ^ step.target);
        Self(self.0 ^ (change | change << (token * FIELD_BITS)))
    }
}

/// A child of a [`PackedKey`], whose node still has its parent's sums.
#[derive(Clone, Copy)]
struct Listed {
    node: Node,
    key: PackedKey,
    changes: [Change; 2],
}

impl Search<'_> {
    /// Whether the keys are packed, and additive tables count every move.
    #[inline(always)]
    pub(in crate::graph) fn is_packed(&self) -> bool {
        PackedKey::suits(&self.space)
            && (0..self.estimate.sides).all(|side| self.estimate.tables.hold_all(&self.space, side))
    }

    /// Stages the children of a batch of the best nodes. All are listed first, so that their look-ups overlap.
    #[inline(never)]
    pub(super) fn expand_packed(&mut self, budget: &mut Budget) {
        let mut children = [Listed { node: Node::zeroed(), key: PackedKey(0), changes: Default::default() }; LISTED];
        let mut count = 0;
        for _ in 0..BATCH {
            if count >= BATCH || self.open[self.side % 2].at_floor() == 0 {
                break;
            }
            let Some((number, node)) = self.pop_best() else { continue };
            let key = PackedKey(self.store.key(number).at(0usize));
            let target = key.cell(0);
            let mut exits = self.space.exits_after(target, node.edge);
            while exits != 0 {
                let step = Move { source: self.space.grid().step(target, Direction::first_of(exits)), target };
                children[count % LISTED] = self.list(node.child(number, step, 1, node.sums), key);
                count += 1;
                exits &= exits - 1;
            }
            budget.spend(1);
        }
        budget.spend(count);
        for &Listed { mut node, key, changes } in children.iter().take(count) {
            for (sum, change) in node.sums.iter_mut().zip(changes).take(self.estimate.sides) {
                let [before, after] = self.estimate.tables.read(change);
                *sum = *sum + after - before;
            }
            if let Some(priority) = self.priority(node, node.sums) {
                self.is_full |= !self.store.stage(Node { priority, ..node }, &[key.0]);
            }
        }
    }

    /// Finds a child's key and its tables' entries, and asks for their cache lines.
    #[inline(always)]
    fn list(&self, node: Node, parent: PackedKey) -> Listed {
        let Self { space, estimate: Estimate { tables, sides, .. }, store, .. } = self;
        let token = parent.token_on(node.edge.source, space.cells.len());
        let key = parent.after(token, node.edge);
        store.prefetch(hash(&[key.0]));
        let cell_of = |token| parent.cell(token);
        let ranks = (token == 0 && *sides > 0).then(|| tables.background_ranks(space, node.edge, cell_of));
        let mut changes = [Change::default(); 2];
        for (side, change) in changes.iter_mut().enumerate().take(*sides) {
            *change = tables.locate_by(space, side, token, node.edge, ranks, cell_of);
            tables.prefetch(*change);
        }
        Listed { node, key, changes }
    }
}
