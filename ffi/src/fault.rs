//! Errors that come with a message for the user.

use crate::pointers::{Text, copy, input, optional_output, output};
use crate::status::{Refusal, Result, Success, answer, message, taquin_status};
use core::ffi::c_char;
use taquin_core::text::{Fault, Remedy};

/// No option would settle the fault.
pub const TAQUIN_REMEDY_NONE: u32 = 0;
/// Give the width and the height.
pub const TAQUIN_REMEDY_SIZE: u32 = 1;
/// If tiles are meant to be identical, or a label to be left out, give a goal.
pub const TAQUIN_REMEDY_GOAL_BOARD: u32 = 2;
/// If the blank has another name, give it.
pub const TAQUIN_REMEDY_BLANK: u32 = 3;
/// Choose TAQUIN_NOTATION_BLANK or TAQUIN_NOTATION_TILE.
pub const TAQUIN_REMEDY_LETTER_NOTATION: u32 = 4;
/// Choose TAQUIN_NOTATION_SLIDE.
pub const TAQUIN_REMEDY_SLIDE_NOTATION: u32 = 5;
/// To push a line of tiles, choose TAQUIN_METRIC_MULTI.
pub const TAQUIN_REMEDY_MULTI_METRIC: u32 = 6;
/// Read the text as a list of each tile's position.
pub const TAQUIN_REMEDY_POSITIONS: u32 = 7;
/// Take the goal out of the text, and give it as the goal.
pub const TAQUIN_REMEDY_SEPARATE_GOAL: u32 = 8;
/// If each board is followed by its goal, set the reader's `pairs`.
pub const TAQUIN_REMEDY_PAIRS: u32 = 9;
/// Give the goal.
pub const TAQUIN_REMEDY_GOAL: u32 = 10;

const _: () = assert!(
    Remedy::Size as u32 == TAQUIN_REMEDY_SIZE
        && Remedy::GoalBoard as u32 == TAQUIN_REMEDY_GOAL_BOARD
        && Remedy::Blank as u32 == TAQUIN_REMEDY_BLANK
        && Remedy::LetterNotation as u32 == TAQUIN_REMEDY_LETTER_NOTATION
        && Remedy::SlideNotation as u32 == TAQUIN_REMEDY_SLIDE_NOTATION
        && Remedy::MultiMetric as u32 == TAQUIN_REMEDY_MULTI_METRIC
        && Remedy::Positions as u32 == TAQUIN_REMEDY_POSITIONS
        && Remedy::SeparateGoal as u32 == TAQUIN_REMEDY_SEPARATE_GOAL
        && Remedy::Pairs as u32 == TAQUIN_REMEDY_PAIRS
        && Remedy::Goal as u32 == TAQUIN_REMEDY_GOAL
);

/// Why a board or a move was refused. After any error it has a message, and otherwise it is all zeros.
#[repr(C)]
pub struct taquin_fault {
    /// The line of the text, counted from 1, or 0.
    pub line: u32,
    /// One line of printable ASCII with the facts. It names no option: see taquin_fault_remedy.
    pub message: [c_char; 256],
}

/// The TAQUIN_REMEDY_* of a fault that the library wrote, or of a copy of the whole struct.
///
/// It is the option that would settle the fault, for a program to add to the message in its own words. Later releases
/// may add more; take an unknown one as none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_fault_remedy(fault: *const taquin_fault, remedy: *mut u32) -> taquin_status {
    answer(|| {
        let remedy = output(remedy)?;
        let [.., code] = input(fault)?.message;
        *remedy = code.to_ne_bytes()[0].into();
        Ok(())
    })
}

/// Runs the body of a C function that has a `fault`.
pub(crate) unsafe fn explain<T: Success>(
    fault: *mut taquin_fault,
    body: impl FnOnce() -> Result<core::result::Result<T, Fault>>,
) -> taquin_status {
    answer(|| {
        let slot = optional_output(fault)?;
        let (refusal, found) = match body() {
            Ok(Ok(success)) => return Ok(success),
            Ok(Err(found)) => (Refusal::from(found.error()), Some(found)),
            Err(refusal) => (refusal, None),
        };
        if let Some(slot) = slot {
            // The struct cannot grow, so the remedy takes the last byte, past the end of any message.
            let [text @ .., code] = &mut slot.message;
            *code = found.as_ref().and_then(Fault::remedy).map_or(0, |remedy| remedy as c_char);
            let mut text = Text::output(text.as_mut_ptr(), text.len())?;
            match found {
                Some(found) => (slot.line, _) = (found.line(), found.write(text.room())),
                None => _ = copy(message(refusal.0).to_bytes(), text.room()),
            }
        }
        Err(refusal)
    })
}
