//! One file for each subcommand, or for a few that belong together.

mod cache;
mod census;
mod export;
mod manual;
mod moves;
mod scramble;
mod solve;
mod table;

pub use cache::cache;
pub use census::census;
pub use export::export;
pub use manual::{completions, man};
pub use moves::{check, invert, play, undo};
pub use scramble::scramble;
pub use solve::{hint, shorten, solve};
pub use table::{build, verify};
