//! What the searchers of one caller share.

use crate::clock::Clock;
use crate::crew::{Crew, lock};
use crate::error::Result;
use crate::memory::Pages;
use crate::tables::{StoredTable, Tables};
use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use taquin_core::{ContextOptions, Metric, Outcome};

/// Where memory is short, this is still enough for most boards.
const LEAST_BUFFER: usize = 1 << 20;

/// A host's settings. The default is the single-tile metric on every core, with tables of up to 256 MiB and no cache.
#[derive(Clone)]
pub struct Settings {
    /// How moves are counted.
    pub metric: Metric,
    /// The most threads that work at once, or none for one on each core. It counts as at most twice the cores.
    pub threads: Option<NonZero<usize>>,
    /// The most bytes of a table that is built or loaded.
    pub memory: usize,
    /// Look only for shortest solutions, and have none until then.
    pub shortest_only: bool,
    /// The only table to use. A board of another puzzle is then refused.
    pub table: Option<Arc<dyn StoredTable>>,
    /// Where the tables that are built or loaded are kept.
    pub tables: Arc<Tables>,
    /// While this is set, work ends as if its time had run out. Any thread or signal handler may set it.
    pub cancel: Arc<AtomicBool>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            metric: Metric::Single,
            threads: None,
            memory: 256 << 20,
            shortest_only: false,
            table: None,
            tables: Arc::default(),
            cancel: Arc::default(),
        }
    }
}

/// The cores and the tables that [`Searcher`](crate::Searcher)s share.
pub struct Host {
    pub(crate) settings: Settings,
    pub(crate) crew: Crew,
    /// Held while a buffer is sized, or one thread's trial would take another's memory.
    sizing: Mutex<()>,
}

impl Host {
    /// It starts no thread and takes no memory until a board needs them.
    pub fn new(settings: Settings) -> Arc<Self> {
        Arc::new(Self { crew: Crew::new(settings.threads), settings, sizing: Mutex::default() })
    }

    /// What it was made with.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// For a caller that has a searcher on each of several threads.
    pub fn crew(&self) -> &Crew {
        &self.crew
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.settings.cancel.load(Relaxed)
    }

    pub(crate) fn must_stop(&self, clock: Clock) -> bool {
        self.is_cancelled() || clock.is_over()
    }

    /// What a loop over many quick answers must end with by now: [`Outcome::GaveUp`], [`Outcome::Paused`] or nothing.
    pub fn interruption(&self, clock: Clock) -> Option<Outcome> {
        self.interruption_at(clock, clock.elapsed())
    }

    pub(crate) fn interruption_at(&self, clock: Clock, elapsed: Duration) -> Option<Outcome> {
        if self.is_cancelled() || elapsed >= clock.allowed() {
            return Some(Outcome::GaveUp);
        }
        (elapsed >= clock.pause()).then_some(Outcome::Paused)
    }

    /// Names it in a claim on a shelf.
    pub(crate) fn id(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }

    /// The longest table that a searcher builds or loads by itself.
    pub(crate) fn table_budget(&self) -> usize {
        if self.settings.table.is_some() { 0 } else { self.settings.memory }
    }

    pub(crate) fn context_options(&self) -> ContextOptions {
        let mut options = ContextOptions::default();
        options.metric = self.settings.metric;
        options.threads = self.crew.threads();
        options.table_budget = Some(self.table_budget());
        options.shortest_only = self.settings.shortest_only;
        options
    }

    /// A context's buffer: as much of `wanted` as the system gives.
    pub(crate) fn buffer(&self, wanted: usize) -> Result<Pages> {
        let _turn = lock(&self.sizing);
        Pages::up_to(LEAST_BUFFER, wanted)
    }
}
