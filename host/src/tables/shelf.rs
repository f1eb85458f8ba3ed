//! One puzzle's strongest table in memory, and who is getting its next one.

use super::file::{OwnedTable, StoredTable};
use crate::crew::lock;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use taquin_core::Metric;

/// Boards with goals of their own must not fill the cache, so it takes so many with one goal to put a table there.
const WORTH_CACHING: usize = 2;

const UNCLAIMED: usize = 0;

/// Names a puzzle's tables.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Key {
    pub(crate) grid: (u16, u16),
    pub(crate) metric: Metric,
    /// The context's key for the goal.
    pub(crate) goal: u64,
}

/// Holds the strongest table that one puzzle has in memory, among those of up to `budget` bytes.
#[derive(Default)]
pub(crate) struct Shelf {
    pub(crate) key: Key,
    pub(crate) budget: usize,
    table: Mutex<Option<Arc<OwnedTable>>>,
    /// The table's, or zero. Each board reads it, so it is outside the lock.
    strength: AtomicU64,
    /// As far as is known, the cache has no stronger table that is shorter than this.
    pub(super) next_cached: AtomicUsize,
    /// The host that is getting the next table, or [`UNCLAIMED`].
    claimant: AtomicUsize,
    /// Counts its boards up to [`WORTH_CACHING`].
    visits: AtomicUsize,
    /// A table that was built, and is not yet in the cache.
    unsaved: Mutex<Option<Arc<OwnedTable>>>,
}

/// Tells the other threads that this one is getting a puzzle's next table.
pub(crate) struct Claim(Arc<Shelf>);

impl Drop for Claim {
    fn drop(&mut self) {
        self.0.claimant.store(UNCLAIMED, SeqCst);
    }
}

impl Shelf {
    pub(super) fn new(key: Key, budget: usize) -> Self {
        Self { key, budget, next_cached: 1.into(), ..Self::default() }
    }

    /// A shelf with the same table and no claim. It waits for no lock.
    pub(super) fn for_child(&self) -> Self {
        let shelf = Self::new(self.key, self.budget);
        if let Some(table) = self.table.try_lock().ok().and_then(|table| table.clone()) {
            shelf.put(table);
        }
        shelf
    }

    pub(crate) fn table(&self) -> Option<Arc<OwnedTable>> {
        lock(&self.table).clone()
    }

    pub(crate) fn strength(&self) -> u64 {
        self.strength.load(SeqCst)
    }

    pub(super) fn length(&self) -> usize {
        self.table().map_or(0, |table| table.get().bytes().len())
    }

    pub(crate) fn claimant(&self) -> Option<usize> {
        Some(self.claimant.load(SeqCst)).filter(|&host| host != UNCLAIMED)
    }

    /// `host` is any number but zero that names the claimant.
    pub(crate) fn claim(self: &Arc<Self>, host: usize) -> Option<Claim> {
        let is_won = self.claimant.compare_exchange(UNCLAIMED, host, SeqCst, SeqCst).is_ok();
        is_won.then(|| Claim(Arc::clone(self)))
    }

    /// Takes a table in place of a weaker one.
    pub(super) fn put(&self, table: Arc<OwnedTable>) {
        let mut held = lock(&self.table);
        let strength = table.get().strength();
        if self.strength.fetch_max(strength, SeqCst) < strength {
            *held = Some(table);
        }
    }

    pub(super) fn put_built(&self, table: Arc<OwnedTable>) {
        self.put(Arc::clone(&table));
        *lock(&self.unsaved) = Some(table);
    }

    /// Counts a board, and tells whether that may have made a table worth caching.
    pub(super) fn visit(&self, is_one_off: bool) -> bool {
        let counts = self.visits.load(SeqCst) < WORTH_CACHING;
        if counts {
            self.visits.fetch_add(if is_one_off { 1 } else { WORTH_CACHING }, SeqCst);
        }
        counts
    }

    /// The table that is now due for the cache, if any.
    pub(super) fn take_unsaved(&self) -> Option<Arc<OwnedTable>> {
        lock(&self.unsaved).take_if(|_| self.visits.load(SeqCst) >= WORTH_CACHING)
    }
}
