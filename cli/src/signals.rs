//! Ctrl-C and SIGTERM, which end the work but let its results be printed.

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Once};
use std::thread;
use std::time::Duration;

/// Some programs, such as `timeout`, send one signal twice within this time.
const ECHO: Duration = Duration::from_millis(250);

/// The signal that has come, or zero.
static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static STOPPED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static NEXT_IS_FATAL: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on, a signal ends every search, and a later one ends the process.
pub fn catch() {
    for signal in [SIGINT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal)) {
        // If this fails, the signal ends the process as usual.
        let _ = flag::register_conditional_default(signal, Arc::clone(&NEXT_IS_FATAL));
        let _ = flag::register_usize(signal, Arc::clone(&CAUGHT), signal as usize);
        let _ = flag::register(signal, interrupt_flag());
        let _ = flag::register(signal, stop_flag());
    }
}

/// A signal sets it, and files that are being written are then given up.
pub fn interrupt_flag() -> Arc<AtomicBool> {
    Arc::clone(&INTERRUPTED)
}

/// A signal sets it, and so does [`stop_all`]. Searches then end.
pub fn stop_flag() -> Arc<AtomicBool> {
    Arc::clone(&STOPPED)
}

/// Ends every search, since nobody reads the answers any more.
pub fn stop_all() {
    STOPPED.store(true, Relaxed);
}

/// Makes a write past `ulimit -f` fail as on a full disk, where it would kill the process.
pub fn survive_file_limit() {
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

/// A shell has its background jobs ignore Ctrl-C.
#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: zeros are a valid action, and without a new action the call only reads the present one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_: c_int) -> bool {
    false
}

pub fn interrupted() -> bool {
    static NOTICED: Once = Once::new();
    let is_interrupted = CAUGHT.load(Relaxed) != 0;
    if is_interrupted {
        let arm = || {
            thread::sleep(ECHO);
            NEXT_IS_FATAL.store(true, Relaxed);
        };
        NOTICED.call_once(|| _ = thread::Builder::new().spawn(arm));
    }
    is_interrupted
}

/// Dies of the signal that was caught, if any. Only then does a shell stop the loop that the command is in.
pub fn pass_on() {
    let signal = CAUGHT.load(Relaxed) as c_int;
    if signal != 0 {
        #[cfg(unix)]
        let _ = signal_hook::low_level::emulate_default_handler(signal);
        std::process::exit(128 + signal);
    }
}
