//! Walks back along a solution and replaces stretches of it, in small steps that each leave it valid.
//!
//! Closing up a solution of millions of moves is too long for one step. So the moves that were saved become a *gap*,
//! filled with one tile going back and forth. The gap follows the cursor and grows, and from time to time it is
//! carried to the solution's end, a block at a step, and dropped there.

use crate::base::budget::Budget;
use crate::base::slices::Access;
use crate::puzzle::grid::{Label, Move};
use crate::puzzle::solution::Solution;

/// The most moves that one step carries the gap over.
const BLOCK: usize = 1 << 15;
/// A gap of this many moves is worth carrying any distance.
const FULL_GAP: usize = 1 << 11;
/// The moves that are copied in the time of a node.
const MOVES_PER_NODE: usize = 32;

pub(super) struct Cursor<'a> {
    /// The board after `position` moves.
    pub(super) board: &'a mut [Label],
    pub(super) position: usize,
    /// Starts at or after `position`, and has an even length.
    gap_start: usize,
    gap_length: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(board: &'a mut [Label]) -> Self {
        Self { board, position: 0, gap_start: 0, gap_length: 0 }
    }

    /// Goes to the end of a solution that has no gap.
    pub(super) fn restart(&mut self, goal: &[Label], best: &Solution, budget: &mut Budget) {
        self.board.copy_in(goal);
        (self.position, self.gap_start, self.gap_length) = (best.len(), best.len(), 0);
        budget.spend(1 + goal.len() / MOVES_PER_NODE);
    }

    /// Takes back the moves after `position`, or a block of them. Tells whether it has arrived.
    pub(super) fn retreat(&mut self, position: usize, best: &Solution, budget: &mut Budget) -> bool {
        let stop = position.max(self.position.saturating_sub(BLOCK / 4));
        for step in best.moves().span(stop..self.position).iter().rev() {
            self.board.exchange(step.source, step.target);
        }
        budget.spend(1 + (self.position - stop) / 8);
        self.position = stop;
        stop == position
    }

    /// Replaces the moves from `start` to the cursor by `length` others, which `write` gives and which must lead to
    /// the same board.
    pub(super) fn replace(
        &mut self,
        (start, length): (usize, usize),
        write: impl FnOnce(&mut [Move]),
        best: &mut Solution,
        budget: &mut Budget,
    ) {
        // Every move changes the colour of one tile's cell, so two ways between the same boards differ evenly.
        let saved = self.position - start - length;
        debug_assert!(saved.is_multiple_of(2));
        if self.gap_length == 0 {
            self.gap_start = self.position;
        }
        let between = self.gap_start - self.position;
        let (gap, others) = (self.gap_length, best.moves_mut());
        shift(others.span_mut(self.position..self.gap_start + gap), gap, false);
        write(others.span_mut(start..start + length));
        self.position = start + length;
        (self.gap_start, self.gap_length) = (self.position, gap + saved);
        budget.spend(length / 4 + between / MOVES_PER_NODE);
        self.fill_gap(best, budget);
    }

    /// Whether the gap should be closed before the next replacement, or the end of a pass.
    pub(super) fn should_close(&self, best: &Solution, is_pass_over: bool) -> bool {
        let is_due = self.gap_length >= FULL_GAP || self.position == 0 || self.gap_start - self.position >= BLOCK;
        self.gap_length > 0 && (is_pass_over || is_due || best.len() - self.gap_start <= BLOCK)
    }

    /// Carries the gap a block towards the end. Tells whether it is gone.
    pub(super) fn close(&mut self, best: &mut Solution, budget: &mut Budget) -> bool {
        let end = best.len().min(self.gap_start + self.gap_length + BLOCK);
        shift(best.moves_mut().span_mut(self.gap_start..end), self.gap_length, true);
        budget.spend(1 + (end - self.gap_start) / MOVES_PER_NODE);
        self.gap_start = end - self.gap_length;
        self.fill_gap(best, budget);
        self.gap_length == 0
    }

    fn fill_gap(&mut self, best: &mut Solution, budget: &mut Budget) {
        let end = self.gap_start + self.gap_length;
        let Some(&next) = best.moves().get(end) else {
            best.truncate(self.gap_start);
            self.gap_length = 0;
            return;
        };
        // The move after the gap is legal at its start too.
        best.moves_mut().span_mut(self.gap_start..end).as_chunks_mut().0.fill([next, next.reversed()]);
        budget.spend(self.gap_length / MOVES_PER_NODE);
    }
}

/// Moves the contents by `distance` places, to the start or to the end.
fn shift(moves: &mut [Move], distance: usize, to_start: bool) {
    let moves = core::cell::Cell::from_mut(moves).as_slice_of_cells();
    let pairs = moves.iter().zip(moves.get(distance..).unwrap_or_default());
    if to_start {
        pairs.for_each(|(low, high)| low.set(high.get()));
    } else {
        pairs.rev().for_each(|(low, high)| high.set(low.get()));
    }
}
