//! When work must stop: at a deadline, or at a signal.

use crate::signals;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

static STOPPED: AtomicBool = AtomicBool::new(false);

/// Makes every clock run out, since nobody reads the answers any more.
pub fn stop_all() {
    STOPPED.store(true, Relaxed);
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

    /// The time that has passed by `now`, and the time allowed.
    pub fn microseconds(&self, now: Instant) -> (u64, u64) {
        [now - self.start, self.allowed].map(|time| time.as_micros().try_into().unwrap_or(u64::MAX)).into()
    }

    pub fn is_over(&self) -> bool {
        signals::interrupted() || STOPPED.load(Relaxed) || self.start.elapsed() >= self.allowed
    }

    /// The clock that runs out halfway.
    pub fn half(self) -> Self {
        Self { allowed: self.allowed / 2, ..self }
    }

    /// The nodes to search between two looks at the clock: a few hundredths of the time, or about a millisecond.
    pub fn slice(&self) -> u64 {
        self.allowed.as_micros().clamp(256, 1 << 16) as u64
    }
}
