//! The guide object. Each `_init` function supplies its own table of functions, so a program links only its kind.

use crate::board::{metric_of, taquin_move};
use crate::handle::{Object, carve, exclusive, place, shared};
use crate::pointers::{area, items, output, piece};
use crate::report::{TAQUIN_NO_LENGTH, describe, taquin_report};
use crate::small::optional_goal;
use crate::status::{Result, Success, TAQUIN_END, TAQUIN_OK, answer, taquin_status};
use core::ffi::c_void;
use taquin_core::small::{Guide, anytime_guide, general_guide, offer, shortest_guide, simple_guide};
use taquin_core::{Error, Move};

/// Follows one game, and knows a way from its board to the goal. It is for a few kilobytes of memory.
///
/// Start it on a board, tell it each of the player's moves, and ask it for hints or a whole solution. Following its
/// hints always reaches the goal. A program links only the code for the _init functions that it calls.
pub struct taquin_guide(&'static mut dyn Guide);

impl Object for taquin_guide {
    const KIND: [u8; 4] = *b"guid";
}

/// The body of an `_init` function. A guide is large for a small stack, and each `?` would make a copy of it.
#[inline(always)]
unsafe fn place_guide<T, G: Guide + 'static>(
    (memory, length): (*mut c_void, usize),
    guide: *mut *mut taquin_guide,
    input: Result<T>,
    make: impl FnOnce(&'static mut [u8], T) -> core::result::Result<G, Error>,
) -> taquin_status {
    place(memory, length, guide, |memory| {
        let (slot, rest) = carve::<G>(memory, 1)?;
        match make(rest, input?) {
            Ok(made) => slot.write(made),
            Err(error) => return Err(error.into()),
        }
        Ok(taquin_guide(&mut *slot))
    })
}

/// Makes a guide whose way is always a shortest one, so it has none until it has proved one. It borrows `table`.
///
/// `table` is the bytes of a single-tile table for a rectangle of up to 16 cells with one blank. Its goal is the goal,
/// and any other table is TAQUIN_TABLE_MISMATCH. `capacity` is the most moves that the guide can hold: 80 are enough
/// for any 15-puzzle. TAQUIN_SHORTEST_GUIDE_SIZE says how much memory it needs.
///
/// It trusts the bytes and does not read their checksum: check any that come from a file or a network with
/// taquin_table_init first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_guide_init_shortest(
    memory: *mut c_void,
    length: usize,
    table: *const u8,
    table_length: usize,
    capacity: u16,
    guide: *mut *mut taquin_guide,
) -> taquin_status {
    let table = items(table, table_length);
    place_guide((memory, length), guide, table, |memory, table| shortest_guide(memory, table, capacity))
}

/// Makes a guide that has some way at once, and never shortens it. That takes the least code without a table.
///
/// It copies `goal`, which may be NULL, for the tiles from 1 up and then one blank. Walls, several blanks, a side
/// of 1 or TAQUIN_ANY are TAQUIN_BAD_ARGUMENT. `capacity` is the most moves that the guide can hold.
/// TAQUIN_SIMPLE_GUIDE_SIZE says how much memory it needs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_guide_init_simple(
    memory: *mut c_void,
    length: usize,
    width: u16,
    height: u16,
    goal: *const u16,
    capacity: u16,
    guide: *mut *mut taquin_guide,
) -> taquin_status {
    let goal = area(width, height).and_then(|cells| optional_goal(goal, cells));
    place_guide((memory, length), guide, goal, |memory, goal| simple_guide(memory, width, height, goal, capacity))
}

/// The same, but this guide shortens its way for as long as it runs.
///
/// TAQUIN_ANYTIME_GUIDE_SIZE says how much memory it needs for that. With more, it finds shorter ways.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_guide_init_anytime(
    memory: *mut c_void,
    length: usize,
    width: u16,
    height: u16,
    goal: *const u16,
    capacity: u16,
    guide: *mut *mut taquin_guide,
) -> taquin_status {
    let goal = area(width, height).and_then(|cells| optional_goal(goal, cells));
    place_guide((memory, length), guide, goal, |memory, goal| anytime_guide(memory, width, height, goal, capacity))
}

