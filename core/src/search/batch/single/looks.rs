//! A batch's look-ups in one view, from their index records to the slack that they lose.

use super::maps::Look;
use super::position::Position;
use crate::base::slices::{Masked, below};
use crate::enumerate::places::Set;
use crate::heuristic::reads::{self, LANES};
use crate::search::batch::survivors::ROOM;
use crate::table::single::entry::slack_lost;
use bytemuck::{Pod, Zeroable};

/// A few values may be written past the last look-up's.
const LENGTH: usize = ROOM + LANES;

/// Each fact has an array of its own, by the look-up's number, so that one instruction reaches it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Looks {
    /// The group that moves: its slot's number, and its [`Position`], which has the parent's phase until it is read.
    pub(super) slots: [u8; ROOM],
    words: [u64; ROOM],
    sets: [Set; ROOM],
    /// What [`reads`] works on.
    offsets: [u64; LENGTH],
    region_bits: [u8; ROOM],
    bytes: [u8; LENGTH],
    /// The slack that the move may lose, and what it does: 2 if it leads further from the goal, and otherwise 0.
    pub(super) spares: [u8; LENGTH],
    pub(super) losses: [u8; ROOM],
}

impl Looks {
    #[inline(always)]
    pub(super) fn enter<P: Position>(&mut self, number: usize, look: &Look<P>) {
        let number = below::<ROOM>(number);
        self.slots[number] = look.slot;
        self.words[number] = look.position.word();
        if !P::IS_ONE_WORD {
            self.sets[number] = look.position.set();
        }
        self.offsets[number] = look.record;
        self.region_bits[number] = look.region_bit;
    }

    #[inline(always)]
    pub(super) fn position<P: Position>(&self, number: u8) -> P {
        P::from_parts(*self.words.masked(number), *self.sets.masked(number))
    }

    /// The slack that is left to spare after a move.
    #[inline(always)]
    pub(super) fn left(&self, number: u8) -> u8 {
        self.spares[usize::from(number)] - self.losses[usize::from(number)]
    }

    /// Does the first `count` look-ups, unless the table is damaged.
    #[inline(always)]
    pub(super) fn run<P: Position, const PLACES: usize>(&mut self, body: &[u8], count: usize) -> Option<()> {
        let Self { words, offsets, region_bits, bytes, losses, .. } = self;
        let without_set = |word: u64| P::from_parts(word, 0);
        let look = |number: usize| (without_set(*words.masked(number)).first_entry(), *region_bits.masked(number));
        reads::run::<PLACES, LENGTH>(body, offsets, bytes, count, look)?;
        for number in reads::in_lanes::<ROOM>(count) {
            let position = without_set(words[number]);
            let loss = slack_lost(bytes[number], offsets[number], position.phase());
            losses[number] = loss as u8;
            words[number] = position.after(loss).word();
        }
        Some(())
    }
}
