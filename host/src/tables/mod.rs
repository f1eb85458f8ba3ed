//! The tables that threads share: in memory on a shelf for each puzzle, and on disk in the cache.

mod cache;
mod file;
mod shelf;

pub use cache::{Cache, Cached, Warn};
pub(crate) use file::suits;
pub use file::{OwnedTable, StoredTable};
pub(crate) use shelf::{Claim, Key, Shelf};

use crate::crew::lock;
use crate::memory;
use cache::by_strength;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use taquin_core::{ANY, Label, Table};

/// A file may have thousands of puzzles, so only the last few are remembered.
const MOST_SHELVES: usize = 64;

/// The tables of other puzzles than the newest take at most so many bytes, or the newest's budget if that is more.
const EARLIER_TABLES: usize = 256 << 20;

/// The tables that were built or loaded. Hosts may share them.
///
/// Dropping them waits until the cache has the last one.
#[derive(Default)]
pub struct Tables {
    cache: Option<Cache>,
    /// The last used comes last.
    shelves: Mutex<Vec<Arc<Shelf>>>,
    /// The thread that writes the last table, while the boards go on.
    writer: Mutex<Option<JoinHandle<()>>>,
}

impl Tables {
    /// Without a cache, the disk is never touched.
    pub fn new(cache: Option<Cache>) -> Self {
        Self { cache, shelves: Mutex::default(), writer: Mutex::default() }
    }

    /// The same tables for a forked child, which lacks the threads that held locks or claims. The child must neither
    /// use nor drop the parent's.
    pub fn for_child(&self, warn: Warn) -> Self {
        let mut cache = self.cache.clone();
        if let Some(cache) = &mut cache {
            cache.warn = warn;
        }
        let child = Self::new(cache);
        if let Ok(shelves) = self.shelves.try_lock() {
            lock(&child.shelves).extend(shelves.iter().map(|shelf| Arc::new(shelf.for_child())));
        }
        child
    }

    pub(crate) fn shelf(&self, key: Key, budget: usize) -> Arc<Shelf> {
        let mut shelves = lock(&self.shelves);
        let known = shelves.iter().rposition(|shelf| shelf.key == key && shelf.budget == budget);
        let shelf = known.map_or_else(|| Arc::new(Shelf::new(key, budget)), |index| shelves.remove(index));
        if shelves.len() == MOST_SHELVES {
            shelves.remove(0);
        }
        shelves.push(Arc::clone(&shelf));
        shelf
    }

    /// Counts a board of the shelf's puzzle.
    pub(crate) fn visit(&self, shelf: &Shelf, is_one_off: bool) {
        if shelf.visit(is_one_off) {
            self.save(shelf);
        }
    }

    /// Copies a context's new table to the shelf and the cache. Without the memory for that, it stays that context's.
    pub(crate) fn keep(&self, shelf: &Shelf, table: Table) {
        if table.strength() > shelf.strength()
            && table.bytes().len() <= self.make_room(shelf)
            && let Ok(copy) = OwnedTable::copy(table)
        {
            shelf.put_built(Arc::new(copy));
            self.save(shelf);
        }
    }

    /// Shelves the strongest cached table of up to `most` bytes, if that is a gain and no other thread is getting one.
    pub(crate) fn load(&self, shelf: &Arc<Shelf>, host: usize, goal: &[Label], most: usize) {
        let Some(cache) = self.cache.as_ref().filter(|_| most >= shelf.next_cached.load(SeqCst)) else { return };
        let Some(_claim) = shelf.claim(host) else { return };
        let Key { grid, metric, .. } = shelf.key;
        // Only the context knows which tables serve a partial goal, and it leaves any other unused.
        let serves =
            |table: Table| suits(table, grid, goal, metric) || (goal.contains(&ANY) && table.metric() == metric);
        let mut files = cache.tables_for(shelf.key, serves);
        files.retain(|file| file.strength > shelf.strength());
        let later = files.iter().map(|file| file.length).filter(|&length| length > most).min();
        shelf.next_cached.store(later.unwrap_or(usize::MAX), SeqCst);
        let files = by_strength(files, most.min(self.make_room(shelf)));
        if let Some(table) = files.iter().find_map(|file| cache.load(&file.path)) {
            shelf.put(Arc::new(table));
        }
    }

    /// Forgets the puzzles that were used longest ago until the rest are within [`EARLIER_TABLES`], and gives the bytes
    /// that a new table for `newest` may take. A puzzle that a searcher is on is never forgotten.
    fn make_room(&self, newest: &Shelf) -> usize {
        let mut shelves = lock(&self.shelves);
        let mut held: usize = shelves.iter().map(|shelf| shelf.length()).sum();
        let most = EARLIER_TABLES.max(newest.budget).saturating_add(newest.length());
        shelves.retain(|shelf| {
            let is_kept = held <= most || Arc::strong_count(shelf) > 1;
            if !is_kept {
                held = held.saturating_sub(shelf.length());
            }
            is_kept
        });
        memory::spare().saturating_sub(held)
    }

    /// Starts to write the shelf's new table, if that is due.
    fn save(&self, shelf: &Shelf) {
        let (Some(cache), Some(table)) = (&self.cache, shelf.take_unsaved()) else { return };
        // A caller that ends at once still learns of a folder that cannot be written.
        if !cache.admits(table.get()) {
            return;
        }
        let mut writer = lock(&self.writer);
        let earlier = writer.take();
        let cache = cache.clone();
        let key = shelf.key;
        let write = move || {
            earlier.map(JoinHandle::join);
            cache.store(key, table.get());
        };
        *writer = thread::Builder::new().spawn(write).ok();
    }
}

impl Drop for Tables {
    fn drop(&mut self) {
        lock(&self.writer).take().map(JoinHandle::join);
    }
}
