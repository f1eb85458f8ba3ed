//! What the libraries show to a linker and ask of it.

use crate::support::{LIBRARY, compile_text, compiler, header_functions, launch, scratch, stdout_of};
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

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
    assert!(readelf("--dynamic", &program).contains("[libtaquin.so.0]"));
    stdout_of(launch(&program).env("LD_LIBRARY_PATH", &*LIBRARY));
}

#[test]
fn a_caller_of_taquin_solve_links_no_other_solver() {
    let (whole, trimmed) =
        (compile_text("whole", SOLVES, &[]), compile_text("trimmed", SOLVES, &["-Wl,--gc-sections"]));
    let (whole, trimmed) = (readelf("--syms", &whole), readelf("--syms", &trimmed));
    for part in ["taquin_solver_run", "construct", "improve", "Patterns", "census", "multi"] {
        assert!(whole.contains(part) && !trimmed.contains(part), "{part}");
    }
}

#[test]
fn archive_links_beside_another_rust_library() {
    let (source, other) = (scratch("other.rs"), scratch("libother.a"));
    fs::write(&source, r#"#[no_mangle] pub extern "C" fn digits(n: u32) -> usize { n.to_string().len() }"#).unwrap();
    stdout_of(Command::new("rustc").arg("--crate-type=staticlib").arg(source).arg("-o").arg(&other));
    let text = SOLVES.replace("int main", "size_t digits(uint32_t);\nint main").replace("!= 1", "!= digits(7)");
    stdout_of(&mut launch(&compile_text("beside", &text, &[other.to_str().unwrap(), "-ldl", "-lm"])));
}
