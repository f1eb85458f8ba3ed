//! The user's tables and the user's cache, in the command's words.

use crate::exit::{Failure, Result, warn};
use crate::puzzle::Board;
use crate::signals;
use std::path::Path;
use std::sync::Arc;
use taquin_core::{Metric, Table};
use taquin_host::{Cache, OwnedTable};

/// There is none without a home folder.
pub fn cache() -> Result<Option<Cache>> {
    let mut cache = Cache::of_user().map_err(Failure::bad_input)?;
    if let Some(cache) = &mut cache {
        cache.warn = Arc::new(warn);
        cache.cancel = signals::interrupt_flag();
    }
    Ok(cache)
}

/// Reads and verifies a file.
pub fn load(path: &Path) -> Result<OwnedTable> {
    OwnedTable::load(path).map_err(|error| Failure::from(error).within(path.display()))
}

/// The goal that a table was built for.
pub fn goal(table: Table) -> Board {
    Board { width: table.width(), height: table.height(), cells: table.goal().collect(), shift: 0 }
}

/// The flags that choose a table's puzzle.
pub fn flags(table: Table) -> String {
    let metric = if table.metric() == Metric::Multi { " --metric multi" } else { "" };
    format!("--goal '{}'{metric}", goal(table))
}
