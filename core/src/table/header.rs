//! The header that every table starts with. `docs/table-format.md` describes the bytes.

use crate::base::bytes::{read_u8, read_u16, read_u32, read_u64, write};
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::enumerate::places::MAX_CELLS;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Grid, Label, Metric};

/// It is cut from a longer constant, since the compiler pools all those of eight bytes, and firmware would link the pool.
const MAGIC: &[u8] = b"\x89TAQUIN\n-".split_at(8).0;

/// The formats of a table without a catalogue and with one, and the latest that there is.
const PLAIN: u32 = 1;
const CATALOGUED: u32 = 2;
const VERSION: u32 = CATALOGUED;

const VERSION_AT: usize = 8;
const CHECKSUM_AT: usize = 12;
const WIDTH_AT: usize = 20;
const HEIGHT_AT: usize = 21;
const METRIC_AT: usize = 22;
const LENGTH_AT: usize = 24;
const GOAL_AT: usize = 32;

/// The checksum covers everything from here on. What comes before is checked by value.
pub(crate) const CHECKED_FROM: usize = WIDTH_AT;
pub(crate) const HEADER_LEN: usize = GOAL_AT + 2 * MAX_CELLS;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Header {
    pub(crate) grid: Grid,
    pub(crate) metric: Metric,
    pub(crate) length: usize,
    pub(crate) checksum: u64,
}

impl Header {
    pub(crate) fn read(bytes: &[u8]) -> Result<Self, Error> {
        if bytes.is_empty() || bytes.iter().zip(MAGIC).any(|(byte, expected)| byte != expected) {
            return Err(Error::NotATable);
        }
        if read_u32(bytes, VERSION_AT) > VERSION {
            return Err(Error::TableTooNew);
        }
        let length = usize::try_from(read_u64(bytes, LENGTH_AT)).unwrap_or(usize::MAX);
        if bytes.len() < length.max(HEADER_LEN) {
            return Err(Error::TableTruncated);
        }
        let metric = match read_u16(bytes, METRIC_AT) {
            0 => Metric::Single,
            1 => Metric::Multi,
            _ => return Err(Error::TableDamaged),
        };
        match Grid::new(read_u8(bytes, WIDTH_AT).into(), read_u8(bytes, HEIGHT_AT).into()) {
            Ok(grid) if grid.cells() <= MAX_CELLS && length >= HEADER_LEN && read_u32(bytes, VERSION_AT) != 0 => {
                Ok(Self { grid, metric, length, checksum: read_u64(bytes, CHECKSUM_AT) })
            }
            _ => Err(Error::TableDamaged),
        }
    }

    pub(crate) fn goal(self, bytes: &[u8]) -> impl ExactSizeIterator<Item = Label> {
        (0..self.grid.cells()).map(|cell| read_u16(bytes, GOAL_AT + 2 * cell))
    }

    pub(crate) fn has_catalogue(bytes: &[u8]) -> bool {
        read_u32(bytes, VERSION_AT) == CATALOGUED
    }

    /// Writes what the checksum covers, and clears the rest: an unfinished table is not a table.
    pub(crate) fn write(table: &mut [u8], puzzle: &Puzzle, metric: Metric) {
        let length = table.len() as u64;
        table.span_mut(0..HEADER_LEN).fill(0);
        write(table, WIDTH_AT, &[puzzle.width() as u8, puzzle.height() as u8, u8::from(metric == Metric::Multi)]);
        write(table, LENGTH_AT, &length.to_le_bytes());
        for (cell, label) in puzzle.goal().iter().enumerate() {
            write(table, GOAL_AT + 2 * cell, &label.to_le_bytes());
        }
    }

    pub(crate) fn seal(table: &mut [u8], checksum: u64, has_catalogue: bool) {
        write(table, 0, MAGIC);
        write(table, VERSION_AT, &if has_catalogue { CATALOGUED } else { PLAIN }.to_le_bytes());
        write(table, CHECKSUM_AT, &checksum.to_le_bytes());
    }
}
