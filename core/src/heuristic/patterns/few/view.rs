//! One view of the board: its groups' positions, and the look-up that follows a move.

use super::PLACES;
use super::edge::{EDGES, Edge};
use crate::base::slices::{Access, Masked};
use crate::enumerate::places::{NOWHERE, Place, Places, Symmetry};
use crate::heuristic::patterns::sets::{SIZE_AT, rank_sized};
use crate::heuristic::patterns::{FewPlaces, Lookup, Member, gain_of_passing, position_of};
use crate::puzzle::grid::{Cell, Grid};
use crate::table::single::body::Group;
use crate::table::single::entry::{FIRST_ROW_BYTES, PHASE_OFFSET, first_of_order, region_byte};
use bytemuck::{Pod, Zeroable};

/// The sets of the walk that finds a board's first distances. A microcontroller's guide has the least code with narrow
/// ones. Other programs have the walk with wide ones anyway.
#[cfg(target_os = "none")]
type WalkSize = FewPlaces;
#[cfg(not(target_os = "none"))]
type WalkSize = crate::heuristic::patterns::AnyPlaces;

/// Where one group's tiles stand in one view.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Position {
    group: Group,
    /// Its set with its size, as [`rank_sized`] takes them, and at [`PHASE_AT`] its [phase](PHASE_OFFSET).
    word: u32,
    order: u16,
    _padding: u16,
}

/// Only the low two bits of a phase count, so the others may overflow.
const PHASE_AT: u32 = u32::BITS - 2;

/// The part of a view whose size is the same for every puzzle.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Lists {
    /// These are numbered by the first view's places.
    edges: [Edge; EDGES],
    /// What stands on each place. The blank's keeps the tile that stood there last.
    board: [Member; PLACES],
}

/// The board or its mirror image, with all that a look-up needs.
pub(super) struct View<'a> {
    lists: &'a mut Lists,
    /// One for each group, or none if the view is not in use.
    positions: &'a mut [Position],
    body: &'a [u8],
    pub(super) estimate: u32,
    /// The order that the last move's group had before it.
    pub(super) last_order: u16,
    /// 1 if that move raised the estimate, and 0 if it lowered it.
    pub(super) rose: u8,
    record_bytes: u8,
    symmetry: Symmetry,
    pub(super) is_damaged: bool,
}

impl<'a> View<'a> {
    #[inline(always)]
    pub(super) fn new(
        lookup: &Lookup<'a>,
        lists: &'a mut Lists,
        positions: &'a mut [Position],
        symmetry: Symmetry,
    ) -> Self {
        let record_bytes = lookup.record_bytes as u8;
        Self {
            lists,
            positions,
            body: lookup.body,
            estimate: 0,
            last_order: 0,
            rose: 0,
            record_bytes,
            symmetry,
            is_damaged: false,
        }
    }

    #[inline(always)]
    pub(super) fn is_used(&self) -> bool {
        !self.positions.is_empty()
    }

    /// Sets up a board, given as homes.
    pub(super) fn start(&mut self, lookup: &Lookup, grid: Grid, homes: &[Cell]) {
        let board = &mut self.lists.board;
        let mut blank = 0;
        for place in 0..lookup.tiles.len() as Place {
            let cell = lookup.places.cell(place);
            let image = image_of(lookup.places, grid, self.symmetry, cell);
            let tile = lookup.tiles.at(image_of(lookup.places, grid, self.symmetry, homes.at(cell)));
            *board.masked_mut(image) = tile;
            if tile.group == NOWHERE {
                blank = image;
            }
        }
        self.estimate = 0;
        self.is_damaged = false;
        for (number, position) in (0..).zip(self.positions.iter_mut()) {
            let mut lost_board = *board;
            let found = lookup.locate::<WalkSize>(number, 0, &mut lost_board, blank);
            self.is_damaged |= found.is_none();
            let found = found.unwrap_or(Zeroable::zeroed());
            let phase = found.distance + PHASE_OFFSET;
            position.group = found.group;
            position.word = phase << PHASE_AT | u32::from(found.group.size) << SIZE_AT | found.set as u32;
            position.order = found.order;
            self.estimate += found.distance;
        }
    }

