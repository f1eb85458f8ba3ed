//! A board of the batched search, with all that its children's look-ups need.

use super::position::{Position, slot};
use crate::base::slices::{Access, Masked, below};
use crate::enumerate::places::{NOWHERE, Place, members};
use crate::heuristic::{Bits, Patterns, VIEWS};
use crate::puzzle::grid::Move;
use crate::search::batch::Root;
use crate::search::batch::passes::{self, Parents};
use crate::table::single::entry;
use bytemuck::{Pod, Zeroable};
use core::mem::offset_of;

/// A node's tiles and the bytes that follow them, so that any byte can index them unchecked.
pub(super) type Tiles = [u8; 256];

/// Where a node keeps a group's position. The low bit is the view.
pub(super) fn slot_number(view: usize, group: usize) -> usize {
    group * VIEWS + view
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub(super) struct Node<P, const PLACES: usize, const SLOTS: usize>
where
    P: Position,
{
    pub(super) positions: [P; SLOTS],
    /// One board serves both views. Its places are those of the first, and a tile is named by the place of its home.
    /// A lone blank's place may still name the tile that has left it.
    pub(super) tiles: [u8; PLACES],
    history: u64,
    /// Where the body has the successors of the automaton's state; with several blanks, the last move's two cells.
    pub(super) state: u32,
    /// The place of a lone blank, or the set of several.
    pub(super) blanks: P::Set,
    /// The moves left, less each view's estimate. A view that the table lacks has the most that there can be.
    pub(super) slack: [u8; VIEWS],
}

impl<P: Position, const PLACES: usize, const SLOTS: usize> Node<P, PLACES, SLOTS> {
    /// The board of `patterns`, unless the round leaves it out.
    pub(super) fn root(patterns: &Patterns, root: Root) -> Option<Self> {
        let lookup = &patterns.lookup;
        let mut node = Self { slack: [u8::MAX; VIEWS], ..Self::zeroed() };
        let mut positions = patterns.positions.iter();
        let groups = lookup.groups.len();
        for (view, estimate) in patterns.views().map(|view| view.estimate).enumerate() {
            *node.slack.masked_mut(view) =
                (estimate <= root.round.ceiling(root.left)).then(|| root.left - estimate)? as u8;
            for (group, position) in (0..groups).zip(&mut positions) {
                let first_entry = 8 * position.group.bits_at as u64
                    + entry::first_of_order(position.order, u64::from(position.group.rows));
                let slot = slot(position.group.size, position.distance, first_entry);
                node.positions[below::<SLOTS>(slot_number(view, group))] = P::new(position.set, slot);
            }
        }
        let blanks = patterns.positions.iter().take(groups).fold(lookup.places.all, |free, group| free ^ group.set);
        let blank_home = lookup.tiles.iter().position(|owner| owner.group == NOWHERE)?;
        node.tiles = [blank_home as u8; PLACES];
        for place in members(lookup.places.all ^ blanks) {
            let tile = patterns.views[0].board.at(place);
            node.tiles[below::<PLACES>(place)] = lookup.tiles.iter().position(|&owner| owner == tile)? as u8;
        }
        if blanks.is_power_of_two() {
            node.blanks = Bits::truncate(blanks.ilog2().into());
            node.state = patterns.successors as u32;
        } else {
            node.blanks = Bits::truncate(blanks);
            node.state = root.last.map_or(NO_MOVE, pack);
        }
        Some(node)
    }

    /// One of a batch's parents, with its tiles.
    #[inline(always)]
    pub(super) fn among(parents: &Parents<Self>, number: u8) -> Option<(&Self, &Tiles)> {
        let bytes: &[u8] = bytemuck::try_cast_slice(parents).ok()?;
        let tiles_at = usize::from(number) * size_of::<Self>() + offset_of!(Self, tiles);
        Some((&parents[usize::from(number)], bytes.get(tiles_at..)?.first_chunk()?))
    }

    #[inline(always)]
    pub(super) fn tile(&self, place: Place) -> u8 {
        self.tiles[below::<PLACES>(place)]
    }
}

impl<P: Position, const PLACES: usize, const SLOTS: usize> passes::Node for Node<P, PLACES, SLOTS> {
    #[inline(always)]
    fn history(&self) -> u64 {
        self.history
    }

    #[inline(always)]
    fn set_history(&mut self, history: u64) {
        self.history = history;
    }
}

/// The state of several blanks before any move.
pub(super) const NO_MOVE: u32 = 0;

#[inline(always)]
pub(super) fn pack(step: Move) -> u32 {
    u32::from(step.source) << 16 | u32::from(step.target)
}

#[inline(always)]
pub(super) fn unpack(state: u32) -> Move {
    Move { source: (state >> 16) as u16, target: state as u16 }
}
