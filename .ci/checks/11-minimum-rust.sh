# The oldest Rust that we name compiles everything, tests too. The check of cross builds also runs what it makes.
. .ci/lib.sh
use_minimum_rust

CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_PROFILE_DEV_DEBUG=false cargo check --quiet --locked --workspace --all-targets
