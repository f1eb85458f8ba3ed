//! The passes over one batch: generate the children, look them up in each view, and push those that survive.

use super::maps::Maps;
use super::{Bits, Lead};
use crate::arena::Arena;
use crate::budget::Budget;
use crate::cpu::prefetch;
use crate::grid::{Cell, Move};
use crate::heuristic::{Patterns, VIEWS};
use crate::puzzle::Puzzle;
use crate::search::depth_first::may_follow;
use crate::search::round::Round;
use crate::slices::Access;
use crate::table::automaton::{Automaton, REFUSED, State};
use crate::table::body::row_at;
use crate::table::bytes::read_u8;
use crate::table::places::{NOWHERE, Place, Places, members, only};
use bytemuck::{Pod, Zeroable};

/// The most nodes expanded at once.
const PARENTS: usize = 16;

/// Room for their children; a power of two, so that indices need no check.
const CHILDREN: usize = 256;

/// `SLOTS` holds each group in each view, and is half of `PLACES`, so that `S` has two bits for each.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
struct Node<S, const PLACES: usize, const SLOTS: usize> {
    board: [u8; PLACES],
    sets: [S; SLOTS],
    orders: [u16; SLOTS],
    /// Each slot's distance, modulo 4.
    phases: S,
    /// With several blanks, their places.
    blanks: S,
    /// The automaton's state; with several blanks, the last move's two places.
    state: State,
    estimates: [u8; VIEWS],
    /// The first moves that led here, as in [`Lead`].
    lead: u32,
    /// The place that the last tile left.
    blank: Place,
    left: u8,
    _padding: u16,
}

/// A move that the pruning allows.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(4))]
struct Child {
    parent: u8,
    /// The blank's place, above two bits for its direction.
    edge: u8,
    state: State,
}

/// One view's look-up of a child.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Look {
    /// The offset of the index record, and then of the entry's byte.
    offset: u64,
    set: u64,
    order: u16,
    slot: u8,
    /// Bit 1 of the distance, if the group has moved further from the goal; after the look-up, whether it has.
    further: u8,
    /// The ceiling less the parent's estimate, plus two: the child survives if `2 * further` is below it.
    room: u8,
    view: u8,
    tile: u8,
    /// The place in the view that the tile leaves blank.
    source: Place,
    _padding: [u8; 8],
}

/// What depends only on the moves left.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Level {
    /// The highest estimate of a child.
    ceiling: u32,
    /// The place value of the next move in a lead, or zero once that is full.
    digit: u32,
}

pub(super) struct Kernel<'a, S, const PLACES: usize, const SLOTS: usize, const PASS: usize> {
    maps: Maps<'a, PLACES>,
    /// Deeper nodes lie higher. A depth gains nodes only from the batch that takes its last ones, so it never holds
    /// more than one batch's children.
    stack: &'a mut [Node<S, PLACES, SLOTS>],
    top: usize,
    parents: &'a mut [Node<S, PLACES, SLOTS>; PARENTS],
    children: &'a mut [Child; CHILDREN],
    /// For each child, in the order of looking.
    looks: &'a mut [[Look; VIEWS]; CHILDREN],
    survivors: &'a mut [u8; CHILDREN],
    levels: &'a mut [Level; 256],
    /// The grid's cell for each place, which orders the moves of several blanks.
    cells: [u8; PLACES],
    blanks: usize,
    batch: usize,
}

impl<'a, S: Bits, const PLACES: usize, const SLOTS: usize, const PASS: usize> Kernel<'a, S, PLACES, SLOTS, PASS> {
    pub(super) fn layout(arena: &mut Arena<'a>, puzzle: &Puzzle) -> Option<Self> {
        let maps = Maps::layout(arena);
        let stack = arena.take(CHILDREN * (4 * PLACES + 20).min(255));
        let (parents, children, looks) = (arena.take(1), arena.take(1), arena.take(1));
        let (survivors, levels) = (arena.take(1), arena.take(1));
        Some(Self {
            maps: maps?,
            stack,
            top: 0,
            parents: parents.first_mut()?,
            children: children.first_mut()?,
            looks: looks.first_mut()?,
            survivors: survivors.first_mut()?,
            levels: levels.first_mut()?,
            cells: [0; PLACES],
            blanks: puzzle.blanks(),
            batch: 0,
        })
    }

    pub(super) fn prepare(&mut self, patterns: &Patterns) {
        self.maps.fill(patterns);
        let places = patterns.lookup.places;
        members(places.all).for_each(|place| self.cells.put(place, places.cell(place) as u8));
    }

    fn bits_per_move(&self) -> u32 {
        2 + self.blanks.next_power_of_two().trailing_zeros()
    }

