//! The sum of a table's group distances, for the board and for its mirror image.
//!
//! No move belongs to two groups, so their distances add up. A group that knows the blank's region is consistent
//! (Clausecker and Reinefeld, 2019): a move changes its distance by exactly one, so the parent's distance and one
//! stored bit give the child's.

mod downhill;
mod sets;

pub(crate) use sets::Bits;

use super::{Heuristic, nudge};
use crate::base::arena::Arena;
use crate::base::bytes::{read_u8, read_u16};
use crate::base::slices::{Access, Masked};
use crate::enumerate::places::{MAX_CELLS, NOWHERE, Place, Places, Set, Symmetry};
use crate::enumerate::rank::{MAX_TILES, passing};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{BLANK, Cell, Direction, Move};
use crate::table::single::automaton::Automaton;
use crate::table::single::body::{Contents, Group, record_bytes, row_at};
use bytemuck::{Pod, Zeroable};
use core::marker::PhantomData;

/// The board itself, and its mirror image.
pub(crate) const VIEWS: usize = 2;

/// A tile, as its group knows it.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(2))]
pub(crate) struct Member {
    /// Its group's number among the positions, or [`NOWHERE`] for a blank.
    pub(crate) group: u8,
    /// Its number in the group, counted so that the last is `MAX_TILES - 1` whatever the group's size.
    number: u8,
}

impl Member {
    /// What the group's order gains, modulo 2^16, when this tile passes another of the group towards higher places.
    #[inline(always)]
    pub(crate) fn passing(self, other: Self) -> u16 {
        passing(MAX_TILES as u8, self.number, other.number)
    }
}

/// What stands on each place. A blank's keeps the tile that stood there last.
type Board = [Member; MAX_CELLS];

/// Where one group's tiles stand in one view.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Position {
    pub(crate) group: Group,
    pub(crate) set: Set,
    pub(crate) distance: u32,
    pub(crate) order: u16,
    _padding: u16,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct View {
    /// The place of each cell's image.
    pub(crate) place_of: [Place; MAX_CELLS],
    pub(crate) board: Board,
    pub(crate) estimate: u32,
}

/// What is fixed for a table, and apart from the positions so that both can be borrowed.
#[derive(Clone, Copy)]
pub(crate) struct Lookup<'a> {
    pub(crate) body: &'a [u8],
    pub(crate) places: &'a Places,
    pub(crate) groups: &'a [Group],
    /// The tile whose home is each place, in the first view.
    pub(crate) tiles: &'a [Member],
    pub(crate) record_bytes: usize,
}

/// `S` holds a set of places. A 32-bit processor is much faster with one that fits in a register.
pub(crate) struct Patterns<'a, S = Set> {
    pub(crate) lookup: Lookup<'a>,
    /// Without a mirror, the second one's estimate stays zero.
    pub(crate) views: &'a mut [View; VIEWS],
    pub(crate) is_mirrored: bool,
    /// For each view, for each group.
    pub(crate) positions: &'a mut [Position],
    /// Where the body has the successors of the pruning automaton's state. It is past the end where that has no say:
    /// with several blanks, or with one group.
    pub(crate) successors: usize,
    /// What that was before each move, if the automaton has a say.
    log: &'a mut [u32],
    depth: usize,
    pub(crate) puzzle: Puzzle<'a>,
    set: PhantomData<S>,
}

