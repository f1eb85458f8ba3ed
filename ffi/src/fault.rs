//! Errors that come with a message for the user.

use crate::pointers::{Text, copy, optional_output};
use crate::status::{Refusal, Result, Success, answer, message, taquin_status};
use core::ffi::c_char;
use taquin_core::text::Fault;

/// Why a board or a move was refused. After any error it has a message, and otherwise it is all zeros.
#[repr(C)]
pub struct taquin_fault {
    /// The line of the text, counted from 1, or 0.
    pub line: u32,
    /// One line of printable ASCII that says how to mend the input. It names options as the command's flags do.
    pub message: [c_char; 256],
}

const _: () = assert!(Fault::MAX_LENGTH < 256);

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
            let mut text = Text::output(slot.message.as_mut_ptr(), slot.message.len())?;
            match found {
                Some(found) => (slot.line, _) = (found.line(), found.write(text.room())),
                None => _ = copy(message(refusal.0).to_bytes(), text.room()),
            }
        }
        Err(refusal)
    })
}
