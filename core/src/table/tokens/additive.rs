//! Fills an additive pattern database by breadth-first search.
//!
//! Other tiles move for free, so a lone blank stands for its whole *region*: the cells that it reaches without moving
//! a tile of the table (Clausecker and Reinefeld, 2019). Several blanks are taken to be everywhere.
//!
//! The background's tiles are all alike, so its table numbers a placement by the rank of the set of their cells.

use super::task::{Built, MOST_CELLS, MOST_TILES, Task, UNREACHED, members, rank};
use crate::base::budget::Budget;
use crate::base::cpu::prefetch;
use crate::base::slices::Access;

/// So many moves are listed before their entries are read: enough to keep the processor's loads from memory busy.
const BATCH: usize = 128;

/// The seeds or batches in one step, which share the cost of setting it up.
const BATCHES_PER_STEP: usize = 32;

/// A placement and its moves take about as long as so many nodes of a search.
const NODES_PER_PLACEMENT: usize = 2;

/// The background's have more moves, and each must be ranked.
const NODES_PER_BACKGROUND_PLACEMENT: usize = 4;

/// The tiles' cells have a byte each in a word, and the distance has its top byte.
const DISTANCE_SHIFT: u32 = 56;

/// The background's set of cells must leave that byte to the distance.
pub(super) const MOST_BACKGROUND_CELLS: usize = DISTANCE_SHIFT as usize;

/// The words of the queue, which is a ring. It holds a quarter of the placements, since few searches have more open
/// at once. A build that overruns it stops at that distance.
pub(super) fn scratch_words(placements: u64) -> u64 {
    const LEAST_QUEUE: u64 = 64;
    2 * (placements / 4 + LEAST_QUEUE).next_power_of_two()
}

/// About the nodes that a build takes.
pub(super) fn build_nodes(placements: u64) -> u64 {
    NODES_PER_PLACEMENT as u64 * placements
}

/// How far a build has got.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    /// The ways to choose a home for each tile that have been tried, and whether that is all of them.
    seeds: u32,
    is_seeded: bool,
    /// The placements that have been taken from the queue, and put in.
    taken: usize,
    queued: usize,
}

/// Where the table's tiles are.
#[derive(Clone, Copy, Default)]
struct Placement {
    /// Their cells, and the distance. The background's cells are a set.
    tiles: u64,
    /// Their cells as the digits of one number, or the set's rank.
    number: usize,
    /// The other cells.
    free: u64,
}

impl Placement {
    #[inline(always)]
    fn distance(self) -> u8 {
        (self.tiles >> DISTANCE_SHIFT) as u8
    }
}

struct Build<'b> {
    task: &'b Task<'b>,
    progress: &'b mut Progress,
    /// The cells that have a neighbour in each direction.
    exits: [u64; 4],
    all_cells: u64,
    entries: &'b mut [u8],
    /// A placement's `tiles`, and the blank's region.
    queue: &'b mut [[u64; 2]],
}

/// Takes a step of a build whose entries were all [`UNREACHED`] at first. `scratch` has the [`scratch_words`].
pub(super) fn step(
    task: &Task,
    progress: &mut Progress,
    entries: &mut [u8],
    scratch: &mut [u64],
    budget: &mut Budget,
) -> Built {
    let cells = task.grid.cells();
    let cells_with_exit = |way: u8| task.exits.iter().rfold(0, |set, &exits| set << 1 | u64::from(exits >> way & 1));
    let mut build = Build {
        task,
        progress,
        exits: [0, 1, 2, 3].map(cells_with_exit),
        all_cells: u64::MAX >> (MOST_CELLS - cells),
        entries,
        queue: bytemuck::try_cast_slice_mut(scratch).unwrap_or_default(),
    };
    for _ in 0..BATCHES_PER_STEP {
        let built = match task.background_homes {
            _ if build.progress.is_seeded && build.progress.taken == build.progress.queued => Built::UpTo(UNREACHED),
            Some(homes) => build.step_background(homes, budget),
            None if build.progress.is_seeded => build.expand_batch(budget),
            None => build.seed(budget),
        };
        if let Built::UpTo(_) = built {
            return built;
        }
    }
    Built::Partly
}

