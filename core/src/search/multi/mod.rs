//! One iteration of a depth-first search in the multi-tile metric, for any puzzle.

use crate::puzzle::axis::Axis;
mod batch;

use crate::base::arena::Arena;
use crate::base::budget::Budget;
use crate::base::slices::Access;
use crate::heuristic::crossings::Crossings;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{BLANK, Cell, Direction, Move};
use crate::puzzle::solution::Solution;
use crate::table::multi::body::{Distances, Patterns, farthest};
use batch::Batch;
use bytemuck::{Pod, Zeroable};

/// A board on the path, and the move being tried from it. The move grows a tile at a time.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Frame {
    /// Four times the blank that moves, plus its direction.
    turn: u32,
    /// The blank's cell before and after the move; the same if no tile has slid yet.
    start: Cell,
    end: Cell,
    distances: Distances,
}

impl Frame {
    fn direction(&self) -> Direction {
        Direction::from_bits(self.turn as usize)
    }
}

pub(crate) struct Search<'a> {
    puzzle: Puzzle<'a>,
    patterns: Option<Patterns<'a>>,
    homes: &'a mut [Cell],
    blanks: &'a mut [Cell],
    crossings: [Crossings<'a>; 2],
    /// The number of tiles on a cell where the goal has another label.
    misplaced: u32,
    /// The board is the first with the moves of all frames up to `depth` made.
    frames: &'a mut [Frame],
    depth: usize,
    bound: u32,
    outcome: Option<bool>,
    batch: Option<Batch<'a>>,
    /// Whether `batch` has the iteration in hand.
    batched: bool,
}

impl<'a> Search<'a> {
    pub(crate) fn layout(
        arena: &mut Arena<'a>,
        puzzle: Puzzle<'a>,
        patterns: Option<Patterns<'a>>,
        max_depth: usize,
    ) -> Self {
        Self {
            puzzle,
            patterns,
            homes: arena.take(puzzle.cells()),
            blanks: arena.take(puzzle.blanks()),
            crossings: Axis::BOTH.map(|axis| Crossings::layout(arena, &puzzle, axis)),
            misplaced: 0,
            frames: arena.take(max_depth.saturating_add(1)),
            depth: 0,
            bound: 0,
            outcome: Some(false),
            batch: patterns.and_then(|patterns| Batch::layout(arena, puzzle, patterns)),
            batched: false,
        }
    }

    /// Takes a solvable board, and returns a lower bound on its distance that is 0 only at the goal.
    pub(crate) fn start(&mut self, homes: &[Cell]) -> u32 {
        self.homes.copy_in(homes);
        let (mut blanks, goal) = (0usize, self.puzzle.goal());
        self.misplaced = 0;
        for (cell, &home) in homes.iter().enumerate() {
            if goal.at(home) == BLANK {
                self.blanks.put(blanks, cell as Cell);
                blanks += 1;
            } else {
                self.misplaced += u32::from(goal.at(home) != goal.at(cell));
            }
        }
        let mut root = Frame::zeroed();
        for (axis, distances) in Axis::BOTH.into_iter().zip(&mut root.distances) {
            self.crossings[axis as usize].start(&self.puzzle, homes);
            for (view, distance) in self.patterns.iter().flat_map(|patterns| patterns.views(axis)).zip(distances) {
                *distance = view.distance(&self.puzzle, homes);
            }
        }
        self.frames.put(0usize, root);
        (self.depth, self.outcome, self.batched) = (0, Some(false), false);
        if let Some(batch) = &mut self.batch {
            batch.start(homes, root.distances);
        }
        if self.misplaced == 0 {
            return 0;
        }
        self.estimate(&root, Axis::Vertical).min(self.estimate(&root, Axis::Horizontal)).max(1)
    }

    /// Starts to look for a solution of at most `bound` moves.
    pub(crate) fn begin(&mut self, bound: u32) {
        for depth in (0..=self.depth).rev() {
            self.take_back(self.frames.at(depth));
        }
        self.frames.put(0usize, Frame { turn: 0, start: 0, end: 0, ..self.frames.at(0usize) });
        (self.depth, self.bound) = (0, bound);
        self.outcome = (self.misplaced == 0 || bound == 0).then_some(self.misplaced == 0);
        // Batches go by the table alone, which on a large grid may know less than the crossings do.
        let by_table: u32 = self.frames.at(0usize).distances.into_iter().map(farthest).map(u32::from).sum();
        let suits = self.outcome.is_none() && by_table >= self.crossings.iter().map(Crossings::estimate).sum();
        self.batched = suits && self.batch.as_mut().is_some_and(|batch| batch.begin(bound as usize));
    }

    /// Whether there is a solution within the bound, or None if the budget ran out first.
    pub(crate) fn run(&mut self, budget: &mut Budget) -> Option<bool> {
        if let (true, Some(batch)) = (self.batched, &mut self.batch) {
            return batch.run(budget);
        }
        while self.outcome.is_none() && !budget.is_spent() {
            let mut frame = self.frames.at(self.depth);
            let moved = self.next_move(&mut frame, budget);
            self.frames.put(self.depth, frame);
            if moved {
                budget.spend(2);
                self.visit(frame, budget);
            } else if self.depth == 0 {
                self.outcome = Some(false);
            } else {
                self.depth -= 1;
            }
        }
        self.outcome
    }

