//! The solver object and its work items.

use crate::board::taquin_move;
use crate::handle::{Object, exclusive, place, shared};
use crate::pointers::{input, items, items_mut, output, piece};
use crate::puzzle::taquin_puzzle;
use crate::search::{TAQUIN_NO_LENGTH, describe, measure_both, request, taquin_report, taquin_solver_options};
use crate::status::{Result, TAQUIN_END, TAQUIN_OK, answer, taquin_status};
use crate::table::taquin_table;
use core::ffi::c_void;
use taquin_core::{Error, Solver, WorkItem};

/// Solves one board after another, a slice of work at a time.
///
/// It first makes some solution, then shortens it and raises the lower bound until the two meet.
pub struct taquin_solver(Solver<'static>);

impl Object for taquin_solver {
    const KIND: [u8; 4] = *b"slvr";
}

/// An independent part of one board's search, as plain bytes that can be saved or sent to any machine.
#[repr(C)]
pub struct taquin_work_item {
    pub bytes: [u8; 64],
}

/// The memory for full speed, and the least that works. `table` and `min_size` may be NULL.
///
/// `*size` can be hundreds of megabytes, of which a solver touches only what a board needs. Any length from
/// `*min_size` up works; with less than `*size`, the search may be slower and unproved solutions longer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_solver_size(
    puzzle: *const taquin_puzzle,
    table: *const taquin_table,
    options: *const taquin_solver_options,
    size: *mut usize,
    min_size: *mut usize,
) -> taquin_status {
    measure_both::<taquin_solver>(request(puzzle, table, options), (size, Solver::size), (min_size, Solver::min_size))
}

/// Makes a solver that adapts to `memory`. It borrows `puzzle`, and `table`, which may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_solver_init(
    memory: *mut c_void,
    length: usize,
    puzzle: *const taquin_puzzle,
    table: *const taquin_table,
    options: *const taquin_solver_options,
    solver: *mut *mut taquin_solver,
) -> taquin_status {
    place(memory, length, solver, |memory| {
        let (puzzle, table, options) = request(puzzle, table, options)?;
        Ok(taquin_solver(Solver::new(memory, puzzle, table, &options)?))
    })
}

/// Drops the last board and copies this one. It decides solvability and a first lower bound, without search.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_solver_start(
    solver: *mut taquin_solver,
    board: *const u16,
    cells: usize,
) -> taquin_status {
    answer(|| Ok(exclusive(solver)?.0.start(items(board, cells)?)?))
}

/// Works for about `node_budget` nodes. However the work is sliced, it gives the same moves.
///
/// It gives TAQUIN_PAUSED until it ends with TAQUIN_OK, TAQUIN_UNSOLVABLE, TAQUIN_OVER_LIMIT or TAQUIN_GAVE_UP.
/// TAQUIN_MEMORY_TOO_SMALL means that a solution was longer than the capacity; the report says what would do, and
/// another run goes on looking for a shorter one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_solver_run(solver: *mut taquin_solver, node_budget: u64) -> taquin_status {
    answer(|| Ok(exclusive(solver)?.0.run(node_budget)?))
}

/// Starts and runs each of `count` boards in turn, for about `node_budget` nodes in all. It keeps no pointer.
///
/// It is for bindings whose calls cost more than an easy board does. The boards lie end to end, `cells` each. The
/// first `*done` get their shortest length, or TAQUIN_NO_LENGTH if they are unsolvable or over the limit. TAQUIN_OK
/// means all of them. Any other status is what came of the next board: after TAQUIN_PAUSED, finish that one with
/// taquin_solver_run. The report's nodes are those of the whole call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_solver_run_each(
    solver: *mut taquin_solver,
    boards: *const u16,
    cells: usize,
    count: usize,
    node_budget: u64,
    lengths: *mut u32,
    done: *mut usize,
) -> taquin_status {
    answer(|| {
        let (done, taquin_solver(solver)) = (output(done)?, exclusive(solver)?);
        let (boards, lengths) = (items(boards, cells.saturating_mul(count))?, items_mut(lengths, count)?);
        if cells == 0 {
            return Err(Error::BadSize.into());
        }
        Ok(solver.run_each(boards.chunks(cells), node_budget, |length| {
            lengths.get_mut(*done).into_iter().for_each(|slot| *slot = length.unwrap_or(TAQUIN_NO_LENGTH));
            *done += 1;
        })?)
    })
}

