//! What the ranking of boards measures, and how much each measure counts. A lower score is better.
//!
//! A score adds up:
//! - a *cost* for each tile's cell, which grows faster than its distance from home, so that no tile is left behind;
//! - linear conflicts, counted per pair;
//! - a *strain* for two neighbouring tiles whose homes do not lie as they do, and the same for neighbouring homes;
//! - an entry of the *pair table* for two tiles that touch, or whose homes touch, by the [`bearing`]s of both. Tiles
//!   that must go the same way travel cheaply together, while tiles that must pass each other are dear.
//!
//! The files in `weights/` are written by `bench/src/bin/fit.rs`. The weights were fitted together, so one alone says
//! little. Of two boards in a beam, the one with 32 points less is about e times as likely to lead to the solution.

use crate::base::slices::Access;

/// The bearing of a blank, and of identical tiles. It has no points with any other.
pub(crate) const NO_BEARING: u8 = 0;
/// That of the tiles which the goal does not name.
pub(crate) const UNNAMED_BEARING: u8 = 1;
pub(crate) const WALL_BEARING: u8 = 8;
/// The part of a bearing, for rows or for columns, of a tile that is in its home's line.
pub(crate) const IN_LINE: u8 = 4;

/// Where a cell lies from a tile's home, up to three cells each way: three bits for the row and three for the column.
pub(crate) fn bearing(down: i32, right: i32) -> u8 {
    ((down.clamp(-3, 3) + 4) << 3 | (right.clamp(-3, 3) + 4)) as u8
}

/// Whether it is one that [`bearing`] gives, and so that of a tile with one home.
#[inline(always)]
pub(crate) fn is_offset(bearing: u8) -> bool {
    bearing > WALL_BEARING && !bearing.is_multiple_of(8)
}

/// The eight neighbours of a cell, as rows down and columns to the right.
pub(crate) const RING: [(i32, i32); 8] = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

/// The pair table has a row for each bearing. A row has 64 entries for each neighbour of the tile's cell, and then, in
/// its second half, for each neighbour of its home.
pub(crate) const PAIR_ROW: usize = 2 * RING.len() * 64;
/// With room after the last row, so that any byte can index a neighbour's entries unchecked.
pub(crate) const PAIR_TABLE: usize = 64 * PAIR_ROW + 256;

/// The numbers of the terms. Each of the later ones is the first of several, of which a pair has one.
pub(crate) const CONFLICT: usize = 0;
const DISTANCE: usize = 1;
const SQUARES: usize = 2;
const PRODUCT: usize = 3;
const DETOUR: usize = 4;
const REMOTENESS: usize = 6;
pub(crate) const NEAR_HOME: usize = 8;
pub(crate) const STRETCH: usize = NEAR_HOME + 16;
const STRAIN_DETOUR: usize = STRETCH + 1;
const NEAR_NEIGHBOUR: usize = STRAIN_DETOUR + 1;
const BESIDE_WALLS: usize = NEAR_NEIGHBOUR + 18;
const CORRIDOR: usize = BESIDE_WALLS + 18;
pub(crate) const AMONG_UNNAMED: usize = CORRIDOR + 4;
pub(crate) const TERMS: usize = AMONG_UNNAMED + 2;

/// Two cells: a tile's home, and another.
#[derive(Clone, Copy, Default)]
pub(crate) struct Journey {
    pub(crate) down: i32,
    pub(crate) right: i32,
    /// The steps between them, round walls.
    pub(crate) distance: i32,
    /// The steps from the home to a blank's, if walls are known.
    pub(crate) remoteness: i32,
    /// For each of the two, 1 if walls are known and it is in no open 2×2 square.
    pub(crate) in_corridor: [i32; 2],
    /// The share of the window's cells that the goal leaves free, in sixteenths.
    pub(crate) free_share: i32,
}

impl Journey {
    /// The terms of the cost of a tile that stands on the other cell, each with its amount in sixteenths.
    pub(crate) fn cost_terms(self) -> [(usize, i32); 12] {
        let rows = self.down.abs();
        let columns = self.right.abs();
        let detour = (self.distance - rows - columns).min(12);
        let remoteness = self.remoteness.min(14);
        let near = 4 * rows.min(columns).min(3) + rows.max(columns).min(3);
        [
            (DISTANCE, 16 * self.distance),
            (SQUARES, 4 * (rows * rows + columns * columns)),
            (PRODUCT, 4 * rows * columns),
            (DETOUR, 8 * detour),
            (DETOUR + 1, 2 * detour * self.distance.min(24)),
            (REMOTENESS, 2 * remoteness * self.distance.min(1)),
            (REMOTENESS + 1, remoteness * self.distance),
            (NEAR_HOME + near as usize, 16),
            (CORRIDOR, 16 * self.in_corridor[0] * self.distance),
            (CORRIDOR + 1, 16 * self.in_corridor[0] * self.distance.min(1)),
            (CORRIDOR + 2, 16 * self.in_corridor[1] * self.distance.min(4)),
            (AMONG_UNNAMED, self.free_share * self.distance),
        ]
    }

