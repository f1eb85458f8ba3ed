//! Splits a puzzle into rooms, and a room's tiles into classes.
//!
//! A *room* is a connected set of open cells. A *class* is a largest set of tiles that can take each other's places.
//! A room's cells are numbered in the order of a depth-first walk, and a cell's number is its *rank*.

use crate::base::slices::{Access, split};
use crate::puzzle::grid::{BLANK, Cell, Direction};
use crate::puzzle::{Puzzle, sort_cells};

/// No rank or class. It sorts last.
const NONE: u16 = u16::MAX;

/// The orders that the tiles of a class can reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Freedom {
    None,
    Rotations,
    Even,
    All,
}

/// The cells of a class's tiles on a board and in the goal.
///
/// The board can send its tiles to the goal's cells in the order given, or in any other that `freedom` allows,
/// whatever the other classes do.
pub(crate) struct Class<'a> {
    pub(crate) board: &'a mut [Cell],
    pub(crate) goal: &'a mut [Cell],
    pub(crate) freedom: Freedom,
    /// A word of scratch for each of the puzzle's cells.
    pub(crate) spare: &'a mut [u16],
}

/// What a ranked cell sees of its neighbours.
#[derive(Clone, Copy)]
#[repr(align(4))]
struct View {
    /// The rank that the walk came from, which is the highest lower one. The root is its own parent.
    parent: u16,
    neighbours: u8,
    /// The neighbours of lower rank.
    earlier: u8,
}

/// Visits the rooms of a puzzle one by one.
pub(crate) struct Rooms<'a> {
    /// Counts through the cells once for each kind of root.
    cursor: usize,
    pass: u8,
    size: usize,
    blanks: usize,
    puzzle: &'a Puzzle<'a>,
    /// By cell; every other slice is by rank.
    ranks: &'a mut [u16],
    cells: &'a mut [Cell],
    /// The lowest rank that a cell's subtree touches, other than by the step from its parent.
    lowest: &'a mut [u16],
    /// The blanks in a cell's subtree.
    below: &'a mut [u16],
    classes: &'a mut [u16],
}

/// The passes take as roots cells with three or more neighbours, then the ends of lines, then the cells of rings.
const BRANCHED: u8 = 0;
const LINE: u8 = 1;
const RING: u8 = 2;

impl<'a> Rooms<'a> {
    pub(crate) const fn scratch_len(cells: usize) -> usize {
        5 * cells
    }

    #[inline]
    pub(crate) fn new(puzzle: &'a Puzzle<'a>, scratch: &'a mut [u16]) -> Self {
        let (ranks, scratch) = split(scratch, puzzle.cells());
        let (cells, scratch) = split(scratch, puzzle.cells());
        let (lowest, scratch) = split(scratch, puzzle.cells());
        let (below, classes) = split(scratch, puzzle.cells());
        ranks.fill(NONE);
        Self { cursor: 0, pass: BRANCHED, size: 0, blanks: 0, puzzle, ranks, cells, lowest, below, classes }
    }

    /// Goes on to the next room, if there is one.
    #[inline(never)]
    pub(crate) fn advance(&mut self) -> bool {
        while self.pass <= RING {
            while let Some(&rank) = self.ranks.get(self.cursor) {
                let cell = self.cursor as Cell;
                self.cursor += 1;
                if rank == NONE && self.puzzle.is_open(cell) {
                    let neighbours = self.view_from(cell, 0).neighbours;
                    if neighbours > 2 || self.pass == RING || (self.pass == LINE && neighbours < 2) {
                        self.walk(cell);
                        return true;
                    }
                }
            }
            self.cursor = 0;
            self.pass += 1;
        }
        false
    }

    /// The room's cells.
    pub(crate) fn cells(&self) -> &[Cell] {
        self.cells.span(0..self.size)
    }

    /// Whether each room has as many blanks on a board as in the goal, and `accept` holds for each of its classes.
    /// `board` and `goal` are scratch, of a word for each cell.
    #[inline]
    pub(crate) fn all_classes(
        &mut self,
        is_blank: &dyn Fn(Cell) -> bool,
        board: &mut [u16],
        goal: &mut [u16],
        mut accept: impl FnMut(Class) -> bool,
    ) -> bool {
        let labels = self.puzzle.goal();
        while self.advance() {
            let tiles = self.line_up(is_blank, board);
            self.locate(board.span_mut(0..tiles));
            if self.line_up(&|cell| labels.at(cell) == BLANK, goal) != tiles {
                return false;
            }
            let mut start = 0;
            while start < tiles {
                let (length, freedom) = self.first_class(goal.span(start..tiles));
                let board = board.span_mut(start..start + length);
                let goal = goal.span_mut(start..start + length);
                self.locate(goal);
                if !accept(Class { board, goal, freedom, spare: self.lowest }) {
                    return false;
                }
                start += length;
            }
        }
        true
    }

