# On AArch64, where the compiler gives the kernels' passes to NEON, the optimised searches pass their tests.
. .ci/lib.sh
need_packages gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
use_minimum_rust

export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER='qemu-aarch64 -L /usr/aarch64-linux-gnu'
CARGO_PROFILE_RELEASE_LTO=false cargo test --quiet --locked --release --target aarch64-unknown-linux-gnu \
    --package taquin-core --lib -- search::tests:: heuristic::
