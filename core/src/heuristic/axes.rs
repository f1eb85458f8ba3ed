//! The estimate in the multi-tile metric, from a bound on the moves along each axis. `docs/design/multi-tile.md` has
//! the reasons.

use super::Heuristic;
use super::crossings::Crossings;
use crate::base::arena::Arena;
use crate::base::slices::Access;
use crate::puzzle::Puzzle;
use crate::puzzle::axis::Axis;
use crate::puzzle::grid::{BLANK, Cell, Direction, Move};
use crate::table::multi::body::{Distances, Patterns, farthest};
use bytemuck::{Pod, Zeroable};
use core::num::NonZeroUsize;

/// What is known of one board.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Bounds {
    distances: Distances,
    /// The fewest moves along each axis.
    along: [u16; 2],
    estimate: u32,
}

pub(crate) struct Axes<'a> {
    pub(crate) puzzle: Puzzle<'a>,
    pub(crate) patterns: Option<Patterns<'a>>,
    pub(crate) homes: &'a mut [Cell],
    crossings: [Crossings<'a>; 2],
    /// The number of tiles on a cell where the goal has another label.
    misplaced: u32,
    bounds: Bounds,
    /// The bounds before each move.
    log: &'a mut [Bounds],
    depth: usize,
}

impl<'a> Axes<'a> {
    /// Lays out for searches of up to `depth` moves.
    pub(crate) fn layout(
        arena: &mut Arena<'a>,
        puzzle: Puzzle<'a>,
        patterns: Option<Patterns<'a>>,
        depth: usize,
    ) -> Self {
        let crossings = Axis::BOTH.map(|axis| Crossings::layout(arena, &puzzle, axis));
        let homes = arena.take(puzzle.cells());
        let log = arena.take(depth);
        Self { puzzle, patterns, homes, crossings, misplaced: 0, bounds: Bounds::zeroed(), log, depth: 0 }
    }

    /// The board's distance in each view of the table, unless the table knows less than the crossings do.
    pub(crate) fn leading_distances(&self) -> Option<Distances> {
        let by_table: u32 = self.bounds.distances.into_iter().map(farthest).map(u32::from).sum();
        (by_table >= self.crossings.iter().map(Crossings::estimate).sum()).then_some(self.bounds.distances)
    }

    /// The estimate of a board that is not the goal. With one blank it holds if the next move is along the first axis.
    #[inline(always)]
    fn combine(&self, first: u16, second: u16) -> u32 {
        let [first, second] = [first, second].map(u32::from);
        // One blank's moves alternate between the axes.
        if self.puzzle.blanks() == 1 { (2 * first).saturating_sub(1).max(2 * second) } else { first + second }.max(1)
    }

    /// The bounds after a move along `axis`, unless the estimate is over `ceiling`.
    #[inline(always)]
    fn judge(&self, axis: Axis, ceiling: u32) -> Option<Bounds> {
        if self.misplaced == 0 {
            return Some(Bounds::zeroed());
        }
        let mut bounds = self.bounds;
        let mut along = self.crossings[axis as usize].estimate() as u16;
        let across = bounds.along[axis.other() as usize];
        let within = |along| Some(self.combine(across, along)).filter(|&estimate| estimate <= ceiling);
        bounds.estimate = within(along)?;
        if let Some(patterns) = self.patterns {
            for (view, distance) in patterns.views(axis).zip(&mut bounds.distances[axis as usize]) {
                *distance = view.follow(*distance, view.entry(&self.puzzle, self.homes));
                along = along.max((*distance).into());
                bounds.estimate = within(along)?;
            }
        }
        bounds.along[axis as usize] = along;
        Some(bounds)
    }

    /// Takes the blank on `slide.target` in `direction`, up to `slide.source`.
    #[inline]
    fn shift(&mut self, slide: Move, direction: Direction) {
        let grid = self.puzzle.grid();
        let goal = self.puzzle.goal();
        let axis = Axis::of(direction);
        let mut target = slide.target;
        while target != slide.source {
            let source = grid.step(target, direction);
            let home = self.homes.at(source);
            let is_placed = |cell: Cell| u32::from(goal.at(cell) == goal.at(home));
            self.misplaced = self.misplaced + is_placed(source) - is_placed(target);
            self.crossings[axis as usize].cross(home, axis.level(grid, source), axis.level(grid, target));
            self.homes.exchange(source, target);
            target = source;
        }
    }
}

impl Heuristic for Axes<'_> {
    fn start(&mut self, homes: &[Cell]) {
        self.homes.copy_in(homes);
        let goal = self.puzzle.goal();
        let is_misplaced = |&(&home, &label): &(&Cell, &u16)| ![BLANK, label].contains(&goal.at(home));
        self.misplaced = homes.iter().zip(goal).filter(is_misplaced).count() as u32;
        self.depth = 0;
        self.bounds = Bounds::zeroed();
        for axis in Axis::BOTH {
            let crossings = &mut self.crossings[axis as usize];
            let distances = &mut self.bounds.distances[axis as usize];
            crossings.start(&self.puzzle, homes);
            for (view, distance) in self.patterns.iter().flat_map(|patterns| patterns.views(axis)).zip(&mut *distances)
            {
                *distance = view.distance(&self.puzzle, homes);
            }
            self.bounds.along[axis as usize] = (crossings.estimate() as u16).max(farthest(*distances).into());
        }
        if self.misplaced > 0 {
            let [vertical, horizontal] = self.bounds.along;
            self.bounds.estimate = self.combine(vertical, horizontal).min(self.combine(horizontal, vertical));
        }
    }

    #[inline(always)]
    fn estimate(&self) -> u32 {
        self.bounds.estimate
    }

    fn cost(&self) -> NonZeroUsize {
        let views = self.patterns.map_or(0, |patterns| patterns.views(Axis::Vertical).count());
        NonZeroUsize::MIN.saturating_add(1 + self.puzzle.blanks() / 4 + views * (1 + self.homes.len() / 12))
    }

    #[inline(always)]
    fn advance(&mut self, slide: Move, direction: Direction, ceiling: u32) -> Option<u8> {
        self.shift(slide, direction);
        let Some(bounds) = self.judge(Axis::of(direction), ceiling) else {
            self.shift(slide.reversed(), direction.opposite());
            return None;
        };
        self.log.put(self.depth, core::mem::replace(&mut self.bounds, bounds));
        self.depth += 1;
        Some(0)
    }

    #[inline(always)]
    fn undo(&mut self, slide: Move, direction: Direction, _: u8) {
        self.shift(slide.reversed(), direction.opposite());
        self.depth -= 1;
        self.bounds = self.log.at(self.depth);
    }
}
