//! The best solution known, in the solver's memory.

use crate::base::slices::Access;
use crate::puzzle::grid::Move;

/// A list of moves in a fixed buffer. It keeps counting past the buffer's end, to tell the size that is needed.
pub(crate) struct Solution<'a> {
    buffer: &'a mut [Move],
    length: usize,
}

impl<'a> Solution<'a> {
    pub(crate) fn new(buffer: &'a mut [Move]) -> Self {
        Self { buffer, length: 0 }
    }

    /// Goes on with the `length` moves that were pushed to `buffer` before.
    pub(crate) fn with_length(buffer: &'a mut [Move], length: usize) -> Self {
        Self { buffer, length }
    }

    pub(crate) fn len(&self) -> usize {
        self.length
    }

    pub(crate) fn capacity(&self) -> usize {
        self.buffer.len()
    }

    /// Takes the first `length` moves that the buffer holds already.
    pub(crate) fn assume_length(&mut self, length: usize) {
        self.length = length;
    }

    /// Whether every move that was pushed is stored.
    pub(crate) fn fits(&self) -> bool {
        self.length <= self.buffer.len()
    }

    /// The moves, or none if they do not fit.
    pub(crate) fn moves(&self) -> &[Move] {
        self.buffer.get(..self.length).unwrap_or_default()
    }

    pub(crate) fn moves_mut(&mut self) -> &mut [Move] {
        self.buffer.get_mut(..self.length).unwrap_or_default()
    }

    pub(crate) fn truncate(&mut self, length: usize) {
        self.length = self.length.min(length);
    }

    /// Becomes a copy of `moves`.
    pub(crate) fn set(&mut self, moves: &[Move]) {
        self.buffer.copy_in(moves);
        self.length = moves.len();
    }

    /// Appends a move, or drops the last one if this takes it back.
    #[inline]
    pub(crate) fn push(&mut self, next: Move) {
        if self.buffer.get(self.length.wrapping_sub(1)) == Some(&next.reversed()) {
            self.length -= 1;
            return;
        }
        self.append(next);
    }

    /// Appends a move whatever the last one is.
    #[inline]
    pub(crate) fn append(&mut self, next: Move) {
        if let Some(slot) = self.buffer.get_mut(self.length) {
            *slot = next;
        }
        self.length = self.length.saturating_add(1);
    }
}
