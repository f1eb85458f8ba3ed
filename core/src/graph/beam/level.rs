//! One beam search, a level at a time.
//!
//! A level starts as a list of *candidates*: slides from the last level's boards, with their scores. Only those that
//! survive are played, and each of their boards lists its own slides as candidates for the next level.

use super::score::{Scores, Strays};
use crate::base::arena::Arena;
use crate::base::budget::Budget;
use crate::base::slices::Access;
use crate::base::survivors::Survivors;
use crate::puzzle::grid::{BLANK, Cell, Direction, Metric, Move};
use crate::puzzle::slides;
use crate::puzzle::tokens::{Space, hash};
use bytemuck::{Pod, Zeroable};
use core::ops::{ControlFlow, Range};

/// The scores that a level tells apart, a point each. Its first bin lies a quarter of them below the last level's best.
const BINS: usize = 1024;
const BINS_PER_NODE: usize = 64;

/// The hashes that are remembered, for each board of the width and at least.
const HASHES_PER_BOARD: usize = 4;
const LEAST_HASHES: usize = 1024;

/// A board's pull visits each token for each blank. A step takes the candidates that need about so many visits, and
/// counts at least the second number for each.
const VISITS_PER_STEP: usize = 4096;
const LEAST_VISITS: usize = 16;

/// A search gives up after so many levels without a better score, and so many more for each row and column: the time
/// to carry a tile across the grid, with some to spare.
const PATIENCE: usize = 64;
const PATIENCE_PER_LINE: usize = 8;

/// A board, as the slide from its parent.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Link {
    /// The parent's place in the trail.
    parent: u32,
    slide: Move,
}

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

