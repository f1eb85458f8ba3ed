//! The children of a batch that are still in the running.

use crate::base::slices::Masked;
use bytemuck::{Pod, Zeroable};

/// The room for a batch's nodes, and for their children. A byte can index it, with neither a check nor a mask.
pub(super) const ROOM: usize = 256;

/// The ranks by which survivors are ordered.
pub(super) const RANKS: usize = 32;

/// A 1 in each byte of a word.
const BYTES: u64 = u64::MAX / 0xFF;

/// For each byte, the positions of its set bits, in a byte each.
pub(super) static POSITIONS: [u64; 256] = {
    let mut positions = [0; 256];
    let mut bits = 1;
    while bits < 256 {
        positions[bits] = positions[bits & (bits - 1)] << 8 | bits.trailing_zeros() as u64;
        bits += 1;
    }
    positions
};

/// Children are first marked and then listed, eight at a time. Listing each as it is judged would make the address of
/// a store wait for the table. Cloud machines mostly let no load pass such a store, so the look-ups would not overlap.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Survivors {
    /// 1 for each child that survives.
    marks: [u8; ROOM],
    /// With room to write eight at the end.
    list: [u8; ROOM + 8],
}

/// The children that one view is to judge.
pub(super) struct Children<'s> {
    survivors: &'s mut Survivors,
    count: u8,
    is_all: bool,
}

impl Children<'_> {
    #[inline(always)]
    pub(super) fn numbers(&self) -> core::ops::Range<u8> {
        0..self.count
    }

    #[inline(always)]
    pub(super) fn nth(&self, number: u8) -> u8 {
        if self.is_all { number } else { self.survivors.list[usize::from(number)] }
    }

    #[inline(always)]
    pub(super) fn mark(&mut self, child: u8, survives: bool) {
        self.survivors.marks[usize::from(child)] = survives.into();
    }
}

impl Survivors {
    /// All of a batch's `count` children.
    #[inline(always)]
    pub(super) fn all(&mut self, count: usize) -> Children<'_> {
        Children { survivors: self, count: count as u8, is_all: true }
    }

    /// The `count` that were gathered last.
    #[inline(always)]
    pub(super) fn listed(&mut self, count: usize) -> Children<'_> {
        Children { survivors: self, count: count as u8, is_all: false }
    }

    /// Lists the survivors among `count` children, and counts them.
    #[inline(always)]
    pub(super) fn gather(&mut self, count: usize) -> usize {
        let mut kept = 0u8;
        for (eight, marks) in self.marks.as_chunks().0.iter().enumerate().take(count.div_ceil(8)) {
            // The product gathers the low bit of each byte.
            let bits = (u64::from_le_bytes(*marks) & BYTES).wrapping_mul(0x0102_0408_1020_4080) >> 56;
            let bits = bits & !(u64::MAX << (count - 8 * eight).min(8));
            let children = POSITIONS[bits as usize] + 8 * eight as u64 * BYTES;
            self.list[kept.into()..].first_chunk_mut().into_iter().for_each(|slots| *slots = children.to_le_bytes());
            kept += bits.count_ones() as u8;
        }
        kept.into()
    }

    #[inline(always)]
    pub(super) fn list(&self) -> &[u8] {
        &self.list
    }

    /// Puts the likeliest survivors last, to be expanded first. The search is then a beam that backs up, and finds a
    /// solution early in its iteration.
    #[inline(always)]
    pub(super) fn order(&mut self, kept: usize, rank_of: impl Fn(u8) -> usize) {
        let (unordered, mut ranks, mut starts) = (self.list, [0; ROOM], [0u8; RANKS]);
        ranks.iter_mut().zip(&unordered).take(kept).for_each(|(rank, &child)| *rank = rank_of(child) as u8);
        ranks.iter().take(kept).for_each(|&rank| *starts.masked_mut(rank) += 1);
        let mut total = 0;
        for start in &mut starts {
            (*start, total) = (total, total + *start);
        }
        for (&rank, &child) in ranks.iter().zip(&unordered).take(kept) {
            let start = starts.masked_mut(rank);
            self.list[usize::from(*start)] = child;
            *start += 1;
        }
    }
}
