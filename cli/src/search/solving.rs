//! Divides one board's time between the solver, a proof on every idle core, and larger tables.
//!
//! The solver shares its own nodes between shortening and proving, but knows of neither the deadline nor other
//! cores. So where a long proof can end in time, it is run here as work items, and the solver only gets a few turns.

use super::proof::{Finding, Proof};
use super::{Cost, Job, OwnedSolver, Status};
use crate::clock::Clock;
use crate::exit::Result;
use crate::progress;
use crate::tables::{Ladder, Prospect, Tables};
use std::time::{Duration, Instant};
use taquin_core::{Error, Metric, Move, Outcome, SolverOptions, WALL};

/// The solver's nodes before a proof takes over. Fewer gain nothing from other cores.
const LEAD_IN: u64 = 300_000;

/// Without other cores, a proof only saves the solver's turns at shortening, which matter later.
const LONE_LEAD_IN: u64 = 5_000_000;

/// A thread's least nodes between two stops of the whole crew.
const SHIFT: u64 = 1_500_000;

/// About how much more each bound costs than the one before.
const GROWTH: f64 = 6.0;

/// While a proof runs, the solver gets one second in so many, to have a good answer if it is cut short.
const SOLVER_SHARE: u32 = 40;

/// A table makes the search about as many times faster as it has multiples of this size.
const BYTES_PER_SPEEDUP: f64 = 16_384.0;

/// About how large a table a second can build.
const BYTES_PER_SECOND: f64 = 4e6;

/// Any board of so few open cells is within reach of a small table.
const SMALL_PUZZLE: usize = 16;

pub(super) struct Solving<'a> {
    job: &'a Job<'a>,
    clock: Clock,
    tables: &'a Tables,
    ladder: &'a Ladder,
    options: SolverOptions,
    kept: &'a mut Vec<Move>,
    /// Whether the best solution is `kept`, and not the solver's.
    pub(super) is_kept: bool,
    pub(super) length: Option<u32>,
    pub(super) lower_bound: u32,
    pub(super) cost: Cost,
    pub(super) uncredited: Cost,
    /// What the solver and the proof have spent with the present table.
    by_solver: Cost,
    by_proof: Cost,
    proof: Option<Proof>,
    can_split: bool,
}

impl<'a> Solving<'a> {
    pub(super) fn new(
        job: &'a Job,
        clock: Clock,
        tables: &'a Tables,
        ladder: &'a Ladder,
        options: SolverOptions,
        kept: &'a mut Vec<Move>,
    ) -> Self {
        let nothing = Cost::default();
        Self {
            job,
            clock,
            tables,
            ladder,
            options,
            kept,
            is_kept: false,
            length: None,
            lower_bound: 0,
            cost: nothing,
            uncredited: nothing,
            by_solver: nothing,
            by_proof: nothing,
            proof: None,
            can_split: options.metric == Metric::Single,
        }
    }

    /// Works until the board is settled or its time is up. `slot` then has the solver that holds the best solution.
    pub(super) fn run(&mut self, slot: &mut Option<OwnedSolver>) -> Result<Status> {
        let mut solver = match slot.take() {
            Some(solver) if solver.is_on(self.ladder) => solver,
            old => OwnedSolver::on(self.ladder, self.options, self.tables.crew.threads(), old)?,
        };
        let mut since = Instant::now();
        solver.with(|solver| solver.start(&self.job.board.cells))?;
        let mut has_deepened = false;
        let status = loop {
            let bound = self.lower_bound;
            let outcome = if self.should_prove(has_deepened) {
                self.prove(&mut solver)?
            } else {
                self.take_turn(&mut solver, since)?
            };
            has_deepened = self.lower_bound > bound;
            if let Some(status) = self.verdict(outcome) {
                break status;
            }
            progress::show(|| self.describe());
            self.credit();
            let capacity = solver.get().needed_capacity().map(|moves| moves + moves / 4);
            if capacity.is_some() || (!solver.is_on(self.ladder) && self.gains_from(self.ladder.table_length())) {
                solver = self.replace(solver, capacity)?;
            }
            since = Instant::now();
        };
        *slot = Some(solver);
        Ok(status)
    }

    fn verdict(&mut self, outcome: Outcome) -> Option<Status> {
        match self.length {
            _ if outcome == Outcome::Unsolvable => Some(Status::Unsolvable),
            Some(length) if length <= self.lower_bound => {
                self.lower_bound = length;
                Some(Status::Solved)
            }
            _ if self.options.move_limit.is_some_and(|limit| limit < self.lower_bound) => Some(Status::OverLimit),
            _ if outcome == Outcome::Paused && !self.clock.is_over() => None,
            Some(_) => Some(Status::Solved),
            None => Some(Status::Timeout),
        }
    }

    fn take_turn(&mut self, solver: &mut OwnedSolver, since: Instant) -> Result<Outcome> {
        let before = solver.get().nodes();
        let outcome = match solver.with(|solver| solver.run(self.clock.slice())) {
            // Walls have made a solution longer than usual, and the solver will be replaced by a larger one.
            Err(Error::MemoryTooSmall) => Outcome::Paused,
            outcome => outcome?,
        };
        let solver = solver.get();
        let spent = Cost { nodes: solver.nodes() - before, time: since.elapsed() };
        self.by_solver.add(spent);
        self.charge(spent);
        self.lower_bound = self.lower_bound.max(solver.lower_bound());
        if let Some(length) = solver.length().filter(|&length| self.length.is_none_or(|best| length <= best)) {
            (self.length, self.is_kept) = (Some(length), false);
        }
        Ok(outcome)
    }

