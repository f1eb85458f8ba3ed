//! Finds the header and the delimiter of a spreadsheet. One that is only grids or lists of cells has no records.

use super::record::digits;
use super::stream::Stream;
use csv::{ByteRecord, ReaderBuilder, Terminator};
use std::collections::BTreeMap;
use taquin_core::text::Role;

const DELIMITERS: [u8; 4] = *b"\t;,|";

/// The fewest columns that can have a board's cells, one each.
const FEWEST_CELLS: usize = 4;

pub(super) struct Layout {
    pub(super) delimiter: u8,
    /// The lines before the first record, with the header.
    pub(super) lines_before: usize,
    /// Empty if there is none.
    pub(super) header: Vec<String>,
}

impl Layout {
    /// The lines before the header, or before the first record if there is none.
    pub(super) fn title_lines(&self) -> usize {
        self.lines_before - usize::from(!self.header.is_empty())
    }
}

/// A column, or numbered ones such as `t1` to `t9` that have a cell each.
pub(super) struct Column {
    pub(super) name: String,
    pub(super) role: Role,
    /// Its places in a row, in the order of their numbers.
    pub(super) places: Vec<usize>,
}

pub(super) fn parser(delimiter: u8) -> ReaderBuilder {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).terminator(Terminator::Any(b'\n')).has_headers(false).flexible(true);
    builder
}

pub(super) fn texts(record: &ByteRecord) -> Vec<String> {
    record.iter().map(|cell| String::from_utf8_lossy(cell).trim().to_owned()).collect()
}

fn split(line: &str, delimiter: u8) -> Vec<String> {
    let record = parser(delimiter).from_reader(line.as_bytes()).into_byte_records().next();
    record.and_then(Result::ok).map(|record| texts(&record)).unwrap_or_default()
}

pub(super) fn filled(cells: &[String]) -> usize {
    cells.iter().filter(|cell| !cell.is_empty()).count()
}

/// Whether a line is a comment. `#tue,413726058` is a record, since its first cell is one short word among several.
pub(super) fn is_comment(line: &str) -> bool {
    let Some(rest) = line.strip_prefix('#') else { return false };
    let first_cell = rest.split_once([',', ';', '\t']).map(|(cell, _)| cell);
    !first_cell.is_some_and(|cell| cell.chars().all(char::is_alphanumeric) && digits(cell) < 8)
}

pub(super) fn columns(header: &[String]) -> Vec<Column> {
    let stem = |name: &str| name.replace(|letter: char| !letter.is_alphabetic(), " ").trim().to_lowercase();
    let numbers =
        |name: &str| name.split(|mark: char| !mark.is_ascii_digit()).flat_map(str::parse).collect::<Vec<u32>>();
    let mut families = BTreeMap::<String, Vec<usize>>::new();
    for (place, name) in header.iter().enumerate().filter(|(_, name)| digits(name) > 0) {
        families.entry(stem(name)).or_default().push(place);
    }
    let mut columns = Vec::new();
    let mut is_single = vec![true; header.len()];
    for (stem, mut places) in families.into_iter().filter(|(_, places)| places.len() >= FEWEST_CELLS) {
        places.sort_by_cached_key(|&place| numbers(&header[place]));
        places.iter().for_each(|&place| is_single[place] = false);
        let role = match Role::of(&stem) {
            _ if stem == "g" => Role::Goal,
            role @ (Role::Goal | Role::End | Role::Outcome | Role::Positions) => role,
            _ => Role::Board,
        };
        columns.push(Column { name: header[places[0]].clone(), role, places });
    }
    for (place, name) in header.iter().enumerate().filter(|&(place, _)| is_single[place]) {
        let role = if place == 0 && matches!(&**name, "" | "#") { Role::Id } else { Role::of(name) };
        columns.push(Column { name: name.clone(), role, places: vec![place] });
    }
    columns.sort_by_key(|column| column.places[0]);
    columns
}

/// What the first lines of a text show it to be.
pub(super) enum Verdict {
    Plain,
    Table(Layout),
    /// Plain text, but this line may be a header.
    HeaderOrBoard(usize),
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

    pub(super) fn push(&mut self, line: &str, stream: &mut Stream) -> Option<Verdict> {
        self.pass();
        let line = line.trim_end_matches('\n');
        if is_comment(line) || line.chars().all(|mark| " \t,;|:-\"".contains(mark)) {
            return None;
        }
        if let Some(verdict) = self.under_header(line, stream).or_else(|| self.as_record(line, stream)) {
            return Some(verdict);
        }
        let flags = stream.flags;
        let may_be_header = flags.header != Some(false) && DELIMITERS.iter().any(|&mark| counts_up(&split(line, mark)));
        let is_cells =
            (!line.contains(char::is_alphabetic) && !stream.are_titles(line)) || stream.board_cells(line).is_some();
        let waits = self.last.as_ref().is_some_and(|(last, _)| stream.board_cells(last).is_some());
        if is_cells && (!may_be_header || waits) && flags.column.is_none() && flags.header != Some(true) {
            return Some(Verdict::Plain);
        }
        self.last = Some((line.to_owned(), self.lines));
        None
    }

