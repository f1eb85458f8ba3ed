//! Chooses the best candidates of a beam search's level, without sorting them.
//!
//! The beam scores its candidates in its own way, and counts them in bins, the best first. Those in the bins before a
//! *cut* survive, and so do the first few that come in the cut's own bin.

#[derive(Clone, Copy, Default)]
pub(crate) struct Survivors {
    cut: u32,
    /// How many more candidates of the cut's bin survive.
    ties: u32,
}

impl Survivors {
    /// Every candidate survives.
    pub(crate) const ALL: Self = Self { cut: u32::MAX, ties: 0 };

    /// The best `width` of the candidates, of which each bin has as many as `counts` says.
    #[inline]
    pub(crate) fn choose(counts: &[u32], width: usize) -> Self {
        let mut ties = width as u32;
        for (bin, &count) in counts.iter().enumerate() {
            if count > ties {
                return Self { cut: bin as u32, ties };
            }
            ties -= count;
        }
        Self::ALL
    }

    /// The first bin that loses a candidate, or [`u32::MAX`].
    pub(crate) fn cut(self) -> u32 {
        self.cut
    }

    /// Whether the next candidate, which is in `bin`, survives. It has no branch, since none could be predicted.
    #[inline(always)]
    pub(crate) fn admit(&mut self, bin: u32) -> bool {
        let is_tie = (bin == self.cut) & (self.ties > 0);
        self.ties -= u32::from(is_tie);
        (bin < self.cut) | is_tie
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_survivors_are_those_that_a_stable_sort_puts_first() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let bins: Vec<u32> = (0..random.usize(..30)).map(|_| random.u32(..8)).collect();
            let width = random.usize(..35);
            let mut counts = [0; 8];
            bins.iter().for_each(|&bin| counts[bin as usize] += 1);
            let mut survivors = Survivors::choose(&counts, width);
            let chosen: Vec<usize> = (0..bins.len()).filter(|&index| survivors.admit(bins[index])).collect();

            let mut best: Vec<usize> = (0..bins.len()).collect();
            best.sort_by_key(|&index| bins[index]);
            best.truncate(width);
            best.sort_unstable();
            assert_eq!(chosen, best);
        }
    }
}