    /// A proof starts the present bound afresh, so it is best begun when that has just risen.
    fn should_prove(&self, has_deepened: bool) -> bool {
        let lead_in = if self.tables.crew.at_hand() > 1 { LEAD_IN } else { LONE_LEAD_IN };
        self.can_split
            && (self.proof.is_some()
                || self.by_solver.nodes >= if has_deepened { lead_in } else { lead_in * GROWTH as u64 })
            && self.by_proof.time <= self.by_solver.time * SOLVER_SHARE
            && self.forecast() <= 4.0 * self.clock.left().as_secs_f64()
    }

    fn prove(&mut self, solver: &mut OwnedSolver) -> Result<Outcome> {
        let since = Instant::now();
        let so_far = self.by_solver.nodes + self.by_proof.nodes;
        let (threads, status) = (self.tables.crew.threads(), self.describe());
        let proof = match self.proof.take().filter(|proof| proof.bound() == self.lower_bound) {
            Some(proof) => self.proof.insert(proof),
            None => self.proof.insert(Proof::new(self.lower_bound, so_far, threads)),
        };
        // Between shifts come the solver's turns, new tables and newly idle cores.
        let most = Some(self.ladder.nodes_until_due()).filter(|&nodes| nodes > 0).unwrap_or(u64::MAX);
        let quota = (so_far / 4).min(most).max(SHIFT * threads as u64);
        let (finding, nodes) =
            proof.work(&self.job.board.cells, self.ladder, &self.tables.crew, self.clock, quota, &status);
        let spent = Cost { nodes, time: since.elapsed() };
        self.by_proof.add(spent);
        self.charge(spent);
        match finding {
            Ok(Finding::Nothing) => {}
            // A single-tile move changes the parity of the distance.
            Ok(Finding::NoSolution) => self.lower_bound += 2,
            Ok(Finding::Solution(moves)) => {
                (self.length, self.is_kept) = (Some(moves.len() as u32), true);
                *self.kept = moves;
            }
            // The board has too many blanks or moves for work items, or there is no memory for another solver.
            Err(_) => self.can_split = false,
        }
        solver.with(|solver| solver.raise_lower_bound(self.lower_bound))?;
        Ok(Outcome::Paused)
    }

    fn charge(&mut self, spent: Cost) {
        self.cost.add(spent);
        self.uncredited.add(spent);
    }

    fn credit(&mut self) {
        let nodes = std::mem::take(&mut self.uncredited).nodes;
        let gains_from = |size| self.gains_from(size);
        let prospect = Prospect { clock: self.clock, pace: self.by_solver.pace(), gains_from: Some(&gains_from) };
        self.ladder.credit(nodes, self.tables, &prospect);
    }

    /// Moves to a solver with the ladder's table or a larger capacity, and keeps what is known.
    fn replace(&mut self, old: OwnedSolver, capacity: Option<usize>) -> Result<OwnedSolver> {
        if self.length.is_some() && !std::mem::replace(&mut self.is_kept, true) {
            old.moves().clone_into(self.kept);
        }
        let mut options = old.options();
        options.capacity = capacity.or(options.capacity);
        let mut solver = OwnedSolver::on(self.ladder, options, self.tables.crew.threads(), Some(old))?;
        solver.with(|solver| {
            solver.start(&self.job.board.cells).and_then(|()| solver.raise_lower_bound(self.lower_bound))
        })?;
        (self.by_solver, self.by_proof) = Default::default();
        Ok(solver)
    }

    /// About the seconds that the bounds between the present one and the best solution would take.
    fn forecast(&self) -> f64 {
        let over_limit = self.options.move_limit.map(|limit| limit.saturating_add(1));
        let gap = self.length.or(over_limit).unwrap_or(u32::MAX).saturating_sub(self.lower_bound);
        let later_bounds = gap.div_ceil(2).saturating_sub(1).min(20);
        // Where a proof is far off, the solver has put most of its time into shortening.
        let searched = self.by_proof.time + self.by_solver.time / 8;
        searched.as_secs_f64() * (GROWTH.powi(later_bounds as i32) - 1.0)
    }

    /// Whether this table, or one that it leads to, could bring a proof in time. If not, shortening needs that time.
    fn gains_from(&self, size: usize) -> bool {
        let left = self.clock.left().min(Duration::from_secs(1 << 40)).as_secs_f64();
        let speedup = (size as f64).max(left * BYTES_PER_SECOND) / BYTES_PER_SPEEDUP;
        self.job.board.cells.iter().filter(|&&label| label != WALL).count() <= SMALL_PUZZLE
            || 8.0 * self.forecast() <= left * speedup
    }

    fn describe(&self) -> String {
        let best = self.length.map_or(String::new(), |length| format!(", and {length} will do"));
        format!("{}: at least {} moves{best}", (self.job.place)(), self.lower_bound)
    }
}
