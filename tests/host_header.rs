//! The committed header of the host.

use std::{env, fs};

const GENERATED: &str = include_str!(concat!(env!("OUT_DIR"), "/taquin_host.h"));

#[test]
fn host_header_is_up_to_date() {
    if env::var_os("TAQUIN_UPDATE_HEADER").is_some() {
        fs::write("include/taquin_host.h", GENERATED).unwrap();
    }
    assert!(fs::read_to_string("include/taquin_host.h").unwrap() == GENERATED, "run `make header`");
}
