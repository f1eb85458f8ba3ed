//! When work must stop: at a deadline, or at Ctrl-C.

use signal_hook::consts::SIGINT;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Once};
use std::thread;
use std::time::{Duration, Instant};

/// Some programs, such as `timeout`, send one interrupt twice within this time.
const ECHO: Duration = Duration::from_millis(250);

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static NEXT_IS_FATAL: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static STOPPED: AtomicBool = AtomicBool::new(false);

/// From now on, Ctrl-C makes every clock run out, and a later one ends the process.
pub fn catch_interrupt() {
    // If this fails, Ctrl-C ends the process as usual.
    let _ = signal_hook::flag::register_conditional_default(SIGINT, Arc::clone(&NEXT_IS_FATAL));
    let _ = signal_hook::flag::register(SIGINT, Arc::clone(&INTERRUPTED));
}

pub fn interrupted() -> bool {
    static NOTICED: Once = Once::new();
    let is_interrupted = INTERRUPTED.load(Ordering::Relaxed);
    if is_interrupted {
        let arm = || {
            thread::sleep(ECHO);
            NEXT_IS_FATAL.store(true, Ordering::Relaxed);
        };
        NOTICED.call_once(|| _ = thread::Builder::new().spawn(arm));
    }
    is_interrupted
}

/// Makes every clock run out, since nobody reads the answers any more.
pub fn stop_all() {
    STOPPED.store(true, Ordering::Relaxed);
}

/// The time allowed for one piece of work.
#[derive(Clone, Copy)]
pub struct Clock {
    start: Instant,
    allowed: Duration,
}

impl Clock {
    pub fn start(allowed: Duration) -> Self {
        Self { start: Instant::now(), allowed }
    }

    pub fn allowed(&self) -> Duration {
        self.allowed
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    pub fn left(&self) -> Duration {
        if interrupted() || STOPPED.load(Ordering::Relaxed) {
            Duration::ZERO
        } else {
            self.allowed.saturating_sub(self.elapsed())
        }
    }

    pub fn is_over(&self) -> bool {
        self.left().is_zero()
    }

    /// The clock that runs out so much sooner.
    pub fn less(self, margin: Duration) -> Self {
        Self { allowed: self.allowed.saturating_sub(margin), ..self }
    }

    /// The nodes to search between two looks at the clock: a few hundredths of the time, or about a millisecond.
    pub fn slice(&self) -> u64 {
        self.allowed.as_micros().clamp(256, 1 << 16) as u64
    }
}
