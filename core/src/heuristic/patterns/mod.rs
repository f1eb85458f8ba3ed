//! Additive pattern databases: the sum of a table's group distances, for the board and for its mirror image.
//!
//! No move belongs to two groups, so their distances add up. A group that knows the blank's region is consistent
//! (Clausecker and Reinefeld, 2019): a move changes its distance by exactly one, so the parent's distance and one
//! stored bit give the child's.

pub(crate) mod catalogue;
mod downhill;
mod few;
pub(crate) mod reads;
mod records;
mod sets;

pub(crate) use few::FewPatterns;
pub(crate) use records::Records;
pub(crate) use sets::{AnyPlaces, Bits, FewPlaces, Size};

use super::{Heuristic, nudge};
use crate::base::arena::Arena;
use crate::base::error::Error;
use crate::base::slices::{Access, Masked};
use crate::enumerate::places::{MAX_CELLS, NOWHERE, Place, Places, Set, Symmetry};
use crate::enumerate::rank::{MAX_TILES, factorial};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Direction, Move};
use crate::table::single::automaton::Automaton;
use crate::table::single::body::{Contents, Group};
use crate::table::single::entry::{FIRST_ROW_BYTES, is_further, record_bytes, region_byte, region_in_byte};
use bytemuck::{Pod, Zeroable};

/// The board itself, and its mirror image.
pub(crate) const VIEWS: usize = 2;

/// A tile, as its group knows it.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(4))]
pub(crate) struct Member {
    /// What its digit weighs in the group's order. The last tile has no digit, and weighs 0.
    weight: u16,
    /// Its group's number among the positions, or [`NOWHERE`] for a blank.
    pub(crate) group: u8,
    /// Its number in the group, counted so that the last is `MAX_TILES - 1` whatever the group's size.
    pub(crate) number: u8,
}

impl Member {
    const BLANK: Self = Self { weight: 0, group: NOWHERE, number: 0 };

    #[inline(always)]
    fn new(group: u8, number: u8) -> Self {
        let later = MAX_TILES - 1 - usize::from(number);
        Self { weight: if later == 0 { 0 } else { factorial(later) }, group, number }
    }

    /// [`rank::passing`](crate::enumerate::rank::passing), with the weights at hand: the earlier tile is the heavier.
    #[inline(always)]
    fn passing(self, other: Self) -> u16 {
        if self.weight > other.weight { self.weight } else { other.weight.wrapping_neg() }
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

pub(crate) struct Patterns<'a> {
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
    is_damaged: bool,
}

impl<'a> Patterns<'a> {
    /// Lays out for searches of up to `depth` moves, and reads the table's body unless the arena is short or the body
    /// is not laid out for the puzzle.
    pub(crate) fn layout(arena: &mut Arena<'a>, puzzle: &Puzzle, body: &'a [u8], depth: usize) -> Option<Self> {
        let contents = Contents::read(body);
        let count = contents.groups();
        let mirror = mirror(puzzle, count);
        let views = arena.take::<[View; VIEWS]>(1);
        let positions = arena.take(count << u8::from(mirror.is_some()));
        let log = arena.take(if puzzle.blanks() == 1 && count > 1 { depth } else { 0 });
        let lookup = Lookup::layout(arena, puzzle, body, &contents)?;

        let views = views.first_mut()?;
        for (view, symmetry) in views.iter_mut().zip([Symmetry::IDENTITY, mirror.unwrap_or(Symmetry::IDENTITY)]) {
            view.estimate = 0;
            for cell in 0..puzzle.cells() as Cell {
                view.place_of.put(cell, lookup.places.place(symmetry.apply(puzzle.grid(), cell)));
            }
        }
        let is_mirrored = mirror.is_some();
        let successors = usize::MAX;
        Some(Self { lookup, views, is_mirrored, positions, successors, log, depth: 0, is_damaged: false })
    }

    /// The views that are in use.
    pub(crate) fn views(&self) -> impl Iterator<Item = &View> {
        self.views.iter().take(1 + usize::from(self.is_mirrored))
    }

