# No path in the C library leads to a panic: with `forbid-panic`, the panic handler calls a symbol that does not
# exist, so linking fails unless the optimiser has found the handler unreachable.
. .ci/lib.sh

# A copy, so that a fault can be planted. It keeps its place, and so its compiled dependencies.
tree=$CI_CACHE/no-panic
mkdir -p "$tree"
git ls-files -z | xargs -0 cp --parents -t "$tree"
cd "$tree"

links() {
    CARGO_TARGET_DIR=target CARGO_FLAGS='--quiet --features forbid-panic' \
        ffi/build-library.sh "$SCRATCH" 2>"$SCRATCH/log"
}

links || {
    cat "$SCRATCH/log"
    fail "the library can panic; docs/contributing.md says how to find where"
}

sed -i 's/^    message(status).as_ptr()$/    message([status; 3][status as usize]).as_ptr()/' ffi/src/status.rs
! links || fail "the check missed a planted bounds check"
grep -q a_path_in_taquin_leads_to_a_panic "$SCRATCH/log" || fail "the planted fault broke the build in another way"
