//! One line on standard error that tells how long work is going. It shows only on a terminal.

use indicatif::{ProgressBar, ProgressStyle};
use std::io::{IsTerminal, stderr};
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};
use taquin_host::lock;

const QUIET_START: Duration = Duration::from_millis(300);

/// The line changes this often.
pub const INTERVAL: Duration = Duration::from_millis(100);

struct Line {
    bar: Option<ProgressBar>,
    next_change: Instant,
}

static LINE: LazyLock<Option<Mutex<Line>>> = LazyLock::new(|| {
    stderr().is_terminal().then(|| Mutex::new(Line { bar: None, next_change: Instant::now() + QUIET_START }))
});

/// Sets the line, unless it has only just changed. Quick work never shows it.
pub fn show(message: impl FnOnce() -> String) {
    let Some(mut line) = LINE.as_ref().map(lock).filter(|line| Instant::now() >= line.next_change) else { return };
    line.next_change = Instant::now() + INTERVAL;
    let bar = line.bar.get_or_insert_with(|| {
        let style = ProgressStyle::with_template("{spinner} {wide_msg}").expect("the template is valid");
        ProgressBar::new_spinner().with_style(style)
    });
    bar.set_message(message());
    bar.tick();
}

/// The line for a table that is being built.
pub fn of_build(length: usize, permille: u32) -> String {
    format!("building a {} table: {}%", crate::units::bytes(length), permille / 10)
}

/// Clears the line, and keeps it away while `write` prints.
pub fn hidden<T>(write: impl FnOnce() -> T) -> T {
    let mut line = LINE.as_ref().map(lock);
    if let Some(bar) = line.as_mut().and_then(|line| line.bar.take()) {
        bar.finish_and_clear();
    }
    write()
}
