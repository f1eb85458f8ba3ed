//! Looks up many images, each after one move.
//!
//! It works in short passes over arrays. Those that only calculate compile to vector instructions, and those that read
//! tables have so few instructions that many cache misses overlap.

use super::lookup::{Edge, Lookup};
use super::overtaking::Overtaking;
use crate::base::cpu::prefetch;
use crate::base::slices::below;
use crate::enumerate::places::{MAX_CELLS, Set};
use crate::table::single::catalogue::{Image, MOST_IMAGES, SYMMETRIES};
use crate::table::single::entry::{self, PHASE_OFFSET, record_bytes, region_byte, region_in_byte, slack_lost};
use bytemuck::{Pod, Zeroable};
use core::ops::Range;

/// The look-ups that one vector instruction works on.
const LANES: usize = 8;

/// An array is a little longer than it need be. Otherwise all would start at one offset in their pages, and the
/// processor would take a load from one to depend on a store to another.
const LENGTH: usize = MOST_IMAGES + 10 * LANES;

/// A set is kept in words of this many places.
const WORD: usize = u32::BITS as usize;

/// An image's position, but for its set: from the lowest bits up, its [`Image`], its order and its
/// [phase](PHASE_OFFSET).
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Slot(u32);

const ORDER_AT: u32 = MOST_IMAGES.ilog2();
const PHASE_AT: u32 = u32::BITS - 2;

impl Slot {
    pub(super) fn new(image: Image, order: u16, distance: u32) -> Self {
        Self(u32::from(image) | u32::from(order) << ORDER_AT | distance.wrapping_add(PHASE_OFFSET) << PHASE_AT)
    }

    #[inline(always)]
    fn stored(self) -> usize {
        self.0 as usize % MOST_IMAGES / SYMMETRIES
    }

    #[inline(always)]
    fn symmetry(self) -> usize {
        self.0 as usize % SYMMETRIES
    }

    #[inline(always)]
    fn order(self) -> u16 {
        (self.0 >> ORDER_AT) as u16
    }

    #[inline(always)]
    fn phase(self) -> u32 {
        self.0 >> PHASE_AT
    }

    /// After a move that gives the group this order, and changes its distance by one less than `loss`.
    #[inline(always)]
    fn after(self, order: u32, loss: u32) -> Self {
        let rest = self.0 & !(u32::from(u16::MAX) << ORDER_AT);
        Self((rest | order << ORDER_AT).wrapping_add(loss.wrapping_sub(1) << PHASE_AT))
    }
}

/// Up to [`MOST_IMAGES`] look-ups, by number. Each call's `PLACES` is the most that the puzzle may have.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Looks {
    /// The image's position before the move, and after it once the look-up is done.
    sets: [[u32; LENGTH]; MAX_CELLS / WORD],
    slots: [Slot; LENGTH],
    /// The blank's place times four plus its direction, on the board; and that move as the image shows it.
    moves: [u8; LENGTH],
    edges: [Edge; LENGTH],
    /// Where [`Overtaking`] has the new order, and then that order.
    orders: [u32; LENGTH],
    /// The offset of the index record, in bytes.
    records: [u64; LENGTH],
    /// The offset in bits of the order's first entry, and then of the entry itself.
    entries: [u64; LENGTH],
    /// The table's byte that has the entry.
    bytes: [u32; LENGTH],
    /// The slack that the move loses: 2 if it leads further from the goal, and otherwise 0.
    pub(crate) losses: [u8; LENGTH],
}

/// The numbers below `count`, and those up to a whole number of lanes. What a pass makes of the latter is never read.
#[inline(always)]
fn in_lanes(count: usize) -> Range<usize> {
    0..count.next_multiple_of(LANES).min(MOST_IMAGES)
}

impl Looks {
    /// Enters an image of which a tile is moved by `step`: the blank's place times four, plus its direction.
    #[inline(always)]
    pub(crate) fn enter<const PLACES: usize>(&mut self, number: usize, (set, slot): (Set, Slot), step: u8) {
        let number = below::<MOST_IMAGES>(number);
        for (word, sets) in self.sets.iter_mut().enumerate().take(PLACES.div_ceil(WORD)) {
            sets[number] = (set >> (WORD * word)) as u32;
        }
        self.slots[number] = slot;
        self.moves[number] = step;
    }

    #[inline(always)]
    pub(crate) fn position<const PLACES: usize>(&self, number: usize) -> (Set, Slot) {
        let number = below::<MOST_IMAGES>(number);
        let words = self.sets.iter().enumerate().take(PLACES.div_ceil(WORD));
        let set = words.fold(0, |set, (word, sets)| set | Set::from(sets[number]) << (WORD * word));
        (set, self.slots[number])
    }

