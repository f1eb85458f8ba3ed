//! Admissible estimates of the moves that bring one load home, the blanks' travel included.
//!
//! Call the cells at one distance from home a *ring*. The load enters each inner ring for a first time, into some
//! blank, which that leaves behind it. Such a blank is at least two moves from any ring that is still to be entered.
//! So an entry costs three moves, unless its blank is *fresh*: it has served no entry yet, and may have been nearer.

use crate::base::slices::Access;
use crate::puzzle::grid::{Cell, Direction, Grid};
use crate::puzzle::tokens::Space;

/// The largest grid on which [`by_routes`] is worth its time, which grows with the cells.
const MOST_CELLS: usize = 256;

/// With fewer blanks on 10×10, it saves less than it costs.
const LEAST_BLANKS: usize = 6;

/// The moves that an entry is charged for its blank's approach, unless that is fresh and nearer.
const APPROACH: u16 = 2;

/// More than any route costs.
const NO_ROUTE: u16 = 1 << 14;

/// Takes every blank that is ahead of the load to save what it can, wherever in its ring it lies.
pub(super) fn by_rings(space: &Space, cell: Cell, home: Cell) -> u32 {
    let apart = |one, other| space.grid().manhattan(one, other) as i32;
    let rings = apart(cell, home);
    let mut savings = 0;
    let mut fetch = i32::MAX;
    for &blank in space.cells.span(0..space.blanks()) {
        let lead = rings - apart(blank, home);
        savings += lead.clamp(0, 2);
        fetch = fetch.min((apart(blank, cell) - 1).max((lead - 1).abs()) + lead.clamp(0, 2));
    }
    if rings == 0 { 0 } else { (3 * rings - 2 + fetch - savings).max(rings) as u32 }
}

pub(super) fn has_routes(space: &Space) -> bool {
    space.puzzle.cells() <= MOST_CELLS && space.blanks() >= LEAST_BLANKS
}

/// Finds the cheapest *route*, the cells at which the load enters the rings, by dynamic programming from home outwards.
/// It also gives the number of cells that it looked at.
///
/// A blank on the route saves two moves, and one beside it saves one. A blank on the route could serve the cell before
/// or after instead, but that saves no more in all.
///
/// Between two entries the load may *stray*: it steps outwards and back in, which takes it one cell along its ring for
/// two moves. Only one such move can be part of an approach, as the first of its two.
pub(super) fn by_routes(space: &Space, cell: Cell, home: Cell) -> (u32, usize) {
    let grid = space.grid();
    let mut routes = Routes { space, home, costs: [Costs::HOME; MOST_CELLS], blanks_beside: [0; MOST_CELLS] };
    for &blank in space.cells.span(0..space.blanks()) {
        for way in Direction::ALL.into_iter().filter(|&way| space.has_exit(blank, way)) {
            routes.blanks_beside[usize::from(grid.step(blank, way)) % MOST_CELLS] |= bit(way.opposite());
        }
    }
    let mut visited = 0;
    for radius in 1..=grid.manhattan(cell, home) {
        let mut cheapest = NO_ROUTE;
        for_ring(grid, home, radius, |cell| {
            cheapest = cheapest.min(routes.find_entries(cell));
            visited += 1;
        });
        for_ring(grid, home, radius, |cell| routes.find_straying(cell, cheapest));
    }
    (routes.costs(cell).least().into(), visited)
}

#[inline(always)]
fn bit(way: Direction) -> u8 {
    1 << way as u8
}

#[inline(always)]
fn for_ring(grid: Grid, home: Cell, radius: usize, mut visit: impl FnMut(Cell)) {
    let home_row = grid.row(home);
    let home_column = grid.column(home);
    for row in home_row.saturating_sub(radius)..grid.height().min(home_row + radius + 1) {
        let aside = radius - row.abs_diff(home_row);
        if home_column + aside < grid.width() {
            visit(grid.cell(row, home_column + aside));
        }
        if (1..=home_column).contains(&aside) {
            visit(grid.cell(row, home_column - aside));
        }
    }
}

