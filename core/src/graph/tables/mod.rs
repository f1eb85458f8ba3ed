//! Tables of a few tokens' exact distances, with a byte for each way to place them, on grids of up to 64 cells.
//!
//! *Additive* tables count only their own tiles' moves, and suit boards where most tiles are tokens. *Whole* tables
//! count every move, the blanks' travel included, so only the largest counts. They suit boards with few tokens, and the
//! multi-tile metric. A side's tables all have one *rung*: the most tiles in each.

mod additive;
mod whole;

use super::estimate::FORWARD;
use super::space::{NONE, Space, times_choose};
use crate::base::arena::Arena;
use crate::base::budget::Budget;
use crate::base::slices::Access;
use crate::puzzle::grid::{Cell, Grid, Metric, Move};
use bytemuck::{Pod, Zeroable};

const MOST_CELLS: usize = 64;
pub(super) const MOST_TILES: usize = 7;
const MOST_WHOLE_TABLES: usize = 4;

/// The entry of a board that a build has not reached.
const UNREACHED: u8 = u8::MAX;

/// The tiles of one table.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Group {
    start: u32,
    tokens: [u8; MOST_TILES],
    len: u8,
    /// The distance at which the build stopped.
    horizon: u32,
}

impl Group {
    #[inline(always)]
    fn tokens(&self) -> &[u8] {
        self.tokens.span(0..self.len.into())
    }
}

/// What one table's build works from. A set of cells is a bit for each.
#[derive(Clone, Copy)]
struct Job<'j> {
    grid: Grid,
    metric: Metric,
    blanks: usize,
    exits: &'j [u8],
    /// The cells that each tile may end on.
    homes: &'j [u64],
    /// The cells that blanks must end on, and those that they may.
    blank_homes: [u64; 2],
    binomials: &'j [[u32; MOST_CELLS]],
}

/// How far a build has got. Both kinds of table give their own meaning to the counts.
#[derive(Clone, Copy, Default)]
struct Progress {
    /// The entries and words of scratch that have been wiped.
    wiped: usize,
    is_seeded: bool,
    distance: u32,
    cursor: usize,
    end: usize,
}

/// What the tables of one rung take.
#[derive(Clone, Copy)]
pub(super) struct Price {
    pub(super) nodes: u64,
    pub(super) bytes: u64,
    pub(super) scratch_words: u64,
}

pub(super) struct Tables<'a> {
    pub(super) entries: &'a mut [u8],
    /// For each token and side, its additive group.
    group_of: &'a mut [[u16; 2]],
    /// For each side.
    groups: &'a mut [[Group; 2]],
    /// The ways to choose one more cell than the index, of so many.
    binomials: &'a mut [[u32; MOST_CELLS]],
    pub(super) rungs: [usize; 2],
    planned: [usize; 2],
    built: [usize; 2],
    progress: Progress,
    pub(super) is_additive: bool,
}

/// The cells of a set.
fn members(mut set: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        cell
    })
}

/// The number of a set of cells among those of its size.
#[inline(always)]
fn rank(binomials: &[[u32; MOST_CELLS]], cells: impl Iterator<Item = usize>) -> usize {
    binomials.iter().zip(cells).map(|(ways, cell)| ways.at(cell) as usize).sum()
}

impl<'a> Tables<'a> {
    /// It has no room for entries until it is given some.
    pub(super) fn layout(arena: &mut Arena<'a>, space: &Space) -> Self {
        let tokens = if Self::suit(space) { space.outline.tokens } else { 0 };
        let is_additive = space.metric == Metric::Single && !space.outline.is_sparse;
        Self {
            entries: &mut [],
            group_of: arena.take(tokens),
            groups: arena.take(tokens),
            binomials: arena.take(if is_additive { 0 } else { tokens.min(space.blanks()) }),
            rungs: [0; 2],
            planned: [0; 2],
            built: [0; 2],
            progress: Progress::default(),
            is_additive,
        }
    }

    pub(super) fn suit(space: &Space) -> bool {
        space.puzzle.cells() <= MOST_CELLS
    }

    pub(super) fn prepare(&mut self) {
        self.group_of.fill([NONE; 2]);
        let mut last = [1; MOST_CELLS];
        for ways in self.binomials.iter_mut() {
            let mut sum = 0u32;
            for (ways, &fewer) in ways.iter_mut().zip(&last) {
                // Counts that wrap belong to tables that no memory holds.
                (*ways, sum) = (sum, sum.wrapping_add(fewer));
            }
            last = *ways;
        }
    }

    /// Whether a side's one table holds every token.
    pub(super) fn is_exact(&self, space: &Space, rung: usize) -> bool {
        !self.is_additive && rung + space.blanks() >= space.cells.len()
    }

