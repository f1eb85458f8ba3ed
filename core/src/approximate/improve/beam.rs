//! A beam search through a window: level by level, it keeps only the boards that rank best.
//!
//! A level has a *hole* for each blank of each board, and a hole has four *slots*, one for each way that the blank
//! can go. Scoring fills the slots, a histogram finds the score that admits about `width` of them, and only those
//! boards are made. They are made in the order of their slots, so one bit per slot is all that is needed to find
//! the way back: the parent of the n-th board is at the n-th set bit.

use super::level::{BANDS, BATCH, CLOSED, GROUP, Keys, Level, Making, bits};
use super::ranking::Ranking;
use crate::base::arena::Arena;
use crate::base::budget::Budget;
use crate::base::slices::Access;
use crate::puzzle::grid::Direction;

/// The hashes that are remembered, for each board of a level.
const SEEN: usize = 4;
/// About the holes that are counted to choose from a level.
const SAMPLE: usize = 1024;

/// The numbers that fix a beam's memory.
#[derive(Clone, Copy, Default)]
pub(super) struct Shape {
    pub(super) cells: usize,
    pub(super) blanks: usize,
    pub(super) width: usize,
    /// The most moves that a way may have.
    pub(super) limit: usize,
    /// The least number of boards to remember.
    pub(super) recall: usize,
}

impl Shape {
    /// A board has a power of two of holes, so that none needs a division to find its board.
    #[inline(always)]
    pub(super) fn shift(self) -> u32 {
        usize::BITS - self.blanks.saturating_sub(1).leading_zeros()
    }

    #[inline(always)]
    fn groups(self) -> usize {
        (self.width << self.shift()).div_ceil(GROUP)
    }

    pub(super) fn size(self) -> usize {
        Arena::measure(|arena| Beam::layout(arena, self))
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Clear,
    Score,
    Count,
    Keep,
    Trace,
}

/// How a search ended.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    /// The length of the way that it found.
    pub(super) length: Option<usize>,
    /// Whether it never had to drop a board, so that a wider beam would do no better.
    pub(super) is_complete: bool,
}

/// Where a search stands between steps.
#[derive(Clone, Copy, Default)]
pub(super) struct State {
    phase: Phase,
    /// How far the phase has come.
    next: usize,
    depth: usize,
    boards: usize,
    children: usize,
    lowest: u16,
    highest: u16,
    /// Keys below `sure` are kept, and the first `ties` of those from there to below `cut`.
    sure: u16,
    cut: u16,
    ties: u32,
    has_dropped: bool,
    /// While tracing: the level, and the board in it whose slot is sought.
    level: usize,
    sought: usize,
}

pub(super) struct Beam<'m> {
    shape: Shape,
    /// The levels at even and at odd depths.
    levels: [Level<'m>; 2],
    keys: &'m mut [Keys],
    /// Recent hashes. A newer one overwrites an older, which at worst lets a board in twice.
    seen: &'m mut [u32],
    histogram: &'m mut [u32],
    /// How many of the new boards are in each crowd, and the penalty that the last level's count gave.
    crowds: &'m mut [u32],
    penalties: &'m mut [u8],
    /// For each level, a bit for each slot that was kept.
    trail: &'m mut [u64],
}

impl<'m> Beam<'m> {
    pub(super) fn layout(arena: &mut Arena<'m>, shape: Shape) -> Self {
        Self {
            shape,
            levels: [Level::layout(arena, shape), Level::layout(arena, shape)],
            keys: arena.take(shape.groups()),
            seen: arena.take((SEEN * shape.width).max(shape.recall)),
            histogram: arena.take(if shape.width < 256 { 64 } else { 256 }),
            crowds: arena.take(BANDS + shape.cells),
            penalties: arena.take(BANDS + shape.cells),
            trail: arena.take(shape.limit.saturating_mul(shape.groups())),
        }
    }

    /// Puts the first board in place. `blanks` are its blanks' cells, and `bound` is its sum of distances, above zero.
    /// `has_dropped` tells that the shape's limit already rules out some useful ways.
    pub(super) fn begin(&mut self, ranking: &Ranking, blanks: &[u8], bound: u16, has_dropped: bool) -> State {
        self.levels[0].begin(ranking, blanks, bound);
        self.crowds.fill(0);
        self.penalties.fill(0);
        State { boards: 1, lowest: CLOSED, has_dropped, ..State::default() }
    }

