//! The tables that all of a command's threads share: the one that the user gave, or those that were built or loaded.

mod cache;
mod file;

pub use cache::{Cache, Cached};
pub use file::OwnedTable;

use crate::args::SearchFlags;
use crate::crew::{Crew, lock};
use crate::exit::{Failure, Result};
use crate::memory;
use crate::puzzle::Board;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use taquin_core::{Error, Metric, Table};

/// A file may have thousands of puzzles, so only the last few are remembered.
const MOST_SHELVES: usize = 64;

/// Boards with goals of their own must not fill the cache, so it takes so many with one goal to put a table there.
const WORTH_CACHING: usize = 2;

/// Names a puzzle's tables.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Key {
    pub grid: (u16, u16),
    pub metric: Metric,
    /// The context's key for the goal.
    pub goal: u64,
}

/// Holds the longest table that one puzzle has in memory.
#[derive(Default)]
pub struct Shelf {
    pub key: Key,
    table: Mutex<Option<Arc<OwnedTable>>>,
    length: AtomicUsize,
    /// As far as is known, the cache has no shorter table that is worth a look.
    next_cached: AtomicUsize,
    is_claimed: AtomicBool,
    /// Counts its boards up to [`WORTH_CACHING`].
    visits: AtomicUsize,
    /// A table that was built, and is not yet in the cache.
    unsaved: Mutex<Option<Arc<OwnedTable>>>,
}

/// Tells the other threads that this one is getting a puzzle's next table.
pub struct Claim<'a>(&'a Shelf);

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.is_claimed.store(false, SeqCst);
    }
}

impl Shelf {
    pub fn table(&self) -> Option<Arc<OwnedTable>> {
        lock(&self.table).clone()
    }

    pub fn length(&self) -> usize {
        self.length.load(SeqCst)
    }

    pub fn is_claimed(&self) -> bool {
        self.is_claimed.load(SeqCst)
    }

    pub fn claim(&self) -> Option<Claim<'_>> {
        (!self.is_claimed.swap(true, SeqCst)).then(|| Claim(self))
    }

    fn put(&self, table: Arc<OwnedTable>) {
        let mut held = lock(&self.table);
        if self.length.fetch_max(table.size(), SeqCst) < table.size() {
            *held = Some(table);
        }
    }
}

/// What all the boards of a command share.
pub struct Store {
    pub crew: Crew,
    pub metric: Metric,
    /// The longest table to build or load.
    pub budget: usize,
    given: Option<(PathBuf, Arc<OwnedTable>)>,
    cache: Cache,
    /// The last used comes last.
    shelves: Mutex<Vec<Arc<Shelf>>>,
}

impl Store {
    pub fn new(flags: &SearchFlags, metric: Metric) -> Result<Self> {
        let load = |path: &PathBuf| Ok::<_, Failure>((path.clone(), Arc::new(OwnedTable::load(path)??)));
        Ok(Self {
            crew: Crew::new(flags.machine.threads),
            metric,
            budget: if flags.table.is_some() { 0 } else { flags.machine.memory },
            given: flags.table.as_ref().map(load).transpose()?,
            cache: Cache::new()?,
            shelves: Mutex::default(),
        })
    }

    /// The user's table, if it is for the metric.
    pub fn given(&self) -> Option<Arc<OwnedTable>> {
        self.given.as_ref().map(|(_, table)| Arc::clone(table)).filter(|table| table.get().metric() == self.metric)
    }

    /// Fails if the user gave a table that is not for this goal.
    pub fn check_given(&self, goal: &Board) -> Result<()> {
        let Some((path, table)) = &self.given else { return Ok(()) };
        if table.suits(goal, self.metric) {
            return Ok(());
        }
        Err(Failure::at(path.display(), format_args!("{}: it is for {}", Error::TableMismatch, table.flags())))
    }

    pub fn shelf(&self, key: Key) -> Arc<Shelf> {
        let mut shelves = lock(&self.shelves);
        let known = shelves.iter().rposition(|shelf| shelf.key == key).map(|index| shelves.remove(index));
        if shelves.len() == MOST_SHELVES {
            shelves.remove(0);
        }
        let shelf = known.unwrap_or_else(|| Arc::new(Shelf { key, next_cached: 1.into(), ..Shelf::default() }));
        shelves.push(Arc::clone(&shelf));
        shelf
    }

    /// Counts a board of the shelf's puzzle.
    pub fn visit(&self, shelf: &Shelf, is_one_off: bool) {
        if shelf.visits.load(SeqCst) < WORTH_CACHING {
            shelf.visits.fetch_add(if is_one_off { 1 } else { WORTH_CACHING }, SeqCst);
            self.save(shelf);
        }
    }

    fn save(&self, shelf: &Shelf) {
        let table = lock(&shelf.unsaved).take_if(|_| shelf.visits.load(SeqCst) >= WORTH_CACHING);
        table.into_iter().for_each(|table| self.cache.store(table, shelf.key));
    }

    /// The bytes that another table may take.
    fn room(&self) -> usize {
        memory::spare().saturating_sub(lock(&self.shelves).iter().map(|shelf| shelf.length()).sum())
    }

    /// Copies a context's new table to the shelf and the cache. Without the memory for that, it stays that context's.
    pub fn keep(&self, shelf: &Shelf, table: Table) {
        if table.bytes().len() <= self.room()
            && let Ok(Ok(table)) = OwnedTable::copy(table.bytes())
        {
            let table = Arc::new(table);
            shelf.put(Arc::clone(&table));
            *lock(&shelf.unsaved) = Some(table);
            self.save(shelf);
        }
    }

    /// Shelves the longest cached table of up to `most` bytes, if that is a gain and no other thread is getting one.
    pub fn load(&self, shelf: &Shelf, goal: &Board, most: usize) {
        let Some(_claim) = (most >= shelf.next_cached.load(SeqCst)).then(|| shelf.claim()).flatten() else { return };
        let (mut cached, room) = (self.cache.tables_for(shelf.key), self.room());
        cached.retain(|file| (shelf.length() + 1..=room).contains(&file.size));
        let later = cached.iter().map(|file| file.size).filter(|&size| size > most).min();
        shelf.next_cached.store(later.unwrap_or(usize::MAX), SeqCst);
        let file = cached.iter().filter(|file| file.size <= most).max_by_key(|file| file.size);
        // Only the context knows which tables serve a partial goal, and it leaves any other unused.
        let suits = |table: &OwnedTable| {
            table.suits(goal, self.metric) || (goal.is_partial && table.get().metric() == self.metric)
        };
        file.and_then(|file| file.load(suits)).into_iter().for_each(|table| shelf.put(Arc::new(table)));
    }
}
