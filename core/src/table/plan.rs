//! Chooses the table for a puzzle, a metric and a budget.

use super::header::HEADER_LEN;
use super::single::body::Contents;
use super::{multi, single};
use crate::base::error::Error;
use crate::enumerate::places::MAX_CELLS;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::Metric;

/// The budget of the first table that [`Plan::next`] gives. Each later one has eight times as much.
const FIRST_RUNG: usize = 512 << 10;

/// The table that a [`Builder`](crate::Builder) will make for a puzzle.
///
/// A later release may plan a different table for the same budget.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub(super) puzzle: Puzzle<'a>,
    pub(super) kind: Kind,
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
        let budget = body_budget(&puzzle, budget)?;
        let kind = match metric {
            Metric::Single => single::plan::strongest(puzzle, budget).map(Kind::Single),
            Metric::Multi => multi::Plan::new(&puzzle, budget).map(Kind::Multi),
        };
        Ok(Self { puzzle, kind: kind.ok_or(Error::NoTableFits)? })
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
        let contents = single::plan::with_groups(puzzle, groups, body_budget(&puzzle, budget)?)?;
        Ok(Self { puzzle, kind: Kind::Single(contents) })
    }

    /// The table's length in bytes.
    pub fn table_length(&self) -> usize {
        let body = match &self.kind {
            Kind::Single(contents) => contents.body_len(self.puzzle.open_cells()).unwrap_or(usize::MAX),
            Kind::Multi(plan) => plan.body_len(),
        };
        body.saturating_add(HEADER_LEN)
    }

    /// About how many nodes' worth of work the build takes, to weigh against searching without the table.
    pub fn work(&self) -> u64 {
        match &self.kind {
            Kind::Single(contents) => single::build::work(&self.puzzle, contents),
            Kind::Multi(plan) => plan.work(),
        }
    }
}

/// What a budget leaves for the body.
fn body_budget(puzzle: &Puzzle, budget: usize) -> Result<usize, Error> {
    if puzzle.cells() > MAX_CELLS {
        return Err(Error::TooLarge);
    }
    Ok(budget.min(isize::MAX as usize).saturating_sub(HEADER_LEN))
}
