//! Gives one thread's context what the library cannot have: memory, a clock, idle cores and the store of tables.

use super::context::OwnedContext;
use super::{Cost, Job};
use crate::clock::Clock;
use crate::exit::Result;
use crate::memory::{self, Pages};
use crate::tables::{Claim, Key, Shelf, Store};
use crate::{checkpoint, progress, units};
use std::sync::Arc;
use std::time::{Duration, Instant};
use taquin_core::{Context, ContextInfo, ContextOptions, Error, Outcome};

/// A buffer that starts any board, which then tells how much it can use.
const FIRST_BUFFER: usize = 16 << 20;

/// Where memory is short, this is still enough for most boards.
const LEAST_BUFFER: usize = 1 << 20;

/// The threads on one board meet after so many slices each.
const SLICES_PER_ITEM: u64 = 4;

/// One thread's context, which it keeps from board to board.
pub struct Searcher<'a> {
    store: &'a Store,
    options: ContextOptions,
    context: Option<OwnedContext>,
    /// The length that the buffer was asked to have.
    asked: usize,
    /// The present puzzle's, if it can have tables.
    shelf: Option<Arc<Shelf>>,
}

/// A searcher at work on one board.
pub struct Search<'a> {
    pub context: &'a mut OwnedContext,
    pub cost: Cost,
    pub clock: Clock,
    store: &'a Store,
    shelf: Option<&'a Shelf>,
    /// Held while this context builds the puzzle's next table.
    claim: Option<Claim<'a>>,
    /// Whether the context is to leave that to another.
    is_held: bool,
    info: ContextInfo,
    /// A bound, a time and the millionths of that bound that were searched by then.
    first_seen: Option<(u32, Instant, u32)>,
    job: &'a Job<'a>,
}

impl<'a> Searcher<'a> {
    pub fn new(store: &'a Store) -> Self {
        let mut options = ContextOptions::default();
        (options.metric, options.threads) = (store.metric, store.crew.threads());
        options.table_budget = Some(store.budget);
        Self { store, options, context: None, asked: FIRST_BUFFER, shelf: None }
    }

    /// Starts a board, in a larger buffer if it can use one.
    pub fn start<'s>(&'s mut self, job: &'s Job, clock: Clock) -> Result<Search<'s>> {
        let (store, options, board) = (self.store, self.options, job.board);
        let share = memory::spare() / if job.is_batch { options.threads } else { 1 };
        let info = loop {
            let context = match &mut self.context {
                Some(context) => context,
                none => {
                    let buffer = Pages::up_to(LEAST_BUFFER, self.asked)?;
                    let context = none.insert(OwnedContext::new(buffer, &options)?);
                    store.given().map_or(Ok(()), |table| context.lend(table))?;
                    context
                }
            };
            context.start(board.width, board.height, &board.cells, &job.options())?;
            let info = context.info();
            // Each thread keeps the given moves, and a draft of better ones.
            let wanted =
                info.full_size.saturating_add(2 * size_of_val(job.given.unwrap_or_default()) * options.threads);
            if wanted.min(share) <= self.asked {
                break info;
            }
            // The slack saves a new buffer for each slightly larger puzzle.
            (self.context, self.asked) = (None, wanted.saturating_add(wanted / 4).min(share));
        };
        if info.table_length == 0 {
            store.check_given(job.goal)?;
        }
        let key = info.table_key.filter(|_| store.budget > 0);
        let key = key.map(|goal| Key { grid: (board.width, board.height), metric: store.metric, goal });
        if key != self.shelf.as_ref().map(|shelf| shelf.key) {
            self.shelf = key.map(|key| store.shelf(key));
        }
        self.shelf.iter().for_each(|shelf| store.visit(shelf, job.is_one_off));
        let (context, shelf) = (self.context.as_mut().ok_or(Error::Internal)?, self.shelf.as_deref());
        context.hold_tables(store.budget == 0);
        job.given.map_or(Ok(()), |moves| context.offer(moves))?;
        job.checkpoint.map_or(Ok(()), |(file, number)| file.restore(number, context))?;
        let (cost, is_held) = (Cost::default(), false);
        Ok(Search { context, cost, clock, store, shelf, claim: None, is_held, info, first_seen: None, job })
    }
}

