//! The three calls that most programs need.

use crate::answer::{Question, answer_question, start, taquin_answer, task_of};
use crate::family::{Family, Folder};
use crate::session::{Handle, begin, clock_for, guarded, taquin_host};
use host::Settings;
use std::ffi::{CStr, c_char};
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use taquin::board::metric_of;
use taquin::pointers::output;
use taquin::status::{Result, TAQUIN_OK, taquin_status};
use taquin::versioned;
use taquin::versioned::{Fields, flag, read_options};
use taquin_core::Error;

/// As for a context.
const MOST_THREADS: u32 = 1_024;

/// A host's settings.
#[repr(C)]
pub struct taquin_host_options {
    pub struct_size: u32,
    /// A TAQUIN_METRIC_*.
    pub metric: u32,
    /// Up to 1,024, of which at most two for each core are used. 0: one for each core.
    pub threads: u32,
    /// 1: it looks only for shortest solutions, and has none until then.
    pub shortest_only: u32,
    /// The most bytes of a table. 0: 256 MiB. 1 allows none.
    pub memory: u64,
    /// A call that has worked for so long gives TAQUIN_PAUSED: see taquin_host_resume. 0: none pauses.
    pub pause_milliseconds: u32,
    /// 1: without a `cache`, use the command's, as TAQUIN_CACHE_DIR and TAQUIN_CACHE_LIMIT set it.
    pub user_cache: u32,
}
versioned!(taquin_host_options: metric, threads, shortest_only, memory, pause_milliseconds, user_cache);

/// Makes a host of a family.
pub(crate) fn create(family: Arc<Family>, options: &taquin_host_options) -> Result<*mut taquin_host> {
    if options.threads > MOST_THREADS {
        return Err(Error::BadArgument.into());
    }
    let mut settings = Settings {
        metric: metric_of(options.metric)?,
        threads: NonZero::new(options.threads as usize),
        shortest_only: flag(options.shortest_only)?,
        ..Settings::default()
    };
    match options.memory {
        0 => {}
        1 => settings.memory = 0,
        bytes => settings.memory = bytes.try_into().unwrap_or(usize::MAX),
    }
    let pause = match options.pause_milliseconds {
        0 => Duration::MAX,
        milliseconds => Duration::from_millis(milliseconds.into()),
    };
    Ok(Handle::create(family, settings, pause))
}

fn path_of(text: &CStr) -> Result<PathBuf> {
    #[cfg(unix)]
    let name = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(text.to_bytes());
    #[cfg(not(unix))]
    let name = text.to_str().map_err(|_| Error::BadArgument)?;
    // It must not move with the working directory. An empty one is refused.
    Ok(std::path::absolute(name).map_err(|_| Error::BadArgument)?)
}

/// Makes a host. It starts no thread and takes little memory until a board needs them.
///
/// `cache` is a folder, in UTF-8 on Windows, where up to 4 GiB of tables outlive the process. Processes may share it.
/// `options` and `cache` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_host_new(
    options: *const taquin_host_options,
    cache: *const c_char,
    host: *mut *mut taquin_host,
) -> taquin_status {
    guarded(|| {
        let host = output(host)?;
        let options = read_options(options)?;
        let folder = match (cache.is_null(), flag(options.user_cache)?) {
            (false, _) => Folder::Given(path_of(CStr::from_ptr(cache))?),
            (true, true) => Folder::OfUser,
            (true, false) => Folder::None,
        };
        *host = create(Family::new(folder), &options)?;
        Ok(TAQUIN_OK)
    })
}

/// Finds a shortest solution, or the best one that `seconds` allow, any work on tables included.
///
/// It gives TAQUIN_OK if the solution is proved shortest, TAQUIN_GAVE_UP with the best one when `seconds` have passed,
/// or TAQUIN_UNSOLVABLE. If `goal` is NULL, it has the board's labels in rising order and then its blanks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_host_solve(
    host: *mut taquin_host,
    width: u16,
    height: u16,
    board: *const u16,
    goal: *const u16,
    seconds: f64,
    answer: *mut taquin_answer,
) -> taquin_status {
    guarded(|| {
        Fields::output(answer)?;
        begin(host, |session| {
            let clock = clock_for(seconds)?;
            start(session, &task_of(width, height, board, goal)?)?;
            answer_question(session, Question::Solution, clock, answer)
        })
    })
}

/// Frees a host, which may be NULL. The last of those that share a cache waits until its tables are written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_host_free(host: *mut taquin_host) {
    guarded(|| Handle::destroy(host));
}
