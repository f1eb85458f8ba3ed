//! Writes answers, for people or as JSON.

mod drawing;
mod json;
mod plain;

use crate::args::Moves;
use crate::search::{Answer, Job, Question, Status};
use anstyle::Style;
use std::io::{self, Write};
use taquin_core::text::{Notation, ReplayOptions};
use taquin_core::{Metric, Move};

pub struct Report {
    json: bool,
    steps: bool,
    notation: Notation,
    metric: Metric,
    has_colour: bool,
}

impl Report {
    pub fn new(flags: Moves, metric: Metric, steps: bool) -> Self {
        let has_colour = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
        Self { json: flags.format.json, steps, notation: flags.notation, metric, has_colour }
    }

    /// In a batch, a plain answer starts with its board's place.
    pub fn answer(&self, out: &mut impl Write, job: &Job, answer: &Answer, is_batch: bool) -> io::Result<()> {
        let hints = (job.question == Question::Hint).then(|| self.hints(answer));
        if self.json {
            return json::answer(out, answer, hints.as_deref());
        }
        if is_batch {
            write!(out, "{}: ", (job.place)())?;
        }
        self.plain(out, job.board, answer, hints.as_deref())
    }

    /// The message itself goes to standard error.
    pub fn invalid(&self, out: &mut impl Write, message: &str) -> io::Result<()> {
        if self.json {
            writeln!(out, r#"{{"status":"invalid","error":{}}}"#, serde_json::Value::from(message))
        } else {
            Ok(())
        }
    }

    /// The best first moves that are known, which without a proof is the one that the best solution starts with.
    fn hints(&self, answer: &Answer) -> Vec<Move> {
        let mut hints: Vec<_> = answer.list.iter().flat_map(|list| list.entries.concat()).collect();
        let first = self.slides(answer.moves).next();
        hints.extend(first.map(|steps| Move { source: steps[steps.len() - 1].source, target: steps[0].target }));
        hints.sort();
        hints.dedup();
        hints
    }

    /// Divides single-tile moves into the moves of the metric.
    fn slides<'m>(&self, moves: &'m [Move]) -> impl Iterator<Item = &'m [Move]> {
        let is_multi = self.metric == Metric::Multi;
        let stride = |step: &Move| step.source.wrapping_sub(step.target);
        moves.chunk_by(move |first, next| is_multi && next.target == first.source && stride(next) == stride(first))
    }

    fn style(&self, style: Style) -> Style {
        if self.has_colour { style } else { Style::new() }
    }
}

pub fn replay_options(notation: Notation, metric: Metric, shift: u16) -> ReplayOptions {
    let mut options = ReplayOptions::default();
    (options.notation, options.metric, options.shift) = (notation, metric, shift);
    options
}

fn status_name(status: Status) -> &'static str {
    match status {
        Status::Solved => "solved",
        Status::Unsolvable => "unsolvable",
        Status::OverLimit => "over-limit",
        Status::Timeout => "timeout",
    }
}
