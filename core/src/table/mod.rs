//! Pattern databases, called *tables*: planning, building and opening them.

mod builder;
mod checksum;
pub(crate) mod header;
pub(crate) mod multi;
mod plan;
mod planning;
mod room;
pub(crate) mod single;
mod strength;
#[cfg(test)]
mod tests;
pub(crate) mod tokens;

pub use builder::{BuildItem, Builder};
pub use plan::Plan;
pub(crate) use planning::{Blueprint, Planning};

use crate::base::error::Error;
use crate::base::slices::Access;
use crate::enumerate::places::MAX_CELLS;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{BLANK, Label, Metric, WALL};
use checksum::Checksum;
use header::{CHECKED_FROM, HEADER_LEN, Header};
use single::body::Contents;
use single::catalogue::Layout;

/// Any board of so few open cells is within reach of a small table, and needs no catalogue.
pub(crate) const SMALL_PUZZLE: usize = 16;

/// A table's bytes, borrowed and read-only. Any number of solvers can share it.
///
/// The bytes are the same on every target, and need no alignment. A [`Builder`] makes them.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    bytes: &'a [u8],
    header: Header,
    /// Where a catalogue starts, or else the table ends.
    body_end: usize,
}

impl<'a> Table<'a> {
    /// Opens a table, and checks every byte against its checksum. Bytes after the table's end are ignored.
    pub fn open(bytes: &'a [u8]) -> Result<Self, Error> {
        let table = Self::open_trusted(bytes)?;
        table.verify()?;
        Ok(table)
    }

    /// Opens a table that is known to be sound, such as one that is compiled into the program.
    ///
    /// It checks only the header and the lengths, in constant time. Damage that this cannot see never causes a crash
    /// or an endless loop, but can cause a wrong answer. Use [`open`](Self::open) for bytes from a file or a network.
    pub fn open_trusted(bytes: &'a [u8]) -> Result<Self, Error> {
        let header = Header::read(bytes)?;
        let mut table = Self { bytes: bytes.span(0..header.length), header, body_end: header.length };
        let (mut goal, mut by_label) = ([0; MAX_CELLS], [0; MAX_CELLS]);
        goal.iter_mut().zip(table.goal()).for_each(|(slot, label)| *slot = label);
        let cells = 0..header.grid.cells();
        let puzzle = Puzzle::borrowing(header.grid, goal.span(cells.clone()), by_label.span_mut(cells))
            .map_err(|_| Error::TableDamaged)?;
        if Header::has_catalogue(bytes) {
            let layout = Layout::read(table.body(), &puzzle).filter(|_| header.metric == Metric::Single);
            table.body_end = HEADER_LEN + layout.ok_or(Error::TableDamaged)?.start();
        }
        match header.metric {
            Metric::Single => Contents::check(table.body(), &puzzle)?,
            Metric::Multi => _ = multi::Patterns::open(&puzzle, table.body()).map_err(|_| Error::TableDamaged)?,
        }
        Ok(table)
    }

    /// Checks every byte against the checksum, as [`open`](Self::open) does.
    pub fn verify(&self) -> Result<(), Error> {
        let checksum = Checksum::of(self.bytes.span(CHECKED_FROM..self.bytes.len()));
        if checksum == self.header.checksum { Ok(()) } else { Err(Error::TableDamaged) }
    }

    /// The table's bytes, without any that followed it.
    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// Ranks the tables of one puzzle and metric: a search with a stronger one takes fewer nodes. It is never 0.
    ///
    /// Choose among stored tables by this, since a longer table may be the weaker. It takes constant time. It is an
    /// estimate and is not stored, so a later release may give another number for the same bytes.
    pub fn strength(&self) -> u64 {
        strength::of(self.bytes.len(), self.with_catalogue().is_some())
    }

    /// The width of the table's puzzle.
    pub fn width(&self) -> u16 {
        self.header.grid.width() as u16
    }

    /// The height of the table's puzzle.
    pub fn height(&self) -> u16 {
        self.header.grid.height() as u16
    }

    /// The goal that the table was built for, row by row. It [`suits`](Self::suits) any relabelling too.
    pub fn goal(&self) -> impl ExactSizeIterator<Item = Label> + use<'a> {
        self.header.goal(self.bytes)
    }

    /// The metric that the table counts in.
    pub fn metric(&self) -> Metric {
        self.header.metric
    }

    /// Fails with [`Error::TableMismatch`] unless the table serves this puzzle and metric.
    ///
    /// A table knows a tile by its home, never by its label. So it serves every goal with its grid, its walls, its
    /// blanks and its sets of identical tiles. It serves no partial goal, which it would overestimate.
    pub fn suits(&self, puzzle: Puzzle, metric: Metric) -> Result<(), Error> {
        let pairs = || self.goal().zip(puzzle.goal().iter().copied());
        let keeps_kind = |(own, other): (Label, Label)| (own == BLANK, own == WALL) == (other == BLANK, other == WALL);
        let keeps_twins = |(own, other): (Label, Label)| pairs().all(|pair| (pair.0 == own) == (pair.1 == other));
        let suits = (self.header.grid, self.metric()) == (puzzle.grid(), metric)
            && !puzzle.is_partial()
            && (pairs().all(|(own, other)| own == other) || pairs().all(|pair| keeps_kind(pair) && keeps_twins(pair)));
        if suits { Ok(()) } else { Err(Error::TableMismatch) }
    }

    pub(crate) fn body(&self) -> &'a [u8] {
        self.bytes.span(HEADER_LEN..self.body_end)
    }

    /// The body and the catalogue after it, if there is one.
    pub(crate) fn with_catalogue(&self) -> Option<&'a [u8]> {
        (self.body_end < self.bytes.len()).then(|| self.bytes.span(HEADER_LEN..self.bytes.len()))
    }
}

impl core::fmt::Debug for Table<'_> {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        formatter.debug_tuple("Table").field(&self.header).finish()
    }
}
