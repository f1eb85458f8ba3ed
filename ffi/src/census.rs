//! The census object.

use crate::board::metric_of;
use crate::handle::{Object, exclusive, measure, place, shared};
use crate::pointers::{board_output, piece};
use crate::puzzle::taquin_puzzle;
use crate::status::{TAQUIN_END, TAQUIN_OK, answer, taquin_status};
use core::ffi::c_void;
use taquin_core::Census;

/// Counts the boards at each distance from the goal, and finds the hardest, by a breadth-first search.
///
/// The puzzle's goal may have TAQUIN_ANY. The tiles that it does not name then count as identical.
pub struct taquin_census(Census<'static>);

impl Object for taquin_census {
    const KIND: [u8; 4] = *b"cnss";
}

/// The memory that a census needs: about three bits for each arrangement of the tiles and blanks, solvable or not.
///
/// TAQUIN_TOO_LARGE means that so much cannot be addressed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_census_size(
    puzzle: *const taquin_puzzle,
    metric: u32,
    size: *mut usize,
) -> taquin_status {
    measure::<taquin_census>(size, || Ok(Census::size(shared(puzzle)?.0, metric_of(metric)?)?))
}

/// Makes a census in `memory`, for a TAQUIN_METRIC_*. It borrows `puzzle`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_census_init(
    memory: *mut c_void,
    length: usize,
    puzzle: *const taquin_puzzle,
    metric: u32,
    census: *mut *mut taquin_census,
) -> taquin_status {
    place(memory, length, census, |memory| {
        Ok(taquin_census(Census::new(memory, shared(puzzle)?.0, metric_of(metric)?)?))
    })
}

/// Does about `node_budget` nodes' worth of work: TAQUIN_OK once it is done, and TAQUIN_PAUSED until then.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_census_run(census: *mut taquin_census, node_budget: u64) -> taquin_status {
    answer(|| Ok(exclusive(census)?.0.run(node_budget)?))
}

/// Copies a piece of the list of how many boards are at each distance, from 0 to the last that is finished.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_census_counts(
    census: *const taquin_census,
    first: usize,
    counts: *mut u64,
    capacity: usize,
    count: *mut usize,
) -> taquin_status {
    answer(|| piece(shared(census).map(|census| census.0.counts()), first, counts, capacity, count))
}

/// Once the census is done, copies out the next of the boards at the greatest distance, or gives TAQUIN_END.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_census_next_hardest(
    census: *mut taquin_census,
    board: *mut u16,
    cells: usize,
) -> taquin_status {
    answer(|| {
        let board = board_output(board, cells)?;
        Ok(if exclusive(census)?.0.next_hardest(board)? { TAQUIN_OK } else { TAQUIN_END })
    })
}
