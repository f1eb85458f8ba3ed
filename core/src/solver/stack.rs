//! The one-call solver for small boards, on fixed stack buffers.

use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::heuristic::{Conflicts, Tile};
use crate::puzzle::goal::arrange_blank_last;
use crate::puzzle::grid::{Cell, Grid, Label, Move};
use crate::puzzle::solvability::{is_solvable, scratch_len};
use crate::puzzle::{Puzzle, replay};
use crate::search::deepening::Deepening;
use crate::search::depth_first::DepthFirst;
use crate::search::moves::{AnyBlanks, Turn};
use crate::search::prover::{Prover, Step};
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
    if board.len() > SOLVE_MAX_CELLS {
        return Err(Error::TooLarge);
    }
    let budget = Budget::new(options.node_limit.unwrap_or(1 << 32));
    let mut job = Job { grid, board, options, moves, budget, bound: 0 };
    let outcome = match job.on_stack::<FEW_CELLS, { scratch_len(FEW_CELLS) }, FEW_MOVES>() {
        Err(Error::TooLarge) => job.on_stack::<SOLVE_MAX_CELLS, { scratch_len(SOLVE_MAX_CELLS) }, SOLVE_MAX_MOVES>(),
        outcome => outcome,
    };
    Ok((outcome?, job.bound as usize))
}

/// Only a job that outgrows these takes more of the stack.
const FEW_CELLS: usize = 25;
const FEW_MOVES: usize = 32;

/// The first `count` items of a buffer.
#[inline]
fn take<T: Zeroable + Clone>(buffer: &mut VecView<T>, count: usize) -> Result<&mut [T], Error> {
    buffer.resize(count, T::zeroed()).map_err(|_| Error::TooLarge)?;
    Ok(buffer)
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

/// What lasts from the test for solvability to the search.
struct Lists<'a> {
    goal: &'a mut VecView<Label>,
    by_label: &'a mut VecView<Cell>,
    homes: &'a mut VecView<Cell>,
}

struct SearchBuffers<'a> {
    tiles: &'a mut VecView<Tile>,
    flags: &'a mut VecView<u8>,
    blanks: &'a mut VecView<Cell>,
    path: &'a mut VecView<Turn>,
}

// Only these know the capacities. Each is out of line, so that the test and the search share the same stack.
impl Job<'_> {
    #[inline(never)]
    fn on_stack<const CELLS: usize, const SCRATCH: usize, const MOVES: usize>(&mut self) -> Result<Outcome, Error> {
        let [goal, by_label, homes] = &mut [const { Vec::<u16, CELLS>::new() }; 3];
        self.run(Lists { goal, by_label, homes }, Self::test_on_stack::<SCRATCH>, Self::search_on_stack::<CELLS, MOVES>)
    }

    #[inline(never)]
    fn test_on_stack<const SCRATCH: usize>(&self, puzzle: &Puzzle, homes: &mut [Cell]) -> Result<bool, Error> {
        self.test(puzzle, homes, &mut Vec::<u16, SCRATCH>::new())
    }

    #[inline(never)]
    fn search_on_stack<const CELLS: usize, const MOVES: usize>(
        &mut self,
        puzzle: &Puzzle,
        homes: &mut [Cell],
    ) -> Result<Outcome, Error> {
        let (tiles, flags) = (&mut Vec::<Tile, CELLS>::new(), &mut Vec::<u8, CELLS>::new());
        let (blanks, path) = (&mut Vec::<Cell, CELLS>::new(), &mut Vec::<Turn, MOVES>::new());
        self.search(puzzle, homes, SearchBuffers { tiles, flags, blanks, path })
    }
}

impl Job<'_> {
    #[inline(never)]
    fn run(
        &mut self,
        lists: Lists,
        test: fn(&Self, &Puzzle, &mut [Cell]) -> Result<bool, Error>,
        search: fn(&mut Self, &Puzzle, &mut [Cell]) -> Result<Outcome, Error>,
    ) -> Result<Outcome, Error> {
        let cells = self.board.len();
        let (default_goal, by_label, homes) =
            (take(lists.goal, cells)?, take(lists.by_label, cells)?, take(lists.homes, cells)?);
        let goal = self.options.goal.unwrap_or_else(|| {
            arrange_blank_last(self.board, default_goal);
            default_goal
        });
        let puzzle = Puzzle::borrowing(self.grid, goal, by_label)?;
        if test(self, &puzzle, homes)? { search(self, &puzzle, homes) } else { Ok(Outcome::Unsolvable) }
    }

    /// Finds the board's homes, and whether it is solvable.
    #[inline(never)]
    fn test(&self, puzzle: &Puzzle, homes: &mut [Cell], scratch: &mut VecView<u16>) -> Result<bool, Error> {
        let scratch = take(scratch, scratch_len(homes.len()))?;
        puzzle.find_homes(self.board, homes, scratch.span_mut(0..homes.len()))?;
        Ok(is_solvable(puzzle, homes, scratch))
    }

    #[inline(never)]
    fn search(&mut self, puzzle: &Puzzle, homes: &mut [Cell], buffers: SearchBuffers) -> Result<Outcome, Error> {
        let depth = buffers.path.capacity();
        let moves = AnyBlanks::new(puzzle, take(buffers.flags, homes.len())?, take(buffers.blanks, puzzle.blanks())?);
        let heuristic = Conflicts::new(*puzzle, take(buffers.tiles, homes.len())?);
        let mut search = Deepening::new(DepthFirst::new(moves, heuristic, take(buffers.path, depth)?), depth);
        search.start(homes);
        search.raise(self.bound);
        loop {
            self.bound = search.lower_bound();
            if self.options.move_limit.is_some_and(|limit| self.bound > limit) {
                return Ok(Outcome::OverLimit);
            }
            match search.run(u32::MAX, &mut self.budget)? {
                Step::Deepened => {}
                Step::Paused => return Ok(Outcome::GaveUp),
                Step::Exhausted => return Err(Error::TooLarge),
                Step::Found => return self.hand_over(puzzle, homes, search.engine.steps()),
            }
        }
    }

    /// Replays a solution on `board`, and gives it to the caller.
    fn hand_over(
        &mut self,
        puzzle: &Puzzle,
        board: &mut [Label],
        steps: impl Iterator<Item = Move>,
    ) -> Result<Outcome, Error> {
        board.copy_in(self.board);
        let mut length = 0;
        for step in steps {
            if !replay::play(self.grid, board, step) {
                return Err(Error::Internal);
            }
            self.moves.get_mut(length).into_iter().for_each(|slot| *slot = step);
            length += 1;
        }
        let is_solved = board.iter().zip(puzzle.goal()).all(|(label, wanted)| label == wanted);
        if is_solved && length == self.bound as usize { Ok(Outcome::Solved) } else { Err(Error::Internal) }
    }
}
