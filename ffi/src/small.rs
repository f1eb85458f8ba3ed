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

/// Writes a board that is uniformly random among those that can reach the goal, the goal included. It keeps no pointer.
///
/// `goal` may be NULL, for the tiles from 1 up and then one blank. A seed gives the same board on every platform.
/// Walls or a side of 1 are TAQUIN_BAD_ARGUMENT: those take a scrambler.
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

/// Sets `*is_solved` to 1 if the board is the goal, and otherwise to 0. It keeps no pointer.
///
/// `goal` may be NULL, for the tiles from 1 up and then one blank.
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
