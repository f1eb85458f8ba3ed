//! Pattern databases over a puzzle's [tokens](crate::puzzle::tokens), for the searches that store boards.
//!
//! Unlike a [`Table`](super::Table), they serve partial goals, may aim at the board as well as at the goal, and are
//! never saved. Each has a byte for every way to place its tiles, on grids of up to 64 cells.
//!
//! - *Additive* tables count only their own tiles' moves, and suit boards where most tiles are tokens. With one blank,
//!   the background may have one too.
//! - *Whole* tables count every move, the blanks' travel included, so only the largest counts. They suit boards with
//!   few tokens, and the multi-tile metric.

mod additive;
mod groups;
mod task;
mod whole;

pub(crate) use task::MOST_TILES;

use crate::base::arena::Arena;
use crate::base::budget::{Budget, Progress};
use crate::base::cpu::{Cpu, prefetch};
use crate::base::slices::Access;
use crate::puzzle::grid::{BLANK, Cell, Metric, Move};
use crate::puzzle::tokens::{FORWARD, NONE, Space, times_choose};
use groups::{Group, Grouping, stands_for_background};
use task::{Binomials, Built, Homes, MOST_CELLS, Task, UNREACHED, fill_binomials, members, rank};

/// The fewest tiles that a table is planned for. A whole table's build needs two, and one adds little to an estimate.
pub(crate) const LEAST_TILES: usize = 2;

/// Every whole table is looked up for every node, and costs a cache miss.
const MOST_WHOLE_TABLES: usize = 4;

/// The background's tiles part the blank's cells into more regions than a group's do, and have more moves. So one of its
/// placements counts as so many of a group's, in time and in the queue.
const BACKGROUND_WEIGHT: u64 = 4;

/// The background has a table if that costs at most as much as so many groups' tables. Found by trial.
const MOST_GROUPS_FOR_BACKGROUND: u64 = 16;

/// The entries that one step wipes, and those that take the time of a node.
const WIPED_PER_STEP: usize = 1 << 16;
const WIPED_PER_NODE: usize = 256;

/// Setting up a step of a build takes about as long as so many nodes.
const NODES_PER_STEP: usize = 8;

/// What one side's tables take.
#[derive(Clone, Copy)]
pub(crate) struct Cost {
    pub(crate) nodes: u64,
    pub(crate) bytes: u64,
    pub(crate) scratch_words: u64,
}

/// Where an additive table has a board's entry, and that of its child. The default adds nothing to a sum.
#[derive(Clone, Copy, Default)]
pub(crate) struct Change {
    indices: [u32; 2],
    horizon: u32,
}

/// How far the table under way has got.
#[derive(Clone, Copy)]
enum BuildStep {
    /// So many entries are wiped.
    Wiping(usize),
    Additive(additive::Progress),
    Whole(whole::Progress),
}

/// The tables of one side of the search.
#[derive(Default)]
struct Side<'a> {
    /// The most tiles in each, or 0 if there are none.
    group_size: usize,
    groups: &'a mut [Group],
    /// So many of the groups are chosen, and so many of those have their tables.
    planned: usize,
    built: usize,
    /// By token: the additive table that counts its moves, or [`NONE`].
    group_of: &'a mut [u16],
}

impl Side<'_> {
    #[inline(always)]
    fn built(&self) -> &[Group] {
        self.groups.span(0..self.built)
    }
}

pub(crate) struct Tables<'a> {
    /// The forward tables lie at the start, and the backward ones at the end.
    pub(crate) entries: &'a mut [u8],
    sides: [Side<'a>; 2],
    /// To rank the blanks' cells for whole tables, or the background's for its additive one.
    binomials: &'a mut Binomials,
    /// The ways to place the background, or 0 if it can have no table.
    background_placements: u64,
    open_cells: u64,
    build_step: BuildStep,
    pub(crate) is_additive: bool,
}

