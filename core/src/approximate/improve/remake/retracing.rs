//! The method for a board that is only a little scrambled.
//!
//! A plain beam follows the scramble's trail home, but misses some of its loops. What a missed loop leaves astray stays
//! astray whatever comes after, so it can be put right at any time. The method goes back along its path, and wherever
//! the blank passes a tile that will end astray, it looks for a round trip to insert.

use super::{Leg, Phase, Remaker};
use crate::approximate::construct::rotate;
use crate::approximate::improve::attempt::{Attempt, Space, each_move};
use crate::approximate::improve::beam::Ending;
use crate::base::budget::Budget;
use crate::base::slices::Access;
use crate::puzzle::grid::{Direction, Move};
use crate::puzzle::solution::Solution;

/// The moves to go back after a search that found nothing.
const PAUSE: usize = 4;

impl Remaker<'_> {
    /// Inserts the best path of a leg that has ended.
    pub(super) fn insert(
        &mut self,
        attempt: &Attempt,
        ending: Ending,
        draft: &mut Solution,
        space: &mut Space,
        budget: &mut Budget,
    ) -> Phase {
        let (board, path) = attempt.path(space);
        let path = if ending == Ending::Arrived { path } else { self.loops.path() };
        let before = draft.len();
        for &slide in path {
            each_move(&board, self.puzzle.grid(), slide, &mut |step| {
                self.homes.exchange(step.source, step.target);
                draft.append(step);
            });
        }
        if !draft.fits() || draft.len() == 0 {
            return Phase::Failed;
        }
        let added = draft.len() - before;
        rotate(draft.moves_mut().span_mut(self.position..before + added), before - self.position);
        self.position += added;
        self.retraced = if before == 0 { added } else { self.retraced };
        self.find_places();
        budget.spend(4 + (draft.len() + self.homes.len()) / 16);
        if ending == Ending::Arrived { Phase::Done } else { Phase::Retreat(if added == 0 { PAUSE } else { 1 }) }
    }

    fn find_places(&mut self) {
        (0..).zip(&*self.homes).for_each(|(cell, &home)| self.places.put(home, cell));
    }

    /// Takes back one of at least `least` moves. At the start it turns to the end again, until that gains nothing.
    pub(super) fn retreat(&mut self, least: usize, draft: &Solution, space: &mut Space, budget: &mut Budget) -> Phase {
        let Some(position) = self.position.checked_sub(1) else {
            self.reset(budget);
            draft.moves().iter().for_each(|step| self.homes.exchange(step.source, step.target));
            self.find_places();
            budget.spend(draft.len() / 8);
            self.position = draft.len();
            let has_grown = core::mem::replace(&mut self.retraced, draft.len()) < draft.len();
            return if has_grown { Phase::Retreat(2) } else { self.construct() };
        };
        // The move is taken back on the board, and then on its aim.
        let Move { source, target } = draft.moves().at(position);
        self.homes.exchange(source, target);
        [source, target].into_iter().for_each(|cell| self.places.put(self.homes.at(cell), cell));
        self.places.exchange(source, target);
        [source, target].into_iter().for_each(|home| self.homes.put(self.places.at(home), home));
        self.aim.exchange(source, target);
        self.position = position;
        budget.spend(2);
        let mut beside = Direction::ALL.into_iter().filter_map(|side| self.puzzle.neighbour(target, side));
        if least <= 1 && beside.any(|cell| self.is_astray(cell)) {
            return self.begin_leg(Leg::Loop, space, budget);
        }
        Phase::Retreat(least.saturating_sub(1))
    }
}
