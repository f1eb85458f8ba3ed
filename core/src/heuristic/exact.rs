//! Walks downhill in an exact table: one group of all the tiles, beside one blank. The steps are real moves, so the
//! walk is a shortest solution. The blank's place decides the set, so this needs little code and memory.

use crate::base::bytes::read_u8;
use crate::base::slices::Access;
use crate::enumerate::places::{NOWHERE, Place};
use crate::enumerate::rank::{MAX_TILES, factorial};
use crate::puzzle::Puzzle;
use crate::puzzle::axis::Axis;
use crate::puzzle::grid::{BLANK, Cell, Direction, Grid, Label, WALL};
use crate::table::single::body::{record_bytes, row_at, row_bytes};

pub(crate) const MOST_PLACES: usize = MAX_TILES + 1;

/// Damaged bits can make a walk go round for ever.
const MOST_STEPS: usize = u16::MAX as usize;

pub(crate) struct Exact<'a> {
    entries: &'a [u8],
    grid: Grid,
    /// The number of places, which is also that of the rows.
    count: usize,
    /// The blank's.
    home: Cell,
    places: [Facts; MOST_PLACES],
}

/// What is fixed for one place.
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Facts {
    neighbours: [Place; 4],
    /// What the digit of the tile that belongs here weighs in an order. The last tile has no digit, and weighs 0.
    weight: u16,
    cell: u8,
    /// The row while the blank is here.
    row: u8,
}

impl<'a> Exact<'a> {
    pub(crate) fn of(puzzle: &Puzzle, body: &'a [u8]) -> Option<Self> {
        Self::new(puzzle.grid(), puzzle.goal(), body)
    }

    /// Reads the body of an exact table for this goal, unless the one or the other is of another kind.
    #[inline(always)]
    pub(crate) fn new(grid: Grid, goal: &[Label], body: &'a [u8]) -> Option<Self> {
        let mut exact = Self { entries: &[], grid, count: 0, home: 0, places: bytemuck::Zeroable::zeroed() };
        exact.fill(goal, body).map(|()| exact)
    }

    fn fill(&mut self, goal: &[Label], body: &'a [u8]) -> Option<()> {
        let grid = self.grid;
        let order = if grid.width() > grid.height() { Axis::Horizontal } else { Axis::Vertical };
        for cell in order.cells(grid).filter(|&cell| goal.at(cell) != WALL) {
            self.places.get_mut(self.count)?.cell = cell as u8;
            self.count += 1;
        }
        // The group's index and its entries end the body, and both have one item for each place.
        let (count, mut later) = (self.count, self.count.checked_sub(1)?);
        let (index, entries) = body.split_at_checked(body.len().checked_sub(count * usize::from(row_bytes(later)))?)?;
        for place in 0..count {
            let cell = Cell::from(self.places.at(place).cell);
            let mut facts = Facts { neighbours: [NOWHERE; 4], weight: 0, cell: cell as u8, row: 0 };
            for (direction, neighbour) in facts.neighbours.iter_mut().enumerate() {
                *neighbour =
                    grid.beside(cell, Direction::from_bits(direction)).map_or(NOWHERE, |next| self.place(next));
            }
            // The set that lacks the lowest place has the highest rank.
            let record = index.len().checked_sub((place + 1) * record_bytes(count))?;
            facts.row = row_at(index, record, place as Place) as u8;
            if goal.at(cell) == BLANK {
                self.home = cell;
            } else {
                later = later.checked_sub(1)?;
                facts.weight = if later == 0 { 0 } else { factorial(later) };
            }
            self.places.put(place, facts);
        }
        self.entries = entries;
        Some(())
    }

    #[inline(never)]
    fn place(&self, cell: Cell) -> Place {
        let place = self.places.iter().take(self.count).position(|facts| Cell::from(facts.cell) == cell);
        place.map_or(NOWHERE, |place| place as Place)
    }

    /// Bit 1 of a board's distance.
    #[inline(always)]
    fn bit(&self, order: u16, blank: Place) -> u8 {
        let entry = usize::from(order) * self.count + usize::from(self.places.at(blank).row);
        read_u8(self.entries, entry / 8) >> (entry % 8) & 1
    }

    /// The blank's cells from a solvable board to the goal, where no neighbour is lower.
    #[inline(always)]
    pub(crate) fn walk(&self, homes: &[Cell]) -> impl Iterator<Item = u8> {
        let (mut weights, mut blank, mut order) = ([0; MOST_PLACES], 0, 0u16);
        for place in 0..self.count {
            let home = homes.at(self.places.at(place).cell);
            let weight = self.places.at(self.place(home)).weight;
            // A later tile weighs less, and each that stands lower adds one to this tile's digit. So would the blank.
            let lower = weights.iter().take(place).filter(|&&other| other < weight).count();
            order += lower as u16 * weight;
            weights.put(place, if home == self.home { u16::MAX } else { weight });
            blank = if home == self.home { place as Place } else { blank };
        }
        let parity = self.grid.manhattan(self.places.at(blank).cell.into(), self.home) as u8 & 1;
        let (mut distance, mut last) = (self.bit(order, blank) << 1 | parity, NOWHERE);
        let downhill = core::iter::successors(Some(blank), move |&blank| {
            distance = distance.wrapping_sub(1);
            for source in self.places.at(blank).neighbours {
                if source != NOWHERE && source != last {
                    let (weight, mut gain) = (weights.at(source), 0u16);
                    for passed in source.min(blank) + 1..source.max(blank) {
                        let other = weights.at(passed);
                        gain = gain.wrapping_add(if weight > other { weight } else { other.wrapping_neg() });
                    }
                    let next = order.wrapping_add(if source < blank { gain } else { gain.wrapping_neg() });
                    if self.bit(next, source) == distance >> 1 & 1 {
                        weights.put(blank, weight);
                        (order, last) = (next, blank);
                        return Some(source);
                    }
                }
            }
            None
        });
        downhill.take(MOST_STEPS).map(|place| self.places.at(place).cell)
    }
}
