# Stored files and frozen callers are unedited, and work with this release: C callers whether they were compiled with
# their own header or with this one, C++ callers, command lines and the command's checkpoints. `make test` runs the Rust
# callers, and opens the other stored files.
. .ci/lib.sh
need_packages jq g++

series=$(<ffi/soversion)
tests/release/sums.sh "$series"

# refused COMMAND: in a repository of just those files, the change is caught even when it is committed with new sums.
refused() (
    cd "$(mktemp -d -p "$SCRATCH")"
    git -C "$OLDPWD" ls-files -z tests/release 'core/tests/format*/*' | tar -C "$OLDPWD" --null -T - -c | tar -x
    commit() { git add -A && git -c user.name=check -c user.email=check@localhost commit -qm "$1"; }
    git init -q && commit before
    tests/release/sums.sh "$series"
    eval "$1"
    find tests/release/frozen tests/release/stored core/tests -type f ! -name SHA256SUMS -exec sha256sum {} + \
        >tests/release/frozen/SHA256SUMS
    commit after
    ! tests/release/sums.sh "$series" &>/dev/null || fail "'$1' was not caught"
)
refused 'rm core/tests/format1/exact.taquin'
refused 'echo >>tests/release/stored/split.proof'
refused "rm tests/release/frozen/$series/commands.sh"
refused "mv tests/release/frozen/{$series,other}"

make lib build/bin/taquin
build=$PWD/build

# prints SOURCE: the program succeeds, and prints what the file beside its source has, if there is one.
prints() {
    LD_LIBRARY_PATH=$build/lib "$SCRATCH/caller" >"$SCRATCH/printed"
    [ ! -e "$1.out" ] || diff "$1.out" "$SCRATCH/printed"
}

for release in tests/release/frozen/*/; do
    for source in "$release"*.c; do
        for header in "$release" include; do
            echo "$source with $header"
            cc -std=c99 -Werror=implicit-function-declaration -Werror=incompatible-pointer-types \
                -Werror=discarded-qualifiers -I"$header" "$source" -L"$build/lib" -ltaquin -o "$SCRATCH/caller"
            prints "$source"
        done
    done
    for source in "$release"*.cpp; do
        echo "$source"
        c++ -std=c++17 -Iinclude "$source" -L"$build/lib" -ltaquin -o "$SCRATCH/caller"
        prints "$source"
    done
    commands=$PWD/$release/commands.sh
    (cd "$(mktemp -d -p "$SCRATCH")" && PATH=$build/bin:$PATH bash "$commands")
done
PATH=$build/bin:$PATH tests/release/proofs.sh
