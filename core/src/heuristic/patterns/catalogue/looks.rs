//! Looks up many images, each after one move.
//!
//! It works in short passes over arrays. Those that only calculate compile to vector instructions, and those that read
//! tables have so few instructions that many cache misses overlap.

use super::super::reads::{self, LANES};
use super::lookup::{Edge, Edges, Lookup};
use crate::base::cpu::prefetch;
use crate::base::slices::below;
use crate::enumerate::places::{MAX_CELLS, Place, Set};
use crate::enumerate::rank::MAX_TILES;
use crate::table::single::catalogue::{Image, MOST_IMAGES, SYMMETRIES};
use crate::table::single::entry::{self, PHASE_OFFSET, record_bytes, region_bit, slack_lost};
use bytemuck::{Pod, Zeroable};

/// An array is a little longer than it need be. Otherwise all would start at one offset in their pages, and the
/// processor would take a load from one to depend on a store to another.
const LENGTH: usize = MOST_IMAGES + 10 * LANES;

/// A set is kept in words of this many places.
const WORD: usize = u32::BITS as usize;

/// An image's position, but for its set: from the lowest bits up, its [`Image`], its order, its size modulo
/// [`MAX_TILES`] and its [phase](PHASE_OFFSET).
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Slot(u32);

const ORDER_AT: u32 = MOST_IMAGES.ilog2();
const SIZE_AT: u32 = ORDER_AT + u16::BITS;
const PHASE_AT: u32 = u32::BITS - 2;

impl Slot {
    pub(super) fn new(image: Image, size: u8, order: u16, distance: u32) -> Self {
        let size = u32::from(size) % MAX_TILES as u32;
        let phase = distance.wrapping_add(PHASE_OFFSET);
        Self(u32::from(image) | u32::from(order) << ORDER_AT | size << SIZE_AT | phase << PHASE_AT)
    }

    #[inline(always)]
    fn size(self) -> usize {
        (self.0 >> SIZE_AT) as usize % MAX_TILES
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
    /// The move, as the image shows it.
    edges: [Edge; LENGTH],
    /// Where [`Overtaking`](super::overtaking::Overtaking) has the new order, and then that order.
    orders: [u32; LENGTH],
    /// The offset in bits of the order's first entry.
    firsts: [u64; LENGTH],
    /// What [`reads`] works on.
    offsets: [u64; LENGTH],
    bytes: [u8; LENGTH],
    /// The slack that the move loses: 2 if it leads further from the goal, and otherwise 0.
    pub(crate) losses: [u8; LENGTH],
}

impl Looks {
    /// Enters an image of which a tile is moved along `edges`.
    #[inline(always)]
    pub(crate) fn enter<const PLACES: usize>(&mut self, number: usize, (set, slot): (Set, Slot), edges: &Edges) {
        let number = below::<MOST_IMAGES>(number);
        for (word, sets) in self.sets.iter_mut().enumerate().take(PLACES.div_ceil(WORD)) {
            sets[number] = (set >> (WORD * word)) as u32;
        }
        self.slots[number] = slot;
        self.edges[number] = edges[slot.symmetry()];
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
        self.move_tiles::<PLACES>(lookup, count);
        self.find_records::<PLACES>(lookup, count);
        self.find_orders(lookup, count);
        // The list of splits alone has enough bytes after the last record.
        let look = |number: usize| (self.firsts[number], region_bit(self.edges[number].source() as Place));
        reads::run::<PLACES, LENGTH>(lookup.bytes, &mut self.offsets, &mut self.bytes, count, look)?;
        self.find_losses(count);
        Some(())
    }

    #[inline(always)]
    fn move_tiles<const PLACES: usize>(&mut self, lookup: &Lookup, count: usize) {
        for number in reads::in_lanes::<MOST_IMAGES>(count) {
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
            self.orders[number] = lookup.overtaking.index(self.slots[number].order(), ranks);
        }
    }

    #[inline(always)]
    fn find_records<const PLACES: usize>(&mut self, lookup: &Lookup, count: usize) {
        for number in 0..count {
            let (set, slot) = self.position::<PLACES>(number);
            let record = lookup.maps.records.find::<PLACES>(lookup.maps.index_at[slot.stored()], set, slot.size());
            self.offsets[number] = record;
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
            self.firsts[number] =
                lookup.maps.entries_at[stored] + entry::first_of_order(order, lookup.maps.rows[stored]);
        }
    }

    #[inline(always)]
    fn find_losses(&mut self, count: usize) {
        for number in reads::in_lanes::<MOST_IMAGES>(count) {
            let slot = self.slots[number];
            let loss = slack_lost(self.bytes[number], self.offsets[number], slot.phase());
            self.losses[number] = loss as u8;
            self.slots[number] = slot.after(self.orders[number], loss);
        }
    }
}
