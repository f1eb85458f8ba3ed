//! What the benchmarks share.

mod boards;
mod objects;
mod plot;
mod race;
#[cfg(feature = "slidy")]
pub mod slidy;
mod solver;
mod timed;

pub use boards::{Boards, Case, Source, read};
pub use objects::{build, memory, parse_bytes, puzzle};
pub use plot::plot;
pub use race::{Contender, cpu_seconds, race};
pub use solver::Solver;
pub use timed::{Limits, Report, solve_within};
