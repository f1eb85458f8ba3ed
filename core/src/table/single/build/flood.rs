//! The breadth-first search that fills a group's bits, a row at a time.
//!
//! Every move flips the parity of the occupied set, and the rows are numbered even sets first. So a level writes only
//! one half of the rows and reads only the other: each row *pulls* from its neighbours, and any rows of a level can be
//! done at once, without atomics.

use super::reorder::{MAX_BLOCKS, Reorder};
use crate::base::budget::Budget;
use crate::base::bytes::field;
use crate::base::cpu::Cpu;
use crate::base::slices::split;
use crate::table::single::entry::BLOCK_BYTES;
use bytemuck::{Pod, Zeroable};
use core::mem::take;

/// A listed move has its row's number above two ranks of three bits.
pub(crate) const MAX_ROWS: u32 = 1 << 26;

/// A row's flags: it gained an entry at its last level; every entry is reached; a work item has done this level; and
/// one of its moves leads nowhere.
pub(super) const GAINED: u8 = 1;
const FULL: u8 = 2;
const DONE_BY_ITEM: u8 = 4;
pub(super) const BROKEN: u8 = 8;

/// Costs within a row are counted in *ticks*, each this part of a node's time. The charges below are rough times.
const TICKS_PER_NODE: usize = 26;

/// What the search knows about one row.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Row {
    pub(super) first_move: u32,
    pub(super) moves: u8,
    pub(super) flags: u8,
    _padding: u16,
}

/// A move as it is listed: the row that it leads to, and how many of the group's tiles stand before the moving one,
/// before and after.
pub(super) fn pack_move(row: u32, from: u32, to: u32) -> [u8; 4] {
    (row << 6 | from << 3 | to).to_le_bytes()
}

/// The bytes of a packed move that are not always zero.
pub(super) fn move_bytes(rows: u32) -> usize {
    2 + usize::from(rows > 1 << 10) + usize::from(rows > 1 << 18)
}

/// What every row of a level reads.
#[derive(Clone, Copy)]
pub(crate) struct Level<'a> {
    pub(super) distance: u32,
    pub(super) row_bytes: usize,
    pub(super) reorder: Reorder<'a>,
    pub(super) moves: &'a [u8],
    pub(super) move_bytes: usize,
    /// The other half: its first row's number, its rows, and the entries reached in them.
    pub(super) first_source: usize,
    pub(super) sources: &'a [Row],
    pub(super) reached: &'a [u8],
    pub(super) cpu: Cpu,
}

/// Some consecutive rows of the half that a level writes.
pub(crate) struct Rows<'a> {
    pub(super) rows: &'a mut [Row],
    pub(super) reached: &'a mut [u8],
    pub(super) bits: &'a mut [u8],
}

impl Rows<'_> {
    pub(super) fn split(self, count: usize, row_bytes: usize) -> (Self, Self) {
        let bytes = count.saturating_mul(row_bytes);
        let rows = split(self.rows, count);
        let reached = split(self.reached, bytes);
        let bits = split(self.bits, bytes);
        (
            Self { rows: rows.0, reached: reached.0, bits: bits.0 },
            Self { rows: rows.1, reached: reached.1, bits: bits.1 },
        )
    }
}

/// Who does some rows. The builder comes to every row, after any item.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Worker {
    Builder,
    Item,
}

/// One row's pulled orders: those of moves that keep the order, and, a word to a block, of moves that pass tiles.
/// Both are zero between rows.
struct Pulled {
    straight: [u64; MAX_BLOCKS * BLOCK_BYTES / 8 + 1],
    crossed: [u32; MAX_BLOCKS],
}

