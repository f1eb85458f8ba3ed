//! The cells being solved, in the order of their growth. A cell's place in that order is its *rank*.

use super::finder::Finder;
use super::{NONE, rotate};
use crate::base::arena::Arena;
use crate::base::slices::Access;
use crate::puzzle::grid::{Cell, Direction, Grid};
use core::ops::Range;

/// The low four bits of a note are the directions that growth has yet to try.
const UNTRIED: u8 = 0b1111;
const STARTS_EAR: u8 = 0b1_0000;

/// The shells below the outermost from which an ear may be peeled early. More take time and save little.
const CHOICE_DEPTH: usize = 2;

/// How a region grows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Growth {
    /// A cell at a time, which keeps it connected, until it is a room.
    Cells,
    /// An *ear* at a time: a path of new cells between two old ones. This keeps it biconnected, until it is a block.
    Ears,
}

/// Grows in square shells round a centre, since compact regions make for short journeys.
pub(super) struct Region<'a> {
    grid: Grid,
    cells: &'a mut [Cell],
    ranks: &'a mut [u16],
    /// By rank.
    notes: &'a mut [u8],
    length: usize,
    /// The number of cells that growth started from.
    pub(super) seed: usize,
    /// Tiles may move only in the cells of lower rank than this.
    pub(super) live: usize,
    /// Twice the centre's row and column.
    centre: (usize, usize),
    radius: usize,
    /// The rank to grow from next, and the first one with a neighbour beyond the radius.
    next: usize,
    deferred: Option<usize>,
}

impl<'a> Region<'a> {
    pub(super) fn layout(arena: &mut Arena<'a>, grid: Grid) -> Self {
        Self {
            grid,
            cells: arena.take(grid.cells()),
            ranks: arena.take(grid.cells()),
            notes: arena.take(grid.cells()),
            length: 0,
            seed: 0,
            live: 0,
            centre: (0, 0),
            radius: 0,
            next: 0,
            deferred: None,
        }
    }

    /// A word for each cell, for use before [`Self::reset`].
    pub(super) fn as_scratch(&mut self) -> &mut [u16] {
        self.cells
    }

    pub(super) fn reset(&mut self) {
        self.ranks.fill(NONE);
        self.length = 0;
    }

    /// Starts again from `seed`, centred between its first cell and the one halfway along it.
    pub(super) fn plant(&mut self, seed: &[Cell]) {
        for &cell in self.cells.span(0..self.length) {
            self.ranks.put(cell, NONE);
        }
        let first = seed.at(0usize);
        let opposite = seed.at(seed.len() / 2);
        let grid = self.grid;
        self.centre = (grid.row(first) + grid.row(opposite), grid.column(first) + grid.column(opposite));
        self.length = 0;
        self.seed = seed.len();
        self.radius = 0;
        self.next = 0;
        self.deferred = None;
        self.add(seed);
    }

    fn add(&mut self, ear: &[Cell]) {
        let mut note = UNTRIED | STARTS_EAR;
        for &cell in ear {
            self.cells.put(self.length, cell);
            self.ranks.put(cell, self.length as u16);
            self.notes.put(self.length, core::mem::replace(&mut note, UNTRIED));
            self.length += 1;
        }
    }

    /// Takes a step of growth, and tells whether the region is complete.
    pub(super) fn grow(&mut self, growth: Growth, finder: &mut Finder) -> bool {
        if self.next == self.length {
            let Some(deferred) = self.deferred.take() else { return true };
            self.next = deferred;
            self.radius += 1;
        }
        let rank = self.next;
        let cell = self.cell(self.next);
        self.next += 1;
        for direction in Direction::ALL {
            let bit = 1 << direction as u8;
            let untried = |&next: &Cell| self.notes.at(rank) & bit != 0 && !self.contains(next);
            let Some(next) = finder.neighbour(cell, direction).filter(untried) else { continue };
            if self.shell(next) > self.radius {
                self.deferred.get_or_insert(rank);
                continue;
            }
            self.notes.put(rank, self.notes.at(rank) & !bit);
            if growth == Growth::Cells {
                self.add(&[next]);
                continue;
            }
            let end = finder.search(next, None, |_, onto| onto != cell, |other| self.contains(other));
            if let Some((_, ear)) = finder.path(end).split_first_mut() {
                ear.reverse();
                self.add(ear);
            }
        }
        false
    }

