//! Builds one group: numbers its rows, lists their moves, floods them level by level, and transposes them.

use super::flood::{BROKEN, GAINED, Level, Row, Rows, Worker, move_bytes, pack_move};
use super::reorder;
use super::transpose::{self, BAND_BYTES, Bands};
use super::{advance, done_if};
use crate::base::arena::Arena;
use crate::base::budget::{Budget, Progress};
use crate::base::cpu::Cpu;
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::enumerate::places::{NOWHERE, Place, Places, Set, members, only};
use crate::enumerate::rank::{MAX_TILES, choose, factorial, first_set, next_set, unrank_order};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Label};
use crate::table::single::body::Group;
use crate::table::single::catalogue;
use crate::table::single::entry::{record_bytes, row_at, write_region};

/// The orders that one step seeds.
const STEP_ORDERS: usize = 128;

/// The sizes of a group's build.
#[derive(Clone, Copy)]
pub(super) struct GroupSizes {
    group: Group,
    /// The moves of all its rows together.
    moves: usize,
}

impl GroupSizes {
    pub(super) fn new(puzzle: &Puzzle, group: Group) -> Self {
        // A move is a tile, a free place next to it, and any places for the other tiles.
        let open = (0..puzzle.cells() as Cell).filter(|&cell| puzzle.is_open(cell));
        let exits: usize = open.map(|cell| puzzle.exits(cell).count_ones() as usize).sum();
        let others = if group.size > 1 { choose(puzzle.open_cells() - 2, usize::from(group.size) - 1) } else { 1 };
        Self { group, moves: exits.saturating_mul(others as usize) }
    }

    pub(super) fn scratch_size(&self) -> usize {
        Arena::measure(|arena| Scratch::layout(arena, self))
    }

    /// About the nodes that the steps before the flood charge.
    pub(super) fn numbering_work(&self, puzzle: &Puzzle) -> u64 {
        let sets = u64::from(choose(puzzle.open_cells(), self.group.size.into()));
        let tabulating = reorder::work(self.group.size.into(), puzzle.width().min(puzzle.height()).into());
        sets * (2 * set_cost(puzzle.open_cells()) + 2) as u64 + self.moves as u64 / 2 + tabulating as u64
    }

    /// About the nodes that the rest charges, as fitted to builds.
    pub(super) fn flood_work(&self, puzzle: &Puzzle) -> u64 {
        // On a larger grid, fewer moves pass a tile of the group.
        let per_move = 21 + usize::from(self.group.row_bytes) * 16 / puzzle.open_cells().max(1);
        self.moves as u64 * per_move as u64 * 3 / 32 + transpose::work(&self.group)
    }

    /// About the group's greatest distance, as fitted to builds. It only paces the progress that is shown.
    fn levels(&self, puzzle: &Puzzle) -> u32 {
        u32::from(self.group.size) * (puzzle.open_cells() as u32 + 24) / 7
    }
}

/// The nodes that finding a set's regions takes.
fn set_cost(places: usize) -> usize {
    1 + places / 8
}

struct Scratch<'a> {
    reorder: reorder::Tables<'a>,
    rows: &'a mut [Row],
    moves: &'a mut [u8],
    /// The entries, a row at a time. Meanwhile their room in the table tells which are reached.
    bits: &'a mut [u8],
    /// For each band, the rows that are transposed.
    transposed_rows: &'a mut [u32],
}

impl<'a> Scratch<'a> {
    fn layout(arena: &mut Arena<'a>, GroupSizes { group, moves }: &GroupSizes) -> Self {
        Self {
            reorder: reorder::Tables::layout(arena, group.size.into()),
            rows: arena.take(group.rows as usize),
            // Each move is read and written as four bytes.
            moves: arena.take(moves.saturating_add(1).saturating_mul(move_bytes(group.rows))),
            bits: arena.take(group.bits_len()),
            transposed_rows: arena.take(usize::from(group.row_bytes).div_ceil(BAND_BYTES)),
        }
    }
}

/// Work that can be divided, and whose parts can be done at once.
pub(crate) enum Share<'a> {
    Flood(Level<'a>, Rows<'a>),
    Transpose(Bands<'a>),
}

impl Share<'_> {
    /// The most parts that it can have.
    pub(crate) fn parts(&self) -> usize {
        match self {
            Self::Flood(_, rows) => rows.rows.len(),
            Self::Transpose(bands) => bands.transposed_rows.len(),
        }
    }

    pub(crate) fn split(self, parts: usize) -> (Self, Self) {
        match self {
            Self::Flood(level, rows) => {
                let (first, rest) = rows.split(parts, level.row_bytes);
                (Self::Flood(level, first), Self::Flood(level, rest))
            }
            Self::Transpose(bands) => {
                let (first, rest) = bands.split(parts);
                (Self::Transpose(first), Self::Transpose(rest))
            }
        }
    }

    pub(crate) fn run(self) {
        let budget = &mut Budget::new(u64::MAX);
        match self {
            Self::Flood(level, rows) => _ = level.run(rows, Worker::Item, budget),
            Self::Transpose(bands) => _ = bands.run(budget),
        }
    }
}

