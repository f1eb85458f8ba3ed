//! The committed headers.

use crate::support::{compiler, header_code, stdout_of};
use std::{env, fs};

const GENERATED: &str = include_str!(concat!(env!("OUT_DIR"), "/taquin.h"));

#[test]
fn header_is_up_to_date() {
    if env::var_os("TAQUIN_UPDATE_HEADER").is_some() {
        fs::write("include/taquin.h", GENERATED).unwrap();
    }
    assert!(fs::read_to_string("include/taquin.h").unwrap() == GENERATED, "run `make header`");
}

fn compiles_as(language: &str, standard: &str) {
    stdout_of(compiler().args(["-x", language, standard, "-Wconversion", "-fsyntax-only", "include/taquin.h"]));
}

#[test]
fn header_compiles_as_c99() {
    compiles_as("c", "-std=c99");
}

/// `make test` asks only for a C compiler. CI has both.
fn has_cpp_compiler() -> bool {
    let has_one = compiler().args(["-x", "c++", "-E", "include/taquin.h"]).output().unwrap().status.success();
    assert!(has_one || env::var_os("CI").is_none(), "there is no C++ compiler");
    has_one
}

#[test]
fn header_compiles_as_cpp11() {
    if has_cpp_compiler() {
        compiles_as("c++", "-std=c++11");
    }
}

#[test]
fn cpp_header_compiles_after_the_macros_of_xlib_and_windows() {
    if has_cpp_compiler() {
        stdout_of(compiler().args(["-x", "c++", "-std=c++17", "-fsyntax-only", "tests/consumers/macros.cpp"]));
    }
}

#[test]
fn header_has_the_version_of_the_crates() {
    let parts = env!("CARGO_PKG_VERSION").split('.').map(|part| part.parse::<u32>().unwrap());
    let version = parts.fold(0, |version, part| version * 100 + part);
    assert!(header_code().contains(&format!("#define TAQUIN_VERSION {version}")));
}
