//! How promising a board is. A lower score is better, and it is no bound.
//!
//! A move changes only a few of its terms:
//! - each tile's distance from home, which grows faster than the distance so that no tile is left behind;
//! - the *strain* between neighbouring tiles, which is how far they are from standing as in the goal;
//! - pairs of tiles that are in their homes' line, in the wrong order.
//!
//! The *pull* is added afresh for each board: how far the blank is from the nearest and the farthest tile that is astray.

use super::super::space::{NONE, Space};
use crate::base::arena::Arena;
use crate::base::slices::{Access, split};
use crate::puzzle::grid::{ANY, Cell, Direction, Move};

// Weights, in sixteenths of a point. They were fitted together on random boards, so one alone says little.
const DISTANCE: i32 = 400;
const SQUARE: i32 = 42;
const ASTRAY: i32 = -250;
const DIAGONAL: i32 = -235;
const HOME_BORDERS: i32 = 45;
const HOME_BORDERS_BY_DISTANCE: i32 = 12;
const OUTWARDS: i32 = 72;
const UNNAMED: i32 = 385;
const NEIGHBOURS: i32 = -105;
const STRETCH: i32 = -8;
const STRETCHED: i32 = 30;
const PASSING: i32 = -25;
const CONFLICT: i32 = 760;
const NEAREST: i32 = 160;
const FARTHEST: i32 = 46;

/// Beyond this distance a tile's cost grows evenly.
const STEEPEST: i32 = 8;

/// The strain of two kinds as neighbours in each direction. Its low bit tells whether they conflict in one line.
type Strains = [i8; 4];

pub(super) struct Scores<'a> {
    /// For each kind and cell: twice the cost, plus 1 if it is astray. Only differences count, so it may wrap.
    /// The blanks' row is the background's.
    costs: &'a mut [i16],
    /// For each two kinds.
    strains: &'a mut [Strains],
    /// For each kind, the row and column of its one home; or else 255.
    homes: &'a mut [[u8; 2]],
}

/// The tiles that are astray, as far as the pull depends on them.
pub(super) struct Strays {
    /// The greatest of row + column, of row − column, and of the negatives of both.
    extremes: [i32; 4],
    /// The one that is nearest to a blank, and that distance.
    nearest: (usize, Cell),
}

fn weigh(terms: &[(i32, i32)]) -> i32 {
    terms.iter().map(|(weight, measure)| weight * measure).sum::<i32>() >> 4
}

#[inline(always)]
fn diagonals(space: &Space, cell: Cell) -> [i32; 4] {
    let (row, column) = (space.grid().row(cell) as i32, space.grid().column(cell) as i32);
    [row + column, row - column, -row - column, column - row]
}

impl<'a> Scores<'a> {
    pub(super) fn size(space: &Space) -> usize {
        Arena::measure(|arena| Scores::layout(arena, space))
    }

    pub(super) fn layout(arena: &mut Arena<'a>, space: &Space) -> Self {
        let kinds = space.outline.kinds;
        Self {
            costs: arena.take(kinds.saturating_mul(space.puzzle.cells())),
            strains: arena.take(kinds * kinds),
            homes: arena.take(kinds),
        }
    }

