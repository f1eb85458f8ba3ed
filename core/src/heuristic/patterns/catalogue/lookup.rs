//! The look-up of one image after one move, in three steps. Each asks for the memory that the next one reads.

use super::super::Records;
use crate::base::bytes::field;
use crate::base::cpu::prefetch;
use crate::base::slices::{Masked, below};
use crate::enumerate::places::{MAX_CELLS, NOWHERE, Place, Places, Set, members, only};
use crate::enumerate::rank::MAX_TILES;
use crate::table::single::catalogue::{Image, Layout, MOST_IMAGES, MOST_STORED, SYMMETRIES, Turning};
use bytemuck::{Pod, Zeroable};

/// A tile in one split: its group there times [`MAX_TILES`], plus its number in that group. The last has the number
/// `MAX_TILES - 1`, whatever the group's size.
pub(crate) type Role = u8;

/// An image's position, but for its set: its order in the high half; then its [`Image`]; and in the low two bits its
/// *phase*, the distance plus three, whose bit 1 the table holds for a move that leads nearer.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Slot(u32);

impl Slot {
    pub(super) fn new(image: Image, order: u16, distance: u32) -> Self {
        Self(u32::from(order) << 16 | u32::from(image) << 2 | (distance + 3) & 3)
    }

    #[inline(always)]
    fn image(self) -> usize {
        below::<MOST_IMAGES>(self.0 as u16 >> 2)
    }

    /// After a move that loses so much slack: 2 if it leads further from the goal, and otherwise 0.
    #[inline(always)]
    pub(crate) fn after(self, loss: u8) -> Self {
        Self(self.0 & !3 | self.0.wrapping_add(u32::from(loss) + 3) & 3)
    }
}

/// What an order gains as a tile of this number passes one with a role, counted from the mover's own group.
static GAINS: [[u16; 256]; MAX_TILES] = {
    let (mut gains, mut weight, mut earlier) = ([[0; 256]; MAX_TILES], 1u16, MAX_TILES - 1);
    while earlier > 0 {
        earlier -= 1;
        weight *= (MAX_TILES - 1 - earlier) as u16;
        let mut later = earlier + 1;
        while later < MAX_TILES {
            (gains[earlier][later], gains[later][earlier]) = (weight, weight.wrapping_neg());
            later += 1;
        }
    }
    gains
};

/// One move of the blank, as one symmetry shows it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Edge {
    /// The tile's two places.
    flip: Set,
    /// The board's places that the tile passes, padded with its own.
    passed: [Place; 7],
    /// The place that it leaves, and the top bit if that is the higher.
    from: u8,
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
    records: Records,
}

/// A look-up under way.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Look {
    /// The offset of what it reads next: the index record's in bytes, then the entry's in bits.
    offset: u64,
    /// The image's position after the move, with the phase that it had before.
    pub(crate) set: Set,
    pub(crate) slot: Slot,
    blank: u32,
}

impl Maps {
    pub(super) fn fill(&mut self, places: &Places, layout: &Layout, turnings: &[Turning], record_bytes: usize) {
        self.records.fill(MAX_CELLS, record_bytes);
        for (number, stored) in self.stored.iter_mut().enumerate().take(layout.stored()) {
            let group = layout.group(number);
            let (entries_at, index_at) = ((group.bits_at as u64).wrapping_mul(8), group.index_at as u64);
            *stored = Stored { entries_at, index_at, rows: group.rows.into(), _padding: 0 };
        }
        for blank in members(places.all) {
            for (direction, source) in places.neighbours(blank).into_iter().enumerate() {
                // An edge that would leave the grid leads back to the blank.
                let source = if source == NOWHERE { blank } else { source };
                for (edge, turning) in
                    self.edges.masked_mut(4 * usize::from(blank) + direction).iter_mut().zip(turnings)
                {
                    let (from, to) = (turning.apply(source), turning.apply(blank));
                    let is_passed = |&other: &Place| (from.min(to) + 1..from.max(to)).contains(&turning.apply(other));
                    let sense = u8::from(from > to) << 7;
                    *edge = Edge { flip: only(from) ^ only(to), passed: [source; 7], from: from | sense };
                    edge.passed.iter_mut().zip(members(places.all).filter(is_passed)).for_each(|(slot, it)| *slot = it);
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
}

impl Lookup<'_> {
    /// Starts on an image whose tile, with this role, moves along `edge` and passes at most `PASS` places.
    #[inline(always)]
    pub(crate) fn locate<const PLACES: usize, const PASS: usize>(
        &self,
        (set, slot): (Set, Slot),
        (edge, role): (u8, Role),
        role_at: impl Fn(Place) -> Role,
    ) -> Look {
        let edge = &self.maps.edges[usize::from(edge)][slot.image() % SYMMETRIES];
        let (gains, group) = (&GAINS[usize::from(role) % MAX_TILES], role & !(MAX_TILES as u8 - 1));
        let passed = edge.passed.iter().take(PASS).map(|&place| gains[usize::from(role_at(place) ^ group)]);
        let (gain, sense) = (passed.fold(0, u16::wrapping_add), (i16::from(edge.from as i8) >> 15) as u16);
        let slot = Slot(slot.0.wrapping_add(u32::from((gain ^ sense).wrapping_sub(sense)) << 16));
        let set = set ^ edge.flip;
        let offset = self.maps.records.find::<PLACES>(self.maps.stored[slot.image() / SYMMETRIES].index_at, set);
        prefetch(self.bytes, offset as usize);
        Look { offset, set, slot, blank: u32::from(edge.from % 64) }
    }

    #[inline(always)]
    pub(crate) fn fetch(&self, look: &mut Look) -> Option<()> {
        let (record, stored) = (look.offset as usize, &self.maps.stored[look.slot.image() / SYMMETRIES]);
        let region = self.bytes.get(record.wrapping_add(4 + look.blank as usize / 2))? >> (look.blank % 2 * 4) & 15;
        let row = u64::from(u32::from_le_bytes(field(self.bytes, record)?)) + u64::from(region);
        look.offset = stored.entries_at + u64::from(look.slot.0 >> 16) * stored.rows + row;
        prefetch(self.bytes, (look.offset / 8) as usize);
        Some(())
    }

    /// The slack that the move loses.
    #[inline(always)]
    pub(crate) fn loss(&self, look: &Look) -> Option<u8> {
        let byte = u32::from(*self.bytes.get((look.offset / 8) as usize)?);
        Some(((byte << 1 >> (look.offset % 8) ^ look.slot.0) & 2) as u8)
    }
}
