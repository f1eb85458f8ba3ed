//! Keeps a large part of an object in its arena, so that an object without that part does not carry its size.
#![allow(unsafe_code)]

use super::arena::Arena;
use super::error::Error;
use core::mem::{self, MaybeUninit};
use core::ops::{Deref, DerefMut};
use core::slice;

/// A value in an arena's bytes. Its padding counts as uninitialised, which the caller's bytes must not be once it has
/// them back, so every change ends with a [`freeze`]. That never waits for a drop, which the caller could skip.
pub(crate) struct Lodged<'a, T: ?Sized>(&'a mut T);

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
}

impl<'a, T> Lodged<'a, [T]> {
    /// The bytes that a list of `count` values needs.
    pub(crate) fn list_size(count: usize) -> usize {
        count.saturating_mul(size_of::<T>()).saturating_add(align_of::<T>() - 1)
    }

    pub(crate) fn empty() -> Self {
        Self(&mut [])
    }

    /// Makes `count` values in `memory`, each from its index.
    pub(crate) fn list(
        memory: &'a mut [u8],
        count: usize,
        mut make: impl FnMut(usize) -> Result<T, Error>,
    ) -> Result<Self, Error> {
        const { assert!(!mem::needs_drop::<T>()) };
        // SAFETY: any bytes are a `MaybeUninit`, and the freezes make them plain bytes again.
        let slots = unsafe { memory.align_to_mut::<MaybeUninit<T>>() }.1;
        let slots = slots.get_mut(..count).ok_or(Error::MemoryTooSmall)?;
        for (index, slot) in slots.iter_mut().enumerate() {
            freeze(slot.write(make(index)?));
        }
        // SAFETY: every slot is written.
        Ok(Self(unsafe { slice::from_raw_parts_mut(slots.as_mut_ptr().cast(), count) }))
    }

    /// Each value for which `is_wanted` holds.
    pub(crate) fn each(&mut self, is_wanted: fn(&T) -> bool) -> impl Iterator<Item = Lodged<'_, T>> {
        self.0.iter_mut().filter(move |value| is_wanted(value)).map(Lodged)
    }
}

impl<'a, T: ?Sized> Lodged<'a, T> {
    /// The same value under another type, such as a trait's. `view` must not change it.
    pub(crate) fn cast<V: ?Sized>(self, view: impl FnOnce(&'a mut T) -> &'a mut V) -> Lodged<'a, V> {
        Lodged(view(self.0))
    }

    /// Lends the value, as `view` sees it.
    pub(crate) fn change<'c, V: ?Sized>(&'c mut self, view: impl FnOnce(&'c mut T) -> &'c mut V) -> Change<'c, V> {
        Change(view(self.0))
    }
}

impl<T: ?Sized> Deref for Lodged<'_, T> {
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

/// Makes whatever the memory at `start` holds count as initialised.
///
/// The compiler must assume that code which it cannot see has written whatever that can reach, so it can no longer know
/// a byte to be uninitialised. Such code is an empty `asm!` block; or, where Rust has no stable one, as on WebAssembly
/// and PowerPC, an empty function behind a pointer that is read as volatile.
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
    #[cfg(not(any(
        target_arch = "x86",
        target_arch = "x86_64",
        target_arch = "arm",
        target_arch = "aarch64",
        target_arch = "riscv32",
        target_arch = "riscv64",
    )))]
    {
        extern "C" fn nothing(_: *mut u8) {}
        let known: extern "C" fn(*mut u8) = nothing;
        // SAFETY: it reads a local variable.
        let hidden = unsafe { core::ptr::read_volatile(&raw const known) };
        hidden(start.cast());
    }
    start
}
