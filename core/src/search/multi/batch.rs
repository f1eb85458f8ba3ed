//! The search for one blank and a large table. It takes several boards off a stack at once, so that their
//! children's entries come from memory side by side.

use crate::base::arena::Arena;
use crate::base::budget::Budget;
use crate::base::cpu::prefetch;
use crate::base::slices::Access;
use crate::puzzle::Puzzle;
use crate::puzzle::axis::Axis;
use crate::puzzle::grid::{BLANK, Cell, Move};
use crate::puzzle::solution::Solution;
use crate::table::multi::body::{Distances, Patterns, View, farthest, read};
use bytemuck::{Pod, Zeroable};

const CELLS: usize = 32;
const MAX_SIDE: u16 = 8;

/// A smaller table may serve a machine that cannot spare the memory.
const MIN_BODY: usize = 32 << 10;

/// The children that are looked up together.
const BATCH: usize = 32;

/// The room on the stack beyond what a search of one board at a time can need.
const SLACK: usize = 96;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Node {
    /// The board's homes in the reading order of `axis`, filled to a multiple of four with the blank's.
    homes: [u8; CELLS],
    /// Each move's number among its board's slides, the latest lowest.
    path: [u64; 2],
    distances: Distances,
    /// The entry being fetched: its byte, and its place in that byte.
    byte: u32,
    shift: u8,
    blank: u8,
    /// The axis of the last move.
    axis: u8,
    /// The moves that may still be made.
    left: u8,
}

impl Node {
    fn path(&self) -> u128 {
        u128::from(self.path[1]) << 64 | u128::from(self.path[0])
    }
}

/// A move along one axis, from a board that is read in the other's order.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Slide {
    /// Where each of the child's homes is among the parent's.
    sources: [u8; CELLS],
    /// The blank's cell afterwards, or `NONE` past a cell's last slide.
    blank: u8,
}

const NONE: u8 = u8::MAX;

pub(super) struct Batch<'a> {
    puzzle: Puzzle<'a>,
    patterns: Patterns<'a>,
    /// `widest` slides for each cell of the blank and each axis. They are listed at the first start.
    slides: &'a mut [Slide],
    is_listed: bool,
    /// The most children that a board can have.
    widest: usize,
    /// The bits that a move along each axis takes in a path.
    bits: [u8; 2],
    stack: &'a mut [Node],
    height: usize,
    children: &'a mut [Node],
    /// The board, as if the last move had been along either axis.
    roots: [Node; 2],
    found: Option<Node>,
    bound: usize,
}

impl<'a> Batch<'a> {
    /// None if this search does not suit the puzzle or the table.
    pub(super) fn layout(arena: &mut Arena<'a>, puzzle: Puzzle<'a>, patterns: Patterns<'a>) -> Option<Self> {
        let sides = [puzzle.height(), puzzle.width()];
        let fits = puzzle.cells() <= CELLS && sides.iter().all(|side| (2..=MAX_SIDE).contains(side));
        if !fits || puzzle.blanks() > 1 || patterns.len() < MIN_BODY {
            return None;
        }
        let widest = usize::from(sides[0].max(sides[1])) - 1;
        let bits = sides.map(|side| (u16::BITS - (side - 2).leading_zeros()) as u8);
        Some(Self {
            puzzle,
            patterns,
            slides: arena.take(2 * puzzle.cells() * widest),
            is_listed: false,
            widest,
            bits,
            stack: arena.take(reserve(&puzzle, deepest(bits)) + SLACK),
            height: 0,
            children: arena.take(BATCH),
            roots: [Node::zeroed(); 2],
            found: None,
            bound: 0,
        })
    }