    /// Makes the move along an edge, unless the estimate would pass `ceiling`.
    ///
    /// It is out of line to have a small processor's few registers to itself.
    #[inline(never)]
    pub(super) fn advance(&mut self, edge: usize, ceiling: u32) -> bool {
        let Lists { edges, board } = self.lists;
        let edge = *edges.masked(edge);
        let tile = board[edge.source()];
        let Some(position) = position_of(self.positions, tile) else { return false };
        // Nothing reads these two unless the move is made, and writing them now frees registers.
        board[edge.target()] = tile;
        self.last_order = position.order;
        let mut order = position.order;
        let word = position.word ^ edge.ends();
        let passed = word & edge.between();
        if passed != 0 {
            let gain = gain_of_passing::<FewPlaces>(tile, passed, |place| *board.masked(place));
            order = if edge.source() < edge.target() { order.wrapping_add(gain) } else { order.wrapping_sub(gain) };
        }
        let Some(bit) = bit(self.body, self.record_bytes, &position.group, word, order, edge) else {
            self.is_damaged = true;
            return false;
        };
        // The entry of a neighbour that is nearer the goal is the phase's high bit.
        let rises = (bit ^ word >> (PHASE_AT + 1)) & 1;
        let change = (2 * rises).wrapping_sub(1);
        let estimate = self.estimate.wrapping_add(change);
        if estimate > ceiling {
            return false;
        }
        self.estimate = estimate;
        self.rose = rises as u8;
        position.word = word.wrapping_add(change << PHASE_AT);
        position.order = order;
        true
    }

    /// Takes back the move along an edge, after which the view had that `last_order` and `rose`.
    #[inline(always)]
    pub(super) fn undo(&mut self, edge: usize, last_order: u16, rose: u8) {
        let Lists { edges, board } = self.lists;
        let edge = *edges.masked(edge);
        let tile = board[edge.target()];
        board[edge.source()] = tile;
        let change = 1u32.wrapping_sub(2 * u32::from(rose));
        self.estimate = self.estimate.wrapping_add(change);
        if let Some(position) = position_of(self.positions, tile) {
            position.word = (position.word ^ edge.ends()).wrapping_add(change << PHASE_AT);
            position.order = last_order;
        }
    }

    /// Takes back the move that it has just made. Few moves pass one view and not the other, so this is out of line.
    #[inline(never)]
    pub(super) fn cancel(&mut self, edge: usize) {
        self.undo(edge, self.last_order, self.rose);
    }
}

/// A number whose lowest bit is a group's entry after a move along `edge`, unless the table is damaged.
#[inline(always)]
fn bit(body: &[u8], record_bytes: u8, group: &Group, word: u32, order: u16, edge: Edge) -> Option<u32> {
    // No slice is longer. Saying so spares a check for overflow.
    let index_at = group.index_at & isize::MAX as usize;
    let record = index_at + rank_sized(word) as usize * usize::from(record_bytes);
    let last = FIRST_ROW_BYTES + region_byte(edge.source());
    let record = body.get(record..record + last + 1)?;
    let row = u32::from_le_bytes(*record.first_chunk()?).wrapping_add(edge.region(record.at(last)));
    // With so few places, an entry's number fits in 32 bits.
    let entry = first_of_order(order, group.rows).wrapping_add(row);
    Some(u32::from(*body.get(group.bits_at.wrapping_add(entry as usize / 8))?) >> (entry % 8))
}

impl Lists {
    /// Makes the edges those of the board's image under `symmetry`.
    #[inline(never)]
    pub(super) fn fill(&mut self, lookup: &Lookup, grid: Grid, symmetry: Symmetry) {
        let places = lookup.places;
        let image = |place: Place| image_of(places, grid, symmetry, places.cell(place));
        for (number, edge) in self.edges.iter_mut().enumerate().take(4 * lookup.tiles.len()) {
            let target = (number / 4) as Place;
            let source = places.neighbours(target)[number % 4];
            if source != NOWHERE {
                *edge = Edge::new(image(source), image(target));
            }
        }
    }
}

/// The place of an open cell's image.
#[inline(never)]
fn image_of(places: &Places, grid: Grid, symmetry: Symmetry, cell: Cell) -> Place {
    places.place(symmetry.apply(grid, cell))
}
