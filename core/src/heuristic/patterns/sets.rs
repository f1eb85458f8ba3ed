//! Operations on sets of places, with short cuts for the small sets that 32-bit processors mostly meet.

use crate::enumerate::places::{MAX_CELLS, Place, Set};
use crate::enumerate::rank::{MAX_TILES, rank_set};
use bytemuck::Pod;
use core::ops::{BitAnd, BitXor, Sub};

/// A set of places in as few bits as will do.
pub(crate) trait Bits: Pod + Eq + Into<Set> + BitXor<Output = Self> + BitAnd<Output = Self> {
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

/// Where [`rank_sized`] takes a set's size: just above its places.
pub(super) const SIZE_AT: usize = LOW + HIGH;

#[repr(C)]
struct Shares {
    /// By the whole set's size modulo [`MAX_TILES`], above the high places. That tells how many members lie below them.
    high: [u16; MAX_TILES << HIGH],
    low: [u8; 1 << LOW],
}

static SHARES: Shares = {
    let mut shares = Shares { high: [0; MAX_TILES << HIGH], low: [0; 1 << LOW] };
    let mut index = 0;
    while index < MAX_TILES << HIGH {
        let high = index % (1 << HIGH);
        let size = if index >> HIGH == 0 { MAX_TILES } else { index >> HIGH };
        if let Some(below) = size.checked_sub(high.count_ones() as usize) {
            shares.high[index] = share(high, LOW, below);
        }
        index += 1;
    }
    let mut low = 0;
    while low < 1 << LOW {
        shares.low[low] = share(low, 0, 0) as u8;
        low += 1;
    }
    shares
};

/// [`rank_set`] by two look-ups, for a word with a set of the first 16 places, and its size at [`SIZE_AT`]. Only the
/// size's low three bits are read, and nothing above them.
#[inline(always)]
pub(super) fn rank_sized(word: u32) -> u32 {
    let word = word as usize;
    u32::from(SHARES.low[word % (1 << LOW)]) + u32::from(SHARES.high[(word >> LOW) % (MAX_TILES << HIGH)])
}

/// [`rank_set`] of a set of `size` places.
#[inline(always)]
pub(super) fn rank<Z: Size>(set: Z::Set, size: u8) -> u32 {
    #[inline(never)]
    fn rank_large(set: Set) -> u32 {
        rank_set(set)
    }
    let set: Set = set.into();
    if Z::PLACES > SIZE_AT && set >> SIZE_AT != 0 {
        return rank_large(set);
    }
    rank_sized(u32::from(size) << SIZE_AT | set as u32)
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
