//! Admissible and consistent estimates of the moves from a board to each end of the search.
//!
//! A bound is the larger of a *sum* and what the [whole tables](crate::table::tokens) say. The sum has a term for each
//! additive table, and one for each kind that none holds:
//! - for a single tile, its Manhattan distance;
//! - for a *crowd*, which is any other kind, how many of its tiles must still cross each border between two rows or
//!   two columns;
//! - for the background the same, counted by all the tokens as one crowd: they are where it is not.

use crate::base::arena::Arena;
use crate::base::budget::{Budget, Progress};
use crate::base::slices::{Access, split};
use crate::puzzle::grid::{BLANK, Cell, Grid, MAX_SIDE, Metric, Move};
use crate::puzzle::tokens::{FORWARD, NONE, Space};
use crate::table::tokens::Tables;
use core::ops::Range;

/// A number for each border. Those between rows come first.
type ByBorder = [u16; 2 * MAX_SIDE as usize];

pub(super) struct Estimate<'a> {
    /// For each side, the tokens' cells on the goal or on the board.
    aims: [&'a mut [Cell]; 2],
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

/// The same for every border at once, in one pass over the cells.
fn count_before_each(grid: Grid, cells: impl Iterator<Item = Cell>) -> ByBorder {
    let mut counts: ByBorder = [0; 2 * MAX_SIDE as usize];
    let (rows, columns) = split(counts.span_mut(0..borders(grid)), grid.height() - 1);
    for cell in cells {
        // The last row and the last column lie before no border.
        rows.get_mut(grid.row(cell)).into_iter().for_each(|count| *count += 1);
        columns.get_mut(grid.column(cell)).into_iter().for_each(|count| *count += 1);
    }
    for lines in [rows, columns] {
        let mut sum = 0;
        for count in lines {
            sum += *count;
            *count = sum;
        }
    }
    counts
}

/// The tiles that must cross a border, which has `count` before it.
#[inline(always)]
fn excess(count: u16, [fewest, most]: [u16; 2]) -> u32 {
    (fewest.saturating_sub(count) + count.saturating_sub(most)).into()
}

impl<'a> Estimate<'a> {
    pub(super) fn layout(arena: &mut Arena<'a>, space: &Space, has_background: bool, table_bytes: usize) -> Self {
        Self {
            aims: [(); 2].map(|()| arena.take(space.outline.tokens)),
            crowds: arena.take(space.outline.kinds),
            limits: arena.take((space.outline.crowds + 1) * borders(space.grid())),
            tables: Tables::layout(arena, space, table_bytes),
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
        let grid = space.grid();
        self.aims[side % 2].copy_in(space.cells);
        let is_free = |&cell: &Cell| side == FORWARD && space.puzzle.is_free(cell);
        let free = (0..if side == FORWARD { grid.cells() as Cell } else { 0 }).filter(is_free);
        let free_cells = free.clone().count() as u16;
        let free_before = count_before_each(grid, free);
        let mut crowd = 0;
        for kind in 0..space.kinds.len() {
            let Some(tokens) = self.crowd(space, kind) else { continue };
            let cells = space.cells.span(tokens).iter().copied();
            let named_before = count_before_each(grid, cells.clone().filter(|cell| !is_free(cell)));
            let spare = cells.filter(is_free).count() as u16;
            let limits = self.limits.span_mut(crowd * borders(grid)..(crowd + 1) * borders(grid));
            for (limits, (&named, &free)) in limits.iter_mut().zip(named_before.iter().zip(&free_before)) {
                let fewest = named + spare.saturating_sub(free_cells - free);
                let most = named + spare.min(free);
                limits.put(side, [fewest, most]);
            }
            self.crowds.put(kind, crowd as u16);
            crowd += 1;
        }
    }

    /// The cell and the home of each tile that has only one.
    #[inline(always)]
    pub(super) fn loads(&self, space: &Space) -> impl Iterator<Item = (Cell, Cell)> {
        let loads = (space.blanks()..space.cells.len()).filter(|&token| space.kind(token).is_single());
        loads.map(|token| (space.cells.at(token), self.aims[FORWARD].at(token)))
    }

    /// Drops a side's tables, and plans ones of up to `group_size` tiles for its aim.
    pub(super) fn plan_tables(&mut self, space: &Space, side: usize, group_size: usize) {
        self.tables.plan(space, self.aims.each_ref().map(|aims| &**aims), side, group_size);
    }

    /// Takes a step towards the tables that are planned, unless they are all built.
    pub(super) fn build_tables(&mut self, space: &Space, scratch: &mut [u64], budget: &mut Budget) -> Progress {
        self.tables.build(space, self.aims.each_ref().map(|aims| &**aims), scratch, budget)
    }

    #[inline(always)]
    fn limits(&self, grid: Grid, kind: usize, border: usize) -> [[u16; 2]; 2] {
        self.limits.at(usize::from(self.crowds.at(kind)) * borders(grid) + border)
    }

    /// The sums of the space's board.
    pub(super) fn sums(&self, space: &Space) -> [u32; 2] {
        core::array::from_fn(|side| if side < self.sides { self.sum(space, side) } else { 0 })
    }

    fn sum(&self, space: &Space, side: usize) -> u32 {
        let grid = space.grid();
        let mut sum = self.tables.sum(space, side);
        for (index, kind) in space.kinds.iter().enumerate() {
            let token = kind.tokens().start;
            if self.tables.holds(side, token) {
                continue;
            }
            if let Some(tokens) = self.crowd(space, index) {
                let counts = count_before_each(grid, space.cells.span(tokens).iter().copied());
                let crossings = |border| excess(counts.at(border), self.limits(grid, index, border).at(side));
                sum += (0..borders(grid)).map(crossings).sum::<u32>();
            } else if index > 0 {
                sum += grid.manhattan(space.cells.at(token), self.aims[side % 2].at(token)) as u32;
            }
        }
        sum
    }

    /// The sums after a single-tile move that the space has yet to make.
    #[inline(always)]
    pub(super) fn after(&self, space: &Space, step: Move, mut sums: [u32; 2]) -> [u32; 2] {
        let grid = space.grid();
        let token = space.occupants.at(step.source);
        // The first blank stands for the background.
        let mover = if token == NONE { 0 } else { token.into() };
        let kind = space.kind_of.at(mover).into();
        for (side, sum) in sums.iter_mut().enumerate().take(self.sides) {
            let [before, after] = if self.tables.holds(side, mover) {
                self.tables.read(self.tables.locate(space, side, mover, step))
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
                [step.source, step.target].map(|cell| grid.manhattan(cell, self.aims[side % 2].at(token)) as u32)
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
            *sum = self.bound(space, side, *sum);
        }
        sums
    }

    /// The forward bound for the space's board, whichever sides are kept up.
    pub(super) fn forward_bound(&self, space: &Space) -> u32 {
        self.bound(space, FORWARD, self.sum(space, FORWARD))
    }

    #[inline(always)]
    fn bound(&self, space: &Space, side: usize, mut sum: u32) -> u32 {
        if space.metric == Metric::Multi {
            let longest_slide = space.grid().width().max(space.grid().height()).max(2) - 1;
            sum = sum.div_ceil(longest_slide as u32);
        }
        sum.max(self.tables.maximum(space, side))
    }
}
