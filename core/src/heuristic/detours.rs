//! Distances round walls, beside [`Conflicts`].
//!
//! A tile that goes round a wall may pass another on the way, so the two cannot be added. The larger one counts.

use super::{Conflicts, Heuristic, nudge};
use crate::base::arena::Arena;
use crate::base::slices::Access;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Direction, Move};

pub(crate) struct Detours<'a> {
    conflicts: Conflicts<'a>,
    puzzle: Puzzle<'a>,
    homes: &'a mut [Cell],
    /// From each home to each cell; zero for the homes of blanks and walls. The first `start` fills it.
    distances: &'a mut [u8],
    filled: bool,
    sum: u32,
}

impl<'a> Detours<'a> {
    /// Whether the puzzle has detours, and their distances fit in bytes.
    pub(crate) fn suits(puzzle: &Puzzle) -> bool {
        puzzle.has_walls() && !puzzle.has_repeats() && puzzle.cells() < 256
    }

    pub(crate) fn layout(arena: &mut Arena<'a>, puzzle: Puzzle<'a>) -> Self {
        let cells = puzzle.cells();
        let conflicts = Conflicts::new(&puzzle, arena.take(cells));
        Self {
            conflicts,
            puzzle,
            homes: arena.take(cells),
            distances: arena.take(cells * cells),
            filled: false,
            sum: 0,
        }
    }

    fn fill(&mut self) {
        let puzzle = self.puzzle;
        let queue = &mut *self.homes;
        self.distances.fill(0);
        for &home in puzzle.tile_homes() {
            let first = usize::from(home) * puzzle.cells();
            let distances = self.distances.span_mut(first..first + puzzle.cells());
            queue.put(0usize, home);
            let (mut taken, mut queued) = (0usize, 1usize);
            while taken < queued {
                let cell = queue.at(taken);
                taken += 1;
                for next in Direction::ALL.into_iter().filter_map(|direction| puzzle.neighbour(cell, direction)) {
                    if next != home && distances.at(next) == 0 {
                        distances.put(next, distances.at(cell) + 1);
                        queue.put(queued, next);
                        queued += 1;
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn distance(&self, home: Cell, cell: Cell) -> u32 {
        self.distances.at(usize::from(home) * self.homes.len() + usize::from(cell)).into()
    }
}

impl Heuristic for Detours<'_> {
    fn start(&mut self, homes: &[Cell]) {
        if !core::mem::replace(&mut self.filled, true) {
            self.fill();
        }
        self.conflicts.start(homes);
        self.homes.copy_in(homes);
        self.sum = (0..).zip(homes).map(|(cell, &home)| self.distance(home, cell)).sum();
    }

    #[inline(always)]
    fn estimate(&self) -> u32 {
        self.sum.max(self.conflicts.estimate())
    }

    #[inline(always)]
    fn advance(&mut self, step: Move, direction: Direction, ceiling: u32) -> Option<u8> {
        let home = self.homes.at(step.source);
        let further = self.distance(home, step.target) > self.distance(home, step.source);
        let sum = Some(nudge(self.sum, further)).filter(|&sum| sum <= ceiling)?;
        let note = self.conflicts.advance(step, direction, ceiling)?;
        self.sum = sum;
        self.homes.exchange(step.source, step.target);
        Some(note | u8::from(further) << 1)
    }

    #[inline(always)]
    fn undo(&mut self, step: Move, direction: Direction, note: u8) {
        self.conflicts.undo(step, direction, note);
        self.sum = nudge(self.sum, note & 2 == 0);
        self.homes.exchange(step.source, step.target);
    }
}
