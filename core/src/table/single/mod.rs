//! Additive pattern databases for the single-tile metric: disjoint groups of tiles, with one bit for each position.

pub(crate) mod automaton;
pub(crate) mod body;
pub(super) mod build;
pub(crate) mod catalogue;
pub(crate) mod entry;
pub(super) mod plan;
