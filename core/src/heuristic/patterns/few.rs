//! [`Patterns`](super::Patterns) for one blank on up to 16 places, in the fewest instructions of a 32-bit processor.
//!
//! It gives the same estimates. But every list has 16 items, so that no index needs a check; one board serves both
//! views; and a log has each move's orders, so that taking a move back restores them.

use super::{FewPlaces, Lookup, Member, Size, VIEWS, reorder};
use crate::base::arena::Arena;
use crate::base::error::Error;
use crate::base::slices::{Access, Masked};
use crate::enumerate::places::{NOWHERE, Place, Places, Symmetry};
use crate::heuristic::Heuristic;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Direction, Move};
use crate::table::single::body::{Contents, Group, MAX_GROUPS};
use crate::table::single::entry::PHASE_OFFSET;
use bytemuck::{Pod, Zeroable};

const PLACES: usize = FewPlaces::PLACES;

/// Where one group's tiles stand in one view.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Position {
    set: u16,
    order: u16,
    /// Its distance plus [`PHASE_OFFSET`].
    phase: u32,
}

/// The board or its mirror image.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct View {
    positions: [Position; MAX_GROUPS],
    /// What each tile is in this view.
    members: [Member; PLACES],
    /// The set that has only the image of each place.
    sets: [u16; PLACES],
    /// The image of each place. A mirror's image of that is the place again.
    images: [Place; PLACES],
    estimate: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct State {
    /// Without a mirror, the second one's estimate stays zero.
    views: [View; VIEWS],
    /// The tile on each place, named by the place of its home. The blank's keeps the tile that stood there last.
    board: [Place; PLACES],
}

/// The memory that stays as it was laid out.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Fixed {
    places: Places,
    groups: [Group; MAX_GROUPS],
    tiles: [Member; PLACES],
}

/// Its moves go between places, not cells, as [`Pruned`](crate::search::moves::Pruned) gives them.
pub(crate) struct FewPatterns<'a> {
    pub(crate) lookup: Lookup<'a>,
    /// The look-up's groups, and unused ones after them.
    groups: &'a [Group; MAX_GROUPS],
    state: &'a mut State,
    /// For each move and view, the order that the tile's group had before.
    log: &'a mut [[u16; VIEWS]],
    depth: usize,
    is_mirrored: bool,
    is_damaged: bool,
}

impl<'a> FewPatterns<'a> {
    /// As [`Patterns::layout`](super::Patterns::layout).
    pub(crate) fn layout(arena: &mut Arena<'a>, puzzle: &Puzzle, body: &'a [u8], depth: usize) -> Option<Self> {
        let fixed = arena.take::<Fixed>(1);
        let state = arena.take::<State>(1);
        let log = arena.take(depth);
        arena.check().ok()?;

        let Fixed { places, groups, tiles } = fixed.first_mut()?;
        let state = state.first_mut()?;
        let contents = Contents::read(body);
        let count = contents.groups();
        let tiles = tiles.get_mut(..puzzle.open_cells())?;
        super::read_body(puzzle, body, &contents, places, groups, tiles)?;
        let lookup = Lookup::new(body, places, groups.span(0..count), tiles);
        let mirror = super::mirror(puzzle, count);
        for (view, symmetry) in state.views.iter_mut().zip([Symmetry::IDENTITY, mirror.unwrap_or(Symmetry::IDENTITY)]) {
            view.estimate = 0;
            for place in 0..tiles.len() as Place {
                let image = places.place(symmetry.apply(puzzle.grid(), places.cell(place)));
                *view.images.masked_mut(place) = image;
                *view.sets.masked_mut(place) = 1 << FewPlaces::index(image);
                *view.members.masked_mut(place) = tiles.at(image);
            }
        }
        Some(Self { lookup, groups, state, log, depth: 0, is_mirrored: mirror.is_some(), is_damaged: false })
    }

    /// Moves `tile` in one view, unless its estimate would pass `ceiling`. Gives its group's last order, and 1 if the
    /// estimate rose or 0 if it fell.
    #[inline(always)]
    fn advance_view(&mut self, view: usize, tile: Place, step: Move, ceiling: u32) -> Option<(u16, u32)> {
        let State { views, board } = &mut *self.state;
        let View { positions, members, sets, images, estimate } = views.masked_mut(view);
        let member = members.masked(tile);
        let position = positions.masked_mut(member.group);
        let from = u32::from(*sets.masked(step.source));
        let to = u32::from(*sets.masked(step.target));
        let others = u32::from(position.set) ^ from;
        let member_on = |place: u32| *members.masked(*board.masked(*images.masked(place)));
        let order = reorder::<FewPlaces>(position.order, others, (from, to), || *member, member_on);
        let set = others ^ to;
        let blank = usize::from(*images.masked(step.source));
        let Some(bit) = self.lookup.bit::<FewPlaces>(self.groups.masked(member.group), set, order, blank) else {
            self.is_damaged = true;
            return None;
        };
        let rises = bit ^ (position.phase >> 1 & 1);
        let change = (2 * rises).wrapping_sub(1);
        *estimate = Some(estimate.wrapping_add(change)).filter(|&estimate| estimate <= ceiling)?;
        position.phase = position.phase.wrapping_add(change);
        position.set = set as u16;
        Some((core::mem::replace(&mut position.order, order), rises))
    }
}

