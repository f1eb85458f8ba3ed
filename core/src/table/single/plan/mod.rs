//! Chooses the strongest single-tile table that fits in a budget.

mod compact;
mod known;

use super::automaton::Automaton;
use super::body::{Contents, MAX_GROUPS, MAX_REGIONS};
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::enumerate::places::{MAX_CELLS, NOWHERE, Places};
use crate::enumerate::rank::{MAX_TILES, choose, first_set, next_set};
use crate::puzzle::Puzzle;

/// More states prune a little more, but no longer stay in the cache.
const MOST_STATES: usize = 48_000;

/// A table of more bytes is for searches so deep that twelve times the states repay their cache misses and learning.
const HUGE_TABLE: usize = 256 << 20;

/// The rows of a group with more sets than this take too long to count.
const MOST_SETS: u32 = 1 << 24;

/// The automaton takes up to this fraction of a table. Learning it then takes about as long as the rest of the build.
const AUTOMATON_SHARE: usize = 8;

/// The strongest contents of at most `budget` bytes.
pub(crate) fn strongest(puzzle: Puzzle, budget: usize) -> Option<Contents> {
    let mut planner = Planner::new(puzzle, budget);
    let known = known::splits(&puzzle).find_map(|split| planner.fit(split));
    known.or_else(|| compact::splits(&puzzle).find_map(|split| planner.fit(split)))
}

/// The contents for the letters of [`Plan::with_groups`](crate::Plan::with_groups).
pub(crate) fn with_groups(puzzle: Puzzle, letters: &[u8], budget: usize) -> Result<Contents, Error> {
    let (mut planner, split) = (Planner::new(puzzle, budget), Split::from_letters(letters.iter().copied()));
    if letters.len() != puzzle.cells() || !planner.contents(&split).suits(&puzzle) {
        return Err(Error::BadArgument);
    }
    planner.fit(split).ok_or(Error::NoTableFits)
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
    fn new(puzzle: Puzzle<'a>, budget: usize) -> Self {
        Self { puzzle, places: Places::of(&puzzle), budget, rows: [0; MAX_TILES + 1] }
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

    fn fit(&mut self, split: Split) -> Option<Contents> {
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
        length(&contents).map(|_| contents)
    }

    fn count_rows(&mut self, size: usize) -> u32 {
        if self.rows.at(size) == 0 {
            let sets = core::iter::successors(Some(first_set(size)), |&set| next_set(set, self.places.all));
            self.rows.put(size, sets.map(|set| self.places.regions(set, MAX_REGIONS).count() as u32).sum());
        }
        self.rows.at(size)
    }
}
