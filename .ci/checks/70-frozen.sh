# The callers and tables of each release are unedited. Its C callers work with this library, whether they were compiled
# with their own header or with this one, and its command lines work too. `make test` runs its Rust caller.
. .ci/lib.sh
need_packages jq

sums=tests/release/frozen/SHA256SUMS
find tests/release/frozen/*/ core/tests/format*/ -type f -exec sha256sum {} + | sort | diff - <(sort $sums) ||
    fail "frozen files are never changed or removed; a new one gets a line in $sums"
! git log --format= --numstat -- $sums | cut -f2 | grep -vx 0 || fail "a commit has changed a line of $sums"

make lib build/bin/taquin
build=$PWD/build
for release in tests/release/frozen/*/; do
    for source in "$release"*.c; do
        for header in "$release" include; do
            echo "$source with $header"
            cc -std=c99 -Werror=implicit-function-declaration -Werror=incompatible-pointer-types \
                -Werror=discarded-qualifiers -I"$header" "$source" -L"$build/lib" -ltaquin -o "$SCRATCH/caller"
            LD_LIBRARY_PATH=$build/lib "$SCRATCH/caller"
        done
    done
    commands=$PWD/$release/commands.sh
    (cd "$(mktemp -d -p "$SCRATCH")" && PATH=$build/bin:$PATH bash "$commands")
done
