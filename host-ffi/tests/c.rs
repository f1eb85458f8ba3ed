//! Compiles `host.c` against the shared library, and runs each of its tests in a folder of its own.
#![cfg(unix)]

use std::env;
use std::path::Path;
use std::process::Command;

fn stdout_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}\n{}", output.status, String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_c_program_passes_its_tests() {
    let sources = Path::new(env!("CARGO_MANIFEST_DIR"));
    let scratch = tempfile::tempdir().unwrap();
    // Cargo builds no shared library for a test, and names one without the version that programs load it by.
    let messages = stdout_of(Command::new(env!("CARGO")).current_dir(sources).args(["build", "--message-format=json"]));
    let name = format!("libtaquin_host{}", env::consts::DLL_SUFFIX);
    let built = messages.split('"').find(|text| text.ends_with(&name)).unwrap();
    let version = include_str!("../../ffi/soversion").trim();
    for name in [format!("libtaquin_host.so.{version}"), format!("libtaquin_host.{version}.dylib")] {
        std::os::unix::fs::symlink(built, scratch.path().join(name)).unwrap();
    }
    let program = scratch.path().join("host");
    let mut compiler = Command::new(env::var("CC").unwrap_or("cc".into()));
    compiler.args(["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Werror", "-pthread"]);
    compiler.arg("-I").arg(sources.join("../include")).arg(sources.join("tests/host.c")).arg(built);
    stdout_of(compiler.arg(format!("-Wl,-rpath,{}", scratch.path().display())).arg("-o").arg(&program));
    let names = stdout_of(&mut Command::new(&program));
    assert!(names.lines().count() >= 10);
    for name in names.lines() {
        let home = tempfile::tempdir().unwrap();
        let mut test = Command::new(&program);
        test.env("HOME", home.path()).env_remove("XDG_CACHE_HOME").env_remove("TAQUIN_CACHE_LIMIT");
        stdout_of(test.arg(name).current_dir(home.path()).env("TAQUIN_CACHE_DIR", home.path().join("user")));
    }
}
