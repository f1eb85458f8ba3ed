//! The passes over one batch. Each asks for the memory that the next one reads. Finding an entry takes two, since
//! its index record is often out of the cache too.
//!
//! 1. `expand` takes nodes off the stack, ends their second look-ups, and lists the moves of those that survive.
//! 2. `look` finds each child's entry in the view with the higher estimate, which is the likelier to prune.
//! 3. `judge` reads those entries, and lists the survivors. Where the tree widens, `order` sorts them.
//! 4. `push` makes them nodes, and finds their entries in the other view.

use super::maps::{Look, Maps};
use super::node::{Node, is_nearer, pack, unpack};
use super::{Bits, Lead, carve};
use crate::base::arena::Arena;
use crate::base::budget::Budget;
use crate::base::cpu::prefetch;
use crate::base::slices::Access;
use crate::enumerate::places::{NOWHERE, Place, members, only};
use crate::heuristic::{Patterns, VIEWS};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Move};
use crate::search::depth_first::may_follow;
use crate::search::round::Round;
use crate::table::single::automaton::{Automaton, REFUSED};
use bytemuck::{Pod, Zeroable};

/// The most nodes expanded at once. More hide more latency, but waste more when a solution is found.
const BATCH: usize = 24;

/// Room for them and for their children, in powers of two so that indices need a mask and no check.
const PARENTS: usize = BATCH.next_power_of_two();
const CHILDREN: usize = 4 * PARENTS;

/// The most ranks by which survivors are ordered.
const RANKS: usize = 64;

/// A child's code holds its parent's number, above the code of an edge.
const PARENT_SHIFT: usize = 9;

/// Each of the four 16-bit lanes of a word.
const LANES: u64 = 0x0001_0001_0001_0001;

/// For each set of refused directions: the other directions' shares of a child's code, one in each lane.
const ALLOWED: [u64; 16] = {
    let mut table = [0; 16];
    let mut index = 64;
    while index > 0 {
        index -= 1;
        let (refused, direction) = (index / 4, index % 4);
        if refused >> direction & 1 == 0 {
            table[refused] = table[refused] << 16 | (direction * VIEWS) as u64;
        }
    }
    table
};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
struct Child<S> {
    look: Look<S>,
    /// The parent's phase in the slot; once judged, 1 if the child is nearer to the goal.
    phase: u8,
    has_room: u8,
}

/// All that the passes work on, but the stack.
struct Desk<'a, S, const PLACES: usize, const SLOTS: usize> {
    parents: &'a mut [Node<S, PLACES, SLOTS>; PARENTS],
    /// Each parent's state after each direction.
    successors: &'a mut [[u16; 4]; PARENTS],
    /// The children's codes, with room to write four at the end.
    codes: &'a mut [[u8; 2]; 2 * CHILDREN],
    children: &'a mut [Child<S>; CHILDREN],
    survivors: &'a mut [u8; CHILDREN],
    /// By the moves left: the highest estimate, and the place value of the next move in a lead, or 0 if that is full.
    ceilings: &'a mut [u8; 256],
    digits: &'a mut [u32; 256],
    maps: Maps<'a, PLACES>,
}

/// A pass stops early with the lead of a solution. A damaged table gives any lead, which then fails its replay.
type Pass<T> = Result<T, u32>;

pub(super) struct Kernel<'a, S, const PLACES: usize, const SLOTS: usize, const PASS: usize> {
    desk: &'a mut [u8],
    /// Deeper nodes lie higher. A depth gains nodes only from the batch that takes its last ones, so it never holds
    /// more than one batch's children.
    stack: &'a mut [Node<S, PLACES, SLOTS>],
    top: usize,
    blanks: usize,
    batch: usize,
    mirrored: bool,
}

