//! Reads the body of a multi-tile table. `docs/table-format.md` gives its format.
//!
//! Every number that comes from the body may be wrong, so sums wrap and reads go through `get`.

use crate::base::error::Error;
use crate::base::slices::Access;
use crate::enumerate::orders::binomial;
use crate::puzzle::Puzzle;
use crate::puzzle::axis::Axis;
use crate::puzzle::grid::{BLANK, Cell, Direction};

pub(crate) const MAX_CELLS: usize = 64;

/// The most views for each axis.
pub(crate) const MAX_VIEWS: usize = 4;

/// The most ways to place the blanks. A build visits each at every distance, and `View::distance` some of them.
const MAX_PLACEMENTS: u64 = 1 << 14;

/// The words of a view before its codes: the horizon, then the start and length of its ranks and of its entries.
pub(crate) const VIEW_FIELDS: usize = 5;

/// A board's distance in each view of each axis.
pub(crate) type Distances = [[u8; MAX_VIEWS]; 2];

pub(crate) fn farthest(distances: [u8; MAX_VIEWS]) -> u8 {
    distances.into_iter().fold(0, u8::max)
}

/// A little-endian number at any alignment.
pub(crate) type Word = [u8; 4];

/// The ways to place the blanks, if the puzzle can have a table.
pub(crate) fn placements(puzzle: &Puzzle) -> Option<u64> {
    if puzzle.cells() > MAX_CELLS {
        return None;
    }
    binomial(puzzle.tile_homes().len() + puzzle.blanks(), puzzle.blanks()).filter(|&count| count <= MAX_PLACEMENTS)
}

/// The words that describe one view.
pub(crate) fn view_words(puzzle: &Puzzle) -> usize {
    VIEW_FIELDS + MAX_CELLS + puzzle.cells() * puzzle.blanks()
}

#[inline(always)]
pub(crate) fn read(words: &[Word], index: usize) -> u32 {
    words.get(index).map_or(0, |&word| u32::from_le_bytes(word))
}

/// A checked table body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patterns<'a> {
    body: &'a [u8],
    view_words: usize,
    views: usize,
}

impl<'a> Patterns<'a> {
    pub(crate) fn open(puzzle: &Puzzle, body: &'a [u8]) -> Result<Self, Error> {
        placements(puzzle).ok_or(Error::TableDamaged)?;
        let views = read(body.as_chunks().0, 0) as usize;
        let patterns = Self { body, view_words: view_words(puzzle), views };
        let whole = |axis| (0..views).all(|index| patterns.view(axis, index).is_some());
        if (1..=MAX_VIEWS).contains(&views) && Axis::BOTH.into_iter().all(whole) {
            Ok(patterns)
        } else {
            Err(Error::TableDamaged)
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.body.len()
    }

    pub(crate) fn views(self, axis: Axis) -> impl Iterator<Item = View<'a>> {
        (0..self.views).filter_map(move |index| self.view(axis, index))
    }

    #[inline]
    fn view(&self, axis: Axis, index: usize) -> Option<View<'a>> {
        let start = 1 + (2 * index + axis as usize) * self.view_words;
        let words = self.body.as_chunks().0.get(start..start + self.view_words)?;
        let part = |field| self.body.get(read(words, field) as usize..)?.get(..read(words, field + 1) as usize);
        let (codes, weights) = words.get(VIEW_FIELDS..)?.split_first_chunk()?;
        let horizon = u8::try_from(read(words, 0)).ok()?;
        Some(View { axis, horizon, codes, weights, ranks: part(1)?.as_chunks().0, entries: part(3)? })
    }
}

/// A pattern's distances, and how to find a board among them. A pattern and its mirror image are two views.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    axis: Axis,
    /// The distance of the entries that the build did not reach, at the least.
    horizon: u8,
    /// For each home, its tile's column of `ranks` in the low half, and in the high half how far it moves on there.
    codes: &'a [Word; MAX_CELLS],
    /// For each blank in reading order and each cell, the bytes that it adds to the entry's place.
    pub(crate) weights: &'a [Word],
    ranks: &'a [Word],
    pub(crate) entries: &'a [u8],
}

