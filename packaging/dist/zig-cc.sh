#!/bin/sh
# Links for ZIG_TARGET, as rustc's C compiler. cargo-zigbuild, at ZIGBUILD, turns rustc's flags for GCC into zig's.
set -eu

# It would drop a DLL's list of exports, and zig would then export every symbol. zig takes that list as an input file.
for word; do
    shift
    case $word in
    -Wl,*.def) set -- "$@" "${word#-Wl,}" ;;
    *) set -- "$@" "$word" ;;
    esac
done
exec "$ZIGBUILD" zig cc -- -target "$ZIG_TARGET" "$@"