    pub(super) fn begin(
        &mut self,
        patterns: &Patterns,
        blank: Cell,
        last: Option<Move>,
        round: Round,
        left: u32,
    ) -> bool {
        let most_children = (self.stack.len() / left.max(1) as usize).min(CHILDREN - 1);
        self.batch = (most_children / (4 * self.blanks).max(1)).min(PARENTS);
        if self.batch == 0 || left >= 255 || patterns.views.iter().any(|view| view.estimate > left) {
            return false;
        }
        let (mut digit, bits) = (1u64, self.bits_per_move());
        for moves in (1..=left).rev() {
            digit = if digit << bits > 1 << 32 { 0 } else { digit };
            self.levels.put(moves, Level { ceiling: round.ceiling(moves - 1), digit: digit as u32 });
            digit <<= bits;
        }
        self.stack.put(0usize, Self::root(patterns, patterns.lookup.places, blank, last, left as u8, self.blanks));
        self.top = 1;
        true
    }

    fn root(
        patterns: &Patterns,
        places: &Places,
        blank: Cell,
        last: Option<Move>,
        left: u8,
        blanks: usize,
    ) -> Node<S, PLACES, SLOTS> {
        let (lookup, mut node) = (&patterns.lookup, Node::<S, PLACES, SLOTS>::zeroed());
        let (mut phases, mut empty, mut positions) = (0, 0, patterns.positions.iter());
        for (number, view) in (0..VIEWS).zip(patterns.views.iter()) {
            node.estimates[number] = view.estimate as u8;
            for (group, position) in (0..lookup.groups.len()).zip(&mut positions) {
                let slot = Maps::<PLACES>::slot(number, group) % SLOTS;
                (node.sets[slot], node.orders[slot]) = (S::truncate(position.set), position.order);
                phases |= u64::from(position.distance % 4) << (2 * slot);
            }
        }
        for (place, &tile) in members(places.all).zip(patterns.views.iter().take(1).flat_map(|view| &view.board)) {
            let home = lookup.tiles.iter().position(|owner| (owner.group, owner.number) == (tile.group, tile.number));
            node.board[usize::from(place) % PLACES] = home.unwrap_or(0) as u8;
            empty |= if tile.group == NOWHERE { only(place) } else { 0 };
        }
        let last = last.map_or(REFUSED, |last| last.source << 8 | last.target);
        node.state = if blanks == 1 { patterns.state() } else { last };
        Node { phases: S::truncate(phases), blanks: S::truncate(empty), blank: places.place(blank), left, ..node }
    }

    #[inline(always)]
    pub(super) fn run(&mut self, body: &[u8], budget: &mut Budget) -> Option<Option<Lead>> {
        while self.top > 0 {
            if budget.is_spent() {
                return None;
            }
            let taken = self.top.min(self.batch);
            self.top -= taken;
            let mut count = if self.blanks == 1 { self.generate(body, taken) } else { self.generate_for_blanks(taken) };
            budget.spend(count);
            count = self.look_up::<0>(body, count);
            if self.maps.mirrored {
                count = self.look_up::<1>(body, count);
            }
            if let Some(moves) = self.push(body, count) {
                return Some(Some(Lead { moves, bits_per_move: self.bits_per_move() }));
            }
        }
        Some(None)
    }

    /// Takes nodes off the stack and lists the moves that the automaton allows.
    #[inline(always)]
    fn generate(&mut self, body: &[u8], taken: usize) -> usize {
        let mut count = 0;
        for (parent, (copy, node)) in
            (0..).zip(self.parents.iter_mut().zip(self.stack.span(self.top..self.top + taken)))
        {
            *copy = *node;
            let successors = Automaton(body).successors(self.maps.states[usize::from(node.blank) % PLACES], node.state);
            for (direction, state) in (0..4).zip(successors) {
                self.children[count % CHILDREN] = Child { parent, edge: node.blank << 2 | direction, state };
                count += usize::from(state != REFUSED);
            }
        }
        count
    }

    #[inline(always)]
    fn generate_for_blanks(&mut self, taken: usize) -> usize {
        let mut count = 0;
        for (parent, (copy, node)) in
            (0..).zip(self.parents.iter_mut().zip(self.stack.span(self.top..self.top + taken)))
        {
            *copy = *node;
            let (blanks, last) = ({ node.blanks }.into(), Move { source: node.state >> 8, target: node.state & 0xFF });
            let cell = |place: Place| Cell::from(self.cells[usize::from(place) % PLACES]);
            for blank in members(blanks) {
                for (direction, [edge, _]) in (0..4).zip(&self.maps.edges[usize::from(blank) % PLACES]) {
                    let next = Move { source: cell(edge.source), target: cell(blank) };
                    let state = next.source << 8 | next.target;
                    self.children[count % CHILDREN] = Child { parent, edge: blank << 2 | direction, state };
                    let is_tile = edge.source != NOWHERE && blanks & only(edge.source) == 0;
                    count += usize::from(is_tile && (node.state == REFUSED || may_follow(last, next)));
                }
            }
        }
        count
    }

