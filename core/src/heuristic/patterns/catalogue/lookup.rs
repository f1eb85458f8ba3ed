//! The look-up of one image after one move, in three steps. Each asks for the memory that the next one reads.

use super::super::Records;
use super::overtaking::Overtaking;
use crate::base::cpu::prefetch;
use crate::base::slices::{Masked, below};
use crate::enumerate::places::{MAX_CELLS, Place, Places, Set, members, only};
use crate::table::single::catalogue::{Image, Layout, MOST_IMAGES, MOST_STORED, PlaceMap, SYMMETRIES};
use crate::table::single::entry::{self, PHASE_OFFSET, record_bytes, region_byte, region_in_byte, slack_lost};
use bytemuck::{Pod, Zeroable};

/// An image's position, but for its set.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Slot {
    /// Its [`Image`], below its [phase](PHASE_OFFSET) in the top two bits.
    tag: u16,
    order: u16,
}

const PHASE_AT: u32 = 14;

impl Slot {
    pub(super) fn new(image: Image, order: u16, distance: u32) -> Self {
        Self { tag: image | (distance as u16).wrapping_add(PHASE_OFFSET as u16) << PHASE_AT, order }
    }

    #[inline(always)]
    fn image(self) -> usize {
        usize::from(self.tag) % MOST_IMAGES
    }
}

/// One move of the blank, as one symmetry shows it: the places that the tile leaves and reaches.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Edge {
    from: Place,
    to: Place,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Stored {
    /// In bits.
    entries_at: u64,
    index_at: u64,
    rows: u64,
    _padding: u64,
}

/// What is fixed for a table.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Maps {
    /// By the blank's place times four, plus its direction.
    edges: [[Edge; SYMMETRIES]; 4 * MAX_CELLS],
    stored: [Stored; MOST_STORED],
    records: Records<512>,
}

/// A look-up under way.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Look {
    /// The offset of what it reads next: the index record's in bytes, then the entry's in bits.
    offset: u64,
    /// The image's position after the move, with the phase that it had before until the last step.
    pub(crate) set: Set,
    pub(crate) slot: Slot,
    blank: u32,
}

impl Maps {
    pub(super) fn fill(&mut self, places: &Places, layout: &Layout, place_maps: &[PlaceMap]) {
        self.records.fill(MAX_CELLS, record_bytes(places.count()));
        for (number, stored) in self.stored.iter_mut().enumerate().take(layout.stored()) {
            let group = layout.group(number);
            let entries_at = (group.bits_at as u64).wrapping_mul(8);
            let index_at = group.index_at as u64;
            *stored = Stored { entries_at, index_at, rows: group.rows.into(), _padding: 0 };
        }
        for blank in members(places.all) {
            for (direction, source) in places.steps(blank).into_iter().enumerate() {
                for (edge, place_map) in
                    self.edges.masked_mut(4 * usize::from(blank) + direction).iter_mut().zip(place_maps)
                {
                    *edge = Edge { from: place_map.apply(source), to: place_map.apply(blank) };
                }
            }
        }
    }
}

/// The table's bytes from its body on, with their maps. A step that gives `None` has found them damaged.
#[derive(Clone, Copy)]
pub(crate) struct Lookup<'a> {
    pub(crate) bytes: &'a [u8],
    pub(super) maps: &'a Maps,
    pub(super) overtaking: Overtaking<'a>,
}

impl Lookup<'_> {
    /// Starts on an image of which a tile moves along `edge`.
    #[inline(always)]
    pub(crate) fn locate<const PLACES: usize>(&self, (before, slot): (Set, Slot), edge: u8) -> Look {
        let Edge { from, to } = self.maps.edges[usize::from(edge)][slot.image() % SYMMETRIES];
        let set = before ^ only(from) ^ only(to);
        let ranks = (before.wrapping_shr(from.into()).count_ones(), set.wrapping_shr(to.into()).count_ones());
        let slot = Slot { order: self.overtaking.after(slot.order, ranks), ..slot };
        let offset = self.maps.records.find::<PLACES>(self.maps.stored[slot.image() / SYMMETRIES].index_at, set);
        prefetch(self.bytes, offset as usize);
        Look { offset, set, slot, blank: from.into() }
    }

    #[inline(always)]
    pub(crate) fn fetch(&self, look: &mut Look) -> Option<()> {
        let (record, stored) = (look.offset as usize, &self.maps.stored[look.slot.image() / SYMMETRIES]);
        // This takes in some bytes after the record, of which the list of splits alone has enough.
        let (first, regions) =
            self.bytes.get(record..record.wrapping_add(record_bytes(MAX_CELLS)))?.split_first_chunk()?;
        let region = region_in_byte(*regions.get(region_byte(below::<MAX_CELLS>(look.blank)))?, look.blank as usize);
        let row = u64::from(u32::from_le_bytes(*first)) + u64::from(region);
        look.offset = stored.entries_at + entry::first_of_order(look.slot.order, stored.rows) + row;
        prefetch(self.bytes, (look.offset / 8) as usize);
        Some(())
    }

    /// Gives the slot its new phase, and tells the slack that the move loses: 2 if it leads further from the goal, and
    /// otherwise 0.
    #[inline(always)]
    pub(crate) fn finish(&self, look: &mut Look) -> Option<u8> {
        let byte = *self.bytes.get((look.offset / 8) as usize)?;
        let tag = u32::from(look.slot.tag);
        let loss = slack_lost(byte, look.offset, tag >> PHASE_AT);
        // The distance changes by one less than the loss, and adding 3 takes one off modulo 4.
        look.slot.tag = (tag + ((loss + 3) << PHASE_AT)) as u16;
        Some(loss as u8)
    }
}
