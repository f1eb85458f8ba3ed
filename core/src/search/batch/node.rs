//! A board of the batched search, with all that its children's look-ups need.

use super::Bits;
use crate::base::slices::Access;
use crate::enumerate::places::{NOWHERE, Place, members, only};
use crate::heuristic::{Patterns, VIEWS};
use crate::puzzle::grid::{Cell, Move};
use crate::table::single::automaton::{REFUSED, State};
use bytemuck::{Pod, Zeroable};

/// Where a node keeps one group's position in one view. The low bit is the view.
pub(super) fn slot(view: usize, group: usize) -> usize {
    group * VIEWS + view
}

/// One board serves both views. Its places are those of the first, and a tile is named by the place of its home.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub(super) struct Node<S, const PLACES: usize, const SLOTS: usize> {
    pub(super) board: [u8; PLACES],
    pub(super) sets: [S; SLOTS],
    pub(super) orders: [u16; SLOTS],
    /// Each slot's distance plus one, so that bit 1 is what the table holds for a child that is further.
    pub(super) phases: [u8; SLOTS],
    /// With a mirror view, a node waits on the stack for one look-up: this bit of the table, for that slot.
    pub(super) awaited: u64,
    pub(super) awaited_slot: u8,
    /// The place that the last tile left.
    pub(super) blank: Place,
    /// The automaton's state; with several blanks, the last move's two cells.
    pub(super) state: State,
    /// The first moves that led here, as in [`Lead`](super::Lead).
    pub(super) lead: u32,
    pub(super) estimates: [u8; VIEWS],
    pub(super) left: u8,
    /// Once the node is expanded: 1 if its children may be further from the goal in the view that they try first.
    pub(super) has_room: u8,
    /// With several blanks, their places.
    pub(super) blanks: S,
    _padding: u16,
}

impl<S: Bits, const PLACES: usize, const SLOTS: usize> Node<S, PLACES, SLOTS> {
    /// The board of `patterns`, reached by the move `last`.
    pub(super) fn root(patterns: &Patterns, blank: Cell, last: Option<Move>, left: u8) -> Self {
        let (lookup, mut node) = (&patterns.lookup, Self::zeroed());
        let (mut empty, mut positions) = (0u64, patterns.positions.iter());
        (node.blank, node.left) = (lookup.places.place(blank), left);
        for (number, view) in (0..VIEWS).zip(patterns.views.iter()) {
            node.estimates[number] = view.estimate as u8;
            for (group, position) in (0..lookup.groups.len()).zip(&mut positions) {
                let slot = slot(number, group) % SLOTS;
                (node.sets[slot], node.orders[slot]) = (S::truncate(position.set), position.order);
                node.phases[slot] = (position.distance as u8).wrapping_add(1);
            }
        }
        if patterns.views.len() > 1 {
            // The root awaits its first group's entry, as if it came from a parent one move further away.
            let (byte, bit) = lookup.entry(&lookup.groups.at(0usize), patterns.positions.at(0usize), node.blank);
            node.awaited = (byte as u64) << 3 | u64::from(bit);
            node.apply(0, 0);
        }
        for (place, &tile) in members(lookup.places.all).zip(patterns.views.iter().take(1).flat_map(|view| &view.board))
        {
            let home = lookup.tiles.iter().position(|owner| (owner.group, owner.number) == (tile.group, tile.number));
            node.board[usize::from(place) % PLACES] = home.unwrap_or(0) as u8;
            empty |= if tile.group == NOWHERE { only(place) } else { 0 };
        }
        node.state = if empty.is_power_of_two() { patterns.state() } else { last.map_or(REFUSED, pack) };
        node.blanks = S::truncate(empty);
        node
    }

    /// Takes a slot one move nearer to the goal if `nearer` is 1, or further if it is 0. Returns the view's estimate.
    #[inline(always)]
    pub(super) fn apply(&mut self, slot: usize, nearer: u8) -> u8 {
        let change = 1u8.wrapping_sub(2 * nearer);
        self.phases[slot % SLOTS] = self.phases[slot % SLOTS].wrapping_add(change);
        self.estimates[slot % VIEWS] = self.estimates[slot % VIEWS].wrapping_add(change);
        self.estimates[slot % VIEWS]
    }
}

/// 1 if the entry at `bit` of the body is nearer to the goal than its parent with that phase; or else 0.
#[inline(always)]
pub(super) fn is_nearer(body: &[u8], bit: u64, phase: u8) -> Option<u8> {
    let byte = *body.get((bit / 8) as usize)?;
    Some(((u32::from(byte) >> (bit % 8) ^ u32::from(phase) >> 1) & 1) as u8)
}

#[inline(always)]
pub(super) fn pack(step: Move) -> State {
    step.source << 8 | step.target
}

#[inline(always)]
pub(super) fn unpack(state: State) -> Move {
    Move { source: state >> 8, target: state & 0xFF }
}
