//! Gives the prover and the approximator their turns.

use super::approximator::Approximator;
use super::bounds::{Best, Board};
use super::options::Outcome;
use super::{Proof, Solver};
use crate::approximate::improve::Effort;
use crate::base::budget::{Budget, Progress};
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::schedule::solver::Worker;
use crate::search::prover::{Prover, Step};

/// Setting a board up takes about this many nodes' time for each cell.
pub(crate) const SETUP_NODES_PER_CELL: usize = 8;

impl<P: Prover, A: Approximator> Solver<'_, P, A> {
    /// Works until the budget is spent or the board is settled. However the work is sliced, it gives the same moves.
    ///
    /// After [`Error::MemoryTooSmall`], another run goes on looking for a solution that fits. Any other error drops
    /// the board.
    pub(crate) fn run(&mut self, budget: &mut Budget) -> Result<Outcome, Error> {
        match self.bounds.board {
            Board::None => Err(Error::WrongState),
            Board::Unsolvable => Ok(Outcome::Unsolvable),
            Board::Solvable => self.take_turns(budget).inspect_err(|&error| {
                if error != Error::MemoryTooSmall {
                    self.bounds.drop_board();
                }
            }),
        }
    }

    fn take_turns(&mut self, budget: &mut Budget) -> Result<Outcome, Error> {
        loop {
            self.bounds.check()?;
            match self.bounds.length() {
                Some(length) if length == self.bounds.lower => return Ok(Outcome::Solved),
                Some(length) if self.is_good_enough(length) => return Ok(Outcome::GoodEnough),
                _ if self.bounds.lower > self.bounds.limit => return Ok(Outcome::OverLimit),
                _ => {}
            }
            let Some(worker) = self.worker() else { return Ok(Outcome::GaveUp) };
            if budget.is_spent() {
                return Ok(Outcome::Paused);
            }
            let nodes = if A::CAN_EXIST { budget.left().min(self.schedule.turn_left) } else { budget.left() };
            let mut turn = Budget::new(nodes);
            let worked = if worker == Worker::Search { self.prove(&mut turn) } else { self.approximate(&mut turn) };
            budget.spend_many(turn.used());
            worked?;
        }
    }

    #[inline(always)]
    fn is_good_enough(&self, length: u32) -> bool {
        A::CAN_EXIST && self.prover.is_some() && self.bound_that_settles(length) <= self.bounds.lower
    }

    /// Whose turn it is, unless neither part has anything left to do.
    fn worker(&mut self) -> Option<Worker> {
        if !A::CAN_EXIST {
            let is_replaying = self.bounds.best == Best::Unchecked;
            return if is_replaying { Some(Worker::Construct) } else { self.can_prove().then_some(Worker::Search) };
        }
        let can_prove = self.can_prove() && !self.schedule.only_shortens;
        let approximation = match self.bounds.best {
            Best::Unchecked => return Some(self.schedule.keep_turn(Worker::Construct)),
            _ if self.approximator.is_none() => None,
            Best::Nothing | Best::Unfinished => Some(Worker::Construct),
            Best::Fresh | Best::Improving | Best::Challenged => Some(Worker::Improve),
            Best::Overflowed | Best::Settled => None,
        };
        let last = self.schedule.worker;
        let worker = match approximation {
            None => can_prove.then_some(Worker::Search)?,
            Some(worker) if !can_prove => worker,
            Some(worker) if self.schedule.turn_left > 0 && (last == worker || last == Worker::Search) => last,
            Some(Worker::Improve) => self.schedule.favourite(self.iterations_left()),
            Some(worker) => worker,
        };
        Some(self.schedule.keep_turn(worker))
    }

    #[inline(always)]
    fn charge(&mut self, turn: &Budget) {
        if A::CAN_EXIST {
            self.schedule.charge(turn.used());
        }
    }

    fn prove(&mut self, budget: &mut Budget) -> Result<(), Error> {
        if self.proof == Proof::Unstarted {
            self.start_proof();
            budget.spend(SETUP_NODES_PER_CELL * self.bounds.puzzle.cells());
            self.charge(budget);
            return Ok(());
        }
        let prover = self.prover.as_mut().ok_or(Error::Internal)?;
        let step = prover.run(self.bounds.upper(), budget)?;
        self.bounds.lower = self.bounds.lower.max(prover.lower_bound());
        self.charge(budget);
        match step {
            Step::Deepened if A::CAN_EXIST => self.schedule.note_iteration(),
            Step::Paused | Step::Deepened => {}
            Step::Found => self.accept_from_prover()?,
            Step::Exhausted => self.proof = Proof::Exhausted,
        }
        Ok(())
    }

    pub(super) fn accept_from_prover(&mut self) -> Result<(), Error> {
        let prover = self.prover.as_ref().ok_or(Error::Internal)?;
        let bounds = &mut self.bounds;
        let upper = bounds.upper();
        bounds.lower = bounds.lower.max(prover.lower_bound());
        bounds.first = 0;
        bounds.solution.truncate(0);
        prover.write(&mut bounds.solution);
        if !bounds.solution.fits() {
            bounds.best = Best::Overflowed;
            return Err(Error::MemoryTooSmall);
        }
        bounds.accept(upper)
    }

    fn approximate(&mut self, budget: &mut Budget) -> Result<(), Error> {
        let worked = self.step_approximator(budget);
        self.charge(budget);
        worked
    }

    fn step_approximator(&mut self, budget: &mut Budget) -> Result<(), Error> {
        let bounds = &mut self.bounds;
        if bounds.best == Best::Unchecked {
            return bounds.replay_own(budget);
        }
        let approximator = self.approximator.as_mut().ok_or(Error::Internal)?;
        match bounds.best {
            Best::Nothing => {
                bounds.solution.truncate(0);
                bounds.first = 0;
                approximator.start_first(bounds.homes);
                bounds.best = Best::Unfinished;
            }
            Best::Unfinished => match approximator.run_first(budget, &mut bounds.solution)? {
                Progress::Paused => {}
                Progress::Done if bounds.solution.fits() => {
                    bounds.restart_replay();
                    bounds.best = Best::Unchecked;
                }
                Progress::Done => {
                    bounds.best = Best::Overflowed;
                    return Err(Error::MemoryTooSmall);
                }
            },
            Best::Fresh => {
                approximator.start_shorter(bounds.homes, self.variation);
                bounds.best = Best::Improving;
            }
            Best::Improving => {
                let best = bounds.solution.moves().span(bounds.first..bounds.solution.len());
                match approximator.run_shorter(budget, best)? {
                    Effort::Paused => {}
                    Effort::Drafted => {
                        bounds.restart_replay();
                        bounds.best = Best::Challenged;
                    }
                    Effort::Exhausted => bounds.best = Best::Settled,
                }
            }
            Best::Challenged => bounds.replay_draft(approximator.draft(), budget)?,
            Best::Unchecked | Best::Overflowed | Best::Settled => return Err(Error::Internal),
        }
        Ok(())
    }
}
