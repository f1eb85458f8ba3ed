//! The greatest sum over all the splits of a table's catalogue.
//!
//! A move takes a look-up for every image that has its tile, which is too slow for most nodes. So this estimate serves
//! only the top of the tree, and names the few splits that are best for each subtree below it.

mod choice;
mod covers;
mod lags;
mod looks;
mod lookup;
mod overtaking;

pub(crate) use choice::CHOSEN;
pub(crate) use looks::{Looks, Slot};
pub(crate) use lookup::{Edges, FEW_PLACES, Lookup};

use super::{AnyPlaces, Member};
use crate::base::arena::Arena;
use crate::base::budget::{Budget, Progress};
use crate::base::cpu::Cpu;
use crate::base::error::Error;
use crate::base::slices::{Access, Masked};
use crate::enumerate::places::{MAX_CELLS, NOWHERE, Place, Set, members, only};
use crate::enumerate::rank::MAX_TILES;
use crate::heuristic::{Heuristic, nudge};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Direction, Move};
use crate::table::single::automaton::Automaton;
use crate::table::single::body::Group;
use crate::table::single::catalogue::{Image, Layout, MOST_IMAGES, MOST_SPLITS, PlaceMap, SYMMETRIES};
use crate::table::single::entry::record_bytes;
use bytemuck::{Pod, Zeroable};
use choice::{Chooser, Lanes, SplitList, images_of};
use core::num::NonZeroUsize;
use covers::Covers;
use lags::{Lags, Splits};

/// The most moves that it can make from its board.
pub(crate) const MOST_DEPTH: usize = 255;

/// The nodes that finding an image's distance takes.
const WALK_COST: usize = 200;

/// The images of splits that are summed in a node's time.
const IMAGES_SUMMED_PER_NODE: usize = 4;

/// The nodes that a move takes, beside half a node for each image that it looks up.
const MOVE_COST: usize = 8;

/// What is fixed for an image.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ImageInfo {
    /// The splits that have it.
    splits: Splits,
    /// All ones for each of its tiles.
    mask: Lanes,
    /// The homes of its tiles, or none if no split has it.
    tiles: Set,
    group: Group,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Position {
    set: Set,
    slot: Slot,
    /// That of the board, before any move.
    distance: u32,
}

/// What is kept for each board on the path.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Frame {
    lags: Lags,
    estimate: u32,
    blank: u32,
    /// Where the body has the successors of the automaton's state.
    successors: u64,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Fixed {
    /// The home of what stands on each place.
    tiles: [Place; MAX_CELLS],
    /// For each tile, the images that have it.
    owners: [[Image; MOST_IMAGES]; MAX_CELLS],
    owner_counts: [u16; MAX_CELLS],
    positions: [Position; MOST_IMAGES],
    looks: Looks,
    frames: [Frame; MOST_DEPTH + 1],
    chooser: Chooser,
    covers: Covers,
}

/// What is still to be done before the estimate is known.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Preparation {
    /// Splits are being found for the blank's home.
    Covering,
    /// There are none.
    Impossible,
    /// The images before this one have their positions.
    Locating(usize),
    Done,
}

pub(crate) struct Catalogue<'a> {
    pub(crate) lookup: Lookup<'a>,
    fixed: &'a mut Fixed,
    infos: &'a mut [ImageInfo],
    /// The images of one split after another, of which the first `split_images` are in use.
    splits: &'a mut [Image],
    split_images: usize,
    /// The home of the blank, which the splits leave out.
    blank_home: Place,
    /// The positions that the moves have replaced.
    log: &'a mut [Position],
    logged: usize,
    depth: usize,
    preparation: Preparation,
    cost: NonZeroUsize,
    /// Whether the splits are splits, and whether a look-up of this board has left the table.
    is_sound: bool,
    is_damaged: bool,
}

