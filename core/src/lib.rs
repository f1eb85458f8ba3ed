#![doc = include_str!("../README.md")]
#![cfg_attr(not(test), no_std)]
#![deny(unsafe_code)]
#![warn(missing_docs)]

// A folder uses only those above it, and the empty lines keep rustfmt from sorting them.
mod base;

mod schedule;

mod puzzle;

mod enumerate;

mod table;

mod heuristic;

mod search;

mod graph;

mod approximate;

mod solver;

mod explore;

mod context;

pub mod text;

#[cfg(test)]
mod testing;

pub use base::budget::Progress;
pub use base::error::Error;
#[doc(hidden)]
pub use base::lodged::freeze;
pub use context::{Checkpoint, Context, ContextInfo, ContextItem, ContextOptions};
pub use explore::{Census, Grade, Scrambler};
pub use puzzle::Puzzle;
pub use puzzle::fill::fill_goal;
pub use puzzle::goal::Goal;
pub use puzzle::grid::{ANY, BLANK, Cell, Label, MAX_SIDE, Metric, Move, WALL};
pub use search::work::WorkItem;
pub use solver::{Outcome, SOLVE_MAX_CELLS, SOLVE_MAX_MOVES, SolveOptions, small, solve};
pub use table::{BuildItem, Builder, Plan, Table};
