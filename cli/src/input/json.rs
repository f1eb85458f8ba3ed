//! Finds the records in JSON and JSON Lines.

use super::record::{Field, Role};
use super::stream::{Flow, Input, Stop, Stream, is_used_up, read_whole};
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{BufRead, Read};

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
        let (mut text, mut lines_before, mut is_lines) = (Vec::new(), 0u32, false);
        let mut ambiguous = Vec::new();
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
                    self.values(&whole, &values, lines_before, &mut ambiguous)?;
                }
                Err(_) if whole.trim_start().starts_with('#') => {}
                Err(_) if !whole.contains(['{', '[']) && self.are_titles(&whole) => {
                    self.skip(1, lines_before.saturating_add(1), &whole)?
                }
                Err(error) if self.rules.column.is_some() => {
                    let line = lines_before.saturating_add(if is_lines { 1 } else { error.line() as u32 });
                    self.refuse(line, None, "this is not valid JSON, so --column cannot pick a key")?;
                }
                Err(_) => self.text(&text[..], lines_before, false)?,
            }
            lines_before = lines_before.saturating_add(1);
            if is_used_up(&bytes) {
                self.drained()?;
            }
        }
    }

    fn values(&mut self, text: &str, values: &[&RawValue], lines_before: u32, ambiguous: &mut Vec<String>) -> Flow {
        let (mut line, mut counted) = (lines_before.saturating_add(1), 0);
        for value in values {
            let mut records = Vec::new();
            self.find_records(value.get(), &[], 0, &mut records)?;
            records.sort_by_key(|record| record.text.as_ptr());
            for Record { text: own, fields, mut candidates } in records {
                let start = own.as_ptr().addr() - text.as_ptr().addr();
                line = line.saturating_add(text[counted..start].matches('\n').count() as u32);
                counted = start;
                // Keys that have rivalled each other still do where one of them is mistyped.
                if candidates.len() > 1 && ambiguous.is_empty() {
                    ambiguous.extend(candidates.iter().map(|&index| fields[index].name.to_string()));
                }
                let rivals: Vec<_> = (0..fields.len())
                    .filter(|&index| ambiguous.iter().any(|name| *name == fields[index].name))
                    .collect();
                if rivals.len() > 1 {
                    candidates = rivals;
                }
                self.record(line, &fields, &candidates)?;
            }
        }
        Ok(())
    }

    /// Appends at least one record for a value. Those inside it inherit its goal and size.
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
            for (key, value) in serde_json::from_str::<BTreeMap<String, &RawValue>>(text).map_err(failed)? {
                let role = Role::of(&key);
                match field(key, role, value.get()) {
                    field if has_objects(value.get()) && role != Role::Goal => {
                        inner.push((field.name, role, value.get()))
                    }
                    field => fields.push(field),
                }
            }
        } else if has_objects(text) {
            let items = serde_json::from_str::<Vec<&RawValue>>(text).map_err(failed)?;
            return items.iter().try_for_each(|item| self.find_records(item.get(), outer, depth + 1, records));
        } else {
            fields.push(field("board".to_owned(), Role::Board, text));
        }
        let column = self.rules.column.as_deref();
        let is_chosen = |name: &str| column.is_some_and(|column| name.eq_ignore_ascii_case(column));
        let candidates = match column {
            Some(_) => (0..fields.len()).filter(|&index| is_chosen(&fields[index].name)).collect(),
            None => self.candidates(&fields),
        };
        let is_new = |field: &&Field| fields.iter().all(|own| own.role != field.role);
        fields.extend(outer.iter().filter(is_new).cloned().collect::<Vec<_>>());
        let is_shared = |field: &&Field| !matches!(field.role, Role::Board | Role::Result | Role::Unknown);
        let shared: Vec<_> = fields.iter().filter(is_shared).cloned().collect();
        let (before, mut settings) = (records.len(), Vec::new());
        for (name, role, value) in inner {
            let mut found = Vec::new();
            if is_chosen(&name) {
                let mut fields = shared.clone();
                fields.push(field(name.into_owned(), Role::Board, value));
                found.push(Record { text, candidates: vec![fields.len() - 1], fields });
            } else if role != Role::Result {
                self.find_records(value, &shared, depth + 1, &mut found)?;
            }
            if found.iter().any(|record| !record.candidates.is_empty()) {
                records.append(&mut found);
            } else if value.starts_with('{') {
                // An object with no board, such as `"size": {...}`, may hold the goal or the shape of those beside it.
                let is_setting =
                    |field: &Field| matches!(field.role, Role::Goal | Role::Width | Role::Height | Role::Size);
                settings.extend(found.into_iter().flat_map(|record| record.fields).filter(is_setting));
            }
        }
        if !candidates.is_empty() || records.len() == before {
            records.push(Record { text, fields, candidates });
        }
        for (index, setting) in settings.iter().enumerate() {
            if settings[..index].iter().all(|earlier| earlier.role != setting.role) {
                let lacking = records[before..]
                    .iter_mut()
                    .filter(|record| record.fields.iter().all(|own| own.role != setting.role));
                lacking.for_each(|record| record.fields.push(setting.clone()));
            }
        }
        Ok(())
    }
}

fn field(name: String, role: Role, value: &str) -> Field<'_> {
    let text = if value.starts_with('"') { serde_json::from_str::<String>(value).ok() } else { None };
    let is_number = value.starts_with(|first: char| first == '-' || first.is_ascii_digit());
    Field { name: name.into(), role, text: text.map_or(Cow::Borrowed(value), Cow::Owned), is_number }
}
