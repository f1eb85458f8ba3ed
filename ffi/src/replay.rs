//! The replay object.

use crate::board::{metric_of, shift_of, taquin_move};
use crate::fault::{explain, taquin_fault};
use crate::handle::{Object, exclusive, measure, place, shared};
use crate::pointers::{Text, area, board_output, copy_board, items, items_mut, output};
use crate::status::{answer, taquin_status};
use crate::versioned::{choose, read_options, versioned};
use core::ffi::{c_char, c_void};
use taquin_core::Error;
use taquin_core::text::{Notation, Replay, ReplayOptions, invert_moves};

/// The tile's label and its direction: "7R 3D".
pub const TAQUIN_NOTATION_SLIDE: u32 = 0;
/// The blank's directions, as judges write them: "LU".
pub const TAQUIN_NOTATION_BLANK: u32 = 1;
/// The tiles' directions, as speed-solvers write them: "RD".
pub const TAQUIN_NOTATION_TILE: u32 = 2;
/// The tiles' labels: "7 3".
pub const TAQUIN_NOTATION_NUMBER: u32 = 3;

/// No move's text is longer, with the space before it and a NUL.
pub const TAQUIN_MOVE_TEXT_SIZE: usize = 17;

const _: () = assert!(Replay::MAX_MOVE_LENGTH < TAQUIN_MOVE_TEXT_SIZE);

/// A board that follows moves as they are written to text, or read from it and checked.
pub struct taquin_replay(Replay<'static>);

impl Object for taquin_replay {
    const KIND: [u8; 4] = *b"rply";
}

/// How a replay reads and writes moves.
#[repr(C)]
pub struct taquin_replay_options {
    pub struct_size: u32,
    /// A TAQUIN_NOTATION_*. In reading, SLIDE and NUMBER each take both, and refuse bare letters.
    pub notation: u32,
    /// In TAQUIN_METRIC_MULTI, a line of tiles is written as one move, and a bare label may push a line of tiles.
    pub metric: u32,
    /// The shift of the board that was read, so that tiles are named as the user wrote them.
    pub shift: u32,
}
versioned!(taquin_replay_options: notation, metric, shift);

/// The memory that a replay needs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_replay_size(width: u16, height: u16, size: *mut usize) -> taquin_status {
    measure::<taquin_replay>(size, || Ok(Replay::size(width, height)?))
}

/// Makes a replay in `memory`. It copies `board`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_replay_init(
    memory: *mut c_void,
    length: usize,
    width: u16,
    height: u16,
    board: *const u16,
    options: *const taquin_replay_options,
    replay: *mut *mut taquin_replay,
) -> taquin_status {
    place(memory, length, replay, |memory| {
        let (options, mut settings) = (read_options(options)?, ReplayOptions::default());
        let notations = [Notation::Slide, Notation::Blank, Notation::Tile, Notation::Number];
        settings.notation = choose(options.notation, &notations)?;
        settings.metric = metric_of(options.metric)?;
        settings.shift = shift_of(options.shift)?;
        Ok(taquin_replay(Replay::new(memory, width, height, items(board, area(width, height)?)?, &settings)?))
    })
}

/// Makes and writes as many of `moves` as fit in `text`, which is `*used` of them. It keeps no pointer.
///
/// Call it again with the rest: the pieces join as they are. It stops before an illegal move. It fails only if it can
/// write nothing, because the first move is illegal or `capacity` is below TAQUIN_MOVE_TEXT_SIZE. A line of tiles is
/// one move only within one `moves`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_replay_write(
    replay: *mut taquin_replay,
    moves: *const taquin_move,
    count: usize,
    used: *mut usize,
    text: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> taquin_status {
    answer(|| {
        let outputs = (output(used), Text::output(text, capacity), output(length));
        let (used, mut text, length) = (outputs.0?, outputs.1?, outputs.2?);
        let written = exclusive(replay)?.0.write(items(moves.cast(), count)?, text.room());
        (*used, *length) = written.map_or((0, 0), |written| (written.moves, written.bytes));
        text.end_at(*length);
        Ok(written.map(drop)?)
    })
}

/// Makes the moves in `text`, which holds whole moves only. `fault` may be NULL. It keeps no pointer.
///
/// It stops before the first move that is illegal (TAQUIN_ILLEGAL_MOVE), or unreadable or ambiguous (TAQUIN_BAD_TEXT).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_replay_read(
    replay: *mut taquin_replay,
    text: *const c_char,
    length: usize,
    fault: *mut taquin_fault,
) -> taquin_status {
    explain(fault, || Ok(exclusive(replay)?.0.read(items(text.cast(), length)?)))
}

/// taquin_replay_read, which also lists the moves, a tile at a time. `fault` may be NULL. It keeps no pointer.
///
/// With TAQUIN_BUFFER_TOO_SMALL, the moves are still made and `*count` is their number: list them with a new replay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_replay_read_moves(
    replay: *mut taquin_replay,
    text: *const c_char,
    length: usize,
    moves: *mut taquin_move,
    capacity: usize,
    count: *mut usize,
    fault: *mut taquin_fault,
) -> taquin_status {
    let count = output(count);
    explain(fault, || {
        let (count, text, moves) = (count?, items(text.cast(), length)?, items_mut(moves.cast(), capacity)?);
        let read = exclusive(replay)?.0.read_moves(text, moves).map(|listed| *count = listed);
        if *count > capacity { Err(Error::BufferTooSmall.into()) } else { Ok(read) }
    })
}

/// Takes back the moves in `text`, from the last to the first. On a goal, that leaves the board that they solve.
///
/// It stops at a move that cannot be taken back (TAQUIN_ILLEGAL_MOVE), or that is unreadable or could be taken back in
/// several ways (TAQUIN_BAD_TEXT). `fault` may be NULL. It keeps no pointer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_replay_undo(
    replay: *mut taquin_replay,
    text: *const c_char,
    length: usize,
    fault: *mut taquin_fault,
) -> taquin_status {
    explain(fault, || Ok(exclusive(replay)?.0.undo(items(text.cast(), length)?)))
}

/// Turns moves, in place, into those that take them back. It keeps no pointer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_moves_invert(moves: *mut taquin_move, count: usize) -> taquin_status {
    answer(|| items_mut(moves.cast(), count).map(invert_moves))
}

/// The number of moves so far, in a TAQUIN_METRIC_*.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_replay_length(
    replay: *const taquin_replay,
    metric: u32,
    length: *mut u64,
) -> taquin_status {
    answer(|| {
        let length = output(length)?;
        *length = shared(replay)?.0.length(metric_of(metric)?);
        Ok(())
    })
}

/// Copies the board after the moves so far.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_replay_board(
    replay: *const taquin_replay,
    board: *mut u16,
    cells: usize,
) -> taquin_status {
    answer(|| {
        let board = board_output(board, cells)?;
        copy_board(shared(replay)?.0.board(), board)
    })
}
