//! The kernel for the multi-tile metric, with one blank. Its moves alternate between the axes.

use super::passes::{self, Branching, Kernel, Limit, Parents, ROOM};
use super::survivors::{Children, RANKS, Survivor};
use super::{Batch, Root};
use crate::base::arena::Arena;
use crate::base::cpu::prefetch;
use crate::base::slices::{Access, Masked};
use crate::heuristic::Axes;
use crate::puzzle::Puzzle;
use crate::puzzle::axis::Axis;
use crate::puzzle::grid::{BLANK, Cell, Metric};
use crate::search::moves::{code, count_codes, reach};
use crate::table::multi::body::{Distances, MAX_VIEWS, Patterns, View, farthest, read};
use bytemuck::{Pod, Zeroable};

const CELLS: usize = 32;
const MAX_SIDE: usize = 8;

/// A smaller table stays in the cache, and often knows less than the crossings, which batches leave out.
const MIN_BODY: usize = 32 << 10;

impl<'a> Batch<'a, Axes<'a>> {
    /// None if the kernel does not suit the puzzle or the table.
    pub(in crate::search) fn multi(arena: &mut Arena<'a>, puzzle: &Puzzle, patterns: Patterns) -> Option<Self> {
        let fits = |side: u16| (2..=MAX_SIDE).contains(&side.into());
        let suits = puzzle.cells() <= CELLS && fits(puzzle.width()) && fits(puzzle.height()) && puzzle.blanks() == 1;
        (suits && patterns.len() >= MIN_BODY).then(|| Self::layout::<Multi>(arena))
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Node {
    /// The board's homes in the reading order of `axis`, filled to a multiple of four with the blank's.
    homes: [u8; CELLS],
    history: u64,
    distances: Distances,
    blank: u8,
    /// The axis of the last move.
    axis: u8,
    /// The rest is for a child: its parent, its move's code and the highest distance that it may have along its axis.
    parent: u8,
    code: u8,
    farthest: u8,
    _padding: [u8; 6],
    /// The entry in hand: its place in its byte, and that byte.
    shift: u8,
    byte: u32,
}

impl passes::Node for Node {
    #[inline(always)]
    fn history(&self) -> u64 {
        self.history
    }

    #[inline(always)]
    fn set_history(&mut self, history: u64) {
        self.history = history;
    }
}

/// A move along one axis, from a board that is read in the other's order.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Slide {
    /// Where each of the child's homes is among the parent's.
    sources: [u8; CELLS],
    /// The blank's cell afterwards.
    blank: u8,
    code: u8,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Multi {
    children: [Node; ROOM],
    /// By the blank's cell and the axis.
    slides: [[[Slide; MAX_SIDE]; 2]; CELLS],
    counts: [[u8; 2]; CELLS],
    /// The homes of the parent in hand. Any byte can index them, so no bound is checked.
    homes: [u8; 256],
    /// The cells, in fours.
    quads: u64,
}

/// A value for each cell, as a node holds them.
fn in_order(puzzle: &Puzzle, axis: Axis, blank: Cell, value: impl Fn(Cell) -> u8) -> [u8; CELLS] {
    let mut values = [value(blank); CELLS];
    values.iter_mut().zip(axis.cells(puzzle.grid())).for_each(|(slot, cell)| *slot = value(cell));
    values
}

impl Multi {
    fn list_slides(&mut self, puzzle: &Puzzle, axis: Axis, blank: Cell) {
        let mut count = 0;
        let reach = reach(puzzle.grid(), Metric::Multi);
        for direction in axis.directions() {
            let (mut places, mut target, mut tiles) = ([0; CELLS], blank, 0);
            (0..).zip(axis.other().cells(puzzle.grid())).for_each(|(place, cell)| places.put(cell, place));
            while let Some(source) = puzzle.neighbour(target, direction) {
                places.exchange(source, target);
                target = source;
                tiles += 1;
                let sources = in_order(puzzle, axis, source, |cell| places.at(cell));
                let slide = Slide { sources, blank: source as u8, code: code(0, direction, tiles, reach) as u8 };
                self.slides.masked_mut(blank)[axis as usize].put(count, slide);
                count += 1;
            }
        }
        self.counts.masked_mut(blank)[axis as usize] = count;
    }

    /// Finds a child's entry, and asks for its memory.
    #[inline(always)]
    fn locate(&mut self, views: &[View; 2], child: u8) {
        let child = &mut self.children[usize::from(child)];
        let view = views.masked(child.axis);
        let row = read(view.weights, child.blank.into());
        (child.byte, child.shift) = view.locate(row, child.homes.as_chunks().0.span(0..self.quads as usize));
        prefetch(view.entries, child.byte as usize);
    }

    /// Reads the entry, and tells whether the child is still within its limit.
    #[inline(always)]
    fn judge(&mut self, (index, views): (usize, &[View; 2]), child: u8) -> bool {
        let child = &mut self.children[usize::from(child)];
        let (view, distance) = (views.masked(child.axis), child.distances.masked_mut(child.axis).masked_mut(index));
        *distance = view.follow(*distance, view.fetch(child.byte, child.shift));
        *distance <= child.farthest
    }
}

impl<'a> Kernel<Axes<'a>> for Multi {
    type Node = Node;

    /// For each axis.
    type View = [View<'a>; 2];

    const MOST_VIEWS: usize = MAX_VIEWS;
    const LOOKUP_COST: usize = 1;
    const STACK: usize = 1536;
    const WIDTH: usize = 24;

    fn prepare(&mut self, axes: &Axes) -> Branching {
        let puzzle = &axes.puzzle;
        for axis in Axis::BOTH {
            (0..puzzle.cells()).for_each(|blank| self.list_slides(puzzle, axis, blank as Cell));
        }
        self.quads = puzzle.cells().div_ceil(4) as u64;
        Branching { children: reach(puzzle.grid(), Metric::Multi), codes: count_codes(puzzle, Metric::Multi) }
    }

    /// Without a last move, the board comes twice: as if that had been along either axis.
    fn root(&mut self, axes: &Axes, root: Root, mut push: impl FnMut(Node)) -> Option<()> {
        let puzzle = &axes.puzzle;
        let distances = axes.leading_distances()?;
        let blank = axes.homes.iter().position(|&home| puzzle.goal().at(home) == BLANK)? as Cell;
        for axis in Axis::BOTH {
            let level = |cell| axis.level(puzzle.grid(), cell);
            let [last, next] = [axis, axis.other()].map(|axis| u32::from(farthest(distances[axis as usize])));
            let may_be_last = root.last.is_none_or(|slide| level(slide.source) != level(slide.target));
            if may_be_last && last <= root.left / 2 && next <= root.left.div_ceil(2) {
                let homes = in_order(puzzle, axis, blank, |cell| axes.homes.at(cell) as u8);
                push(Node { homes, distances, blank: blank as u8, axis: axis as u8, ..Node::zeroed() });
            }
        }
        Some(())
    }

    #[inline(always)]
    fn view(axes: &Axes<'a>, index: usize) -> Option<[View<'a>; 2]> {
        let patterns = axes.patterns?;
        Some([patterns.views(Axis::Vertical).nth(index)?, patterns.views(Axis::Horizontal).nth(index)?])
    }

    #[inline(always)]
    fn is_goal(&self, axes: &Axes, node: &Node) -> bool {
        #[cold]
        fn has_goal_labels(puzzle: &Puzzle, node: &Node) -> bool {
            let goal = puzzle.goal();
            let cells = Axis::BOTH.masked(node.axis).cells(puzzle.grid());
            node.homes.iter().zip(cells).all(|(&home, cell)| goal.at(home) == goal.at(cell))
        }
        node.distances == Distances::default() && has_goal_labels(&axes.puzzle, node)
    }

    #[inline(always)]
    fn list(&mut self, _: &Self::View, (parent, node): (u8, &Node), limit: Limit, mut count: usize) -> Option<usize> {
        self.homes.copy_in(&node.homes);
        let axis = node.axis ^ 1;
        let slides = self.slides.masked(node.blank).masked(axis).iter();
        for slide in slides.take((*self.counts.masked(node.blank).masked(axis)).into()) {
            let child = self.children.masked_mut(count);
            let quads = child.homes.as_chunks_mut::<4>().0.iter_mut().zip(slide.sources.as_chunks::<4>().0);
            for (quad, sources) in quads.take(self.quads as usize) {
                quad.iter_mut().zip(sources).for_each(|(home, &source)| *home = self.homes[usize::from(source)]);
            }
            (child.distances, child.blank, child.axis) = (node.distances, slide.blank, axis);
            (child.parent, child.code, count) = (parent, slide.code, count + 1);
            // The next move is along the other axis, so half of those left, rounded down, are along this one.
            child.farthest = limit.left / 2;
        }
        Some(count)
    }

    #[inline(always)]
    fn parent(&self, child: u8) -> u8 {
        self.children[usize::from(child)].parent
    }

    #[inline(always)]
    fn sift(&mut self, (index, views): (usize, &Self::View), _: &Parents<Node>, mut children: Children) -> Option<()> {
        for number in 0..children.count() {
            self.locate(views, children.child(number));
        }
        for number in 0..children.count() {
            children.mark(number, self.judge((index, views), children.child(number)));
        }
        Some(())
    }

    #[inline(always)]
    fn rank(&self, survivor: Survivor) -> usize {
        let child = &self.children[usize::from(survivor.child)];
        let sum: usize = child.distances.as_flattened().iter().map(|&distance| usize::from(distance)).sum();
        (4 * usize::from(child.farthest) + 4).saturating_sub(sum).min(RANKS - 1)
    }

    #[inline(always)]
    fn make(&self, survivor: Survivor, _: &Node, node: &mut Node) -> u32 {
        *node = self.children[usize::from(survivor.child)];
        node.code.into()
    }
}
