//! Moves that come from the caller: a player's, or a whole solution.

use super::{Approximator, Best, Phase, Proof, Prover, Solving};
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::puzzle::grid::{Label, Metric, Move};
use crate::puzzle::replay::{self, Checked, Replay};
use crate::puzzle::slides;

impl<P: Prover, A: Approximator> Solving<'_, P, A> {
    /// Makes a player's move, and keeps what is known.
    ///
    /// A hinted move shortens the solution by one, and nothing else ever lengthens it. So hints lead to the goal.
    pub(crate) fn play(&mut self, slide: Move) -> Result<(), Error> {
        let grid = self.puzzle.grid();
        let steps = slides::is_slide(grid, self.metric, slide).then(|| slides::steps(grid, slide));
        self.play_steps(steps.ok_or(self.refusal())?, self.hint() == Some(slide))
    }

    /// The same in the single-tile metric alone, in less code.
    pub(in crate::solver) fn play_single(&mut self, step: Move) -> Result<(), Error> {
        debug_assert!(self.metric == Metric::Single);
        self.play_steps(core::iter::once(step), self.moves().and_then(<[Move]>::first) == Some(&step))
    }

    fn refusal(&self) -> Error {
        if self.phase == Phase::Idle { Error::WrongState } else { Error::IllegalMove }
    }

    #[inline(always)]
    fn play_steps(&mut self, mut steps: impl Iterator<Item = Move> + Clone, is_hinted: bool) -> Result<(), Error> {
        let (grid, tiles) = (self.puzzle.grid(), steps.clone().count());
        let is_legal = self.phase != Phase::Idle && {
            let board = self.restart_replay();
            steps.clone().all(|step| replay::play(grid, board, step))
        };
        if is_legal {
            steps.clone().for_each(|step| self.homes.exchange(step.source, step.target));
        }
        if self.phase != Phase::Idle {
            self.restart_replay();
        }
        if !is_legal || self.phase == Phase::Unsolvable {
            return if is_legal { Ok(()) } else { Err(self.refusal()) };
        }
        (self.proof, self.lower_bound) = (Proof::Unstarted, self.lower_bound.saturating_sub(1));
        if A::CAN_EXIST {
            self.schedule.restart();
        }
        if is_hinted {
            (self.best, self.first, self.length) = (Best::Fresh, self.first + tiles, self.length - 1);
        } else if (self.best >= Best::Fresh || self.best == Best::Unchecked)
            && steps.all(|step| self.prepend(step.reversed()))
        {
            self.best = Best::Unchecked;
        } else {
            self.best = Best::Nothing;
        }
        Ok(())
    }

    /// Gives the replay's board as the present one. Whatever the replay was checking must start again.
    #[inline(never)]
    fn restart_replay(&mut self) -> &mut [Label] {
        let board = self.scratch.span_mut(0..self.puzzle.cells());
        self.replay = Replay::start(&self.puzzle, self.homes, board);
        board
    }

    /// Makes the solution start a move earlier, unless there is no room for that.
    fn prepend(&mut self, step: Move) -> bool {
        let mut carried = step;
        if self.first > 0 {
            self.first -= 1;
            self.solution.moves_mut().put(self.first, step);
        } else {
            self.solution.moves_mut().iter_mut().for_each(|slot| core::mem::swap(slot, &mut carried));
            self.solution.push(carried);
        }
        self.solution.fits()
    }

    /// Takes `moves` as the best solution if they are shorter, after a replay.
    ///
    /// Moves that are illegal or end elsewhere are [`Error::IllegalMove`], and change nothing.
    pub(crate) fn offer(&mut self, moves: &[Move], capacity: usize) -> Result<(), Error> {
        if self.phase == Phase::Idle {
            return Err(Error::WrongState);
        }
        let board = self.scratch.span_mut(0..self.puzzle.cells());
        let checked = Replay::whole((&self.puzzle, self.metric), self.homes, board, moves);
        self.replay = Replay::start(&self.puzzle, self.homes, board);
        let Checked { length, moves: count } = checked.map_err(|_| Error::IllegalMove)?;
        if self.phase == Phase::Unsolvable {
            return self.fail();
        }
        if self.best < Best::Fresh || length < self.length {
            self.solution.set(moves.get(..count).filter(|_| count <= capacity).ok_or(Error::MemoryTooSmall)?);
            (self.best, self.first, self.length) = (Best::Fresh, 0, length);
        }
        self.check_bounds()
    }
}
