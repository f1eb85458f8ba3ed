//! Optimal search in the multi-tile metric, where a line of tiles that slides together is one move.
//!
//! Every estimate here bounds the moves along one axis, with moves along the other being free.
//! `docs/design/multi-tile.md` has the reasons and the table's format.

mod axis;
mod batch;
mod build;
mod crossings;
mod patterns;
mod plan;
mod search;

pub(crate) use build::Builder;
pub(crate) use patterns::Patterns;
pub(crate) use plan::Plan;
pub(crate) use search::Search;

use crate::grid::Move;

/// The number of moves in the multi-tile metric.
pub(crate) fn length(moves: &[Move]) -> usize {
    let stride = |step: &Move| step.source.wrapping_sub(step.target);
    let pairs = moves.iter().zip(moves.iter().skip(1));
    moves.len() - pairs.filter(|(last, next)| next.target == last.source && stride(next) == stride(last)).count()
}
