//! Seeded random numbers that are the same on every platform.

/// The SplitMix64 generator (Steele, Lea and Flood, 2014).
#[derive(Clone, Copy)]
pub(crate) struct Random {
    state: u64,
}

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    fn next(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.state ^ self.state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }

    /// The seed of item `index` of a series, where each item draws from a generator of its own.
    ///
    /// Seeds that are a fixed step apart would give one stream, shifted. These are as unrelated as random ones.
    pub(crate) fn seed_of(series: u64, index: u64) -> u64 {
        if index == 0 { series } else { Self::new(Self::new(series).next() ^ index).next() }
    }

    /// A number under `bound`, each as likely as any other; or 0 if `bound` is 0.
    pub(crate) fn below(&mut self, bound: u32) -> u32 {
        // Drawing just enough bits needs no division, and each draw is kept more often than not.
        let mask = u32::MAX.checked_shr(bound.saturating_sub(1).leading_zeros()).unwrap_or(0);
        loop {
            let number = (self.next() >> 32) as u32 & mask;
            if number < bound.max(1) {
                return number;
            }
        }
    }

    /// Calls `exchange` so as to put `length` items in a uniformly random order, and tells whether that is odd.
    pub(crate) fn shuffle(&mut self, length: usize, mut exchange: impl FnMut(usize, usize)) -> bool {
        let mut odd = false;
        for index in 1..length {
            let other = self.below(index as u32 + 1) as usize;
            exchange(index, other);
            odd ^= other != index;
        }
        odd
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seed_zero_gives_the_splitmix64_sequence() {
        let mut random = Random::new(0);
        assert_eq!([random.next(), random.next()], [0xE220_A839_7B1D_CDAF, 0x6E78_9E6A_A1B9_65F4]);
    }

    #[test]
    fn a_bound_near_the_top_is_not_biased() {
        let mut random = Random::new(1);
        let low = (0..30_000).filter(|_| random.below(3 << 30) < 1 << 30).count();
        assert!((9_600..10_400).contains(&low));
        assert_eq!([random.below(0), random.below(1)], [0, 0]);
    }
}
