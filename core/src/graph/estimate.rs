//! Lower bounds on the moves from a board to each end of the search. No move changes one by more than 1.
//!
//! A bound is the larger of a *sum* and what the [whole tables](super::tables) say. The sum has a term for each
//! additive table, and one for each kind that none holds:
//! - for a single tile, its Manhattan distance;
//! - for a *crowd*, which is any other kind, how many of its tiles must still cross each border between two rows or
//!   two columns;
//! - for the background the same, counted by all the tokens as one crowd: they are where it is not.

use super::space::{NONE, Space};
use super::tables::Tables;
use crate::base::arena::Arena;
use crate::base::slices::Access;
use crate::puzzle::grid::{BLANK, Cell, Grid, Metric, Move};
use core::ops::Range;

/// The side that searches from the board, and so aims at the solved ones.
pub(super) const FORWARD: usize = 0;
pub(super) const BACKWARD: usize = 1;

pub(super) struct Estimate<'a> {
    /// For each token and side, its cell on the goal or on the board.
    pub(super) aims: &'a mut [[Cell; 2]],
    /// For each kind, the number of its crowd. The blanks' stands for the background.
    crowds: &'a mut [u16],
    /// For each crowd, border and side: the fewest and the most of the crowd that end before the border.
    limits: &'a mut [[[u16; 2]; 2]],
    pub(super) tables: Tables<'a>,
    /// The sides that are kept up: none, the forward one, or both.
    pub(super) sides: usize,
    /// Whether the background has a term.
    has_background: bool,
}

fn borders(grid: Grid) -> usize {
    grid.height() + grid.width() - 2
}

/// How many of `cells` lie before a border. Those between rows are numbered first.
#[inline(always)]
fn count_before(grid: Grid, border: usize, cells: impl Iterator<Item = Cell>) -> u16 {
    match border.checked_sub(grid.height() - 1) {
        None => cells.map(|cell| u16::from(cell < grid.cell(border + 1, 0))).sum(),
        Some(column) => cells.map(|cell| u16::from(grid.column(cell) <= column)).sum(),
    }
}

#[inline(always)]
fn excess(count: u16, [fewest, most]: [u16; 2]) -> u32 {
    (fewest.saturating_sub(count) + count.saturating_sub(most)).into()
}

impl<'a> Estimate<'a> {
    pub(super) fn layout(arena: &mut Arena<'a>, space: &Space, has_background: bool) -> Self {
        Self {
            aims: arena.take(space.outline.tokens),
            crowds: arena.take(space.outline.kinds),
            limits: arena.take((space.outline.crowds + 1) * borders(space.grid())),
            tables: Tables::layout(arena, space),
            sides: 1,
            has_background: has_background && space.outline.background != BLANK,
        }
    }

    /// The tokens that a kind's crowd counts, if it has one.
    #[inline(always)]
    fn crowd(&self, space: &Space, kind: usize) -> Option<Range<usize>> {
        match space.kinds.at(kind) {
            _ if kind == 0 => self.has_background.then_some(0..space.cells.len()),
            kind => (!kind.is_single()).then(|| kind.tokens()),
        }
    }

    /// Takes the space's board as a side's end: the goal first, and then each board to solve.
    pub(super) fn aim(&mut self, space: &Space, side: usize) {
        let (grid, mut crowd) = (space.grid(), 0);
        let is_free = |&cell: &Cell| side == FORWARD && space.puzzle.is_free(cell);
        self.aims.iter_mut().zip(space.cells.iter()).for_each(|(aims, &cell)| aims.put(side, cell));
        let free = (0..grid.cells() as Cell).filter(is_free);
        for border in 0..borders(grid) {
            let free_before = if side == FORWARD { count_before(grid, border, free.clone()) } else { 0 };
            let free_after = if side == FORWARD { free.clone().count() as u16 - free_before } else { 0 };
            crowd = 0;
            for kind in 0..space.kinds.len() {
                let Some(tokens) = self.crowd(space, kind) else { continue };
                let cells = space.cells.span(tokens).iter().copied();
                let named = count_before(grid, border, cells.clone().filter(|cell| !is_free(cell)));
                let spare = cells.filter(is_free).count() as u16;
                if let Some(limits) = self.limits.get_mut(crowd * borders(grid) + border) {
                    limits.put(side, [named + spare.saturating_sub(free_after), named + spare.min(free_before)]);
                }
                self.crowds.put(kind, crowd as u16);
                crowd += 1;
            }
        }
        debug_assert!(crowd <= space.outline.crowds + 1);
    }

    #[inline(always)]
    fn limits(&self, grid: Grid, kind: usize, border: usize) -> [[u16; 2]; 2] {
        self.limits.at(usize::from(self.crowds.at(kind)) * borders(grid) + border)
    }

    /// The sums of the space's board.
    pub(super) fn sums(&self, space: &Space) -> [u32; 2] {
        let (grid, mut sums) = (space.grid(), [0; 2]);
        for (side, sum) in sums.iter_mut().enumerate().take(self.sides) {
            *sum = self.tables.sum(space, side);
            for (index, kind) in space.kinds.iter().enumerate() {
                let token = kind.tokens().start;
                if index > 0 && self.tables.holds(side, token) {
                    continue;
                }
                if let Some(tokens) = self.crowd(space, index) {
                    let count = |border| count_before(grid, border, space.cells.span(tokens.clone()).iter().copied());
                    let excess = |border| excess(count(border), self.limits(grid, index, border).at(side));
                    *sum += (0..borders(grid)).map(excess).sum::<u32>();
                } else if index > 0 {
                    *sum += grid.manhattan(space.cells.at(token), self.aims.at(token).at(side)) as u32;
                }
            }
        }
        sums
    }

    /// The sums after a single-tile move that the space has yet to make.
    #[inline(always)]
    pub(super) fn after(&self, space: &Space, step: Move, mut sums: [u32; 2]) -> [u32; 2] {
        let (grid, token) = (space.grid(), space.occupants.at(step.source));
        let kind = if token == NONE { 0 } else { space.kind_of.at(token).into() };
        for (side, sum) in sums.iter_mut().enumerate().take(self.sides) {
            let [before, after] = if token != NONE && self.tables.holds(side, token.into()) {
                self.tables.change(space, side, token, step)
            } else if let Some(tokens) = self.crowd(space, kind) {
                let low = step.source.min(step.target);
                let is_vertical = grid.row(step.source) != grid.row(step.target);
                let border = if is_vertical { grid.row(low) } else { grid.height() - 1 + grid.column(low) };
                let count = count_before(grid, border, space.cells.span(tokens).iter().copied());
                // When the background moves, the token that does is the blank.
                let leaves = (step.source == low) != (token == NONE);
                let limits = self.limits(grid, kind, border).at(side);
                [excess(count, limits), excess(if leaves { count - 1 } else { count + 1 }, limits)]
            } else if token != NONE {
                [step.source, step.target].map(|cell| grid.manhattan(cell, self.aims.at(token).at(side)) as u32)
            } else {
                [0; 2]
            };
            *sum = *sum + after - before;
        }
        sums
    }

    /// Each side's bound for the space's board.
    #[inline(always)]
    pub(super) fn bounds(&self, space: &Space, mut sums: [u32; 2]) -> [u32; 2] {
        for (side, sum) in sums.iter_mut().enumerate().take(self.sides) {
            if space.metric == Metric::Multi {
                *sum = sum.div_ceil(space.grid().width().max(space.grid().height()).max(2) as u32 - 1);
            }
            *sum = self.tables.most(space, side).max(*sum);
        }
        sums
    }
}
