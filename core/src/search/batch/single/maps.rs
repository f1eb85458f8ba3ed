//! What the kernel needs to find a child's entry in the table, worked out once.
//!
//! An *edge* is one move of a blank, as one view sees it. A *mover* is one tile, as it moves forwards or backwards in
//! one view.

use super::node::{Node, Tiles, slot_number};
use super::position::Position;
use crate::base::slices::{Access, Masked, below};
use crate::enumerate::places::{MAX_CELLS, Place, members, only};
use crate::enumerate::rank::{MAX_TILES, passing};
use crate::heuristic::{Patterns, Records, VIEWS};
use crate::table::single::automaton::Automaton;
use crate::table::single::entry::region_bit;
use bytemuck::{Pod, Zeroable};

pub(super) const EDGES: usize = MAX_CELLS * 4 * VIEWS;
const MOVERS: usize = 2 * VIEWS * MAX_CELLS;

#[inline(always)]
pub(super) fn edge(blank: Place, direction: usize, view: usize) -> usize {
    (4 * usize::from(blank) + direction) * VIEWS + view
}

/// It has room for the largest kernel. The smaller ones, with `PLACES` places, use the start of each array.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Maps {
    /// For each edge, the view's two places.
    flips: [u64; EDGES],
    /// The board's places that its tile passes in the view's order, padded with the tile's own.
    passed: [[Place; 8]; EDGES],
    /// Where the body has the automaton's states for the place that the tile leaves.
    pub(super) states: [u32; EDGES],
    /// That place, on the board.
    pub(super) sources: [Place; EDGES],
    /// The bit at which an index record's regions have that place's.
    region_bits: [u8; EDGES],
    /// The first of the movers for the edge's view and sense.
    movers: [u8; EDGES],
    /// For each mover, its group's index and slot.
    index_at: [u64; MOVERS],
    slots: [u8; MOVERS],
    /// What its position gains as it passes each tile. With the room at the end, any two bytes can index it unchecked.
    gains: [u64; MOVERS * MAX_CELLS + 256],
    records: Records<256, { MAX_CELLS / 8 }>,
    /// The grid's cell for each place, which orders the moves of several blanks.
    pub(super) cells: [u8; MAX_CELLS],
}

/// A group's position after a move, with the phase that it had before.
pub(super) struct Look<P> {
    pub(super) slot: u8,
    pub(super) position: P,
    /// The offset of its index record.
    pub(super) record: u64,
    pub(super) region_bit: u8,
}

impl Maps {
    pub(super) fn fill<P: Position, const PLACES: usize>(&mut self, patterns: &Patterns) {
        let places = patterns.lookup.places;
        self.gains.span_mut(0..2 * VIEWS * PLACES * PLACES).fill(0);
        self.index_at = [0; MOVERS];
        self.slots = [0; MOVERS];
        for place in members(places.all) {
            *self.cells.masked_mut(place) = places.cell(place) as u8;
            for (number, view) in patterns.views().enumerate() {
                let image = |place: Place| view.place_of.at(places.cell(place));
                self.fill_edges::<PLACES>(patterns, place, number, image);
                self.fill_movers::<P, PLACES>(patterns, place, number, image);
            }
        }
        self.records.fill(PLACES, patterns.lookup.record_bytes);
    }

    fn fill_edges<const PLACES: usize>(
        &mut self,
        patterns: &Patterns,
        blank: Place,
        view: usize,
        image: impl Fn(Place) -> Place,
    ) {
        let places = patterns.lookup.places;
        for (direction, source) in places.steps(blank).into_iter().enumerate() {
            let edge = below::<EDGES>(edge(blank, direction, view));
            let from = image(source);
            let to = image(blank);
            let passed = members(places.all).filter(|&other| (from.min(to) + 1..from.max(to)).contains(&image(other)));
            self.passed[edge] = [source; 8];
            self.passed[edge].iter_mut().zip(passed).for_each(|(slot, other)| *slot = other);
            self.flips[edge] = only(from) ^ only(to);
            self.sources[edge] = source;
            self.region_bits[edge] = region_bit(from);
            self.states[edge] = Automaton(patterns.lookup.body).states_of(source) as u32;
            self.movers[edge] = ((2 * view + usize::from(from > to)) * PLACES) as u8;
        }
    }

    fn fill_movers<P: Position, const PLACES: usize>(
        &mut self,
        patterns: &Patterns,
        home: Place,
        view: usize,
        image: impl Fn(Place) -> Place,
    ) {
        let lookup = &patterns.lookup;
        let tile = patterns.lookup.tiles.at(image(home));
        let Some(group) = lookup.groups.get(usize::from(tile.group)) else { return };
        for backwards in [false, true] {
            let mover = below::<MOVERS>((2 * view + usize::from(backwards)) * PLACES + usize::from(home));
            self.index_at[mover] = group.index_at as u64;
            self.slots[mover] = slot_number(view, tile.group.into()) as u8;
            for place in members(lookup.places.all ^ only(home)) {
                let other = lookup.tiles.at(image(place));
                let orders = if other.group == tile.group {
                    passing(MAX_TILES as u8, tile.number, other.number) as i16
                } else {
                    0
                };
                let gain = P::gain(i64::from(orders) * i64::from(group.rows));
                self.gains.put(mover * PLACES + usize::from(place), if backwards { gain.wrapping_neg() } else { gain });
            }
        }
    }

    /// The position of the group that moves along `edge`, whose tile passes at most `PASS` places.
    #[inline(always)]
    pub(super) fn look<P: Position, const PLACES: usize, const SLOTS: usize, const PASS: usize>(
        &self,
        (node, tiles): (&Node<P, PLACES, SLOTS>, &Tiles),
        edge: usize,
    ) -> Look<P> {
        let edge = below::<EDGES>(edge);
        let tile_on = |place: Place| tiles[usize::from(place)];
        let mover = usize::from(self.movers[edge] + tile_on(self.sources[edge]));
        let slot = self.slots[mover];
        let mut position = { node.positions[below::<SLOTS>(slot)] }.changed(self.flips[edge], 0);
        let record = self.records.find::<PLACES>(self.index_at[mover], position.set(), position.size());
        let gains = self.gains.span(mover * PLACES..mover * PLACES + 256);
        for &place in self.passed[edge].iter().take(PASS) {
            position = position.changed(0, gains.at(tile_on(place)));
        }
        Look { slot, position, record, region_bit: self.region_bits[edge] }
    }
}
