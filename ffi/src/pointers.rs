//! Checks the caller's pointers and makes references of them.
//!
//! Outputs are cleared as they are taken. So a function takes all of its outputs before its first `?`.

use crate::status::{Refusal, Result, TAQUIN_BAD_POINTER};
use core::ffi::c_char;
use core::slice;
use taquin_core::{Error, Label, MAX_SIDE, freeze};

pub(crate) const BAD_POINTER: Refusal = Refusal(TAQUIN_BAD_POINTER);

/// Whether so many items could be at that address.
fn check<T>(start: *const T, count: usize) -> Result<()> {
    let fits = count < isize::MAX as usize / size_of::<T>() && count * size_of::<T>() <= !start.addr();
    if !start.is_null() && start.is_aligned() && fits { Ok(()) } else { Err(BAD_POINTER) }
}

pub unsafe fn items<'a, T>(start: *const T, count: usize) -> Result<&'a [T]> {
    if count == 0 { Ok(&[]) } else { check(start, count).map(|()| slice::from_raw_parts(start, count)) }
}

/// The items may be uninitialised, so any bytes must be a valid `T`. Those of a slice must not be, so they are frozen.
///
/// Clearing them instead would touch hundreds of megabytes that most boards never need. The library never lets such a
/// byte decide anything, which the tests show under Valgrind.
pub unsafe fn items_mut<'a, T>(start: *mut T, count: usize) -> Result<&'a mut [T]> {
    if count == 0 { Ok(&mut []) } else { check(start, count).map(|()| slice::from_raw_parts_mut(freeze(start), count)) }
}

pub unsafe fn input<'a, T>(value: *const T) -> Result<&'a T> {
    check(value, 1).map(|()| &*value)
}

/// All zeros must be a valid `T`.
pub unsafe fn output<'a, T>(value: *mut T) -> Result<&'a mut T> {
    if !value.is_null() {
        value.cast::<u8>().write_bytes(0, size_of::<T>());
    }
    check(value, 1).map(|()| &mut *value)
}

pub(crate) unsafe fn optional_output<'a, T>(value: *mut T) -> Result<Option<&'a mut T>> {
    if value.is_null() { Ok(None) } else { output(value).map(Some) }
}

/// The number of cells in a grid.
pub fn area(width: u16, height: u16) -> Result<usize> {
    let is_grid = [width, height].iter().all(|side| (1..=MAX_SIDE).contains(side));
    if is_grid { Ok(usize::from(width) * usize::from(height)) } else { Err(Error::BadSize.into()) }
}

pub(crate) unsafe fn board_output<'a>(board: *mut Label, cells: usize) -> Result<&'a mut [Label]> {
    let board = items_mut(board, cells)?;
    if cells > area(MAX_SIDE, MAX_SIDE)? {
        return Err(Error::BadSize.into());
    }
    board.fill(0);
    Ok(board)
}

/// Copies as much of `source` as fits, and says how much that was.
pub(crate) fn copy<T: Copy>(source: &[T], target: &mut [T]) -> usize {
    target.iter_mut().zip(source).for_each(|(slot, item)| *slot = *item);
    source.len().min(target.len())
}

pub(crate) fn copy_board(source: &[Label], board: &mut [Label]) -> Result<()> {
    if source.len() != board.len() {
        return Err(Error::BadSize.into());
    }
    copy(source, board);
    Ok(())
}

/// Hands out a piece of a list, from `first` on.
pub(crate) unsafe fn piece<T: Copy>(
    list: Result<&[T]>,
    first: usize,
    buffer: *mut T,
    capacity: usize,
    count: *mut usize,
) -> Result<()> {
    let count = output(count)?;
    *count = copy(list?.get(first..).ok_or(Error::BadArgument)?, items_mut(buffer, capacity)?);
    Ok(())
}

/// A buffer for a C string, which starts out empty.
pub(crate) struct Text<'a>(&'a mut [u8]);

impl<'a> Text<'a> {
    pub(crate) fn new(buffer: &'a mut [u8]) -> Self {
        let mut text = Self(buffer);
        text.end_at(0);
        text
    }

    pub(crate) unsafe fn output(text: *mut c_char, capacity: usize) -> Result<Self> {
        items_mut(text.cast(), capacity).map(Self::new)
    }

    /// All but the place of the NUL.
    pub(crate) fn room(&mut self) -> &mut [u8] {
        self.0.split_last_mut().map(|(_, room)| room).unwrap_or_default()
    }

    /// Puts the NUL after so many bytes, and tells whether they fit. If they do not, the string is empty.
    pub(crate) fn end_at(&mut self, length: usize) -> bool {
        let fits = length < self.0.len();
        if let Some(end) = self.0.get_mut(if fits { length } else { 0 }) {
            *end = 0;
        }
        fits
    }
}
