//! The caller's board and goal, and the same in *standard* labels: 1, 2, 3 and so on as the goal first has them, and
//! [`ANY`] for every tile that it does not name.
//!
//! Goals that differ only by their labels are thus one puzzle, with one solver and one ladder of tables.

use super::bridge;
use crate::base::arena::Arena;
use crate::base::error::Error;
use crate::base::random::Random;
use crate::base::slices::{Access, split};
use crate::enumerate::places::MAX_CELLS;
use crate::puzzle::goal::Goal;
use crate::puzzle::grid::{ANY, BLANK, Cell, Grid, Label, Metric, Move, WALL};
use crate::puzzle::{Puzzle, partial, replay, slides, sort_cells};
use crate::search::work::fingerprint;
use xxhash_rust::xxh64::xxh64;

/// Whether a call changed the puzzle, so that its solver no longer fits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Change {
    None,
    Puzzle,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    /// There is no goal yet.
    Nothing,
    Default,
    Given,
}

pub(super) struct Problem<'a> {
    pub(super) grid: Grid,
    source: Source,
    pub(super) given_board: &'a mut [Label],
    pub(super) given_goal: &'a mut [Label],
    /// The given goal's cells by rising label.
    by_label: &'a mut [Cell],
    /// Whether the given labels are the standard ones.
    is_standard: bool,
    pub(super) board: &'a mut [Label],
    pattern: &'a mut [Label],
    /// A board that agrees with the pattern. It is the pattern, unless that has [`ANY`].
    pub(super) goal: &'a mut [Label],
    scratch: &'a mut [u16],
    /// For finding the moves to a game's next board.
    pub(super) bridge: &'a mut [u8],
}

impl<'a> Problem<'a> {
    pub(super) fn size(grid: Grid) -> usize {
        Arena::measure(|arena| Problem::layout(arena, grid))
    }

    pub(super) fn new(memory: &'a mut [u8], grid: Grid) -> Result<Self, Error> {
        let mut arena = Arena::new(memory);
        let problem = Self::layout(&mut arena, grid);
        arena.check().map(|()| problem)
    }

    fn layout(arena: &mut Arena<'a>, grid: Grid) -> Self {
        let cells = grid.cells();
        Self {
            grid,
            source: Source::Nothing,
            given_board: arena.take(cells),
            given_goal: arena.take(cells),
            by_label: arena.take(cells),
            is_standard: false,
            board: arena.take(cells),
            pattern: arena.take(cells),
            goal: arena.take(cells),
            scratch: arena.take(cells + partial::scratch_len(cells)),
            bridge: arena.take(bridge::size(grid)),
        }
    }

    pub(super) fn is_partial(&self) -> bool {
        self.pattern.contains(&ANY)
    }

    pub(super) fn has_board(&self, board: &[Label]) -> bool {
        self.given_board.iter().eq(board)
    }

    /// Whether the last goal was given in the same way. For the default goal, the board must also have the same tiles.
    pub(super) fn has_goal(&self, goal: Option<&[Label]>) -> bool {
        match goal {
            Some(goal) => self.source == Source::Given && goal.iter().eq(self.given_goal.iter()),
            None => self.source == Source::Default,
        }
    }

    /// Takes a new board and its goal. Both have an item for each cell.
    pub(super) fn set(&mut self, board: &[Label], goal: Option<&[Label]>) -> Result<Change, Error> {
        let had_goal = core::mem::replace(&mut self.source, Source::Nothing) != Source::Nothing;
        if !had_goal {
            // Whatever the memory held is compared with the new goal below.
            self.pattern.fill(BLANK);
            self.goal.fill(BLANK);
        }
        match goal {
            Some(goal) => self.given_goal.copy_in(goal),
            None => {
                Goal::BlankLast.arrange(self.grid.width() as u16, self.grid.height() as u16, board, self.given_goal)?
            }
        }
        let is_same_pattern = self.relabel_goal();
        self.set_board(board)?;
        let (whole, scratch) = split(self.scratch, board.len());
        if self.pattern.contains(&ANY) {
            partial::complete(self.grid, self.pattern, self.board, whole, scratch)?;
        } else {
            whole.copy_in(self.pattern);
        }
        let is_same = had_goal && is_same_pattern && whole.iter().eq(self.goal.iter());
        self.goal.copy_in(whole);
        self.source = if goal.is_some() { Source::Given } else { Source::Default };
        Ok(if is_same { Change::None } else { Change::Puzzle })
    }

    /// Writes the pattern, and tells whether it is the same as before.
    fn relabel_goal(&mut self) -> bool {
        sort_cells(self.given_goal, self.by_label);
        // For each cell, the first that has the same label.
        let firsts = self.scratch.span_mut(0..self.grid.cells());
        let mut first = None;
        for &cell in self.by_label.iter() {
            first = first.filter(|&first| self.given_goal.at(first) == self.given_goal.at(cell)).or(Some(cell));
            firsts.put(cell, first.unwrap_or(cell));
        }
        let mut kinds = 0;
        let mut is_same = true;
        for (cell, (&given, &first)) in (0..).zip(self.given_goal.iter().zip(firsts.iter())) {
            let label = match given {
                BLANK | WALL | ANY => given,
                _ if first < cell => self.pattern.at(first),
                _ => {
                    kinds += 1;
                    kinds
                }
            };
            is_same &= self.pattern.at(cell) == label;
            self.pattern.put(cell, label);
        }
        self.is_standard = self.pattern.iter().eq(self.given_goal.iter()) && !self.pattern.contains(&ANY);
        is_same
    }

