//! Counts the boards at each distance from the goal, and finds the hardest.

use crate::base::arena::Arena;
use crate::base::budget::{Budget, Progress};
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::enumerate::orders::{Kinds, MAX_KINDS};
use crate::enumerate::rows::RowsBy;
use crate::enumerate::wave::{Extent, Wave};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{ANY, BLANK, Cell, Label, Metric, WALL};
use crate::puzzle::partial::next_solved;

/// A breadth-first search of a whole puzzle. It needs about three bits for each arrangement of the tiles and
/// blanks, solvable or not.
///
/// With a partial goal, the search starts from all of its solved boards. The tiles that it does not name count as
/// identical, so a first row of the 15-puzzle takes only 330 KiB.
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
    puzzle: Puzzle<'a>,
    wave: Wave<'a>,
    /// The label of each kind of tile, or [`ANY`] for the unnamed ones.
    labels: [Label; MAX_KINDS],
    /// Whether the wave still lacks some solved boards of a partial goal.
    is_seeding: bool,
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
            *slot = match label {
                BLANK | WALL => label,
                _ => kind_of(&labels, label).ok_or(Error::Internal)? as Label + 1,
            };
        }
        sort_free_cells(&puzzle, wave.goal);
        wave.start(puzzle.grid(), kinds, extent);
        let is_seeding = puzzle.is_partial();
        Ok(Self { puzzle, wave, labels, is_seeding, counts, distances: 0, state: Ok(Progress::Paused), next_rank: 0 })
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
        if self.is_seeding && self.seed(&mut budget) == Progress::Paused {
            return Ok(Progress::Paused);
        }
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

    /// Puts one solved board after another at distance 0.
    fn seed(&mut self, budget: &mut Budget) -> Progress {
        if self.wave.set_up(budget) == Progress::Paused {
            return Progress::Paused;
        }
        while !budget.is_spent() {
            budget.spend(self.puzzle.cells());
            if !next_solved(&self.puzzle, self.wave.goal) {
                self.is_seeding = false;
                return Progress::Done;
            }
            self.wave.add_goal();
        }
        Progress::Paused
    }

    /// The number of boards at each distance that is finished, from 0 on.
    pub fn counts(&self) -> &[u64] {
        self.counts.span(0..self.distances)
    }

    /// Writes the next of the boards at the greatest distance, or returns false if none is left. Tiles that the goal
    /// does not name get their labels in the order in which [`Puzzle::goal`] has them.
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
        let is_unnamed = |label: &&Label| !matches!(**label, BLANK | WALL) && !self.labels.contains(label);
        let mut unnamed = self.puzzle.goal().iter().filter(is_unnamed);
        for label in board.iter_mut().filter(|label| !matches!(**label, BLANK | WALL)) {
            *label = match self.labels.at(*label - 1) {
                ANY => *unnamed.next().ok_or(Error::Internal)?,
                named => named,
            };
        }
        Ok(true)
    }
}

/// The label and count of each kind of tile, and the sizes that follow; or None if they are too large.
fn survey(puzzle: &Puzzle) -> Option<([Label; MAX_KINDS], Kinds, Extent)> {
    let mut labels = [BLANK; MAX_KINDS];
    for &home in puzzle.tile_homes().iter().filter(|&&home| !puzzle.is_free(home)) {
        let label = puzzle.goal().at(home);
        *labels.iter_mut().find(|other| [label, BLANK].contains(other))? = label;
    }
    if let Some(spare) = labels.iter_mut().find(|label| **label == BLANK) {
        *spare = ANY;
    }
    let mut kinds = Kinds::default();
    for &home in puzzle.tile_homes() {
        kinds.add(kind_of(&labels, puzzle.goal().at(home))?)?;
    }
    Some((labels, kinds, Extent::new(&kinds, puzzle.tile_homes().len() + 1, puzzle.blanks())?))
}

/// A tile's kind. That of the unnamed tiles comes after the others.
fn kind_of(labels: &[Label], label: Label) -> Option<usize> {
    labels.iter().position(|&other| other == label || other == ANY)
}

/// Makes a solved board the first in the order of [`next_solved`]. Its labels are at most [`MAX_KINDS`].
fn sort_free_cells(puzzle: &Puzzle, board: &mut [Label]) {
    let free = || (0..puzzle.cells() as Cell).filter(|&cell| puzzle.is_free(cell));
    let mut counts = [0usize; MAX_KINDS + 1];
    for label in free().map(|cell| board.at(cell)) {
        let count = counts.at(label);
        counts.put(label, count + 1);
    }
    let rising = (0..).zip(counts).flat_map(|(label, count)| core::iter::repeat_n(label, count));
    free().zip(rising).for_each(|(cell, label)| board.put(cell, label));
}
