//! Takes the records of CSV and TSV apart.

use super::header::{Column, Layout, columns, filled, is_comment, parser, texts};
use super::record::{Field, digits};
use super::stream::{Flow, Input, Stop, Stream, is_used_up};
use csv::ByteRecord;
use std::borrow::Cow;
use std::io::{BufRead, Read};
use taquin_core::text::Role;

/// No record is longer, so that a quotation mark which is never closed cannot fill the memory.
const MOST_RECORD: u64 = 64 << 20;

impl Stream<'_> {
    pub(super) fn table(&mut self, mut bytes: Input<impl Read>, layout: Layout) -> Flow {
        for line in 1..=layout.lines_before {
            let mut text = Vec::new();
            bytes.read_until(b'\n', &mut text)?;
            if line <= layout.title_lines() {
                self.pass(line as u32, &String::from_utf8_lossy(&text))?;
            }
        }
        let Layout { delimiter, lines_before, header } = layout;
        let mut columns = columns(&header);
        let mut reader = parser(delimiter).from_reader(bytes.chain(&b"\n"[..]).take(MOST_RECORD));
        let mut record = ByteRecord::new();
        let mut candidates = Vec::new();
        let mut taken = 0;
        loop {
            if reader.position().byte() == taken && is_used_up(reader.get_ref().get_ref().get_ref().0) {
                self.drained()?;
            }
            if !reader.read_byte_record(&mut record).map_err(std::io::Error::from)? {
                return Ok(());
            }
            if reader.get_ref().limit() == 0 {
                return Err(Stop::Failed("a record is past the limit of 64M".to_owned()));
            }
            taken += MOST_RECORD - reader.get_ref().limit();
            reader.get_mut().set_limit(MOST_RECORD);
            // The record's own position is that of any empty lines before it.
            let inner_lines = record.as_slice().iter().filter(|&&byte| byte == b'\n').count() as u64;
            let line = (reader.position().line().saturating_sub(1 + inner_lines).max(1) + lines_before as u64) as u32;
            let cells = texts(&record);
            if cells == header {
                continue;
            }
            let is_rule = cells.iter().all(|cell| cell.chars().all(|mark| ":-".contains(mark)));
            let is_title = filled(&cells) == 1 && digits(&cells.concat()) < 3 && !is_id(&cells, &columns);
            if is_rule || is_title || (cells[0].starts_with('#') && is_comment(&cells.join(","))) {
                self.pass(line, &cells.join(" "))?;
                continue;
            }
            if cells.iter().flat_map(|cell| cell.lines().skip(1)).any(|row| is_swallowed(row, delimiter)) {
                self.refuse(line, None, "a quotation mark is not closed, so the rows after it are taken for one cell")?;
                continue;
            }
            if !header.is_empty() && filled(cells.get(header.len()..).unwrap_or_default()) > 0 {
                let cause = format!(
                    "the row has {} cells but the header has {}; put quotes round a cell with a '{}'",
                    cells.len(),
                    header.len(),
                    char::from(delimiter)
                );
                self.refuse(line, None, &cause)?;
                continue;
            }
            for place in columns.iter().map(|column| column.places.len()).sum()..cells.len() {
                columns.push(Column {
                    name: format!("column {}", place + 1),
                    role: Role::Unknown,
                    places: vec![place],
                });
            }
            let texts: Vec<_> = columns.iter().map(|column| text_of(column, &cells)).collect();
            let mut fields: Vec<_> = columns.iter().zip(&texts).map(|(column, text)| field(column, text)).collect();
            if let Some(name) = &self.flags.column {
                let chosen = fields.iter().position(|field| field.is_called(&self.flags.column));
                candidates =
                    vec![chosen.ok_or_else(|| Stop::Failed(format!("--column {name}: there is no such column")))?];
            } else {
                // Under a header, a column that has had a board is still a candidate where it is mistyped or empty.
                candidates.retain(|_| !header.is_empty());
                candidates.extend(self.candidates(&fields));
                candidates.sort_unstable();
                candidates.dedup();
            }
            // Where no header names an id, a first column that holds no board is one.
            if fields.iter().all(|field| !matches!(field.role, Role::Id | Role::Name))
                && matches!(fields[0].role, Role::Unknown | Role::Measure)
                && self.board_cells(&fields[0].text).is_none()
            {
                fields[0].role = Role::Id;
            }
            self.record(line, &fields, &candidates)?;
        }
    }
}

/// Whether a line inside a cell looks like a record, with the digits of a board in one of its own cells.
fn is_swallowed(row: &str, delimiter: u8) -> bool {
    row.contains(char::from(delimiter)) && row.split(char::from(delimiter)).any(|cell| digits(cell) > 7)
}

/// Whether a row's one filled cell is a record's id, so that its board is missing.
fn is_id(cells: &[String], columns: &[Column]) -> bool {
    let ids = columns.iter().filter(|column| matches!(column.role, Role::Id | Role::Name));
    ids.flat_map(|column| cells.get(column.places[0]))
        .any(|cell| cell.contains(char::is_alphanumeric) && !cell.contains(' '))
}

/// A column's cell, or the cells of numbered ones as a list.
fn text_of<'a>(column: &Column, row: &'a [String]) -> Cow<'a, str> {
    let cell = |&place: &usize| row.get(place).map_or("", String::as_str);
    match &column.places[..] {
        [only] => Cow::Borrowed(cell(only)),
        all if all.iter().all(|place| cell(place).is_empty()) => Cow::Borrowed(""),
        all => Cow::Owned(all.iter().map(cell).collect::<Vec<_>>().join(",")),
    }
}

fn field<'a>(column: &'a Column, text: &'a str) -> Field<'a> {
    let name = Cow::Borrowed(column.name.as_str());
    Field { name, role: column.role, text: Cow::Borrowed(text), is_number: false, places: &column.places }
}
