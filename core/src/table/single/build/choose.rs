//! Chooses a catalogue's groups and splits, for any shape, by a seeded search for compact splits.
//!
//! Each round wanders from the splits so far, by swapping tiles between groups, and takes the split that is most
//! compact for the fewest new groups. Once all groups are chosen, parts of the splits are covered anew with their
//! images.

use super::{body_goal, done_if};
use crate::base::arena::Arena;
use crate::base::budget::{Budget, Progress};
use crate::base::error::Error;
use crate::base::random::Random;
use crate::base::slices::{Access, Masked};
use crate::enumerate::places::{MAX_CELLS, NOWHERE, Place, Places, Set, members, only};
use crate::puzzle::Puzzle;
use crate::table::single::body::{Contents, MAX_GROUPS};
use crate::table::single::catalogue::{Goal, Image, Layout, MOST_IMAGES, MOST_SPLITS, PlaceMap, SYMMETRIES};
use crate::table::single::entry::MAX_REGIONS;
use crate::table::single::plan::known;
use bytemuck::{Pod, Zeroable};

/// The walks of a round, and the swaps that each tries.
const WALKS: usize = 200;
const SWAPS: usize = 250;

/// The spread of two homes that are one step apart.
const STEP: u32 = 48;

/// A pair's spread grows with each image that has it, so that later groups keep other pairs together. Each image adds
/// this, divided by the number of stored groups.
const REUSE_PENALTY: usize = 3 * STEP as usize;

/// A walk takes a swap that adds up to so much spread, the more seldom the more it adds.
const TEMPERATURE: u32 = 12 * STEP;

/// The spread that a split may have more, for each new group fewer.
const NEW_GROUP: u32 = 2 * STEP;

/// What it costs in spread to part the neighbours of the blank's home. One group of them all knows the last move.
const PARTED: u32 = 3 * STEP;

/// The tries at a new cover, for each further group, and the most groups that one replaces.
const COVERS: usize = 2000;
const COVERED: usize = 4;

const WALK_COST: usize = 3 * SWAPS;
const COVER_COST: usize = 30;

type Split = [Set; MAX_GROUPS];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Memory {
    /// The tiles of each image, or none if it cannot be used or repeats another.
    tiles: [Set; MOST_IMAGES],
    /// For each split, a hash that does not depend on the order of its groups, and its spread once all are chosen.
    hashes: [u64; MOST_SPLITS],
    spreads: [u32; MOST_SPLITS],
    /// What each pair of homes adds to a group's spread.
    distances: [[u16; MAX_CELLS]; MAX_CELLS],
    /// The best split of the round.
    best: Split,
}

pub(super) const SCRATCH_SIZE: usize = size_of::<Memory>() + align_of::<u64>();

/// About the nodes that choosing charges. Most rounds choose one group or two.
pub(super) fn work(further: usize) -> u64 {
    (further * (WALKS * WALK_COST * 2 / 3 + COVERS * COVER_COST)) as u64
}

pub(super) struct Chooser {
    random: Random,
    /// The groups that have a goal so far.
    chosen: usize,
    /// The walks of this round; or, once all groups are chosen, the tries at a cover.
    steps: usize,
    /// That of the round's best split.
    price: u32,
}

/// A chooser with what it works on.
struct Choosing<'a> {
    state: &'a mut Chooser,
    puzzle: &'a Puzzle<'a>,
    places: &'a Places,
    layout: &'a Layout,
    blank: Place,
    bytes: &'a mut [u8],
    memory: &'a mut Memory,
}

impl Chooser {
    pub(super) fn new() -> Self {
        Self { random: Random::new(0), chosen: 0, steps: 0, price: u32::MAX }
    }

    pub(super) fn run(
        &mut self,
        (puzzle, places): (&Puzzle, &Places),
        (contents, layout): (&Contents, &Layout),
        bytes: &mut [u8],
        scratch: &mut [u8],
        budget: &mut Budget,
    ) -> Result<Progress, Error> {
        let memory = Arena::new(scratch).take(1).first_mut().ok_or(Error::Internal)?;
        let blank = places.place(puzzle.blank_homes().at(0usize));
        let mut choosing = Choosing { state: self, puzzle, places, layout, blank, bytes, memory };
        let covers = COVERS * layout.further;
        while !budget.is_spent() {
            if choosing.state.chosen == 0 {
                choosing.begin(contents);
                budget.spend(WALK_COST);
            } else if choosing.state.chosen < layout.stored() {
                choosing.walk();
                budget.spend(WALK_COST);
            } else if choosing.state.steps < covers {
                choosing.cover();
                budget.spend(COVER_COST);
            } else {
                break;
            }
        }
        Ok(done_if(self.chosen == layout.stored() && self.steps == covers))
    }
}

