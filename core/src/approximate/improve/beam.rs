//! A beam search: level by level, it keeps only the boards that rank best.
//!
//! It stores no boards, so a step costs the same on a grid of any size. The kept boards are the leaves of a tree of
//! moves, and the one [`Board`] walks from each leaf to the next. For that, a level's *tour* has, for each leaf, its
//! last moves: as many as it does not share with the leaf before it, which is its *climb*.

use super::board::Board;
use crate::base::arena::Arena;
use crate::base::budget::Budget;
use crate::base::slices::Access;
use crate::base::survivors::Survivors;
use crate::puzzle::grid::{Cell, Direction, Metric, Move};
use bytemuck::{Pod, Zeroable};

/// The key of a board that is not to be kept.
pub(crate) const CLOSED: i32 = i32::MAX;
/// About the boards that one step scores, and those that it chooses from.
const SCORED_AT_ONCE: usize = 128;
const KEPT_AT_ONCE: usize = 1024;
/// About the boards that are counted to choose from a level.
const SAMPLE: usize = 1024;
/// The sums of distances that crowds tell apart.
const BANDS: usize = 16;
/// The most bins of a level's keys. A narrow beam has fewer, since it goes through them all for each level.
const MOST_BINS: usize = 256;
/// A count by sample aims one part in so many low, since the leaves have no room for more than the width.
const SAMPLE_MARGIN: usize = 16;
/// A crowd costs little while it has under one part in so many of the leaves: of one band, and of one blank's cell.
const SMALL_BAND_CROWD: usize = 16;
const SMALL_CELL_CROWD: usize = 32;
/// How many times more a crowd in one band counts than one on a cell.
const BAND_CROWD_WEIGHT: i32 = 3;
/// The hashes that one step wipes, and those that take the time of a node.
const WIPED_AT_ONCE: usize = 4096;
const WIPED_PER_NODE: usize = 32;
/// The work of walking to a leaf is so many moves, beside those of its climb.
const MOVES_PER_LEAF: usize = 4;
/// The moves that a step may walk in place of scoring one board.
const WALKED_PER_SCORED: usize = 16;
/// The bins or children that are counted, the children that are looked at, and those that are kept, in a node's time.
const COUNTED_PER_NODE: usize = 16;
const SIFTED_PER_NODE: usize = 8;
const KEPT_PER_NODE: usize = 4;

/// A board of the search. Its move is a whole slide, from the blank's old cell (the target) to its new one.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Node {
    pub(crate) score: i32,
    /// The score and whatever else counts in this level alone. The lowest keys are kept.
    pub(crate) key: i32,
    hash: u32,
    /// The sum of the tiles' distances, which is zero only at the aim.
    pub(crate) distance: u32,
    parent: u32,
    pub(crate) slide: Move,
}

/// A kept board, while the search stands on it.
pub(crate) struct Leaf<'v> {
    pub(crate) board: &'v Board<'v>,
    pub(crate) node: Node,
    pub(crate) path: &'v [Move],
    pub(crate) is_first: bool,
    pub(crate) is_best: bool,
}

/// What a [`Guide`] wants next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Advice {
    GoOn,
    /// End the search, with the path to this leaf.
    Stop,
}

/// Steers a search that the ranking alone would not bring to its aim.
pub(crate) trait Guide {
    /// Sees every leaf, and may change the scores and keys of its children. Those in one direction come in order.
    fn visit(&mut self, leaf: &Leaf, children: &mut [Node], budget: &mut Budget) -> Advice;

    /// The boards to keep in the next level, if the memory is for `most`.
    fn width(&self, most: usize) -> usize {
        most
    }
}

/// The numbers that fix a beam's memory.
#[derive(Clone, Copy, Default)]
pub(crate) struct Shape {
    pub(crate) metric: Metric,
    pub(crate) blanks: usize,
    /// The most moves from one board.
    pub(crate) moves: usize,
    /// The most tiles in one move.
    pub(crate) longest_slide: usize,
    pub(crate) width: usize,
    /// The most moves that a path may have.
    pub(crate) limit: usize,
    /// The least number of boards to remember.
    pub(crate) recall: usize,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Clear,
    Score,
    Count,
    Keep,
}

