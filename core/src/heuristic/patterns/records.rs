//! Finds a set's index record with one look-up for each few of its bits, for processors with caches.

use crate::base::slices::Masked;
use crate::enumerate::places::Set;
use crate::enumerate::rank::{MAX_TILES, choose};
use bytemuck::{Pod, Zeroable};

/// The share of the record's offset for each *piece* of a set, which has so many values: by its position, a row and its
/// value. The first piece has one row. A later one's is the number of members up to its end, modulo [`MAX_TILES`], so
/// all sets of a size read the same row of their last piece.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Records<const VALUES: usize, const PIECES: usize>([[[u32; VALUES]; MAX_TILES]; PIECES]);

impl<const VALUES: usize, const PIECES: usize> Records<VALUES, PIECES> {
    const BITS: usize = VALUES.ilog2() as usize;

    /// Makes it ready for sets of up to so many places.
    pub(crate) fn fill(&mut self, places: usize, record_bytes: usize) {
        for (first, rows) in (0..PIECES).map(|piece| piece * Self::BITS).zip(&mut self.0) {
            for (row, shares) in rows.iter_mut().enumerate().take(if first == 0 { 1 } else { MAX_TILES }) {
                shares[0] = 0;
                for value in 1..1usize << places.saturating_sub(first).min(Self::BITS) {
                    let count = value.count_ones() as usize;
                    // The first piece grows upwards from no members, and the others downwards from their row's.
                    let (member, rank) = match first {
                        0 => (value.ilog2(), count),
                        _ => (value.trailing_zeros(), (row + 1).wrapping_sub(count)),
                    };
                    let share = choose(first + member as usize, rank).wrapping_mul(record_bytes as u32);
                    *shares.masked_mut(value) = share.wrapping_add(*shares.masked(value ^ 1 << member));
                }
            }
        }
    }

    /// The offset of a set's record in an index that starts at `record`. The set has `size` members.
    #[inline(always)]
    pub(crate) fn find<const PLACES: usize>(&self, mut record: u64, set: Set, size: usize) -> u64 {
        let pieces = PLACES.div_ceil(Self::BITS);
        for (piece, rows) in self.0.iter().enumerate().take(pieces) {
            let row = match piece {
                0 => 0,
                _ if piece + 1 == pieces => size,
                _ => (set & ((1 << (Self::BITS * (piece + 1))) - 1)).count_ones() as usize,
            };
            let value = (set >> (Self::BITS * piece)) as usize % VALUES;
            record += u64::from(rows.as_flattened()[(row % MAX_TILES * VALUES) | value]);
        }
        record
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::arena::Arena;
    use crate::enumerate::rank::rank_set;
    use crate::testing::memory;

    fn check<const VALUES: usize, const PIECES: usize, const PLACES: usize>(places: usize) {
        const INDEX_AT: u64 = 1 << 40;
        const RECORD_BYTES: usize = 17;
        let mut arena = Arena::new(memory(2 * size_of::<Records<VALUES, PIECES>>()));
        let records = &mut arena.take::<Records<VALUES, PIECES>>(1)[0];
        records.fill(places, RECORD_BYTES);
        let mut random = fastrand::Rng::with_seed(1);
        // A share has 32 bits.
        let most_tiles = if places <= 32 { MAX_TILES } else { 6 };
        for size in (1..=most_tiles).cycle().take(2000) {
            let set = random.choose_multiple(0..places, size).iter().fold(0, |set, place| set | 1 << place);
            let expected = INDEX_AT + u64::from(rank_set(set)) * RECORD_BYTES as u64;
            assert_eq!(records.find::<PLACES>(INDEX_AT, set, size), expected, "{set:b}");
        }
    }

    #[test]
    fn a_record_lies_at_its_sets_rank() {
        check::<256, 8, 16>(16);
        check::<256, 8, 32>(20);
        check::<256, 8, 64>(64);
        check::<8192, 5, 26>(25);
        check::<8192, 5, 64>(25);
        check::<8192, 5, 64>(49);
    }
}
