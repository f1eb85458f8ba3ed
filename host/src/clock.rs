//! When work must end, and when it must pause for its caller.

use std::time::{Duration, Instant};

/// A slice has a node for so many microseconds that are left. The slowest searches do a few nodes in a microsecond, so
/// even their last slice ends in time.
const MICROSECONDS_PER_NODE: u64 = 2;

/// Fewer nodes would take less time than the look at the clock between two slices.
const SHORTEST_SLICE: u64 = 256;

/// About a millisecond of a fast search.
const LONGEST_SLICE: u64 = 1 << 16;

/// The time allowed for one piece of work.
///
/// A call whose clock has a pause gives [`Outcome::Paused`](crate::Outcome::Paused) then, with no thread at work. The
/// caller may show progress or handle a signal, and goes on by making the call again with a later pause.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    start: Instant,
    allowed: Duration,
    /// Counted from the start.
    pause: Duration,
}

impl Clock {
    /// Starts now. [`Duration::MAX`] is no limit.
    pub fn start(allowed: Duration) -> Self {
        Self { start: Instant::now(), allowed, pause: Duration::MAX }
    }

    /// The same clock, with a pause when so much time has passed since its start.
    pub fn pausing_at(self, pause: Duration) -> Self {
        Self { pause, ..self }
    }

    /// The same time and the same next pause, with all of the time left again.
    pub(crate) fn restarted(self) -> Self {
        Self { start: Instant::now(), allowed: self.allowed, pause: self.pause.saturating_sub(self.elapsed()) }
    }

    /// The clock that runs out halfway.
    pub(crate) fn first_half(self) -> Self {
        Self { allowed: self.allowed / 2, ..self }
    }

    /// The time since the start.
    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    /// Whether the time has run out.
    pub fn is_over(&self) -> bool {
        self.elapsed() >= self.allowed
    }

    /// The nodes to search before the next look at the clock.
    pub fn slice(&self) -> u64 {
        self.slice_at(self.elapsed())
    }

    pub(crate) fn slice_at(&self, elapsed: Duration) -> u64 {
        let left = microseconds(self.allowed.saturating_sub(elapsed));
        (left / MICROSECONDS_PER_NODE).clamp(SHORTEST_SLICE, LONGEST_SLICE)
    }

    pub(crate) fn allowed(&self) -> Duration {
        self.allowed
    }

    pub(crate) fn pause(&self) -> Duration {
        self.pause
    }
}

/// It saturates, as the context's clock does.
pub(crate) fn microseconds(time: Duration) -> u64 {
    time.as_secs().saturating_mul(1_000_000).saturating_add(time.subsec_micros().into())
}