    /// Makes a move in one view, unless its estimate would pass `ceiling`. Gives 1 if that rose, and 0 if it fell.
    #[inline(never)]
    fn advance_view(&mut self, view: usize, step: Move, ceiling: u32) -> Option<u8> {
        let view = self.views.masked_mut(view);
        let (source, target) = view.places(step);
        let position = position_of(self.positions, view.board[source])?;
        let (set, order) = view.slide(position, source, target);
        let Some(bit) = self.lookup.bit::<AnyPlaces>(&position.group, set, order, source) else {
            self.is_damaged = true;
            return None;
        };
        let rises = is_further(bit, position.distance);
        view.estimate = Some(nudge(view.estimate, rises)).filter(|&estimate| estimate <= ceiling)?;
        position.set = set;
        position.order = order;
        position.distance = nudge(position.distance, rises);
        view.board[target] = view.board[source];
        Some(rises.into())
    }

    /// Takes back a move in one view. `rose` is what `advance_view` gave.
    #[inline(never)]
    fn undo_view(&mut self, view: usize, step: Move, rose: u8) {
        let view = self.views.masked_mut(view);
        let change = 1u32.wrapping_sub(2 * u32::from(rose));
        let (target, source) = view.places(step);
        view.board[target] = view.board[source];
        view.estimate = view.estimate.wrapping_add(change);
        if let Some(position) = position_of(self.positions, view.board[source]) {
            let (set, order) = view.slide(position, source, target);
            position.set = set;
            position.order = order;
            position.distance = position.distance.wrapping_add(change);
        }
    }
}

impl View {
    /// Puts a board's tiles on their places, with their groups numbered from `first`.
    #[inline(never)]
    fn set_up(&mut self, lookup: &Lookup, homes: &[Cell], first: u8) {
        for (&place, &home) in self.place_of.iter().zip(homes).filter(|&(&place, _)| place != NOWHERE) {
            let tile = lookup.tiles.at(self.place_of.at(home));
            self.board.put(place, Member { group: tile.group.saturating_add(first), ..tile });
        }
    }

    /// The places of a move's source and target.
    #[inline(always)]
    fn places(&self, step: Move) -> (usize, usize) {
        (AnyPlaces::index(*self.place_of.masked(step.source)), AnyPlaces::index(*self.place_of.masked(step.target)))
    }

    /// A group's set and order, once its tile on `source` has moved to `target`.
    #[inline(always)]
    fn slide(&self, position: &Position, source: usize, target: usize) -> (Set, u16) {
        slide::<AnyPlaces>(position.set, position.order, source, target, |place| *self.board.masked(place))
    }
}

/// The symmetry of the second view, for a table of so many `groups`.
fn mirror(puzzle: &Puzzle, groups: usize) -> Option<Symmetry> {
    // One group is exact, so its mirror image would say the same.
    if groups > 1 { Symmetry::mirror_of(puzzle) } else { None }
}

#[inline(always)]
fn position_of<P>(positions: &mut [P], tile: Member) -> Option<&mut P> {
    debug_assert!(usize::from(tile.group) < positions.len());
    positions.get_mut(usize::from(tile.group))
}

/// A group's set and order, once its tile on `source` has moved to `target`.
#[inline(always)]
fn slide<Z: Size>(
    set: Z::Set,
    mut order: u16,
    source: usize,
    target: usize,
    member_on: impl Fn(u32) -> Member,
) -> (Z::Set, u16) {
    let from = Z::Set::only(source as Place);
    let to = Z::Set::only(target as Place);
    let one = Z::Set::only(0);
    let others = set ^ from;
    // Taking one from either sets the bits below it.
    let passed = others & ((from - one) ^ (to - one));
    if passed != Z::Set::zeroed() {
        let gain = gain_of_passing::<Z>(member_on(source as u32), passed, member_on);
        order = if source < target { order.wrapping_add(gain) } else { order.wrapping_sub(gain) };
    }
    (others ^ to, order)
}

/// What a group's order gains, modulo 2^16, when its `tile` goes up the numbers past its tiles on the places `passed`.
#[inline(always)]
fn gain_of_passing<Z: Size>(tile: Member, mut passed: Z::Set, member_on: impl Fn(u32) -> Member) -> u16 {
    let mut gain = 0u16;
    while passed != Z::Set::zeroed() {
        gain = gain.wrapping_add(tile.passing(member_on(passed.lowest())));
        passed = passed & (passed - Z::Set::only(0));
    }
    gain
}

impl<'a> Lookup<'a> {
    /// Takes its memory, and reads the body unless the arena is short or the body is not laid out for the puzzle.
    fn layout(arena: &mut Arena<'a>, puzzle: &Puzzle, body: &'a [u8], contents: &Contents) -> Option<Self> {
        let places = arena.take::<Places>(1);
        let groups = arena.take::<Group>(contents.groups());
        let tiles = arena.take::<Member>(puzzle.open_cells());
        arena.check().ok()?;

        let places = places.first_mut()?;
        places.fill(puzzle);
        (contents.suits(puzzle) && contents.lay_out(tiles.len(), groups) == Some(body.len())).then_some(())?;
        for place in (0..tiles.len()).rev() {
            let group = contents.group_of.at(places.cell(place as Place));
            let later = tiles.iter().skip(place + 1).filter(|later| later.group == group && group != NOWHERE).count();
            tiles.put(place, Member::new(group, (MAX_TILES - 1 - later) as u8));
        }
        Some(Self { body, places, groups, record_bytes: record_bytes(tiles.len()), tiles })
    }
}

// These give `None` only if the table is damaged.
impl Lookup<'_> {
    #[inline(always)]
    fn row<Z: Size>(&self, group: &Group, set: Z::Set, blank: usize) -> Option<u32> {
        let record =
            (sets::rank::<Z>(set, group.size) as usize).wrapping_mul(self.record_bytes).wrapping_add(group.index_at);
        let record = self.body.get(record..)?;
        let region = region_in_byte(*record.get(FIRST_ROW_BYTES + region_byte(blank))?, blank);
        Some(u32::from_le_bytes(*record.first_chunk()?).wrapping_add(region.into()))
    }

