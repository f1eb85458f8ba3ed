//! The one board of a beam search, and the tables that tell how a move changes its score.
//!
//! A tile is known by its home in the window, and 0 is no tile. The functions where the time goes return an `Option`
//! only because that is the cheapest way to check an index: `None` is a broken invariant.

use super::weights::{
    CONFLICT, IN_LINE, Journey, NO_BEARING, PAIR_ROW, UNNAMED_BEARING, WALL_BEARING, Weights, bearing,
};
use super::window::Window;
use crate::base::arena::Arena;
use crate::base::slices::{Access, Index};
use crate::puzzle::grid::{ANY, BLANK, Cell, Grid, Label, Move, WALL};
use bytemuck::{Pod, Zeroable};
use core::hint::select_unpredictable;

/// Two tiles farther apart than this are not in conflict.
pub(crate) const CONFLICT_REACH: usize = 9;
const UNREACHED: u16 = u16::MAX;

/// Up to this distance, the cost of a tile with several homes grows by the square.
const STEEPEST: u16 = 16;

/// The cost of a tile with several homes, so many steps from the nearest.
pub(crate) fn identical_cost(distance: u16) -> i32 {
    (2 * i32::from(distance.min(STEEPEST)) + 3) * 2 * i32::from(distance)
}

/// The usual [`Ranking::crowding`].
pub(crate) const CROWDING: i32 = 7;

/// Some [`Ranking::tilt`], from -4 to 3, by the low bits of `random`.
pub(crate) fn tilt(random: u32) -> i32 {
    const TILTS: u32 = 8;
    (random % TILTS) as i32 - TILTS as i32 / 2
}

/// Which tables a board's tiles have.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Tables {
    /// One for all, by the offset from home. It knows nothing of walls, and takes identical tiles as distinct.
    #[default]
    Shared,
    /// One for each home.
    Separate,
}

/// How the boards of a window are scored.
#[derive(Clone, Copy)]
pub(crate) struct Ranking {
    pub(crate) window: Window,
    pub(crate) tables: Tables,
    pub(crate) weights: Weights,
    /// Whether the tables may find identical tiles.
    pub(crate) has_twins: bool,
    /// A change to the costs, in 64ths, which makes one search differ from the last.
    pub(crate) tilt: i32,
    /// The points against each doubling of a crowd of similar boards in a beam.
    pub(crate) crowding: i32,
}

/// What a move reads and writes of one number, taken as a cell and as the tile whose home that is.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Square {
    /// The entry for a tile on a cell is at the tile's `table` plus the cell's `offset`.
    table: u32,
    offset: u32,
    /// The tile in the cell, and the cell of the tile.
    pub(crate) tile: Cell,
    pub(crate) place: Cell,
    /// The bearings of those two tiles, as [`ON_CELL`] and [`OF_HOME`] say.
    pub(crate) bearings: [u8; 2],
    pub(crate) row: u8,
    pub(crate) column: u8,
}

pub(crate) const ON_CELL: usize = 0;
pub(crate) const OF_HOME: usize = 1;

/// What a tile's table holds for one number, read as a cell and as another tile.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Entry {
    /// Only differences between neighbouring cells count, so it may wrap.
    pub(crate) cost: i16,
    /// At most the moves that the tile needs from the cell, and zero only at a home.
    pub(crate) distance: u16,
    /// With that tile as a neighbour, by direction.
    strains: [i8; 4],
}

/// What a move adds.
pub(crate) struct Change {
    pub(crate) score: i32,
    pub(crate) distance: u32,
    pub(crate) hash: u32,
}

pub(crate) struct Board<'m> {
    pub(crate) ranking: Ranking,
    pub(crate) squares: &'m mut [Square],
    /// The aim's labels.
    pub(crate) labels: &'m mut [Label],
    entries: &'m mut [Entry],
    entry_bearings: &'m mut [u8],
    /// Empty if the weights have no pair table.
    pairs: &'m [i8],
    pub(crate) has_strain: bool,
    conflict: i32,
}