    /// Whether `accept` holds for each class of this room, between two boards that have as many blanks in it.
    /// The classes have no `spare`, so this can be called again.
    pub(crate) fn room_classes(
        &mut self,
        [is_blank, ends_blank]: [&dyn Fn(Cell) -> bool; 2],
        board: &mut [u16],
        goal: &mut [u16],
        accept: &mut dyn FnMut(Class) -> bool,
    ) -> bool {
        let tiles = self.line_up(is_blank, board);
        self.locate(board.span_mut(0..tiles));
        self.line_up(ends_blank, goal);
        let mut start = 0;
        while start < tiles {
            let (length, freedom) = self.first_class(goal.span(start..tiles));
            let board = board.span_mut(start..start + length);
            let goal = goal.span_mut(start..start + length);
            self.locate(goal);
            if !accept(Class { board, goal, freedom, spare: &mut [] }) {
                return false;
            }
            start += length;
        }
        true
    }

    /// If the room is a line or a ring, the freedom that a blank gives its tiles. Its cells are then in their order.
    pub(crate) fn track(&self) -> Option<Freedom> {
        (self.pass != BRANCHED).then_some(if self.pass == RING { Freedom::Rotations } else { Freedom::None })
    }

    /// Writes 1 for each of the room's *pivots*, the cells without which it would fall apart, and 0 for its others.
    pub(crate) fn mark_pivots(&self, pivots: &mut [u16]) {
        self.cells().iter().for_each(|&cell| pivots.put(cell, 0));
        // The root parts the room only if it has a second child.
        for rank in 2..self.size {
            let parent = self.parent(rank);
            if usize::from(self.lowest.at(rank)) >= parent {
                pivots.put(self.cells.at(parent), 1);
            }
        }
    }

    #[inline(never)]
    fn neighbour(&self, cell: Cell, direction: usize) -> Option<Cell> {
        self.puzzle.neighbour(cell, Direction::from_bits(direction))
    }

    #[inline(never)]
    fn view_from(&self, cell: Cell, rank: usize) -> View {
        let mut view = View { parent: 0, neighbours: 0, earlier: 0 };
        for direction in 0..4 {
            let Some(next) = self.neighbour(cell, direction) else { continue };
            let other = self.ranks.at(next);
            view.neighbours += 1;
            if usize::from(other) < rank {
                view.earlier += 1;
                view.parent = view.parent.max(other);
            }
        }
        view
    }

    #[inline(never)]
    fn view(&self, rank: usize) -> View {
        self.view_from(self.cells.at(rank), rank)
    }

    fn parent(&self, rank: usize) -> usize {
        self.view(rank).parent.into()
    }

    /// Ranks the room of `root`, and fills in `lowest`.
    fn walk(&mut self, root: Cell) {
        let mut fresh = Some(root);
        let mut rank = 0;
        self.size = 0;
        loop {
            if let Some(cell) = fresh.take() {
                rank = self.size;
                self.size += 1;
                self.ranks.put(cell, rank as u16);
                self.cells.put(rank, cell);
            }
            let parent = self.parent(rank);
            let mut lowest = rank;
            for direction in 0..4 {
                let Some(next) = self.neighbour(self.cells.at(rank), direction) else { continue };
                match usize::from(self.ranks.at(next)) {
                    other if other == usize::from(NONE) => fresh = Some(next),
                    other if other > rank => lowest = lowest.min(self.lowest.at(other).into()),
                    other if other != parent => lowest = lowest.min(other),
                    _ => {}
                }
            }
            if fresh.is_none() {
                self.lowest.put(rank, lowest as u16);
                if rank == 0 {
                    return;
                }
                rank = parent;
            }
        }
    }

