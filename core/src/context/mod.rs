//! The context: everything that the solvers can do, in one buffer, with the tables that pay.
//!
//! `problem` turns the caller's labels into standard ones, and `work` lays out a solver for them. `ladder` says when the
//! next table is due, `tables` builds it, and `run` divides the time between the two. `arrange` moves the work to a new
//! puzzle or table, `team` shares a board between threads, and `memory` lends the buffer to them all.

mod arrange;
mod checkpoint;
mod job;
mod ladder;
mod memory;
mod options;
mod problem;
mod questions;
mod run;
mod tables;
mod team;
mod work;

pub use checkpoint::Checkpoint;
pub use options::{ContextInfo, ContextOptions};
pub use run::ContextItem;

use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::puzzle::grid::{Grid, Label, Move};
use crate::solver::{Outcome, SolveOptions, Solver};
use crate::table::Table;
use job::{Job, Stage};
use ladder::Ladder;
use memory::Memory;
use run::Split;
use work::{Asker, Question};

/// Solves boards of any puzzle in one buffer, and plans, builds and keeps there the tables that its searches pay for.
///
/// In a goal, [`ANY`](crate::ANY) is a cell that may hold anything.
///
/// ```
/// use taquin_core::{Context, ContextOptions, Move, Outcome, SolveOptions};
///
/// let mut memory = vec![0; 64 << 20];
/// let mut context = Context::new(&mut memory, &ContextOptions::default())?;
/// let board = [10, 8, 15, 6, 3, 13, 1, 12, 14, 5, 0, 9, 7, 2, 11, 4];
/// let mut moves = [Move::default(); 80];
/// assert_eq!(context.solve(4, 4, &board, &SolveOptions::default(), &mut moves)?, (Outcome::Solved, 54));
/// # Ok::<(), taquin_core::Error>(())
/// ```
pub struct Context<'a> {
    memory: Memory<'a>,
    options: ContextOptions,
    ladder: Ladder,
    lent: Option<Table<'a>>,
    /// Whether the work was laid out before a longer table was lent.
    has_unused_table: bool,
    is_held: bool,
    job: Job,
    split: Split,
    /// A running mean of the nodes that a board of [`run_each`](Self::run_each) takes.
    recent_nodes: u64,
}

impl<'a> Context<'a> {
    /// Makes a context in `memory`, of which it touches only what its boards come to need.
    ///
    /// 48 KiB serve any grid of up to 64 cells. [`ContextInfo::full_size`] says how much a board can use.
    #[inline(always)]
    pub fn new(memory: &'a mut [u8], options: &ContextOptions) -> Result<Self, Error> {
        options.most_items()?;
        Ok(Self {
            memory: Memory::new(memory),
            options: *options,
            ladder: Ladder::new(options.threads()),
            lent: None,
            has_unused_table: false,
            is_held: false,
            job: Job::NONE,
            split: Split::None,
            recent_nodes: 0,
        })
    }

    /// Finds a shortest solution, with the arguments and the outcomes of [`solve`](crate::solve) but none of its limits
    /// on size. The node limit counts the work on tables too.
    ///
    /// The number is the solution's length in the metric, or a lower bound. After [`Outcome::GaveUp`],
    /// [`moves`](Self::moves) has the best solution that was found.
    pub fn solve(
        &mut self,
        width: u16,
        height: u16,
        board: &[Label],
        options: &SolveOptions,
        moves: &mut [Move],
    ) -> Result<(Outcome, usize), Error> {
        let options = SolveOptions { node_limit: options.node_limit.or(Some(1 << 32)), ..*options };
        self.start(width, height, board, &options)?;
        let mut outcome = Outcome::Paused;
        while outcome == Outcome::Paused {
            outcome = self.run(u64::MAX)?;
        }
        moves.copy_in(self.moves().filter(|_| outcome == Outcome::Solved).unwrap_or_default());
        Ok((outcome, self.lower_bound() as usize))
    }

    /// Drops the last board and takes this one, without search. There is no node limit unless the options have one.
    pub fn start(&mut self, width: u16, height: u16, board: &[Label], options: &SolveOptions) -> Result<(), Error> {
        self.split = Split::None;
        self.guard(|this| this.begin(Grid::new(width, height)?, board, options))
    }

    /// Works for about `node_budget` nodes, on the board or on a table for it. However the work is sliced, it gives the
    /// same moves.
    ///
    /// It pauses early when there is news in [`info`](Self::info), so call it in a loop whatever the budget.
    pub fn run(&mut self, node_budget: u64) -> Result<Outcome, Error> {
        self.ask(Question::Solution)?;
        self.drive(&mut Budget::new(node_budget))
    }

    /// Says how many microseconds the board has had, and may have in all. Call it before each run.
    ///
    /// The context never stops by itself, but it then builds only tables that can help in time, and gives up a proof
    /// that cannot end in time for a shorter solution.
    pub fn set_clock(&mut self, elapsed: u64, allowed: u64) -> Result<(), Error> {
        self.work()?;
        self.job.set_clock(elapsed, allowed);
        Ok(())
    }

    /// Gives the board a solution, which later runs shorten. It is [`Error::IllegalMove`] unless it solves the board.
    pub fn offer(&mut self, moves: &[Move]) -> Result<(), Error> {
        self.ask(Question::Solution)?;
        if moves.len() > self.work()?.request.capacity() {
            self.job.capacity = moves.len();
            self.guard(Self::rearrange)?;
        }
        let offered = self.work()?.disband()?.offer(moves);
        if offered == Err(Error::Internal) { self.guard(|_| offered) } else { offered }
    }

    /// Takes the caller's word that no solution is shorter than `moves`, as [`Solver::raise_lower_bound`] does.
    pub fn raise_lower_bound(&mut self, moves: u32) -> Result<(), Error> {
        self.ask(Question::Solution)?;
        self.guard(|this| this.work()?.disband()?.raise_lower_bound(moves))
    }

    fn lead(&self) -> Option<&Solver<'a>> {
        self.memory.work.as_ref().filter(|_| self.job.stage != Stage::NoBoard).map(|work| &work.solver)
    }

    /// No solution is shorter than this. It is zero for a board that has none.
    pub fn lower_bound(&self) -> u32 {
        self.lead().map_or(0, Solver::lower_bound)
    }

    /// The heuristic's value for the board, with the table in use: the lower bound before any search.
    pub fn estimate(&self) -> u32 {
        self.lead().map_or(0, Solver::estimate)
    }

    /// The length of the best solution so far, in the metric.
    pub fn length(&self) -> Option<u32> {
        self.lead().and(self.memory.work.as_ref())?.best().length()
    }

    /// The best solution so far, always a tile at a time.
    pub fn moves(&self) -> Option<&[Move]> {
        let work = self.lead().and(self.memory.work.as_ref())?;
        match &work.asker {
            Asker::Enumerator(all) if all.moves().is_some() => all.moves(),
            _ => work.best().moves(),
        }
    }

    /// The moves of a solution that the buffer could not hold, if there was one.
    pub fn needed_capacity(&self) -> Option<usize> {
        self.lead()?.needed_capacity()
    }

    /// The nodes generated for this board, without the work on tables.
    pub fn nodes(&self) -> u64 {
        self.job.searched
    }
}
