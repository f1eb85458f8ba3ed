//! Plans, builds and takes in tables, when the ladder says so.

use super::job::{Stage, Turn};
use super::ladder::{self, Next, Pace, Prospect, Rung};
use super::work::Question;
use super::{Context, ContextInfo};
use crate::base::arena::Arena;
use crate::base::budget::{Budget, Progress};
use crate::base::error::Error;
use crate::search::Room;
use crate::table::{Blueprint, Builder, Limits, Planning, SMALL_PUZZLE, Table};

/// The table that [`ContextInfo::full_size`] has room for, unless the options have a budget.
const USUAL_BUDGET: usize = 256 << 20;

/// Without a deadline, a board is expected to get so many times the nodes that it has had.
const PATIENCE: u64 = 8;

impl<'a> Context<'a> {
    /// Lends the context a stored table, in place of the last one that was lent; or takes that back.
    ///
    /// It serves every board of its puzzle, under any labels, until the context has built a larger one. A table for
    /// the other metric is [`Error::TableMismatch`].
    pub fn use_table(&mut self, table: Option<Table<'a>>) -> Result<(), Error> {
        if table.is_some_and(|table| table.metric() != self.options.metric) {
            return Err(Error::TableMismatch);
        }
        let old = core::mem::replace(&mut self.lent, table);
        let Some(work) = &self.memory.work else { return Ok(()) };
        let is_old_in_use =
            old.zip(work.request.table).is_some_and(|(old, used)| core::ptr::eq(old.bytes(), used.bytes()));
        self.has_unused_table |= table.is_some_and(|table| table.bytes().len() > self.table_length());
        let must_move = is_old_in_use || self.job.stage == Stage::NoBoard;
        // Whatever happens, the old table is the caller's again.
        self.guard(if must_move { Self::rearrange } else { Self::take_in_table })
            .inspect_err(|_| self.memory.work = None)
    }

    /// Moves to a table that was lent, unless the best solution is too long to outlive its solver.
    pub(super) fn take_in_table(&mut self) -> Result<(), Error> {
        if self.has_unused_table && self.can_keep_solution() { self.rearrange() } else { Ok(()) }
    }

    fn can_keep_solution(&self) -> bool {
        let kept = self.memory.problem.as_ref().map_or(0, |problem| problem.kept.len());
        self.moves().is_none_or(|moves| moves.len() <= kept)
    }

    /// Stops or resumes all work on tables, as while another context builds the one that this one will be lent.
    pub fn hold_tables(&mut self, is_held: bool) {
        self.is_held = is_held;
        self.job.end_turn();
        self.job.turn = Turn::Search;
    }

