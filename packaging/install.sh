#!/bin/sh
# Usage: packaging/install.sh install BUILD | uninstall
# The work of `make install` and `make uninstall`, whose variables come through the environment.
set -eu

action=$1 build=${2:-}
root=$(cd "$(dirname "$0")/.." && pwd)
version=$(sed -n 's/^version = "\(.*\)"/\1/p' "$root/Cargo.toml")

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

# fill TEMPLATE: pkg-config and CMake both take a backslash before a character that would be special.
fill() {
    quote() { printf '%s\n' "$1" | sed -e 's/[ "#'\''\\]/\\&/g' -e 's/[&|\\]/\\&/g'; }
    sed -e "s|@VERSION@|$version|" -e "s|@PREFIX@|$(quote "$prefix")|" -e "s|@LIBDIR@|$(quote "$libdir")|" \
        -e "s|@INCLUDEDIR@|$(quote "$includedir")|" "$root/packaging/$1"
}

case $(uname -s) in
Darwin) shared=$libdir/libtaquin.0.dylib link=libtaquin.dylib ;;
*) shared=$libdir/libtaquin.so.0 link=libtaquin.so ;;
esac

umask 022
put 644 "$libdir/libtaquin.a" cat "$build/lib/libtaquin.a"
# Targets such as musl have no shared library.
if [ "$action" = uninstall ] || [ -e "$build/lib/$link" ]; then
    put 755 "$shared" cat "$build/lib/$link"
    rm -f "$stage$libdir/$link"
    [ "$action" = uninstall ] || ln -s "${shared##*/}" "$stage$libdir/$link"
fi
put 644 "$includedir/taquin.h" cat "$root/include/taquin.h"
put 644 "$includedir/taquin.hpp" cat "$root/include/taquin.hpp"
put 644 "$libdir/pkgconfig/taquin.pc" fill taquin.pc.in
for name in taquin-config.cmake taquin-config-version.cmake; do
    put 644 "$libdir/cmake/taquin/$name" fill "$name.in"
done
put 644 "$libdir/cmake/taquin/taquin-import.cmake" cat "$root/packaging/taquin-import.cmake"

taquin=$build/bin/taquin
put 755 "$bindir/taquin" cat "$taquin"
put 644 "$datadir/man/man1/taquin.1" "$taquin" man
put 644 "$datadir/bash-completion/completions/taquin" "$taquin" completions bash
put 644 "$datadir/zsh/site-functions/_taquin" "$taquin" completions zsh
put 644 "$datadir/fish/vendor_completions.d/taquin.fish" "$taquin" completions fish
put 644 "$datadir/doc/taquin/LICENSE" cat "$root/LICENSE"
[ "$action" != uninstall ] || rmdir "$stage$libdir/cmake/taquin" "$stage$datadir/doc/taquin" 2>/dev/null || true
