//! Answers one board within its time, through the host.

mod watch;

pub use watch::Watch;

use crate::args::{Machine, SearchFlags};
use crate::checkpoint::CheckpointFile;
use crate::exit::{Failure, Result};
use crate::puzzle::{Board, OwnedPuzzle};
use crate::{signals, tables};
use std::borrow::Cow;
use std::num::NonZero;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use taquin_core::{Error, Goal, Grade, Metric, Move, Outcome};
pub use taquin_host::Cost;
use taquin_host::{Clock, Host, Searcher, Settings, StoredTable, Tables, Task};

/// The solutions of one board are listed up to so many moves in all.
const MOST_LISTED_MOVES: usize = 1 << 24;

/// The settings of `--memory` and `--threads`.
pub fn settings(machine: &Machine, metric: Metric) -> Settings {
    let threads = machine.threads.and_then(|threads| NonZero::new(threads.into()));
    Settings { metric, threads, memory: machine.memory, cancel: signals::stop_flag(), ..Settings::default() }
}

/// The host for all of a command's boards.
pub fn host(flags: &SearchFlags, metric: Metric) -> Result<Arc<Host>> {
    let table = flags.table.as_deref().map(tables::load).transpose()?;
    Ok(Host::new(Settings {
        table: table.map(|table| Arc::new(table) as Arc<dyn StoredTable>),
        tables: Arc::new(Tables::new(tables::cache()?)),
        ..settings(&flags.machine, metric)
    }))
}

/// Where a board's search ends, beside its time.
#[derive(Clone, Copy, Default)]
pub struct Limits {
    pub moves: Option<u32>,
    pub nodes: Option<u64>,
    pub within_permille: Option<u32>,
}

/// A board to answer.
pub struct Job<'a> {
    pub board: &'a Board,
    pub goal: &'a Board,
    pub question: Question,
    pub limits: Limits,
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
        Self {
            board,
            goal,
            question,
            limits: Limits::default(),
            given: None,
            checkpoint: None,
            is_one_off,
            is_batch,
            place,
        }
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

/// One thread's searcher, which it keeps from board to board.
pub struct Solver<'a> {
    pub searcher: Searcher,
    /// The file of `--table`.
    table: Option<&'a Path>,
}

impl<'a> Solver<'a> {
    pub fn new(host: Arc<Host>, table: Option<&'a Path>) -> Self {
        Self { searcher: Searcher::new(host), table }
    }

    /// Gives the searcher a board, with what is known of it.
    pub fn start(&mut self, job: &Job) -> Result<()> {
        let saved = job.checkpoint.map_or(Ok(None), |(file, number)| file.saved(number))?;
        let solutions = [job.given.unwrap_or_default(), saved.as_ref().map_or(&[], |(_, moves)| moves)];
        let mut task = Task::new(job.board.width, job.board.height, &job.board.cells);
        task.options.goal = Some(&job.goal.cells);
        task.options.move_limit = job.limits.moves;
        task.options.node_limit = job.limits.nodes;
        task.options.within_permille = job.limits.within_permille;
        if job.given.is_some() || saved.is_some() {
            task.solutions = &solutions;
        }
        task.checkpoint = saved.as_ref().map(|(checkpoint, _)| *checkpoint);
        task.is_saved = job.checkpoint.is_some();
        task.is_in_batch = job.is_batch;
        task.is_one_off = job.is_one_off;
        self.searcher.start(&task).map_err(|error| self.explain(error))
    }

    /// Says which puzzle a table that does not suit is for.
    fn explain(&self, error: taquin_host::Error) -> Failure {
        match (&error, self.table, &self.searcher.host().settings().table) {
            (taquin_host::Error::Core(Error::TableMismatch), Some(path), Some(table)) => {
                Failure::at(path.display(), format_args!("{error}: it is for {}", tables::flags(table.get())))
            }
            _ => error.into(),
        }
    }

    /// The distance of the board, and of the board after each slide. An unsolvable board has none.
    pub fn grade(&mut self, job: &Job, slides: &[Move], time: Duration) -> Result<Vec<Grade>> {
        let mut watch = Watch::new(Clock::start(time), job.place, None);
        self.start(job)?;
        watch.until_done(&mut self.searcher, |searcher, clock| searcher.grade(slides, *clock))?;
        Ok(self.searcher.grades().collect())
    }

    pub fn answer(&mut self, job: &Job, time: Duration) -> Result<Answer<'_>> {
        let mut watch = Watch::new(Clock::start(time), job.place, job.checkpoint);
        self.start(job)?;
        let searcher = &mut self.searcher;
        let outcome = watch.until_done(searcher, |searcher, clock| searcher.solve(*clock))?;
        let length = searcher.length();
        let lower_bound = searcher.lower_bound();
        let status = match outcome {
            _ if length.is_some() => Status::Solved,
            Outcome::Unsolvable => Status::Unsolvable,
            Outcome::OverLimit => Status::OverLimit,
            _ => Status::Timeout,
        };
        let (moves, list, cost) = if job.question == Question::Solution {
            (Cow::Borrowed(searcher.moves()), None, searcher.cost())
        } else {
            let moves = searcher.moves().to_vec();
            let list = match job.question {
                _ if length.is_none() => List { entries: Vec::new(), is_complete: status != Status::Timeout },
                Question::Hint => best_moves(searcher, &mut watch)?,
                _ if outcome != Outcome::Solved => List { entries: Vec::new(), is_complete: false },
                _ => all_solutions(searcher, &mut watch)?,
            };
            (Cow::Owned(moves), Some(list), searcher.cost())
        };
        Ok(Answer { status, length, lower_bound, moves, list, reachable: Vec::new(), cost })
    }
}

fn all_solutions(searcher: &mut Searcher, watch: &mut Watch) -> Result<List> {
    let mut entries = Vec::new();
    let mut listed = 0;
    let outcome = watch.until_done(searcher, |searcher, clock| -> Result<Outcome> {
        loop {
            match searcher.next_solution(*clock)? {
                (outcome, false) => return Ok(outcome),
                _ if listed > MOST_LISTED_MOVES => return Ok(Outcome::GaveUp),
                _ => entries.push(searcher.moves().to_vec()),
            }
            listed += searcher.moves().len();
            if let Some(outcome) = searcher.host().interruption(*clock) {
                return Ok(outcome);
            }
        }
    })?;
    Ok(List { entries, is_complete: outcome == Outcome::Solved })
}

fn best_moves(searcher: &mut Searcher, watch: &mut Watch) -> Result<List> {
    let outcome = watch.until_done(searcher, |searcher, clock| searcher.find_best_moves(*clock))?;
    Ok(List { entries: vec![searcher.best_moves()], is_complete: outcome == Outcome::Solved })
}

/// The other named goals that a board can reach.
pub fn reachable_goals(board: &Board, tried: &Board) -> Vec<Goal> {
    let reaches = |goal: &Board| -> Result<bool> {
        let puzzle = OwnedPuzzle::of(goal)?;
        Ok(puzzle.get().is_solvable(&board.cells, &mut vec![0; puzzle.get().scratch_len()])?)
    };
    let named = [Goal::BlankLast, Goal::BlankFirst, Goal::BlankEnds, Goal::Snail, Goal::Snake].into_iter();
    named
        .filter(|&name| {
            board.arranged(name).is_ok_and(|goal| goal.cells != tried.cells && reaches(&goal).unwrap_or(false))
        })
        .collect()
}
