//! Reads the table for many look-ups at once: first their index records, and then their entries.
//!
//! Each loop has so few instructions that the processor reaches many loads ahead, and their cache misses overlap.

use crate::base::cpu::prefetch;
use crate::table::single::entry::{FIRST_ROW_BYTES, REGIONS_PER_WORD, region_in_word};
use core::ops::Range;

/// The look-ups that one vector instruction works on. An array has room for so many after the last.
pub(crate) const LANES: usize = 8;

/// The entries that are read in one turn of their loop.
const UNROLLED: usize = LANES / 2;

/// The numbers below `count`, and those up to a whole number of lanes. What a pass makes of the latter means nothing.
#[inline(always)]
pub(crate) fn in_lanes<const MOST: usize>(count: usize) -> Range<usize> {
    0..count.next_multiple_of(LANES).min(MOST)
}

/// Turns the offset of each of the first `count` index records, in bytes, into that of its entry, in bits, and reads
/// the byte that has the entry. It gives nothing if the table is damaged.
///
/// `look` gives a look-up's [first entry](crate::table::single::entry::first_of_order), counted from the start of the
/// body, and its blank's [`region_bit`](crate::table::single::entry::region_bit). A record is read in whole words, as
/// if the puzzle had `PLACES` places, so the body must have a few bytes after its last.
#[inline(always)]
pub(crate) fn run<const PLACES: usize, const LENGTH: usize>(
    body: &[u8],
    offsets: &mut [u64; LENGTH],
    bytes: &mut [u8; LENGTH],
    count: usize,
    look: impl Fn(usize) -> (u64, u8),
) -> Option<()> {
    find_entries::<PLACES, LENGTH>(body, offsets, count, look)?;
    read_entries(body, offsets, bytes, count)
}

#[inline(always)]
fn find_entries<const PLACES: usize, const LENGTH: usize>(
    body: &[u8],
    offsets: &mut [u64; LENGTH],
    count: usize,
    look: impl Fn(usize) -> (u64, u8),
) -> Option<()> {
    let words = PLACES.div_ceil(REGIONS_PER_WORD);
    let span = FIRST_ROW_BYTES + words * size_of::<u64>();
    let last_record = body.len().checked_sub(span)?;
    for number in 0..count.min(LENGTH) {
        let offset = offsets.get_mut(number)?;
        let (first_entry, region_bit) = look(number);
        let record = Some(*offset as usize).filter(|&record| record <= last_record)?;
        let (first_row, regions) = body.get(record..)?.get(..span)?.split_first_chunk()?;
        let word = regions.as_chunks().0.get(usize::from(region_bit) / u64::BITS as usize % words)?;
        let row = u64::from(u32::from_le_bytes(*first_row)) + region_in_word(u64::from_le_bytes(*word), region_bit);
        *offset = first_entry + row;
        prefetch(body, (*offset / 8) as usize);
    }
    Some(())
}

#[inline(always)]
fn read_entries<const LENGTH: usize>(
    body: &[u8],
    offsets: &mut [u64; LENGTH],
    bytes: &mut [u8; LENGTH],
    count: usize,
) -> Option<()> {
    *offsets.get_mut(count..)?.first_chunk_mut()? = [0; UNROLLED];
    let turns = bytes.as_chunks_mut::<UNROLLED>().0.iter_mut().zip(offsets.as_chunks::<UNROLLED>().0);
    for (bytes, offsets) in turns.take(count.div_ceil(UNROLLED)) {
        for (byte, offset) in bytes.iter_mut().zip(offsets) {
            *byte = *body.get((offset / 8) as usize)?;
        }
    }
    Some(())
}
