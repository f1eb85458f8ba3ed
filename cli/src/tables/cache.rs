//! The folder of tables that taquin has built by itself.
//!
//! Commands share it without locks: a file appears whole, and is verified whenever it is read. A file's time of
//! change is its last use.

use super::{Key, OwnedTable};
use crate::args::metric_name;
use crate::exit::{Failure, Result, warn};
use crate::save::{self, Purpose};
use crate::{signals, units};
use etcetera::BaseStrategy;
use std::cmp::Reverse;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Once};
use std::thread::JoinHandle;
use std::time::{Duration, SystemTime};
use std::{env, thread};

const DEFAULT_LIMIT: u64 = 4 << 30;

/// A part of a file that has not grown for so long was left by a process that was killed.
const ABANDONED: Duration = Duration::from_secs(60);

pub struct Cache {
    folder: Option<PathBuf>,
    limit: u64,
    /// The thread that writes the last table, while the boards go on.
    writer: Mutex<Option<JoinHandle<()>>>,
}

/// A file in the cache. Its name is `WxH-METRIC-HASH-SIZE.table`, where the hash is the context's key.
pub struct Cached {
    pub path: PathBuf,
    pub size: usize,
    pub grid: (u16, u16),
    pub metric: String,
    key: String,
    used: SystemTime,
}

impl Cached {
    fn of(entry: &fs::DirEntry) -> Option<Self> {
        let name = entry.file_name().into_string().ok()?;
        let (key, size) = name.strip_suffix(".table")?.rsplit_once('-')?;
        let [grid, metric, hash] = key.split('-').collect::<Vec<_>>()[..] else { return None };
        u64::from_str_radix(hash, 16).ok().filter(|_| hash.len() == 16)?;
        Some(Self {
            path: entry.path(),
            size: size.parse().ok()?,
            grid: units::parse_size(grid).ok()?,
            metric: metric.to_owned(),
            key: key.to_owned(),
            used: entry.metadata().ok()?.modified().ok()?,
        })
    }

    /// Loads the table. One that is damaged or does not suit is removed, and so will be built again.
    pub(super) fn load(&self, suits: impl FnOnce(&OwnedTable) -> bool) -> Option<OwnedTable> {
        match OwnedTable::load(&self.path).ok()? {
            Ok(table) if table.size() == self.size && suits(&table) => {
                let _ = File::open(&self.path).and_then(|file| file.set_modified(SystemTime::now()));
                Some(table)
            }
            unfit => {
                let misnamed = || Failure::at(self.path.display(), "the table is not the one that its name says");
                warn(format_args!("{}; dropping it from the cache", unfit.err().unwrap_or_else(misnamed).message));
                let _ = remove(&self.path);
                None
            }
        }
    }
}

fn name(Key { grid: (width, height), metric, goal }: Key) -> String {
    format!("{width}x{height}-{}-{goal:016x}", metric_name(metric))
}

impl Cache {
    pub fn new() -> Result<Self> {
        let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
        let usual = || etcetera::choose_base_strategy().ok().map(|folders| folders.cache_dir().join("taquin"));
        let limit = variable("TAQUIN_CACHE_LIMIT").map(|text| units::parse_bytes(&text.to_string_lossy())).transpose();
        Ok(Self {
            folder: variable("TAQUIN_CACHE_DIR").map(PathBuf::from).or_else(usual),
            limit: limit
                .map_err(|cause| Failure::at("TAQUIN_CACHE_LIMIT", cause))?
                .map_or(DEFAULT_LIMIT, |bytes| bytes as u64),
            writer: Mutex::default(),
        })
    }

    pub fn folder(&self) -> Result<&Path> {
        self.folder.as_deref().ok_or_else(|| Failure::bad_input("there is no home folder; set TAQUIN_CACHE_DIR"))
    }

    pub fn limit(&self) -> u64 {
        self.limit
    }

    /// The last used comes first.
    pub fn list(&self) -> Result<Vec<Cached>> {
        let folder = self.folder()?;
        list(folder).map_err(|error| Failure::at(folder.display(), error))
    }

    /// Removes the cache's own files and no others, and gives the tables that there were.
    pub fn clear(&self) -> Result<Vec<Cached>> {
        let tables = self.list()?;
        for table in &tables {
            remove(&table.path).map_err(|error| Failure::at(table.path.display(), error))?;
        }
        remove_parts(self.folder()?, Duration::ZERO);
        Ok(tables)
    }

    pub(super) fn tables_for(&self, key: Key) -> Vec<Cached> {
        let key = name(key);
        self.list().into_iter().flatten().filter(|cached| cached.key == key).collect()
    }

    /// Starts to save a table. The answers do not depend on it, so a failure is only worth one warning.
    pub(super) fn store(&self, table: Arc<OwnedTable>, key: Key) {
        static WARNING: Once = Once::new();
        let (Some(folder), Some(room)) = (self.folder.clone(), self.limit.checked_sub(table.size() as u64)) else {
            return;
        };
        let path = folder.join(format!("{}-{}.table", name(key), table.size()));
        let mut writer = crate::crew::lock(&self.writer);
        let earlier = writer.take();
        let write = move || {
            earlier.map(JoinHandle::join);
            match make_room(&folder, room).and_then(|()| table.save(&path, Purpose::Cache)) {
                Err(error) if !signals::interrupted() => {
                    WARNING
                        .call_once(|| warn(format_args!("tables cannot be cached in {}: {error}", folder.display())));
                }
                _ => {}
            }
        };
        *writer = thread::Builder::new().spawn(write).ok();
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        crate::crew::lock(&self.writer).take().map(JoinHandle::join);
    }
}

/// Also sweeps up after commands that were killed.
fn list(folder: &Path) -> io::Result<Vec<Cached>> {
    remove_parts(folder, ABANDONED);
    let mut tables: Vec<_> = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        entries => entries?.flatten().filter_map(|entry| Cached::of(&entry)).collect(),
    };
    tables.sort_by_key(|table| Reverse(table.used));
    Ok(tables)
}

/// Removes the tables that have gone unused longest, until the rest fit in `room`.
fn make_room(folder: &Path, room: u64) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut total = 0u64;
    list(folder)?.iter().try_for_each(|table| {
        total = total.saturating_add(table.size as u64);
        if total > room { remove(&table.path) } else { Ok(()) }
    })
}

fn remove_parts(folder: &Path, age: Duration) {
    let is_old =
        |entry: &fs::DirEntry| Some(entry.metadata().ok()?.modified().ok()?.elapsed().unwrap_or_default() >= age);
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_str().is_some_and(save::is_part) && is_old(&entry) == Some(true) {
            let _ = remove(&entry.path());
        }
    }
}

/// Another command may have been quicker.
fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path).or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}
