//! What is known of one board: a lower bound, and the best solution.
//!
//! Nobody is trusted with either. A solution counts only after a replay, which also gives its length, and bounds that
//! cross are an error and not a proof.

use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Label, Metric, Move};
use crate::puzzle::replay::{self, Checked, Replay};
use crate::puzzle::slides;
use crate::puzzle::solution::Solution;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Board {
    None,
    Unsolvable,
    Solvable,
}

/// What the buffer of moves holds. From `Fresh` on, it is a solution that has been replayed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Best {
    Nothing,
    Unfinished,
    /// A solution that is being replayed.
    Unchecked,
    /// The count of a solution that did not fit.
    Overflowed,
    /// The approximator has not seen it.
    Fresh,
    Improving,
    /// The approximator's draft is being replayed.
    Challenged,
    /// Only the prover can better it.
    Settled,
}

/// The memory of [`Bounds`].
pub(super) struct Buffers<'a> {
    /// An item for each cell.
    pub(super) homes: &'a mut [Cell],
    /// As much as the test for solvability needs. Replays keep their board here.
    pub(super) scratch: &'a mut [u16],
    pub(super) moves: &'a mut [Move],
}

/// It is `pub` only because the guides' sealed trait names it.
pub struct Bounds<'a> {
    pub(crate) puzzle: Puzzle<'a>,
    pub(crate) metric: Metric,
    pub(super) homes: &'a mut [Cell],
    scratch: &'a mut [u16],
    pub(super) board: Board,
    pub(super) best: Best,
    /// The best solution starts at `first`. The moves before that have been played.
    pub(super) solution: Solution<'a>,
    pub(super) first: usize,
    /// In the metric, as the replay counted it.
    length: u32,
    replay: Replay,
    /// No solution is shorter. It is zero for a board that has none.
    pub(super) lower: u32,
    /// Longer solutions are neither looked for nor reported.
    pub(crate) limit: u32,
}

impl<'a> Bounds<'a> {
    #[inline(always)]
    pub(super) fn new(puzzle: Puzzle<'a>, metric: Metric, buffers: Buffers<'a>) -> Self {
        Self {
            puzzle,
            metric,
            homes: buffers.homes,
            scratch: buffers.scratch,
            board: Board::None,
            best: Best::Nothing,
            solution: Solution::new(buffers.moves),
            first: 0,
            length: 0,
            replay: Replay::default(),
            lower: 0,
            limit: u32::MAX,
        }
    }

    #[inline(always)]
    pub(super) fn start(
        &mut self,
        board: &[Label],
        is_solvable: impl FnOnce(&Puzzle, &[Cell], &mut [u16]) -> bool,
    ) -> Result<Board, Error> {
        self.drop_board();
        self.puzzle.find_homes(board, self.homes, self.scratch.span_mut(0..self.puzzle.cells()))?;
        let is_solvable = is_solvable(&self.puzzle, self.homes, self.scratch);
        self.board = if is_solvable { Board::Solvable } else { Board::Unsolvable };
        Ok(self.board)
    }

    pub(super) fn drop_board(&mut self) {
        self.board = Board::None;
        self.best = Best::Nothing;
        self.lower = 0;
    }

    pub(crate) fn is_solvable(&self) -> bool {
        self.board == Board::Solvable
    }

    /// Writes the present board.
    pub(crate) fn copy_board(&self, board: &mut [Label]) {
        for (label, &home) in board.iter_mut().zip(self.homes.iter()) {
            *label = self.puzzle.goal().at(home);
        }
    }

    pub(crate) fn lower(&self) -> u32 {
        self.lower
    }

    /// A length that needs no search: the best solution's, or the first past the limit.
    pub(super) fn upper(&self) -> u32 {
        self.length().unwrap_or(self.limit.saturating_add(1))
    }

    /// The length of the best solution so far, in the metric.
    pub(crate) fn length(&self) -> Option<u32> {
        (self.best >= Best::Fresh && self.length <= self.limit).then_some(self.length)
    }

    /// The best solution so far, a tile at a time.
    pub(crate) fn moves(&self) -> Option<&[Move]> {
        self.length().and_then(|_| self.solution.moves().get(self.first..))
    }

    /// The best solution's first move, in the metric.
    pub(crate) fn hint(&self) -> Option<Move> {
        slides::first_slide(self.metric, self.moves()?.iter().copied())
    }

    /// The capacity that would hold the solution that did not fit, if one did not.
    pub(crate) fn needed_capacity(&self) -> Option<usize> {
        (self.best == Best::Overflowed).then(|| self.solution.len())
    }

    pub(super) fn is_open_to_drafts(&self) -> bool {
        (Best::Fresh..Best::Settled).contains(&self.best)
    }

    fn has_solution(&self) -> bool {
        self.best >= Best::Fresh || self.best == Best::Unchecked
    }

    /// Fails, and drops the board, if the best solution is shorter than the lower bound.
    pub(super) fn check(&mut self) -> Result<(), Error> {
        if self.best >= Best::Fresh && self.length < self.lower { self.fail() } else { Ok(()) }
    }

    fn fail(&mut self) -> Result<(), Error> {
        self.drop_board();
        Err(Error::Internal)
    }

    /// Sets the replay's board to the present one, and gives it. Whatever was being replayed starts again.
    #[inline(never)]
    pub(super) fn restart_replay(&mut self) -> &mut [Label] {
        let board = self.scratch.span_mut(0..self.puzzle.cells());
        self.replay = Replay::start(&self.puzzle, self.homes, board);
        board
    }