impl<'a, S: Bits> Patterns<'a, S> {
    /// Lays out for searches of up to `depth` moves, and reads the table's body unless the arena is short.
    pub(crate) fn layout(arena: &mut Arena<'a>, puzzle: Puzzle<'a>, body: &'a [u8], depth: usize) -> Option<Self> {
        let contents = Contents::read(body);
        let count = contents.groups();
        // One group is exact, so its mirror image would say the same.
        let mirror = if count > 1 { Symmetry::mirror_of(&puzzle) } else { None };
        let (places, groups) = (arena.take::<Places>(1), arena.take::<Group>(count));
        let (tiles, views) = (arena.take::<Member>(puzzle.open_cells()), arena.take::<View>(VIEWS));
        let positions = arena.take(if mirror.is_some() { VIEWS * count } else { count });
        let log = arena.take(if puzzle.blanks() == 1 && count > 1 { depth } else { 0 });
        arena.check().ok()?;

        let (places, views) = (places.first_mut()?, views.first_chunk_mut::<VIEWS>()?);
        places.fill(&puzzle);
        contents.lay_out(tiles.len(), groups);
        for place in (0..tiles.len()).rev() {
            let group = contents.group_of.at(places.cell(place as Place));
            let later = tiles.iter().skip(place + 1).filter(|later| later.group == group).count();
            // The numbers of blanks mean nothing, and there may be many.
            tiles.put(place, Member { group, number: (MAX_TILES - 1).wrapping_sub(later) as u8 });
        }
        for (view, symmetry) in views.iter_mut().zip([Symmetry::IDENTITY, mirror.unwrap_or(Symmetry::IDENTITY)]) {
            view.estimate = 0;
            for cell in 0..puzzle.cells() as Cell {
                view.place_of.put(cell, places.place(symmetry.apply(puzzle.grid(), cell)));
            }
        }
        let lookup = Lookup { body, places, groups, record_bytes: record_bytes(tiles.len()), tiles };
        let (is_mirrored, successors) = (mirror.is_some(), usize::MAX);
        Some(Self { lookup, views, is_mirrored, positions, successors, log, depth: 0, puzzle, set: PhantomData })
    }

    /// The views that are in use.
    pub(crate) fn views(&self) -> impl Iterator<Item = &View> {
        self.views.iter().take(1 + usize::from(self.is_mirrored))
    }

    /// Makes a move in one view, unless its estimate would then be over `ceiling`. Tells whether that rose.
    #[inline(always)]
    fn advance_view(&mut self, view: usize, step: Move, ceiling: u32) -> Option<bool> {
        let lookup = &self.lookup;
        self.views.masked_mut(view).shift::<S>(self.positions, step, ceiling, |position, set, order, blank| {
            lookup.is_further(&position.group, set, order, blank, position.distance)
        })
    }

    #[inline(always)]
    fn undo_view(&mut self, view: usize, step: Move, rose: bool) {
        self.views.masked_mut(view).shift::<S>(self.positions, step.reversed(), u32::MAX, |_, _, _, _| !rose);
    }
}

impl View {
    /// Moves a tile, unless the estimate would then be over `ceiling`. `is_further` judges the tile's group by its
    /// position before the move, and by its set, its order and the blank's place afterwards.
    #[inline(always)]
    fn shift<S: Bits>(
        &mut self,
        positions: &mut [Position],
        step: Move,
        ceiling: u32,
        is_further: impl FnOnce(&Position, S, u16, Place) -> bool,
    ) -> Option<bool> {
        let (source, target) = (*self.place_of.masked(step.source), *self.place_of.masked(step.target));
        let tile = *self.board.masked(source);
        debug_assert!(usize::from(tile.group) < positions.len());
        let position = positions.get_mut(usize::from(tile.group))?;
        let (set, order) = slide(S::truncate(position.set), position.order, &self.board, source, target);
        let further = is_further(position, set, order, source);
        self.estimate = Some(nudge(self.estimate, further)).filter(|&estimate| estimate <= ceiling)?;
        (position.set, position.order, position.distance) = (set.into(), order, nudge(position.distance, further));
        *self.board.masked_mut(target) = tile;
        Some(further)
    }
}

/// A group's set and order, once its tile on `source` has moved to `target`.
#[inline(always)]
fn slide<S: Bits>(set: S, mut order: u16, board: &Board, source: Place, target: Place) -> (S, u16) {
    let (from, to) = (S::only(source), S::only(target));
    let others = set ^ from;
    // Taking one from either sets the bits below it.
    let mut passed = others & (from.less_one() ^ to.less_one());
    while let Some(place) = passed.take_lowest() {
        let gain = board.masked(source).passing(*board.masked(place));
        order = if source < target { order.wrapping_add(gain) } else { order.wrapping_sub(gain) };
    }
    (others ^ to, order)
}

