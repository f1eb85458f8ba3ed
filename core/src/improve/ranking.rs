//! Tables that tell how promising a board of a window is. A lower score is better.
//!
//! The score has three parts, and a move changes only a few terms of each:
//! - each tile's distance from home, growing faster than the distance so that no tile is left behind;
//! - the *strain* between neighbouring tiles: how far they are from standing as they do in the goal. Tiles that
//!   must go the same way travel cheaply together, while tiles that must pass each other are dear;
//! - linear conflicts, counted per pair.
//!
//! It is no lower bound. The plain sum of distances, which is one, is kept beside it.

use super::window::Window;
use crate::arena::Arena;
use crate::grid::{BLANK, Cell, Direction, Label, WALL};
use crate::puzzle::Puzzle;
use crate::slices::{Access, split};
use bytemuck::{Pod, Zeroable};

// Weights, in sixteenths of a point.
const LINEAR: i32 = 128;
const SQUARE: i32 = 50;
const MISPLACED: i32 = -170;
const DIAGONAL: i32 = -60;
const REMOTE: i32 = 18;
const STRAIN: i32 = 85;
const NEAR: i32 = -35;
const APART: i32 = 50;
const BEHIND: i32 = 60;
const REVERSED: i32 = 100;
const DETOUR: i32 = 0;
const NEIGHBOUR: i32 = -50;
const CONFLICT: i32 = 560;

/// Beyond this distance a tile's cost grows evenly, so that a move changes it by less than 128 points.
const STEEPEST: i32 = 14;

/// A run of bytes that any cell or tile of a window can index unchecked. Only its first part has a meaning.
pub(super) type Page = [u8; 256];

#[inline(always)]
pub(super) fn page(bytes: &[u8], start: usize) -> &Page {
    debug_assert!(start + 256 <= bytes.len());
    bytes.get(start..).and_then(<[u8]>::first_chunk).unwrap_or(&[0; 256])
}

/// What is known of a cell of the window.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Site {
    /// The open neighbour in each direction, or [`Ranking::none`].
    pub(super) beside: [u8; 4],
    /// Random bits for hashing.
    pub(super) key: u32,
    pub(super) row: u8,
    pub(super) column: u8,
    /// What stands here in the board that the search leaves, and in the one that it aims at.
    pub(super) origin: u8,
    pub(super) aim: u8,
}

/// Each tile has these tables: four of strain by direction and neighbour, then two by cell.
const COST: usize = 4;
const DISTANCE: usize = 5;
const TABLES: usize = 6;

/// A tile is named by its home, and identical tiles by the first of theirs.
pub(super) struct Ranking<'m> {
    pub(super) window: Window,
    pub(super) sites: &'m mut [Site],
    /// For each tile, whether it is the only one of its name.
    is_unique: &'m mut [u8],
    tables: &'m mut [u8],
}

impl<'m> Ranking<'m> {
    pub(super) fn layout(arena: &mut Arena<'m>, window: Window) -> Self {
        Self::layout_for(arena, window, window.cells())
    }

    fn layout_for(arena: &mut Arena<'m>, window: Window, cells: usize) -> Self {
        let tables = arena.take(cells * TABLES * (cells + 1) + size_of::<Page>());
        Self { window, sites: arena.take(cells), is_unique: arena.take(cells + 1), tables }
    }

    pub(super) fn size(cells: usize) -> usize {
        Arena::measure(|arena| Self::layout_for(arena, Window::default(), cells))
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
        self.is_unique.fill(0);
        let mut cell = 0;
        for row in 0..window.height {
            for column in 0..window.width {
                let inside = [row > 0, column > 0, column + 1 < window.width, row + 1 < window.height];
                let cells = [cell - window.width as i32, cell - 1, cell + 1, cell + window.width as i32];
                let outer: Cell = window.outer(puzzle.grid(), row, column);
                let beside = Direction::ALL.map(|way| {
                    let is_open = inside[way as usize] && puzzle.is_open(puzzle.grid().step(outer, way));
                    if is_open { cells[way as usize] as u8 } else { none }
                });
                let (origin, aim) = (name(origin.at(cell as u8)), name(aim.at(cell as u8)));
                let key = super::scatter(cell as u32);
                self.sites.put(cell as u8, Site { beside, key, row: row as u8, column: column as u8, origin, aim });
                self.is_unique.put(aim, u8::from(aim == cell as u8));
                cell += 1;
            }
        }
    }

