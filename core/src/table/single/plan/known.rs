//! The best splits found for common puzzles. `bench/src/bin/splits.rs` searches for them.

use super::Split;
use crate::base::slices::Access;
use crate::enumerate::places::Symmetry;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{BLANK, Cell, WALL};

/// A width, and the letters of [`Plan::with_groups`](super::Plan::with_groups). A grid's strongest split comes first.
const SPLITS: [(usize, &[u8]); 10] = [
    (4, b".aaaaaaabbbbbbbb"),
    (4, b".aaaaaaaBBBBBBBB"),
    (4, b".aaaaaaabbbcbbbc"),
    (4, b".aaaaaacbbbcbbbc"),
    (4, b".aaaaaccbbbcbbbc"),
    (4, b".aaaaabbccbbcccb"),
    (5, b".aabbaabbbcccbbccdddccddd"),
    (5, b".aabbaaabbccdbbccdddccddd"),
    // Korf and Felner (2002).
    (5, b".aabbaaabbccabbccdddccddd"),
    (5, b".aabbaabbbcceddcceddceeed"),
];

/// The known splits that fit the puzzle when flipped or turned.
pub(super) fn splits(puzzle: &Puzzle) -> impl Iterator<Item = Split> {
    let (grid, goal) = (puzzle.grid(), puzzle.goal());
    SPLITS.iter().filter(move |(_, letters)| letters.len() == goal.len()).filter_map(move |&(width, letters)| {
        let turned =
            |symmetry: Symmetry| (0..goal.len() as Cell).map(move |cell| letters.at(symmetry.apply(grid, cell)));
        let fits = |symmetry: &Symmetry| {
            symmetry.width(grid) == width
                && turned(*symmetry).zip(goal).all(|(letter, &label)| (letter == b'.') == matches!(label, BLANK | WALL))
        };
        Symmetry::ALL.into_iter().find(fits).map(|symmetry| Split::from_letters(turned(symmetry)))
    })
}
