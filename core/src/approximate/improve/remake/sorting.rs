//! The method for an open board. It brings all tiles near their homes, by a presort or by a beam with levelling. Then
//! it places them line by line, and solves the last corner outright.

use super::levelling::sweeps;
use super::{Leg, Phase, PresortCheck, Remaker};
use crate::approximate::improve::attempt::{Attempt, Space, each_move};
use crate::approximate::improve::window::Window;
use crate::base::budget::Budget;
use crate::base::slices::Access;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{BLANK, Cell, Metric, Move};
use crate::puzzle::solution::Solution;

/// The most slides that one step writes.
const BLOCK: usize = 1 << 8;
const WRITTEN_PER_NODE: usize = 3;
/// A presort's path strays at least so far, and at random by up to so much more. Wider tries stray farther still.
const LEAST_BAND: usize = 4;
const BAND_CHOICES: usize = 4;
/// Levelling pays if a level of its beam has a child for so many cells of its sweeps.
const SWEPT_PER_CHILD: usize = 128;
/// A presort's progress is checked after so many moves for each cell. It ends if a step of distance took more moves
/// than the second number.
const CHECK_INTERVAL: usize = 4;
const MOST_MOVES_PER_STEP: usize = 8;

impl Remaker<'_> {
    /// The sum of distances at which the tiles are near enough to be placed: a cell and a half each.
    pub(super) fn near_enough(&self) -> u32 {
        self.puzzle.cells() as u32 * 3 / 2
    }

    pub(super) fn begin_sorting(&mut self, space: &mut Space, budget: &mut Budget) -> Phase {
        let grid = self.puzzle.grid();
        let width = self.leg_width(Leg::Levelling);
        let band = LEAST_BAND + 2 * width.max(1).ilog2() as usize + self.random as usize % BAND_CHOICES;
        self.presort.start(self.homes, self.blank(), band);
        budget.spend(grid.cells() / 2);
        // Levelling takes time for every cell, which only a wide beam makes worth while.
        let children = width * if self.metric == Metric::Multi { grid.width().min(grid.height()) / 2 } else { 1 };
        if self.presort.distance <= self.near_enough() {
            Phase::Plan
        } else if children >= grid.cells() * sweeps(Window::whole(grid)) / SWEPT_PER_CHILD {
            self.begin_leg(Leg::Levelling, space, budget)
        } else {
            Phase::Presort(PresortCheck { distance: self.presort.distance, moves: 0 })
        }
    }

    pub(super) fn presort(&mut self, mut check: PresortCheck, draft: &mut Solution, budget: &mut Budget) -> Phase {
        let mut moves = 0;
        self.presort.step(budget, &mut |step| {
            play(&self.puzzle, self.homes, step, draft);
            moves += 1;
        });
        let distance = self.presort.distance;
        check.moves += moves;
        if check.moves > CHECK_INTERVAL * self.puzzle.cells() {
            if distance as usize + check.moves / MOST_MOVES_PER_STEP > check.distance as usize {
                return Phase::Plan;
            }
            check = PresortCheck { distance, moves: 0 };
        }
        if distance <= self.near_enough() || moves == 0 { Phase::Plan } else { Phase::Presort(check) }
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
        let end = path.len().min(first + BLOCK);
        let before = draft.len();
        for &slide in path.span(first..end) {
            let mut play = |step| play(&self.puzzle, self.homes, step, draft);
            each_move(&board, self.puzzle.grid(), slide, &mut play);
        }
        budget.spend(4 + draft.len().saturating_sub(before) / WRITTEN_PER_NODE);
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