    /// Writes an entry for each of the room's tiles to `line`, class by class, and returns their number.
    #[inline(never)]
    fn line_up(&mut self, is_blank: &dyn Fn(Cell) -> bool, line: &mut [u16]) -> usize {
        let size = self.size;
        self.below.span_mut(0..size).fill(0);
        for rank in (0..size).rev() {
            let blank = is_blank(self.cells.at(rank));
            self.classes.put(rank, if blank { NONE } else { 0 });
            self.blanks = usize::from(self.below.at(rank)) + usize::from(blank);
            self.below.put(rank, self.blanks as u16);
            let parent = self.parent(rank);
            if let Some(total) = self.below.get_mut(parent).filter(|_| rank > 0) {
                *total += self.blanks as u16;
            }
        }
        if self.has_blocks() {
            self.classify_by_block();
        } else if self.pass == BRANCHED && self.blanks > 1 {
            self.classify_by_hub(line);
        }
        sort_cells(self.classes, line.span_mut(0..size));
        size - self.blanks
    }

    fn has_blocks(&self) -> bool {
        self.pass == BRANCHED && self.blanks == 1
    }

    /// With one blank, brought to the root, a tile stays in the biconnected block that joins it to its parent.
    fn classify_by_block(&mut self) {
        self.classes.put(0usize, NONE);
        for rank in 1..self.size {
            let parent = self.parent(rank);
            let starts_block = usize::from(self.lowest.at(rank)) >= parent;
            self.classes.put(rank, if starts_block { rank as u16 } else { self.classes.at(parent) });
        }
    }

    /// With several blanks, tiles pass each other at *hubs*: cells on a cycle or with three or more neighbours.
    /// `shared` is left with the class that each hub serves.
    #[inline(never)]
    fn classify_by_hub(&mut self, shared: &mut [u16]) {
        shared.put(0usize, 0);
        let mut rank = 1;
        while rank < self.size {
            let top = self.parent(rank);
            let first = rank;
            let mut class = shared.at(top);
            if usize::from(self.lowest.at(rank)) == rank {
                // A corridor leads from the hub `top` to a hub or a dead end, by consecutive ranks.
                while self.view(rank).neighbours == 2 {
                    rank += 1;
                }
                let length = rank + 1 - first;
                let upper = class;
                if length + 2 > self.blanks {
                    class = rank as u16;
                }
                self.classify(rank, class);
                for place in 0..=length {
                    let ahead = usize::from(self.below.at(first + place.saturating_sub(1)));
                    // A tile at a hub is on the corridor only if every blank lies that way.
                    if (place == 0 && ahead < self.blanks) || (place == length && ahead > 0) {
                        continue;
                    }
                    // How far down the tile can slide. This stays the same while it is on the corridor.
                    let reach = place + ahead;
                    let own = match reach {
                        _ if reach < self.blanks => upper,
                        _ if reach > length => class,
                        // The tile passes no other. It is named after an inner cell, which names no hub's class.
                        _ => (first + reach - 2) as u16,
                    };
                    self.classify(if place == 0 { top } else { first + place - 1 }, own);
                }
            } else {
                self.classify(rank, class);
            }
            shared.put(rank, class);
            rank += 1;
        }
    }

    #[inline(never)]
    fn classify(&mut self, rank: usize, class: u16) {
        if let Some(slot) = self.classes.get_mut(rank).filter(|slot| **slot != NONE) {
            *slot = class;
        }
    }

    /// Turns entries of the last line into their tiles' cells.
    #[inline(never)]
    fn locate(&self, entries: &mut [u16]) {
        for entry in entries {
            // Bringing a lone blank to the root would move each tile on the way one step down.
            let moved = self.has_blocks() && self.below.at(*entry) == 1;
            *entry = self.cells.at(if moved { self.view((*entry).into()).parent } else { *entry });
        }
    }

    /// The length and freedom of the class that starts `rest`, a tail of the last line.
    #[inline(never)]
    fn first_class(&self, rest: &[u16]) -> (usize, Freedom) {
        let class = self.classes.at(rest.at(0usize));
        let (mut length, mut edges) = (0, 0);
        for &entry in rest.iter().take_while(|&&entry| self.classes.at(entry) == class) {
            length += 1;
            edges += usize::from(self.view(entry.into()).earlier);
        }
        let freedom = match (self.pass, self.blanks) {
            (LINE, _) | (_, 0) => Freedom::None,
            (RING, _) => Freedom::Rotations,
            // A block has one cell more than its class, and a cycle has as many edges as cells.
            (_, 1) if edges == length + 1 => Freedom::Rotations,
            (_, 1) => Freedom::Even,
            _ => Freedom::All,
        };
        (length, freedom)
    }
}
