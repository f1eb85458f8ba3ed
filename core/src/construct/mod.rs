//! The construct module.
