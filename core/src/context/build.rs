//! A table that is on its way.

use crate::puzzle::grid::Grid;
use crate::table::{Builder, Plan};

/// Names a puzzle that can have tables, whatever its labels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PuzzleKey {
    pub(super) grid: Grid,
    pub(super) goal: u64,
}

/// What a planned table costs and gives.
#[derive(Clone, Copy)]
pub(super) struct Rung {
    pub(super) length: usize,
    pub(super) strength: u64,
    /// The nodes' worth of work that its build takes.
    pub(super) work: u64,
}

impl Rung {
    pub(super) fn of(plan: &Plan) -> Self {
        Self { length: plan.table_length(), strength: plan.strength(), work: plan.work() }
    }

    /// The nodes' worth of this many thousandths of its build.
    pub(super) fn work_of(&self, permille: u32) -> u64 {
        self.work / 1_000 * u64::from(permille)
    }
}

/// It outlives its board, and waits while the context is on other puzzles.
pub(super) struct Build<'a> {
    pub(super) builder: Builder<'a>,
    pub(super) puzzle: PuzzleKey,
    pub(super) rung: Rung,
}

impl Build<'_> {
    pub(super) fn work_left(&self) -> u64 {
        self.rung.work_of(1_000_u32.saturating_sub(self.builder.permille()))
    }
}
