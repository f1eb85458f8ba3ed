//! The kernel for the single-tile metric, compiled for three sizes of puzzle.

mod maps;
mod node;

use super::passes::{Branching, Kernel, Limit, Node as _, ROOM};
use super::survivors::{Children, RANKS};
use super::{Batch, Root};
use crate::base::arena::Arena;
use crate::base::bytes::field;
use crate::base::cpu::prefetch;
use crate::base::slices::{Masked, below};
use crate::enumerate::places::{NOWHERE, Place, Places, members, only};
use crate::heuristic::{Bits, Patterns, VIEWS};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::Move;
use crate::search::moves::may_follow;
use crate::table::single::automaton::Automaton;
use crate::table::single::body::Contents;
use crate::table::single::entry::{record_bytes, region_in_word, slack_lost};
use bytemuck::{Pod, Zeroable};
use core::marker::PhantomData;
use maps::{EDGES, Look, Maps, edge};
use node::{NO_MOVE, Node, PHASE_BITS, Slot, pack, unpack};

/// Each of the four 16-bit lanes of a word.
const LANES: u64 = 0x0001_0001_0001_0001;

/// For each set of refused directions: the other directions' shares of an edge's number, one in each lane.
const ALLOWED: [u64; 16] = {
    let mut table = [0; 16];
    let mut index = 64;
    while index > 0 {
        index -= 1;
        let refused = index / 4;
        let direction = index % 4;
        if refused >> direction & 1 == 0 {
            table[refused] = table[refused] << 16 | (direction * VIEWS) as u64;
        }
    }
    table
};

impl<'a> Batch<'a, Patterns<'a>> {
    /// The smallest kernel that holds the puzzle. An exact table has none, since its searches are short.
    pub(in crate::search) fn single(arena: &mut Arena<'a>, puzzle: &Puzzle, body: &[u8]) -> Option<Self> {
        let places = puzzle.open_cells();
        let groups = Contents::read(body).groups();
        match (places, groups, Places::of(puzzle).widest_pass()) {
            (_, 1, _) => None,
            (..=16, ..=4, ..=3) => Some(Self::layout::<Single<u16, 16, 8, 3>>(arena)),
            (..=32, ..=8, ..=4) => Some(Self::layout::<Single<u32, 32, 16, 4>>(arena)),
            // A kernel reads an index record as if the puzzle were of its own largest size. The rows after the last
            // record make up for that, except in a tiny puzzle that would take the largest kernel for its width.
            (..=9, ..) => None,
            _ => Some(Self::layout::<Single<u64, 64, 32, 7>>(arena)),
        }
    }
}

/// What a kernel of any size keeps. Each fact has an array of its own, so that one instruction reaches it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Memory {
    /// For each child, with room to write four at the end: its parent, and the edge of its first look-up.
    parents: [u8; ROOM + 8],
    edges: [[u8; 2]; ROOM + 4],
    /// For each child, the offset of what its look-up reads next: an index record's in bytes, then an entry's in bits.
    offsets: [u64; ROOM],
    /// In the order of the look-ups.
    looks: [Looks; VIEWS],
    /// For each parent, its state after each direction.
    successors: [[[u8; 2]; 4]; ROOM],
    views: u32,
    blanks: u32,
    maps: Maps,
}

/// The first look-ups of a batch, or the second.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Looks {
    /// For each parent, the slack that its children may lose.
    spares: [u8; ROOM],
    /// For each child, the group that moves: its slot's number, its set, and its slot with the parent's phase.
    numbers: [u8; ROOM],
    sets: [u64; ROOM],
    slots: [Slot; ROOM],
    /// The slack that each child loses: 2 if its move leads further from the goal, and otherwise 0.
    losses: [u8; ROOM],
}

/// `S` holds a set of up to `PLACES` places. There are at most `SLOTS` groups in all views, and a moving tile passes
/// at most `PASS` places.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Single<S, const PLACES: usize, const SLOTS: usize, const PASS: usize>(Memory, PhantomData<S>);

impl Memory {
    /// The edge of a child's look-up.
    #[inline(always)]
    fn edge<const PLACES: usize>(&self, child: u8, index: usize) -> usize {
        let edge = self.edges[usize::from(child)];
        (if PLACES <= 32 { edge[0].into() } else { below::<EDGES>(u16::from_le_bytes(edge)) }) ^ index
    }

    #[inline(always)]
    fn cells(&self, source: Place, target: Place) -> Move {
        Move { source: (*self.maps.cells.masked(source)).into(), target: (*self.maps.cells.masked(target)).into() }
    }