impl View {
    /// Takes back the move of `tile`, with what `advance_view` gave.
    #[inline(always)]
    fn undo(&mut self, tile: Place, step: Move, order: u16, rose: u32) {
        let change = 1u32.wrapping_sub(2 * rose);
        let position = self.positions.masked_mut(self.members.masked(tile).group);
        position.set ^= self.sets.masked(step.source) ^ self.sets.masked(step.target);
        position.order = order;
        position.phase = position.phase.wrapping_add(change);
        self.estimate = self.estimate.wrapping_add(change);
    }

    /// Finds every group's position, unless the table is damaged.
    fn start(&mut self, lookup: &Lookup, board: &[Place], blank: Place) -> Option<()> {
        self.estimate = 0;
        for group in 0..lookup.groups.len() as u8 {
            let mut members = [Member::zeroed(); PLACES];
            for (&image, &tile) in self.images.iter().zip(board) {
                *members.masked_mut(image) = *self.members.masked(tile);
            }
            let found = lookup.locate::<FewPlaces>(group, 0, &mut members, *self.images.masked(blank))?;
            *self.positions.masked_mut(group) =
                Position { set: found.set as u16, order: found.order, phase: found.distance + PHASE_OFFSET };
            self.estimate += found.distance;
        }
        Some(())
    }
}

impl Heuristic for FewPatterns<'_> {
    fn start(&mut self, homes: &[Cell]) {
        self.depth = 0;
        self.is_damaged = false;
        let lookup = &self.lookup;
        let State { views, board } = &mut *self.state;
        let board = board.span_mut(0..lookup.tiles.len());
        let mut blank = 0;
        for (place, tile) in (0..).zip(board.iter_mut()) {
            *tile = lookup.places.place(homes.at(lookup.places.cell(place)));
            if lookup.tiles.at(*tile).group == NOWHERE {
                blank = place;
            }
        }
        for view in views.iter_mut().take(1 + usize::from(self.is_mirrored)) {
            self.is_damaged |= view.start(lookup, board, blank).is_none();
        }
    }

    #[inline(always)]
    fn estimate(&self) -> u32 {
        self.state.views[0].estimate.max(self.state.views[1].estimate)
    }

    fn check(&self) -> Result<(), Error> {
        if self.is_damaged { Err(Error::TableDamaged) } else { Ok(()) }
    }

    /// The note has a bit for each view whose estimate rose.
    #[inline(always)]
    fn advance(&mut self, step: Move, _: Direction, ceiling: u32) -> Option<u8> {
        let tile = *self.state.board.masked(step.source);
        // The view with the higher estimate is the likelier to save the other look-up.
        let first = usize::from(self.state.views[1].estimate > self.state.views[0].estimate);
        let (order, rose) = self.advance_view(first, tile, step, ceiling)?;
        let mut note = rose << first;
        let mut other_order = 0;
        if self.is_mirrored {
            let Some((second_order, rises)) = self.advance_view(first ^ 1, tile, step, ceiling) else {
                self.state.views[first].undo(tile, step, order, rose);
                return None;
            };
            other_order = second_order;
            note |= rises << (first ^ 1);
        }
        debug_assert!(self.depth < self.log.len());
        if let Some(orders) = self.log.get_mut(self.depth) {
            orders[first] = order;
            orders[first ^ 1] = other_order;
        }
        self.depth += 1;
        *self.state.board.masked_mut(step.target) = tile;
        Some(note as u8)
    }

    #[inline(always)]
    fn undo(&mut self, step: Move, _: Direction, note: u8) {
        self.depth -= 1;
        let orders = self.log.at(self.depth);
        let State { views, board } = &mut *self.state;
        let tile = *board.masked(step.target);
        *board.masked_mut(step.source) = tile;
        views[0].undo(tile, step, orders[0], u32::from(note & 1));
        if self.is_mirrored {
            views[1].undo(tile, step, orders[1], u32::from(note >> 1));
        }
    }
}
