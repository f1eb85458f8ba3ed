//! Tables for the multi-tile metric, where a line of tiles that slides together is one move.
//!
//! Each pattern bounds the moves along one axis, with moves along the other being free.
//! `docs/design/multi-tile.md` has the reasons, and `docs/table-format.md` the bytes.

pub(crate) mod body;
mod build;
mod plan;

pub(crate) use body::Patterns;
pub(super) use build::Builder;
pub(super) use plan::{Plan, Planner};
