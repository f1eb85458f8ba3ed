//! The body of a single-tile table: its groups and where their parts lie. `docs/table-format.md` describes the bytes.

use super::automaton::{AUTOMATON_AT, Automaton};
use super::entry::{MAX_REGIONS, record_bytes, row_bytes};
use crate::base::bytes::{read_u8, read_u32, write};
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::enumerate::places::{MAX_CELLS, NOWHERE, Set};
use crate::enumerate::rank::{MAX_TILES, choose, rank_set};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::Cell;
use bytemuck::{Pod, Zeroable};

pub(crate) const MAX_GROUPS: usize = 16;

const GROUP_OF_AT: usize = 0;
const REGIONS_AT: usize = GROUP_OF_AT + MAX_CELLS;
const ROWS_AT: usize = REGIONS_AT + MAX_GROUPS;
const STATES_AT: usize = ROWS_AT + 4 * MAX_GROUPS;
const _: () = assert!(STATES_AT + size_of::<u32>() <= AUTOMATON_AT);

/// The choices that make a table. Its layout follows from them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Contents {
    /// For each cell, the group of the tile whose home it is, or [`NOWHERE`].
    pub(crate) group_of: [u8; MAX_CELLS],
    /// For each group, how many regions of the blank it tells apart: 1 ignores the blank.
    pub(crate) regions: [u8; MAX_GROUPS],
    pub(crate) rows: [u32; MAX_GROUPS],
    /// The room for the pruning automaton's states.
    pub(crate) states: u32,
}

/// Where one group's index and bits lie in the body.
///
/// An entry is a row and an order. The row stands for the occupied set and the blank's region, and the entry holds
/// bit 1 of the distance: the fewest moves of this group's tiles that bring them home.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Group {
    pub(crate) index_at: usize,
    pub(crate) bits_at: usize,
    pub(crate) rows: u32,
    pub(crate) row_bytes: u16,
    pub(crate) size: u8,
    pub(crate) regions: u8,
}

impl Group {
    #[inline(always)]
    pub(crate) fn record(&self, set: Set, record_bytes: usize) -> usize {
        self.index_at.wrapping_add((rank_set(set) as usize).wrapping_mul(record_bytes))
    }

    /// The byte of the body that holds an entry, and its bit there. It adds `row` to the order's
    /// [first entry](super::entry::first_of_order), in a way that needs only 32 bits for any table.
    #[inline(always)]
    pub(crate) fn entry(&self, row: u32, order: u16) -> (usize, u32) {
        let rest = u32::from(order % 8).wrapping_mul(self.rows).wrapping_add(row);
        let whole = usize::from(order / 8).wrapping_mul(self.rows as usize);
        (self.bits_at.wrapping_add(whole).wrapping_add(rest as usize / 8), rest % 8)
    }

    pub(crate) fn bits_len(&self) -> usize {
        self.rows as usize * usize::from(self.row_bytes)
    }
}

impl Contents {
    pub(crate) fn groups(&self) -> usize {
        self.regions.iter().take_while(|&&regions| regions != 0).count()
    }

    pub(crate) fn size_of(&self, group: usize) -> usize {
        self.group_of.iter().filter(|&&member| usize::from(member) == group).count()
    }

    /// Places each group in `groups`, and returns the body's length unless it is too large to address.
    pub(crate) fn lay_out(&self, places: usize, groups: &mut [Group]) -> Option<usize> {
        let mut end = AUTOMATON_AT.checked_add(Automaton::bytes(self.states)?)?;
        for number in 0..self.groups().min(groups.len()) {
            let size = self.size_of(number);
            let regions = self.regions.at(number);
            let rows = self.rows.at(number);
            // An index depends only on the size and the regions, so such groups share one.
            let twin = groups.iter().take(number).find(|twin| (twin.size, twin.regions) == (size as u8, regions));
            let index_at = twin.map_or(end, |twin| twin.index_at);
            if index_at == end {
                end = end.checked_add((choose(places, size) as usize).checked_mul(record_bytes(places))?)?;
            }
            let row_bytes = row_bytes(size);
            groups.put(number, Group { index_at, bits_at: end, rows, row_bytes, size: size as u8, regions });
            end = end.checked_add((rows as usize).checked_mul(row_bytes.into())?)?;
        }
        Some(end)
    }

    pub(crate) fn body_len(&self, places: usize) -> Option<usize> {
        self.lay_out(places, &mut [Group::zeroed(); MAX_GROUPS])
    }

    /// Whether every tile is in one group of a legal size, together with the tiles identical to it.
    pub(crate) fn suits(&self, puzzle: &Puzzle) -> bool {
        let groups = self.groups();
        let tiles = puzzle.tile_homes();
        let label = |cell: Cell| puzzle.goal().at(cell);
        let together = |(&a, &b): (&Cell, &Cell)| label(a) != label(b) || self.group_of.at(a) == self.group_of.at(b);
        let most_regions = if puzzle.blanks() == 1 { MAX_REGIONS } else { 1 };
        groups > 0
            && tiles.iter().all(|&home| usize::from(self.group_of.at(home)) < groups)
            && self.group_of.iter().filter(|&&group| group != NOWHERE).count() == tiles.len()
            && tiles.iter().zip(tiles.iter().skip(1)).all(together)
            && (0..groups).all(|group| (1..=MAX_TILES).contains(&self.size_of(group)))
            && self.regions.iter().all(|&regions| regions <= most_regions)
    }

    /// Whether a body has only one group, whose distances are then exact.
    #[inline(always)]
    pub(crate) fn is_exact(body: &[u8]) -> bool {
        read_u8(body, REGIONS_AT + 1) == 0
    }

    pub(crate) fn read(body: &[u8]) -> Self {
        Self {
            group_of: core::array::from_fn(|cell| read_u8(body, GROUP_OF_AT + cell)),
            regions: core::array::from_fn(|group| read_u8(body, REGIONS_AT + group)),
            rows: core::array::from_fn(|group| read_u32(body, ROWS_AT + 4 * group)),
            states: read_u32(body, STATES_AT),
        }
    }

    /// Checks, in constant time, that the body is laid out for the puzzle.
    pub(crate) fn check(body: &[u8], puzzle: &Puzzle) -> Result<(), Error> {
        let contents = Self::read(body);
        let sound = contents.suits(puzzle) && contents.body_len(puzzle.open_cells()) == Some(body.len());
        if sound { Ok(()) } else { Err(Error::TableDamaged) }
    }

    pub(crate) fn write(&self, body: &mut [u8]) {
        body.span_mut(0..AUTOMATON_AT).fill(0);
        write(body, GROUP_OF_AT, &self.group_of);
        write(body, REGIONS_AT, &self.regions);
        for (group, rows) in self.rows.iter().enumerate() {
            write(body, ROWS_AT + 4 * group, &rows.to_le_bytes());
        }
        write(body, STATES_AT, &self.states.to_le_bytes());
    }
}
