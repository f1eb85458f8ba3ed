//! Gives the prover and the approximator their turns, and checks what they find.

use super::{Approximator, Best, Phase, Proof, Prover, Solving};
use crate::approximate::improve::Effort;
use crate::base::budget::{Budget, Progress};
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::puzzle::replay::{Checked, Replay};
use crate::search::prover::Step;
use crate::solver::Outcome;
use crate::solver::schedule::{Focus, Worker};

impl<P: Prover, A: Approximator> Solving<'_, P, A> {
    /// Works until the budget is spent or the board is settled. However the work is sliced, it gives the same moves.
    ///
    /// After [`Error::MemoryTooSmall`], another run goes on looking for a solution that fits. Any other error drops
    /// the board.
    pub(crate) fn run(&mut self, budget: &mut Budget) -> Result<Outcome, Error> {
        match self.phase {
            Phase::Idle => Err(Error::WrongState),
            Phase::Unsolvable => Ok(Outcome::Unsolvable),
            Phase::Solving => self.take_turns(budget).inspect_err(|&error| {
                if error != Error::MemoryTooSmall {
                    self.drop_board();
                }
            }),
        }
    }

    fn take_turns(&mut self, budget: &mut Budget) -> Result<Outcome, Error> {
        loop {
            self.check_bounds()?;
            if self.length() == Some(self.lower_bound) {
                return Ok(Outcome::Solved);
            }
            if self.lower_bound > self.limit {
                return Ok(Outcome::OverLimit);
            }
            let Some(worker) = self.worker() else { return Ok(Outcome::GaveUp) };
            if budget.is_spent() {
                return Ok(Outcome::Paused);
            }
            let mut turn =
                Budget::new(if A::CAN_EXIST { budget.left().min(self.schedule.left) } else { budget.left() });
            let worked = if worker == Worker::Search { self.prove(&mut turn) } else { self.approximate(&mut turn) };
            budget.spend_many(turn.used());
            worked?;
        }
    }

    /// Whose turn it is, unless neither part has anything left to do.
    fn worker(&mut self) -> Option<Worker> {
        if !A::CAN_EXIST {
            return if self.best == Best::Unchecked {
                Some(Worker::Construct)
            } else {
                self.can_prove().then_some(Worker::Search)
            };
        }
        let can_prove = self.can_prove() && self.schedule.focus != Focus::Shorten;
        let approximation = match self.best {
            Best::Unchecked => return Some(self.schedule.keep_turn(Worker::Construct)),
            _ if self.approximator.is_none() => None,
            Best::Nothing | Best::Unfinished => Some(Worker::Construct),
            Best::Fresh | Best::Improving | Best::Challenged => Some(Worker::Improve),
            Best::Overflowed | Best::Settled => None,
        };
        let worker = match approximation {
            None => can_prove.then_some(Worker::Search)?,
            Some(worker) if !can_prove => worker,
            Some(worker) if self.schedule.left > 0 && [worker, Worker::Search].contains(&self.schedule.worker) => {
                self.schedule.worker
            }
            Some(Worker::Improve) => self.schedule.favourite(self.bounds_left()),
            Some(worker) => worker,
        };
        Some(self.schedule.keep_turn(worker))
    }

    pub(crate) fn can_prove(&self) -> bool {
        self.prover.is_some() && self.proof != Proof::Exhausted
    }

    /// Whether the approximator may still shorten the best solution.
    pub(crate) fn can_shorten(&self) -> bool {
        self.approximator.is_some() && (Best::Fresh..Best::Settled).contains(&self.best)
    }

    /// A length that needs no search: the best solution's, or the first past the limit.
    fn upper(&self) -> u32 {
        self.length().unwrap_or(self.limit.saturating_add(1))
    }

    /// The bounds that are still to be searched, to prove the best solution.
    pub(crate) fn bounds_left(&self) -> u32 {
        let gap = self.upper().saturating_sub(self.lower_bound);
        if self.prover.as_ref().is_some_and(|prover| prover.stride() == 2) { gap.div_ceil(2) } else { gap }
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
            // Setting up a board takes about so many nodes' time.
            budget.spend(8 * self.puzzle.cells());
            self.charge(budget);
            return Ok(());
        }
        let upper = self.upper();
        let prover = self.prover.as_mut().ok_or(Error::Internal)?;
        let step = prover.run(upper, budget)?;
        self.lower_bound = self.lower_bound.max(prover.lower_bound());
        self.charge(budget);
        match step {
            Step::Deepened if A::CAN_EXIST => self.schedule.note_iteration(),
            Step::Paused | Step::Deepened => {}
            Step::Found => self.accept()?,
            Step::Exhausted => self.proof = Proof::Exhausted,
        }
        Ok(())
    }

    /// Takes the prover's solution, after a replay.
    pub(in crate::solver) fn accept(&mut self) -> Result<(), Error> {
        let (prover, upper) = (self.prover.as_ref().ok_or(Error::Internal)?, self.upper());
        (self.best, self.first, self.lower_bound) = (Best::Overflowed, 0, self.lower_bound.max(prover.lower_bound()));
        self.solution.truncate(0);
        prover.write(&mut self.solution);
        if !self.solution.fits() {
            return Err(Error::MemoryTooSmall);
        }
        let board = self.scratch.span_mut(0..self.puzzle.cells());
        match Replay::whole((&self.puzzle, self.metric), self.homes, board, self.solution.moves()) {
            Ok(checked) if checked.length <= upper => self.adopt(checked),
            _ => self.fail(),
        }
    }

    fn adopt(&mut self, checked: Checked) -> Result<(), Error> {
        self.solution.truncate(self.first + checked.moves);
        (self.best, self.length) = (Best::Fresh, checked.length);
        self.check_bounds()
    }

    fn approximate(&mut self, budget: &mut Budget) -> Result<(), Error> {
        let worked = self.step_approximator(budget);
        self.charge(budget);
        worked
    }

    fn step_approximator(&mut self, budget: &mut Budget) -> Result<(), Error> {
        let (rules, board) = ((&self.puzzle, self.metric), self.scratch.span_mut(0..self.puzzle.cells()));
        if self.best == Best::Unchecked {
            let best = self.solution.moves().get(self.first..).ok_or(Error::Internal)?;
            return self.replay.run(rules, board, best, budget)?.map_or(Ok(()), |checked| self.adopt(checked));
        }
        let approximator = self.approximator.as_mut().ok_or(Error::Internal)?;
        match self.best {
            Best::Nothing => {
                self.solution.truncate(0);
                approximator.start_first(self.homes);
                (self.best, self.first) = (Best::Unfinished, 0);
            }
            Best::Unfinished if approximator.run_first(budget, &mut self.solution)? == Progress::Paused => {}
            Best::Unfinished if self.solution.fits() => {
                (self.best, self.replay) = (Best::Unchecked, Replay::start(rules.0, self.homes, board));
            }
            Best::Unfinished => {
                self.best = Best::Overflowed;
                return Err(Error::MemoryTooSmall);
            }
            Best::Fresh => {
                approximator.start_shorter(self.homes, self.variation);
                self.best = Best::Improving;
            }
            Best::Improving => {
                match approximator.run_shorter(budget, self.solution.moves().span(self.first..self.solution.len()))? {
                    Effort::Paused => {}
                    Effort::Drafted => {
                        (self.best, self.replay) = (Best::Challenged, Replay::start(rules.0, self.homes, board))
                    }
                    Effort::Exhausted => self.best = Best::Settled,
                }
            }
            Best::Challenged => {
                let Some(checked) = self.replay.run(rules, board, approximator.draft(), budget)? else { return Ok(()) };
                self.best = Best::Improving;
                if checked.length < self.length {
                    self.solution.set(approximator.draft().span(0..checked.moves));
                    if !self.solution.fits() {
                        return Err(Error::Internal);
                    }
                    (self.first, self.length) = (0, checked.length);
                    // A partial goal was reached before the draft's end, so the best is not quite the draft.
                    if checked.moves < approximator.draft().len() {
                        self.best = Best::Fresh;
                    }
                }
            }
            Best::Unchecked | Best::Overflowed | Best::Settled => return Err(Error::Internal),
        }
        Ok(())
    }
}
