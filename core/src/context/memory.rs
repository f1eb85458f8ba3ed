//! Lends the parts of the context's buffer to their tenants, and takes them back.
//!
//! ```text
//! | problem | work ...                  | builder's memory, new table | finished tables |
//! 0         problem_end                 build_start                   tables_start      length
//! ```
//!
//! A tenant borrows its part for as long as the buffer lives, as far as the compiler knows, so lending that part again
//! needs `unsafe`. It is sound because a tenant is dropped here before any byte of its part is lent again, and because
//! nothing in this folder moves a borrow out of its tenant. Nothing is ever copied from one part to another.
#![allow(unsafe_code)]

use super::problem::Problem;
use super::work::Work;
use crate::base::error::Error;
use crate::table::{Builder, Table};
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut, Range};
use core::ptr::NonNull;
use core::slice;

pub(super) struct Memory<'a> {
    buffer: Buffer<'a>,
    problem_end: usize,
    build_start: usize,
    tables_start: usize,
    pub(super) problem: Option<Problem<'a>>,
    /// It may also read a finished table.
    pub(super) work: Option<Work<'a>>,
    pub(super) builder: Option<Builder<'a>>,
}

/// Where a finished table lies.
#[derive(Clone, Copy)]
pub(super) struct Kept {
    from_end: usize,
    pub(super) length: usize,
}

impl Kept {
    pub(super) fn open(self, tables: &[u8]) -> Result<Table<'_>, Error> {
        let bytes = tables.len().checked_sub(self.from_end).and_then(|start| tables.get(start..));
        bytes.and_then(|bytes| Table::open(bytes).ok()).ok_or(Error::Internal)
    }
}

struct Buffer<'a>(NonNull<[u8]>, PhantomData<&'a mut [u8]>);

// SAFETY: it stands for a `&mut [u8]`.
unsafe impl Send for Buffer<'_> {}
// SAFETY: as above.
unsafe impl Sync for Buffer<'_> {}

impl<'a> Buffer<'a> {
    fn part(&self, range: Range<usize>) -> Result<NonNull<[u8]>, Error> {
        if range.start > range.end || range.end > self.0.len() {
            return Err(Error::Internal);
        }
        // SAFETY: the range is inside the buffer.
        Ok(NonNull::slice_from_raw_parts(unsafe { self.0.cast::<u8>().add(range.start) }, range.len()))
    }

    /// # Safety
    /// No other borrow of these bytes is used from now on.
    unsafe fn lend(&self, range: Range<usize>) -> Result<&'a mut [u8], Error> {
        self.part(range).map(|mut part| unsafe { part.as_mut() })
    }

    /// # Safety
    /// The bytes are not lent for writing for as long as this borrow is used.
    unsafe fn share(&self, range: Range<usize>) -> Result<&'a [u8], Error> {
        self.part(range).map(|part| unsafe { part.as_ref() })
    }
}

impl<'a> Memory<'a> {
    pub(super) fn new(buffer: &'a mut [u8]) -> Self {
        let (end, buffer) = (buffer.len(), Buffer(buffer.into(), PhantomData));
        Self { buffer, problem_end: 0, build_start: end, tables_start: end, problem: None, work: None, builder: None }
    }

    pub(super) fn len(&self) -> usize {
        self.buffer.0.len()
    }

    /// The bytes that the work, a build and the tables share.
    pub(super) fn shared_len(&self) -> usize {
        self.len() - self.problem_end
    }

    /// The bytes of a build and of the finished tables.
    pub(super) fn held(&self) -> usize {
        self.len() - self.build_start
    }

