//! Writes answers, for people, as JSON or as CSV.

mod check;
mod csv;
mod drawing;
mod grade;
mod json;
mod plain;

pub use check::Checked;
pub use csv::as_text;
pub use grade::Grades;

use crate::args::Moves;
use crate::exit::Failure;
use crate::input::Source;
use crate::search::{Answer, Job, Question, Status};
use anstyle::Style;
use serde_json::Value;
use std::io::{self, Write};
use taquin_core::Metric;
use taquin_core::text::Notation;

/// Where a board came from, so that its answer can be joined back to it.
pub struct Origin<'a> {
    pub source: &'a Source,
    pub line: u32,
    pub id: Option<&'a Value>,
}

impl Origin<'_> {
    /// Starts a plain answer in a batch.
    fn write_place(&self, out: &mut impl Write) -> io::Result<()> {
        self.source.write_place(out, self.line)?;
        match self.id_text() {
            // An id must not drive the terminal.
            Some(id) => write!(out, " ({}): ", id.replace(char::is_control, "?")),
            None => out.write_all(b": "),
        }
    }

    fn id_text(&self) -> Option<String> {
        self.id.map(|id| id.as_str().map_or_else(|| id.to_string(), str::to_owned))
    }
}

#[derive(Clone, Copy)]
enum Form {
    Plain,
    Json,
    Csv,
}

pub struct Report {
    form: Form,
    steps: bool,
    /// The notation that the user has asked for, if any.
    notation: Option<Notation>,
    metric: Metric,
    has_colour: bool,
}

impl Report {
    pub fn new(flags: Moves, metric: Metric, steps: bool, csv: bool) -> Self {
        let form = if csv { Form::Csv } else { Form::Plain };
        let form = if flags.format.json { Form::Json } else { form };
        let has_colour = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
        Self { form, steps, notation: flags.notation, metric, has_colour }
    }

    /// Writes what comes before the first answer.
    pub fn begin(&self, out: &mut impl Write) -> io::Result<()> {
        if let Form::Csv = self.form { csv::header(out) } else { Ok(()) }
    }

    /// In a batch, a plain answer starts with its board's place and id.
    pub fn answer(&self, out: &mut impl Write, job: &Job, origin: &Origin, answer: &Answer) -> io::Result<()> {
        let hints = answer.list.as_ref().filter(|_| job.question == Question::Hint).map(|list| list.entries.concat());
        match self.form {
            Form::Json => self.json(out, job.board, origin, answer, hints.as_deref()),
            Form::Csv => self.csv(out, job.board, origin, answer, hints.as_deref()),
            Form::Plain => {
                if job.is_batch {
                    origin.write_place(out)?;
                }
                self.plain(out, job.board, answer, hints.as_deref())
            }
        }
    }

    /// The message itself goes to standard error.
    pub fn failure(&self, out: &mut impl Write, origin: &Origin, failure: &Failure) -> io::Result<()> {
        match self.form {
            Form::Json => json::failure(out, origin, failure),
            Form::Csv => csv::failure(out, origin, failure),
            Form::Plain => Ok(()),
        }
    }

    fn style(&self, style: Style) -> Style {
        if self.has_colour { style } else { Style::new() }
    }
}

fn status_name(status: Status) -> &'static str {
    match status {
        Status::Solved => "solved",
        Status::Unsolvable => "unsolvable",
        Status::OverLimit => "over-limit",
        Status::Timeout => "timeout",
    }
}
