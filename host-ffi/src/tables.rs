//! Tables that the caller chooses.

use crate::session::{begin, guarded, refusal, taquin_host};
use host::{Clock, Host, Outcome, Searcher, Settings, StoredTable, TableBuild};
use std::ffi::{CStr, c_char, c_void};
use std::sync::Arc;
use std::time::Duration;
use taquin::handle::optional;
use taquin::pointers::{area, items, output};
use taquin::status::{Success, TAQUIN_OK, taquin_status};
use taquin::table::taquin_table;
use taquin_core::Error;

/// Makes the host use this table and no other; or with NULL, its own again. It drops the started board.
///
/// It borrows the table's bytes until this call next succeeds, or the host is freed. A table for another metric gives
/// TAQUIN_TABLE_MISMATCH, and so does later each board of another puzzle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_host_use_table(host: *mut taquin_host, table: *const taquin_table) -> taquin_status {
    guarded(|| {
        begin(host, |session| {
            let table = optional(table)?.map(|table| table.0);
            let old = session.host().settings().clone();
            if table.is_some_and(|table| table.metric() != old.metric) {
                return Err(Error::TableMismatch.into());
            }
            let table = table.map(|table| Arc::new(table) as Arc<dyn StoredTable>);
            session.searchers = vec![Searcher::new(Host::new(Settings { table, ..old }))];
            Ok(TAQUIN_OK)
        })
    })
}

/// Builds the strongest table for a goal within the host's memory, on all of its threads, to be stored by the caller.
///
/// `groups` is NULL, or those of taquin_builder_options as a C string. The bytes are the host's own, until its next call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_host_build_table(
    host: *mut taquin_host,
    width: u16,
    height: u16,
    goal: *const u16,
    groups: *const c_char,
    bytes: *mut *const c_void,
    length: *mut usize,
) -> taquin_status {
    guarded(|| {
        output(bytes).and(output(length))?;
        begin(host, |session| {
            let goal = items(goal, area(width, height)?)?;
            let groups = (!groups.is_null()).then(|| CStr::from_ptr(groups).to_bytes());
            let mut build = Some(TableBuild::new(session.host(), width, height, goal, groups).map_err(refusal)?);
            session.run(Clock::start(Duration::MAX), move |session, clock| {
                let running = build.as_mut().ok_or(Error::Internal)?;
                let outcome = running.run(*clock).map_err(refusal)?;
                session.last.building_permille = running.permille();
                if let Some(done) = build.take_if(|_| outcome == Outcome::Solved) {
                    let table = session.last.table.insert(done.finish().map_err(refusal)?).get().bytes();
                    *output(bytes)? = table.as_ptr().cast();
                    *output(length)? = table.len();
                }
                Ok(outcome.status())
            })
        })
    })
}
