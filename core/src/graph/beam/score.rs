//! How promising a board is. A lower score is better, and it is no bound.
//!
//! A move changes only a few of its terms:
//! - each tile's distance from home, which grows faster than the distance so that no tile is left behind;
//! - the *strain* between neighbouring tiles, which is how far they are from standing as in the goal;
//! - pairs of tiles that are in their homes' line, in the wrong order.
//!
//! The *pull* is added afresh for each board: how far the blank is from the nearest and the farthest tile that is astray.

use super::weights::{FRACTION_BITS, Weights};
use crate::base::arena::Arena;
use crate::base::slices::{Access, split};
use crate::puzzle::grid::{ANY, BLANK, Cell, Direction, Move};
use crate::puzzle::tokens::{NONE, Space};

/// Beyond this distance a tile's cost grows evenly.
const STEEPEST: i32 = 8;

/// The farthest that a tile counts as lying outwards from its home.
const MOST_OUTWARDS: i32 = 6;

/// The row and column of a kind that has no single home. No grid has so many.
const NO_HOME: [u8; 2] = [u8::MAX; 2];

/// The strain of two kinds as neighbours in each direction. Its low bit tells whether they conflict in one line.
type Strains = [i8; 4];

pub(super) struct Scores<'a> {
    /// For each kind and cell: twice the cost, plus 1 if it is astray. Only differences count, so it may wrap.
    /// The blanks' row is the background's.
    costs: &'a mut [i16],
    /// For each two kinds.
    strains: &'a mut [Strains],
    /// For each kind, the row and column of its one home; or else [`NO_HOME`].
    homes: &'a mut [[u8; 2]],
    weights: &'a Weights,
}

/// The tiles that are astray, as far as the pull depends on them.
pub(super) struct Strays {
    /// The greatest of row + column, of row − column, and of the negatives of both.
    extremes: [i32; 4],
    /// The one that is nearest to a blank, and that distance.
    nearest: (usize, Cell),
}

#[inline(always)]
fn weigh(terms: &[(i32, i32)]) -> i32 {
    terms.iter().map(|(weight, measure)| weight * measure).sum::<i32>() >> FRACTION_BITS
}

#[inline(always)]
fn diagonals(space: &Space, cell: Cell) -> [i32; 4] {
    let row = space.grid().row(cell) as i32;
    let column = space.grid().column(cell) as i32;
    [row + column, row - column, -row - column, column - row]
}

/// One of the two directions at a right angle.
#[inline(always)]
fn across(way: Direction) -> Direction {
    Direction::from_bits(way as usize ^ 1)
}

fn row_and_column(space: &Space, cell: Cell) -> [u8; 2] {
    [space.grid().row(cell) as u8, space.grid().column(cell) as u8]
}

/// How far one row and column lies from another, in each [`Direction`].
fn offsets(from: [u8; 2], to: [u8; 2]) -> [i32; 4] {
    let down = i32::from(to[0]) - i32::from(from[0]);
    let right = i32::from(to[1]) - i32::from(from[1]);
    [-down, -right, right, down]
}

impl<'a> Scores<'a> {
    /// The bytes of the tables, and of the scratch to fill them.
    pub(super) fn size(space: &Space) -> usize {
        Arena::measure(|arena| {
            Scores::layout(arena, space, &Weights::FITTED);
            arena.take::<u16>(Self::scratch_len(space))
        })
    }

    pub(super) fn scratch_len(space: &Space) -> usize {
        2 * space.puzzle.cells()
    }

    pub(super) fn layout(arena: &mut Arena<'a>, space: &Space, weights: &'a Weights) -> Self {
        let kinds = space.outline.kinds;
        Self {
            costs: arena.take(kinds.saturating_mul(space.puzzle.cells())),
            strains: arena.take(kinds * kinds),
            homes: arena.take(kinds),
            weights,
        }
    }

