//! The one-call solver for small boards, on fixed stack buffers.

use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::slices::split;
use crate::heuristic::{Conflicts, Heuristic, Tile};
use crate::puzzle::Puzzle;
use crate::puzzle::goal::arrange_blank_last;
use crate::puzzle::grid::{Cell, Grid, Label, Move};
use crate::puzzle::solvability;
use crate::search::deepening::Deepening;
use crate::search::depth_first::{DepthFirst, Frame};
use crate::search::prover::Step;
use crate::solver::Outcome;
use bytemuck::Pod;
use heapless::Vec;

/// The most cells, walls included, that [`solve`] takes.
pub const SOLVE_MAX_CELLS: usize = 64;

/// The longest solution that [`solve`] can find.
pub const SOLVE_MAX_MOVES: usize = 255;

/// What [`solve`] looks for, and for how long.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct SolveOptions<'a> {
    /// By default: the board's labels in rising order over the open cells, then the blanks.
    pub goal: Option<&'a [Label]>,
    /// Longer solutions are not looked for.
    pub move_limit: Option<u32>,
    /// By default 2^32, about a minute on a desktop.
    pub node_limit: Option<u64>,
}

/// Finds a shortest solution with no memory but the stack, and gives the outcome with a number of moves.
///
/// With [`Outcome::Solved`] that is the solution's length, and as many of its moves as fit are in `moves`. With
/// [`Outcome::OverLimit`] and [`Outcome::GaveUp`] it is a lower bound. A board past [`SOLVE_MAX_CELLS`], or one that
/// needs more than [`SOLVE_MAX_MOVES`], is [`Error::TooLarge`]; a [`Solver`](crate::Solver) has no such limits.
///
/// ```
/// use taquin_core::{Move, Outcome, SolveOptions, solve};
///
/// let mut moves = [Move::default(); 31];
/// let board = [8, 6, 7, 2, 5, 4, 3, 0, 1];
/// assert_eq!(solve(3, 3, &board, &SolveOptions::default(), &mut moves)?, (Outcome::Solved, 31));
/// # Ok::<(), taquin_core::Error>(())
/// ```
pub fn solve(
    width: u16,
    height: u16,
    board: &[Label],
    options: &SolveOptions,
    moves: &mut [Move],
) -> Result<(Outcome, usize), Error> {
    let grid = Grid::new(width, height)?;
    if board.len() != grid.cells() || options.goal.is_some_and(|goal| goal.len() != grid.cells()) {
        return Err(Error::BadSize);
    }
    if board.len() > SOLVE_MAX_CELLS {
        return Err(Error::TooLarge);
    }
    let budget = Budget::new(options.node_limit.unwrap_or(1 << 32));
    let mut job = Job { grid, board, options, moves, budget, bound: 0 };
    let outcome = match job.on_stack::<FEW_WORDS>() {
        Err(Error::TooLarge) => job.on_stack::<MOST_WORDS>(),
        outcome => outcome,
    };
    Ok((outcome?, job.bound as usize))
}

/// Enough for 25 cells and 58 moves, or any 15-puzzle. Only a job that outgrows it takes more of the stack.
const FEW_WORDS: usize = 128;
const MOST_WORDS: usize = words::<Cell>(3 * SOLVE_MAX_CELLS)
    + words::<Tile>(SOLVE_MAX_CELLS)
    + words::<u8>(SOLVE_MAX_CELLS)
    + words::<Frame>(SOLVE_MAX_MOVES);

/// The words that hold so many items.
const fn words<T>(count: usize) -> usize {
    (count * size_of::<T>()).div_ceil(size_of::<u32>())
}

/// Takes as many of `count` items as fit off the front of `memory`, and gives them with the rest.
#[inline(always)]
fn take<T: Pod>(memory: &mut [u32], count: usize) -> (&mut [T], &mut [u32]) {
    let (front, rest) = split(memory, words::<T>(count));
    (split(bytemuck::try_cast_slice_mut(front).unwrap_or_default(), count).0, rest)
}

/// A call of [`solve`], with what it keeps when it moves to a larger buffer.
struct Job<'a> {
    grid: Grid,
    board: &'a [Label],
    options: &'a SolveOptions<'a>,
    moves: &'a mut [Move],
    budget: Budget,
    /// No solution is shorter.
    bound: u32,
}

impl Job<'_> {
    #[inline(never)]
    fn on_stack<const WORDS: usize>(&mut self) -> Result<Outcome, Error> {
        let mut memory = Vec::<u32, WORDS>::new();
        memory.resize(WORDS, 0).map_err(|_| Error::TooLarge)?;
        self.run(&mut memory)
    }

    #[inline(never)]
    fn run(&mut self, memory: &mut [u32]) -> Result<Outcome, Error> {
        let cells = self.board.len();
        let (lists, memory) = take::<u16>(memory, 3 * cells);
        let scratch = take::<u16>(memory, solvability::scratch_len(cells)).0;
        if scratch.len() < solvability::scratch_len(cells) {
            return Err(Error::TooLarge);
        }
        let (homes, rest) = split(lists, cells);
        let (by_label, default_goal) = split(rest, cells);
        let goal = self.options.goal.unwrap_or_else(|| {
            arrange_blank_last(self.board, default_goal);
            default_goal
        });
        let puzzle = Puzzle::borrowing(self.grid, goal, by_label)?;
        puzzle.find_homes(self.board, homes, split(scratch, cells).0)?;
        if solvability::is_solvable(&puzzle, homes, scratch) {
            self.search(&puzzle, homes, memory)
        } else {
            Ok(Outcome::Unsolvable)
        }
    }

    // Out of line, so that its frame and those of the test for solvability share the same stack.
    #[inline(never)]
    fn search(&mut self, puzzle: &Puzzle, homes: &[Cell], memory: &mut [u32]) -> Result<Outcome, Error> {
        let (tiles, memory) = take(memory, homes.len());
        let (flags, memory) = take(memory, homes.len());
        let frames = take::<Frame>(memory, SOLVE_MAX_MOVES).0;
        let most_moves = frames.len() as u32;
        let mut path = DepthFirst::new(*puzzle, Conflicts::new(*puzzle, tiles), flags, frames);
        path.start(homes);
        let mut deepening = Deepening::new(path.heuristic.estimate(), 2);
        deepening.raise(self.bound);
        loop {
            self.bound = deepening.bound;
            if self.options.move_limit.is_some_and(|limit| self.bound > limit) {
                return Ok(Outcome::OverLimit);
            }
            if self.bound > most_moves {
                return Err(Error::TooLarge);
            }
            match deepening.run(&mut path, &mut self.budget) {
                Step::Deepened => {}
                Step::Paused | Step::Exhausted => return Ok(Outcome::GaveUp),
                Step::Found => {
                    self.moves.iter_mut().zip(path.path()).for_each(|(slot, step)| *slot = step);
                    return Ok(Outcome::Solved);
                }
            }
        }
    }
}
