//! An answer as one line of JSON. It is written directly, since millions of moves may pass through.

use super::{Origin, Report, status_name};
use crate::exit::Failure;
use crate::input::Source;
use crate::puzzle::Board;
use crate::search::{Answer, Status};
use std::io::{self, Write};
use taquin_core::Move;

impl Report {
    pub(super) fn json(
        &self,
        out: &mut impl Write,
        board: &Board,
        origin: &Origin,
        answer: &Answer,
        hints: Option<&[Move]>,
    ) -> io::Result<()> {
        outcome(out, answer, hints)?;
        // No notation has a character that JSON escapes.
        if self.notation.is_some() && answer.length.is_some() {
            out.write_all(br#","text":""#)?;
            match hints {
                Some(hints) => self.next_moves(out, board, hints)?,
                None => self.moves(out, board, &answer.moves)?,
            }
            out.write_all(b"\"")?;
            if let (Some(list), None) = (&answer.list, hints) {
                out.write_all(br#","texts":"#)?;
                array(out, &list.entries, |out, solution| {
                    out.write_all(b"\"")?;
                    self.moves(out, board, solution)?;
                    out.write_all(b"\"")
                })?;
            }
        }
        cost(out, answer)?;
        end(out, origin)
    }
}

fn outcome(out: &mut impl Write, answer: &Answer, hints: Option<&[Move]>) -> io::Result<()> {
    out.write_all(br#"{"status":""#)?;
    out.write_all(status_name(answer.status).as_bytes())?;
    number(out, r#"","length":"#, answer.length)?;
    out.write_all(if answer.is_optimal() { br#","optimal":true"# } else { br#","optimal":false"# })?;
    number(out, r#","lower_bound":"#, Some(answer.lower_bound).filter(|_| answer.status != Status::Unsolvable))?;
    out.write_all(br#","moves":"#)?;
    match answer.length {
        Some(_) => moves(out, hints.unwrap_or(&answer.moves))?,
        None => out.write_all(b"null")?,
    }
    if let Some(list) = &answer.list {
        if hints.is_none() {
            out.write_all(br#","solutions":"#)?;
            array(out, &list.entries, |out, solution| moves(out, solution))?;
        }
        write!(out, r#","complete":{}"#, list.is_complete)?;
    }
    if answer.status == Status::Unsolvable {
        out.write_all(br#","reachable_goals":"#)?;
        array(out, &answer.reachable, |out, goal| write!(out, r#""{}""#, goal.name()))?;
    }
    Ok(())
}

fn cost(out: &mut impl Write, answer: &Answer) -> io::Result<()> {
    number(out, r#","nodes":"#, Some(answer.cost.nodes))?;
    number(out, r#","seconds":"#, Some(answer.cost.time.as_secs()))?;
    // The leading 1 keeps the zeros after the point.
    out.write_all(b".")?;
    out.write_all(&itoa::Buffer::new().format(1_000_000_000 + answer.cost.time.subsec_nanos()).as_bytes()[1..])
}

pub(super) fn failure(out: &mut impl Write, origin: &Origin, failure: &Failure) -> io::Result<()> {
    write!(out, r#"{{"status":"{}","error":"#, failure.status())?;
    serde_json::to_writer(&mut *out, &failure.message)?;
    end(out, origin)
}

fn end(out: &mut impl Write, origin: &Origin) -> io::Result<()> {
    if let Source::File(path) = origin.source {
        out.write_all(br#","file":"#)?;
        serde_json::to_writer(&mut *out, &path.to_string_lossy())?;
    }
    number(out, r#","line":"#, Some(origin.line))?;
    if let Some(id) = origin.id {
        write!(out, r#","id":{id}"#)?;
    }
    out.write_all(b"}\n")
}

#[inline(always)]
fn number(out: &mut impl Write, before: &str, value: Option<impl itoa::Integer>) -> io::Result<()> {
    out.write_all(before.as_bytes())?;
    let mut digits = itoa::Buffer::new();
    out.write_all(value.map_or("null", |value| digits.format(value)).as_bytes())
}

/// Writes the digits itself, from the last: a call for each number took a fifth of an easy board's time.
fn moves(out: &mut impl Write, moves: &[Move]) -> io::Result<()> {
    let mut text = [0; 32 * ",[65535,65535]".len()];
    out.write_all(b"[")?;
    for (index, chunk) in moves.chunks(32).enumerate() {
        let mut start = text.len();
        let mut put = |byte| {
            start -= 1;
            text[start] = byte;
        };
        for step in chunk.iter().rev() {
            put(b']');
            for (mut cell, before) in [(step.target, b','), (step.source, b'[')] {
                while cell >= 10 {
                    put(b'0' + (cell % 10) as u8);
                    cell /= 10;
                }
                put(b'0' + cell as u8);
                put(before);
            }
            put(b',');
        }
        out.write_all(&text[start + usize::from(index == 0)..])?;
    }
    out.write_all(b"]")
}

fn array<W: Write, T>(out: &mut W, items: &[T], write: impl Fn(&mut W, &T) -> io::Result<()>) -> io::Result<()> {
    out.write_all(b"[")?;
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            out.write_all(b",")?;
        }
        write(out, item)?;
    }
    out.write_all(b"]")
}
