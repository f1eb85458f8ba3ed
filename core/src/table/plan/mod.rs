//! Chooses the strongest table that fits in a budget.

mod compact;
mod known;

use super::automaton::Automaton;
use super::body::{Contents, MAX_GROUPS, MAX_REGIONS};
use super::header::HEADER_LEN;
use super::places::{MAX_CELLS, NOWHERE, Places};
use super::rank::{MAX_TILES, choose, first_set, next_set};
use crate::error::Error;
use crate::grid::Metric;
use crate::multi;
use crate::puzzle::Puzzle;
use crate::slices::Access;

/// More states prune a little more, but no longer stay in the cache.
const MOST_STATES: usize = 48_000;

/// A table of more bytes is for searches so deep that twelve times the states repay their cache misses and learning.
const HUGE_TABLE: usize = 256 << 20;

/// The budget of the first table that [`Plan::next`] gives. Each later one has eight times as much.
const FIRST_RUNG: usize = 512 << 10;

/// The rows of a group with more sets than this take too long to count.
const MOST_SETS: u32 = 1 << 24;

/// The automaton takes up to this fraction of a table. Learning it then takes about as long as the rest of the build.
const AUTOMATON_SHARE: usize = 8;

/// The table that a [`Builder`](crate::Builder) will make for a puzzle.
///
/// A later release may plan a different table for the same budget.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub(super) puzzle: Puzzle<'a>,
    pub(super) kind: Kind,
    body_len: usize,
}

#[derive(Clone, Copy)]
#[allow(clippy::large_enum_variant, reason = "there is no heap to box it in")]
pub(super) enum Kind {
    Single(Contents),
    Multi(multi::Plan),
}

impl<'a> Plan<'a> {
    /// Plans the strongest table of at most `budget` bytes, everything included.
    ///
    /// It counts the rows of the tables that it weighs, which takes about a thousandth of the time of building one.
    /// A grid of more than 64 cells is [`Error::TooLarge`]; [`Error::NoTableFits`] means that the budget is too small,
    /// or that more than 8 tiles are identical.
    pub fn new(puzzle: Puzzle<'a>, metric: Metric, budget: usize) -> Result<Self, Error> {
        let mut planner = Planner::new(puzzle, budget)?;
        match metric {
            Metric::Single => known::splits(&puzzle)
                .find_map(|split| planner.fit(split))
                .or_else(|| compact::splits(&puzzle).find_map(|split| planner.fit(split))),
            Metric::Multi => multi::Plan::new(&puzzle, planner.budget).map(|plan| Self {
                puzzle,
                kind: Kind::Multi(plan),
                body_len: plan.body_len(),
            }),
        }
        .ok_or(Error::NoTableFits)
    }

    /// Plans the next table, within `budget`, for a caller whose table has `current_length` bytes (0 for none).
    ///
    /// A caller that does not know how much it will search can climb these plans, building each once it has searched
    /// for as many nodes as the plan's [`work`](Self::work). [`Error::NoTableFits`] means the top is reached.
    pub fn next(puzzle: Puzzle<'a>, metric: Metric, budget: usize, current_length: usize) -> Result<Self, Error> {
        let mut rung = FIRST_RUNG;
        loop {
            if rung > current_length || rung >= budget {
                match Self::new(puzzle, metric, rung.min(budget)) {
                    Ok(plan) if plan.table_length() / 2 > current_length => return Ok(plan),
                    Ok(_) | Err(Error::NoTableFits) => {}
                    Err(error) => return Err(error),
                }
            }
            if rung >= budget {
                return Err(Error::NoTableFits);
            }
            rung = rung.saturating_mul(8);
        }
    }

    /// Plans a single-tile table with the caller's own groups, for research on their shapes.
    ///
    /// `groups` has a byte for each cell of the goal: `a` to `p` for the group of its tile, and `.` for a blank or a
    /// wall. A group has at most 8 tiles. One in capitals ignores the blank, which makes it smaller and weaker.
    pub fn with_groups(puzzle: Puzzle<'a>, groups: &[u8], budget: usize) -> Result<Self, Error> {
        let mut planner = Planner::new(puzzle, budget)?;
        let split = Split::from_letters(groups.iter().copied());
        if groups.len() != puzzle.cells() || !planner.contents(&split).suits(&puzzle) {
            return Err(Error::BadArgument);
        }
        planner.fit(split).ok_or(Error::NoTableFits)
    }

