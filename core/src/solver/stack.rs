//! The one-call solver for small boards, on fixed stack buffers.

use super::options::{DEFAULT_NODE_LIMIT, Outcome, SolveOptions};
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::heuristic::{Conflicts, Tile};
use crate::puzzle::goal::arrange_blank_last;
use crate::puzzle::grid::{ANY, Cell, Grid, Label, Move};
use crate::puzzle::solvability::{is_solvable, scratch_len};
use crate::puzzle::{Puzzle, replay};
use crate::search::deepening::Deepening;
use crate::search::depth_first::DepthFirst;
use crate::search::moves::{AnyBlanks, Turn};
use crate::search::prover::{Prover, Step};
use bytemuck::Zeroable;
use heapless::{Vec, VecView};

/// The most cells, walls included, that [`solve`] takes.
pub const SOLVE_MAX_CELLS: usize = 64;

/// The longest solution that [`solve`] can find.
pub const SOLVE_MAX_MOVES: usize = 255;

/// Finds a shortest solution with no memory but the stack, and gives the outcome with a number of moves.
///
/// With [`Outcome::Solved`] that is the solution's length, and as many of its moves as fit are in `moves`. With
/// [`Outcome::OverLimit`] and [`Outcome::GaveUp`] it is a lower bound. A board past [`SOLVE_MAX_CELLS`], or one that
/// needs more than [`SOLVE_MAX_MOVES`], is [`Error::TooLarge`]; a [`Context`](crate::Context) has no such limits. It also
/// takes a partial goal, which is [`Error::BadArgument`] here.
///
/// ```
/// use taquin_core::{Move, Outcome, SolveOptions, solve};
///
/// let mut moves = [Move::default(); 31];
/// let board = [8, 6, 7, 2, 5, 4, 3, 0, 1];
/// assert_eq!(solve(3, 3, &board, &SolveOptions::default(), &mut moves)?, (Outcome::Solved, 31));
/// # Ok::<(), taquin_core::Error>(())
/// ```
#[inline]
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
    let budget = Budget::new(options.node_limit.unwrap_or(DEFAULT_NODE_LIMIT));
    let mut job = Job { grid, board, options, moves, budget, bound: 0, tier: &TIERS[0] };
    let mut outcome = Err(Error::TooLarge);
    for tier in &TIERS {
        if outcome == Err(Error::TooLarge) {
            job.tier = tier;
            outcome = (tier.lists)(&mut job);
        }
    }
    Ok((outcome?, job.bound as usize))
}

/// The buffers of one size. Each function holds some on its stack, and calls the code that all sizes share. So the
/// test for solvability and the search take turns with the same stack.
struct Tier {
    lists: fn(&mut Job) -> Result<Outcome, Error>,
    test: fn(&Job, &Puzzle, &mut [Cell]) -> Result<bool, Error>,
    search: fn(&mut Job, &Puzzle, &mut [Cell]) -> Result<Outcome, Error>,
}

/// Only a job that outgrows one takes the next. The second holds any 15-puzzle.
static TIERS: [Tier; 3] = [
    Tier::of::<25, { scratch_len(25) }, 40>(),
    Tier::of::<25, { scratch_len(25) }, 104>(),
    Tier::of::<SOLVE_MAX_CELLS, { scratch_len(SOLVE_MAX_CELLS) }, SOLVE_MAX_MOVES>(),
];

impl Tier {
    const fn of<const CELLS: usize, const SCRATCH: usize, const MOVES: usize>() -> Self {
        Self {
            lists: |job| job.run(&mut Vec::<_, CELLS>::new(), &mut Vec::<_, CELLS>::new(), &mut Vec::<_, CELLS>::new()),
            test: |job, puzzle, homes| job.test(puzzle, homes, &mut Vec::<_, SCRATCH>::new()),
            search: |job, puzzle, homes| {
                let (tiles, flags) = (&mut Vec::<_, CELLS>::new(), &mut Vec::<_, CELLS>::new());
                let (blanks, path) = (&mut Vec::<_, CELLS>::new(), &mut Vec::<_, MOVES>::new());
                job.search(puzzle, homes, &mut SearchBuffers { tiles, flags, blanks, path })
            },
        }
    }
}

