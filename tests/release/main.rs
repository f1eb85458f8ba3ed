//! The Rust callers of each release still compile and pass. They are never edited, so no later lint applies to them.

#[allow(warnings, clippy::all)]
#[rustfmt::skip]
#[path = "frozen/0.1/caller.rs"]
mod release_0_1;
