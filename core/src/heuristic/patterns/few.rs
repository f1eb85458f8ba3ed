//! [`Patterns`](super::Patterns) for one blank on up to 16 places, in the fewest instructions of a 32-bit processor.
//!
//! It gives the same estimates. But what a move is in each view comes from a list, a group's position is packed into
//! words, and a log has each move's orders, so that taking a move back restores them.

use super::sets::{SIZE_AT, rank_sized};
use super::{FewPlaces, Lookup, Member, Size, VIEWS, gain_of_passing};
use crate::base::arena::Arena;
use crate::base::error::Error;
use crate::base::slices::{Access, Masked, split};
use crate::enumerate::places::{NOWHERE, Place, Places, Symmetry};
use crate::heuristic::Heuristic;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Direction, Grid, Move};
use crate::table::single::body::{Contents, Group};
use crate::table::single::entry::{
    FIRST_ROW_BYTES, PHASE_OFFSET, first_of_order, region_bit, region_byte, region_in_byte,
};
use bytemuck::{Pod, Zeroable};

const PLACES: usize = FewPlaces::PLACES;

/// A place of the blank, times four, plus a direction, numbers an [`Edge`].
const EDGES: usize = 4 * PLACES;

/// A move in one view's places. From the lowest bit up, it has the bit at which the source's region starts in its byte,
/// the source, the target, and the *span*: the set from the lower of those up to, but without, the higher.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Edge(u32);

impl Edge {
    /// A rotation reads only the bits below this.
    const SOURCE_AT: u32 = u32::BITS.ilog2();
    const TARGET_AT: u32 = Self::SOURCE_AT + PLACES.ilog2();
    /// The bit below it is clear.
    const SPAN_AT: u32 = u32::BITS - PLACES as u32;

    fn new(source: Place, target: Place) -> Self {
        let span = (u32::MAX << FewPlaces::index(source)) ^ (u32::MAX << FewPlaces::index(target));
        let ends = u32::from(source) << Self::SOURCE_AT | u32::from(target) << Self::TARGET_AT;
        Self(span << Self::SPAN_AT | ends | u32::from(region_bit(source) % 8))
    }

    #[inline(always)]
    fn source(self) -> usize {
        (self.0 >> Self::SOURCE_AT) as usize % PLACES
    }

    #[inline(always)]
    fn target(self) -> usize {
        (self.0 >> Self::TARGET_AT) as usize % PLACES
    }

    /// The set of the source and the target.
    #[inline(always)]
    fn ends(self) -> u32 {
        (self.0 >> Self::SPAN_AT) ^ (self.0 >> (Self::SPAN_AT - 1))
    }

    /// The set of the places that are numbered between those.
    #[inline(always)]
    fn between(self) -> u32 {
        (self.0 >> Self::SPAN_AT) & (self.0 >> (Self::SPAN_AT - 1))
    }

    /// The source's region, from its [`region_byte`].
    #[inline(always)]
    fn region(self, byte: u8) -> u32 {
        region_in_byte(u32::from(byte).rotate_right(self.0) as u8, 0).into()
    }
}

/// Where one group's tiles stand in one view.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Position {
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
struct Lists {
    /// These are numbered by the first view's places.
    edges: [Edge; EDGES],
    /// What stands on each place. The blank's keeps the tile that stood there last.
    board: [Member; PLACES],
}

/// The board or its mirror image, with all that a look-up needs.
struct View<'a> {
    lists: &'a mut Lists,
    /// One for each group, or none if the view is not in use.
    positions: &'a mut [Position],
    body: &'a [u8],
    estimate: u32,
    /// The order that the last move's group had before it.
    last_order: u16,
    /// 1 if that move raised the estimate, and 0 if it lowered it.
    rose: u8,
    record_bytes: u8,
    symmetry: Symmetry,
    is_damaged: bool,
}

