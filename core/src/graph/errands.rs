//! The moves of a board with several blanks and few other tokens, its *loads*, in the single-tile metric.
//!
//! An idle blank can wander in very many ways that all come to nothing. So a blank moves only on an *errand*: a
//! shortest walk through the background, to a cell where a shortest solution may need it. Take the shortest solution
//! that puts off every blank's step for as long as it can. Before each move of a load, its blanks walk only
//! - to the cell that the load then enters, or
//! - through that cell, where every shortest way leads, and on past blanks alone: the load is about to bar the way.
//!
//! After the last such move they walk only to cells that the goal names for blanks.

use crate::base::arena::Arena;
use crate::base::slices::Access;
use crate::puzzle::grid::{ANY, BLANK, Cell, Metric, Move};
use crate::puzzle::tokens::{NONE, Space};
use crate::table::tokens::Tables;

/// The most cells times blanks, which bounds the work on one board.
const MOST_WORK: usize = 1 << 17;

/// The most blanks that the goal may name. Each blank has an errand to each of their homes, so with more, a board has
/// far more errands than moves.
const MOST_NAMED_BLANKS: usize = 16;

/// Errands pay where there are more than so many cells for each load. This was found by trial.
const CELLS_PER_LOAD: usize = 4;

/// A lone blank wanders far only on a grid too large for tables, and with at most so many loads.
const MOST_LOADS_OF_ONE_BLANK: usize = 2;

/// Marks the distance of a cell to which every shortest way leads through one cell beside a load, and then past blanks.
const BARRED: u16 = 1 << 15;

pub(super) struct Errands<'a> {
    /// By cell, or [`NONE`].
    distances: &'a mut [u16],
    /// The cells that have been reached, the nearest first.
    queue: &'a mut [Cell],
    reached: usize,
    /// By cell: whether it is a *gate*, which is beside a load.
    gates: &'a mut [u8],
}

fn is_load(space: &Space, cell: Cell) -> bool {
    space.occupants.at(cell) != NONE && !space.is_blank(cell)
}

impl<'a> Errands<'a> {
    pub(super) fn suit(space: &Space) -> bool {
        let outline = &space.outline;
        let puzzle = &space.puzzle;
        let loads = space.outline.tokens - space.blanks();
        // The background must be solved whenever the tokens are.
        let follows = outline.background == ANY || (outline.background != BLANK && !puzzle.is_partial());
        let is_sparse = follows && CELLS_PER_LOAD * loads < puzzle.open_cells();
        let wanders = space.blanks() > 1 || (loads <= MOST_LOADS_OF_ONE_BLANK && !Tables::suit(space));
        let named_blanks = puzzle.blank_homes().iter().filter(|&&cell| !puzzle.is_free(cell)).count();
        let is_affordable = space.blanks() * puzzle.cells() <= MOST_WORK && named_blanks <= MOST_NAMED_BLANKS;
        is_sparse && wanders && is_affordable && space.metric == Metric::Single
    }

    /// At least the errands from one board. At each cell a blank may stop, or be followed by a load from four sides.
    pub(super) fn most(space: &Space) -> usize {
        5 * space.blanks() * space.puzzle.cells()
    }

    pub(super) fn layout(arena: &mut Arena<'a>, cells: usize) -> Self {
        Self { distances: arena.take(cells), queue: arena.take(cells), reached: 0, gates: arena.take(cells) }
    }

    pub(super) fn prepare(&mut self) {
        self.distances.fill(NONE);
        self.gates.fill(0);
    }

    /// Marks the cells beside loads, or takes the marks off. Returns the number that had no mark.
    fn mark_gates(&mut self, space: &Space, is_gate: bool) -> usize {
        let loads = space.cells.span(space.blanks()..space.cells.len()).iter();
        let gates = loads.flat_map(|&load| space.neighbours(load)).filter(|&cell| !is_load(space, cell));
        let mut count = 0;
        for cell in gates {
            count += usize::from(self.gates.at(cell) == 0);
            self.gates.put(cell, is_gate.into());
        }
        count
    }

    /// Finds the distances from a blank, round the loads: up to `reach`, or to just past so many `gates`.
    fn explore(&mut self, space: &Space, blank: Cell, mut reach: u32, mut gates: usize) {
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
            let is_gate = self.gates.at(cell) != 0;
            gates -= usize::from(is_gate);
            if gates == 0 {
                reach = reach.min(u32::from(distance) + space.blanks() as u32 - 1);
            }
            let bars = passes || (is_gate && cell != blank);
            for next in space.neighbours(cell) {
                match self.distances.at(next) {
                    NONE if !is_load(space, next) => {
                        self.distances.put(next, if bars { distance | BARRED } else { distance });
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
        let is_delivered = space.is_solved_from(space.blanks());
        let mut work = 0;
        let gates = self.mark_gates(space, true) + usize::from(is_delivered);
        for token in 0..space.blanks() {
            let blank = space.cells.at(token);
            self.explore(space, blank, reach, gates);
            work += self.reached;
            for &cell in self.queue.span(0..self.reached) {
                let own = self.distances.at(cell);
                let walk = Move { source: cell, target: blank };
                let is_home = is_delivered && space.puzzle.goal().at(cell) == BLANK && !space.puzzle.is_free(cell);
                let may_stop = cell != blank && ((own & BARRED != 0 && space.blanks() > 1) || is_home);
                if !(may_stop || self.gates.at(cell) != 0) || (cell != blank && space.is_blank(cell)) {
                    continue;
                }
                let length = u32::from(own & !BARRED);
                if cell != blank {
                    space.swap(walk);
                }
                if may_stop {
                    visit(space, walk, length);
                }
                for source in space.neighbours(cell) {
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
        self.mark_gates(space, false);
        work
    }

    /// Writes the single moves of an errand from the space's board to the one with `key`. They fill `moves`.
    pub(super) fn write(&mut self, space: &mut Space, walk: Move, key: &[u64], moves: &mut [Move]) {
        self.explore(space, walk.target, moves.len() as u32, 1);
        let distance = |cell| usize::from(self.distances.at(cell) & !BARRED);
        // The last blank on the way goes to its end first, then the one before takes that one's place, and so on.
        let mut source = walk.source;
        let mut first = 0;
        let mut count = 0;
        while let Some(target) = space.neighbours(source).find(|&next| distance(next) + 1 == distance(source)) {
            moves.put(count, Move { source, target });
            source = target;
            count += 1;
            if space.is_blank(target) {
                moves.span_mut(first..count).reverse();
                first = count;
            }
        }
        if count > 0 {
            space.swap(walk);
        }
        for source in space.neighbours(walk.source) {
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
