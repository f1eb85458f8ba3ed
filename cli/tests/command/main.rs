//! Runs the binary as a user would, and replays its moves with code that shares nothing with it.
#![cfg(unix)]

mod cache;
mod checkpoint;
mod examples;
mod input;
#[path = "../../../core/tests/oracle/mod.rs"]
mod oracle;
mod questions;
mod records;
mod sets;
mod solve;
mod tables;
mod user;
