//! The byte layout of a group's index and entries, as `docs/table-format.md` gives it.
//!
//! A look-up has three steps. The set of places that the group's tiles occupy ranks a *record* of the index. The record
//! gives a *row*: its first, plus the number of the blank's region. The row and the tiles' *order* number an *entry*,
//! which is bit 1 of the group's distance.
//!
//! Four decoders take those steps, each shaped for its own loop: `Patterns`, `FewPatterns`, `Exact`, and `reads` for
//! the batched kernels. They all take the layout from here.

use crate::base::bytes::{read_u8, read_u32, write};
use crate::base::slices::Access;
use crate::enumerate::places::{Place, Set, members};
use crate::enumerate::rank::factorial;
use core::ops::Mul;

/// A record starts with its set's first row, as a little-endian number. Each place's region follows.
pub(crate) const FIRST_ROW_BYTES: usize = 4;

const REGION_BITS: usize = 4;
const REGIONS_PER_BYTE: usize = 8 / REGION_BITS;
pub(crate) const REGIONS_PER_WORD: usize = u64::BITS as usize / REGION_BITS;

/// The most regions that a record tells apart.
pub(crate) const MAX_REGIONS: u8 = 1 << REGION_BITS;
const REGION_MASK: u8 = MAX_REGIONS - 1;

/// A row is made of blocks, each with a bit for every order of the group's last four tiles.
pub(crate) const BLOCK_TILES: usize = 4;
pub(crate) const BLOCK_BYTES: usize = 3;
const BLOCK_ORDERS: u16 = 8 * BLOCK_BYTES as u16;

#[inline(always)]
pub(crate) const fn record_bytes(places: usize) -> usize {
    FIRST_ROW_BYTES + places.div_ceil(REGIONS_PER_BYTE)
}

/// The bytes that a group of `size` tiles has for each row.
pub(crate) fn row_bytes(size: usize) -> u16 {
    (factorial(size) / BLOCK_ORDERS).max(1) * BLOCK_BYTES as u16
}

/// The byte that has a place's region, counted from the end of a record's first row.
#[inline(always)]
pub(crate) fn region_byte(place: usize) -> usize {
    place / REGIONS_PER_BYTE
}

/// A place's region, from its [`region_byte`].
#[inline(always)]
pub(crate) fn region_in_byte(byte: u8, place: usize) -> u8 {
    byte >> (place % REGIONS_PER_BYTE * REGION_BITS) & REGION_MASK
}

/// The bit at which a place's region starts, counted as [`region_byte`] is. It is for a decoder that reads words.
#[inline(always)]
pub(crate) fn region_bit(place: Place) -> u8 {
    REGION_BITS as u8 * place
}

/// A place's region, from the little-endian word that has its [`region_bit`].
#[inline(always)]
pub(crate) fn region_in_word(word: u64, bit: u8) -> u64 {
    word.wrapping_shr(bit.into()) & u64::from(REGION_MASK)
}

/// The row that the record at offset `record` gives when the blank is at `blank`.
#[inline(always)]
pub(crate) fn row_at(body: &[u8], record: usize, blank: Place) -> u32 {
    let byte = read_u8(body, record.wrapping_add(FIRST_ROW_BYTES + region_byte(blank.into())));
    read_u32(body, record).wrapping_add(region_in_byte(byte, blank.into()).into())
}

/// Enters a region in its set's record, as the row that comes `number` after the set's first. Region 0 comes first.
pub(super) fn write_region(record: &mut [u8], first_row: usize, number: usize, region: Set) {
    if number == 0 {
        record.fill(0);
        return write(record, 0, &(first_row as u32).to_le_bytes());
    }
    for place in members(region).map(usize::from) {
        let at = FIRST_ROW_BYTES + region_byte(place);
        record.put(at, record.at(at) | (number as u8) << (place % REGIONS_PER_BYTE * REGION_BITS));
    }
}

/// The number of an order's first entry, among the bits of a group that has `rows` rows. Each row's follows in turn.
///
/// `N` is as narrow as the decoder's tables allow.
#[inline(always)]
pub(crate) fn first_of_order<N: From<u16> + Mul<Output = N>>(order: u16, rows: N) -> N {
    N::from(order) * rows
}

/// Whether a position with this entry, one move from one at distance `near`, is further from the goal.
///
/// A move changes a group's distance by exactly one, and the two distances that it may have differ in bit 1.
#[inline(always)]
pub(crate) fn is_further(entry: u32, near: u32) -> bool {
    entry == near.wrapping_add(1) >> 1 & 1
}

/// A position's *phase* is its distance plus this, which is one less modulo 4. So bit 1 of the phase is the entry of
/// any neighbour that is nearer the goal.
pub(crate) const PHASE_OFFSET: u32 = 3;

/// [`is_further`] for the batched decoders, as the slack that the move loses: 2 if it is, and otherwise 0.
///
/// `byte` is the table's byte that has the bit numbered `entry`, and `phase` is from before the move.
#[inline(always)]
pub(crate) fn slack_lost(byte: u8, entry: u64, phase: u32) -> u32 {
    (u32::from(byte) << 1 >> (entry as u32 % 8) ^ phase) & 2
}