impl<'a> Catalogue<'a> {
    /// Lays out for a table's catalogue, unless the arena is short. It has no splits yet.
    pub(crate) fn layout(
        arena: &mut Arena<'a>,
        puzzle: &Puzzle,
        layout: &Layout,
        lookup: Option<Lookup<'a>>,
    ) -> Option<Self> {
        let images = layout.stored() * SYMMETRIES;
        let fixed = arena.take::<Fixed>(1);
        let infos = arena.take(images);
        let splits = arena.take(MOST_SPLITS * layout.groups);
        let log = arena.take(MOST_DEPTH * images);
        arena.check().ok()?;

        let lookup = lookup?;
        let fixed = fixed.first_mut()?;
        fixed.chooser.prepare(puzzle.grid(), lookup.places());
        Some(Self {
            lookup,
            fixed,
            infos,
            splits,
            split_images: 0,
            blank_home: NOWHERE,
            log,
            logged: 0,
            depth: 0,
            preparation: Preparation::Impossible,
            cost: NonZeroUsize::MIN,
            is_sound: false,
            is_damaged: false,
        })
    }

    /// Takes the table's own splits, which are for the blank's `home`.
    pub(crate) fn use_stored_splits(&mut self, home: Cell) {
        let Lookup { bytes, layout, .. } = self.lookup;
        let count = layout.splits(bytes).min(MOST_SPLITS);
        let images = (0..count).flat_map(|number| layout.split(bytes, number));
        self.splits.iter_mut().zip(images).for_each(|(slot, image)| *slot = image);
        self.blank_home = self.lookup.places().place(home);
        self.take_splits(count);
    }

    /// Turns to goals that have the blank on `home`. [`find_estimate`](Self::find_estimate) finds their splits.
    pub(crate) fn use_covers(&mut self, home: Cell) {
        let home = self.lookup.places().place(home);
        if home != self.blank_home {
            self.blank_home = home;
            self.fixed.covers.start(self.lookup.places().all, home);
            self.is_sound = true;
            self.preparation = Preparation::Covering;
        }
    }

    /// The images in each split.
    #[inline(always)]
    fn groups(&self) -> usize {
        self.lookup.layout.groups
    }

    fn splits(&self) -> &[Image] {
        self.splits.span(0..self.split_images)
    }

    fn take_splits(&mut self, count: usize) {
        self.split_images = count * self.groups();
        self.is_sound = self.index_splits().is_some();
        self.preparation = Preparation::Locating(0);
    }

    /// Lists the splits' images by their tiles, unless a split does not have each tile once.
    fn index_splits(&mut self) -> Option<()> {
        let Lookup { bytes, layout, .. } = self.lookup;
        let fixed = &mut *self.fixed;
        let all = self.lookup.places().all;
        self.infos.fill(ImageInfo::zeroed());
        fixed.owner_counts.fill(0);
        for (number, split) in self.splits.span(0..self.split_images).chunks_exact(layout.groups.max(1)).enumerate() {
            let mut left = all ^ only(self.blank_home);
            for &image in split {
                let stored = usize::from(image) / SYMMETRIES;
                let info = self.infos.get_mut(usize::from(image))?;
                if info.tiles == 0 {
                    let place_map = self.lookup.place_map(usize::from(image) % SYMMETRIES)?;
                    *info = ImageInfo::new(layout.group(stored), layout.goal(bytes, stored).set, place_map, all)?;
                    for tile in members(info.tiles) {
                        let count = fixed.owner_counts.masked_mut(tile);
                        fixed.owners.masked_mut(tile).put(*count, image);
                        *count += 1;
                    }
                }
                if left & info.tiles != info.tiles {
                    return None;
                }
                left ^= info.tiles;
                info.splits.toggle(number);
            }
            (left == 0).then_some(())?;
        }
        let lookups = fixed.owner_counts.iter().map(|&count| usize::from(count)).sum::<usize>();
        self.cost = NonZeroUsize::MIN.saturating_add(MOVE_COST + lookups / self.lookup.places().count().max(1) / 2);
        (self.split_images > 0).then_some(())
    }

