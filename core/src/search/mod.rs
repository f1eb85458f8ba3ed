//! IDA*, the search for a shortest solution. `docs/design/search.md` has the reasons.
//!
//! There are two loops, [`depth_first`] and [`batch`]. Both are generic over the heuristic and the metric, and
//! [`deepening`] runs either at rising bounds. Only [`strategy`] knows which parts there are.

mod batch;
pub(crate) mod deepening;
pub(crate) mod depth_first;
mod descent;
pub(crate) mod moves;
mod path;
pub(crate) mod prover;
pub(crate) mod round;
mod strategy;
#[cfg(test)]
mod tests;
pub(crate) mod work;

pub(crate) use strategy::{Room, Search, Setup};
