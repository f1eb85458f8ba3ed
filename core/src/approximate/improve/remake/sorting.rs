//! The method for an open board. It brings all tiles near their homes, by a presort or by a beam with levelling. Then
//! it places them line by line, and solves the last corner outright.

use super::levelling::sweeps;
use super::{Leg, Phase, Remaker};
use crate::approximate::improve::attempt::{Attempt, Space, each_move};
use crate::approximate::improve::window::Window;
use crate::base::budget::Budget;
use crate::base::slices::Access;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{BLANK, Cell, Metric, Move};
use crate::puzzle::solution::Solution;

/// The most slides that one step writes.
const BLOCK: usize = 1 << 8;

impl Remaker<'_> {
    /// The sum of distances at which the tiles are near enough to be placed.
    pub(super) fn near_enough(&self) -> u32 {
        self.puzzle.cells() as u32 * 3 / 2
    }

    pub(super) fn begin_sorting(&mut self, space: &mut Space, budget: &mut Budget) -> Phase {
        let (grid, width) = (self.puzzle.grid(), self.leg_width(Leg::Levelling));
        let band = 4 + (width | 1).ilog2() as usize * 2 + self.random as usize % 4;
        self.presort.start(self.homes, self.blank(), band);
        budget.spend(grid.cells() / 2);
        // Levelling takes time for every cell, which only a wide beam makes worth while.
        let children = width * if self.metric == Metric::Multi { grid.width().min(grid.height()) / 2 } else { 1 };
        if self.presort.distance <= self.near_enough() {
            Phase::Plan
        } else if children >= grid.cells() * sweeps(Window::whole(grid)) / 128 {
            self.begin_leg(Leg::Levelling, space, budget)
        } else {
            Phase::Presort(self.presort.distance, 0)
        }
    }

    pub(super) fn presort(&mut self, mut check: (u32, usize), draft: &mut Solution, budget: &mut Budget) -> Phase {
        let mut moves = 0;
        self.presort.step(budget, &mut |step| {
            play(&self.puzzle, self.homes, step, draft);
            moves += 1;
        });
        let distance = self.presort.distance;
        check.1 += moves;
        if check.1 > 4 * self.puzzle.cells() {
            if distance as usize + check.1 / 8 > check.0 as usize {
                return Phase::Plan;
            }
            check = (distance, 0);
        }
        if distance <= self.near_enough() || moves == 0 { Phase::Plan } else { Phase::Presort(check.0, check.1) }
    }

    /// Adds a block of a leg's path to the draft.
    pub(super) fn write(
        &mut self,
        attempt: Attempt,
        first: usize,
        draft: &mut Solution,
        space: &mut Space,
        budget: &mut Budget,
    ) -> Phase {
        let (board, path) = attempt.path(space);
        let (end, before) = (path.len().min(first + BLOCK), draft.len());
        for &slide in path.span(first..end) {
            let mut play = |step| play(&self.puzzle, self.homes, step, draft);
            each_move(&board, self.puzzle.grid(), slide, &mut play);
        }
        budget.spend(4 + draft.len().saturating_sub(before) / 3);
        if end == path.len() { Phase::Plan } else { Phase::Write(attempt, end) }
    }
}

/// Makes a move, which is no move at all if what slides is another blank.
fn play(puzzle: &Puzzle, homes: &mut [Cell], step: Move, draft: &mut Solution) {
    if puzzle.goal().at(homes.at(step.source)) != BLANK {
        draft.push(step);
    }
    homes.exchange(step.source, step.target);
}
