//! What is asked of a board, and what comes of it.

use crate::puzzle::grid::Label;

/// The node limit of a call that blocks: about a minute on a desktop.
pub(crate) const DEFAULT_NODE_LIMIT: u64 = 1 << 32;

/// The ratio that only a shortest solution is within.
pub(crate) const EXACT_PERMILLE: u32 = 1_000;

/// How a call that searches ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The answer is ready, and a solution is proved shortest.
    Solved,
    /// No moves lead to the goal.
    Unsolvable,
    /// Every solution is longer than the move limit; or, in a work item, this item has none.
    OverLimit,
    /// The search has stopped for good, at a limit on its nodes or its depth. What it found still stands.
    GaveUp,
    /// The budget ran out; call again to go on.
    Paused,
    /// The best solution is not proved shortest, but is within [`SolveOptions::within_permille`] of the lower bound.
    // It has its number in C, so that firmware needs no table to convert an outcome.
    GoodEnough = 6,
}

/// What [`solve`](crate::solve) or a [`Context`](crate::Context) looks for, and for how long.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct SolveOptions<'a> {
    /// By default: the board's labels in rising order over the open cells, then the blanks.
    pub goal: Option<&'a [Label]>,
    /// Longer solutions are not looked for.
    pub move_limit: Option<u32>,
    /// For a call that blocks, the default is 2^32, about a minute on a desktop.
    pub node_limit: Option<u64>,
    /// A context stops once its solution is at most this many thousandths of the lower bound: 1,100 allows a tenth
    /// more than the shortest. Under 1,000 is [`Error::BadArgument`](crate::Error::BadArgument).
    pub within_permille: Option<u32>,
}
