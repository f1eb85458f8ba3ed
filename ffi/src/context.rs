//! The context: solving, and the questions beside it.

pub mod sharing;

use crate::board::{metric_of, taquin_move};
use crate::handle::{Object, carve, exclusive, place, shared};
use crate::pointers::{area, board_output, items, items_mut, output, piece};
use crate::search::{TAQUIN_NO_LENGTH, describe, taquin_report};
use crate::solve::taquin_solve_options;
use crate::status::{Result, Success, TAQUIN_END, TAQUIN_OK, answer, taquin_status};
use crate::versioned::{flag, given, read_options, versioned};
use core::ffi::c_void;
use taquin_core::{Context, ContextItem, ContextOptions, Error, Label, Move, Outcome, SolveOptions};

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
    /// The most threads that will call taquin_context_run_item at once, up to 1,024. 0: there is no split.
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

/// The arguments that name a board and what is asked of it.
unsafe fn problem<'a>(
    (width, height): (u16, u16),
    boards: (*const u16, usize),
    options: *const taquin_solve_options,
) -> Result<(&'a [Label], SolveOptions<'a>)> {
    let (cells, options, mut settings) = (area(width, height)?, read_options(options)?, SolveOptions::default());
    (settings.move_limit, settings.node_limit) = (given(options.move_limit), given(options.node_limit));
    settings.goal = if options.goal.is_null() { None } else { Some(items(options.goal, cells)?) };
    Ok((items(boards.0, cells.saturating_mul(boards.1))?, settings))
}

/// Hands out the next move of a series, if there is one.
fn next_move((outcome, next): (Outcome, Option<Move>), slot: &mut taquin_move) -> taquin_status {
    match next {
        Some(Move { source, target }) => {
            *slot = taquin_move { source, target };
            TAQUIN_OK
        }
        None if outcome == Outcome::Solved => TAQUIN_END,
        None => outcome.status(),
    }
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
        let (options, mut settings) = (read_options(options)?, ContextOptions::default());
        (settings.metric, settings.threads) = (metric_of(options.metric)?, options.threads as usize);
        settings.table_budget = given(options.table_budget).map(|bytes| usize::try_from(bytes).unwrap_or(usize::MAX));
        settings.shortest_only = flag(options.shortest_only)?;
        let capacity = settings.most_items()?;
        let (items, memory) = carve(memory, capacity)?;
        if length < TAQUIN_CONTEXT_MIN_SIZE {
            return Err(Error::MemoryTooSmall.into());
        }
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
        let (board, options) = problem((width, height), (board, 1), options)?;
        let buffer = items_mut(moves.cast(), if moves.is_null() { 0 } else { capacity })?;
        let outcome;
        (outcome, *length) = context.solve(width, height, board, &options, buffer)?;
        if outcome == Outcome::Solved && !moves.is_null() && context.moves().is_some_and(|all| all.len() > capacity) {
            return Err(Error::BufferTooSmall.into());
        }
        Ok(outcome)
    })
}

/// The next move for a player, after about `node_budget` nodes. Call it with the game's board at every frame.
///
/// TAQUIN_OK means that there is a move, and TAQUIN_END that the board is the goal. TAQUIN_PAUSED means that there is
/// none yet; with the default options, a 15-puzzle or a 24-puzzle has one at the first call. The context keeps what it
/// knows while the board stays the same or changes by one move, so hints get better from call to call, and cost nothing
/// along a proved solution. Following them always reaches the goal. The report has the moves left, and whether they are
/// the fewest. In the multi-tile metric, a move goes from the farthest tile that it pushes to the blank. It keeps no
/// pointer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_context_hint(
    context: *mut taquin_context,
    width: u16,
    height: u16,
    board: *const u16,
    options: *const taquin_solve_options,
    node_budget: u64,
    hint: *mut taquin_move,
) -> taquin_status {
    answer(|| {
        let (hint, context) = (output(hint)?, changed(context)?);
        let (board, options) = problem((width, height), (board, 1), options)?;
        Ok(next_move(context.hint(width, height, board, &options, node_budget)?, hint))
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
        let (context, (board, options)) = (changed(context)?, problem((width, height), (board, 1), options)?);
        Ok(context.start(width, height, board, &options)?)
    })
}

