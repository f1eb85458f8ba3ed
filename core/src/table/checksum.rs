//! XXH64 with seed 0, a part at a time. The streaming forms of `xxhash-rust` and `twox-hash` have a path to a panic.

use crate::base::bytes::read_u64;

const PRIMES: [u64; 5] =
    [0x9E37_79B1_85EB_CA87, 0xC2B2_AE3D_27D4_EB4F, 0x1656_67B1_9E37_79F9, 0x85EB_CA77_C2B2_AE63, 0x27D4_EB2F_1656_67C5];

const STRIPE_BYTES: usize = 32;

/// The bytes that one step reads, in whole stripes.
pub(super) const STEP_BYTES: usize = 512 * STRIPE_BYTES;

/// The bytes that the checksum reads in a node's time.
pub(super) const CHECKED_PER_NODE: usize = 256;

pub(super) struct Checksum {
    lanes: [u64; 4],
    done: usize,
}

fn round(lane: u64, word: u64) -> u64 {
    lane.wrapping_add(word.wrapping_mul(PRIMES[1])).rotate_left(31).wrapping_mul(PRIMES[0])
}

impl Checksum {
    pub(super) const START: Self =
        Self { lanes: [PRIMES[0].wrapping_add(PRIMES[1]), PRIMES[1], 0, PRIMES[0].wrapping_neg()], done: 0 };

    pub(super) fn of(bytes: &[u8]) -> u64 {
        let mut checksum = Self::START;
        loop {
            if let Some(sum) = checksum.step(bytes) {
                return sum;
            }
        }
    }

    /// Reads some more of `bytes`, which are the same at each call and at least a stripe. The last step gives the sum.
    pub(super) fn step(&mut self, bytes: &[u8]) -> Option<u64> {
        debug_assert!(bytes.len() >= STRIPE_BYTES);
        let (stripes, rest) = bytes.as_chunks::<STRIPE_BYTES>();
        let mut lanes = self.lanes;
        for stripe in stripes.iter().skip(self.done).take(STEP_BYTES / STRIPE_BYTES) {
            for (index, lane) in lanes.iter_mut().enumerate() {
                *lane = round(*lane, read_u64(stripe, 8 * index));
            }
        }
        self.lanes = lanes;
        self.done += STEP_BYTES / STRIPE_BYTES;
        (self.done >= stripes.len()).then(|| self.finish(bytes.len(), rest))
    }

    fn finish(&self, length: usize, rest: &[u8]) -> u64 {
        let mix = |sum: u64, input: u64, turn, factor| (sum ^ input).rotate_left(turn).wrapping_mul(factor);
        let turned = self.lanes.iter().zip([1, 7, 12, 18]).map(|(lane, turn)| lane.rotate_left(turn));
        let mut sum = turned.fold(0, u64::wrapping_add);
        for &lane in &self.lanes {
            sum = mix(sum, round(0, lane), 0, PRIMES[0]).wrapping_add(PRIMES[3]);
        }
        sum = sum.wrapping_add(length as u64);
        let (words, rest) = rest.as_chunks();
        for &word in words {
            sum = mix(sum, round(0, u64::from_le_bytes(word)), 27, PRIMES[0]).wrapping_add(PRIMES[3]);
        }
        let (halves, rest) = rest.as_chunks();
        for &half in halves {
            let input = u64::from(u32::from_le_bytes(half)).wrapping_mul(PRIMES[0]);
            sum = mix(sum, input, 23, PRIMES[1]).wrapping_add(PRIMES[2]);
        }
        for &byte in rest {
            sum = mix(sum, u64::from(byte).wrapping_mul(PRIMES[4]), 11, PRIMES[0]);
        }
        sum = mix(sum, sum >> 33, 0, PRIMES[1]);
        sum = mix(sum, sum >> 29, 0, PRIMES[2]);
        sum ^ sum >> 32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sum_is_xxh64_at_every_length() {
        let mut bytes = vec![0; 2 * STEP_BYTES + 70];
        fastrand::Rng::with_seed(1).fill(&mut bytes);
        for length in (STRIPE_BYTES..200).chain(2 * STEP_BYTES - 70..bytes.len()) {
            assert_eq!(Checksum::of(&bytes[..length]), xxhash_rust::xxh64::xxh64(&bytes[..length], 0), "{length}");
        }
    }
}
