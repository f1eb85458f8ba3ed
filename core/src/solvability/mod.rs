//! The solvability module.
