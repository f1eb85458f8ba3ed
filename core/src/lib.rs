#![doc = include_str!("../README.md")]
#![cfg_attr(not(test), no_std)]
#![deny(unsafe_code)]
#![warn(missing_docs)]

mod arena;
mod budget;
mod census;
mod construct;
mod cpu;
mod error;
mod explore;
mod goal;
mod grid;
mod heuristic;
mod improve;
mod multi;
mod puzzle;
mod scramble;
mod search;
mod slices;
mod solution;
mod solvability;
mod solve;
mod solver;
mod table;
#[cfg(test)]
mod testing;
pub mod text;

pub use budget::Progress;
pub use census::Census;
pub use error::Error;
pub use explore::{DistanceScrambler, Enumerator, Hinter};
pub use goal::Goal;
pub use grid::{BLANK, Cell, Label, MAX_SIDE, Metric, Move, WALL};
pub use puzzle::Puzzle;
pub use scramble::Scrambler;
pub use search::work::WorkItem;
pub use solve::{SOLVE_MAX_CELLS, SOLVE_MAX_MOVES, SolveOptions, solve};
pub use solver::{Outcome, Solver, SolverOptions};
pub use table::{BuildItem, Builder, Plan, Table};
