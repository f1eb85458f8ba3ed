#!/usr/bin/env bash
# Usage: fuzz/run.sh boards|moves|table [SECONDS]
#
# Seeds fuzz/corpus, and fuzzes one target for ten minutes or SECONDS. It needs `cargo install cargo-fuzz`. An input
# that fails is left in fuzz/artifacts. TAQUIN names the command that builds the seed tables.
set -euo pipefail
cd "$(dirname "$0")/.."
target=${1:?name a target: boards, moves or table}
seeds=fuzz/corpus/$target
mkdir -p "$seeds"

# seed CHOICES TEXT...: the target's two bytes of choices before each text, both with printf's escapes.
seed() {
    local text
    for text in "${@:2}"; do
        printf '%b' "$1$text" >"$seeds/$(printf %s "$1$text" | cksum | cut -d' ' -f1)"
    done
}

case $target in
boards)
    longest=400
    for choices in '\x07\x01' '\x00\x03' '\x04\x02' '\x26\x05'; do
        seed "$choices" '4 1 3/7 2 6/0 5 8' '3\n4 1 3\n7 2 6\n_ 5 8\n' '413726058\n0x123456789a0bdefc' \
            'array([[1., 2.],\n [3, None]], dtype=int8)' '\xEF\xBB\xBFBoard 1:\r\n"1";"2"\r\n3;\r\n# end' \
            '+-+-+\n|1|2|\n+-+-+\n|3| |\n+-+-+' '┌─┬─┐\n│１│□│\n└─┴─┘' '2x3\n1 2 3\n= -1 1.0e+01' \
            '2\n1 0 3\n4 5 6 7 8\n9 0 11\n10\n-1\n' '{"board": [3, 1, null, 2]}' '65534 1/2 0'
    done
    ;;
moves)
    longest=100
    for choices in '\x00\x01' '\x01\x02' '\x06\x03' '\x0F\x04'; do
        seed "$choices" '1R 2D@4 3L2' 'R2D3 up,LEFT' '[1, 2, 3] # note\r\n4'
    done
    ;;
table)
    longest=16384
    cp core/tests/format*/*.taquin "$seeds"
    [ -n "${TAQUIN:-}" ] || make build/bin/taquin
    for size in 4x4 6x2 5x5 6x6; do
        for metric in single multi; do
            "${TAQUIN:=build/bin/taquin}" table build --size $size --metric $metric --memory 1M \
                --output "$seeds/$size-$metric"
        done
    done
    ;;
esac

# Nearly all of the code is safe Rust, so debug assertions and overflow checks find more in the time than a sanitizer.
cargo fuzz run --sanitizer none --debug-assertions --codegen-units 16 "$target" -- \
    -max_total_time="${2:-600}" -max_len="$longest" -timeout=20
