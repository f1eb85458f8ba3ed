//! Chooses the strongest single-tile table that fits, a bounded step at a time.

mod compact;
pub(super) mod known;

use super::automaton::Automaton;
use super::body::{Contents, MAX_GROUPS};
use super::build::{BodyBuilder, MAX_ROWS, flood_size, learning_size};
use super::catalogue::{Layout, MOST_STORED};
use super::entry::MAX_REGIONS;
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::enumerate::places::{MAX_CELLS, NOWHERE, Places, Set};
use crate::enumerate::rank::{MAX_TILES, choose, first_set, next_set};
use crate::puzzle::Puzzle;
use crate::table::SMALL_PUZZLE;
use crate::table::room::Room;

/// More states prune a little more, but no longer stay in the cache.
const MOST_STATES: usize = 52_000;

/// A table of more bytes is for searches so deep that many more states repay their cache misses and learning.
const HUGE_TABLE: usize = 256 << 20;
const MOST_STATES_IF_HUGE: usize = 12 * MOST_STATES;

/// The least automaton only refuses undoing a move. Each place has a state for no move, and one for each direction.
const LEAST_STATES_PER_PLACE: u32 = 5;

/// The rows of a group with more sets than this take too long to count.
const MOST_SETS: u32 = 1 << 24;

/// The automaton has up to this fraction of the groups' bytes. On a rung that a larger table may soon replace, learning
/// it then takes about half as long as the groups do.
const RUNG_SHARE: usize = 16;
const TOP_SHARE: usize = 4;

/// The least room for a table with a catalogue. A smaller one is for searches that are too short.
const LEAST_CATALOGUE: usize = 16 << 20;

/// The sets whose rows one step counts.
const STEP_SETS: usize = 256;

// What planning charges, in the time of a search's node: for weighing a split, for trying one more group in a
// catalogue, and for counting the rows of a set, by its places.
const WEIGHING_COST: usize = 100;
const FURTHER_GROUP_COST: usize = 10;
const PLACES_PER_NODE: usize = 7;

/// What a single-tile table will hold.
#[derive(Clone, Copy)]
pub(crate) struct Plan {
    pub(crate) contents: Contents,
    /// The groups of its catalogue, or 0 if it has none.
    pub(crate) further: usize,
}

/// Whether searches can be long enough to repay a catalogue.
fn wants_catalogue(puzzle: &Puzzle) -> bool {
    Layout::suits(puzzle) && puzzle.open_cells() > SMALL_PUZZLE
}

/// A group of seven takes the room of about twenty groups of six. That pays only if it saves a split one of its groups.
fn is_beaten_by_catalogue(puzzle: &Puzzle, split: &Split) -> bool {
    const USUAL_SIZE: usize = 6;
    /// Three groups of seven hold this many tiles, which would take four of six.
    const MOST_TILES_FOR_SEVENS: usize = 21;
    let size_of = |group: u8| split.group_of.iter().filter(|&&other| other == group).count();
    wants_catalogue(puzzle)
        && puzzle.tile_homes().len() > MOST_TILES_FOR_SEVENS
        && (0..MAX_GROUPS as u8).any(|group| size_of(group) > USUAL_SIZE)
}

impl Room {
    pub(in crate::table) fn has_catalogue(&self, puzzle: &Puzzle) -> bool {
        wants_catalogue(puzzle) && self.body >= LEAST_CATALOGUE
    }
}

impl Plan {
    /// Fills the room with further groups, if it has enough for that to pay.
    fn with_catalogue(puzzle: &Puzzle, contents: Contents, room: Room) -> Self {
        let least = Self { contents, further: contents.groups() };
        if contents.groups() < 2 || !room.has_catalogue(puzzle) {
            return Self { contents, further: 0 };
        }
        let most = room.body.min(room.build.saturating_sub(BodyBuilder::scratch_size(puzzle, &least)));
        let fits = |&further: &usize| Self { contents, further }.body_len(puzzle).is_some_and(|length| length <= most);
        Self { contents, further: (least.further..MOST_STORED).take_while(fits).last().unwrap_or(0) }
    }

    /// Whether its catalogue has groups enough to beat a larger one of smaller groups. The more groups a split has, the
    /// more it takes to vary them all; but the catalogue of a known split starts with the best.
    fn is_varied(&self, is_known: bool) -> bool {
        self.further > 0 && (is_known || self.groups() >= self.contents.groups().pow(2).min(MOST_STORED))
    }

