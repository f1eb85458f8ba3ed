# The C, C++ and Rust routes of docs/installing.md, each with a small project outside the checkout.
. .ci/lib.sh
. tests/consumers/lib.sh
need_packages cmake g++ pkg-config
publish all

warnings='-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror'
export CFLAGS=$warnings CXXFLAGS="$warnings -fno-exceptions"
export CARGO_HOME=${CARGO_HOME:-$HOME/.cargo} RUSTUP_HOME=${RUSTUP_HOME:-$HOME/.rustup}
home=$SCRATCH/home

# cmake_route SNIPPET OPTION...: builds and runs the consumer with that CMakeLists.txt.
cmake_route() {
    snippet docs/installing.md "$1" >CMakeLists.txt
    cmake -S . -B build --log-level=WARNING "${@:2}"
    cmake --build build
    solves build/solve
}

needs_shared() {
    [[ $(readelf -d "$1") == *"[libtaquin.so.$(cat "$CLONE/ffi/soversion")]"* ]]
}

# The whole library has about a megabyte of code.
ONE_CALL='#include <taquin.h>
int main(void) { return taquin_version() == 0; }'
has_little_code() {
    [ "$(size -A "$1" | awk '$1 == ".text" { print $2 }')" -lt 10000 ] || fail "$1 has code that it never calls"
}

cd "$CLONE"
HOME=$home follow install
"$home/.local/bin/taquin" solve --json 867254301 | grep -F '"length":31,'
grep -q '^\.TH taquin' "$home/.local/share/man/man1/taquin.1"
bash -n "$home/.local/share/bash-completion/completions/taquin"

consumer pkg-config main.c
TAQUIN=$home/.local solves follow pkg-config
needs_shared solve || fail "the program does not load the library by its SONAME"
version=$(pkg-config --modversion "$home/.local/lib/pkgconfig/taquin.pc")
[ "taquin $version" = "$("$home/.local/bin/taquin" --version)" ] || fail "taquin.pc has the version $version"

echo "$ONE_CALL" >one-call.c
read -ra flags < <(pkg-config --static --cflags --libs "$home/.local/lib/pkgconfig/taquin.pc")
cc one-call.c -Wl,-Bstatic "${flags[@]}" -Wl,-Bdynamic -o one-call
has_little_code one-call

consumer pkg-config-host host.c
TAQUIN=$home/.local solves follow pkg-config-host

consumer header
# shellcheck disable=SC2086 # CXXFLAGS is a list
c++ -std=c++17 $CXXFLAGS -pthread -fsanitize=address,undefined -fno-sanitize-recover -I"$home/.local/include" \
    "$CLONE/tests/consumers/header.cpp" "$home/.local/lib/libtaquin.a" -o header
ASAN_OPTIONS=max_free_fill_size=10000000 ./header

consumer find-package main.c
cmake_route find-package -DCMAKE_PREFIX_PATH="$home/.local"
! needs_shared build/solve || fail "taquin::taquin is not the static library"
echo "$ONE_CALL" >main.c
cmake --build build --clean-first
has_little_code build/solve

# finds REQUEST: whether find_package takes the installed version for that.
finds() {
    printf '%s\n' 'cmake_minimum_required(VERSION 3.19)' 'project(finds NONE)' "find_package(taquin $1 REQUIRED)" \
        >CMakeLists.txt
    rm -rf build
    cmake -S . -B build -DCMAKE_PREFIX_PATH="$home/.local" &>log
}
consumer versions
for request in '' "$(cat "$CLONE/ffi/soversion")" "$version EXACT" "0.1...$version"; do
    finds "$request" || fail "CMake refuses a request for '$request': $(cat log)"
done
for request in 0.1 99 "0.1...<$version"; do
    ! finds "$request" || fail "CMake serves a request for $request"
done

consumer staged main.c
places=(DESTDIR="$PWD/stage" PREFIX='/opt/r & d' LIBDIR='/opt/r & d/lib/deep')
make -C "$CLONE" install "${places[@]}"
! grep -rF "$PWD/stage" stage || fail "an installed file names DESTDIR"
cmake_route find-package -Dtaquin_DIR="$PWD/stage/opt/r & d/lib/deep/cmake/taquin" -DBUILD_SHARED_LIBS=ON
needs_shared build/solve || fail "taquin::taquin is not the shared library"
make -C "$CLONE" uninstall "${places[@]}"
[ -z "$(find stage ! -type d)" ] || fail "make uninstall left $(find stage ! -type d)"

consumer fetch-content main.cpp
cmake_route fetch-content
! compgen -G 'build/_deps/taquin-build/lib/*host*' || fail "CMake built the host for a project that does not link it"

echo "-- add_subdirectory"
runs_the_manual -DTAQUIN_SOURCE="$CLONE"

# The rest cannot share what is compiled, so it goes without optimisation.
export CARGO_TARGET_DIR=$SCRATCH/plain CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_PROFILE_DEV_DEBUG=false
build_unoptimised

consumer cargo-install
CARGO_INSTALL_ROOT=$PWD follow cargo-install
bin/taquin solve --json 867254301 | grep -F '"length":31,'

consumer cargo-add
cargo init -q --vcs none
follow cargo-add
snippet docs/installing.md main.rs >src/main.rs
solves cargo run -q

echo "-- cargo package"
cd "$CLONE"
RUSTDOCFLAGS='-D warnings' cargo doc -q --no-deps -p taquin-core
cargo package -q -p taquin-core -p taquin-host -p taquin-cli
for crate in core host cli; do
    tar -xzf "$CARGO_TARGET_DIR/package/taquin-$crate-$version.crate" -C "$SCRATCH"
    packaged=$SCRATCH/taquin-$crate-$version
    for file in LICENSE README.md; do cmp "$packaged/$file" "$crate/$file"; done
    ! grep -rnE '\.\./\.\./|\{\}/\.\./' --include='*.rs' "$packaged" || fail "taquin-$crate names files outside itself"
done
