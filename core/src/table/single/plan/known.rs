//! The best splits found for common puzzles. `bench/src/bin/splits.rs` searches for them.

use super::Split;
use crate::base::slices::Access;
use crate::enumerate::places::Symmetry;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{BLANK, Cell, WALL};

/// A width, and the letters of [`Plan::with_groups`](crate::Plan::with_groups). A grid's strongest split comes first.
const SPLITS: &[(usize, &[u8])] = &[
    (4, b".aaaaaaabbbbbbbb"),
    (4, b".aaaaaaaBBBBBBBB"),
    (4, b".aaaaaaabbbcbbbc"),
    (4, b".aaaaaacbbbcbbbc"),
    (4, b".aaaaaccbbbcbbbc"),
    (4, b".aaaaabbccbbcccb"),
    (4, b".aaaaabbccbbccdb"),
    (4, b".cbbccbbcaadaaad"),
    (4, b".cbbccbbcdaaddda"),
    (4, b".baabbaceddceedc"),
    // Korf and Felner (2002).
    (5, b".aabbaaabbccabbccdddccddd"),
    (5, b".aabbaabbbcceddcceddceeed"),
];

/// The homes of the first further groups for a catalogue of the 5×5 grid, if the blank's is 0. Each in turn added most
/// to the greatest sum, on 10,000 nodes from the searches of seeded boards, among 200 compact groups.
/// `bench/src/bin/catalogue` fits such a list.
pub(in crate::table::single) const FURTHER: &[[u8; 6]] = &[
    [1, 2, 5, 6, 7, 10],
    [3, 4, 7, 8, 9, 12],
    [2, 3, 4, 8, 9, 13],
    [5, 6, 7, 8, 11, 12],
    [3, 4, 9, 14, 19, 24],
    [3, 4, 8, 9, 11, 14],
];

pub(super) const COUNT: usize = SPLITS.len();

/// The known split of this number, if it fits the puzzle when flipped or turned.
pub(super) fn split(puzzle: &Puzzle, number: usize) -> Option<Split> {
    let grid = puzzle.grid();
    let goal = puzzle.goal();
    // Identical tiles might rule out the strong splits, and leave a weak one to win.
    let &(width, letters) =
        SPLITS.get(number).filter(|(_, letters)| letters.len() == goal.len() && !puzzle.has_repeats())?;
    Symmetry::ALL.iter().filter(|symmetry| symmetry.width(grid) == width).find_map(|symmetry| {
        let mut split = Split::EMPTY;
        for (cell, &label) in goal.iter().enumerate() {
            let letter = letters.at(symmetry.apply(grid, cell as Cell));
            if (letter == b'.') != matches!(label, BLANK | WALL) {
                return None;
            }
            split.assign(cell, letter);
        }
        Some(split)
    })
}
