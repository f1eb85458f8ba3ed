//! Shortest solutions from an exact table, in one call.

use super::open;
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::heuristic::Exact;
use crate::puzzle::grid::{Grid, Label, Move};
use crate::puzzle::solvability::rectangle::is_solvable;
use crate::solver::Outcome;
use crate::solver::stack::hand_over;

/// Finds a shortest solution in an exact table, with no search and next to no memory, and gives the outcome with the
/// solution's length. As many of its moves as fit are in `moves`, so room for one gives a hint.
///
/// `table` is the bytes of a single-tile table with one group, for a rectangle of up to 9 cells with one blank, and
/// its goal is the goal. Any other table is [`Error::TableMismatch`].
///
/// It trusts the bytes and does not read their checksum: check any that come from a file or a network with
/// [`Table::open`](crate::Table::open) first.
///
/// ```
/// use taquin_core::{Builder, Metric, Move, Outcome, Plan, Progress, Puzzle, small};
///
/// let mut memory = vec![0; Puzzle::size(3, 3)?];
/// let plan = Plan::new(Puzzle::new(&mut memory, 3, 3, &[1, 2, 3, 4, 5, 6, 7, 8, 0])?, Metric::Single, 48 << 10)?;
/// let (mut table, mut memory) = (vec![0; plan.table_length()], vec![0; Builder::size(&plan)]);
/// let mut builder = Builder::new(&mut memory, &plan, &mut table)?;
/// while builder.run(u64::MAX) == Progress::Paused {}
///
/// let mut hint = [Move::default()];
/// assert_eq!(small::solve_exact(&table, &[8, 6, 7, 2, 5, 4, 3, 0, 1], &mut hint)?, (Outcome::Solved, 31));
/// # Ok::<(), taquin_core::Error>(())
/// ```
#[inline(always)]
pub fn solve_exact(table: &[u8], board: &[Label], moves: &mut [Move]) -> Result<(Outcome, usize), Error> {
    let [goal, homes] = &mut [[0; Exact::MOST_PLACES]; 2];
    let Some((grid, body)) = test(table, board, goal, homes)? else { return Ok((Outcome::Unsolvable, 0)) };
    // Nothing but the table leads the walk astray.
    Ok((Outcome::Solved, descend(grid, body, goal, homes, board, moves).ok_or(Error::TableDamaged)?))
}

type List = [u16; Exact::MOST_PLACES];

// The steps are out of line, so that they take turns with the same stack.

/// Reads the goal and finds the board's homes. It gives the grid and the table's body, if the board is solvable.
#[inline(never)]
fn test<'a>(
    table: &'a [u8],
    board: &[Label],
    goal: &mut List,
    homes: &mut List,
) -> Result<Option<(Grid, &'a [u8])>, Error> {
    let [by_label, scratch] = &mut [List::default(); 2];
    open(
        table,
        goal,
        by_label,
        #[inline(always)]
        |puzzle, body| {
            if !Exact::suits(body) {
                return Err(Error::TableMismatch);
            }
            let (homes, scratch) = (homes.span_mut(0..puzzle.cells()), scratch.span_mut(0..puzzle.cells()));
            puzzle.find_homes(board, homes, scratch)?;
            Ok(is_solvable(puzzle, homes, scratch).then_some((puzzle.grid(), body)))
        },
    )
}

#[inline(never)]
fn descend(
    grid: Grid,
    body: &[u8],
    goal: &List,
    homes: &mut List,
    board: &[Label],
    moves: &mut [Move],
) -> Option<usize> {
    let mut exact = Exact::new(grid);
    exact.read(goal, body)?;
    replay(&exact, goal, homes, board, moves)
}

/// Walks to the goal, and replays that in the place of the homes.
#[inline(never)]
fn replay(exact: &Exact, goal: &List, homes: &mut List, board: &[Label], moves: &mut [Move]) -> Option<usize> {
    let walk = exact.walk(homes);
    homes.copy_in(board);
    hand_over((exact.grid, goal), homes.span_mut(0..board.len()), walk, moves)
}
