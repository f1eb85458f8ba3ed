//! Learns the pruning automaton, one move longer at a time, for as long as it fits.
//!
//! A round walks every string that the automaton so far accepts, from every place, and refuses those that repeat a
//! board. The refused strings are kept in a trie, which [`Trie`] links and minimises.

use super::trie::{NONE, Trie};
use crate::base::arena::Arena;
use crate::base::budget::{Budget, Progress};
use crate::base::slices::Access;
use crate::enumerate::places::{MAX_CELLS, NOWHERE, Place, Places};

/// A string's moves, its length and part of its board's hash fit in 64 bits.
const LONGEST: u32 = 20;
const LENGTH_SHIFT: u32 = 2 * LONGEST;
const TAG_SHIFT: u32 = LENGTH_SHIFT + 5;

struct Scratch<'a> {
    trie: Trie<'a>,
    /// The strings seen from one place, hashed by their boards. Zero is a free slot.
    seen: &'a mut [u64],
}

impl<'a> Scratch<'a> {
    fn layout(arena: &mut Arena<'a>, states: u32) -> Self {
        let states = states as usize;
        Self { trie: Trie::layout(arena, 5 * states), seen: arena.take((4 * states).next_power_of_two()) }
    }
}

#[derive(Clone, Copy)]
enum Stage {
    Start,
    Explore(Place),
    Link,
    /// The number of kinds of state that the last round told apart.
    Refine(usize),
}

#[derive(Clone, Copy)]
pub(super) struct Learner {
    states: u32,
    stage: Stage,
    /// The length of the strings that this round looks at.
    length: u32,
    nodes: usize,
    /// The strings that the last round kept from one place, at the most.
    most_seen: usize,
}

impl Learner {
    pub(super) fn scratch_size(states: u32) -> usize {
        Arena::measure(|arena| Scratch::layout(arena, states))
    }

    pub(super) fn new(states: u32) -> Self {
        Self { states, stage: Stage::Start, length: 1, nodes: 0, most_seen: 16 }
    }

    /// Takes one step. After each round, `automaton` holds the best that fits.
    pub(super) fn step(
        &mut self,
        places: &Places,
        automaton: &mut [u8],
        scratch: &mut [u8],
        budget: &mut Budget,
    ) -> Progress {
        let Scratch { mut trie, seen } = Scratch::layout(&mut Arena::new(scratch), self.states);
        trie.len = self.nodes;
        self.stage = match self.stage {
            Stage::Start => {
                automaton.fill(0);
                if self.states == 0 {
                    return Progress::Done;
                }
                trie.plant(places);
                Stage::Link
            }
            Stage::Explore(start) => {
                let slots = (8 * self.most_seen).next_power_of_two().min(seen.len());
                let mut walk =
                    Walk { places, trie: &mut trie, seen: seen.span_mut(0..slots), start, count: 0, work: 0 };
                walk.seen.fill(0);
                // Only strings whose lengths have the same parity can meet. Shorter ones go in first.
                let fits = (0..=self.length / 2).all(|half| walk.visit(self.length % 2 + 2 * half).is_some());
                budget.spend(walk.work);
                self.most_seen = self.most_seen.max(walk.count);
                if !fits {
                    return Progress::Done;
                }
                if usize::from(start) + 1 < places.count() { Stage::Explore(start + 1) } else { Stage::Link }
            }
            Stage::Link => {
                trie.link(places);
                Stage::Refine(0)
            }
            Stage::Refine(before) => match trie.refine() {
                kinds if kinds > self.states as usize => return Progress::Done,
                kinds if kinds > before => Stage::Refine(kinds),
                _ if !trie.write(places, automaton) || self.length == LONGEST => return Progress::Done,
                _ => {
                    self.length += 1;
                    Stage::Explore(0)
                }
            },
        };
        self.nodes = trie.len;
        budget.spend(if matches!(self.stage, Stage::Explore(_)) { 1 } else { trie.len });
        Progress::Paused
    }
}

