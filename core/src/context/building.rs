//! Plans and builds the present puzzle's next table, and tells the caller about tables.

use super::build::{Build, Rung};
use super::ladder::Next;
use super::options::ContextInfo;
use super::workspace::Workspace;
use crate::base::arena::Arena;
use crate::base::budget::{Budget, Progress};
use crate::base::error::Error;
use crate::schedule::building::{Funds, NextTable, Pace};
use crate::table::{Blueprint, Builder, Planning, SMALL_PUZZLE};

/// The table that [`ContextInfo::full_size`] has room for, unless the options have a budget.
const USUAL_BUDGET: usize = 256 << 20;

/// A table, its builder's memory and the table before it take up to this many quarters of the budget.
const BUDGET_QUARTERS: usize = 9;

/// With a table, the batches of one thread's search take about this much more; and with a catalogue, this much.
const BATCH_BYTES: usize = 2 << 20;
const CATALOGUE_BATCH_BYTES: usize = 16 << 20;

/// The plain search with a table takes up to this much more than without.
const PLAIN_TABLE_BYTES: usize = 8 << 10;

/// What the present puzzle has paid towards its next table.
pub(super) fn funds(workspace: &Workspace) -> Funds {
    let saved = workspace.ladder.account().map_or(0, |account| account.saved);
    let Some(session) = &workspace.memory.session else {
        return Funds { saved, expected: 0, horizon: None, is_game: false };
    };
    let job = &session.job;
    let earned = session.earnings(workspace.most_table_bytes()).running;
    let expected = earned.saturating_add(job.nodes_ahead).saturating_add(job.nodes_restored);
    Funds { saved, expected, horizon: job.horizon(), is_game: job.is_game }
}

/// How much of the time that table deserves.
pub(super) fn pace(workspace: &Workspace, funds: &Funds) -> Pace {
    let reads_tables = workspace.memory.session.as_ref().is_some_and(|session| session.work.reads_tables);
    let account = workspace.ladder.account().filter(|account| !account.is_at_top());
    let Some(account) = account.filter(|_| reads_tables && !workspace.is_held) else { return Pace::None };
    let table = match (workspace.build(), &workspace.ladder.next) {
        (Some(build), _) => NextTable::Begun { work_left: build.work_left() },
        (None, Next::Planned(_, rung)) => NextTable::Planned { work: rung.work },
        (None, Next::Unplanned | Next::Planning(_)) => NextTable::Unplanned,
    };
    funds.pace(table, account.price)
}

/// Works on the next table. It is done for now when there is news for the caller: a build has begun or ended, or has
/// work for threads.
pub(super) fn work_on_table(workspace: &mut Workspace, budget: &mut Budget) -> Result<Progress, Error> {
    if workspace.build().is_some() {
        return go_on_building(workspace, budget);
    }
    let spec = workspace.session()?.work.spec;
    match &mut workspace.ladder.next {
        Next::Unplanned => {
            let strength = spec.table.map_or(0, |table| table.strength());
            let most_bytes = workspace.options.table_budget.unwrap_or(usize::MAX);
            let planning = Planning::after(spec.metric, strength, most_bytes, room_for_tables(workspace)?);
            workspace.ladder.next = Next::Planning(planning);
        }
        Next::Planning(planning) => {
            let next = match planning.run(spec.puzzle, budget) {
                Ok(None) => return Ok(Progress::Paused),
                Ok(Some(blueprint)) => Some((blueprint, Rung::of(&blueprint.plan(spec.puzzle)))),
                Err(Error::NoTableFits | Error::TooLarge) => None,
                Err(error) => return Err(error),
            };
            workspace.ladder.plan(next);
            workspace.session()?.job.turns.end();
        }
        &mut Next::Planned(blueprint, rung) => return begin_build(workspace, &blueprint, rung),
    }
    Ok(Progress::Paused)
}

