#!/usr/bin/env bash
# Usage: tests/release/abi.sh check|refresh [HEADER]
#
# Compares taquin.h with the baseline, using abigail-tools. Only new functions, new constants, and fields at the end of
# a struct that has a struct_size are allowed. `refresh` checks, and then takes those additions into the baseline.
#
# The real library's debug information has Rust's types and no constants. So what is compared is a C library of empty
# functions made from the header, which the tests hold equal to the Rust source and to the real library's exports.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
baseline=$root/tests/release/taquin.abi
header=$(realpath "${2:-$root/include/taquin.h}")
[[ ${1:-} =~ ^(check|refresh)$ ]] || { echo "usage: $0 check|refresh [HEADER]" >&2 && exit 2; }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Each constant becomes a variable of its own enum. Each field becomes an array whose length tells its offset, because
# the rule that lets a struct grow would also hide a change to the fields that it had.
touch growing
awk '
    /^ *\/\// { next }
    /^[a-z].*[ *]taquin_[a-z_]*\(/ { in_function = 1 }
    in_function && sub(/\);$/, ") { __builtin_trap(); }") { in_function = 0 }
    { print }
    /^#define TAQUIN_[A-Z_0-9]* / && $2 != "TAQUIN_VERSION" {
        print "enum of_" $2 " { value_of_" $2 " = " $2 " } constant_" $2 ";"
    }
    /^} taquin_/ {
        type = substr($2, 1, length($2) - 1)
        for (i = 1; i <= count; i++)
            print "__typeof__(((" type " *)0)->" fields[i] ") " type "__" fields[i] "[1 + offsetof(" type ", " fields[i] ")];"
        if (fields[1] == "struct_size")
            print "[suppress_type]\nname = " type "\nhas_data_member_inserted_at = end" >"growing"
        in_struct = 0
    }
    in_struct && NF { field = $NF; gsub(/^\*+|\[.*|;/, "", field); fields[++count] = field }
    /^typedef struct {/ { in_struct = 1; count = 0 }
' "$header" >taquin.c
cc -g -shared -fPIC taquin.c -o taquin.so
abidw --no-architecture --no-corpus-path --no-comp-dir-path --no-show-locs --no-elf-needed --type-id-style hash \
    taquin.so >taquin.abi

if [ "$1" = check ] || [ -e "$baseline" ]; then
    abidiff --no-default-suppression --suppressions growing --no-added-syms "$baseline" taquin.abi
fi
[ "$1" = check ] || cp taquin.abi "$baseline"
