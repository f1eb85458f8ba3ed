//! The programs in `tests/c`.

use crate::support::{compile, header_functions, launch, stdout_of};
use std::collections::BTreeSet;

fn run(name: &str) -> String {
    stdout_of(&mut launch(&compile(name, format!("tests/c/{name}.c"), &[])))
}

#[test]
fn every_function_of_the_header_refuses_misuse() {
    let tried: BTreeSet<_> = run("misuse").lines().map(String::from).collect();
    let untried: Vec<_> = header_functions().difference(&tried).cloned().collect();
    assert!(untried.is_empty(), "tests/c/misuse.c does not try {untried:?}");
}

#[test]
fn searches_give_the_known_answers() {
    run("searches");
}

#[test]
fn a_context_does_everything_in_one_buffer() {
    run("context");
}

#[test]
fn stored_checkpoints_open_and_go_on() {
    run("stored");
}

#[test]
fn tables_are_planned_built_and_checked() {
    run("tables");
}

#[test]
fn boards_and_moves_pass_through_text() {
    run("text");
}

#[test]
fn size_macros_are_enough() {
    run("sizes");
}

#[cfg(unix)]
#[test]
fn threads_agree_with_one_thread() {
    run("threads");
}
