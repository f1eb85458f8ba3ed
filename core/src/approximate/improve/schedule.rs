//! Chooses the stretches and beams of each of the [`Mender`](super::Mender)'s passes.
//!
//! A *round* searches the longest stretch at the solution's end, which on a small board is all of it. Then it passes
//! over stretches of about half that length, and so on down. Each round's beams are wider than the last's by a fixed
//! factor, so whenever the caller stops, a good share of the time went into the widest beam that finished.

use super::board::{CROWDING, scatter};

const FIRST_WIDTH: usize = 24;
/// Keeps every count of boards within 32 bits.
const WIDEST: usize = 1 << 21;
const NARROWEST: usize = 16;
const WIDEST_PASS: usize = 256;
const SHORTEST_SPAN: usize = 24;
const USUAL_SPAN: usize = 1024;
/// How many rounds may gain nothing, once no beam can get wider.
const PATIENCE: u32 = 24;
/// The moves at the solution's end that a pass covers, for each board of the round's width. The end of a long
/// solution, where few tiles are left to place, has far more to gain than the rest.
const REACH: usize = 64;

/// How to search a stretch.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub(super) width: usize,
    /// Whether to search from the later board to the earlier.
    pub(super) is_backward: bool,
    pub(super) tilt: i32,
    /// For a puzzle with walls, where some boards need far more than others.
    pub(super) crowding: i32,
}

#[derive(Default)]
pub(super) struct Schedule {
    variation: u32,
    rounds: u32,
    attempts: u32,
    round_width: usize,
    /// Whether the round has gained anything, or a wider beam might have.
    has_hope: bool,
    idle_rounds: u32,
    is_first_pass: bool,
    width: usize,
    /// The most moves that a stretch of this pass may have, and the most that one has had.
    pub(super) span: usize,
    longest: usize,
}

impl Schedule {
    pub(super) fn new(variation: u32) -> Self {
        Self { variation, has_hope: true, ..Self::default() }
    }

    /// Plans a pass over a solution of `length` moves, and tells where its first stretch ends; or gives up.
    pub(super) fn begin_pass(&mut self, length: usize) -> Option<usize> {
        // The stretch at the end may be short only because it soon leaves any window.
        let longest = if self.is_first_pass { self.longest.max(length.min(USUAL_SPAN)) } else { self.longest };
        self.span = longest * (14 + self.random() as usize % 4) / 32;
        (self.is_first_pass, self.longest) = (self.span < SHORTEST_SPAN, 0);
        if !self.is_first_pass {
            // A pass of stretches that are short for the solution has many of them, so its beams are narrower still.
            let covered = length.min(REACH * self.round_width);
            self.width = (self.width * 3 / 16) >> (covered / 4).checked_div(self.span)?.max(1).ilog2();
            // What a wide beam has made has few short detours left.
            self.width = self.width.min(WIDEST_PASS + self.width / 4).max(NARROWEST);
            return Some(length - covered + self.span);
        }
        self.idle_rounds = if self.has_hope { 0 } else { self.idle_rounds + 1 };
        self.round_width = (2 * self.round_width).clamp(FIRST_WIDTH, WIDEST);
        (self.has_hope, self.rounds) = (false, self.rounds.wrapping_add(1));
        (self.span, self.width) = (length, self.round_width);
        (self.idle_rounds < PATIENCE).then_some(length)
    }

    fn random(&self) -> u32 {
        scatter(scatter(self.variation).wrapping_add(self.attempts))
    }

    /// How to search the next stretch, which has `length` moves.
    pub(super) fn next_style(&mut self, length: usize) -> Style {
        (self.attempts, self.longest) = (self.attempts.wrapping_add(1), self.longest.max(length));
        let random = self.random();
        let is_backward = if self.is_first_pass { self.rounds ^ self.variation } else { random } & 1 == 0;
        Style {
            width: self.width,
            is_backward,
            tilt: (random >> 8 & 7) as i32 - 4,
            crowding: CROWDING << (random >> 16 & 3),
        }
    }

    /// Notes whether the last search gained, or a wider one might have.
    pub(super) fn note(&mut self, has_gained: bool, is_widest: bool) {
        self.has_hope |= has_gained || (!is_widest && self.round_width < WIDEST);
    }
}
