//! Exchanges two neighbouring tiles of one class, in a room with several blanks, and leaves all else as it was.
//!
//! The pair travels to a junction with two blank neighbours and changes places there. Then the moves that took it
//! there are played backwards. They may pass through any cell of the room, and are tried on a copy of the board.

use super::board::{VACANT, shift};
use super::{Constructor, NONE, Phase};
use crate::base::slices::Access;
use crate::puzzle::grid::{Cell, Move};
use crate::puzzle::solution::Solution;

/// The moves that one step plays backwards.
const BATCH: usize = 32;
const UNDONE_PER_NODE: usize = 2;
const CELLS_COPIED_PER_NODE: usize = 256;

#[derive(Clone, Copy)]
pub(super) enum Exchange {
    /// No blank can reach `follower` through the live cells without passing `leader`. The corridor that the pair will
    /// take is vacated for good as far as `cell`, since the tile's next exchange is likely to take it too.
    Clear { leader: Cell, follower: Cell, behind: Cell, cell: Cell },
    /// The journey so far is the solution from `start` on.
    Travel { leader: Cell, follower: Cell, start: usize, steps_left: usize },
    /// The solution's moves from `start` to `end` have yet to be undone.
    Undo { start: usize, end: usize },
}

impl Constructor<'_> {
    /// Vacates the cells beyond `cell` through the live ones, and gives the next cell if the corridor goes on.
    fn clear_beyond(&mut self, cell: Cell, behind: Cell, leader: Cell, solution: &mut Solution) -> Option<Cell> {
        let ahead = self.finder.beside(cell, |next| next != behind)?;
        let side = self.finder.beside(cell, |next| next != behind && next != ahead);
        if side.is_some() && cell == leader {
            return None;
        }
        let mut vacate =
            |next| next != leader && self.region.is_live(next) && self.fetch_any(next, [cell, leader], solution);
        let vacated = vacate(ahead);
        if let Some(side) = side {
            vacate(side);
        }
        (vacated && side.is_none()).then_some(ahead)
    }

    fn set_out(&mut self, leader: Cell, follower: Cell, solution: &Solution) -> Exchange {
        self.scratch.copy_in(self.board.tiles);
        self.finder.charge(self.puzzle.cells() / CELLS_COPIED_PER_NODE);
        self.board.tiles.exchange(leader, follower);
        for cell in [leader, follower] {
            self.board.places.put(self.board.tiles.at(cell), cell);
        }
        let steps_left = self.region.cells().len() + 2;
        Exchange::Travel { leader, follower, start: solution.len(), steps_left }
    }

    #[inline(never)]
    pub(super) fn step_exchange(&mut self, exchange: Exchange, solution: &mut Solution) -> Option<Exchange> {
        match exchange {
            Exchange::Clear { leader, follower, behind, cell } => {
                Some(match self.clear_beyond(cell, behind, leader, solution) {
                    Some(next) => Exchange::Clear { leader, follower, behind: cell, cell: next },
                    None => self.set_out(leader, follower, solution),
                })
            }
            Exchange::Travel { leader, follower, start, steps_left } => {
                let pair = [leader, follower];
                let Some(ahead) = self.vacate_beside(leader, pair, NONE, solution).filter(|_| steps_left > 0) else {
                    self.phase = Phase::Stuck;
                    return None;
                };
                let travel =
                    |leader, follower| Exchange::Travel { leader, follower, start, steps_left: steps_left - 1 };
                if let Some(other) = self.finder.beside(leader, |cell| cell != follower && cell != ahead) {
                    if let Some(side) = self.vacate_beside(leader, pair, ahead, solution) {
                        let end = solution.len();
                        self.try_walks(&[&[leader, ahead], &[follower, leader, side]], solution);
                        self.try_walks(&[&[ahead, leader, follower], &[side, leader]], solution);
                        return Some(Exchange::Undo { start, end });
                    }
                    // The pair backs off, so that the blank ahead can cross the junction to another branch.
                    if let Some(behind) = self.vacate_beside(follower, pair, ahead, solution) {
                        self.try_walks(&[&[follower, behind], &[leader, follower], &[other, leader, ahead]], solution);
                        self.try_walks(&[&[follower, leader], &[behind, follower]], solution);
                        return Some(travel(leader, follower));
                    }
                }
                self.try_walks(&[&[leader, ahead], &[follower, leader]], solution);
                Some(travel(ahead, leader))
            }
            Exchange::Undo { start, end } => {
                let rest = end.saturating_sub(BATCH).max(start);
                for index in (rest..end).rev() {
                    // Once the buffer is full the moves are lost, but then only their number matters.
                    solution.append(solution.moves().get(index).copied().unwrap_or_default().reversed());
                }
                self.finder.charge((end - rest) / UNDONE_PER_NODE);
                (rest > start).then_some(Exchange::Undo { start, end: rest })
            }
        }
    }

    /// Vacates the neighbour of `centre` that is nearest to a blank, leaving `pair` in place and `kept` blank.
    fn vacate_beside(&mut self, centre: Cell, pair: [Cell; 2], kept: Cell, solution: &mut Solution) -> Option<Cell> {
        let allowed = |from, next| !pair.contains(&next) && (from, next) != (centre, kept);
        let blank = self.finder.search(centre, None, allowed, |cell| self.scratch.at(cell) == VACANT && cell != kept);
        let (_, path) = self.finder.path(blank).split_last()?;
        shift(self.scratch, path, |_, step| solution.append(step));
        path.last().copied()
    }

    /// Slides one tile after another, each along its own cells.
    fn try_walks(&mut self, walks: &[&[Cell]], solution: &mut Solution) {
        for walk in walks {
            for (&source, &target) in walk.iter().zip(walk.iter().skip(1)) {
                self.scratch.exchange(source, target);
                solution.append(Move { source, target });
            }
        }
    }
}
