//! What the command does in the pauses of a long search: it shows the progress, and records the checkpoint.

use crate::checkpoint::{self, CheckpointFile};
use crate::exit::{Failure, Result};
use crate::progress;
use std::time::{Duration, Instant};
use taquin_core::{Context, Outcome};
use taquin_host::{Clock, Searcher};

/// Watches the questions about one board, which share its time.
pub struct Watch<'a> {
    clock: Clock,
    /// Names the board in the line of progress.
    place: &'a dyn Fn() -> String,
    /// The file that has the board's progress, and its number there.
    checkpoint: Option<(&'a CheckpointFile, u64)>,
    /// The time on the clock when it was last recorded there.
    recorded: Duration,
    first_seen: Option<Sighting>,
}

/// How far a bound was searched at some time, from which the rest of it is forecast.
#[derive(Clone, Copy)]
struct Sighting {
    bound: u32,
    time: Instant,
    millionths: u32,
}

impl<'a> Watch<'a> {
    pub fn new(clock: Clock, place: &'a dyn Fn() -> String, checkpoint: Option<(&'a CheckpointFile, u64)>) -> Self {
        let clock = clock.pausing_at(progress::INTERVAL);
        Self { clock, place, checkpoint, recorded: Duration::ZERO, first_seen: None }
    }

    /// Asks a question again after each pause, and gives its outcome.
    pub fn until_done<E: Into<Failure>>(
        &mut self,
        searcher: &mut Searcher,
        mut ask: impl FnMut(&mut Searcher, &mut Clock) -> std::result::Result<Outcome, E>,
    ) -> Result<Outcome> {
        loop {
            let outcome = ask(searcher, &mut self.clock).map_err(Into::into)?;
            let Some(context) = searcher.context() else { return Ok(outcome) };
            if outcome != Outcome::Paused {
                return self.record(context).map(|()| outcome);
            }
            let elapsed = self.clock.elapsed();
            if elapsed >= self.recorded + checkpoint::INTERVAL {
                self.recorded = elapsed;
                self.record(context)?;
            }
            progress::show(|| self.describe(context, searcher.is_building()));
            self.clock = self.clock.pausing_at(elapsed + progress::INTERVAL);
        }
    }

    fn record(&self, context: &Context) -> Result<()> {
        self.checkpoint.map_or(Ok(()), |(file, number)| file.record(number, context))
    }

    fn describe(&mut self, context: &Context, is_building: bool) -> String {
        let info = context.info();
        if is_building && info.building_length > 0 {
            return progress::of_build(info.building_length, info.building_permille);
        }
        let mut text = (self.place)();
        let bound = context.lower_bound();
        if bound > 0 {
            text += &format!(": at least {bound} moves");
            text.extend(context.length().map(|length| format!(", and {length} will do")));
        }
        if let Some(millionths) = info.bound_millionths {
            let earlier = self.first_seen.filter(|first| first.bound == bound && first.millionths <= millionths);
            let first =
                *self.first_seen.insert(earlier.unwrap_or(Sighting { bound, time: Instant::now(), millionths }));
            text += &format!("; {:.1}% searched", f64::from(millionths) / 1e4);
            let left = (first.time.elapsed() * (1_000_000 - millionths)).checked_div(millionths - first.millionths);
            text.extend(left.map(|left| format!(", about {:#} left", indicatif::HumanDuration(left))));
        }
        text
    }
}