/// Choosing and building. `aims` are the tokens' cells on the board that a side aims at.
impl<'a> Tables<'a> {
    /// Lays out with room for `bytes` of entries.
    pub(crate) fn layout(arena: &mut Arena<'a>, space: &Space, bytes: usize) -> Self {
        let tokens = if Self::suit(space) { space.outline.tokens } else { 0 };
        let is_additive = space.metric == Metric::Single && !space.outline.is_sparse;
        let cells = space.puzzle.cells();
        let ranks_background = Cpu::HAS_ROOM_FOR_CODE
            && is_additive
            && space.blanks() == 1
            && space.outline.background != BLANK
            && cells <= additive::MOST_BACKGROUND_CELLS;
        let background = if ranks_background { space.outline.most_identical } else { 0 };
        Self {
            entries: arena.take(bytes),
            sides: [(); 2].map(|()| Side {
                groups: arena.take(tokens),
                group_of: arena.take(tokens),
                ..Side::default()
            }),
            binomials: arena.take(if is_additive { background } else { tokens.min(space.blanks()) }),
            background_placements: if background > 0 { times_choose(1, cells, background) } else { 0 },
            open_cells: 0,
            build_step: BuildStep::Wiping(0),
            is_additive,
        }
    }

    pub(crate) fn suit(space: &Space) -> bool {
        space.puzzle.cells() <= MOST_CELLS
    }

    pub(crate) fn prepare(&mut self, space: &Space) {
        if Cpu::HAS_ROOM_FOR_CODE && self.background_placements > 0 {
            self.open_cells = (0..space.puzzle.cells() as Cell).filter(|&cell| space.puzzle.is_open(cell)).fold(0, add);
            // A tile that is a token and may end on a free cell would leave more solved placements than a build seeds.
            if space.kinds.iter().skip(1).any(|kind| kind.spare > 0) {
                self.background_placements = 0;
            }
        }
        self.sides.iter_mut().for_each(|side| side.group_of.fill(NONE));
        fill_binomials(self.binomials);
    }

    /// For each side, the most tiles in one of its tables, or 0 if it has none.
    pub(crate) fn group_sizes(&self) -> [usize; 2] {
        self.sides.each_ref().map(|side| side.group_size)
    }

    /// Whether a table of `group_size` tiles holds every token.
    pub(crate) fn is_exact(&self, space: &Space, group_size: usize) -> bool {
        !self.is_additive && group_size > 0 && group_size + space.blanks() >= space.cells.len()
    }

    /// The entries for each way to place a table's tiles.
    fn entries_per_placement(&self, space: &Space) -> u64 {
        if self.is_additive && space.blanks() > 1 { 1 } else { times_choose(1, space.puzzle.cells(), space.blanks()) }
    }

    fn placements(&self, space: &Space, group: &Group) -> u64 {
        if group.is_background() {
            self.background_placements
        } else {
            (space.puzzle.cells() as u64).pow(group.len.into())
        }
    }

    fn entry_count(&self, space: &Space, group: &Group) -> usize {
        (self.placements(space, group) * self.entries_per_placement(space)) as usize
    }

    /// Whether the background has a table beside those of `group_size` tiles.
    fn covers_background(&self, space: &Space, group_size: usize) -> bool {
        let most = MOST_GROUPS_FOR_BACKGROUND * (space.puzzle.cells() as u64).pow(group_size as u32);
        Cpu::HAS_ROOM_FOR_CODE
            && group_size > 0
            && (1..=most).contains(&(BACKGROUND_WEIGHT * self.background_placements))
    }

    /// Additive tables hold each tile once, and whole ones up to twice.
    fn group_count(&self, space: &Space, group_size: usize) -> usize {
        if group_size == 0 {
            return 0;
        }
        let tiles = space.cells.len() - space.blanks();
        let cover = tiles.div_ceil(group_size);
        if self.is_additive || cover == 1 { cover } else { (2 * cover).min(MOST_WHOLE_TABLES).min(tiles) }
    }

    /// What one side's tables of `group_size` tiles would take, if there can be such tables.
    pub(crate) fn cost(&self, space: &Space, group_size: usize) -> Option<Cost> {
        if !Self::suit(space) || group_size + space.blanks() > space.cells.len() {
            return None;
        }
        let placements = (space.puzzle.cells() as u64).pow(group_size as u32);
        let bytes = placements.checked_mul(self.entries_per_placement(space))?;
        u32::try_from(bytes).ok()?;
        let count = self.group_count(space, group_size) as u64;
        if !self.is_additive {
            let nodes = count * whole::build_nodes(space.grid(), space.blanks(), bytes);
            return Some(Cost {
                nodes,
                bytes: count * bytes,
                scratch_words: whole::scratch_words(space.grid(), bytes),
            });
        }
        let background = if self.covers_background(space, group_size) { self.background_placements } else { 0 };
        let bytes = count * bytes + background * self.entries_per_placement(space);
        Some(Cost {
            nodes: additive::build_nodes(count * placements + BACKGROUND_WEIGHT * background),
            bytes,
            scratch_words: additive::scratch_words(placements.max(BACKGROUND_WEIGHT * background)),
        })
    }

