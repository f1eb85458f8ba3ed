//! Tables in memory and in files.

use crate::exit::{Failure, Result};
use crate::memory::{self, Pages};
use crate::puzzle::{Board, OwnedPuzzle};
use crate::save::{Purpose, save};
use self_cell::self_cell;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use taquin_core::{Error, Metric, Table};

/// A table's header is shorter.
const HEAD: u64 = 4096;

self_cell!(
    /// A sound table with its memory.
    pub struct OwnedTable {
        owner: Pages,
        #[covariant]
        dependent: Table,
    }
);

impl OwnedTable {
    pub fn open(bytes: Pages) -> std::result::Result<Self, Error> {
        Self::try_new(bytes, |bytes| Table::open(bytes))
    }

    /// The outer failure is a lack of memory.
    pub(super) fn copy(bytes: &[u8]) -> Result<std::result::Result<Self, Error>> {
        let mut copy = Pages::to_fill(bytes.len())?;
        copy.copy_from_slice(bytes);
        Ok(Self::open(copy))
    }

    /// Reads and verifies a file. The outer failure is that it cannot be read, and the inner that it is no sound table.
    ///
    /// A copy gets huge pages, which a mapped file would not, and nobody can change it once it is verified.
    pub fn load(path: &Path) -> Result<Result<Self>> {
        let read = || -> io::Result<Result<_>> {
            let mut file = File::open(path)?;
            if file.metadata()?.is_file() {
                return match Pages::to_fill(file.metadata()?.len().try_into().unwrap_or(usize::MAX)) {
                    Ok(mut bytes) => file.read_exact(&mut bytes).map(|()| Ok(Self::open(bytes))),
                    Err(failure) => Ok(Err(failure)),
                };
            }
            // A pipe tells no length, and may have no end.
            let mut bytes = Vec::new();
            (&file).take(HEAD).read_to_end(&mut bytes)?;
            if matches!(Table::open(&bytes), Ok(_) | Err(Error::TableTruncated)) {
                file.take(memory::spare() as u64).read_to_end(&mut bytes)?;
            }
            Ok(Self::copy(&bytes))
        };
        let verify = |table: Self| match table.get().verify() {
            Ok(()) if table.size() < table.borrow_owner().len() => Err(Error::TableDamaged),
            verdict => verdict.map(|()| table),
        };
        let place = path.display();
        let opened = read().map_err(|error| Failure::at(&place, error))?.map_err(|failure| failure.within(&place))?;
        Ok(opened.and_then(verify).map_err(|error| Failure::at(place, error)))
    }

    pub fn save(&self, path: &Path, purpose: Purpose) -> io::Result<()> {
        save(path, purpose, |file| file.write_all(self.get().bytes()))
    }

    pub fn get(&self) -> Table<'_> {
        *self.borrow_dependent()
    }

    pub fn size(&self) -> usize {
        self.get().bytes().len()
    }

    pub fn suits(&self, goal: &Board, metric: Metric) -> bool {
        OwnedPuzzle::of(goal).is_ok_and(|puzzle| self.get().suits(puzzle.get(), metric).is_ok())
    }

    pub fn goal(&self) -> Board {
        let table = self.get();
        Board {
            width: table.width(),
            height: table.height(),
            cells: table.goal().collect(),
            shift: 0,
            is_partial: false,
        }
    }

    /// The flags that choose its puzzle.
    pub fn flags(&self) -> String {
        let metric = if self.get().metric() == Metric::Multi { " --metric multi" } else { "" };
        format!("--goal '{}'{metric}", self.goal())
    }
}
