//! Short solutions without proof for a goal that names few tiles: beam searches, each twice as wide as the last.
//!
//! The improver can only shorten the way between two whole boards. This may end on any solved one.

mod score;

use super::space::{Outline, Space};
use super::store::hash;
use crate::base::arena::Arena;
use crate::base::budget::Budget;
use crate::base::slices::Access;
use crate::puzzle::grid::{BLANK, Cell, Direction, Metric, Move};
use crate::puzzle::slides;
use bytemuck::{Pod, Zeroable};
use score::Scores;

const FIRST_WIDTH: u32 = 32;

/// The scores that a level tells apart.
const BINS: usize = 1024;

/// The most tokens: with more, a beam is too narrow to finish.
const MOST_TOKENS: usize = 256;

/// A board of the next level, as its last slide.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Candidate {
    link: Link,
    score: i32,
    /// The score with the pull, as a bin.
    bin: u16,
    /// The named cells that hold something else.
    unmet: u16,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Link {
    /// The parent's place in the trail.
    parent: u32,
    slide: Move,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// The scores of the kinds before `cursor` are ready.
    Scoring,
    /// So much of the table of hashes is wiped.
    Wiping,
    /// So many of the level's candidates have been looked at.
    Expanding,
    /// No wider beam fits.
    Done,
}

/// A beam's memory, laid out for its width.
struct Parts<'p> {
    scores: Scores<'p>,
    counts: &'p mut [u32],
    /// The hashes of recent boards, each in its one slot.
    seen: &'p mut [u32],
    /// Each of these is for the last level, and for this one.
    keys: [&'p mut [u64]; 2],
    candidates: [&'p mut [Candidate]; 2],
    /// How each board that was kept came about.
    trail: &'p mut [Link],
}

pub(super) struct Beam<'a> {
    memory: &'a mut [u8],
    phase: Phase,
    width: u32,
    cursor: u32,
    depth: u32,
    /// Where the last level starts in the trail, where this one does, and where it ends.
    levels: [u32; 3],
    /// The candidates for this level, and for the next.
    candidates: [u32; 2],
    /// The last bin that is kept, and how many more of it are.
    cut: [u32; 2],
    /// The score of the next level's first bin.
    base: i32,
    /// The lowest such score so far, and its depth.
    record: (i32, u32),
}

impl<'a> Beam<'a> {
    /// Where more tiles are named, the improver does better.
    pub(super) fn suits(outline: &Outline) -> bool {
        outline.is_loose && outline.is_sparse && outline.tokens <= MOST_TOKENS
    }

    pub(super) fn fits(space: &Space, bytes: usize) -> bool {
        Self::suits(&space.outline) && Scores::size(space) + 8 * space.puzzle.cells() < bytes / 2
    }

    pub(super) fn new(memory: &'a mut [u8]) -> Self {
        let phase = if memory.is_empty() { Phase::Done } else { Phase::Scoring };
        Self {
            memory,
            phase,
            width: 0,
            cursor: 0,
            depth: 0,
            levels: [0; 3],
            candidates: [0; 2],
            cut: [0; 2],
            base: 0,
            record: (0, 0),
        }
    }

    /// Turns to another board.
    pub(super) fn start(&mut self) {
        self.width = FIRST_WIDTH;
        if self.phase != Phase::Scoring && !self.memory.is_empty() {
            (self.phase, self.cursor) = (Phase::Wiping, 0);
        }
    }

    pub(super) fn is_done(&self) -> bool {
        self.phase == Phase::Done
    }

