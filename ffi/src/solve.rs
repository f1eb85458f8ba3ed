//! The one-call solver.

use crate::board::taquin_move;
use crate::pointers::{area, items, items_mut, output};
use crate::status::{Result, answer, taquin_status};
use crate::versioned::{given, read_options, versioned};
use taquin_core::{Error, Outcome, SolveOptions};

/// The most cells, walls included, that taquin_solve takes.
pub const TAQUIN_SOLVE_MAX_CELLS: usize = 64;
/// The longest solution that taquin_solve can find.
pub const TAQUIN_SOLVE_MAX_MOVES: usize = 255;

const _: () = assert!(TAQUIN_SOLVE_MAX_CELLS == taquin_core::SOLVE_MAX_CELLS);
const _: () = assert!(TAQUIN_SOLVE_MAX_MOVES == taquin_core::SOLVE_MAX_MOVES);

/// What taquin_solve or a context looks for, and for how long.
#[repr(C)]
pub struct taquin_solve_options {
    pub struct_size: u32,
    /// Longer solutions are not looked for. 0: none.
    pub move_limit: u32,
    /// 0: 2^32, about a minute on a desktop.
    pub node_limit: u64,
    /// NULL: the board's labels in rising order over the open cells, then the blanks.
    pub goal: *const u16,
    /// A context stops with TAQUIN_GOOD_ENOUGH once its solution is at most this many thousandths of the lower bound:
    /// 1100 allows a tenth more than the shortest. 0: only a shortest one will do.
    pub within_permille: u32,
}
versioned!(taquin_solve_options: move_limit, node_limit, goal, within_permille);

/// The caller's options, for a grid of this many cells. Out of line, to give its stack back.
#[inline(never)]
pub(crate) unsafe fn solve_options<'a>(options: *const taquin_solve_options, cells: usize) -> Result<SolveOptions<'a>> {
    let given_options = read_options(options)?;
    let mut options = SolveOptions::default();
    options.move_limit = given(given_options.move_limit);
    options.node_limit = given(given_options.node_limit);
    options.within_permille = given(given_options.within_permille);
    if !given_options.goal.is_null() {
        options.goal = Some(items(given_options.goal, cells)?);
    }
    Ok(options)
}

/// Finds a shortest solution, with no memory but the stack. It keeps no pointer.
///
/// `moves` may be NULL, when only the length is wanted. `*length` depends on the status:
///   TAQUIN_OK, TAQUIN_BUFFER_TOO_SMALL   the solution's length
///   TAQUIN_OVER_LIMIT, TAQUIN_GAVE_UP    a lower bound
///   TAQUIN_UNSOLVABLE, other errors      0
/// Past TAQUIN_SOLVE_MAX_CELLS or TAQUIN_SOLVE_MAX_MOVES it gives TAQUIN_TOO_LARGE. A context has no such limits,
/// and takes a goal with TAQUIN_ANY, which is TAQUIN_BAD_ARGUMENT here.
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
        let (length, cells) = (output(length)?, area(width, height)?);
        let options = solve_options(options, cells)?;
        let buffer = items_mut(moves.cast(), if moves.is_null() { 0 } else { capacity })?;
        let outcome;
        (outcome, *length) = taquin_core::solve(width, height, items(board, cells)?, &options, buffer)?;
        if outcome == Outcome::Solved && !moves.is_null() && *length > capacity {
            return Err(Error::BufferTooSmall.into());
        }
        Ok(outcome)
    })
}
