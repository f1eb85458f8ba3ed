//! All shortest solutions, one at a time.

use super::{Explorer, Lists, Verdict};
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Label, Move};
use crate::puzzle::solution::Solution;
use crate::search::Room;
use crate::solver::{Outcome, Request, SolverOptions};
use crate::table::Table;

const LISTS: Lists = |_, capacity| [capacity; 2];

#[derive(Clone, Copy)]
enum Stage {
    Idle,
    /// The solver is finding the distance.
    Measuring,
    /// The slides up to this one have been followed from the path's end.
    Followed(Option<Move>),
    /// The solver is judging this slide.
    Judging(Move),
    /// The path is a solution that has been handed out.
    Shown,
    Finished,
}

/// Lists every shortest solution of a board.
///
/// They come in dictionary order of their moves, where a move sorts by its source and then by its target. In the
/// multi-tile metric, a move's source is the farthest tile that it pushes.
///
/// ```
/// use taquin_core::{Enumerator, SolverOptions, Outcome, Puzzle};
///
/// let mut memory = vec![0; Puzzle::size(3, 3)?];
/// let puzzle = Puzzle::new(&mut memory, 3, 3, &[1, 2, 3, 4, 5, 6, 7, 8, 0])?;
/// let mut memory = vec![0; Enumerator::size(puzzle, None, &SolverOptions::default())?];
/// let mut all = Enumerator::new(&mut memory, puzzle, None, &SolverOptions::default())?;
/// all.start(&[6, 4, 7, 8, 5, 0, 3, 2, 1])?;
/// while all.run(u64::MAX)? == Outcome::Solved && all.moves().is_some() {}
/// assert_eq!(all.solutions(), 40);
/// # Ok::<(), taquin_core::Error>(())
/// ```
pub struct Enumerator<'a> {
    explorer: Explorer<'a>,
    stage: Stage,
    length: u32,
    /// The slides from the board to the explorer's position.
    path: &'a mut [Move],
    depth: u32,
    solution: Solution<'a>,
    count: u64,
}

impl<'a> Enumerator<'a> {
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

    /// Makes an enumerator that adapts to `memory`.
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
        let (explorer, [path, moves]) = Explorer::new(memory, request, LISTS)?;
        Ok(Self { explorer, stage: Stage::Idle, length: 0, path, depth: 0, solution: Solution::new(moves), count: 0 })
    }

    /// Drops the last board and takes this one.
    pub fn start(&mut self, board: &[Label]) -> Result<(), Error> {
        (self.stage, self.depth, self.count) = (Stage::Idle, 0, 0);
        self.explorer.start(board)?;
        self.stage = Stage::Measuring;
        Ok(())
    }

    /// Takes the word that the board just started needs at least so many moves.
    pub(crate) fn raise_lower_bound(&mut self, moves: u32) -> Result<(), Error> {
        self.explorer.solver.raise_lower_bound(moves)
    }

    /// Works for about `node_budget` nodes towards the next solution. After [`Outcome::Solved`],
    /// [`moves`](Self::moves) has it, or nothing if there are no more.
    pub fn run(&mut self, node_budget: u64) -> Result<Outcome, Error> {
        let budget = &mut Budget::new(node_budget);
        loop {
            self.stage = match self.stage {
                Stage::Idle => return Err(Error::WrongState),
                Stage::Finished => return Ok(Outcome::Solved),
                Stage::Shown => self.retreat(),
                Stage::Measuring => match self.explorer.run(budget)? {
                    Outcome::Solved => {
                        self.length = self.explorer.solver.lower_bound();
                        Stage::Followed(None)
                    }
                    outcome => return Ok(outcome),
                },
                Stage::Followed(_) if self.depth == self.length => return self.show(),
                Stage::Followed(_) if budget.is_spent() => return Ok(Outcome::Paused),
                Stage::Followed(last) => match self.explorer.position.slide_after(last) {
                    None => self.retreat(),
                    Some(slide) if self.last_slide() == Some(slide.reversed()) => Stage::Followed(Some(slide)),
                    Some(slide) => {
                        let left = self.length - self.depth - 1;
                        self.explorer.ask(slide, left..=left, budget)?;
                        Stage::Judging(slide)
                    }
                },
                Stage::Judging(slide) => match self.explorer.judge(budget)? {
                    Verdict::Open(outcome) => return Ok(outcome),
                    Verdict::Near => {
                        self.explorer.position.apply(slide);
                        self.path.put(self.depth, slide);
                        self.depth += 1;
                        Stage::Followed(None)
                    }
                    Verdict::Far => Stage::Followed(Some(slide)),
                },
            };
        }
    }

    /// The length of the solutions in the metric, once that is known.
    pub fn length(&self) -> Option<u32> {
        (!matches!(self.stage, Stage::Idle | Stage::Measuring)).then_some(self.length)
    }

    /// The solution that the last [`run`](Self::run) ended on, a tile at a time.
    pub fn moves(&self) -> Option<&[Move]> {
        matches!(self.stage, Stage::Shown).then(|| self.solution.moves())
    }

    /// The solutions found so far.
    pub fn solutions(&self) -> u64 {
        self.count
    }

    /// The nodes generated for this board.
    pub fn nodes(&self) -> u64 {
        self.explorer.nodes
    }

    fn last_slide(&self) -> Option<Move> {
        self.path.get(self.depth.checked_sub(1)? as usize).copied()
    }

    fn retreat(&mut self) -> Stage {
        let Some(slide) = self.last_slide() else { return Stage::Finished };
        self.explorer.position.apply(slide.reversed());
        self.depth -= 1;
        Stage::Followed(Some(slide))
    }

    /// Has the solver replay the solution from the first board, and count its length.
    fn replay(&mut self) -> Result<(), Error> {
        let (Explorer { position, solver, .. }, path) = (&mut self.explorer, self.path.span(0..self.depth as usize));
        path.iter().rev().for_each(|slide| position.apply(slide.reversed()));
        let replayed = solver.start(position.board).and_then(|()| solver.offer(self.solution.moves()));
        path.iter().for_each(|&slide| position.apply(slide));
        if replayed.is_ok() && solver.length() == Some(self.length) {
            return Ok(());
        }
        self.stage = Stage::Idle;
        Err(Error::Internal)
    }

    fn show(&mut self) -> Result<Outcome, Error> {
        self.solution.truncate(0);
        for &slide in self.path.span(0..self.depth as usize) {
            self.explorer.position.steps(slide).for_each(|step| self.solution.push(step));
        }
        if !self.solution.fits() {
            return Err(Error::MemoryTooSmall);
        }
        self.replay()?;
        (self.stage, self.count) = (Stage::Shown, self.count + 1);
        Ok(Outcome::Solved)
    }
}
