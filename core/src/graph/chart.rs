//! The whole of a small puzzle, for questions about all of its boards.

use super::search::{Mode, Search};
use super::{Graph, MOST_DEPTH, Phase};
use crate::base::budget::{Budget, Progress};
use crate::base::error::Error;
use crate::puzzle::grid::Label;
use crate::search::prover::Prover;
use core::ops::Range;

/// A prover that can also make a *chart*: every board that can be solved, with its distance.
pub(crate) trait Charter: Prover {
    /// Whether its memory holds a chart. It then makes one by itself, once its searches have cost as much.
    fn can_chart(&self) -> bool;

    /// Drops the board in hand, and works on the chart.
    fn chart(&mut self, budget: &mut Budget) -> Result<Progress, Error>;

    /// The greatest distance, once the chart is done.
    fn greatest(&self) -> Option<u32>;

    /// The numbers of the chart's boards at a distance.
    fn level(&self, distance: u32) -> Range<u32>;

    /// Writes the open cells of one of the chart's boards.
    fn write_board(&mut self, number: u32, board: &mut [Label]);
}

impl Charter for Graph<'_> {
    fn can_chart(&self) -> bool {
        let space = &self.search.space;
        let children = space.blanks() * (4 + space.grid().width() + space.grid().height());
        self.boards + 32 + children as u64 <= self.search.store.capacity as u64
    }

    fn chart(&mut self, budget: &mut Budget) -> Result<Progress, Error> {
        if self.search.mode != Mode::Chart {
            self.begin(Mode::Chart);
        }
        while self.phase != Phase::Charted {
            if budget.is_spent() {
                return Ok(Progress::Paused);
            }
            self.step(0, budget)?;
        }
        Ok(Progress::Done)
    }

    fn level(&self, distance: u32) -> Range<u32> {
        let store = &self.search.store;
        let nearer_than = |distance: u32| {
            let is_nearer = |count: u32| count as usize <= store.len && store.node(count - 1).cost() < distance;
            (0..30).rev().fold(0, |count, bit| if is_nearer(count | 1 << bit) { count | 1 << bit } else { count })
        };
        nearer_than(distance)..nearer_than(distance + 1)
    }

    fn greatest(&self) -> Option<u32> {
        let greatest =
            (self.phase == Phase::Charted).then(|| self.search.store.node(self.search.store.len as u32 - 1).cost());
        greatest.filter(|&greatest| greatest < MOST_DEPTH as u32)
    }

    fn write_board(&mut self, number: u32, board: &mut [Label]) {
        let Search { space, store, .. } = &mut self.search;
        space.load(store.key(number));
        for (cell, label) in (0..).zip(board).filter(|&(cell, _)| space.puzzle.is_open(cell)) {
            *label = space.label(cell);
        }
    }
}
