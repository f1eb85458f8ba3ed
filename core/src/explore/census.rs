//! Counts the boards at each distance from the goal, and finds the hardest.

use crate::base::arena::Arena;
use crate::base::budget::{Budget, Progress};
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::enumerate::orders::{Kinds, MAX_KINDS};
use crate::enumerate::rows::RowsBy;
use crate::enumerate::wave::{Extent, Wave};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{BLANK, Label, Metric, WALL};

/// A breadth-first search of a whole puzzle. It needs about three bits for each arrangement of the tiles and
/// blanks, solvable or not.
///
/// ```
/// use taquin_core::{Census, Metric, Progress, Puzzle};
///
/// let mut memory = vec![0; Puzzle::size(2, 2)?];
/// let puzzle = Puzzle::new(&mut memory, 2, 2, &[1, 2, 3, 0])?;
/// let mut memory = vec![0; Census::size(puzzle, Metric::Single)?];
/// let mut census = Census::new(&mut memory, puzzle, Metric::Single)?;
/// while census.run(1_000_000)? == Progress::Paused {}
/// assert_eq!(census.counts(), [1, 2, 2, 2, 2, 2, 1]);
///
/// let mut board = [0; 4];
/// assert!(census.next_hardest(&mut board)?);
/// assert_eq!(board, [0, 3, 2, 1]);
/// assert!(!census.next_hardest(&mut board)?);
/// # Ok::<(), taquin_core::Error>(())
/// ```
pub struct Census<'a> {
    wave: Wave<'a>,
    /// The label of each kind of tile.
    labels: [Label; MAX_KINDS],
    counts: &'a mut [u64],
    distances: usize,
    state: Result<Progress, Error>,
    next_rank: u64,
}

impl<'a> Census<'a> {
    /// The bytes of memory that [`Census::new`] needs, or [`Error::TooLarge`] if they cannot be addressed.
    pub fn size(puzzle: Puzzle, metric: Metric) -> Result<usize, Error> {
        let (_, _, extent) = survey(&puzzle).ok_or(Error::TooLarge)?;
        let size = Arena::measure(|arena| Census::layout(arena, &puzzle, metric, extent));
        if isize::try_from(size).is_ok() { Ok(size) } else { Err(Error::TooLarge) }
    }

    /// Places a census in `memory`, which may have any alignment and contents.
    pub fn new(memory: &'a mut [u8], puzzle: Puzzle<'a>, metric: Metric) -> Result<Self, Error> {
        Self::size(puzzle, metric)?;
        let (labels, kinds, extent) = survey(&puzzle).ok_or(Error::TooLarge)?;
        let mut arena = Arena::new(memory);
        let (mut wave, counts) = Self::layout(&mut arena, &puzzle, metric, extent);
        arena.check()?;
        for (slot, &label) in wave.goal.iter_mut().zip(puzzle.goal()) {
            let kind = labels.iter().position(|&other| other == label && label != BLANK);
            *slot = kind.map_or(label, |kind| kind as Label + 1);
        }
        wave.start(puzzle.grid(), kinds, extent);
        Ok(Self { wave, labels, counts, distances: 0, state: Ok(Progress::Paused), next_rank: 0 })
    }

    fn layout(arena: &mut Arena<'a>, puzzle: &Puzzle, metric: Metric, extent: Extent) -> (Wave<'a>, &'a mut [u64]) {
        // No distance reaches the number of boards, and distances grow at most as the cube of the open cells
        // (Kornhauser, Miller and Spirakis, 1984).
        let open = (puzzle.tile_homes().len() + puzzle.blanks()) as u64;
        let distances = (extent.words as u64).saturating_mul(extent.orders.min(64)).min(4 * open * open * open);
        let counts = arena.take(usize::try_from(distances).unwrap_or(usize::MAX));
        (Wave::layout(arena, puzzle, metric, RowsBy::Cell, extent), counts)
    }

    /// Works for about the time of `node_budget` search nodes. Any slicing gives the same results.
    ///
    /// Fails with [`Error::TooLarge`] if a distance reaches four times the cube of the number of open cells, which
    /// no known puzzle's does.
    pub fn run(&mut self, node_budget: u64) -> Result<Progress, Error> {
        let mut budget = Budget::new(node_budget);
        while self.state == Ok(Progress::Paused) {
            match (self.wave.run(&mut budget), self.counts.get_mut(self.distances)) {
                (None, _) => break,
                (Some(0), _) => self.state = Ok(Progress::Done),
                (Some(_), None) => self.state = Err(Error::TooLarge),
                (Some(count), Some(slot)) => {
                    *slot = count;
                    self.distances += 1;
                }
            }
        }
        self.state
    }

    /// The number of boards at each distance that is finished, from 0 on.
    pub fn counts(&self) -> &[u64] {
        self.counts.span(0..self.distances)
    }

    /// Writes the next of the boards at the greatest distance, or returns false if none is left.
    ///
    /// Fails with [`Error::WrongState`] until [`Census::run`] is done, and with [`Error::BadSize`] unless `board`
    /// has one item for every cell.
    pub fn next_hardest(&mut self, board: &mut [Label]) -> Result<bool, Error> {
        if self.state != Ok(Progress::Done) {
            return Err(Error::WrongState);
        }
        if board.len() != self.wave.goal.len() {
            return Err(Error::BadSize);
        }
        if !self.wave.next_in_front(&mut self.next_rank, board) {
            return Ok(false);
        }
        for label in board.iter_mut().filter(|label| !matches!(**label, BLANK | WALL)) {
            *label = self.labels.at(*label - 1);
        }
        Ok(true)
    }
}

/// The label and count of each kind of tile, and the sizes that follow; or None if they are too large.
fn survey(puzzle: &Puzzle) -> Option<([Label; MAX_KINDS], Kinds, Extent)> {
    let (mut labels, mut kinds) = ([BLANK; MAX_KINDS], Kinds::default());
    for &home in puzzle.tile_homes() {
        let label = puzzle.goal().at(home);
        let kind = labels.iter().position(|&other| other == label || other == BLANK)?;
        labels.put(kind, label);
        kinds.add(kind)?;
    }
    Some((labels, kinds, Extent::new(&kinds, puzzle.tile_homes().len() + 1, puzzle.blanks())?))
}
