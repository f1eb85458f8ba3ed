//! Places an object at the start of the caller's memory, and recognises it again.

use crate::pointers::{BAD_POINTER, items_mut, output};
use crate::status::{Refusal, Result, TAQUIN_BAD_HANDLE, answer, taquin_status};
use core::ffi::c_void;
use taquin_core::Error;

/// What a handle stands for. Its `'static` borrows last for as long as the caller keeps the header's promises.
pub trait Object: Sized {
    const KIND: [u8; 4];
}

/// What a handle points to.
#[repr(C)]
struct Slot<T> {
    /// The kind mixed with the address, so that a copy of the memory is not taken for the object.
    seal: usize,
    object: T,
}

fn seal<T: Object>(slot: *const Slot<T>) -> usize {
    slot.addr() ^ u32::from_le_bytes(T::KIND) as usize
}

/// The bytes that hold `count` of `T` at any address.
pub(crate) const fn room_for<T>(count: usize) -> usize {
    count.saturating_mul(size_of::<T>()).saturating_add(align_of::<T>() - 1)
}

/// Takes [`room_for`] `count` of `T` off the front of `memory`.
pub(crate) fn carve<T>(memory: &mut [u8], count: usize) -> Result<(*mut T, &mut [u8])> {
    let (front, rest) = memory.split_at_mut_checked(room_for::<T>(count)).ok_or(Error::MemoryTooSmall)?;
    let start = front.as_mut_ptr();
    Ok((start.wrapping_add(start.addr().wrapping_neg() % align_of::<T>()).cast(), rest))
}

/// The memory for an object whose core needs `inner` bytes.
pub(crate) fn size_with<T>(inner: usize) -> usize {
    room_for::<Slot<T>>(1).saturating_add(inner)
}

/// The body of a `_size` function.
pub(crate) unsafe fn measure<T>(size: *mut usize, inner: impl FnOnce() -> Result<usize>) -> taquin_status {
    answer(|| {
        let size = output(size)?;
        *size = size_with::<T>(inner()?);
        Ok(())
    })
}

/// The body of an `_init` function. `make` gets the memory that the handle leaves.
#[inline(always)]
pub(crate) unsafe fn place<T: Object>(
    memory: *mut c_void,
    length: usize,
    handle: *mut *mut T,
    make: impl FnOnce(&'static mut [u8]) -> Result<T>,
) -> taquin_status {
    answer(|| {
        let handle = output(handle)?;
        let (slot, rest) = carve::<Slot<T>>(items_mut(memory.cast(), length)?, 1)?;
        // Whatever lived here is gone, even if this fails.
        (&raw mut (*slot).seal).write(0);
        // The compiler may test a field of an absent part before it tests for the part, which valgrind would report.
        if cfg!(not(target_os = "none")) {
            slot.write_bytes(0, 1);
            taquin_core::freeze(slot);
        }
        (&raw mut (*slot).object).write(make(rest)?);
        (*slot).seal = seal(slot);
        *handle = slot.cast();
        Ok(())
    })
}

pub(crate) unsafe fn find<T: Object>(handle: *const T) -> Result<*mut T> {
    let slot = handle.cast::<Slot<T>>().cast_mut();
    if slot.is_null() {
        Err(BAD_POINTER)
    } else if slot.is_aligned() && slot.cast::<usize>().read() == seal(slot) {
        Ok(&raw mut (*slot).object)
    } else {
        Err(Refusal(TAQUIN_BAD_HANDLE))
    }
}

pub(crate) unsafe fn shared<T: Object>(handle: *const T) -> Result<&'static T> {
    find(handle).map(|object| &*object)
}

pub unsafe fn optional<T: Object>(handle: *const T) -> Result<Option<&'static T>> {
    if handle.is_null() { Ok(None) } else { shared(handle).map(Some) }
}

pub(crate) unsafe fn exclusive<T: Object>(handle: *mut T) -> Result<&'static mut T> {
    find(handle).map(|object| &mut *object)
}
