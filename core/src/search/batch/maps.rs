//! What the kernel looks up for each move, worked out once for a table.
//!
//! The kernel keeps one board for both views. Its places are those of the first view, and a tile is named by the
//! place of its home.

use super::Bits;
use crate::arena::Arena;
use crate::heuristic::{Patterns, VIEWS};
use crate::slices::Access;
use crate::table::automaton::Automaton;
use crate::table::places::{NOWHERE, Place, members, only};
use crate::table::rank::{MAX_TILES, choose, passing};
use bytemuck::{Pod, Zeroable};

/// One move of a blank, as one view sees it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Edge {
    /// The view's two places.
    pub(super) flip: u64,
    /// The board's places that the tile passes in the view's order, padded with the blank's.
    pub(super) passed: [Place; 7],
    /// Where the tile comes from, on the board and in the view.
    pub(super) source: Place,
    pub(super) source_in_view: Place,
    /// Which of the four sets of weights applies.
    pub(super) weights: u8,
    _padding: [u8; 14],
}

/// One tile's group, in one view.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Owner {
    pub(super) index_at: usize,
    pub(super) bits_at: usize,
    pub(super) row_bytes: usize,
    /// Where a node keeps the group's position.
    pub(super) slot: usize,
}

impl Owner {
    /// The offset of an entry's byte.
    #[inline(always)]
    pub(super) fn byte(&self, row: u32, order: u16) -> usize {
        self.bits_at.wrapping_add((row as usize).wrapping_mul(self.row_bytes)).wrapping_add(usize::from(order / 8))
    }
}

/// For each count of lower members and each byte of a set: its share of the rank, times 16, plus the new count.
type RankStep = [[u32; 256]; 16];

pub(super) struct Maps<'a, const PLACES: usize> {
    /// By the blank's place, direction and view.
    pub(super) edges: &'a mut [[[Edge; VIEWS]; 4]; PLACES],
    pub(super) owners: &'a mut [[Owner; VIEWS]; PLACES],
    /// What the order gains as one tile passes another; for each view, forwards and then backwards.
    pub(super) weights: &'a mut [[[u16; PLACES]; PLACES]; 2 * VIEWS],
    /// Where each place's states lie in the body.
    pub(super) states: &'a mut [usize; PLACES],
    pub(super) ranks: &'a mut [RankStep],
    pub(super) record_bytes: usize,
    pub(super) mirrored: bool,
}

impl<'a, const PLACES: usize> Maps<'a, PLACES> {
    pub(super) fn layout(arena: &mut Arena<'a>) -> Option<Self> {
        let (edges, owners, weights, states) = (arena.take(1), arena.take(1), arena.take(1), arena.take(1));
        let ranks = arena.take(PLACES / 8);
        let (edges, owners) = (edges.first_mut()?, owners.first_mut()?);
        let (weights, states) = (weights.first_mut()?, states.first_mut()?);
        Some(Self { edges, owners, weights, states, ranks, record_bytes: 0, mirrored: false })
    }

    /// The slot of a view's group among a node's `slots`.
    pub(super) fn slot(view: usize, group: usize) -> usize {
        group * VIEWS + view
    }

    pub(super) fn fill(&mut self, patterns: &Patterns) {
        let lookup = &patterns.lookup;
        let places = lookup.places;
        (self.record_bytes, self.mirrored) = (lookup.record_bytes, patterns.views.len() > 1);
        *self.edges = Zeroable::zeroed();
        *self.owners = Zeroable::zeroed();
        self.weights.iter_mut().flatten().for_each(|weights| weights.fill(0));
        for (place, states) in (0..).zip(self.states.iter_mut()) {
            *states = Automaton(lookup.body).states_of(place);
        }
        for (number, view) in (0..VIEWS).zip(patterns.views.iter()) {
            let image = |place: Place| view.place_of.at(places.cell(place));
            for place in members(places.all) {
                let at = usize::from(place) % PLACES;
                for (edges, source) in self.edges[at].iter_mut().zip(places.neighbours(place)) {
                    let edge = &mut edges[number];
                    (edge.source, edge.passed) = (source, [place; 7]);
                    if source != NOWHERE {
                        let (from, to) = (image(source), image(place));
                        let between = members(places.all)
                            .filter(|&other| (from.min(to) + 1..from.max(to)).contains(&image(other)));
                        edge.passed.iter_mut().zip(between).for_each(|(slot, other)| *slot = other);
                        (edge.flip, edge.source_in_view) = (only(from) | only(to), from);
                        edge.weights = 2 * number as u8 + u8::from(from > to);
                    }
                }
                let tile = lookup.tiles.at(image(place));
                let Some(group) = lookup.groups.get(usize::from(tile.group)) else { continue };
                let (row_bytes, slot) = (group.row_bytes.into(), Self::slot(number, tile.group.into()));
                self.owners[at][number] = Owner { index_at: group.index_at, bits_at: group.bits_at, row_bytes, slot };
                for other in members(places.all) {
                    let member = lookup.tiles.at(image(other));
                    let gain =
                        if member.group == tile.group { passing(group.size, tile.number, member.number) } else { 0 };
                    self.weights[2 * number][at].put(other, gain);
                    self.weights[2 * number + 1][at].put(other, gain.wrapping_neg());
                }
            }
        }
        self.fill_ranks(lookup.groups.iter().fold(0, |most, group| most.max(group.size.into())));
    }

    fn fill_ranks(&mut self, most_tiles: usize) {
        for (byte, step) in self.ranks.iter_mut().enumerate() {
            for (lower, values) in step.iter_mut().enumerate().take(if byte == 0 { 1 } else { most_tiles + 1 }) {
                values[0] = lower as u32;
                for value in 1..256usize {
                    let highest = value.ilog2() as usize;
                    let rest = values[(value ^ 1 << highest) % 256];
                    let count = (rest as usize % 16 + 1).min(MAX_TILES);
                    values[value] = (rest >> 4).wrapping_add(choose(8 * byte + highest, count)) << 4 | count as u32;
                }
            }
        }
    }

    /// The set's rank, a byte at a time.
    #[inline(always)]
    pub(super) fn rank(ranks: &[RankStep], set: impl Bits) -> usize {
        let (mut rank, mut count) = (0, 0);
        for (byte, step) in ranks.iter().enumerate() {
            let share = step[count][(set.into() >> (8 * byte)) as usize % 256] as usize;
            (rank, count) = (rank + (share >> 4), share % 16);
        }
        rank
    }
}