    /// Fills one kind's tables. Kind 0 comes first.
    pub(super) fn prepare(&mut self, space: &Space, kind: usize, scratch: &mut [u16]) {
        if kind == 0 {
            for (home, &kind) in self.homes.iter_mut().zip(space.kinds.iter()) {
                let has_home = kind.is_single() && kind.label != BLANK;
                *home = if has_home { row_and_column(space, space.home(kind)) } else { NO_HOME };
            }
        }
        self.fill_costs(space, kind, scratch);
        for other in 0..self.homes.len() {
            let strains = self.strains_between(self.homes.at(kind), self.homes.at(other));
            self.strains.put(kind * self.homes.len() + other, strains);
        }
    }

    fn fill_costs(&mut self, space: &Space, kind: usize, scratch: &mut [u16]) {
        let puzzle = &space.puzzle;
        let label = if kind == 0 { space.outline.background } else { space.kinds.at(kind).label };
        let is_free = |cell| puzzle.is_free(cell) || puzzle.goal().at(cell) == ANY;
        let names_label = |cell| puzzle.goal().at(cell) == label && !is_free(cell);
        let is_named = (0..puzzle.cells() as Cell).any(names_label);
        let is_home = |cell| if is_named { names_label(cell) } else { is_free(cell) };
        let (distances, queue) = split(scratch, puzzle.cells());
        flood(space, &is_home, distances, queue);
        for (cell, &distance) in (0..).zip(distances.iter()) {
            let cost = match self.homes.at(kind) {
                _ if distance == 0 => 0,
                _ if !is_named => weigh(&[(self.weights.unnamed, distance.into())]),
                NO_HOME => weigh(&[(self.weights.distance, distance.into())]),
                home => self.cost_of_single(space, home, cell, distance.into()),
            };
            let is_astray = is_named && distance > 0;
            self.costs.put(kind * puzzle.cells() + usize::from(cell), (2 * cost + i32::from(is_astray)) as i16);
        }
    }

    /// The cost of a tile that has one home, on a cell that is `distance` steps from there.
    fn cost_of_single(&self, space: &Space, home: [u8; 2], cell: Cell, distance: i32) -> i32 {
        let closed_sides = |cell| Direction::ALL.into_iter().filter(move |&way| !space.has_exit(cell, way));
        let home_borders = closed_sides(space.grid().cell(home[0].into(), home[1].into())).count() as i32;
        let offsets = offsets(home, row_and_column(space, cell));
        let outwards = closed_sides(cell).map(|way| offsets[way as usize].clamp(0, MOST_OUTWARDS)).sum();
        let steep = distance.min(STEEPEST);
        let weights = self.weights;
        weigh(&[
            (weights.distance, distance),
            (weights.square, steep * (2 * distance - steep - 1)),
            (weights.astray, 1),
            (weights.diagonal, offsets[0].abs().min(offsets[1].abs())),
            (weights.home_borders, home_borders),
            (weights.home_borders_by_distance, home_borders * distance),
            (weights.outwards, outwards),
        ])
    }

    fn strains_between(&self, home: [u8; 2], other_home: [u8; 2]) -> Strains {
        if home == NO_HOME || other_home == NO_HOME {
            return [0; 4];
        }
        let offsets = offsets(home, other_home);
        Direction::ALL.map(|way| {
            let ahead = offsets[way as usize];
            let aside = offsets[across(way) as usize].abs();
            // In half steps: the longer side and half of the shorter is close to the diagonal.
            let stretch = (ahead - 1).abs().max(aside) + (ahead - 1).abs() + aside;
            let half_points = weigh(&[
                (self.weights.neighbours, 2),
                (self.weights.stretch, stretch.min(2 * STEEPEST)),
                (self.weights.stretched, 2 * i32::from(stretch > 0)),
                (self.weights.passing, 2 * i32::from(ahead < 0)),
            ]);
            let points = (half_points >> 1).clamp(i8::MIN.into(), i8::MAX.into()) as i8;
            let is_conflict = ahead < 0 && aside == 0;
            points & !1 | i8::from(is_conflict)
        })
    }

