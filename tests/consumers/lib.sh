# What the checks that install taquin share. They source it after .ci/lib.sh.

# snippet PAGE WORD: prints the fenced blocks of a page whose first line ends in WORD.
snippet() {
    awk -v word="$2" '/^```/ { inside = $NF == word || $0 == "```" word; found += inside; next }
        inside; END { exit !found }' "$CLONE/$1" || fail "$1 has no snippet named $2"
}

# follow WORD: runs a shell snippet of docs/installing.md.
follow() {
    snippet docs/installing.md "$1" >"$SCRATCH/snippet.sh"
    bash -eu "$SCRATCH/snippet.sh"
}

# consumer NAME [FILE]...: goes to a new project outside the checkout, with those files from docs/installing.md.
consumer() {
    echo "-- $1"
    mkdir "$SCRATCH/$1"
    cd "$SCRATCH/$1" || exit
    copy_programs "${@:2}"
}

copy_programs() {
    local file
    # shellcheck disable=SC2094 # the name is not read as a file
    for file; do snippet docs/installing.md "$file" >"$file"; done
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
    local profile
    make "$1"
    CLONE=$SCRATCH/taquin
    export URL=file://$CLONE
    git init -q -b main "$CLONE"
    git ls-files -z --cached --others --exclude-standard | tar -c --null --ignore-failed-read -T - | tar -x -C "$CLONE"
    git -C "$CLONE" add -A
    git -C "$CLONE" -c user.name=CI -c user.email=ci@localhost commit -q -m "Publish the working tree"
    mkdir "$SCRATCH/target"
    for profile in release host; do
        [ ! -d "${CARGO_TARGET_DIR:-target}/$profile" ] || cp -a "${CARGO_TARGET_DIR:-target}/$profile" "$SCRATCH/target"
    done
    export CARGO_TARGET_DIR=$SCRATCH/target
    find "$CARGO_TARGET_DIR" -exec touch -h -d "@$(date -d tomorrow +%s)" {} +
}

# subdirectory_consumer NAME: goes to a new CMake project that builds the library from CLONE.
subdirectory_consumer() {
    consumer "$1" main.c
    snippet docs/installing.md find-package |
        sed "s|^find_package.*|add_subdirectory(\"$CLONE\" taquin)|" >CMakeLists.txt
}

# release_of PART...: runs `make dist` for those parts, checks its checksums, and sets DIST to its folder.
release_of() {
    local build=$SCRATCH/release
    rm -rf "$build"
    mkdir -p "$build/bin"
    cp "$CLONE/build/bin/taquin" "$build/bin"
    make -C "$CLONE" dist DIST="$*" BUILD="$build" DIST_TOOLS="$CI_CACHE/dist-tools"
    DIST=$build/dist
    has_checksums "$DIST"
}

has_checksums() {
    (cd "$1" && sha256sum --check --strict --quiet SHA256SUMS)
    diff <(cut -d' ' -f3 "$1/SHA256SUMS" | sort) <(find "$1" -type f ! -name SHA256SUMS -printf '%f\n' | sort) ||
        fail "SHA256SUMS does not list every file"
}

# without_rust COMMAND...: runs it as on a machine that has no Rust.
without_rust() {
    local PATH=/usr/bin:/bin
    ! command -v cargo || fail "cargo is on the system's own PATH"
    "$@"
}

# runs_the_manual CMAKE_OPTION...: builds and runs the programs of tests/consumers/manual.
runs_the_manual() {
    local build
    build=$(mktemp -d -p "$SCRATCH")
    cmake -S "$CLONE/tests/consumers/manual" -B "$build" --log-level=WARNING "$@"
    cmake --build "$build"
    (cd "$build" && ctest --output-on-failure --no-tests=error)
}

# stand_in_ndk FOLDER: no registry has Android's NDK. This has its layout and its compiler, but system libraries that
# are all but empty, so it cannot tell whether Android has a function.
stand_in_ndk() {
    local prebuilt=$1/toolchains/llvm/prebuilt/linux-x86_64 name
    local libraries=$prebuilt/sysroot/usr/lib clang=(clang --target=aarch64-linux-android24 -fuse-ld=lld -w)
    mkdir -p "$prebuilt/bin" "$libraries"
    for name in m dl log; do
        "${clang[@]}" -nostdlib -shared -Wl,-soname,lib$name.so -xc /dev/null -o "$libraries/lib$name.so"
    done
    # The linker lists a library as needed only if it supplies a name.
    printf 'void %s(void) {}\n' memcpy memmove memset memcmp |
        "${clang[@]}" -fno-builtin -nostdlib -shared -Wl,-soname,libc.so -xc - -o "$libraries/libc.so"
    for name in crtbegin_so crtend_so crtend_android; do "${clang[@]}" -c -xc /dev/null -o "$libraries/$name.o"; done
    echo 'int main(); void _start(void) { main(); }' | "${clang[@]}" -c -xc - -o "$libraries/crtbegin_dynamic.o"
    llvm-ar rc "$libraries/libunwind.a"
    for name in ld.lld llvm-objcopy llvm-ar; do ln -s "$(command -v $name)" "$prebuilt/bin"; done
    printf '#!/bin/sh\nexec %s --sysroot="%s" "$@" -Wl,-z,undefs,--unresolved-symbols=ignore-all\n' \
        "${clang[*]}" "$prebuilt/sysroot" >"$prebuilt/bin/aarch64-linux-android24-clang"
    chmod +x "$prebuilt/bin/aarch64-linux-android24-clang"
}

# shows FILE PATTERN...: each pattern matches a line of the file.
shows() {
    local pattern
    for pattern in "${@:2}"; do grep -q -- "$pattern" "$1" || fail "$1 lacks $pattern"; done
}

# exports_are NAMES HEADER...: the file NAMES lists exactly the functions of the headers.
exports_are() {
    diff <(sed -n 's/^[a-z].*[ *]\(taquin_[a-z0-9_]*\)(.*/\1/p' "${@:2}" | sort) <(sort "$1") ||
        fail "a library's exports differ from the functions of ${*:2}"
}

# shows_only_taquin ARCHIVE: the target's own binutils have trimmed it.
shows_only_taquin() {
    [ "$(readelf -sW "$1" | awk '$5 != "LOCAL" && $7 ~ /^[0-9]+$/ { print substr($8, 1, 7) }' | sort -u)" = taquin_ ] ||
        fail "$1 shows other symbols"
}
