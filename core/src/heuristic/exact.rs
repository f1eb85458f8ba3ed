//! Walks downhill in an exact table: one group of all the tiles, beside one blank. The steps are real moves, so the
//! walk is a shortest solution. The blank's place decides the set, so this needs little code and memory.

use crate::base::bytes::read_u8;
use crate::base::slices::Access;
use crate::enumerate::places::{NOWHERE, Place};
use crate::enumerate::rank::{MAX_TILES, factorial};
use crate::puzzle::axis::Axis;
use crate::puzzle::grid::{BLANK, Cell, Grid, Label, Move, WALL};
use crate::table::single::body::Contents;
use crate::table::single::entry::{self, FIRST_ROW_BYTES, record_bytes, region_byte, region_in_byte, row_bytes};

const MOST_PLACES: usize = MAX_TILES + 1;

pub(crate) struct Exact<'a> {
    entries: &'a [u8],
    pub(crate) grid: Grid,
    /// The number of places, which is also that of the rows.
    count: usize,
    /// The blank's.
    home: Cell,
    places: [PlaceInfo; MOST_PLACES],
}

/// What is fixed for one place.
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct PlaceInfo {
    neighbours: [Place; 4],
    /// What the digit of the tile that belongs here weighs in an order. The last tile has no digit, and weighs 0.
    weight: u16,
    cell: u8,
    /// The row while the blank is here.
    row: u8,
}

impl<'a> Exact<'a> {
    pub(crate) const MOST_PLACES: usize = MOST_PLACES;

    /// Whether a single-tile table has one group.
    pub(crate) fn suits(body: &[u8]) -> bool {
        Contents::is_exact(body)
    }

    /// It has yet to `read` a table.
    #[inline(always)]
    pub(crate) fn new(grid: Grid) -> Self {
        Self { entries: &[], grid, count: 0, home: 0, places: bytemuck::Zeroable::zeroed() }
    }

    /// Reads the body of an exact table for this goal, unless it is damaged.
    #[inline(never)]
    pub(crate) fn read(&mut self, goal: &[Label], body: &'a [u8]) -> Option<()> {
        let grid = self.grid;
        let order = if grid.width() > grid.height() { Axis::Horizontal } else { Axis::Vertical };
        for cell in order.cells(grid).filter(|&cell| goal.at(cell) != WALL) {
            self.places.get_mut(self.count)?.cell = cell as u8;
            self.count += 1;
        }
        // The group's index and its entries end the body, and both have one item for each place.
        let count = self.count;
        let mut later = self.count.checked_sub(1)?;
        let (index, entries) = body.split_at_checked(body.len().checked_sub(count * usize::from(row_bytes(later)))?)?;
        for place in 0..count {
            let cell = Cell::from(self.places.get(place)?.cell);
            // A step past the top or the bottom finds no place, but one past a side would.
            let column = grid.column(cell);
            let width = grid.width() as Cell;
            let neighbours = [
                self.place(cell.wrapping_sub(width)),
                if column > 0 { self.place(cell - 1) } else { NOWHERE },
                if column + 1 < grid.width() { self.place(cell + 1) } else { NOWHERE },
                self.place(cell + width),
            ];
            let info = self.places.get_mut(place)?;
            // The set that lacks the lowest place has the highest rank.
            let record = index.get(index.len().checked_sub((place + 1) * record_bytes(count))?..)?;
            let region = region_in_byte(*record.get(FIRST_ROW_BYTES + region_byte(place))?, place);
            info.neighbours = neighbours;
            info.row = record.first()?.wrapping_add(region);
            if *goal.get(usize::from(cell))? == BLANK {
                self.home = cell;
            } else {
                later = later.checked_sub(1)?;
                info.weight = if later == 0 { 0 } else { factorial(later) };
            }
        }
        self.entries = entries;
        Some(())
    }

    #[inline(never)]
    fn place(&self, cell: Cell) -> Place {
        let place = self.places.iter().take(self.count).position(|info| Cell::from(info.cell) == cell);
        place.map_or(NOWHERE, |place| place as Place)
    }

    /// Bit 1 of a board's distance.
    #[inline(always)]
    fn bit(&self, order: u16, blank: &PlaceInfo) -> u8 {
        let entry = entry::first_of_order(order, self.count) + usize::from(blank.row);
        read_u8(self.entries, entry / 8) >> (entry % 8) & 1
    }

    /// The moves from a solvable board to the goal.
    #[inline(always)]
    pub(crate) fn walk(&self, homes: &[Cell]) -> Walk<'_> {
        let mut walk =
            Walk { exact: self, weights: [0; MOST_PLACES], order: 0, blank: 0, last: NOWHERE, distance: 0, steps: 0 };
        walk.start(homes);
        walk
    }
}

/// It ends at the goal, where no neighbour is lower.
pub(crate) struct Walk<'a> {
    exact: &'a Exact<'a>,
    /// That of the tile on each place.
    weights: [u16; MOST_PLACES],
    order: u16,
    blank: Place,
    last: Place,
    /// Modulo 4.
    distance: u8,
    steps: u16,
}

impl Walk<'_> {
    #[inline(always)]
    fn start(&mut self, homes: &[Cell]) {
        let exact = self.exact;
        for (place, info) in exact.places.iter().enumerate().take(exact.count) {
            let home = homes.at(info.cell);
            let mut weight =
                exact.places.iter().find(|owner| Cell::from(owner.cell) == home).map_or(0, |owner| owner.weight);
            // A later tile weighs less, and each that stands lower adds one to this tile's digit.
            self.order += self.weights.iter().take(place).filter(|&&other| other < weight).count() as u16 * weight;
            if home == exact.home {
                (self.blank, self.distance) =
                    (place as Place, (exact.grid.colour(home) ^ exact.grid.colour(info.cell.into())) as u8);
                weight = u16::MAX;
            }
            self.weights.put(place, weight);
        }
        self.distance |= exact.bit(self.order, &exact.places.at(self.blank)) << 1;
    }
}

impl Iterator for Walk<'_> {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        let (exact, blank) = (self.exact, self.blank);
        // Damaged bits can make a walk go round for ever.
        (self.steps, self.distance) = (self.steps.checked_add(1)?, self.distance.wrapping_sub(1));
        let here = exact.places.get(usize::from(blank))?;
        for &source in &here.neighbours {
            if let Some(there) = exact.places.get(usize::from(source)).filter(|_| source != self.last) {
                let (weight, mut gain) = (self.weights.at(source), 0u16);
                for &other in self.weights.get(usize::from(source.min(blank)) + 1..source.max(blank).into())? {
                    gain = gain.wrapping_add(if weight > other { weight } else { other.wrapping_neg() });
                }
                let order = self.order.wrapping_add(if source < blank { gain } else { gain.wrapping_neg() });
                if exact.bit(order, there) == self.distance >> 1 & 1 {
                    self.weights.put(blank, weight);
                    (self.order, self.blank, self.last) = (order, source, blank);
                    return Some(Move { source: there.cell.into(), target: here.cell.into() });
                }
            }
        }
        None
    }
}
