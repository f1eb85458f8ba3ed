//! The resumable solver: it makes some solution, shortens it, and raises the lower bound until the two meet.

mod each;
mod items;
mod options;
mod parts;
mod schedule;
mod stack;
#[cfg(test)]
mod tests;

pub use options::{Outcome, SolverOptions};
pub(crate) use parts::Request;
pub use stack::{SOLVE_MAX_CELLS, SOLVE_MAX_MOVES, SolveOptions, solve};

use crate::approximate::improve::Effort;
use crate::base::budget::{Budget, Progress};
use crate::base::cpu::Cpu;
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Label, Move};
use crate::puzzle::replay::Replay;
use crate::puzzle::solvability::is_solvable;
use crate::search::deepening::Step;
use crate::search::round::Round;
use crate::table::Table;
use core::ops::RangeInclusive;
use parts::Parts;
use schedule::{Schedule, Worker};

#[derive(Clone, Copy)]
enum Phase {
    Idle,
    Unsolvable,
    Solving,
    /// Searching a work item, unless it has turned out empty.
    Item(Option<Round>),
}

/// What the buffer of moves holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Best {
    Nothing,
    Unfinished,
    /// A first solution, which is being replayed.
    Unchecked,
    /// The count of a solution that did not fit.
    Overflowed,
    Improving,
    /// A solution, while the improver's draft is being replayed.
    Challenged,
    /// A solution that only the search can better.
    Settled,
}

/// Solves one board after another, in the caller's memory and a slice of work at a time.
///
/// ```
/// use taquin_core::{SolverOptions, Outcome, Puzzle, Solver};
///
/// let mut memory = vec![0; Puzzle::size(3, 3)?];
/// let puzzle = Puzzle::new(&mut memory, 3, 3, &[1, 2, 3, 4, 5, 6, 7, 8, 0])?;
/// let options = SolverOptions::default();
/// let mut memory = vec![0; Solver::size(puzzle, None, &options)?];
/// let mut solver = Solver::new(&mut memory, puzzle, None, &options)?;
/// solver.start(&[8, 6, 7, 2, 5, 4, 3, 0, 1])?;
/// while solver.run(10_000)? == Outcome::Paused {}
/// assert_eq!(solver.length(), Some(31));
/// # Ok::<(), taquin_core::Error>(())
/// ```
pub struct Solver<'a> {
    request: Request<'a>,
    parts: Parts<'a>,
    phase: Phase,
    best: Best,
    /// In the metric, as the replay counted it.
    length: u32,
    replay: Replay,
    schedule: Schedule,
    /// The options' move limit, or a tighter one for this board.
    limit: u32,
    nodes: u64,
}

impl<'a> Solver<'a> {
    /// The bytes of memory for full speed. The solver touches only as much of it as a board needs.
    pub fn size(puzzle: Puzzle, table: Option<Table>, options: &SolverOptions) -> Result<usize, Error> {
        Ok(Request::new(puzzle, table, options)?.size(true))
    }

    /// The least memory that works. With less than [`size`](Self::size), the search may be slower, and solutions
    /// that are not yet proved may be longer.
    pub fn min_size(puzzle: Puzzle, table: Option<Table>, options: &SolverOptions) -> Result<usize, Error> {
        Ok(Request::new(puzzle, table, options)?.size(false))
    }

    /// Makes a solver that adapts to `memory`.
    #[inline(always)]
    pub fn new(
        memory: &'a mut [u8],
        puzzle: Puzzle<'a>,
        table: Option<Table<'a>>,
        options: &SolverOptions,
    ) -> Result<Self, Error> {
        Self::on(memory, Request::new(puzzle, table, options)?, Cpu::detect)
    }

    // A solver is large for a microcontroller's stack, and each call that returns one would make a copy.
    #[inline(always)]
    pub(crate) fn on(memory: &'a mut [u8], request: Request<'a>, cpu: fn() -> Cpu) -> Result<Self, Error> {
        let parts = request.place(memory, cpu)?;
        Ok(Self {
            request,
            parts,
            phase: Phase::Idle,
            best: Best::Nothing,
            length: 0,
            replay: Replay::default(),
            schedule: Schedule::default(),
            limit: 0,
            nodes: 0,
        })
    }