    /// Searches until the budget is spent or the outcome is known.
    pub(super) fn run(&mut self, state: &mut State, ranking: &Ranking, budget: &mut Budget) -> Option<Outcome> {
        while !budget.is_spent() {
            let holes = state.boards << self.shape.shift();
            let batch = state.next..holes.min(state.next + BATCH);
            match state.phase {
                Phase::Clear => self.clear(state, budget),
                Phase::Score => {
                    state.next = batch.end;
                    self.score(state, ranking, batch.start, budget);
                    if batch.end == holes {
                        if state.lowest == CLOSED {
                            return Some(Outcome { length: None, is_complete: !state.has_dropped });
                        }
                        (state.phase, state.next) = (Phase::Count, 0);
                    }
                }
                Phase::Count => self.count(state, holes, budget),
                Phase::Keep => {
                    state.next = batch.end;
                    self.keep(state, ranking, batch.start, budget);
                    if batch.end == holes && state.phase == Phase::Keep {
                        self.descend(state, ranking, budget);
                    }
                }
                Phase::Trace if state.level == 0 => {
                    return Some(Outcome { length: Some(state.depth + 1), is_complete: !state.has_dropped });
                }
                Phase::Trace => self.trace(state, budget),
            }
        }
        None
    }

    fn clear(&mut self, state: &mut State, budget: &mut Budget) {
        let end = self.seen.len().min(state.next + 4096);
        self.seen.span_mut(state.next..end).fill(0);
        budget.spend(1 + (end - state.next) / 32);
        (state.phase, state.next) = if end == self.seen.len() { (Phase::Score, 0) } else { (Phase::Clear, end) };
    }

    /// Gives a key to each slot of the holes from `first` to `state.next`.
    fn score(&mut self, state: &mut State, ranking: &Ranking, first: usize, budget: &mut Budget) {
        let keys = self.keys.span_mut(first / GROUP..state.next.div_ceil(GROUP)).as_flattened_mut();
        let slack = self.shape.limit.saturating_sub(state.depth + 1);
        let moves = self.levels[state.depth & 1].score(ranking, first..state.next, self.penalties, slack, keys);
        // As signed numbers, for which every vector unit has a minimum and a maximum. `CLOSED` wraps to the bottom.
        let (mut lowest, mut highest) = (state.lowest as i16, state.highest as i16);
        for &key in keys.as_flattened() {
            (lowest, highest) = (lowest.min(key as i16), highest.max(key.wrapping_add(1) as i16));
        }
        (state.lowest, state.highest) = (lowest as u16, highest as u16);
        budget.spend(8 + moves * (32 + ranking.window.width + ranking.window.height) / 64);
    }

    /// Finds which keys to keep. Of a large level it counts only a sample, and aims a little low.
    fn count(&mut self, state: &mut State, holes: usize, budget: &mut Budget) {
        let spread = u32::from(state.highest - state.lowest) >> self.histogram.len().trailing_zeros();
        let shift = (u32::BITS - spread.leading_zeros()) & 15;
        let (keys, stride) = (self.keys.as_flattened().span(0..holes), (holes / SAMPLE) | 1);
        self.histogram.fill(0);
        let mut hole = 0;
        while let Some(keys) = keys.get(hole) {
            for (way, &key) in keys.iter().enumerate() {
                let bin = usize::from((key - state.lowest) >> shift);
                let (bin, weight) =
                    core::hint::select_unpredictable(key == CLOSED, (way + (hole & 31), 0), (bin, stride));
                self.histogram.put(bin, self.histogram.at(bin) + weight as u32);
            }
            hole += stride;
        }
        let room = self.shape.width - if stride > 1 { self.shape.width / 16 } else { 0 };
        (state.phase, state.next, state.children) = (Phase::Keep, 0, 0);
        (state.sure, state.cut, state.ties) = (CLOSED, CLOSED, room as u32);
        for (bin, &count) in self.histogram.iter().enumerate() {
            if count > state.ties {
                let edge = |bin: usize| (u32::from(state.lowest) + ((bin as u32) << shift)).min(CLOSED.into()) as u16;
                (state.sure, state.cut, state.has_dropped) = (edge(bin), edge(bin + 1), true);
                break;
            }
            state.ties -= count;
        }
        budget.spend(self.histogram.len() / 24 + holes.min(SAMPLE * 3 / 2) / 3);
    }

