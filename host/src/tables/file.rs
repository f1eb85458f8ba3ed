//! Tables in memory and in files.

use crate::error::Result;
use crate::memory::{self, Pages};
use memmap2::Mmap;
use self_cell::self_cell;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use taquin_core::Error::{TableDamaged, TableTruncated};
use taquin_core::{ANY, Label, Metric, Puzzle, Table};

/// A table's header is shorter.
const HEAD: usize = 4096;

/// Keeps a table's bytes for as long as a host uses them.
pub trait StoredTable: Send + Sync {
    /// The table.
    fn get(&self) -> Table<'_>;
}

impl StoredTable for Table<'static> {
    fn get(&self) -> Table<'_> {
        *self
    }
}

self_cell!(
    struct TableInPages {
        owner: Pages,
        #[covariant]
        dependent: Table,
    }
);

/// A sound table with its memory.
pub struct OwnedTable(TableInPages);

impl StoredTable for OwnedTable {
    fn get(&self) -> Table<'_> {
        *self.0.borrow_dependent()
    }
}

impl OwnedTable {
    /// Reads and verifies a file or a pipe. [`Error::Core`](crate::Error::Core) means that it is no sound table.
    ///
    /// A copy gets huge pages, which a mapped file would not, and nobody can change it once it is verified.
    pub fn load(path: &Path) -> Result<Self> {
        let mut file = File::open(path)?;
        let bytes = if file.metadata()?.is_file() {
            let mut bytes = Pages::to_fill(file.metadata()?.len().try_into().unwrap_or(usize::MAX))?;
            file.read_exact(&mut bytes)?;
            bytes
        } else {
            read_pipe(&file)?
        };
        let length = bytes.len();
        let table = Self(TableInPages::try_new(bytes, |bytes| Table::open(bytes))?);
        if table.get().bytes().len() < length { Err(TableDamaged.into()) } else { Ok(table) }
    }

    /// Takes bytes that this process has built.
    pub(crate) fn trusted(bytes: Pages) -> Result<Self> {
        Ok(Self(TableInPages::try_new(bytes, |bytes| Table::open_trusted(bytes))?))
    }

    /// Copies a table that this process has built.
    pub(crate) fn copy(table: Table) -> Result<Self> {
        Self::trusted(pages_with(table.bytes())?)
    }
}

/// Shows `look` a file's table, unread and unverified, for its puzzle, its length and its strength.
#[allow(unsafe_code)]
pub(super) fn peek<T>(path: &Path, look: impl FnOnce(Table) -> T) -> Result<T> {
    // SAFETY: a file in the cache is replaced by a rename, and never changed in place.
    let bytes = unsafe { Mmap::map(&File::open(path)?) }?;
    Ok(look(Table::open_trusted(&bytes)?))
}

/// Whether a table is for this goal, under any labels. None is for a partial goal.
pub(crate) fn suits(table: Table, (width, height): (u16, u16), goal: &[Label], metric: Metric) -> bool {
    let check = || {
        let mut memory = vec![0; Puzzle::size(width, height)?];
        table.suits(Puzzle::new(&mut memory, width, height, goal)?, metric)
    };
    !goal.contains(&ANY) && check().is_ok()
}

/// A pipe tells no length and may have no end, so it is read on only if it starts as a table does.
fn read_pipe(pipe: &File) -> Result<Pages> {
    let mut bytes = Vec::new();
    pipe.take(HEAD as u64).read_to_end(&mut bytes)?;
    if matches!(Table::open_trusted(&bytes), Ok(_) | Err(TableTruncated)) {
        pipe.take(memory::spare() as u64).read_to_end(&mut bytes)?;
    }
    pages_with(&bytes)
}

fn pages_with(bytes: &[u8]) -> Result<Pages> {
    let mut pages = Pages::to_fill(bytes.len())?;
    pages.copy_from_slice(bytes);
    Ok(pages)
}