    #[inline(always)]
    fn list_for_blanks(&mut self, (blanks, last): (u64, u32), parent: u8, view: usize, mut count: usize) -> usize {
        for blank in members(blanks) {
            for direction in 0..4 {
                let edge = edge(blank, direction, view);
                let source = *self.maps.sources.masked(edge);
                let is_move = blanks & only(source) == 0
                    && (last == NO_MOVE || may_follow(unpack(last), self.cells(source, blank)));
                (self.parents[below::<ROOM>(count)], self.edges[below::<ROOM>(count)]) =
                    (parent, (edge as u16).to_le_bytes());
                count += usize::from(is_move);
            }
        }
        count
    }
}

impl<S: Bits, const PLACES: usize, const SLOTS: usize, const PASS: usize> Single<S, PLACES, SLOTS, PASS> {
    /// Finds a child's index record, and asks for its memory.
    #[inline(always)]
    fn locate(&mut self, (index, body): (usize, &&[u8]), child: u8, parent: &Node<S, PLACES, SLOTS>) {
        let (edge, at) = (self.0.edge::<PLACES>(child, index), usize::from(child));
        let Look { number, set, slot, record } = self.0.maps.look::<S, PLACES, SLOTS, PASS>(parent, edge);
        let looks = self.0.looks.masked_mut(index);
        (looks.numbers[at], looks.sets[at], looks.slots[at], self.0.offsets[at]) = (number, set, slot, record);
        prefetch(body, record as usize);
    }

    /// Reads the record, and asks for the entry.
    #[inline(always)]
    fn fetch(&mut self, (index, body): (usize, &&[u8]), child: u8) -> Option<()> {
        let (memory, at) = (&mut self.0, usize::from(child));
        // No table for 16 places is longer than 32 bits can count, and the check is then one comparison.
        let record = if PLACES == 16 { memory.offsets[at] as u32 as usize } else { memory.offsets[at] as usize };
        // This may take in some bytes after the record. A table has enough of them: see `Batch::single`.
        let (first, regions) = body.get(record..record.wrapping_add(record_bytes(PLACES)))?.split_first_chunk()?;
        let region_at = *memory.maps.regions_at.masked(memory.edge::<PLACES>(child, index));
        let word = regions.as_chunks().0.get(usize::from(region_at) / 64 % (PLACES / 16))?;
        let row = u64::from(u32::from_le_bytes(*first)) + region_in_word(u64::from_le_bytes(*word), region_at);
        memory.offsets[at] = (memory.looks.masked(index).slots[at] >> PHASE_BITS) + row;
        prefetch(body, (memory.offsets[at] / 8) as usize);
        Some(())
    }

    /// Reads the entry, and tells whether the child is still within its limit.
    #[inline(always)]
    fn judge(&mut self, (index, body): (usize, &&[u8]), child: u8) -> Option<bool> {
        let (entry, parent) = (self.0.offsets[usize::from(child)], self.0.parents[usize::from(child)]);
        let byte = *body.get((entry / 8) as usize)?;
        let looks = self.0.looks.masked_mut(index);
        let loss = slack_lost(byte, entry, looks.slots[usize::from(child)] as u32) as u8;
        looks.losses[usize::from(child)] = loss;
        Some(loss <= looks.spares[usize::from(parent)])
    }
}

