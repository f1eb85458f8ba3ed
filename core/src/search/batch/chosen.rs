//! The kernel for the splits that a catalogue has chosen. A node carries its own, so one batch can hold many subtrees.
//!
//! Each of those splits is a *lane*. A child is looked up first in the lane with the least slack, which is the likeliest
//! to prune, and then in all the others at once. Those are the batched loop's two views.

use super::passes::{self, Branching, Kernel, Limit, Node as _, ROOM};
use super::survivors::{Children, POSITIONS, RANKS};
use super::{Batch, Root, WAVE};
use crate::base::arena::Arena;
use crate::base::bytes::field;
use crate::base::cpu::{Cpu, prefetch};
use crate::base::slices::{Masked, below};
use crate::enumerate::places::{MAX_CELLS, Place, members};
use crate::heuristic::catalogue::{CHOSEN, Catalogue, FEW_PLACES, Looks, Lookup, Slot};
use crate::heuristic::{Bits, Heuristic};
use crate::puzzle::Puzzle;
use crate::table::single::automaton::Automaton;
use crate::table::single::body::Contents;
use bytemuck::{Pod, Zeroable};
use core::marker::PhantomData;

/// The lanes after the first.
const OTHERS: usize = CHOSEN - 1;

/// A byte for each lane, the lowest first.
type Lanes = u32;

const EVERY_LANE: Lanes = Lanes::MAX / 0xFF;

