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

# need_conda FOLDER PACKAGE...: unpacks those packages of conda-forge, without what they depend on.
need_conda() {
    [ "$(cat "$1/.packages" 2>/dev/null)" != "${*:2}" ] || return 0
    micromamba create -y -q -p "$1" -c conda-forge --no-deps "${@:2}"
    echo "${*:2}" >"$1/.packages"
}

# need_conda_program PATH PACKAGE: makes PATH, as in FOLDER/bin/NAME, from conda-forge's package and what it depends on.
need_conda_program() {
    [ -x "$1" ] || micromamba create -y -q -p "${1%/bin/*}" -c conda-forge "$2" ||
        fail "this check needs ${1##*/}: install micromamba"
}

# need_program NAME VERSION: takes the program from the PATH, or else puts conda-forge's there.
need_program() {
    ! command -v "$1" >/dev/null || return 0
    need_conda_program "$CI_CACHE/$1-$2/bin/$1" "$1=$2"
    PATH=$PATH:$CI_CACHE/$1-$2/bin
}

# need_python_tools NAME REQUIREMENTS: puts a Python environment with those packages first on the PATH.
need_python_tools() {
    [ -x "$CI_CACHE/$1/bin/pip" ] || python3 -m venv "$CI_CACHE/$1"
    "$CI_CACHE/$1/bin/pip" install --quiet --disable-pip-version-check -r "$2"
    PATH=$CI_CACHE/$1/bin:$PATH
}

rust_sysroot() {
    echo "${TAQUIN_SYSROOT:-$CI_CACHE/sysroot-$(rustc -V | cut -d' ' -f2)}"
}

rustup_has() {
    [ -d "$(rustc --print sysroot)/lib/rustlib/$1" ]
}

# need_rust_targets TARGET...: lets cargo build for bare-metal and wasm targets, and leaves the host's builds alone.
# Where rustup has not added one, its `core` is built from source, into TAQUIN_SYSROOT.
need_rust_targets() {
    local target sysroot job jobs=()
    sysroot=$(rust_sysroot)
    for target; do
        ! rustup_has "$target" || continue
        export "CARGO_TARGET_$(tr 'a-z.-' 'A-Z__' <<<"$target")_RUSTFLAGS=--sysroot $sysroot"
        ! compgen -G "$sysroot/lib/rustlib/$target/lib/libcore-*" >/dev/null || continue
        # With no target, this only fetches the sources and makes an empty crate.
        "$SHARED/tools/make-sysroot" "$sysroot"
        build_core "$sysroot" "$target" &
        jobs+=($!)
    done
    for job in "${jobs[@]}"; do wait "$job"; done
}

# build_core SYSROOT TARGET: each build keeps only one processor busy, so it has its own folder and runs beside others.
build_core() {
    local part=$SCRATCH/sysroot-$2
    mkdir -p "$part" "$1/lib/rustlib/$2/lib"
    ln -s "$1/src" "$part"
    "$SHARED/tools/make-sysroot" "$part" "$2"
    mv "$part/lib/rustlib/$2"/lib/* "$1/lib/rustlib/$2/lib"
}

# need_rust_std WINDOWS_TARGET: the same with all of `std`, which is built to unwind, as rustup's is.
need_rust_std() {
    local sysroot library folder name
    sysroot=$(rust_sysroot)
    library=$sysroot/src/lib/rustlib/src/rust/library folder=$sysroot/lib/rustlib/$1/lib
    if ! rustup_has "$1" && ! ls "$folder"/{libstd-*,rsend.o} &>/dev/null; then
        "$SHARED/tools/make-sysroot" "$sysroot"
        RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$library RUSTFLAGS='-Cembed-bitcode=yes -Copt-level=1' \
            cargo build -q --release -Zbuild-std=std,panic_abort -Zbuild-std-features=panic-unwind --target "$1" \
            -Zprofile-rustflags --config 'profile.release.package.panic_abort.rustflags=["-Cpanic=abort"]' \
            --manifest-path "$sysroot/stub/Cargo.toml" --target-dir "$SCRATCH/std"
        rm -rf "$folder" "$SCRATCH/std/$1"/release/deps/libstub-*
        mkdir -p "$folder"
        cp "$SCRATCH/std/$1"/release/deps/*.rlib "$folder"
        for name in rsbegin rsend; do
            RUSTC_BOOTSTRAP=1 rustc --target "$1" --emit=obj -o "$folder/$name.o" "$library/rtstartup/$name.rs"
        done
    fi
    need_rust_targets "$1"
}

# use_rust VERSION TARGET...: makes cargo and rustc those of conda-forge, with its `std` for those targets and for ours.
use_rust() {
    local version=$1 target packages=("rust=$1")
    for target in x86_64-unknown-linux-gnu "${@:2}"; do packages+=("rust-std-$target=$version"); done
    need_conda "$CI_CACHE/rust-$version" "${packages[@]}"
    PATH=$CI_CACHE/rust-$version/bin:$PATH
    export CARGO_TARGET_DIR=$CI_CACHE/rust-$version-target
    [[ $(rustc -V) == "rustc $version"[.\ ]* ]] || fail "wanted Rust $version, but got $(rustc -V)"
}

# The Rust of Cargo.toml's rust-version.
use_minimum_rust() {
    use_rust "$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)" aarch64-unknown-linux-gnu aarch64-linux-android
}

# A Rust for which conda-forge has the `std` of every platform of a release but Windows.
use_release_rust() {
    use_rust 1.93.1 aarch64-unknown-linux-gnu aarch64-linux-android aarch64-apple-darwin x86_64-apple-darwin
}

# For checks of how things are built and linked. It takes a tenth of the time.
build_unoptimised() {
    export CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_LTO=off CARGO_PROFILE_RELEASE_CODEGEN_UNITS=16
}