impl<'a> View<'a> {
    #[inline(always)]
    fn new(lookup: &Lookup<'a>, lists: &'a mut Lists, positions: &'a mut [Position], symmetry: Symmetry) -> Self {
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

    /// Sets up a board, unless the table is damaged.
    fn start(&mut self, lookup: &Lookup, grid: Grid, homes: &[Cell]) -> Option<()> {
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
        for (number, position) in (0..).zip(self.positions.iter_mut()) {
            let found = lookup.locate::<FewPlaces>(number, 0, &mut { *board }, blank)?;
            let phase = found.distance + PHASE_OFFSET;
            position.group = found.group;
            position.word = phase << PHASE_AT | u32::from(found.group.size) << SIZE_AT | found.set as u32;
            position.order = found.order;
            self.estimate += found.distance;
        }
        Some(())
    }

    /// Makes the move along an edge, unless the estimate would pass `ceiling`.
    #[inline(never)]
    fn advance(&mut self, edge: usize, ceiling: u32) -> bool {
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
    fn undo(&mut self, edge: usize, last_order: u16, rose: u8) {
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
    fn cancel(&mut self, edge: usize) {
        self.undo(edge, self.last_order, self.rose);
    }
}

#[inline(always)]
fn position_of(positions: &mut [Position], tile: Member) -> Option<&mut Position> {
    debug_assert!(usize::from(tile.group) < positions.len());
    positions.get_mut(usize::from(tile.group))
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
    fn fill(&mut self, lookup: &Lookup, grid: Grid, symmetry: Symmetry) {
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

/// Its moves go between places, not cells, as [`Pruned`](crate::search::moves::Pruned) gives them.
pub(crate) struct FewPatterns<'a> {
    /// Without a mirror, the second one's estimate stays zero.
    views: [View<'a>; VIEWS],
    /// Each view's `last_order` for each move.
    log: &'a mut [[u16; VIEWS]],
    depth: usize,
    pub(crate) lookup: Lookup<'a>,
    grid: Grid,
}

/// The memory of a [`FewPatterns`], laid out and filled.
struct Parts<'a> {
    lookup: Lookup<'a>,
    lists: &'a mut [Lists; VIEWS],
    /// For each view that is in use, for each group.
    positions: &'a mut [Position],
    log: &'a mut [[u16; VIEWS]],
    /// The second view's.
    symmetry: Symmetry,
}

impl<'a> Parts<'a> {
    #[inline(never)]
    fn layout(arena: &mut Arena<'a>, puzzle: &Puzzle, body: &'a [u8], depth: usize) -> Option<Self> {
        let contents = Contents::read(body);
        let count = contents.groups();
        let mirror = super::mirror(puzzle, count);
        let lists = arena.take::<[Lists; VIEWS]>(1);
        let positions = arena.take(count << u8::from(mirror.is_some()));
        let log = arena.take(depth);
        let lookup = Lookup::layout(arena, puzzle, body, &contents)?;

        let lists = lists.first_mut()?;
        let symmetry = mirror.unwrap_or(Symmetry::IDENTITY);
        lists[0].fill(&lookup, puzzle.grid(), Symmetry::IDENTITY);
        lists[1].fill(&lookup, puzzle.grid(), symmetry);
        Some(Self { lookup, lists, positions, log, symmetry })
    }
}

impl<'a> FewPatterns<'a> {
    /// As [`Patterns::layout`](super::Patterns::layout). Only the parts are returned from a call, since a small stack
    /// has no room for copies of the whole.
    #[inline(always)]
    pub(crate) fn layout(arena: &mut Arena<'a>, puzzle: &Puzzle, body: &'a [u8], depth: usize) -> Option<Self> {
        let Parts { lookup, lists: [lists, mirror_lists], positions, log, symmetry } =
            Parts::layout(arena, puzzle, body, depth)?;
        let (positions, mirror_positions) = split(positions, lookup.groups.len());
        let views = [
            View::new(&lookup, lists, positions, Symmetry::IDENTITY),
            View::new(&lookup, mirror_lists, mirror_positions, symmetry),
        ];
        Some(Self { views, log, depth: 0, lookup, grid: puzzle.grid() })
    }
}

#[inline(always)]
fn edge_of(step: Move, direction: Direction) -> usize {
    4 * usize::from(step.target) + direction as usize
}

impl Heuristic for FewPatterns<'_> {
    fn start(&mut self, homes: &[Cell]) {
        self.depth = 0;
        for view in &mut self.views {
            view.is_damaged = view.start(&self.lookup, self.grid, homes).is_none();
        }
    }

    #[inline(always)]
    fn estimate(&self) -> u32 {
        self.views[0].estimate.max(self.views[1].estimate)
    }

    fn check(&self) -> Result<(), Error> {
        if self.views[0].is_damaged || self.views[1].is_damaged { Err(Error::TableDamaged) } else { Ok(()) }
    }

    /// The note has a bit for each view whose estimate rose.
    #[inline(always)]
    fn advance(&mut self, step: Move, direction: Direction, ceiling: u32) -> Option<u8> {
        let edge = edge_of(step, direction);
        let [board, image] = &mut self.views;
        // The view with the higher estimate is the likelier to save the other look-up.
        let (first, second) = if image.estimate > board.estimate { (image, board) } else { (board, image) };
        if !first.advance(edge, ceiling) {
            return None;
        }
        if !second.positions.is_empty() && !second.advance(edge, ceiling) {
            first.cancel(edge);
            return None;
        }
        let [board, image] = &self.views;
        self.log.put(self.depth, [board.last_order, image.last_order]);
        self.depth += 1;
        Some(board.rose | image.rose << 1)
    }

    #[inline(always)]
    fn undo(&mut self, step: Move, direction: Direction, note: u8) {
        let edge = edge_of(step, direction);
        self.depth -= 1;
        let orders = self.log.at(self.depth);
        let [board, image] = &mut self.views;
        board.undo(edge, orders[0], note & 1);
        if !image.positions.is_empty() {
            image.undo(edge, orders[1], note >> 1);
        }
    }
}
