//! Operations on sets of places, with short cuts for the small sets that 32-bit processors mostly meet.

use crate::enumerate::places::{MAX_CELLS, Place, Set};
use crate::enumerate::rank::{MAX_TILES, rank_set};
use bytemuck::Pod;
use core::ops::{BitAnd, BitXor, Sub};

/// A set of places in as few bits as will do.
pub(crate) trait Bits: Pod + Ord + Into<Set> + BitXor<Output = Self> + BitAnd<Output = Self> {
    fn truncate(set: Set) -> Self;
    fn only(place: Place) -> Self;
    /// The lowest place of a set that has one.
    fn lowest(self) -> u32;
}

macro_rules! impl_bits {
    ($($integer:ty)*) => {$(
        impl Bits for $integer {
            #[inline(always)]
            fn truncate(set: Set) -> Self {
                debug_assert!(set == Set::from(set as Self));
                set as Self
            }

            #[inline(always)]
            fn only(place: Place) -> Self {
                1 << place
            }

            #[inline(always)]
            fn lowest(self) -> u32 {
                self.trailing_zeros()
            }
        }
    )*};
}
impl_bits!(u16 u32 u64);

/// How many places a puzzle may have. A 32-bit processor is much faster with few.
pub(crate) trait Size {
    type Set: Bits + Sub<Output = Self::Set>;
    const PLACES: usize;

    /// A place as an index.
    #[inline(always)]
    fn index(place: Place) -> usize {
        debug_assert!(usize::from(place) < Self::PLACES);
        usize::from(place) % Self::PLACES
    }
}

pub(crate) enum FewPlaces {}

impl Size for FewPlaces {
    type Set = u32;
    const PLACES: usize = 16;
}

pub(crate) enum AnyPlaces {}

impl Size for AnyPlaces {
    type Set = Set;
    const PLACES: usize = MAX_CELLS;
}

/// What some places of a set add to its rank, if they start at the place `first` with so many members `below` them.
const fn share(bits: usize, first: usize, mut below: usize) -> u16 {
    let (mut rank, mut bit) = (0, 0);
    while bits >> bit != 0 {
        if bits >> bit & 1 != 0 {
            below += 1;
            let (mut ways, mut taken) = (1, 0);
            while taken < below && ways > 0 {
                ways = ways * (first + bit - taken) / (taken + 1);
                taken += 1;
            }
            rank += ways;
        }
        bit += 1;
    }
    rank as u16
}

/// Sixteen places are split so that the shares take the least flash, and the low one fits in a byte.
const LOW: usize = 10;
const HIGH: usize = 16 - LOW;

#[repr(C)]
struct Shares {
    low: [u8; 1 << LOW],
    /// By the size of the whole set modulo [`MAX_TILES`], which tells how many members lie below the high places.
    high: [[u16; MAX_TILES]; 1 << HIGH],
}

static SHARES: Shares = {
    let mut shares = Shares { low: [0; 1 << LOW], high: [[0; MAX_TILES]; 1 << HIGH] };
    let mut low = 0;
    while low < 1 << LOW {
        shares.low[low] = share(low, 0, 0) as u8;
        low += 1;
    }
    let mut index = 0;
    while index < MAX_TILES << HIGH {
        let high = index / MAX_TILES;
        let size = index % MAX_TILES + 1;
        if let Some(below) = size.checked_sub(high.count_ones() as usize) {
            shares.high[high][size % MAX_TILES] = share(high, LOW, below);
        }
        index += 1;
    }
    shares
};

/// [`rank_set`] of a set of `size` places, by two look-ups if they are among the first 16.
#[inline(always)]
pub(super) fn rank<Z: Size>(set: Z::Set, size: u8) -> u32 {
    #[inline(never)]
    fn rank_large(set: Set) -> u32 {
        rank_set(set)
    }
    let set: Set = set.into();
    debug_assert!(set.count_ones() == size.into());
    if Z::PLACES > 16 && set >> 16 != 0 {
        return rank_large(set);
    }
    let low = SHARES.low[set as usize % (1 << LOW)];
    let high = SHARES.high[(set as usize >> LOW) % (1 << HIGH)][usize::from(size) % MAX_TILES];
    u32::from(low) + u32::from(high)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_look_ups_rank_every_small_set() {
        let mut sets = (1..1 << 17).filter(|set: &Set| set.count_ones() as usize <= MAX_TILES);
        assert!(sets.all(|set| rank::<AnyPlaces>(set, set.count_ones() as u8) == rank_set(set)));
    }
}
