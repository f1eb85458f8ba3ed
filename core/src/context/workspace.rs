//! Lays a session out, and lays it out again when its puzzle, its table or its question changes.
//!
//! The best solution and a question's notes lie at the start of the work's memory, in every layout. So they stay where
//! they are, and nothing that is known of a board is lost with its solver.

use super::build::{Build, PuzzleKey};
use super::job::{Job, Limits};
use super::ladder::Ladder;
use super::memory::Memory;
use super::options::ContextOptions;
use super::problem::{Change, Problem};
use super::session::Session;
use super::work::{Known, Order, Purpose, Task, Work};
use crate::approximate::construct::usual_length;
use crate::base::arena::Arena;
use crate::base::error::Error;
use crate::graph;
use crate::puzzle::grid::{Grid, Label, Move};
use crate::solver::SolveOptions;
use crate::table::Table;

/// After a refusal, a buffer of this size and this much for each cell and each move starts the board.
const ADVISED_BASE: usize = 1 << 20;
const ADVISED_PER_CELL: usize = 256;
const ADVISED_PER_MOVE: usize = 2 * size_of::<Move>();

/// A build is given up for a lent table that has this part of the strength that the build would give.
const CLOSE_ENOUGH_PART: u64 = 2;

pub(super) struct Workspace<'a> {
    pub(super) memory: Memory<'a>,
    pub(super) options: ContextOptions,
    pub(super) ladder: Ladder,
    lent: Option<Table<'a>>,
    /// Whether the caller has stopped all work on tables.
    pub(super) is_held: bool,
    /// The buffer that would have served the last board, if it or its solution was too large for this one; or else 0.
    pub(super) size_after_refusal: usize,
}

/// A session without its work.
pub(super) struct Evicted<'a> {
    pub(super) problem: Problem<'a>,
    job: Job,
    known: Known,
    purpose: Purpose,
}

impl<'a> Workspace<'a> {
    #[inline(always)]
    pub(super) fn new(buffer: &'a mut [u8], options: &ContextOptions) -> Self {
        let ladder = Ladder::new(options.threads());
        Self {
            memory: Memory::new(buffer),
            options: *options,
            ladder,
            lent: None,
            is_held: false,
            size_after_refusal: 0,
        }
    }

