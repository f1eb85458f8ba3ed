//! Ranks the tables of one puzzle and metric by how few nodes a search takes with them.
//!
//! A table's *strength* is about the length of a table without a catalogue that is as good. Among those, the planner's
//! longer tables have larger groups or finer patterns, so their lengths rank them.

/// A catalogue is about as good as one split of so many times its bytes. On seeded boards, one of 17 MiB took as many
/// nodes as the 5×5's best split of 94 MiB, and under three fifths of those of a 5×4's split of 115 MiB.
const CATALOGUE_GAIN: u64 = 16;

/// The strength of a table of `length` bytes.
pub(super) fn of(length: usize, has_catalogue: bool) -> u64 {
    (length as u64).saturating_mul(if has_catalogue { CATALOGUE_GAIN } else { 1 })
}
