//! Who gets the next slice of the budget. Each rule is a pure function of node counts and bounds, so it is tested
//! without any search, and any slicing of the budget gives the same turns.

pub(crate) mod building;
pub(crate) mod graph;
pub(crate) mod improver;
pub(crate) mod passes;
pub(crate) mod solver;
pub(crate) mod tables;
pub(crate) mod threads;
