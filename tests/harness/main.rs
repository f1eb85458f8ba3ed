//! Tests of the C product. They build the library as users do, and compile C programs against it.
//!
//! `TAQUIN_TEST_RUNNER`, such as `valgrind -q`, is put before each C program that they run.

mod callers;
mod header;
mod judges;
#[cfg(target_os = "linux")]
mod linking;
mod snippets;
mod support;
