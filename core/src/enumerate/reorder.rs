//! Applies one move to a whole set of tile orders, held as a bit for each rank.
//!
//! A move takes one tile from one place in the order to another. The tiles before and after that window stay, so
//! a block of orders that agree up to the window's end moves in one piece. Near the end of the order the pieces
//! are a few bits long, but there the same small permutation of bits recurs for every beginning that leaves the
//! same stock, so it is remembered.

use super::orders::{Block, Orders};
use crate::base::arena::Arena;
use crate::base::slices::Access;

/// The most bits that one step looks at.
const STEP_BITS: u64 = 1 << 13;

/// A step ends once it has cost this many nodes.
const STEP_NODES: usize = 1 << 10;

/// A block of about this many tiles is long enough to be worth seeking, and short enough to remember.
const MEMO_TILES: usize = 6;

const MAX_MEMO: u64 = 1 << 21;
const UNKNOWN: u16 = u16::MAX;

pub(crate) struct Reorder<'a> {
    /// For some stocks, where each order of that stock goes, or `UNKNOWN`.
    memo: &'a mut [u16],
    /// Where each stock's part of `memo` starts, plus the `epoch` at the time. Older ones are stale.
    slots: &'a mut [u64],
    epoch: u64,
    used: usize,
    from: usize,
    to: usize,
    memo_depth: usize,
    rank: u64,
}

impl<'a> Reorder<'a> {
    pub(crate) fn layout(arena: &mut Arena<'a>, stocks: usize, orders: u64) -> Self {
        let memo = arena.take((orders / 16).min(MAX_MEMO) as usize);
        Self { memo, slots: arena.take(stocks), epoch: 1, used: 0, from: 0, to: 0, memo_depth: 0, rank: 0 }
    }

    pub(crate) fn prepare(&mut self, stock: u32) {
        self.slots.put(stock, 0);
    }

    /// Starts on the move that takes the tile at place `from` to place `to`.
    pub(crate) fn begin(&mut self, from: usize, to: usize, tiles: usize) {
        self.epoch += self.used as u64;
        self.used = 0;
        self.from = from;
        self.to = to;
        self.rank = 0;
        self.memo_depth = from.min(to).min(tiles.saturating_sub(MEMO_TILES));
    }

    pub(crate) fn is_done(&self, orders: &Orders) -> bool {
        self.rank >= orders.block(0).len
    }

    /// Adds the images of a few more of `source`'s orders to `target`, and returns the cost.
    pub(crate) fn step(&mut self, orders: &mut Orders, source: &[u64], target: &mut [u64]) -> usize {
        let start = self.rank;
        let end = orders.block(0).len.min((self.rank + STEP_BITS) & !63);
        if self.from == self.to {
            let words = word_of(start)..word_of(end + 63);
            target
                .span_mut(words.clone())
                .iter_mut()
                .zip(source.span(words.clone()))
                .for_each(|(to, from)| *to |= from);
            self.rank = end;
            return 1 + words.len() / 16;
        }
        let mut cost = 1 + word_of(end - start) / 16;
        let mut next = start;
        while let Some(rank) = first_set(source, next, end) {
            if cost > STEP_NODES {
                self.rank = rank;
                return cost;
            }
            let block = orders.seek(rank, self.memo_depth);
            if let Some(slot) = self.slot(block) {
                next = block.first + block.len;
                cost += 2 + self.move_block(orders, block, slot, source, target) / 16;
            } else {
                let (piece, image) = self.piece(orders, rank);
                next = end.min(piece.first + piece.len);
                add_bits(source, rank, target, image + (rank - piece.first), next - rank);
                cost += 3 + word_of(next - rank) / 8;
            }
        }
        self.rank = end.max(next);
        cost
    }

