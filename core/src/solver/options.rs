//! What a solver is asked for, and what comes of it.

use crate::puzzle::grid::Metric;

/// How a call to `run`, or to [`solve`](crate::solve), ended.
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
}

/// A solver's settings. The default is a single-tile solver that always has an answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolverOptions {
    /// How moves are counted.
    pub metric: Metric,
    /// Longer solutions are neither looked for nor reported.
    pub move_limit: Option<u32>,
    /// Look only for a shortest solution, and have none until then. This needs less memory.
    pub shortest_only: bool,
    /// The most single-tile moves that the solver can hold. The default is enough for any board without walls.
    pub capacity: Option<usize>,
}
