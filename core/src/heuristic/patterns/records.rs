//! Finds a set's index record with one look-up for each of its bytes, for processors with caches.

use crate::base::slices::Masked;
use crate::enumerate::places::{MAX_CELLS, Set};
use crate::enumerate::rank::{MAX_TILES, choose};
use bytemuck::{Pod, Zeroable};

/// A byte's share of the record's offset: by its position, the members below it and its value. A byte that has
/// [`MAX_TILES`] members below it is empty, and has no share in any row.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Records([[[u32; 256]; MAX_TILES]; MAX_CELLS / 8]);

impl Records {
    /// Makes it ready for sets of up to so many places.
    pub(crate) fn fill(&mut self, places: usize, record_bytes: usize) {
        for (byte, shares) in self.0.iter_mut().enumerate().take(places.div_ceil(8)) {
            for (lower, shares) in shares.iter_mut().enumerate().take(8 * byte + 1) {
                shares[0] = 0;
                for value in 1..256usize {
                    let highest = value.ilog2() as usize;
                    let sets = choose(8 * byte + highest, lower + value.count_ones() as usize);
                    let share = sets.wrapping_mul(record_bytes as u32);
                    shares[value] = share.wrapping_add(*shares.masked(value ^ 1 << highest));
                }
            }
        }
    }

    /// The offset of the set's record in an index that starts at `record`.
    #[inline(always)]
    pub(crate) fn find<const PLACES: usize>(&self, mut record: u64, set: Set) -> u64 {
        for (byte, shares) in self.0.iter().enumerate().take(PLACES.div_ceil(8)) {
            let lower = (set & ((1 << (8 * byte)) - 1)).count_ones() as usize;
            record += u64::from(shares.masked(lower)[usize::from((set >> (8 * byte)) as u8)]);
        }
        record
    }
}