/// The least moves that are left, once the load has entered a cell.
#[derive(Clone, Copy)]
struct Costs {
    /// If its next move is inwards: vertically, or horizontally. Each has its direction's bit.
    inwards: [(u16, u8); 2],
    /// If it strays first.
    straying: u16,
    /// If it has instead strayed to this cell, and goes inwards from here.
    after_straying: u16,
}

impl Costs {
    const HOME: Self = Self { inwards: [(0, 0); 2], straying: 0, after_straying: 0 };

    #[inline(always)]
    fn least(self) -> u16 {
        let [(vertically, _), (horizontally, _)] = self.inwards;
        vertically.min(horizontally).min(self.straying)
    }
}

struct Routes<'r> {
    space: &'r Space<'r>,
    home: Cell,
    costs: [Costs; MOST_CELLS],
    /// By cell: a bit for each direction that has a blank.
    blanks_beside: [u8; MOST_CELLS],
}

impl Routes<'_> {
    #[inline(always)]
    fn costs(&self, cell: Cell) -> Costs {
        self.costs[usize::from(cell) % MOST_CELLS]
    }

    /// The directions from a cell towards home, vertically and horizontally.
    #[inline(always)]
    fn inwards(&self, cell: Cell) -> [Option<Direction>; 2] {
        let grid = self.space.grid();
        let towards =
            |own: usize, home: usize, lower, higher| (own != home).then_some(if own > home { lower } else { higher });
        [
            towards(grid.row(cell), grid.row(self.home), Direction::Up, Direction::Down),
            towards(grid.column(cell), grid.column(self.home), Direction::Left, Direction::Right),
        ]
    }

    /// Fills in the costs of going inwards from a cell, and gives that after straying.
    #[inline(always)]
    fn find_entries(&mut self, cell: Cell) -> u16 {
        let mut costs = Costs { inwards: [(NO_ROUTE, 0); 2], straying: NO_ROUTE, after_straying: NO_ROUTE };
        for (cost, way) in costs.inwards.iter_mut().zip(self.inwards(cell)) {
            let Some(way) = way.filter(|&way| self.space.has_exit(cell, way)) else { continue };
            let entry = self.space.grid().step(cell, way);
            let rest = self.costs(entry);
            let is_blank = self.space.is_blank(entry);
            let helpers = self.blanks_beside[usize::from(entry) % MOST_CELLS] & !bit(way.opposite());
            let approach = |next: u8| if is_blank { 0 } else { APPROACH - u16::from(helpers & !next != 0) };
            let [vertically, horizontally] = rest.inwards.map(|(cost, next)| approach(next) + cost);
            *cost = (1 + vertically.min(horizontally).min(approach(0) + rest.straying), bit(way));
            costs.after_straying = costs.after_straying.min(1 + u16::from(!is_blank) + rest.least());
        }
        self.costs[usize::from(cell) % MOST_CELLS] = costs;
        costs.after_straying
    }

    /// Fills in the cost of straying from a cell. Any cell of the ring counts as at most two strayings away, and
    /// `cheapest` is the least cost after straying to one.
    #[inline(always)]
    fn find_straying(&mut self, cell: Cell, cheapest: u16) {
        let grid = self.space.grid();
        let radius = grid.manhattan(cell, self.home);
        let mut nearby = self.costs(cell).after_straying;
        for vertical in [Direction::Up, Direction::Down] {
            for horizontal in [Direction::Left, Direction::Right] {
                let diagonal = grid.beside(cell, vertical).and_then(|beside| grid.beside(beside, horizontal));
                if let Some(other) = diagonal.filter(|&other| grid.manhattan(other, self.home) == radius) {
                    nearby = nearby.min(self.costs(other).after_straying);
                }
            }
        }
        self.costs[usize::from(cell) % MOST_CELLS].straying = (2 + nearby).min(4 + cheapest);
    }
}
