//! Where one group's tiles stand in one view, in as few words as the puzzle allows.

use crate::enumerate::places::Set;
use crate::enumerate::rank::MAX_TILES;
use crate::heuristic::Bits;
use crate::table::single::entry::PHASE_OFFSET;
use bytemuck::{Pod, Zeroable};

/// A position but for its set. From the lowest bits up: the group's size modulo [`MAX_TILES`], its
/// [phase](PHASE_OFFSET), and the offset in bits of its order's first entry.
pub(super) type Slot = u64;

const PHASE_AT: u32 = MAX_TILES.ilog2();
const ENTRY_AT: u32 = 16;

/// A phase starts in the middle of its bits, so that no search is deep enough to carry it out of them.
const MIDDLE_PHASE: Slot = 1 << (ENTRY_AT - PHASE_AT - 1);

pub(super) fn slot(size: u8, distance: u32, first_entry: u64) -> Slot {
    let phase = MIDDLE_PHASE + Slot::from(distance.wrapping_add(PHASE_OFFSET) % 4);
    let size = Slot::from(size) % MAX_TILES as Slot;
    first_entry << ENTRY_AT | phase << PHASE_AT | size
}

pub(super) trait Position: Pod {
    type Set: Bits;

    /// Whether the set lies below the slot in one *word*. Otherwise that has only the slot.
    const IS_ONE_WORD: bool;
    const SLOT_AT: u32 = if Self::IS_ONE_WORD { 8 * size_of::<Self::Set>() as u32 } else { 0 };

    fn from_parts(word: u64, set: Set) -> Self;

    fn word(self) -> u64;

    fn set(self) -> Set;

    /// With the two places of `flip` exchanged, and `gain` added to the word.
    fn changed(self, flip: Set, gain: u64) -> Self;

    fn new(set: Set, slot: Slot) -> Self {
        Self::from_parts(slot << Self::SLOT_AT | if Self::IS_ONE_WORD { set } else { 0 }, set)
    }

    #[inline(always)]
    fn slot(self) -> Slot {
        self.word() >> Self::SLOT_AT
    }

    /// The gain that moves the first entry on by so many.
    fn gain(entries: i64) -> u64 {
        (entries as u64) << (Self::SLOT_AT + ENTRY_AT)
    }

    #[inline(always)]
    fn size(self) -> usize {
        self.slot() as usize % MAX_TILES
    }

    #[inline(always)]
    fn phase(self) -> u32 {
        self.word() as u32 >> (Self::SLOT_AT + PHASE_AT)
    }

    #[inline(always)]
    fn first_entry(self) -> u64 {
        self.slot() >> ENTRY_AT
    }

    /// With the phase after a move that changes the distance by one less than `loss`.
    #[inline(always)]
    fn after(self, loss: u32) -> Self {
        self.changed(0, u64::from(loss).wrapping_sub(1) << (Self::SLOT_AT + PHASE_AT))
    }
}

/// For up to 16 places.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Narrow(u64);

impl Narrow {
    /// The longest body whose bits it can count.
    pub(super) const MOST_BODY_BYTES: usize = 1 << (u64::BITS - Self::SLOT_AT - ENTRY_AT - u8::BITS.ilog2());
}

impl Position for Narrow {
    type Set = u16;

    const IS_ONE_WORD: bool = true;

    #[inline(always)]
    fn from_parts(word: u64, _: Set) -> Self {
        Self(word)
    }

    #[inline(always)]
    fn set(self) -> Set {
        (self.0 as u16).into()
    }

    #[inline(always)]
    fn word(self) -> u64 {
        self.0
    }

    #[inline(always)]
    fn changed(self, flip: Set, gain: u64) -> Self {
        Self((self.0 ^ flip).wrapping_add(gain))
    }
}

/// For the places that `S` holds, and any table.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub(super) struct Wide<S> {
    slot: Slot,
    set: S,
}

impl<S: Bits> Position for Wide<S> {
    type Set = S;

    const IS_ONE_WORD: bool = false;

    #[inline(always)]
    fn from_parts(slot: Slot, set: Set) -> Self {
        Self { slot, set: S::truncate(set) }
    }

    #[inline(always)]
    fn set(self) -> Set {
        { self.set }.into()
    }

    #[inline(always)]
    fn word(self) -> u64 {
        self.slot
    }

    #[inline(always)]
    fn changed(self, flip: Set, gain: u64) -> Self {
        Self { slot: self.slot.wrapping_add(gain), set: self.set ^ S::truncate(flip) }
    }
}
