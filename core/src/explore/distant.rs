//! Random boards at an exact distance.

use super::{Explorer, Lists, Verdict};
use crate::base::budget::{Budget, Progress};
use crate::base::error::Error;
use crate::base::random::Random;
use crate::base::slices::Access;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Label, Move};
use crate::puzzle::partial;
use crate::puzzle::slides::Position;
use crate::search::Room;
use crate::search::prover::Step;
use crate::solver::{Outcome, Request, SolverOptions};
use crate::table::Table;

/// For each move of the walk: the slide that was drawn to be tried first, and the one being tried.
const LISTS: Lists = |_, capacity| [capacity; 2];

/// A walk that has taken so many steps more than it needs is lost in dead ends.
const PATIENCE: u64 = 20_000;

/// So many walks start from random solved boards, before all are tried in turn.
const RANDOM_ORIGINS: u64 = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Idle,
    /// The walk has just reached a new board.
    Arrived,
    /// The solver is judging the slide being tried.
    Judging,
    /// The slide being tried is of no use.
    Refused,
    /// The walk has taken too long, and the board is to be drawn from all at the distance.
    Charting,
}

/// How far the search for one board has got.
#[derive(Clone, Copy, Default)]
struct Walk {
    depth: u32,
    deepest: u32,
    /// The slides that have been tried or taken back.
    steps: u64,
    /// The solved boards that it has started from, and how often it has come to the last of them.
    origins: u64,
    laps: u8,
}

/// Finds random boards that are proved to need an exact number of moves.
///
/// It walks away from the goal by moves that each add one to the distance, and backs out of dead ends. So it can reach
/// every board at the distance, though not with equal chances. A seed gives the same boards on every platform, with
/// any table or none.
pub struct DistanceScrambler<'a> {
    explorer: Explorer<'a>,
    random: Random,
    stage: Stage,
    distance: u32,
    walk: Walk,
    greatest: Option<u32>,
    firsts: &'a mut [Move],
    path: &'a mut [Move],
}

