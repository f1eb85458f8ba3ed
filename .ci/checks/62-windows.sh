# Cross-builds the Windows library through CMake, and the command. Under Wine they pass the C tests and the callers of
# each release, and give the host's tables, answers and work items.
. .ci/lib.sh
. tests/consumers/lib.sh
target=x86_64-pc-windows-gnu cc=x86_64-w64-mingw32-gcc
need_packages cmake gcc-mingw-w64-x86-64-win32 wine wine64 jq
need_rust_std $target
make lib
CLONE=$PWD

# Little optimisation is quickest overall.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target} CARGO_PROFILE_RELEASE_OPT_LEVEL=1
CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_LTO=off CARGO_PROFILE_RELEASE_CODEGEN_UNITS=16 \
    cargo build --quiet --release -p taquin-cli --target $target \
    --config profile.release.package.taquin-core.opt-level=1

subdirectory_consumer windows
cmake -S . -B build --log-level=WARNING -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=$cc -DBUILD_SHARED_LIBS=ON
cmake --build build
library=$PWD/build/taquin/lib
x86_64-w64-mingw32-objdump -p build/solve.exe | grep 'DLL Name: taquin.dll'
diff <(sed -n 's/^[a-z].*[ *]\(taquin_[a-z0-9_]*\)(.*/\1/p' "$CLONE/include/taquin.h" | sort) \
    <(x86_64-w64-mingw32-objdump -p "$library/taquin.dll" | sed -n 's/^\t\[ *[0-9]*\] \(\w*\)$/\1/p' | sort) ||
    fail "the DLL's exports differ from the header's functions"

# Rust's `std` takes its random numbers from a DLL that Wine 8 lacks.
$cc -shared "$CLONE/tests/consumers/bcryptprimitives.c" -o "$library/bcryptprimitives.dll"

# One server for all the runs, which ends with this check. Wine is not to fetch its .NET and its browser.
export WINEPREFIX=$SCRATCH/wine WINEPATH=$library WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
export LC_ALL=C.UTF-8
mkdir "$WINEPREFIX"
trap 'wineserver --kill; wineserver --wait; rm -rf "$SCRATCH"' EXIT
wineserver --persistent
wineboot --init &>"$SCRATCH/wineboot.log"

windows() {
    wine "$@" | tr -d '\r'
}
solves windows build/solve.exe

# on_windows LIBRARY SOURCE [ARGUMENT]...
on_windows() {
    $cc -std=c99 -O1 -Wall -Wextra -Wpedantic -Wshadow -Werror -Iinclude -static -pthread "$2" "$library/$1" \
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
printf '#!/bin/sh\nexec wine "%s" "$@"\n' "$CARGO_TARGET_DIR/$target/release/taquin.exe" >"$SCRATCH/bin/taquin"
chmod +x "$SCRATCH/bin/taquin"
for commands in "$CLONE"/tests/release/frozen/*/commands.sh; do
    echo "$commands"
    (cd "$(mktemp -d -p "$SCRATCH")" && PATH=$SCRATCH/bin:$PATH bash "$commands")
done
