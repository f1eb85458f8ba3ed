//! The hinter object.

use crate::board::taquin_move;
use crate::handle::{Object, exclusive, place, shared};
use crate::pointers::{board_output, copy_board, items, piece};
use crate::puzzle::taquin_puzzle;
use crate::search::{describe, measure_both, request, taquin_report, taquin_solver_options};
use crate::status::{Result, answer, taquin_status};
use crate::table::taquin_table;
use core::ffi::c_void;
use taquin_core::{Error, Hinter, Move};

/// Tells a player how many moves are left and every best next move, and keeps up as the player moves.
///
/// In the multi-tile metric, its moves go from the farthest tile that they push to the blank.
pub struct taquin_hinter {
    hinter: Hinter<'static>,
    has_board: bool,
}

impl Object for taquin_hinter {
    const KIND: [u8; 4] = *b"hint";
}

/// The memory for full speed, and the least that works, as taquin_solver_size gives them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_hinter_size(
    puzzle: *const taquin_puzzle,
    table: *const taquin_table,
    options: *const taquin_solver_options,
    size: *mut usize,
    min_size: *mut usize,
) -> taquin_status {
    measure_both::<taquin_hinter>(request(puzzle, table, options), (size, Hinter::size), (min_size, Hinter::min_size))
}

/// Makes a hinter that adapts to `memory`. It borrows `puzzle`, and `table`, which may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_hinter_init(
    memory: *mut c_void,
    length: usize,
    puzzle: *const taquin_puzzle,
    table: *const taquin_table,
    options: *const taquin_solver_options,
    hinter: *mut *mut taquin_hinter,
) -> taquin_status {
    place(memory, length, hinter, |memory| {
        let (puzzle, table, options) = request(puzzle, table, options)?;
        Ok(taquin_hinter { hinter: Hinter::new(memory, puzzle, table, &options)?, has_board: false })
    })
}

/// Drops the last board and copies this one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_hinter_start(
    hinter: *mut taquin_hinter,
    board: *const u16,
    cells: usize,
) -> taquin_status {
    answer(|| {
        let taquin_hinter { hinter, has_board } = exclusive(hinter)?;
        let started = hinter.start(items(board, cells)?);
        *has_board = started.is_ok();
        Ok(started?)
    })
}

/// Works for about `node_budget` nodes, with a solver's outcomes. TAQUIN_OK means that the hint is complete.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_hinter_run(hinter: *mut taquin_hinter, node_budget: u64) -> taquin_status {
    answer(|| Ok(exclusive(hinter)?.hinter.run(node_budget)?))
}

/// Fills in `report`, at any time. Its length is the moves left.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_hinter_report(
    hinter: *const taquin_hinter,
    report: *mut taquin_report,
) -> taquin_status {
    describe(hinter, report, |taquin_hinter { hinter, .. }| {
        taquin_report::new(hinter.length(), hinter.moves(), hinter.nodes())
    })
}

/// Copies a piece of the best next moves found so far, by source and then by target.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_hinter_moves(
    hinter: *const taquin_hinter,
    first: usize,
    moves: *mut taquin_move,
    capacity: usize,
    count: *mut usize,
) -> taquin_status {
    answer(|| piece(started(hinter).map(Hinter::moves), first, moves.cast(), capacity, count))
}

/// Makes the player's move, and keeps what is known: often the new length is, at once. Then run again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_hinter_play(hinter: *mut taquin_hinter, source: u16, target: u16) -> taquin_status {
    answer(|| Ok(exclusive(hinter)?.hinter.play(Move { source, target })?))
}

/// Copies the board after the moves played.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_hinter_board(
    hinter: *const taquin_hinter,
    board: *mut u16,
    cells: usize,
) -> taquin_status {
    answer(|| {
        let board = board_output(board, cells)?;
        copy_board(started(hinter)?.board(), board)
    })
}

unsafe fn started(hinter: *const taquin_hinter) -> Result<&'static Hinter<'static>> {
    let taquin_hinter { hinter, has_board } = shared(hinter)?;
    Ok(has_board.then_some(hinter).ok_or(Error::WrongState)?)
}
