//! The one-call solver for small boards, on fixed stack buffers.

use crate::budget::Budget;
use crate::error::Error;
use crate::goal::arrange_blank_last;
use crate::grid::{Cell, Grid, Label, Move};
use crate::heuristic::{Conflicts, Heuristic, Tile};
use crate::puzzle::Puzzle;
use crate::search::deepening::{Deepening, Step};
use crate::search::depth_first::{DepthFirst, Frame};
use crate::slices::Access;
use crate::solvability;
use crate::solver::Outcome;
use bytemuck::Zeroable;
use heapless::{Vec, VecView};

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
    let mut words = Vec::<u16, { 3 * SOLVE_MAX_CELLS }>::new();
    let (homes, rest) = crate::slices::split(zeroed(&mut words, 3 * board.len())?, board.len());
    let (by_label, default_goal) = crate::slices::split(rest, board.len());
    let goal = options.goal.unwrap_or_else(|| {
        arrange_blank_last(board, default_goal);
        default_goal
    });
    let puzzle = Puzzle::borrowing(grid, goal, by_label)?;
    if is_solvable(&puzzle, board, homes)? {
        search(&puzzle, homes, options, moves)
    } else {
        Ok((Outcome::Unsolvable, 0))
    }
}

fn zeroed<T: Copy + Zeroable>(buffer: &mut VecView<T>, length: usize) -> Result<&mut [T], Error> {
    buffer.resize(length, T::zeroed()).map_err(|_| Error::TooLarge)?;
    Ok(buffer)
}

// This and `search` stay functions of their own so that their buffers share the same stack.
#[inline(never)]
fn is_solvable(puzzle: &Puzzle, board: &[Label], homes: &mut [Cell]) -> Result<bool, Error> {
    let mut scratch = Vec::<u16, { solvability::scratch_len(SOLVE_MAX_CELLS) }>::new();
    let scratch = zeroed(&mut scratch, solvability::scratch_len(board.len()))?;
    puzzle.find_homes(board, homes, scratch.span_mut(0..board.len()))?;
    Ok(solvability::is_solvable(puzzle, homes, scratch))
}

#[inline(never)]
fn search(
    puzzle: &Puzzle,
    homes: &[Cell],
    options: &SolveOptions,
    moves: &mut [Move],
) -> Result<(Outcome, usize), Error> {
    let (mut tiles, mut flags) = (Vec::<Tile, SOLVE_MAX_CELLS>::new(), Vec::<u8, SOLVE_MAX_CELLS>::new());
    let mut frames = Vec::<Frame, SOLVE_MAX_MOVES>::new();
    let conflicts = Conflicts::new(*puzzle, zeroed(&mut tiles, homes.len())?);
    let (flags, frames) = (zeroed(&mut flags, homes.len())?, zeroed(&mut frames, SOLVE_MAX_MOVES)?);
    let mut path = DepthFirst::new(*puzzle, conflicts, flags, frames);
    path.start(homes);
    let mut deepening = Deepening::new(path.heuristic.estimate(), 2);
    let mut budget = Budget::new(options.node_limit.unwrap_or(1 << 32));
    loop {
        let bound = deepening.bound as usize;
        if options.move_limit.is_some_and(|limit| deepening.bound > limit) {
            return Ok((Outcome::OverLimit, bound));
        }
        if bound > SOLVE_MAX_MOVES {
            return Err(Error::TooLarge);
        }
        match deepening.run(&mut path, &mut budget) {
            Step::Deepened => {}
            Step::Paused => return Ok((Outcome::GaveUp, bound)),
            Step::Found => {
                moves.iter_mut().zip(path.path()).for_each(|(slot, step)| *slot = step);
                return Ok((Outcome::Solved, bound));
            }
        }
    }
}
