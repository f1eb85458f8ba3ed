//! Finds splits for a goal whose blank is on another cell than the table's.
//!
//! A group's entries depend on its homes, and on the region that the goal's blank is in; not on that blank's cell. So
//! nearly every image serves any other cell that it leaves free, and each exact cover of the remaining cells by such
//! images is a split. On 5×5, a table of 512M has 18 to 52 of them for each cell, and one of 2 GB over 300.

use super::Lookup;
use crate::base::budget::{Budget, Progress};
use crate::base::slices::{Access, Masked};
use crate::enumerate::places::{MAX_CELLS, Place, Set, only};
use crate::table::single::body::MAX_GROUPS;
use crate::table::single::catalogue::{Image, MOST_IMAGES, MOST_SPLITS, SYMMETRIES};
use bytemuck::{Pod, Zeroable};

/// The nodes that listing a stored group's images takes.
const LISTING_NODES: usize = 100;

/// The images that are tried in a node's time.
const TRIES_PER_NODE: u32 = 32;

/// The search stops after this many tries, a few milliseconds. A 5×5 needs under a tenth of them.
const MOST_TRIES: u32 = 1 << 21;

/// It ends a list of images.
const NO_IMAGE: Image = Image::MAX;

/// A depth-first search, which always covers the lowest place that is left.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Covers {
    /// The homes of each listed image's tiles.
    tiles: [Set; MOST_IMAGES],
    /// The places that are still to be covered.
    gap: Set,
    /// For each place, a list of the images whose lowest place it is: the first, and then the one after each.
    firsts: [Image; MAX_CELLS],
    nexts: [Image; MOST_IMAGES],
    /// The images of the cover so far, and after them the one to try.
    path: [Image; MAX_GROUPS],
    depth: u32,
    /// The stored groups whose images are listed.
    listed: u32,
    tries: u32,
    /// The splits that have been found.
    pub(super) count: u32,
}

impl Covers {
    pub(super) fn start(&mut self, all: Set, blank: Place) {
        self.firsts.fill(NO_IMAGE);
        self.gap = all & !only(blank);
        self.depth = 0;
        self.listed = 0;
        self.tries = 0;
        self.count = 0;
    }

    /// Writes one split after another into `splits`.
    pub(super) fn run(&mut self, lookup: &Lookup, blank: Place, splits: &mut [Image], budget: &mut Budget) -> Progress {
        while self.tries < MOST_TRIES && (self.count as usize) < MOST_SPLITS {
            if budget.is_spent() {
                return Progress::Paused;
            }
            if (self.listed as usize) < lookup.layout.stored() {
                self.list_images(lookup, self.listed as usize, blank);
                self.listed += 1;
                self.path[0] = self.first_candidate();
                budget.spend(LISTING_NODES);
            } else {
                self.step(lookup.layout.groups, splits);
                budget.spend(usize::from(self.tries.is_multiple_of(TRIES_PER_NODE)));
            }
        }
        Progress::Done
    }

    fn list_images(&mut self, lookup: &Lookup, stored: usize, blank: Place) {
        let goal = lookup.layout.goal(lookup.bytes, stored);
        let mut regions = lookup.places().regions(goal.set, lookup.layout.group(stored).regions);
        let region = regions.find(|region| region & only(goal.blank % MAX_CELLS as Place) != 0).unwrap_or(0);
        for symmetry in 0..SYMMETRIES {
            let place_map = lookup.place_map(symmetry);
            // The image is at distance zero only with the blank in that region.
            let Some(place_map) = place_map.filter(|place_map| region & only(place_map.apply(blank)) != 0) else {
                continue;
            };
            let tiles = place_map.source_of(goal.set, lookup.places().all);
            let lowest = tiles.trailing_zeros() as usize % MAX_CELLS;
            let after = |&image: &Image| Some(*self.nexts.masked(image)).filter(|&next| next != NO_IMAGE);
            let mut listed =
                core::iter::successors(Some(self.firsts[lowest]).filter(|&first| first != NO_IMAGE), after);
            if tiles != 0 && listed.all(|image| *self.tiles.masked(image) != tiles) {
                let image = (stored * SYMMETRIES + symmetry) as Image;
                *self.tiles.masked_mut(image) = tiles;
                *self.nexts.masked_mut(image) = core::mem::replace(&mut self.firsts[lowest], image);
            }
        }
    }

    fn first_candidate(&self) -> Image {
        self.firsts.get(self.gap.trailing_zeros() as usize).copied().unwrap_or(NO_IMAGE)
    }

    /// Tries one image, or takes the last one back.
    fn step(&mut self, groups: usize, splits: &mut [Image]) {
        self.tries += 1;
        let depth = self.depth as usize;
        let image = self.path.at(depth);
        if image == NO_IMAGE {
            let Some(before) = depth.checked_sub(1) else {
                self.tries = MOST_TRIES;
                return;
            };
            self.depth -= 1;
            self.gap |= *self.tiles.masked(self.path.at(before));
            return self.pass_over(before);
        }
        let tiles = *self.tiles.masked(image);
        if tiles & !self.gap == 0 && depth + 1 < groups {
            self.gap ^= tiles;
            self.depth += 1;
            let candidate = self.first_candidate();
            return self.path.put(depth + 1, candidate);
        }
        if tiles == self.gap {
            let start = self.count as usize * groups;
            splits.span_mut(start..start + groups).copy_in(&self.path);
            self.count += 1;
        }
        self.pass_over(depth);
    }

    fn pass_over(&mut self, depth: usize) {
        let next = *self.nexts.masked(self.path.at(depth));
        self.path.put(depth, next);
    }
}
