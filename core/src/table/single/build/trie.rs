//! Turns refused strings of moves into the smallest automaton that refuses whatever contains one.

use crate::base::arena::Arena;
use crate::base::bytes::write;
use crate::base::slices::Access;
use crate::enumerate::places::{MAX_CELLS, NOWHERE, Place, Places, members};
use crate::table::single::automaton::{Automaton, MOST_PER_PLACE, REFUSED};
use bytemuck::{Pod, Zeroable};

/// No node: a move that is refused or impossible.
pub(super) const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Node {
    /// Zero where no refused string goes on, and [`NONE`] where one ends.
    children: [u32; 4],
    /// The automaton's successors, as of the last `link`.
    next: [u32; 4],
    /// The node of the longest proper suffix.
    suffix: u32,
    blank: u32,
}

/// The first nodes are the roots, one for each place of the blank.
pub(super) struct Trie<'a> {
    pub(super) len: usize,
    nodes: &'a mut [Node],
    /// Nodes of one kind have not been told apart yet.
    kinds: &'a mut [u32],
    spare: &'a mut [u32],
    slots: &'a mut [u32],
}

impl<'a> Trie<'a> {
    pub(super) fn layout(arena: &mut Arena<'a>, capacity: usize) -> Self {
        Self {
            len: 0,
            nodes: arena.take(capacity),
            kinds: arena.take(capacity),
            spare: arena.take(capacity),
            slots: arena.take((2 * capacity).next_power_of_two()),
        }
    }

    pub(super) fn plant(&mut self, places: &Places) {
        for place in members(places.all) {
            self.add(place);
        }
    }

    fn add(&mut self, blank: Place) -> Option<u32> {
        *self.nodes.get_mut(self.len)? = Node { blank: blank.into(), ..Node::zeroed() };
        self.len += 1;
        Some(self.len as u32 - 1)
    }

    #[inline]
    pub(super) fn next(&self, node: u32, direction: u8) -> u32 {
        self.nodes.get(node as usize).map_or(NONE, |node| node.next.at(direction))
    }

    /// Adds a string, two bits to a move, no part of which is refused yet. Fails if the trie is full.
    pub(super) fn refuse(&mut self, places: &Places, start: Place, moves: u64, length: u32) -> Option<()> {
        let (mut node, mut blank) = (start as usize, start);
        for depth in 0..length {
            let direction = moves.wrapping_shr(2 * depth) as usize % 4;
            blank = places.neighbours(blank)[direction];
            let child = match self.nodes.get(node)?.children[direction] {
                _ if depth + 1 == length => NONE,
                0 => self.add(blank)?,
                child => child,
            };
            self.nodes.get_mut(node)?.children[direction] = child;
            node = child as usize;
        }
        Some(())
    }

    /// Gives each node its successors (Aho and Corasick, 1975), and its blank's place as its kind.
    pub(super) fn link(&mut self, places: &Places) {
        let (roots, queue) = (places.count(), &mut *self.spare);
        (0..roots).for_each(|root| queue.put(root, root as u32));
        let mut queued = roots;
        for position in 0..self.len {
            let number = queue.at(position);
            let mut node = self.nodes.at(number);
            let fallbacks = if position < roots {
                places.neighbours(node.blank as Place).map(|next| if next == NOWHERE { NONE } else { next.into() })
            } else {
                self.nodes.at(node.suffix).next
            };
            for ((next, child), fallback) in node.next.iter_mut().zip(node.children).zip(fallbacks) {
                *next = if child == 0 { fallback } else { child };
                if let Some(child_node) = self.nodes.get_mut(child as usize).filter(|_| child != 0) {
                    child_node.suffix = fallback;
                    queue.put(queued, child);
                    queued += 1;
                }
            }
            self.nodes.put(number, node);
            self.kinds.put(number, node.blank);
        }
    }

    fn signature(&self, node: usize) -> (u32, [u32; 4]) {
        let kind = |next: u32| self.kinds.get(next as usize).copied().unwrap_or(NONE);
        (self.kinds.at(node), self.nodes.at(node).next.map(kind))
    }

    /// Tells apart the nodes whose successors differ in kind (Moore, 1956), and returns the number of kinds.
    /// A kind is named after its first node.
    pub(super) fn refine(&mut self) -> usize {
        let mask = (2 * self.len).next_power_of_two() - 1;
        self.slots.span_mut(0..mask + 1).fill(NONE);
        let mut count = 0;
        for node in 0..self.len {
            let signature = self.signature(node);
            let hash = signature
                .1
                .iter()
                .fold(signature.0, |hash, &kind| (hash ^ hash >> 15 ^ kind).wrapping_mul(0x9E37_79B1));
            let mut slot = (hash >> 8) as usize & mask;
            while self.slots.at(slot) != NONE && self.signature(self.slots.at(slot) as usize) != signature {
                slot = (slot + 1) & mask;
            }
            if self.slots.at(slot) == NONE {
                self.slots.put(slot, node as u32);
                count += 1;
            }
            self.spare.put(node, self.slots.at(slot));
        }
        self.kinds.copy_in(self.spare.span(0..self.len));
        count
    }

    /// Writes a state for each kind, unless one place has too many to number.
    pub(super) fn write(&mut self, places: &Places, automaton: &mut [u8]) -> bool {
        let firsts = (0..self.len).filter(|&node| self.kinds.at(node) as usize == node);
        let mut counts = [0u32; MAX_CELLS];
        for node in firsts.clone() {
            let blank = self.nodes.at(node).blank;
            let state = counts.at(blank);
            self.spare.put(node, state);
            counts.put(blank, state + 1);
        }
        if counts.iter().any(|&count| count > MOST_PER_PLACE) {
            return false;
        }
        automaton.fill(0);
        let mut total = 0;
        for (place, count) in counts.iter_mut().enumerate().take(places.count()) {
            write(automaton, 4 * place, &u32::to_le_bytes(total));
            total += core::mem::replace(count, total);
        }
        for node in firsts {
            let state = (counts.at(self.nodes.at(node).blank) + self.spare.at(node)) as usize;
            for (direction, kind) in self.signature(node).1.into_iter().enumerate() {
                let next = if kind == NONE { REFUSED } else { self.spare.at(kind) as u16 };
                let at = Automaton::STATES_AT + state * Automaton::STATE_BYTES + 2 * direction;
                write(automaton, at, &next.to_le_bytes());
            }
        }
        true
    }
}
