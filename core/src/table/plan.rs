//! What a table will hold, and what it will cost.

use super::checksum::CHECKED_PER_NODE;
use super::header::HEADER_LEN;
use super::room::Room;
use super::{multi, single, strength};
use crate::base::error::Error;
use crate::puzzle::Puzzle;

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
    Single(single::plan::Plan),
    Multi(multi::Plan),
}

impl<'a> Plan<'a> {
    /// Plans a single-tile table with the caller's own groups, for research on their shapes.
    ///
    /// `groups` has a byte for each cell of the goal: `a` to `p` for the group of its tile, and `.` for a blank or a
    /// wall. A group has at most 8 tiles. One in capitals ignores the blank, which makes it smaller and weaker.
    pub fn with_groups(puzzle: Puzzle<'a>, groups: &[u8], budget: usize) -> Result<Self, Error> {
        puzzle.require_whole_goal()?;
        let contents = single::plan::with_groups(&puzzle, groups, Room::new(&puzzle, budget, usize::MAX, true)?)?;
        Ok(Self { puzzle, kind: Kind::Single(single::plan::Plan { contents, further: 0 }) })
    }

    /// The planner gives catalogues only to tables that are too large for a quick test.
    #[cfg(test)]
    pub(crate) fn with_further(mut self, further: usize) -> Self {
        let Kind::Single(plan) = &mut self.kind else { unreachable!() };
        plan.further = further;
        self
    }

    /// The table's length in bytes.
    pub fn table_length(&self) -> usize {
        let body = match &self.kind {
            Kind::Single(plan) => plan.body_len(&self.puzzle),
            Kind::Multi(plan) => Some(plan.body_len()),
        };
        debug_assert!(body.is_some());
        body.map_or(usize::MAX, |body| body + HEADER_LEN)
    }

    /// The [`Table::strength`](crate::Table::strength) that the table will have.
    pub fn strength(&self) -> u64 {
        strength::of(self.table_length(), matches!(&self.kind, Kind::Single(plan) if plan.further > 0))
    }

    /// About how many nodes' worth of work the build takes, to weigh against searching without the table.
    pub fn work(&self) -> u64 {
        let body = match &self.kind {
            Kind::Single(plan) => single::build::work(&self.puzzle, plan),
            Kind::Multi(plan) => plan.work(),
        };
        body + (self.table_length() / CHECKED_PER_NODE) as u64
    }
}
