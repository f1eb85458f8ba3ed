//! The one-call solver.

use crate::board::taquin_move;
use crate::pointers::{area, items, items_mut, output};
use crate::status::{answer, taquin_status};
use crate::versioned::{given, read_options, versioned};
use taquin_core::{Error, Outcome, SolveOptions};

/// The most cells, walls included, that taquin_solve takes.
pub const TAQUIN_SOLVE_MAX_CELLS: usize = 64;
/// The longest solution that taquin_solve can find.
pub const TAQUIN_SOLVE_MAX_MOVES: usize = 255;

const _: () = assert!(TAQUIN_SOLVE_MAX_CELLS == taquin_core::SOLVE_MAX_CELLS);
const _: () = assert!(TAQUIN_SOLVE_MAX_MOVES == taquin_core::SOLVE_MAX_MOVES);

/// What taquin_solve looks for, and for how long.
#[repr(C)]
pub struct taquin_solve_options {
    pub struct_size: u32,
    /// Longer solutions are not looked for. 0: none.
    pub move_limit: u32,
    /// 0: 2^32, about a minute on a desktop.
    pub node_limit: u64,
    /// NULL: the board's labels in rising order over the open cells, then the blanks.
    pub goal: *const u16,
}
versioned!(taquin_solve_options: move_limit, node_limit, goal);

/// Finds a shortest solution, with no memory but the stack. It keeps no pointer.
///
/// `moves` may be NULL, when only the length is wanted. `*length` depends on the status:
///   TAQUIN_OK, TAQUIN_BUFFER_TOO_SMALL   the solution's length
///   TAQUIN_OVER_LIMIT, TAQUIN_GAVE_UP    a lower bound
///   TAQUIN_UNSOLVABLE, other errors      0
/// Past TAQUIN_SOLVE_MAX_CELLS or TAQUIN_SOLVE_MAX_MOVES it gives TAQUIN_TOO_LARGE. A solver has no such limits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_solve(
    width: u16,
    height: u16,
    board: *const u16,
    options: *const taquin_solve_options,
    moves: *mut taquin_move,
    capacity: usize,
    length: *mut usize,
) -> taquin_status {
    answer(|| {
        let (length, cells, options) = (output(length)?, area(width, height)?, read_options(options)?);
        let mut settings = SolveOptions::default();
        (settings.move_limit, settings.node_limit) = (given(options.move_limit), given(options.node_limit));
        settings.goal = if options.goal.is_null() { None } else { Some(items(options.goal, cells)?) };
        let buffer = items_mut(moves.cast(), if moves.is_null() { 0 } else { capacity })?;
        let outcome;
        (outcome, *length) = taquin_core::solve(width, height, items(board, cells)?, &settings, buffer)?;
        if outcome == Outcome::Solved && !moves.is_null() && *length > capacity {
            return Err(Error::BufferTooSmall.into());
        }
        Ok(outcome)
    })
}