/// The walks from one place.
struct Walk<'w, 'a> {
    places: &'w Places,
    trie: &'w mut Trie<'a>,
    seen: &'w mut [u64],
    start: Place,
    count: usize,
    work: usize,
}

/// The tile on each place; at first, each place's own number.
type Board = [u8; MAX_CELLS];

fn first_board() -> Board {
    core::array::from_fn(|place| place as u8)
}

fn hash(tile: u8, place: Place) -> u64 {
    let mixed = (u64::from(tile) << 8 | u64::from(place) | 1 << 16).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9)
}

impl Walk<'_, '_> {
    /// Looks at each accepted string of `length` moves, in order. Fails if the memory runs out.
    fn visit(&mut self, length: u32) -> Option<()> {
        let mut board = first_board();
        // For each depth: the trie's node, the blank, the board's hash and the next direction.
        let mut path = [(u32::from(self.start), self.start, 0u64, 0u8); LONGEST as usize + 1];
        let (mut depth, mut moves) = (0, 0u64);
        loop {
            let (node, blank, board_hash, direction) = path.at(depth);
            if depth == length {
                self.record(moves, length, board_hash, &board)?;
            }
            if depth == length || direction == 4 {
                let Some(parent) = depth.checked_sub(1) else { return Some(()) };
                board.exchange(blank, path.at(parent).1);
                depth = parent;
                continue;
            }
            path.put(depth, (node, blank, board_hash, direction + 1));
            let next = self.trie.next(node, direction);
            if next != NONE {
                let source = self.places.neighbours(blank).at(direction);
                let tile = board.at(source);
                board.exchange(blank, source);
                moves = moves & !(u64::MAX << (2 * depth)) | u64::from(direction) << (2 * depth);
                depth += 1;
                path.put(depth, (next, source, board_hash ^ hash(tile, source) ^ hash(tile, blank), 0));
                self.work += 1;
            }
        }
    }

    /// Keeps the string, or refuses it if an earlier one made the same board.
    fn record(&mut self, moves: u64, length: u32, board_hash: u64, board: &Board) -> Option<()> {
        let tag = board_hash >> TAG_SHIFT | 1;
        let mask = self.seen.len().wrapping_sub(1);
        let mut slot = (board_hash >> 20) as usize & mask;
        while self.seen.at(slot) != 0 {
            let earlier = self.seen.at(slot);
            // Equal hashes prove nothing, and a wrongly refused string would be a wrong answer.
            if earlier >> TAG_SHIFT == tag && self.replay(earlier) == *board {
                return self.trie.refuse(self.places, self.start, moves, length);
            }
            slot = (slot + 1) & mask;
        }
        self.seen.put(slot, tag << TAG_SHIFT | u64::from(length) << LENGTH_SHIFT | moves);
        self.count += 1;
        (8 * self.count <= 7 * self.seen.len()).then_some(())
    }

    fn replay(&self, string: u64) -> Board {
        let (mut board, mut blank) = (first_board(), self.start);
        for depth in 0..(string >> LENGTH_SHIFT) % 32 {
            let source = self.places.neighbours(blank).at((string >> (2 * depth)) as usize % 4);
            debug_assert_ne!(source, NOWHERE);
            board.exchange(blank, source);
            blank = source;
        }
        board
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Puzzle;

    #[test]
    fn strings_with_one_hash_but_different_boards_are_both_kept() {
        let mut memory = vec![0; Puzzle::size(2, 2).unwrap()];
        let places = Places::of(&Puzzle::new(&mut memory, 2, 2, &[0, 1, 2, 3]).unwrap());
        let mut memory = vec![0; Learner::scratch_size(100)];
        let Scratch { mut trie, seen } = Scratch::layout(&mut Arena::new(&mut memory), 100);
        trie.plant(&places);
        let mut walk = Walk { places: &places, trie: &mut trie, seen, start: 0, count: 0, work: 0 };
        let (right, down) = (2, 3);
        for moves in [right, down] {
            walk.record(moves, 1, 0, &walk.replay(1 << LENGTH_SHIFT | moves)).unwrap();
        }
        assert_eq!(walk.count, 2);
    }
}
