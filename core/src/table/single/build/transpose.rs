//! Turns a group's bits from the build's layout, a row at a time, to the table's, an order at a time.
//!
//! Most moves keep their group's order. So a search finds a node's entry near its parent's, often in the same cache
//! line and nearly always in the same page.

use crate::base::budget::{Budget, Progress};
use crate::base::bytes::field;
use crate::base::cpu::Cpu;
use crate::base::slices::{Access, split};
use crate::table::single::body::Group;

/// The bytes of each row that are turned together: a cache line.
pub(super) const BAND_BYTES: usize = 64;

/// So many rows, shifted by up to seven bits, fit in a word.
const STRIP: usize = 56;

/// Some consecutive bands. Each makes bytes of the table that no other touches.
pub(crate) struct Bands<'a> {
    pub(super) group: Group,
    pub(super) cpu: Cpu,
    /// All of the rows, from the first band's start in the first row.
    pub(super) bits: &'a [u8],
    pub(super) turned: &'a mut [u8],
    /// Non-zero for each band that is turned.
    pub(super) done: &'a mut [u8],
}

impl Bands<'_> {
    pub(super) fn split(self, count: usize) -> (Self, Self) {
        let Self { group, cpu, bits, turned, done } = self;
        let (turned, done) = (split(turned, count * BAND_BYTES * group.rows as usize), split(done, count));
        let later = bits.get(count * BAND_BYTES..).unwrap_or_default();
        (
            Self { group, cpu, bits, turned: turned.0, done: done.0 },
            Self { group, cpu, bits: later, turned: turned.1, done: done.1 },
        )
    }

    /// Turns bands until the budget is spent, passing over those that are done.
    pub(super) fn run(self, budget: &mut Budget) -> Progress {
        let bands = self.turned.chunks_mut((BAND_BYTES * self.group.rows as usize).max(1));
        for (band, (turned, done)) in bands.zip(self.done).enumerate().filter(|(_, (_, done))| **done == 0) {
            if budget.is_spent() {
                return Progress::Paused;
            }
            budget.spend(1 + turned.len() / 16);
            self.cpu.run(
                #[inline(always)]
                || turn(&self.group, self.bits, band * BAND_BYTES, turned),
            );
            *done = 1;
        }
        Progress::Done
    }
}

/// Fills `turned` from the band that starts at byte `first` of each row.
#[inline(always)]
fn turn(group: &Group, bits: &[u8], first: usize, turned: &mut [u8]) {
    let (rows, row_bytes, length) = (group.rows as usize, usize::from(group.row_bytes), turned.len());
    turned.fill(0);
    for top in (0..rows.div_ceil(STRIP)).map(|strip| strip * STRIP) {
        for offset in (0..BAND_BYTES / 8).map(|word| 8 * word).take_while(|offset| offset * rows < length) {
            let mut square = [0; 64];
            for (word, row) in square.iter_mut().zip(top..rows.min(top + STRIP)) {
                // Bytes of the next row belong to orders past the end of `turned`.
                *word = read_word(bits, row * row_bytes + first + offset);
            }
            transpose(&mut square);
            for (order, word) in square.into_iter().enumerate() {
                let bit = (8 * offset + order) * rows + top;
                merge_word(turned, bit / 8, word << (bit % 8));
            }
        }
    }
}

#[inline(always)]
fn read_word(bytes: &[u8], offset: usize) -> u64 {
    u64::from_le_bytes(field(bytes, offset).unwrap_or_else(|| {
        let mut word = [0; 8];
        word.copy_in(bytes.get(offset..).unwrap_or_default());
        word
    }))
}

#[inline(always)]
fn merge_word(bytes: &mut [u8], offset: usize, word: u64) {
    let merged = (read_word(bytes, offset) | word).to_le_bytes();
    let rest = bytes.get_mut(offset..).unwrap_or_default();
    match rest.first_chunk_mut() {
        Some(whole) => *whole = merged,
        None => rest.copy_in(&merged),
    }
}

/// Swaps the two far quarters of the square, then those of each quarter, and so on.
#[inline(always)]
fn transpose(square: &mut [u64; 64]) {
    let mut mask = u64::from(u32::MAX);
    for side in [32, 16, 8, 4, 2, 1] {
        for pair in 0..32 {
            let upper = pair + (pair & !(side - 1));
            let swapped = (square[upper % 64] >> side ^ square[(upper + side) % 64]) & mask;
            square[upper % 64] ^= swapped << side;
            square[(upper + side) % 64] ^= swapped;
        }
        mask ^= mask << (side / 2);
    }
}