impl<'a> DistanceScrambler<'a> {
    /// The solver that it asks, for threads to help.
    pub(crate) fn solver(&mut self) -> &mut crate::Solver<'a> {
        &mut self.explorer.solver
    }

    /// The bytes of memory for full speed.
    pub fn size(puzzle: Puzzle, table: Option<Table>, options: &SolverOptions) -> Result<usize, Error> {
        Ok(Explorer::size(Explorer::request(puzzle, table, options)?, LISTS, Room::Full))
    }

    /// The least memory that works.
    pub fn min_size(puzzle: Puzzle, table: Option<Table>, options: &SolverOptions) -> Result<usize, Error> {
        Ok(Explorer::size(Explorer::request(puzzle, table, options)?, LISTS, Room::Least))
    }

    /// Makes a scrambler that adapts to `memory`.
    pub fn new(
        memory: &'a mut [u8],
        puzzle: Puzzle<'a>,
        table: Option<Table<'a>>,
        options: &SolverOptions,
    ) -> Result<Self, Error> {
        Self::on(memory, Explorer::request(puzzle, table, options)?)
    }

    /// `request` is for a solver that looks only for a shortest solution.
    pub(crate) fn on(memory: &'a mut [u8], mut request: Request<'a>) -> Result<Self, Error> {
        request.provers.chart_room = memory.len() / 8 * 7;
        let (explorer, [firsts, path]) = Explorer::new(memory, request, LISTS)?;
        let (random, walk) = (Random::new(0), Walk::default());
        Ok(Self { explorer, random, stage: Stage::Idle, distance: 0, walk, greatest: None, firsts, path })
    }

    /// Starts to look for one board. A distance past [`SolverOptions::capacity`] is [`Error::TooLarge`].
    pub fn start(&mut self, distance: u32, seed: u64) -> Result<(), Error> {
        self.stage = Stage::Idle;
        if distance as usize > self.path.len() {
            return Err(Error::TooLarge);
        }
        self.explorer.start(self.explorer.position.puzzle.goal())?;
        (self.random, self.distance, self.walk) = (Random::new(seed), distance, Walk::default());
        self.next_origin();
        self.stage = Stage::Arrived;
        Ok(())
    }

    /// Works for about `node_budget` nodes. [`Outcome::Solved`] means that [`board`](Self::board) has one, and
    /// [`Outcome::Unsolvable`] that no board is so far from the goal.
    pub fn run(&mut self, node_budget: u64) -> Result<Outcome, Error> {
        let budget = &mut Budget::new(node_budget);
        loop {
            let (position, depth) = (&self.explorer.position, self.walk.depth);
            let next = match self.stage {
                Stage::Idle => return Err(Error::WrongState),
                _ if self.greatest().is_some() => return Ok(Outcome::Unsolvable),
                Stage::Arrived if depth == self.distance => return Ok(Outcome::Solved),
                Stage::Judging => {
                    self.stage = match self.judge(budget)? {
                        Verdict::Open(outcome) => return Ok(outcome),
                        Verdict::Near => Stage::Refused,
                        Verdict::Far => {
                            self.explorer.position.apply(self.path.at(depth));
                            (self.walk.depth, self.walk.deepest) = (depth + 1, self.walk.deepest.max(depth + 1));
                            Stage::Arrived
                        }
                    };
                    continue;
                }
                _ if budget.is_spent() => return Ok(Outcome::Paused),
                Stage::Charting => match self.draw_from_chart(budget)? {
                    Outcome::Solved => continue,
                    outcome => return Ok(outcome),
                },
                Stage::Arrived => {
                    let count = position.slides().count() as u32;
                    let first = position.slides().nth(self.random.below(count.max(1)) as usize);
                    first.inspect(|&first| self.firsts.put(depth, first))
                }
                Stage::Refused => {
                    let next = position.slide_after(Some(self.path.at(depth))).or_else(|| position.slide_after(None));
                    next.filter(|&next| next != self.firsts.at(depth))
                }
            };
            self.stage = Stage::Refused;
            self.walk.steps += 1;
            let is_lost = self.walk.steps > PATIENCE + 16 * u64::from(self.distance);
            match (next, depth.checked_sub(1).map(|last| self.path.at(last))) {
                _ if is_lost && self.explorer.solver.charter().is_some_and(|charter| charter.can_chart()) => {
                    self.stage = Stage::Charting;
                }
                (None, None) => {
                    self.explorer.charge(self.explorer.position.board.len() as u64, budget);
                    self.stage = Stage::Arrived;
                    if !self.next_origin() {
                        self.greatest = Some(self.walk.deepest);
                    }
                }
                (None, Some(last)) => {
                    self.explorer.position.apply(last.reversed());
                    self.walk.depth -= 1;
                }
                (Some(slide), last) => {
                    self.path.put(depth, slide);
                    if last != Some(slide.reversed()) {
                        self.ask(slide, budget)?;
                        self.stage = Stage::Judging;
                    }
                }
            }
        }
    }

    /// Sets up the next solved board to walk from, unless all have had their turn.
    fn next_origin(&mut self) -> bool {
        let Position { puzzle, board, .. } = &mut self.explorer.position;
        if !puzzle.is_partial() || self.explorer.solver.charter().is_none() {
            return false;
        }
        self.walk.origins += 1;
        if self.walk.origins > RANDOM_ORIGINS {
            self.walk.laps += u8::from(!partial::next_solved(puzzle, board));
            // The first lap began in the middle.
            return self.walk.laps < 2;
        }
        for cell in (0..board.len() as Cell).filter(|&cell| puzzle.is_free(cell)) {
            let mut earlier = core::iter::repeat_with(|| self.random.below(u32::from(cell) + 1) as Cell);
            board.exchange(cell, earlier.find(|&other| puzzle.is_free(other)).unwrap_or(cell));
        }
        true
    }

    /// Starts on whether the board after `slide` is no farther than the walk's.
    ///
    /// A solver knows one whole goal, which not every solved board can reach. So a prover that stores boards, as that
    /// of a partial goal does, is asked directly.
    fn ask(&mut self, slide: Move, budget: &mut Budget) -> Result<(), Error> {
        let (Explorer { position, solver, .. }, depth) = (&mut self.explorer, self.walk.depth);
        let Some(mut charter) = solver.charter() else {
            return self.explorer.ask(slide, depth.saturating_sub(1)..=depth, budget);
        };
        position.apply(slide);
        charter.start_with(&|cell| position.board.at(cell));
        charter.raise(depth.saturating_sub(1));
        position.apply(slide.reversed());
        self.greatest = self.greatest.or(charter.greatest());
        drop(charter);
        self.explorer.charge(self.explorer.position.board.len() as u64, budget);
        Ok(())
    }

    fn judge(&mut self, budget: &mut Budget) -> Result<Verdict, Error> {
        let Some(mut charter) = self.explorer.solver.charter() else { return self.explorer.judge(budget) };
        let before = budget.used();
        let verdict = loop {
            if charter.lower_bound() > self.walk.depth {
                break Verdict::Far;
            }
            match charter.run(self.walk.depth + 1, budget)? {
                Step::Deepened => {}
                Step::Found => break Verdict::Near,
                Step::Paused => break Verdict::Open(Outcome::Paused),
                Step::Exhausted => break Verdict::Open(Outcome::GaveUp),
            }
        };
        self.explorer.nodes += budget.used() - before;
        Ok(verdict)
    }

    /// Works on the chart. [`Outcome::Solved`] means that it has given a board, or shown that there is none.
    fn draw_from_chart(&mut self, budget: &mut Budget) -> Result<Outcome, Error> {
        let (mut charter, before) = (self.explorer.solver.charter().ok_or(Error::Internal)?, budget.used());
        let progress = charter.chart(budget)?;
        self.explorer.nodes += budget.used() - before;
        if progress == Progress::Paused {
            return Ok(Outcome::Paused);
        }
        let level = charter.level(self.distance);
        self.greatest = charter.greatest();
        if level.is_empty() {
            return Ok(if self.greatest.is_some() { Outcome::Solved } else { Outcome::GaveUp });
        }
        charter.write_board(level.start + self.random.below(level.end - level.start), self.explorer.position.board);
        (self.stage, self.walk.depth) = (Stage::Arrived, self.distance);
        Ok(Outcome::Solved)
    }

    /// The most moves that any board needs, once the distance has turned out to be past that.
    pub(crate) fn greatest(&self) -> Option<u32> {
        self.greatest.filter(|&greatest| greatest < self.distance)
    }

    /// The board, once one is found.
    pub fn board(&self) -> Option<&[Label]> {
        (self.stage == Stage::Arrived && self.walk.depth == self.distance).then_some(self.explorer.position.board)
    }

    /// The nodes generated for this board.
    pub fn nodes(&self) -> u64 {
        self.explorer.nodes
    }
}