    fn shell(&self, cell: Cell) -> usize {
        let row = 2 * self.grid.row(cell);
        let column = 2 * self.grid.column(cell);
        row.abs_diff(self.centre.0).max(column.abs_diff(self.centre.1)) / 2
    }

    /// Of the outer ears below the rank `end`, moves the cheapest one that can be peeled now to just before `end`.
    /// An ear is priced by its last cell, and the ranks below `kept` stay as they are.
    pub(super) fn choose(&mut self, kept: usize, end: usize, finder: &mut Finder, price: impl Fn(Cell) -> usize) {
        let innermost = self.shell(self.cell(end - 1)).saturating_sub(CHOICE_DEPTH);
        let mut best = end..end;
        let mut best_price = usize::MAX;
        let mut stop = end;
        for start in (kept..end).rev().filter(|&rank| self.notes.at(rank) & STARTS_EAR != 0) {
            let last = self.cell(stop - 1);
            if self.shell(last) < innermost {
                break;
            }
            // An ear that no later one leans on might as well have been grown last.
            let is_leant_on = |cell| finder.beside(cell, |next| (stop..end).contains(&self.rank(next))).is_some();
            let price = price(last);
            if price < best_price && !self.span(start..stop).any(is_leant_on) {
                best = start..stop;
                best_price = price;
            }
            stop = start;
        }
        finder.charge((end - stop) / 4);
        rotate(self.cells.span_mut(best.start..end), best.len());
        rotate(self.notes.span_mut(best.start..end), best.len());
        for rank in best.start..end {
            self.ranks.put(self.cell(rank), rank as u16);
        }
    }

    pub(super) fn cells(&self) -> &[Cell] {
        self.cells.span(0..self.length)
    }

    #[inline]
    pub(super) fn cell(&self, rank: usize) -> Cell {
        self.cells.at(rank)
    }

    #[inline]
    pub(super) fn rank(&self, cell: Cell) -> usize {
        self.ranks.at(cell).into()
    }

    #[inline]
    pub(super) fn contains(&self, cell: Cell) -> bool {
        self.ranks.at(cell) != NONE
    }

    #[inline]
    pub(super) fn is_live(&self, cell: Cell) -> bool {
        self.rank(cell) < self.live
    }

    /// The cell halfway across those that are `chosen`, both ways.
    pub(super) fn middle(&self, chosen: impl Fn(Cell) -> bool) -> Cell {
        let mut top = self.grid.height();
        let mut bottom = 0;
        let mut left = self.grid.width();
        let mut right = 0;
        for &cell in self.cells().iter().filter(|&&cell| chosen(cell)) {
            let row = self.grid.row(cell);
            let column = self.grid.column(cell);
            top = top.min(row);
            bottom = bottom.max(row);
            left = left.min(column);
            right = right.max(column);
        }
        self.grid.cell((top + bottom) / 2, (left + right) / 2)
    }

    /// The ear that holds `rank`.
    pub(super) fn ear(&self, rank: usize, finder: &Finder) -> Ear {
        let starts = |&rank: &usize| self.notes.at(rank) & STARTS_EAR != 0;
        let start = (0..rank + 1).rfind(starts).unwrap_or_default();
        let end = (rank + 1..self.length).find(starts).unwrap_or(self.length);
        let older = |cell| self.rank(cell) < start;
        let entry = finder.beside(self.cell(start), older).unwrap_or_default();
        let exit = finder.beside(self.cell(end - 1), |cell| older(cell) && cell != entry).unwrap_or_default();
        Ear { start, end, entry, exit }
    }

    pub(super) fn span(&self, ranks: Range<usize>) -> impl DoubleEndedIterator<Item = Cell> {
        self.cells.span(ranks).iter().copied()
    }
}

/// The ranks of an ear, and the older cells beside its first and last.
#[derive(Clone, Copy)]
pub(super) struct Ear {
    pub(super) start: usize,
    pub(super) end: usize,
    pub(super) entry: Cell,
    pub(super) exit: Cell,
}
