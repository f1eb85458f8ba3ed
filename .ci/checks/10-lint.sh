# Formatting and lints of the Rust workspace and the shell scripts.
. .ci/lib.sh
need_program shellcheck 0.10

cargo fmt --all --check
cargo clippy --workspace --all-targets -- -D warnings
git ls-files -z '*.sh' .ci/run | xargs -0 shellcheck --external-sources --shell=bash