    pub(crate) fn is_ready(&self) -> bool {
        self.preparation == Preparation::Done
    }

    /// Whether it has turned out to have no splits for the blank's home.
    pub(crate) fn is_impossible(&self) -> bool {
        self.preparation == Preparation::Impossible
    }

    /// Finds the estimate of the board that it was started on. That takes too long for an easy board, so it is done
    /// only on demand.
    pub(crate) fn find_estimate(&mut self, budget: &mut Budget) -> Result<Progress, Error> {
        loop {
            self.check()?;
            match self.preparation {
                Preparation::Done | Preparation::Impossible => return Ok(Progress::Done),
                _ if budget.is_spent() => return Ok(Progress::Paused),
                Preparation::Covering => self.find_covers(budget),
                Preparation::Locating(image) if image == self.infos.len() => {
                    self.sum_splits();
                    budget.spend(self.split_images / IMAGES_SUMMED_PER_NODE);
                    self.preparation = Preparation::Done;
                }
                Preparation::Locating(image) => {
                    if self.infos.get(image).is_some_and(|info| info.tiles != 0) {
                        self.is_damaged |= self.find_position(image).is_none();
                        budget.spend(WALK_COST);
                    }
                    self.preparation = Preparation::Locating(image + 1);
                }
            }
        }
    }

    fn find_covers(&mut self, budget: &mut Budget) {
        let covers = &mut self.fixed.covers;
        if covers.run(&self.lookup, self.blank_home, self.splits, budget) == Progress::Paused {
            return;
        }
        match covers.count {
            0 => self.preparation = Preparation::Impossible,
            count => self.take_splits(count as usize),
        }
    }

    /// About the nodes that [`find_estimate`](Self::find_estimate) takes.
    pub(crate) fn estimate_cost(&self) -> u64 {
        // Images that are in no split cost nothing. That is taken to be a third of them.
        (self.infos.len() * WALK_COST * 2 / 3) as u64
    }

    fn find_position(&mut self, image: usize) -> Option<()> {
        let fixed = &mut *self.fixed;
        let info = self.infos.get(image)?;
        let places = self.lookup.places();
        let place_map = self.lookup.place_map(image % SYMMETRIES)?;
        let homes = members(info.tiles).fold(0, |homes, tile| homes | only(place_map.apply(tile)));
        let member = |tile: Place| match homes >> place_map.apply(tile) {
            later if later & 1 == 0 => Member::BLANK,
            later => Member::new(0, (MAX_TILES as u32 - later.count_ones()) as u8),
        };
        let mut board = [Member::BLANK; MAX_CELLS];
        let mut goal = [Member::BLANK; MAX_CELLS];
        for place in members(places.all) {
            board.put(place_map.apply(place), member(fixed.tiles.at(place)));
            goal.put(place_map.apply(place), member(place));
        }
        let tiles = goal.span(0..places.count());
        let record_bytes = record_bytes(places.count());
        let lookup = super::Lookup { body: self.lookup.bytes, places, groups: &[info.group], tiles, record_bytes };
        let found = lookup.locate::<AnyPlaces>(0, 0, &mut board, place_map.apply(fixed.frames[0].blank as Place))?;
        let slot = Slot::new(image as Image, info.group.size, found.order, found.distance);
        fixed.positions.put(image, Position { set: found.set, slot, distance: found.distance });
        Some(())
    }

    fn sum_splits(&mut self) {
        let sum = |split: &[Image]| split.iter().map(|&image| self.fixed.positions.masked(image).distance).sum::<u32>();
        let sums = self.splits().chunks_exact(self.groups().max(1)).map(sum);
        let estimate = sums.clone().max().unwrap_or(0);
        let lags = Lags::new(sums.map(|sum| (estimate - sum).div_ceil(2) as usize));
        self.fixed.frames[0].estimate = estimate;
        self.fixed.frames[0].lags = lags;
    }