    /// The change that a move will make, in which the blank goes `way`.
    #[inline(always)]
    pub(super) fn change(&self, space: &Space, step: Move, way: Direction) -> i32 {
        let grid = space.grid();
        let kinds = self.homes.len();
        let kind_at =
            |cell: Cell| space.kind_of.get(usize::from(space.occupants.at(cell))).map_or(0, |&kind| usize::from(kind));
        let kind = kind_at(step.source);
        let cost = |cell: Cell| self.costs.at(kind * grid.cells() + usize::from(cell)) & !1;
        let mut change = i32::from(cost(step.target).wrapping_sub(cost(step.source))) >> 1;
        if self.homes.at(kind) == NO_HOME {
            return change;
        }
        let [row, column] = self.homes.at(kind).map(usize::from);
        let strains = self.strains.span(kind * kinds..(kind + 1) * kinds);
        let strain = |cell: Cell, side: Direction| i32::from(strains.at(kind_at(cell))[side as usize]);
        let across = across(way);
        let around = |cell: Cell, onwards: Direction| {
            let exits = space.exits.at(cell);
            let one =
                |side: Direction| if exits >> side as u8 & 1 == 1 { strain(grid.step(cell, side), side) } else { 0 };
            one(onwards) + one(across) + one(across.opposite())
        };
        change += around(step.target, way.opposite()) - around(step.source, way);
        let (line, length, back) = if way.is_vertical() {
            (row, grid.width(), Direction::Left)
        } else {
            (column, grid.height(), Direction::Up)
        };
        let is_in_line = |cell| line == if way.is_vertical() { grid.row(cell) } else { grid.column(cell) };
        let (cell, sign) = if is_in_line(step.target) { (step.target, 1) } else { (step.source, -1) };
        if is_in_line(cell) {
            let mut other = if way.is_vertical() { grid.cell(line, 0) } else { line as Cell };
            let mut count = 0;
            for _ in 0..length {
                count += strain(other, if other < cell { back } else { back.opposite() }) & 1;
                other = grid.step(other, back.opposite());
            }
            change += sign * count * (self.weights.conflict >> FRACTION_BITS);
        }
        change
    }

    #[inline(always)]
    pub(super) fn strays(&self, space: &Space, blank: Cell) -> Strays {
        let mut strays = Strays { extremes: diagonals(space, blank), nearest: (usize::MAX, blank) };
        for (&cell, &kind) in space.cells.iter().zip(space.kind_of.iter()).skip(space.blanks()) {
            if self.costs.at(usize::from(kind) * space.puzzle.cells() + usize::from(cell)) & 1 == 1 {
                strays.extremes.iter_mut().zip(diagonals(space, cell)).for_each(|(most, own)| *most = own.max(*most));
                strays.nearest = strays.nearest.min((space.grid().manhattan(cell, blank), cell));
            }
        }
        strays
    }

    /// The pull, once the blank has gone to `cell`.
    #[inline(always)]
    pub(super) fn pull(&self, space: &Space, strays: &Strays, cell: Cell) -> i32 {
        let farthest =
            strays.extremes.iter().zip(diagonals(space, cell)).fold(0, |most, (far, own)| most.max(far - own));
        let nearest = space.grid().manhattan(strays.nearest.1, cell).max(1) as i32;
        weigh(&[(self.weights.nearest, nearest), (self.weights.farthest, farthest)])
    }
}

/// Finds each cell's distance from the nearest home, round walls.
fn flood(space: &Space, is_home: &dyn Fn(Cell) -> bool, distances: &mut [u16], queue: &mut [Cell]) {
    let mut count = 0usize;
    let mut done = 0;
    for (cell, distance) in (0..).zip(distances.iter_mut()) {
        *distance = if is_home(cell) { 0 } else { NONE };
        queue.put(count, cell);
        count += usize::from(*distance == 0);
    }
    while done < count {
        let cell = queue.at(done);
        done += 1;
        for next in space.neighbours(cell) {
            if distances.at(next) == NONE {
                distances.put(next, distances.at(cell) + 1);
                queue.put(count, next);
                count += 1;
            }
        }
    }
}
