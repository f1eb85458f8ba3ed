//! The moves left and every best next move, kept up as a player moves.

use super::{Explorer, Lists, Verdict};
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Label, Metric, Move};
use crate::puzzle::slides::first_slide;
use crate::search::Room;
use crate::solver::{Outcome, Request, SolverOptions};
use crate::table::Table;

/// A tile can be pushed from four sides.
const LISTS: Lists = |puzzle, capacity| {
    let reach = 2 * usize::from(puzzle.width().max(puzzle.height()));
    [capacity, (reach.max(4) * puzzle.blanks()).min(4 * puzzle.cells())]
};

#[derive(Clone, Copy)]
enum Stage {
    Idle,
    /// The solver is finding the distance.
    Measuring,
    /// The slides up to this one are judged.
    Judged(Option<Move>),
    /// The solver is judging this slide.
    Judging(Move),
}

/// What is known of a slide without search.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Merit {
    Best,
    Worse,
    Unknown,
}

/// Tells a player how many moves are left, and every best next move.
///
/// In the multi-tile metric a move goes from the farthest tile that it pushes to the blank.
///
/// ```
/// use taquin_core::{Hinter, Move, SolverOptions, Outcome, Puzzle};
///
/// let mut memory = vec![0; Puzzle::size(3, 2)?];
/// let puzzle = Puzzle::new(&mut memory, 3, 2, &[1, 2, 3, 4, 5, 0])?;
/// let mut memory = vec![0; Hinter::size(puzzle, None, &SolverOptions::default())?];
/// let mut hinter = Hinter::new(&mut memory, puzzle, None, &SolverOptions::default())?;
/// hinter.start(&[1, 2, 3, 0, 4, 5])?;
/// assert_eq!(hinter.run(u64::MAX)?, Outcome::Solved);
/// assert_eq!(hinter.moves(), [Move { source: 4, target: 3 }]);
/// hinter.play(Move { source: 0, target: 3 })?;
/// assert_eq!(hinter.length(), Some(3));
/// # Ok::<(), taquin_core::Error>(())
/// ```
pub struct Hinter<'a> {
    explorer: Explorer<'a>,
    stage: Stage,
    length: u32,
    limit: u32,
    /// A shortest solution, last move first; empty if none is known.
    route: &'a mut [Move],
    route_len: usize,
    best: &'a mut [Move],
    best_len: usize,
    /// The slide that takes back the player's last, and the distance that it leads to.
    back: Option<(Move, u32)>,
}

impl<'a> Hinter<'a> {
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

