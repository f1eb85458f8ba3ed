//! Finds the records in CSV and TSV. A sheet that is only grids or lists of cells is left to the core's reader.

use super::record::{Field, Role, digits};
use super::stream::{Flow, Input, Stop, Stream, is_used_up};
use csv::{ByteRecord, ReaderBuilder, Terminator};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{BufRead, Read};
use std::ops::ControlFlow;

const DELIMITERS: [u8; 4] = *b"\t;,|";

/// No record is longer, so that a quotation mark which is never closed cannot fill the memory.
const MOST_RECORD: u64 = 64 << 20;

pub(super) struct Layout {
    delimiter: u8,
    /// The lines before the first record, with the header.
    lines_before: usize,
    /// Empty if there is none.
    header: Vec<String>,
}

impl Layout {
    /// The lines before the header, or before the first record if there is none.
    pub(super) fn title_lines(&self) -> usize {
        self.lines_before - usize::from(!self.header.is_empty())
    }
}

/// A column, or numbered ones such as `t1` to `t9` that have a cell each.
struct Column {
    name: String,
    role: Role,
    /// Its places in a row, in the order of their numbers.
    cells: Vec<usize>,
}

fn parser(delimiter: u8) -> ReaderBuilder {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).terminator(Terminator::Any(b'\n')).has_headers(false).flexible(true);
    builder
}

fn texts(record: &ByteRecord) -> Vec<String> {
    record.iter().map(|cell| String::from_utf8_lossy(cell).trim().to_owned()).collect()
}

fn split(line: &str, delimiter: u8) -> Vec<String> {
    let record = parser(delimiter).from_reader(line.as_bytes()).into_byte_records().next();
    record.and_then(Result::ok).map(|record| texts(&record)).unwrap_or_default()
}

fn filled(cells: &[String]) -> usize {
    cells.iter().filter(|cell| !cell.is_empty()).count()
}

fn is_comment(line: &str) -> bool {
    line.starts_with('#') && !line[1..].starts_with(|next: char| next.is_ascii_digit() || ",;\t".contains(next))
}

fn columns(header: &[String]) -> Vec<Column> {
    let mut families = BTreeMap::<String, Vec<usize>>::new();
    for (place, name) in header.iter().enumerate().filter(|(_, name)| digits(name) > 0) {
        families
            .entry(name.replace(|letter: char| !letter.is_alphabetic(), "").to_lowercase())
            .or_default()
            .push(place);
    }
    let (mut columns, mut is_single) = (Vec::new(), vec![true; header.len()]);
    for (stem, mut cells) in families.into_iter().filter(|(_, cells)| cells.len() >= 4) {
        let numbers = |name: &str| {
            name.split(|mark: char| !mark.is_ascii_digit()).flat_map(str::parse::<u32>).collect::<Vec<_>>()
        };
        cells.sort_by_cached_key(|&place| numbers(&header[place]));
        cells.iter().for_each(|&place| is_single[place] = false);
        let role = if stem == "g" || Role::of(&stem) == Role::Goal { Role::Goal } else { Role::Board };
        columns.push(Column { name: header[cells[0]].clone(), role, cells });
    }
    for (place, name) in header.iter().enumerate().filter(|&(place, _)| is_single[place]) {
        let role = if place == 0 && matches!(&**name, "" | "#") { Role::Id } else { Role::of(name) };
        columns.push(Column { name: name.clone(), role, cells: vec![place] });
    }
    columns.sort_by_key(|column| column.cells[0]);
    columns
}

/// The lines at the start of a text, until they show whether it is a table of records.
#[derive(Default)]
pub(super) struct Head {
    lines: usize,
    /// The last line that was not empty, and the number of lines up to it.
    last: Option<(String, usize)>,
}

impl Head {
    /// Counts a line that says nothing.
    pub(super) fn pass(&mut self) {
        self.lines += 1;
    }