    /// Drops the work too. `length` must leave the build and the tables alone.
    pub(super) fn place_problem(
        &mut self,
        length: usize,
        make: impl FnOnce(&'a mut [u8]) -> Result<Problem<'a>, Error>,
    ) -> Result<(), Error> {
        (self.work, self.problem, self.problem_end) = (None, None, 0);
        if length > self.build_start {
            return Err(Error::MemoryTooSmall);
        }
        self.problem_end = length;
        // SAFETY: only the problem and the work borrowed from below `build_start`.
        self.problem = Some(make(unsafe { self.buffer.lend(0..length) }?)?);
        Ok(())
    }

    /// `make` gets all the memory that is free, and the finished tables.
    pub(super) fn place_work(
        &mut self,
        make: impl FnOnce(&Problem, &'a mut [u8], &'a [u8]) -> Result<Work<'a>, Error>,
    ) -> Result<(), Error> {
        self.work = None;
        // SAFETY: finished tables are written again only after `clear_tables`, which drops the work.
        let tables = unsafe { self.buffer.share(self.tables_start..self.len()) }?;
        // SAFETY: only the work borrowed from this part.
        let memory = unsafe { self.buffer.lend(self.problem_end..self.build_start) }?;
        self.work = Some(make(self.problem.as_ref().ok_or(Error::Internal)?, memory, tables)?);
        Ok(())
    }

    /// Drops the work and any other build. `make` gets the builder's memory and the table's.
    pub(super) fn place_builder(
        &mut self,
        (scratch, table): (usize, usize),
        make: impl FnOnce(&Problem, &'a mut [u8], &'a mut [u8]) -> Result<Builder<'a>, Error>,
    ) -> Result<(), Error> {
        self.work = None;
        self.drop_builder();
        let start = self.tables_start.checked_sub(scratch.saturating_add(table));
        self.build_start = start.filter(|&start| start >= self.problem_end).ok_or(Error::Internal)?;
        // SAFETY: only the work and a builder borrowed from between the problem and the finished tables.
        let memory = unsafe { self.buffer.lend(self.build_start..self.tables_start) }?;
        let (scratch, table) = memory.split_at_mut_checked(scratch).ok_or(Error::Internal)?;
        self.builder = Some(make(self.problem.as_ref().ok_or(Error::Internal)?, scratch, table)?);
        Ok(())
    }

    pub(super) fn drop_builder(&mut self) {
        (self.builder, self.build_start) = (None, self.tables_start);
    }

    /// Drops the builder, and keeps its table of `length` bytes among the finished ones.
    pub(super) fn keep_table(&mut self, length: usize) -> Result<Kept, Error> {
        let start = self.tables_start.checked_sub(length).filter(|&start| start >= self.build_start);
        self.tables_start = start.ok_or(Error::Internal)?;
        self.drop_builder();
        Ok(Kept { from_end: self.len() - self.tables_start, length })
    }

    /// Drops the work and any build too.
    pub(super) fn clear_tables(&mut self) {
        (self.work, self.tables_start) = (None, self.len());
        self.drop_builder();
    }

    pub(super) fn tables(&self) -> Result<&[u8], Error> {
        // SAFETY: finished tables are not written while `self` is borrowed.
        unsafe { self.buffer.share(self.tables_start..self.len()) }
    }
}

/// Values in the caller's bytes, for types that an arena cannot hand out because not all bytes are one of them.
pub(super) struct Placed<'a, T> {
    slots: &'a mut [MaybeUninit<T>],
    /// So many are written.
    count: usize,
}

impl<'a, T> Placed<'a, T> {
    /// The bytes that `count` values need.
    pub(super) fn size(count: usize) -> usize {
        count.saturating_mul(size_of::<T>()).saturating_add(align_of::<T>() - 1)
    }

    pub(super) fn none() -> Self {
        Self { slots: &mut [], count: 0 }
    }

    pub(super) fn new(
        memory: &'a mut [u8],
        count: usize,
        mut make: impl FnMut(usize) -> Result<T, Error>,
    ) -> Result<Self, Error> {
        const { assert!(!core::mem::needs_drop::<T>()) };
        // SAFETY: any bytes are a `MaybeUninit`, and `drop` makes them plain bytes again.
        let slots = unsafe { memory.align_to_mut::<MaybeUninit<T>>() }.1.get_mut(..count);
        let mut placed = Self { slots: slots.ok_or(Error::MemoryTooSmall)?, count: 0 };
        while let Some(slot) = placed.slots.get_mut(placed.count) {
            slot.write(make(placed.count)?);
            placed.count += 1;
        }
        Ok(placed)
    }
}

impl<T> Deref for Placed<'_, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        // SAFETY: so many slots are written.
        unsafe { slice::from_raw_parts(self.slots.as_ptr().cast(), self.count) }
    }
}

impl<T> DerefMut for Placed<'_, T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as above.
        unsafe { slice::from_raw_parts_mut(self.slots.as_mut_ptr().cast(), self.count) }
    }
}

impl<T> Drop for Placed<'_, T> {
    /// A value's padding counts as uninitialised, which the bytes of the next tenant must not be.
    fn drop(&mut self) {
        // SAFETY: the slots are ours, and any bytes are a `MaybeUninit`.
        unsafe { self.slots.as_mut_ptr().write_bytes(0, self.slots.len()) }
    }
}
