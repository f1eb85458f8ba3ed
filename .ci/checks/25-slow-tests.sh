# The exhaustive tests that are too slow for `make test`.
. .ci/lib.sh

cargo test --workspace --lib --tests -- --ignored
