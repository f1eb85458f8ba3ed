//! Splits for any puzzle. Tiles whose homes are close get in each other's way the most, so groups are kept compact.

use super::Split;
use crate::base::slices::Access;
use crate::enumerate::places::{MAX_CELLS, NOWHERE};
use crate::enumerate::rank::MAX_TILES;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::Cell;
use crate::table::single::body::MAX_GROUPS;

/// The sizes of a split's groups: `large` of them have up to `size` tiles, and the rest one fewer.
#[derive(Clone, Copy)]
pub(super) struct Sizes {
    size: usize,
    large: usize,
}

impl Sizes {
    /// Numbers them from the strongest to the weakest: fewer and fewer large groups of each size.
    pub(super) fn nth(puzzle: &Puzzle, mut number: usize) -> Option<Self> {
        let tiles = puzzle.tile_homes().len();
        for size in (tiles.clamp(1, 3)..tiles.min(MAX_TILES) + 1).rev() {
            let most = tiles.checked_div(size)?;
            // Several groups of two tiles know no more than linear conflicts do.
            let choices = if size > 3 { most } else { 1 };
            if number < choices {
                return Some(Self { size, large: most - number });
            }
            number -= choices;
        }
        None
    }
}

/// Grows one group after another. Ties go by cell, so that labels have no say.
///
/// They start far from the blank. But if its home is a corner of an open grid, the first grows round that: only a group
/// that can shut the blank out knows what the last moves cost.
pub(super) fn split(puzzle: &Puzzle, sizes: Sizes) -> Option<Split> {
    let grid = puzzle.grid();
    let goal = puzzle.goal();
    let tiles = puzzle.tile_homes();
    let squared = |first: Cell, second: Cell| grid.manhattan(first, second).pow(2) as u32;
    let (mut twins, mut spread, mut remoteness) = ([0usize; MAX_CELLS], [0; MAX_CELLS], [0; MAX_CELLS]);
    let blank = puzzle.blank_homes().at(0usize);
    let is_cornered = puzzle.blanks() == 1 && !puzzle.has_walls() && puzzle.exits(blank).count_ones() <= 2;
    for &home in tiles {
        twins.put(home, goal.iter().filter(|&&label| label == goal.at(home)).count());
        let from_blank = grid.manhattan(home, blank) as u32;
        spread.put(home, if is_cornered { from_blank * from_blank } else { 0 });
        remoteness.put(home, tiles.iter().fold(from_blank, |sum, &other| sum + squared(home, other)));
    }
    let mut split = Split::EMPTY;
    let mut left = tiles.len();
    for group in 0..MAX_GROUPS {
        let mut room = sizes.size - usize::from(group >= sizes.large);
        loop {
            // Of the tiles nearest to the group, the one farthest from the rest leaves the rest in one piece.
            let free = tiles.iter().filter(|&&home| split.group_of.at(home) == NOWHERE && twins.at(home) <= room);
            let key = |&home: &Cell| {
                u64::from(spread.at(home)) << 48 | u64::from(!remoteness.at(home)) << 16 | u64::from(home)
            };
            let Some(next) = free.map(key).min() else { break };
            for &twin in tiles.iter().filter(|&&home| goal.at(home) == goal.at(next as Cell)) {
                split.group_of.put(twin, group as u8);
                room -= 1;
                left -= 1;
                for &home in tiles {
                    spread[usize::from(home) % MAX_CELLS] += squared(home, twin);
                    remoteness[usize::from(home) % MAX_CELLS] -= squared(home, twin);
                }
            }
        }
        spread = [0; MAX_CELLS];
    }
    (left == 0).then_some(split)
}
