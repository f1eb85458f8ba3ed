//! Gives one context what the library cannot have: memory, a clock, idle cores and the shared tables.
//!
//! Most boards of a batch take microseconds. Such a board gets one slice, and pays for no lock, allocation or split.

mod context;
mod questions;
mod sharing;
mod task;

pub use task::Task;

use crate::clock::{Clock, microseconds};
use crate::error::{Error::Buffer, Result};
use crate::host::Host;
use crate::memory;
use crate::tables::suits;
use context::OwnedContext;
use sharing::Sharing;
use std::sync::Arc;
use std::time::Duration;
use taquin_core::{Context, ContextInfo, Error, Goal, Label, Move, Outcome};

/// A buffer that starts nearly any board, which then tells how much it can use.
const FIRST_BUFFER: usize = 16 << 20;

/// The threads on one board meet after so many slices each.
const SLICES_PER_ITEM: u64 = 4;

/// Easy boards look for a new table after so many nodes between them, which is a fraction of any table's cost.
const NODES_PER_LOOK: u64 = 16_384;

/// The search spent on a board, without loading and building tables.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    /// The nodes generated, on all threads.
    pub nodes: u64,
    /// By the wall clock.
    pub time: Duration,
}

/// Answers questions about one board at a time, and keeps its memory from board to board.
///
/// A question gives [`Outcome::GaveUp`] when its clock runs out or the host is cancelled, and what it found still
/// stands. Asking again goes on from there.
pub struct Searcher {
    host: Arc<Host>,
    context: Option<OwnedContext>,
    /// The length that the buffer was asked to have.
    asked: usize,
    /// The last board's.
    grid: (u16, u16),
    goal: Vec<Label>,
    sharing: Sharing,
    nodes_since_look: u64,
    work: Work,
    best_moves: questions::BestMoves,
}

/// The state of the work on the present board.
#[derive(Default)]
struct Work {
    is_started: bool,
    is_saved: bool,
    has_node_limit: bool,
    /// Whether the search for a solution has had its share of the time for grading.
    is_grading: bool,
    /// Whether the present question has outlasted a slice.
    is_long: bool,
    cost: Cost,
}

impl Searcher {
    /// It takes no memory until it starts a board.
    pub fn new(host: Arc<Host>) -> Self {
        Self {
            host,
            context: None,
            asked: FIRST_BUFFER,
            grid: (0, 0),
            goal: Vec::new(),
            sharing: Sharing::default(),
            nodes_since_look: 0,
            work: Work::default(),
            best_moves: questions::BestMoves::default(),
        }
    }

    /// The host that it works for.
    pub fn host(&self) -> &Arc<Host> {
        &self.host
    }

    /// Goes on with the same board in a forked child, under a host with the same settings and
    /// [tables for the child](crate::Tables::for_child). The parent's host is leaked, since its threads are gone.
    pub fn move_to_child(&mut self, host: Arc<Host>) {
        std::mem::forget(std::mem::replace(&mut self.host, host));
        self.sharing.leave();
    }

    /// Drops the last board and takes this one, without search.
    pub fn start(&mut self, task: &Task) -> Result<()> {
        self.work = Work::default();
        self.best_moves.clear();
        self.sharing.release();
        let is_same_goal = self.grid == (task.width, task.height) && task.options.goal == Some(&self.goal);
        let started = match &mut self.context {
            Some(context) if is_same_goal && task.solutions.is_empty() => task.start_in(context),
            _ => Err(Error::MemoryTooSmall),
        };
        match started {
            Err(Error::MemoryTooSmall) => self.start_puzzle(task)?,
            started => started?,
        }
        self.sharing.visit(&self.host, task.is_one_off);
        self.work.is_started = true;
        self.work.is_saved = task.is_saved;
        self.work.has_node_limit = task.options.node_limit.is_some();
        Ok(())
    }

    /// Starts a board that may need another buffer and other tables than the last.
    fn start_puzzle(&mut self, task: &Task) -> Result<()> {
        // No board has this grid, so after a failure the next one comes here again.
        self.grid = (0, 0);
        let grid = (task.width, task.height);
        let info = self.start_in_fitting_buffer(task)?;
        self.goal.clear();
        self.goal.extend(task.options.goal.unwrap_or(task.board));
        if task.options.goal.is_none() {
            Goal::BlankLast.arrange(task.width, task.height, task.board, &mut self.goal)?;
        }
        // A table may be for the puzzle and yet not be in use.
        if let Some(table) = self.host.settings.table.as_ref().filter(|_| info.table_length == 0)
            && !suits(table.get(), grid, &self.goal, self.host.settings.metric)
        {
            return Err(Error::TableMismatch.into());
        }
        self.sharing.turn_to(&self.host, grid, &info);
        self.grid = grid;
        Ok(())
    }