    /// Makes a hinter that adapts to `memory`. It is always exact, whatever [`SolverOptions::shortest_only`] says.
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
        let (explorer, [route, best]) = Explorer::new(memory, request, LISTS)?;
        let limit = request.options.move_limit.unwrap_or(u32::MAX);
        Ok(Self { explorer, stage: Stage::Idle, length: 0, limit, route, route_len: 0, best, best_len: 0, back: None })
    }

    /// Drops the last board and takes this one.
    pub fn start(&mut self, board: &[Label]) -> Result<(), Error> {
        (self.stage, self.route_len, self.best_len, self.back) = (Stage::Idle, 0, 0, None);
        self.explorer.start(board)?;
        self.stage = Stage::Measuring;
        Ok(())
    }

    /// Takes the word that the board just started needs at least so many moves.
    pub(crate) fn raise_lower_bound(&mut self, moves: u32) -> Result<(), Error> {
        self.explorer.solver.raise_lower_bound(moves)
    }

    /// Works for about `node_budget` nodes. [`Outcome::Solved`] means that the hint is complete.
    pub fn run(&mut self, node_budget: u64) -> Result<Outcome, Error> {
        let budget = &mut Budget::new(node_budget);
        loop {
            self.stage = match self.stage {
                Stage::Idle => return Err(Error::WrongState),
                Stage::Measuring => match self.explorer.run(budget)? {
                    Outcome::Solved => {
                        self.length = self.explorer.solver.lower_bound();
                        self.keep_route(None)?;
                        Stage::Judged(None)
                    }
                    outcome => return Ok(outcome),
                },
                Stage::Judged(last) => match self.explorer.position.slide_after(last).filter(|_| self.length > 0) {
                    None => return Ok(Outcome::Solved),
                    Some(_) if budget.is_spent() => return Ok(Outcome::Paused),
                    Some(slide) => match self.known(slide) {
                        Merit::Best => self.accept(slide),
                        Merit::Worse => Stage::Judged(Some(slide)),
                        Merit::Unknown => self
                            .explorer
                            .ask(slide, self.length - 1..=self.length - 1, budget)
                            .map(|()| Stage::Judging(slide))?,
                    },
                },
                Stage::Judging(slide) => match self.explorer.judge(budget)? {
                    Verdict::Open(outcome) => return Ok(outcome),
                    Verdict::Far => Stage::Judged(Some(slide)),
                    Verdict::Near => {
                        if self.route_len == 0 {
                            self.keep_route(Some(slide))?;
                        }
                        self.accept(slide)
                    }
                },
            };
        }
    }

    /// Makes the player's move, and keeps what is known: often the new length is, at once. Then [`run`](Self::run) again.
    pub fn play(&mut self, step: Move) -> Result<(), Error> {
        if matches!(self.stage, Stage::Idle) {
            return Err(Error::WrongState);
        }
        if !self.explorer.position.slides().any(|slide| slide == step) {
            return Err(Error::IllegalMove);
        }
        let (before, merit) = (self.length(), self.length().map_or(Merit::Unknown, |_| self.known(step)));
        let lower = before.unwrap_or(self.explorer.solver.lower_bound());
        let after = match merit {
            Merit::Best => Some(lower - 1),
            // A multi-tile move may also leave the distance as it was.
            Merit::Worse if self.explorer.position.metric == Metric::Single => Some(lower + 1),
            _ => None,
        };
        let steps = self.explorer.position.steps(step).count();
        self.route_len = if self.route_slide() == Some(step) { self.route_len - steps } else { 0 };
        self.explorer.position.apply(step);
        (self.explorer.nodes, self.best_len, self.back) = (0, 0, before.map(|length| (step.reversed(), length)));
        if let Some(length) = after.filter(|&length| length <= self.limit) {
            (self.stage, self.length) = (Stage::Judged(None), length);
            return Ok(());
        }
        self.stage = Stage::Measuring;
        self.explorer.solver.start(self.explorer.position.board)?;
        self.explorer.solver.raise_lower_bound(if merit == Merit::Worse { lower } else { lower.saturating_sub(1) })
    }

    /// The board after the moves played.
    pub fn board(&self) -> &[Label] {
        self.explorer.position.board
    }

    /// The moves left, once that is known.
    pub fn length(&self) -> Option<u32> {
        matches!(self.stage, Stage::Judged(_) | Stage::Judging(_)).then_some(self.length)
    }

    /// The best next moves found so far, by source and then by target.
    pub fn moves(&self) -> &[Move] {
        self.best.span(0..self.best_len)
    }

    /// The nodes generated since the last start or move.
    pub fn nodes(&self) -> u64 {
        self.explorer.nodes
    }

    fn known(&self, slide: Move) -> Merit {
        let is_judged = match self.stage {
            Stage::Judged(last) => Some(slide) <= last || self.length == 0,
            Stage::Judging(current) => slide < current,
            _ => false,
        };
        let is_best = match self.back {
            _ if is_judged => self.moves().contains(&slide),
            Some((back, length)) if back == slide => length < self.length,
            _ if self.route_slide() == Some(slide) => true,
            _ => return Merit::Unknown,
        };
        if is_best { Merit::Best } else { Merit::Worse }
    }

    fn route_slide(&self) -> Option<Move> {
        first_slide(self.explorer.position.metric, self.route.span(0..self.route_len).iter().rev().copied())
    }

    /// Keeps the solver's solution, which starts after `slide`, if there is room for it.
    fn keep_route(&mut self, slide: Option<Move>) -> Result<(), Error> {
        let first = slide.into_iter().flat_map(|slide| self.explorer.position.steps(slide));
        let moves = first.chain(self.explorer.solver.moves().ok_or(Error::Internal)?.iter().copied());
        self.route_len = 0;
        for step in moves {
            let Some(slot) = self.route.get_mut(self.route_len) else {
                self.route_len = 0;
                return Ok(());
            };
            *slot = step;
            self.route_len += 1;
        }
        self.route.span_mut(0..self.route_len).reverse();
        Ok(())
    }

    fn accept(&mut self, slide: Move) -> Stage {
        self.best.put(self.best_len, slide);
        self.best_len += 1;
        Stage::Judged(Some(slide))
    }
}