    fn frame(&self) -> &Frame {
        self.fixed.frames.masked(self.depth)
    }

    /// The blank's place, and where the body has the successors of the automaton's state.
    pub(crate) fn blank(&self) -> (Place, usize) {
        (self.frame().blank as Place, self.frame().successors as usize)
    }

    /// The home of what stands on each place.
    pub(crate) fn tiles(&self) -> &[Place; MAX_CELLS] {
        &self.fixed.tiles
    }

    /// Chooses the splits for the subtree below the board.
    pub(crate) fn choose(&mut self, budget: &mut Budget) {
        let groups = self.groups();
        let Fixed { chooser, tiles, frames, .. } = &mut *self.fixed;
        let board = tiles.span(0..self.lookup.places().count());
        let lags = &frames.masked(self.depth).lags;
        let split_list = SplitList { infos: self.infos, splits: self.splits, groups };
        budget.spend(self.lookup.cpu.run(
            #[inline(always)]
            || match board.len() <= FEW_PLACES {
                true => chooser.choose::<{ FEW_PLACES.next_power_of_two() }>(board, lags, &split_list),
                false => chooser.choose::<MAX_CELLS>(board, lags, &split_list),
            },
        ));
    }

    /// Gives the sum of one of the chosen splits, and calls `group` with each of its groups: the number, the position,
    /// and the homes of its tiles.
    #[inline(always)]
    pub(crate) fn describe(&self, choice: usize, mut group: impl FnMut(usize, (Set, Slot), Set)) -> u32 {
        let fixed = &*self.fixed;
        let split = fixed.chooser.chosen.at(choice);
        for (number, &image) in images_of(self.splits, self.groups(), split).iter().enumerate() {
            let Position { set, slot, .. } = *fixed.positions.masked(image);
            group(number, (set, slot), self.infos.get(usize::from(image)).map_or(0, |info| info.tiles));
        }
        self.estimate().saturating_sub(2 * self.frame().lags.of(split.into()))
    }

    /// Looks up every image that has the moving tile, and gives the splits whose sums rise.
    #[inline(always)]
    fn look_up<const PLACES: usize>(&mut self, tile: Place, edge: u8) -> Option<Splits> {
        let Fixed { owners, owner_counts, positions, looks, .. } = &mut *self.fixed;
        let owners = owners.masked(tile).span(0..(*owner_counts.masked(tile)).into());
        for (number, &image) in owners.iter().enumerate() {
            let position = positions.masked(image);
            looks.enter::<PLACES>(number, (position.set, position.slot), self.lookup.edges(edge));
        }
        looks.run::<PLACES>(&self.lookup, owners.len())?;
        let mut rising = Splits::NONE;
        for (&loss, &image) in looks.losses.iter().zip(owners) {
            rising = rising | *[&Splits::NONE, &self.infos.get(usize::from(image))?.splits][usize::from(loss / 2 % 2)];
        }
        Some(rising)
    }

    #[inline(always)]
    fn make<const PLACES: usize>(&mut self, step: Move, direction: Direction, ceiling: u32) -> Option<u8> {
        let (source, target) = (self.lookup.places().place(step.source), self.lookup.places().place(step.target));
        let (tile, edge) = (self.fixed.tiles.at(source), 4 * target + direction as u8);
        let rising = self.look_up::<PLACES>(tile, edge);
        self.is_damaged |= rising.is_none();
        let (rising, frame) = (rising?, self.frame());
        let estimate = Some(nudge(frame.estimate, frame.lags.rises(rising))).filter(|&estimate| estimate <= ceiling)?;
        let successors = Automaton(self.lookup.bytes).next(frame.successors as usize, direction, source) as u64;
        let next = Frame { lags: frame.lags.after(rising), estimate, blank: source.into(), successors };
        let Fixed { tiles, owners, owner_counts, positions, looks, frames, .. } = &mut *self.fixed;
        *frames.get_mut(self.depth + 1)? = next;
        let log = self.log.span_mut(self.logged..self.logged + usize::from(*owner_counts.masked(tile)));
        for (number, (old, &image)) in log.iter_mut().zip(owners.masked(tile)).enumerate() {
            let position = positions.masked_mut(image);
            *old = *position;
            (position.set, position.slot) = looks.position::<PLACES>(number);
        }
        tiles.exchange(source, target);
        (self.logged, self.depth) = (self.logged + log.len(), self.depth + 1);
        Some(tile)
    }
}