    /// Breaks with the table's layout, or with none for plain text.
    pub(super) fn push(&mut self, line: &str, stream: &mut Stream) -> ControlFlow<Option<Layout>> {
        self.pass();
        let (line, column) = (line.trim_end_matches('\n'), stream.rules.column.as_deref());
        if is_comment(line) || line.chars().all(|mark| " \t,;|:-\"".contains(mark)) {
            return ControlFlow::Continue(());
        }
        // The delimiter that gives the most columns is tried first.
        let mut delimiters = DELIMITERS;
        let first = self.last.as_ref().map_or(line, |(last, _)| last);
        delimiters.sort_by_cached_key(|&delimiter| std::cmp::Reverse(split(first, delimiter).len()));
        for delimiter in delimiters {
            let Some((last, lines_before)) = &self.last else { break };
            let header = split(last, delimiter);
            if (digits(line) > 0 || line.matches('"').count() % 2 == 1)
                && is_header(&header, &split(line, delimiter), line.contains('"'), stream)
            {
                return ControlFlow::Break(Some(Layout { delimiter, lines_before: *lines_before, header }));
            }
        }
        let number = column.and_then(|column| column.parse::<usize>().ok());
        for delimiter in DELIMITERS.into_iter().filter(|_| column.is_none() || number.is_some()) {
            let cells = split(line, delimiter);
            let is_last_try = number == Some(1) && delimiter == b'|';
            let is_plain = line.contains(['#', '>', ':'])
                || (delimiter != b'\t' && line.trim_start().starts_with(['[', '(', '{']));
            if (filled(&cells) > 1 || is_last_try) && (!is_plain || number.is_some()) && is_record(&cells, stream) {
                return ControlFlow::Break(Some(Layout {
                    delimiter,
                    lines_before: self.lines - 1,
                    header: Vec::new(),
                }));
            }
        }
        let counts_up =
            |cells: &[String]| cells.iter().skip(1).zip(0..).all(|(cell, number)| cell.parse() == Ok(number));
        let is_index_header = DELIMITERS.iter().map(|&mark| split(line, mark)).any(|cells| {
            cells.len() > 4
                && (cells[0].is_empty() || matches!(Role::of(&cells[0]), Role::Id | Role::Name))
                && counts_up(&cells)
        });
        let is_cells =
            (!line.contains(char::is_alphabetic) && !stream.are_titles(line)) || stream.board_cells(line).is_some();
        if is_cells && !is_index_header && column.is_none() {
            return ControlFlow::Break(None);
        }
        self.last = Some((line.to_owned(), self.lines));
        ControlFlow::Continue(())
    }
}

/// Whether a row without a header has a whole board in one cell, and no rows of a grid in the others.
fn is_record(cells: &[String], stream: &mut Stream) -> bool {
    let is_row = |cell: &String| cell.split([' ', ',']).filter(|word| word.parse::<u16>().is_ok()).count() > 2;
    let (boards, others): (Vec<_>, Vec<_>) =
        cells.iter().partition(|cell| stream.board_cells(cell).is_some_and(|count| count >= 9 || cell.contains('/')));
    !boards.is_empty() && !others.into_iter().any(is_row)
}

/// Whether a row names the columns of the next.
fn is_header(names: &[String], row: &[String], has_quotes: bool, stream: &mut Stream) -> bool {
    let columns = columns(names);
    if let Some(column) = stream.rules.column.as_deref().filter(|column| column.parse::<usize>().is_err()) {
        return names.iter().any(|name| name.eq_ignore_ascii_case(column));
    }
    let named = columns.iter().filter(|column| !column.name.is_empty() || column.role == Role::Id).count();
    let is_aligned = row.len() == names.len() || has_quotes || row.iter().skip(names.len()).all(String::is_empty);
    let has_board = columns.iter().any(|column| {
        column.role == Role::Board && (has_quotes || column.cells.iter().all(|&place| place < row.len()))
    });
    let is_grid = !has_quotes && (row.len() < 2 || is_grid_row(row, &columns));
    named > 1 && is_aligned && (has_board && !is_grid || row.len() > 1 && is_record(row, stream))
}

