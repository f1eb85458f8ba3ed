//! The committed header.

use std::{env, fs};

const GENERATED: &str = include_str!(concat!(env!("OUT_DIR"), "/taquin.h"));

#[test]
fn header_is_up_to_date() {
    if env::var_os("TAQUIN_UPDATE_HEADER").is_some() {
        fs::write("include/taquin.h", GENERATED).unwrap();
    }
    assert!(fs::read_to_string("include/taquin.h").unwrap() == GENERATED, "run `make header`");
}
