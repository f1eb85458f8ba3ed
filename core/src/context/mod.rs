//! The context: everything that the solver can do, in one buffer, with the tables that pay.
//!
//! This file and `questions` are its public calls. Below them, from the top down:
//!
//! - `turns` divides a run between the search and the next table, which `building` plans and builds.
//! - `workspace` lays a session out, anew for each puzzle, table or question. `memory` lends it the buffer, and
//!   `ladder` keeps each puzzle's account.
//! - `session` is one board: its `problem` in standard labels, the `work` of a solver and its `team`, and the `job`'s
//!   limits and counts.

mod bridge;
mod build;
mod building;
mod checkpoint;
mod item;
mod job;
mod ladder;
mod memory;
mod options;
mod problem;
mod questions;
mod session;
mod team;
mod turns;
mod work;
mod workspace;

pub use checkpoint::Checkpoint;
pub use item::ContextItem;
pub use options::{ContextInfo, ContextOptions};

use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::puzzle::grid::{Label, Move};
use crate::search::work::{End, Item, WorkItem};
use crate::solver::{DEFAULT_NODE_LIMIT, Outcome, SolveOptions};
use crate::table::Table;
use session::Session;
use work::{Task, Work};
use workspace::Workspace;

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
    workspace: Workspace<'a>,
    /// A running mean of the nodes that a board of [`run_each`](Self::run_each) takes.
    recent_nodes: u64,
}

/// Solving one board.
impl<'a> Context<'a> {
    /// Makes a context in `memory`, of which it touches only what its boards come to need.
    ///
    /// 48 KiB serve any grid of up to 64 cells. [`ContextInfo::advised_size`] says when a board could use more.
    #[inline(always)]
    pub fn new(memory: &'a mut [u8], options: &ContextOptions) -> Result<Self, Error> {
        options.most_items()?;
        Ok(Self { workspace: Workspace::new(memory, options), recent_nodes: 0 })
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
        let options = SolveOptions { node_limit: options.node_limit.or(Some(DEFAULT_NODE_LIMIT)), ..*options };
        self.start(width, height, board, &options)?;
        let mut outcome = Outcome::Paused;
        while outcome == Outcome::Paused {
            outcome = self.run(u64::MAX)?;
        }
        let length = self.length().filter(|_| matches!(outcome, Outcome::Solved | Outcome::GoodEnough));
        moves.copy_in(length.and(self.moves()).unwrap_or_default());
        Ok((outcome, length.unwrap_or(self.lower_bound()) as usize))
    }

    /// Drops the last board and takes this one, without search. There is no node limit unless the options have one.
    pub fn start(&mut self, width: u16, height: u16, board: &[Label], options: &SolveOptions) -> Result<(), Error> {
        self.workspace.start(width, height, board, options)
    }

    /// Works for about `node_budget` nodes, on the board or on a table for it. However the work is sliced, it gives the
    /// same moves.
    ///
    /// It pauses early when there is news in [`info`](Self::info), so call it in a loop whatever the budget.
    pub fn run(&mut self, node_budget: u64) -> Result<Outcome, Error> {
        if !matches!(self.workspace.session()?.work.task, Task::Item { .. }) {
            self.workspace.turn_to_search(false)?;
        }
        Ok(turns::run(&mut self.workspace, &mut Budget::new(node_budget))?.outcome())
    }

    /// Says how many microseconds the board has had, and may have in all. Call it before each run.
    ///
    /// The context never stops by itself, but it then builds only tables that can help in time, and gives up a proof
    /// that cannot end in time for a shorter solution.
    pub fn set_clock(&mut self, elapsed: u64, allowed: u64) -> Result<(), Error> {
        self.workspace.session()?.job.set_clock(elapsed, allowed);
        Ok(())
    }

    /// Gives the board a solution, which later runs shorten. The best is then never longer than it, or than before.
    ///
    /// Moves that do not solve the board are [`Error::IllegalMove`], and a better solution that the buffer cannot hold
    /// is [`Error::MemoryTooSmall`]. Neither changes anything.
    pub fn offer(&mut self, moves: &[Move]) -> Result<(), Error> {
        self.workspace.offer(moves)
    }

    /// Takes the caller's word that no solution is shorter than `moves`, and goes on with the whole search from there.
    ///
    /// That may be known from work items. If it is untrue, so may be what is then "proved"; and if a shorter solution
    /// turns up, that is [`Error::Internal`].
    pub fn raise_lower_bound(&mut self, moves: u32) -> Result<(), Error> {
        self.workspace.take_board_back()?.work.solver.raise_lower_bound(moves);
        Ok(())
    }

