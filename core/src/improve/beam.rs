//! A beam search through a window: level by level, it keeps only the boards that rank best.
//!
//! A level has a *hole* for each blank of each board, and a hole has four *slots*, one for each way that the blank
//! can go. Scoring fills the slots, a histogram finds the score that admits about `width` of them, and only those
//! boards are made. They are made in the order of their slots, so one bit per slot is all that is needed to find
//! the way back: the parent of the n-th board is at the n-th set bit.

use super::ranking::{Page, Ranking, page};
use crate::arena::Arena;
use crate::budget::Budget;
use crate::grid::Direction;
use crate::slices::{Access, split};
use bytemuck::{Pod, Zeroable};

/// The key of a slot that has no move.
const CLOSED: u16 = u16::MAX;
/// The score that each level's best board is given; more than one move can take off.
const BASE: u16 = 1 << 14;
/// The holes whose slots share a word of the trail.
const GROUP: usize = 16;
/// The holes that one step handles.
const BATCH: usize = 4 * GROUP;
/// Points against a move for each doubling of the boards that have their blank in the same cell.
const CROWDING: u32 = 8;
const SEEN: usize = 8;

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
    fn shift(self) -> u32 {
        usize::BITS - self.blanks.saturating_sub(1).leading_zeros()
    }

    /// A board's bytes: its tiles, a *none* for missing neighbours to point at, the source and target of the move
    /// that made it, and its blanks' cells.
    #[inline(always)]
    fn stride(self) -> usize {
        (self.cells + 3 + self.blanks + 7) & !7
    }

    #[inline(always)]
    fn groups(self) -> usize {
        (self.width << self.shift()).div_ceil(GROUP)
    }

    pub(super) fn size(self) -> usize {
        Arena::measure(|arena| Beam::layout(arena, self))
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Head {
    hash: u32,
    score: u16,
    /// The sum of the tiles' distances: a lower bound on the moves left, and zero only at the aim.
    bound: u16,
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
    /// Two levels each, which take turns.
    boards: &'m mut [u8],
    heads: &'m mut [Head],
    keys: &'m mut [[[u16; 4]; GROUP]],
    /// Recent hashes. A newer one overwrites an older, which at worst lets a board in twice.
    seen: &'m mut [u32],
    histogram: &'m mut [u32],
    /// By cell: how many of the new boards have their blank there, and the penalty that the last level's count gave.
    crowds: &'m mut [u32],
    penalties: &'m mut [u8],
    /// For each level, a bit for each slot that was kept.
    trail: &'m mut [u64],
}

impl<'m> Beam<'m> {
    pub(super) fn layout(arena: &mut Arena<'m>, shape: Shape) -> Self {
        Self {
            shape,
            boards: arena.take((2 * shape.width).saturating_mul(shape.stride()).saturating_add(size_of::<Page>())),
            heads: arena.take(2 * shape.width),
            keys: arena.take(shape.groups()),
            seen: arena.take((SEEN * shape.width).max(shape.recall)),
            histogram: arena.take(if shape.width < 256 { 64 + 1 } else { 512 + 1 }),
            crowds: arena.take(shape.cells),
            penalties: arena.take(shape.cells),
            trail: arena.take(shape.limit.saturating_mul(shape.groups())),
        }
    }

    /// Puts the first board in place. `blanks` are its blanks' cells, and `bound` is its sum of distances, above zero.
    /// `has_dropped` tells that the shape's limit already rules out some useful ways.
    pub(super) fn begin(&mut self, ranking: &Ranking, blanks: &[u8], bound: u16, has_dropped: bool) -> State {
        let (tiles, rest) = split(self.boards, self.shape.cells);
        tiles.iter_mut().zip(&*ranking.sites).for_each(|(tile, site)| *tile = site.origin);
        let (marks, rest) = split(rest, 3);
        marks.fill(ranking.none());
        rest.copy_in(blanks);
        self.heads.put(0usize, Head { hash: 1, score: BASE, bound });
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
                        self.histogram.fill(0);
                        (state.phase, state.next) = (Phase::Count, 0);
                    }
                }
                Phase::Count => self.count(state, holes, budget),
                Phase::Keep => {
                    state.next = batch.end;
                    for group in batch.start / GROUP..batch.end.div_ceil(GROUP) {
                        if state.phase == Phase::Keep {
                            self.keep(state, ranking, group, budget);
                        }
                    }
                    if batch.end == holes && state.phase == Phase::Keep {
                        self.descend(state, budget);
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
        let shape = self.shape;
        let level = (state.depth & 1) * shape.width;
        let keys = self.keys.span_mut(first / GROUP..state.next.div_ceil(GROUP)).as_flattened_mut();
        keys.fill([CLOSED; 4]);
        let mut batch = Batch {
            ranking,
            boards: self.boards,
            keys,
            holes: [Hole::zeroed(); BATCH],
            slack: shape.limit.saturating_sub(state.depth + 1) as i32,
        };
        let mut legal = [0u64; 4];
        for (index, (hole, place)) in (first..state.next).zip(&mut batch.holes).enumerate() {
            let (board, blank) = (level + (hole >> shape.shift()), hole & ((1 << shape.shift()) - 1));
            if blank >= shape.blanks {
                continue;
            }
            let start = board * shape.stride();
            let (tiles, marks) = (page(self.boards, start), start + shape.cells);
            let (head, cell) = (self.heads.at(board), self.boards.at(marks + 3 + blank));
            let back = if self.boards.at(marks + 1) == cell { self.boards.at(marks + 2) } else { ranking.none() };
            for (legal, source) in legal.iter_mut().zip(ranking.sites.at(cell).beside) {
                *legal |= u64::from((tiles[usize::from(source)] != ranking.none()) & (source != back)) << index;
            }
            let score = head.score.saturating_add(self.penalties.at(cell).into());
            *place = Hole { start, score, bound: head.bound, cell };
        }
        // One direction at a time, so that the loops have no branch that depends on a board.
        batch.score(legal[0], Direction::Up);
        batch.score(legal[1], Direction::Left);
        batch.score(legal[2], Direction::Right);
        batch.score(legal[3], Direction::Down);
        let (mut lowest, mut highest) = (state.lowest, state.highest);
        for &key in batch.keys.as_flattened() {
            (lowest, highest) = (lowest.min(key), highest.max(key.wrapping_add(1)));
        }
        (state.lowest, state.highest) = (lowest, highest);
        let moves: u32 = legal.iter().map(|bits| bits.count_ones()).sum();
        budget.spend(
            4 + (state.next - first) / 4 + moves as usize * (20 + ranking.window.width + ranking.window.height) / 64,
        );
    }

    /// Adds some keys to the histogram, and after the last of them finds which to keep.
    fn count(&mut self, state: &mut State, holes: usize, budget: &mut Budget) {
        let bins = self.histogram.len().saturating_sub(1);
        let spread = u32::from(state.highest - state.lowest) >> (bins | 1 << 9).trailing_zeros();
        let shift = (u32::BITS - spread.leading_zeros()) & 15;
        let end = holes.min(state.next + 16 * BATCH);
        for &key in self.keys.as_flattened().span(state.next..end).as_flattened() {
            if let Some(count) = self.histogram.get_mut(usize::from((key - state.lowest) >> shift).min(bins)) {
                *count += u32::from(key != CLOSED);
            }
        }
        budget.spend(1 + (end - state.next) / 5);
        state.next = end;
        if end < holes {
            return;
        }
        (state.phase, state.next, state.children) = (Phase::Keep, 0, 0);
        (state.sure, state.cut, state.ties) = (CLOSED, CLOSED, self.shape.width as u32);
        for (bin, &count) in self.histogram.iter().enumerate() {
            if count > state.ties {
                let edge = |bin: usize| (u32::from(state.lowest) + ((bin as u32) << shift)).min(CLOSED.into()) as u16;
                (state.sure, state.cut, state.has_dropped) = (edge(bin), edge(bin + 1), true);
                break;
            }
            state.ties -= count;
        }
        budget.spend(bins / 32);
    }

    /// Makes the boards of a group's chosen slots, unless they were seen before.
    fn keep(&mut self, state: &mut State, ranking: &Ranking, group: usize, budget: &mut Budget) {
        let (shape, stride) = (self.shape, self.shape.stride());
        let Some(keys) = self.keys.get(group) else { return };
        let (mut chosen, mut tied) = (below(keys, state.sure), below(keys, state.cut));
        tied ^= chosen;
        while tied != 0 && state.ties > 0 {
            chosen |= tied & tied.wrapping_neg();
            (tied, state.ties) = (tied & (tied - 1), state.ties - 1);
        }
        let old = (state.depth & 1) * shape.width;
        let new = shape.width - old;
        let (first, mut kept) = (state.children, 0);
        let mut children = first;
        let mut arrival = None;
        for slot in bits(chosen) {
            let hole = group * GROUP + slot / 4;
            let (parent, blank) = (old + (hole >> shape.shift()), hole & ((1 << shape.shift()) - 1));
            let (start, head) = (parent * stride, self.heads.at(parent));
            let target = self.boards.at(start + shape.cells + 3 + blank);
            let source = ranking.sites.at(target).beside[slot % 4];
            let tile = self.boards.at(start + usize::from(source));
            let key = |cell: u8| ranking.sites.at(cell).key;
            let hash = head
                .hash
                .wrapping_add((key(tile).rotate_left(16) | 1).wrapping_mul(key(target).wrapping_sub(key(source))));
            let place = ((u64::from(hash) * self.seen.len() as u64) >> 32) as usize;
            if self.seen.at(place) == hash {
                continue;
            }
            self.seen.put(place, hash);
            let bound = head.bound + ranking.distance(tile, target) - ranking.distance(tile, source);
            let score = (keys[slot / 4 % GROUP][slot % 4] - state.lowest).saturating_add(BASE)
                - u16::from(self.penalties.at(target));
            self.heads.put(new + children, Head { hash, score, bound });
            let board = duplicate(self.boards, start, (new + children) * stride, stride);
            board.put(source, ranking.none());
            board.put(target, tile);
            board.put(shape.cells + 1, source);
            board.put(shape.cells + 2, target);
            board.put(shape.cells + 3 + blank, source);
            self.crowds.put(source, self.crowds.at(source) + 1);
            kept |= 1 << slot;
            children += 1;
            if bound == 0 {
                arrival = Some(children - 1);
                break;
            }
        }
        self.trail.put(state.depth * shape.groups() + group, kept);
        state.children = children;
        budget.spend(2 + (children - first) * (stride + 192) / 256);
        if let Some(sought) = arrival {
            (state.phase, state.next, state.level, state.sought) = (Phase::Trace, 0, state.depth + 1, sought);
        }
    }

    /// Makes the new boards the current level.
    fn descend(&mut self, state: &mut State, budget: &mut Budget) {
        // A crowd counts from about a sixteenth of the beam. Without this, a beam fills with variants of one board.
        let few = self.shape.width as u32 / 16 + 1;
        for (crowd, penalty) in self.crowds.iter_mut().zip(&mut *self.penalties) {
            *penalty = ((CROWDING * (logarithm(few + *crowd) - logarithm(few))) >> 4) as u8;
            *crowd = 0;
        }
        budget.spend(1 + self.shape.cells / 8);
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

/// What scoring needs to know of a hole.
#[derive(Clone, Copy, Zeroable)]
struct Hole {
    /// Where its board's bytes are.
    start: usize,
    score: u16,
    bound: u16,
    cell: u8,
}

struct Batch<'b> {
    ranking: &'b Ranking<'b>,
    boards: &'b [u8],
    keys: &'b mut [[u16; 4]],
    holes: [Hole; BATCH],
    /// The most moves that may follow the ones being scored.
    slack: i32,
}

impl Batch<'_> {
    #[inline(always)]
    fn score(&mut self, legal: u64, way: Direction) {
        let ranking = self.ranking;
        let mut in_line = 0;
        for index in bits(legal) {
            let hole = self.holes[index % BATCH];
            let (board, source) = (page(self.boards, hole.start), ranking.sites.at(hole.cell).beside[way as usize]);
            let tile = board[usize::from(source)];
            let bound = hole.bound + ranking.distance(tile, hole.cell) - ranking.distance(tile, source);
            let is_hopeful = i32::from(bound) <= self.slack;
            let key = (i32::from(hole.score) + ranking.change(board, source, hole.cell, way)).min(0xC000) as u16;
            let offset = ranking.line(tile, way).wrapping_sub(ranking.line(hole.cell, way));
            let is_in_line = if (way as u8) < 2 { offset.wrapping_add(1) < 2 } else { offset < 2 };
            in_line |= u64::from(is_in_line & is_hopeful) << index;
            if let Some(keys) = self.keys.get_mut(index) {
                keys[way as usize] = core::hint::select_unpredictable(is_hopeful, key, CLOSED);
            }
        }
        for index in bits(in_line) {
            let hole = self.holes[index % BATCH];
            let (board, source) = (page(self.boards, hole.start), ranking.sites.at(hole.cell).beside[way as usize]);
            let tile = board[usize::from(source)];
            let enters = ranking.line(tile, way) == ranking.line(hole.cell, way);
            let (cell, sign) = core::hint::select_unpredictable(enters, (hole.cell, 1), (source, -1));
            if let Some(keys) = self.keys.get_mut(index) {
                let key = &mut keys[way as usize];
                *key = (i32::from(*key) + sign * ranking.conflicts(board, tile, cell, way)) as u16;
            }
        }
    }
}

/// The places of the set bits, from the lowest.
#[inline(always)]
fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        place
    })
}

