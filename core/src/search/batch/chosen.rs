//! The kernel for the splits that a catalogue has chosen. A node carries its own, so one batch can hold many subtrees.
//!
//! Each of those splits is a *lane*. A child is looked up first in a lane that has no slack and so may prune, and
//! then in all the others at once. Those are the batched loop's two views.

use super::passes::{self, Branching, Kernel, Limit, Node as _, Parents, ROOM};
use super::survivors::{Children, POSITIONS, RANKS, Survivor};
use super::{Batch, Root, WAVE};
use crate::base::arena::Arena;
use crate::base::bytes::field;
use crate::base::cpu::{Cpu, prefetch};
use crate::base::slices::{Masked, below};
use crate::enumerate::places::{MAX_CELLS, Place, members};
use crate::heuristic::catalogue::{CHOSEN, Catalogue, Edges, FEW_PLACES, Looks, Lookup, Slot};
use crate::heuristic::{Bits, Heuristic};
use crate::table::single::automaton::Automaton;
use bytemuck::{Pod, Zeroable};
use core::marker::PhantomData;

/// The lanes after the first.
const OTHERS: usize = CHOSEN - 1;

/// A byte for each lane, the lowest first.
type Lanes = u32;

const EVERY_LANE: Lanes = Lanes::MAX / 0xFF;
/// The highest bit of each lane.
const TOPS: Lanes = 0x80 * EVERY_LANE;

impl<'a> Batch<'a, Catalogue<'a>> {
    /// The smallest kernel that holds a puzzle of so many places, whose splits have so many groups.
    pub(super) fn chosen(arena: &mut Arena<'a>, places: usize, groups: usize) -> Self {
        match (places, groups) {
            (..=FEW_PLACES, ..=4) if Cpu::HAS_ROOM_FOR_CODE => {
                Self::layout::<Chosen<u32, FEW_PLACES, 32, { 4 * CHOSEN }>>(arena)
            }
            (..=32, ..=8) => Self::layout::<Chosen<u32, 32, 32, { 8 * CHOSEN }>>(arena),
            _ => Self::layout::<Chosen<u64, 64, 64, { 16 * CHOSEN }>>(arena),
        }
    }
}

/// One group in one lane.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
struct Position<S> {
    set: S,
    slot: Slot,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
struct Node<S, const TILES: usize, const SLOTS: usize> {
    positions: [Position<S>; SLOTS],
    /// The home of what stands on each place. The blank's keeps the tile that was there last.
    tiles: [Place; TILES],
    history: u64,
    /// Where the body has the successors of the automaton's state.
    state: u32,
    /// The moves left, less each lane's estimate. They are turned so that one with no slack comes first.
    slack: Lanes,
    /// The bits by which they are turned.
    turn: u8,
    blank: Place,
    /// The number of its subtree.
    root: u8,
    /// The smallest node then fills three lines of the cache.
    _padding: [u8; 13],
}

impl<S: Bits, const TILES: usize, const SLOTS: usize> passes::Node for Node<S, TILES, SLOTS> {
    #[inline(always)]
    fn history(&self) -> u64 {
        self.history
    }

    #[inline(always)]
    fn set_history(&mut self, history: u64) {
        self.history = history;
    }
}

/// The bits by which to turn the lanes, so that one which has no slack comes first, if there is one.
#[inline(always)]
fn turn_to_tight(slack: Lanes) -> u32 {
    // The lowest lane that is zero is the first to borrow.
    let zeros = slack.wrapping_sub(EVERY_LANE) & !slack & TOPS;
    zeros.trailing_zeros() / u8::BITS * u8::BITS % Lanes::BITS
}

/// Lanes are in their parent's turn, except those of `roles`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Memory {
    /// For each subtree and tile, the numbers of the positions that have it.
    roles: [[Lanes; MAX_CELLS]; WAVE],
    /// For each edge, the place that its tile leaves, and where the body has the automaton's states for that.
    sources: [Place; 4 * MAX_CELLS],
    states: [u32; 4 * MAX_CELLS],
    /// For each parent: the slack that its children may lose, and its state after each direction.
    spares: [Lanes; ROOM],
    successors: [[[u8; 2]; 4]; ROOM],
    /// For each child, with room to write four at the end: its parent, and its blank's place times four plus its
    /// direction.
    parents: [u8; ROOM + 8],
    edges: [u8; ROOM + 8],
    /// For each child: the numbers of the positions that move, and the slack that its first lane may lose.
    numbers: [Lanes; ROOM],
    first_spares: [u8; ROOM],
    /// For each that survives that lane, the slack that it loses in all.
    losses: [Lanes; ROOM],
    /// Each child's look-up in its first lane. Those that survive it have theirs in the others side by side.
    first_looks: Looks,
    other_looks: Looks,
}