    /// Bit 1 of the distance.
    #[inline(always)]
    fn bit<Z: Size>(&self, group: &Group, set: Z::Set, order: u16, blank: usize) -> Option<u32> {
        let row = self.row::<Z>(group, set, blank)?;
        let (byte, bit) = group.entry(row, order);
        Some(u32::from(*self.body.get(byte)?) >> bit & 1)
    }
}

impl Heuristic for Patterns<'_> {
    fn start(&mut self, homes: &[Cell]) {
        self.depth = 0;
        self.is_damaged = false;
        let lookup = &self.lookup;
        let place_of = &self.views[0].place_of;
        let is_tile_or_wall =
            |home: Cell| lookup.tiles.get(usize::from(place_of.at(home))).is_none_or(|tile| tile.group != NOWHERE);
        let blank = homes.iter().take_while(|&&home| is_tile_or_wall(home)).count();
        for (number, view) in self.views.iter_mut().enumerate().take(1 + usize::from(self.is_mirrored)) {
            let first = number * lookup.groups.len();
            view.estimate = 0;
            for group in 0..lookup.groups.len() {
                view.set_up(lookup, homes, first as u8);
                let position =
                    lookup.locate::<AnyPlaces>(group as u8, first as u8, &mut view.board, view.place_of.at(blank));
                self.is_damaged |= position.is_none();
                let position = position.unwrap_or(Position::zeroed());
                self.positions.put(first + group, position);
                view.estimate += position.distance;
            }
            view.set_up(lookup, homes, first as u8);
        }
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
        Automaton(self.lookup.body).allowed(self.successors)
    }

    fn check(&self) -> Result<(), Error> {
        if self.is_damaged { Err(Error::TableDamaged) } else { Ok(()) }
    }

    /// The note has a bit for each view whose estimate rose.
    #[inline(always)]
    fn advance(&mut self, step: Move, direction: Direction, ceiling: u32) -> Option<u8> {
        // The view with the higher estimate is the likelier to save the other look-up.
        let first = usize::from(self.views[1].estimate > self.views[0].estimate);
        let rose = self.advance_view(first, step, ceiling)?;
        let mut note = rose << first;
        if self.is_mirrored {
            let Some(rises) = self.advance_view(first ^ 1, step, ceiling) else {
                self.undo_view(first, step, rose);
                return None;
            };
            note |= rises << (first ^ 1);
        }
        if let Some(slot) = self.log.get_mut(self.depth) {
            let blank = *self.views[0].place_of.masked(step.source);
            *slot = self.successors as u32;
            self.successors = Automaton(self.lookup.body).next(self.successors, direction, blank);
        }
        self.depth += 1;
        Some(note)
    }

    #[inline(always)]
    fn undo(&mut self, step: Move, _: Direction, note: u8) {
        self.undo_view(0, step, note & 1);
        if self.is_mirrored {
            self.undo_view(1, step, note >> 1);
        }
        self.depth -= 1;
        if let Some(&successors) = self.log.get(self.depth) {
            self.successors = successors as usize;
        }
    }
}
