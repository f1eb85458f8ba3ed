//! The kernel for the splits that a catalogue has chosen. A node carries its own, so one batch can hold many subtrees.
//!
//! Each of those splits is one *view* of the batched loop.

use super::passes::{self, Branching, Kernel, Limit, Node as _, ROOM};
use super::survivors::{POSITIONS, RANKS};
use super::{Batch, Root};
use crate::base::arena::Arena;
use crate::base::bytes::{field, write};
use crate::base::cpu::prefetch;
use crate::base::error::Error;
use crate::base::slices::{Masked, below};
use crate::enumerate::places::{MAX_CELLS, Place, members};
use crate::heuristic::catalogue::{CHOSEN, Catalogue, FEW_PLACES, Look, Lookup, Slot};
use crate::heuristic::{Bits, Heuristic};
use crate::puzzle::Puzzle;
use crate::table::single::automaton::Automaton;
use crate::table::single::body::Contents;
use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut};
use core::marker::PhantomData;

impl<'a> Batch<'a, Catalogue<'a>> {
    /// The smallest kernel that holds the puzzle.
    pub(super) fn chosen(arena: &mut Arena<'a>, puzzle: &Puzzle, body: &[u8]) -> Self {
        match (puzzle.open_cells(), Contents::read(body).groups()) {
            // Its node has 256 bytes.
            (..=FEW_PLACES, ..=4) => Self::layout::<Chosen<u32, FEW_PLACES, { 4 * CHOSEN }>>(arena),
            (..=32, ..=8) => Self::layout::<Chosen<u32, 32, { 8 * CHOSEN }>>(arena),
            _ => Self::layout::<Chosen<u64, 64, { 16 * CHOSEN }>>(arena),
        }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
struct Node<S, const PLACES: usize, const SLOTS: usize> {
    /// For each place, the number of its tile's slot in each view. The blank's keeps those that were there last.
    roles: [[u8; CHOSEN]; PLACES],
    /// For each group, for each view.
    sets: [S; SLOTS],
    slots: [Slot; SLOTS],
    history: u64,
    /// Where the body has the successors of the automaton's state.
    state: u32,
    /// The moves left, less each view's estimate.
    slack: [u8; CHOSEN],
    blank: Place,
    /// The view with the least slack, which is the likeliest to prune.
    first: u8,
    _padding: [u8; 2],
}

impl<S: Bits, const PLACES: usize, const SLOTS: usize> Node<S, PLACES, SLOTS> {
    /// Where the node's bytes have a place's roles. More of the node follows those, so a mask is check enough.
    #[inline(always)]
    fn roles_at(place: impl Into<usize>) -> usize {
        place.into() % PLACES.next_power_of_two() * CHOSEN
    }

    /// Puts a byte for each view in the order of its children's look-ups.
    #[inline(always)]
    fn in_turn(&self, bytes: [u8; CHOSEN]) -> [u8; CHOSEN] {
        u32::from_le_bytes(bytes).rotate_right(8 * u32::from(self.first)).to_le_bytes()
    }
}

impl<S: Bits, const PLACES: usize, const SLOTS: usize> passes::Node for Node<S, PLACES, SLOTS> {
    #[inline(always)]
    fn history(&self) -> u64 {
        self.history
    }

    #[inline(always)]
    fn set_history(&mut self, history: u64) {
        self.history = history;
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Memory {
    /// For each child, with room to write four at the end: its parent, and its blank's place times four plus its
    /// direction.
    parents: [u8; ROOM + 8],
    edges: [u8; ROOM + 8],
    /// For each child, its look-ups in their order. In the same order, it has the numbers of the slots that move and
    /// the slack that each view loses; and a parent has the slack that its children may lose.
    looks: [[Look; ROOM]; CHOSEN],
    numbers: [[u8; CHOSEN]; ROOM],
    losses: [[u8; CHOSEN]; ROOM],
    spares: [[u8; CHOSEN]; ROOM],
    /// For each parent, its state after each direction.
    successors: [[[u8; 2]; 4]; ROOM],
    /// For each edge, the place that its tile leaves, and where the body has the automaton's states for that.
    sources: [Place; 4 * MAX_CELLS],
    states: [u32; 4 * MAX_CELLS],
}

/// `S` holds a set of up to `PLACES` places. There are at most `SLOTS` groups in all views.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Chosen<S, const PLACES: usize, const SLOTS: usize>(Memory, PhantomData<S>);

impl<'a, S: Bits, const PLACES: usize, const SLOTS: usize> Kernel<Catalogue<'a>> for Chosen<S, PLACES, SLOTS> {
    type Node = Node<S, PLACES, SLOTS>;
    type View = Lookup<'a>;

    const MOST_VIEWS: usize = CHOSEN;
    const LOOKUP_COST: usize = 0;
    const STACK: usize = 4096;
    const WIDTH: usize = 63;

    fn prepare(&mut self, catalogue: &Catalogue) -> Branching {
        for blank in members(catalogue.places().all) {
            for (direction, source) in catalogue.places().steps(blank).into_iter().enumerate() {
                let edge = 4 * usize::from(blank) + direction;
                *self.0.sources.masked_mut(edge) = source;
                *self.0.states.masked_mut(edge) = Automaton(catalogue.lookup.bytes).states_of(source) as u32;
            }
        }
        Branching { children: 4, codes: 4 }
    }

    fn root(&self, catalogue: &Catalogue, root: Root, mut push: impl FnMut(Self::Node)) -> Option<()> {
        (catalogue.estimate() <= root.round.ceiling(root.left)).then_some(())?;
        let (blank, state) = catalogue.blank();
        let mut node = Node { blank, state: state as u32, ..Self::Node::zeroed() };
        for view in 0..CHOSEN {
            let estimate = catalogue.describe(view, |group, set, slot, places| {
                let number = below::<SLOTS>(group * CHOSEN + view);
                node.sets[number] = S::truncate(set);
                node.slots[number] = slot;
                members(places).for_each(|place| {
                    write(bytes_of_mut(&mut node), Self::Node::roles_at(place) + view, &[number as u8])
                });
            });
            node.slack[view] = (root.left - estimate) as u8;
        }
        push(node);
        Some(())
    }

    #[inline(always)]
    fn view(catalogue: &Catalogue<'a>, _: usize) -> Option<Lookup<'a>> {
        Some(catalogue.lookup)
    }

    #[inline(always)]
    fn is_goal(&self, _: &Catalogue, node: &Self::Node) -> bool {
        *node.slack.masked(node.first) >= node.left()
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
        let spares = u32::from_le_bytes(node.slack) - u32::from(limit.reserve) * 0x0101_0101;
        memory.spares[usize::from(parent)] = node.in_turn(spares.to_le_bytes());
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
    fn locate(&mut self, (index, lookup): (usize, &Lookup), child: u8, parent: &Self::Node) {
        let (edge, at) = (self.0.edges[usize::from(child)], usize::from(child));
        if index == 0 {
            let source = Self::Node::roles_at(self.0.sources[usize::from(edge)]);
            self.0.numbers[at] = parent.in_turn(field(bytes_of(parent), source).unwrap_or_default());
        }
        let number = below::<SLOTS>(*self.0.numbers[at].masked(index));
        let position = ({ parent.sets[number] }.into(), parent.slots[number]);
        self.0.looks.masked_mut(index)[at] = lookup.locate::<PLACES>(position, edge);
    }

    #[inline(always)]
    fn fetch(&mut self, (index, lookup): (usize, &Lookup), child: u8) -> Option<()> {
        lookup.fetch(&mut self.0.looks.masked_mut(index)[usize::from(child)])
    }

    #[inline(always)]
    fn judge(&mut self, (index, lookup): (usize, &Lookup), child: u8) -> Result<bool, Error> {
        let (parent, at) = (usize::from(self.parent(child)), usize::from(child));
        let loss = lookup.finish(&mut self.0.looks.masked_mut(index)[at]).ok_or(Error::TableDamaged)?;
        *self.0.losses[at].masked_mut(index) = loss;
        Ok(loss <= *self.0.spares[parent].masked(index))
    }

    #[inline(always)]
    fn rank(&self, child: u8) -> usize {
        let spares = self.0.spares[usize::from(self.parent(child))].into_iter().zip(self.0.losses[usize::from(child)]);
        (spares.map(|(spare, loss)| usize::from(spare - loss)).sum::<usize>() / 2).min(RANKS - 1)
    }

    #[inline(always)]
    fn make(&self, lookup: &Lookup, child: u8, parent: &Self::Node, node: &mut Self::Node) -> u32 {
        let (memory, at) = (&self.0, usize::from(child));
        let edge = usize::from(memory.edges[at]);
        let (source, direction) = (memory.sources[edge], edge % 4);
        *node = *parent;
        let roles: [u8; CHOSEN] = field(bytes_of(parent), Self::Node::roles_at(source)).unwrap_or_default();
        write(bytes_of_mut(node), Self::Node::roles_at(edge / 4), &roles);
        let state = u16::from_le_bytes(memory.successors[usize::from(self.parent(child))][direction]);
        let state = Automaton::offset(memory.states[edge] as usize, state);
        prefetch(lookup.bytes, state);
        for (looks, &number) in memory.looks.iter().zip(&memory.numbers[at]) {
            let number = below::<SLOTS>(number);
            (node.sets[number], node.slots[number]) = (S::truncate(looks[at].set), looks[at].slot);
        }
        let losses = u32::from_le_bytes(memory.losses[at]).rotate_left(8 * u32::from(parent.first));
        let slack = (u32::from_le_bytes(parent.slack) - losses).to_le_bytes();
        let least = (0..CHOSEN).fold(usize::MAX, |least, view| least.min(usize::from(slack[view]) * CHOSEN + view));
        (node.state, node.slack, node.blank, node.first) = (state as u32, slack, source, (least % CHOSEN) as u8);
        direction as u32
    }
}
