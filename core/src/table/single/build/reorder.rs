//! Moves a whole row's bits as one move changes the order of the tiles.
//!
//! A rank's high digits place all tiles but the last four, and its low digits order those four. So a move takes each
//! block to one other block, and permutes its 24 bits in one of sixteen ways, which three look-ups do.

use crate::base::arena::Arena;
use crate::base::slices::Access;
use crate::enumerate::places::Place;
use crate::enumerate::rank::{MAX_TILES, factorial, rank_order, unrank_order};
use crate::table::single::body::{BLOCK_BYTES, BLOCK_TILES, row_bytes};

pub(super) const MAX_BLOCKS: usize = 1680;
const WAYS: usize = BLOCK_TILES * BLOCK_TILES;

/// For each byte of a block and each of its values, the bits that it becomes.
type Permutation = [[u32; 256]; BLOCK_BYTES];

pub(super) struct Tables<'a> {
    size: usize,
    permutations: &'a mut [Permutation],
    /// For each move `(from, to)` and block: the block that the move leads to, times `WAYS`, plus the way.
    links: &'a mut [u16],
}

/// The filled [`Tables`].
#[derive(Clone, Copy)]
pub(super) struct Reorder<'a> {
    size: usize,
    permutations: &'a [Permutation],
    links: &'a [u16],
}

pub(super) fn blocks(size: usize) -> usize {
    usize::from(row_bytes(size)) / BLOCK_BYTES
}

/// Moves the tile that stands `from`-th so that it stands `to`-th.
fn shift(places: &mut [Place], from: Place, to: Place) {
    for place in places {
        let passed = Place::from((to..from).contains(place)).wrapping_sub(Place::from(from < *place && *place <= to));
        *place = if *place == from { to } else { place.wrapping_add(passed) };
    }
}

impl<'a> Tables<'a> {
    pub(super) fn layout(arena: &mut Arena<'a>, size: usize) -> Self {
        Self { size, permutations: arena.take(WAYS), links: arena.take(size * size * blocks(size)) }
    }

    /// Fills in the moves that pass at most `widest` tiles.
    pub(super) fn fill(&mut self, widest: usize) {
        let (size, low) = (self.size, self.size.min(BLOCK_TILES));
        let mut places = [0; MAX_TILES];
        for (way, permutation) in self.permutations.iter_mut().enumerate() {
            *permutation = [[0; 256]; BLOCK_BYTES];
            let (from, to) = (way / BLOCK_TILES, way % BLOCK_TILES);
            for order in (0..factorial(low)).filter(|_| from.max(to) < low) {
                unrank_order(order, places.span_mut(0..low));
                shift(places.span_mut(0..low), from as Place, to as Place);
                let after = usize::from(rank_order(places.span(0..low)));
                for (value, bits) in permutation.get_mut(after / 8).into_iter().flatten().enumerate() {
                    *bits |= (value as u32 >> (after % 8) & 1) << order;
                }
            }
        }
        let moves = (0..size).flat_map(|from| (0..size).map(move |to| (from, to)));
        for (from, to) in moves.filter(|&(from, to)| from != to && from.abs_diff(to) <= widest) {
            for block in 0..blocks(size) {
                let places = places.span_mut(0..size);
                unrank_order(block as u16 * 24, places);
                let mover = places.span(size - low..size).iter().position(|&place| place == from as Place);
                let standing = |places: &[Place], tile| {
                    let last = places.span(size - low..size);
                    last.iter().filter(|&&place| place < last.at(tile)).count()
                };
                let before = mover.map_or(0, |tile| standing(places, tile));
                shift(places, from as Place, to as Place);
                let way = before * BLOCK_TILES + mover.map_or(0, |tile| standing(places, tile));
                let link = usize::from(rank_order(places) / 24) * WAYS + way;
                self.links.put((from * size + to) * blocks(size) + block, link as u16);
            }
        }
    }

    pub(super) fn filled(self) -> Reorder<'a> {
        Reorder { size: self.size, permutations: self.permutations, links: self.links }
    }
}

impl Reorder<'_> {
    /// Adds to `gathered` each order that is in `row` once the tile that stands `from`-th stands `to`-th.
    #[inline(always)]
    pub(super) fn gather(&self, from: usize, to: usize, row: &[u8], gathered: &mut [[u8; BLOCK_BYTES + 1]]) {
        let (blocks, _) = row.as_chunks::<BLOCK_BYTES>();
        let first = (from * self.size + to) * blocks.len();
        let Some(permutations) = self.permutations.first_chunk::<WAYS>() else { return };
        for (orders, &link) in gathered.iter_mut().zip(self.links.span(first..first + blocks.len())) {
            let Some(block) = blocks.get(usize::from(link) / WAYS) else { return };
            let [low, middle, high] = &permutations[usize::from(link) % WAYS];
            let bits = low[usize::from(block[0])] | middle[usize::from(block[1])] | high[usize::from(block[2])];
            *orders = (u32::from_le_bytes(*orders) | bits).to_le_bytes();
        }
    }
}