    /// Drops a side's tables, and chooses groups of up to `group_size` tiles for its next ones.
    pub(crate) fn plan(&mut self, space: &Space, aims: [&[Cell]; 2], side: usize, group_size: usize) {
        let least_tiles = if self.is_additive { 1 } else { LEAST_TILES };
        let mut grouping = Grouping::new(space, aims[side % 2], aims[1 - side % 2], self.is_additive);
        let mut planned = 0;
        let mut bytes = 0;
        let backgrounds = usize::from(self.covers_background(space, group_size));
        while planned < backgrounds + self.group_count(space, group_size) {
            let mut group = if planned < backgrounds { Group::BACKGROUND } else { grouping.next(group_size) };
            if group.tokens().len() < least_tiles {
                break;
            }
            let length = self.entry_count(space, &group);
            group.start = if side == FORWARD { bytes } else { self.entries.len() - bytes - length } as u32;
            self.sides[side % 2].groups.put(planned, group);
            planned += 1;
            bytes += length;
        }
        let side = &mut self.sides[side % 2];
        side.group_size = group_size;
        side.planned = planned;
        side.built = 0;
        side.group_of.fill(NONE);
        self.build_step = BuildStep::Wiping(0);
    }

    /// Takes a step towards the tables that are planned, unless they are all built. The scratch must keep its contents
    /// until then.
    pub(crate) fn build(
        &mut self,
        space: &Space,
        aims: [&[Cell]; 2],
        scratch: &mut [u64],
        budget: &mut Budget,
    ) -> Progress {
        let Some(side) = self.sides.iter().position(|side| side.built < side.planned) else { return Progress::Done };
        let side = side % 2;
        let group = self.sides[side].groups.at(self.sides[side].built);
        let homes = |token: usize| homes(space, aims[side], side, token);
        let tile_homes = group.tokens.map(|token| homes(token.into()).allowed);
        let length = self.entry_count(space, &group);
        let weight = if group.is_background() { BACKGROUND_WEIGHT } else { 1 };
        let queue_words = additive::scratch_words(weight * self.placements(space, &group)) as usize;
        let named_homes = aims[side].iter().skip(1).copied().fold(0, add);
        let entries = self.entries.span_mut(group.start as usize..group.start as usize + length);
        let task = Task {
            grid: space.grid(),
            metric: space.metric,
            blanks: space.blanks(),
            exits: space.exits,
            tile_homes: tile_homes.span(0..group.len.into()),
            blank_homes: homes(0),
            background_homes: group.is_background().then_some(self.open_cells & !named_homes),
            binomials: self.binomials,
        };
        budget.spend(NODES_PER_STEP);
        let built = match &mut self.build_step {
            BuildStep::Additive(progress) => {
                additive::step(&task, progress, entries, scratch.span_mut(0..queue_words), budget)
            }
            BuildStep::Whole(progress) => whole::step(&task, progress, entries, scratch, budget),
            &mut BuildStep::Wiping(start) => {
                let end = length.min(start + WIPED_PER_STEP);
                entries.span_mut(start..end).fill(UNREACHED);
                budget.spend((end - start) / WIPED_PER_NODE);
                self.build_step = match self.is_additive {
                    _ if end < length => BuildStep::Wiping(end),
                    true => BuildStep::Additive(additive::Progress::default()),
                    false => BuildStep::Whole(whole::Progress::default()),
                };
                Built::Partly
            }
        };
        if let Built::UpTo(horizon) = built {
            self.finish_table(side, Group { horizon: horizon.into(), ..group });
        }
        Progress::Paused
    }

    fn finish_table(&mut self, side: usize, group: Group) {
        let side = &mut self.sides[side % 2];
        side.groups.put(side.built, group);
        if self.is_additive {
            group.tokens().iter().for_each(|&token| side.group_of.put(token, side.built as u16));
        }
        side.built += 1;
        self.build_step = BuildStep::Wiping(0);
    }
}

#[inline(always)]
fn add(set: u64, cell: Cell) -> u64 {
    set | 1 << cell
}

