//! Lays the work out for a new puzzle, table or question, and carries over what is known about the board.

use super::Context;
use super::job::{Job, Stage};
use super::problem::{Change, Problem};
use super::work::{Asker, Order, Question, Work};
use crate::base::arena::Arena;
use crate::base::error::Error;
use crate::base::random::Random;
use crate::base::slices::Access;
use crate::puzzle::grid::{Grid, Label};
use crate::solver::{Outcome, SolveOptions, gains_from_tables};
use crate::table::Table;

/// What outlives a solver.
#[derive(Clone, Copy, Default)]
pub(super) struct Known {
    lower_bound: u32,
    /// The moves of the best solution, if it is kept.
    moves: Option<usize>,
}

impl<'a> Context<'a> {
    pub(super) fn begin(&mut self, grid: Grid, board: &[Label], options: &SolveOptions) -> Result<(), Error> {
        self.close_account();
        let Job { question, capacity, lead, .. } = self.job;
        self.job = Job::NONE;
        self.job.lead = lead;
        (self.job.move_limit, self.job.node_limit, self.job.capacity) =
            (options.move_limit, options.node_limit, capacity);
        if board.len() != grid.cells() || options.goal.is_some_and(|goal| goal.len() != grid.cells()) {
            self.job.question = question;
            return Err(Error::BadSize);
        }
        if question != Question::Solution {
            self.memory.work = None;
        }
        // Most boards are of the last one's puzzle, which its solver finds out by itself.
        if let Some(problem) = self.memory.problem.as_mut().filter(|problem| problem.grid == grid)
            && problem.has_goal(options.goal)
            && self.memory.work.is_some()
        {
            problem.set_board(board);
            if self.resume(Known::default()).is_ok() && self.work()?.solver.run(0)? != Outcome::Unsolvable {
                return Ok(());
            }
        }
        if self.memory.problem.as_ref().is_none_or(|problem| problem.grid != grid) {
            self.place_problem(grid)?;
        }
        let change = self.memory.problem.as_mut().ok_or(Error::Internal)?.set(board, options.goal);
        if change != Ok(Change::None) {
            (self.memory.work, self.job.capacity) = (None, 0);
            self.ladder.turn_to(None);
        }
        if change.map(|_| self.memory.work.is_none())? {
            self.arrange()?;
        }
        self.resume(Known::default())
    }

    /// Credits the nodes of the board in hand to its puzzle, if a table would have cut them.
    pub(super) fn close_account(&mut self) {
        let counts = match self.job.stage {
            Stage::NoBoard => false,
            Stage::Started => self.prospect().stake > self.job.ahead,
            Stage::Settled => true,
        };
        if let Some(account) = self.ladder.account_mut().filter(|_| counts) {
            account.searched = account.searched.saturating_add(self.job.searched);
        }
    }

    fn place_problem(&mut self, grid: Grid) -> Result<(), Error> {
        let length = Arena::measure(|arena| Problem::layout(arena, grid));
        if length > self.memory.len() - self.memory.held() && length <= self.memory.len() {
            self.clear_tables();
        }
        self.memory.place_problem(length, |memory| {
            let mut arena = Arena::new(memory);
            let mut problem = Problem::layout(&mut arena, grid);
            problem.clear();
            arena.check().map(|()| problem)
        })
    }

    /// Lays out the work. Tables make way for it, if it would not fit or could not use them and is left too little.
    pub(super) fn arrange(&mut self) -> Result<(), Error> {
        let placed = self.place_work();
        let (held, free) = (self.memory.held(), self.memory.shared_len() - self.memory.held());
        let is_cramped = |work: &Work| self.ladder.account().is_none() && free < work.full_size.min(held);
        if held > 0 && (placed == Err(Error::MemoryTooSmall) || self.memory.work.as_ref().is_some_and(is_cramped)) {
            self.clear_tables();
            return self.place_work();
        }
        placed
    }

