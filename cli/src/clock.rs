//! When work must stop: at a deadline, or at Ctrl-C.

use signal_hook::consts::SIGINT;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on, Ctrl-C makes every clock run out, and a second one ends the process.
pub fn catch_interrupt() {
    // If this fails, Ctrl-C ends the process as usual.
    let _ = signal_hook::flag::register_conditional_default(SIGINT, Arc::clone(&INTERRUPTED));
    let _ = signal_hook::flag::register(SIGINT, Arc::clone(&INTERRUPTED));
}

pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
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
        if interrupted() { Duration::ZERO } else { self.allowed.saturating_sub(self.elapsed()) }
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
