//! Chooses the few splits that are likeliest to prune below a board.
//!
//! A split prunes when tiles of one of its groups get in each other's way. So each pair of tiles is weighed by how
//! likely that is, and a split is worth the pairs that it keeps together. Those of a chosen split then count half.

use super::ImageInfo;
use super::lags::Lags;
use crate::base::slices::{Access, Masked, below};
use crate::enumerate::places::{MAX_CELLS, Place, Places, members};
use crate::puzzle::grid::Grid;
use crate::table::single::catalogue::{Image, MOST_IMAGES, MOST_SPLITS};
use bytemuck::{Pod, Zeroable};
use core::array::from_fn;

/// The splits that are chosen.
pub(crate) const CHOSEN: usize = 4;

// The weight of any pair, and what it gains if the tiles lie the wrong way round, if their homes are neighbours, or if
// both hold; if they are together at most `NEAR` steps from home; and if one step would make them a linear conflict.
// A regression of the sizes of random 24-puzzles' subtrees chose these terms, and their nodes tuned the weights.
const ANY_PAIR: u8 = 2;
const REVERSED: u8 = 7;
const NEIGHBOURS: u8 = 5;
const REVERSED_NEIGHBOURS: u8 = 17;
const NEARLY_HOME: u8 = 4;
const NEARLY_IN_CONFLICT: u8 = 21;
const NEAR: i16 = 4;

/// The lag, in steps of two moves, at which a split is worth half.
const HALF_LAG: u32 = 4;

/// Beside so many splits that do not lag, weighing the others saves no nodes on 24-puzzles.
const AMPLE_LEADERS: usize = 24;

/// The images that are weighed, in all turns, in a node's time.
const IMAGES_PER_NODE: usize = 4;

/// A byte for each tile, by its home.
pub(super) type Lanes = [u8; MAX_CELLS];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Chooser {
    pairs: [Lanes; MAX_CELLS],
    /// Each place's row and column.
    rows: [i16; MAX_CELLS],
    columns: [i16; MAX_CELLS],
    /// The splits in the running, each with the share of its worth that counts, in 64ths.
    candidates: [[u16; 2]; MOST_SPLITS],
    /// Their images, with room to write past the last, and the worth of each image.
    images: [Image; MOST_IMAGES + 4],
    worths: [u16; MOST_IMAGES],
    pub(super) chosen: [u16; CHOSEN],
}

/// What the choice is made from.
pub(super) struct SplitList<'c> {
    pub(super) infos: &'c [ImageInfo],
    pub(super) splits: &'c [Image],
    pub(super) groups: usize,
}

impl SplitList<'_> {
    #[inline(always)]
    fn split(&self, split: u16) -> &[Image] {
        images_of(self.splits, self.groups, split)
    }
}

/// One split, from a list of splits that each have `groups` images.
#[inline(always)]
pub(super) fn images_of(splits: &[Image], groups: usize, split: u16) -> &[Image] {
    splits.span(usize::from(split) * groups..(usize::from(split) + 1) * groups)
}

impl Chooser {
    pub(super) fn prepare(&mut self, grid: Grid, places: &Places) {
        self.rows = [0; MAX_CELLS];
        self.columns = [0; MAX_CELLS];
        for place in members(places.all) {
            let row = grid.row(places.cell(place));
            let column = grid.column(places.cell(place));
            self.rows.put(place, row as i16);
            self.columns.put(place, column as i16);
        }
    }

    /// Chooses for a board of up to `LANES` places with the tiles of these homes, and gives the nodes that it took.
    #[inline(always)]
    pub(super) fn choose<const LANES: usize>(&mut self, board: &[Place], lags: &Lags, split_list: &SplitList) -> usize {
        self.weigh_pairs::<LANES>(board);
        let (leaders, candidates, images) = self.list(lags, split_list);
        for turn in 0..CHOSEN {
            self.weigh_images::<LANES>(images, split_list);
            // The first has the greatest sum.
            let split = self.take_best(if turn == 0 { leaders } else { candidates }, split_list);
            self.halve_pairs::<LANES>(split, split_list);
            self.chosen[turn] = split;
        }
        board.len() + (candidates + images) / IMAGES_PER_NODE
    }

    #[inline(always)]
    fn weigh_images<const LANES: usize>(&mut self, count: usize, split_list: &SplitList) {
        for &image in self.images.span(0..count) {
            let Some(info) = split_list.infos.get(usize::from(image)) else { continue };
            let mut sums = [0u8; LANES];
            for tile in members(info.tiles) {
                sums = from_fn(|other| sums[other].saturating_add(self.pairs.masked(tile)[other]));
            }
            let worth: u32 = (0..LANES).map(|other| u32::from(sums[other] & info.mask[other])).sum();
            *self.worths.masked_mut(image) = worth as u16;
        }
    }

    /// Takes the best of the first `count` candidates out of the running.
    #[inline(always)]
    fn take_best(&mut self, count: usize, split_list: &SplitList) -> u16 {
        let mut best = 0;
        for (&[split, share], index) in self.candidates.iter().take(count).zip(0..) {
            let worth: u32 = split_list.split(split).iter().map(|&image| u32::from(*self.worths.masked(image))).sum();
            best = best.max((worth + 1) * u32::from(share) * MOST_SPLITS as u32 + index);
        }
        let [split, share] = self.candidates.masked_mut(best as usize % MOST_SPLITS);
        *share = 0;
        *split
    }