impl<'a, S: Bits, const PLACES: usize, const SLOTS: usize, const PASS: usize> Kernel<Patterns<'a>>
    for Single<S, PLACES, SLOTS, PASS>
{
    type Node = Node<S, PLACES, SLOTS>;

    /// The table's body serves both. A node looks first in the one with less slack, which is the likelier to prune.
    type View = &'a [u8];

    const MOST_VIEWS: usize = VIEWS;
    const LOOKUP_COST: usize = 0;
    const STACK: usize = if PLACES > 16 { 8192 } else { 2048 };

    fn prepare(&mut self, patterns: &Patterns) -> Branching {
        self.0.maps.fill::<PLACES>(patterns);
        let blanks = patterns.lookup.tiles.iter().filter(|tile| tile.group == NOWHERE).count();
        self.0.views = patterns.views().count() as u32;
        self.0.blanks = blanks as u32;
        Branching { children: 4 * blanks, codes: 4 * blanks }
    }

    fn root(&mut self, patterns: &Patterns, root: Root, push: impl FnMut(Self::Node)) -> Option<()> {
        Node::root(patterns, root).map(push)
    }

    #[inline(always)]
    fn view(patterns: &Patterns<'a>, index: usize) -> Option<&'a [u8]> {
        (index == 0 || patterns.is_mirrored).then_some(patterns.lookup.body)
    }

    #[inline(always)]
    fn is_goal(&self, _: &Patterns, node: &Self::Node) -> bool {
        node.slack[0].min(node.slack[1]) >= node.left()
    }

    #[inline(always)]
    fn list(&mut self, body: &&[u8], (parent, node): (u8, &Self::Node), limit: Limit, count: usize) -> Option<usize> {
        let (memory, [board, mirror]) = (&mut self.0, node.slack);
        let view = usize::from(mirror < board);
        memory.looks[0].spares[usize::from(parent)] = board.min(mirror) - limit.reserve;
        memory.looks[1].spares[usize::from(parent)] = board.max(mirror) - limit.reserve;
        if memory.blanks > 1 {
            return Some(memory.list_for_blanks(({ node.blanks }.into(), node.state), parent, view, count));
        }
        let successors = field::<8>(body, node.state as usize)?;
        memory.successors[usize::from(parent)] = bytemuck::cast(successors);
        let refused = Automaton::refused(successors);
        let edges = edge({ node.blanks }.into() as Place, 0, view) as u64 * LANES + ALLOWED[refused];
        *memory.edges.as_flattened_mut().get_mut(2 * below::<ROOM>(count)..)?.first_chunk_mut()? = edges.to_le_bytes();
        *memory.parents.get_mut(below::<ROOM>(count)..)?.first_chunk_mut()? = [parent; 4];
        Some(count + 4 - refused.count_ones() as usize)
    }

    #[inline(always)]
    fn parent(&self, child: u8) -> u8 {
        self.0.parents[usize::from(child)]
    }

    #[inline(always)]
    fn sift(&mut self, view: (usize, &&[u8]), parents: &[Self::Node; ROOM], mut children: Children) -> Option<()> {
        for number in children.numbers() {
            let child = children.nth(number);
            self.locate(view, child, parents.masked(self.parent(child)));
        }
        for number in children.numbers() {
            self.fetch(view, children.nth(number))?;
        }
        for number in children.numbers() {
            let child = children.nth(number);
            children.mark(child, self.judge(view, child)?);
        }
        Some(())
    }

    #[inline(always)]
    fn rank(&self, child: u8) -> usize {
        let (parent, last) = (usize::from(self.parent(child)), self.0.looks.masked(self.0.views - 1));
        let spare = |looks: &Looks| usize::from(looks.spares[parent] - looks.losses[usize::from(child)]);
        ((spare(&self.0.looks[0]) + spare(last)) / 2).min(RANKS - 1)
    }

    #[inline(always)]
    fn make(&self, body: &&[u8], child: u8, parent: &Self::Node, node: &mut Self::Node) -> u32 {
        let (memory, edge, at) = (&self.0, self.0.edge::<PLACES>(child, 0), usize::from(child));
        let (source, target, direction) = (memory.maps.sources[edge], (edge / (4 * VIEWS)) as Place, edge / VIEWS % 4);
        let apply = |node: &mut Self::Node, looks: &Looks| {
            let (number, loss) = (below::<SLOTS>(looks.numbers[at]), looks.losses[at]);
            let slot = looks.slots[at].wrapping_add(loss.into()).wrapping_sub(1);
            (node.sets[number], node.slots[number]) = (S::truncate(looks.sets[at]), slot);
            node.slack[number % VIEWS] -= loss;
        };
        *node = *parent;
        node.tiles[below::<PLACES>(target)] = parent.tile(source);
        let blank = if memory.blanks == 1 {
            let state = u16::from_le_bytes(memory.successors[usize::from(self.parent(child))][direction]);
            let state = Automaton::offset(memory.maps.states[edge] as usize, state);
            (node.state, node.blanks) = (state as u32, S::truncate(source.into()));
            prefetch(body, state);
            0
        } else {
            node.tiles[below::<PLACES>(source)] = parent.tile(target);
            (node.state, node.blanks) =
                (pack(memory.cells(source, target)), parent.blanks ^ S::only(source) ^ S::only(target));
            let is_earlier = |&other: &Place| memory.maps.cells.masked(other) < memory.maps.cells.masked(target);
            members({ parent.blanks }.into()).filter(is_earlier).count()
        };
        apply(node, &memory.looks[0]);
        if memory.views > 1 {
            apply(node, &memory.looks[1]);
        }
        (4 * blank + direction) as u32
    }
}
