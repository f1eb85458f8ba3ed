#!/bin/sh
# Usage: ffi/build-library.sh [--host] FOLDER [RUST_TARGET [C_COMPILER [FLAG]...]]
#
# The one recipe for the C libraries, whichever build system asks. It leaves libtaquin.a in FOLDER, and whichever of
# libtaquin.so.VERSION (with the link libtaquin.so), libtaquin.VERSION.dylib (libtaquin.dylib), taquin.dll
# (libtaquin.dll.a) and taquin.wasm the target has. With --host it leaves libtaquin_host instead, which is shared only.
# Without a target it builds for this machine, and universal-apple-darwin is both of macOS's. The C compiler links the
# shared library.
#
# It honours CARGO, CARGO_TARGET_DIR, CARGO_FLAGS (more arguments for cargo), LIPO and BINUTILS (the prefix of the
# target's ld, objcopy and ar, such as arm-none-eabi-), or their whole names in TARGET_LD, TARGET_OBJCOPY and TARGET_AR.
set -eu

name=taquin command=lib which=
if [ "$1" = --host ]; then
    name=taquin_host command=host-lib which=--host
    shift
fi

root=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "$1" "${CARGO_TARGET_DIR:=$root/target}"
out=$(cd "$1" && pwd)
CARGO_TARGET_DIR=$(cd "$CARGO_TARGET_DIR" && pwd)
export CARGO_TARGET_DIR
unset CARGO_BUILD_TARGET
target=${2:-}
shift $(($# < 2 ? 1 : 2))
host=$("${RUSTC:-rustc}" -vV | sed -n 's/^host: //p')
triple=${target:-$host}
soversion=$(cat "$root/ffi/soversion")

if [ "$target" = universal-apple-darwin ]; then
    for processor in aarch64 x86_64; do
        sh "$0" $which "$out/$processor" $processor-apple-darwin "$@"
    done
    for file in "lib$name.a" "lib$name.$soversion.dylib"; do
        [ -f "$out/aarch64/$file" ] || continue
        rm -f "$out/$file"
        "${LIPO:-lipo}" -create "$out/aarch64/$file" "$out/x86_64/$file" -output "$out/$file"
    done
    [ ! -f "$out/lib$name.$soversion.dylib" ] || ln -sf "lib$name.$soversion.dylib" "$out/lib$name.dylib"
    exit
fi

# The usual names of the target's tools.
emulation=
case $triple in
"$host") prefix= ;;
thumb*-none-*) prefix=arm-none-eabi- ;;
riscv32*-none-*) prefix=riscv64-unknown-elf- emulation=-melf32lriscv ;;
xtensa-*-none-elf) prefix=${triple%-none-elf}-elf- ;;
i686-unknown-linux-*) prefix=i686-linux-${triple##*-}- emulation=-melf_i386 ;;
arm*-unknown-linux-*) prefix=arm-linux-${triple##*-}- ;;
riscv64*-unknown-linux-*) prefix=riscv64-linux-${triple##*-}- ;;
*-pc-windows-gnu) prefix=${triple%%-*}-w64-mingw32- ;;
*) prefix=${triple%%-*}-linux-${triple##*-}- ;;
esac
: "${BINUTILS:=$prefix}"

# What links the shared library: the `host`'s linker, one that the caller has `chosen`, or an `unknown` one, which is
# right only if cargo's configuration names it.
linker=chosen
if [ $# = 0 ] && [ -z "$(printenv "CARGO_TARGET_$(echo "$triple" | tr '[:lower:].-' '[:upper:]__')_LINKER")" ]; then
    if [ "$triple" = "$host" ]; then
        linker=host
    elif command -v "${prefix}gcc" >/dev/null; then
        set -- "${prefix}gcc"
    else
        linker=unknown
    fi
fi

settings=
case $linker:$triple in
*-none*)
    command=static-$command
    # Flash is what a microcontroller is shortest of.
    export CARGO_PROFILE_RELEASE_OPT_LEVEL="${CARGO_PROFILE_RELEASE_OPT_LEVEL:-s}"
    set --
    ;;
# Rust links these without a C compiler.
*:wasm* | *-windows-msvc) set -- ;;
# The host's linker would succeed, with the wrong C library.
unknown:*-musl*) command=static-$command ;;
*-musl*)
    # Rust makes no shared library while it links musl statically. Cargo takes its flags from one place only.
    settings="--config target.$triple.rustflags=['-Ctarget-feature=-crt-static']"
    [ -z "${RUSTFLAGS+set}" ] || RUSTFLAGS="$RUSTFLAGS -Ctarget-feature=-crt-static"
    ;;