    #[inline(always)]
    fn halve_pairs<const LANES: usize>(&mut self, split: u16, split_list: &SplitList) {
        for info in split_list.split(split).iter().filter_map(|&image| split_list.infos.get(usize::from(image))) {
            for tile in members(info.tiles) {
                let weights = self.pairs.masked_mut(tile);
                let halved: [u8; LANES] = from_fn(|other| weights[other] - ((weights[other] / 2) & info.mask[other]));
                weights[..LANES].copy_in(&halved);
            }
        }
    }

    #[inline(always)]
    fn weigh_pairs<const LANES: usize>(&mut self, board: &[Place]) {
        let (mut rows, mut columns) = ([0; MAX_CELLS], [0; MAX_CELLS]);
        for (place, &tile) in board.iter().enumerate() {
            (*rows.masked_mut(tile), *columns.masked_mut(tile)) =
                (*self.rows.masked(place), *self.columns.masked(place));
        }
        let rows_off: [i16; LANES] = from_fn(|tile| (rows[tile] - self.rows[tile]).abs());
        let columns_off: [i16; LANES] = from_fn(|tile| (columns[tile] - self.columns[tile]).abs());
        for (tile, weights) in self.pairs.iter_mut().enumerate().take(board.len().min(LANES)) {
            let tile = below::<LANES>(tile);
            for (other, weight) in weights.iter_mut().enumerate().take(LANES) {
                let (down, across) = (self.rows[tile] - self.rows[other], self.columns[tile] - self.columns[other]);
                let is_reversed = down * (rows[tile] - rows[other]) + across * (columns[tile] - columns[other]) < 0;
                let are_neighbours = down.abs() + across.abs() == 1;
                let (rows_off, columns_off) =
                    (rows_off[tile] + rows_off[other], columns_off[tile] + columns_off[other]);
                let is_nearly_in_line = (down == 0) & (rows_off == 1) | (across == 0) & (columns_off == 1);
                *weight = ANY_PAIR
                    + u8::from(is_reversed) * REVERSED
                    + u8::from(are_neighbours) * NEIGHBOURS
                    + u8::from(is_reversed & are_neighbours) * REVERSED_NEIGHBOURS
                    + u8::from(rows_off + columns_off <= NEAR) * NEARLY_HOME
                    + u8::from(is_reversed & is_nearly_in_line) * NEARLY_IN_CONFLICT;
            }
            weights[tile] = 0;
        }
    }

    /// Lists the splits that lag by at most a step, or by as little as gives enough, and their images. It counts the
    /// *leaders*, which do not lag; then all; and then the images.
    #[inline(always)]
    fn list(&mut self, lags: &Lags, split_list: &SplitList) -> (usize, usize, usize) {
        let (mut leaders, mut candidates, mut images) = (0, 0, 0);
        self.worths.fill(0);
        for (lag, splits) in (0..).zip(lags.by_lag()) {
            if leaders >= AMPLE_LEADERS || (lag > 1 && candidates >= CHOSEN) {
                break;
            }
            splits.for_each(|split| {
                self.candidates.put(candidates, [split, (64 * HALF_LAG / HALF_LAG.saturating_add(lag)) as u16]);
                candidates += 1;
                for &image in split_list.split(split) {
                    self.images.put(images, image);
                    images += usize::from(core::mem::replace(self.worths.masked_mut(image), 1) == 0);
                }
            });
            leaders = if lag == 0 { candidates } else { leaders };
        }
        (leaders, candidates, images)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{oracle, puzzle};

    /// The choice among the ways to pair four tiles whose homes make a square. The crosswise one is listed twice.
    fn choose(board: [Place; 6], lags: [usize; 4]) -> [u16; CHOSEN] {
        let puzzle = puzzle(3, &oracle::ordered(6));
        let infos = [[0, 1], [2, 3], [0, 2], [1, 3], [0, 3], [1, 2]].map(|[first, second]| {
            let mask = from_fn(|tile| if tile == first || tile == second { u8::MAX } else { 0 });
            ImageInfo { mask, tiles: 1 << first | 1 << second, ..ImageInfo::zeroed() }
        });
        let split_list = SplitList { infos: &infos, splits: &[0, 1, 2, 3, 4, 5, 4, 5], groups: 2 };
        let mut chooser = Chooser::zeroed();
        chooser.prepare(puzzle.grid(), &Places::of(&puzzle));
        chooser.choose::<32>(&board, &Lags::new(lags.into_iter()), &split_list);
        chooser.chosen
    }

    #[test]
    fn tiles_that_must_pass_each_other_are_kept_together() {
        assert_eq!(choose([1, 0, 2, 3, 4, 5], [0; 4])[0], 0);
        assert_eq!(choose([2, 1, 0, 3, 4, 5], [0; 4])[0], 1);
    }

    #[test]
    fn the_first_choice_does_not_lag() {
        assert_eq!(choose([1, 0, 2, 3, 4, 5], [1, 0, 1, 1])[..2], [1, 0]);
    }

    #[test]
    fn a_split_with_new_pairs_comes_before_one_that_repeats_the_first() {
        let is_crosswise = choose([3, 1, 2, 0, 4, 5], [1, 1, 0, 0]).map(|split| split >= 2);
        assert_eq!(is_crosswise, [true, false, false, true]);
    }
}
