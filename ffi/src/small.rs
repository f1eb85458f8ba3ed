//! The small jobs that need no object. A program links only the code of those that it calls.

use crate::board::taquin_move;
use crate::pointers::{area, board_output, items, items_mut, output};
use crate::status::{Result, Success, TAQUIN_END, answer, taquin_status};
use taquin_core::{Error, Label, Move, Outcome, small};

/// A goal that may be NULL.
pub(crate) unsafe fn optional_goal<'a>(goal: *const u16, cells: usize) -> Result<Option<&'a [Label]>> {
    if goal.is_null() { Ok(None) } else { items(goal, cells).map(Some) }
}

#[inline(never)]
unsafe fn solve(
    table: *const u8,
    length: usize,
    board: *const u16,
    cells: usize,
    moves: &mut [Move],
) -> Result<(Outcome, usize)> {
    Ok(small::solve_exact(items(table, length)?, items(board, cells)?, moves)?)
}

/// Finds a shortest solution in an exact table, with no search and a few hundred bytes of stack. It keeps no pointer.
///
/// It trusts the table's bytes and does not read their checksum: check any that come from a file or a network with
/// taquin_table_init first.
///
/// `table` is the bytes of a single-tile table with one group, for a rectangle of up to 9 cells with one blank, such
/// as the 8-puzzle's of 46 KB. Its goal is the goal, and any other table is TAQUIN_TABLE_MISMATCH. `moves`, `*length`
/// and the outcomes are as for taquin_solve.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_exact_solve(
    table: *const u8,
    table_length: usize,
    board: *const u16,
    cells: usize,
    moves: *mut taquin_move,
    capacity: usize,
    length: *mut usize,
) -> taquin_status {
    answer(|| {
        let length = output(length)?;
        let buffer = items_mut(moves.cast(), if moves.is_null() { 0 } else { capacity })?;
        let outcome;
        (outcome, *length) = solve(table, table_length, board, cells, buffer)?;
        if !moves.is_null() && *length > capacity {
            return Err(Error::BufferTooSmall.into());
        }
        Ok(outcome)
    })
}

/// The first move of the solution that taquin_exact_solve finds. TAQUIN_END means that the board is the goal.
///
/// It too trusts the table's bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_exact_hint(
    table: *const u8,
    table_length: usize,
    board: *const u16,
    cells: usize,
    hint: *mut taquin_move,
) -> taquin_status {
    answer(|| {
        let (hint, mut first) = (output(hint.cast::<Move>())?, [Move::default()]);
        let (outcome, length) = solve(table, table_length, board, cells, &mut first)?;
        [*hint] = first;
        Ok(if (outcome, length) == (Outcome::Solved, 0) { TAQUIN_END } else { outcome.status() })
    })
}

/// Writes a board that is uniformly random among those that can reach the goal and are not solved. It keeps no pointer.
///
/// `goal` may be NULL, for the tiles from 1 up and then one blank. Its TAQUIN_ANY cells are filled as by
/// taquin_goal_fill. A seed gives the same board on every platform. Walls or a side of 1 are TAQUIN_BAD_ARGUMENT:
/// those take a scrambler. So is a goal that every board solves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_board_scramble(
    width: u16,
    height: u16,
    goal: *const u16,
    seed: u64,
    board: *mut u16,
) -> taquin_status {
    answer(|| {
        let board = board_output(board, area(width, height)?)?;
        Ok(small::scramble(width, height, optional_goal(goal, board.len())?, seed, board)?)
    })
}

/// Writes a board that is `steps` moves from the goal, and in `moves` the `steps` moves that solve it.
///
/// It takes the puzzles that taquin_board_scramble takes, does no search, and keeps no pointer. `moves` may be NULL.
/// A shorter solution may exist: on average the shortest has over 90% of `steps`, up to 40 steps on 4x4 and 60 on 5x5.
/// After a step or more the board is not solved, unless so few steps seldom leave the goal's TAQUIN_ANY cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_board_walk(
    width: u16,
    height: u16,
    goal: *const u16,
    steps: u32,
    seed: u64,
    board: *mut u16,
    moves: *mut taquin_move,
) -> taquin_status {
    answer(|| {
        let board = board_output(board, area(width, height)?)?;
        let moves = if moves.is_null() { None } else { Some(items_mut(moves.cast(), steps as usize)?) };
        Ok(small::walk(width, height, optional_goal(goal, board.len())?, steps, seed, board, moves)?)
    })
}

/// Slides the tile on `source` to `target`, or gives TAQUIN_ILLEGAL_MOVE and leaves the board. It keeps no pointer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_board_play(
    width: u16,
    height: u16,
    board: *mut u16,
    source: u16,
    target: u16,
) -> taquin_status {
    // This way, firmware has the checks once. A push from a cell to itself is illegal.
    let gap = source.abs_diff(target);
    let is_one_tile = gap == 1 || gap == width;
    taquin_board_push(width, height, board, if is_one_tile { source } else { target }, target)
}

/// taquin_board_play for a whole line: every tile from `source` up to the blank on `target` slides by one cell.
///
/// That is a player's tap, and a move of the multi-tile metric. The two cells share a row or a column, with only tiles
/// between them. Anything else is TAQUIN_ILLEGAL_MOVE, and leaves the board. It keeps no pointer.
#[unsafe(no_mangle)]
#[inline(never)]
pub unsafe extern "C" fn taquin_board_push(
    width: u16,
    height: u16,
    board: *mut u16,
    source: u16,
    target: u16,
) -> taquin_status {
    answer(|| Ok(small::push(width, height, items_mut(board, area(width, height)?)?, Move { source, target })?))
}

/// Sets `*is_solvable` to 1 if moves lead from the board to the goal, and otherwise to 0. It keeps no pointer.
///
/// It takes the puzzles that taquin_board_scramble takes. A board that lacks the goal's tiles or blanks is
/// TAQUIN_BOARD_MISMATCH.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_board_is_solvable(
    width: u16,
    height: u16,
    goal: *const u16,
    board: *const u16,
    is_solvable: *mut u32,
) -> taquin_status {
    answer(|| {
        let (is_solvable, cells) = (output(is_solvable)?, area(width, height)?);
        *is_solvable = small::is_solvable(width, height, optional_goal(goal, cells)?, items(board, cells)?)?.into();
        Ok(())
    })
}

/// Sets `*is_solved` to 1 if the board agrees with the goal, and otherwise to 0. It keeps no pointer.
///
/// `goal` may be NULL, for the tiles from 1 up and then one blank. TAQUIN_ANY in it stands for any tile or a blank,
/// and on the board is TAQUIN_BOARD_MISMATCH.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_board_is_solved(
    width: u16,
    height: u16,
    goal: *const u16,
    board: *const u16,
    is_solved: *mut u32,
) -> taquin_status {
    answer(|| {
        let (is_solved, cells) = (output(is_solved)?, area(width, height)?);
        *is_solved = small::is_solved(optional_goal(goal, cells)?, items(board, cells)?)?.into();
        Ok(())
    })
}
