//! The caller's board and goal, and the same in *standard* labels: 1, 2, 3 and so on as the goal first has them, and
//! [`ANY`] for every tile that it does not name.
//!
//! Goals that differ only by their labels are thus one puzzle, with one solver and one ladder of tables.

use crate::base::arena::Arena;
use crate::base::error::Error;
use crate::base::slices::{Access, split};
use crate::enumerate::places::MAX_CELLS;
use crate::puzzle::goal::Goal;
use crate::puzzle::grid::{ANY, BLANK, Cell, Grid, Label, Move, WALL};
use crate::puzzle::{Puzzle, partial, slides, sort_cells};
use crate::search::work::fingerprint;
use xxhash_rust::xxh64::xxh64;

/// The longest solution that outlives its solver. A longer one is found again.
const MOST_KEPT: usize = 2048;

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
    given_goal: &'a mut [Label],
    /// The given goal's cells by rising label.
    by_label: &'a mut [Cell],
    /// Whether the given labels are the standard ones.
    is_standard: bool,
    pub(super) board: &'a mut [Label],
    pattern: &'a mut [Label],
    /// A board that agrees with the pattern. It is the pattern, unless that has [`ANY`].
    goal: &'a mut [Label],
    scratch: &'a mut [u16],
    /// Carries the best solution from one solver to the next.
    pub(super) kept: &'a mut [Move],
}

impl<'a> Problem<'a> {
    pub(super) fn layout(arena: &mut Arena<'a>, grid: Grid) -> Self {
        let [given_board, given_goal, by_label, board, pattern, goal] = [(); 6].map(|()| arena.take(grid.cells()));
        let scratch = arena.take(grid.cells() + partial::scratch_len(grid.cells()));
        let kept = arena.take((64 * grid.cells()).min(MOST_KEPT));
        let (source, is_standard) = (Source::Nothing, false);
        Self { grid, source, given_board, given_goal, by_label, is_standard, board, pattern, goal, scratch, kept }
    }

    /// Forgets whatever the memory held, so that no goal is the same as the last.
    pub(super) fn clear(&mut self) {
        self.pattern.fill(BLANK);
        self.goal.fill(BLANK);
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
        match goal {
            Some(goal) => self.given_goal.copy_in(goal),
            None => {
                Goal::BlankLast.arrange(self.grid.width() as u16, self.grid.height() as u16, board, self.given_goal)?
            }
        }
        let is_same_pattern = self.relabel_goal(goal.is_some());
        self.set_board(board);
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

    /// Writes the pattern, and tells whether it is the same as before. Only a given goal can be partial.
    fn relabel_goal(&mut self, is_given: bool) -> bool {
        sort_cells(self.given_goal, self.by_label);
        // For each cell, the first that has the same label.
        let (firsts, mut first) = (self.scratch.span_mut(0..self.grid.cells()), None);
        for &cell in self.by_label.iter() {
            first = first.filter(|&first| self.given_goal.at(first) == self.given_goal.at(cell)).or(Some(cell));
            firsts.put(cell, first.unwrap_or(cell));
        }
        let (mut kinds, mut is_same) = (0, true);
        for (cell, (&given, &first)) in (0..).zip(self.given_goal.iter().zip(firsts.iter())) {
            let label = match given {
                BLANK | WALL => given,
                ANY if is_given => ANY,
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
    pub(super) fn set_board(&mut self, board: &[Label]) {
        self.given_board.copy_in(board);
        self.board.copy_in(board);
        for cell in 0..if self.is_standard { 0 } else { board.len() } {
            self.board.put(cell, self.standard(board.at(cell)));
        }
    }

    fn standard(&self, label: Label) -> Label {
        let place = self.by_label.partition_point(|&cell| self.given_goal.at(cell) < label);
        match self.by_label.get(place) {
            Some(&cell) if self.given_goal.at(cell) == label => self.pattern.at(cell),
            _ if matches!(label, BLANK | WALL) => label,
            _ => ANY,
        }
    }

    /// Writes a board of standard labels in the caller's. The tiles without a name are those of the caller's board.
    pub(super) fn restore(&mut self, standard: &[Label], board: &mut [Label]) {
        let names = self.scratch.span_mut(0..self.grid.cells() + 1);
        for (&label, &given) in self.pattern.iter().zip(self.given_goal.iter()).filter(|&(&label, _)| label < ANY) {
            names.put(label, given);
        }
        let mut unnamed = self.board.iter().zip(self.given_board.iter()).filter(|&(&label, _)| label == ANY);
        for (slot, &label) in board.iter_mut().zip(standard) {
            *slot = match label {
                BLANK | WALL => label,
                ANY => unnamed.next().map_or(ANY, |(_, &given)| given),
                _ => names.at(label),
            };
        }
    }

    /// The two cells of the one slide that can lead from the last board to `board`, if any can.
    pub(super) fn slide_to(&self, board: &[Label]) -> Option<Move> {
        let cells = || (0..).zip(self.given_board.iter().zip(board));
        let source = cells().find(|&(_, (&before, &after))| before != BLANK && after == BLANK)?.0;
        let target = cells().find(|&(_, (&before, &after))| before == BLANK && after != BLANK)?.0;
        Some(Move { source, target })
    }

    /// Makes a legal slide.
    pub(super) fn play(&mut self, slide: Move) {
        for step in slides::steps(self.grid, slide) {
            self.board.exchange(step.source, step.target);
            self.given_board.exchange(step.source, step.target);
        }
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
