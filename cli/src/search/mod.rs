//! Answers one board within its time.

mod context;
mod searcher;

pub use searcher::Searcher;

use crate::checkpoint::CheckpointFile;
use crate::clock::Clock;
use crate::exit::Result;
use crate::puzzle::{Board, OwnedPuzzle};
use searcher::Search;
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::time::Duration;
use taquin_core::{Error, Goal, Move, Outcome, SolveOptions, Solver, SolverOptions};

/// The solutions of one board are listed up to so many moves in all.
const MOST_LISTED_MOVES: usize = 1 << 24;

/// A board to answer.
pub struct Job<'a> {
    pub board: &'a Board,
    pub goal: &'a Board,
    pub question: Question,
    pub limit: Option<u32>,
    /// A solution to shorten.
    pub given: Option<&'a [Move]>,
    /// The file that has the board's progress, and its number there.
    pub checkpoint: Option<(&'a CheckpointFile, u64)>,
    /// Whether it has a goal of its own among other boards, so that its puzzle may never come again.
    pub is_one_off: bool,
    /// Whether there are other boards.
    pub is_batch: bool,
    /// Names the board in the line of progress.
    pub place: &'a dyn Fn() -> String,
}

impl<'a> Job<'a> {
    /// A lone board, of which a solution is wanted.
    pub fn new(board: &'a Board, goal: &'a Board, place: &'a dyn Fn() -> String) -> Self {
        let (question, is_one_off, is_batch) = (Question::Solution, false, false);
        Self { board, goal, question, limit: None, given: None, checkpoint: None, is_one_off, is_batch, place }
    }

    fn options(&self) -> SolveOptions<'_> {
        let mut options = SolveOptions::default();
        (options.goal, options.move_limit) = (Some(&self.goal.cells[..]), self.limit);
        options
    }
}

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
    pub moves: Cow<'a, [Move]>,
    /// Every shortest solution, or the best first moves that are known, if that was asked.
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

pub struct List {
    /// The solutions, or one entry with all the first moves.
    pub entries: Vec<Vec<Move>>,
    pub is_complete: bool,
}

/// The search spent on a board, without loading and building tables.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub nodes: u64,
    pub time: Duration,
}

impl Searcher<'_> {
    pub fn answer<'s>(&'s mut self, job: &'s Job, clock: Clock) -> Result<Answer<'s>> {
        let mut search = self.start(job, clock)?;
        let outcome = search.run(|context, nodes| Ok(context.run(nodes)?))?;
        let (length, lower_bound) = (search.context.length(), search.context.lower_bound());
        let status = match outcome {
            _ if length.is_some() => Status::Solved,
            Outcome::Unsolvable => Status::Unsolvable,
            Outcome::OverLimit => Status::OverLimit,
            _ if search.context.needed_capacity().is_some() => return Err(Error::MemoryTooSmall.into()),
            _ => Status::Timeout,
        };
        let (moves, list, cost) = if job.question == Question::Solution {
            (Cow::Borrowed(search.context.moves().unwrap_or_default()), None, search.cost)
        } else {
            let moves = search.context.moves().unwrap_or_default().to_vec();
            let list = match job.question {
                _ if length.is_none() => List { entries: Vec::new(), is_complete: status != Status::Timeout },
                Question::Hint => best_moves(&mut search, job, outcome)?,
                _ if outcome != Outcome::Solved => List { entries: Vec::new(), is_complete: false },
                _ => all_solutions(&mut search)?,
            };
            (Cow::Owned(moves), Some(list), search.cost)
        };
        Ok(Answer { status, length, lower_bound, moves, list, reachable: Vec::new(), cost })
    }
}

fn all_solutions(search: &mut Search) -> Result<List> {
    let (mut entries, mut listed) = (Vec::new(), 0);
    let outcome = search.run(|context, nodes| match context.next_solution(nodes)? {
        (_, Some(_)) if listed > MOST_LISTED_MOVES => Ok(Outcome::GaveUp),
        (_, Some(moves)) => {
            listed += moves.len();
            entries.push(moves.to_vec());
            Ok(Outcome::Paused)
        }
        (outcome, None) => Ok(outcome),
    })?;
    Ok(List { entries, is_complete: outcome == Outcome::Solved })
}

fn best_moves(search: &mut Search, job: &Job, mut outcome: Outcome) -> Result<List> {
    let (_, known) = search.context.hint(job.board.width, job.board.height, &job.board.cells, &job.options(), 0)?;
    let mut moves = BTreeSet::from_iter(known);
    if outcome == Outcome::Solved {
        outcome = search.run(|context, nodes| {
            let (outcome, next) = context.next_best_move(nodes)?;
            moves.extend(next);
            Ok(if next.is_some() { Outcome::Paused } else { outcome })
        })?;
    }
    Ok(List { entries: vec![Vec::from_iter(moves)], is_complete: outcome == Outcome::Solved })
}

/// The other named goals that a board can reach.
pub fn reachable_goals(board: &Board, tried: &Board) -> Vec<Goal> {
    let mut options = SolverOptions::default();
    (options.shortest_only, options.move_limit, options.capacity) = (true, Some(0), Some(0));
    let reaches = |goal: &Board| -> Result<bool> {
        let puzzle = OwnedPuzzle::of(goal)?;
        let mut memory = vec![0; Solver::min_size(puzzle.get(), None, &options)?];
        let mut solver = Solver::new(&mut memory, puzzle.get(), None, &options)?;
        solver.start(&board.cells)?;
        Ok(solver.run(0)? != Outcome::Unsolvable)
    };
    let named = [Goal::BlankLast, Goal::BlankFirst, Goal::BlankEnds, Goal::Snail, Goal::Snake].into_iter();
    named
        .filter(|&name| {
            board.arranged(name).is_ok_and(|goal| goal.cells != tried.cells && reaches(&goal).unwrap_or(false))
        })
        .collect()
}
