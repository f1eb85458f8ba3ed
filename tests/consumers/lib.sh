# What the checks that install taquin share. They source it after .ci/lib.sh.

# snippet PAGE WORD: prints the fenced blocks of a page whose first line ends in WORD.
snippet() {
    awk -v word="$2" '/^```/ { inside = $NF == word || $0 == "```" word; found += inside; next }
        inside; END { exit !found }' "$CLONE/$1" || fail "$1 has no snippet named $2"
}

# follow WORD: runs a shell snippet of docs/languages.md.
follow() {
    snippet docs/languages.md "$1" >"$SCRATCH/snippet.sh"
    bash -eu "$SCRATCH/snippet.sh"
}

# consumer NAME [FILE]...: goes to a new project outside the checkout, with those files from docs/languages.md.
consumer() {
    echo "-- $1"
    mkdir "$SCRATCH/$1"
    cd "$SCRATCH/$1" || exit
    # shellcheck disable=SC2094 # the name is not read as a file
    for file in "${@:2}"; do snippet docs/languages.md "$file" >"$file"; done
}

# solves COMMAND...: each consumer ends by printing the length of the hardest 8-puzzle.
solves() {
    "$@" >"$SCRATCH/output"
    [ "$(tail -n 1 "$SCRATCH/output")" = "31 moves" ] || fail "$* printed: $(cat "$SCRATCH/output")"
}

# publish MAKE_TARGET: commits the working tree to a new repository, which is CLONE and has the git URL in URL.
#
# Every route builds these same sources, so they share what MAKE_TARGET has compiled. It is dated tomorrow, since cargo
# would take each new copy of a source for a change. A source that a package lacks still fails its build.
publish() {
    make "$1"
    CLONE=$SCRATCH/taquin
    export URL=file://$CLONE
    git init -q -b main "$CLONE"
    git ls-files -z --cached --others --exclude-standard | tar -c --null --ignore-failed-read -T - | tar -x -C "$CLONE"
    git -C "$CLONE" add -A
    git -C "$CLONE" -c user.name=CI -c user.email=ci@localhost commit -q -m "Publish the working tree"
    mkdir "$SCRATCH/target"
    cp -a "${CARGO_TARGET_DIR:-target}/release" "$SCRATCH/target"
    export CARGO_TARGET_DIR=$SCRATCH/target
    find "$CARGO_TARGET_DIR" -exec touch -h -d "@$(date -d tomorrow +%s)" {} +
}

# subdirectory_consumer NAME: goes to a new CMake project that builds the library from CLONE.
subdirectory_consumer() {
    consumer "$1" main.c
    snippet docs/languages.md find-package |
        sed "s|^find_package.*|add_subdirectory(\"$CLONE\" taquin)|" >CMakeLists.txt
}