/// How a search ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    /// The path leads to the aim.
    Arrived,
    /// The guide stopped it, or no board was left.
    Stopped,
    /// An index was out of range.
    Broken,
}

/// Where a search stands between steps.
#[derive(Clone, Copy, Default)]
pub(crate) struct State {
    phase: Phase,
    /// How far the phase has come.
    next: usize,
    /// The moves of the path that the board has taken.
    pub(crate) length: usize,
    /// Whether it has dropped a board, so that a wider beam might do better.
    pub(crate) has_dropped: bool,
    depth: usize,
    leaves: usize,
    children: usize,
    /// The leaf with the lowest key.
    best: usize,
    lowest: i32,
    /// The leaves and the moves that have been read from the last level's tour, and the moves written to this one's.
    parents: usize,
    read: usize,
    written: usize,
    /// The highest climb between two leaves, of the last level and of this.
    highest: [usize; 2],
    /// A key's bin is its excess over the lowest, shifted right by this.
    coarseness: u32,
    survivors: Survivors,
}

pub(crate) struct Beam<'m> {
    shape: Shape,
    leaves: &'m mut [Node],
    children: &'m mut [Node],
    /// For the levels at even and at odd depths.
    climbs: [&'m mut [u16]; 2],
    tours: [&'m mut [Move]; 2],
    pub(crate) path: &'m mut [Move],
    blanks: &'m mut [Cell],
    /// Recent hashes. A newer one overwrites an older, which at worst lets a board in twice.
    seen: &'m mut [u32],
    /// The children in each bin, and then the leaves in each crowd.
    counts: &'m mut [u32],
}

impl<'m> Beam<'m> {
    #[inline(never)]
    pub(crate) fn layout(arena: &mut Arena<'m>, shape: Shape) -> Self {
        let Shape { width, .. } = shape;
        // The leaves of a wider beam lie farther apart.
        let tour = width * (4 + 2 * (width | 1).ilog2() as usize);
        Self {
            shape,
            blanks: arena.take(shape.blanks),
            counts: arena.take(width.next_power_of_two().clamp(2 * BANDS, MOST_BINS)),
            seen: arena.take(2 << (2 * width).max(shape.recall / 2).max(1).ilog2()),
            leaves: arena.take(width),
            children: arena.take(width.saturating_mul(shape.moves).saturating_add(2)),
            climbs: [arena.take(width), arena.take(width)],
            tours: [arena.take(tour), arena.take(tour)],
            path: arena.take(shape.limit),
        }
    }

    /// Makes the board, whose sum of distances is above zero, the first leaf.
    pub(crate) fn begin(&mut self, board: &Board, distance: u32) -> State {
        self.blanks.iter_mut().zip(board.blanks()).for_each(|(slot, cell)| *slot = cell);
        self.leaves.put(0usize, Node { hash: 1, distance, ..Node::zeroed() });
        self.counts.fill(0);
        State { leaves: 1, lowest: CLOSED, coarseness: 2, ..State::default() }
    }

    /// Searches until the budget is spent or the search has ended.
    pub(crate) fn run(
        &mut self,
        state: &mut State,
        board: &mut Board,
        mut guide: Option<&mut (dyn Guide + '_)>,
        budget: &mut Budget,
    ) -> Option<Ending> {
        while !budget.is_spent() {
            let ending = match state.phase {
                Phase::Clear => self.clear(state, budget),
                Phase::Score => self.score(state, board, guide.as_deref_mut(), budget).unwrap_or(Some(Ending::Broken)),
                Phase::Count => {
                    let width = guide.as_ref().map_or(self.shape.width, |guide| guide.width(self.shape.width));
                    self.count(state, width, budget)
                }
                Phase::Keep => self.keep(state, budget),
            };
            if ending.is_some() {
                return ending;
            }
        }
        None
    }

    fn clear(&mut self, state: &mut State, budget: &mut Budget) -> Option<Ending> {
        let end = self.seen.len().min(state.next + WIPED_AT_ONCE);
        self.seen.span_mut(state.next..end).fill(0);
        budget.spend(1 + (end - state.next) / WIPED_PER_NODE);
        state.next = end;
        if end == self.seen.len() {
            state.phase = Phase::Score;
            state.next = 0;
        }
        None
    }

    /// Visits some leaves, and lists their children. The outer `None` is a bad index.
    #[inline(never)]
    fn score(
        &mut self,
        state: &mut State,
        board: &mut Board,
        mut guide: Option<&mut (dyn Guide + '_)>,
        budget: &mut Budget,
    ) -> Option<Option<Ending>> {
        let before = state.children;
        let mut walked = 0;
        let mut ending = None;
        while state.next < state.leaves
            && state.children - before + walked / WALKED_PER_SCORED < SCORED_AT_ONCE
            && ending.is_none()
        {
            let node = *self.leaves.get(state.next)?;
            let first = state.children;
            let climb = if state.depth == 0 { 1 } else { self.walk(state, board, node)? };
            if climb == 0 {
                state.leaves = state.next;
                state.has_dropped = true;
                break;
            }
            walked += MOVES_PER_LEAF + climb;
            self.expand(state, board, node)?;
            let children = self.children.get_mut(first..state.children)?;
            if let Some(last) = children.iter().find(|child| child.distance == 0) {
                *self.path.get_mut(state.depth)? = last.slide;
                state.length = state.depth + 1;
                ending = Some(Ending::Arrived);
            } else if let Some(guide) = &mut guide {
                let is_first = state.next == 0;
                let is_best = state.next == state.best;
                let leaf = Leaf { board, node, path: self.path.get(..state.depth)?, is_first, is_best };
                ending = (guide.visit(&leaf, children, budget) == Advice::Stop).then_some(Ending::Stopped);
            }
            state.lowest = children.iter().fold(state.lowest, |lowest, child| lowest.min(child.key));
            state.next += 1;
        }
        // A child takes a node's time, and half as much again with strains. A move takes a third, and a slide twice that.
        let children = state.children - before;
        let scoring = if board.has_strain { children * 3 / 2 } else { children };
        let walking = if self.shape.metric == Metric::Multi { 2 * walked } else { walked } / 3;
        budget.spend(2 + scoring + walking);
        if state.next == state.leaves {
            state.phase = Phase::Count;
        }
        Some(ending)
    }

    /// Takes the board to the next leaf, and gives its climb; or 0 if the tour has no room for it.
    #[inline(always)]
    fn walk(&mut self, state: &mut State, board: &mut Board, node: Node) -> Option<usize> {
        let [even, odd] = &mut self.tours;
        let [even_climbs, odd_climbs] = &mut self.climbs;
        let (old, new, old_climbs, new_climbs) = match state.depth % 2 {
            0 => (odd, even, odd_climbs, even_climbs),
            _ => (even, odd, even_climbs, odd_climbs),
        };
        let depth = state.depth;
        let last = node.parent as usize + 1;
        let passed = old_climbs.get(state.parents..last)?.iter().map(|&climb| usize::from(climb));
        // The first leaf is reached from the last of the level before, so its moves go back to where all leaves meet.
        let climb = 1 + if state.next == 0 { state.highest[0] } else { passed.clone().fold(0, usize::max) };
        let (Some(tour), Ok(stored)) = (new.get_mut(state.written..state.written + climb), u16::try_from(climb)) else {
            return Some(0);
        };
        let is_plain = self.shape.metric == Metric::Single && self.blanks.len() == 1;
        for &slide in self.path.get(depth - climb..state.length)?.iter().rev() {
            play(board, self.blanks, slide.reversed(), is_plain)?;
        }
        for climb in passed.filter(|_| depth > 1) {
            let moves = old.get(state.read..state.read + climb)?;
            self.path.get_mut(depth - 1 - climb..depth - 1)?.iter_mut().zip(moves).for_each(|(to, from)| *to = *from);
            state.read += climb;
        }
        *self.path.get_mut(depth - 1)? = node.slide;
        for (stored, &slide) in tour.iter_mut().zip(self.path.get(depth - climb..depth)?) {
            *stored = slide;
            play(board, self.blanks, slide, is_plain)?;
        }
        *new_climbs.get_mut(state.next)? = stored;
        state.highest[1] = if state.next == 0 { 0 } else { state.highest[1].max(climb) };
        state.parents = last;
        state.written += climb;
        state.length = depth;
        Some(climb)
    }

    /// Lists the children of the leaf that the board stands on, but for those that cannot arrive within the limit.
    #[inline(always)]
    fn expand(&mut self, state: &mut State, board: &mut Board, node: Node) -> Option<()> {
        let is_multi = self.shape.metric == Metric::Multi;
        let steps = board.ranking.window.steps();
        let left = self.shape.limit - state.depth - 1;
        let reach = if is_multi { left.saturating_mul(self.shape.moves) } else { left };
        let penalty = self.crowding_penalty(&node, state.leaves, board.ranking.crowding);
        let last = usize::from(node.slide.source);
        let back = if state.depth == 0 { 0 } else { board.heading(node.slide).wrapping_neg() };
        for &blank in &*self.blanks {
            let blank = if self.blanks.len() == 1 && state.depth > 0 { last } else { usize::from(blank) };
            let mut ways = 0u8;
            for (way, step) in steps.into_iter().enumerate() {
                let is_futile = (blank == last) & ((step == back) | (is_multi & (step == back.wrapping_neg())));
                ways |= u8::from((board.squares.get(blank.wrapping_add(step))?.tile != 0) & !is_futile) << way;
            }
            while ways != 0 {
                let step = steps[Direction::first_of(ways) as usize];
                let mut target = blank;
                let mut child = Node { parent: state.next as u32, ..node };
                ways &= ways - 1;
                for left in (0..self.shape.longest_slide).rev() {
                    let source = target.wrapping_add(step);
                    let change = board.change(source, target)?;
                    child.score += change.score;
                    child.key = child.score + penalty;
                    child.hash = child.hash.wrapping_add(change.hash);
                    child.distance = child.distance.wrapping_add(change.distance);
                    child.slide = Move { source: source as Cell, target: blank as Cell };
                    *self.children.get_mut(state.children)? = child;
                    state.children += usize::from(child.distance as usize <= reach);
                    if left == 0 || board.squares.get(source.wrapping_add(step))?.tile == 0 {
                        break;
                    }
                    board.shift(source, target)?;
                    target = source;
                }
                if target != blank {
                    board.slide(Move { source: blank as Cell, target: target as Cell })?;
                }
            }
        }
        Some(())
    }

    /// The points against a leaf for the crowds that it is in. Without them a beam fills with variants of one board, and
    /// never takes a way that climbs first.
    #[inline(always)]
    fn crowding_penalty(&self, leaf: &Node, leaves: usize, crowding: i32) -> i32 {
        let [in_band, on_cell] = crowds(leaf, self.counts.len()).map(|crowd| self.counts.at(crowd));
        let doublings = |crowd: u32, small: usize| logarithm(small as u32 + 1 + crowd) - logarithm(small as u32 + 1);
        let by_band = doublings(in_band, leaves / SMALL_BAND_CROWD);
        let by_cell = doublings(on_cell, leaves / SMALL_CELL_CROWD);
        (crowding * (BAND_CROWD_WEIGHT * by_band + by_cell)) >> 4
    }

    /// Finds which keys to keep. Of a large level it counts only a sample, and aims a little low.
    fn count(&mut self, state: &mut State, width: usize, budget: &mut Budget) -> Option<Ending> {
        if state.lowest == CLOSED {
            return Some(Ending::Stopped);
        }
        let stride = (state.children / SAMPLE) | 1;
        let last = self.counts.len() - 1;
        self.counts.fill(0);
        let mut index = 0;
        while let Some(child) = self.children.span(0..state.children).get(index) {
            let bin = (state.bin(child.key) as usize).min(last);
            self.counts.put(bin, self.counts.at(bin) + if child.key == CLOSED { 0 } else { stride as u32 });
            index += stride;
        }
        budget.spend(2 + last / COUNTED_PER_NODE + state.children.min(2 * SAMPLE) / COUNTED_PER_NODE);
        let margin = if stride > 1 { width / SAMPLE_MARGIN } else { 0 };
        state.survivors = Survivors::choose(self.counts, width - margin);
        // The last bin has all higher keys too, so a cut there is made again with coarser bins.
        if state.survivors.cut() as usize == last {
            state.coarseness += 1;
            return None;
        }
        self.counts.fill(0);
        state.phase = Phase::Keep;
        state.next = 0;
        state.leaves = 0;
        state.best = 0;
        None
    }

    /// Makes leaves of the children that were chosen, unless they were seen before.
    #[inline(never)]
    fn keep(&mut self, state: &mut State, budget: &mut Budget) -> Option<Ending> {
        let end = state.children.min(state.next + KEPT_AT_ONCE);
        let before = state.leaves;
        let batch = self.children.span_mut(state.next..end);
        // Each of the two loops avoids a branch that no processor can predict.
        let mut chosen = 0usize;
        for index in 0..batch.len() {
            let child = batch.at(index);
            let survives = state.survivors.admit(state.bin(child.key));
            batch.put(chosen, child);
            chosen += usize::from(survives & (child.key != CLOSED));
        }
        state.has_dropped |= chosen < batch.len();
        let shift = 32 - self.seen.len().trailing_zeros();
        for child in batch.span(0..chosen) {
            let Some(leaf) = self.leaves.get_mut(state.leaves) else {
                state.has_dropped = true;
                break;
            };
            *leaf = Node { score: child.score - state.lowest, ..*child };
            let place = child.hash >> (shift % 32);
            state.leaves += usize::from(self.seen.at(place) != child.hash);
            self.seen.put(place, child.hash);
        }
        let mut lowest = self.leaves.at(state.best).key;
        for (index, leaf) in (before..).zip(self.leaves.span(before..state.leaves)) {
            state.best = if leaf.key < lowest { index } else { state.best };
            lowest = lowest.min(leaf.key);
            for crowd in crowds(leaf, self.counts.len()) {
                self.counts.put(crowd, self.counts.at(crowd) + 1);
            }
        }
        budget.spend(2 + (end - state.next) / SIFTED_PER_NODE + chosen / KEPT_PER_NODE);
        state.next = end;
        if end == state.children {
            let is_too_coarse = (state.survivors.cut() as usize) < self.counts.len() / 4;
            state.coarseness = state.coarseness.saturating_sub(is_too_coarse.into());
            state.phase = Phase::Score;
            state.next = 0;
            state.depth += 1;
            state.children = 0;
            state.parents = 0;
            state.read = 0;
            state.written = 0;
            state.lowest = CLOSED;
            state.highest = [state.highest[1], 0];
        }
        None
    }
}

impl State {
    #[inline(always)]
    fn bin(&self, key: i32) -> u32 {
        key.wrapping_sub(self.lowest) as u32 >> (self.coarseness % 32)
    }
}

/// Makes a slide. It `is_plain` if it moves one tile into the only blank, whose cell is then not tracked.
#[inline(always)]
fn play(board: &mut Board, blanks: &mut [Cell], slide: Move, is_plain: bool) -> Option<()> {
    if is_plain {
        return board.shift(slide.source.into(), slide.target.into());
    }
    *blanks.iter_mut().find(|blank| **blank == slide.target)? = slide.source;
    board.slide(slide)
}

/// The two of `count` crowds that a board is in: for its sum of distances, and for the cell of the blank that moved.
#[inline(always)]
fn crowds(node: &Node, count: usize) -> [usize; 2] {
    [node.distance as usize / 2 % BANDS, count / 2 + ((usize::from(node.slide.source) / 2) & (count / 2 - 1))]
}

/// About sixteen times the binary logarithm.
#[inline(always)]
fn logarithm(value: u32) -> i32 {
    let zeros = (value | 1).leading_zeros();
    (16 * (31 - zeros) + (value << zeros >> 27 & 15)) as i32
}
