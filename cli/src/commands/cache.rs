//! `taquin cache`.

use crate::args::CacheCommand;
use crate::exit::{Exit, Failure, Result};
use crate::tables;
use crate::units::{bytes, count};
use serde_json::json;
use std::io::{self, Write};
use taquin_host::Cached;

pub fn cache(command: &CacheCommand) -> Result<Exit> {
    let cache = tables::cache()?.ok_or_else(|| Failure::bad_input("there is no home folder; set TAQUIN_CACHE_DIR"))?;
    let (tables, format, is_list) = match command {
        CacheCommand::List(format) => (cache.list(), format, true),
        CacheCommand::Clear(format) => (cache.clear(), format, false),
    };
    let tables = tables.map_err(|error| Failure::at(cache.folder().display(), error))?;
    let mut out = io::stdout().lock();
    for Cached { path, length, grid: (width, height), metric, .. } in &tables {
        if format.json {
            let path = path.to_string_lossy();
            writeln!(
                out,
                "{}",
                json!({ "path": path, "width": width, "height": height, "metric": metric, "bytes": length })
            )?;
        } else if is_list {
            writeln!(out, "{:>5}  {width}x{height}  {metric:6}  {}", bytes(*length), path.display())?;
        }
    }
    if !format.json {
        let total = bytes(tables.iter().map(|table| table.length).fold(0, usize::saturating_add));
        let (tables, folder) = (count(tables.len(), "table"), cache.folder().display());
        if is_list {
            writeln!(
                out,
                "{tables} in {folder}: {total} of at most {}",
                bytes(cache.limit.try_into().unwrap_or(usize::MAX))
            )?;
        } else {
            writeln!(out, "removed {tables} from {folder}: {total}")?;
        }
    }
    Ok(Exit::Answered)
}
