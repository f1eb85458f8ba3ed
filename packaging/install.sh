#!/bin/sh
# Usage: packaging/install.sh install|uninstall LIBRARIES COMMAND [RUST_TARGET NATIVE_COMMAND]
#
# The work of `make install` and `make uninstall`, whose variables come through the environment. LIBRARIES is a folder
# of ffi/build-library.sh. `make dist` names the target, and a command that runs here, to print the man page.
set -eu

action=$1 libraries=$2 command=$3 system=${4:-$(uname -s)} native_command=${5:-$3}
root=$(cd "$(dirname "$0")/.." && pwd)
version=$(sed -n 's/^version = "\(.*\)"/\1/p' "$root/Cargo.toml")
soversion=$(cat "$root/ffi/soversion")

# Not every shell expands the tilde in `make install PREFIX=~/.local`.
absolute() {
    case $1 in
    '' | /*) printf %s "$1" ;;
    \~ | \~/*) printf %s "$HOME${1#?}" ;;
    *) printf %s "$PWD/$1" ;;
    esac
}
stage=$(absolute "${DESTDIR:-}")
prefix=$(absolute "${PREFIX-/usr/local}")
bindir=$(absolute "${BINDIR:-$prefix/bin}")
libdir=$(absolute "${LIBDIR:-$prefix/lib}")
includedir=$(absolute "${INCLUDEDIR:-$prefix/include}")
datadir=$(absolute "${DATADIR:-$prefix/share}")

# put MODE FILE COMMAND...: installs what the command prints. Programs that have the old file open keep running.
put() {
    mode=$1 file=$stage$2
    shift 2
    if [ "$action" = uninstall ]; then
        rm -f "$file"
        return
    fi
    mkdir -p "${file%/*}"
    "$@" >"$file.new" || { rm -f "$file.new" && exit 1; }
    chmod "$mode" "$file.new"
    mv -f "$file.new" "$file"
}

# put_versioned FILE LINK: a shared library, and the link by which a linker finds it. musl's may have none.
put_versioned() {
    [ "$action" = uninstall ] || [ -e "$libraries/$1" ] || return 0
    put 755 "$libdir/$1" cat "$libraries/$1"
    rm -f "$stage$libdir/$2"
    [ "$action" = uninstall ] || ln -s "$1" "$stage$libdir/$2"
}

# put_shared NAME
put_shared() {
    case $system in
    *-windows-*)
        put 755 "$bindir/$1.dll" cat "$libraries/$1.dll"
        put 644 "$libdir/lib$1.dll.a" cat "$libraries/lib$1.dll.a"
        # LLVM's linker writes import libraries in Microsoft's format, so MSVC needs only its own name for one.
        put 644 "$libdir/$1.dll.lib" cat "$libraries/lib$1.dll.a"
        ;;
    *-android*) put 755 "$libdir/lib$1.so" cat "$libraries/lib$1.so" ;;
    Darwin | *-apple-*) put_versioned "lib$1.$soversion.dylib" "lib$1.dylib" ;;
    *) put_versioned "lib$1.so.$soversion" "lib$1.so" ;;
    esac
}

case $system in
Darwin | *-apple-*) drop_unused=-Wl,-dead_strip ;;
*) drop_unused=-Wl,--gc-sections ;;
esac

# fill TEMPLATE: pkg-config and CMake both take a backslash before a character that would be special.
fill() {
    quote() { printf '%s\n' "$1" | sed -e 's/[ "#'\''\\]/\\&/g' -e 's/[&|\\]/\\&/g'; }
    sed -e "s|@VERSION@|$version|" -e "s|@SOVERSION@|$soversion|" -e "s|@DROP_UNUSED@|$drop_unused|" \
        -e "s|@PREFIX@|$(quote "$prefix")|" -e "s|@BINDIR@|$(quote "$bindir")|" \
        -e "s|@LIBDIR@|$(quote "$libdir")|" -e "s|@INCLUDEDIR@|$(quote "$includedir")|" "$root/packaging/$1"
}

umask 022
put 644 "$libdir/libtaquin.a" cat "$libraries/libtaquin.a"
put_shared taquin
put_shared taquin_host
for header in "$root"/include/*; do
    put 644 "$includedir/${header##*/}" cat "$header"
done
for name in taquin.pc taquin-host.pc; do
    put 644 "$libdir/pkgconfig/$name" fill "$name.in"
done
for name in taquin-config.cmake taquin-config-version.cmake; do
    put 644 "$libdir/cmake/taquin/$name" fill "$name.in"
done
put 644 "$libdir/cmake/taquin/taquin-import.cmake" cat "$root/packaging/taquin-import.cmake"

put 755 "$bindir/${command##*/}" cat "$command"
put 644 "$datadir/man/man1/taquin.1" "$native_command" man
put 644 "$datadir/bash-completion/completions/taquin" "$native_command" completions bash
put 644 "$datadir/zsh/site-functions/_taquin" "$native_command" completions zsh
put 644 "$datadir/fish/vendor_completions.d/taquin.fish" "$native_command" completions fish
put 644 "$datadir/doc/taquin/LICENSE" cat "$root/LICENSE"
[ "$action" != uninstall ] || rmdir "$stage$libdir/cmake/taquin" "$stage$datadir/doc/taquin" 2>/dev/null || true
