//! Numbers a group's positions: the set of places that it occupies, and the order of its tiles on them.

use super::places::{MAX_CELLS, Place, Set};
use crate::base::slices::Access;

/// The most tiles in a group. Their orders then fit in 16 bits.
pub(crate) const MAX_TILES: usize = 8;

/// `CHOOSE[n][k - 1]` is the number of ways to take `k` of `n`. All but the last fit in 32 bits.
static CHOOSE: [[u32; MAX_TILES]; MAX_CELLS + 1] = {
    let mut table = [[0u32; MAX_TILES]; MAX_CELLS + 1];
    let mut index = MAX_TILES;
    while index < (MAX_CELLS + 1) * MAX_TILES {
        let n = index / MAX_TILES;
        let k = index % MAX_TILES;
        table[n][k] = table[n - 1][k].saturating_add(if k == 0 { 1 } else { table[n - 1][k - 1] });
        index += 1;
    }
    table
};

/// The number of ways to take `k` (1 to [`MAX_TILES`]) of `n`.
#[inline(always)]
pub(crate) fn choose(n: usize, k: usize) -> u32 {
    debug_assert!(n < CHOOSE.len());
    CHOOSE.get(n).map_or(0, |row| row[k.wrapping_sub(1) % MAX_TILES])
}

pub(crate) fn factorial(n: usize) -> u16 {
    [1, 1, 2, 6, 24, 120, 720, 5040, 40320].at(n)
}

/// The number of smaller sets of the same size.
#[inline(always)]
pub(crate) fn rank_set(set: Set) -> u32 {
    let (mut rank, mut count) = (0u32, 0);
    // In halves, for the sake of 32-bit processors.
    for (mut bits, first) in [(set as u32, 0), ((set >> 32) as u32, 32)] {
        while bits != 0 {
            count += 1;
            rank = rank.wrapping_add(choose(first + bits.trailing_zeros() as usize, count));
            bits &= bits - 1;
        }
    }
    rank
}

/// The smallest set of a size.
pub(crate) fn first_set(size: usize) -> Set {
    (1 << (size % 64)) - 1
}

/// The next larger set of the same size, if `all` holds it (Gosper's method).
pub(crate) fn next_set(set: Set, all: Set) -> Option<Set> {
    let carried = set.checked_add(set & set.wrapping_neg())?;
    Some(carried | ((set ^ carried) >> 2).wrapping_shr(set.trailing_zeros())).filter(|&next| next <= all)
}

/// The Lehmer rank of tiles that stand on `places`: 0 when they stand in order.
pub(crate) fn rank_order(places: &[Place]) -> u16 {
    places.iter().enumerate().fold(0, |rank, (tile, place)| {
        let later = places.span(tile + 1..places.len());
        rank + later.iter().filter(|&other| other < place).count() as u16 * factorial(later.len())
    })
}

/// Fills `places` with the arrangement of `0..places.len()` that has the rank.
pub(crate) fn unrank_order(mut rank: u16, places: &mut [Place]) {
    let size = places.len();
    for tile in (0..size).rev() {
        let radix = ((size - tile) as u16).max(1);
        let digit = (rank % radix) as Place;
        rank /= radix;
        places.put(tile, digit);
        for later in places.span_mut(tile + 1..size) {
            *later += Place::from(*later >= digit);
        }
    }
}

/// What the order's rank gains, modulo 2^16, when tile number `mover` of a group passes tile `other` towards higher
/// places. Only the earlier tile's digit changes, by one.
#[inline(always)]
pub(crate) fn passing(size: u8, mover: u8, other: u8) -> u16 {
    let weight = factorial(usize::from(size - 1 - mover.min(other)));
    if mover < other { weight } else { weight.wrapping_neg() }
}
