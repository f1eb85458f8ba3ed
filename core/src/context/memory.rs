//! Lends the parts of the context's buffer to their tenants, and takes them back.
//!
//! ```text
//! | problem | work ...                  | builder's memory, new table | finished tables |
//! 0         problem_end                 build_start                   tables_start      length
//! ```
//!
//! A tenant borrows its part for as long as the buffer lives, as far as the compiler knows, so lending that part again
//! needs `unsafe`. It is sound because a tenant is dropped here before any byte of its part is lent again, and because
//! nothing in this folder moves a borrow out of its tenant. Lending changes no byte, and nothing is ever copied from
//! one part to another.
#![allow(unsafe_code)]

use super::build::Build;
use super::job::Job;
use super::problem::Problem;
use super::session::Session;
use super::work::Work;
use crate::base::error::Error;
use crate::puzzle::grid::Grid;
use crate::table::Table;
use core::marker::PhantomData;
use core::ops::Range;
use core::ptr::NonNull;

pub(super) struct Memory<'a> {
    buffer: Buffer<'a>,
    problem_end: usize,
    build_start: usize,
    tables_start: usize,
    /// There is none before the first board, or after an error. Its work may also read a finished table.
    pub(super) session: Option<Session<'a>>,
    pub(super) build: Option<Build<'a>>,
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
        bytes.and_then(|bytes| Table::open_trusted(bytes).ok()).ok_or(Error::Internal)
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
        let end = buffer.len();
        let buffer = Buffer(buffer.into(), PhantomData);
        Self { buffer, problem_end: 0, build_start: end, tables_start: end, session: None, build: None }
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

    /// Drops the session's work, and gives the rest of it.
    pub(super) fn evict(&mut self) -> Option<(Problem<'a>, Job)> {
        self.session.take().map(|session| (session.problem, session.job))
    }

    /// Makes a problem in place of the `last`. It must leave the build and the tables alone.
    pub(super) fn place_problem(&mut self, last: Option<Problem<'a>>, grid: Grid) -> Result<Problem<'a>, Error> {
        self.session = None;
        if let Some(last) = last.filter(|last| last.grid == grid) {
            return Ok(last);
        }
        let length = Problem::size(grid);
        if length > self.build_start {
            return Err(Error::MemoryTooSmall);
        }
        self.problem_end = length;
        // SAFETY: only the last problem and the work borrowed from below `build_start`.
        Problem::new(unsafe { self.buffer.lend(0..length) }?, grid)
    }

    /// `make` gets all the memory that is free, and the finished tables. Its work goes into the next session, or is
    /// dropped, before any other call.
    pub(super) fn place_work(
        &mut self,
        make: impl FnOnce(&'a mut [u8], &'a [u8]) -> Result<Work<'a>, Error>,
    ) -> Result<Work<'a>, Error> {
        self.session = None;
        // SAFETY: finished tables are written again only after `clear_tables`, which drops the work.
        let tables = unsafe { self.buffer.share(self.tables_start..self.len()) }?;
        // SAFETY: only the work borrowed from this part.
        make(unsafe { self.buffer.lend(self.problem_end..self.build_start) }?, tables)
    }

    /// Drops the session and any other build. `make` gets `scratch` bytes for the builder, and `table` for the table.
    pub(super) fn place_build(
        &mut self,
        scratch: usize,
        table: usize,
        make: impl FnOnce(&'a mut [u8], &'a mut [u8]) -> Result<Build<'a>, Error>,
    ) -> Result<(), Error> {
        self.session = None;
        self.drop_build();
        let start = self.tables_start.checked_sub(scratch.saturating_add(table));
        let start = start.filter(|&start| start >= self.problem_end).ok_or(Error::Internal)?;
        // SAFETY: only the work and a builder borrowed from between the problem and the finished tables.
        let memory = unsafe { self.buffer.lend(start..self.tables_start) }?;
        let (scratch, table) = memory.split_at_mut_checked(scratch).ok_or(Error::Internal)?;
        self.build = Some(make(scratch, table)?);
        self.build_start = start;
        Ok(())
    }

    pub(super) fn drop_build(&mut self) {
        self.build = None;
        self.build_start = self.tables_start;
    }

    /// Drops the build, which is done, and keeps its table among the finished ones.
    pub(super) fn keep_table(&mut self) -> Option<Kept> {
        let length = self.build.as_ref()?.rung.length;
        self.tables_start = self.tables_start.checked_sub(length)?;
        self.drop_build();
        Some(Kept { from_end: self.len() - self.tables_start, length })
    }

    /// Drops the session and any build too.
    pub(super) fn clear_tables(&mut self) {
        self.session = None;
        self.tables_start = self.len();
        self.drop_build();
    }

    pub(super) fn tables(&self) -> Result<&[u8], Error> {
        // SAFETY: finished tables are not written while `self` is borrowed.
        unsafe { self.buffer.share(self.tables_start..self.len()) }
    }
}
