//! The scrambler object.

use crate::handle::{Object, exclusive, measure, place, shared};
use crate::pointers::board_output;
use crate::puzzle::taquin_puzzle;
use crate::status::{answer, taquin_status};
use core::ffi::c_void;
use taquin_core::Scrambler;

/// Deals boards that are uniformly random among those that can reach a puzzle's goal, the goal included.
///
/// A seed gives the same boards on every platform. They are not fit for secrets.
pub struct taquin_scrambler(Scrambler<'static>);

impl Object for taquin_scrambler {
    const KIND: [u8; 4] = *b"scrm";
}

/// The memory that a scrambler needs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_scrambler_size(puzzle: *const taquin_puzzle, size: *mut usize) -> taquin_status {
    measure::<taquin_scrambler>(size, || Ok(Scrambler::size(shared(puzzle)?.0)))
}

/// Makes a scrambler in `memory`. It borrows `puzzle`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_scrambler_init(
    memory: *mut c_void,
    length: usize,
    puzzle: *const taquin_puzzle,
    seed: u64,
    scrambler: *mut *mut taquin_scrambler,
) -> taquin_status {
    place(memory, length, scrambler, |memory| Ok(taquin_scrambler(Scrambler::new(memory, shared(puzzle)?.0, seed)?)))
}

/// Copies out the next board.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_scrambler_deal(
    scrambler: *mut taquin_scrambler,
    board: *mut u16,
    cells: usize,
) -> taquin_status {
    answer(|| {
        let board = board_output(board, cells)?;
        Ok(exclusive(scrambler)?.0.deal(board)?)
    })
}