    /// The entries for each way to place a table's tiles.
    #[inline(always)]
    fn spread(&self, space: &Space) -> u64 {
        match (self.is_additive, space.blanks()) {
            (true, 2..) => 1,
            (_, 1) => space.puzzle.cells() as u64,
            (_, blanks) => times_choose(1, space.puzzle.cells(), blanks),
        }
    }

    fn count(&self, space: &Space, rung: usize) -> usize {
        let tiles = space.cells.len() - space.blanks();
        let cover = tiles.div_ceil(rung.max(1));
        if self.is_additive || cover == 1 { cover } else { (2 * cover).min(MOST_WHOLE_TABLES).min(tiles) }
    }

    /// What one side's tables would take at a rung, if there is such a rung.
    pub(super) fn price(&self, space: &Space, rung: usize) -> Option<Price> {
        if !Self::suit(space) || rung + space.blanks() > space.cells.len() {
            return None;
        }
        let (cells, count) = (space.puzzle.cells() as u64, self.count(space, rung) as u64);
        let placements = cells.pow(rung as u32);
        let bytes = placements.checked_mul(self.spread(space)).filter(|&bytes| bytes <= u32::MAX.into())?;
        let (nodes, scratch_words) = if self.is_additive {
            (2 * placements, additive::scratch_words(placements as usize) as u64)
        } else {
            let (words, sides) = (bytes.checked_div(cells)?, space.grid().width() + space.grid().height());
            (words * (space.blanks() * sides) as u64 / 3 + bytes / 16, 3 * words)
        };
        Some(Price { nodes: count * nodes, bytes: count * bytes, scratch_words })
    }

    /// Drops a side's tables, and chooses the tiles of a rung's. The forward ones lie at the start of the entries,
    /// and the backward ones at the end.
    pub(super) fn plan(&mut self, space: &Space, aims: &[[Cell; 2]], side: usize, rung: usize) {
        self.rungs.put(side, rung);
        self.built.put(side, 0);
        self.progress = Progress::default();
        let (grid, mut count, mut bytes) = (space.grid(), 0, 0);
        let home = |token: usize| aims.at(token).at(side);
        // By a kind's first token: how many tables hold it.
        let mut uses = [0u8; MOST_CELLS];
        self.group_of.iter_mut().for_each(|groups| groups.put(side, NONE));
        while rung > 0 && count < self.count(space, rung) {
            let mut group = Group::zeroed();
            loop {
                let room = rung - usize::from(group.len);
                let fits = |&token: &usize| {
                    let tokens = space.kind(token).tokens();
                    let is_taken = group.tokens().contains(&(token as u8)) || (self.is_additive && uses.at(token) > 0);
                    tokens.start == token && tokens.len() <= room && !is_taken
                };
                // A group starts far from the blank, and grows compactly. A second round of whole tables is scattered.
                let order = |&token: &usize| {
                    let apart = |other: usize| grid.manhattan(home(token), home(other)) as i32;
                    let spread: i32 = group.tokens().iter().map(|&other| apart(other.into())).sum();
                    (
                        uses.at(token),
                        !space.kind(token).is_single(),
                        if uses.at(token) > 0 { -spread } else { spread },
                        -apart(0),
                    )
                };
                let Some(first) = (space.blanks()..space.cells.len()).filter(fits).min_by_key(order) else { break };
                uses[first % MOST_CELLS] += 1;
                for token in space.kind(first).tokens() {
                    group.tokens.put(group.len, token as u8);
                    group.len += 1;
                }
            }
            if usize::from(group.len) < 2 - usize::from(self.is_additive) {
                break;
            }
            let size = self.size(space, &group);
            group.start = if side == FORWARD { bytes } else { self.entries.len() - bytes - size } as u32;
            self.groups.get_mut(count).into_iter().for_each(|groups| groups.put(side, group));
            (count, bytes) = (count + 1, bytes + size);
        }
        self.planned.put(side, count);
    }

    fn size(&self, space: &Space, group: &Group) -> usize {
        space.puzzle.cells().pow(group.len.into()) * self.spread(space) as usize
    }

