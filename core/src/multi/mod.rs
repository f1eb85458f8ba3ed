//! The multi module.
