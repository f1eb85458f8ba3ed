//! Tables that tell how promising a board of a window is. A lower score is better.
//!
//! The score has three parts, and a move changes only a few terms of each:
//! - each tile's distance from home, growing faster than the distance so that no tile is left behind;
//! - the *strain* between neighbouring tiles: how far they are from standing as they do in the goal. Tiles that
//!   must go the same way travel cheaply together, while tiles that must pass each other are dear;
//! - linear conflicts, counted per pair.
//!
//! [`Weights`] gives the points. The score is no lower bound. The plain sum of distances, which is one, is kept beside it.

use super::weights::{Pair, Weights};
use super::window::Window;
use crate::base::arena::Arena;
use crate::base::slices::{Access, split};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::Direction::{Down, Left, Right, Up};
use crate::puzzle::grid::{BLANK, Direction, Label, WALL};
use bytemuck::{Pod, Zeroable};
use core::hint::select_unpredictable;

/// A board at the start of a run of bytes that any cell can index unchecked.
pub(super) type Page = [u8; 256];

/// What is known of a cell of the window.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Site {
    /// The open neighbour in each direction, or [`Ranking::none`].
    pub(super) beside: [u8; 4],
    /// Random bits for hashing.
    pub(super) key: u32,
    /// A bit for each direction that has an open neighbour.
    pub(super) ways: u8,
    /// Whether the tile whose home this is has a name of its own.
    pub(super) is_unique: u8,
    /// Whether the cell is in no open 2×2 square.
    pub(super) is_narrow: u8,
    padding: u8,
    pub(super) row: u8,
    pub(super) column: u8,
    /// What stands here in the board that the search leaves, and in the one that it aims at.
    pub(super) origin: u8,
    pub(super) aim: u8,
}

/// What a tile's table holds for one number, read as a cell and as another tile.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Entry {
    /// The strain with that tile as a neighbour, by direction. Its low bit tells whether the two conflict
    /// when both are in their homes' line.
    strains: [i8; 4],
    /// Half the cost of standing in that cell. Only differences between neighbours count, so the low byte is enough.
    cost: u8,
    /// The cell's distance from home, up to `FARTHEST`, and the flags `IN_ROW` and `IN_COLUMN`.
    place: u8,
}

const FARTHEST: u8 = 0x3F;
const IN_ROW: u8 = 0x40;
const IN_COLUMN: u8 = 0x80;

/// What a move changes, conflicts aside.
pub(super) struct Change {
    pub(super) score: i32,
    pub(super) bound: i32,
    /// Whether the tile enters or leaves a line of its home, so that its conflicts change.
    pub(super) is_in_line: bool,
}

/// A tile is named by its home, and identical tiles by the first of theirs.
pub(super) struct Ranking<'m> {
    pub(super) window: Window,
    pub(super) weights: Weights,
    pub(super) sites: &'m mut [Site],
    /// For each tile, an entry for each cell and an empty one for *none*.
    tables: &'m mut [Entry],
}

impl<'m> Ranking<'m> {
    pub(super) fn layout(arena: &mut Arena<'m>, window: Window, weights: Weights) -> Self {
        let cells = window.cells();
        Self { window, weights, sites: arena.take(cells), tables: arena.take(cells * (cells + 1)) }
    }

    pub(super) fn size(cells: usize) -> usize {
        Arena::measure(|arena| Self::layout(arena, Window::row(cells), Weights::default()))
    }

    /// The one value that is no cell and no tile. It stands for blanks, walls and whatever is outside the window.
    #[inline(always)]
    pub(super) fn none(&self) -> u8 {
        self.sites.len() as u8
    }

    /// Reads the window out of two boards that differ only inside it.
    pub(super) fn describe(&mut self, puzzle: &Puzzle, origin: &[Label], aim: &[Label]) {
        let (none, window) = (self.none(), self.window);
        let name = |label| match label {
            BLANK | WALL => none,
            _ => aim.iter().position(|&other| other == label).map_or(none, |home| home as u8),
        };
        let mut cell = 0;
        for row in 0..window.height {
            for column in 0..window.width {
                let inside = [row > 0, column > 0, column + 1 < window.width, row + 1 < window.height];
                let outer = window.outer(puzzle.grid(), row, column);
                let mut site = Site { beside: [none; 4], row: row as u8, column: column as u8, ..Site::zeroed() };
                for way in Direction::ALL {
                    if inside[way as usize] && puzzle.is_open(puzzle.grid().step(outer, way)) {
                        site.beside[way as usize] = window.step(cell, way);
                        site.ways |= 1 << way as u8;
                    }
                }
                let is_square = |(one, other): (Direction, Direction)| {
                    let sides = 1 << one as u8 | 1 << other as u8;
                    site.ways & sides == sides
                        && puzzle.is_open(puzzle.grid().step(puzzle.grid().step(outer, one), other))
                };
                site.is_narrow =
                    u8::from(![(Up, Left), (Up, Right), (Down, Left), (Down, Right)].into_iter().any(is_square));
                (site.origin, site.aim) = (name(origin.at(cell)), name(aim.at(cell)));
                site.key = super::scatter(cell.into());
                self.sites.put(cell, site);
                if let Some(first) = self.sites.get_mut(usize::from(site.aim)) {
                    first.is_unique = u8::from(site.aim == cell);
                }
                cell += 1;
            }
        }
    }