    /// The largest table that the context has built for the last board's puzzle, to be stored.
    pub fn table(&self) -> Option<Table<'_>> {
        self.ladder.account()?.table?.open(self.memory.tables().ok()?).ok()
    }

    /// What a caller needs to know to keep a store of tables, and to size the buffer.
    pub fn info(&self) -> ContextInfo {
        let (account, budget) = (self.ladder.account(), self.options.table_budget);
        let tables = if account.is_some() { (budget.unwrap_or(USUAL_BUDGET) / 4).saturating_mul(9) } else { 0 };
        let work = self.memory.work.as_ref().map_or(0, |work| work.full_size);
        let worth_loading = usize::try_from(self.ladder.worth_loading(&self.prospect())).unwrap_or(usize::MAX);
        ContextInfo {
            table_key: account.and_then(|account| account.puzzle).map(|(_, key)| key),
            table_length: self.table_length(),
            built_length: account.and_then(|account| account.table).map_or(0, |table| table.length),
            worth_loading: worth_loading.min(budget.unwrap_or(usize::MAX)),
            building_length: self.ladder.build().map_or(0, |rung| rung.length),
            building_permille: self.permille(),
            bound_millionths: self.memory.work.as_ref().and_then(|work| work.team.millionths()),
            full_size: (self.memory.len() - self.memory.shared_len()).saturating_add(work).saturating_add(tables),
        }
    }

    pub(super) fn table_length(&self) -> usize {
        self.memory.work.as_ref().and_then(|work| work.request.table).map_or(0, |table| table.bytes().len())
    }

    pub(super) fn permille(&self) -> u32 {
        self.ladder.build().and(self.memory.builder.as_ref()).map_or(0, Builder::permille)
    }

    /// The most bytes that tables and a build may take from the work.
    fn limits(&self) -> Limits {
        let searching = self.memory.work.as_ref().map_or(0, |work| {
            let (least, fast) = (work.request.size(Room::Least), work.request.measure(Room::Full));
            // A search with a table is fastest with about so much more, which a small buffer does without.
            let more = if work.request.puzzle.open_cells() > SMALL_PUZZLE { 8 << 20 } else { 2 << 20 };
            let fast = fast.saturating_add(more).saturating_mul(self.options.threads()).min(self.memory.len() / 4);
            (least + least / 2 + (8 << 10)).max(fast)
        });
        let puzzle = self.memory.problem.as_ref().map_or(0, |problem| problem.puzzle_size());
        let kept = searching.max(self.memory.len() / 8).saturating_add(2 * puzzle);
        let build = self.memory.shared_len().saturating_sub(kept);
        Limits { current: self.table_length(), table: self.options.table_budget.unwrap_or(usize::MAX), build }
    }

    pub(super) fn prospect(&self) -> Prospect {
        let (job, horizon) = (&self.job, self.job.horizon());
        let stake = self.memory.work.as_ref().filter(|_| self.ladder.account().is_some()).map_or(0, |work| {
            let solving = &work.solver.solving;
            if job.question != Question::Solution {
                return job.searched;
            }
            let forecast = if self.options.shortest_only {
                0
            } else {
                solving.schedule.forecast(solving.bounds_left().saturating_sub(1))
            };
            let left = horizon.unwrap_or(PATIENCE.saturating_mul(job.searched));
            let most_bytes = self.options.table_budget.unwrap_or(usize::MAX).min(self.memory.len() / 2);
            // The next iteration is half certain: it may be the last, which ends early.
            let stake = job.searched.saturating_add(solving.schedule.forecast(1) / 2);
            let is_worth = ladder::is_worth_tables(solving.puzzle.open_cells(), forecast, left, most_bytes);
            if is_worth && solving.can_prove() { stake } else { 0 }
        });
        Prospect { stake: stake.saturating_add(job.ahead).saturating_add(job.restored), horizon, is_game: job.is_game }
    }

    pub(super) fn pace(&self) -> Pace {
        if self.is_held || self.ladder.is_at_top() || !self.can_keep_solution() {
            return Pace::None;
        }
        self.ladder.pace(&self.prospect(), self.permille())
    }

    /// Works on the next table. It is done for now when there is something new for the caller: a build has begun or
    /// ended, or has work for threads.
    pub(super) fn tend(&mut self, budget: &mut Budget) -> Result<Progress, Error> {
        if let Some(rung) = self.ladder.build() {
            let builder = self.memory.builder.as_mut().ok_or(Error::Internal)?;
            if builder.work(budget) == Progress::Done {
                builder.check()?;
                let table = self.memory.keep_table(rung.length)?;
                self.ladder.building = None;
                self.ladder.account_mut().ok_or(Error::Internal)?.table = Some(table);
                self.rearrange()?;
            }
            return Ok(if budget.is_spent() && self.ladder.build().is_some() {
                Progress::Paused
            } else {
                Progress::Done
            });
        }
        let puzzle = self.memory.work.as_ref().ok_or(Error::Internal)?.request.puzzle;
        match &mut self.ladder.next {
            Next::Unplanned => self.ladder.next = Next::Planning(Planning::new(self.options.metric, self.limits())),
            Next::Planning(planning) => match planning.run(puzzle, budget) {
                Ok(None) => {}
                Ok(Some(blueprint)) => {
                    let plan = blueprint.plan(puzzle);
                    self.ladder.plan(Some((blueprint, Rung { length: plan.table_length(), work: plan.work() })));
                    self.job.end_turn();
                }
                Err(Error::NoTableFits | Error::TooLarge) => {
                    self.ladder.plan(None);
                    self.job.end_turn();
                }
                Err(error) => return Err(error),
            },
            &mut Next::Planned(blueprint, rung) => return self.begin_build(&blueprint, rung).map(|()| Progress::Done),
        }
        Ok(Progress::Paused)
    }

    fn begin_build(&mut self, blueprint: &Blueprint, rung: Rung) -> Result<(), Error> {
        let work = self.memory.work.as_ref().ok_or(Error::Internal)?;
        let puzzle_size = self.memory.problem.as_ref().ok_or(Error::Internal)?.puzzle_size();
        let scratch = Builder::size(&blueprint.plan(work.request.puzzle)).saturating_add(puzzle_size);
        let room = self.limits().build.saturating_add(puzzle_size);
        let known = self.known()?;
        self.memory.drop_builder();
        if self.memory.held().saturating_add(scratch).saturating_add(rung.length) > room {
            self.clear_tables();
        }
        self.memory.place_builder((scratch, rung.length), |problem, scratch, table| {
            let mut arena = Arena::new(scratch);
            let puzzle = problem.puzzle(&mut arena)?;
            Builder::new(arena.take(arena.spare()), &blueprint.plan(puzzle), table)
        })?;
        self.ladder.begin(rung);
        self.arrange()?;
        self.resume(known)
    }

    pub(super) fn clear_tables(&mut self) {
        self.memory.clear_tables();
        self.ladder.forget_tables();
    }
}
