//! What the kernel needs to find a child's entry in the table, worked out once.

use super::node::{Node, slot};
use super::{Bits, carve};
use crate::base::cpu::prefetch;
use crate::base::slices::Access;
use crate::enumerate::places::{NOWHERE, Place, members, only};
use crate::enumerate::rank::{MAX_TILES, choose, passing};
use crate::heuristic::{Patterns, VIEWS};
use crate::table::single::automaton::Automaton;
use bytemuck::{Pod, Zeroable};

/// One move of a blank, as one view sees it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub(super) struct Edge {
    /// The view's two places.
    flip: u64,
    /// The board's places that the tile passes in the view's order, padded with the blank's.
    passed: [Place; 7],
    /// The tile's place on the board, before and after.
    pub(super) source: Place,
    pub(super) target: Place,
    /// The first of the movers for this view and sense.
    movers: u8,
    /// The bit at which an index record's regions have that of the place that the tile leaves.
    region_at: u8,
    _padding: [u8; 13],
}

/// One tile, as it moves forwards or backwards in one view.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
struct Mover<const PLACES: usize> {
    /// What its group's order gains as it passes each tile.
    gains: [u16; PLACES],
    index_at: u64,
    /// In bits.
    entries_at: u64,
    rows: u64,
    slot: u64,
}

/// A group's position after a move.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub(super) struct Look<S> {
    /// The offset of its entry in bits, but for the row until [`Look::follow`] has added that.
    pub(super) entry: u64,
    /// The offset of its index record.
    record: u64,
    pub(super) set: S,
    pub(super) order: u16,
    pub(super) slot: u8,
    region_at: u8,
}

impl<S: Bits> Look<S> {
    /// Reads the index record, and gives the entry's offset in bits, unless the table is damaged.
    #[inline(always)]
    pub(super) fn follow<const PLACES: usize>(self, body: &[u8]) -> Option<u64> {
        let record = self.record as usize;
        // This may take in some bytes after the record. A table has enough of them: see `Batch::suits`.
        let (first, regions) = body.get(record..record.wrapping_add(4 + PLACES / 2))?.split_first_chunk()?;
        let word = regions.as_chunks().0.get(usize::from(self.region_at) / 64 % (PLACES / 16))?;
        let region = u64::from_le_bytes(*word).wrapping_shr(self.region_at.into()) & 15;
        let entry = self.entry.wrapping_add(u64::from(u32::from_le_bytes(*first)) + region);
        prefetch(body, (entry / 8) as usize);
        Some(entry)
    }
}

/// A byte's share of the offset of a set's index record: by its position, the members below it and its value.
type Records = [[[u32; 256]; 16]; 8];

pub(super) struct Maps<'a, const PLACES: usize> {
    /// By the blank's place, direction and view.
    edges: &'a mut [[[Edge; VIEWS]; 4]; PLACES],
    /// By view, sense and tile.
    movers: &'a mut [[Mover<PLACES>; PLACES]; 2 * VIEWS],
    /// Where each place's states lie in the body.
    pub(super) states: &'a mut [usize; PLACES],
    /// The grid's cell for each place, which orders the moves of several blanks.
    pub(super) cells: &'a mut [u8; PLACES],
    records: &'a mut Records,
}

impl<'a, const PLACES: usize> Maps<'a, PLACES> {
    pub(super) const BYTES: usize =
        PLACES * size_of::<([Edge; 4 * VIEWS], [Mover<PLACES>; 2 * VIEWS], usize, u8)>() + size_of::<Records>();

    #[inline(always)]
    pub(super) fn carve(bytes: &mut &'a mut [u8]) -> Option<Self> {
        Some(Self {
            edges: carve(bytes)?,
            movers: carve(bytes)?,
            states: carve(bytes)?,
            cells: carve(bytes)?,
            records: carve(bytes)?,
        })
    }

