//! The puzzle object.

use crate::handle::{Object, measure, place};
use crate::pointers::{area, items};
use crate::status::taquin_status;
use core::ffi::c_void;
use taquin_core::Puzzle;

/// A grid, its walls and its goal. It never changes, so threads may share it.
pub struct taquin_puzzle(pub(crate) Puzzle<'static>);

impl Object for taquin_puzzle {
    const KIND: [u8; 4] = *b"puzl";
}

/// The memory that a puzzle needs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_puzzle_size(width: u16, height: u16, size: *mut usize) -> taquin_status {
    measure::<taquin_puzzle>(size, || Ok(Puzzle::size(width, height)?))
}

/// Makes a puzzle in `memory`. It copies `goal`.
///
/// If the goal has TAQUIN_ANY, the puzzle's tiles and blanks are those that taquin_goal_fill gives it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_puzzle_init(
    memory: *mut c_void,
    length: usize,
    width: u16,
    height: u16,
    goal: *const u16,
    puzzle: *mut *mut taquin_puzzle,
) -> taquin_status {
    place(memory, length, puzzle, |memory| {
        Ok(taquin_puzzle(Puzzle::new(memory, width, height, items(goal, area(width, height)?)?)?))
    })
}