impl Search<'_> {
    /// Asks the context a question, a slice at a time, until it has an outcome or the time is up.
    pub fn run(&mut self, mut ask: impl FnMut(&mut Context, u64) -> Result<Outcome>) -> Result<Outcome> {
        let (crew, mut recorded) = (&self.store.crew, None);
        loop {
            self.shelf.map_or(Ok(()), |shelf| self.share_tables(shelf))?;
            let (clock, before, since) = (self.clock, self.context.nodes(), Instant::now());
            let (elapsed, allowed) = clock.microseconds(since);
            self.context.set_clock(elapsed, allowed)?;
            // Items that share a core only dilute shortening, but a checkpoint needs them.
            if crew.has_idle() || crew.threads() == 1 || self.job.checkpoint.is_some() {
                let mut items = Vec::new();
                self.context.split(|item| items.push(item))?;
                crew.run_all(items, clock, |item| item.run(SLICES_PER_ITEM * clock.slice()));
            }
            let outcome = ask(self.context, clock.slice())?;
            let nodes = self.context.nodes().saturating_sub(before);
            if nodes > 0 || self.info.building_length == 0 {
                self.cost = Cost { nodes: self.cost.nodes + nodes, time: self.cost.time + since.elapsed() };
            }
            let is_done = outcome != Outcome::Paused || clock.is_over();
            if let Some((file, number)) = self.job.checkpoint
                && (is_done || since - *recorded.get_or_insert(since) >= checkpoint::INTERVAL)
            {
                recorded = Some(since);
                file.record(number, self.context)?;
            }
            if is_done {
                return Ok(outcome);
            }
            self.info = self.context.info();
            progress::show(|| self.describe());
        }
    }

    /// Puts a table that this context has built on the shelf, or gets it a longer one: from the shelf, from the cache,
    /// or by helping the thread that is building one.
    fn share_tables(&mut self, shelf: &Shelf) -> Result<()> {
        let (store, info) = (self.store, self.info);
        let was_building = self.claim.is_some();
        let has_built = info.built_length > shelf.length();
        if has_built {
            self.context.table().inspect(|&table| store.keep(shelf, table));
        }
        if info.worth_loading > 0 && !was_building {
            // The board keeps half of its time, whatever the other thread does.
            let patience = self.clock.half();
            while shelf.is_claimed() && !patience.is_over() {
                store.crew.waiting(|| std::thread::sleep(Duration::from_micros(500)));
            }
        }
        store.load(shelf, self.job.goal, info.worth_loading);
        if shelf.length() > info.table_length || has_built {
            if let Some(table) = shelf.table().filter(|table| !self.context.has(table)) {
                self.context.lend(table)?;
            }
            self.info = self.context.info();
        }
        if self.info.building_length == 0 {
            self.claim = None;
        } else if !was_building {
            self.claim = self.shelf.and_then(Shelf::claim);
        }
        let is_held = self.claim.is_none() && shelf.is_claimed();
        if is_held != std::mem::replace(&mut self.is_held, is_held) {
            self.context.hold_tables(is_held);
        }
        Ok(())
    }

    fn describe(&mut self) -> String {
        let ContextInfo { building_length, building_permille, bound_millionths, .. } = self.info;
        if building_length > 0 && !self.is_held {
            return format!("building a {} table: {}%", units::bytes(building_length), building_permille / 10);
        }
        let (mut text, bound) = ((self.job.place)(), self.context.lower_bound());
        text.extend((bound > 0).then(|| format!(": at least {bound} moves")));
        text.extend(self.context.length().filter(|_| bound > 0).map(|length| format!(", and {length} will do")));
        if let Some(done) = bound_millionths {
            let first = self.first_seen.filter(|first| first.0 == bound && first.2 <= done);
            let (_, since, before) = *self.first_seen.insert(first.unwrap_or((bound, Instant::now(), done)));
            text += &format!("; {:.1}% searched", f64::from(done) / 1e4);
            let left = (since.elapsed() * (1_000_000 - done)).checked_div(done - before);
            text.extend(left.map(|left| format!(", about {:#} left", indicatif::HumanDuration(left))));
        }
        text
    }
}