impl Build<'_> {
    /// Enters the next way to choose a home for each tile, unless two tiles would share one.
    fn seed(&mut self, budget: &mut Budget) -> Built {
        let mut tiles = 0;
        let mut rest = self.progress.seeds;
        for &homes in self.task.tile_homes {
            let choices = homes.count_ones().max(1);
            let cell = members(homes).nth((rest % choices) as usize).unwrap_or(0);
            tiles = tiles << 8 | cell as u64;
            rest /= choices;
        }
        self.progress.seeds += 1;
        self.progress.is_seeded = rest > 0;
        budget.spend(NODES_PER_PLACEMENT);
        let placement = self.placement(tiles);
        let is_disjoint = placement.free.count_ones() as usize + self.task.tile_homes.len() == self.task.grid.cells();
        if !self.progress.is_seeded && is_disjoint {
            self.enter(placement, self.task.blank_homes.allowed & placement.free);
        }
        if self.is_queue_full() { Built::UpTo(0) } else { Built::Partly }
    }

    /// Nearly all the time would go to cache misses, so a batch of moves is listed first, and its entries asked for.
    #[inline(always)]
    fn expand_batch(&mut self, budget: &mut Budget) -> Built {
        let mut moves = [(Placement::default(), 0); BATCH];
        let listed = self.list_moves(&mut moves, budget);
        for &(placement, blank) in moves.iter().take(listed) {
            prefetch(self.entries, self.index(placement, blank));
        }
        for &(placement, blank) in moves.iter().take(listed) {
            if self.entries.at(self.index(placement, blank)) != UNREACHED {
                continue;
            }
            self.enter(placement, 1 << (blank % MOST_CELLS));
            if placement.distance() == UNREACHED || self.is_queue_full() {
                return Built::UpTo(placement.distance());
            }
        }
        Built::Partly
    }

    /// Takes placements from the queue, lists what each move makes of them and of the blank, and counts those.
    #[inline(always)]
    fn list_moves(&mut self, moves: &mut [(Placement, usize); BATCH], budget: &mut Budget) -> usize {
        let grid = self.task.grid;
        let offsets = self.offsets();
        let mut listed = 0;
        while listed + 4 * MOST_TILES <= BATCH && self.progress.taken < self.progress.queued {
            let [tiles, region] = self.take();
            budget.spend(NODES_PER_PLACEMENT);
            let parent = self.placement(tiles);
            let mut digit_value = 1;
            for digit in 0..self.task.tile_homes.len() {
                let source = (tiles >> (8 * digit)) as usize % MOST_CELLS;
                for (offset, exits) in offsets.into_iter().zip(self.exits) {
                    let target = source.wrapping_add(offset) % MOST_CELLS;
                    let child = Placement {
                        tiles: (tiles ^ ((source ^ target) as u64) << (8 * digit)) + (1 << DISTANCE_SHIFT),
                        number: parent.number.wrapping_add(offset.wrapping_mul(digit_value)),
                        free: parent.free ^ 1 << source ^ 1 << target,
                    };
                    // An illegal move is written too, and then overwritten: that saves a branch.
                    moves[listed % BATCH] = (child, source);
                    listed += ((exits >> source) & (region >> target) & 1) as usize;
                }
                digit_value *= grid.cells();
            }
        }
        listed
    }

    /// Enters the background's solved placements, or else what each move makes of the next one in the queue.
    fn step_background(&mut self, homes: u64, budget: &mut Budget) -> Built {
        budget.spend(NODES_PER_BACKGROUND_PLACEMENT);
        if !self.progress.is_seeded {
            self.progress.is_seeded = true;
            members(self.task.blank_homes.allowed).for_each(|blank| self.enter_background(homes ^ 1 << blank, blank));
            return Built::Partly;
        }
        let [tiles, region] = self.take();
        let farther = tiles + (1 << DISTANCE_SHIFT);
        let distance = (farther >> DISTANCE_SHIFT) as u8;
        for (offset, exits) in self.offsets().into_iter().zip(self.exits) {
            for source in members(tiles & exits & region.rotate_right(offset as u32)) {
                self.enter_background(farther ^ 1 << source ^ 1 << source.wrapping_add(offset), source);
                if distance == UNREACHED || self.is_queue_full() {
                    return Built::UpTo(distance);
                }
            }
        }
        Built::Partly
    }

    /// Enters a placement of the background, unless it has been reached with the blank in that region.
    fn enter_background(&mut self, tiles: u64, blank: usize) {
        let number = rank(self.task.binomials, members(tiles & self.all_cells));
        let placement = Placement { tiles, number, free: self.all_cells & !tiles };
        if self.entries.at(self.index(placement, blank)) == UNREACHED {
            self.enter(placement, 1 << blank);
        }
    }

    /// What a step in each direction adds to a cell.
    #[inline(always)]
    fn offsets(&self) -> [usize; 4] {
        [self.task.grid.width().wrapping_neg(), usize::MAX, 1, self.task.grid.width()]
    }

    /// Takes the first of the queue.
    #[inline(always)]
    fn take(&mut self) -> [u64; 2] {
        self.progress.taken += 1;
        self.queue.at((self.progress.taken - 1) & (self.queue.len() - 1))
    }

    /// Gives a placement its distance in the regions of `blanks`, and queues it.
    #[inline(always)]
    fn enter(&mut self, placement: Placement, blanks: u64) {
        let mut region = placement.free;
        if self.task.blanks == 1 {
            region = self.flood(blanks, placement.free);
            members(region).for_each(|blank| self.entries.put(self.index(placement, blank), placement.distance()));
        } else {
            self.entries.put(placement.number, placement.distance());
        }
        self.queue.put(self.progress.queued & (self.queue.len() - 1), [placement.tiles, region]);
        self.progress.queued += 1;
    }

    #[inline(always)]
    fn is_queue_full(&self) -> bool {
        self.progress.queued - self.progress.taken >= self.queue.len()
    }

    /// The cells that can be reached from `region` through `free` ones.
    #[inline(always)]
    fn flood(&self, mut region: u64, free: u64) -> u64 {
        let [up, left, right, down] = self.exits;
        let width = self.task.grid.width() as u32;
        loop {
            let vertical = (region & up).wrapping_shr(width) | (region & down).wrapping_shl(width);
            let horizontal = (region & left) >> 1 | (region & right) << 1;
            let wider = region | (vertical | horizontal) & free;
            if wider == region {
                return region;
            }
            region = wider;
        }
    }

    #[inline(always)]
    fn index(&self, placement: Placement, blank: usize) -> usize {
        if self.task.blanks == 1 { placement.number * self.task.grid.cells() + blank } else { placement.number }
    }

    #[inline(always)]
    fn placement(&self, tiles: u64) -> Placement {
        let mut placement = Placement { tiles, number: 0, free: self.all_cells };
        for digit in (0..self.task.tile_homes.len()).rev() {
            let cell = (tiles >> (8 * digit)) as usize % MOST_CELLS;
            placement.number = placement.number * self.task.grid.cells() + cell;
            placement.free &= !(1 << cell);
        }
        placement
    }
}
