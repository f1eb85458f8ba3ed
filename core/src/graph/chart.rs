//! The *chart* of a small puzzle: every board that can be solved, with its distance.

use super::Graph;
use super::search::{MOST_DEPTH, Search};
use crate::base::budget::{Budget, Progress};
use crate::base::error::Error;
use crate::puzzle::grid::Label;
use core::ops::Range;

impl Graph<'_> {
    /// Whether its memory holds a chart. It then makes one by itself, once its searches have cost as much.
    pub(crate) fn can_chart(&self) -> bool {
        self.proof.can_chart()
    }

    /// Drops the board in hand, and works on the chart.
    pub(crate) fn chart(&mut self, budget: &mut Budget) -> Result<Progress, Error> {
        while !self.proof.is_charted() {
            if budget.is_spent() {
                return Ok(Progress::Paused);
            }
            self.proof.step_chart(budget)?;
        }
        Ok(Progress::Done)
    }

    /// The greatest distance, once the chart is done.
    pub(crate) fn greatest(&self) -> Option<u32> {
        let store = &self.proof.search.store;
        let greatest = self.proof.is_charted().then(|| store.node(store.len as u32 - 1).cost());
        greatest.filter(|&greatest| greatest < MOST_DEPTH as u32)
    }

    /// The numbers of the chart's boards at a distance.
    pub(crate) fn level(&self, distance: u32) -> Range<u32> {
        self.boards_nearer_than(distance)..self.boards_nearer_than(distance.saturating_add(1))
    }

    /// Writes the open cells of one of the chart's boards.
    pub(crate) fn write_board(&mut self, number: u32, board: &mut [Label]) {
        let Search { space, store, .. } = &mut self.proof.search;
        space.load(store.key(number));
        for (cell, label) in (0..).zip(board).filter(|&(cell, _)| space.puzzle.is_open(cell)) {
            *label = space.label(cell);
        }
    }

    /// A breadth-first search stores its boards by rising distance, so a binary search counts them.
    fn boards_nearer_than(&self, distance: u32) -> u32 {
        let store = &self.proof.search.store;
        let mut undecided = 0..store.len as u32;
        while !undecided.is_empty() {
            let middle = undecided.start.midpoint(undecided.end);
            if store.node(middle).cost() < distance {
                undecided.start = middle + 1;
            } else {
                undecided.end = middle;
            }
        }
        undecided.start
    }
}