/// `S` holds a set of up to `PLACES` places, and `TILES` is the next power of two. There are at most `SLOTS` groups in
/// all lanes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Chosen<S, const PLACES: usize, const TILES: usize, const SLOTS: usize>(Memory, PhantomData<S>);

impl<S: Bits, const PLACES: usize, const TILES: usize, const SLOTS: usize> Chosen<S, PLACES, TILES, SLOTS> {
    /// Enters the look-up of a parent's position with this number.
    #[inline(always)]
    fn enter(looks: &mut Looks, look: usize, parent: &Node<S, TILES, SLOTS>, number: u8, edges: &Edges) {
        let Position { set, slot } = parent.positions[below::<SLOTS>(number)];
        looks.enter::<PLACES>(look, (set.into(), slot), edges);
    }

    #[inline(always)]
    fn sift_first(
        &mut self,
        lookup: &Lookup,
        parents: &Parents<Node<S, TILES, SLOTS>>,
        mut children: Children,
    ) -> Option<()> {
        let memory = &mut self.0;
        for child in 0..children.count() {
            let parent = &parents[usize::from(memory.parents[child])];
            let tile = parent.tiles[below::<TILES>(*memory.sources.masked(memory.edges[child]))];
            memory.numbers[child] = memory.roles.masked(parent.root).masked(tile).rotate_right(parent.turn.into());
            memory.first_spares[child] = *memory.spares.masked(memory.parents[child]) as u8;
        }
        for child in 0..children.count() {
            let parent = &parents[usize::from(memory.parents[child])];
            let edges = lookup.edges(memory.edges[child]);
            Self::enter(&mut memory.first_looks, child, parent, memory.numbers[child] as u8, edges);
        }
        memory.first_looks.run::<PLACES>(lookup, children.count())?;
        children.keep_within(&memory.first_looks.losses, &memory.first_spares);
        Some(())
    }

    #[inline(always)]
    fn sift_others(
        &mut self,
        lookup: &Lookup,
        parents: &Parents<Node<S, TILES, SLOTS>>,
        mut children: Children,
    ) -> Option<()> {
        let memory = &mut self.0;
        for number in 0..children.count() {
            let child = usize::from(children.child(number));
            let parent = &parents[usize::from(memory.parents[child])];
            let edges = lookup.edges(memory.edges[child]);
            let [_, numbers @ ..] = memory.numbers[child].to_le_bytes();
            for (look, number) in (OTHERS * number..).zip(numbers) {
                Self::enter(&mut memory.other_looks, look, parent, number, edges);
            }
        }
        memory.other_looks.run::<PLACES>(lookup, OTHERS * children.count())?;
        for number in 0..children.count() {
            let child = usize::from(children.child(number));
            let others = Lanes::from_le_bytes(field(&memory.other_looks.losses, OTHERS * number)?);
            let losses = others << u8::BITS | Lanes::from(memory.first_looks.losses[child]);
            memory.losses[number] = losses;
            children.mark(number, can_afford(*memory.spares.masked(memory.parents[child]), losses));
        }
        Some(())
    }
}

/// Whether no lane loses more than it has to spare. A loss is even, so halving both leaves a bit to borrow.
#[inline(always)]
fn can_afford(spares: Lanes, losses: Lanes) -> bool {
    ((spares >> 1 | TOPS) - (losses >> 1)) & TOPS == TOPS
}

