//! How far each split's sum lags behind the greatest, kept a bit plane at a time, so that a few instructions work on
//! all of them.

use crate::enumerate::places::members;
use crate::table::single::catalogue::MOST_SPLITS;
use bytemuck::{Pod, Zeroable};
use core::array::from_fn;
use core::ops::{BitAnd, BitOr, Not};

const WORDS: usize = MOST_SPLITS / 64;

/// A set of splits.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Splits([u64; WORDS]);

impl Splits {
    pub(super) const NONE: Self = Self([0; WORDS]);

    pub(super) fn toggle(&mut self, split: usize) {
        self.0[split / 64 % WORDS] ^= 1 << (split % 64);
    }

    #[inline(always)]
    fn has(&self, split: usize) -> bool {
        self.0[split / 64 % WORDS] >> (split % 64) & 1 != 0
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline(always)]
    pub(super) fn for_each(&self, mut call: impl FnMut(u16)) {
        for (index, &word) in (0..).zip(&self.0) {
            members(word).for_each(|split| call(64 * index + u16::from(split)));
        }
    }
}

impl BitAnd for Splits {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for Splits {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl Not for Splits {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(from_fn(|word| !self.0[word]))
    }
}

/// For each split, how far its sum lags behind the greatest, in steps of two moves.
///
/// Level `n` has the splits whose lag is at most `n`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Lags([Splits; LEVELS]);

/// A split that falls further behind is dropped, which can only lower the estimate.
const LEVELS: usize = 12;

impl Lags {
    pub(super) fn new(lags: impl Iterator<Item = usize>) -> Self {
        let mut all = Self::zeroed();
        for (split, lag) in lags.enumerate() {
            all.0.iter_mut().skip(lag).for_each(|level| level.toggle(split));
        }
        all
    }

    /// One split's lag.
    #[inline(always)]
    pub(super) fn of(&self, split: usize) -> u32 {
        self.0.iter().map(|level| u32::from(!level.has(split))).sum()
    }

    /// The splits of each lag, from 0 up.
    #[inline(always)]
    pub(super) fn by_lag(&self) -> impl Iterator<Item = Splits> {
        self.0.iter().zip([&Splits::NONE].into_iter().chain(&self.0)).map(|(&level, &lower)| level & !lower)
    }

    /// Whether the greatest sum rises, in a move that raises the sums of these splits by one and lowers the others.
    #[inline(always)]
    pub(super) fn rises(&self, rising: Splits) -> bool {
        !(self.0[0] & rising).is_empty()
    }

    #[inline(always)]
    pub(super) fn after(&self, rising: Splits) -> Self {
        let level = |lag: usize| self.0.get(lag.min(LEVELS - 1)).copied().unwrap_or(Splits::NONE);
        if self.rises(rising) {
            Self(from_fn(|lag| level(lag) & rising | if lag == 0 { Splits::NONE } else { level(lag - 1) }))
        } else {
            Self(from_fn(|lag| level(lag + 1) & rising | level(lag)))
        }
    }
}