    /// The term that is added to the cost of an unnamed tile, whose home is the nearest free cell.
    pub(crate) fn unnamed_term(self) -> (usize, i32) {
        (AMONG_UNNAMED + 1, self.free_share * self.distance)
    }

    /// The terms of the strain between the tiles with these two homes, when the second is on the side `way` of the
    /// first. Taken from the other tile, they are the same.
    pub(crate) fn strain_terms(self, way: usize) -> [(usize, i32); 5] {
        let offsets = [-self.down, -self.right, self.right, self.down];
        let ahead = offsets[way % 4];
        let aside = offsets[(way ^ 1) % 4].abs();
        let slip = (ahead - 1).abs();
        let in_corridors = self.in_corridor[0] + self.in_corridor[1];
        // The longer side and 3/8 of the shorter is close to the diagonal.
        let stretch = (8 * slip.max(aside) + 3 * slip.min(aside)).min(64);
        let apart = if self.distance == 1 { slip } else { 1 + self.distance.min(4) };
        [
            (STRETCH, stretch),
            (CORRIDOR + 3, stretch * in_corridors),
            (STRAIN_DETOUR, 8 * (self.distance - ahead.abs() - aside).min(6)),
            (NEAR_NEIGHBOUR + (3 * (ahead.clamp(-2, 3) + 2) + aside.min(2)) as usize, 16),
            (BESIDE_WALLS + (6 * in_corridors + apart) as usize, 16),
        ]
    }
}

/// The weight of each term in quarters of a point, as two bytes with the low one first. Then come the pair table's
/// entries that symmetry does not give, if it has one.
#[derive(Clone, Copy)]
pub(crate) struct Weights(pub(crate) &'static [u8]);

impl Weights {
    /// For any puzzle, in little code and memory.
    pub(crate) const PLAIN: Self = Self(include_bytes!("weights/plain.bin"));
    pub(crate) const SINGLE: Self = Self(include_bytes!("weights/single.bin"));
    pub(crate) const MULTI: Self = Self(include_bytes!("weights/multi.bin"));
    pub(crate) const WALLED: Self = Self(include_bytes!("weights/walled.bin"));

    /// The points for some terms.
    #[inline(never)]
    pub(crate) fn weigh(self, terms: &[(usize, i32)]) -> i32 {
        let weight = |term: usize| i32::from(i16::from_le_bytes([self.0.at(2 * term), self.0.at(2 * term + 1)]));
        terms.iter().fold(32, |sum: i32, &(term, amount)| sum.wrapping_add(weight(term).wrapping_mul(amount))) >> 6
    }

    pub(crate) fn has_strain(self) -> bool {
        self.weigh(&[(STRETCH, 64)]) != 0
    }

    pub(crate) fn has_pairs(self) -> bool {
        self.0.len() > 2 * TERMS
    }

    pub(crate) fn fill_pair_table(self, table: &mut [i8]) {
        table.fill(0);
        each_pair_entry(&mut |entry, weight| table.put(entry, self.0.at(2 * TERMS + weight) as i8));
    }
}

/// Tells `visit` each entry of the pair table with the number of its weight. Entries have the same weight if they are
/// the same after turning or mirroring the board, or from the other tile's side.
pub(crate) fn each_pair_entry(visit: &mut dyn FnMut(usize, usize)) {
    let bearings =
        || (0..64).filter(|&bearing| is_offset(bearing) || [UNNAMED_BEARING, WALL_BEARING].contains(&bearing));
    let mut weight = 0;
    // A diagonal and a straight neighbour stand for all.
    for (down, right) in [(-1, -1), (-1, 0)] {
        for (first, second) in bearings().flat_map(|first| bearings().map(move |second| (first, second))) {
            let image = |symmetry: u8| {
                let (first, second, sign) = if symmetry < 8 { (first, second, 1) } else { (second, first, -1) };
                let turned = |bearing: u8| {
                    let (down, right) = turn(symmetry, i32::from(bearing / 8) - 4, i32::from(bearing % 8) - 4);
                    usize::from(if is_offset(bearing) { self::bearing(down, right) } else { bearing })
                };
                let (down, right) = turn(symmetry, sign * down, sign * right);
                let place = (3 * down + right + 4) as usize;
                (place - usize::from(place > 4), turned(first), turned(second))
            };
            if (1..16).all(|symmetry| image(symmetry) >= image(0)) {
                for (side, first, second) in (0..16).map(image) {
                    visit(first * PAIR_ROW + 64 * side + second, weight);
                    visit(first * PAIR_ROW + PAIR_ROW / 2 + 64 * side + second, weight + 1);
                }
                weight += 2;
            }
        }
    }
}

/// One of the eight symmetries of a square, by its low three bits.
fn turn(symmetry: u8, down: i32, right: i32) -> (i32, i32) {
    let down = if symmetry & 1 == 0 { down } else { -down };
    let right = if symmetry & 2 == 0 { right } else { -right };
    if symmetry & 4 == 0 { (down, right) } else { (right, down) }
}
