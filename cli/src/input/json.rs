//! Finds the records in JSON and JSON Lines.

use super::record::Field;
use super::stream::{Flow, Input, Stop, Stream, is_used_up, read_whole};
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{BufRead, Read};
use taquin_core::text::Role;

/// Records are looked for so deep inside others.
const MOST_DEPTH: usize = 32;

/// An object that has a board, or stands in a list beside one that has.
struct Record<'a> {
    text: &'a str,
    fields: Vec<Field<'a>>,
    candidates: Vec<usize>,
}

/// Whether a value is an object, or a list with one inside.
fn has_objects(value: &str) -> bool {
    value.starts_with('{') || (value.starts_with('[') && value.contains('{'))
}

impl Stream<'_> {
    /// Lines are read one by one for as long as each is whole. What is not JSON, such as a list with a last comma, goes
    /// to the core's reader.
    pub(super) fn json(&mut self, mut bytes: Input<impl Read>) -> Flow {
        let mut text = Vec::new();
        let mut lines_before = 0u32;
        let mut is_lines = false;
        loop {
            text.clear();
            if bytes.by_ref().take(64 << 20).read_until(b'\n', &mut text)? == 0 {
                return Ok(());
            }
            let mut parsed = serde_json::Deserializer::from_slice(&text).into_iter::<&RawValue>();
            if !is_lines && parsed.any(|value| value.is_err_and(|error| error.is_eof())) {
                read_whole(&mut bytes, &mut text)?;
            }
            let whole = String::from_utf8_lossy(&text);
            let values = serde_json::Deserializer::from_str(&whole).into_iter().collect::<Result<Vec<&RawValue>, _>>();
            match values {
                Ok(values) => {
                    is_lines |= !values.is_empty();
                    self.values(&whole, &values, lines_before)?;
                }
                Err(_)
                    if whole.trim_start().starts_with('#')
                        || (!whole.contains(['{', '[']) && self.are_titles(&whole)) =>
                {
                    self.pass(lines_before.saturating_add(1), &whole)?
                }
                Err(error) if self.flags.column.is_some() || self.flags.goal_column.is_some() => {
                    let line = lines_before.saturating_add(if is_lines { 1 } else { error.line() as u32 });
                    self.refuse(line, None, "this is not valid JSON, so no key can be picked from it")?;
                }
                Err(_) => self.text(&text[..], lines_before, false)?,
            }
            lines_before = lines_before.saturating_add(1);
            if is_used_up(&bytes) {
                self.drained()?;
            }
        }
    }

    fn values(&mut self, text: &str, values: &[&RawValue], lines_before: u32) -> Flow {
        let mut line = lines_before.saturating_add(1);
        let mut counted = 0;
        for value in values {
            let mut records = Vec::new();
            self.find_records(value.get(), &[], 0, &mut records)?;
            records.sort_by_key(|record| record.text.as_ptr());
            for Record { text: own, fields, candidates } in records {
                let start = own.as_ptr().addr() - text.as_ptr().addr();
                line = line.saturating_add(text[counted..start].matches('\n').count() as u32);
                counted = start;
                self.record(line, &fields, &candidates)?;
            }
        }
        Ok(())
    }

    /// Appends at least one record for a value. Those inside it inherit its other fields.
    fn find_records<'a>(
        &mut self,
        text: &'a str,
        outer: &[Field<'a>],
        depth: usize,
        records: &mut Vec<Record<'a>>,
    ) -> Flow {
        if depth > MOST_DEPTH {
            return Err(Stop::Failed(format!("brackets are nested more than {MOST_DEPTH} deep")));
        }
        let failed = |error: serde_json::Error| Stop::Failed(error.to_string());
        let mut fields = Vec::new();
        let mut inner = Vec::new();
        if text.starts_with('{') {
            let mut members: Vec<_> =
                serde_json::from_str::<BTreeMap<String, &RawValue>>(text).map_err(failed)?.into_iter().collect();
            members.sort_by_key(|(_, value)| value.get().as_ptr());
            for (key, value) in members {
                let field = field(Role::of(&key), key, value.get());
                let is_whole = matches!(field.role, Role::Goal | Role::End | Role::Moves)
                    || field.is_called(&self.flags.column)
                    || field.is_called(&self.flags.goal_column);
                if has_objects(value.get()) && !is_whole {
                    inner.push((field, value.get()))
                } else {
                    fields.push(field)
                }
            }
        } else if has_objects(text) {
            let items = serde_json::from_str::<Vec<&RawValue>>(text).map_err(failed)?;
            return items.iter().try_for_each(|item| self.find_records(item.get(), outer, depth + 1, records));
        } else {
            fields.push(field(Role::Board, "board".to_owned(), text));
        }
        let candidates: Vec<_> = match self.flags.column {
            Some(_) => (0..fields.len()).filter(|&index| fields[index].is_called(&self.flags.column)).collect(),
            None => self.candidates(&fields),
        };
        let is_overridden = |field: &Field| fields.iter().any(|own| own.role == field.role && !is_remark(own));
        fields.extend(outer.iter().filter(|field| !is_overridden(field)).cloned().collect::<Vec<_>>());
        let shared = (0..fields.len()).filter(|index| !candidates.contains(index)).map(|index| fields[index].clone());
        let shared: Vec<_> =
            shared.filter(|field| !matches!(field.role, Role::Board | Role::Moves | Role::Measure)).collect();
        let before = records.len();
        let mut remarks = Vec::new();
        // An object under a key such as `solution` has the records only if nothing else has.
        inner.sort_by_key(|(field, _)| field.role == Role::Outcome);
        for (field, value) in inner {
            let mut found = Vec::new();
            if field.role != Role::Outcome || (candidates.is_empty() && records.len() == before) {
                self.find_records(value, &shared, depth + 1, &mut found)?;
            }
            if found.iter().any(|record| !record.candidates.is_empty()) {
                records.append(&mut found);
            } else {
                // An object with no board may still speak of those beside it.
                remarks.push(Field { role: if is_remark(&field) { field.role } else { Role::Unknown }, ..field });
            }
        }
        if !candidates.is_empty() || records.len() == before {
            records.push(Record { text, fields, candidates });
        }
        for record in &mut records[before..] {
            record.fields.extend_from_slice(&remarks);
        }
        Ok(())
    }
}

/// Whether a field only speaks, so that a record may have any number of its kind.
fn is_remark(field: &Field) -> bool {
    matches!(field.role, Role::Unknown | Role::Outcome)
}

fn field(role: Role, name: String, value: &str) -> Field<'_> {
    let text = if value.starts_with('"') { serde_json::from_str::<String>(value).ok() } else { None };
    let text = text.map_or(Cow::Borrowed(value), |text| Cow::Owned(text.trim().to_owned()));
    let is_number = value.starts_with(|first: char| first == '-' || first.is_ascii_digit());
    Field { name: name.into(), role, text, is_number, places: &[] }
}
