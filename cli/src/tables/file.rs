//! Tables in memory and in files.

use crate::args::metric_name;
use crate::exit::{Failure, Result};
use crate::memory::{Pages, ensure_free};
use crate::puzzle::Board;
use crate::save::save;
use self_cell::self_cell;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use taquin_core::{Error, Metric, Table};

self_cell!(
    /// A sound table with its memory.
    pub struct OwnedTable {
        owner: Pages,
        #[covariant]
        dependent: Table,
    }
);

impl OwnedTable {
    pub(super) fn open(bytes: Pages) -> std::result::Result<Self, Error> {
        Self::try_new(bytes, |bytes| Table::open(bytes))
    }

    /// Reads and verifies a file. The outer failure is that it cannot be read, and the inner that it is no sound table.
    ///
    /// A copy gets huge pages, which a mapped file would not, and nobody can change it once it is verified.
    pub fn load(path: &Path) -> Result<Result<Self>> {
        let refuse = |cause: &dyn std::fmt::Display| Failure::at(path.display(), cause);
        let mut file = File::open(path).map_err(|error| refuse(&error))?;
        let length = file.metadata().map_err(|error| refuse(&error))?.len().try_into().unwrap_or(usize::MAX);
        let mut bytes =
            ensure_free(length).and_then(|()| Pages::new(length)).map_err(|failure| refuse(&failure.message))?;
        file.read_exact(&mut bytes).map_err(|error| refuse(&error))?;
        let verify = |table: Self| match table.get().verify() {
            Ok(()) if table.size() < length => Err(Error::TableDamaged),
            verdict => verdict.map(|()| table),
        };
        Ok(Self::open(bytes).and_then(verify).map_err(|error| refuse(&error)))
    }

    pub fn save(&self, path: &Path) -> io::Result<()> {
        save(path, |file| file.write_all(self.get().bytes()))
    }

    pub fn get(&self) -> Table<'_> {
        *self.borrow_dependent()
    }

    pub fn size(&self) -> usize {
        self.get().bytes().len()
    }

    pub fn goal(&self) -> Board {
        goal_of(self.get())
    }
}

fn goal_of(table: Table) -> Board {
    Board { width: table.width(), height: table.height(), cells: table.goal().collect(), shift: 0, is_partial: false }
}

/// The flags that choose a table's puzzle.
pub fn describe(table: Table) -> String {
    let metric = Some(table.metric()).filter(|&metric| metric != Metric::Single);
    let metric = metric.map_or(String::new(), |metric| format!(" --metric {}", metric_name(metric)));
    format!("--goal '{}'{metric}", goal_of(table))
}
