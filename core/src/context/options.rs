//! What a context is set to, and what it tells of its tables.

use crate::base::error::Error;
use crate::puzzle::grid::Metric;

const MOST_THREADS: usize = 1_024;

/// A level of a build is divided finely enough that the threads end it together.
const ITEMS_PER_THREAD: usize = 32;

/// A context's settings. The default is a single-tile context for one thread, with the tables that fit its buffer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ContextOptions {
    /// How moves are counted.
    pub metric: Metric,
    /// The most threads that will run items at once, up to 1,024; or zero for a caller that does not split.
    pub threads: usize,
    /// The most bytes of a table that is built or worth loading.
    pub table_budget: Option<usize>,
    /// Look only for shortest solutions, and have none until then.
    pub shortest_only: bool,
}

impl ContextOptions {
    pub(super) fn threads(&self) -> usize {
        self.threads.max(1)
    }

    /// The most items that one [`Context::split`](crate::Context::split) gives, or [`Error::BadArgument`] for too many threads.
    pub fn most_items(&self) -> Result<usize, Error> {
        match self.threads {
            threads @ ..=MOST_THREADS => Ok(threads * ITEMS_PER_THREAD),
            _ => Err(Error::BadArgument),
        }
    }
}

/// The tables, the memory and the progress for the last board. Lengths are in bytes, and zero stands for no table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ContextInfo {
    /// Names the puzzle's tables among those of its width, height and metric, unless it can have none. Goals that differ
    /// only by their labels have one key, in every release.
    pub table_key: Option<u64>,
    /// Of the table in use.
    pub table_length: usize,
    /// The [`Table::strength`](crate::Table::strength) of the table in use.
    pub table_strength: u64,
    /// Of the table that [`Context::table`](crate::Context::table) gives.
    pub built_length: usize,
    /// The search so far has paid for loading a stored table of up to this length.
    pub worth_loading: usize,
    /// Of the table that is being built.
    pub building_length: usize,
    /// How far that build is, from 0 to 1000.
    pub building_permille: u32,
    /// How much of the present bound is searched, from 0 to 1,000,000, for a long proof that has been split.
    pub bound_millionths: Option<u32>,
    /// The buffer that gives the puzzle full speed, with tables of up to the budget, or of 256 MiB if there is none.
    pub full_size: usize,
    /// Zero while this buffer is as good as any. Otherwise the length for a new one, in which to start the board again.
    /// It also tells what would serve after [`Error::MemoryTooSmall`].
    pub advised_size: usize,
}