impl<'a, S: Bits, const PLACES: usize, const SLOTS: usize, const PASS: usize> Kernel<'a, S, PLACES, SLOTS, PASS> {
    pub(super) fn layout(arena: &mut Arena<'a>, puzzle: &Puzzle) -> Option<Self> {
        let (desk, stack) =
            (arena.take(Desk::<S, PLACES, SLOTS>::BYTES), arena.take(CHILDREN * (4 * PLACES + 20).min(255)));
        arena.check().ok()?;
        Some(Self { desk, stack, top: 0, blanks: puzzle.blanks(), batch: 0, mirrored: false })
    }

    pub(super) fn prepare(&mut self, patterns: &Patterns) {
        Desk::<S, PLACES, SLOTS>::carve(self.desk).iter_mut().for_each(|desk| desk.maps.fill(patterns));
        self.mirrored = patterns.views.len() > 1;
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
        let most_children = (self.stack.len() / left.max(1) as usize).min(CHILDREN);
        self.batch = (most_children / (4 * self.blanks).max(1)).min(BATCH);
        if self.batch == 0 || left >= 255 || patterns.views.iter().any(|view| view.estimate > left) {
            return false;
        }
        let (mut digit, bits) = (1u64, self.bits_per_move());
        let Some(desk) = Desk::<S, PLACES, SLOTS>::carve(self.desk) else { return false };
        for moves in (0..=left as u8).rev() {
            digit = if digit << bits > 1 << 32 { 0 } else { digit };
            desk.ceilings[usize::from(moves)] = round.ceiling(moves.into()) as u8;
            desk.digits[usize::from(moves)] = digit as u32;
            digit <<= bits;
        }
        desk.ceilings[left as usize] = left as u8;
        self.stack.put(0usize, Node::root(patterns, blank, last, left as u8));
        self.top = 1;
        true
    }

    #[inline(always)]
    pub(super) fn run(&mut self, body: &[u8], budget: &mut Budget) -> Option<Option<Lead>> {
        while self.top > 0 {
            if budget.is_spent() {
                return None;
            }
            if let Err(moves) = self.step(body, budget) {
                return Some(Some(Lead { moves, bits_per_move: self.bits_per_move() }));
            }
        }
        Some(None)
    }

    #[inline(always)]
    fn step(&mut self, body: &[u8], budget: &mut Budget) -> Pass<()> {
        let (mut desk, mirrored, one_blank) = (Desk::carve(self.desk).ok_or(0u32)?, self.mirrored, self.blanks == 1);
        let taken = self.top.min(self.batch);
        self.top -= taken;
        let free = self.stack.span_mut(self.top..self.stack.len());
        let count = desk.expand(body, free.span(0..taken), mirrored, one_blank)?.min(CHILDREN);
        budget.spend(count);
        desk.look::<PASS>(body, count)?;
        let kept = desk.judge(body, count)?;
        // Only nodes of one depth may change places, and their order matters only if some will have to wait.
        if kept > self.batch && desk.parents[0].left == desk.parents[(taken - 1) % PARENTS].left {
            desk.order(kept, mirrored);
        }
        self.top += kept;
        desk.push::<PASS>(body, free.span_mut(0..kept), mirrored, one_blank)
    }
}

impl<'a, S: Bits, const PLACES: usize, const SLOTS: usize> Desk<'a, S, PLACES, SLOTS> {
    const BYTES: usize = PARENTS * (size_of::<Node<S, PLACES, SLOTS>>() + 8)
        + CHILDREN * (4 + size_of::<Child<S>>() + 1)
        + 256 * (1 + 4)
        + Maps::<PLACES>::BYTES;

    #[inline(always)]
    fn carve(memory: &'a mut [u8]) -> Option<Self> {
        let bytes = &mut memory.get_mut(..Self::BYTES)?;
        let (parents, successors, codes, children) = (carve(bytes)?, carve(bytes)?, carve(bytes)?, carve(bytes)?);
        let (survivors, ceilings, digits, maps) = (carve(bytes)?, carve(bytes)?, carve(bytes)?, Maps::carve(bytes)?);
        Some(Self { parents, successors, codes, children, survivors, ceilings, digits, maps })
    }