    /// Fills one tile's table. `blank` is a blank's home, and `scratch` has two bytes for each cell and one more.
    pub(super) fn prepare(&mut self, tile: u8, blank: u8, scratch: &mut [u8]) {
        let (home, stride) = (self.sites.at(tile), self.sites.len() + 1);
        if home.aim != tile {
            return;
        }
        let table = self.tables.span_mut(usize::from(tile) * stride..(usize::from(tile) + 1) * stride);
        table.put(stride - 1, Entry::zeroed());
        let (distances, queue) = split(scratch, stride);
        flood(self.sites, tile, distances, queue);
        let remoteness = distances.at(blank).into();
        for ((entry, &site), &steps) in table.iter_mut().zip(&*self.sites).zip(&*distances) {
            let pair = Pair { home, site, distance: steps.into() };
            let cost = (self.weights.cost(pair, remoteness) >> 1) as u8;
            *entry = Entry { strains: [0; 4], cost, place: steps.min(FARTHEST) };
            if home.is_unique == 0 {
                continue;
            }
            entry.place |=
                (IN_ROW * u8::from(site.row == home.row)) | (IN_COLUMN * u8::from(site.column == home.column));
            if site.is_unique != 0 {
                for (way, (strain, ahead)) in entry.strains.iter_mut().zip(pair.offsets()).enumerate() {
                    let conflicts = steps > 0 && ahead == -pair.distance;
                    *strain = (self.weights.strain(pair, way).clamp(-128, 127) as i8 & !1) | i8::from(conflicts);
                }
            }
        }
    }

    #[inline(always)]
    fn table(&self, tile: u8) -> Option<&[Entry]> {
        let stride = self.sites.len() + 1;
        self.tables.get(usize::from(tile) * stride..(usize::from(tile) + 1) * stride)
    }

    /// At most the moves that a tile needs from a cell, and zero only at a home.
    #[inline(always)]
    pub(super) fn distance(&self, tile: u8, cell: u8) -> u16 {
        (self.tables.at(usize::from(tile) * (self.sites.len() + 1) + usize::from(cell)).place & FARTHEST).into()
    }

    /// What changes when the blank at `target` goes `way`, which must be legal. The `None` of this and of
    /// `conflicts` never comes: it is just the cheapest way to check an index.
    #[inline(always)]
    pub(super) fn change(&self, board: &Page, target: u8, way: Direction) -> Option<Change> {
        let (source, target) = (usize::from(self.window.step(target, way)), usize::from(target));
        let (old, new) = (&self.sites.get(source)?.beside, &self.sites.get(target)?.beside);
        let table = self.table(board[source])?;
        let (from, to) = (table.get(source)?, table.get(target)?);
        let mut score = 2 * i32::from(to.cost.wrapping_sub(from.cost) as i8);
        let strain = |cells: &[u8; 4], side: Direction| {
            let neighbour = board[usize::from(cells[side as usize])];
            Some(i32::from(table.get(usize::from(neighbour))?.strains[side as usize]))
        };
        let across = Direction::from_bits(way as usize ^ 1);
        score += strain(new, way.opposite())? + strain(new, across)? + strain(new, across.opposite())?;
        score -= strain(old, way)? + strain(old, across)? + strain(old, across.opposite())?;
        let bound = i32::from(to.place & FARTHEST) - i32::from(from.place & FARTHEST);
        Some(Change { score, bound, is_in_line: (from.place | to.place) & line_flag(way) != 0 })
    }

    /// The change in the cost of conflicts, for a move that `is_in_line`.
    #[inline(always)]
    pub(super) fn conflicts(&self, board: &Page, target: u8, way: Direction) -> Option<i32> {
        let source = self.window.step(target, way);
        let table = self.table(board[usize::from(source)])?;
        let enters = table.get(usize::from(target))?.place & line_flag(way) != 0;
        let weight = self.weights.conflict();
        let (cell, weight) = select_unpredictable(enters, (target, weight), (source, -weight));
        let (site, Window { width, height, .. }) = (self.sites.get(usize::from(cell))?, self.window);
        let (back, length, mut other) = if way.is_vertical() {
            (Direction::Left, width, cell.wrapping_sub(site.column))
        } else {
            (Direction::Up, height, site.column)
        };
        let mut count = 0u8;
        for _ in 0..length {
            let side = select_unpredictable(other < cell, back, back.opposite());
            count += table.get(usize::from(board[usize::from(other)]))?.strains[side as usize] as u8 & 1;
            other = self.window.step(other, back.opposite());
        }
        Some(i32::from(count) * weight)
    }
}

/// The flag of the lines that a move in this direction goes between.
#[inline(always)]
fn line_flag(way: Direction) -> u8 {
    if way.is_vertical() { IN_ROW } else { IN_COLUMN }
}

/// Finds each cell's distance from the nearest home of `tile`, or 255 if there is no way.
fn flood(sites: &[Site], tile: u8, distances: &mut [u8], queue: &mut [u8]) {
    let mut count = 0usize;
    distances.fill(u8::MAX);
    distances.put(sites.len(), 0);
    for (home, _) in sites.iter().enumerate().filter(|(_, site)| site.aim == tile) {
        distances.put(home, 0);
        queue.put(count, home as u8);
        count += 1;
    }
    let mut done = 0;
    while done < count {
        let cell = queue.at(done);
        done += 1;
        for next in sites.at(cell).beside {
            if distances.at(next) == u8::MAX {
                distances.put(next, distances.at(cell) + 1);
                queue.put(count, next);
                count += 1;
            }
        }
    }
}