    /// Does the first `count` look-ups, unless the table is damaged.
    #[inline(never)]
    pub(crate) fn run<const PLACES: usize>(&mut self, lookup: &Lookup, count: usize) -> Option<()> {
        lookup.cpu.run(
            #[inline(always)]
            move || self.take_passes::<PLACES>(&{ *lookup }, count.min(MOST_IMAGES)),
        )
    }

    #[inline(always)]
    fn take_passes<const PLACES: usize>(&mut self, lookup: &Lookup, count: usize) -> Option<()> {
        self.find_edges(lookup, count);
        self.move_tiles::<PLACES>(count);
        self.find_records::<PLACES>(lookup, count);
        self.find_orders(lookup, count);
        self.find_entries(lookup, count)?;
        self.read_entries(lookup, count)?;
        self.find_losses(count);
        Some(())
    }

    #[inline(always)]
    fn find_edges(&mut self, lookup: &Lookup, count: usize) {
        for number in 0..count {
            self.edges[number] = lookup.maps.edges[usize::from(self.moves[number])][self.slots[number].symmetry()];
        }
    }

    #[inline(always)]
    fn move_tiles<const PLACES: usize>(&mut self, count: usize) {
        for number in in_lanes(count) {
            let edge = self.edges[number];
            let mut ranks = (0, 0);
            for (word, sets) in self.sets.iter_mut().enumerate().take(PLACES.div_ceil(WORD)) {
                let first = (WORD * word) as u32;
                let only = |place: u32| 1u32.unbounded_shl(place.wrapping_sub(first));
                let rank = |set: u32, place: u32| set.unbounded_shr(place.saturating_sub(first)).count_ones();
                ranks.0 += rank(sets[number], edge.source());
                sets[number] ^= only(edge.source()) ^ only(edge.target());
                ranks.1 += rank(sets[number], edge.target());
            }
            self.orders[number] = Overtaking::index(self.slots[number].order(), ranks);
        }
    }

    #[inline(always)]
    fn find_records<const PLACES: usize>(&mut self, lookup: &Lookup, count: usize) {
        for number in 0..count {
            let (set, slot) = self.position::<PLACES>(number);
            let record = lookup.maps.records.find::<PLACES>(lookup.maps.index_at[slot.stored()], set);
            self.records[number] = record;
            // A record may lie across two lines of the cache.
            prefetch(lookup.bytes, record as usize);
            prefetch(lookup.bytes, (record as usize).wrapping_add(record_bytes(PLACES) - 1));
        }
    }

    #[inline(always)]
    fn find_orders(&mut self, lookup: &Lookup, count: usize) {
        for number in 0..count {
            let order = lookup.overtaking.order_at(self.orders[number]);
            let stored = self.slots[number].stored();
            self.orders[number] = order.into();
            self.entries[number] =
                lookup.maps.entries_at[stored] + entry::first_of_order(order, lookup.maps.rows[stored]);
        }
    }

    #[inline(always)]
    fn find_entries(&mut self, lookup: &Lookup, count: usize) -> Option<()> {
        // This takes in some bytes after a record, of which the list of splits alone has enough.
        const SPAN: usize = record_bytes(MAX_CELLS);
        let last_record = lookup.bytes.len().checked_sub(SPAN)?;
        for number in 0..count {
            let record = Some(self.records[number] as usize).filter(|&record| record <= last_record)?;
            let (first_row, regions) = lookup.bytes.get(record..)?.first_chunk::<SPAN>()?.split_first_chunk()?;
            let blank = below::<MAX_CELLS>(self.edges[number].source());
            let region = region_in_byte(*regions.get(region_byte(blank))?, blank);
            self.entries[number] += u64::from(u32::from_le_bytes(*first_row)) + u64::from(region);
            prefetch(lookup.bytes, (self.entries[number] / 8) as usize);
        }
        Some(())
    }

    #[inline(always)]
    fn read_entries(&mut self, lookup: &Lookup, count: usize) -> Option<()> {
        for number in 0..count {
            self.bytes[number] = (*lookup.bytes.get((self.entries[number] / 8) as usize)?).into();
        }
        Some(())
    }

    #[inline(always)]
    fn find_losses(&mut self, count: usize) {
        for number in in_lanes(count) {
            let slot = self.slots[number];
            let loss = slack_lost(self.bytes[number] as u8, self.entries[number], slot.phase());
            self.losses[number] = loss as u8;
            self.slots[number] = slot.after(self.orders[number], loss);
        }
    }
}
