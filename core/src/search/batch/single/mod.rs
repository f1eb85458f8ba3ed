//! The kernel for the single-tile metric, compiled for three sizes of puzzle.

mod looks;
mod maps;
mod node;
mod position;

use super::passes::{Branching, Kernel, Limit, Node as _, Parents, ROOM};
use super::survivors::{Children, RANKS, Survivor};
use super::{Batch, Root};
use crate::base::arena::Arena;
use crate::base::bytes::field;
use crate::base::cpu::prefetch;
use crate::base::slices::{Masked, below};
use crate::enumerate::places::{NOWHERE, Place, Places, members, only};
use crate::heuristic::{Bits, FewPlaces, Patterns, Size, VIEWS};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::Move;
use crate::search::moves::may_follow;
use crate::table::single::automaton::Automaton;
use crate::table::single::body::Contents;
use bytemuck::{Pod, Zeroable};
use core::marker::PhantomData;
use looks::Looks;
use maps::{EDGES, Maps, edge};
use node::{NO_MOVE, Node, pack, unpack};
use position::{Narrow, Position, Wide};

/// A 1 in each of the four 16-bit lanes of a word.
const EVERY_LANE: u64 = 0x0001_0001_0001_0001;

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
            (..=16, ..=4, ..=3) if body.len() <= Narrow::MOST_BODY_BYTES => {
                Some(Self::layout::<Single<Narrow, 16, 8, 3>>(arena))
            }
            (..=32, ..=8, ..=4) => Some(Self::layout::<Single<Wide<u32>, 32, 16, 4>>(arena)),
            // A kernel reads an index record as if the puzzle were of its own largest size. The rows after the last
            // record make up for that, except in a tiny puzzle that would take the largest kernel for its width.
            (..=9, ..) => None,
            _ => Some(Self::layout::<Single<Wide<u64>, 64, 32, 7>>(arena)),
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
    /// The first look-ups of a batch, and the second.
    looks: [Looks; VIEWS],
    /// For each parent: the slack that its children may lose in the second, and its state after each direction.
    second_spares: [u8; ROOM],
    successors: [[[u8; 2]; 4]; ROOM],
    views: u32,
    blanks: u32,
    maps: Maps,
}

/// `P` holds a set of up to `PLACES` places. There are at most `SLOTS` groups in all views, and a moving tile passes
/// at most `PASS` places.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Single<P, const PLACES: usize, const SLOTS: usize, const PASS: usize>(Memory, PhantomData<P>);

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
    fn list_for_blanks(
        &mut self,
        (blanks, last): (u64, u32),
        (parent, spare): (u8, u8),
        view: usize,
        mut count: usize,
    ) -> usize {
        for blank in members(blanks) {
            for direction in 0..4 {
                let edge = edge(blank, direction, view);
                let source = *self.maps.sources.masked(edge);
                let is_move = blanks & only(source) == 0
                    && (last == NO_MOVE || may_follow(unpack(last), self.cells(source, blank)));
                let child = below::<ROOM>(count);
                self.parents[child] = parent;
                self.edges[child] = (edge as u16).to_le_bytes();
                self.looks[0].spares[child] = spare;
                count += usize::from(is_move);
            }
        }
        count
    }
}

