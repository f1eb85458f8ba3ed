//! Keeps a large part of an object in its arena, so that an object without that part does not carry its size.
#![allow(unsafe_code)]

use super::arena::Arena;
use core::mem::{self, MaybeUninit};
use core::ops::{Deref, DerefMut};

/// A value in an arena's bytes. Its padding counts as uninitialised, which the caller's bytes must not be once it has
/// them back, so every change ends with a [`freeze`].
pub(crate) struct Lodged<'a, T>(&'a mut T);

impl<'a, T> Lodged<'a, T> {
    /// Lays out what `make` does, and room for its value. There is none if that does not fit. Out of line, to give the
    /// stack back.
    #[inline(never)]
    pub(crate) fn layout(arena: &mut Arena<'a>, make: impl FnOnce(&mut Arena<'a>) -> Option<T>) -> Option<Self> {
        const { assert!(!mem::needs_drop::<T>()) };
        let bytes = arena.take::<u8>(size_of::<T>() + align_of::<T>() - 1);
        let value = make(arena)?;
        // SAFETY: any bytes are a `MaybeUninit`, and the freezes make them plain bytes again.
        let slot = unsafe { bytes.align_to_mut::<MaybeUninit<T>>() }.1.first_mut()?;
        let mut lodged = Self(slot.write(value));
        lodged.change(|value| value);
        Some(lodged)
    }

    /// Lends the value, as `view` sees it.
    pub(crate) fn change<'c, V: ?Sized>(&'c mut self, view: impl FnOnce(&'c mut T) -> &'c mut V) -> Change<'c, V> {
        Change(view(self.0))
    }
}

impl<T> Deref for Lodged<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0
    }
}

/// A lodged value that is being changed.
pub(crate) struct Change<'c, V: ?Sized>(&'c mut V);

impl<V: ?Sized> Deref for Change<'_, V> {
    type Target = V;

    fn deref(&self) -> &V {
        self.0
    }
}

impl<V: ?Sized> DerefMut for Change<'_, V> {
    fn deref_mut(&mut self) -> &mut V {
        self.0
    }
}

impl<V: ?Sized> Drop for Change<'_, V> {
    fn drop(&mut self) {
        freeze((&raw mut *self.0).cast::<u8>());
    }
}

/// Makes whatever the memory at `start` holds count as initialised, at no cost.
///
/// The compiler must assume that an `asm!` block has written whatever it can reach, so it can no longer know a byte to
/// be uninitialised. Other processors have no stable `asm!`. There the same holds of a caller that is compiled apart.
#[inline(always)]
pub fn freeze<T>(start: *mut T) -> *mut T {
    #[cfg(any(
        target_arch = "x86",
        target_arch = "x86_64",
        target_arch = "arm",
        target_arch = "aarch64",
        target_arch = "riscv32",
        target_arch = "riscv64",
    ))]
    // SAFETY: it has no instructions.
    unsafe {
        core::arch::asm!("/* {} */", in(reg) start, options(nostack, preserves_flags));
    }
    start
}