    pub(super) fn start(&mut self, homes: &[Cell], distances: Distances) {
        let blank = homes.iter().position(|&home| self.puzzle.goal().at(home) == BLANK).unwrap_or(0);
        for axis in Axis::BOTH {
            let mut root = Node { distances, blank: blank as u8, axis: axis as u8, ..Node::zeroed() };
            root.homes = self.read(axis, blank as Cell, |cell| homes.at(cell) as u8);
            self.roots[axis as usize] = root;
            if !self.is_listed {
                (0..homes.len()).for_each(|blank| self.list_slides(axis, blank as Cell));
            }
        }
        self.is_listed = true;
    }

    /// A value for each cell, as a node holds them.
    fn read(&self, axis: Axis, blank: Cell, value: impl Fn(Cell) -> u8) -> [u8; CELLS] {
        let mut values = [value(blank); CELLS];
        values.iter_mut().zip(axis.cells(self.puzzle.grid())).for_each(|(slot, cell)| *slot = value(cell));
        values
    }

    fn first_slide(&self, axis: u8, blank: u8) -> usize {
        (2 * usize::from(blank) + usize::from(axis)) * self.widest
    }

    fn list_slides(&mut self, axis: Axis, blank: Cell) {
        let mut next = self.first_slide(axis as u8, blank as u8);
        self.slides.span_mut(next..next + self.widest).iter_mut().for_each(|slide| slide.blank = NONE);
        for direction in axis.directions() {
            let (mut places, mut target) = ([0; CELLS], blank);
            (0..).zip(axis.other().cells(self.puzzle.grid())).for_each(|(place, cell)| places.put(cell, place));
            while let Some(source) = self.puzzle.neighbour(target, direction) {
                places.exchange(source, target);
                let sources = self.read(axis, source, |cell| places.at(cell));
                self.slides.put(next, Slide { sources, blank: source as u8 });
                (target, next) = (source, next + 1);
            }
        }
    }

    /// Starts an iteration from a board that is not the goal, unless its paths would be too long to record.
    pub(super) fn begin(&mut self, bound: usize) -> bool {
        (self.height, self.found, self.bound) = (0, None, bound);
        for root in self.roots {
            let [last, next] = [root.axis, root.axis ^ 1].map(|axis| usize::from(farthest(root.distances.at(axis))));
            if bound > 0 && last <= bound / 2 && next <= bound.div_ceil(2) {
                self.stack.put(self.height, Node { left: bound as u8, ..root });
                self.height += 1;
            }
        }
        bound <= deepest(self.bits)
    }

    pub(super) fn run(&mut self, budget: &mut Budget) -> Option<bool> {
        while self.found.is_none() && self.height > 0 {
            if budget.is_spent() {
                return None;
            }
            let mut len = self.expand();
            budget.spend(len.max(1));
            let mut alive: [u8; BATCH] = core::array::from_fn(|index| index as u8);
            let views = self.patterns.views(Axis::Vertical).zip(self.patterns.views(Axis::Horizontal));
            for (index, (vertical, horizontal)) in views.enumerate() {
                budget.spend(len);
                len = self.prune(alive.span_mut(0..len), index, &[vertical, horizontal]);
            }
            for &index in alive.iter().take(len) {
                let Some(child) = self.children.get(usize::from(index)) else { break };
                if child.distances == Distances::default() && self.is_goal(child) {
                    self.found = Some(*child);
                } else if child.left > 0 {
                    self.stack.put(self.height, *child);
                    self.height += 1;
                }
            }
        }
        Some(self.found.is_some())
    }

    pub(super) fn write(&self, solution: &mut Solution) {
        let (Some(last), grid) = (self.found, self.puzzle.grid()) else { return };
        let mut target = Cell::from(self.roots[0].blank);
        for later in (0..self.bound - usize::from(last.left)).rev() {
            let axis = last.axis ^ (later % 2) as u8;
            let [own, other] = [axis, axis ^ 1].map(|axis| usize::from(self.bits.at(axis)));
            let number = (last.path() >> (later / 2 * own + later.div_ceil(2) * other)) as usize & ((1 << own) - 1);
            let end = Cell::from(self.slides.at(self.first_slide(axis, target as u8) + number).blank);
            let [back, forth] = Axis::BOTH[usize::from(axis % 2)].directions();
            while target != end {
                let source = grid.step(target, if end < target { back } else { forth });
                solution.push(Move { source, target });
                target = source;
            }
        }
    }