    /// Makes the boards of the chosen slots of the holes from `first` to `state.next`, unless they were seen before.
    fn keep(&mut self, state: &mut State, ranking: &Ranking, first: usize, budget: &mut Budget) {
        let [even, odd] = &mut self.levels;
        let (old, new) = if state.depth & 1 == 0 { (even, odd) } else { (odd, even) };
        let (before, lowest) = (state.children, state.lowest);
        let mut making = Making { ranking, seen: self.seen, crowds: self.crowds, lowest, count: before, arrival: None };
        for (group, keys) in (first / GROUP..).zip(self.keys.span(first / GROUP..state.next.div_ceil(GROUP))) {
            let mut chosen = below(keys, state.sure);
            let mut tied = below(keys, state.cut) ^ chosen;
            if tied.count_ones() > state.ties {
                tied = bits(tied).take(state.ties as usize).fold(0, |tied, slot| tied | 1 << slot);
                state.cut = state.sure;
            }
            (chosen, state.ties) = (chosen | tied, state.ties - tied.count_ones());
            let kept = making.make(old, new, group, chosen, keys).unwrap_or_default();
            self.trail.put(state.depth * self.shape.groups() + group, kept);
        }
        state.children = making.count;
        state.has_dropped |= making.count == self.shape.width;
        let size = 320 + self.shape.cells + 64 * (self.shape.blanks - 1);
        budget.spend(8 + (state.next - first) / 4 + (making.count - before) * size / 256);
        if let Some(sought) = making.arrival {
            (state.phase, state.next, state.level, state.sought) = (Phase::Trace, 0, state.depth + 1, sought);
        }
    }

    /// Makes the new boards the current level.
    fn descend(&mut self, state: &mut State, ranking: &Ranking, budget: &mut Budget) {
        // Without the penalties a beam fills with variants of one board, and never takes a way that climbs first.
        let [by_cell, by_band] =
            ranking.weights.crowding().map(|(share, weight)| (self.shape.width as u32 * share / 256 + 1, weight));
        for (index, (crowd, penalty)) in self.crowds.iter_mut().zip(&mut *self.penalties).enumerate() {
            let ((few, weight), crowd) = (if index < BANDS { by_band } else { by_cell }, core::mem::take(crowd));
            *penalty = ((weight * (logarithm(few + crowd) - logarithm(few))) >> 8).min(255) as u8;
        }
        budget.spend(4 + self.shape.cells / 8);
        (state.phase, state.next, state.lowest, state.highest) = (Phase::Score, 0, CLOSED, 0);
        (state.depth, state.boards) = (state.depth + 1, state.children);
    }

    /// Looks for the slot that made the board sought. It goes to the first word of its level's trail, for `way`.
    fn trace(&mut self, state: &mut State, budget: &mut Budget) {
        let row = (state.level - 1) * self.shape.groups();
        let groups = state.next..self.shape.groups().min(state.next + 1024);
        state.next = groups.end;
        for group in groups.clone() {
            let kept = self.trail.at(row + group);
            if let Some(rest) = state.sought.checked_sub(kept.count_ones() as usize) {
                state.sought = rest;
                continue;
            }
            let slot = 4 * GROUP * group + bits(kept).nth(state.sought).unwrap_or_default();
            self.trail.put(row, (slot & ((4 << self.shape.shift()) - 1)) as u64);
            (state.level, state.next, state.sought) = (state.level - 1, 0, slot >> 2 >> self.shape.shift());
            return budget.spend(2 + (group - groups.start) / 8);
        }
        budget.spend(1 + groups.len() / 8);
    }

    /// The move at a depth of the way found: which blank goes, and where.
    pub(super) fn way(&self, depth: usize) -> (usize, Direction) {
        let slot = self.trail.at(depth * self.shape.groups()) as usize;
        (slot / 4, Direction::from_bits(slot))
    }
}

/// A bit for each slot whose key is below `limit`.
#[inline(always)]
fn below(keys: &Keys, limit: u16) -> u64 {
    let mut flags = [[0u8; 8]; 8];
    for (flag, &key) in flags.as_flattened_mut().iter_mut().zip(keys.as_flattened()) {
        *flag = u8::from((key as i16) < limit as i16);
    }
    // The product gathers the low bits of eight bytes in the top one.
    let gather = |flags: &[u8; 8]| u64::from_le_bytes(*flags).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.iter().rev().fold(0, |word, flags| word << 8 | gather(flags))
}

/// About sixteen times the binary logarithm.
fn logarithm(value: u32) -> u32 {
    let zeros = (value | 1).leading_zeros();
    16 * (31 - zeros) + (value << zeros >> 27 & 15)
}