esac

if [ "$command" = static-host-lib ]; then
    echo "error: libtaquin_host needs an operating system, and a C compiler for $triple: name one in TARGET_CC" >&2
    exit 1
fi

# Only Espressif's Rust compiles for Xtensa, and it comes with no compiled `core`.
case $triple in
xtensa-*) export RUSTUP_TOOLCHAIN="${ESP_TOOLCHAIN:-esp}" CARGO_UNSTABLE_BUILD_STD=core ;;
esac

option=-Clinker
for word; do
    shift
    set -- "$@" "$option=$word"
    option=-Clink-arg
done

# build ALIAS [RUSTC_FLAG]...: sets `built` to the folder that cargo reports, since its configuration may move it.
build() {
    command=$1
    shift
    # shellcheck disable=SC2086 # both are lists
    messages=$(cd "$root" && set -f && "${CARGO:-cargo}" "$command" --message-format json-render-diagnostics \
        ${target:+--target "$target"} $settings ${CARGO_FLAGS:-} -- "$@") || return
    built=$(printf '%s\n' "$messages" | sed -n 's|.*"\([^"]*\)[/\\][a-z]*'"$name"'\.[abdilosy]*".*|\1|p')
}

if ! build "$command" "$@"; then
    [ "$linker:$command" = unknown:lib ] || exit 1
    build static-lib
    echo "note: there is no shared library, for want of a C compiler for $triple: name one in TARGET_CC" >&2
fi

# A new file, so that programs which have the old one loaded keep running.
deliver() {
    rm -f "$out/$2"
    cp "$built/$1" "$out/$2"
    [ $# -lt 3 ] || ln -sf "$2" "$out/$3"
}

case $command:$triple in
static-lib:*) ;;
*:wasm*) deliver taquin.wasm taquin.wasm ;;
*-apple-*) deliver "lib$name.dylib" "lib$name.$soversion.dylib" "lib$name.dylib" ;;
*-windows-*)
    deliver "$name.dll" "$name.dll"
    case $triple in
    *-msvc) deliver "$name.dll.lib" "$name.dll.lib" ;;
    *) deliver "lib$name.dll.a" "lib$name.dll.a" ;;
    esac
    ;;
# Android's packages take only names that end in .so.
*-android*) deliver "lib$name.so" "lib$name.so" ;;
*) deliver "lib$name.so" "lib$name.so.$soversion" "lib$name.so" ;;
esac
[ "$name" = taquin ] || exit 0

# Cargo's archive works as it is. With binutils for ELF, it becomes one object that shows only taquin_* and is
# megabytes smaller. Each function keeps its own section, so a program still links only what it calls.
unwanted='-R .llvmbc -R .llvmcmd'
case $triple in
*-windows-msvc) deliver taquin.lib taquin.lib && exit ;;
wasm* | *-apple-* | *-windows-*) deliver libtaquin.a libtaquin.a && exit ;;
# Bare-metal compilers leave this note out, and ld warns when only some objects have it.
*-none*) unwanted="$unwanted -R .note.GNU-stack" ;;
esac
ld=${TARGET_LD:-${BINUTILS}ld} objcopy=${TARGET_OBJCOPY:-${BINUTILS}objcopy} ar=${TARGET_AR:-${BINUTILS}ar}
exports=$(sed -n 's/^[a-z].*[ *]\(taquin_[a-z0-9_]*\)(.*/-u \1/p' "$root/include/taquin.h")
work=$(mktemp -d "$out/work.XXXXXX")
trap 'rm -rf "$work"' EXIT
# LLVM's ld learns the processor only from an object outside an archive.
# shellcheck disable=SC2086 # these are lists
if command -v "$ar" >/dev/null &&
    "$ar" p "$built/libtaquin.a" "$("$ar" t "$built/libtaquin.a" | sed -n 1p)" >"$work/first.o" &&
    "$ld" $emulation -r --gc-sections $exports -o "$work/taquin.o" "$work/first.o" "$built/libtaquin.a" &&
    "$objcopy" -w --keep-global-symbol='taquin_*' $unwanted "$work/taquin.o" &&
    "$ar" rcs "$work/libtaquin.a" "$work/taquin.o"; then
    mv "$work/libtaquin.a" "$out/libtaquin.a"
else
    echo "note: without $ld, $objcopy and $ar, libtaquin.a also shows Rust's symbols" >&2
    deliver libtaquin.a libtaquin.a
fi