    /// Takes boards off the stack, at least one, and returns the number of their children.
    #[inline(always)]
    fn expand(&mut self) -> usize {
        let (room, quads) = (self.stack.len() - reserve(&self.puzzle, self.bound), self.puzzle.cells().div_ceil(4));
        // Any byte can index this, so no bound is checked.
        let mut homes = [0; 256];
        let mut len = 0;
        while let Some(parent) = self.stack.get(self.height.wrapping_sub(1)) {
            self.height -= 1;
            homes.copy_in(&parent.homes);
            let axis = !parent.axis % 2;
            let (first, path) = (self.first_slide(axis, parent.blank), parent.path() << (self.bits.at(axis) % 8));
            let slides = self.slides.span(first..first + self.widest).iter().take_while(|slide| slide.blank != NONE);
            for (number, slide) in slides.enumerate() {
                let Some(child) = self.children.get_mut(len) else { break };
                let sources = slide.sources.as_chunks::<4>().0;
                for (quad, sources) in child.homes.as_chunks_mut::<4>().0.iter_mut().zip(sources).take(quads) {
                    quad.iter_mut().zip(sources).for_each(|(home, &source)| *home = homes[usize::from(source)]);
                }
                child.path = [path as u64 | number as u64, (path >> 64) as u64];
                (child.distances, child.left) = (parent.distances, parent.left - 1);
                (child.blank, child.axis) = (slide.blank, axis);
                len += 1;
            }
            if len + self.widest > BATCH || self.height + len + self.widest > room {
                break;
            }
        }
        len
    }

    /// Keeps at the start of `alive` the children that one view of their axis lets through, and counts them.
    #[inline(always)]
    fn prune(&mut self, alive: &mut [u8], index: usize, views: &[View; 2]) -> usize {
        let quads = self.puzzle.cells().div_ceil(4);
        for &child in alive.iter() {
            let Some(child) = self.children.get_mut(usize::from(child)) else { continue };
            let view = &views[usize::from(child.axis % 2)];
            let row = read(view.weights, child.blank.into());
            (child.byte, child.shift) = view.locate(row, child.homes.as_chunks().0.span(0..quads));
            prefetch(view.entries, child.byte as usize);
        }
        let mut kept = 0usize;
        for place in 0..alive.len() {
            let Some(child) = self.children.get_mut(usize::from(alive.at(place))) else { continue };
            let (view, distances) =
                (&views[usize::from(child.axis % 2)], &mut child.distances[usize::from(child.axis % 2)]);
            let distance = view.follow(distances.at(index), view.fetch(child.byte, child.shift));
            distances.put(index, distance);
            alive.put(kept, alive.at(place));
            // The next move is along the other axis, so half of those left, rounded down, are along this one.
            kept += usize::from(distance <= child.left / 2);
        }
        kept
    }

    #[cold]
    fn is_goal(&self, node: &Node) -> bool {
        let (goal, cells) = (self.puzzle.goal(), Axis::BOTH[usize::from(node.axis % 2)].cells(self.puzzle.grid()));
        node.homes.iter().zip(cells).all(|(&home, cell)| goal.at(home) == goal.at(cell))
    }
}

/// The longest path that a node can record, or that is worth the room.
fn deepest(bits: [u8; 2]) -> usize {
    2 * (u128::BITS as usize / usize::from(bits[0] + bits[1]).max(3))
}

/// The most that the stack can grow while boards are taken off it one at a time.
fn reserve(puzzle: &Puzzle, depth: usize) -> usize {
    depth.div_ceil(2) * usize::from(puzzle.width() + puzzle.height() - 4)
}
