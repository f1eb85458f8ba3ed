//! Fills an additive table by breadth-first search.
//!
//! Other tiles move for free, so a lone blank stands for its whole *region*: the cells that it reaches without moving
//! a tile of the table (Clausecker and Reinefeld, 2019). Several blanks are taken to be everywhere.

use super::{Job, MOST_TILES, Progress, UNREACHED, members};
use crate::base::budget::Budget;
use crate::base::cpu::prefetch;
use crate::base::slices::Access;

/// The most moves in one step.
const BATCH: usize = 128;

/// The queue is a ring. A build that overruns it stops at that distance.
pub(super) fn scratch_words(placements: usize) -> usize {
    2 * (placements / 4 + 64).next_power_of_two()
}

struct Build<'b> {
    job: &'b Job<'b>,
    /// The cells that have a neighbour in each direction.
    exits: [u64; 4],
    open: u64,
    entries: &'b mut [u8],
    /// A byte for each tile's cell and one for the distance; and the region.
    queue: &'b mut [[u64; 2]],
}

impl Build<'_> {
    #[inline(always)]
    fn beside(&self, cells: u64) -> u64 {
        let ([up, left, right, down], width) = (self.exits, self.job.grid.width() as u32);
        (cells & up).wrapping_shr(width)
            | (cells & left) >> 1
            | (cells & right) << 1
            | (cells & down).wrapping_shl(width)
    }

    /// Enters a placement with the regions of `blanks`, unless the queue is full.
    #[inline(always)]
    fn enter(&mut self, progress: &mut Progress, tiles: u64, place: usize, free: u64, blanks: u64) -> bool {
        let (mut region, distance) = (blanks, (tiles >> 56) as u8);
        if self.job.blanks == 1 {
            loop {
                let wider = region | self.beside(region) & free;
                if core::mem::replace(&mut region, wider) == wider {
                    break;
                }
            }
            members(region).for_each(|cell| self.entries.put(place * self.job.grid.cells() + cell, distance));
        } else {
            region = free;
            self.entries.put(place, distance);
        }
        self.queue.put(progress.end & (self.queue.len() - 1), [tiles, region]);
        progress.end += 1;
        progress.end - progress.cursor < self.queue.len()
    }

    /// Enters the next way to choose a home for each tile. Until the last, the progress's distance counts them.
    fn seed(&mut self, progress: &mut Progress, budget: &mut Budget) -> Option<u32> {
        let (mut tiles, mut rest) = (0, progress.distance);
        for &homes in self.job.homes {
            let cell = members(homes).nth(rest.checked_rem(homes.count_ones())? as usize)?;
            (tiles, rest) = (tiles << 8 | cell as u64, rest.checked_div(homes.count_ones())?);
        }
        let (place, free) = self.read(tiles);
        (progress.is_seeded, progress.distance) = (rest > 0, progress.distance + 1);
        budget.spend(2);
        let is_seed = rest == 0 && free.count_ones() as usize + self.job.homes.len() == self.job.grid.cells();
        (is_seed && !self.enter(progress, tiles, place, free, self.job.blank_homes[1] & free)).then_some(0)
    }

    /// A placement's number, and the cells that it leaves free.
    #[inline(always)]
    fn read(&self, tiles: u64) -> (usize, u64) {
        let cells = (0..self.job.homes.len()).rev().map(|digit| (tiles >> (8 * digit)) as usize % 64);
        cells.fold((0, self.open), |(place, free), cell| (place * self.job.grid.cells() + cell, free & !(1 << cell)))
    }
}

/// Takes a step, and gives the table's horizon if that was the last.
pub(super) fn step(
    job: &Job,
    progress: &mut Progress,
    entries: &mut [u8],
    scratch: &mut [u64],
    budget: &mut Budget,
) -> Option<u32> {
    let (cells, count) = (job.grid.cells(), job.homes.len());
    let exits = [0, 1, 2, 3].map(|way| job.exits.iter().rfold(0, |set, &exits| set << 1 | u64::from(exits >> way & 1)));
    let queue = bytemuck::try_cast_slice_mut(scratch.span_mut(0..scratch_words(cells.pow(count as u32))));
    let mut build = Build { job, exits, open: u64::MAX >> (64 - cells), entries, queue: queue.unwrap_or_default() };
    if !progress.is_seeded {
        return build.seed(progress, budget);
    }
    if progress.cursor == progress.end {
        return Some(UNREACHED.into());
    }
    // Nearly all the time would go to cache misses, so a batch of moves is listed first, and its entries asked for.
    let (mut moves, mut listed) = ([[0; 4]; BATCH], 0);
    while listed + 4 * MOST_TILES <= BATCH && progress.cursor < progress.end {
        let [tiles, region] = build.queue.at(progress.cursor & (build.queue.len() - 1));
        let ((place, free), mut weight) = (build.read(tiles), 1);
        progress.cursor += 1;
        budget.spend(2);
        for digit in 0..count {
            let source = (tiles >> (8 * digit)) as usize % 64;
            for (way, offset) in
                [job.grid.width().wrapping_neg(), usize::MAX, 1, job.grid.width()].into_iter().enumerate()
            {
                let target = source.wrapping_add(offset) % 64;
                let place = place.wrapping_add(offset.wrapping_mul(weight));
                let tiles = (tiles ^ ((source ^ target) as u64) << (8 * digit)) + (1 << 56);
                moves[listed % BATCH] = [tiles, place as u64, free ^ 1 << source ^ 1 << target, source as u64];
                listed += ((exits[way % 4] >> source) & (region >> target) & 1) as usize;
            }
            weight *= cells;
        }
    }
    let entry = |[_, place, _, blank]: [u64; 4]| {
        if job.blanks == 1 { place as usize * cells + blank as usize } else { place as usize }
    };
    moves.iter().take(listed).for_each(|&step| prefetch(build.entries, entry(step)));
    for &step in moves.iter().take(listed) {
        let [tiles, place, free, blank] = step;
        let is_new = build.entries.at(entry(step)) == UNREACHED;
        if is_new
            && ((tiles >> 56) as u8 == UNREACHED
                || !build.enter(progress, tiles, place as usize, free, 1 << (blank % 64)))
        {
            return Some((tiles >> 56) as u32);
        }
    }
    None
}