/// A search's memory, laid out for its width.
pub(super) struct Memory<'m> {
    width: usize,
    /// The next level's candidates in each bin.
    counts: &'m mut [u32],
    /// The hashes of recent boards, each in its one slot.
    pub(super) seen: &'m mut [u32],
    /// The keys of the last level's boards, and of this one's.
    keys: [&'m mut [u64]; 2],
    /// The candidates for this level, and for the next.
    candidates: [&'m mut [Candidate]; 2],
    /// How each board that was kept came about, level after level.
    trail: &'m mut [Link],
}

impl<'m> Memory<'m> {
    /// For a level of even depth. It takes all that the arena has left.
    pub(super) fn layout(arena: &mut Arena<'m>, space: &Space, width: usize) -> Self {
        Self {
            width,
            counts: arena.take(BINS),
            seen: arena.take((HASHES_PER_BOARD * width).max(LEAST_HASHES)),
            keys: [(); 2].map(|()| arena.take((width + 1) * space.key.len())),
            candidates: [(); 2].map(|()| arena.take((width + 1) * space.most_slides())),
            trail: arena.take(arena.spare() / size_of::<Link>()),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    /// The route has a solution of this length.
    Arrived(u32),
    /// It has long made no progress, or is as deep as the route is long.
    Stuck,
    OutOfMemory,
}

/// Where a search stands between steps.
#[derive(Clone, Copy)]
pub(super) struct Level {
    depth: usize,
    /// The number of this level's candidates, and of those that have been looked at.
    candidates: usize,
    visited: usize,
    survivors: Survivors,
    /// The candidates for the next level so far.
    listed: usize,
    /// The score of their first bin. The first candidate of all sets it.
    base: Option<i32>,
    /// Where the last level's boards start in the trail, where this one's do, and where they end.
    parents_start: usize,
    start: usize,
    end: usize,
    /// The lowest base so far, and its depth.
    record: (i32, usize),
}

impl Level {
    /// The board to solve is the one candidate for depth 0, with a slide that moves nothing.
    pub(super) fn first(space: &mut Space, root: &[u64], memory: &mut Memory) -> Self {
        space.load(root);
        let is_unmet = |&cell: &Cell| space.puzzle.is_open(cell) && !space.puzzle.allows(cell, space.label(cell));
        let unmet = (0..space.puzzle.cells() as Cell).filter(is_unmet).count() as u16;
        memory.keys[0].copy_in(root);
        memory.candidates[0].put(0usize, Candidate { unmet, ..Candidate::zeroed() });
        memory.counts.fill(0);
        Self {
            depth: 0,
            candidates: 1,
            visited: 0,
            survivors: Survivors::ALL,
            listed: 0,
            base: None,
            parents_start: 0,
            start: 0,
            end: 0,
            record: (i32::MAX, 0),
        }
    }

    /// Looks at some candidates, and tells if the search has ended.
    ///
    /// All of [`Step`] is inlined here, where the compiler knows that the arguments do not overlap.
    #[inline(never)]
    pub(super) fn step(
        &mut self,
        space: &mut Space,
        scores: &Scores,
        mut memory: Memory,
        route: &mut [Move],
        budget: &mut Budget,
    ) -> Option<Ending> {
        if self.depth >= route.len() {
            return Some(Ending::Stuck);
        }
        if self.depth % 2 == 1 {
            memory.keys.reverse();
            memory.candidates.reverse();
        }
        let visits = (space.blanks() * space.cells.len()).max(LEAST_VISITS);
        let batch = self.visited..self.candidates.min(self.visited + 1 + (VISITS_PER_STEP >> visits.ilog2()));
        self.visited = batch.end;
        let mut step = Step { level: self, space, scores, memory, route, budget };
        if let ControlFlow::Break(ending) = step.visit(batch) {
            return Some(ending);
        }
        if step.level.visited < step.level.candidates { None } else { step.close_level() }
    }
}

/// All that one step works with.
struct Step<'s, 'space, 'memory> {
    level: &'s mut Level,
    space: &'s mut Space<'space>,
    scores: &'s Scores<'s>,
    memory: Memory<'memory>,
    route: &'s mut [Move],
    budget: &'s mut Budget,
}

impl Step<'_, '_, '_> {
    /// Keeps and expands the candidates that survive, and that lead to boards that were not seen lately.
    #[inline(always)]
    fn visit(&mut self, candidates: Range<usize>) -> ControlFlow<Ending> {
        for index in candidates {
            let candidate = self.memory.candidates[0].at(index);
            if !self.level.survivors.admit(candidate.bin.into()) {
                continue;
            }
            self.play(candidate.link);
            if self.is_new() {
                let place = self.keep(candidate.link)?;
                self.expand(place, candidate)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Sets up a candidate's board.
    #[inline(always)]
    fn play(&mut self, link: Link) {
        let parent = self.key_words(link.parent as usize - self.level.parents_start);
        self.space.load(self.memory.keys[0].span(parent));
        if self.space.metric == Metric::Multi || self.level.depth == 0 {
            slides::steps(self.space.grid(), link.slide).for_each(|step| self.space.swap(step));
        } else {
            self.space.swap(link.slide);
        }
        self.budget.spend(1 + self.space.load_nodes());
    }

    /// Where the key of a level's board lies.
    #[inline(always)]
    fn key_words(&self, board: usize) -> Range<usize> {
        board * self.space.key.len()..(board + 1) * self.space.key.len()
    }

    /// Notes the space's board as seen, and tells whether that is news.
    #[inline(always)]
    fn is_new(&mut self) -> bool {
        let hash = hash(self.space.key);
        let slot = hash as usize & (self.memory.seen.len() - 1);
        self.memory.seen.get_mut(slot).is_some_and(|slot| core::mem::replace(slot, hash) != hash)
    }

    /// Adds the space's board to the level, and gives its place in the trail.
    #[inline(always)]
    fn keep(&mut self, link: Link) -> ControlFlow<Ending, u32> {
        let place = self.level.end;
        let Some(slot) = self.memory.trail.get_mut(place) else { return ControlFlow::Break(Ending::OutOfMemory) };
        *slot = link;
        let words = self.key_words(place - self.level.start);
        self.memory.keys[1].span_mut(words).copy_in(self.space.key);
        self.level.end += 1;
        ControlFlow::Continue(place as u32)
    }

    /// Lists the slides of the space's board, which came of `parent` and is at `place` in the trail.
    #[inline(always)]
    fn expand(&mut self, place: u32, parent: Candidate) -> ControlFlow<Ending> {
        for blank in 0..self.space.blanks() {
            let target = self.space.cells.at(blank);
            let strays = self.scores.strays(self.space, target);
            let unmoved = Candidate { link: Link { parent: place, slide: Move { source: target, target } }, ..parent };
            let mut exits = self.space.exits_after(target, parent.link.slide);
            while exits != 0 {
                self.list_line(unmoved, Direction::first_of(exits), &strays)?;
                exits &= exits - 1;
            }
        }
        ControlFlow::Continue(())
    }

    /// Lists the slides that take one blank one `way`, by lengthening the slide of `child`, which is empty at first.
    #[inline(always)]
    fn list_line(&mut self, mut child: Candidate, way: Direction, strays: &Strays) -> ControlFlow<Ending> {
        let grid = self.space.grid();
        let target = child.link.slide.target;
        let mut step = Move { source: grid.step(target, way), target };
        while !self.space.is_blank(step.source) {
            child.link.slide.source = step.source;
            child.score += self.scores.change(self.space, step, way);
            child.unmet = self.unmet_after(step, child.unmet);
            if child.unmet == 0 {
                return ControlFlow::Break(self.write_route(child.link));
            }
            self.list(child, child.score + self.scores.pull(self.space, strays, step.source));
            if self.space.metric == Metric::Single || !self.space.has_exit(step.source, way) {
                break;
            }
            self.space.swap(step);
            step = Move { source: grid.step(step.source, way), target: step.source };
        }
        self.space.take_back(target, step.target, way);
        ControlFlow::Continue(())
    }

    /// The unmet cells after a move that the space has yet to make.
    #[inline(always)]
    fn unmet_after(&self, step: Move, unmet: u16) -> u16 {
        let tile = self.space.label(step.source);
        let wrong = |cell, label| u16::from(!self.space.puzzle.allows(cell, label));
        let before = wrong(step.source, tile) + wrong(step.target, BLANK);
        let after = wrong(step.source, BLANK) + wrong(step.target, tile);
        unmet + after - before
    }

    /// Adds a candidate for the next level, where the lowest `rank` is the best.
    #[inline(always)]
    fn list(&mut self, candidate: Candidate, rank: i32) {
        let base = *self.level.base.get_or_insert(rank - BINS as i32 / 2);
        let bin = (rank - base).clamp(0, BINS as i32 - 1) as u16;
        self.memory.counts.put(bin, self.memory.counts.at(bin) + 1);
        self.memory.candidates[1].put(self.level.listed, Candidate { bin, ..candidate });
        self.level.listed += 1;
        self.budget.spend(1);
    }

    #[inline(always)]
    fn write_route(&mut self, mut link: Link) -> Ending {
        let length = self.level.depth + 1;
        for slide in self.route.span_mut(0..length).iter_mut().rev() {
            *slide = link.slide;
            link = self.memory.trail.at(link.parent);
        }
        Ending::Arrived(length as u32)
    }

    /// Chooses the next level's survivors and turns to it, unless the search is stuck.
    #[inline(always)]
    fn close_level(&mut self) -> Option<Ending> {
        self.budget.spend(BINS / BINS_PER_NODE);
        let last = *self.level;
        let best_bin = self.memory.counts.iter().position(|&count| count > 0);
        let Some((base, best_bin)) = last.base.zip(best_bin) else { return Some(Ending::Stuck) };
        let base = base + best_bin as i32 - BINS as i32 / 4;
        let depth = last.depth + 1;
        *self.level = Level {
            depth,
            candidates: last.listed,
            visited: 0,
            survivors: Survivors::choose(self.memory.counts, self.memory.width),
            listed: 0,
            base: Some(base),
            parents_start: last.start,
            start: last.end,
            end: last.end,
            record: last.record.min((base, depth)),
        };
        self.memory.counts.fill(0);
        let lines = self.space.grid().width() + self.space.grid().height();
        let (_, record_depth) = self.level.record;
        (depth > record_depth + PATIENCE + PATIENCE_PER_LINE * lines).then_some(Ending::Stuck)
    }
}