/// Where a token's kind ends, for one side. Only the forward side has free cells.
fn homes(space: &Space, aims: &[Cell], side: usize, token: usize) -> Homes {
    let is_free = |&cell: &Cell| side == FORWARD && space.puzzle.is_free(cell);
    let free = (0..space.puzzle.cells() as Cell).filter(is_free).fold(0, add);
    let cells = aims.span(space.kind(token).tokens()).iter().copied().fold(0, add);
    Homes { required: cells & !free, allowed: if cells & free == 0 { cells } else { cells | free } }
}

/// Looking up the space's board.
impl Tables<'_> {
    /// Whether additive tables count every move on a side, if no two tokens are alike.
    pub(crate) fn hold_all(&self, space: &Space, side: usize) -> bool {
        self.holds(side, 1) && (space.outline.background == BLANK || self.holds(side, 0))
    }

    /// Whether an additive table counts the token's moves. The blank's token stands for the background.
    #[inline(always)]
    pub(crate) fn holds(&self, side: usize, token: usize) -> bool {
        self.sides[side % 2].group_of.get(token).is_some_and(|&group| group != NONE)
    }

    /// The sum of the additive tables.
    pub(crate) fn sum(&self, space: &Space, side: usize) -> u32 {
        let blank = space.cells.at(0usize);
        let stay = Move { source: blank, target: blank };
        let entry = |group: &Group| self.read(self.locate(space, side, group.tokens[0].into(), stay))[0];
        if self.is_additive { self.sides[side % 2].built().iter().map(entry).sum() } else { 0 }
    }

    /// Finds the entries of the table that [`holds`](Self::holds) a token, before and after the token makes `step`.
    #[inline(always)]
    pub(crate) fn locate(&self, space: &Space, side: usize, token: usize, step: Move) -> Change {
        let cell_of = |token| space.cells.at(token);
        let ranks = stands_for_background(token).then(|| self.background_ranks(space, step, cell_of));
        self.locate_by(space, side, token, step, ranks, cell_of)
    }

    /// The numbers of the background's placement, before and after one of its tiles makes `step`. Both sides have the
    /// same. `cell_of` gives each token's cell before the step.
    #[inline(always)]
    pub(crate) fn background_ranks(&self, space: &Space, step: Move, cell_of: impl Fn(usize) -> Cell) -> [usize; 2] {
        let before = self.open_cells & !(0..space.cells.len()).map(cell_of).fold(0, add);
        let after = before ^ 1 << step.source ^ 1 << step.target;
        [rank(self.binomials, members(before)), rank(self.binomials, members(after))]
    }

    /// As [`locate`](Self::locate), for a board that is not the space's.
    #[inline(always)]
    pub(crate) fn locate_by(
        &self,
        space: &Space,
        side: usize,
        token: usize,
        step: Move,
        background_ranks: Option<[usize; 2]>,
        cell_of: impl Fn(usize) -> Cell,
    ) -> Change {
        let side = &self.sides[side % 2];
        let Some(group) = side.groups.get(usize::from(side.group_of.at(token))) else { return Change::default() };
        let cells = space.puzzle.cells();
        let [before, after] = background_ranks.unwrap_or_else(|| {
            group.tokens().iter().fold([0; 2], |[before, after], &other| {
                let cell = cell_of(other.into());
                let moved = if cell == step.source { step.target } else { cell };
                [before * cells + usize::from(cell), after * cells + usize::from(moved)]
            })
        });
        let index = |placement: usize, blank: Cell| {
            group.start + if space.blanks() == 1 { placement * cells + usize::from(blank) } else { placement } as u32
        };
        Change { indices: [index(before, step.target), index(after, step.source)], horizon: group.horizon }
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, change: Change) {
        change.indices.into_iter().for_each(|index| prefetch(self.entries, index as usize));
    }

    /// The distances before and after a move.
    #[inline(always)]
    pub(crate) fn read(&self, change: Change) -> [u32; 2] {
        change.indices.map(|index| u32::from(self.entries.at(index)).min(change.horizon))
    }

    /// The largest entry of the whole tables.
    #[inline(always)]
    pub(crate) fn maximum(&self, space: &Space, side: usize) -> u32 {
        let side = &self.sides[side % 2];
        if self.is_additive || side.built == 0 {
            return 0;
        }
        let blanks = rank(self.binomials, space.cells.iter().map(|&cell| cell.into()));
        let entry = |group: &Group| self.entries.at(group.start as usize + group.placement(space, blanks));
        side.built().iter().map(entry).max().unwrap_or(0).into()
    }
}