impl<'m> Board<'m> {
    #[inline(never)]
    pub(crate) fn layout(arena: &mut Arena<'m>, ranking: Ranking, pairs: &'m [i8]) -> Self {
        let cells = ranking.window.bordered_cells();
        let entries = Self::entries(ranking.window, ranking.tables);
        Self {
            ranking,
            squares: arena.take(cells),
            labels: arena.take(cells),
            entries: arena.take(entries),
            entry_bearings: arena.take(entries),
            pairs,
            has_strain: ranking.weights.has_strain(),
            conflict: ranking.weights.weigh(&[(CONFLICT, 16)]),
        }
    }

    fn entries(window: Window, tables: Tables) -> usize {
        match tables {
            Tables::Shared => (2 * window.width - 1) * (2 * window.height - 1),
            Tables::Separate => window.cells().saturating_mul(window.cells()),
        }
    }

    /// At least what `layout` takes.
    pub(crate) fn size(window: Window, tables: Tables) -> usize {
        let entries = Self::entries(window, tables).saturating_mul(size_of::<Entry>() + 1);
        entries.saturating_add(window.bordered_cells() * (size_of::<Square>() + size_of::<Label>()) + 32)
    }

    /// Sets up the window of `labels`, with every tile at home.
    pub(crate) fn read(&mut self, grid: Grid, labels: &[Label]) {
        let window = self.ranking.window;
        self.squares.fill(Square::zeroed());
        self.labels.fill(WALL);
        let pitch = if self.ranking.tables == Tables::Shared { 2 * window.width - 1 } else { window.width };
        for row in 0..window.height {
            for column in 0..window.width {
                let cell = window.cell(row, column);
                let offset = row * pitch + column;
                let label = labels.at(window.outer(grid, row, column));
                let table = match self.ranking.tables {
                    Tables::Shared => self.entries.len() / 2 - offset,
                    Tables::Separate => offset * window.cells(),
                };
                let table = table as u32;
                let offset = offset as u32;
                let row = row as u8;
                let column = column as u8;
                let tile = if label == BLANK || label == WALL { 0 } else { cell };
                self.squares.put(cell, Square { table, offset, tile, row, column, ..Square::zeroed() });
                self.labels.put(cell, label);
            }
        }
    }

    #[inline]
    pub(crate) fn tile(&self, cell: impl Index) -> Cell {
        self.squares.at(cell).tile
    }

    /// Before the tables are filled, puts a tile or none in a cell.
    pub(crate) fn set_tile(&mut self, cell: Cell, tile: Cell) {
        self.squares.put(cell, Square { tile, ..self.squares.at(cell) });
    }

    /// Before the tables are filled, exchanges the board and its aim.
    pub(crate) fn invert(&mut self) {
        for cell in 0..self.squares.len() {
            let tile = self.tile(cell);
            let label = self.labels.at(cell);
            let label = if tile != 0 {
                self.labels.at(tile)
            } else if label == WALL {
                WALL
            } else {
                BLANK
            };
            // For the moment `place` holds the new label.
            self.squares.put(cell, Square { place: label, ..self.squares.at(cell) });
        }
        for (square, label) in self.squares.iter_mut().zip(&mut *self.labels) {
            *label = square.place;
            square.place = core::mem::take(&mut square.tile);
        }
        for cell in 0..self.squares.len() {
            match self.squares.at(cell).place {
                0 => {}
                home => self.set_tile(home, cell as Cell),
            }
        }
    }

    /// Fills one of the parts of the tables, and gives the number of entries in it; or none after the last.
    pub(crate) fn fill_tables(&mut self, part: usize) -> Option<usize> {
        let Window { width, height, .. } = self.ranking.window;
        if self.ranking.tables == Tables::Separate {
            return (part < self.squares.len()).then(|| self.fill_separate(part));
        }
        let pitch = 2 * width - 1;
        let down = part as i32 + 1 - height as i32;
        for (index, right) in (part * pitch..self.entries.len()).zip(1 - width as i32..width as i32) {
            self.fill_entry(index, Journey { down, right, distance: down.abs() + right.abs(), ..Journey::default() });
        }
        (part < 2 * height - 1).then_some(pitch)
    }

    fn fill_entry(&mut self, index: usize, journey: Journey) {
        let Ranking { weights, tilt, .. } = self.ranking;
        let cost = weights.weigh(&journey.cost_terms());
        let mut strains = [0; 4];
        for (way, strain) in strains.iter_mut().enumerate().filter(|_| self.has_strain) {
            *strain = weights.weigh(&journey.strain_terms(way)).clamp(-128, 127) as i8;
        }
        let cost = (cost + ((cost * tilt) >> 6)) as i16;
        self.entries.put(index, Entry { cost, distance: journey.distance as u16, strains });
        self.entry_bearings.put(index, bearing(journey.down, journey.right));
    }