impl Level<'_> {
    /// Does rows until the budget is spent. Returns how many are behind it, and the union of their flags.
    #[inline(never)]
    pub(super) fn run(&self, targets: Rows, worker: Worker, budget: &mut Budget) -> (usize, u8) {
        self.cpu.run(
            #[inline(always)]
            || {
                let mut pulled = Pulled { straight: [0; MAX_BLOCKS * BLOCK_BYTES / 8 + 1], crossed: [0; MAX_BLOCKS] };
                let (mut done, mut flags, mut ticks) = (0, 0, 0);
                let mark = if worker == Worker::Item { DONE_BY_ITEM } else { 0 };
                let row_bytes = self.row_bytes.max(1);
                let entries = targets.reached.chunks_exact_mut(row_bytes).zip(targets.bits.chunks_exact_mut(row_bytes));
                for (row, (reached, bits)) in targets.rows.iter_mut().zip(entries) {
                    if budget.is_spent() {
                        break;
                    }
                    if row.flags & DONE_BY_ITEM == 0 {
                        row.flags = self.visit(*row, reached, bits, &mut pulled, &mut ticks).unwrap_or(BROKEN);
                    }
                    row.flags = row.flags & !DONE_BY_ITEM | mark;
                    done += 1;
                    flags |= row.flags;
                    ticks += 4;
                    budget.spend(ticks / TICKS_PER_NODE);
                    ticks %= TICKS_PER_NODE;
                }
                (done, flags)
            },
        )
    }

    /// Adds this level's entries to a row, and returns its new flags.
    #[inline(always)]
    fn visit(
        &self,
        row: Row,
        reached: &mut [u8],
        bits: &mut [u8],
        pulled: &mut Pulled,
        ticks: &mut usize,
    ) -> Option<u8> {
        if self.distance < 2 {
            reached.fill(0);
            bits.fill(0);
            // This may be the first touch of the memory, which then has to be mapped.
            *ticks += 8 + reached.len();
            if self.distance == 0 {
                return Some(0);
            }
        } else if row.flags & FULL != 0 {
            return Some(FULL);
        }
        if self.pull(row, pulled, ticks)? == 0 {
            return Some(0);
        }
        *ticks += 20 + reached.len() / 8;
        let keep = if self.distance & 2 == 0 { 0 } else { u64::MAX };
        let (reached, reached_tail) = reached.as_chunks_mut();
        let (bits, bits_tail) = bits.as_chunks_mut();
        let mut tail = take(pulled.straight.get_mut(reached.len())?);
        let (mut gained, mut missing) = (0, 0);
        for ((reached, bits), pulled) in reached.iter_mut().zip(bits).zip(&mut pulled.straight) {
            let old = u64::from_le_bytes(*reached);
            let new = take(pulled) & !old;
            *reached = (old | new).to_le_bytes();
            *bits = (u64::from_le_bytes(*bits) | new & keep).to_le_bytes();
            gained |= new;
            missing |= !(old | new);
        }
        for (reached, bits) in reached_tail.iter_mut().zip(bits_tail) {
            let new = tail as u8 & !*reached;
            *reached |= new;
            *bits |= new & keep as u8;
            gained |= u64::from(new);
            missing |= u64::from(!*reached);
            tail >>= 8;
        }
        Some(if gained != 0 { GAINED } else { 0 } | if missing == 0 { FULL } else { 0 })
    }

    /// Gathers in `pulled.straight` the orders that are one move from an entry of the last level, and counts the
    /// moves that had something to give.
    #[inline(always)]
    fn pull(&self, row: Row, pulled: &mut Pulled, ticks: &mut usize) -> Option<usize> {
        let row_bytes = self.row_bytes;
        let mask = u32::MAX >> (32 - 8 * self.move_bytes);
        let blocks = row_bytes / BLOCK_BYTES;
        let mut tail = 0;
        let mut straight = 0;
        let mut crossed = 0;
        for index in row.first_move as usize..row.first_move as usize + usize::from(row.moves) {
            let packed = (u32::from_le_bytes(field(self.moves, index * self.move_bytes)?) & mask) as usize;
            let source = (packed >> 6).wrapping_sub(self.first_source);
            let from = packed >> 3 & 7;
            let to = packed & 7;
            if self.sources.get(source)?.flags & GAINED == 0 {
                continue;
            }
            let entries = self.reached.get(source * row_bytes..)?.get(..row_bytes)?;
            if from == to {
                let words = entries.as_chunks().0;
                pulled.straight.iter_mut().zip(words).for_each(|(pulled, &word)| *pulled |= u64::from_le_bytes(word));
                tail |= tail_of(entries)?;
                straight += 1;
            } else {
                self.reorder.gather(from, to, entries, &mut pulled.crossed)?;
                crossed += 1;
            }
        }
        *ticks += 8 + 2 * usize::from(row.moves) + straight * (6 + row_bytes / 16) + crossed * (8 + blocks * 3 / 2);
        *pulled.straight.get_mut(row_bytes / 8)? |= tail;
        if crossed > 0 {
            // Eight blocks make three words.
            let eights = pulled.crossed.as_chunks_mut::<8>().0.iter_mut().take(blocks.div_ceil(8));
            for ([low, middle, high], eight) in pulled.straight.as_chunks_mut::<3>().0.iter_mut().zip(eights) {
                let block = |index: usize| u64::from(eight[index % 8]);
                *low |= block(0) | block(1) << 24 | block(2) << 48;
                *middle |= block(2) >> 16 | block(3) << 8 | block(4) << 32 | block(5) << 56;
                *high |= block(5) >> 8 | block(6) << 16 | block(7) << 40;
                *eight = [0; 8];
            }
        }
        Some(straight + crossed)
    }
}

/// The bytes after a row's last whole word. A row of less than a word is one block.
#[inline(always)]
fn tail_of(entries: &[u8]) -> Option<u64> {
    Some(match entries.last_chunk() {
        Some(&last) => u64::from_le_bytes(last) >> 8 >> (56 - entries.len() % 8 * 8),
        None => entries.first_chunk().map(|&[low, middle, high]| u32::from_le_bytes([low, middle, high, 0]))?.into(),
    })
}
