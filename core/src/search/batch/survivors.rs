//! The children of a batch that are still in the running.

use crate::base::slices::{Access, Masked};
use bytemuck::{Pod, Zeroable};

/// The room for a batch's nodes, and for their children. A byte can index it, with neither a check nor a mask.
pub(super) const ROOM: usize = 256;

/// The bytes that one vector instruction works on.
const VECTOR: usize = 32;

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

/// The numbers below [`ROOM`].
const NUMBERS: [u8; ROOM] = {
    let mut numbers = [0; ROOM];
    let mut number = 0;
    while number < ROOM {
        numbers[number] = number as u8;
        number += 1;
    }
    numbers
};

/// Each view numbers the children that it judges from 0, so that its passes can work on whole vectors of them.
///
/// They are first marked and then listed, eight at a time. Listing each as it is judged would make the address of a
/// store wait for the table. Cloud machines mostly let no load pass such a store, so the look-ups would not overlap.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Survivors {
    /// For each number: its child, and 1 if that survives.
    children: [u8; ROOM],
    marks: [u8; ROOM],
    /// The numbers of the survivors, with room to write eight at the end.
    list: [u8; ROOM + 8],
}

/// A child that has survived every view.
#[derive(Clone, Copy)]
pub(super) struct Survivor {
    pub(super) child: u8,
    /// Its number in the last view.
    pub(super) number: u8,
}

/// The children that one view is to judge.
pub(super) struct Children<'s> {
    survivors: &'s mut Survivors,
    count: u8,
    is_all: bool,
}

impl Children<'_> {
    #[inline(always)]
    pub(super) fn count(&self) -> usize {
        self.count.into()
    }

    #[inline(always)]
    pub(super) fn child(&self, number: usize) -> u8 {
        if self.is_all { number as u8 } else { *self.survivors.children.masked(number) }
    }

    #[inline(always)]
    pub(super) fn mark(&mut self, number: usize, survives: bool) {
        *self.survivors.marks.masked_mut(number) = survives.into();
    }

    /// Marks those that lose no more slack than they have to spare.
    #[inline(always)]
    pub(super) fn keep_within(&mut self, losses: &[u8], spares: &[u8]) {
        let vectors = losses.as_chunks::<VECTOR>().0.iter().zip(spares.as_chunks::<VECTOR>().0);
        let vectors = self.survivors.marks.as_chunks_mut::<VECTOR>().0.iter_mut().zip(vectors);
        for (marks, (&losses, &spares)) in vectors.take(usize::from(self.count).div_ceil(VECTOR)) {
            for lane in 0..VECTOR {
                marks[lane] = (losses[lane] <= spares[lane]).into();
            }
        }
    }
}

impl Survivors {
    /// All of a batch's `count` children.
    #[inline(always)]
    pub(super) fn all(&mut self, count: usize) -> Children<'_> {
        self.children = NUMBERS;
        Children { survivors: self, count: count as u8, is_all: true }
    }

    /// The `count` that were gathered last, after so many `views`.
    #[inline(always)]
    pub(super) fn listed(&mut self, count: usize, views: usize) -> Children<'_> {
        if views == 1 {
            self.children.copy_in(&self.list);
        } else {
            for (number, &last) in self.list.iter().enumerate().take(count.min(ROOM)) {
                self.children[number] = self.children[usize::from(last)];
            }
        }
        Children { survivors: self, count: count as u8, is_all: false }
    }

    /// Lists the survivors among the `count` children of a view, and counts them.
    #[inline(always)]
    pub(super) fn gather(&mut self, count: usize) -> usize {
        let mut kept = 0u8;
        for (eight, marks) in self.marks.as_chunks().0.iter().enumerate().take(count.div_ceil(8)) {
            // The product gathers the low bit of each byte.
            let bits = (u64::from_le_bytes(*marks) & BYTES).wrapping_mul(0x0102_0408_1020_4080) >> 56;
            let bits = bits & !(u64::MAX << (count - 8 * eight).min(8));
            let numbers = POSITIONS[bits as usize] + 8 * eight as u64 * BYTES;
            self.list[kept.into()..].first_chunk_mut().into_iter().for_each(|slots| *slots = numbers.to_le_bytes());
            kept += bits.count_ones() as u8;
        }
        kept.into()
    }

    #[inline(always)]
    pub(super) fn list(&self) -> impl Iterator<Item = Survivor> {
        self.list.iter().map(|&number| Survivor { child: self.children[usize::from(number)], number })
    }

    /// Puts the likeliest survivors last, to be expanded first. The search is then a beam that backs up, and finds a
    /// solution early in its iteration.
    #[inline(always)]
    pub(super) fn order(&mut self, kept: usize, rank_of: impl Fn(Survivor) -> usize) {
        let (unordered, mut ranks, mut starts) = (self.list, [0; ROOM], [0u8; RANKS]);
        ranks.iter_mut().zip(self.list()).take(kept).for_each(|(rank, survivor)| *rank = rank_of(survivor) as u8);
        ranks.iter().take(kept).for_each(|&rank| *starts.masked_mut(rank) += 1);
        let mut total = 0;
        for start in &mut starts {
            (*start, total) = (total, total + *start);
        }
        for (&rank, &number) in ranks.iter().zip(&unordered).take(kept) {
            let start = starts.masked_mut(rank);
            self.list[usize::from(*start)] = number;
            *start += 1;
        }
    }
}