    /// Fills one tile's tables. `blank` is a blank's home, `queue` has a byte for each cell, and `tilt` makes the
    /// ranking lean towards distances or away from them.
    pub(super) fn prepare(&mut self, tile: u8, blank: u8, tilt: i32, queue: &mut [u8]) {
        let (none, stride) = (self.none(), self.sites.len() + 1);
        let home = self.sites.at(tile);
        let start = usize::from(tile) * TABLES * stride;
        let (tables, distances) = split(self.tables.span_mut(start..start + TABLES * stride), DISTANCE * stride);
        tables.fill(0);
        if home.aim != tile {
            return;
        }
        flood(self.sites, tile, distances, queue);
        let is_unique = self.is_unique.at(tile) != 0;
        let remoteness = i32::from(distances.at(blank)).min(STEEPEST);
        for (cell, (site, &distance)) in self.sites.iter().zip(&*distances).enumerate() {
            let down = i32::from(site.row) - i32::from(home.row);
            let right = i32::from(site.column) - i32::from(home.column);
            let distance = i32::from(distance);
            let steep = distance.min(STEEPEST);
            let mut cost = LINEAR * distance + SQUARE * steep * (2 * distance - steep - 1);
            if is_unique && distance > 0 {
                cost += MISPLACED + REMOTE * remoteness + DIAGONAL * down.abs().min(right.abs());
            }
            // Only differences between neighbours are used, so the low byte is enough.
            tables.put(COST * stride + cell, ((cost * (32 + tilt)) >> 9) as u8);
            if is_unique && self.is_unique.at(cell) != 0 && distance < i32::from(none) {
                for (way, (ahead, aside)) in
                    [(-down, right), (-right, down), (right, down), (down, right)].into_iter().enumerate()
                {
                    tables.put(way * stride + cell, strain(ahead, aside.abs(), distance));
                }
            }
        }
    }

    #[inline(always)]
    fn table(&self, tile: u8, table: usize) -> &Page {
        page(self.tables, (usize::from(tile) * TABLES + table) * (self.sites.len() + 1))
    }

    /// The moves that a tile needs from a cell, if nothing but walls stood in its way.
    #[inline(always)]
    pub(super) fn distance(&self, tile: u8, cell: u8) -> u16 {
        self.table(tile, DISTANCE)[usize::from(cell)].into()
    }

    /// The change in distance cost and strain when the blank at `target` goes `way`, to `source`.
    #[inline(always)]
    pub(super) fn change(&self, board: &Page, source: u8, target: u8, way: Direction) -> i32 {
        let tile = board[usize::from(source)];
        let costs = self.table(tile, COST);
        let mut change = i32::from(costs[usize::from(target)].wrapping_sub(costs[usize::from(source)]) as i8);
        let (old, new) = (self.sites.at(source).beside, self.sites.at(target).beside);
        for side in Direction::ALL {
            let strains = self.table(tile, side as usize);
            let strain =
                |cells: [u8; 4]| i32::from(strains[usize::from(board[usize::from(cells[side as usize])])] as i8);
            if side != way {
                change += strain(new);
            }
            if side != way.opposite() {
                change -= strain(old);
            }
        }
        change
    }

    /// The row or column of a cell that a move in this direction crosses.
    #[inline(always)]
    pub(super) fn line(&self, cell: u8, way: Direction) -> u8 {
        let site = self.sites.at(cell);
        if way.is_vertical() { site.row } else { site.column }
    }

    /// The cost of a tile's conflicts at `cell`, in the line across `way`, which must be the line of its home.
    #[inline(always)]
    pub(super) fn conflicts(&self, board: &Page, tile: u8, cell: u8, way: Direction) -> i32 {
        let (site, Window { width, height, .. }) = (self.sites.at(cell), self.window);
        let (back, step, length, place) = if way.is_vertical() {
            (Direction::Left, 1, width, site.column)
        } else {
            (Direction::Up, width as u8, height, site.row)
        };
        let (before, after) = (self.table(tile, back as usize), self.table(tile, back.opposite() as usize));
        let mut other = cell.wrapping_sub(place.wrapping_mul(step));
        let mut count = 0u8;
        for _ in 0..length {
            let strains = core::hint::select_unpredictable(other < cell, before, after);
            count += strains[usize::from(board[usize::from(other)])] & 1;
            other = other.wrapping_add(step);
        }
        i32::from(count) * (CONFLICT >> 4)
    }
}

/// The entry for a neighbour whose home is `ahead` of the tile's in the neighbour's direction, `aside` from that
/// line, and `distance` moves away. Its low bit tells whether the two conflict when both are in their homes' line.
fn strain(ahead: i32, aside: i32, distance: i32) -> u8 {
    let slip = (ahead - 1).abs();
    let detour = distance - ahead.abs() - aside;
    let is_reversed = ahead < 0 && aside == 0;
    // The longer side and 13/32 of the shorter is close to the diagonal.
    let mut cost = NEIGHBOUR + ((STRAIN * (32 * slip.max(aside) + 13 * slip.min(aside))) >> 5);
    cost += NEAR * (distance - 1).min(3) + DETOUR * detour.min(6);
    cost += APART * i32::from(slip + aside > 0) + BEHIND * i32::from(ahead < 0) + REVERSED * i32::from(is_reversed);
    (((cost + 16) >> 4).clamp(-128, 127) as u8 & !1) | u8::from(is_reversed && detour == 0)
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