    /// Whether every table that is planned is built. If not, this takes a step towards that.
    pub(super) fn is_ready(
        &mut self,
        space: &Space,
        aims: &[[Cell; 2]],
        scratch: &mut [u64],
        budget: &mut Budget,
    ) -> bool {
        let Some(side) = (0..2usize).find(|&side| self.built.at(side) < self.planned.at(side)) else { return true };
        let index = self.built.at(side);
        let mut group = self.groups.at(index).at(side);
        let is_free = |&cell: &Cell| side == FORWARD && space.puzzle.is_free(cell);
        let set = |set: u64, cell: Cell| set | 1 << cell;
        let free = (0..space.puzzle.cells() as Cell).filter(is_free).fold(0, set);
        let ends = |token: usize| {
            let cells = space.kind(token).tokens().map(|token| aims.at(token).at(side)).fold(0, set);
            [cells & !free, if cells & free == 0 { cells } else { cells | free }]
        };
        let homes = group.tokens.map(|token| ends(token.into())[1]);
        let job = Job {
            grid: space.grid(),
            metric: space.metric,
            blanks: space.blanks(),
            exits: space.exits,
            homes: homes.span(0..group.len.into()),
            blank_homes: ends(0),
            binomials: self.binomials,
        };
        let size = self.size(space, &group);
        let entries = self.entries.span_mut(group.start as usize..group.start as usize + size);
        let progress = &mut self.progress;
        budget.spend(8);
        if progress.wiped < size {
            let end = size.min(progress.wiped + (1 << 16));
            entries.span_mut(progress.wiped..end).fill(UNREACHED);
            budget.spend((end - progress.wiped) / 256);
            progress.wiped = end;
            return false;
        }
        let step = if self.is_additive { additive::step } else { whole::step };
        let steps = if self.is_additive { 32 } else { 1 };
        if let Some(horizon) = (0..steps).find_map(|_| step(&job, progress, entries, scratch, budget)) {
            group.horizon = horizon;
            self.groups.get_mut(index).into_iter().for_each(|groups| groups.put(side, group));
            for &token in group.tokens().iter().filter(|_| self.is_additive) {
                self.group_of.get_mut(usize::from(token)).into_iter().for_each(|groups| groups.put(side, index as u16));
            }
            self.built.put(side, index + 1);
            self.progress = Progress::default();
        }
        false
    }

    /// Whether an additive table counts the token's moves.
    #[inline(always)]
    pub(super) fn holds(&self, side: usize, token: usize) -> bool {
        self.group_of.get(token).is_some_and(|groups| groups.at(side) != NONE)
    }

    /// The entry for the tiles' cells in `place`, as digits.
    #[inline(always)]
    fn additive_entry(&self, space: &Space, group: &Group, place: usize, blank: Cell) -> u32 {
        let index = if space.blanks() == 1 { place * space.puzzle.cells() + usize::from(blank) } else { place };
        u32::from(self.entries.at(group.start as usize + index)).min(group.horizon)
    }

    #[inline(always)]
    fn place(space: &Space, group: &Group, first: usize) -> usize {
        let digits = group.tokens().iter().map(|&token| usize::from(space.cells.at(token)));
        digits.fold(first, |place, cell| place * space.puzzle.cells() + cell)
    }

    #[inline(always)]
    fn built(&self, side: usize) -> impl Iterator<Item = &Group> {
        self.groups.iter().take(self.built.at(side)).filter_map(move |groups| groups.get(side))
    }

    /// The additive tables' sum.
    pub(super) fn sum(&self, space: &Space, side: usize) -> u32 {
        let entry = |group| self.additive_entry(space, group, Self::place(space, group, 0), space.cells.at(0usize));
        if self.is_additive { self.built(side).map(entry).sum() } else { 0 }
    }

    /// The entry of the table that [`holds`](Self::holds) a token, before and after the token makes `step`.
    #[inline(always)]
    pub(super) fn change(&self, space: &Space, side: usize, token: u16, step: Move) -> [u32; 2] {
        let groups = self.groups.get(usize::from(self.group_of.at(token).at(side)));
        let Some(group) = groups.and_then(|groups| groups.get(side)) else { return [0; 2] };
        let (mut before, mut after) = (0, 0);
        for &other in group.tokens() {
            let cell = space.cells.at(other);
            before = before * space.puzzle.cells() + usize::from(cell);
            after = after * space.puzzle.cells() + usize::from(if cell == step.source { step.target } else { cell });
        }
        [self.additive_entry(space, group, before, step.target), self.additive_entry(space, group, after, step.source)]
    }

    /// The whole tables' largest entry.
    #[inline(always)]
    pub(super) fn most(&self, space: &Space, side: usize) -> u32 {
        if self.is_additive || self.built.at(side) == 0 {
            return 0;
        }
        let blanks = rank(self.binomials, space.cells.iter().map(|&cell| cell.into()));
        let entry = |group: &Group| self.entries.at(group.start as usize + Self::place(space, group, blanks));
        self.built(side).map(entry).max().unwrap_or(0).into()
    }
}
