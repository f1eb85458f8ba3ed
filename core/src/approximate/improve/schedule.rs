//! Chooses each pass's stretches and beam.
//!
//! A *round* searches the whole solution, then stretches of about half its length, and so on down. Each round's
//! beams are wider than the last's by a fixed factor, so whenever the caller stops, a good share of the time went
//! into the widest beam that finished.

use super::attempt::Style;
use super::scatter;
use super::weights::Weights;

const FIRST_WIDTH: usize = 48;
/// Keeps every count of slots within 32 bits.
const WIDEST: usize = 1 << 22;
/// The next round's width, in sixteenths.
const GROWTH: usize = 32;
/// The next pass's span and width, in sixteenths.
const SHORTER: usize = 8;
const NARROWER: usize = 3;
const NARROWEST: usize = 24;
const SHORTEST_SPAN: usize = 32;
/// The longest stretch that does not reach the solution's end, since what it saves is refilled in one step.
const LONGEST_SPAN: usize = 1 << 15;
/// How many rounds may gain nothing, once no beam can get wider.
const PATIENCE: u32 = 24;
/// The moves that a pass may search in vain, in a row, for each board of the round's width.
const MOST_IN_VAIN: usize = 64;
/// The most that an attempt changes the weight of distances, in 32nds.
const TILT: i32 = 6;

pub(super) struct Schedule {
    round_width: usize,
    /// The solution's length when the round began.
    round_length: usize,
    /// Whether a wider beam might have done better anywhere in this round.
    can_widen: bool,
    idle_rounds: u32,
    rounds: u32,
    /// The pass's width and the most moves in its stretches; none before the first pass.
    width: usize,
    span: usize,
    is_first_pass: bool,
    attempts: u32,
    /// The moves of the pass's stretches since the last one that gained.
    in_vain: usize,
}

impl Schedule {
    pub(super) fn new() -> Self {
        Self {
            round_width: 0,
            round_length: usize::MAX,
            can_widen: true,
            idle_rounds: 0,
            rounds: 0,
            width: 0,
            span: 0,
            is_first_pass: true,
            attempts: 0,
            in_vain: 0,
        }
    }

    /// Plans a pass over a solution of `length` moves, unless it is time to give up.
    pub(super) fn begin_pass(&mut self, length: usize) -> bool {
        let jitter = 28 + (scatter(self.attempts) & 7) as usize;
        self.span = self.span.min(length).min(LONGEST_SPAN) * SHORTER * jitter / 512;
        (self.width, self.in_vain) = ((self.width * NARROWER / 16).max(NARROWEST), 0);
        self.is_first_pass = self.span < SHORTEST_SPAN;
        if self.is_first_pass {
            self.idle_rounds = if self.can_widen || length < self.round_length { 0 } else { self.idle_rounds + 1 };
            self.round_width = (self.round_width * GROWTH / 16).clamp(FIRST_WIDTH, WIDEST);
            (self.round_length, self.can_widen, self.rounds) = (length, false, self.rounds.wrapping_add(1));
            (self.span, self.width) = (length, self.round_width);
        }
        self.idle_rounds < PATIENCE
    }

    /// The most moves in the next stretch.
    pub(super) fn span(&self, is_at_end: bool) -> usize {
        if is_at_end { self.span } else { self.span.min(LONGEST_SPAN) }
    }

    pub(super) fn next_style(&mut self) -> Style {
        self.attempts = self.attempts.wrapping_add(1);
        let random = scatter(self.attempts);
        let is_backward = if self.is_first_pass { self.rounds & 1 == 0 } else { random & 1 == 0 };
        let tilt = (((random >> 8 & 255) as i32 - 128) * TILT) >> 7;
        Style { width: self.width, is_backward, weights: Weights { tilt, for_walls: false } }
    }

    /// Whether the pass should stop short of the solution's start. The end of a long solution, where few tiles are
    /// left to place, has far more to gain than the rest.
    pub(super) fn is_pass_over(&self) -> bool {
        self.in_vain > MOST_IN_VAIN * self.round_width
    }

    /// Notes the last stretch's length unless it gained, and whether its beam was as wide as could be of use.
    pub(super) fn note(&mut self, missed: Option<usize>, is_widest: bool) {
        self.in_vain = missed.map_or(0, |moves| self.in_vain + moves);
        self.can_widen |= !is_widest && self.round_width < WIDEST;
    }
}