    /// Identical tiles share the table of their first home, and only their distance means anything.
    fn fill_separate(&mut self, home: usize) -> usize {
        let square = self.squares.at(home);
        let label = self.labels.at(home);
        let count = self.ranking.window.cells();
        let is_home = |cell: &usize| *cell == home || (self.labels.at(*cell) == label && label != BLANK);
        if label == WALL {
            return 0;
        }
        if let Some(first) = (0..home).find(is_home) {
            self.squares.put(home, Square { table: self.squares.at(first).table, ..square });
            return home / 16;
        }
        let free_share = self.free_share();
        let start = square.table as usize;
        let table = self.entries.span_mut(start..start + count);
        table.fill(Entry { distance: UNREACHED, ..Entry::zeroed() });
        // `place` is not in use yet, and serves as the queue of a breadth-first search.
        let mut queued = 0usize;
        let mut done = 0;
        let mut remoteness = 0;
        let weights = self.ranking.weights;
        let mut reach = |squares: &mut [Square], table: &mut [Entry], cell: usize, distance: u16| {
            let journey = Journey { distance: distance.into(), free_share, ..Journey::default() };
            let unnamed_cost = if label == ANY { weights.weigh(&[journey.unnamed_term()]) } else { 0 };
            let cost = (identical_cost(distance) + unnamed_cost) as i16;
            table.put(squares.at(cell).offset, Entry { cost, distance, strains: [0; 4] });
            squares.put(queued, Square { place: cell as Cell, ..squares.at(queued) });
            queued += 1;
            queued
        };
        let homes = (home..self.labels.len()).filter(is_home).fold(0, |_, cell| reach(self.squares, table, cell, 0));
        let mut reached = homes;
        while done < reached {
            let cell = usize::from(self.squares.at(done).place);
            let distance = table.at(self.squares.at(cell).offset).distance + 1;
            remoteness = if self.labels.at(cell) == BLANK && remoteness == 0 { distance } else { remoteness };
            for next in self.ranking.window.steps().map(|step| cell.wrapping_add(step)) {
                if self.labels.at(next) != WALL && table.at(self.squares.at(next).offset).distance == UNREACHED {
                    reached = reach(self.squares, table, next, distance);
                }
            }
            done += 1;
        }
        let bearing = if label == ANY { UNNAMED_BEARING } else { NO_BEARING };
        self.entry_bearings.span_mut(start..start + count).fill(bearing);
        for index in 0..if homes == 1 { reached } else { 0 } {
            let cell = self.squares.at(index).place;
            let journey = self.journey(home as Cell, cell, remoteness.into(), free_share);
            self.fill_entry(start + self.squares.at(cell).offset as usize, journey);
        }
        count
    }

    /// As [`Journey::free_share`].
    pub(crate) fn free_share(&self) -> i32 {
        let free = self.labels.iter().filter(|&&label| label == ANY).count();
        (16 * free).checked_div(self.ranking.window.cells()).unwrap_or(0) as i32
    }

    /// The way from a home to a cell that its table has reached.
    pub(crate) fn journey(&self, home: Cell, cell: Cell, remoteness: i32, free_share: i32) -> Journey {
        let from = self.squares.at(home);
        let to = self.squares.at(cell);
        let is_in_corridor = |cell: Cell| {
            let is_open = |step: usize| self.labels.at(usize::from(cell).wrapping_add(step)) != WALL;
            let [up, left, right, down] = self.ranking.window.steps();
            let is_square =
                |&(one, other): &(usize, usize)| is_open(one) && is_open(other) && is_open(one.wrapping_add(other));
            self.ranking.tables == Tables::Separate
                && ![(up, left), (up, right), (down, left), (down, right)].iter().any(is_square)
        };
        Journey {
            down: i32::from(to.row) - i32::from(from.row),
            right: i32::from(to.column) - i32::from(from.column),
            distance: self.entry(home, cell).distance.into(),
            remoteness,
            in_corridor: [home, cell].map(|cell| is_in_corridor(cell).into()),
            free_share,
        }
    }

