//! The plain loop: one round of IDA* (Korf, 1985), on a board that is changed in place.

use super::deepening::{Engine, Finding};
use super::moves::Moves;
use super::path::Path;
use super::round::Round;
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::heuristic::Heuristic;
use crate::puzzle::grid::{Cell, Move};
use crate::puzzle::solution::Solution;
use bytemuck::Zeroable;
use core::ops::Range;

pub(crate) struct DepthFirst<'a, M: Moves, H> {
    pub(super) moves: M,
    pub(super) heuristic: H,
    /// The first `depth` are the moves that have been made.
    path: &'a mut [M::Turn],
    depth: usize,
    /// The round does not take back the moves up to here.
    floor: usize,
    /// Where the moves of the path's last board stand, between runs.
    turn: M::Turn,
}

impl<'a, M: Moves, H: Heuristic> DepthFirst<'a, M, H> {
    /// `path` has an item for every move of the highest bound.
    #[inline(always)]
    pub(crate) fn new(moves: M, heuristic: H, path: &'a mut [M::Turn]) -> Self {
        Self { moves, heuristic, path, depth: 0, floor: 0, turn: M::Turn::zeroed() }
    }

    /// Tries at most `tries` moves, and gives the number of tries that it has left.
    #[inline(never)]
    fn search(&mut self, round: &Round, mut tries: usize) -> (Finding, usize) {
        let mut turn = self.turn;
        let finding = loop {
            if tries == 0 {
                break Finding::Paused;
            }
            if self.moves.next(&mut turn, || last(self.path, self.depth)) {
                tries -= 1;
                if self.make(turn, round) {
                    if self.heuristic.estimate() == 0 {
                        break Finding::Solution;
                    }
                    turn = self.moves.list(Some(turn), &self.heuristic);
                }
            } else if self.depth > self.floor {
                turn = self.take_back();
            } else {
                break Finding::Nothing;
            }
        };
        self.turn = turn;
        (finding, tries)
    }

    /// Makes a move, unless the estimate would pass the round's ceiling.
    #[inline(always)]
    fn make(&mut self, turn: M::Turn, round: &Round) -> bool {
        let (step, direction) = self.moves.slide(turn);
        let Some(left) = round.bound.checked_sub(self.depth as u32 + 1) else { return false };
        let Some(note) = self.heuristic.advance(step, direction, round.ceiling(left)) else { return false };
        let turn = M::with_note(turn, note);
        self.path.put(self.depth, turn);
        self.depth += 1;
        self.moves.make(turn);
        true
    }

    /// Takes back the last move.
    #[inline(never)]
    fn take_back(&mut self) -> M::Turn {
        self.depth -= 1;
        let turn = self.path.at(self.depth);
        let (step, direction) = self.moves.slide(turn);
        self.heuristic.undo(step, direction, M::note(turn));
        self.moves.take_back(turn);
        turn
    }

    pub(super) fn last_slide(&self) -> Option<Move> {
        last(self.path, self.depth).map(|turn| self.moves.slide(turn).0)
    }

    pub(super) fn codes(&self) -> impl Iterator<Item = u32> {
        self.path.iter().take(self.depth).map(|&turn| self.moves.code(turn))
    }

    /// The path, a tile at a time.
    pub(crate) fn steps(&self) -> impl Iterator<Item = Move> {
        self.path.iter().take(self.depth).flat_map(|&turn| self.moves.steps(turn))
    }
}

#[inline(always)]
fn last<T: Copy>(path: &[T], depth: usize) -> Option<T> {
    path.get(depth.wrapping_sub(1)).copied()
}

impl<M: Moves, H: Heuristic> Engine for DepthFirst<'_, M, H> {
    fn start(&mut self, homes: &[Cell]) -> u32 {
        self.depth = 0;
        self.moves.start(homes);
        self.heuristic.start(homes);
        self.heuristic.estimate()
    }

    fn stride(&self) -> u32 {
        M::STRIDE
    }

    fn begin(&mut self, round: Round) {
        self.rewind();
        self.descend(round);
    }

    fn path(&mut self) -> &mut dyn Path {
        self
    }

    fn descend(&mut self, _: Round) {
        self.floor = self.depth;
        self.turn = self.moves.list(last(self.path, self.depth), &self.heuristic);
    }

    fn run(&mut self, round: Round, budget: &mut Budget) -> Result<Finding, Error> {
        self.heuristic.check()?;
        if self.is_solved() {
            return Ok(Finding::Solution);
        }
        // The loop counts in one register.
        const MOST_NODES: u64 = 1 << 30;
        let cost = self.heuristic.cost();
        while !budget.is_spent() {
            let tries = (budget.left().min(MOST_NODES) as usize).div_ceil(cost.get());
            let (finding, left) = self.search(&round, tries);
            budget.spend((tries - left) * cost.get());
            self.heuristic.check()?;
            if finding != Finding::Paused {
                return Ok(finding);
            }
        }
        Ok(Finding::Paused)
    }

    fn write(&self, solution: &mut Solution) {
        self.steps().for_each(|step| solution.push(step));
    }
}

impl<M: Moves, H: Heuristic> Path for DepthFirst<'_, M, H> {
    fn depth(&self) -> usize {
        self.depth
    }

    fn is_solved(&self) -> bool {
        self.heuristic.estimate() == 0
    }

    fn follow_first(&mut self, codes: Range<u32>, round: Round) -> Option<u32> {
        let last = last(self.path, self.depth);
        let mut turn = self.moves.list(last, &self.heuristic);
        while self.moves.next(&mut turn, || last) {
            let code = self.moves.code(turn);
            if codes.contains(&code) && self.make(turn, &round) {
                return Some(code);
            }
        }
        None
    }

    fn retreat(&mut self) {
        self.take_back();
    }
}