impl<'a, S: Bits, const PLACES: usize, const TILES: usize, const SLOTS: usize> Kernel<Catalogue<'a>>
    for Chosen<S, PLACES, TILES, SLOTS>
{
    type Node = Node<S, TILES, SLOTS>;
    type View = Lookup<'a>;

    const MOST_VIEWS: usize = 2;
    const LOOKUP_COST: usize = 0;
    const STACK: usize = 4096;
    const WIDTH: usize = 63;

    fn prepare(&mut self, catalogue: &Catalogue) -> Branching {
        bytemuck::write_zeroes(&mut self.0.first_spares);
        bytemuck::write_zeroes(&mut self.0.first_looks);
        let lookup = &catalogue.lookup;
        for blank in members(lookup.places().all) {
            for (direction, source) in lookup.places().steps(blank).into_iter().enumerate() {
                let edge = 4 * usize::from(blank) + direction;
                *self.0.sources.masked_mut(edge) = source;
                *self.0.states.masked_mut(edge) = Automaton(lookup.bytes).states_of(source) as u32;
            }
        }
        Branching { children: 4, codes: 4 }
    }

    fn root(&mut self, catalogue: &Catalogue, root: Root, mut push: impl FnMut(Self::Node)) -> Option<()> {
        (catalogue.estimate() <= root.round.ceiling(root.left)).then_some(())?;
        let (blank, state) = catalogue.blank();
        let number = root.number.unwrap_or(0) as u8;
        let mut node = Node { blank, state: state as u32, root: number, ..Self::Node::zeroed() };
        node.tiles = *catalogue.tiles().first_chunk()?;
        let roles = self.0.roles.masked_mut(number);
        *roles = [0; MAX_CELLS];
        let mut slack = 0;
        for lane in 0..CHOSEN {
            let shift = lane as u32 * u8::BITS;
            let estimate = catalogue.describe(lane, |group, (set, slot), tiles| {
                let number = below::<SLOTS>(group * CHOSEN + lane);
                node.positions[number] = Position { set: S::truncate(set), slot };
                members(tiles).for_each(|tile| *roles.masked_mut(tile) |= (number as Lanes) << shift);
            });
            slack |= (root.left - estimate) << shift;
        }
        node.turn = turn_to_tight(slack) as u8;
        node.slack = slack.rotate_right(node.turn.into());
        push(node);
        Some(())
    }

    #[inline(always)]
    fn view(catalogue: &Catalogue<'a>, _: usize) -> Option<Lookup<'a>> {
        Some(catalogue.lookup)
    }

    #[inline(always)]
    fn is_goal(&self, _: &Catalogue, node: &Self::Node) -> bool {
        node.slack as u8 >= node.left()
    }

    #[inline(always)]
    fn list(
        &mut self,
        lookup: &Lookup,
        (parent, node): (u8, &Self::Node),
        limit: Limit,
        count: usize,
    ) -> Option<usize> {
        let memory = &mut self.0;
        memory.spares[usize::from(parent)] = node.slack - Lanes::from(limit.reserve) * EVERY_LANE;
        let successors = field::<8>(lookup.bytes, node.state as usize)?;
        memory.successors[usize::from(parent)] = bytemuck::cast(successors);
        let allowed = Automaton::refused(successors) ^ 0b1111;
        let edges = u32::from(node.blank) * 0x0404_0404 + POSITIONS[allowed] as u32;
        *memory.edges.get_mut(below::<ROOM>(count)..)?.first_chunk_mut()? = edges.to_le_bytes();
        *memory.parents.get_mut(below::<ROOM>(count)..)?.first_chunk_mut()? = [parent; 4];
        Some(count + allowed.count_ones() as usize)
    }

    #[inline(always)]
    fn parent(&self, child: u8) -> u8 {
        self.0.parents[usize::from(child)]
    }

    #[inline(always)]
    fn sift(
        &mut self,
        (index, lookup): (usize, &Lookup),
        parents: &Parents<Self::Node>,
        children: Children,
    ) -> Option<()> {
        if index == 0 {
            self.sift_first(lookup, parents, children)
        } else {
            self.sift_others(lookup, parents, children)
        }
    }

    #[inline(always)]
    fn rank(&self, Survivor { child, number }: Survivor) -> usize {
        let left = self.0.spares[usize::from(self.parent(child))] - self.0.losses[usize::from(number)];
        (left.to_le_bytes().map(usize::from).iter().sum::<usize>() / 2).min(RANKS - 1)
    }

    #[inline(always)]
    fn make(&self, survivor: Survivor, parent: &Self::Node, node: &mut Self::Node) -> u32 {
        let memory = &self.0;
        let (child, number) = (usize::from(survivor.child), usize::from(survivor.number));
        let edge = usize::from(memory.edges[child]);
        let (source, direction) = (memory.sources[edge], edge % 4);
        let tile = parent.tiles[below::<TILES>(source)];
        let state = u16::from_le_bytes(memory.successors[usize::from(self.parent(survivor.child))][direction]);
        let slack = parent.slack - memory.losses[number];
        let turn = turn_to_tight(slack);
        let numbers = memory.numbers[child].to_le_bytes();

        *node = *parent;
        node.blank = source;
        node.state = Automaton::offset(memory.states[edge] as usize, state) as u32;
        node.slack = slack.rotate_right(turn);
        node.turn = parent.turn.wrapping_add(turn as u8);
        node.tiles[below::<TILES>(edge / 4)] = tile;
        for (lane, position) in numbers.into_iter().enumerate() {
            let (set, slot) = match lane.checked_sub(1) {
                None => memory.first_looks.position::<PLACES>(child),
                Some(other) => memory.other_looks.position::<PLACES>(OTHERS * number + other),
            };
            node.positions[below::<SLOTS>(position)] = Position { set: S::truncate(set), slot };
        }
        direction as u32
    }

    #[inline(always)]
    fn prefetch(lookup: &Lookup, node: &Self::Node) {
        prefetch(lookup.bytes, node.state as usize);
    }
}
