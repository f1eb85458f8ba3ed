//! What the libraries show to a linker and ask of it.

use crate::support::{LIBRARY, compile_text, compiler, header_functions, launch, scratch, stdout_of};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

const SOLVES: &str = "
#include <taquin.h>
int main(void) {
    const uint16_t board[] = {1, 2, 0, 3};
    size_t length;
    return taquin_solve(2, 2, board, NULL, NULL, 0, &length) != TAQUIN_OK || length != 1;
}
";

fn readelf(option: &str, file: &Path) -> String {
    stdout_of(Command::new("readelf").args(["-W", option]).arg(file))
}

/// The global symbols that a file defines, and those that it cannot do without.
fn exports_and_imports(option: &str, file: &Path) -> (BTreeSet<String>, BTreeSet<String>) {
    let (mut exports, mut imports) = (BTreeSet::new(), BTreeSet::new());
    for line in readelf(option, file).lines() {
        let words: Vec<_> = line.split_whitespace().collect();
        match words[..] {
            [_, _, _, _, "GLOBAL", _, "UND", name, ..] => imports.insert(name.split('@').next().unwrap().to_owned()),
            [_, _, _, _, "GLOBAL" | "WEAK", _, section, name, ..] if section != "UND" => exports.insert(name.into()),
            _ => false,
        };
    }
    (exports, imports)
}

#[test]
fn libraries_export_the_header_and_import_only_the_mem_functions() {
    for (option, name) in [("--dyn-syms", "libtaquin.so"), ("--syms", "libtaquin.a")] {
        let (exports, mut imports) = exports_and_imports(option, &LIBRARY.join(name));
        assert_eq!(exports, header_functions(), "{name}");
        imports.retain(|import| !["memcpy", "memmove", "memset", "memcmp", "bcmp"].contains(&import.as_str()));
        assert!(imports.is_empty(), "{name} imports {imports:?}");
    }
}

#[test]
fn archive_has_no_writable_statics() {
    let sections = readelf("--section-headers", &LIBRARY.join("libtaquin.a"));
    assert!(sections.contains(".text.taquin_solve"));
    // The loader fills in `.data.rel.ro`, and then makes it read-only.
    let writable = sections.lines().filter(|line| line.contains(" WA") && !line.contains(".data.rel.ro"));
    assert_eq!(writable.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn programs_load_the_shared_library_by_its_soname() {
    let (source, program) = (scratch("shared.c"), scratch("shared"));
    fs::write(&source, SOLVES).unwrap();
    stdout_of(compiler().arg(source).arg("-L").arg(&*LIBRARY).args(["-ltaquin", "-o"]).arg(&program));
    assert!(
        readelf("--dynamic", &program)
            .contains(&format!("[libtaquin.so.{}]", include_str!("../../ffi/soversion").trim()))
    );
    stdout_of(launch(&program).env("LD_LIBRARY_PATH", &*LIBRARY));
}

/// The compiler merges small functions that have the same code, and the one that stays may have either's name.
fn large_symbols(program: &Path) -> String {
    let size = |line: &str| line.split_whitespace().nth(2)?.parse::<u32>().ok();
    readelf("--syms", program).lines().filter(|line| size(line).is_none_or(|size| size > 64)).collect()
}

#[test]
fn a_caller_of_taquin_solve_links_no_other_solver() {
    let (whole, trimmed) =
        (compile_text("whole", SOLVES, &[]), compile_text("trimmed", SOLVES, &["-Wl,--gc-sections"]));
    let (whole, trimmed) = (large_symbols(&whole), large_symbols(&trimmed));
    for part in ["taquin_context_run", "construct", "improve", "Patterns", "census", "multi"] {
        assert!(whole.contains(part) && !trimmed.contains(part), "{part}");
    }
}

/// The archive as cargo makes it, which is what a machine without binutils gets.
static CARGOS_ARCHIVE: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = scratch("whole-lib");
    stdout_of(Command::new("sh").arg("ffi/build-library.sh").arg(&folder).env("TARGET_LD", "false"));
    folder.join("libtaquin.a")
});

fn link_and_run(name: &str, text: &str, archives: &[&Path]) {
    let (source, program) = (scratch(&format!("{name}.c")), scratch(name));
    fs::write(&source, text).unwrap();
    stdout_of(compiler().arg(source).args(archives).args(["-pthread", "-ldl", "-lm", "-o"]).arg(&program));
    stdout_of(&mut launch(&program));
}

#[test]
fn both_archives_link_with_a_program_that_calls_libm() {
    for archive in [&LIBRARY.join("libtaquin.a"), &*CARGOS_ARCHIVE] {
        link_and_run("libm", include_str!("../consumers/helpers.c"), &[archive]);
    }
}

#[test]
fn both_archives_link_beside_a_rust_library_that_unwinds() {
    const CATCHES: &str = r#"#[no_mangle] pub extern "C" fn caught() -> usize {
        std::panic::catch_unwind(|| std::panic::resume_unwind(Box::new(()))).map_or(1, |()| 0)
    }"#;
    let (source, other) = (scratch("other.rs"), scratch("libother.a"));
    fs::write(&source, CATCHES).unwrap();
    stdout_of(Command::new("rustc").arg("--crate-type=staticlib").arg(source).arg("-o").arg(&other));
    let text = SOLVES.replace("int main", "size_t caught(void);\nint main").replace("!= 1", "!= caught()");
    for archive in [&LIBRARY.join("libtaquin.a"), &*CARGOS_ARCHIVE] {
        link_and_run("beside", &text, &[archive, &other]);
        link_and_run("beside", &text, &[&other, archive]);
    }
}