    /// Goes on replaying what the buffer holds, and takes it as the best solution if it is one.
    pub(super) fn replay_own(&mut self, budget: &mut Budget) -> Result<(), Error> {
        let board = self.scratch.span_mut(0..self.puzzle.cells());
        let moves = self.solution.moves().get(self.first..).ok_or(Error::Internal)?;
        let Some(checked) = self.replay.run((&self.puzzle, self.metric), board, moves, budget)? else { return Ok(()) };
        self.solution.truncate(self.first + checked.moves);
        self.best = Best::Fresh;
        self.length = checked.length;
        self.check()
    }

    /// Replays all that the buffer holds, which must be a solution of at most `upper` moves.
    pub(super) fn accept(&mut self, upper: u32) -> Result<(), Error> {
        self.restart_replay();
        let replayed = self.replay_own(&mut Budget::new(u64::MAX));
        if replayed.is_ok() && self.length <= upper { Ok(()) } else { self.fail() }
    }

    /// Goes on replaying the approximator's draft, and takes it if it is a shorter solution.
    pub(super) fn replay_draft(&mut self, draft: &[Move], budget: &mut Budget) -> Result<(), Error> {
        let board = self.scratch.span_mut(0..self.puzzle.cells());
        let Some(checked) = self.replay.run((&self.puzzle, self.metric), board, draft, budget)? else { return Ok(()) };
        self.best = Best::Improving;
        if checked.length < self.length {
            self.take(draft, checked).map_err(|_| Error::Internal)?;
            // A partial goal may be reached before the draft's end, and then the approximator has not seen the best.
            self.best = if checked.moves < draft.len() { Best::Fresh } else { Best::Improving };
        }
        Ok(())
    }

    fn take(&mut self, moves: &[Move], checked: Checked) -> Result<(), Error> {
        if checked.moves > self.solution.capacity() {
            return Err(Error::MemoryTooSmall);
        }
        self.solution.set(moves.span(0..checked.moves));
        self.best = Best::Fresh;
        self.first = 0;
        self.length = checked.length;
        Ok(())
    }

    /// Replays the caller's moves. They are [`Error::IllegalMove`] unless they solve the board.
    pub(crate) fn replay_given(&mut self, moves: &[Move]) -> Result<Checked, Error> {
        if self.board == Board::None {
            return Err(Error::WrongState);
        }
        let board = self.scratch.span_mut(0..self.puzzle.cells());
        let checked = Replay::whole((&self.puzzle, self.metric), self.homes, board, moves);
        self.restart_replay();
        checked.map_err(|_| Error::IllegalMove)
    }

    /// Takes the caller's moves as the best solution if they are shorter.
    ///
    /// [`Error::IllegalMove`] and [`Error::MemoryTooSmall`] change nothing.
    pub(crate) fn offer(&mut self, moves: &[Move]) -> Result<(), Error> {
        let checked = self.replay_given(moves)?;
        if self.board == Board::Unsolvable {
            return self.fail();
        }
        if self.best == Best::Unchecked {
            self.accept(u32::MAX)?;
        }
        if self.best < Best::Fresh || checked.length < self.length {
            self.take(moves, checked)?;
        }
        self.check()
    }

    /// Moves the best solution to the start of its buffer, and gives its moves' count. The bounds are of no use then.
    pub(crate) fn set_aside(&mut self) -> Option<usize> {
        if !self.has_solution() {
            return None;
        }
        let moves = self.solution.moves_mut();
        for index in self.first..if self.first > 0 { moves.len() } else { 0 } {
            moves.put(index - self.first, moves.at(index));
        }
        moves.len().checked_sub(self.first)
    }

    /// Takes back the `count` moves that were [set aside](Self::set_aside) in the same bytes, after a replay.
    pub(crate) fn take_back(&mut self, count: usize) -> Result<(), Error> {
        self.solution.assume_length(count);
        self.first = 0;
        self.accept(u32::MAX)
    }

    pub(super) fn refusal(&self) -> Error {
        if self.board == Board::None { Error::WrongState } else { Error::IllegalMove }
    }

    /// Makes a player's move, given a tile at a time.
    ///
    /// A hinted move shortens the solution by one. Any other is taken back in front of it, and nothing else ever
    /// lengthens it. So hints lead to the goal.
    #[inline(always)]
    pub(super) fn play(&mut self, mut steps: impl Iterator<Item = Move> + Clone, is_hinted: bool) -> Result<(), Error> {
        if self.board == Board::None {
            return Err(Error::WrongState);
        }
        let grid = self.puzzle.grid();
        let board = self.restart_replay();
        let is_legal = steps.clone().all(|step| replay::play(grid, board, step));
        if is_legal {
            steps.clone().for_each(|step| self.homes.exchange(step.source, step.target));
        }
        self.restart_replay();
        if !is_legal {
            return Err(Error::IllegalMove);
        }
        self.lower = self.lower.saturating_sub(1);
        if is_hinted {
            self.best = Best::Fresh;
            self.first += steps.count();
            self.length -= 1;
        } else if self.has_solution() && steps.all(|step| self.prepend(step.reversed())) {
            self.best = Best::Unchecked;
        } else {
            self.best = Best::Nothing;
        }
        Ok(())
    }

    /// Makes the solution start a move earlier, unless there is no room for that.
    fn prepend(&mut self, step: Move) -> bool {
        if self.first > 0 {
            self.first -= 1;
            self.solution.moves_mut().put(self.first, step);
        } else {
            let mut carried = step;
            self.solution.moves_mut().iter_mut().for_each(|slot| core::mem::swap(slot, &mut carried));
            self.solution.push(carried);
        }
        self.solution.fits()
    }
}