    /// Fills one kind's tables. `scratch` has two words for each cell.
    pub(super) fn prepare(&mut self, space: &Space, aims: &[[Cell; 2]], index: usize, scratch: &mut [u16]) {
        let (puzzle, grid, kind) = (&space.puzzle, space.grid(), space.kinds.at(index));
        let is_free = |cell| puzzle.is_free(cell) || puzzle.goal().at(cell) == ANY;
        let spot = |cell: Cell| [grid.row(cell) as u8, grid.column(cell) as u8];
        if index == 0 {
            for (home, kind) in self.homes.iter_mut().zip(space.kinds.iter()) {
                let is_tile = kind.is_single() && kind.tokens().start > 0;
                *home = if is_tile { spot(aims.at(kind.tokens().start)[0]) } else { [u8::MAX; 2] };
            }
        }
        let label = if index == 0 { space.outline.background } else { kind.label };
        let is_named = (0..).zip(puzzle.goal()).any(|(cell, &other)| other == label && !is_free(cell));
        let is_home = |cell| if is_named { puzzle.goal().at(cell) == label && !is_free(cell) } else { is_free(cell) };
        let (distances, queue) = split(scratch, grid.cells());
        flood(space, &is_home, distances, queue);
        let (home, home_cell) = (self.homes.at(index), aims.at(kind.tokens().start)[0]);
        let offsets = |[row, column]: [u8; 2]| {
            let (down, right) = (i32::from(row) - i32::from(home[0]), i32::from(column) - i32::from(home[1]));
            [-down, -right, right, down]
        };
        for (cell, &distance) in (0..).zip(distances.iter()) {
            let (distance, offsets) = (i32::from(distance), offsets(spot(cell)));
            let (steep, borders) = (distance.min(STEEPEST), 4 - space.exits.at(home_cell).count_ones() as i32);
            let outwards = (0..4usize).filter(|way| space.exits.at(cell) >> way & 1 == 0);
            let cost = match home {
                _ if distance == 0 => 0,
                _ if !is_named => weigh(&[(UNNAMED, distance)]),
                [u8::MAX, _] => weigh(&[(DISTANCE, distance)]),
                _ => weigh(&[
                    (DISTANCE, distance),
                    (SQUARE, steep * (2 * distance - steep - 1)),
                    (ASTRAY, 1),
                    (DIAGONAL, offsets[0].abs().min(offsets[1].abs())),
                    (HOME_BORDERS, borders),
                    (HOME_BORDERS_BY_DISTANCE, borders * distance),
                    (OUTWARDS, outwards.map(|way| offsets.at(way).clamp(0, 6)).sum()),
                ]),
            };
            self.costs
                .put(index * grid.cells() + usize::from(cell), (2 * cost + i32::from(is_named && distance > 0)) as i16);
        }
        for (other, &theirs) in self.homes.iter().enumerate() {
            let (offsets, mut strains) = (offsets(theirs), [0; 4]);
            for (way, strain) in strains.iter_mut().enumerate().filter(|_| home[0] != u8::MAX && theirs[0] != u8::MAX) {
                let (ahead, aside) = (offsets.at(way), offsets.at(way ^ 1).abs());
                // The longer side and half of the shorter is close to the diagonal.
                let stretch = (ahead - 1).abs().max(aside) + (ahead - 1).abs() + aside;
                let points = weigh(&[
                    (NEIGHBOURS, 2),
                    (STRETCH, stretch.min(2 * STEEPEST)),
                    (STRETCHED, 2 * i32::from(stretch > 0)),
                    (PASSING, 2 * i32::from(ahead < 0)),
                ]);
                *strain = ((points >> 1).clamp(-128, 127) as i8 & !1) | i8::from(ahead < 0 && aside == 0);
            }
            self.strains.put(index * self.homes.len() + other, strains);
        }
    }

    /// The change that a move will make, in which the blank goes `way`.
    #[inline(always)]
    pub(super) fn change(&self, space: &Space, step: Move, way: Direction) -> i32 {
        let (grid, kinds) = (space.grid(), self.homes.len());
        let kind_at =
            |cell: Cell| space.kind_of.get(usize::from(space.occupants.at(cell))).map_or(0, |&kind| usize::from(kind));
        let kind = kind_at(step.source);
        let cost = |cell: Cell| self.costs.at(kind * grid.cells() + usize::from(cell)) & !1;
        let mut change = i32::from(cost(step.target).wrapping_sub(cost(step.source))) >> 1;
        let [row, column] = self.homes.at(kind).map(usize::from);
        if row == u8::MAX.into() {
            return change;
        }
        let strains = self.strains.span(kind * kinds..(kind + 1) * kinds);
        let strain = |cell: Cell, side: Direction| i32::from(strains.at(kind_at(cell))[side as usize]);
        let across = Direction::from_bits(way as usize ^ 1);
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
            let (mut other, mut count) = (if way.is_vertical() { grid.cell(line, 0) } else { line as Cell }, 0);
            for _ in 0..length {
                count += strain(other, if other < cell { back } else { back.opposite() }) & 1;
                other = grid.step(other, back.opposite());
            }
            change += sign * count * (CONFLICT >> 4);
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
        (NEAREST * nearest + FARTHEST * farthest) >> 4
    }
}

/// Finds each cell's distance from the nearest home, round walls.
fn flood(space: &Space, is_home: &dyn Fn(Cell) -> bool, distances: &mut [u16], queue: &mut [Cell]) {
    let (mut count, mut done) = (0usize, 0);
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