    pub(super) fn fill(&mut self, patterns: &Patterns) {
        let lookup = &patterns.lookup;
        let places = lookup.places;
        bytemuck::fill_zeroes(self.edges);
        bytemuck::fill_zeroes(self.movers);
        for place in members(places.all) {
            let at = usize::from(place) % PLACES;
            (self.states[at], self.cells[at]) = (Automaton(lookup.body).states_of(place), places.cell(place) as u8);
            for (number, view) in (0..VIEWS).zip(patterns.views.iter()) {
                let image = |place: Place| view.place_of.at(places.cell(place));
                for (edges, source) in self.edges[at].iter_mut().zip(places.neighbours(place)) {
                    let edge = &mut edges[number];
                    (edge.source, edge.target, edge.passed) = (source, place, [place; 7]);
                    if source != NOWHERE {
                        let (from, to) = (image(source), image(place));
                        let is_passed = |&other: &Place| (from.min(to) + 1..from.max(to)).contains(&image(other));
                        edge.passed
                            .iter_mut()
                            .zip(members(places.all).filter(is_passed))
                            .for_each(|(slot, other)| *slot = other);
                        (edge.flip, edge.region_at) = (only(from) | only(to), from.wrapping_mul(4));
                        edge.movers = ((2 * number + usize::from(from > to)) * PLACES) as u8;
                    }
                }
                let tile = lookup.tiles.at(image(place));
                let Some(group) = lookup.groups.get(usize::from(tile.group)) else { continue };
                for backwards in [false, true] {
                    let mover = &mut self.movers[2 * number + usize::from(backwards)][at];
                    (mover.index_at, mover.entries_at) = (group.index_at as u64, 8 * group.bits_at as u64);
                    (mover.rows, mover.slot) = (group.rows.into(), slot(number, tile.group.into()) as u64);
                    for other in members(places.all).filter(|&other| lookup.tiles.at(image(other)).group == tile.group)
                    {
                        let gain = passing(group.size, tile.number, lookup.tiles.at(image(other)).number);
                        mover.gains[usize::from(other) % PLACES] = if backwards { gain.wrapping_neg() } else { gain };
                    }
                }
            }
        }
        for byte in 0..PLACES / 8 {
            for lower in 0..if byte == 0 { 1 } else { MAX_TILES + 1 } {
                self.records[byte][lower][0] = 0;
                for value in 1..256usize {
                    let highest = value.ilog2() as usize;
                    let sets = choose(8 * byte + highest, lower + value.count_ones() as usize);
                    let rest = self.records[byte][lower][(value ^ 1 << highest) % 256];
                    self.records[byte][lower][value] = rest.wrapping_add(sets.wrapping_mul(lookup.record_bytes as u32));
                }
            }
        }
    }

    /// The edge for a blank's place, above two bits for its direction, above one for the view.
    #[inline(always)]
    pub(super) fn edge(&self, code: usize) -> &Edge {
        &self.edges.as_flattened().as_flattened()[code % (4 * VIEWS * PLACES)]
    }

    #[inline(always)]
    fn mover(&self, number: u8) -> &Mover<PLACES> {
        &self.movers.as_flattened()[usize::from(number) % (2 * VIEWS * PLACES)]
    }

    /// The position of the group that moves along `edge`, whose tile passes at most `PASS` places.
    #[inline(always)]
    pub(super) fn look<S: Bits, const SLOTS: usize, const PASS: usize>(
        &self,
        body: &[u8],
        node: &Node<S, PLACES, SLOTS>,
        edge: &Edge,
    ) -> Look<S> {
        let tile_on = |place: Place| node.board[usize::from(place) % PLACES];
        let mover = self.mover(edge.movers.wrapping_add(tile_on(edge.source)));
        let slot = mover.slot as usize % SLOTS;
        let set = node.sets[slot] ^ S::truncate(edge.flip);
        let (mut order, mut record) = (node.orders[slot], mover.index_at);
        for pass in 0..PASS {
            order = order.wrapping_add(mover.gains[usize::from(tile_on(edge.passed[pass])) % PLACES]);
        }
        for byte in 0..PLACES / 8 {
            let lower = (set.into() & ((1 << (8 * byte)) - 1)).count_ones() as usize;
            let share = self.records[byte][lower % 16][(set.into() >> (8 * byte)) as usize % 256];
            record = record.wrapping_add(share.into());
        }
        prefetch(body, record as usize);
        let entry = u64::from(order).wrapping_mul(mover.rows).wrapping_add(mover.entries_at);
        Look { entry, record, set, order, slot: slot as u8, region_at: edge.region_at }
    }
}
