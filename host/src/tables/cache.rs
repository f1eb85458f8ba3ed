//! The folder of tables that hosts have built by themselves.
//!
//! Processes share it without locks: a file appears whole, and is verified whenever it is loaded. A file's time of
//! change is its last use. A file goes only when it is damaged, when a new table is stronger and no longer, or when it
//! has gone unused longest and the folder is full.

use super::file::{OwnedTable, peek};
use super::shelf::Key;
use crate::error::{Error, Result};
use crate::memory::parse_bytes;
use crate::save::{self, Manner};
use etcetera::BaseStrategy;
use std::cmp::Reverse;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, SystemTime};
use std::{env, io};
use taquin_core::Error::{NotATable, TableDamaged, TableTruncated};
use taquin_core::{Metric, Table};

const DEFAULT_LIMIT: u64 = 4 << 30;

/// A part of a file that has not grown for so long was left by a process that was killed.
const ABANDONED: Duration = Duration::from_secs(60);

/// Takes a warning, on any thread.
pub type Warn = Arc<dyn Fn(String) + Send + Sync>;

/// A folder in which tables outlive the process.
#[derive(Clone)]
pub struct Cache {
    folder: PathBuf,
    /// The most bytes that its tables take in all: 4 GiB at first.
    pub limit: u64,
    /// Is told of a damaged file, and once that tables cannot be written. No answer depends on either.
    pub warn: Warn,
    /// Once this is set, writes are given up.
    pub cancel: Arc<AtomicBool>,
    has_failed: Arc<AtomicBool>,
}

/// A file in the cache. Its name is `WxH-METRIC-KEY-LENGTH.table`, with the context's key for the goal.
pub struct Cached {
    /// Where it is.
    pub path: PathBuf,
    /// Its bytes.
    pub length: usize,
    /// The width and the height.
    pub grid: (u16, u16),
    /// `single` or `multi`.
    pub metric: String,
    /// The name without the length.
    puzzle: String,
    used: SystemTime,
}

/// A cached table, as its header describes it.
pub(super) struct Candidate {
    pub(super) path: PathBuf,
    pub(super) length: usize,
    pub(super) strength: u64,
}

impl Candidate {
    /// A shorter table stays however weak, since fewer nodes pay for loading it.
    fn replaces(&self, old: &Self) -> bool {
        self.strength > old.strength && self.length < old.length
    }
}

/// Those of up to `most` bytes, the strongest first.
pub(super) fn by_strength(mut files: Vec<Candidate>, most: usize) -> Vec<Candidate> {
    files.retain(|file| file.length <= most);
    files.sort_by_key(|file| Reverse(file.strength));
    files
}

impl Cached {
    fn of(entry: &fs::DirEntry) -> Option<Self> {
        let name = entry.file_name().into_string().ok()?;
        let (puzzle, length) = name.strip_suffix(".table")?.rsplit_once('-')?;
        let [grid, metric, key] = puzzle.split('-').collect::<Vec<_>>()[..] else { return None };
        u64::from_str_radix(key, 16).ok().filter(|_| key.len() == 16)?;
        let (width, height) = grid.split_once('x')?;
        Some(Self {
            path: entry.path(),
            length: length.parse().ok()?,
            grid: (width.parse().ok()?, height.parse().ok()?),
            metric: metric.to_owned(),
            puzzle: puzzle.to_owned(),
            used: entry.metadata().ok()?.modified().ok()?,
        })
    }
}

fn puzzle_name(Key { grid: (width, height), metric, goal }: Key) -> String {
    let metric = if metric == Metric::Multi { "multi" } else { "single" };
    format!("{width}x{height}-{metric}-{goal:016x}")
}

