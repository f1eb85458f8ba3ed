//! Moves a whole row's bits as one move changes the order of the tiles.
//!
//! A rank's high digits place all tiles but the last four, and its low digits order those four. So a move takes each
//! block to one other block, and permutes its 24 bits in one of sixteen ways, which three look-ups do.

use crate::base::arena::Arena;
use crate::base::budget::{Budget, Progress};
use crate::base::slices::Access;
use crate::enumerate::places::{Place, Places};
use crate::enumerate::rank::{MAX_TILES, factorial, rank_order, unrank_order};
use crate::table::single::entry::{BLOCK_BYTES, BLOCK_TILES, row_bytes};

pub(super) const MAX_BLOCKS: usize = 1680;
const WAYS: usize = BLOCK_TILES * BLOCK_TILES;

/// The nodes that filling one permutation takes.
const WAY_NODES: usize = 100;

/// The links that one step fills.
const STEP_LINKS: usize = 256;

/// A group of so few tiles has its orders in one byte, and saves memory by moving them bit by bit.
const FEW_TILES: usize = 3;
const FEW_ORDERS: usize = 6;

/// For each byte of a block and each of its values, the bits that it becomes.
type Permutation = [[u32; 256]; BLOCK_BYTES];

pub(super) struct Tables<'a> {
    size: usize,
    permutations: &'a mut [Permutation],
    /// In place of those with few tiles: for each way and order, the order that it becomes.
    images: &'a mut [[u8; FEW_ORDERS]],
    /// For each move `(from, to)` and block: the block that the move leads to, times `WAYS`, plus the way.
    links: &'a mut [u16],
}

/// The filled [`Tables`].
#[derive(Clone, Copy)]
pub(super) struct Reorder<'a> {
    size: usize,
    permutations: &'a [Permutation],
    images: &'a [[u8; FEW_ORDERS]],
    links: &'a [u16],
}

fn blocks(size: usize) -> usize {
    usize::from(row_bytes(size)) / BLOCK_BYTES
}

/// About the nodes that filling the tables charges, on a grid with this shorter side.
pub(super) fn work(size: usize, side: usize) -> usize {
    let moves = (size - 1) * size.min(2 * side - 2);
    blocks(size) * (moves * (size / 2) + size * size / 8) + if size > FEW_TILES { WAYS * WAY_NODES } else { 0 }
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
        let (permutations, images) = if size > FEW_TILES { (WAYS, 0) } else { (0, WAYS) };
        let links = arena.take(size * size * blocks(size));
        Self { size, permutations: arena.take(permutations), images: arena.take(images), links }
    }

    /// Fills the way, or the few links, at `cursor`, which starts at 0.
    pub(super) fn fill(&mut self, cursor: &mut usize, places: &Places, budget: &mut Budget) -> Progress {
        let Some(mut filled) = cursor.checked_sub(WAYS) else {
            budget.spend(if self.size > FEW_TILES { WAY_NODES } else { 4 });
            self.fill_way(*cursor);
            *cursor += 1;
            return Progress::Paused;
        };
        let size = self.size.max(1);
        let blocks = blocks(self.size).max(1);
        let widest = places.widest_pass();
        for link in super::advance(&mut filled, STEP_LINKS, self.links.len()) {
            let from = link / blocks / size;
            let to = link / blocks % size;
            if from != to && from.abs_diff(to) <= widest {
                budget.spend(size / 2);
                self.links.put(link, self.link(from as Place, to as Place, link % blocks));
            }
        }
        budget.spend(STEP_LINKS / 8);
        *cursor = WAYS + filled;
        super::done_if(filled == self.links.len())
    }

    fn fill_way(&mut self, way: usize) {
        let low = self.size.min(BLOCK_TILES);
        let from = way / BLOCK_TILES;
        let to = way % BLOCK_TILES;
        let mut permutation = self.permutations.get_mut(way);
        let mut images = self.images.get_mut(way);
        permutation.iter_mut().for_each(|permutation| permutation.as_flattened_mut().fill(0));
        // The last bit of a byte is no order of so few tiles.
        images.iter_mut().for_each(|images| images.fill(7));
        let mut places = [0; BLOCK_TILES];
        let places = places.span_mut(0..low);
        for order in (0..factorial(low)).filter(|_| from.max(to) < low) {
            unrank_order(order, places);
            shift(places, from as Place, to as Place);
            let after = usize::from(rank_order(places));
            images.iter_mut().for_each(|images| images.put(order, after as u8));
            if let Some(values) = permutation.as_mut().and_then(|permutation| permutation.get_mut(after / 8)) {
                for (value, bits) in values.iter_mut().enumerate() {
                    *bits |= (value as u32 >> (after % 8) & 1) << order;
                }
            }
        }
    }

    fn link(&self, from: Place, to: Place, block: usize) -> u16 {
        let last = self.size.saturating_sub(BLOCK_TILES)..self.size;
        let mut places = [0; MAX_TILES];
        let places = places.span_mut(0..self.size);
        unrank_order(block as u16 * 24, places);
        // A mover that is not among the last four leaves their order alone.
        let is_among_last = places.span(last.clone()).contains(&from);
        let standing = |places: &[Place], mover: Place| {
            places.span(last.clone()).iter().filter(|&&place| is_among_last && place < mover).count()
        };
        let before = standing(places, from);
        shift(places, from, to);
        (usize::from(rank_order(places) / 24) * WAYS + before * BLOCK_TILES + standing(places, to)) as u16
    }

    pub(super) fn filled(self) -> Reorder<'a> {
        Reorder { size: self.size, permutations: self.permutations, images: self.images, links: self.links }
    }
}

impl Reorder<'_> {
    /// Adds to `gathered` each order that is in `row` once the tile that stands `from`-th stands `to`-th.
    #[inline(always)]
    pub(super) fn gather(&self, from: usize, to: usize, row: &[u8], gathered: &mut [u32; MAX_BLOCKS]) -> Option<()> {
        let (blocks, _) = row.as_chunks::<BLOCK_BYTES>();
        let links = self.links.get((from * self.size + to) * blocks.len()..)?.get(..blocks.len())?;
        let Some(permutations) = self.permutations.first_chunk::<WAYS>() else {
            let orders = *row.first()?;
            let images = self.images.get(usize::from(*links.first()?))?;
            gathered[0] |= images.iter().rfold(0, |bits, image| bits << 1 | u32::from(orders >> (image % 8) & 1));
            return Some(());
        };
        for (orders, &link) in gathered.iter_mut().zip(links) {
            let block = blocks.get(usize::from(link) / WAYS)?;
            let [low, middle, high] = &permutations[usize::from(link) % WAYS];
            *orders |= low[usize::from(block[0])] | middle[usize::from(block[1])] | high[usize::from(block[2])];
        }
        Some(())
    }
}