    fn place_work(&mut self) -> Result<(), Error> {
        self.has_unused_table = false;
        let Self { memory, ladder, options, job, lent, .. } = self;
        memory.place_work(|problem, bytes, tables| {
            let mut arena = Arena::new(bytes);
            let (puzzle, metric) = (problem.puzzle(&mut arena)?, options.metric);
            let key = problem.key().filter(|_| gains_from_tables(&puzzle, metric));
            ladder.turn_to(key.map(|key| (problem.grid, key)));
            let built =
                ladder.account().and_then(|account| account.table).map(|table| table.open(tables)).transpose()?;
            let suits = |table: &Table| !puzzle.is_partial() && table.suits(puzzle, metric).is_ok();
            let table = built.into_iter().chain(*lent).filter(suits).max_by_key(|table| table.bytes().len());
            let order = Order { options: *options, puzzle, table, question: job.question, capacity: job.capacity };
            Work::new(arena.take(arena.spare()), order, problem.puzzle_size())
        })?;
        let length = self.table_length();
        if self.ladder.build().is_some_and(|rung| length >= rung.length / 2) {
            self.memory.drop_builder();
            self.ladder.building = None;
        }
        if self.ladder.build().is_none() {
            self.ladder.stand_on(length);
        }
        Ok(())
    }

    /// Lays out the work again, for the same board.
    pub(super) fn rearrange(&mut self) -> Result<(), Error> {
        if self.job.stage == Stage::NoBoard {
            self.memory.work = None;
            return Ok(());
        }
        let known = self.known()?;
        self.arrange()?;
        self.resume(known)
    }

    pub(super) fn known(&mut self) -> Result<Known, Error> {
        let (Some(problem), Some(work)) = (&mut self.memory.problem, &mut self.memory.work) else {
            return Err(Error::Internal);
        };
        let solver = work.disband()?;
        let moves = solver.moves().filter(|moves| moves.len() <= problem.kept.len());
        problem.kept.copy_in(moves.unwrap_or_default());
        Ok(Known { lower_bound: solver.lower_bound(), moves: moves.map(<[_]>::len) })
    }

    /// Starts the work on the problem's board. A kept solution is replayed like any other.
    pub(super) fn resume(&mut self, known: Known) -> Result<(), Error> {
        let (Some(problem), Some(work)) = (&self.memory.problem, &mut self.memory.work) else {
            return Err(Error::Internal);
        };
        let solver = &mut work.solver;
        solver.start(problem.board)?;
        solver.solving.limit = self.job.move_limit.unwrap_or(u32::MAX);
        solver.raise_lower_bound(known.lower_bound)?;
        if let Some(moves) = known.moves {
            solver.offer(problem.kept.span(0..moves)).map_err(|_| Error::Internal)?;
        }
        work.team.reset();
        match (&mut work.asker, self.job.question) {
            (Asker::None, _) => {}
            (Asker::Hinter(hinter), _) => {
                hinter.start(problem.board).and_then(|()| hinter.raise_lower_bound(known.lower_bound))?
            }
            (Asker::Enumerator(all), _) => {
                all.start(problem.board).and_then(|()| all.raise_lower_bound(known.lower_bound))?
            }
            (Asker::Scrambler(scrambler), Question::Scrambles { distance, seed }) => {
                scrambler.start(distance, Random::seed_of(seed, self.job.handed))?;
            }
            (Asker::Scrambler(_), _) => return Err(Error::Internal),
        }
        if self.job.stage == Stage::NoBoard {
            self.job.stage = Stage::Started;
        }
        self.job.end_turn();
        Ok(())
    }

    pub(super) fn work(&mut self) -> Result<&mut Work<'a>, Error> {
        self.memory.work.as_mut().filter(|_| self.job.stage != Stage::NoBoard).ok_or(Error::WrongState)
    }

    /// Runs a call that may leave the work half made. If it fails, the board is dropped, and with it any answer.
    pub(super) fn guard<T>(&mut self, call: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        call(self).inspect_err(|_| self.job.stage = Stage::NoBoard)
    }
}
