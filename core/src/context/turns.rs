//! Divides a run between the search and the next table, and hands both to the caller's threads.

use super::building;
use super::item::ContextItem;
use super::job::Split;
use super::work::Task;
use super::workspace::Workspace;
use crate::base::budget::{Budget, Progress};
use crate::base::error::Error;
use crate::explore::Reply;
use crate::schedule::building::Turn;
use crate::solver::Outcome;

/// A solution that did not fit gets this part more than it needs, as the next board's may be longer.
const CAPACITY_SLACK_PART: usize = 8;

/// Works on the session's task until it has an answer, the budget is spent, or there is news for the caller.
pub(super) fn run(workspace: &mut Workspace, budget: &mut Budget) -> Result<Reply, Error> {
    workspace.guard(|workspace| {
        let split = gather(workspace)?;
        let reply = take_turns(workspace, split, budget)?;
        let session = workspace.session()?;
        session.note_mark();
        session.job.is_settled = !matches!(reply.outcome(), Outcome::Paused | Outcome::GaveUp);
        Ok(reply)
    })
}

/// Takes in what the threads did with the last split, and gives that.
fn gather(workspace: &mut Workspace) -> Result<Split, Error> {
    let split = core::mem::take(&mut workspace.session()?.job.split);
    match split {
        Split::None => {}
        Split::Search => workspace.session()?.gather()?,
        Split::Build { permille } => {
            let build = workspace.build();
            let work = build.map_or(0, |build| build.rung.work_of(build.builder.permille().saturating_sub(permille)));
            let nodes = work / (workspace.options.threads() as u64).max(1);
            workspace.session()?.job.turns.charge(Turn::Table, nodes);
        }
    }
    Ok(split)
}

fn take_turns(workspace: &mut Workspace, split: Split, budget: &mut Budget) -> Result<Reply, Error> {
    loop {
        // An answer that is there costs nothing, whoever's turn it is.
        let reply = search(workspace, &mut Budget::new(0))?;
        if reply != Reply::PAUSED {
            return Ok(reply);
        }
        let job = &workspace.session()?.job;
        let allowance = job.allowance();
        if allowance == 0 {
            return Ok(Reply::Status(Outcome::GaveUp));
        }
        if job.turns.left == 0 {
            let funds = building::funds(workspace);
            let pace = building::pace(workspace, &funds);
            workspace.session()?.next_turn(pace, &funds);
        }
        if budget.is_spent() || is_for_threads(workspace, split)? {
            return Ok(Reply::PAUSED);
        }
        let turns = workspace.session()?.job.turns;
        let mut slice = Budget::new(budget.left().min(turns.left).min(allowance));
        let news = match turns.turn {
            Turn::Search => Some(search(workspace, &mut slice)?).filter(|&reply| reply != Reply::PAUSED),
            Turn::Table => {
                let progress = building::work_on_table(workspace, &mut slice)?;
                workspace.session()?.job.turns.charge(Turn::Table, slice.used());
                (progress == Progress::Done).then_some(Reply::PAUSED)
            }
        };
        budget.spend_many(slice.used());
        if let Some(reply) = news {
            return Ok(reply);
        }
    }
}

/// Whether a caller that splits would now get items, so that this thread should not do their work alone.
fn is_for_threads(workspace: &mut Workspace, split: Split) -> Result<bool, Error> {
    if split == Split::None {
        return Ok(false);
    }
    let can_share_build = workspace.build().is_some() && workspace.options.threads > 1;
    let session = workspace.session()?;
    Ok(match session.job.turns.turn {
        Turn::Search => {
            !matches!(session.work.task, Task::Item { .. }) && session.work.team.is_shared(&session.work.solver)
        }
        Turn::Table => can_share_build && split == Split::Search,
    })
}

/// Gives the session the budget, and more room if its solution turns out too long.
fn search(workspace: &mut Workspace, budget: &mut Budget) -> Result<Reply, Error> {
    let session = workspace.session()?;
    let reply = session.search(budget);
    let Some(moves) = session.work.solver.bounds.needed_capacity().filter(|_| reply == Err(Error::MemoryTooSmall))
    else {
        return reply;
    };
    if workspace.make_room(moves.saturating_add(moves / CAPACITY_SLACK_PART))? {
        return Ok(Reply::PAUSED);
    }
    // The first time, the search may still find a shorter one.
    let had_overflowed = core::mem::replace(&mut workspace.session()?.job.has_overflowed, true);
    if had_overflowed { reply } else { Ok(Reply::PAUSED) }
}

/// Hands out the items of the present turn.
pub(super) fn split<'s>(workspace: &'s mut Workspace, mut hand_out: impl FnMut(ContextItem<'s>)) -> Result<(), Error> {
    // A caller may split twice before it runs.
    workspace.guard(gather)?;
    let threads = workspace.options.threads;
    let most_items = workspace.options.most_items()?;
    let permille = workspace.build().filter(|_| !workspace.is_held).map(|build| build.builder.permille());
    let session = workspace.session()?;
    if let Some(permille) = permille.filter(|_| session.job.turns.turn == Turn::Table) {
        if threads > 1 {
            session.job.split = Split::Build { permille };
            let items = workspace.memory.build.iter_mut().flat_map(|build| build.builder.split(most_items));
            items.for_each(|item| hand_out(ContextItem::build(item)));
        }
        return Ok(());
    }
    if threads == 0 {
        return Ok(());
    }
    session.job.split = Split::Search;
    let has_lead = workspace.guard(|workspace| {
        let session = workspace.session()?;
        let mark = match session.work.task {
            Task::Solve => session.job.mark,
            Task::Ask(_) => None,
            Task::Item { .. } => return Ok(false),
        };
        session.work.team.split(&mut session.work.solver, mark, session.problem.spare_board())
    })?;
    let work = &mut workspace.session()?.work;
    let (members, lead_run) = work.team.busy_members();
    if has_lead {
        hand_out(ContextItem::lead(&mut work.solver, lead_run));
    }
    members.for_each(|member| hand_out(ContextItem::member(member)));
    Ok(())
}
