//! The bound on the multi-tile moves along one axis that needs no table.
//!
//! A move along an axis takes at most one tile over each border between two levels, and takes them all the same
//! way. So each way needs as many moves as its busiest border has tiles that must cross it.

use crate::base::arena::Arena;
use crate::base::slices::Access;
use crate::puzzle::Puzzle;
use crate::puzzle::axis::Axis;
use crate::puzzle::grid::{BLANK, Cell, WALL};

pub(super) struct Crossings<'a> {
    axis: Axis,
    /// For each tile's home, the lowest and highest level at which a tile with that label may end.
    ends: &'a mut [[u8; 2]],
    /// For the border after each level, how many tiles must cross it backwards and forwards.
    borders: &'a mut [[u16; 2]],
}

impl<'a> Crossings<'a> {
    pub(super) fn layout(arena: &mut Arena<'a>, puzzle: &Puzzle, axis: Axis) -> Self {
        Self { axis, ends: arena.take(puzzle.cells()), borders: arena.take(axis.turn(puzzle.grid()).height() - 1) }
    }

    pub(super) fn start(&mut self, puzzle: &Puzzle, homes: &[Cell]) {
        let axis = self.axis;
        let goal = puzzle.goal();
        let level = |cell| axis.level(puzzle.grid(), cell);
        let mut rest = puzzle.tile_homes();
        while let Some(&first) = rest.first() {
            let same = rest.span(0..rest.iter().take_while(|&&home| goal.at(home) == goal.at(first)).count());
            let levels = same.iter().map(|&home| level(home) as u8);
            let ends = levels.fold([u8::MAX, 0], |[low, high], level| [low.min(level), high.max(level)]);
            same.iter().for_each(|&home| self.ends.put(home, ends));
            rest = rest.span(same.len()..rest.len());
        }
        self.borders.fill([0; 2]);
        for (cell, &home) in homes.iter().enumerate().filter(|&(_, &home)| !matches!(goal.at(home), BLANK | WALL)) {
            let [low, high] = self.ends.at(home).map(usize::from);
            let level = level(cell as Cell);
            self.borders.span_mut(high.min(level)..level).iter_mut().for_each(|[back, _]| *back += 1);
            self.borders.span_mut(level..low.max(level)).iter_mut().for_each(|[_, forth]| *forth += 1);
        }
    }

    /// Notes that a tile has moved between two neighbouring levels.
    #[inline]
    pub(super) fn cross(&mut self, home: Cell, from: usize, to: usize) {
        let [low, high] = self.ends.at(home).map(usize::from);
        let border = from.min(to);
        let is_past = u16::from(high <= border);
        let is_short = u16::from(low > border);
        let [back, forth] = self.borders.at(border);
        let counts = if to > from { [back + is_past, forth - is_short] } else { [back - is_past, forth + is_short] };
        self.borders.put(border, counts);
    }

    #[inline]
    pub(super) fn estimate(&self) -> u32 {
        let most = self.borders.iter().fold([0, 0], |most, border| [border[0].max(most[0]), border[1].max(most[1])]);
        u32::from(most[0]) + u32::from(most[1])
    }
}
