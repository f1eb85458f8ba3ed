//! Takes one tile to a cell, through the live cells.

use super::exchange::Exchange;
use super::{Constructor, Phase};
use crate::base::arena::Arena;
use crate::base::slices::Access;
use crate::puzzle::grid::{Cell, Direction, Grid};
use crate::puzzle::solution::Solution;

/// Of several blanks, the nearest is fetched if the last one used is this close. Otherwise the search heads for that
/// one, so as not to cover the whole board.
const NEARBY: usize = 8;

pub(super) struct Carry<'a> {
    /// The tile stands at `route[index]`, and is bound for `route[last]`.
    pub(super) route: &'a mut [Cell],
    index: usize,
    last: usize,
}

impl<'a> Carry<'a> {
    pub(super) fn layout(arena: &mut Arena<'a>, grid: Grid) -> Self {
        Self { route: arena.take(grid.cells()), index: 0, last: 0 }
    }

    pub(super) fn stop(&mut self) {
        self.last = 0;
    }

    #[inline]
    pub(super) fn is_under_way(&self) -> bool {
        self.index < self.last
    }
}

impl Constructor<'_> {
    /// Whether `tile` is in `cell`. If not, it will be by the phase's next step.
    pub(super) fn bring(&mut self, tile: Cell, cell: Cell) -> bool {
        let place = self.board.places.at(tile);
        if place != cell {
            let route = self.finder.path_where(place, cell, |_, next| self.region.is_live(next));
            self.carry.route.copy_in(route);
            // Without a route the carry is still started, to end the work in its first step.
            self.carry.index = 0;
            self.carry.last = if route.is_empty() { usize::MAX } else { route.len() - 1 };
        }
        place == cell
    }

    /// Moves the tile on by one cell.
    #[inline]
    pub(super) fn step_carry<const SEVERAL: bool>(&mut self, solution: &mut Solution) {
        if self.carry.last == usize::MAX {
            self.phase = Phase::Stuck;
            return;
        }
        let here = self.carry.route.at(self.carry.index);
        let next = self.carry.route.at(self.carry.index + 1);
        self.carry.index += 1;
        if SEVERAL && matches!(self.phase, Phase::Several(_)) {
            if !self.fetch_any(next, [here; 2], solution) {
                self.exchange = Some(Exchange::Clear { leader: here, follower: next, behind: next, cell: here });
                return;
            }
        } else if !self.go_round(here, next, solution) {
            self.fetch(next, here, solution);
        }
        self.board.pull(here, solution);
    }

    /// Takes a blank that is beside the tile at `here` round to `next`, if the shortest way round is open.
    #[inline]
    fn go_round(&mut self, here: Cell, next: Cell, solution: &mut Solution) -> bool {
        let blank = self.board.blank;
        if self.carry.index == 1 {
            return false;
        }
        // The blank is where the tile just was, so this is the fourth corner of a square unless the three are in line.
        let corner = blank.wrapping_add(next).wrapping_sub(here);
        if corner != here {
            let open = self.region.is_live(corner);
            if open {
                self.board.pull_all([corner, next], solution);
            }
            return open;
        }
        let grid = self.puzzle.grid();
        let sides = if here.abs_diff(next) == 1 {
            [Direction::Down, Direction::Up]
        } else {
            [Direction::Right, Direction::Left]
        };
        for side in sides {
            let way = [grid.step(blank, side), grid.step(here, side), grid.step(next, side), next];
            if self.finder.neighbour(here, side).is_some() && way.iter().all(|&cell| self.region.is_live(cell)) {
                self.board.pull_all(way, solution);
                return true;
            }
        }
        false
    }

    /// Brings the room's only blank to `cell` without disturbing `spared`.
    #[inline(never)]
    pub(super) fn fetch(&mut self, cell: Cell, spared: Cell, solution: &mut Solution) {
        let path =
            self.finder.path_where(self.board.blank, cell, |_, next| next != spared && self.region.is_live(next));
        self.board.pull_all(path.iter().skip(1).copied(), solution);
    }

    /// Brings one of several blanks to `cell` without disturbing `spared`, if any can come.
    #[inline(never)]
    pub(super) fn fetch_any(&mut self, cell: Cell, spared: [Cell; 2], solution: &mut Solution) -> bool {
        let aim = Some(self.board.blank).filter(|&blank| self.puzzle.grid().manhattan(blank, cell) > NEARBY);
        let allowed = |_, next| !spared.contains(&next) && self.region.is_live(next);
        let blank = self.finder.search(cell, aim, allowed, |other| self.board.is_blank(other));
        self.board.shift(self.finder.path(blank), solution);
        blank.is_some()
    }
}
