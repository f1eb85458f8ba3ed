#!/bin/sh
# Usage: ffi/build-library.sh FOLDER [RUST_TARGET]
#
# The one recipe for the C library, whichever build system asks. It leaves libtaquin.a in FOLDER, and whichever of
# libtaquin.so.0 (with the link libtaquin.so), libtaquin.0.dylib (libtaquin.dylib), taquin.dll (libtaquin.dll.a) and
# taquin.wasm the target has.
#
# It honours CARGO, CARGO_TARGET_DIR, CARGO_FLAGS (more arguments for cargo) and BINUTILS (the prefix of the target's
# ld, objcopy and ar, such as arm-none-eabi-).
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "$1" "${CARGO_TARGET_DIR:=$root/target}"
out=$(cd "$1" && pwd)
CARGO_TARGET_DIR=$(cd "$CARGO_TARGET_DIR" && pwd)
export CARGO_TARGET_DIR
target=${2:-}
triple=${target:-$("${RUSTC:-rustc}" -vV | sed -n 's/^host: //p')}
built=$CARGO_TARGET_DIR/$target/release

case $triple in
*-none* | *-musl*) command=static-lib ;;
*) command=lib ;;
esac
# Flash is what a microcontroller is shortest of.
case $triple in *-none*) export CARGO_PROFILE_RELEASE_OPT_LEVEL="${CARGO_PROFILE_RELEASE_OPT_LEVEL:-s}" ;; esac
# shellcheck disable=SC2086 # CARGO_FLAGS is a list
(cd "$root" && "${CARGO:-cargo}" $command ${target:+--target "$target"} ${CARGO_FLAGS:-})

# A new file, so that programs which have the old one loaded keep running.
deliver() {
    rm -f "$out/$2"
    cp "$built/$1" "$out/$2"
    [ $# -lt 3 ] || ln -sf "$2" "$out/$3"
}

archive=libtaquin.a
case $command:$triple in
static-lib:*) ;;
*:wasm*) deliver taquin.wasm taquin.wasm ;;
*-apple-*) deliver libtaquin.dylib libtaquin.0.dylib libtaquin.dylib ;;
*-windows-msvc) deliver taquin.dll taquin.dll && deliver taquin.dll.lib taquin.dll.lib && archive=taquin.lib ;;
*-windows-*) deliver taquin.dll taquin.dll && deliver libtaquin.dll.a libtaquin.dll.a ;;
*) deliver libtaquin.so libtaquin.so.0 libtaquin.so ;;
esac

# Cargo's archive works as it is. With binutils for ELF, it becomes one object that shows only taquin_* and is
# megabytes smaller. Each function keeps its own section, so a program still links only what it calls.
emulation=
case $triple in
wasm* | *-apple-* | *-windows-*) deliver $archive $archive && exit ;;
thumb*) : "${BINUTILS:=arm-none-eabi-}" ;;
riscv32*) : "${BINUTILS:=riscv64-unknown-elf-}" && emulation=-melf32lriscv ;;
*) : "${BINUTILS:=${target:+${target%%-*}-${target#*-*-}-}}" ;;
esac
exports=$(sed -n 's/^[a-z].*[ *]\(taquin_[a-z_]*\)(.*/-u \1/p' "$root/include/taquin.h")
work=$(mktemp -d "$out/work.XXXXXX")
trap 'rm -rf "$work"' EXIT
# shellcheck disable=SC2086 # both are lists
if "${BINUTILS}ld" $emulation -r --gc-sections $exports -o "$work/taquin.o" "$built/$archive" &&
    "${BINUTILS}objcopy" -w --keep-global-symbol='taquin_*' -R .llvmbc -R .llvmcmd "$work/taquin.o" &&
    "${BINUTILS}ar" rcs "$work/$archive" "$work/taquin.o"; then
    mv "$work/$archive" "$out/$archive"
else
    echo "note: without ${BINUTILS}ld and ${BINUTILS}objcopy, $archive also shows Rust's symbols" >&2
    deliver $archive $archive
fi
