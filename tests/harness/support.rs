//! Builds and runs C programs.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;
use std::{env, fs};

pub const WARNINGS: [&str; 5] = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Werror"];

/// The folder with the static and the shared library.
pub static LIBRARY: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = scratch("lib");
    stdout_of(Command::new("sh").arg("ffi/build-library.sh").arg(&folder));
    folder
});

pub fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// Runs a command that must succeed.
pub fn stdout_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let (stdout, stderr) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success(), "{command:?}: {}\n{stdout}{stderr}", output.status);
    stdout.into_owned()
}

pub fn compiler() -> Command {
    let mut command = Command::new(env::var_os("CC").unwrap_or("cc".into()));
    command.args(WARNINGS).arg("-Iinclude");
    command
}

/// Compiles a C99 program against the static library. `arguments` come after it.
pub fn compile(name: &str, source: impl AsRef<Path>, arguments: &[&str]) -> PathBuf {
    let program = scratch(name);
    let mut command = compiler();
    command.args(["-std=c99", "-O1", "-g", "-pthread"]).arg(source.as_ref()).arg(LIBRARY.join("libtaquin.a"));
    stdout_of(command.args(arguments).arg("-o").arg(&program));
    program
}

pub fn compile_text(name: &str, text: &str, arguments: &[&str]) -> PathBuf {
    let source = scratch(&format!("{name}.c"));
    fs::write(&source, text).unwrap();
    compile(name, source, arguments)
}

pub fn launch(program: &Path) -> Command {
    let runner = env::var("TAQUIN_TEST_RUNNER").unwrap_or_default();
    let mut words = runner.split_whitespace().map(Path::new).chain([program]);
    let mut command = Command::new(words.next().unwrap());
    command.args(words);
    command
}

pub fn feed(program: &Path, input: &[u8]) -> Output {
    let mut command = launch(program);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    child.wait_with_output().unwrap()
}

/// The header without its comments.
pub fn header_code() -> Vec<String> {
    let header = fs::read_to_string("include/taquin.h").unwrap();
    header.lines().filter(|line| !line.trim_start().starts_with("//")).map(String::from).collect()
}

pub fn header_functions() -> BTreeSet<String> {
    let name = |line: &String| Some(line.split_once('(')?.0.rsplit([' ', '*']).next()?.to_owned());
    let functions: BTreeSet<_> = header_code().iter().filter_map(name).filter(|n| n.starts_with("taquin_")).collect();
    assert!(functions.contains("taquin_solve") && functions.contains("taquin_status_message"));
    functions
}