/// A group's entries at distance zero.
#[derive(Clone, Copy)]
struct Goal {
    set: Set,
    blank: Place,
    /// Identical tiles may stand in any order.
    labels: [Label; MAX_TILES],
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum GroupStep {
    /// Writes the index.
    Number,
    ListMoves,
    /// Fills the tables that reorder a row.
    Tabulate,
    /// Marks the goal's entries, between levels 0 and 1.
    Seed,
    Flood,
    Transpose,
}

pub(super) struct GroupBuild {
    sizes: GroupSizes,
    goal: Goal,
    step: GroupStep,
    /// The rows, or other items, that the step has behind it.
    cursor: usize,
    /// The next set to number or to list, if it has this parity.
    set: Set,
    parity: u32,
    listed: usize,
    even_rows: usize,
    distance: u32,
    /// The union of the flags of the level's rows so far.
    flags: u8,
    cpu: Cpu,
}

impl GroupBuild {
    pub(super) fn new(puzzle: &Puzzle, places: &Places, goal: catalogue::Goal, sizes: GroupSizes, cpu: Cpu) -> Self {
        let mut goal = Goal { set: goal.set, blank: goal.blank, labels: [0; MAX_TILES] };
        for (label, home) in goal.labels.iter_mut().zip(members(goal.set)) {
            *label = puzzle.goal().at(places.cell(home));
        }
        let step = GroupStep::Number;
        let set = first_set(sizes.group.size.into());
        Self { sizes, goal, step, cursor: 0, set, parity: 0, listed: 0, even_rows: 0, distance: 0, flags: 0, cpu }
    }

    /// Goes straight to the flood, with the index, the moves and the tables that a group of the same shape has left.
    pub(super) fn take_rows_of(&mut self, previous: &Self) {
        self.step = GroupStep::Flood;
        self.even_rows = previous.even_rows;
    }

    /// Works until the budget is spent or a new step or level starts.
    pub(super) fn run(
        &mut self,
        places: &Places,
        body: &mut [u8],
        memory: &mut [u8],
        budget: &mut Budget,
    ) -> Result<Progress, Error> {
        let progress = match self.share(places, body, memory) {
            Some(Share::Transpose(bands)) => return Ok(bands.run(budget)),
            Some(Share::Flood(level, rows)) => {
                let left = rows.rows.len();
                let (done, flags) = level.run(rows, Worker::Builder, budget);
                self.cursor += done;
                self.flags |= flags;
                if self.flags & BROKEN != 0 || (done < left && !budget.is_spent()) {
                    return Err(Error::Internal);
                }
                done_if(done == left)
            }
            None => {
                let mut scratch = Scratch::layout(&mut Arena::new(memory), &self.sizes);
                let mut progress = Progress::Paused;
                while progress == Progress::Paused && !budget.is_spent() {
                    progress = match self.step {
                        GroupStep::Seed => self.seed(places, body, &mut scratch, budget),
                        GroupStep::Tabulate => Some(scratch.reorder.fill(&mut self.cursor, places, budget)),
                        _ => self.next_set(places, body, &mut scratch, budget),
                    }
                    .ok_or(Error::Internal)?;
                }
                progress
            }
        };
        if progress == Progress::Done {
            self.end_step();
        }
        Ok(Progress::Paused)
    }

    fn end_step(&mut self) {
        self.step = match self.step {
            GroupStep::Number => GroupStep::ListMoves,
            GroupStep::ListMoves => GroupStep::Tabulate,
            GroupStep::Tabulate => GroupStep::Flood,
            GroupStep::Flood if self.distance == 0 => GroupStep::Seed,
            GroupStep::Flood | GroupStep::Transpose if self.flags & GAINED == 0 => GroupStep::Transpose,
            _ => {
                self.distance += 1;
                GroupStep::Flood
            }
        };
        self.cursor = 0;
        self.flags = 0;
    }

    /// The work at hand, if it can be divided: the bands, or the rows that the level has yet to look at.
    pub(super) fn share<'a>(&self, places: &Places, body: &'a mut [u8], memory: &'a mut [u8]) -> Option<Share<'a>> {
        let Self { sizes: GroupSizes { group, .. }, distance, cpu, .. } = *self;
        let Scratch { reorder, rows, moves, bits, transposed_rows } =
            Scratch::layout(&mut Arena::new(memory), &self.sizes);
        let reached = body.span_mut(group.bits_at..group.bits_at + group.bits_len());
        let row_bytes = group.row_bytes.into();
        match self.step {
            GroupStep::Transpose => {
                Some(Share::Transpose(Bands { group, cpu, bits, transposed: reached, transposed_rows }))
            }
            GroupStep::Flood => {
                let (even, odd) = Rows { rows, reached, bits }.split(self.even_rows, row_bytes);
                let writes_even = (places.parity(self.goal.set) + distance).is_multiple_of(2);
                let (targets, sources) = if writes_even { (even, odd) } else { (odd, even) };
                let level = Level {
                    distance,
                    row_bytes,
                    reorder: reorder.filled(),
                    moves,
                    move_bytes: move_bytes(group.rows),
                    first_source: if writes_even { self.even_rows } else { 0 },
                    sources: sources.rows,
                    reached: sources.reached,
                    cpu,
                };
                Some(Share::Flood(level, targets.split(self.cursor, row_bytes).1))
            }
            _ => None,
        }
    }

