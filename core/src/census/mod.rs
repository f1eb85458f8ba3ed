//! The census module.
