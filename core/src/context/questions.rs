//! What can be asked beside a solution: hints, every best move, all shortest solutions, scrambles, and many lengths.

use super::Context;
use super::job::Stage;
use super::problem::Problem;
use super::work::{Asker, Question};
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::random::Random;
use crate::puzzle::grid::{Grid, Label, Move};
use crate::solver::{Outcome, SolveOptions};

/// A hint for a board that has no solution yet gets at least so many nodes, which make one for a small board.
const FIRST_HINT: u64 = 8_192;

impl Context<'_> {
    /// The next move for a player, after about `node_budget` nodes. Call it with the game's board at every frame.
    ///
    /// The context keeps what it knows while the board stays the same or changes by one move, so the moves get better
    /// from call to call, and cost nothing along a proved solution. Following them always reaches the goal. In the
    /// multi-tile metric, a move goes from the farthest tile that it pushes to the blank.
    ///
    /// [`Outcome::Solved`] means that the move is proved best; or, with none, that the board is the goal.
    pub fn hint(
        &mut self,
        width: u16,
        height: u16,
        board: &[Label],
        options: &SolveOptions,
        node_budget: u64,
    ) -> Result<(Outcome, Option<Move>), Error> {
        self.follow(width, height, board, options)?;
        self.job.is_game = true;
        let mut budget = Budget::new(if self.length().is_some() { node_budget } else { node_budget.max(FIRST_HINT) });
        let outcome = loop {
            let outcome = self.drive(&mut budget)?;
            if outcome != Outcome::Paused || budget.is_spent() {
                break outcome;
            }
        };
        let solver = self.work()?.disband()?;
        if solver.needed_capacity().is_some() {
            return Err(Error::MemoryTooSmall);
        }
        Ok((outcome, solver.solving.hint()))
    }

    /// Like [`start`](Self::start), but it keeps what is known if this is the last board, or one move from it.
    pub fn follow(&mut self, width: u16, height: u16, board: &[Label], options: &SolveOptions) -> Result<(), Error> {
        let grid = self.guard(|_| Grid::new(width, height))?;
        if !self.is_same_game(grid, board, options) {
            return self.start(width, height, board, options);
        }
        let problem = self.memory.problem.as_ref().ok_or(Error::Internal)?;
        if let Some(slide) = problem.slide_to(board) {
            self.ask(Question::Solution)?;
            self.close_account();
            self.job.renew();
            if self.work()?.disband()?.solving.play(slide).is_ok() {
                self.memory.problem.as_mut().ok_or(Error::Internal)?.play(slide);
            }
        }
        if self.is_on(board) { self.ask(Question::Solution) } else { self.start(width, height, board, options) }
    }

    fn is_same_game(&self, grid: Grid, board: &[Label], options: &SolveOptions) -> bool {
        let is_same = |problem: &Problem| problem.grid == grid && problem.has_goal(options.goal);
        self.job.stage != Stage::NoBoard
            && (self.job.move_limit, self.job.node_limit) == (options.move_limit, options.node_limit)
            && board.len() == grid.cells()
            && self.memory.problem.as_ref().is_some_and(is_same)
    }

    fn is_on(&self, board: &[Label]) -> bool {
        self.memory.problem.as_ref().is_some_and(|problem| problem.given_board.iter().eq(board))
    }

    /// Turns to a question about the board, unless it is the present one.
    pub(super) fn ask(&mut self, question: Question) -> Result<(), Error> {
        self.work()?;
        if question != self.job.question {
            (self.job.question, self.job.handed) = (question, 0);
            self.guard(Self::rearrange)?;
        }
        Ok(())
    }

    /// Proves the board's length, and then works on the question.
    fn answer_after_proof(&mut self, question: Question, node_budget: u64) -> Result<Outcome, Error> {
        let budget = &mut Budget::new(node_budget);
        if self.job.question != question {
            self.ask(Question::Solution)?;
            match self.drive(budget)? {
                Outcome::Solved => self.ask(question)?,
                outcome => return Ok(outcome),
            }
        }
        self.drive(budget)
    }

    /// Works for about `node_budget` nodes towards the next of the moves that start a shortest solution.
    ///
    /// They come by source and then by target. [`Outcome::Solved`] with none means that there are no more.
    pub fn next_best_move(&mut self, node_budget: u64) -> Result<(Outcome, Option<Move>), Error> {
        let (outcome, handed) = (self.answer_after_proof(Question::BestMoves, node_budget)?, self.job.handed);
        let Asker::Hinter(hinter) = &self.work()?.asker else { return Ok((outcome, None)) };
        let next = hinter.moves().get(handed as usize).copied();
        self.job.handed += u64::from(next.is_some());
        Ok((if next.is_some() { Outcome::Solved } else { outcome }, next))
    }

    /// Works for about `node_budget` nodes towards the next shortest solution, in an [`Enumerator`]'s order. It is
    /// also what [`moves`](Self::moves) has, until the next call.
    ///
    /// [`Outcome::Solved`] with none means that there are no more.
    ///
    /// [`Enumerator`]: crate::Enumerator
    pub fn next_solution(&mut self, node_budget: u64) -> Result<(Outcome, Option<&[Move]>), Error> {
        let outcome = self.answer_after_proof(Question::AllSolutions, node_budget)?;
        let Some(Asker::Enumerator(all)) = self.memory.work.as_ref().map(|work| &work.asker) else {
            return Ok((outcome, None));
        };
        let next = all.moves().filter(|_| outcome == Outcome::Solved);
        self.job.handed += u64::from(next.is_some());
        Ok((outcome, next))
    }

    /// Works for about `node_budget` nodes towards the next of a series of independent random boards, which have the
    /// tiles of the board that was started and need exactly `distance` moves. Limits and clocks count for each alone.
    ///
    /// [`Outcome::Solved`] means that `board` has one, and [`Outcome::Unsolvable`] that no board is so far from the
    /// goal: see [`greatest_distance`](Self::greatest_distance). A seed gives the same series on every platform.
    pub fn next_scramble(
        &mut self,
        distance: u32,
        seed: u64,
        node_budget: u64,
        board: &mut [Label],
    ) -> Result<Outcome, Error> {
        if board.len() != self.work()?.request.puzzle.cells() {
            return Err(Error::BadSize);
        }
        self.ask(Question::Scrambles { distance, seed })?;
        let outcome = self.drive(&mut Budget::new(node_budget))?;
        if outcome == Outcome::Solved {
            self.close_account();
            self.job.renew();
            self.job.handed += 1;
            let (Some(problem), Some(work)) = (&mut self.memory.problem, &mut self.memory.work) else {
                return Err(Error::Internal);
            };
            let Asker::Scrambler(scrambler) = &mut work.asker else { return Err(Error::Internal) };
            problem.restore(scrambler.board().ok_or(Error::Internal)?, board);
            scrambler.start(distance, Random::seed_of(seed, self.job.handed))?;
        }
        Ok(outcome)
    }

    /// The most moves that any board of the puzzle needs, once a scramble has turned out to be past that.
    pub fn greatest_distance(&self) -> Option<u32> {
        let Asker::Scrambler(scrambler) = &self.memory.work.as_ref()?.asker else { return None };
        scrambler.greatest()
    }

    /// Solves each board in turn, for about `node_budget` nodes in all, and records its shortest length: none if it is
    /// unsolvable or over the limit. It is for bindings, whose calls cost more than an easy board does.
    ///
    /// It gives [`Outcome::Solved`] once all are recorded. Anything else is what came of the next board. After
    /// [`Outcome::Paused`], call it again with the rest. The more boards it is given, the sooner it builds tables.
    pub fn run_each<'b>(
        &mut self,
        width: u16,
        height: u16,
        boards: impl ExactSizeIterator<Item = &'b [Label]>,
        options: &SolveOptions,
        node_budget: u64,
        mut record: impl FnMut(Option<u32>),
    ) -> Result<Outcome, Error> {
        let (budget, count) = (&mut Budget::new(node_budget), boards.len());
        for (index, board) in boards.enumerate() {
            if index == 0 {
                self.follow(width, height, board, options)?;
            } else if budget.is_spent() {
                return Ok(Outcome::Paused);
            } else {
                self.start(width, height, board, options)?;
            }
            self.job.is_game = false;
            // Later boards are expected to cost half of what recent ones did.
            self.job.ahead = (self.recent_nodes / 2).saturating_mul((count - index - 1) as u64);
            let outcome = self.drive(budget)?;
            if matches!(outcome, Outcome::Paused | Outcome::GaveUp) {
                return Ok(outcome);
            }
            record(self.length());
            self.recent_nodes = self.recent_nodes - self.recent_nodes.div_ceil(8) + self.job.searched / 8;
            budget.spend(board.len());
        }
        Ok(Outcome::Solved)
    }
}
