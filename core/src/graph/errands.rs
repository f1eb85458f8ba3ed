//! The moves of a board with several blanks and few other tokens, its *loads*, in the single-tile metric.
//!
//! An idle blank can wander in very many ways that all come to nothing. So a blank moves only on an *errand*: a
//! shortest walk through the background, to a cell where a shortest solution may need it. Take the shortest solution
//! that puts off every blank's step for as long as it can. Before each move of a load, its blanks walk only
//! - to the cell that the load then enters, or
//! - through that cell, where every shortest way leads, and on past blanks alone: the load is about to bar the way.
//!
//! After the last such move they walk only to cells that the goal names for blanks.

use super::space::{NONE, Space};
use crate::base::arena::Arena;
use crate::base::slices::Access;
use crate::puzzle::grid::{ANY, BLANK, Cell, Direction, Metric, Move};

/// The most cells times blanks, which bounds the work on one board.
const MOST_WORK: usize = 1 << 15;

/// Marks the distance of a cell to which every shortest way leads through one cell beside a load, and then past blanks.
const BARRED: u16 = 1 << 15;

pub(super) struct Errands<'a> {
    /// By cell, or [`NONE`].
    distances: &'a mut [u16],
    /// The cells that have been reached, the nearest first.
    queue: &'a mut [Cell],
    reached: usize,
}

fn neighbours(space: &Space, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
    let (grid, exits) = (space.grid(), space.exits.at(cell));
    (0..4).filter(move |way| exits >> way & 1 == 1).map(move |way| grid.step(cell, Direction::from_bits(way)))
}

fn is_load(space: &Space, cell: Cell) -> bool {
    space.occupants.at(cell) != NONE && !space.is_blank(cell)
}

impl<'a> Errands<'a> {
    pub(super) fn suit(space: &Space) -> bool {
        let (outline, puzzle) = (&space.outline, &space.puzzle);
        let is_sparse = outline.background == ANY && 4 * (outline.tokens - space.blanks()) < puzzle.open_cells();
        is_sparse
            && space.metric == Metric::Single
            && space.blanks() > 1
            && space.blanks() * puzzle.cells() <= MOST_WORK
            && puzzle.is_partial()
    }

    pub(super) fn layout(arena: &mut Arena<'a>, cells: usize) -> Self {
        Self { distances: arena.take(cells), queue: arena.take(cells), reached: 0 }
    }

    pub(super) fn prepare(&mut self) {
        self.distances.fill(NONE);
    }

    /// Finds the distances from a blank, round the loads, up to `reach`.
    fn explore(&mut self, space: &Space, blank: Cell, reach: u32) {
        self.queue.span(0..self.reached).iter().for_each(|&cell| self.distances.put(cell, NONE));
        self.distances.put(blank, 0);
        self.queue.put(0usize, blank);
        self.reached = 1;
        let mut done = 0;
        while let Some(&cell) = self.queue.span(0..self.reached).get(done) {
            let own = self.distances.at(cell);
            let distance = (own & !BARRED) + 1;
            if u32::from(distance) > reach {
                break;
            }
            done += 1;
            let passes = own & BARRED != 0 && space.is_blank(cell);
            let is_gate = cell != blank && neighbours(space, cell).any(|next| is_load(space, next));
            for next in neighbours(space, cell).filter(|&next| !is_load(space, next)) {
                match self.distances.at(next) {
                    NONE => {
                        self.distances.put(next, if passes || is_gate { distance | BARRED } else { distance });
                        self.queue.put(self.reached, next);
                        self.reached += 1;
                    }
                    known if known == distance | BARRED && !passes => self.distances.put(next, distance),
                    _ => {}
                }
            }
        }
    }

    /// Calls `visit` with the board after each errand of at most `reach` moves, and the load's move if one follows.
    /// It also gets the walk, as a move from its end to the blank, and the number of moves. Returns the cells looked at.
    pub(super) fn each(&mut self, space: &mut Space, reach: u32, visit: &mut dyn FnMut(&Space, Move, u32)) -> usize {
        let (is_delivered, mut work) = (space.is_solved_from(space.blanks()), 0);
        for token in 0..space.blanks() {
            let blank = space.cells.at(token);
            self.explore(space, blank, reach);
            work += self.reached;
            for &cell in self.queue.span(0..self.reached) {
                let (own, walk) = (self.distances.at(cell), Move { source: cell, target: blank });
                let is_home = is_delivered && space.puzzle.goal().at(cell) == BLANK && !space.puzzle.is_free(cell);
                let may_stop = cell != blank && (own & BARRED != 0 || is_home);
                let is_gate = neighbours(space, cell).any(|next| is_load(space, next));
                if !(may_stop || is_gate) || (cell != blank && space.is_blank(cell)) {
                    continue;
                }
                let length = u32::from(own & !BARRED);
                if cell != blank {
                    space.swap(walk);
                }
                if may_stop {
                    visit(space, walk, length);
                }
                for source in neighbours(space, cell) {
                    if is_load(space, source) {
                        space.swap(Move { source, target: cell });
                        visit(space, walk, length + 1);
                        space.swap(Move { source: cell, target: source });
                    }
                }
                if cell != blank {
                    space.swap(walk.reversed());
                }
            }
        }
        work
    }

    /// Writes the single moves of an errand from the space's board to the one with `key`. They fill `moves`.
    pub(super) fn write(&mut self, space: &mut Space, walk: Move, key: &[u64], moves: &mut [Move]) {
        self.explore(space, walk.target, moves.len() as u32);
        let distance = |cell| usize::from(self.distances.at(cell) & !BARRED);
        // The last blank on the way goes to its end first, then the one before takes that one's place, and so on.
        let (mut source, mut first, mut count) = (walk.source, 0, 0);
        while let Some(target) = neighbours(space, source).find(|&next| distance(next) + 1 == distance(source)) {
            moves.put(count, Move { source, target });
            (source, count) = (target, count + 1);
            if space.is_blank(target) {
                moves.span_mut(first..count).reverse();
                first = count;
            }
        }
        if count > 0 {
            space.swap(walk);
        }
        for source in neighbours(space, walk.source) {
            let step = Move { source, target: walk.source };
            if is_load(space, source) {
                space.swap(step);
                if space.key.iter().eq(key) {
                    moves.put(count, step);
                }
                space.swap(step.reversed());
            }
        }
    }
}

/// A lower bound on the moves that bring the load at `cell` to `home`, the blanks' travel included.
///
/// Call the cells at one distance from home a ring. The load enters each inner ring for a first time, by some blank,
/// which that leaves behind it. So that costs three moves, less what a blank saves the first time by being ahead.
pub(super) fn haul(space: &Space, cell: Cell, home: Cell) -> u32 {
    let apart = |one, other| space.grid().manhattan(one, other) as i32;
    let (rings, mut savings, mut fetch) = (apart(cell, home), 0, i32::MAX);
    for &blank in space.cells.span(0..space.blanks()) {
        let lead = rings - apart(blank, home);
        savings += lead.clamp(0, 2);
        fetch = fetch.min((apart(blank, cell) - 1).max((lead - 1).abs()) + lead.clamp(0, 2));
    }
    if rings == 0 { 0 } else { (3 * rings - 2 + fetch - savings).max(rings) as u32 }
}