    /// Takes a larger buffer for as long as the context advises one, and the machine's memory allows it.
    fn start_in_fitting_buffer(&mut self, task: &Task) -> Result<ContextInfo> {
        loop {
            let context = match &mut self.context {
                Some(context) => context,
                none => none.insert(new_context(&self.host, self.asked)?),
            };
            let started = task.start_in(context);
            let info = context.info();
            let lacks_memory = started == Err(Error::MemoryTooSmall);
            if (started.is_err() && !lacks_memory) || info.advised_size == 0 {
                return started.map(|()| info).map_err(Into::into);
            }
            let sharers = if task.is_in_batch { self.host.crew.threads() } else { 1 };
            let length = info.advised_size.min(memory::spare() / sharers);
            if length <= self.asked {
                return if lacks_memory { Err(Buffer { length: context.buffer_length() }) } else { Ok(info) };
            }
            self.asked = length;
            self.context = None;
            self.sharing = Sharing::default();
        }
    }

    /// What is known of the board, if one is started.
    pub fn context(&self) -> Option<&Context<'static>> {
        self.context.as_deref().filter(|_| self.work.is_started)
    }

    /// The length of the best solution so far, in the metric.
    pub fn length(&self) -> Option<u32> {
        self.context()?.length()
    }

    /// No solution is shorter than this.
    pub fn lower_bound(&self) -> u32 {
        self.context().map_or(0, Context::lower_bound)
    }

    /// The best solution so far, a tile at a time; or no moves without one.
    pub fn moves(&self) -> &[Move] {
        self.context().and_then(Context::moves).unwrap_or_default()
    }

    /// What the board has cost since it was started.
    pub fn cost(&self) -> Cost {
        self.work.cost
    }

    pub(crate) fn goal(&self) -> &[Label] {
        &self.goal
    }

    /// Whether the work was on a table when it paused.
    pub fn is_building(&self) -> bool {
        self.sharing.is_building()
    }

    /// Says that a paused question will not be asked again, so that other searchers may build its table.
    pub fn abandon(&mut self) {
        self.sharing.release();
    }

    /// Asks the context a question, a slice at a time, until it has an outcome or the clock pauses or runs out.
    pub(crate) fn run(
        &mut self,
        clock: Clock,
        mut ask: impl FnMut(&mut Context, u64) -> std::result::Result<Outcome, Error>,
    ) -> Result<Outcome> {
        let ended = loop {
            match self.run_slice(clock, &mut ask) {
                Ok((Outcome::Paused, elapsed)) => match self.host.interruption_at(clock, elapsed) {
                    Some(Outcome::Paused) => return Ok(Outcome::Paused),
                    Some(outcome) => break Ok(outcome),
                    None => {}
                },
                ended => break ended.map(|(outcome, _)| outcome),
            }
        };
        self.sharing.release();
        match (&ended, &self.context) {
            (Ok(Outcome::GaveUp) | Err(_), Some(context)) if has_no_room(context) => {
                Err(Buffer { length: context.buffer_length() })
            }
            _ => ended,
        }
    }

    /// Gives the outcome, and the time on the clock after it.
    fn run_slice(
        &mut self,
        clock: Clock,
        ask: &mut impl FnMut(&mut Context, u64) -> std::result::Result<Outcome, Error>,
    ) -> Result<(Outcome, Duration)> {
        let Self { host, sharing, work, .. } = self;
        let context = self.context.as_mut().filter(|_| work.is_started).ok_or(Error::WrongState)?;
        if work.is_long || self.nodes_since_look >= NODES_PER_LOOK || sharing.has_news() {
            self.nodes_since_look = 0;
            let info = context.info();
            sharing.turn_to(host, self.grid, &info);
            sharing.exchange(host, context, info, &self.goal, clock)?;
        }
        let since = clock.elapsed();
        let nodes_before = context.nodes();
        let slice = clock.slice_at(since);
        if !work.has_node_limit {
            context.set_clock(microseconds(since), microseconds(clock.allowed()))?;
        }
        // Items that share a core only dilute shortening, but a checkpoint needs them.
        if work.is_saved || (work.is_long && (host.crew.has_idle() || host.crew.threads() == 1)) {
            let mut items = Vec::new();
            context.split(|item| items.push(item))?;
            host.crew.run_all(items, || host.must_stop(clock), |item| item.run(SLICES_PER_ITEM * slice));
        }
        let outcome = ask(context, slice)?;
        let elapsed = clock.elapsed();
        let nodes = context.nodes().saturating_sub(nodes_before);
        if nodes > 0 || !sharing.is_building() {
            work.cost.nodes += nodes;
            work.cost.time += elapsed.saturating_sub(since);
        }
        self.nodes_since_look += nodes;
        work.is_long = outcome == Outcome::Paused;
        Ok((outcome, elapsed))
    }
}

impl Drop for Searcher {
    /// A table that was done too near a deadline to be copied is still worth caching.
    fn drop(&mut self) {
        if let Some(context) = self.context.as_ref().filter(|_| self.work.is_started && !self.host.is_cancelled()) {
            let info = context.info();
            self.sharing.turn_to(&self.host, self.grid, &info);
            self.sharing.offer_built(&self.host, context, &info);
        }
    }
}

/// Whether the only solution that was found is too long for the buffer.
fn has_no_room(context: &Context) -> bool {
    context.length().is_none() && context.needed_capacity().is_some()
}

fn new_context(host: &Host, wanted: usize) -> Result<OwnedContext> {
    let mut context = OwnedContext::new(host.buffer(wanted)?, &host.context_options())?;
    context.hold_tables(host.table_budget() == 0);
    if let Some(table) = &host.settings.table {
        context.lend(Arc::clone(table))?;
    }
    Ok(context)
}
