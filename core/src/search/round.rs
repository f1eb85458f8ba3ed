//! The rounds of IDA*: for each bound, a probe and then the complete search.
//!
//! Most of an iteration's nodes lie on paths that spend their slack (the bound, less the moves made and the
//! estimate) early. A solution spends it all along the way, because an estimate's error grows with the distance. So a
//! probe searches only the paths that keep some slack in reserve. It costs a fraction of the iteration, and usually
//! finds a solution if the iteration has one. That solution is a shortest one, as every lower bound has failed.

/// The rounds of one bound.
pub(crate) const ROUNDS: u8 = 2;

/// The least slack at which a probe pays.
const LEAST_SLACK: u32 = 8;

/// A probe's bound is below this, so that its arithmetic fits in 32 bits.
const BOUND_LIMIT: u32 = 256;

/// The share of the root's slack that a probe holds in reserve, in 256ths. It and the next were tuned by the nodes of
/// random 15-puzzles.
const RESERVE: u32 = 170;

/// The share of the bound, in 256ths, over which a probe holds nothing back.
const FREE: u32 = 136;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Round {
    pub(crate) bound: u32,
    /// No slack is held back once at most this many moves are left.
    free_below: u32,
    /// The reserve for each move above that, in 65536ths.
    slope: u32,
}

impl Round {
    pub(crate) fn complete(bound: u32) -> Self {
        Self { bound, free_below: u32::MAX, slope: 0 }
    }

    pub(crate) fn is_complete(self) -> bool {
        self.free_below == u32::MAX
    }

    /// Round `number` for a board with that estimate, unless it is a probe that would not pay.
    pub(crate) fn new(bound: u32, number: u8, estimate: u32) -> Option<Self> {
        if number + 1 >= ROUNDS {
            return Some(Self::complete(bound));
        }
        let slack = bound.checked_sub(estimate).filter(|&slack| slack >= LEAST_SLACK && bound < BOUND_LIMIT)?;
        let free_below = bound * FREE / 256;
        Some(Self { bound, free_below, slope: slack * RESERVE * 256 / (bound - free_below).max(1) })
    }

    /// The highest estimate that a node may have with `left` moves to go.
    #[inline(always)]
    pub(crate) fn ceiling(self, left: u32) -> u32 {
        if left > self.free_below { left - (((left - self.free_below) * self.slope) >> 16) } else { left }
    }
}
