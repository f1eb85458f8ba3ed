//! One board, with the solver that is laid out for its puzzle.

use super::bridge;
use super::job::{Job, Limits, Split};
use super::problem::{Change, Problem};
use super::work::{Known, Purpose, Task, Work};
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::explore::Reply;
use crate::puzzle::grid::{Label, Metric};
use crate::puzzle::slides;
use crate::schedule::building::{Earnings, Funds, Pace, ProofForecast, Turn};
use crate::schedule::solver::Aim;
use crate::search::work::fingerprint;
use crate::solver::EXACT_PERMILLE;

pub(super) struct Session<'a> {
    pub(super) problem: Problem<'a>,
    pub(super) work: Work<'a>,
    pub(super) job: Job,
}

impl Session<'_> {
    /// Takes the next board of the same grid, and starts on it unless it needs another layout.
    pub(super) fn restart(&mut self, board: &[Label], goal: Option<&[Label]>, limits: Limits) -> Result<Change, Error> {
        let is_reusable = self.work.question().is_none() && !self.job.needs_items;
        self.job = self.job.next(limits);
        // Most boards are of the last one's puzzle, which its solver finds out by itself.
        if is_reusable && self.problem.has_goal(goal) {
            self.problem.set_board(board)?;
            let is_started = self.resume(Known::default(), Purpose::Solve).is_ok();
            // Another of a partial goal's solved boards may be within this one's reach.
            if is_started && (self.work.solver.bounds.is_solvable() || !self.problem.is_partial()) {
                return Ok(Change::None);
            }
        }
        if self.problem.set(board, goal)? == Change::Puzzle || !is_reusable {
            return Ok(Change::Puzzle);
        }
        self.resume(Known::default(), Purpose::Solve).map(|()| Change::None)
    }

    /// Starts the work on the problem's board, with what is known of it.
    pub(super) fn resume(&mut self, known: Known, purpose: Purpose) -> Result<(), Error> {
        self.job.turns.end();
        self.job.split = Split::None;
        self.work.resume(self.problem.board, self.job.limits.moves, known, purpose)
    }

    /// Makes the moves that lead to `board`, if it is only a few away, and tells whether it was.
    pub(super) fn follow(&mut self, board: &[Label]) -> Result<bool, Error> {
        self.job.renew();
        let (metric, solver) = (self.work.spec.metric, &mut self.work.solver);
        let Problem { grid, given_board, bridge: memory, .. } = &mut self.problem;
        let way = solver.bounds.moves().unwrap_or_default();
        let Some(mut steps) = bridge::find(memory, *grid, metric, given_board, board, way) else { return Ok(false) };
        while let Some(slide) = slides::first_slide(metric, steps.iter().copied()) {
            if solver.play(slide).is_err() {
                return Ok(false);
            }
            steps = steps.get(grid.manhattan(slide.source, slide.target).max(1)..).unwrap_or_default();
        }
        solver.bounds.copy_board(self.problem.board);
        // That renews the estimate.
        solver.wake_prover();
        Ok(self.problem.take_given_board(board))
    }

    /// Works on the task for the whole of `budget`, or until it has an answer.
    pub(super) fn search(&mut self, budget: &mut Budget) -> Result<Reply, Error> {
        self.work.solver.within_permille = self.job.within_permille();
        let reply = self.work.run(budget);
        self.job.turns.charge(Turn::Search, budget.used());
        reply
    }

    /// Starts the next turn, and tells the solver what the caller is waiting for.
    pub(super) fn next_turn(&mut self, pace: Pace, funds: &Funds) {
        let Work { solver, spec, task, .. } = &mut self.work;
        let wants_solution = !spec.shortest_only && matches!(task, Task::Solve);
        let lacks_solution = wants_solution && solver.bounds.length().is_none() && !solver.can_shorten();
        if self.job.turns.next(pace, funds, lacks_solution) {
            solver.schedule.hurry();
        }
        solver.schedule.horizon = funds.horizon.unwrap_or(0);
        solver.schedule.aim = match self.job.within_permille() {
            _ if self.job.is_game => Aim::Hints,
            ..=EXACT_PERMILLE => Aim::Proof,
            _ => Aim::Ratio,
        };
    }

    /// The nodes of this board that count towards its puzzle's next table, which may have `most_bytes`.
    pub(super) fn earnings(&self, most_bytes: usize) -> Earnings {
        let Work { solver, spec, task, reads_tables, .. } = &self.work;
        let searched = self.job.turns.search_nodes;
        if !reads_tables || searched == 0 {
            return Earnings::default();
        }
        if self.job.is_settled || !matches!(task, Task::Solve) {
            return Earnings::all(searched);
        }
        if !solver.can_prove() {
            return Earnings::default();
        }
        // Without a solution to fall back on, there is nothing else to spend the time on.
        let iterations = solver.iterations_left().saturating_sub(1);
        let proof = ProofForecast {
            open_cells: spec.puzzle.open_cells(),
            searched,
            next_iteration: solver.schedule.forecast(1),
            whole_proof: if spec.shortest_only { 0 } else { solver.schedule.forecast(iterations) },
            most_bytes,
        };
        Earnings::of_proof(&proof, self.job.horizon(), self.job.is_game)
    }

    /// Takes in what the threads have searched since the last split.
    pub(super) fn gather(&mut self) -> Result<(), Error> {
        self.work.solver.within_permille = self.job.within_permille();
        let nodes = self.work.team.gather(&mut self.work.solver)?;
        self.job.turns.charge(Turn::Search, nodes);
        self.note_mark();
        Ok(())
    }

    /// Notes how far the threads are with the board's own proof.
    pub(super) fn note_mark(&mut self) {
        if let Task::Solve = self.work.task {
            self.job.mark = self.work.team.mark().or(self.job.mark);
        }
    }

    /// Ties the caller's work items to the board, the goal and the metric.
    pub(super) fn item_fingerprint(&self) -> u64 {
        self.fingerprint_of(self.problem.given_goal, self.problem.given_board)
    }

    pub(super) fn fingerprint_of(&self, goal: &[Label], board: &[Label]) -> u64 {
        let is_multi = self.work.spec.metric == Metric::Multi;
        let seed = self.problem.grid.width() as u64 | u64::from(is_multi) << u16::BITS;
        fingerprint(seed, goal.iter().chain(board).copied())
    }
}