/// Works for about `node_budget` nodes, on the board or on a table for it. Any slicing gives the same moves.
///
/// It gives TAQUIN_PAUSED until it ends with TAQUIN_OK, TAQUIN_UNSOLVABLE, TAQUIN_OVER_LIMIT or TAQUIN_GAVE_UP. It
/// pauses early when taquin_context_describe has news, so call it in a loop whatever the budget. An error drops the
/// board, and keeps the tables.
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
        ..taquin_report::new(context.length(), context.moves().unwrap_or_default(), context.nodes())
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
/// Moves that are illegal, or do not reach the goal, give TAQUIN_ILLEGAL_MOVE and change nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_context_offer(
    context: *mut taquin_context,
    moves: *const taquin_move,
    count: usize,
) -> taquin_status {
    answer(|| Ok(changed(context)?.offer(items(moves.cast(), count)?)?))
}

/// Takes the caller's word that no solution is shorter than `moves`, as taquin_solver_raise_lower_bound does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_context_raise_lower_bound(context: *mut taquin_context, moves: u32) -> taquin_status {
    answer(|| Ok(changed(context)?.raise_lower_bound(moves)?))
}

/// Works like a run, towards the next of the moves that start a shortest solution, by source and then by target.
///
/// TAQUIN_OK means that there is one, and TAQUIN_END that there are no more. A run or a hint starts the series again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_context_next_best_move(
    context: *mut taquin_context,
    node_budget: u64,
    best: *mut taquin_move,
) -> taquin_status {
    answer(|| {
        let best = output(best)?;
        Ok(next_move(changed(context)?.next_best_move(node_budget)?, best))
    })
}

/// Works like a run, towards the next shortest solution in an enumerator's order.
///
/// TAQUIN_OK means that taquin_context_moves has it, and TAQUIN_END that there are no more. A run or a hint starts the
/// series again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_context_next_solution(context: *mut taquin_context, node_budget: u64) -> taquin_status {
    answer(|| {
        Ok(match changed(context)?.next_solution(node_budget)? {
            (Outcome::Solved, None) => TAQUIN_END,
            (outcome, _) => outcome.status(),
        })
    })
}

/// Works like a run, towards the next of a series of independent random boards that need exactly `distance` moves.
///
/// They have the tiles and the goal of the board that was started, which may be the goal itself. TAQUIN_OK means that
/// `board` has one; the limits and the clock then start afresh. TAQUIN_UNSOLVABLE means that no board is so far from the
/// goal. Another distance or seed starts another series, which is the same on every platform.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_context_next_scramble(
    context: *mut taquin_context,
    distance: u32,
    seed: u64,
    node_budget: u64,
    board: *mut u16,
    cells: usize,
) -> taquin_status {
    answer(|| {
        let board = board_output(board, cells)?;
        Ok(changed(context)?.next_scramble(distance, seed, node_budget, board)?)
    })
}

/// Solves each of `count` boards in turn, for about `node_budget` nodes in all. It keeps no pointer.
///
/// It is for bindings, whose calls cost more than an easy board does. The boards lie end to end. The first `*done` get
/// their shortest length, or TAQUIN_NO_LENGTH if they are unsolvable or over the limit. TAQUIN_OK means all of them.
/// Any other status is what came of the next board: after TAQUIN_PAUSED, call it again with the rest. The more boards
/// it is given, the sooner it builds tables.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_context_run_each(
    context: *mut taquin_context,
    width: u16,
    height: u16,
    boards: *const u16,
    count: usize,
    options: *const taquin_solve_options,
    node_budget: u64,
    lengths: *mut u32,
    done: *mut usize,
) -> taquin_status {
    answer(|| {
        let (done, context) = (output(done)?, changed(context)?);
        let ((boards, options), lengths) =
            (problem((width, height), (boards, count), options)?, items_mut(lengths, count)?);
        let boards = boards.chunks(area(width, height)?.max(1));
        Ok(context.run_each(width, height, boards, &options, node_budget, |length| {
            lengths.get_mut(*done).into_iter().for_each(|slot| *slot = length.unwrap_or(TAQUIN_NO_LENGTH));
            *done += 1;
        })?)
    })
}
