//! What the build of one table works from. A set of cells is a word with a bit for each.

use crate::base::slices::Access;
use crate::puzzle::grid::{Grid, Metric};

/// So many cells fit in a set.
pub(super) const MOST_CELLS: usize = 64;

/// The most tiles in one table. A build keeps their cells and a distance in one word, a byte each.
pub(crate) const MOST_TILES: usize = 7;

/// The entry of a board that a build has not reached.
pub(super) const UNREACHED: u8 = u8::MAX;

/// `binomials[k][n]` is the number of ways to choose `k + 1` of `n` cells.
pub(super) type Binomials = [[u32; MOST_CELLS]];

/// Where the tokens of one kind are on the boards at distance 0.
#[derive(Clone, Copy)]
pub(super) struct Homes {
    /// The cells that hold one on every such board.
    pub(super) required: u64,
    /// The cells that may hold one.
    pub(super) allowed: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Task<'t> {
    pub(super) grid: Grid,
    pub(super) metric: Metric,
    pub(super) blanks: usize,
    /// By cell: a bit for each direction that has an open neighbour.
    pub(super) exits: &'t [u8],
    /// The cells that each of the table's tiles may end on.
    pub(super) tile_homes: &'t [u64],
    pub(super) blank_homes: Homes,
    /// For the background's table: the cells that the background and the blank end on. It has no other tiles then.
    pub(super) background_homes: Option<u64>,
    pub(super) binomials: &'t Binomials,
}

/// What has come of a step of a build.
pub(super) enum Built {
    Partly,
    /// Every entry that is still [`UNREACHED`] is at least so far.
    UpTo(u8),
}

/// The cells of a set.
pub(super) fn members(mut set: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        cell
    })
}

/// The number of a set of cells among those of its size, in the combinatorial number system. The cells must rise.
#[inline(always)]
pub(super) fn rank(binomials: &Binomials, cells: impl Iterator<Item = usize>) -> usize {
    binomials.iter().zip(cells).map(|(ways, cell)| ways.at(cell) as usize).sum()
}

/// Fills in Pascal's triangle. Counts that wrap belong to tables that no memory holds.
pub(super) fn fill_binomials(binomials: &mut Binomials) {
    let mut one_fewer = [1; MOST_CELLS];
    for row in binomials {
        let mut sum = 0u32;
        for (ways, &fewer) in row.iter_mut().zip(&one_fewer) {
            *ways = sum;
            sum = sum.wrapping_add(fewer);
        }
        one_fewer = *row;
    }
}