/// The first `count` items of a buffer, or none if it has fewer.
#[inline(never)]
fn take<T: Zeroable + Clone>(buffer: &mut VecView<T>, count: usize) -> &mut [T] {
    _ = buffer.resize(count, T::zeroed());
    buffer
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
    tier: &'static Tier,
}

struct SearchBuffers<'a> {
    tiles: &'a mut VecView<Tile>,
    flags: &'a mut VecView<u8>,
    blanks: &'a mut VecView<Cell>,
    path: &'a mut VecView<Turn>,
}

impl Job<'_> {
    #[inline(never)]
    fn run(
        &mut self,
        goal: &mut VecView<Label>,
        by_label: &mut VecView<Cell>,
        homes: &mut VecView<Cell>,
    ) -> Result<Outcome, Error> {
        let cells = self.board.len();
        let (default_goal, by_label, homes) = (take(goal, cells), take(by_label, cells), take(homes, cells));
        // A tier's buffers all hold as many cells.
        if homes.is_empty() {
            return Err(Error::TooLarge);
        }
        let goal = self.options.goal.unwrap_or_else(|| {
            arrange_blank_last(self.board, default_goal);
            default_goal
        });
        if goal.contains(&ANY) {
            return Err(if self.options.goal.is_some() { Error::BadArgument } else { Error::BoardMismatch });
        }
        let puzzle = Puzzle::borrowing(self.grid, goal, by_label);
        let puzzle = puzzle.as_ref().map_err(|&error| error)?;
        if (self.tier.test)(self, puzzle, homes)? {
            (self.tier.search)(self, puzzle, homes)
        } else {
            Ok(Outcome::Unsolvable)
        }
    }

    /// Finds the board's homes, and whether it is solvable.
    #[inline(never)]
    fn test(&self, puzzle: &Puzzle, homes: &mut [Cell], scratch: &mut VecView<u16>) -> Result<bool, Error> {
        let scratch = take(scratch, scratch_len(homes.len()));
        puzzle.find_homes(self.board, homes, scratch.span_mut(0..homes.len()))?;
        Ok(is_solvable(puzzle, homes, scratch))
    }

    #[inline(never)]
    fn search(&mut self, puzzle: &Puzzle, homes: &mut [Cell], buffers: &mut SearchBuffers) -> Result<Outcome, Error> {
        let depth = buffers.path.capacity();
        let moves = AnyBlanks::new(puzzle, take(buffers.flags, homes.len()), take(buffers.blanks, puzzle.blanks()));
        let heuristic = Conflicts::new(puzzle, take(buffers.tiles, homes.len()));
        let mut search = Deepening::new(DepthFirst::new(moves, heuristic, take(buffers.path, depth)), depth);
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
                Step::Found => break,
            }
        }
        homes.copy_in(self.board);
        let length = hand_over((self.grid, puzzle.goal()), homes, search.engine.steps(), self.moves);
        if length == Some(self.bound as usize) { Ok(Outcome::Solved) } else { Err(Error::Internal) }
    }
}

/// Replays a solution on `board`, copies as much of it as fits, and gives its length if it ends at the goal.
#[inline]
pub(super) fn hand_over(
    (grid, goal): (Grid, &[Label]),
    board: &mut [Label],
    steps: impl Iterator<Item = Move>,
    moves: &mut [Move],
) -> Option<usize> {
    let mut length = 0;
    for step in steps {
        replay::play(grid, board, step).then_some(())?;
        if let Some(slot) = moves.get_mut(length) {
            *slot = step;
        }
        length += 1;
    }
    board.iter().zip(goal).all(|(label, wanted)| label == wanted).then_some(length)
}