/// Fills in `report`, at any time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_solver_report(
    solver: *const taquin_solver,
    report: *mut taquin_report,
) -> taquin_status {
    describe(solver, report, |taquin_solver(solver)| taquin_report {
        lower_bound: solver.lower_bound(),
        estimate: solver.estimate(),
        needed_capacity: solver.needed_capacity().unwrap_or(0) as u64,
        ..taquin_report::new(solver.length(), solver.moves().unwrap_or_default(), solver.nodes())
    })
}

/// Copies a piece of the best solution so far, always a tile at a time. Without one it gives TAQUIN_WRONG_STATE.
///
/// A run may change the solution, so read all of it between two runs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_solver_moves(
    solver: *const taquin_solver,
    first: usize,
    moves: *mut taquin_move,
    capacity: usize,
    count: *mut usize,
) -> taquin_status {
    answer(|| {
        piece(
            shared(solver).and_then(|solver| Ok(solver.0.moves().ok_or(Error::WrongState)?)),
            first,
            moves.cast(),
            capacity,
            count,
        )
    })
}

/// Takes the caller's word that no solution is shorter than `moves`, and goes on with the whole search from there.
///
/// That may be known from work items, or from another solver. If it is untrue, so may be what is then "proved";
/// and if a shorter solution turns up, that is TAQUIN_INTERNAL_ERROR.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_solver_raise_lower_bound(solver: *mut taquin_solver, moves: u32) -> taquin_status {
    answer(|| Ok(exclusive(solver)?.0.raise_lower_bound(moves)?))
}

/// Splits the search at the current lower bound into about `count` items, or a few times more, and copies out the
/// first. TAQUIN_END means that there is none.
///
/// Any solver that has started the same board can run any item, with any table or none. If one finds a solution, that
/// is a shortest one. If none does, raise the lower bound by one and split again. Earlier items are the likelier to
/// have a solution. Items are for solvable boards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_solver_first_item(
    solver: *mut taquin_solver,
    count: usize,
    item: *mut taquin_work_item,
) -> taquin_status {
    hand_out(item, || Ok(exclusive(solver)?.0.first_item(count)?))
}

/// Copies out the item after `item`, or gives TAQUIN_END. `next` may be the same as `item`.
///
/// It depends on no earlier call, so an item is also a checkpoint. The lower bound rises to the item's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_solver_next_item(
    solver: *mut taquin_solver,
    item: *const taquin_work_item,
    next: *mut taquin_work_item,
) -> taquin_status {
    let item = input(item).map(|item| WorkItem(item.bytes));
    hand_out(next, || Ok(exclusive(solver)?.0.next_item(&item?)?))
}

unsafe fn hand_out(item: *mut taquin_work_item, find: impl FnOnce() -> Result<Option<WorkItem>>) -> taquin_status {
    answer(|| {
        let item = output(item)?;
        let Some(WorkItem(bytes)) = find()? else { return Ok(TAQUIN_END) };
        item.bytes = bytes;
        Ok(TAQUIN_OK)
    })
}

/// Copies `item`, and makes taquin_solver_run search only that. The lower bound rises to the item's.
///
/// The runs end with TAQUIN_OK, or with TAQUIN_OVER_LIMIT if the item has no solution.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_solver_start_item(
    solver: *mut taquin_solver,
    item: *const taquin_work_item,
) -> taquin_status {
    answer(|| Ok(exclusive(solver)?.0.start_item(&WorkItem(input(item)?.bytes))?))
}