    /// Looks the children up in one view, and lists those that it does not prune. The first turn goes to the view
    /// with the higher estimate, which spares most of the others a second look-up.
    #[inline(always)]
    fn look_up<const TURN: usize>(&mut self, body: &[u8], count: usize) -> usize {
        let Self { maps, parents, children, looks, survivors, levels, .. } = self;
        let Some(ranks) = maps.ranks.get(..PLACES / 8) else { return 0 };
        let (count, record_bytes) = (count.min(CHILDREN), maps.record_bytes);
        let number = |survivors: &[u8; CHILDREN], index: usize| if TURN == 0 { index } else { survivors[index].into() };
        // A small puzzle's index stays in the cache. A larger one's is fetched a pass ahead.
        let index_is_far = PLACES > 16;
        for index in 0..count {
            let (child, look) = (children[number(survivors, index)], &mut looks[number(survivors, index)][TURN]);
            let node = &parents[usize::from(child.parent) % PARENTS];
            let view = usize::from(node.estimates[1] > node.estimates[0]) ^ TURN;
            let edge = &maps.edges.as_flattened()[usize::from(child.edge) % (4 * PLACES)][view];
            let tile_on = |place: Place| usize::from(node.board[usize::from(place) % PLACES]) % PLACES;
            let tile = tile_on(edge.source);
            let (owner, weights) = (&maps.owners[tile][view], &maps.weights[usize::from(edge.weights) % 4][tile]);
            let slot = owner.slot % SLOTS;
            let set = node.sets[slot] ^ S::truncate(edge.flip);
            let order = edge.passed[..PASS]
                .iter()
                .fold(node.orders[slot], |order, &place| order.wrapping_add(weights[tile_on(place)]));
            let mut offset = owner.index_at.wrapping_add(Maps::<PLACES>::rank(ranks, set).wrapping_mul(record_bytes));
            if !index_is_far {
                offset = owner.byte(row_at(body, offset, edge.source_in_view), order);
            }
            prefetch(body, offset);
            look.offset = offset as u64;
            (look.set, look.order, look.slot, look.view) = (set.into(), order, slot as u8, view as u8);
            look.further = (({ node.phases }.into() >> (2 * slot)) as u8).wrapping_add(1) >> 1;
            look.room = (levels[usize::from(node.left)].ceiling + 2).saturating_sub(node.estimates[view].into()) as u8;
            look.tile = tile as u8;
            look.source = edge.source_in_view;
        }
        for index in 0..if index_is_far { count } else { 0 } {
            let look = &mut looks[number(survivors, index)][TURN];
            let owner = &maps.owners[usize::from(look.tile) % PLACES][usize::from(look.view) % VIEWS];
            look.offset = owner.byte(row_at(body, look.offset as usize, look.source), look.order) as u64;
            prefetch(body, look.offset as usize);
        }
        let mut kept = 0;
        for index in 0..count {
            let number = number(survivors, index);
            let look = &mut looks[number][TURN];
            look.further = !(read_u8(body, look.offset as usize) >> (look.order % 8) ^ look.further) & 1;
            survivors[kept % CHILDREN] = number as u8;
            kept += usize::from(2 * look.further < look.room);
        }
        kept
    }

    /// Pushes the surviving children, unless one is the goal: then returns its lead.
    #[inline(always)]
    fn push(&mut self, body: &[u8], count: usize) -> Option<u32> {
        let Self { maps, parents, children, looks, survivors, levels, stack, top, blanks, cells, .. } = self;
        for (node, &number) in stack.span_mut(*top..*top + count).iter_mut().zip(survivors.iter()) {
            let child = children[usize::from(number)];
            let parent = &parents[usize::from(child.parent) % PARENTS];
            let source = maps.edges.as_flattened()[usize::from(child.edge) % (4 * PLACES)][0].source;
            let (from, to) = (usize::from(source) % PLACES, usize::from(child.edge >> 2) % PLACES);
            *node = *parent;
            (node.board[from], node.board[to]) = (parent.board[to], parent.board[from]);
            let (mut phases, mut solved) = ({ parent.phases }.into(), false);
            for look in looks[usize::from(number)].iter().take(1 + usize::from(maps.mirrored)) {
                let (slot, view) = (usize::from(look.slot) % SLOTS, usize::from(look.view) % VIEWS);
                (node.sets[slot], node.orders[slot]) = (S::truncate(look.set), look.order);
                let estimate = parent.estimates[view].wrapping_add(2 * look.further).wrapping_sub(1);
                node.estimates[view] = estimate;
                solved = estimate == 0;
                // Adding or taking one flips bit 0, and bit 1 if bit 0 was the same as `further`.
                let carries = !(phases >> (2 * slot) ^ u64::from(look.further)) & 1;
                phases ^= (1 | carries << 1) << (2 * slot);
            }
            let mut code = u32::from(child.edge % 4);
            if *blanks > 1 {
                let before =
                    members({ parent.blanks }.into()).filter(|&other| cells[usize::from(other) % PLACES] < cells[to]);
                code |= (before.count() as u32) << 2;
                node.blanks = parent.blanks ^ S::truncate(1 << from | 1 << to);
            }
            let lead = parent.lead | code.wrapping_mul(levels[usize::from(parent.left)].digit);
            // Only a damaged table lets a node run out of moves anywhere but at the goal.
            if solved || parent.left <= 1 {
                return Some(lead);
            }
            (node.phases, node.state, node.lead) = (S::truncate(phases), child.state, lead);
            (node.blank, node.left) = (from as Place, parent.left - 1);
            prefetch(body, Automaton::offset(maps.states[from], child.state));
        }
        *top += count;
        None
    }
}
