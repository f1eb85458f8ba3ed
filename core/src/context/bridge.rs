//! Finds the few moves that a player has made between two of a game's boards.

use crate::base::arena::Arena;
use crate::base::budget::Budget;
use crate::base::cpu::Cpu;
use crate::base::slices::Access;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Grid, Label, Metric, Move};
use crate::puzzle::solution::Solution;
use crate::search::prover::{Prover, Step};
use crate::search::{Room, Search, Setup};

/// The most single-tile moves between the boards. One tap can push a whole row.
const MOST_STEPS: usize = 512;

/// The most moves that are searched for in the multi-tile metric, where each takes more memory.
const MOST_SLIDES: usize = 16;

/// Boards that take more nodes than this, a fraction of a millisecond, count as different games.
const MOST_NODES: u64 = 16_384;

/// The bytes that the search of any grid is to have. A test holds that they are enough.
pub(super) fn size(grid: Grid) -> usize {
    (6 << 10) + 48 * grid.cells()
}

/// The single-tile moves from the board `last` to `next`, if they are few. They may well be the first of `way`.
pub(super) fn find<'m>(
    memory: &'m mut [u8],
    grid: Grid,
    metric: Metric,
    last: &[Label],
    next: &[Label],
    way: &[Move],
) -> Option<&'m [Move]> {
    let mut arena = Arena::new(memory);
    let steps = arena.take(MOST_STEPS);
    let mut arena = Arena::new(arena.take(arena.spare()));
    let [homes, by_label, scratch] = [(); 3].map(|()| arena.take(grid.cells()));
    arena.check().ok().filter(|()| next.len() == grid.cells())?;
    scratch.copy_in(last);
    if let Some(count) = count_along(scratch, next, way) {
        steps.copy_in(way.span(0..count));
        return steps.get(..count);
    }

    let puzzle = Puzzle::borrowing(grid, next, by_label).ok()?;
    puzzle.find_homes(last, homes, scratch).ok()?;
    let depth = if metric == Metric::Multi { MOST_SLIDES } else { MOST_STEPS };
    let setup = Setup { puzzle, table: None, metric, depth, room: Room::Least };
    let mut search = Search::layout(&mut arena, setup, Cpu::detect)?;
    search.start(homes);
    let mut budget = Budget::new(MOST_NODES);
    loop {
        match search.run(u32::MAX, &mut budget).ok()? {
            Step::Deepened => {}
            Step::Found => break,
            Step::Paused | Step::Exhausted => return None,
        }
    }
    let mut solution = Solution::new(steps);
    search.write(&mut solution);
    let count = solution.len();
    steps.get(..count)
}

/// How many of the first moves of `way` turn `board` into `next`, if any do.
fn count_along(board: &mut [Label], next: &[Label], way: &[Move]) -> Option<usize> {
    let mut unequal = board.iter().zip(next).filter(|(label, wanted)| label != wanted).count();
    for (index, step) in way.iter().take(MOST_STEPS).enumerate() {
        let count_unequal = |board: &[Label]| {
            [step.source, step.target].into_iter().filter(|&cell| board.at(cell) != next.at(cell)).count()
        };
        unequal -= count_unequal(board);
        board.exchange(step.source, step.target);
        unequal += count_unequal(board);
        if unequal == 0 {
            return Some(index + 1);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{memory, oracle};

    #[test]
    fn a_few_moves_are_found_on_any_grid_in_its_memory() {
        let mut random = fastrand::Rng::with_seed(1);
        for (width, height, blanks) in
            [(2, 1, 1), (3, 3, 1), (8, 8, 1), (8, 8, 40), (255, 1, 9), (2, 255, 1), (60, 60, 2)]
        {
            for metric in [Metric::Single, Metric::Multi] {
                let mut last = oracle::ordered(width * height);
                last.iter_mut().rev().take(blanks).for_each(|label| *label = 0);
                let next = oracle::wander(&mut random, width, &last, 3);
                let grid = Grid::new(width as u16, height as u16).unwrap();
                let steps = find(memory(size(grid)), grid, metric, &last, &next, &[]);
                let steps = steps.unwrap_or_else(|| panic!("{width}x{height}, {metric:?}"));
                assert_eq!(oracle::replay(width, &last, steps.iter().map(|step| (step.source, step.target))), next);
            }
        }
    }
}
