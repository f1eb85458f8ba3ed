//! Splits for any puzzle. Tiles whose homes are close get in each other's way the most, so groups are kept compact.

use super::Split;
use crate::base::slices::Access;
use crate::enumerate::places::NOWHERE;
use crate::enumerate::rank::MAX_TILES;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::Cell;
use crate::table::single::body::MAX_GROUPS;

/// Splits from the strongest to the weakest: fewer and fewer groups of each size, with the rest one tile smaller.
pub(super) fn splits(puzzle: &Puzzle) -> impl Iterator<Item = Split> {
    let tiles = puzzle.tile_homes().len();
    // Groups of fewer than three tiles know little more than linear conflicts do.
    let sizes = (tiles.clamp(1, 3)..=tiles.min(MAX_TILES)).rev();
    let counts = sizes.flat_map(move |size| (1..=tiles / size.max(1)).rev().map(move |large| (size, large)));
    counts.filter_map(|(size, large)| grow(puzzle, |group| if group < large { size } else { size - 1 }))
}

/// Grows one group after another, starting far from the blank, each to at most `room(group)` tiles.
fn grow(puzzle: &Puzzle, room: impl Fn(usize) -> usize) -> Option<Split> {
    let (grid, tiles) = (puzzle.grid(), puzzle.tile_homes());
    let twins = |home: Cell| tiles.iter().filter(move |&&other| puzzle.goal().at(other) == puzzle.goal().at(home));
    let mut split = Split::EMPTY;
    for group in 0..MAX_GROUPS as u8 {
        let mut room = room(group.into());
        loop {
            let spread = |home: Cell, group: u8| -> usize {
                let members = tiles.iter().filter(|&&other| split.group_of.at(other) == group);
                members.map(|&other| grid.manhattan(home, other).pow(2)).sum()
            };
            // Of the tiles nearest to the group, the one farthest from the rest leaves the rest in one piece.
            let remoteness = |home: Cell| spread(home, NOWHERE) + grid.manhattan(home, puzzle.blank_homes().at(0usize));
            let free = tiles.iter().filter(|&&home| split.group_of.at(home) == NOWHERE && twins(home).count() <= room);
            let Some(&next) = free.min_by_key(|&&home| (spread(home, group), !remoteness(home))) else { break };
            for &twin in twins(next) {
                split.group_of.put(twin, group);
                room -= 1;
            }
        }
    }
    tiles.iter().all(|&home| split.group_of.at(home) != NOWHERE).then_some(split)
}