    /// The table's length in bytes.
    pub fn table_length(&self) -> usize {
        HEADER_LEN + self.body_len
    }

    /// About how many nodes' worth of work the build takes, to weigh against searching without the table.
    pub fn work(&self) -> u64 {
        match &self.kind {
            Kind::Single(contents) => super::build::work(&self.puzzle, contents),
            Kind::Multi(plan) => plan.work(),
        }
    }
}

/// A division of the tiles into groups.
struct Split {
    group_of: [u8; MAX_CELLS],
    /// A bit for each group that ignores the blank.
    blind: u16,
}

impl Split {
    const EMPTY: Self = Self { group_of: [NOWHERE; MAX_CELLS], blind: 0 };

    fn from_letters(letters: impl Iterator<Item = u8>) -> Self {
        let mut split = Self::EMPTY;
        for (group, letter) in split.group_of.iter_mut().zip(letters).filter(|(_, letter)| *letter != b'.') {
            *group = letter.to_ascii_lowercase().wrapping_sub(b'a').min(MAX_GROUPS as u8);
            split.blind |= u16::from(letter.is_ascii_uppercase()).wrapping_shl((*group).into());
        }
        split
    }
}

/// Weighs splits against the budget.
struct Planner<'a> {
    puzzle: Puzzle<'a>,
    places: Places,
    /// For the body.
    budget: usize,
    /// The rows of a group that knows the blank, by its size; zero until counted.
    rows: [u32; MAX_TILES + 1],
}

impl<'a> Planner<'a> {
    fn new(puzzle: Puzzle<'a>, budget: usize) -> Result<Self, Error> {
        if puzzle.cells() > MAX_CELLS {
            return Err(Error::TooLarge);
        }
        let budget = budget.min(isize::MAX as usize).saturating_sub(HEADER_LEN);
        Ok(Self { puzzle, places: Places::of(&puzzle), budget, rows: [0; MAX_TILES + 1] })
    }

    /// The split's contents before their rows are counted, with the least automaton: one that refuses undoing a move.
    fn contents(&self, split: &Split) -> Contents {
        let one_blank = self.puzzle.blanks() == 1;
        let states = if one_blank { 5 * self.places.count() as u32 } else { 0 };
        let mut contents =
            Contents { group_of: split.group_of, regions: [0; MAX_GROUPS], rows: [0; MAX_GROUPS], states };
        for group in 0..MAX_GROUPS {
            let size = contents.size_of(group);
            if size > 0 {
                contents.regions.put(group, if one_blank && split.blind >> group & 1 == 0 { MAX_REGIONS } else { 1 });
                contents.rows.put(group, choose(self.places.count(), size));
            }
        }
        contents
    }

    fn fit(&mut self, split: Split) -> Option<Plan<'a>> {
        let (places, budget) = (self.places.count(), self.budget);
        let mut contents = Some(self.contents(&split)).filter(|contents| contents.suits(&self.puzzle))?;
        // Every set has at least one row, so the slow count is needed only if that much fits.
        let length = |contents: &Contents| contents.body_len(places).filter(|&length| length <= budget);
        length(&contents)?;
        for group in 0..contents.groups() {
            let size = contents.size_of(group);
            if choose(places, size) > MOST_SETS {
                return None;
            }
            if contents.regions.at(group) > 1 {
                contents.rows.put(group, self.count_rows(size));
            }
        }
        let least = length(&contents)?;
        // One group is exact, and leaves nothing to prune.
        if contents.states > 0 && contents.groups() > 1 {
            let bytes = (budget - least).min(least / AUTOMATON_SHARE);
            let most = if least > HUGE_TABLE { 12 * MOST_STATES } else { MOST_STATES };
            contents.states += (bytes / Automaton::STATE_BYTES).min(most) as u32;
        }
        Some(Plan { puzzle: self.puzzle, kind: Kind::Single(contents), body_len: length(&contents)? })
    }

    fn count_rows(&mut self, size: usize) -> u32 {
        if self.rows.at(size) == 0 {
            let sets = core::iter::successors(Some(first_set(size)), |&set| next_set(set, self.places.all));
            self.rows.put(size, sets.map(|set| self.places.regions(set, MAX_REGIONS).count() as u32).sum());
        }
        self.rows.at(size)
    }
}
