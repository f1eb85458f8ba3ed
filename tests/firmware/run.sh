#!/usr/bin/env bash
# Usage: tests/firmware/run.sh BUILD, by way of `make test-firmware`, which makes the libraries and the tables.
# Runs each program on the host and on the boards, compares their answers, and leaves the figures in BUILD/firmware.
set -euo pipefail
. tests/firmware/boards.sh
read -ra warnings <<<"$C_WARNINGS"

fail() {
    echo "error: $board: $*" >&2
    exit 1
}

check_archive() {
    local needs
    needs=$("${tools}readelf" -sW "$(archive)" | awk '$7 == "UND" && $8 !~ /^(mem(cpy|move|set|cmp))?$/ { print $8 }')
    [ -z "$needs" ] || fail "the library needs $needs"
    # The archive keeps only what its functions can reach, and the boards' builds are optimised in their own way.
    echo "$board library panics $("${tools}readelf" -sW "$(archive)" | grep -c ' FUNC .*rust_begin_unwind')" \
        >>"$out/figures.txt"
    "${tools}size" -t "$(archive)" | awk 'END { exit $2 + $3 > 0 }' || fail "the library has writable statics"
}

check_neighbour() {
    local folder=${CARGO_TARGET_DIR:-target}/neighbour
    "${CARGO:-cargo}" build -q --release --target "$target" --target-dir "$folder" \
        --manifest-path tests/firmware/neighbour/Cargo.toml
    link neighbour tests/firmware/neighbour/main.c "$folder/$target/release/libneighbour.a"
    run neighbour || fail "the library does not work beside another Rust library"
}

# The test takes more RAM than the Cortex-M0 board has. The Cortex-M4 lays objects out in the same way.
check_size_macros() {
    ram_size=16M stack_size=64K link sizes -Wno-sign-conversion tests/c/sizes.c
    run sizes || fail "a size macro is too small"
}

# compare NAME CASE: runs a program, whose answers and exit code must be the host's.
compare() {
    local code=0
    run "$1" >"$out/$board/$2.out" || code=$?
    { grep -v '^figure ' "$out/$board/$2.out" || true; echo "exit code $code"; } >"$out/$board/$2.answers"
    diff "$out/host/$2.answers" "$out/$board/$2.answers" || fail "$2 does not answer as on the host"
    return $code
}

check_judges() {
    local input=tests/firmware/judges judge file
    for judge in boj1525 aoj0190; do
        link $judge examples/$judge.c
        for file in "$input/$judge"-*.in; do
            compare $judge "${file##*/}" <"$file" || fail "$judge refuses $file"
        done
        if compare $judge $judge-short <<<'1 2 3' 2>/dev/null; then fail "$judge takes a short board"; fi
    done
}

# check_game NAME SIDE FLASH RAM STACK COMPILER_ARGUMENT...: links a game for a part of that size, and plays it.
check_game() {
    local image=$out/m0/$1-game.elf
    "${cc[@]}" -std=c99 -Os "${warnings[@]}" -Werror -Iinclude -I"$out" examples/firmware/{game,microbit,"$1"}.c \
        "${@:6}" "$(archive)" --specs=picolibc.specs --crt0=minimal -Wl,--gc-sections,-z,noexecstack \
        "-Wl,--defsym=__flash=0,--defsym=__flash_size=$3,--defsym=__ram=0x20000000,--defsym=__ram_size=$4" \
        "-Wl,--defsym=__stack_size=$5" -Tpicolibc.ld -o "$image"
    tests/firmware/play.sh "$2" "${qemu[@]}" -display none -monitor none -serial stdio -kernel "$image"
    # The zeroed memory includes the stack.
    "${tools}size" "$image" |
        awk -v name="m0 $1-game" 'END { print name, "flash", $1 + $2; print name, "memory", $2 + $3 }' \
            >>"$out/figures.txt"
}

# link_alone FEATURE 'FUNCTION...': links the library for those functions, and notes its flash.
link_alone() {
    local functions image=$out/$board/$1-library.elf
    read -ra functions <<<"$2"
    "${cc[@]}" -nostdlib "-Wl,--gc-sections,-z,noexecstack,-e,${functions[0]}" "${functions[@]/#/-Wl,-u,}" \
        "$(archive)" -o "$image"
    "${tools}size" "$image" | awk 'END { print "figure flash", $1 + $2 }' | note_figures "$1"
    "${tools}nm" -C "$image" | awk '/::construct::.*step_/ { n++ } END { print "figure anytime", n + 0 }' |
        note_figures "$1"
}

# note_figures FEATURE: takes the lines of "figure NAME VALUE" on its input.
note_figures() {
    sed -n "s/^figure /$board $1 /p" >>"$out/figures.txt"
}

# measure FEATURE 'FUNCTION...' COMPILER_ARGUMENT...: runs a program that calls those functions.
measure() {
    link "$1" "${@:3}"
    compare "$1" "$1" || fail "$1 fails"
    [ "$board" != host ] || return 0
    link_alone "$1" "$2"
    note_figures "$1" <"$out/$board/$1.out"
}

guide_calls() {
    echo taquin_guide_{"init_$1",start,play,run,hint,moves,report}
}

# note_table FEATURE TABLE
note_table() {
    echo "figure table $(wc -c <"$out/$2.bin")" | note_figures "$1"
}

# measure_guide KIND FEATURE SIDE CAPACITY BOARDS TABLE COMPILER_ARGUMENT...: TABLE may be empty.
measure_guide() {
    local table=()
    if [ -n "$6" ]; then
        table=(-include "$6.h" "-DTABLE=$6_bytes" "$out/$6.c")
        note_table "$2" "$6"
    fi
    measure "$2" "$(guide_calls "$1")" tests/firmware/guide.c "-DSIDE=$3" "-DCAPACITY=$4" "-DBOARDS=$5" \
        "${table[@]}" "${@:7}"
}

rm -f "$out"/{figures.txt,figures.md,report.json}
for name in host m0 m4 rv32; do
    use_board $name
    echo "firmware: $board"
    mkdir -p "$out/$board"
    if [ "$board" != host ]; then
        check_archive
        check_neighbour
        [ "$board" = m0 ] || check_size_macros
    fi
    check_judges
    if [ "$board" = m0 ]; then
        check_game eight 3 64K 2K 1K "$out/eight_table.c"
        check_game fifteen 4 32K 8K 2K
    fi
    measure exact "taquin_exact_solve taquin_exact_hint" tests/firmware/exact.c "$out/eight_table.c"
    note_table exact eight_table
    measure solve taquin_solve tests/firmware/solve.c
    measure large taquin_solve tests/firmware/solve.c -DLARGE
    measure game "$(echo taquin_board_{scramble,walk,play,push,is_solvable,is_solved})" tests/firmware/game.c
    measure_guide shortest shortest 4 80 5 game_table -DSTEPS=150
    [ "$board" = m0 ] || measure_guide shortest fifteen 4 80 20 fifteen_table
    measure_guide simple simple 4 255 20 '' -DSIMPLE
    measure_guide anytime anytime 4 200 5 ''
    stack_size=4K measure general "$(guide_calls general)" tests/firmware/general.c
    [ "$board" != m0 ] || link_alone context "$(echo taquin_context_{init,solve,hint,report,moves})"
done </dev/null
awk -v images="$out/m0" -v report="$out/report.json" -v table="$out/figures.md" \
    -f tests/firmware/report.awk "$out/figures.txt"
