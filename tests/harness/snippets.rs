//! Each `c` block in the manual is a whole program. If the next block is `text`, that is what it prints.

use crate::support::{compile_text, launch, stdout_of};
use std::fs;

/// Gives the number of programs.
fn run_snippets(page: &str) -> usize {
    let text = fs::read_to_string(page).unwrap();
    let blocks: Vec<_> = text.split("\n```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')).collect();
    let programs = blocks.iter().enumerate().filter(|(_, (language, _))| *language == "c");
    for (index, (_, code)) in programs.clone() {
        let name = format!("{}-{index}", page.replace(['/', '.'], "-"));
        let printed = stdout_of(&mut launch(&compile_text(&name, &format!("{code}\n"), &[])));
        if let Some(("text", expected)) = blocks.get(index + 1) {
            assert_eq!(printed.trim_end(), *expected, "{page}, block {index}");
        }
    }
    programs.count()
}

#[test]
fn c_snippets_print_what_the_manual_says() {
    for page in ["README.md", "docs/c-api.md", "docs/game.md", "docs/parallel.md"] {
        assert!(run_snippets(page) > 0, "{page}");
    }
}
