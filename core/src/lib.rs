//! An optimal sliding-tile solver for any shape, goal and number of blanks.
#![cfg_attr(not(test), no_std)]
#![deny(unsafe_code)]
#![warn(missing_docs)]

mod arena;
mod budget;
pub mod census;
mod construct;
mod error;
mod goal;
mod grid;
mod improve;
mod multi;
mod puzzle;
pub mod scramble;
mod slices;
mod solution;
mod solvability;
#[cfg(test)]
mod testing;
pub mod text;

pub use budget::Progress;
pub use error::Error;
pub use goal::Goal;
pub use grid::{BLANK, Cell, Label, MAX_SIDE, Metric, Move, WALL};
pub use puzzle::Puzzle;
