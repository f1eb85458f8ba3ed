//! An answer as a row of CSV.

use super::{Origin, Report, status_name};
use crate::exit::Failure;
use crate::puzzle::Board;
use crate::search::{Answer, Status};
use std::io::{self, Write};
use taquin_core::Move;

pub(super) fn header(out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "file,line,id,status,length,optimal,lower_bound,moves,nodes,seconds,error")
}

impl Report {
    pub(super) fn csv(
        &self,
        out: &mut impl Write,
        board: &Board,
        origin: &Origin,
        answer: &Answer,
        hints: Option<&[Move]>,
    ) -> io::Result<()> {
        let cell = |number: Option<u32>| number.map(|number| number.to_string()).unwrap_or_default();
        let bound = cell(Some(answer.lower_bound).filter(|_| answer.status != Status::Unsolvable));
        let mut moves = Vec::new();
        match hints {
            Some(hints) => self.next_moves(&mut moves, board, hints)?,
            None => self.moves(&mut moves, board, &answer.moves)?,
        }
        let length = cell(answer.length);
        let optimal = answer.is_optimal().to_string();
        let nodes = answer.cost.nodes.to_string();
        let seconds = format!("{:.9}", answer.cost.time.as_secs_f64());
        let moves = String::from_utf8_lossy(&moves);
        row(out, origin, [status_name(answer.status), &length, &optimal, &bound, &moves, &nodes, &seconds, ""])
    }
}

pub(super) fn failure(out: &mut impl Write, origin: &Origin, failure: &Failure) -> io::Result<()> {
    row(out, origin, [failure.status(), "", "", "", "", "", "", &as_text(failure.message.clone())])
}

pub(super) fn row<const N: usize>(out: &mut impl Write, origin: &Origin, cells: [&str; N]) -> io::Result<()> {
    let place = [origin.source.name(), origin.line.to_string(), origin.id_text().unwrap_or_default()].map(as_text);
    let mut writer = csv::WriterBuilder::new().buffer_capacity(512).from_writer(out);
    writer.write_record(place.iter().map(String::as_str).chain(cells))?;
    writer.flush()
}

/// Puts an apostrophe wherever a spreadsheet would start a formula: first, or after another locale's separator.
pub fn as_text(text: String) -> String {
    if text.parse::<i64>().is_ok() {
        return text;
    }
    let guard = |part: &str| {
        let start = part.trim_start_matches(|first: char| first.is_whitespace() || first == '"');
        if start.starts_with(['=', '+', '-', '@']) { format!("'{part}") } else { part.to_owned() }
    };
    text.split_inclusive([';', '\t', '\n', '\r']).map(guard).collect()
}