impl Cache {
    /// The folder is made when there is a table for it.
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, limit: DEFAULT_LIMIT, warn: Arc::new(drop), cancel: Arc::default(), has_failed: Arc::default() }
    }

    /// The user's cache, as `TAQUIN_CACHE_DIR` and `TAQUIN_CACHE_LIMIT` set it; or none, without a home folder.
    pub fn of_user() -> std::result::Result<Option<Self>, String> {
        let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
        let limit = match variable("TAQUIN_CACHE_LIMIT") {
            Some(text) => {
                parse_bytes(&text.to_string_lossy()).map_err(|cause| format!("TAQUIN_CACHE_LIMIT: {cause}"))? as u64
            }
            None => DEFAULT_LIMIT,
        };
        let usual = || etcetera::choose_base_strategy().ok().map(|folders| folders.cache_dir().join("taquin"));
        let folder = variable("TAQUIN_CACHE_DIR").map(PathBuf::from).or_else(usual);
        Ok(folder.map(|folder| Self { limit, ..Self::new(folder) }))
    }

    /// Where the tables are.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The tables, the last used first. It also sweeps up after processes that were killed.
    pub fn list(&self) -> io::Result<Vec<Cached>> {
        self.remove_parts(ABANDONED);
        let mut tables: Vec<_> = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            entries => entries?.flatten().filter_map(|entry| Cached::of(&entry)).collect(),
        };
        tables.sort_by_key(|table| Reverse(table.used));
        Ok(tables)
    }

    /// Removes the cache's own files and no others, and gives the tables that there were.
    pub fn clear(&self) -> io::Result<Vec<Cached>> {
        let tables = self.list()?;
        tables.iter().try_for_each(|table| remove(&table.path))?;
        self.remove_parts(Duration::ZERO);
        Ok(tables)
    }

    /// The tables under a puzzle's name of which `serves` holds. It is shown their headers alone.
    pub(super) fn tables_for(&self, key: Key, serves: impl Fn(Table) -> bool) -> Vec<Candidate> {
        let puzzle = puzzle_name(key);
        let describe = |Cached { path, .. }| {
            let header = peek(&path, |table| serves(table).then(|| (table.bytes().len(), table.strength())));
            let (length, strength) = self.unless_damaged(&path, header)??;
            Some(Candidate { path, length, strength })
        };
        self.list().into_iter().flatten().filter(|file| file.puzzle == puzzle).filter_map(describe).collect()
    }

    /// Reads and verifies a table, and marks it as used.
    pub(super) fn load(&self, path: &Path) -> Option<OwnedTable> {
        let table = self.unless_damaged(path, OwnedTable::load(path))?;
        // Windows sets a file's time only through a handle that may write.
        let _ = File::options().write(true).open(path).and_then(|file| file.set_modified(SystemTime::now()));
        Some(table)
    }

    /// Removes a file that turned out damaged, so that it is built again. A later release's table is not damaged.
    fn unless_damaged<T>(&self, path: &Path, read: Result<T>) -> Option<T> {
        if let Err(Error::Core(damage @ (NotATable | TableTruncated | TableDamaged))) = read {
            (self.warn)(format!("{}: {damage}; dropping it from the cache", path.display()));
            let _ = remove(path);
        }
        read.ok()
    }

    /// Whether a table is within the limit, and the folder can be written.
    pub(super) fn admits(&self, table: Table) -> bool {
        let probe = || fs::create_dir_all(&self.folder).and_then(|()| save::probe(&self.folder.join("probe")));
        table.bytes().len() as u64 <= self.limit && probe().map_err(|error| self.complain(&error)).is_ok()
    }

    /// Saves a table in place of those that it makes useless.
    pub(super) fn store(&self, key: Key, table: Table) {
        let length = table.bytes().len();
        let path = self.folder.join(format!("{}-{length}.table", puzzle_name(key)));
        let new = Candidate { path, length, strength: table.strength() };
        let mut useless = self.tables_for(key, |_| true);
        useless.retain(|old| new.replaces(old));
        let write = || {
            self.make_room(self.limit.saturating_sub(length as u64), &useless)?;
            let manner = Manner { is_disposable: true, cancel: Some(&self.cancel) };
            save::save(&new.path, manner, |file| file.write_all(table.bytes()))?;
            useless.iter().filter(|old| old.path != new.path).try_for_each(|old| remove(&old.path))
        };
        write().unwrap_or_else(|error| self.complain(&error));
    }

    fn complain(&self, error: &io::Error) {
        if !self.cancel.load(Relaxed) && !self.has_failed.swap(true, Relaxed) {
            (self.warn)(format!("tables cannot be cached in {}: {error}", self.folder.display()));
        }
    }

    /// Removes the tables that have gone unused longest, until the rest fit in `room`. Those that are `leaving` anyway
    /// do not count.
    fn make_room(&self, room: u64, leaving: &[Candidate]) -> io::Result<()> {
        let mut total = 0u64;
        for table in self.list()?.iter().filter(|table| leaving.iter().all(|old| old.path != table.path)) {
            total = total.saturating_add(table.length as u64);
            if total > room {
                remove(&table.path)?;
            }
        }
        Ok(())
    }

    fn remove_parts(&self, age: Duration) {
        let is_old =
            |entry: &fs::DirEntry| Some(entry.metadata().ok()?.modified().ok()?.elapsed().unwrap_or_default() >= age);
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            if entry.file_name().to_str().is_some_and(save::is_part) && is_old(&entry) == Some(true) {
                let _ = remove(&entry.path());
            }
        }
    }
}

/// Another process may have been quicker.
fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path).or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn candidate(length: usize, strength: u64) -> Candidate {
        Candidate { path: PathBuf::new(), length, strength }
    }

    #[test]
    fn a_short_catalogue_beats_and_replaces_a_long_single_split() {
        let small = || candidate(1 << 20, 1 << 20);
        let split = || candidate(206 << 20, 206 << 20);
        let catalogue = || candidate(48 << 20, 768 << 20);
        let first_choice = |most| by_strength(vec![small(), catalogue(), split()], most)[0].length;
        assert_eq!(first_choice(256 << 20), catalogue().length);
        assert_eq!(first_choice(40 << 20), small().length);
        assert!(catalogue().replaces(&split()));
        assert!(!catalogue().replaces(&small()) && !split().replaces(&catalogue()));
    }
}