impl<'a> Batch<'a, Catalogue<'a>> {
    /// The smallest kernel that holds the puzzle.
    pub(super) fn chosen(arena: &mut Arena<'a>, puzzle: &Puzzle, body: &[u8]) -> Self {
        match (puzzle.open_cells(), Contents::read(body).groups()) {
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
    /// The moves left, less each lane's estimate. They are turned so that the least comes first.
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

/// The bits by which to turn `slack`, so that its least lane comes first.
#[inline(always)]
fn turn_to_least(slack: Lanes) -> u32 {
    let key = |turn: u32| (slack >> turn & 0xFF) * Lanes::BITS + turn;
    (0..CHOSEN as u32).map(|lane| key(lane * u8::BITS)).fold(u32::MAX, u32::min) % Lanes::BITS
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
    /// For each child: the numbers of the positions that move, and the slack that is lost.
    numbers: [Lanes; ROOM],
    losses: [Lanes; ROOM],
    /// Each child's look-up in its first lane. Those that survive it have theirs in the others side by side.
    first_looks: Looks,
    other_looks: Looks,
    /// For each of those children, the number of the first.
    others_at: [u16; ROOM],
}

/// `S` holds a set of up to `PLACES` places, and `TILES` is the next power of two. There are at most `SLOTS` groups in
/// all lanes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Chosen<S, const PLACES: usize, const TILES: usize, const SLOTS: usize>(Memory, PhantomData<S>);

type Parents<S, const TILES: usize, const SLOTS: usize> = [Node<S, TILES, SLOTS>; ROOM];

impl<S: Bits, const PLACES: usize, const TILES: usize, const SLOTS: usize> Chosen<S, PLACES, TILES, SLOTS> {
    /// Enters the look-up of a parent's position with this number.
    #[inline(always)]
    fn enter(looks: &mut Looks, look: usize, parent: &Node<S, TILES, SLOTS>, number: u8, edge: u8) {
        let Position { set, slot } = parent.positions[below::<SLOTS>(number)];
        looks.enter::<PLACES>(look, (set.into(), slot), edge);
    }

    #[inline(always)]
    fn sift_first(
        &mut self,
        lookup: &Lookup,
        parents: &Parents<S, TILES, SLOTS>,
        mut children: Children,
    ) -> Option<()> {
        let memory = &mut self.0;
        for child in children.numbers().map(usize::from) {
            let parent = parents.masked(memory.parents[child]);
            let tile = parent.tiles[below::<TILES>(*memory.sources.masked(memory.edges[child]))];
            memory.numbers[child] = memory.roles.masked(parent.root).masked(tile).rotate_right(parent.turn.into());
        }
        for child in children.numbers().map(usize::from) {
            let parent = parents.masked(memory.parents[child]);
            Self::enter(&mut memory.first_looks, child, parent, memory.numbers[child] as u8, memory.edges[child]);
        }
        memory.first_looks.run::<PLACES>(lookup, children.numbers().len())?;
        for child in children.numbers() {
            let spare = *memory.spares.masked(memory.parents[usize::from(child)]) as u8;
            children.mark(child, memory.first_looks.losses[usize::from(child)] <= spare);
        }
        Some(())
    }

    #[inline(always)]
    fn sift_others(
        &mut self,
        lookup: &Lookup,
        parents: &Parents<S, TILES, SLOTS>,
        mut children: Children,
    ) -> Option<()> {
        let memory = &mut self.0;
        for number in children.numbers() {
            let child = usize::from(children.nth(number));
            let parent = parents.masked(memory.parents[child]);
            let first_look = OTHERS * usize::from(number);
            let [_, numbers @ ..] = memory.numbers[child].to_le_bytes();
            memory.others_at[child] = first_look as u16;
            for (look, number) in (first_look..).zip(numbers) {
                Self::enter(&mut memory.other_looks, look, parent, number, memory.edges[child]);
            }
        }
        memory.other_looks.run::<PLACES>(lookup, OTHERS * children.numbers().len())?;
        for number in children.numbers() {
            let child = children.nth(number);
            let others = Lanes::from_le_bytes(field(&memory.other_looks.losses, OTHERS * usize::from(number))?);
            let losses = others << u8::BITS | Lanes::from(memory.first_looks.losses[usize::from(child)]);
            let spares = *memory.spares.masked(memory.parents[usize::from(child)]);
            *memory.losses.masked_mut(child) = losses;
            children.mark(child, can_afford(spares, losses));
        }
        Some(())
    }
}

/// Whether no lane loses more than it has to spare. A loss is even, so halving both leaves a bit to borrow.
#[inline(always)]
fn can_afford(spares: Lanes, losses: Lanes) -> bool {
    const TOPS: Lanes = 0x80 * EVERY_LANE;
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
        node.turn = turn_to_least(slack) as u8;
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
        parents: &[Self::Node; ROOM],
        children: Children,
    ) -> Option<()> {
        if index == 0 {
            self.sift_first(lookup, parents, children)
        } else {
            self.sift_others(lookup, parents, children)
        }
    }

    #[inline(always)]
    fn rank(&self, child: u8) -> usize {
        let left = self.0.spares[usize::from(self.parent(child))] - self.0.losses[usize::from(child)];
        (left.to_le_bytes().map(usize::from).iter().sum::<usize>() / 2).min(RANKS - 1)
    }

    #[inline(always)]
    fn make(&self, lookup: &Lookup, child: u8, parent: &Self::Node, node: &mut Self::Node) -> u32 {
        let (memory, at) = (&self.0, usize::from(child));
        let edge = usize::from(memory.edges[at]);
        let (source, direction) = (memory.sources[edge], edge % 4);
        *node = *parent;
        node.tiles[below::<TILES>(edge / 4)] = parent.tiles[below::<TILES>(source)];
        node.blank = source;

        let state = u16::from_le_bytes(memory.successors[usize::from(self.parent(child))][direction]);
        let state = Automaton::offset(memory.states[edge] as usize, state);
        node.state = state as u32;
        prefetch(lookup.bytes, state);

        let mut place = |number: u8, (set, slot)| {
            node.positions[below::<SLOTS>(number)] = Position { set: S::truncate(set), slot };
        };
        let [first, others @ ..] = memory.numbers[at].to_le_bytes();
        place(first, memory.first_looks.position::<PLACES>(at));
        for (look, number) in (usize::from(memory.others_at[at])..).zip(others) {
            place(number, memory.other_looks.position::<PLACES>(look));
        }

        let slack = parent.slack - memory.losses[at];
        let turn = turn_to_least(slack);
        node.slack = slack.rotate_right(turn);
        node.turn = parent.turn.wrapping_add(turn as u8);
        direction as u32
    }
}