impl Lookup<'_> {
    #[inline(always)]
    fn row<S: Bits>(&self, group: &Group, set: S, blank: Place) -> u32 {
        let record = (sets::rank(set) as usize).wrapping_mul(self.record_bytes).wrapping_add(group.index_at);
        row_at(self.body, record, blank)
    }

    /// Bit 1 of the distance.
    #[inline(always)]
    fn bit<S: Bits>(&self, group: &Group, set: S, order: u16, blank: Place) -> u32 {
        let (byte, bit) = group.entry(self.row(group, set, blank), order);
        u32::from(read_u8(self.body, byte)) >> bit & 1
    }

    /// Whether a position that is one move from one at distance `near` is further from the goal.
    #[inline(always)]
    fn is_further<S: Bits>(&self, group: &Group, set: S, order: u16, blank: Place, near: u32) -> bool {
        self.bit(group, set, order, blank) == near.wrapping_add(1) >> 1 & 1
    }
}

impl<S: Bits> Heuristic for Patterns<'_, S> {
    fn start(&mut self, homes: &[Cell]) {
        let (lookup, goal) = (&self.lookup, self.puzzle.goal());
        let blank = homes.iter().take_while(|&&home| goal.at(home) != BLANK).count();
        for (number, view) in self.views.iter_mut().enumerate().take(1 + usize::from(self.is_mirrored)) {
            let first = number * lookup.groups.len();
            for (&place, &home) in view.place_of.iter().zip(homes).filter(|&(&place, _)| place != NOWHERE) {
                let tile = lookup.tiles.at(view.place_of.at(home));
                view.board.put(place, Member { group: tile.group.saturating_add(first as u8), ..tile });
            }
            view.estimate = 0;
            for group in 0..lookup.groups.len() {
                let position = lookup.locate::<S>(group as u8, first as u8, &view.board, view.place_of.at(blank));
                self.positions.put(first + group, position);
                view.estimate += position.distance;
            }
        }
        self.depth = 0;
        if !self.log.is_empty() {
            self.successors = Automaton(lookup.body).states_of(self.views[0].place_of.at(blank));
        }
    }

    #[inline(always)]
    fn estimate(&self) -> u32 {
        self.views[0].estimate.max(self.views[1].estimate)
    }

    #[inline(always)]
    fn worth_trying(&self) -> u8 {
        // The top bit of a successor refuses its move.
        let Some(successors) = Automaton(self.lookup.body).packed(self.successors, 0) else { return 0b1111 };
        let tops = (successors as u32 & 0x8000_8000) >> 15 | ((successors >> 32) as u32 & 0x8000_8000) >> 13;
        !(tops | tops >> 15) as u8
    }

    #[inline(always)]
    fn advance(&mut self, step: Move, direction: Direction, ceiling: u32) -> Option<u8> {
        // The view with the higher estimate is the likelier to save the other look-up.
        let first = usize::from(self.views[1].estimate > self.views[0].estimate);
        let rose = self.advance_view(first, step, ceiling)?;
        let mut note = u8::from(rose) << first;
        if self.is_mirrored {
            let Some(other_rose) = self.advance_view(1 - first, step, ceiling) else {
                self.undo_view(first, step, rose);
                return None;
            };
            note |= u8::from(other_rose) << (1 - first);
        }
        if let Some(slot) = self.log.get_mut(self.depth) {
            let (body, blank) = (self.lookup.body, *self.views[0].place_of.masked(step.source));
            let state = read_u16(body, self.successors.wrapping_add(2 * direction as usize));
            *slot = self.successors as u32;
            self.successors = Automaton::offset(Automaton(body).states_of(blank), state);
        }
        self.depth += 1;
        Some(note)
    }

    #[inline(always)]
    fn undo(&mut self, step: Move, _: Direction, note: u8) {
        self.undo_view(0, step, note & 1 != 0);
        if self.is_mirrored {
            self.undo_view(1, step, note & 2 != 0);
        }
        self.depth -= 1;
        if let Some(&successors) = self.log.get(self.depth) {
            self.successors = successors as usize;
        }
    }
}
