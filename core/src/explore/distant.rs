//! Random boards at an exact distance.

use super::{Explorer, Lists};
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::random::Random;
use crate::base::slices::Access;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Label, Move};
use crate::search::Room;
use crate::solver::{Outcome, Request, SolverOptions};
use crate::table::Table;

/// For each move of the walk: the slide that was drawn to be tried first, and the one being tried.
const LISTS: Lists = |_, capacity| [capacity; 2];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Idle,
    /// The walk has just reached a new board.
    Arrived,
    /// The solver is judging the slide being tried.
    Judging,
    /// The slide being tried is of no use.
    Refused,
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
    depth: u32,
    firsts: &'a mut [Move],
    path: &'a mut [Move],
}

impl<'a> DistanceScrambler<'a> {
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
    pub(crate) fn on(memory: &'a mut [u8], request: Request<'a>) -> Result<Self, Error> {
        let (explorer, [firsts, path]) = Explorer::new(memory, request, LISTS)?;
        Ok(Self { explorer, random: Random::new(0), stage: Stage::Idle, distance: 0, depth: 0, firsts, path })
    }

    /// Starts to look for one board. A distance past [`SolverOptions::capacity`] is [`Error::TooLarge`].
    pub fn start(&mut self, distance: u32, seed: u64) -> Result<(), Error> {
        self.stage = Stage::Idle;
        if distance as usize > self.path.len() {
            return Err(Error::TooLarge);
        }
        self.explorer.start(self.explorer.position.puzzle.goal())?;
        (self.stage, self.random, self.distance, self.depth) = (Stage::Arrived, Random::new(seed), distance, 0);
        Ok(())
    }

    /// Works for about `node_budget` nodes. [`Outcome::Solved`] means that [`board`](Self::board) has one, and
    /// [`Outcome::Unsolvable`] that no board is so far from the goal.
    pub fn run(&mut self, node_budget: u64) -> Result<Outcome, Error> {
        let budget = &mut Budget::new(node_budget);
        loop {
            let position = &self.explorer.position;
            let next = match self.stage {
                Stage::Idle => return Err(Error::WrongState),
                Stage::Arrived if self.depth == self.distance => return Ok(Outcome::Solved),
                Stage::Judging => {
                    self.stage = match self.explorer.run(budget)? {
                        outcome @ (Outcome::Paused | Outcome::GaveUp) => return Ok(outcome),
                        Outcome::Solved => Stage::Refused,
                        _ => {
                            self.explorer.position.apply(self.path.at(self.depth));
                            self.depth += 1;
                            Stage::Arrived
                        }
                    };
                    continue;
                }
                _ if budget.is_spent() => return Ok(Outcome::Paused),
                Stage::Arrived => {
                    let count = position.slides().count() as u32;
                    let first = position.slides().nth(self.random.below(count.max(1)) as usize);
                    self.firsts.put(self.depth, first.unwrap_or_default());
                    first
                }
                Stage::Refused => {
                    let next =
                        position.slide_after(Some(self.path.at(self.depth))).or_else(|| position.slide_after(None));
                    next.filter(|&next| next != self.firsts.at(self.depth))
                }
            };
            self.stage = Stage::Refused;
            let last = self.depth.checked_sub(1).map(|last| self.path.at(last));
            match (next, last) {
                (None, None) => return Ok(Outcome::Unsolvable),
                (None, Some(last)) => {
                    self.explorer.position.apply(last.reversed());
                    self.depth -= 1;
                }
                (Some(slide), _) => {
                    self.path.put(self.depth, slide);
                    if last != Some(slide.reversed()) {
                        self.explorer.ask(slide, self.depth.saturating_sub(1)..=self.depth, budget)?;
                        self.stage = Stage::Judging;
                    }
                }
            }
        }
    }

    /// The board, once one is found.
    pub fn board(&self) -> Option<&[Label]> {
        (self.stage == Stage::Arrived && self.depth == self.distance).then_some(self.explorer.position.board)
    }

    /// The nodes generated for this board.
    pub fn nodes(&self) -> u64 {
        self.explorer.nodes
    }
}
