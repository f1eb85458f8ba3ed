//! The boards that a search has met: a list of nodes that only grows, and a hash table of their numbers.
//!
//! Nodes are first *staged* behind the list, which asks for their slots' cache lines, and are then taken or dropped
//! in a batch. The table starts small and grows in steps, so a search touches only as much memory as it needs.

use crate::base::budget::{Budget, Progress};
use crate::base::cpu::prefetch;
use crate::base::slices::{Access, split};
use crate::puzzle::grid::Move;
use crate::puzzle::tokens::hash;
use bytemuck::{Pod, Zeroable};

/// A slot has a node's number plus one in so many bits, and above them some bits of its hash.
const NUMBER_BITS: u32 = 26;
const NUMBER: u32 = (1 << NUMBER_BITS) - 1;

/// A node, which its board's key follows.
const HEADER_WORDS: usize = size_of::<Node>() / size_of::<u64>();

/// The table's first size, which takes no time to wipe, and the factor by which it grows once it is half full.
const FIRST_SLOTS: usize = 1 << 9;
const GROWTH: usize = 8;

/// The slots that one step wipes, and those that take the time of a node.
const WIPED_PER_STEP: usize = 1 << 14;
const WIPED_PER_NODE: usize = 128;

/// The same for the words of nodes that are put back in a table that has grown.
const REHASHED_PER_STEP: usize = 256;
const REHASHED_PER_NODE: usize = 8;

/// No node.
pub(super) const NIL: u32 = u32::MAX;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Node {
    pub(super) parent: u32,
    /// The next node of its priority. A staged node has its hash here.
    pub(super) next: u32,
    /// The slide from the parent.
    pub(super) edge: Move,
    /// The additive part of each side's estimate.
    pub(super) sums: [u32; 2],
    /// Twice the moves from its side's end, plus the side.
    pub(super) cost_and_side: u16,
    pub(super) priority: u16,
}

impl Node {
    /// An end of one side, with no priority yet.
    pub(super) fn root(side: usize, sums: [u32; 2]) -> Self {
        Self { parent: NIL, next: 0, edge: Move::default(), sums, cost_and_side: side as u16, priority: 0 }
    }

    /// A node that is `moves` on from this one, whose number is `parent`. It has no priority yet.
    #[inline(always)]
    pub(super) fn child(self, parent: u32, edge: Move, moves: u32, sums: [u32; 2]) -> Self {
        let cost_and_side = self.cost_and_side.wrapping_add((2 * moves) as u16);
        Self { parent, next: 0, edge, sums, cost_and_side, priority: 0 }
    }

    #[inline(always)]
    pub(super) fn cost(self) -> u32 {
        (self.cost_and_side >> 1).into()
    }

    #[inline(always)]
    pub(super) fn side(self) -> usize {
        (self.cost_and_side & 1).into()
    }
}

pub(super) struct Store<'a> {
    /// The table, then the nodes. Between searches it is scratch.
    pub(super) memory: &'a mut [u64],
    /// The words of a node with its key.
    stride: usize,
    most_slots: usize,
    pub(super) capacity: usize,
    slots: usize,
    /// How many slots have been emptied, and nodes put back, since the table last grew.
    wiped: usize,
    hashed: usize,
    pub(super) len: usize,
    pub(super) staged: usize,
}

impl<'a> Store<'a> {
    /// The bytes that are enough for each node, though the number of slots must be a power of two.
    pub(super) fn node_size(key_words: usize) -> usize {
        8 * (HEADER_WORDS + key_words) * 4 / 3 + 4
    }

    pub(super) fn new(memory: &'a mut [u64], key_words: usize) -> Self {
        let stride = HEADER_WORDS + key_words;
        // Two slots take a word, and at most three quarters of them are filled.
        let capacity =
            |slots: usize| memory.len().saturating_sub(slots / 2).checked_div(stride).unwrap_or(0).min(slots / 4 * 3);
        let most_slots =
            (2..=NUMBER_BITS).fold(2, |best, bits| if capacity(1 << bits) > capacity(best) { 1 << bits } else { best });
        let capacity = capacity(most_slots);
        Self { memory, stride, most_slots, capacity, slots: 0, wiped: 0, hashed: 0, len: 0, staged: 0 }
    }

    pub(super) fn clear(&mut self) {
        self.resize(FIRST_SLOTS);
        self.len = 0;
        self.staged = 0;
    }

    fn resize(&mut self, slots: usize) {
        self.slots = slots.min(self.most_slots);
        self.wiped = 0;
        self.hashed = 0;
    }

    /// Takes a step towards a table that is ready for `more` nodes, unless it is as ready as it ever will be.
    pub(super) fn make_room(&mut self, more: usize, budget: &mut Budget) -> Progress {
        if self.wiped < self.slots {
            self.wipe(budget);
        } else if self.hashed < self.len {
            self.rehash(budget);
        } else if 2 * (self.len + more) > self.slots && self.slots < self.most_slots {
            self.resize(GROWTH * self.slots);
        } else {
            return Progress::Done;
        }
        Progress::Paused
    }