    #[inline]
    pub(crate) fn entry(&self, tile: Cell, cell: Cell) -> Entry {
        self.entries.at(self.squares.at(tile).table + self.squares.at(cell).offset)
    }

    /// Derives the rest from the tiles and the tables, and gives the sum of the tiles' distances.
    pub(crate) fn settle(&mut self) -> u32 {
        for (square, &label) in self.squares.iter_mut().zip(&*self.labels) {
            square.place = 0;
            square.bearings = [if label == WALL { WALL_BEARING } else { NO_BEARING }; 2];
        }
        let mut distance = 0;
        for cell in 0..self.squares.len() {
            let tile = self.tile(cell);
            if tile != 0 {
                let placed = self.shift(cell, cell);
                debug_assert!(placed.is_some());
                distance += u32::from(self.entry(tile, cell as Cell).distance);
            }
        }
        distance
    }

    /// The cells without a tile or a wall.
    pub(crate) fn blanks(&self) -> impl Iterator<Item = Cell> {
        (0..self.labels.len())
            .filter(|&cell| self.tile(cell) == 0 && self.labels.at(cell) != WALL)
            .map(|cell| cell as Cell)
    }

    /// Slides one tile into the neighbouring blank.
    #[inline(always)]
    pub(crate) fn shift(&mut self, source: usize, target: usize) -> Option<()> {
        let from = self.squares.get_mut(source)?;
        let tile = core::mem::take(&mut from.tile);
        from.bearings[ON_CELL] = NO_BEARING;
        let offset = self.squares.get(target)?.offset;
        let home = self.squares.get_mut(usize::from(tile))?;
        let bearing = *self.entry_bearings.get((home.table + offset) as usize)?;
        home.place = target as Cell;
        home.bearings[OF_HOME] = bearing;
        let to = self.squares.get_mut(target)?;
        to.tile = tile;
        to.bearings[ON_CELL] = bearing;
        Some(())
    }

    /// What is added to a cell to go from a slide's target towards its source, with wrapping.
    #[inline(always)]
    pub(crate) fn heading(&self, slide: Move) -> usize {
        let stride = self.ranking.window.stride();
        let step = if usize::from(slide.source.abs_diff(slide.target)) < stride { 1 } else { stride };
        if slide.source > slide.target { step } else { step.wrapping_neg() }
    }

    /// Slides a line of tiles into the blank at the target, which leaves the blank at the source.
    #[inline(never)]
    pub(crate) fn slide(&mut self, slide: Move) -> Option<()> {
        let heading = self.heading(slide);
        let mut blank = usize::from(slide.target);
        while blank != usize::from(slide.source) {
            self.shift(blank.wrapping_add(heading), blank)?;
            blank = blank.wrapping_add(heading);
        }
        Some(())
    }

    /// What [`Self::shift`] would change.
    #[inline(always)]
    pub(crate) fn change(&mut self, source: usize, target: usize) -> Option<Change> {
        let lifted = self.squares.get_mut(source)?;
        // The tile is lifted, so that it is not its own neighbour.
        let tile = usize::from(lifted.tile);
        let from = lifted.offset;
        let old = core::mem::take(&mut lifted.bearings[ON_CELL]);
        let table = self.squares.get(tile)?.table;
        let from = (table + from) as usize;
        let to = (table + self.squares.get(target)?.offset) as usize;
        let before = self.entries.get(from)?;
        let after = self.entries.get(to)?;
        let new = *self.entry_bearings.get(to)?;
        let distance = u32::from(after.distance).wrapping_sub(before.distance.into());
        let mut score = i32::from(after.cost.wrapping_sub(before.cost));
        if !self.pairs.is_empty() {
            let row =
                |bearing: u8| self.pairs.get(usize::from(bearing) * PAIR_ROW..)?.first_chunk::<{ PAIR_ROW + 256 }>();
            let gained = row(new)?;
            let lost = row(old)?;
            self.each_beside(target, ON_CELL, |entry| score += i32::from(gained[entry]))?;
            self.each_beside(source, ON_CELL, |entry| score -= i32::from(lost[entry]))?;
            self.each_beside(tile, OF_HOME, |entry| score += i32::from(gained[entry]) - i32::from(lost[entry]))?;
        }
        if self.has_strain && old > WALL_BEARING {
            score += self.strain(tile, target)? - self.strain(tile, source)?;
        }
        let shift = if source.abs_diff(target) == 1 { 0 } else { 3 };
        let leaves = old >> shift & 7 == IN_LINE;
        let enters = new >> shift & 7 == IN_LINE;
        if (leaves | enters) & (self.conflict != 0) {
            let (cell, points) = select_unpredictable(enters, (target, self.conflict), (source, -self.conflict));
            score += points * self.conflicts(tile, cell, shift)?;
        }
        self.squares.get_mut(source)?.bearings[ON_CELL] = old;
        // Each tile adds the product of an odd number of its own and a square that depends on its cell.
        let key = |cell: usize| (cell as u32).wrapping_mul(0x9E37_79B1).rotate_left(16).wrapping_pow(2);
        let hash = (scatter(table) | 1).wrapping_mul(key(target).wrapping_sub(key(source)));
        Some(Change { score, distance, hash })
    }

