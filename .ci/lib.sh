# Every check starts with `. .ci/lib.sh`, from the repository's root.
set -euo pipefail

# The folder of test data and tools that is kept beside the repository.
SHARED=$(realpath -m "${TAQUIN_SHARED:-../shared}")

# What checks download or build for later runs.
CI_CACHE=$(realpath -m "${TAQUIN_CI_CACHE:-target/ci}")

# A folder for this check alone.
SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT

fail() {
    echo "error: $*" >&2
    exit 1
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# need_packages PACKAGE...: installs those of the Debian packages that are missing.
need_packages() {
    local package missing=()
    for package; do
        [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
    done
    [ ${#missing[@]} != 0 ] || return 0
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-remove --no-install-recommends \
        "${missing[@]}"
}

# need_rust_targets TARGET...: lets cargo build for bare-metal and wasm targets, and leaves the host's builds alone.
# Where rustup has not added one, its `core` is built from source, into TAQUIN_SYSROOT.
need_rust_targets() {
    local target sysroot=${TAQUIN_SYSROOT:-$CI_CACHE/sysroot-$(rustc -V | cut -d' ' -f2)}
    for target; do
        [ ! -d "$(rustc --print sysroot)/lib/rustlib/$target" ] || continue
        compgen -G "$sysroot/lib/rustlib/$target/lib/libcore-*" >/dev/null ||
            "$SHARED/tools/make-sysroot" "$sysroot" "$target"
        export "CARGO_TARGET_$(tr 'a-z.-' 'A-Z__' <<<"$target")_RUSTFLAGS=--sysroot $sysroot"
    done
}
