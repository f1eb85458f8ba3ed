//! The distance scrambler object.

use crate::handle::{Object, exclusive, place, shared};
use crate::pointers::{board_output, copy_board};
use crate::puzzle::taquin_puzzle;
use crate::search::{describe, measure_both, request, taquin_report, taquin_solver_options};
use crate::status::{answer, taquin_status};
use crate::table::taquin_table;
use core::ffi::c_void;
use taquin_core::{DistanceScrambler, Error};

/// Finds random boards that are proved to need an exact number of moves.
///
/// It can reach every board at the distance, though not with equal chances. A seed gives the same board on every
/// platform, with any table or none.
pub struct taquin_distance_scrambler(DistanceScrambler<'static>);

impl Object for taquin_distance_scrambler {
    const KIND: [u8; 4] = *b"dist";
}

/// The memory for full speed, and the least that works, as taquin_solver_size gives them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_distance_scrambler_size(
    puzzle: *const taquin_puzzle,
    table: *const taquin_table,
    options: *const taquin_solver_options,
    size: *mut usize,
    min_size: *mut usize,
) -> taquin_status {
    measure_both::<taquin_distance_scrambler>(
        request(puzzle, table, options),
        (size, DistanceScrambler::size),
        (min_size, DistanceScrambler::min_size),
    )
}

/// Makes a distance scrambler that adapts to `memory`. It borrows `puzzle`, and `table`, which may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_distance_scrambler_init(
    memory: *mut c_void,
    length: usize,
    puzzle: *const taquin_puzzle,
    table: *const taquin_table,
    options: *const taquin_solver_options,
    scrambler: *mut *mut taquin_distance_scrambler,
) -> taquin_status {
    place(memory, length, scrambler, |memory| {
        let (puzzle, table, options) = request(puzzle, table, options)?;
        Ok(taquin_distance_scrambler(DistanceScrambler::new(memory, puzzle, table, &options)?))
    })
}

/// Starts to look for one board. A distance past the capacity is TAQUIN_TOO_LARGE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_distance_scrambler_start(
    scrambler: *mut taquin_distance_scrambler,
    distance: u32,
    seed: u64,
) -> taquin_status {
    answer(|| Ok(exclusive(scrambler)?.0.start(distance, seed)?))
}

/// Works for about `node_budget` nodes, with a solver's outcomes.
///
/// TAQUIN_OK means that a board is found, and TAQUIN_UNSOLVABLE that no board is so far from the goal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_distance_scrambler_run(
    scrambler: *mut taquin_distance_scrambler,
    node_budget: u64,
) -> taquin_status {
    answer(|| Ok(exclusive(scrambler)?.0.run(node_budget)?))
}

/// Fills in `report`, at any time. It has only the nodes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_distance_scrambler_report(
    scrambler: *const taquin_distance_scrambler,
    report: *mut taquin_report,
) -> taquin_status {
    describe(scrambler, report, |scrambler| taquin_report::new(None, &[], scrambler.0.nodes()))
}

/// Copies the board that was found. Without one it gives TAQUIN_WRONG_STATE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_distance_scrambler_board(
    scrambler: *const taquin_distance_scrambler,
    board: *mut u16,
    cells: usize,
) -> taquin_status {
    answer(|| {
        let (board, scrambler) = (board_output(board, cells)?, shared(scrambler)?);
        copy_board(scrambler.0.board().ok_or(Error::WrongState)?, board)
    })
}
