//! Answers one board within its time.

mod explore;
mod proof;
mod solver;
mod solving;

pub use explore::Explorer;

use crate::clock::Clock;
use crate::exit::Result;
use crate::puzzle::{Board, OwnedPuzzle};
use crate::tables::{Ladder, Prospect, Tables};
use solver::OwnedSolver;
use solving::Solving;
use std::sync::Arc;
use std::time::Duration;
use taquin_core::{Goal, Move, Outcome, Solver, SolverOptions};

/// Quick boards tell the ladder, which all threads share, only of so many nodes at a time.
const CREDIT_STEP: u64 = 1 << 15;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Solved,
    Unsolvable,
    OverLimit,
    Timeout,
}

/// What is asked of a board beside one solution.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    Solution,
    AllSolutions,
    Hint,
}

/// All that was found out about a board.
pub struct Answer<'a> {
    pub status: Status,
    /// In the metric.
    pub length: Option<u32>,
    pub lower_bound: u32,
    /// The best solution, a tile at a time.
    pub moves: &'a [Move],
    /// Every shortest solution, or every best first move, if that was asked.
    pub list: Option<List>,
    /// The named goals that an unsolvable board can reach.
    pub reachable: Vec<Goal>,
    pub cost: Cost,
}

impl Answer<'_> {
    pub fn is_optimal(&self) -> bool {
        self.length == Some(self.lower_bound)
    }
}

#[derive(Default)]
pub struct List {
    pub entries: Vec<Vec<Move>>,
    pub is_complete: bool,
}

/// The search spent on a board, without loading and building tables.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub nodes: u64,
    pub time: Duration,
}

impl Cost {
    fn add(&mut self, other: Self) {
        (self.nodes, self.time) = (self.nodes + other.nodes, self.time + other.time);
    }

    /// The seconds that a node takes.
    fn pace(self) -> f64 {
        (self.time.as_secs_f64() / self.nodes.max(1) as f64).clamp(5e-9, 5e-8)
    }
}

/// One thread's solver, which it keeps from board to board for as long as the puzzle and the table stay the same.
pub struct Searcher<'a> {
    tables: &'a Tables,
    options: SolverOptions,
    ladder: Option<Arc<Ladder>>,
    solver: Option<OwnedSolver>,
    /// The best solution, if the solver does not hold it.
    kept: Vec<Move>,
    uncredited: Cost,
}

impl<'a> Searcher<'a> {
    pub fn new(tables: &'a Tables, options: SolverOptions) -> Self {
        Self { tables, options, ladder: None, solver: None, kept: Vec::new(), uncredited: Cost::default() }
    }

    /// Answers a board. If `more_to_come`, time that it does not need may go into a table for the later ones.
    pub fn answer(&mut self, job: &Job, clock: Clock, more_to_come: bool) -> Result<Answer<'_>> {
        let ladder = match self.ladder.take().filter(|ladder| ladder.puzzle.has_goal(job.goal)) {
            Some(ladder) => ladder,
            None => {
                self.uncredited = Cost::default();
                self.tables.ladder(job.goal)?
            }
        };
        let ladder = &*self.ladder.insert(ladder);
        let mut solving = Solving::new(job, clock, self.tables, ladder, self.options, &mut self.kept);
        let status = solving.run(&mut self.solver)?;
        let (length, lower_bound, mut cost, is_kept) =
            (solving.length, solving.lower_bound, solving.cost, solving.is_kept);
        self.uncredited.add(solving.uncredited);
        if self.uncredited.nodes >= CREDIT_STEP && more_to_come {
            let spent = std::mem::take(&mut self.uncredited);
            // A list needs the rest of the time.
            let clock = if job.question == Question::Solution { clock } else { Clock::start(Duration::ZERO) };
            ladder.credit(spent.nodes, self.tables, &Prospect { clock, pace: spent.pace(), gains_from: None });
        }
        let moves = match &self.solver {
            _ if length.is_none() => &[],
            Some(solver) if !is_kept => solver.moves(),
            _ => &self.kept[..],
        };
        let mut explorer = Explorer::new(self.tables, ladder, self.options, clock);
        let list = match job.question {
            Question::Solution => None,
            _ if status != Status::Solved => Some(List { is_complete: status != Status::Timeout, ..List::default() }),
            _ if length != Some(lower_bound) => Some(List::default()),
            Question::AllSolutions => Some(explorer.all_solutions(&job.board.cells)?),
            Question::Hint => Some(explorer.best_moves(&job.board.cells)?),
        };
        cost.add(explorer.cost);
        let reachable = if status == Status::Unsolvable { reachable_goals(job.board, job.goal) } else { Vec::new() };
        Ok(Answer { status, length, lower_bound, moves, list, reachable, cost })
    }
}

/// A board to answer.
pub struct Job<'a> {
    pub board: &'a Board,
    pub goal: &'a Board,
    pub question: Question,
    /// Names the board in the line of progress.
    pub place: &'a dyn Fn() -> String,
}

fn reachable_goals(board: &Board, tried: &Board) -> Vec<Goal> {
    let mut options = SolverOptions::default();
    (options.shortest_only, options.move_limit, options.capacity) = (true, Some(0), Some(0));
    let reaches = |goal: &Board| -> Result<bool> {
        let puzzle = OwnedPuzzle::of(goal)?;
        let mut memory = vec![0; Solver::min_size(puzzle.get(), None, &options)?];
        let mut solver = Solver::new(&mut memory, puzzle.get(), None, &options)?;
        solver.start(&board.cells)?;
        Ok(solver.run(0)? != Outcome::Unsolvable)
    };
    let named = [Goal::BlankLast, Goal::BlankFirst, Goal::BlankEnds, Goal::Snail].into_iter();
    named
        .filter(|&name| {
            board.arranged(name).is_ok_and(|goal| goal.cells != tried.cells && reaches(&goal).unwrap_or(false))
        })
        .collect()
}
