//! Splits one iteration into work items: the subtrees below the paths of a certain length.
//!
//! Every heuristic keeps every shortest solution, and every pruning keeps the first of them in one and the same order
//! of moves. So items made with one table can be searched with another, or with none.

use super::path::Path;
use super::round::{ROUNDS, Round};
use crate::base::bytes::{read_u16, read_u32, read_u64, write};
use crate::base::error::Error;
use crate::base::slices::Access;

const FORMAT: u8 = 1;
/// This bit of the round's byte marks an item from the goal.
const FROM_GOAL: u8 = 0x80;
const MOST_MOVES: usize = 24;
const BOUND_AT: usize = 4;
const MOVES_AT: usize = 8;
const CHECK_AT: usize = MOVES_AT + 2 * MOST_MOVES;

/// An item keeps a move's code in 16 bits.
pub(crate) const MOST_CODES: usize = u16::MAX as usize;

/// An independent part of one board's search, as plain bytes that can be saved or sent to any machine.
///
/// [`Context::first_item`](crate::Context::first_item) says how to use it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct WorkItem(pub [u8; 64]);

/// Where a search starts. Only one with a catalogue can start from the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Board,
    Goal,
}

/// A work item's meaning.
#[derive(Clone, Copy)]
pub(crate) struct Item {
    pub(crate) bound: u32,
    pub(crate) end: End,
    round: u8,
    /// The length of the items' paths. One that reaches the goal is shorter.
    depth: u8,
    length: u8,
    /// Each move's [code](super::moves::Moves::code).
    codes: [u16; MOST_MOVES],
}

const FNV_OFFSET: u64 = 0xCBF2_9CE4_8422_2325;
const FNV_PRIME: u64 = 0x100_0000_01B3;

/// FNV-1a, a word at a time.
pub(crate) fn fingerprint(seed: u64, words: impl Iterator<Item = u16>) -> u64 {
    words.fold(seed ^ FNV_OFFSET, |hash, word| (hash ^ u64::from(word)).wrapping_mul(FNV_PRIME))
}

fn check(board: u64, bytes: &[u8]) -> u64 {
    fingerprint(board, bytes.iter().take(CHECK_AT).map(|&byte| byte.into()))
}

impl Item {
    /// `board` is the fingerprint of the puzzle and the board, which the bytes are tied to.
    pub(crate) fn encode(&self, board: u64) -> WorkItem {
        let mut bytes = [0; 64];
        let round = self.round | if self.end == End::Goal { FROM_GOAL } else { 0 };
        write(&mut bytes, 0, &[FORMAT, round, self.depth, self.length]);
        write(&mut bytes, BOUND_AT, &self.bound.to_le_bytes());
        for (index, code) in self.codes.iter().take(self.length.into()).enumerate() {
            write(&mut bytes, MOVES_AT + 2 * index, &code.to_le_bytes());
        }
        let check = check(board, &bytes);
        write(&mut bytes, CHECK_AT, &check.to_le_bytes());
        WorkItem(bytes)
    }

    pub(crate) fn decode(WorkItem(bytes): &WorkItem, board: u64) -> Result<Self, Error> {
        let [format, round, depth, length, ..] = *bytes;
        let end = if round & FROM_GOAL == 0 { End::Board } else { End::Goal };
        let round = round & !FROM_GOAL;
        let sound = format == FORMAT && round < ROUNDS && length <= depth && usize::from(depth) <= MOST_MOVES;
        if !sound || read_u64(bytes, CHECK_AT) != check(board, bytes) {
            return Err(Error::BadWorkItem);
        }
        let codes = core::array::from_fn(|index| read_u16(bytes, MOVES_AT + 2 * index));
        Ok(Self { bound: read_u32(bytes, BOUND_AT), end, round, depth, length, codes })
    }

    pub(crate) fn starting_from(self, end: End) -> Self {
        Self { end, ..self }
    }

    /// The first item of the shallowest split whose complete round has at least `count`.
    pub(super) fn first(path: &mut dyn Path, bound: u32, estimate: u32, count: usize) -> Option<Self> {
        let root = |round, depth| Self { bound, end: End::Board, round, depth, length: 0, codes: [0; MOST_MOVES] };
        let mut is_enough = |depth| {
            let mut item = root(ROUNDS - 1, depth);
            path.rewind();
            (0..count).all(|index| item.seek(path, Round::complete(bound), index > 0))
        };
        let depth = (0..MOST_MOVES as u8).find(|&depth| is_enough(depth)).unwrap_or(MOST_MOVES as u8);
        root(0, depth).first_from(path, estimate, 0)
    }

    pub(super) fn next(mut self, path: &mut dyn Path, estimate: u32) -> Option<Self> {
        if let Some(round) = self.round(estimate) {
            self.enter(path, round);
            if self.seek(path, round, true) {
                return Some(self);
            }
        }
        self.first_from(path, estimate, self.round + 1)
    }

    fn first_from(self, path: &mut dyn Path, estimate: u32, round: u8) -> Option<Self> {
        (round..ROUNDS).find_map(|round| {
            let mut item = self;
            item.round = round;
            path.rewind();
            item.seek(path, item.round(estimate)?, false).then_some(item)
        })
    }

    pub(super) fn round(&self, estimate: u32) -> Option<Round> {
        Round::new(self.bound, self.round, estimate)
    }

    /// Follows the item's path as far as the round has it, and tells whether that is to its end.
    pub(super) fn enter(&self, path: &mut dyn Path, round: Round) -> bool {
        path.rewind();
        self.codes.iter().take(self.length.into()).all(|&code| path.follow(code.into(), round))
    }

    /// Goes to the first item at or below the path's end; or, if `beyond`, to the first after the entered one.
    fn seek(&mut self, path: &mut dyn Path, round: Round, beyond: bool) -> bool {
        let after = |code: u16| u32::from(code) + 1;
        let mut least = match beyond {
            false => 0,
            true if path.depth() < self.length.into() => after(self.codes.at(path.depth())),
            true => u32::MAX,
        };
        loop {
            if least == 0 && (path.depth() == self.depth.into() || path.is_solved()) {
                self.length = path.depth() as u8;
                return true;
            }
            if let Some(code) = path.follow_first(least..u32::MAX, round) {
                self.codes.put(path.depth() - 1, code as u16);
                least = 0;
            } else if path.depth() == 0 {
                return false;
            } else {
                path.retreat();
                least = after(self.codes.at(path.depth()));
            }
        }
    }
}
