//! Carves typed slices out of the caller's bytes.
//!
//! An object has one layout routine that takes an [`Arena`]. Run on a measuring arena it gives the object's size,
//! and run on memory it places the object, so the two cannot drift apart.

use crate::base::error::Error;
use crate::base::slices::split;
use bytemuck::Pod;
use core::mem;

/// Every slice starts on such a boundary, so that sizes do not depend on the memory's address.
const ALIGNMENT: usize = 8;

pub(crate) struct Arena<'a> {
    rest: &'a mut [u8],
    wanted: usize,
    short: bool,
}

impl<'a> Arena<'a> {
    /// Places slices in `memory`, which may have any alignment and contents.
    pub(crate) fn new(memory: &'a mut [u8]) -> Self {
        // Dropping the same number of bytes at every address keeps an object's behaviour independent of it.
        let usable = memory.len().saturating_sub(ALIGNMENT - 1);
        let padding = memory.as_ptr().addr().wrapping_neg() % ALIGNMENT;
        Self { rest: split(split(memory, padding).1, usable).0, wanted: ALIGNMENT - 1, short: false }
    }

    /// The bytes that `layout` needs. It is handed empty slices, so it must only lay out, never fill.
    pub(crate) fn measure<T>(layout: impl FnOnce(&mut Self) -> T) -> usize {
        let mut arena = Self::new(&mut []);
        layout(&mut arena);
        arena.wanted
    }

    /// The next `count` items, with whatever the memory held; or none if they do not fit, which `check` reports.
    pub(crate) fn take<T: Pod>(&mut self, count: usize) -> &'a mut [T] {
        const { assert!(align_of::<T>() <= ALIGNMENT) };
        let bytes = count.saturating_mul(size_of::<T>());
        let padded = bytes.saturating_add(ALIGNMENT - 1) & !(ALIGNMENT - 1);
        self.wanted = self.wanted.saturating_add(padded);
        if padded > self.rest.len() {
            self.short = true;
            return &mut [];
        }
        let (taken, rest) = split(mem::take(&mut self.rest), padded);
        self.rest = rest;
        bytemuck::try_cast_slice_mut(split(taken, bytes).0).unwrap_or_default()
    }

    /// The bytes still free, for objects that adapt to their memory. Zero while measuring.
    pub(crate) fn spare(&self) -> usize {
        if self.short { 0 } else { self.rest.len() & !(ALIGNMENT - 1) }
    }

    /// Fails if any slice did not fit.
    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.short { Err(Error::MemoryTooSmall) } else { Ok(()) }
    }
}