    fn work(&self) -> Option<&Work<'a>> {
        self.workspace.memory.session.as_ref().map(|session| &session.work)
    }

    /// No solution is shorter than this. It is zero for a board that has none.
    pub fn lower_bound(&self) -> u32 {
        self.work().map_or(0, Work::lower_bound)
    }

    /// The heuristic's value for the board, with the table in use: the lower bound before any search.
    pub fn estimate(&self) -> u32 {
        self.work().map_or(0, Work::estimate)
    }

    /// The length of the best solution so far, in the metric.
    pub fn length(&self) -> Option<u32> {
        self.work()?.length()
    }

    /// The best solution so far, always a tile at a time.
    pub fn moves(&self) -> Option<&[Move]> {
        self.work()?.moves()
    }

    /// The moves of a solution that the buffer could not hold, if there was one.
    pub fn needed_capacity(&self) -> Option<usize> {
        self.work()?.solver.bounds.needed_capacity()
    }

    /// The nodes generated for this board, without the work on tables.
    pub fn nodes(&self) -> u64 {
        self.workspace.memory.session.as_ref().map_or(0, |session| session.job.turns.search_nodes)
    }
}

/// Tables.
impl<'a> Context<'a> {
    /// Lends the context a stored table, in place of the last one that was lent; or takes that back.
    ///
    /// It serves every board of its puzzle, under any labels, until the context has built a stronger one. A table for
    /// the other metric is [`Error::TableMismatch`].
    pub fn use_table(&mut self, table: Option<Table<'a>>) -> Result<(), Error> {
        self.workspace.use_table(table)
    }

    /// Stops or resumes all work on tables, as while another context builds the one that this one will be lent.
    pub fn hold_tables(&mut self, is_held: bool) {
        self.workspace.is_held = is_held;
        if let Ok(session) = self.workspace.session() {
            session.job.turns.end();
        }
    }

    /// The strongest table that the context has built for the last board's puzzle, to be stored.
    pub fn table(&self) -> Option<Table<'_>> {
        self.workspace.ladder.account()?.table?.open(self.workspace.memory.tables().ok()?).ok()
    }

    /// What a caller needs to know to keep a store of tables, and to size the buffer.
    pub fn info(&self) -> ContextInfo {
        building::describe(&self.workspace)
    }
}

/// Threads, machines and checkpoints.
impl Context<'_> {
    /// Divides the work at hand into items, which any threads may run at once: parts of a build, of the board's proof,
    /// or of the search for a shorter solution. There may be none.
    ///
    /// Call it before each [`run`](Self::run). That run takes in what the items did, does only what cannot be divided,
    /// and pauses when there is more for the threads. The work of an item that is dropped comes again.
    pub fn split<'s>(&'s mut self, hand_out: impl FnMut(ContextItem<'s>)) -> Result<(), Error> {
        turns::split(&mut self.workspace, hand_out)
    }

    /// Divides the search at the present [`lower_bound`](Self::lower_bound) into independent work items, about `count`
    /// or a few times more, and gives the first. There may be none.
    ///
    /// Any context that has started the same board can run any item, with any table or none. If one finds a solution,
    /// that is a shortest one. If none does, call [`raise_lower_bound`](Self::raise_lower_bound) with the bound plus
    /// one, and divide again. Earlier items are the likelier to have a solution.
    ///
    /// An unsolvable board is [`Error::WrongState`], and a partial goal [`Error::BadArgument`].
    pub fn first_item(&mut self, count: usize) -> Result<Option<WorkItem>, Error> {
        let session = self.workspace.turn_to_items()?;
        // Only those from the board can be run with any table.
        let first = session.work.solver.first_item(count, End::Board)?;
        Ok(first.map(|item| item.encode(session.item_fingerprint())))
    }

    /// The item after `item`, if there is one. It depends on no earlier call, so an item is also a checkpoint.
    pub fn next_item(&mut self, item: &WorkItem) -> Result<Option<WorkItem>, Error> {
        let (session, item) = self.open_item(item)?;
        let next = session.work.solver.next_item(item)?;
        Ok(next.map(|item| item.encode(session.item_fingerprint())))
    }

    /// Makes [`run`](Self::run) search only this item, to end with [`Outcome::Solved`] or [`Outcome::OverLimit`]. The
    /// lower bound rises to the item's. Any call that changes the board or its bounds leaves the item.
    pub fn start_item(&mut self, item: &WorkItem) -> Result<(), Error> {
        let (session, item) = self.open_item(item)?;
        let subtree = session.work.solver.enter_item(item)?;
        session.work.task = Task::Item { item, subtree };
        Ok(())
    }

    /// What is proved of the board so far, without its best solution.
    ///
    /// That is the lower bound; and, for a caller that [splits](Self::split), how far the search of that bound is.
    pub fn save(&self) -> Result<Checkpoint, Error> {
        self.workspace.memory.session.as_ref().map(Checkpoint::of).ok_or(Error::WrongState)
    }

    /// Goes on from a checkpoint of the board that was started, with any tables and any number of threads.
    ///
    /// One that is damaged, or is of another board, goal or metric, is [`Error::BadWorkItem`] and changes nothing.
    pub fn restore(&mut self, checkpoint: &Checkpoint) -> Result<(), Error> {
        checkpoint.restore(self.workspace.take_board_back()?)
    }
}

impl<'a> Context<'a> {
    fn open_item(&mut self, item: &WorkItem) -> Result<(&mut Session<'a>, Item), Error> {
        let item = Item::decode(item, self.workspace.session()?.item_fingerprint())?;
        Ok((self.workspace.turn_to_items()?, item))
    }
}
