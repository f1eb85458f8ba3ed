//! How the two judges' programs take their input.

use crate::support::{compile, feed};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

static BOJ: LazyLock<PathBuf> = LazyLock::new(|| compile("boj1525", "examples/boj1525.c", &[]));
static AOJ: LazyLock<PathBuf> = LazyLock::new(|| compile("aoj0190", "examples/aoj0190.c", &[]));

const ONE_MOVE: &str = "2\n1 0 3\n4 5 6 7 8\n9 10 11\n0\n";
const REVERSED: &str = "0\n11 10 9\n8 7 6 5 4\n3 2 1\n0\n";

fn answers(program: &Path, input: &str, expected: &str) {
    let output = feed(program, input.as_bytes());
    assert_eq!(String::from_utf8_lossy(&output.stdout), expected, "{input:?}");
    assert!(output.status.success() && output.stderr.is_empty(), "{input:?}: {output:?}");
}

fn refuses(program: &Path, input: &str, printed: &str, cause: &str) {
    let output = feed(program, input.as_bytes());
    assert_eq!(String::from_utf8_lossy(&output.stdout), printed, "{input:?}");
    assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{input:?}: {output:?}");
    assert_eq!(output.status.code(), Some(1), "{input:?}");
}

#[test]
fn boj1525_prints_the_fewest_moves_or_minus_one() {
    answers(&BOJ, "1 2 3\n4 5 6\n7 8 0\n", "0\n");
    answers(&BOJ, "6 4 7\n8 5 0\n3 2 1\n", "31\n");
    answers(&BOJ, "2 1 3\n4 5 6\n7 8 0\n", "-1\n");
}

#[test]
fn aoj0190_prints_the_fewest_moves_or_na_until_minus_one() {
    let swapped = "0\n2 1 3\n4 5 6 7 8\n9 10 11\n0\n";
    answers(&AOJ, &format!("{ONE_MOVE}{REVERSED}{swapped}-1\n{ONE_MOVE}"), "1\nNA\n10\n");
    answers(&AOJ, "-1\n", "");
}

#[test]
fn judges_take_any_white_space_and_a_byte_order_mark() {
    answers(&BOJ, "\u{feff}1 2 3\r\n\t4  5\x0c6\r\n\r\n7 0 8", "1\n");
    answers(&AOJ, &format!("\u{feff}{}\t-1", ONE_MOVE.replace('\n', " \r\n")), "1\n");
}

#[test]
fn aoj0190_does_without_the_final_minus_one() {
    answers(&AOJ, ONE_MOVE.trim_end(), "1\n");
}

#[test]
fn boj1525_refuses_bad_boards() {
    refuses(&BOJ, "", "", "cut short");
    refuses(&BOJ, "1 2 3 4 5 6 7 0", "", "cut short");
    refuses(&BOJ, "1 2 3 4 5 6 7 8 0 9", "", "more than nine");
    for last in ["7", "0", "9"] {
        refuses(&BOJ, &format!("1 2 3 4 5 6 7 0 {last}"), "", "each of 0 to 8 once");
    }
    // The long numbers are 8 modulo 2^16 and 2^32.
    for word in ["eight", "8x", "8.0", "-", "-8", "65544", "4294967304", "8 end", "\u{ff18}", "8\0"] {
        refuses(&BOJ, &format!("1 2 3 4 5 6 7 0 {word}"), "", "not a tile");
    }
}

#[test]
fn aoj0190_refuses_bad_boards_and_keeps_earlier_answers() {
    refuses(&AOJ, &format!("{ONE_MOVE}0\n1 2 3\n"), "1\n", "cut short");
    refuses(&AOJ, &format!("{ONE_MOVE}0\n1 2 3\n-1\n"), "1\n", "cut short");
    refuses(&AOJ, &format!("{ONE_MOVE}{}", REVERSED.replace("11", "10")), "1\n", "each of 1 to 11 once");
    refuses(&AOJ, &format!("{ONE_MOVE}end\n"), "1\n", "not a tile");
}
