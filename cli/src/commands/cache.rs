//! `taquin cache`.

use crate::args::CacheCommand;
use crate::exit::{Exit, Result};
use crate::tables::{Cache, Cached};
use crate::units::{bytes, count};
use serde_json::json;
use std::io::{self, Write};

pub fn cache(command: &CacheCommand) -> Result<Exit> {
    let cache = Cache::new()?;
    let (tables, format, is_list) = match command {
        CacheCommand::List(format) => (cache.list()?, format, true),
        CacheCommand::Clear(format) => (cache.clear()?, format, false),
    };
    let mut out = io::stdout().lock();
    for Cached { path, size, grid: (width, height), metric, .. } in &tables {
        if format.json {
            let path = path.to_string_lossy();
            writeln!(
                out,
                "{}",
                json!({ "path": path, "width": width, "height": height, "metric": metric, "bytes": size })
            )?;
        } else if is_list {
            writeln!(out, "{:>5}  {width}x{height}  {metric:6}  {}", bytes(*size), path.display())?;
        }
    }
    if !format.json {
        let total = bytes(tables.iter().map(|table| table.size).fold(0, usize::saturating_add));
        let (tables, folder) = (count(tables.len(), "table"), cache.folder()?.display());
        if is_list {
            writeln!(
                out,
                "{tables} in {folder}: {total} of at most {}",
                bytes(cache.limit().try_into().unwrap_or(usize::MAX))
            )?;
        } else {
            writeln!(out, "removed {tables} from {folder}: {total}")?;
        }
    }
    Ok(Exit::Answered)
}
