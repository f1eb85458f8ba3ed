#!/usr/bin/env bash
# Usage: tests/firmware/run.sh BUILD, by way of `make test-firmware`, which makes the libraries and the tables.
# Runs each program on the host and on the boards, compares their answers, and leaves the figures in BUILD/firmware.
set -euo pipefail
. tests/firmware/boards.sh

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
    ram_size=4M stack_size=64K link sizes -Wno-sign-conversion tests/c/sizes.c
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

check_game() {
    link game examples/firmware/game.c "$out/game_table.c"
    compare game game || fail "the game fails"
}

# measure FEATURE 'FUNCTION...' COMPILER_ARGUMENT...: the flash is that of the library, linked for those functions.
measure() {
    local feature=$1 functions image=$out/$board/$1-library.elf
    read -ra functions <<<"$2"
    link "$feature" "${@:3}"
    compare "$feature" "$feature" || fail "$feature fails"
    [ "$board" != host ] || return 0
    "${cc[@]}" -nostdlib "-Wl,--gc-sections,-z,noexecstack,-e,${functions[0]}" "${functions[@]/#/-Wl,-u,}" \
        "$(archive)" -o "$image"
    {
        "${tools}size" "$image" | awk 'END { print "figure flash", $1 + $2 }'
        "${tools}nm" -C "$image" | awk '/::(construct|improve)::/ { n++ } END { print "figure anytime", n + 0 }'
        cat "$out/$board/$feature.out"
    } | sed -n "s/^figure /$board $feature /p" >>"$out/figures.txt"
}

# measure_solver FEATURE SIDE CAPACITY BOARDS [TABLE]
measure_solver() {
    local calls=(taquin_puzzle_init taquin_solver_{init,start,run,report,moves}) table=()
    if [ $# = 5 ]; then
        calls+=(taquin_table_init) table=(-include "$5.h" "-DTABLE=$5_bytes" "$out/$5.c")
        echo "$board $1 table $(wc -c <"$out/$5.bin")" >>"$out/figures.txt"
    fi
    measure "$1" "${calls[*]}" tests/firmware/solver.c "-DSIDE=$2" "-DCAPACITY=$3" "-DBOARDS=$4" "${table[@]}"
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
    check_game
    measure solve taquin_solve tests/firmware/solve.c
    measure large taquin_solve tests/firmware/solve.c -DLARGE
    measure_solver eight 3 31 2 eight_table
    [ "$board" = m0 ] || measure_solver fifteen 4 80 20 fifteen_table
    measure_solver any15 4 255 50
    measure_solver any24 5 450 50
done </dev/null
awk -v report="$out/report.json" -v table="$out/figures.md" -f tests/firmware/report.awk "$out/figures.txt"