    /// The solver's puzzle.
    pub fn puzzle(&self) -> Puzzle<'a> {
        self.request.puzzle
    }

    /// Drops the last board and takes this one. It decides solvability and a first lower bound, without search.
    pub fn start(&mut self, board: &[Label]) -> Result<(), Error> {
        let (Request { puzzle, table, options }, Parts { homes, scratch, search, .. }) =
            (&self.request, &mut self.parts);
        (self.phase, self.best, self.nodes) = (Phase::Idle, Best::Nothing, 0);
        puzzle.find_homes(board, homes, scratch.span_mut(0..puzzle.cells()))?;
        self.phase = Phase::Unsolvable;
        if is_solvable(puzzle, homes, scratch) {
            search.start(homes);
            self.schedule = Schedule::new(options.shortest_only, table.is_some());
            (self.phase, self.limit) = (Phase::Solving, options.move_limit.unwrap_or(u32::MAX));
        }
        Ok(())
    }

    /// Starts on whether a board, known to need at least the first of `moves`, can do with the last.
    pub(crate) fn ask(&mut self, board: &[Label], moves: RangeInclusive<u32>) -> Result<(), Error> {
        self.start(board)?;
        self.limit = *moves.end();
        self.raise_lower_bound(*moves.start())
    }

    /// Takes the caller's word that no solution is shorter than `moves`, and goes on with the whole search from there.
    ///
    /// That may be known from work items, or from another solver. If it is untrue, so may be what is then "proved".
    pub fn raise_lower_bound(&mut self, moves: u32) -> Result<(), Error> {
        match self.phase {
            Phase::Idle => return Err(Error::WrongState),
            Phase::Unsolvable => {}
            Phase::Solving if moves <= self.lower_bound() => {}
            Phase::Solving | Phase::Item(_) => {
                self.parts.search.deepening.raise(moves);
                self.phase = Phase::Solving;
            }
        }
        Ok(())
    }

    /// Works for about `node_budget` nodes. However the work is sliced, it gives the same moves.
    ///
    /// [`Error::MemoryTooSmall`] means that a solution did not fit: [`needed_capacity`](Self::needed_capacity) says
    /// what would. The search for a shorter one goes on if this is called again.
    pub fn run(&mut self, node_budget: u64) -> Result<Outcome, Error> {
        let mut budget = Budget::new(node_budget);
        let outcome = match self.phase {
            Phase::Idle => Err(Error::WrongState),
            Phase::Unsolvable => Ok(Outcome::Unsolvable),
            Phase::Solving => self.take_turns(&mut budget),
            Phase::Item(round) => self.search_item(round, &mut budget),
        };
        self.nodes += budget.used();
        outcome
    }

    /// No solution is shorter than this. It is zero for a board that has none.
    pub fn lower_bound(&self) -> u32 {
        if matches!(self.phase, Phase::Idle | Phase::Unsolvable) { 0 } else { self.parts.search.deepening.bound }
    }

    /// The length of the best solution so far, in the metric.
    pub fn length(&self) -> Option<u32> {
        let is_known = matches!(self.best, Best::Improving | Best::Challenged | Best::Settled);
        Some(self.length).filter(|&length| is_known && length <= self.limit)
    }

    /// The best solution so far, always a tile at a time.
    pub fn moves(&self) -> Option<&[Move]> {
        self.length().map(|_| self.parts.best.moves())
    }

    /// The [`SolverOptions::capacity`] that would hold the solution that did not fit, if one did not.
    pub fn needed_capacity(&self) -> Option<usize> {
        (self.best == Best::Overflowed).then(|| self.parts.best.len())
    }

    /// The nodes generated for this board, with other work counted at about the same cost.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    fn take_turns(&mut self, budget: &mut Budget) -> Result<Outcome, Error> {
        loop {
            let lower = self.lower_bound();
            let upper = self.length();
            if upper.is_some_and(|upper| upper <= lower) {
                return Ok(Outcome::Solved);
            }
            if lower > self.limit {
                return Ok(Outcome::OverLimit);
            }
            let can_search = lower <= self.parts.depth;
            if self.schedule.left == 0 || (self.schedule.worker == Worker::Search && !can_search) {
                let Some(worker) = self.next_worker(can_search, upper) else { return Ok(Outcome::GaveUp) };
                self.schedule.give_turn(worker);
            }
            if budget.is_spent() {
                return Ok(Outcome::Paused);
            }
            let mut turn = Budget::new(budget.left().min(self.schedule.left));
            let worked = self.work(&mut turn);
            budget.spend_many(turn.used());
            worked?;
        }
    }

    fn next_worker(&self, can_search: bool, upper: Option<u32>) -> Option<Worker> {
        let deepening = &self.parts.search.deepening;
        match self.best {
            Best::Nothing | Best::Unfinished | Best::Unchecked if self.parts.approximate.is_some() => {
                Some(Worker::Construct)
            }
            Best::Improving if can_search => {
                let gap = upper.unwrap_or(self.limit.saturating_add(1)).saturating_sub(deepening.bound);
                Some(self.schedule.favourite(if deepening.stride() == 2 { gap.div_ceil(2) } else { gap }))
            }
            Best::Improving | Best::Challenged => Some(Worker::Improve),
            _ => can_search.then_some(Worker::Search),
        }
    }

    /// Gives the worker whose turn it is the budget, and ends the turn if its job is done.
    fn work(&mut self, budget: &mut Budget) -> Result<(), Error> {
        let Parts { homes, scratch, best, search, approximate, .. } = &mut self.parts;
        let (Some((constructor, improver)), Worker::Construct | Worker::Improve) = (approximate, self.schedule.worker)
        else {
            let step = search.run(budget);
            self.schedule.charge(budget.used());
            if step == Step::Deepened {
                self.schedule.note_iteration();
            }
            return if step == Step::Found { self.accept() } else { Ok(()) };
        };
        let (puzzle, metric) = (&self.request.puzzle, self.request.options.metric);
        let board = scratch.span_mut(0..puzzle.cells());
        if self.best == Best::Nothing {
            best.truncate(0);
            constructor.start(homes);
            self.best = Best::Unfinished;
        }
        match self.best {
            Best::Unfinished if constructor.run(budget, best)? == Progress::Paused => {}
            Best::Unfinished if best.fits() => {
                (self.best, self.replay) = (Best::Unchecked, Replay::start(puzzle, homes, board));
            }
            Best::Unfinished => (self.best, self.schedule.left) = (Best::Overflowed, 0),
            Best::Unchecked => {
                if let Some(length) = self.replay.run((puzzle, metric), board, best.moves(), budget)? {
                    improver.start(homes, 0);
                    (self.best, self.length, self.schedule.left) = (Best::Improving, length, 0);
                }
            }
            Best::Challenged => {
                if let Some(length) = self.replay.run((puzzle, metric), board, improver.draft(), budget)? {
                    if length < self.length {
                        best.set(improver.draft());
                    }
                    (self.best, self.length) = (Best::Improving, length.min(self.length));
                }
            }
            _ => match improver.run(budget, best.moves())? {
                Effort::Paused => {}
                Effort::Drafted => (self.best, self.replay) = (Best::Challenged, Replay::start(puzzle, homes, board)),
                Effort::Exhausted => (self.best, self.schedule.left) = (Best::Settled, 0),
            },
        }
        self.schedule.charge(budget.used());
        if self.best == Best::Overflowed { Err(Error::MemoryTooSmall) } else { Ok(()) }
    }

    fn search_item(&mut self, round: Option<Round>, budget: &mut Budget) -> Result<Outcome, Error> {
        match round.map_or(Some(false), |round| self.parts.search.run_item(round, budget)) {
            None => Ok(Outcome::Paused),
            Some(true) => {
                self.phase = Phase::Solving;
                self.accept().map(|()| Outcome::Solved)
            }
            Some(false) => {
                self.phase = Phase::Item(None);
                Ok(Outcome::OverLimit)
            }
        }
    }

    /// Takes the search's solution, after a replay: a damaged table can make the search stop anywhere.
    fn accept(&mut self) -> Result<(), Error> {
        let (puzzle, Parts { homes, scratch, best, search, .. }) = (&self.request.puzzle, &mut self.parts);
        search.write(best);
        if !best.fits() {
            self.best = Best::Overflowed;
            return Err(Error::MemoryTooSmall);
        }
        let (metric, board) = (self.request.options.metric, scratch.span_mut(0..puzzle.cells()));
        let mut replay = Replay::start(puzzle, homes, board);
        let Ok(Some(length)) = replay.run((puzzle, metric), board, best.moves(), &mut Budget::new(u64::MAX)) else {
            (self.phase, self.best) = (Phase::Idle, Best::Nothing);
            return Err(Error::TableDamaged);
        };
        (self.best, self.length, search.deepening.bound) = (Best::Settled, length, length);
        Ok(())
    }
}