impl Choosing<'_> {
    /// Enters the body's own groups, and their split.
    fn begin(&mut self, contents: &Contents) {
        let places = self.places;
        let mut split = Split::default();
        self.layout.clear(self.bytes);
        self.memory.tiles.fill(0);
        for place in members(places.all) {
            let mut row = [0; MAX_CELLS];
            let distance =
                |other| self.puzzle.grid().manhattan(places.cell(place), places.cell(other)) as u16 * STEP as u16;
            members(places.all).for_each(|other| row.put(other, distance(other)));
            self.memory.distances.put(place, row);
        }
        for (stored, set) in split.iter_mut().enumerate().take(self.layout.groups) {
            *set = body_goal(self.puzzle, places, contents, stored).set;
            self.store(stored, *set);
        }
        self.enter(&split);
        self.store_known();
    }

    /// Stores the known groups that there is room for, if they are for this grid.
    fn store_known(&mut self) -> Option<()> {
        (self.puzzle.width() == 5 && self.puzzle.height() == 5 && !self.puzzle.has_walls()).then_some(())?;
        let place_maps = (0..SYMMETRIES).filter_map(|symmetry| PlaceMap::new(self.puzzle, self.places, symmetry));
        let place_map = { place_maps }.find(|place_map| place_map.apply(self.blank) == 0)?;
        for homes in known::FURTHER {
            let set = place_map.source_of(homes.iter().fold(0, |set, &home| set | only(home)), self.places.all);
            let vacant = self.vacancies(set.count_ones()).next()?;
            self.store(vacant, set);
        }
        Some(())
    }

    /// Gives a stored group its tiles, and lists its images.
    fn store(&mut self, stored: usize, set: Set) {
        self.layout.write_goal(self.bytes, stored, Goal { set, blank: self.blank });
        self.state.chosen += 1;
        // An image is at its goal only if the blank's home lies in the same region.
        let region = self.places.regions(set, MAX_REGIONS).find(|region| region & only(self.blank) != 0).unwrap_or(0);
        for symmetry in 0..SYMMETRIES {
            let place_map = PlaceMap::new(self.puzzle, self.places, symmetry);
            let place_map = place_map.filter(|place_map| region & only(place_map.apply(self.blank)) != 0);
            let tiles = place_map.map(|place_map| place_map.source_of(set, self.places.all));
            if let Some(tiles) = tiles.filter(|&tiles| self.image_of(tiles).is_none()) {
                self.memory.tiles.put(stored * SYMMETRIES + symmetry, tiles);
                self.penalise_pairs(tiles);
            }
        }
    }

    fn penalise_pairs(&mut self, tiles: Set) {
        let penalty = (REUSE_PENALTY / self.layout.stored().max(1)) as u16;
        for tile in members(tiles) {
            members(tiles).for_each(|other| *self.memory.distances.masked_mut(tile).masked_mut(other) += penalty);
        }
    }

    fn images(&self) -> &[Set] {
        self.memory.tiles.span(0..self.layout.stored() * SYMMETRIES)
    }

    fn image_of(&self, tiles: Set) -> Option<Image> {
        self.images().iter().position(|&other| other == tiles).map(|image| image as Image)
    }

    /// The stored groups of a size that have no tiles yet.
    fn vacancies(&self, size: u32) -> impl Iterator<Item = usize> {
        let is_vacant = move |&stored: &usize| {
            self.layout.goal(self.bytes, stored).set == 0
                && u32::from(self.layout.group(self.layout.model(stored)).size) == size
        };
        (self.layout.groups..self.layout.stored()).filter(is_vacant)
    }

    /// The sum over the pairs of a group's homes.
    fn spread(&self, set: Set) -> u32 {
        let from = |place: Place| {
            let row = self.memory.distances.masked(place);
            members(set & (only(place) - 1)).map(move |other| u32::from(*row.masked(other)))
        };
        let beside = self.places.neighbours(self.blank).into_iter().filter(|&place| place != NOWHERE);
        let beside = beside.fold(0, |all, place| all | only(place));
        members(set).flat_map(from).sum::<u32>() + if set & beside != 0 { PARTED } else { 0 }
    }

    fn groups<'s>(&self, split: &'s Split) -> impl Iterator<Item = Set> + use<'s> {
        split.iter().copied().take(self.layout.groups)
    }

    fn random_split(&mut self) -> Split {
        let number = self.state.random.below(self.layout.splits(self.bytes) as u32);
        let mut split = Split::default();
        let images = self.layout.split(self.bytes, number as usize);
        split.iter_mut().zip(images).for_each(|(set, image)| *set = self.memory.tiles.at(image));
        split
    }

    /// Lists a split whose groups are all images, and its own images that are. Once the list is full, each replaces the
    /// least compact.
    fn enter(&mut self, split: &Split) {
        for symmetry in 0..SYMMETRIES {
            let Some(place_map) = PlaceMap::new(self.puzzle, self.places, symmetry) else { continue };
            if place_map.apply(self.blank) == self.blank {
                self.enter_one(&split.map(|set| if set == 0 { 0 } else { place_map.source_of(set, self.places.all) }));
            }
        }
    }

    fn hash(&self, split: &Split) -> u64 {
        self.groups(split).fold(0, |hash, set| hash ^ Random::seed_of(set, 1))
    }

    fn is_listed(&self, split: &Split) -> bool {
        self.memory.hashes.span(0..self.layout.splits(self.bytes)).contains(&self.hash(split))
    }

    fn enter_one(&mut self, split: &Split) -> Option<()> {
        let mut images = [0; MAX_GROUPS];
        let count = self.layout.splits(self.bytes);
        for (image, set) in images.iter_mut().zip(self.groups(split)) {
            *image = self.image_of(set)?;
        }
        let spread = self.groups(split).map(|set| self.spread(set)).sum();
        // The body's own split stays first.
        let worst = || (1..count).max_by_key(|&number| self.memory.spreads.at(number));
        let number =
            if count < MOST_SPLITS { count } else { worst().filter(|&it| self.memory.spreads.at(it) > spread)? };
        (!self.is_listed(split)).then(|| {
            let hash = self.hash(split);
            self.memory.hashes.put(number, hash);
            self.memory.spreads.put(number, spread);
            self.layout.write_split(self.bytes, number, &images);
        })
    }

    /// What a split of this spread costs, if it has new groups and there is room for them.
    fn price(&self, split: &Split, spread: u32) -> Option<u32> {
        let mut new = Split::default();
        let mut count = 0;
        for set in self.groups(split).filter(|&set| self.image_of(set).is_none()) {
            new.put(count, set);
            count += 1;
        }
        let price = Some(spread + NEW_GROUP * count as u32).filter(|&price| count > 0 && price < self.state.price)?;
        let wanted = |size| new.iter().filter(|set| set.count_ones() == size).count();
        let has_room = |set: &Set| self.vacancies(set.count_ones()).count() >= wanted(set.count_ones());
        new.iter().take(count).all(has_room).then_some(price)
    }

    fn walk(&mut self) {
        let mut split = self.random_split();
        let mut spread: u32 = self.groups(&split).map(|set| self.spread(set)).sum();
        for _ in 0..SWAPS {
            let pair = [(); 2].map(|()| only(self.state.random.below(self.places.count() as u32) as Place));
            let [Some(first), Some(second)] = pair.map(|tile| split.iter().position(|set| set & tile != 0)) else {
                continue;
            };
            if first == second {
                continue;
            }
            let before = [split.at(first), split.at(second)];
            let after = before.map(|set| set ^ pair[0] ^ pair[1]);
            let [lost, gained] = [before, after].map(|sets| self.spread(sets[0]) + self.spread(sets[1]));
            if gained > lost + self.state.random.below(TEMPERATURE).min(self.state.random.below(TEMPERATURE)) {
                continue;
            }
            split.put(first, after[0]);
            split.put(second, after[1]);
            spread = spread + gained - lost;
            if let Some(price) = (spread < self.state.price).then(|| self.price(&split, spread)).flatten() {
                self.state.price = price;
                self.memory.best = split;
            }
        }
        self.state.steps += 1;
        if self.state.steps == WALKS {
            self.end_round();
        }
    }

    fn end_round(&mut self) {
        let best = self.memory.best;
        if self.state.price == u32::MAX {
            // The shape has no more splits in reach, so a group is stored again.
            let vacant = (0..self.layout.stored()).find(|&stored| self.layout.goal(self.bytes, stored).set == 0);
            if let Some(stored) = vacant {
                self.store(stored, self.layout.goal(self.bytes, self.layout.model(stored)).set);
            }
        } else {
            for set in self.groups(&best) {
                let vacant = self.vacancies(set.count_ones()).next().filter(|_| self.image_of(set).is_none());
                vacant.into_iter().for_each(|stored| self.store(stored, set));
            }
            self.enter(&best);
        }
        self.state.steps = 0;
        self.state.price = u32::MAX;
    }

    /// Takes a few neighbouring groups out of a split, and tries to fill the gap with random images.
    fn cover(&mut self) -> Option<()> {
        if self.state.steps < self.layout.splits(self.bytes) {
            let images = self.layout.split(self.bytes, self.state.steps);
            let spread = images.map(|image| self.spread(self.memory.tiles.at(image))).sum();
            self.memory.spreads.put(self.state.steps, spread);
        }
        self.state.steps += 1;
        let mut split = self.random_split();
        let groups = self.layout.groups;
        let mut gap = 0;
        let covered = COVERED.min(groups);
        for taken in 0..covered {
            let around = members(gap).flat_map(|place| self.places.neighbours(place)).filter(|&next| next != NOWHERE);
            let around = around.fold(0, |all, place| all | only(place));
            let near = (taken..groups).filter(|&group| gap == 0 || split.at(group) & around != 0);
            let group = pick(&mut self.state.random, near)?;
            split.exchange(taken, group);
            gap |= split.at(taken);
        }
        for set in split.iter_mut().take(covered) {
            let lowest = gap & gap.wrapping_neg();
            let images = self.memory.tiles.iter().take(self.layout.stored() * SYMMETRIES);
            *set = pick(&mut self.state.random, images.copied().filter(|set| set & lowest != 0 && set & !gap == 0))?;
            gap ^= *set;
        }
        (gap == 0 && !self.is_listed(&split)).then(|| self.enter(&split))
    }
}

fn pick<T>(random: &mut Random, mut items: impl Iterator<Item = T> + Clone) -> Option<T> {
    let count = items.clone().count();
    items.nth(random.below(count as u32) as usize)
}
