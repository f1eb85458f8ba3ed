//! Fills an additive table by breadth-first search.
//!
//! Other tiles move for free, so a lone blank stands for its whole *region*: the cells that it reaches without moving
//! a tile of the table (Clausecker and Reinefeld, 2019). Several blanks are taken to be everywhere.

use super::{Job, Progress, UNREACHED, members};
use crate::base::budget::Budget;
use crate::base::slices::Access;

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
    for _ in 0..512 {
        budget.spend(2);
        if !progress.is_seeded {
            // Until then, `distance` counts through the ways to choose a home for each tile.
            let (mut tiles, mut rest) = (0, progress.distance);
            for &homes in job.homes {
                let cell = members(homes).nth(rest.checked_rem(homes.count_ones())? as usize)?;
                (tiles, rest) = (tiles << 8 | cell as u64, rest.checked_div(homes.count_ones())?);
            }
            let (place, free) = build.read(tiles);
            (progress.is_seeded, progress.distance) = (rest > 0, progress.distance + 1);
            let is_seed = rest == 0 && free.count_ones() as usize + count == cells;
            if is_seed && !build.enter(progress, tiles, place, free, job.blank_homes[1] & free) {
                return Some(0);
            }
            continue;
        }
        if progress.cursor == progress.end {
            return Some(UNREACHED.into());
        }
        let [tiles, region] = build.queue.at(progress.cursor & (build.queue.len() - 1));
        let ((place, free), distance, mut weight) = (build.read(tiles), (tiles >> 56) as u32 + 1, 1);
        progress.cursor += 1;
        if distance == UNREACHED.into() {
            return Some(distance);
        }
        for digit in 0..count {
            let source = (tiles >> (8 * digit)) as usize % 64;
            for target in members(build.beside(1 << source) & region) {
                let place = place + target * weight - source * weight;
                if build.entries.at(if job.blanks == 1 { place * cells + source } else { place }) == UNREACHED {
                    let tiles = (tiles ^ ((source ^ target) as u64) << (8 * digit)) + (1 << 56);
                    if !build.enter(progress, tiles, place, free ^ 1 << source ^ 1 << target, 1 << source) {
                        return Some(distance);
                    }
                }
            }
            weight *= cells;
        }
    }
    None
}