    pub(crate) fn groups(&self) -> usize {
        self.contents.groups() + self.further
    }

    pub(crate) fn layout(&self, puzzle: &Puzzle) -> Option<Layout> {
        Layout::new(&self.contents, puzzle.open_cells(), self.further)
    }

    /// The length of the body and its catalogue, unless it is too large to address.
    pub(crate) fn body_len(&self, puzzle: &Puzzle) -> Option<usize> {
        self.layout(puzzle).and_then(|layout| if self.further == 0 { Some(layout.start()) } else { layout.end() })
    }
}

/// The contents for the letters of [`Plan::with_groups`](crate::Plan::with_groups).
pub(in crate::table) fn with_groups(puzzle: &Puzzle, letters: &[u8], room: Room) -> Result<Contents, Error> {
    if letters.len() != puzzle.cells() {
        return Err(Error::BadArgument);
    }
    let mut planner = Planner::default();
    let mut split = Split::EMPTY;
    letters.iter().enumerate().for_each(|(cell, &letter)| split.assign(cell, letter));
    loop {
        match planner.weigh(puzzle, &split, room) {
            Ok(contents) => return Ok(contents),
            Err(Obstacle::Unsuited) => return Err(Error::BadArgument),
            Err(Obstacle::TooLarge) => return Err(Error::NoTableFits),
            Err(Obstacle::Uncounted) => while planner.count_rows(puzzle, &mut Budget::new(0)) {},
        }
    }
}

/// A division of the tiles into groups.
struct Split {
    group_of: [u8; MAX_CELLS],
    /// A bit for each group that ignores the blank.
    ignores_blank: u16,
}

impl Split {
    const EMPTY: Self = Self { group_of: [NOWHERE; MAX_CELLS], ignores_blank: 0 };

    /// Reads one of the letters of [`Plan::with_groups`](crate::Plan::with_groups). A bad one names no legal group.
    fn assign(&mut self, cell: usize, letter: u8) {
        if letter != b'.' {
            let group = letter.to_ascii_lowercase().wrapping_sub(b'a').min(MAX_GROUPS as u8);
            self.group_of.put(cell, group);
            self.ignores_blank |= u16::from(letter.is_ascii_uppercase()).wrapping_shl(group.into());
        }
    }

    /// Its contents with a row for each set, and the least automaton: one that refuses undoing a move.
    fn least_contents(&self, puzzle: &Puzzle) -> Contents {
        let one_blank = puzzle.blanks() == 1;
        let places = puzzle.open_cells();
        let states = if one_blank { LEAST_STATES_PER_PLACE * places as u32 } else { 0 };
        let mut contents =
            Contents { group_of: self.group_of, regions: [0; MAX_GROUPS], rows: [0; MAX_GROUPS], states };
        for group in 0..MAX_GROUPS {
            let size = contents.size_of(group);
            if size > 0 {
                contents
                    .regions
                    .put(group, if one_blank && self.ignores_blank >> group & 1 == 0 { MAX_REGIONS } else { 1 });
                contents.rows.put(group, choose(places, size));
            }
        }
        contents
    }
}

/// Why a split gave no contents.
enum Obstacle {
    Unsuited,
    TooLarge,
    /// The planner has started to count the rows of one of its groups.
    Uncounted,
}

/// Weighs the known splits and then the compact ones, the strongest first.
#[derive(Default)]
pub(in crate::table) struct Planner {
    /// The number of the split in hand.
    split: usize,
    /// Whether no split has room for a catalogue, so that one without will do.
    accepts_one_split: bool,
    /// The rows of a group that knows the blank, by its size; zero until counted.
    rows: [u32; MAX_TILES + 1],
    /// The next set whose rows are to be added to `rows`, during a count.
    uncounted: Option<Set>,
}

impl Planner {
    /// Goes back to the strongest split, for other room. The counts stay.
    pub(in crate::table) fn restart(&mut self) {
        self.split = 0;
        self.accepts_one_split = false;
    }

