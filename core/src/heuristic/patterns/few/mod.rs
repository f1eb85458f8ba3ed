//! [`Patterns`](super::Patterns) for one blank on up to 16 places, in the fewest instructions of a 32-bit processor.
//!
//! It gives the same estimates. But what a move is in each view comes from a list, a group's position is packed into
//! words, and a log has each move's orders, so that taking a move back restores them.

mod edge;
mod view;

use super::{FewPlaces, Lookup, Size, VIEWS};
use crate::base::arena::Arena;
use crate::base::error::Error;
use crate::base::slices::{Access, split};
use crate::enumerate::places::Symmetry;
use crate::heuristic::Heuristic;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Direction, Grid, Move};
use crate::table::single::body::Contents;
use view::{Lists, Position, View};

const PLACES: usize = FewPlaces::PLACES;

/// Its moves go between places, not cells, as [`Pruned`](crate::search::moves::Pruned) gives them.
pub(crate) struct FewPatterns<'a> {
    /// Without a mirror, the second one's estimate stays zero.
    views: [View<'a>; VIEWS],
    /// Each view's `last_order` for each move.
    log: &'a mut [[u16; VIEWS]],
    depth: usize,
    pub(crate) lookup: Lookup<'a>,
    grid: Grid,
}

/// The memory of a [`FewPatterns`], laid out and filled.
struct Parts<'a> {
    lookup: Lookup<'a>,
    lists: &'a mut [Lists; VIEWS],
    /// For each view that is in use, for each group.
    positions: &'a mut [Position],
    log: &'a mut [[u16; VIEWS]],
    /// The second view's.
    symmetry: Symmetry,
}

impl<'a> Parts<'a> {
    #[inline(never)]
    fn layout(arena: &mut Arena<'a>, puzzle: &Puzzle, body: &'a [u8], depth: usize) -> Option<Self> {
        let contents = Contents::read(body);
        let count = contents.groups();
        let mirror = super::mirror(puzzle, count);
        let lists = arena.take::<[Lists; VIEWS]>(1);
        let positions = arena.take(count << u8::from(mirror.is_some()));
        let log = arena.take(depth);
        let lookup = Lookup::layout(arena, puzzle, body, &contents)?;

        let lists = lists.first_mut()?;
        let symmetry = mirror.unwrap_or(Symmetry::IDENTITY);
        lists[0].fill(&lookup, puzzle.grid(), Symmetry::IDENTITY);
        lists[1].fill(&lookup, puzzle.grid(), symmetry);
        Some(Self { lookup, lists, positions, log, symmetry })
    }
}

impl<'a> FewPatterns<'a> {
    /// As [`Patterns::layout`](super::Patterns::layout). Only the parts are returned from a call, since a small stack
    /// has no room for copies of the whole.
    #[inline(always)]
    pub(crate) fn layout(arena: &mut Arena<'a>, puzzle: &Puzzle, body: &'a [u8], depth: usize) -> Option<Self> {
        let Parts { lookup, lists: [lists, mirror_lists], positions, log, symmetry } =
            Parts::layout(arena, puzzle, body, depth)?;
        let (positions, mirror_positions) = split(positions, lookup.groups.len());
        let views = [
            View::new(&lookup, lists, positions, Symmetry::IDENTITY),
            View::new(&lookup, mirror_lists, mirror_positions, symmetry),
        ];
        Some(Self { views, log, depth: 0, lookup, grid: puzzle.grid() })
    }
}

impl Heuristic for FewPatterns<'_> {
    fn start(&mut self, homes: &[Cell]) {
        self.depth = 0;
        for view in &mut self.views {
            view.start(&self.lookup, self.grid, homes);
        }
    }

    #[inline(always)]
    fn estimate(&self) -> u32 {
        self.views[0].estimate.max(self.views[1].estimate)
    }

    fn check(&self) -> Result<(), Error> {
        if self.views[0].is_damaged || self.views[1].is_damaged { Err(Error::TableDamaged) } else { Ok(()) }
    }

    /// The note has a bit for each view whose estimate rose.
    #[inline(always)]
    fn advance(&mut self, step: Move, direction: Direction, ceiling: u32) -> Option<u8> {
        let edge = edge::number(step, direction);
        let [board, image] = &mut self.views;
        // The view with the higher estimate is the likelier to save the other look-up.
        let (first, second) = if image.estimate > board.estimate { (image, board) } else { (board, image) };
        if !first.advance(edge, ceiling) {
            return None;
        }
        if second.is_used() && !second.advance(edge, ceiling) {
            first.cancel(edge);
            return None;
        }
        let [board, image] = &self.views;
        self.log.put(self.depth, [board.last_order, image.last_order]);
        self.depth += 1;
        Some(board.rose | image.rose << 1)
    }

    #[inline(always)]
    fn undo(&mut self, step: Move, direction: Direction, note: u8) {
        let edge = edge::number(step, direction);
        self.depth -= 1;
        let orders = self.log.at(self.depth);
        let [board, image] = &mut self.views;
        board.undo(edge, orders[0], note & 1);
        if image.is_used() {
            image.undo(edge, orders[1], note >> 1);
        }
    }
}
