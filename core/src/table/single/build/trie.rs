//! The refused strings of moves, as a trie that is also the automaton that refuses whatever contains one.
//!
//! Each node becomes a state. The smallest such automaton has only about a sixth fewer, which is not worth finding.

use crate::base::arena::Arena;
use crate::base::bytes::write;
use crate::base::slices::{Access, split};
use crate::enumerate::places::{MAX_CELLS, NOWHERE, Place, Places, members};
use crate::table::single::automaton::{Automaton, MOST_PER_PLACE, REFUSED, State};
use core::ops::Range;

/// The node that a refused or impossible move leads to.
pub(super) const REFUSAL: u32 = 0;

/// Marks a successor that is the node's child in the trie. Any other stands for the longest suffix that has a node.
pub(super) const CHILD: u32 = 1 << 31;

/// The node of the empty string, for a place of the blank.
pub(super) fn root(place: Place) -> u32 {
    u32::from(place) + 1
}

/// The successors of a root that has no children.
fn neighbouring_roots(places: &Places, place: Place) -> [u32; 4] {
    const { assert!(NOWHERE.wrapping_add(1) as u32 == REFUSAL) };
    places.neighbours(place).map(|next| next.wrapping_add(1).into())
}

pub(super) struct Trie<'a> {
    /// The nodes, [`REFUSAL`] included.
    pub(super) len: usize,
    /// Each node's successors.
    pub(super) next: &'a mut [[u32; 4]],
    blanks: &'a mut [Place],
    /// Each node's number among those of its blank's place.
    states: &'a mut [State],
    /// For each place, its number of nodes; or its first state, once the automaton is being written.
    counts: &'a mut [u32],
}

impl<'a> Trie<'a> {
    /// Lays out for an automaton of so many states.
    pub(super) fn layout(arena: &mut Arena<'a>, states: usize) -> Self {
        let next = arena.take(states + 1);
        let blanks = arena.take(states + 1);
        let states = arena.take(states + 1);
        Self { len: 0, next, blanks, states, counts: arena.take(MAX_CELLS) }
    }

    /// Starts with [`REFUSAL`] and the roots.
    pub(super) fn plant(&mut self, places: &Places) -> Option<()> {
        self.counts.fill(0);
        self.states.put(REFUSAL, REFUSED);
        self.len = 1;
        members(places.all).try_for_each(|place| self.add(place, neighbouring_roots(places, place)))
    }

    fn add(&mut self, blank: Place, successors: [u32; 4]) -> Option<()> {
        let state = Some(self.counts.at(blank)).filter(|&state| state < MOST_PER_PLACE)?;
        *self.next.get_mut(self.len)? = successors;
        self.blanks.put(self.len, blank);
        self.states.put(self.len, state as State);
        self.counts.put(blank, state + 1);
        self.len += 1;
        Some(())
    }

    /// Adds a string, two bits to a move, no part of which is refused yet. Fails if the trie is full.
    ///
    /// A new node starts as a copy of the successor that it replaces, so the automaton stays usable. But other strings
    /// that end in this one are refused only once the trie is linked again.
    pub(super) fn refuse(&mut self, start: Place, mut moves: u64, length: u32) -> Option<()> {
        let mut node = root(start) as usize;
        for _ in 1..length {
            let mut next = self.next.at(node)[moves as usize % 4];
            debug_assert_ne!(next, REFUSAL);
            if next & CHILD == 0 {
                self.add(self.blanks.at(next), self.next.at(next).map(|next| next & !CHILD))?;
                next = (self.len - 1) as u32 | CHILD;
                self.next.get_mut(node)?[moves as usize % 4] = next;
            }
            node = (next & !CHILD) as usize;
            moves >>= 2;
        }
        self.next.get_mut(node)?[moves as usize % 4] = REFUSAL;
        Some(())
    }

    /// Gives the next few nodes in breadth-first order their successors (Aho and Corasick, 1975).
    ///
    /// `queue` has the nodes below the roots, each with its longest proper suffix, and `queued` counts them.
    pub(super) fn link(&mut self, places: &Places, positions: Range<usize>, queue: &mut [u64], queued: &mut usize) {
        for position in positions {
            let (node, of_suffix) = match position.checked_sub(places.count()).map(|index| queue.at(index)) {
                None => (root(position as Place), neighbouring_roots(places, position as Place)),
                Some(pair) => (pair as u32, self.next.at((pair >> 32) as u32)),
            };
            let mut successors = self.next.at(node);
            for (next, of_suffix) in successors.iter_mut().zip(&of_suffix) {
                if *next & CHILD != 0 {
                    debug_assert_ne!(*of_suffix, REFUSAL);
                    queue.put(*queued, u64::from(of_suffix & !CHILD) << 32 | u64::from(*next & !CHILD));
                    *queued += 1;
                } else if *next != REFUSAL {
                    *next = of_suffix & !CHILD;
                }
            }
            self.next.put(node, successors);
        }
    }

    /// Writes the states of the next few nodes. In place of [`REFUSAL`], which is first, it writes where places start.
    pub(super) fn write(&mut self, places: &Places, nodes: Range<usize>, automaton: &mut [u8]) {
        let (starts, states) = split(automaton, Automaton::STATES_AT);
        for node in nodes {
            if node == REFUSAL as usize {
                let mut total = 0;
                for (place, count) in self.counts.iter_mut().enumerate().take(places.count()) {
                    write(starts, 4 * place, &u32::to_le_bytes(total));
                    total += core::mem::replace(count, total);
                }
                continue;
            }
            let state = self.counts.at(self.blanks.at(node)) as usize + usize::from(self.states.at(node));
            let pack = |packed: u64, next: &u32| packed << 16 | u64::from(self.states.at(next & !CHILD));
            write(states, state * Automaton::STATE_BYTES, &self.next.at(node).iter().rfold(0, pack).to_le_bytes());
        }
    }
}
