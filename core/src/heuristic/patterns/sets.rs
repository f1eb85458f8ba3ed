//! Operations on sets of places, with short cuts for the small sets that 32-bit processors mostly meet.

use crate::enumerate::places::{Place, Set};
use crate::enumerate::rank::{MAX_TILES, rank_set};
use bytemuck::Pod;
use core::ops::{BitAnd, BitXor};

/// A set of places in as few bits as will do.
pub(crate) trait Bits: Pod + Eq + Into<Set> + BitXor<Output = Self> + BitAnd<Output = Self> {
    fn truncate(set: Set) -> Self;
    fn only(place: Place) -> Self;
    fn less_one(self) -> Self;
    /// Removes the lowest place, if there is one.
    fn take_lowest(&mut self) -> Option<Place>;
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
            fn less_one(self) -> Self {
                self.wrapping_sub(1)
            }

            #[inline(always)]
            fn take_lowest(&mut self) -> Option<Place> {
                let lowest = core::num::NonZero::new(*self)?.trailing_zeros();
                *self &= self.less_one();
                Some(lowest as Place)
            }
        }
    )*};
}
impl_bits!(u16 u32 u64);

/// What a byte of a set adds to its rank, if it starts at the place `first` with so many members `below` it.
const fn share(byte: usize, first: usize, mut below: usize) -> u16 {
    let (mut rank, mut bit) = (0, 0);
    while bit < 8 {
        if byte >> bit & 1 != 0 {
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

#[repr(C)]
struct Shares {
    /// The low byte's share, and its number of members modulo [`MAX_TILES`]. With that many, the high byte has none.
    low: [[u8; 2]; 256],
    /// By the low byte's members.
    high: [[u16; 256]; MAX_TILES],
}

static SHARES: Shares = {
    let mut shares = Shares { low: [[0; 2]; 256], high: [[0; 256]; MAX_TILES] };
    let mut index = 0;
    while index < 256 * MAX_TILES {
        let (below, byte) = (index / 256, index % 256);
        shares.high[below][byte] = share(byte, 8, below);
        shares.low[byte] = [share(byte, 0, 0) as u8, (byte.count_ones() as usize % MAX_TILES) as u8];
        index += 1;
    }
    shares
};

/// [`rank_set`], by two look-ups for up to 16 places.
#[inline(always)]
pub(super) fn rank(set: impl Into<Set>) -> u32 {
    #[inline(never)]
    fn rank_large(set: Set) -> u32 {
        rank_set(set)
    }
    let set = set.into();
    if set >> 16 != 0 {
        return rank_large(set);
    }
    let [share, below] = SHARES.low[set as usize % 256];
    u32::from(share) + u32::from(SHARES.high[usize::from(below) % MAX_TILES][set as usize / 256 % 256])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_look_ups_rank_every_small_set() {
        let mut sets = (0..1 << 17).filter(|set: &Set| set.count_ones() as usize <= MAX_TILES);
        assert!(sets.all(|set| rank(set) == rank_set(set)));
    }
}
