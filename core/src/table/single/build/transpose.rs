//! Transposes a group's bits from the build's layout, a row at a time, to the table's, an order at a time.
//!
//! Most moves keep their group's order. So a search finds a node's entry near its parent's, often in the same cache
//! line and nearly always in the same page.

use crate::base::budget::{Budget, Progress};
use crate::base::bytes::field;
use crate::base::cpu::Cpu;
use crate::base::slices::{Access, split};
use crate::table::single::body::Group;

/// The bytes of each row that are transposed together: a cache line.
pub(super) const BAND_BYTES: usize = 64;

/// So many rows, shifted by up to seven bits, fit in a word.
const STRIP: usize = 56;

/// The nodes that transposing one word of each row of a strip takes.
const SQUARE_NODES: usize = 18;

/// The nodes that transposing a group charges.
pub(super) fn work(group: &Group) -> u64 {
    (group.rows as usize / STRIP + 1) as u64 * u64::from(group.row_bytes.div_ceil(8)) * SQUARE_NODES as u64
}

/// Some consecutive bands. Each makes bytes of the table that no other touches.
pub(crate) struct Bands<'a> {
    pub(super) group: Group,
    pub(super) cpu: Cpu,
    /// All of the rows, from the first band's start in the first row.
    pub(super) bits: &'a [u8],
    pub(super) transposed: &'a mut [u8],
    /// For each band, the rows that are transposed.
    pub(super) transposed_rows: &'a mut [u32],
}

impl Bands<'_> {
    pub(super) fn split(self, count: usize) -> (Self, Self) {
        let Self { group, cpu, bits, transposed, transposed_rows } = self;
        let transposed = split(transposed, count * BAND_BYTES * group.rows as usize);
        let rows = split(transposed_rows, count);
        let later = bits.span(bits.len().min(count * BAND_BYTES)..bits.len());
        (
            Self { group, cpu, bits, transposed: transposed.0, transposed_rows: rows.0 },
            Self { group, cpu, bits: later, transposed: transposed.1, transposed_rows: rows.1 },
        )
    }

    /// Transposes strips of rows until the budget is spent, passing over those that are done.
    #[inline(never)]
    pub(super) fn run(self, budget: &mut Budget) -> Progress {
        let bands = self.transposed.chunks_mut((BAND_BYTES * self.group.rows as usize).max(1));
        for (band, (transposed, top)) in bands.zip(self.transposed_rows).enumerate() {
            while *top < self.group.rows {
                if budget.is_spent() {
                    return Progress::Paused;
                }
                let squares = self.cpu.run(
                    #[inline(always)]
                    || transpose_strip(&self.group, self.bits, band * BAND_BYTES, *top as usize, transposed),
                );
                budget.spend(SQUARE_NODES * squares);
                *top += STRIP as u32;
            }
        }
        Progress::Done
    }
}

/// Transposes the strip from row `top` on, of the band that starts at byte `first` of each row. Returns its number of
/// squares.
#[inline(always)]
fn transpose_strip(group: &Group, bits: &[u8], first: usize, top: usize, transposed: &mut [u8]) -> usize {
    let rows = group.rows as usize;
    let row_bytes = usize::from(group.row_bytes);
    let strip = top..rows.min(top + STRIP);
    let bytes = transposed.len() / rows.max(1);
    let mask = (1 << strip.len()) - 1;
    for offset in (0..bytes.div_ceil(8)).map(|word| 8 * word) {
        let mut square = [0; 64];
        for (word, row) in square.iter_mut().zip(strip.clone()) {
            *word = read_word(bits, row * row_bytes + first + offset);
        }
        transpose(&mut square);
        // Any further orders come from the next row's bytes.
        for (order, &word) in square.iter().enumerate().take(8 * (bytes - offset)) {
            let bit = (8 * offset + order) * rows + top;
            write_bits(transposed, bit / 8, word << (bit % 8), mask << (bit % 8));
        }
    }
    bytes.div_ceil(8)
}

/// The word at `offset`, with zeros for any bytes past the end.
#[inline(always)]
fn read_word(bytes: &[u8], offset: usize) -> u64 {
    u64::from_le_bytes(field(bytes, offset).unwrap_or_else(|| {
        let mut word = [0; 8];
        word.copy_in(bytes.span(offset..bytes.len()));
        word
    }))
}

#[inline(always)]
fn write_bits(bytes: &mut [u8], offset: usize, word: u64, mask: u64) {
    let merged = (read_word(bytes, offset) & !mask | word).to_le_bytes();
    let rest = bytes.span_mut(offset..bytes.len());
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
