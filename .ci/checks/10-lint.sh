# Formatting and lints of the Rust workspace, the crates outside it and the shell scripts.
. .ci/lib.sh
need_packages shellcheck g++

cargo fmt --all --check
cargo clippy --workspace --all-targets -- -D warnings
for crate in bench fuzz tests/firmware/neighbour; do
    cargo fmt --manifest-path $crate/Cargo.toml --check
done
for crate in bench fuzz; do
    cargo clippy --manifest-path $crate/Cargo.toml --target-dir target -- -D warnings
done
git ls-files -z '*.sh' .ci/run | xargs -0 shellcheck --external-sources --shell=bash
