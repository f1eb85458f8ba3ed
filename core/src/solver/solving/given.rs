//! Moves that come from the caller: a player's, or a whole solution.

use super::{Approximator, Best, Phase, Proof, Prover, Solving};
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::puzzle::grid::Move;
use crate::puzzle::replay::{self, Checked, Replay};
use crate::puzzle::slides;

impl<P: Prover, A: Approximator> Solving<'_, P, A> {
    /// Makes a player's move, and keeps what is known.
    ///
    /// A hinted move shortens the solution by one, and nothing else ever lengthens it. So hints lead to the goal.
    pub(crate) fn play(&mut self, slide: Move) -> Result<(), Error> {
        if self.phase == Phase::Idle {
            return Err(Error::WrongState);
        }
        let (grid, is_hinted) = (self.puzzle.grid(), self.hint() == Some(slide));
        let board = self.scratch.span_mut(0..self.puzzle.cells());
        let steps = slides::steps(grid, slide);
        let tiles = steps.clone().count();
        // The replay's board is lost, so whatever it was checking must start again.
        self.replay = Replay::start(&self.puzzle, self.homes, board);
        let is_legal =
            slides::is_slide(grid, self.metric, slide) && steps.clone().all(|step| replay::play(grid, board, step));
        if is_legal {
            steps.clone().for_each(|step| self.homes.exchange(step.source, step.target));
        }
        self.replay = Replay::start(&self.puzzle, self.homes, board);
        if !is_legal || self.phase == Phase::Unsolvable {
            return if is_legal { Ok(()) } else { Err(Error::IllegalMove) };
        }
        (self.proof, self.lower_bound) = (Proof::Unstarted, self.lower_bound.saturating_sub(1));
        self.schedule.restart();
        if is_hinted {
            (self.best, self.first, self.length) = (Best::Fresh, self.first + tiles, self.length - 1);
        } else if (self.best >= Best::Fresh || self.best == Best::Unchecked) && self.make_room(tiles) {
            let undoing = self.solution.moves_mut().span_mut(self.first..self.first + tiles).iter_mut().rev();
            undoing.zip(steps).for_each(|(slot, step)| *slot = step.reversed());
            self.best = Best::Unchecked;
        } else {
            self.best = Best::Nothing;
        }
        Ok(())
    }

    /// Makes the solution start so many moves earlier, unless there is no room for them.
    fn make_room(&mut self, moves: usize) -> bool {
        while self.first < moves && self.solution.fits() {
            // No move takes itself back, so this lengthens the list.
            self.solution.push(self.solution.moves().last().copied().unwrap_or(Move { source: 0, target: 1 }));
            let list = self.solution.moves_mut();
            (1..list.len()).rev().for_each(|index| list.put(index, list.at(index - 1)));
            self.first += 1;
        }
        self.first = self.first.saturating_sub(moves);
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
