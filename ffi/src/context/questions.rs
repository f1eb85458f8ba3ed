//! What a context can be asked beside a solution.

use super::{changed, problem, taquin_context};
use crate::board::taquin_move;
use crate::pointers::{area, board_output, items, items_mut, output};
use crate::report::TAQUIN_NO_LENGTH;
use crate::solve::{solve_options, taquin_solve_options};
use crate::status::{Success, TAQUIN_END, TAQUIN_OK, answer, taquin_status};
use taquin_core::{Grade, Move, Outcome};

/// Hands out the next move of a series, if there is one.
fn next_move((outcome, next): (Outcome, Option<Move>), slot: &mut Move) -> taquin_status {
    match next {
        Some(next) => {
            *slot = next;
            TAQUIN_OK
        }
        None if outcome == Outcome::Solved => TAQUIN_END,
        None => outcome.status(),
    }
}

/// The next move for a player, after about `node_budget` nodes. Call it with the game's board at every frame.
///
/// TAQUIN_OK means that there is a move, and TAQUIN_END that the board is the goal. TAQUIN_PAUSED means that there is
/// none yet; with the default options, a 15-puzzle or a 24-puzzle has one at the first call. The report has the moves
/// left, and whether they are the fewest. In the multi-tile metric, a move goes from the farthest tile that it pushes
/// to the blank. It keeps no pointer.
///
/// A context follows one game. It keeps what it knows while the board stays the same or changes by a few moves, so
/// hints get better from call to call, cost nothing along a proved solution, and always reach the goal. Shared between
/// two games, or made anew for each hint, it can give unproved hints that go in circles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_context_hint(
    context: *mut taquin_context,
    width: u16,
    height: u16,
    board: *const u16,
    options: *const taquin_solve_options,
    node_budget: u64,
    hint: *mut taquin_move,
) -> taquin_status {
    answer(|| {
        let (hint, context) = (output(hint.cast())?, changed(context)?);
        let (board, options) = problem(width, height, board, options)?;
        Ok(next_move(context.hint(width, height, board, &options, node_budget)?, hint))
    })
}

/// Works like a run, towards the next of the moves that start a shortest solution, by source and then by target.
///
/// TAQUIN_OK means that there is one, and TAQUIN_END that there are no more. A run or a hint starts the series again.
/// With any other outcome, `*best` is for a caller that cannot wait: the best solution's first move, unless there is
/// none or the series has given it already. Then its source and its target are both 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_context_next_best_move(
    context: *mut taquin_context,
    node_budget: u64,
    best: *mut taquin_move,
) -> taquin_status {
    answer(|| {
        let (best, context) = (output(best.cast())?, changed(context)?);
        let next = context.next_best_move(node_budget)?;
        *best = context.fallback_move().unwrap_or_default();
        Ok(next_move(next, best))
    })
}

/// Works like a run, towards the next shortest solution in dictionary order of their moves.
///
/// TAQUIN_OK means that taquin_context_moves has it, and TAQUIN_END that there are no more. A run or a hint starts the
/// series again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_context_next_solution(context: *mut taquin_context, node_budget: u64) -> taquin_status {
    answer(|| {
        Ok(match changed(context)?.next_solution(node_budget)? {
            (Outcome::Solved, None) => TAQUIN_END,
            (outcome, _) => outcome.status(),
        })
    })
}

/// Works like a run, towards the next of a series of independent random boards that need exactly `distance` moves.
///
/// They have the tiles and the goal of the board that was started, which may be the goal itself. TAQUIN_OK means that
/// `board` has one; the limits and the clock then start afresh. TAQUIN_UNSOLVABLE means that no board is so far from the
/// goal. Another distance or seed starts another series, which is the same on every platform and in any buffer. Every
/// board at the distance is equally likely if one in a thousand is there, or the puzzle has at most four million.
/// A distance past 65,535 gives TAQUIN_TOO_LARGE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_context_next_scramble(
    context: *mut taquin_context,
    distance: u32,
    seed: u64,
    node_budget: u64,
    board: *mut u16,
    cells: usize,
) -> taquin_status {
    answer(|| {
        let board = board_output(board, cells)?;
        Ok(changed(context)?.next_scramble(distance, seed, node_budget, board)?)
    })
}

/// Solves each of `count` boards in turn, for about `node_budget` nodes in all. It keeps no pointer.
///
/// It is for bindings, whose calls cost more than an easy board does. The boards lie end to end. The first `*done` get
/// their shortest length, or TAQUIN_NO_LENGTH if they are unsolvable or over the limit. TAQUIN_OK means all of them.
/// Any other status is what came of the next board: after TAQUIN_PAUSED, call it again with the rest. The more boards
/// it is given, the sooner it builds tables.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_context_run_each(
    context: *mut taquin_context,
    width: u16,
    height: u16,
    boards: *const u16,
    count: usize,
    options: *const taquin_solve_options,
    node_budget: u64,
    lengths: *mut u32,
    done: *mut usize,
) -> taquin_status {
    answer(|| {
        let (done, context) = (output(done)?, changed(context)?);
        let cells = area(width, height)?;
        let options = solve_options(options, cells)?;
        let boards = items(boards, cells.saturating_mul(count))?.chunks(cells.max(1));
        let lengths = items_mut(lengths, count)?;
        Ok(context.run_each(width, height, boards, &options, node_budget, |length| {
            lengths.get_mut(*done).into_iter().for_each(|slot| *slot = length.unwrap_or(TAQUIN_NO_LENGTH));
            *done += 1;
        })?)
    })
}

/// A grade's `is_wasted` while the bounds do not tell.
pub const TAQUIN_UNKNOWN: u32 = 2;

/// What is known of the board after some of an attempt's moves.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct taquin_grade {
    /// It needs at least this many moves.
    pub lower: u32,
    /// It can do with this many, or TAQUIN_NO_LENGTH if no solution is known. It equals `lower` once that is proved.
    pub upper: u32,
    /// 1 if the move that made it led no nearer the goal, 0 if it did, or TAQUIN_UNKNOWN. The first board has 0.
    pub is_wasted: u32,
}

impl From<Grade> for taquin_grade {
    fn from(grade: Grade) -> Self {
        Self {
            lower: grade.lower,
            upper: grade.upper.unwrap_or(TAQUIN_NO_LENGTH),
            is_wasted: grade.is_wasted.map_or(TAQUIN_UNKNOWN, u32::from),
        }
    }
}

/// Works like a run, on the distance of every board along an attempt at the board that was started.
///
/// `grades` gets `count` + 1 items: one for that board, and one for the board after each move. They have bounds at every
/// pause, and are exact with TAQUIN_OK; call it again with the same moves to go on. The moves need not solve the board,
/// but any that is illegal gives TAQUIN_ILLEGAL_MOVE. In the multi-tile metric, each goes from the farthest tile that
/// it pushes to the blank. It keeps no pointer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_context_grade(
    context: *mut taquin_context,
    moves: *const taquin_move,
    count: usize,
    node_budget: u64,
    grades: *mut taquin_grade,
) -> taquin_status {
    answer(|| {
        let slots = items_mut(grades, count.saturating_add(1))?;
        slots.fill(taquin_grade { lower: 0, upper: 0, is_wasted: 0 });
        let context = changed(context)?;
        let outcome = context.grade(items(moves.cast(), count)?, node_budget)?;
        slots.iter_mut().zip(context.grades()).for_each(|(slot, grade)| *slot = grade.into());
        Ok(outcome)
    })
}