    fn parts<'p>(memory: &'p mut [u8], space: &Space, width: usize, depth: u32) -> Option<Parts<'p>> {
        let mut arena = Arena::new(memory);
        let slides = space.blanks()
            * if space.metric == Metric::Multi { space.grid().width() + space.grid().height() } else { 4 };
        let (scores, counts, seen) =
            (Scores::layout(&mut arena, space), arena.take(BINS), arena.take(4 * width.max(256)));
        let mut keys = [(); 2].map(|()| arena.take((width + 1) * space.key.len()));
        let mut candidates = [(); 2].map(|()| arena.take((width + 1) * slides));
        if depth % 2 == 1 {
            keys.reverse();
            candidates.reverse();
        }
        let trail = arena.take(arena.spare() / size_of::<Link>());
        arena.check().ok().map(|()| Parts { scores, counts, seen, keys, candidates, trail })
    }

    /// Takes a step towards a solution from `root` that fits `route`, and gives its length once it is written there.
    pub(super) fn step(
        &mut self,
        space: &mut Space,
        (root, aims): (&[u64], &[[Cell; 2]]),
        route: &mut [Move],
        budget: &mut Budget,
    ) -> Option<u32> {
        let memory = core::mem::take(&mut self.memory);
        let mut length = None;
        budget.spend(4);
        if self.phase == Phase::Scoring {
            let mut arena = Arena::new(memory);
            let mut scores = Scores::layout(&mut arena, space);
            scores.prepare(space, aims, self.cursor as usize, arena.take(2 * space.puzzle.cells()));
            budget.spend(space.puzzle.cells() + space.kinds.len());
            self.cursor += 1;
            if self.cursor as usize == space.kinds.len() {
                (self.phase, self.cursor) = (Phase::Wiping, 0);
            }
        } else if let Some(mut parts) = Self::parts(memory, space, self.width as usize, self.depth) {
            if self.phase == Phase::Wiping {
                self.wipe(space, root, &mut parts, budget);
            } else if self.depth as usize >= route.len() {
                self.widen();
            } else {
                length = self.expand(space, &mut parts, route, budget);
            }
        } else {
            self.phase = Phase::Done;
        }
        self.memory = memory;
        length
    }

    fn wipe(&mut self, space: &mut Space, root: &[u64], parts: &mut Parts, budget: &mut Budget) {
        let end = parts.seen.len().min(self.cursor as usize + (1 << 14));
        parts.seen.span_mut(self.cursor as usize..end).fill(0);
        budget.spend((end - self.cursor as usize) / 128);
        self.cursor = end as u32;
        if end == parts.seen.len() {
            space.load(root);
            let unmet = (0..space.puzzle.cells() as Cell)
                .filter(|&cell| space.puzzle.is_open(cell) && !space.puzzle.allows(cell, space.label(cell)));
            let first = Candidate { unmet: unmet.count() as u16, ..Candidate::zeroed() };
            // The board is the one candidate for depth 0, with a slide that moves nothing.
            let side = self.depth as usize % 2;
            parts.keys[side].copy_in(root);
            parts.candidates[side].put(0usize, first);
            parts.counts.fill(0);
            (self.phase, self.cursor, self.depth, self.levels, self.candidates) =
                (Phase::Expanding, 0, 0, [0; 3], [1, 0]);
            (self.cut, self.base, self.record) = ([0, 1], i32::MIN, (i32::MAX, 0));
        }
    }

    fn widen(&mut self) {
        (self.phase, self.cursor, self.width) = (Phase::Wiping, 0, 2 * self.width);
    }

    fn expand(&mut self, space: &mut Space, parts: &mut Parts, route: &mut [Move], budget: &mut Budget) -> Option<u32> {
        let Parts { scores, counts, seen, keys: [old_keys, keys], candidates: [waiting, next], trail } = parts;
        let (grid, words) = (space.grid(), space.key.len());
        let end =
            self.candidates[0].min(self.cursor + 1 + (4096 >> (16 | (space.blanks() * space.cells.len())).ilog2()));
        for &Candidate { link, score, bin, unmet } in waiting.span(self.cursor as usize..end as usize) {
            if u32::from(bin) > self.cut[0] || (u32::from(bin) == self.cut[0] && self.cut[1] == 0) {
                continue;
            }
            self.cut[1] -= u32::from(u32::from(bin) == self.cut[0]);
            let start = (link.parent - self.levels[0]) as usize * words;
            space.load(old_keys.span(start..start + words));
            if space.metric == Metric::Multi || self.depth == 0 {
                slides::steps(grid, link.slide).for_each(|step| space.swap(step));
            } else {
                space.swap(link.slide);
            }
            budget.spend(1 + space.cells.len() / 16);
            let hash = hash(space.key);
            let slot = seen.get_mut(hash as usize & (seen.len() - 1))?;
            if core::mem::replace(slot, hash) == hash {
                continue;
            }
            let (parent, start) = (self.levels[2], (self.levels[2] - self.levels[1]) as usize * words);
            let Some(slot) = trail.get_mut(parent as usize) else {
                self.phase = Phase::Done;
                return None;
            };
            *slot = link;
            keys.span_mut(start..start + words).copy_in(space.key);
            self.levels[2] += 1;
            for blank in 0..space.blanks() {
                let target = space.cells.at(blank);
                let strays = scores.strays(space, target);
                let mut exits = space.exits_after(target, link.slide);
                while exits != 0 {
                    let way = Direction::first_of(exits);
                    exits &= exits - 1;
                    let (mut step, mut score, mut unmet) =
                        (Move { source: grid.step(target, way), target }, score, unmet);
                    while !space.is_blank(step.source) {
                        let (tile, wrong) =
                            (space.label(step.source), |cell, label| u16::from(!space.puzzle.allows(cell, label)));
                        unmet += wrong(step.source, BLANK) + wrong(step.target, tile);
                        unmet -= wrong(step.source, tile) + wrong(step.target, BLANK);
                        score += scores.change(space, step, way);
                        let mut link = Link { parent, slide: Move { source: step.source, target } };
                        if unmet == 0 {
                            for slide in route.span_mut(0..self.depth as usize + 1).iter_mut().rev() {
                                (*slide, link) = (link.slide, trail.at(link.parent));
                            }
                            self.widen();
                            return Some(self.depth + 1);
                        }
                        let rank = score + scores.pull(space, &strays, step.source);
                        if self.base == i32::MIN {
                            self.base = rank - BINS as i32 / 2;
                        }
                        let bin = (rank - self.base).clamp(0, BINS as i32 - 1) as u16;
                        counts.put(bin, counts.at(bin) + 1);
                        next.put(self.candidates[1], Candidate { link, score, bin, unmet });
                        self.candidates[1] += 1;
                        budget.spend(1);
                        if space.metric == Metric::Single || space.exits.at(step.source) >> way as u8 & 1 == 0 {
                            break;
                        }
                        space.swap(step);
                        step = Move { source: grid.step(step.source, way), target: step.source };
                    }
                    space.take_back(target, step.target, way);
                }
            }
        }
        self.cursor = end;
        if end == self.candidates[0] {
            budget.spend(BINS / 64);
            self.close_level(counts, 64 + 8 * (grid.width() + grid.height()) as u32);
        }
        None
    }

    /// Chooses the next level's boards, or gives up if it has long been stuck.
    fn close_level(&mut self, counts: &mut [u32], patience: u32) {
        let Some(best) = counts.iter().position(|&count| count > 0) else { return self.widen() };
        let mut left = self.width;
        for (bin, &count) in (0..).zip(counts.iter()).skip(best) {
            self.cut = [bin, left];
            left = left.saturating_sub(count);
            if left == 0 {
                break;
            }
        }
        counts.fill(0);
        self.base += best as i32 - BINS as i32 / 4;
        (self.depth, self.cursor) = (self.depth + 1, 0);
        self.record = self.record.min((self.base, self.depth));
        (self.levels, self.candidates) = ([self.levels[1], self.levels[2], self.levels[2]], [self.candidates[1], 0]);
        if self.depth > self.record.1 + patience {
            self.widen();
        }
    }
}