    /// The verdict, if the last line names the columns of this one.
    fn under_header(&self, line: &str, stream: &mut Stream) -> Option<Verdict> {
        let (last, lines_before) = self.last.as_ref().filter(|_| stream.flags.header != Some(false))?;
        let is_row = digits(line) > 0 || line.contains(['/', '_']) || line.matches('"').count() % 2 == 1;
        // The delimiter that gives the most columns is tried first.
        let mut delimiters = DELIMITERS;
        delimiters.sort_by_cached_key(|&delimiter| std::cmp::Reverse(split(last, delimiter).len()));
        delimiters.into_iter().filter(|_| is_row).find_map(|delimiter| {
            let header = split(last, delimiter);
            let row = split(line, delimiter);
            let is_header = match stream.flags.header {
                Some(true) => filled(&header) > 1 || stream.board_cells(line).is_some(),
                _ if counts_up(&header) => match is_numbered_header(&header, &row, stream) {
                    Some(is_header) => is_header,
                    None => return Some(Verdict::HeaderOrBoard(*lines_before)),
                },
                _ => is_header(&header, &row, line.contains('"'), stream),
            };
            is_header.then_some(Verdict::Table(Layout { delimiter, lines_before: *lines_before, header }))
        })
    }

    /// The verdict, if this line is a record with no header above it.
    fn as_record(&self, line: &str, stream: &mut Stream) -> Option<Verdict> {
        let number = stream.flags.column.as_deref().map(str::parse::<usize>).transpose().ok()?;
        if stream.flags.header == Some(true) {
            return None;
        }
        let delimiter = DELIMITERS.into_iter().find(|&delimiter| {
            let cells = split(line, delimiter);
            let is_last_try = number == Some(1) && delimiter == b'|';
            let is_plain = line.contains(['>', ':'])
                || line.contains("# ")
                || (delimiter != b'\t' && line.trim_start().starts_with(['[', '(', '{']));
            (filled(&cells) > 1 || is_last_try) && (!is_plain || number.is_some()) && is_record(&cells, stream)
        })?;
        Some(Verdict::Table(Layout { delimiter, lines_before: self.lines - 1, header: Vec::new() }))
    }
}

/// Whether a row's numbers count up from 0 or 1, as those of numbered columns do.
fn counts_up(cells: &[String]) -> bool {
    let numbers: Vec<usize> = cells.iter().flat_map(|cell| cell.parse()).collect();
    numbers.len() >= FEWEST_CELLS && numbers[0] <= 1 && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1)
}

/// Whether a row that counts up names the columns of the next. None if it may as well be a board.
fn is_numbered_header(names: &[String], row: &[String], stream: &mut Stream) -> Option<bool> {
    let is_number = |cell: &String| cell.parse::<f64>().is_ok();
    let (cells, others): (Vec<_>, Vec<_>) = names.iter().zip(row).partition(|(name, _)| is_number(name));
    let cells: Vec<_> = cells.into_iter().map(|(_, cell)| cell.as_str()).collect();
    // Four cells are far more often the row of a grid.
    if cells.len() == FEWEST_CELLS && others.len() < 2 || stream.board_cells(&cells.join(",")).is_none() {
        return Some(false);
    }
    let is_name = |(name, cell): (&String, &String)| is_number(cell) || Role::of(name) != Role::Unknown;
    others.into_iter().any(is_name).then_some(true)
}

/// Whether a row without a header has a whole board in one cell, and no rows of a grid in the others.
fn is_record(cells: &[String], stream: &mut Stream) -> bool {
    let is_row = |cell: &String| cell.split([' ', ',']).filter(|word| word.parse::<u16>().is_ok()).count() > 2;
    let (boards, others): (Vec<_>, Vec<_>) =
        cells.iter().partition(|cell| stream.board_cells(cell).is_some_and(|count| count >= 9 || cell.contains('/')));
    !boards.is_empty() && !others.into_iter().any(is_row)
}

/// Whether a row of words names the columns of the next.
fn is_header(names: &[String], row: &[String], has_quotes: bool, stream: &mut Stream) -> bool {
    let mut chosen = [&stream.flags.column, &stream.flags.goal_column].into_iter().flatten();
    if let Some(column) = chosen.find(|column| column.parse::<usize>().is_err()) {
        return names.iter().any(|name| name.eq_ignore_ascii_case(column));
    }
    let columns = columns(names);
    let named = columns.iter().filter(|column| !column.name.is_empty() || column.role == Role::Id).count();
    let is_aligned = row.len() == names.len() || has_quotes || row.iter().skip(names.len()).all(String::is_empty);
    let is_there = |column: &Column| has_quotes || column.places.iter().all(|&place| place < row.len());
    let has_board =
        columns.iter().any(|column| matches!(column.role, Role::Board | Role::Positions) && is_there(column));
    // Under the title `Board, easy`, a row of single cells is a grid's.
    let has_single_cells =
        columns.iter().all(|column| column.places.len() == 1) && row.iter().all(|cell| cell.len() <= 3);
    let is_grid = !has_quotes && (row.len() < 2 || has_single_cells);
    named > 1 && is_aligned && (has_board && !is_grid || row.len() > 1 && is_record(row, stream))
}