    #[inline(always)]
    fn code(&self, child: usize) -> usize {
        u16::from_le_bytes(self.codes[child % CHILDREN]).into()
    }

    #[inline(always)]
    fn expand(
        &mut self,
        body: &[u8],
        nodes: &[Node<S, PLACES, SLOTS>],
        mirrored: bool,
        one_blank: bool,
    ) -> Pass<usize> {
        let mut count = 0;
        for (number, node) in (0..PARENTS).zip(nodes) {
            let parent = &mut self.parents[number];
            *parent = *node;
            if mirrored {
                let slot = usize::from(node.awaited_slot) % SLOTS;
                parent.apply(slot, is_nearer(body, node.awaited, node.phases[slot]).ok_or(0u32)?);
            }
            let (board, mirror) = (parent.estimates[0], parent.estimates[1]);
            let estimate = board.max(mirror);
            if estimate == 0 {
                return Err(node.lead);
            }
            let survives = estimate <= self.ceilings[usize::from(node.left)];
            parent.has_room = (estimate < self.ceilings[usize::from(node.left.wrapping_sub(1))]).into();
            let code = number << PARENT_SHIFT | usize::from(mirror > board);
            if one_blank {
                let blank = usize::from(node.blank) % PLACES;
                let successors = Automaton(body).packed(self.maps.states[blank], node.state).ok_or(0u32)?;
                self.successors[number] = [0, 16, 32, 48].map(|shift| (successors >> shift) as u16);
                // The product gathers the top bit of each lane.
                let refused = (successors & LANES << 15).wrapping_mul(1 | 1 << 15 | 1 << 30 | 1 << 45) >> 60;
                let codes = (code + blank * 4 * VIEWS) as u64 * LANES + ALLOWED[refused as usize];
                self.codes.as_flattened_mut()[count % CHILDREN * 2..][..8].copy_from_slice(&codes.to_le_bytes());
                count += (4 - refused.count_ones() as usize) * usize::from(survives);
            } else if survives {
                count = self.list_for_blanks(node, code, count);
            }
        }
        Ok(count)
    }

    #[inline(always)]
    fn list_for_blanks(&mut self, node: &Node<S, PLACES, SLOTS>, parent: usize, mut count: usize) -> usize {
        let blanks = { node.blanks }.into();
        for blank in members(blanks) {
            for direction in 0..4 {
                let code = parent + (usize::from(blank) * 4 + direction) * VIEWS;
                let source = self.maps.edge(code).source;
                let is_tile = source != NOWHERE && blanks & only(source) == 0;
                let follows = node.state == REFUSED || may_follow(unpack(node.state), self.cells(source, blank));
                self.codes[count % CHILDREN] = (code as u16).to_le_bytes();
                count += usize::from(is_tile && follows);
            }
        }
        count
    }

    #[inline(always)]
    fn cells(&self, source: Place, target: Place) -> Move {
        let cell = |place: Place| self.maps.cells[usize::from(place) % PLACES].into();
        Move { source: cell(source), target: cell(target) }
    }

