//! The context, and solving one board with it.

// The header follows the order of these modules, and the empty lines keep rustfmt from sorting them.
pub mod questions;

pub mod tables;

pub mod parallel;

use crate::board::{metric_of, taquin_move};
use crate::handle::{Object, carve, exclusive, place, room_for, shared};
use crate::pointers::{area, items, items_mut, output, piece};
use crate::report::{TAQUIN_NO_LENGTH, describe, taquin_report};
use crate::solve::{solve_options, taquin_solve_options};
use crate::status::{Result, answer, taquin_status};
use crate::versioned::{flag, given, read_options, versioned};
use core::ffi::c_void;
use taquin_core::{Context, ContextItem, ContextOptions, Error, Label, Outcome, SolveOptions};

/// A context works in any buffer of at least so many bytes, for grids of up to 64 cells.
pub const TAQUIN_CONTEXT_MIN_SIZE: usize = 65536;

/// Solves boards of any puzzle in one buffer. It plans, builds and keeps there the tables that its searches pay for.
///
/// In a goal that it is given, TAQUIN_ANY is a cell that may hold anything. Tiles and blanks that the goal does not
/// name may end on any such cell.
pub struct taquin_context {
    context: Context<'static>,
    /// The first `count` of `capacity` are set. They borrow from `context`, so whatever changes it drops them first.
    items: *mut Option<ContextItem<'static>>,
    count: usize,
    capacity: usize,
    /// The bytes of the buffer that the context itself does not have.
    overhead: usize,
}

impl Object for taquin_context {
    const KIND: [u8; 4] = *b"ctxt";
}

/// A context's settings.
#[repr(C)]
pub struct taquin_context_options {
    pub struct_size: u32,
    /// A TAQUIN_METRIC_*.
    pub metric: u32,
    /// The most bytes of a table that is built or worth loading. 0: whatever fits in the buffer. 1 allows none.
    pub table_budget: u64,
    /// The most threads that will call taquin_context_run_item at once, up to 1,024. 0: there is no split. Where
    /// the buffer is too small for that many, it makes work for fewer.
    pub threads: u32,
    /// 1: it looks only for shortest solutions, and has none until then.
    pub shortest_only: u32,
}
versioned!(taquin_context_options: metric, table_budget, threads, shortest_only);

/// The context, for a call that may change it.
unsafe fn changed(context: *mut taquin_context) -> Result<&'static mut Context<'static>> {
    let context = exclusive(context)?;
    context.count = 0;
    Ok(&mut context.context)
}

/// The items for threads take at most this part of the buffer. A small one has fewer threads instead.
const ITEMS_PART: usize = 16;

/// The board that a call names, and what is asked of it.
unsafe fn problem<'a>(
    width: u16,
    height: u16,
    board: *const u16,
    options: *const taquin_solve_options,
) -> Result<(&'a [Label], SolveOptions<'a>)> {
    let cells = area(width, height)?;
    let options = solve_options(options, cells)?;
    Ok((items(board, cells)?, options))
}

/// Makes a context in `memory`, of which it touches only what its boards come to need.
///
/// More memory allows larger tables, larger boards and shorter unproved solutions: 256 MiB suit the 15-puzzle and the
/// 24-puzzle, and taquin_context_describe tells what a board can use. Its calls take up to 96 KiB of stack.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_context_init(
    memory: *mut c_void,
    length: usize,
    options: *const taquin_context_options,
    context: *mut *mut taquin_context,
) -> taquin_status {
    place(memory, length, context, |memory| {
        let options = read_options(options)?;
        let mut settings = ContextOptions::default();
        settings.metric = metric_of(options.metric)?;
        settings.threads = options.threads as usize;
        settings.table_budget = given(options.table_budget).map(|bytes| usize::try_from(bytes).unwrap_or(usize::MAX));
        settings.shortest_only = flag(options.shortest_only)?;
        if length < TAQUIN_CONTEXT_MIN_SIZE {
            return Err(Error::MemoryTooSmall.into());
        }
        while settings.threads > 1 && room_for::<Option<ContextItem>>(settings.most_items()?) > length / ITEMS_PART {
            settings.threads -= 1;
        }
        let capacity = settings.most_items()?;
        let (items, memory) = carve(memory, capacity)?;
        let overhead = length - memory.len();
        Ok(taquin_context { context: Context::new(memory, &settings)?, items, count: 0, capacity, overhead })
    })
}