    pub(super) fn session(&mut self) -> Result<&mut Session<'a>, Error> {
        self.memory.session.as_mut().ok_or(Error::WrongState)
    }

    /// The present puzzle's build, if it has one.
    pub(super) fn build(&self) -> Option<&Build<'a>> {
        self.memory.build.as_ref().filter(|build| Some(build.puzzle) == self.ladder.puzzle())
    }

    /// Runs a call that may leave the work half made. If it fails, the board is dropped, and with it any answer.
    pub(super) fn guard<T>(&mut self, call: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        call(self).inspect_err(|_| self.memory.session = None)
    }

    pub(super) fn start(
        &mut self,
        width: u16,
        height: u16,
        board: &[Label],
        options: &SolveOptions,
    ) -> Result<(), Error> {
        self.close_account();
        self.size_after_refusal = 0;
        self.guard(|this| {
            let grid = Grid::new(width, height)?;
            if board.len() != grid.cells() || options.goal.is_some_and(|goal| goal.len() != grid.cells()) {
                return Err(Error::BadSize);
            }
            let started = this.start_on(grid, board, options.goal, Limits::of(options)?);
            if started == Err(Error::MemoryTooSmall) {
                this.note_refusal(grid, usual_length(grid.width(), grid.height()));
            }
            started
        })
    }

    fn start_on(&mut self, grid: Grid, board: &[Label], goal: Option<&[Label]>, limits: Limits) -> Result<(), Error> {
        match self.memory.session.as_mut().filter(|session| session.problem.grid == grid) {
            Some(session) => match session.restart(board, goal, limits)? {
                Change::None => Ok(()),
                Change::Puzzle => self.start_new_puzzle(grid, None, limits),
            },
            None => self.start_new_puzzle(grid, Some((board, goal)), limits),
        }
    }

    /// `unset` has the board and the goal, unless the last session's problem has taken them already.
    #[inline(never)]
    fn start_new_puzzle(
        &mut self,
        grid: Grid,
        unset: Option<(&[Label], Option<&[Label]>)>,
        limits: Limits,
    ) -> Result<(), Error> {
        let (last, last_job) = self.memory.evict().unzip();
        let problem_size = Problem::size(grid);
        if problem_size > self.memory.len() - self.memory.held() && problem_size <= self.memory.len() {
            self.clear_tables();
        }
        let mut problem = self.memory.place_problem(last, grid)?;
        if let Some((board, goal)) = unset {
            problem.set(board, goal)?;
        }
        let mut job = last_job.unwrap_or_default().next(limits);
        job.capacity = 0;
        self.place(Evicted { problem, job, known: Known::default(), purpose: Purpose::Solve })
    }

    /// Credits the nodes of the board in hand to its puzzle, as far as a table would have cut them.
    pub(super) fn close_account(&mut self) {
        let most_bytes = self.most_table_bytes();
        if let (Some(session), Some(account)) = (&self.memory.session, self.ladder.account_mut()) {
            account.saved = account.saved.saturating_add(session.earnings(most_bytes).ended);
        }
    }

    /// About the longest table that could be built.
    pub(super) fn most_table_bytes(&self) -> usize {
        self.options.table_budget.unwrap_or(usize::MAX).min(self.memory.len() / 2)
    }

    /// Takes the session apart, with all that its work has found out.
    pub(super) fn evict(&mut self) -> Result<Evicted<'a>, Error> {
        let work = &mut self.session()?.work;
        let purpose = work.purpose();
        let known = work.set_aside()?;
        let (problem, job) = self.memory.evict().ok_or(Error::WrongState)?;
        Ok(Evicted { problem, job, known, purpose })
    }

    /// Lays the work out again, for the same board and question.
    pub(super) fn rearrange(&mut self) -> Result<(), Error> {
        self.guard(|this| this.evict().and_then(|evicted| this.place(evicted)))
    }

    /// Makes a session. Tables make way for its work, if that would not fit or could not use them and is left too little.
    #[inline(never)]
    pub(super) fn place(&mut self, evicted: Evicted<'a>) -> Result<(), Error> {
        let held = self.memory.held();
        let free = self.memory.shared_len() - held;
        let mut work = self.place_work(&evicted);
        let is_cramped = |work: &Work| !work.reads_tables && free < work.needs.full.min(held);
        if held > 0 && work.as_ref().map_or_else(|&error| error == Error::MemoryTooSmall, is_cramped) {
            self.clear_tables();
            work = self.place_work(&evicted);
        }
        let Evicted { problem, job, known, purpose } = evicted;
        let session = self.memory.session.insert(Session { problem, work: work?, job });
        session.resume(known, purpose)?;
        let table = session.work.spec.table;
        let strength = table.map_or(0, |table| table.strength());
        if self.build().is_some_and(|build| strength >= build.rung.strength / CLOSE_ENOUGH_PART) {
            self.memory.drop_build();
        }
        if self.build().is_none() {
            self.ladder.stand_on(table);
        }
        Ok(())
    }

    fn place_work(&mut self, evicted: &Evicted) -> Result<Work<'a>, Error> {
        let Self { memory, ladder, options, lent, .. } = self;
        let Evicted { problem, job, known, purpose } = evicted;
        memory.place_work(|bytes, tables| {
            let mut arena = Arena::new(bytes);
            let puzzle = problem.puzzle(&mut arena)?;
            let graph = graph::Setup::new(puzzle, options.metric, 0, true);
            let gains_from_tables = !graph.repeats_boards() || job.needs_items;
            let goal = problem.key().filter(|_| gains_from_tables);
            ladder.turn_to(goal.map(|goal| PuzzleKey { grid: problem.grid, goal }));
            let built = ladder.account().and_then(|account| account.table).map(|kept| kept.open(tables)).transpose()?;
            let suits = |table: &Table| table.suits(puzzle, options.metric).is_ok();
            let order = Order {
                options: *options,
                graph: Some(graph).filter(|_| !job.needs_items),
                puzzle,
                table: built.into_iter().chain(*lent).filter(suits).max_by_key(Table::strength),
                gains_from_tables: goal.is_some(),
                purpose: *purpose,
                known: *known,
                capacity: job.capacity,
            };
            Work::new(arena.take(arena.spare()), &order, problem.puzzle_size())
        })
    }

    pub(super) fn clear_tables(&mut self) {
        self.memory.clear_tables();
        self.ladder.forget_tables();
    }

    /// Lays the work out for something else to do with the board.
    pub(super) fn turn_to(&mut self, purpose: Purpose) -> Result<&mut Session<'a>, Error> {
        let grid = self.session()?.problem.grid;
        let placed = self.guard(|this| {
            let evicted = Evicted { purpose, ..this.evict()? };
            this.place(evicted)
        });
        if placed == Err(Error::MemoryTooSmall) {
            self.note_refusal(grid, 0);
        }
        placed?;
        let session = self.session()?;
        if let Task::Ask(asking) = &mut session.work.task {
            asking.begin(session.problem.board);
        }
        Ok(session)
    }

    /// Leaves any question or work item, and ends the threads' work, so that the solver has all that is known.
    pub(super) fn take_board_back(&mut self) -> Result<&mut Session<'a>, Error> {
        if self.session()?.work.question().is_some() {
            return self.turn_to(Purpose::Solve);
        }
        self.session()?.work.task = Task::Solve;
        self.guard(|this| this.session()?.work.disband())?;
        self.session()
    }

    /// Turns to the whole search of the board, which `needs_proof` whatever its options allow. Threads that are on it
    /// keep their work.
    pub(super) fn turn_to_search(&mut self, needs_proof: bool) -> Result<&mut Job, Error> {
        if !matches!(self.session()?.work.task, Task::Solve) {
            self.take_board_back()?;
        }
        let job = &mut self.session()?.job;
        job.needs_proof = needs_proof;
        Ok(job)
    }

    /// Gives a session whose solver has work items, if the puzzle can have any.
    pub(super) fn turn_to_items(&mut self) -> Result<&mut Session<'a>, Error> {
        let session = self.take_board_back()?;
        if !session.work.solver.is_tree_search() && !session.work.spec.puzzle.is_partial() {
            session.job.needs_items = true;
            self.rearrange()?;
        }
        self.session()
    }

    /// Makes the moves that lead to `board`, if it is only a few away, and tells whether it was.
    pub(super) fn follow(&mut self, board: &[Label]) -> Result<bool, Error> {
        if self.session()?.problem.has_board(board) {
            return Ok(true);
        }
        self.take_board_back()?;
        self.close_account();
        self.session()?.follow(board)
    }

    pub(super) fn offer(&mut self, moves: &[Move]) -> Result<(), Error> {
        let mut offered = self.take_board_back()?.work.solver.bounds.offer(moves);
        if offered == Err(Error::MemoryTooSmall) && self.make_room(moves.len())? {
            offered = self.session()?.work.solver.bounds.offer(moves);
        }
        if offered == Err(Error::Internal) { self.guard(|_| offered) } else { offered }
    }

    /// Lays the work out for a solution of `capacity` moves, and tells whether the buffer can hold that.
    pub(super) fn make_room(&mut self, capacity: usize) -> Result<bool, Error> {
        let shared_len = self.memory.shared_len();
        let session = self.session()?;
        let more_moves = capacity.saturating_sub(session.work.spec.capacity);
        if session.work.needs.least_with(more_moves) > shared_len {
            let grid = session.problem.grid;
            self.note_refusal(grid, capacity);
            return Ok(false);
        }
        session.job.capacity = capacity;
        self.rearrange().map(|()| true)
    }

    fn note_refusal(&mut self, grid: Grid, moves: usize) {
        let for_moves = moves.saturating_mul(ADVISED_PER_MOVE).saturating_mul(self.options.threads());
        let enough = for_moves.saturating_add(ADVISED_BASE + ADVISED_PER_CELL * grid.cells());
        self.size_after_refusal = enough.max(self.memory.len().saturating_mul(2));
    }

    pub(super) fn use_table(&mut self, table: Option<Table<'a>>) -> Result<(), Error> {
        if table.is_some_and(|table| table.metric() != self.options.metric) {
            return Err(Error::TableMismatch);
        }
        let old = core::mem::replace(&mut self.lent, table);
        let Some(Session { work, .. }) = &self.memory.session else { return Ok(()) };
        let in_use = work.spec.table;
        let is_old_in_use = old.zip(in_use).is_some_and(|(old, in_use)| core::ptr::eq(old.bytes(), in_use.bytes()));
        let is_new_better = table.is_some_and(|table| {
            table.suits(work.spec.puzzle, work.spec.metric).is_ok()
                && in_use.is_none_or(|in_use| table.strength() > in_use.strength())
        });
        // Even if this fails, the old table is the caller's again.
        if is_old_in_use || is_new_better { self.rearrange() } else { Ok(()) }
    }
}