/// Makes a guide for any shape, walls and blanks, in a TAQUIN_METRIC_*. It has some way at once and shortens it, and it
/// also searches for a proof, without a table.
///
/// It copies `goal`, which names every tile, or is NULL for the tiles from 1 up and then one blank. `capacity` counts
/// single-tile moves. TAQUIN_GENERAL_GUIDE_SIZE says how much memory it needs; with more, it finds shorter ways.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_guide_init_general(
    memory: *mut c_void,
    length: usize,
    width: u16,
    height: u16,
    goal: *const u16,
    metric: u32,
    capacity: u16,
    guide: *mut *mut taquin_guide,
) -> taquin_status {
    let rules = area(width, height).and_then(|cells| Ok((optional_goal(goal, cells)?, metric_of(metric)?)));
    place_guide((memory, length), guide, rules, |memory, (goal, metric)| {
        general_guide(memory, width, height, goal, metric, capacity)
    })
}

/// Drops the last board and copies this one, without search.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_guide_start(
    guide: *mut taquin_guide,
    board: *const u16,
    cells: usize,
) -> taquin_status {
    answer(|| Ok(exclusive(guide)?.0.start(items(board, cells)?)?))
}

/// Copies a solution of the guide's board, such as taquin_board_walk gives. That is its way, unless it has a shorter.
///
/// Moves that do not solve the board give TAQUIN_ILLEGAL_MOVE, and more than its capacity TAQUIN_MEMORY_TOO_SMALL.
/// Neither changes anything.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_guide_offer(
    guide: *mut taquin_guide,
    moves: *const taquin_move,
    count: usize,
) -> taquin_status {
    answer(|| Ok(offer(exclusive(guide)?.0, items(moves.cast(), count)?)?))
}

/// Makes the player's move on the guide's board, or gives TAQUIN_ILLEGAL_MOVE and changes nothing.
///
/// A hinted move costs nothing, and shortens the way by one. After any other, the guide must run again. In the
/// multi-tile metric, a move or a hint goes from the farthest tile that it pushes to the blank.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_guide_play(guide: *mut taquin_guide, source: u16, target: u16) -> taquin_status {
    answer(|| Ok(exclusive(guide)?.0.play(Move { source, target })?))
}

/// Works for about `node_budget` nodes. However the work is sliced, it gives the same moves.
///
/// It gives TAQUIN_PAUSED until it ends with TAQUIN_OK, TAQUIN_UNSOLVABLE or TAQUIN_GAVE_UP, which means that it can
/// do no better within its capacity. TAQUIN_MEMORY_TOO_SMALL means that a first solution is longer than that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_guide_run(guide: *mut taquin_guide, node_budget: u64) -> taquin_status {
    answer(|| Ok(exclusive(guide)?.0.run(node_budget)?))
}

/// Runs for about `node_budget` nodes, and gives the first move of the way.
///
/// TAQUIN_OK means that there is a move, and TAQUIN_END that the board is the goal. Without a way, the status is the
/// run's: after TAQUIN_PAUSED, call again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_guide_hint(
    guide: *mut taquin_guide,
    node_budget: u64,
    hint: *mut taquin_move,
) -> taquin_status {
    answer(|| {
        let (hint, taquin_guide(guide)) = (output(hint.cast::<Move>())?, exclusive(guide)?);
        let outcome = guide.run(node_budget)?;
        let Some(first) = guide.hint() else {
            return Ok(if guide.length().is_some() { TAQUIN_END } else { outcome.status() });
        };
        *hint = first;
        Ok(TAQUIN_OK)
    })
}

/// Fills in `report`, at any time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_guide_report(guide: *const taquin_guide, report: *mut taquin_report) -> taquin_status {
    describe(guide, report, |taquin_guide(guide)| taquin_report {
        length: guide.length().unwrap_or(TAQUIN_NO_LENGTH),
        lower_bound: guide.lower_bound(),
        move_count: guide.moves().map_or(0, |moves| moves.len() as u32),
        nodes: guide.nodes(),
        ..taquin_report::default()
    })
}

/// Copies a piece of the way from the present board, a tile at a time. Without one it gives TAQUIN_WRONG_STATE.
///
/// A run may change the way, so read all of it between two runs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_guide_moves(
    guide: *const taquin_guide,
    first: usize,
    moves: *mut taquin_move,
    capacity: usize,
    count: *mut usize,
) -> taquin_status {
    let way = shared(guide).and_then(|guide| Ok(guide.0.moves().ok_or(Error::WrongState)?));
    answer(|| piece(way, first, moves.cast(), capacity, count))
}
