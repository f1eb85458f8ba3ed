//! What every other folder stands on: memory, budgets, errors and access that cannot panic. Nothing here knows of tiles.

pub(crate) mod arena;
pub(crate) mod budget;
pub(crate) mod bytes;
pub(crate) mod cpu;
pub(crate) mod error;
pub(crate) mod lodged;
pub(crate) mod random;
pub(crate) mod slices;
pub(crate) mod survivors;