    /// Tells `visit` the entry in a row of the pair table for each of a square's neighbours.
    #[inline(always)]
    fn each_beside(&self, square: usize, kind: usize, mut visit: impl FnMut(usize)) -> Option<()> {
        let stride = self.ranking.window.stride();
        let around = self.squares.get(square.wrapping_sub(stride + 1)..)?.get(..2 * stride + 3)?;
        let above = around.first_chunk::<3>()?;
        let beside = around.get(stride..)?.first_chunk::<3>()?;
        let below = around.last_chunk::<3>()?;
        let ring = [&above[0], &above[1], &above[2], &beside[0], &beside[2], &below[0], &below[1], &below[2]];
        for (side, other) in ring.into_iter().enumerate() {
            visit(kind * PAIR_ROW / 2 + 64 * side + usize::from(other.bearings[kind]));
        }
        Some(())
    }

    /// The strain of a lifted tile if it stood on `cell`: with the tiles beside that, and with those beside its home.
    #[inline(never)]
    fn strain(&self, tile: usize, cell: usize) -> Option<i32> {
        let home = self.squares.get(tile)?;
        let here = self.squares.get(cell)?;
        let mut points = 0;
        for (way, step) in self.ranking.window.steps().into_iter().enumerate() {
            let beside = self.squares.get(cell.wrapping_add(step))?;
            let fellow = self.squares.get(tile.wrapping_add(step))?;
            let strain = |table: u32, other: Cell, bearing: u8| {
                let entry = self.entries.get((table + self.squares.get(usize::from(other))?.offset) as usize)?;
                Some(i32::from(entry.strains[way]) * i32::from(bearing > WALL_BEARING))
            };
            points += strain(home.table, beside.tile, beside.bearings[ON_CELL])?;
            // This reads a cell's table as if it were a tile's, which it is not if that tile has a twin.
            if !self.ranking.has_twins {
                points += strain(here.table, fellow.place, fellow.bearings[OF_HOME])?;
            }
        }
        Some(points)
    }

    /// The tiles that a lifted one must pass if it stood on `cell`, in its home's row (`shift` is 3) or column (0).
    #[inline(always)]
    fn conflicts(&self, tile: usize, cell: usize, shift: u8) -> Option<i32> {
        let square = self.squares.get(cell)?;
        let window = self.ranking.window;
        let (place, length, step) = select_unpredictable(
            shift == 3,
            (square.column, window.width, 1),
            (square.row, window.height, window.stride()),
        );
        let before = usize::from(place).min(CONFLICT_REACH);
        let mut index = cell - before * step;
        let mut count = 0;
        for _ in 0..before + (length - usize::from(place)).min(CONFLICT_REACH + 1) {
            let other = self.squares.get(index)?;
            let is_in_line = other.bearings[ON_CELL] & (7 << shift) == IN_LINE << shift;
            count += i32::from(is_in_line & ((usize::from(other.tile) < tile) != (index < cell)));
            index += step;
        }
        Some(count)
    }
}

/// Bits that look random, for any number.
#[inline(always)]
pub(crate) fn scatter(value: u32) -> u32 {
    let mixed = value.wrapping_add(1).wrapping_mul(0x9E37_79B1);
    (mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA77).rotate_left(13)
}