    #[inline(always)]
    fn look<const PASS: usize>(&mut self, body: &[u8], count: usize) -> Pass<()> {
        for number in 0..count {
            let code = self.code(number);
            let (parent, edge) = (&self.parents[(code >> PARENT_SHIFT) % PARENTS], self.maps.edge(code));
            let look = self.maps.look::<S, SLOTS, PASS>(body, parent, edge);
            let phase = parent.phases[usize::from(look.slot) % SLOTS];
            self.children[number] = Child { look, phase, has_room: parent.has_room };
        }
        for child in self.children.iter_mut().take(count) {
            child.look.entry = child.look.follow::<PLACES>(body).ok_or(0u32)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn judge(&mut self, body: &[u8], count: usize) -> Pass<usize> {
        let mut kept = 0;
        for (number, child) in (0..).zip(self.children.iter_mut().take(count)) {
            child.phase = is_nearer(body, child.look.entry, child.phase).ok_or(0u32)?;
            let survives = child.phase | child.has_room;
            self.survivors[kept % CHILDREN] = number;
            kept += usize::from(survives);
        }
        Ok(kept)
    }

    /// Puts the survivors with the most slack last, to be expanded first. The search is then a beam that backs up, and
    /// finds a solution early in its iteration.
    #[inline(always)]
    fn order(&mut self, kept: usize, mirrored: bool) {
        let (survivors, mut ranks, mut starts) = (*self.survivors, [0; CHILDREN], [0u8; RANKS]);
        for (rank, &number) in ranks.iter_mut().zip(&survivors).take(kept) {
            let parent = &self.parents[(self.code(number.into()) >> PARENT_SHIFT) % PARENTS];
            let slack = |view: usize| usize::from(parent.left.wrapping_sub(parent.estimates[view]));
            // A child that is nearer in one view is likely to be so in the other.
            let nearer = usize::from(self.children[usize::from(number) % CHILDREN].phase);
            *rank = (slack(0) + slack(mirrored.into()) + 3 * nearer).min(RANKS - 1);
            starts[*rank] += 1;
        }
        let mut total = 0;
        for start in &mut starts {
            (*start, total) = (total, total + *start);
        }
        for (&rank, number) in ranks.iter().zip(survivors).take(kept) {
            self.survivors[usize::from(starts[rank % RANKS]) % CHILDREN] = number;
            starts[rank % RANKS] += 1;
        }
    }

    #[inline(always)]
    fn push<const PASS: usize>(
        &mut self,
        body: &[u8],
        nodes: &mut [Node<S, PLACES, SLOTS>],
        mirrored: bool,
        one_blank: bool,
    ) -> Pass<()> {
        for (node, &number) in nodes.iter_mut().zip(&*self.survivors) {
            let (code, child) = (self.code(number.into()), &mut self.children[usize::from(number) % CHILDREN]);
            let (parent_number, direction) = ((code >> PARENT_SHIFT) % PARENTS, code / VIEWS % 4);
            let (parent, edge) = (&self.parents[parent_number], self.maps.edge(code ^ usize::from(mirrored)));
            let (from, to) = (usize::from(edge.source) % PLACES, usize::from(edge.target) % PLACES);
            *node = *parent;
            let slot = usize::from(child.look.slot) % SLOTS;
            (node.sets[slot], node.orders[slot]) = (child.look.set, child.look.order);
            node.apply(slot, child.phase);
            if mirrored {
                child.look = self.maps.look::<S, SLOTS, PASS>(body, parent, edge);
                let slot = usize::from(child.look.slot) % SLOTS;
                (node.sets[slot], node.orders[slot]) = (child.look.set, child.look.order);
                node.awaited_slot = child.look.slot;
            }
            (node.board[from], node.board[to]) = (parent.board[to], parent.board[from]);
            let mut digit = direction as u32;
            if one_blank {
                node.state = self.successors[parent_number][direction];
                prefetch(body, Automaton::offset(self.maps.states[from], node.state));
            } else {
                let is_earlier = |&other: &Place| self.maps.cells[usize::from(other) % PLACES] < self.maps.cells[to];
                digit |= (members({ parent.blanks }.into()).filter(is_earlier).count() as u32) << 2;
                node.blanks = parent.blanks ^ S::truncate(1 << from | 1 << to);
                node.state = pack(self.cells(edge.source, edge.target));
            }
            node.lead = parent.lead | digit.wrapping_mul(self.digits[usize::from(parent.left)]);
            (node.blank, node.left) = (from as Place, parent.left.wrapping_sub(1));
        }
        for (node, &number) in nodes.iter_mut().zip(&*self.survivors).take(if mirrored { CHILDREN } else { 0 }) {
            node.awaited = self.children[usize::from(number) % CHILDREN].look.follow::<PLACES>(body).ok_or(0u32)?;
        }
        Ok(())
    }
}
