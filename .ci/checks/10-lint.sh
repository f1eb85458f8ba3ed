# Formatting and lints of the Rust workspace, the benchmarks and the shell scripts.
. .ci/lib.sh
need_packages shellcheck

cargo fmt --all --check
cargo clippy --workspace --all-targets -- -D warnings
cargo fmt --manifest-path bench/Cargo.toml --check
cargo clippy --manifest-path bench/Cargo.toml --target-dir target -- -D warnings
git ls-files -z '*.sh' .ci/run | xargs -0 shellcheck --external-sources --shell=bash
