//! A context that owns its buffer, and keeps the table that it was lent alive.
#![allow(unsafe_code)]

use crate::error::Result;
use crate::memory::Pages;
use crate::tables::StoredTable;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use taquin_core::{Context, ContextOptions, Table};

pub(super) struct OwnedContext {
    /// It borrows from the other two fields, so it is never moved out of this one.
    context: Box<Context<'static>>,
    lent: Option<Arc<dyn StoredTable>>,
    _buffer: Pages,
    length: usize,
}

impl OwnedContext {
    pub(super) fn new(mut buffer: Pages, options: &ContextOptions) -> Result<Self> {
        let bytes = std::ptr::from_mut(&mut *buffer);
        // SAFETY: the pages never move, nothing else uses them, and they are dropped after the context.
        let context = Box::new(Context::new(unsafe { &mut *bytes }, options)?);
        Ok(Self { context, lent: None, _buffer: buffer, length: bytes.len() })
    }

    pub(super) fn buffer_length(&self) -> usize {
        self.length
    }

    /// Lends a table in place of the last one.
    pub(super) fn lend(&mut self, table: Arc<dyn StoredTable>) -> Result<()> {
        if self.lent.as_ref().is_some_and(|lent| Arc::ptr_eq(lent, &table)) {
            return Ok(());
        }
        // SAFETY: `lent` keeps the bytes until the context has taken another table or none, or is dropped.
        let borrowed = unsafe { std::mem::transmute::<Table<'_>, Table<'static>>(table.get()) };
        let taken = self.context.use_table(Some(borrowed)).inspect_err(|_| _ = self.context.use_table(None));
        self.lent = taken.is_ok().then_some(table);
        Ok(taken?)
    }
}

impl Deref for OwnedContext {
    type Target = Context<'static>;

    fn deref(&self) -> &Self::Target {
        &self.context
    }
}

impl DerefMut for OwnedContext {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.context
    }
}
