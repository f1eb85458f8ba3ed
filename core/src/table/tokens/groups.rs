//! Chooses the tiles of each table.

use super::task::{MOST_CELLS, MOST_TILES};
use crate::base::cpu::Cpu;
use crate::base::slices::Access;
use crate::puzzle::grid::Cell;
use crate::puzzle::tokens::Space;
use bytemuck::{Pod, Zeroable};

/// Two tiles that must pass each other within their homes' line count as so many steps nearer. Found by trial.
const CONFLICT_STEPS: i32 = 4;

/// The tiles of one table.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Group {
    /// Where its entries start.
    pub(super) start: u32,
    pub(super) tokens: [u8; MOST_TILES],
    pub(super) len: u8,
    /// The distance at which the build stopped.
    pub(super) horizon: u32,
}

/// Among the tables' tokens, the blank's stands for the background.
#[inline(always)]
pub(super) fn stands_for_background(token: usize) -> bool {
    Cpu::HAS_ROOM_FOR_CODE && token == 0
}

impl Group {
    pub(super) const BACKGROUND: Self = Self { start: 0, tokens: [0; MOST_TILES], len: 1, horizon: 0 };

    #[inline(always)]
    pub(super) fn is_background(&self) -> bool {
        stands_for_background(self.tokens[0].into())
    }

    #[inline(always)]
    pub(super) fn tokens(&self) -> &[u8] {
        self.tokens.span(0..self.len.into())
    }

    /// The number that has the digits of `leading`, and then the cells of the group's tiles as digits.
    #[inline(always)]
    pub(super) fn placement(&self, space: &Space, leading: usize) -> usize {
        let digits = self.tokens().iter().map(|&token| usize::from(space.cells.at(token)));
        digits.fold(leading, |number, cell| number * space.puzzle.cells() + cell)
    }
}

/// Makes one group after another, greedily. Identical tiles stay together.
pub(super) struct Grouping<'g> {
    space: &'g Space<'g>,
    /// By token.
    homes: &'g [Cell],
    /// By token: its cell at the search's other end.
    starts: &'g [Cell],
    /// Whether no two groups may share a tile.
    is_disjoint: bool,
    /// By a kind's first token: how many groups hold it.
    uses: [u8; MOST_CELLS],
}

impl<'g> Grouping<'g> {
    pub(super) fn new(space: &'g Space<'g>, homes: &'g [Cell], starts: &'g [Cell], is_disjoint: bool) -> Self {
        Self { space, homes, starts, is_disjoint, uses: [0; MOST_CELLS] }
    }

    /// The next group, of up to `size` tiles.
    pub(super) fn next(&mut self, size: usize) -> Group {
        let mut group = Group::zeroed();
        while let Some(first) = self.best_kind(&group, size) {
            self.uses[first % MOST_CELLS] += 1;
            for token in self.space.kind(first).tokens() {
                group.tokens.put(group.len, token as u8);
                group.len += 1;
            }
        }
        group
    }

    /// How much two tiles get in each other's way, which an additive table knows only if it holds both. They count as
    /// a step nearer to each other for each axis on which they must pass.
    fn hindrance(&self, one: usize, other: usize) -> i32 {
        let grid = self.space.grid();
        let cells = [self.homes.at(one), self.homes.at(other), self.starts.at(one), self.starts.at(other)];
        let rows = cells.map(|cell| grid.row(cell) as i32);
        let columns = cells.map(|cell| grid.column(cell) as i32);
        let passes = |lines: [i32; 4]| i32::from((lines[0] - lines[1]) * (lines[2] - lines[3]) < 0);
        let is_in_line = [rows, columns].iter().any(|lines| *lines == [lines[0]; 4]);
        (passes(rows) + passes(columns)) * if is_in_line { CONFLICT_STEPS } else { 1 }
    }

    /// The first token of the kind to add to a group, if any fits.
    fn best_kind(&self, group: &Group, size: usize) -> Option<usize> {
        let space = self.space;
        let fits = |&token: &usize| {
            let kind = space.kind(token).tokens();
            let is_taken = group.tokens().contains(&(token as u8)) || (self.is_disjoint && self.uses.at(token) > 0);
            kind.start == token && group.tokens().len() + kind.len() <= size && !is_taken
        };
        // A group starts far from the blank, and grows compactly. Groups of tiles that others hold are scattered.
        let order = |&token: &usize| {
            let apart = |other: usize| space.grid().manhattan(self.homes.at(token), self.homes.at(other)) as i32;
            let uses = self.uses.at(token);
            let gap = |other: usize| apart(other) - if self.is_disjoint { self.hindrance(token, other) } else { 0 };
            let spread: i32 = group.tokens().iter().map(|&other| gap(other.into())).sum();
            let from_blank = apart(0);
            (uses, !space.kind(token).is_single(), if uses > 0 { -spread } else { spread }, -from_blank)
        };
        (space.blanks()..space.cells.len()).filter(fits).min_by_key(order)
    }
}
