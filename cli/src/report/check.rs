//! What `check` finds of some moves.

use super::csv::{as_text, row};
use super::grade::Grades;
use super::{Form, Origin, Report};
use crate::exit::{Failure, Result};
use crate::input::Source;
use crate::units::count;
use serde_json::{Value, json};
use std::io::{self, Write};

pub struct Checked {
    pub is_solved: bool,
    /// The number of legal moves, and the board that they leave.
    pub length: u64,
    pub board: String,
    /// What was wrong with the move after those.
    pub illegal: Option<String>,
    pub grades: Option<Grades>,
}

impl Checked {
    pub fn status(&self) -> &'static str {
        match self.illegal {
            Some(_) => "illegal",
            None if self.is_solved => "solved",
            None => "unsolved",
        }
    }

    fn words(&self) -> String {
        let moves = count(self.length, "move");
        let verdict = match &self.illegal {
            Some(message) => message.clone(),
            None if self.is_solved => format!("solved in {moves}"),
            None => format!("not solved: after {moves} the board is {}", self.board),
        };
        self.grades.as_ref().map_or(verdict.clone(), |grades| format!("{verdict}; {}", grades.words()))
    }

    fn object(&self) -> Value {
        let mut object = json!({ "status": self.status(), "length": self.length, "board": self.board });
        if let Some(message) = &self.illegal {
            object["error"] = message.as_str().into();
        }
        if let Some(grades) = &self.grades {
            grades.add_to(&mut object);
        }
        object
    }
}

/// The columns of `--csv` after the file, the line and the id. Each is a field of `--json`, and those after
/// `error` are empty without `--grade`.
const COLUMNS: [&str; 12] = [
    "status",
    "length",
    "board",
    "error",
    "shortest",
    "left",
    "wasted",
    "solvable",
    "complete",
    "shortest_bounds",
    "left_bounds",
    "undecided",
];

impl Report {
    pub fn begin_checks(&self, out: &mut impl Write) -> io::Result<()> {
        if let Form::Csv = self.form { writeln!(out, "file,line,id,{}", COLUMNS.join(",")) } else { Ok(()) }
    }

    /// A failure's message itself goes to standard error.
    pub fn check(
        &self,
        out: &mut impl Write,
        origin: &Origin,
        is_record: bool,
        checked: &Result<Checked>,
    ) -> io::Result<()> {
        let refusal = |failure: &Failure| json!({ "status": failure.status(), "error": failure.message });
        let mut object = checked.as_ref().map_or_else(refusal, Checked::object);
        match (self.form, checked) {
            (Form::Plain, Err(_)) => Ok(()),
            (Form::Plain, Ok(checked)) => {
                // The message of an illegal move has its place already.
                if is_record && checked.illegal.is_none() {
                    origin.write_place(out)?;
                }
                writeln!(out, "{}", checked.words())
            }
            (Form::Csv, _) => row(out, origin, COLUMNS.map(|name| cell(&object[name])).each_ref().map(String::as_str)),
            (Form::Json, _) => {
                if is_record {
                    add_origin(&mut object, origin);
                }
                writeln!(out, "{object}")
            }
        }
    }
}

fn add_origin(object: &mut Value, origin: &Origin) {
    if let Source::File(path) = origin.source {
        object["file"] = path.to_string_lossy().into();
    }
    object["line"] = origin.line.into();
    if let Some(id) = origin.id {
        object["id"] = id.clone();
    }
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => as_text(text.clone()),
        Value::Array(items) => items.iter().map(cell).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}
