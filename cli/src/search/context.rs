//! A context that owns its buffer, and keeps the table that it was lent alive.
#![allow(unsafe_code)]

use crate::exit::Result;
use crate::memory::Pages;
use crate::tables::OwnedTable;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use taquin_core::{Context, ContextOptions, Table};

pub struct OwnedContext {
    /// It borrows from the other two fields, so it is never moved out of this one.
    context: Context<'static>,
    lent: Option<Arc<OwnedTable>>,
    _buffer: Pages,
}

impl OwnedContext {
    pub fn new(mut buffer: Pages, options: &ContextOptions) -> Result<Self> {
        let bytes = std::ptr::from_mut(&mut *buffer);
        // SAFETY: the pages never move, nothing else uses them, and they are dropped after the context.
        Ok(Self { context: Context::new(unsafe { &mut *bytes }, options)?, lent: None, _buffer: buffer })
    }

    pub fn has(&self, table: &Arc<OwnedTable>) -> bool {
        self.lent.as_ref().is_some_and(|lent| Arc::ptr_eq(lent, table))
    }

    /// Lends a table in place of the last one.
    pub fn lend(&mut self, table: Arc<OwnedTable>) -> Result<()> {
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
