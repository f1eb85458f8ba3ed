//! The stored automaton that prunes one blank's moves (Taylor and Korf, 1993).
//!
//! It refuses a string of moves if a shorter one, or one as long that comes earlier in the order of
//! [`Direction`], does the same to every board. The first shortest solution of a board in
//! that order holds no such string, so it is never lost.

use crate::base::bytes::{field, read_u16, read_u32};
use crate::enumerate::places::{MAX_CELLS, Place};
use crate::puzzle::grid::Direction;

/// Where a body has its automaton: after the fields that describe its groups.
pub(crate) const AUTOMATON_AT: usize = 160;

/// A state's number among those of the blank's place. State 0 has no history.
pub(crate) type State = u16;

/// The most states of one place, so that the top bit of a successor tells a refused move.
pub(crate) const MOST_PER_PLACE: u32 = 1 << 15;

/// The successor of a refused or impossible move.
pub(crate) const REFUSED: State = 0xFFFF;

/// The automaton in a table's body: each place's first state, then each state's four successors.
#[derive(Clone, Copy)]
pub(crate) struct Automaton<'a>(pub(crate) &'a [u8]);

impl Automaton<'_> {
    pub(crate) const STATE_BYTES: usize = 8;
    pub(crate) const STATES_AT: usize = 4 * MAX_CELLS;

    pub(crate) fn bytes(states: u32) -> Option<usize> {
        (states as usize).checked_mul(Self::STATE_BYTES)?.checked_add(Self::STATES_AT)
    }

    /// The offset of a place's states in the body.
    #[inline(always)]
    pub(crate) fn states_of(self, blank: Place) -> usize {
        let first = read_u32(self.0, AUTOMATON_AT + 4 * usize::from(blank)) as usize;
        first.wrapping_mul(Self::STATE_BYTES).wrapping_add(AUTOMATON_AT + Self::STATES_AT)
    }

    #[inline(always)]
    pub(crate) fn offset(states: usize, state: State) -> usize {
        states.wrapping_add(usize::from(state) * Self::STATE_BYTES)
    }

    /// A bit for each [`Direction`] that the state at this offset does not refuse; or for all, past the body's end.
    #[inline(always)]
    pub(crate) fn allowed(self, offset: usize) -> u8 {
        // The top bit of a successor refuses its move.
        let Some(successors) = self.packed(offset, 0) else { return 0b1111 };
        let tops = (successors as u32 & 0x8000_8000) >> 15 | ((successors >> 32) as u32 & 0x8000_8000) >> 13;
        !(tops | tops >> 15) as u8
    }

    /// The complement of [`allowed`](Self::allowed), from a state's bytes, for a processor that multiplies 64 bits
    /// fast.
    #[inline(always)]
    pub(crate) fn refused(successors: [u8; Automaton::STATE_BYTES]) -> usize {
        // The product gathers the successors' top bits.
        let tops = u64::from_le_bytes(successors) & 0x8000_8000_8000_8000;
        (tops.wrapping_mul(1 | 1 << 15 | 1 << 30 | 1 << 45) >> 60) as usize
    }

    /// The offset of the state after the one at `offset`, once the blank has gone to its new place.
    #[inline(always)]
    pub(crate) fn next(self, offset: usize, direction: Direction, blank: Place) -> usize {
        let state = read_u16(self.0, offset.wrapping_add(2 * direction as usize));
        Self::offset(self.states_of(blank), state)
    }

    /// The successors in one word, unless the table is damaged.
    #[inline(always)]
    pub(crate) fn packed(self, states: usize, state: State) -> Option<u64> {
        field(self.0, Self::offset(states, state)).map(u64::from_le_bytes)
    }
}