impl<'a, P: Position, const PLACES: usize, const SLOTS: usize, const PASS: usize> Kernel<Patterns<'a>>
    for Single<P, PLACES, SLOTS, PASS>
{
    type Node = Node<P, PLACES, SLOTS>;

    /// The table's body serves both. A node looks first in the one with less slack, which is the likelier to prune.
    type View = &'a [u8];

    const MOST_VIEWS: usize = VIEWS;
    const LOOKUP_COST: usize = 0;
    const STACK: usize = if PLACES > 16 { 8192 } else { 2048 };
    const WIDTH: usize = 40;

    fn prepare(&mut self, patterns: &Patterns) -> Branching {
        self.0.maps.fill::<P, PLACES>(patterns);
        bytemuck::write_zeroes(&mut self.0.looks);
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
        let spare = board.min(mirror) - limit.reserve;
        memory.second_spares[usize::from(parent)] = board.max(mirror) - limit.reserve;
        if memory.blanks > 1 {
            return Some(memory.list_for_blanks(({ node.blanks }.into(), node.state), (parent, spare), view, count));
        }
        let successors = field::<8>(body, node.state as usize)?;
        memory.successors[usize::from(parent)] = bytemuck::cast(successors);
        let refused = Automaton::refused(successors);
        let edges = edge({ node.blanks }.into() as Place, 0, view) as u64 * EVERY_LANE + ALLOWED[refused];
        *memory.edges.as_flattened_mut().get_mut(2 * below::<ROOM>(count)..)?.first_chunk_mut()? = edges.to_le_bytes();
        *memory.parents.get_mut(below::<ROOM>(count)..)?.first_chunk_mut()? = [parent; 4];
        *memory.looks[0].spares.get_mut(below::<ROOM>(count)..)?.first_chunk_mut()? = [spare; 4];
        Some(count + 4 - refused.count_ones() as usize)
    }

    #[inline(always)]
    fn parent(&self, child: u8) -> u8 {
        self.0.parents[usize::from(child)]
    }

    #[inline(always)]
    fn sift(
        &mut self,
        (index, body): (usize, &&[u8]),
        parents: &Parents<Self::Node>,
        mut children: Children,
    ) -> Option<()> {
        let memory = &mut self.0;
        for number in 0..children.count() {
            let child = children.child(number);
            let parent = memory.parents[usize::from(child)];
            let edge = memory.edge::<PLACES>(child, index);
            let look = memory.maps.look::<P, PLACES, SLOTS, PASS>(Node::among(parents, parent)?, edge);
            let looks = memory.looks.masked_mut(index);
            looks.enter(number, &look);
            if index > 0 {
                looks.spares[number] = memory.second_spares[usize::from(parent)];
            }
            // The index of a smaller puzzle stays in the cache.
            if PLACES > FewPlaces::PLACES {
                prefetch(body, look.record as usize);
            }
        }
        let looks = memory.looks.masked_mut(index);
        looks.run::<P, PLACES>(body, children.count())?;
        children.keep_within(&looks.losses, &looks.spares);
        Some(())
    }

    #[inline(always)]
    fn rank(&self, Survivor { child, number }: Survivor) -> usize {
        let last = self.0.looks.masked(self.0.views - 1);
        ((usize::from(self.0.looks[0].left(child)) + usize::from(last.left(number))) / 2).min(RANKS - 1)
    }

    #[inline(always)]
    fn make(&self, Survivor { child, number }: Survivor, parent: &Self::Node, node: &mut Self::Node) -> u32 {
        let memory = &self.0;
        let edge = memory.edge::<PLACES>(child, 0);
        let (source, target, direction) = (memory.maps.sources[edge], (edge / (4 * VIEWS)) as Place, edge / VIEWS % 4);
        let tile = parent.tile(source);
        *node = *parent;
        let blank = if memory.blanks == 1 {
            let state = u16::from_le_bytes(memory.successors[usize::from(self.parent(child))][direction]);
            node.state = Automaton::offset(memory.maps.states[edge] as usize, state) as u32;
            node.blanks = Bits::truncate(source.into());
            0
        } else {
            node.tiles[below::<PLACES>(source)] = parent.tile(target);
            (node.state, node.blanks) =
                (pack(memory.cells(source, target)), parent.blanks ^ Bits::only(source) ^ Bits::only(target));
            let is_earlier = |&other: &Place| memory.maps.cells.masked(other) < memory.maps.cells.masked(target);
            members({ parent.blanks }.into()).filter(is_earlier).count()
        };
        node.tiles[below::<PLACES>(target)] = tile;
        let mut apply = |looks: &Looks, number: u8| {
            let slot = below::<SLOTS>(looks.slots[usize::from(number)]);
            node.positions[slot] = looks.position(number);
            node.slack[slot % VIEWS] -= looks.losses[usize::from(number)];
        };
        apply(&memory.looks[0], child);
        if memory.views > 1 {
            apply(&memory.looks[1], number);
        }
        (4 * blank + direction) as u32
    }

    #[inline(always)]
    fn prefetch(body: &&[u8], node: &Self::Node) {
        prefetch(body, node.state as usize);
    }
}
