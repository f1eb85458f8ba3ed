//! Finds a set's index record with one look-up for each few of its bits, for processors with caches.

use crate::base::slices::Masked;
use crate::enumerate::places::Set;
use crate::enumerate::rank::{MAX_TILES, choose};
use bytemuck::{Pod, Zeroable};

/// The share of the record's offset for each *piece* of a set, which has so many values: by its position, the members
/// below it and its value. A piece that has [`MAX_TILES`] members below it is empty, and has no share in any row.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Records<const VALUES: usize, const PIECES: usize>([[[u32; VALUES]; MAX_TILES]; PIECES]);

impl<const VALUES: usize, const PIECES: usize> Records<VALUES, PIECES> {
    const BITS: usize = VALUES.ilog2() as usize;

    /// Makes it ready for sets of up to so many places.
    pub(crate) fn fill(&mut self, places: usize, record_bytes: usize) {
        for (first, shares) in (0..PIECES).map(|piece| piece * Self::BITS).zip(&mut self.0) {
            for (lower, shares) in shares.iter_mut().enumerate().take(first + 1) {
                shares[0] = 0;
                for value in 1..1usize << places.saturating_sub(first).min(Self::BITS) {
                    let highest = value.ilog2() as usize;
                    let sets = choose(first + highest, lower + value.count_ones() as usize);
                    let share = sets.wrapping_mul(record_bytes as u32);
                    *shares.masked_mut(value) = share.wrapping_add(*shares.masked(value ^ 1 << highest));
                }
            }
        }
    }

    /// The offset of the set's record in an index that starts at `record`.
    #[inline(always)]
    pub(crate) fn find<const PLACES: usize>(&self, mut record: u64, set: Set) -> u64 {
        for (piece, shares) in self.0.iter().enumerate().take(PLACES.div_ceil(Self::BITS)) {
            let lower = (set & ((1 << (Self::BITS * piece)) - 1)).count_ones() as usize;
            record += u64::from(shares[lower % MAX_TILES][(set >> (Self::BITS * piece)) as usize % VALUES]);
        }
        record
    }
}