impl ImageInfo {
    /// An image of the stored group with these homes, unless they are not as many as its tiles.
    fn new(group: Group, goal: Set, place_map: &PlaceMap, all: Set) -> Option<Self> {
        let is_sound = goal & !all == 0 && goal.count_ones() == group.size.into();
        let tiles = place_map.source_of(goal, all);
        let mask = core::array::from_fn(|tile| (tiles >> tile & 1) as u8 * u8::MAX);
        is_sound.then_some(Self { splits: Splits::NONE, mask, tiles, group })
    }
}

impl Heuristic for Catalogue<'_> {
    /// The estimate is not known until [`find_estimate`](Catalogue::find_estimate) is done. It stays known if the board
    /// is the same, as it is for one work item after another.
    fn start(&mut self, homes: &[Cell]) {
        let may_stay = self.is_ready() && self.depth == 0;
        let places = self.lookup.places();
        let Fixed { tiles, frames, .. } = &mut *self.fixed;
        let home_at = |place| places.place(homes.at(places.cell(place)));
        if may_stay && members(places.all).all(|place| tiles.at(place) == home_at(place)) {
            return;
        }
        members(places.all).for_each(|place| tiles.put(place, home_at(place)));
        let blank = members(places.all).find(|&place| tiles.at(place) == self.blank_home).unwrap_or(NOWHERE % 64);
        let successors = Automaton(self.lookup.bytes).states_of(blank) as u64;
        frames[0].estimate = 0;
        frames[0].blank = blank.into();
        frames[0].successors = successors;
        self.depth = 0;
        self.logged = 0;
        if let Preparation::Locating(_) | Preparation::Done = self.preparation {
            self.preparation = Preparation::Locating(0);
        }
        self.is_damaged = false;
    }

    #[inline(always)]
    fn estimate(&self) -> u32 {
        self.frame().estimate
    }

    #[inline(always)]
    fn worth_trying(&self) -> u8 {
        Automaton(self.lookup.bytes).allowed(self.frame().successors as usize)
    }

    fn cost(&self) -> NonZeroUsize {
        self.cost
    }

    fn check(&self) -> Result<(), Error> {
        if self.is_sound && !self.is_damaged { Ok(()) } else { Err(Error::TableDamaged) }
    }

    /// The note is the tile.
    #[inline(never)]
    fn advance(&mut self, step: Move, direction: Direction, ceiling: u32) -> Option<u8> {
        let cpu = self.lookup.cpu;
        cpu.run(
            #[inline(always)]
            || match Cpu::HAS_ROOM_FOR_CODE && self.lookup.places().count() <= FEW_PLACES {
                true => self.make::<FEW_PLACES>(step, direction, ceiling),
                false => self.make::<MAX_CELLS>(step, direction, ceiling),
            },
        )
    }

    fn undo(&mut self, step: Move, _: Direction, tile: u8) {
        let places = self.lookup.places();
        let Fixed { tiles, owners, owner_counts, positions, .. } = &mut *self.fixed;
        let start = self.logged - usize::from(*owner_counts.masked(tile));
        for (old, &image) in self.log.span(start..self.logged).iter().zip(owners.masked(tile)) {
            *positions.masked_mut(image) = *old;
        }
        tiles.exchange(places.place(step.source), places.place(step.target));
        self.logged = start;
        self.depth -= 1;
    }
}
