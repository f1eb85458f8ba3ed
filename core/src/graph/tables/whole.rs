//! Fills a whole table by breadth-first search, with a bit for each entry.
//!
//! The entries that differ only in the last two tiles' cells are a *sheet*: a word for each cell of the one, with a
//! bit for each cell of the other. A move sends a whole sheet to another, and exchanges two words and two bits of each.

use super::{Job, MOST_CELLS, MOST_TILES, Progress, UNREACHED, members, rank};
use crate::base::budget::Budget;
use crate::base::slices::{Access, split};
use crate::puzzle::grid::{Cell, Direction, Metric};

/// What a sheet's entries share.
#[derive(Clone, Copy)]
struct Sheet {
    blanks: u64,
    tiles: [u8; MOST_TILES - 2],
}

impl Sheet {
    fn new(job: &Job, mut number: usize) -> Option<Self> {
        let mut sheet = Self { blanks: 0, tiles: [u8::MAX; MOST_TILES - 2] };
        for tile in sheet.tiles.iter_mut().take(job.homes.len() - 2).rev() {
            (*tile, number) = (number.checked_rem(job.grid.cells())? as u8, number.checked_div(job.grid.cells())?);
        }
        for ways in job.binomials.iter().rev() {
            let cell = ways.span(0..job.grid.cells()).partition_point(|&ways| ways as usize <= number) - 1;
            (sheet.blanks, number) = (sheet.blanks | 1 << cell, number - ways.at(cell) as usize);
        }
        Some(sheet)
    }

    fn number(&self, job: &Job) -> usize {
        let tiles = self.tiles.iter().take(job.homes.len() - 2);
        tiles.fold(rank(job.binomials, members(self.blanks)), |number, &cell| {
            number * job.grid.cells() + usize::from(cell)
        })
    }

    /// Writes its solved boards.
    fn seed(&self, job: &Job, words: &mut [u64]) {
        let ([named, allowed], mut taken) = (job.blank_homes, self.blanks);
        let mut is_solved = named & !taken == 0 && taken & !allowed == 0;
        let [outer @ .., one, other] = job.homes else { return };
        for (homes, &cell) in outer.iter().zip(&self.tiles) {
            is_solved &= (homes & !taken) >> cell & 1 == 1;
            taken |= 1 << cell;
        }
        words.fill(0);
        if is_solved {
            members(one & !taken).for_each(|cell| words.put(cell, other & !taken & !(1 << cell)));
        }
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
    let cells = job.grid.cells();
    let words = entries.len().checked_div(cells)?;
    let (seen, scratch) = split(scratch, words);
    let (even, odd) = split(scratch, words);
    let (front, next) = if progress.distance.is_multiple_of(2) { (even, odd) } else { (odd, even) };
    let (mut fresh, mut moved) = ([0; MOST_CELLS], [0; MOST_CELLS]);
    let (fresh, moved) = (fresh.span_mut(0..cells), moved.span_mut(0..cells));
    // In units of about a word's work.
    let mut work = 0;
    while work < 1 << 16 && progress.cursor * cells < words {
        let (number, span) = (progress.cursor, progress.cursor * cells..(progress.cursor + 1) * cells);
        let (front, seen) = (front.span_mut(span.clone()), seen.span_mut(span.clone()));
        progress.cursor += 1;
        work += cells / 2;
        if !progress.is_seeded {
            Sheet::new(job, number)?.seed(job, front);
            seen.fill(0);
            next.span_mut(span).fill(0);
            work += 8 * cells;
            continue;
        }
        if front.iter().fold(0, |any, word| any | word) == 0 {
            continue;
        }
        let mut any = 0;
        for ((fresh, front), seen) in fresh.iter_mut().zip(front).zip(seen) {
            *fresh = core::mem::take(front) & !*seen;
            *seen |= *fresh;
            any |= *fresh;
        }
        work += cells;
        if any == 0 {
            continue;
        }
        for (word, &fresh) in span.zip(fresh.iter()) {
            members(fresh).for_each(|bit| entries.put(word * cells + bit, progress.distance as u8));
            work += 2 + 6 * fresh.count_ones() as usize;
        }
        // It counts the sheets that have boards at this distance.
        progress.end += 1;
        let sheet = Sheet::new(job, number)?;
        for (blank, way) in members(sheet.blanks).flat_map(|blank| (0..4).map(move |way| (blank, way))) {
            let (mut sheet, mut target) = (sheet, blank);
            while job.exits.at(target) >> way & 1 == 1 {
                let source = usize::from(job.grid.step(target as Cell, Direction::from_bits(way))) % MOST_CELLS;
                if sheet.blanks >> source & 1 == 1 {
                    break;
                }
                sheet.blanks ^= 1 << source | 1 << target;
                sheet
                    .tiles
                    .iter_mut()
                    .filter(|cell| usize::from(**cell) == source)
                    .for_each(|cell| *cell = target as u8);
                if target == blank {
                    moved.copy_in(fresh);
                }
                moved.exchange(source, target);
                let start = sheet.number(job) * cells;
                for (word, next) in moved.iter_mut().zip(next.span_mut(start..start + cells)) {
                    *word = *word & !(1 << source) | (*word >> source & 1) << (target % MOST_CELLS);
                    *next |= *word;
                }
                (target, work) = (source, work + 2 * cells + 40);
                if job.metric == Metric::Single {
                    break;
                }
            }
        }
    }
    budget.spend(work / 64);
    if progress.cursor * cells == words {
        if progress.is_seeded {
            progress.distance += 1;
            if progress.end == 0 || progress.distance == UNREACHED.into() {
                return Some(UNREACHED.into());
            }
        }
        (progress.is_seeded, progress.cursor, progress.end) = (true, 0, 0);
    }
    None
}