    fn wipe(&mut self, budget: &mut Budget) {
        let slots = self.wiped..self.slots.min(self.wiped + WIPED_PER_STEP);
        budget.spend(1 + slots.len() / WIPED_PER_NODE);
        self.wiped = slots.end;
        self.table().span_mut(slots).fill(0);
    }

    fn rehash(&mut self, budget: &mut Budget) {
        let count = (1 + REHASHED_PER_STEP / self.stride.max(1)).min(self.len - self.hashed);
        let numbers = self.hashed as u32..(self.hashed + count) as u32;
        numbers.clone().for_each(|number| self.prefetch(hash(self.key(number))));
        for number in numbers {
            let hash = hash(self.key(number));
            let (slot, _) = self.find(hash, self.key(number), self.node(number).side());
            self.table().put(slot, hash & !NUMBER | (number + 1));
        }
        budget.spend(1 + count * self.stride / REHASHED_PER_NODE);
        self.hashed += count;
    }

    #[inline(always)]
    fn table(&mut self) -> &mut [u32] {
        bytemuck::try_cast_slice_mut(self.memory).unwrap_or_default()
    }

    #[inline(always)]
    fn start(&self, number: usize) -> usize {
        self.most_slots / 2 + number * self.stride
    }

    /// Asks for a slot's cache line.
    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u32) {
        prefetch(bytemuck::try_cast_slice(self.memory).unwrap_or_default(), 4 * (hash as usize & (self.slots - 1)));
    }

    /// Asks for a node's cache line. It may be [`NIL`].
    #[inline(always)]
    pub(super) fn prefetch_node(&self, number: u32) {
        prefetch(
            bytemuck::try_cast_slice(self.memory).unwrap_or_default(),
            (number as usize).wrapping_mul(8 * self.stride).wrapping_add(4 * self.most_slots),
        );
    }

    #[inline(always)]
    pub(super) fn node(&self, number: u32) -> Node {
        let start = self.start(number as usize);
        bytemuck::cast(self.memory.span(start..start + HEADER_WORDS).try_into().unwrap_or([0u64; HEADER_WORDS]))
    }

    #[inline(always)]
    pub(super) fn put(&mut self, number: u32, node: Node) {
        let start = self.start(number as usize);
        self.memory.span_mut(start..start + HEADER_WORDS).copy_in(&bytemuck::cast::<_, [u64; HEADER_WORDS]>(node));
    }

    #[inline(always)]
    pub(super) fn key(&self, number: u32) -> &[u64] {
        let start = self.start(number as usize);
        self.memory.span(start + HEADER_WORDS..start + self.stride)
    }

    /// Stages a node, unless the memory is full.
    #[inline(always)]
    pub(super) fn stage(&mut self, node: Node, key: &[u64]) -> bool {
        let number = self.len + self.staged;
        let hash = hash(key);
        if number >= self.capacity {
            return false;
        }
        self.prefetch(hash);
        self.put(number as u32, Node { next: hash, ..node });
        let start = self.start(number);
        self.memory.span_mut(start + HEADER_WORDS..start + self.stride).copy_in(key);
        self.staged += 1;
        true
    }

    /// The slot for a board on one side, and the board's node on each side, or [`NIL`].
    #[inline(always)]
    fn find(&self, hash: u32, key: &[u64], side: usize) -> (usize, [u32; 2]) {
        let table: &[u32] = bytemuck::try_cast_slice(self.memory).unwrap_or_default();
        let mut slot = hash as usize & (self.slots - 1);
        let mut own = None;
        let mut found = [NIL; 2];
        while let entry @ 1.. = table.at(slot) {
            let number = (entry & NUMBER).wrapping_sub(1);
            if (entry ^ hash) <= NUMBER && self.key(number).iter().zip(key).all(|(one, other)| one == other) {
                let its_side = self.node(number).side();
                found.put(its_side, number);
                own = own.or((its_side == side).then_some(slot));
            }
            slot = (slot + 1) & (self.slots - 1);
        }
        (own.unwrap_or(slot), found)
    }

    /// A board's node on each side, or [`NIL`].
    #[inline(never)]
    pub(super) fn look_up(&self, key: &[u64]) -> [u32; 2] {
        self.find(hash(key), key, 0).1
    }

    /// Makes a staged node the last of the list, unless its side has reached the board as soon. It then gives the
    /// board's earlier node on each side, or [`NIL`]. Staged nodes must be taken in their order.
    #[inline(always)]
    pub(super) fn take(&mut self, staged: u32) -> Option<[u32; 2]> {
        let node = self.node(staged);
        let (slot, found) = self.find(node.next, self.key(staged), node.side());
        let own = found.at(node.side());
        if own != NIL && self.node(own).cost_and_side <= node.cost_and_side {
            return None;
        }
        let to = self.start(self.len);
        let from = self.start(staged as usize);
        let stride = self.stride;
        if to < from {
            let (before, after) = split(self.memory, from);
            before.span_mut(to..to + stride).copy_in(after);
        }
        self.len += 1;
        self.hashed = self.len;
        let entry = node.next & !NUMBER | self.len as u32;
        self.table().put(slot, entry);
        Some(found)
    }
}