/// A bit for each slot whose key is below `limit`.
#[inline(always)]
fn below(keys: &[[u16; 4]; GROUP], limit: u16) -> u64 {
    let mut flags = [[0u8; 8]; 8];
    for (flag, &key) in flags.as_flattened_mut().iter_mut().zip(keys.as_flattened()) {
        *flag = u8::from(key < limit);
    }
    // The product gathers the low bits of eight bytes in the top one.
    let gather = |flags: &[u8; 8]| u64::from_le_bytes(*flags).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.iter().rev().fold(0, |word, flags| word << 8 | gather(flags))
}

/// Copies `length` bytes from one place to another, which it returns.
#[inline(always)]
fn duplicate(bytes: &mut [u8], from: usize, to: usize, length: usize) -> &mut [u8] {
    let (low, high) = split(bytes, from.max(to));
    let (low, high) = (low.span_mut(from.min(to)..from.min(to) + length), high.span_mut(0..length));
    let (original, copy) = if from < to { (low, high) } else { (high, low) };
    copy.copy_in(original);
    copy
}

/// About sixteen times the binary logarithm.
fn logarithm(value: u32) -> u32 {
    let zeros = (value | 1).leading_zeros();
    16 * (31 - zeros) + (value << zeros >> 27 & 15)
}