    /// The last step gives the strongest contents that fit. A catalogue of smaller groups is stronger than one split.
    pub(in crate::table) fn step(
        &mut self,
        puzzle: &Puzzle,
        room: Room,
        budget: &mut Budget,
    ) -> Result<Option<Plan>, Error> {
        if self.count_rows(puzzle, budget) {
            return Ok(None);
        }
        let needs_catalogue = room.has_catalogue(puzzle) && !self.accepts_one_split;
        let split = match self.split.checked_sub(known::COUNT) {
            None => known::split(puzzle, self.split),
            Some(number) => {
                budget.spend(puzzle.cells() * puzzle.cells() / 3);
                let Some(sizes) = compact::Sizes::nth(puzzle, number) else {
                    self.split = 0;
                    self.accepts_one_split = true;
                    return if needs_catalogue { Ok(None) } else { Err(Error::NoTableFits) };
                };
                compact::split(puzzle, sizes)
            }
        };
        budget.spend(if split.is_some() { WEIGHING_COST } else { 1 });
        let split = split.filter(|split| !is_beaten_by_catalogue(puzzle, split));
        match split.map_or(Err(Obstacle::Unsuited), |split| self.weigh(puzzle, &split, room)) {
            Ok(contents) => {
                budget.spend(if room.has_catalogue(puzzle) { FURTHER_GROUP_COST * MOST_STORED } else { 0 });
                let plan = Plan::with_catalogue(puzzle, contents, room);
                if !needs_catalogue || plan.is_varied(self.split < known::COUNT) {
                    return Ok(Some(plan));
                }
                self.split += 1;
            }
            Err(Obstacle::Unsuited | Obstacle::TooLarge) => self.split += 1,
            Err(Obstacle::Uncounted) => {}
        }
        Ok(None)
    }

    /// Counts the rows of a few more sets, and tells whether there were any to count.
    fn count_rows(&mut self, puzzle: &Puzzle, budget: &mut Budget) -> bool {
        let Some(first) = self.uncounted else { return false };
        let places = Places::of(puzzle);
        let size = first.count_ones() as usize;
        for _ in 0..STEP_SETS {
            let Some(set) = self.uncounted else { break };
            let rows = self.rows.at(size) + places.regions(set, MAX_REGIONS).count() as u32;
            self.rows.put(size, rows);
            self.uncounted = next_set(set, places.all);
        }
        budget.spend(STEP_SETS * places.count() / PLACES_PER_NODE);
        true
    }

    fn weigh(&mut self, puzzle: &Puzzle, split: &Split, room: Room) -> Result<Contents, Obstacle> {
        let mut contents = split.least_contents(puzzle);
        if !contents.suits(puzzle) {
            return Err(Obstacle::Unsuited);
        }
        // Every set has at least one row, so the slow count is needed only if that much fits.
        fit(puzzle, &contents, room)?;
        for group in 0..contents.groups() {
            let size = contents.size_of(group);
            if choose(puzzle.open_cells(), size) > MOST_SETS {
                return Err(Obstacle::TooLarge);
            }
            if contents.regions.at(group) > 1 {
                if self.rows.at(size) == 0 {
                    self.uncounted = Some(first_set(size));
                    return Err(Obstacle::Uncounted);
                }
                contents.rows.put(group, self.rows.at(size));
            }
        }
        let (least, flood) = fit(puzzle, &contents, room)?;
        // One group is exact, and leaves nothing to prune.
        if contents.states > 0 && contents.groups() > 1 {
            let bytes = (room.body - least).min(least / if room.is_top { TOP_SHARE } else { RUNG_SHARE });
            let most = if least > HUGE_TABLE || room.has_catalogue(puzzle) && room.body > HUGE_TABLE {
                MOST_STATES_IF_HUGE
            } else {
                MOST_STATES
            };
            let mut more = (bytes / Automaton::STATE_BYTES).min(most);
            let scratch = |more: usize| flood.max(learning_size(contents.states + more as u32));
            while more * Automaton::STATE_BYTES + scratch(more) > room.build - least {
                more = more * 7 / 8;
            }
            contents.states += more as u32;
        }
        Ok(contents)
    }
}

/// The bytes of the body and of its floods' memory, if the body and its build fit.
fn fit(puzzle: &Puzzle, contents: &Contents, room: Room) -> Result<(usize, usize), Obstacle> {
    let length = contents.body_len(puzzle.open_cells()).filter(|&length| length <= room.body);
    let length = length.filter(|_| contents.rows.iter().all(|&rows| rows <= MAX_ROWS)).ok_or(Obstacle::TooLarge)?;
    let flood = flood_size(puzzle, contents);
    let build = length.checked_add(flood.max(learning_size(contents.states)));
    if build.is_some_and(|build| build <= room.build) { Ok((length, flood)) } else { Err(Obstacle::TooLarge) }
}