    /// The orders that move together with `rank`, and the rank to which the first of them goes.
    #[inline]
    fn piece(&self, orders: &mut Orders, rank: u64) -> (Block, u64) {
        let low = self.from.min(self.to);
        let high = self.from.max(self.to);
        let piece = orders.seek(rank, high + 1);
        let mut image = orders.block(low);
        for place in low..high {
            let old = match (self.from < self.to, place == low) {
                (true, _) => place + 1,
                (false, true) => high,
                (false, false) => place - 1,
            };
            image = orders.then(image, orders.block(old + 1).kind);
        }
        let last = if self.from < self.to { low } else { high - 1 };
        (piece, orders.then(image, orders.block(last + 1).kind).first)
    }

    /// Where the block's permutation is remembered, if it is small and there is room.
    #[inline]
    fn slot(&mut self, block: Block) -> Option<usize> {
        if block.len > STEP_BITS {
            return None;
        }
        if let Some(slot) = self.slots.at(block.stock).checked_sub(self.epoch) {
            return Some(slot as usize);
        }
        let slot = self.used;
        self.memo.get_mut(slot..slot + block.len as usize)?.fill(UNKNOWN);
        self.slots.put(block.stock, self.epoch + slot as u64);
        self.used += block.len as usize;
        Some(slot)
    }

    /// Moves a block bit by bit, and returns the cost in sixteenths of a node.
    #[inline]
    fn move_block(
        &mut self,
        orders: &mut Orders,
        block: Block,
        slot: usize,
        source: &[u64],
        target: &mut [u64],
    ) -> usize {
        let mut cost = 0;
        let mut offset = 0;
        while offset < block.len {
            let mut bits = read_bits(source, block.first + offset, block.len - offset);
            while bits != 0 {
                let place = offset + u64::from(bits.trailing_zeros());
                let mut image = self.memo.at(slot + place as usize);
                if image == UNKNOWN {
                    let (piece, first) = self.piece(orders, block.first + place);
                    let start = slot + (piece.first - block.first) as usize;
                    for (index, entry) in self.memo.span_mut(start..start + piece.len as usize).iter_mut().enumerate() {
                        *entry = (first - block.first) as u16 + index as u16;
                    }
                    image = self.memo.at(slot + place as usize);
                    cost += 32;
                }
                let rank = block.first + u64::from(image);
                add_word(target, word_of(rank), 1 << (rank % 64));
                bits &= bits - 1;
                cost += 1;
            }
            offset += 64;
        }
        cost
    }
}

#[inline(always)]
pub(crate) fn word_of(bit: u64) -> usize {
    (bit / 64) as usize
}

/// The first set bit from `start` on and before `end`.
#[inline]
pub(crate) fn first_set(words: &[u64], start: u64, end: u64) -> Option<u64> {
    let mut index = word_of(start);
    let mut word = words.get(index)? & (u64::MAX << (start % 64));
    if word == 0 {
        index += 1 + words.get(index + 1..word_of(end + 63))?.iter().position(|&word| word != 0)?;
        word = words.at(index);
    }
    Some(index as u64 * 64 + u64::from(word.trailing_zeros())).filter(|&bit| bit < end)
}

/// Up to 64 of the `len` bits from `start` on; `len` is not 0.
#[inline(always)]
fn read_bits(words: &[u64], start: u64, len: u64) -> u64 {
    let index = word_of(start);
    let shift = start % 64;
    let high = words.get(index + 1).copied().unwrap_or(0);
    (words.at(index) >> shift | high << 1 << (63 - shift)) & (u64::MAX >> (64 - len.min(64)))
}

#[inline(always)]
fn add_word(words: &mut [u64], index: usize, bits: u64) {
    debug_assert!(index < words.len());
    if let Some(word) = words.get_mut(index) {
        *word |= bits;
    }
}

#[inline]
fn add_bits(source: &[u64], mut from: u64, target: &mut [u64], mut to: u64, mut len: u64) {
    while len > 0 {
        let count = len.min(64 - to % 64);
        add_word(target, word_of(to), read_bits(source, from, count) << (to % 64));
        from += count;
        to += count;
        len -= count;
    }
}
