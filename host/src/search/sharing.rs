//! Moves tables between one searcher's context, the other searchers and the cache.
//!
//! One searcher at a time has the claim to build a puzzle's next table. The others hold their own builds, and those of
//! the same host lend it their cores.

use super::context::OwnedContext;
use crate::clock::Clock;
use crate::error::Result;
use crate::host::Host;
use crate::tables::{Claim, Key, Shelf, StoredTable};
use std::sync::Arc;
use std::time::Duration;
use taquin_core::{ContextInfo, Label};

/// A searcher that waits for another's table looks for it this often.
const LOOK: Duration = Duration::from_micros(500);

/// Copying so many bytes into fresh pages takes at most about a microsecond.
const BYTES_PER_MICROSECOND: u64 = 1_000;

/// A copy may go on past the deadline by the time allowed divided by this.
const OVERRUN_DIVISOR: u32 = 50;

#[derive(Default)]
pub(super) struct Sharing {
    /// The present puzzle's, if it can have tables.
    shelf: Option<Arc<Shelf>>,
    /// Of the shelf's table, when the context was last lent it.
    lent_strength: u64,
    /// Of the last table that the context has built and the shelf was offered.
    offered_length: usize,
    /// Held while this context builds the puzzle's next table.
    claim: Option<Claim>,
    /// Whether the context is to leave that to another.
    is_held: bool,
}

impl Sharing {
    /// Turns to the shelf of the context's puzzle.
    pub(super) fn turn_to(&mut self, host: &Host, grid: (u16, u16), info: &ContextInfo) {
        let key = info.table_key.filter(|_| host.table_budget() > 0);
        let key = key.map(|goal| Key { grid, metric: host.settings.metric, goal });
        if key != self.shelf.as_ref().map(|shelf| shelf.key) {
            let shelf = key.map(|key| host.settings.tables.shelf(key, host.table_budget()));
            *self = Self { shelf, is_held: self.is_held, ..Self::default() };
        }
    }

    /// Forgets the shelf, for a host with other tables.
    pub(super) fn leave(&mut self) {
        *self = Self { is_held: self.is_held, ..Self::default() };
    }

    /// Counts a board of the present puzzle.
    pub(super) fn visit(&self, host: &Host, is_one_off: bool) {
        if let Some(shelf) = &self.shelf {
            host.settings.tables.visit(shelf, is_one_off);
        }
    }

    /// Whether the shelf has a table that the context has not been lent.
    pub(super) fn has_news(&self) -> bool {
        self.shelf.as_ref().is_some_and(|shelf| shelf.strength() > self.lent_strength)
    }

    pub(super) fn is_building(&self) -> bool {
        self.claim.is_some()
    }

    /// Lets another searcher build, as this one has stopped.
    pub(super) fn release(&mut self) {
        self.claim = None;
    }

    /// Shelves a table that the context has built, or gets it a stronger one: from the shelf, from the cache, or by
    /// helping the thread that is building one.
    pub(super) fn exchange(
        &mut self,
        host: &Host,
        context: &mut OwnedContext,
        mut info: ContextInfo,
        goal: &[Label],
        clock: Clock,
    ) -> Result<()> {
        if has_time_to_copy(info.built_length, clock) {
            self.offer_built(host, context, &info);
        }
        let Some(shelf) = &self.shelf else { return Ok(()) };
        if info.worth_loading > 0 && self.claim.is_none() {
            help_builder(host, shelf, clock);
        }
        host.settings.tables.load(shelf, host.id(), goal, info.worth_loading);
        if self.has_news()
            && let Some(table) = shelf.table()
        {
            self.lent_strength = table.get().strength();
            context.lend(table)?;
            info = context.info();
        }
        if info.building_length == 0 {
            self.claim = None;
        } else if self.claim.is_none() {
            self.claim = shelf.claim(host.id());
        }
        let is_held = self.claim.is_none() && shelf.claimant().is_some();
        if is_held != self.is_held {
            self.is_held = is_held;
            context.hold_tables(is_held);
        }
        Ok(())
    }

    /// Gives the shelf the context's own table, if that is new.
    pub(super) fn offer_built(&mut self, host: &Host, context: &OwnedContext, info: &ContextInfo) {
        if info.built_length != self.offered_length
            && let (Some(shelf), Some(table)) = (&self.shelf, context.table())
        {
            self.offered_length = info.built_length;
            host.settings.tables.keep(shelf, table);
        }
    }
}

fn has_time_to_copy(length: usize, clock: Clock) -> bool {
    let copying = Duration::from_micros(length as u64 / BYTES_PER_MICROSECOND);
    let end = clock.allowed().saturating_add(clock.allowed() / OVERRUN_DIVISOR);
    length == 0 || clock.elapsed() + copying <= end
}

/// Lends this thread's core for as long as a searcher of the same host is getting a table. The board keeps half of its
/// time, whatever that one does.
fn help_builder(host: &Host, shelf: &Shelf, clock: Clock) {
    let patience = clock.pause().min(clock.first_half().allowed());
    while shelf.claimant() == Some(host.id()) && clock.elapsed() < patience && !host.is_cancelled() {
        host.crew.waiting(|| std::thread::sleep(LOOK));
    }
}
