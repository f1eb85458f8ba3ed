//! The enumerator object.

use crate::board::taquin_move;
use crate::handle::{Object, exclusive, place, shared};
use crate::pointers::{items, piece};
use crate::puzzle::taquin_puzzle;
use crate::search::{describe, measure_both, request, taquin_report, taquin_solver_options};
use crate::status::{Success, TAQUIN_END, answer, taquin_status};
use crate::table::taquin_table;
use core::ffi::c_void;
use taquin_core::{Enumerator, Error, Outcome};

/// Lists every shortest solution of a board.
///
/// They come in dictionary order of their moves, where a move sorts by its source and then by its target. In the
/// multi-tile metric, a move's source is the farthest tile that it pushes.
pub struct taquin_enumerator(Enumerator<'static>);

impl Object for taquin_enumerator {
    const KIND: [u8; 4] = *b"enum";
}

/// The memory for full speed, and the least that works, as taquin_solver_size gives them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_enumerator_size(
    puzzle: *const taquin_puzzle,
    table: *const taquin_table,
    options: *const taquin_solver_options,
    size: *mut usize,
    min_size: *mut usize,
) -> taquin_status {
    measure_both::<taquin_enumerator>(
        request(puzzle, table, options),
        (size, Enumerator::size),
        (min_size, Enumerator::min_size),
    )
}

/// Makes an enumerator that adapts to `memory`. It borrows `puzzle`, and `table`, which may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_enumerator_init(
    memory: *mut c_void,
    length: usize,
    puzzle: *const taquin_puzzle,
    table: *const taquin_table,
    options: *const taquin_solver_options,
    enumerator: *mut *mut taquin_enumerator,
) -> taquin_status {
    place(memory, length, enumerator, |memory| {
        let (puzzle, table, options) = request(puzzle, table, options)?;
        Ok(taquin_enumerator(Enumerator::new(memory, puzzle, table, &options)?))
    })
}

/// Drops the last board and copies this one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_enumerator_start(
    enumerator: *mut taquin_enumerator,
    board: *const u16,
    cells: usize,
) -> taquin_status {
    answer(|| Ok(exclusive(enumerator)?.0.start(items(board, cells)?)?))
}

/// Works for about `node_budget` nodes towards the next solution, with a solver's outcomes.
///
/// TAQUIN_OK means that a solution is ready to read, and TAQUIN_END that there are no more.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_enumerator_run(enumerator: *mut taquin_enumerator, node_budget: u64) -> taquin_status {
    answer(|| {
        let taquin_enumerator(enumerator) = exclusive(enumerator)?;
        let outcome = enumerator.run(node_budget)?;
        Ok(if outcome == Outcome::Solved && enumerator.moves().is_none() { TAQUIN_END } else { outcome.status() })
    })
}

/// Fills in `report`, at any time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_enumerator_report(
    enumerator: *const taquin_enumerator,
    report: *mut taquin_report,
) -> taquin_status {
    describe(enumerator, report, |taquin_enumerator(all)| taquin_report {
        solutions: all.solutions(),
        ..taquin_report::new(all.length(), all.moves().unwrap_or_default(), all.nodes())
    })
}

/// Copies a piece of the solution that is ready, a tile at a time. Without one it gives TAQUIN_WRONG_STATE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_enumerator_moves(
    enumerator: *const taquin_enumerator,
    first: usize,
    moves: *mut taquin_move,
    capacity: usize,
    count: *mut usize,
) -> taquin_status {
    answer(|| {
        piece(
            shared(enumerator).and_then(|all| Ok(all.0.moves().ok_or(Error::WrongState)?)),
            first,
            moves.cast(),
            capacity,
            count,
        )
    })
}
