#![doc = include_str!("../README.md")]
#![deny(unsafe_code)]
#![warn(missing_docs)]

// A module uses only those above it, and the empty lines keep rustfmt from sorting them.
mod clock;
mod crew;
mod error;

mod memory;
pub mod save;

mod tables;

mod host;

mod build;
mod search;

mod batch;
mod scrambles;

pub use batch::{Batch, BatchQuestion};
pub use build::TableBuild;
pub use clock::Clock;
pub use crew::{Crew, lock};
pub use error::{Error, Result};
pub use host::{Host, Settings};
pub use memory::{Pages, parse_bytes};
pub use scrambles::{Dealt, ScrambleOrder, Scrambles};
pub use search::{Cost, Searcher, Task};
pub use tables::{Cache, Cached, OwnedTable, StoredTable, Tables, Warn};
pub use taquin_core::{self, Label, Metric, Move, Outcome};