/// Whether a row has only single cells where the header promises a board, as under the title `Board, easy`.
fn is_grid_row(row: &[String], columns: &[Column]) -> bool {
    columns.iter().all(|column| column.cells.len() == 1) && row.iter().all(|cell| cell.len() <= 3)
}

impl Stream<'_> {
    pub(super) fn table(
        &mut self,
        mut bytes: Input<impl Read>,
        Layout { delimiter, lines_before, header }: Layout,
    ) -> Flow {
        for line in 1..=lines_before {
            let mut text = Vec::new();
            bytes.read_until(b'\n', &mut text)?;
            let text = String::from_utf8_lossy(&text);
            let is_title = text.contains(char::is_alphanumeric) && !is_comment(&text);
            self.skip((is_title && (line < lines_before || header.is_empty())).into(), line as u32, &text)?;
        }
        let mut columns = columns(&header);
        let chosen = self.rules.column.as_deref().map(|column| {
            let named = header.iter().position(|name| name.eq_ignore_ascii_case(column));
            named.or_else(|| column.parse::<usize>().ok()?.checked_sub(1)).ok_or("--column counts from 1")
        });
        let chosen = chosen.transpose().map_err(|cause| Stop::Failed(cause.to_owned()))?;
        let mut reader = parser(delimiter).from_reader(bytes.chain(&b"\n"[..]).take(MOST_RECORD));
        let (mut record, mut candidates) = (ByteRecord::new(), Vec::new());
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
            if filled(&cells) == 0 || is_comment(&cells[0]) && cells[0] != "#" {
                continue;
            }
            let is_rule = cells.iter().all(|cell| cell.chars().all(|mark| ":-".contains(mark)));
            if cells == header
                || is_rule
                || (filled(&cells) == 1 && digits(&cells.concat()) < 3 && !is_id(&cells, &columns))
            {
                self.skip(1, line, &cells.join(" "))?;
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
            for index in columns.iter().map(|column| column.cells.len()).sum()..cells.len() {
                columns.push(Column { name: format!("column {}", index + 1), role: Role::Unknown, cells: vec![index] });
            }
            let mut fields: Vec<_> = columns.iter().map(|column| column.field(&cells)).collect();
            match chosen.map(|cell| columns.iter().position(|column| column.cells.contains(&cell))) {
                Some(Some(index)) => candidates = vec![index],
                Some(None) => return Err(Stop::Failed(format!("--column: there are only {} columns", cells.len()))),
                // A column that has had a board is still a candidate where it is mistyped or empty.
                None if !header.is_empty() => {
                    candidates.extend(self.candidates(&fields));
                    candidates.sort_unstable();
                    candidates.dedup();
                }
                None => candidates = self.candidates(&fields),
            }
            // Where no header names an id, a first column that holds no board is one.
            if fields.iter().all(|field| !matches!(field.role, Role::Id | Role::Name))
                && fields[0].role == Role::Unknown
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
    ids.flat_map(|column| cells.get(column.cells[0]))
        .any(|cell| cell.contains(char::is_alphanumeric) && !cell.contains(' '))
}

impl Column {
    fn field<'a>(&'a self, row: &'a [String]) -> Field<'a> {
        let cell = |&place: &usize| row.get(place).map_or("", String::as_str);
        let text = match &self.cells[..] {
            [only] => Cow::Borrowed(cell(only)),
            all if all.iter().all(|place| cell(place).is_empty()) => Cow::Borrowed(""),
            all => Cow::Owned(all.iter().map(cell).collect::<Vec<_>>().join(",")),
        };
        Field { name: Cow::Borrowed(&self.name), role: self.role, text, is_number: false }
    }
}