/// taquin_solve with memory to work in: the same arguments and outcomes, and no limit on size but the buffer.
///
/// The node limit counts the work on tables too. After TAQUIN_GAVE_UP, taquin_context_moves has the best solution
/// that was found. In the multi-tile metric, `*length` is in that metric, while `moves` still has a tile at a time:
/// the report's move_count says how many. It keeps no pointer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_context_solve(
    context: *mut taquin_context,
    width: u16,
    height: u16,
    board: *const u16,
    options: *const taquin_solve_options,
    moves: *mut taquin_move,
    capacity: usize,
    length: *mut usize,
) -> taquin_status {
    answer(|| {
        let (length, context) = (output(length)?, changed(context)?);
        let (board, options) = problem(width, height, board, options)?;
        let buffer = items_mut(moves.cast(), if moves.is_null() { 0 } else { capacity })?;
        let outcome;
        (outcome, *length) = context.solve(width, height, board, &options, buffer)?;
        let has_solution = matches!(outcome, Outcome::Solved | Outcome::GoodEnough);
        if has_solution && !moves.is_null() && context.moves().is_some_and(|all| all.len() > capacity) {
            return Err(Error::BufferTooSmall.into());
        }
        Ok(outcome)
    })
}

/// Drops the last board and copies this one, without search. A node limit of 0 is none here. It keeps no pointer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_context_start(
    context: *mut taquin_context,
    width: u16,
    height: u16,
    board: *const u16,
    options: *const taquin_solve_options,
) -> taquin_status {
    answer(|| {
        let (context, (board, options)) = (changed(context)?, problem(width, height, board, options)?);
        Ok(context.start(width, height, board, &options)?)
    })
}

/// Works for about `node_budget` nodes, on the board or on a table for it. Any slicing gives the same moves.
///
/// It gives TAQUIN_PAUSED until it ends with TAQUIN_OK, TAQUIN_GOOD_ENOUGH, TAQUIN_UNSOLVABLE, TAQUIN_OVER_LIMIT or
/// TAQUIN_GAVE_UP. It pauses early when taquin_context_describe has news, so call it in a loop whatever the budget.
/// An error drops the board, and keeps the tables.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_context_run(context: *mut taquin_context, node_budget: u64) -> taquin_status {
    answer(|| Ok(changed(context)?.run(node_budget)?))
}

/// Says how many microseconds the board has had, and may have in all (UINT64_MAX for no end). Call it before each run.
///
/// The context still never stops by itself. But it builds only tables that can help in time, and gives up a proof that
/// cannot end in time for a shorter solution.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_context_set_clock(
    context: *mut taquin_context,
    elapsed: u64,
    allowed: u64,
) -> taquin_status {
    answer(|| Ok(changed(context)?.set_clock(elapsed, allowed)?))
}

/// Fills in `report`, at any time. Its nodes leave out the work on tables.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_context_report(
    context: *const taquin_context,
    report: *mut taquin_report,
) -> taquin_status {
    describe(context, report, |taquin_context { context, .. }| taquin_report {
        lower_bound: context.lower_bound(),
        needed_capacity: context.needed_capacity().unwrap_or(0) as u64,
        estimate: context.estimate(),
        greatest_distance: context.greatest_distance().unwrap_or(0),
        length: context.length().unwrap_or(TAQUIN_NO_LENGTH),
        move_count: context.moves().map_or(0, |moves| moves.len() as u32),
        nodes: context.nodes(),
        struct_size: 0,
    })
}

/// Copies a piece of the best solution so far, always a tile at a time. Without one it gives TAQUIN_WRONG_STATE.
///
/// A run may change the solution, so read all of it between two runs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_context_moves(
    context: *const taquin_context,
    first: usize,
    moves: *mut taquin_move,
    capacity: usize,
    count: *mut usize,
) -> taquin_status {
    answer(|| {
        let list = shared(context).and_then(|context| Ok(context.context.moves().ok_or(Error::WrongState)?));
        piece(list, first, moves.cast(), capacity, count)
    })
}

/// Copies a solution of the board, a tile at a time, for later runs to shorten. The best is then never longer.
///
/// Moves that are illegal, or do not reach the goal, give TAQUIN_ILLEGAL_MOVE; and a better solution that the buffer
/// cannot hold gives TAQUIN_MEMORY_TOO_SMALL. Neither changes anything.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_context_offer(
    context: *mut taquin_context,
    moves: *const taquin_move,
    count: usize,
) -> taquin_status {
    answer(|| Ok(changed(context)?.offer(items(moves.cast(), count)?)?))
}

/// Takes the caller's word that no solution is shorter than `moves`, and goes on with the whole search from there.
///
/// If that is untrue, so may be what is then "proved"; and if a shorter solution turns up, that is
/// TAQUIN_INTERNAL_ERROR.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_context_raise_lower_bound(context: *mut taquin_context, moves: u32) -> taquin_status {
    answer(|| Ok(changed(context)?.raise_lower_bound(moves)?))
}