impl View<'_> {
    /// The board's two bits: 0 past the horizon, else 1 more than its distance modulo 3.
    pub(crate) fn entry(&self, puzzle: &Puzzle, homes: &[Cell]) -> u8 {
        let mut order = [puzzle.blank_homes().at(0usize) as u8; MAX_CELLS];
        let (mut row, mut weights) = (0u32, 0);
        for (slot, cell) in order.iter_mut().zip(self.axis.cells(puzzle.grid())) {
            *slot = homes.at(cell) as u8;
            if puzzle.goal().at(*slot) == BLANK {
                row = row.wrapping_add(read(self.weights, weights + usize::from(cell)));
                weights += homes.len();
            }
        }
        let (byte, shift) = self.locate(row, order.as_chunks().0.span(0..homes.len().div_ceil(4)));
        self.fetch(byte, shift)
    }

    /// The byte and the bit at which a board's entry starts, from its row's first byte and its homes in reading order.
    /// A blank's home changes nothing, so it can fill the last four.
    #[inline(always)]
    pub(crate) fn locate(&self, row: u32, homes: &[[u8; 4]]) -> (u32, u8) {
        let (mut line, mut rank) = (0, 0u32);
        for quad in homes {
            for &home in quad {
                let code = &self.codes[usize::from(home) % MAX_CELLS];
                let Some(&term) = self.ranks.get(line + usize::from(u16::from_le_bytes([code[0], code[1]]))) else {
                    return (0, 0);
                };
                rank = rank.wrapping_add(u32::from_le_bytes(term));
                line += usize::from(u16::from_le_bytes([code[2], code[3]]));
            }
        }
        (row.wrapping_add(rank / 4), (rank % 4 * 2) as u8)
    }

    #[inline(always)]
    pub(crate) fn fetch(&self, byte: u32, shift: u8) -> u8 {
        self.entries.get(byte as usize).map_or(0, |byte| byte >> (shift % 8) & 3)
    }

    /// The distance of a board with this entry, one move from a board at distance `near`.
    #[inline(always)]
    pub(crate) fn follow(&self, near: u8, entry: u8) -> u8 {
        // A move changes a distance by at most 1, and those three values differ modulo 3.
        let rise = ((u32::from(entry) + 255 - u32::from(near)) % 3) as u8;
        if entry == 0 { self.horizon } else { near.wrapping_add(rise).wrapping_sub(1) }
    }

    /// A board's distance, by walking downhill: only the goal has no neighbour that is nearer.
    pub(crate) fn distance(&self, puzzle: &Puzzle, homes: &[Cell]) -> u8 {
        let mut copy = [0; MAX_CELLS];
        copy.copy_in(homes);
        let mut walk = Walk { puzzle, axis: self.axis, homes: copy.span_mut(0..homes.len()) };
        let mut entry = self.entry(puzzle, homes);
        if entry == 0 {
            return self.horizon;
        }
        let mut distance = 0;
        while distance < self.horizon {
            entry = if entry == 1 { 3 } else { entry - 1 };
            if !walk.move_to(|homes| self.entry(puzzle, homes) == entry) {
                break;
            }
            distance += 1;
        }
        distance
    }
}

/// A board on which moves across the axis are free.
struct Walk<'a> {
    puzzle: &'a Puzzle<'a>,
    axis: Axis,
    homes: &'a mut [Cell],
}

impl Walk<'_> {
    fn is_blank(&self, cell: Cell) -> bool {
        self.puzzle.goal().at(self.homes.at(cell)) == BLANK
    }

    /// Takes a blank one cell on, if `cell` has one and a tile is there.
    fn step(&mut self, cell: Cell, direction: Direction) -> Option<Cell> {
        let blank = Some(cell).filter(|&cell| self.is_blank(cell))?;
        let next = self.puzzle.neighbour(blank, direction).filter(|&next| !self.is_blank(next))?;
        self.homes.exchange(cell, next);
        Some(next)
    }

    /// Makes free moves and then one along the axis, to a board that is `wanted`, if there is one.
    fn move_to(&mut self, wanted: impl Fn(&[Cell]) -> bool) -> bool {
        let [back, forth] = self.axis.other().directions();
        let mut order = [0; MAX_CELLS];
        order.iter_mut().zip(self.axis.cells(self.puzzle.grid())).for_each(|(slot, cell)| *slot = cell as u8);
        let order = order.span(0..self.homes.len());
        let mut rewind_from = 0;
        // The blanks turn like an odometer: the last that can go forth does, and those after it go right back.
        loop {
            for mut cell in order.iter().skip(rewind_from).map(|&cell| Cell::from(cell)) {
                while let Some(next) = self.step(cell, back) {
                    cell = next;
                }
            }
            if (0..order.len() as Cell).any(|cell| self.is_blank(cell) && self.slide_to(cell, &wanted)) {
                return true;
            }
            match order.iter().rposition(|&cell| self.step(cell.into(), forth).is_some()) {
                Some(place) => rewind_from = place + 2,
                None => return false,
            }
        }
    }

    fn slide_to(&mut self, blank: Cell, wanted: impl Fn(&[Cell]) -> bool) -> bool {
        for direction in self.axis.directions() {
            let mut cell = blank;
            while let Some(next) = self.step(cell, direction) {
                if wanted(self.homes) {
                    return true;
                }
                cell = next;
            }
            while cell != blank {
                let back = self.step(cell, direction.opposite());
                debug_assert!(back.is_some());
                cell = back.unwrap_or(blank);
            }
        }
        false
    }
}
