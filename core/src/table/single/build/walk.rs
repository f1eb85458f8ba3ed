//! Walks every accepted string of moves from one place, and refuses those that repeat a board.

use super::trie::{CHILD, REFUSAL, Trie, root};
use crate::base::budget::Budget;
use crate::base::slices::Access;
use crate::enumerate::places::{MAX_CELLS, NOWHERE, Place, Places};
use bytemuck::{Pod, Zeroable};

/// A string's moves, its length and part of its board's hash fit in 64 bits.
pub(super) const LONGEST: u32 = 20;
const LENGTH_SHIFT: u32 = 2 * LONGEST;
const TAG_SHIFT: u32 = LENGTH_SHIFT + 5;

/// The moves that one step makes or takes back.
const STEP_MOVES: usize = 512;

/// Random numbers. A board's hash is the sum of each tile's times its place's, less that of the first board.
static KEYS: [u64; MAX_CELLS] = {
    let (mut keys, mut index) = ([0; MAX_CELLS], 0);
    while index < MAX_CELLS {
        let mixed = (index as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let mixed = (mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        keys[index] = mixed ^ mixed >> 32;
        index += 1;
    }
    keys
};

/// The tile on each place; at first, each place's own number.
type Board = [u8; MAX_CELLS];

const FIRST_BOARD: Board = {
    let (mut board, mut place) = ([0; MAX_CELLS], 0);
    while place < MAX_CELLS {
        board[place] = place as u8;
        place += 1;
    }
    board
};

/// Where the string's first few moves lead.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Frame {
    hash: u64,
    node: u32,
    blank: Place,
    /// A bit for each accepted direction that is yet to be tried.
    untried: u8,
    _padding: u16,
}

impl Frame {
    fn new(trie: &Trie, node: u32, blank: Place, hash: u64) -> Self {
        let untried = trie.next.at(node).iter().rfold(0, |untried, &next| untried << 1 | u8::from(next != REFUSAL));
        Self { hash, node, blank, untried, _padding: 0 }
    }
}

/// Why a walk ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Complete,
    OutOfRoom,
}

/// What a walk works on.
pub(super) struct Memory<'m, 'a> {
    pub(super) places: &'m Places,
    pub(super) trie: &'m mut Trie<'a>,
    /// The strings seen, hashed by their boards. Zero is a free slot.
    pub(super) seen: &'m mut [u64],
}

pub(super) struct Walk {
    pub(super) start: Place,
    /// Every shorter string that repeats a board is refused already.
    length: u32,
    /// The strings in `seen`.
    pub(super) kept: usize,
    depth: u32,
    moves: u64,
    board: Board,
    path: [Frame; LONGEST as usize],
}

impl Walk {
    pub(super) fn new(start: Place, length: u32) -> Self {
        Self { start, length, kept: 0, depth: 0, moves: 0, board: FIRST_BOARD, path: Zeroable::zeroed() }
    }

    /// Comes before the first step, with `seen` empty.
    pub(super) fn begin(&mut self, memory: &mut Memory) {
        self.path[0] = Frame::new(memory.trie, root(self.start), self.start, 0);
        // The empty string, whose board has the hash 0.
        memory.seen.put(0usize, 1 << TAG_SHIFT);
    }

    /// Looks at a few more strings, in order.
    pub(super) fn step(&mut self, memory: &mut Memory, budget: &mut Budget) -> Option<End> {
        let key = |index: u8| KEYS[usize::from(index) % MAX_CELLS];
        for turn in 0..STEP_MOVES {
            budget.spend(turn % 2);
            let frame = self.path.at(self.depth);
            if frame.untried == 0 {
                let Some(parent) = self.depth.checked_sub(1) else { return Some(End::Complete) };
                self.board.exchange(frame.blank, self.path.at(parent).blank);
                self.depth = parent;
                continue;
            }
            self.path.put(self.depth, Frame { untried: frame.untried & (frame.untried - 1), ..frame });
            let direction = frame.untried.trailing_zeros() as usize % 4;
            let source = memory.places.neighbours(frame.blank)[direction];
            let change =
                key(self.board.at(source)).rotate_left(32).wrapping_mul(key(frame.blank).wrapping_sub(key(source)));
            let hash = frame.hash.wrapping_add(change);
            let shift = 2 * self.depth;
            let length = self.depth + 1;
            self.moves = self.moves & !(u64::MAX << shift) | (direction as u64) << shift;
            if length < self.length {
                let node = memory.trie.next.at(frame.node)[direction] & !CHILD;
                self.board.exchange(frame.blank, source);
                self.path.put(length, Frame::new(memory.trie, node, source, hash));
                self.depth = length;
            }
            // Only strings whose lengths have the same parity can meet.
            if length % 2 == self.length % 2
                && self.record(memory, u64::from(length) << LENGTH_SHIFT | self.moves, hash, budget).is_none()
            {
                return Some(End::OutOfRoom);
            }
        }
        None
    }

    /// Keeps a string. If an earlier one made the same board, it refuses the longer of the two, or else the later.
    fn record(&mut self, memory: &mut Memory, string: u64, hash: u64, budget: &mut Budget) -> Option<()> {
        let tag = (hash >> 13 | 1) << TAG_SHIFT;
        let mut slot = (((hash >> 32) * memory.seen.len() as u64) >> 32) as usize;
        loop {
            let earlier = memory.seen.at(slot);
            if earlier == 0 {
                memory.seen.put(slot, tag | string);
                self.kept += 1;
                return (4 * self.kept <= 3 * memory.seen.len()).then_some(());
            }
            // Equal hashes prove nothing, and a wrongly refused string would be a wrong answer.
            if (earlier ^ tag) >> TAG_SHIFT == 0
                && self.replay(memory.places, earlier) == self.replay(memory.places, string)
            {
                let (kept, refused) =
                    if length_of(string) < length_of(earlier) { (string, earlier) } else { (earlier, string) };
                debug_assert_eq!(length_of(refused), self.length);
                budget.spend(6);
                memory.seen.put(slot, tag | kept);
                return memory.trie.refuse(self.start, refused, self.length);
            }
            slot = if slot + 1 < memory.seen.len() { slot + 1 } else { 0 };
        }
    }

    #[inline(never)]
    fn replay(&self, places: &Places, string: u64) -> Board {
        let (mut board, mut blank) = (FIRST_BOARD, self.start);
        for depth in 0..length_of(string) {
            let source = places.neighbours(blank)[(string >> (2 * depth)) as usize % 4];
            debug_assert_ne!(source, NOWHERE);
            board.exchange(blank, source);
            blank = source;
        }
        board
    }
}

fn length_of(string: u64) -> u32 {
    (string >> LENGTH_SHIFT) as u32 % 32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::arena::Arena;
    use crate::testing::{memory, puzzle};

    #[test]
    fn strings_with_one_hash_but_different_boards_are_both_kept() {
        let places = Places::of(&puzzle(2, &[0, 1, 2, 3]));
        let mut trie = Trie::layout(&mut Arena::new(memory(1000)), 20);
        trie.plant(&places).unwrap();
        let mut memory = Memory { places: &places, trie: &mut trie, seen: &mut [0; 16] };
        let (mut walk, right, down) = (Walk::new(0, 1), 2, 3);
        for moves in [right, down] {
            walk.record(&mut memory, 1 << LENGTH_SHIFT | moves, 0, &mut Budget::new(0)).unwrap();
        }
        assert_eq!(walk.kept, 2);
    }
}