    /// Takes a new board for the same goal.
    pub(super) fn set_board(&mut self, board: &[Label]) -> Result<(), Error> {
        self.given_board.copy_in(board);
        if self.is_standard {
            self.board.copy_in(board);
            return Ok(());
        }
        if board.contains(&ANY) {
            return Err(Error::BoardMismatch);
        }
        for (cell, &label) in board.iter().enumerate() {
            self.board.put(cell, self.standard(label));
        }
        Ok(())
    }

    /// Takes the caller's labels for the standard board, and tells whether they are that board.
    pub(super) fn take_given_board(&mut self, board: &[Label]) -> bool {
        self.given_board.copy_in(board);
        board.iter().zip(self.board.iter()).all(|(&label, &standard)| self.standard(label) == standard)
    }

    fn standard(&self, label: Label) -> Label {
        let place = self.by_label.partition_point(|&cell| self.given_goal.at(cell) < label);
        match self.by_label.get(place) {
            Some(&cell) if self.given_goal.at(cell) == label => self.pattern.at(cell),
            _ if matches!(label, BLANK | WALL) => label,
            _ => ANY,
        }
    }

    /// Writes a board of standard labels in the caller's. The tiles without a name are those of the caller's board, in
    /// its order or in one that `random` draws.
    pub(super) fn restore(&mut self, standard: &[Label], board: &mut [Label], random: Option<Random>) {
        let (names, unnamed) = split(self.scratch, self.grid.cells() + 1);
        for (&label, &given) in self.pattern.iter().zip(self.given_goal.iter()).filter(|&(&label, _)| label < ANY) {
            names.put(label, given);
        }
        let mut count = 0;
        for (_, &given) in self.board.iter().zip(self.given_board.iter()).filter(|&(&label, _)| label == ANY) {
            unnamed.put(count, given);
            count += 1;
        }
        if let Some(mut random) = random {
            random.shuffle(count, |first, second| unnamed.exchange(first, second));
        }
        let mut unnamed = unnamed.iter();
        for (slot, &label) in board.iter_mut().zip(standard) {
            *slot = match label {
                BLANK | WALL => label,
                ANY => unnamed.next().copied().unwrap_or(ANY),
                _ => names.at(label),
            };
        }
    }

    /// Fails with [`Error::IllegalMove`] unless the slides can be made in turn from the board.
    pub(super) fn check_slides(&mut self, metric: Metric, attempt: &[Move]) -> Result<(), Error> {
        let board = self.scratch.span_mut(0..self.grid.cells());
        board.copy_in(self.board);
        let play = |&slide: &Move| {
            slides::is_slide(self.grid, metric, slide)
                && slides::steps(self.grid, slide).all(|step| replay::play(self.grid, board, step))
        };
        if attempt.iter().all(play) { Ok(()) } else { Err(Error::IllegalMove) }
    }

    /// A copy of the puzzle, for a tenant that outlives this goal. The arena may be one that only measures.
    pub(super) fn puzzle<'p>(&self, arena: &mut Arena<'p>) -> Result<Puzzle<'p>, Error> {
        let [goal, pattern, by_label] = [(); 3].map(|()| arena.take(self.grid.cells()));
        arena.check()?;
        goal.copy_in(self.goal);
        pattern.copy_in(self.pattern);
        // If the free cells all end with the same label, one board is the goal.
        let mut free = self.goal.iter().zip(self.pattern.iter()).filter(|&(_, &wanted)| wanted == ANY);
        let is_partial = free.next().is_some_and(|first| free.any(|other| other != first));
        let puzzle = Puzzle::borrowing(self.grid, goal, by_label)?;
        Ok(if is_partial { puzzle.with_pattern(pattern) } else { puzzle })
    }

    /// The bytes that [`puzzle`](Self::puzzle) takes off the front of an arena.
    pub(super) fn puzzle_size(&self) -> usize {
        Arena::measure(|arena| (self.puzzle(arena).is_ok(), arena.take::<u64>(1)))
    }

    /// Stands for the board and the goal.
    pub(super) fn fingerprint(&self) -> u64 {
        fingerprint(self.grid.width() as u64, self.pattern.iter().chain(self.board.iter()).copied())
    }

    /// Memory for a board, which lasts until the next call.
    pub(super) fn spare_board(&mut self) -> &mut [Label] {
        self.scratch.span_mut(0..self.grid.cells())
    }

    /// Names the goal's tables, among those for its grid and metric. There is none for a grid that is too large.
    pub(super) fn key(&self) -> Option<u64> {
        let mut bytes = [[0; 2]; MAX_CELLS];
        let bytes = bytes.get_mut(..self.goal.len())?;
        bytes.iter_mut().zip(self.goal.iter()).for_each(|(bytes, label)| *bytes = label.to_le_bytes());
        Some(xxh64(bytes.as_flattened(), 0))
    }
}
