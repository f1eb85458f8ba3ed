# The release for Windows, and a cross build through CMake. Under Wine the release runs the manual's programs, passes
# the C tests and the frozen callers, and gives this machine's tables, answers and work items.
. .ci/lib.sh
. tests/consumers/lib.sh
target=x86_64-pc-windows-gnu cc=x86_64-w64-mingw32-gcc
need_packages cmake gcc-mingw-w64-x86-64-win32 wine wine64 jq unzip
need_rust_std $target
make lib build/bin/taquin
CLONE=$PWD

# The tests search, so a little optimisation of the core is quickest overall.
build_unoptimised
export CARGO_TARGET_DIR=$CI_CACHE/windows-target CARGO=$SCRATCH/cargo
printf '#!/bin/sh\nexec cargo --config profile.release.package.taquin-core.opt-level=1 "$@"\n' >"$CARGO"
chmod +x "$CARGO"

release_of $target
unzip -q "$DIST"/taquin-*-$target.zip -d "$SCRATCH/unpacked"
release=$(echo "$SCRATCH"/unpacked/*)
unzip -p "$DIST"/taquin-*-py3-none-win_amd64.whl taquin/taquin_host.dll | cmp - "$release/bin/taquin_host.dll"
shows "$release/share/doc/taquin/THIRD-PARTY-LICENSES.txt" '^the mingw-w64 runtime$'

exports_of() {
    x86_64-w64-mingw32-objdump -p "$1" | sed -n 's/^\t\[ *[0-9]*\] \(\w*\)$/\1/p'
}
exports_are <(exports_of "$release/bin/taquin.dll") include/taquin.h
exports_are <(exports_of "$release/bin/taquin_host.dll") include/taquin.h include/taquin_host.h

for_windows=(-DCMAKE_SYSTEM_NAME=Windows "-DCMAKE_C_COMPILER=$cc")
subdirectory_consumer windows
cmake -S . -B build --log-level=WARNING "${for_windows[@]}" -DBUILD_SHARED_LIBS=ON
cmake --build build
x86_64-w64-mingw32-objdump -p build/solve.exe | grep 'DLL Name: taquin.dll'
cp build/taquin/lib/taquin.dll build

# Rust's `std` takes its random numbers from a DLL that Wine 8 lacks.
$cc -shared "$CLONE/tests/consumers/bcryptprimitives.c" -o "$release/bin/bcryptprimitives.dll"

# One server for all the runs, which ends with this check. Wine is not to fetch its .NET and its browser.
export WINEPREFIX=$SCRATCH/wine WINEPATH=$release/bin WINEDEBUG=-all LC_ALL=C.UTF-8
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
mkdir "$WINEPREFIX"
trap 'wineserver --kill; wineserver --wait; rm -rf "$SCRATCH"' EXIT
wineserver --persistent
wineboot --init &>"$SCRATCH/wineboot.log"

windows() {
    wine "$@" | tr -d '\r'
}
solves windows build/solve.exe
without_rust runs_the_manual "${for_windows[@]}" -DCMAKE_CROSSCOMPILING_EMULATOR=wine -DCMAKE_PREFIX_PATH="$release"

# on_windows LIBRARY SOURCE [ARGUMENT]...
on_windows() {
    $cc -std=c99 -O1 -Wall -Wextra -Wpedantic -Wshadow -Werror -Iinclude -static -pthread "$2" "$release/lib/$1" \
        -o "$SCRATCH/program.exe"
    windows "$SCRATCH/program.exe" "${@:3}"
}

# A test that includes <sys/...> is for Unix alone.
cd "$CLONE"
for source in tests/consumers/helpers.c tests/c/*.c; do
    ! grep -q '<sys/' "$source" || continue
    echo "$source"
    on_windows libtaquin.a "$source" >/dev/null
done
for source in tests/release/frozen/*/*.c; do
    echo "$source"
    on_windows libtaquin.dll.a "$source" >/dev/null
done

cc -std=c99 -O1 -Iinclude tests/portable/transcript.c build/lib/libtaquin.a -o "$SCRATCH/host"
diff <("$SCRATCH/host" core/tests/format1/*.taquin) \
    <(on_windows libtaquin.dll.a tests/portable/transcript.c core/tests/format1/*.taquin) ||
    fail "Windows differs from the host"

mkdir "$SCRATCH/bin"
printf '#!/bin/sh\nexec wine "%s" "$@"\n' "$release/bin/taquin.exe" >"$SCRATCH/bin/taquin"
chmod +x "$SCRATCH/bin/taquin"
for commands in "$CLONE"/tests/release/frozen/*/commands.sh; do
    echo "$commands"
    (cd "$(mktemp -d -p "$SCRATCH")" && PATH=$SCRATCH/bin:$PATH bash "$commands")
done
