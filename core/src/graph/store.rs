//! The boards that a search has met: a list of nodes that only grows, and a hash table of their numbers.
//!
//! Nodes are first *staged* behind the list, which asks for their slots' cache lines, and are then taken or dropped
//! in a batch. The table starts small and grows in steps, so a search touches only as much memory as it needs.

use crate::base::budget::Budget;
use crate::base::cpu::prefetch;
use crate::base::slices::{Access, split};
use crate::puzzle::grid::Move;
use bytemuck::{Pod, Zeroable};

/// A slot has a node's number plus one in so many bits, and above them some bits of its hash.
const NUMBER_BITS: u32 = 26;
const NUMBER: u32 = (1 << NUMBER_BITS) - 1;

const HEADER_WORDS: usize = 3;
const FIRST_SLOTS: usize = 1 << 9;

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
    pub(super) travel: u16,
    pub(super) priority: u16,
}

impl Node {
    #[inline(always)]
    pub(super) fn cost(self) -> u32 {
        (self.travel >> 1).into()
    }

    #[inline(always)]
    pub(super) fn side(self) -> usize {
        (self.travel & 1).into()
    }
}

pub(super) struct Store<'a> {
    /// The table, then the nodes. Between searches it is scratch.
    pub(super) memory: &'a mut [u64],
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
    /// The bytes that are enough for each node.
    pub(super) fn node_size(key_words: usize) -> usize {
        8 * (HEADER_WORDS + key_words) * 4 / 3 + 4
    }

    pub(super) fn new(memory: &'a mut [u64], key_words: usize) -> Self {
        let stride = HEADER_WORDS + key_words;
        let capacity =
            |slots: usize| memory.len().saturating_sub(slots / 2).checked_div(stride).unwrap_or(0).min(slots / 4 * 3);
        let most_slots =
            (2..=NUMBER_BITS).fold(2, |best, bits| if capacity(1 << bits) > capacity(best) { 1 << bits } else { best });
        let capacity = capacity(most_slots);
        Self { memory, stride, most_slots, capacity, slots: 0, wiped: 0, hashed: 0, len: 0, staged: 0 }
    }

    pub(super) fn clear(&mut self) {
        (self.slots, self.wiped, self.hashed) = (FIRST_SLOTS.min(self.most_slots), 0, 0);
        (self.len, self.staged) = (0, 0);
    }

    /// Whether the table is ready for `more` nodes, as far as it ever will be. If not, this takes a step towards that.
    pub(super) fn is_ready(&mut self, more: usize, budget: &mut Budget) -> bool {
        if self.wiped < self.slots {
            let end = self.slots.min(self.wiped + (1 << 14));
            self.memory.span_mut(self.wiped / 2..end / 2).fill(0);
            budget.spend(1 + (end - self.wiped) / 128);
            self.wiped = end;
        } else if self.hashed < self.len {
            let numbers = self.hashed..self.len.min(self.hashed + 1 + 256usize.checked_div(self.stride).unwrap_or(0));
            numbers.clone().for_each(|number| self.prefetch(hash(self.key(number as u32))));
            for number in numbers.clone() {
                let hash = hash(self.key(number as u32));
                let (slot, _) = self.find(hash, self.key(number as u32), self.node(number as u32).side());
                self.table().put(slot, hash & !NUMBER | (number as u32 + 1));
            }
            budget.spend(1 + numbers.len() * self.stride / 8);
            self.hashed = numbers.end;
        } else if 2 * (self.len + more) > self.slots && self.slots < self.most_slots {
            (self.slots, self.wiped, self.hashed) = (self.most_slots.min(4 * self.slots), 0, 0);
        } else {
            return true;
        }
        false
    }

    #[inline(always)]
    fn table(&mut self) -> &mut [u32] {
        bytemuck::try_cast_slice_mut(self.memory).unwrap_or_default()
    }

    #[inline(always)]
    fn start(&self, number: usize) -> usize {
        self.most_slots / 2 + number * self.stride
    }

    #[inline(always)]
    fn prefetch(&self, hash: u32) {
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
        let (number, hash) = (self.len + self.staged, hash(key));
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
        let (mut slot, mut own, mut found) = (hash as usize & (self.slots - 1), None, [NIL; 2]);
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
        if own != NIL && self.node(own).travel <= node.travel {
            return None;
        }
        let (to, from, stride) = (self.start(self.len), self.start(staged as usize), self.stride);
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

#[inline(always)]
pub(super) fn hash(key: &[u64]) -> u32 {
    let mix = |hash: u64| (hash ^ hash >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mix(key.iter().fold(0, |hash, &word| mix(hash ^ word))) >> 32) as u32
}
