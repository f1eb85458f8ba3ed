//! Several hosts, and the calls that steer or watch a long call.

use crate::session::{Handle, guarded, taquin_host};
use crate::solve::{create, taquin_host_options};
use std::ffi::c_char;
use std::sync::atomic::Ordering::Relaxed;
use taquin::context::parallel::taquin_checkpoint;
use taquin::pointers::output;
use taquin::status::{TAQUIN_OK, taquin_status};
use taquin::versioned;
use taquin::versioned::{Fields, read_options};

/// How far a host's last call has got.
#[repr(C)]
pub struct taquin_host_info {
    pub struct_size: u32,
    /// The heuristic's value for the board: the lower bound before any search.
    pub estimate: u32,
    /// The nodes that the call has generated for the started board, without the work on tables.
    pub nodes: u64,
    /// The boards that it has dealt or answered; or after an error of taquin_host_solve_each, the first bad one's index.
    pub done: u64,
    /// Of the table in use, or 0.
    pub table_length: u64,
    /// NULL, or what went wrong with the cache. Each warning is given once, and lasts until this call is made again.
    pub warning: *const c_char,
    /// After scrambles were past it: the most moves that any board needs.
    pub greatest_distance: u32,
    /// How far taquin_host_build_table is, from 0 to 1000.
    pub building_permille: u32,
    /// How far the board's proof is, for taquin_host_start. The best solution is not part of it.
    pub checkpoint: taquin_checkpoint,
}
versioned!(taquin_host_info: estimate, nodes, done, table_length, warning, greatest_distance, building_permille, checkpoint);

/// Makes a host that shares the cache and the tables in memory with `other`, for another thread or another game.
///
/// They may be freed in any order. `options` may be NULL, and its `user_cache` is not read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_host_share(
    other: *const taquin_host,
    options: *const taquin_host_options,
    host: *mut *mut taquin_host,
) -> taquin_status {
    guarded(|| {
        let host = output(host)?;
        *host = create(Handle::find(other)?.family.here(), &read_options(options)?)?;
        Ok(TAQUIN_OK)
    })
}

/// Makes the call that is running or paused end as if its time had run out. It does nothing to later calls.
///
/// Any thread, or a signal handler, may call it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_host_cancel(host: *const taquin_host) -> taquin_status {
    guarded(|| {
        Handle::find(host)?.cancel.store(true, Relaxed);
        Ok(TAQUIN_OK)
    })
}

/// Goes on with a call that gave TAQUIN_PAUSED, and gives its next status. Its outputs are written when it ends.
///
/// During a pause no thread searches, but the time runs, and the call still has its arguments. Another call ends it. Do
/// not leave a host paused: those that share its tables build none while it is in the middle of one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_host_resume(host: *mut taquin_host) -> taquin_status {
    guarded(|| Handle::find(host)?.enter(|session| session.resume()))
}

/// Fills in `info`, after a call or during its pause. A field that does not apply is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_host_describe(host: *mut taquin_host, info: *mut taquin_host_info) -> taquin_status {
    guarded(|| {
        let fields = Fields::output(info)?;
        Handle::find(host)?.enter(|session| {
            session.warning = session.family.next_warning();
            let searcher = &session.searchers[0];
            let context = searcher.context();
            let checkpoint = context.and_then(|context| context.save().ok());
            fields.set(taquin_host_info {
                struct_size: 0,
                estimate: context.map_or(0, |context| context.estimate()),
                nodes: searcher.cost().nodes.saturating_sub(session.last.nodes_before),
                done: session.last.done as u64,
                table_length: context.map_or(0, |context| context.info().table_length as u64),
                warning: session.warning.as_ref().map_or(std::ptr::null(), |warning| warning.as_ptr()),
                greatest_distance: context.and_then(|context| context.greatest_distance()).unwrap_or(0),
                building_permille: session.last.building_permille,
                checkpoint: taquin_checkpoint {
                    bytes: checkpoint.map_or([0; size_of::<taquin_checkpoint>()], |checkpoint| checkpoint.0),
                },
            });
            Ok(TAQUIN_OK)
        })
    })
}