/// The most bytes that tables and a build may take from the work.
fn room_for_tables(workspace: &mut Workspace) -> Result<usize, Error> {
    let (length, shared) = (workspace.memory.len(), workspace.memory.shared_len());
    let threads = workspace.options.threads();
    let session = workspace.session()?;
    let (needs, open_cells) = (session.work.needs, session.work.spec.puzzle.open_cells());
    let plain = needs.least.saturating_add(needs.least / 2).saturating_add(PLAIN_TABLE_BYTES);
    // A small buffer does without batches, since a stronger table gains more.
    let batches = if open_cells > SMALL_PUZZLE { CATALOGUE_BATCH_BYTES } else { BATCH_BYTES };
    let batched = needs.fast.saturating_add(batches).saturating_mul(threads).min(length / 4);
    let for_work = plain.max(batched).max(length / 8);
    // The builder has a copy of the puzzle.
    Ok(shared.saturating_sub(for_work).saturating_sub(session.problem.puzzle_size()))
}

fn begin_build(workspace: &mut Workspace, blueprint: &Blueprint, rung: Rung) -> Result<Progress, Error> {
    let room = room_for_tables(workspace)?;
    let scratch = Builder::size(&blueprint.plan(workspace.session()?.work.spec.puzzle));
    let wanted = scratch.saturating_add(rung.length);
    workspace.ladder.next = Next::Unplanned;
    // The work may have grown since the plan was made.
    let Some(puzzle) = workspace.ladder.puzzle().filter(|_| wanted <= room) else { return Ok(Progress::Paused) };

    let evicted = workspace.evict()?;
    if let Some(other) = &workspace.memory.build {
        workspace.ladder.forget_build(other.puzzle);
    }
    workspace.memory.drop_build();
    if workspace.memory.held().saturating_add(wanted) > room {
        workspace.clear_tables();
    }
    let problem = &evicted.problem;
    workspace.memory.place_build(scratch.saturating_add(problem.puzzle_size()), rung.length, |scratch, table| {
        let mut arena = Arena::new(scratch);
        let plan = blueprint.plan(problem.puzzle(&mut arena)?);
        Ok(Build { builder: Builder::new(arena.take(arena.spare()), &plan, table)?, puzzle, rung })
    })?;
    workspace.place(evicted).map(|()| Progress::Done)
}

fn go_on_building(workspace: &mut Workspace, budget: &mut Budget) -> Result<Progress, Error> {
    let Some(Build { builder, .. }) = &mut workspace.memory.build else { return Ok(Progress::Done) };
    if builder.work(budget) == Progress::Paused {
        return Ok(if budget.is_spent() { Progress::Paused } else { Progress::Done });
    }
    builder.check().inspect_err(|_| workspace.memory.drop_build())?;
    if let Some(account) = workspace.ladder.account_mut() {
        account.table = workspace.memory.keep_table();
    }
    workspace.rearrange().map(|()| Progress::Done)
}

pub(super) fn describe(workspace: &Workspace) -> ContextInfo {
    let Workspace { memory, ladder, options, .. } = workspace;
    let work = memory.session.as_ref().map(|session| &session.work);
    let table = work.and_then(|work| work.spec.table);
    let build = workspace.build();
    let worth_loading = ladder.account().map_or(0, |_| funds(workspace).worth_loading());
    let worth_loading = usize::try_from(worth_loading).unwrap_or(usize::MAX);

    let table_budget = ladder.account().map_or(0, |_| options.table_budget.unwrap_or(USUAL_BUDGET));
    let for_tables = (table_budget / 4).saturating_mul(BUDGET_QUARTERS);
    let for_problem = memory.len() - memory.shared_len();
    let full_size = work.map_or(0, |work| work.needs.full.saturating_add(for_problem).saturating_add(for_tables));
    // The slack saves a new buffer for each slightly larger puzzle.
    let advised_size = if full_size > memory.len() { full_size.saturating_add(full_size / 4) } else { 0 };
    ContextInfo {
        table_key: ladder.puzzle().map(|puzzle| puzzle.goal),
        table_length: table.map_or(0, |table| table.bytes().len()),
        table_strength: table.map_or(0, |table| table.strength()),
        built_length: ladder.account().and_then(|account| account.table).map_or(0, |table| table.length),
        worth_loading: worth_loading.min(options.table_budget.unwrap_or(usize::MAX)),
        building_length: build.map_or(0, |build| build.rung.length),
        building_permille: build.map_or(0, |build| build.builder.permille()),
        bound_millionths: work.and_then(|work| work.team.millionths()),
        full_size,
        advised_size: advised_size.max(workspace.size_after_refusal),
    }
}