    /// Numbers the rows of one set, or lists their moves. It fails if the plan has counted them wrongly.
    fn next_set(
        &mut self,
        places: &Places,
        body: &mut [u8],
        scratch: &mut Scratch,
        budget: &mut Budget,
    ) -> Option<Progress> {
        let set = self.set;
        let group = self.sizes.group;
        let record_bytes = record_bytes(places.count());
        if places.parity(set) == self.parity {
            let at = group.record(set, record_bytes);
            let first_row = self.cursor;
            for region in places.regions(set, group.regions) {
                if self.step == GroupStep::Number {
                    write_region(body.get_mut(at..at + record_bytes)?, first_row, self.cursor - first_row, region);
                } else {
                    let row = self.list_moves(places, body, region, scratch.moves)?;
                    budget.spend(usize::from(row.moves).div_ceil(2));
                    *scratch.rows.get_mut(self.cursor)? = row;
                }
                self.cursor += 1;
            }
            budget.spend(set_cost(places.count()));
        }
        budget.spend(self.parity as usize);
        if let Some(next) = next_set(set, places.all) {
            self.set = next;
            return Some(Progress::Paused);
        }
        self.set = first_set(group.size.into());
        self.parity ^= 1;
        if self.parity == 1 {
            self.even_rows = self.cursor;
            return Some(Progress::Paused);
        }
        let is_listed = self.step == GroupStep::Number || self.listed == self.sizes.moves;
        (is_listed && self.cursor == group.rows as usize).then_some(Progress::Done)
    }

    /// Lists the moves of the tiles of the set in hand into one of its regions.
    fn list_moves(&mut self, places: &Places, index: &[u8], region: Set, moves: &mut [u8]) -> Option<Row> {
        let group = &self.sizes.group;
        let mut row = <Row as bytemuck::Zeroable>::zeroed();
        row.first_move = self.listed as u32;
        for (from, source) in members(self.set).enumerate() {
            for &target in &places.neighbours(source) {
                if target != NOWHERE && region & only(target) != 0 {
                    let after = self.set ^ only(source) ^ only(target);
                    let number = row_at(index, group.record(after, record_bytes(places.count())), source);
                    let packed = pack_move(number, from as u32, (after & (only(target) - 1)).count_ones());
                    *moves.get_mut(self.listed * move_bytes(group.rows)..)?.first_chunk_mut()? = packed;
                    self.listed += 1;
                    row.moves += 1;
                }
            }
        }
        Some(row)
    }

    /// Marks a few more of the goal's orders.
    fn seed(
        &mut self,
        places: &Places,
        body: &mut [u8],
        scratch: &mut Scratch,
        budget: &mut Budget,
    ) -> Option<Progress> {
        let (group, goal) = (&self.sizes.group, &self.goal);
        let row = row_at(body, group.record(goal.set, record_bytes(places.count())), goal.blank) as usize;
        scratch.rows.get_mut(row)?.flags = GAINED;
        scratch.transposed_rows.fill(0);
        let reached = body.get_mut(group.bits_at + row * usize::from(group.row_bytes)..)?;
        let labels = goal.labels.span(0..group.size.into());
        let repeats = (1..labels.len()).any(|tile| labels.span(0..tile).contains(&labels.at(tile)));
        let orders = if repeats { factorial(labels.len()).into() } else { 1 };
        let mut ranks = [0; MAX_TILES];
        for order in advance(&mut self.cursor, STEP_ORDERS, orders) {
            budget.spend(2);
            unrank_order(order as u16, ranks.span_mut(0..labels.len()));
            if labels.iter().zip(&ranks).all(|(&label, &rank)| labels.at(rank) == label) {
                *reached.get_mut(order / 8)? |= 1 << (order % 8);
            }
        }
        Some(done_if(self.cursor == orders))
    }

    /// How far the group is, from 0 to 1000. Most rows are busy in the middle levels, whose number can only be guessed.
    pub(super) fn permille(&self, puzzle: &Puzzle) -> u32 {
        let part = (self.distance * 1000 / (self.sizes.levels(puzzle) | 1)).min(1000);
        // The smoothstep curve, 3x² − 2x³.
        if self.step == GroupStep::Transpose { 1000 } else { part * part / 1000 * (3000 - 2 * part) / 1000 }
    }
}
