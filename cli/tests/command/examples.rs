//! The examples in the manual and in the help.

use crate::user::User;
use std::fs;

/// Whether the text is the pattern, in which `...` stands for anything.
fn matches(pattern: &str, text: &str) -> bool {
    let Some((start, rest)) = pattern.split_once("...") else { return pattern == text };
    let Some(text) = text.strip_prefix(start) else { return false };
    (0..=text.len()).any(|skipped| text.get(skipped..).is_some_and(|text| matches(rest, text)))
}

/// Runs the commands of a page's `console` blocks that call taquin, in one folder, and gives their number.
fn run_page(page: &str) -> usize {
    let text = fs::read_to_string(format!("{}/../{page}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let (user, mut count) = (User::new(), 0);
    for block in text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap()) {
        for example in block.split("\n$ ").skip(1) {
            let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
            let command = command.replace("build/bin/taquin", "taquin");
            if command.split('|').any(|part| part.trim().starts_with("taquin ")) {
                let printed = user.run(&format!("exec 2>&1; {command}")).out;
                assert!(matches(expected.trim_end(), printed.trim_end()), "{page}: {command}\n{printed}");
                count += 1;
            }
        }
    }
    count
}

#[test]
fn the_manuals_examples_print_what_it_says() {
    assert!(run_page("docs/command.md") > 10 && run_page("docs/boards.md") > 0 && run_page("README.md") > 0);
}

#[test]
fn the_helps_examples_work() {
    let user = User::new();
    for command in [
        "",
        "solve",
        "shorten",
        "hint",
        "check",
        "play",
        "undo",
        "invert",
        "scramble",
        "census",
        "table",
        "cache",
        "completions",
        "man",
    ] {
        let help = user.out(&format!("taquin {command} --help"));
        let examples: Vec<_> = help.lines().filter(|line| line.starts_with("  taquin ")).collect();
        assert!(!examples.is_empty(), "{command}");
        examples.iter().for_each(|example| _ = user.out(example));
    }
    assert!(String::from_utf8(user.read("taquin.1")).unwrap().contains(r"\-\-distance"));
    assert!(String::from_utf8(user.read("taquin.bash")).unwrap().contains("--distance"));
}
