//! What can be asked beside a solution: hints, best moves, all shortest solutions, scrambles, grades, and many lengths.

use super::job::Limits;
use super::work::{Purpose, Task};
use super::{Context, turns};
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::random::Random;
use crate::explore::{BestMoves, Grade, Grading, Level, Question, Reply, Scrambles, Solutions};
use crate::puzzle::grid::{Label, Move};
use crate::solver::{Outcome, SolveOptions};

/// A hint for a board that has no solution yet gets at least this many nodes, which make one for a 24-puzzle.
const FIRST_HINT: u64 = 8_192;

/// The running mean of a board's nodes follows about this many boards.
const RECENT_BOARDS: u64 = 8;

impl Context<'_> {
    /// The next move for a player, after about `node_budget` nodes. Call it with the game's board at every frame.
    ///
    /// The context [follows](Self::follow) the game, so the moves get better from call to call, and cost nothing along
    /// a proved solution. Following them always reaches the goal, as long as the context serves no other game. In the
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
        self.workspace.turn_to_search(false)?.is_game = true;
        let mut budget = Budget::new(if self.length().is_some() { node_budget } else { node_budget.max(FIRST_HINT) });
        let outcome = loop {
            let outcome = turns::run(&mut self.workspace, &mut budget)?.outcome();
            if outcome != Outcome::Paused || budget.is_spent() {
                break outcome;
            }
        };
        let bounds = &self.workspace.take_board_back()?.work.solver.bounds;
        if bounds.needed_capacity().is_some() {
            return Err(Error::MemoryTooSmall);
        }
        Ok((outcome, bounds.hint()))
    }

    /// Like [`start`](Self::start), but it keeps what is known if this is the last board, or a few moves from it. The
    /// best solution then grows by at most those moves.
    pub fn follow(&mut self, width: u16, height: u16, board: &[Label], options: &SolveOptions) -> Result<(), Error> {
        if self.is_same_game(width, height, options) && self.workspace.follow(board)? {
            return self.workspace.turn_to_search(false).map(drop);
        }
        self.start(width, height, board, options)
    }

    fn is_same_game(&self, width: u16, height: u16, options: &SolveOptions) -> bool {
        self.workspace.memory.session.as_ref().is_some_and(|session| {
            let grid = session.problem.grid;
            (grid.width(), grid.height()) == (width.into(), height.into())
                && session.problem.has_goal(options.goal)
                && Limits::of(options) == Ok(session.job.limits)
        })
    }

    fn question(&self) -> Option<&Question> {
        self.work()?.question()
    }

    /// Proves the board's length, unless the question `is_asked` already; and then works on what `ask` makes of it.
    fn answer_after_proof(
        &mut self,
        is_asked: bool,
        ask: fn(u32, Option<Move>) -> Question,
        node_budget: u64,
    ) -> Result<Reply, Error> {
        let budget = &mut Budget::new(node_budget);
        if !is_asked {
            self.workspace.turn_to_search(true)?;
            let reply = turns::run(&mut self.workspace, budget)?;
            if reply.outcome() != Outcome::Solved {
                return Ok(reply);
            }
            let bounds = &self.workspace.session()?.work.solver.bounds;
            let question = ask(bounds.lower(), bounds.hint());
            self.workspace.turn_to(Purpose::Ask(question))?;
        }
        turns::run(&mut self.workspace, budget)
    }

    /// Works for about `node_budget` nodes towards the next of the moves that start a shortest solution.
    ///
    /// They come by source and then by target. [`Outcome::Solved`] with none means that there are no more. A caller that
    /// cannot wait for that adds the [`fallback_move`](Self::fallback_move).
    pub fn next_best_move(&mut self, node_budget: u64) -> Result<(Outcome, Option<Move>), Error> {
        let is_asked = matches!(self.question(), Some(Question::BestMoves(_)));
        let ask = |length, first| Question::BestMoves(BestMoves::new(length, first));
        Ok(match self.answer_after_proof(is_asked, ask, node_budget)? {
            Reply::BestMove(slide) => (Outcome::Solved, Some(slide)),
            reply => (reply.outcome(), None),
        })
    }

    /// The best solution's first move, unless [`next_best_move`](Self::next_best_move) has given it already.
    pub fn fallback_move(&self) -> Option<Move> {
        match self.question() {
            Some(Question::BestMoves(best_moves)) => best_moves.still_to_come(),
            _ => self.work()?.hint(),
        }
    }

    /// Works for about `node_budget` nodes towards the next shortest solution. It is also what [`moves`](Self::moves)
    /// has, until the next call.
    ///
    /// They come in dictionary order of their moves, where a move sorts by its source and then by its target; in the
    /// multi-tile metric, its source is the farthest tile that it pushes. [`Outcome::Solved`] with none means that
    /// there are no more.
    pub fn next_solution(&mut self, node_budget: u64) -> Result<(Outcome, Option<&[Move]>), Error> {
        let is_asked = matches!(self.question(), Some(Question::Solutions(_)));
        let ask = |length, _| Question::Solutions(Solutions::new(length));
        let reply = self.answer_after_proof(is_asked, ask, node_budget)?;
        Ok((reply.outcome(), self.moves().filter(|_| reply == Reply::Solution)))
    }

    /// Works for about `node_budget` nodes towards the next of a series of independent random boards, which have the
    /// tiles of the board that was started and need exactly `distance` moves. Limits and clocks count for each alone.
    ///
    /// [`Outcome::Solved`] means that `board` has one, and [`Outcome::Unsolvable`] that no board is so far from the
    /// goal: see [`greatest_distance`](Self::greatest_distance). A seed gives the same series on every platform, in any
    /// buffer. Every board at the distance is equally likely if one in a thousand is there, or the puzzle has at most
    /// four million. A distance past 65,535 is [`Error::TooLarge`].
    pub fn next_scramble(
        &mut self,
        distance: u32,
        seed: u64,
        node_budget: u64,
        board: &mut [Label],
    ) -> Result<Outcome, Error> {
        self.next_scramble_of(distance, &[1], seed, node_budget, board).map(|(outcome, _)| outcome)
    }

    /// The same for many distances at once, which is faster. It gives the next board with its distance.
    ///
    /// `wanted` says how many boards are still wanted at each distance from `lowest` on, and the caller counts it down.
    /// [`Outcome::Unsolvable`] means that none is wanted at a distance that has any.
    pub fn next_scramble_of(
        &mut self,
        lowest: u32,
        wanted: &[u32],
        seed: u64,
        node_budget: u64,
        board: &mut [Label],
    ) -> Result<(Outcome, u32), Error> {
        let spec = self.workspace.session()?.work.spec;
        if board.len() != spec.puzzle.cells() {
            return Err(Error::BadSize);
        }
        if !matches!(self.question(), Some(Question::Scrambles(series)) if series.is_for(lowest, wanted.len(), seed)) {
            let series = Scrambles::new(spec.puzzle, spec.metric, lowest, wanted.len(), seed)?;
            self.workspace.turn_to(Purpose::Ask(Question::Scrambles(series)))?;
        }
        if let Task::Ask(asking) = &mut self.workspace.session()?.work.task
            && let Question::Scrambles(series) = &mut asking.question
        {
            series.want(&mut asking.notes, wanted);
        }
        let reply = turns::run(&mut self.workspace, &mut Budget::new(node_budget))?;
        let Reply::Board { distance } = reply else { return Ok((reply.outcome(), 0)) };
        let Some(Question::Scrambles(series)) = self.question() else { return Err(Error::WrongState) };
        let names = series.generator_for_names();
        self.hand_out_board(board, Some(names))?;
        Ok((Outcome::Solved, distance))
    }

    /// Works for about `node_budget` nodes towards the next of all the boards that need exactly `distance` moves, and
    /// tells whether `board` has it. [`Outcome::Solved`] with none means that there are no more.
    ///
    /// They come in no particular order. Boards that differ only in tiles which a partial goal does not name are one.
    pub fn next_board_at(
        &mut self,
        distance: u32,
        node_budget: u64,
        board: &mut [Label],
    ) -> Result<(Outcome, bool), Error> {
        if board.len() != self.workspace.session()?.problem.grid.cells() {
            return Err(Error::BadSize);
        }
        if !matches!(self.question(), Some(Question::Level(level)) if level.distance == distance) {
            self.workspace.turn_to(Purpose::Ask(Question::Level(Level::new(distance))))?;
        }
        let reply = turns::run(&mut self.workspace, &mut Budget::new(node_budget))?;
        let has_board = matches!(reply, Reply::Board { .. });
        if has_board {
            self.hand_out_board(board, None)?;
        }
        Ok((reply.outcome(), has_board))
    }

    /// Writes the question's board in the caller's labels, and starts the limits afresh for the next.
    fn hand_out_board(&mut self, board: &mut [Label], names: Option<Random>) -> Result<(), Error> {
        self.workspace.close_account();
        let session = self.workspace.session()?;
        session.job.renew();
        if let Task::Ask(asking) = &session.work.task {
            session.problem.restore(asking.notes.position.board, board, names);
        }
        Ok(())
    }

    /// The most moves that any board of the puzzle needs, once a distance has turned out to be past that.
    pub fn greatest_distance(&self) -> Option<u32> {
        match self.question()? {
            Question::Scrambles(series) => series.greatest,
            Question::Level(level) => level.greatest,
            _ => None,
        }
    }

    /// Works for about `node_budget` nodes on the distance of every board along an attempt at the board that was
    /// started. Call it again with the same moves while it pauses; [`grades`](Self::grades) has what is known so far.
    ///
    /// `slides` need not solve the board, but any that is illegal is [`Error::IllegalMove`]. In the multi-tile metric,
    /// each goes from the farthest tile that it pushes to the blank. What earlier runs found out about the board counts.
    pub fn grade(&mut self, slides: &[Move], node_budget: u64) -> Result<Outcome, Error> {
        if !self.workspace.session()?.work.is_grading(slides) {
            let session = self.workspace.take_board_back()?;
            session.problem.check_slides(session.work.spec.metric, slides)?;
            let bounds = &session.work.solver.bounds;
            if !bounds.is_solvable() {
                return Ok(Outcome::Unsolvable);
            }
            let (lower, upper) = (bounds.lower(), bounds.length());
            let session = self.workspace.turn_to(Purpose::Ask(Question::Grades(Grading::new(slides.len()))))?;
            if let Task::Ask(asking) = &mut session.work.task {
                Grading::begin(&mut asking.notes, slides, lower, upper);
            }
        }
        Ok(turns::run(&mut self.workspace, &mut Budget::new(node_budget))?.outcome())
    }

    /// After [`grade`](Self::grade): one for the board that was started, and one for the board after each move.
    pub fn grades(&mut self) -> impl Iterator<Item = Grade> {
        let task = self.workspace.session().ok().map(|session| &mut session.work.task);
        let grades = match task {
            Some(Task::Ask(asking)) => Some(Grading::grades(&mut asking.notes)),
            _ => None,
        };
        grades.into_iter().flatten()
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
        let budget = &mut Budget::new(node_budget);
        let count = boards.len();
        for (index, board) in boards.enumerate() {
            if index > 0 && budget.is_spent() {
                return Ok(Outcome::Paused);
            }
            let goes_on = index == 0
                && self.is_same_game(width, height, options)
                && self.workspace.session()?.problem.has_board(board);
            if !goes_on {
                self.start(width, height, board, options)?;
            }
            let job = self.workspace.turn_to_search(false)?;
            job.is_game = false;
            // Later boards are expected to cost half of what recent ones did.
            job.nodes_ahead = (self.recent_nodes / 2).saturating_mul((count - index - 1) as u64);
            let outcome = turns::run(&mut self.workspace, budget)?.outcome();
            if matches!(outcome, Outcome::Paused | Outcome::GaveUp) {
                return Ok(outcome);
            }
            record(self.length());
            self.recent_nodes -= self.recent_nodes.div_ceil(RECENT_BOARDS);
            self.recent_nodes += self.nodes() / RECENT_BOARDS;
            budget.spend(board.len());
        }
        Ok(Outcome::Solved)
    }
}