    /// Pushes the solution that `run` found, a tile at a time.
    pub(crate) fn write(&self, solution: &mut Solution) {
        if let (true, Some(batch)) = (self.batched, &self.batch) {
            return batch.write(solution);
        }
        for frame in self.frames.iter().take(self.depth + 1) {
            let mut target = frame.start;
            while target != frame.end {
                let source = self.puzzle.grid().step(target, frame.direction());
                solution.push(Move { source, target });
                target = source;
            }
        }
    }

    /// A lower bound on the moves left. With one blank it holds if the next is along `first`.
    fn estimate(&self, frame: &Frame, first: Axis) -> u32 {
        let [first, second] = [first, first.other()].map(|axis| {
            let table = farthest(frame.distances[axis as usize]);
            self.crossings[axis as usize].estimate().max(table.into())
        });
        // One blank's moves alternate between the axes.
        if self.blanks.len() == 1 { (2 * first).saturating_sub(1).max(2 * second) } else { first + second }
    }

    /// Goes down to the board that `parent`'s move has made, unless it is the goal or is too far from it.
    fn visit(&mut self, parent: Frame, budget: &mut Budget) {
        if self.misplaced == 0 {
            self.outcome = Some(true);
            return;
        }
        let (left, axis) = (self.bound - self.depth as u32 - 1, Axis::of(parent.direction()));
        let mut child = Frame { distances: parent.distances, ..Frame::zeroed() };
        if let Some(patterns) = self.patterns {
            for (view, distance) in patterns.views(axis).zip(&mut child.distances[axis as usize]) {
                *distance = view.follow(*distance, view.entry(&self.puzzle, self.homes));
                budget.spend(1 + self.homes.len() / 12);
            }
        }
        if self.estimate(&child, axis.other()).max(1) <= left {
            self.depth += 1;
            self.frames.put(self.depth, child);
        }
    }

    /// Changes the frame's move to its next, or takes it back and returns false if that was the last.
    fn next_move(&mut self, frame: &mut Frame, budget: &mut Budget) -> bool {
        let last = self.frames.get(self.depth.wrapping_sub(1)).copied();
        budget.spend(self.blanks.len() / 4);
        while let Some(&cell) = self.blanks.get(frame.turn as usize / 4) {
            let direction = frame.direction();
            if frame.start == frame.end {
                (frame.start, frame.end) = (cell, cell);
            }
            // Two moves of one blank along one axis make one move, or none.
            let repeats =
                last.is_some_and(|last| last.end == frame.start && Axis::of(last.direction()) == Axis::of(direction));
            let tile = self.puzzle.neighbour(cell, direction).filter(|&next| !repeats && self.label(next) != BLANK);
            if let Some(source) = tile {
                self.slide(frame.turn, source, direction);
                frame.end = source;
                if !last.is_some_and(|last| self.belongs_before(frame, &last)) {
                    return true;
                }
            } else {
                self.take_back(*frame);
                frame.end = frame.start;
                frame.turn += 1;
            }
        }
        false
    }

    /// Moves that share no cell can be made in either order, so only the order of their first cells is tried.
    fn belongs_before(&self, next: &Frame, last: &Frame) -> bool {
        let apart = |axis: Axis| {
            let [a, b, c, d] =
                [next.start, next.end, last.start, last.end].map(|cell| axis.level(self.puzzle.grid(), cell));
            a.max(b) < c.min(d) || c.max(d) < a.min(b)
        };
        next.start < last.start && next.start != last.end && Axis::BOTH.into_iter().any(apart)
    }

    fn take_back(&mut self, frame: Frame) {
        let (mut cell, direction) = (frame.end, frame.direction().opposite());
        while cell != frame.start {
            cell = self.puzzle.grid().step(cell, direction);
            self.slide(frame.turn, cell, direction);
        }
    }

    #[inline(always)]
    fn label(&self, cell: Cell) -> u16 {
        self.puzzle.goal().at(self.homes.at(cell))
    }

    /// Slides the tile on `source` into the blank of this turn, which goes in `direction`.
    #[inline]
    fn slide(&mut self, turn: u32, source: Cell, direction: Direction) {
        let (target, label, goal) = (self.blanks.at(turn / 4), self.label(source), self.puzzle.goal());
        self.misplaced = self.misplaced + u32::from(goal.at(source) == label) - u32::from(goal.at(target) == label);
        let axis = Axis::of(direction);
        let [from, to] = [source, target].map(|cell| axis.level(self.puzzle.grid(), cell));
        self.crossings[axis as usize].cross(self.homes.at(source), from, to);
        self.homes.exchange(source, target);
        self.blanks.put(turn / 4, source);
    }
}
