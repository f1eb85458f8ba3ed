//! Shares the mender's nodes between long stretches of a solution and short ones.
//!
//! A *round* searches the longest stretch at the solution's end, which on a small board is all of it. Then it passes
//! over stretches of about half that length, and so on down. Each round's beams are twice as wide as the last's, so
//! whenever the caller stops, a good share of the time went into the widest beam that finished.
//!
//! The numbers here were found by trial, on what `bench`'s `anytime` measures.

/// The first round's beam.
const FIRST_WIDTH: usize = 24;

/// Keeps every count of boards within 32 bits.
const WIDEST: usize = 1 << 21;
const NARROWEST: usize = 16;

/// A pass has beams of so many sixteenths of the last one's width.
const NARROWING: usize = 3;

/// What a wide beam has made has few short detours left. So past this width, only a quarter of a pass's width counts.
const WIDE_PASS: usize = 256;

/// A pass of up to so many stretches, end to end, has its full width.
const FEW_STRETCHES: usize = 4;

/// A pass's stretches have from 14 to 17 thirty-seconds of the last one's moves, so that no two rounds cut alike.
const LEAST_SPAN_SHARE: usize = 14;
const SPAN_SHARES: usize = 4;

/// A round ends when its stretches would have fewer moves.
const SHORTEST_SPAN: usize = 24;

/// The stretch at the end may be short only because it soon leaves any window. It counts as at least so many moves.
const USUAL_SPAN: usize = 1024;

/// How many rounds may gain nothing, once no beam can get wider.
const PATIENCE: u32 = 24;

/// The moves at the solution's end that a pass covers, for each board of the round's width. The end of a long
/// solution, where few tiles are left to place, has far more to gain than the rest.
const REACH: usize = 64;

#[derive(Default)]
pub(crate) struct Passes {
    /// The rounds that have begun.
    pub(crate) rounds: u32,
    round_width: usize,
    /// Whether the round has gained anything, or a wider beam might have.
    has_hope: bool,
    idle_rounds: u32,
    pub(crate) is_first_of_round: bool,
    /// Of this pass's beams.
    pub(crate) width: usize,
    /// The most moves that a stretch of this pass may have, and the most that one has had.
    pub(crate) span: usize,
    longest: usize,
}

impl Passes {
    pub(crate) fn new() -> Self {
        Self { has_hope: true, ..Self::default() }
    }

    /// Plans a pass over a solution of `length` moves, and tells where its first stretch ends; or gives up.
    pub(crate) fn begin(&mut self, length: usize, random: u32) -> Option<usize> {
        let longest = if self.is_first_of_round { self.longest.max(length.min(USUAL_SPAN)) } else { self.longest };
        self.span = longest * (LEAST_SPAN_SHARE + random as usize % SPAN_SHARES) / 32;
        self.longest = 0;
        self.is_first_of_round = self.span < SHORTEST_SPAN;
        if self.is_first_of_round {
            return self.begin_round(length);
        }
        let covered = length.min(REACH * self.round_width);
        // A pass of stretches that are short for the solution has many of them, so its beams are narrower still.
        let excess = (covered / FEW_STRETCHES).checked_div(self.span)?.max(1);
        let width = (self.width * NARROWING / 16) >> excess.ilog2();
        self.width = width.min(WIDE_PASS + width / 4).max(NARROWEST);
        Some(length - covered + self.span)
    }

    fn begin_round(&mut self, length: usize) -> Option<usize> {
        self.idle_rounds = if self.has_hope { 0 } else { self.idle_rounds + 1 };
        self.has_hope = false;
        self.rounds = self.rounds.wrapping_add(1);
        self.round_width = (2 * self.round_width).clamp(FIRST_WIDTH, WIDEST);
        self.width = self.round_width;
        self.span = length;
        (self.idle_rounds < PATIENCE).then_some(length)
    }

    /// Notes that a stretch of this pass has `length` moves.
    pub(crate) fn note_stretch(&mut self, length: usize) {
        self.longest = self.longest.max(length);
    }

    /// Notes whether a stretch's search gained, and whether a wider beam would have been no use.
    pub(crate) fn note_search(&mut self, has_gained: bool, is_widest: bool) {
        self.has_hope |= has_gained || (!is_widest && self.round_width < WIDEST);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The span and the width of each pass over 200 moves, when no search gains.
    fn fruitless(is_widest: bool) -> impl Iterator<Item = (usize, usize)> {
        let mut passes = Passes::new();
        core::iter::from_fn(move || {
            passes.begin(200, 2)?;
            passes.note_stretch(passes.span);
            passes.note_search(false, is_widest);
            Some((passes.span, passes.width))
        })
    }

    #[test]
    fn a_round_halves_its_stretches_and_the_next_is_twice_as_wide() {
        let first: Vec<_> = fruitless(false).take(5).collect();
        assert_eq!(first, [(200, 24), (100, 16), (50, 16), (25, 16), (200, 48)]);
    }

    #[test]
    fn it_gives_up_when_beams_that_cannot_widen_gain_nothing() {
        assert_eq!(fruitless(true).filter(|&(span, _)| span == 200).count(), PATIENCE as usize);
    }
}
