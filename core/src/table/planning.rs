//! Chooses the table for a puzzle and a metric: the strongest in a budget, or the next of a ladder in bounded steps.

use super::builder::Builder;
use super::header::HEADER_LEN;
use super::plan::{Kind, Plan};
use super::room::Room;
use super::{multi, single, strength};
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::Metric;

/// The most bytes of a ladder's first table.
const FIRST_SINGLE_RUNG: usize = 768 << 10;
const FIRST_MULTI_RUNG: usize = 512 << 10;

/// Each rung has so many times the bytes of the last. The single-tile rungs then hold the 15-puzzle's known splits.
const RUNG_GROWTH: usize = 8;

/// A table is worth building only if it is more than so many times as strong as the one in use.
const LEAST_GAIN: u64 = 2;

impl<'a> Plan<'a> {
    /// Plans the strongest table of at most `budget` bytes, everything included.
    ///
    /// It counts the rows of the tables that it weighs, which takes about a hundredth of the time of building one.
    /// A grid of more than 64 cells is [`Error::TooLarge`]; [`Error::NoTableFits`] means that the budget is too small,
    /// or that more than 8 tiles are identical. A partial goal is [`Error::BadArgument`]: a table is for a whole one.
    pub fn new(puzzle: Puzzle<'a>, metric: Metric, budget: usize) -> Result<Self, Error> {
        puzzle.require_whole_goal()?;
        Planning::strongest(metric, budget).finish(puzzle)
    }
}

/// A [`Plan`] without its puzzle.
#[derive(Clone, Copy)]
pub(crate) struct Blueprint(Kind);

impl Blueprint {
    /// `puzzle` is the one that was planned for, or a copy of it.
    pub(crate) fn plan<'a>(&self, puzzle: Puzzle<'a>) -> Plan<'a> {
        Plan { puzzle, kind: self.0 }
    }
}

/// It borrows nothing, and is given the same puzzle at every run.
pub(crate) struct Planning {
    /// Of the table in use, or 0.
    current_strength: u64,
    /// The most bytes for the table, and for the table together with its builder's memory.
    table_bytes: usize,
    build_bytes: usize,
    rung: usize,
    /// The most bytes of the table being planned: the rung's, or fewer once a builder has proved too large.
    length: usize,
    planner: Planner,
}

#[allow(clippy::large_enum_variant, reason = "there is no heap to box it in")]
enum Planner {
    Single(single::plan::Planner),
    Multi(multi::Planner),
}

impl Planning {
    /// Plans the lowest rung that is well above a table of `current_strength`, which is 0 for none. The table has at
    /// most `table_bytes`, and at most `build_bytes` together with its builder's memory.
    pub(crate) fn after(metric: Metric, current_strength: u64, table_bytes: usize, build_bytes: usize) -> Self {
        let (rung, planner) = match metric {
            Metric::Single => (FIRST_SINGLE_RUNG, Planner::Single(single::plan::Planner::default())),
            Metric::Multi => (FIRST_MULTI_RUNG, Planner::Multi(multi::Planner::START)),
        };
        let table_bytes = table_bytes.min(build_bytes);
        Self { current_strength, table_bytes, build_bytes, rung, length: rung.min(table_bytes), planner }
    }

    /// Plans the strongest table of at most `table_bytes`.
    fn strongest(metric: Metric, table_bytes: usize) -> Self {
        Self { rung: table_bytes, length: table_bytes, ..Self::after(metric, 0, table_bytes, usize::MAX) }
    }

    fn is_gain(&self, strength: u64) -> bool {
        strength / LEAST_GAIN > self.current_strength
    }

    /// The next table, or None if the budget ran out. [`Error::NoTableFits`] means that the top is reached.
    pub(crate) fn run(&mut self, puzzle: Puzzle, budget: &mut Budget) -> Result<Option<Blueprint>, Error> {
        while !budget.is_spent() {
            let is_top = self.rung >= self.table_bytes;
            let room = Room::new(&puzzle, self.length, self.build_bytes, is_top)?;
            let has_catalogue = matches!(self.planner, Planner::Single(_)) && room.has_catalogue(&puzzle);
            let may_gain = self.is_gain(strength::of(self.length, has_catalogue));
            let planned = match &mut self.planner {
                _ if !may_gain || self.length / 2 <= HEADER_LEN => Err(Error::NoTableFits),
                Planner::Single(planner) => planner.step(&puzzle, room, budget).map(|plan| plan.map(Kind::Single)),
                Planner::Multi(planner) => planner.step(&puzzle, room.body, budget).map(|plan| plan.map(Kind::Multi)),
            };
            let plan = match planned {
                Ok(None) => continue,
                Ok(Some(kind)) => Some(Plan { puzzle, kind }),
                Err(Error::NoTableFits) => None,
                Err(error) => return Err(error),
            };
            match plan.filter(|plan| self.is_gain(plan.strength())) {
                Some(plan) if plan.table_length().saturating_add(Builder::size(&plan)) <= self.build_bytes => {
                    return Ok(Some(Blueprint(plan.kind)));
                }
                // Its builder does not fit, so a table that is an eighth smaller is tried.
                Some(plan) => self.length = plan.table_length() / 8 * 7,
                None if is_top => return Err(Error::NoTableFits),
                None => {
                    self.rung = self.rung.saturating_mul(RUNG_GROWTH);
                    self.length = self.rung.min(self.table_bytes);
                }
            }
            match &mut self.planner {
                Planner::Single(planner) => planner.restart(),
                Planner::Multi(planner) => *planner = multi::Planner::START,
            }
        }
        Ok(None)
    }

    /// Plans in one go.
    fn finish<'a>(&mut self, puzzle: Puzzle<'a>) -> Result<Plan<'a>, Error> {
        Ok(self.run(puzzle, &mut Budget::new(u64::MAX))?.ok_or(Error::Internal)?.plan(puzzle))
    }
}
