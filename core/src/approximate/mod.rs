//! Solutions without a proof that they are shortest.
//!
//! A tuned number here was found by trial unless it says otherwise, on what `bench`'s `anytime` and `lengths` measure.
//! Those that end in `_PER_NODE` or start with `NODES_` charge other work at about the time of a search's node.

pub(crate) mod construct;
pub(crate) mod improve;
mod presort;
mod twins;
