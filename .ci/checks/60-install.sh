# The C, C++ and Rust routes of docs/languages.md, each with a small project outside the checkout.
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
    snippet docs/languages.md "$1" >CMakeLists.txt
    cmake -S . -B build --log-level=WARNING "${@:2}"
    cmake --build build
    solves build/solve
}

needs_shared() {
    [[ $(readelf -d "$1") == *'[libtaquin.so.0]'* ]]
}

cd "$CLONE"
HOME=$home follow install
"$home/.local/bin/taquin" solve --json 867254301 | grep -F '"length":31,'
grep -q '^\.TH taquin' "$home/.local/share/man/man1/taquin.1"
bash -n "$home/.local/share/bash-completion/completions/taquin"

consumer pkg-config main.c
HOME=$home solves follow pkg-config
needs_shared solve || fail "the program does not load the library by its SONAME"
version=$(pkg-config --modversion "$home/.local/lib/pkgconfig/taquin.pc")
[ "taquin $version" = "$("$home/.local/bin/taquin" --version)" ] || fail "taquin.pc has the version $version"

consumer header
# shellcheck disable=SC2086 # CXXFLAGS is a list
c++ -std=c++17 $CXXFLAGS -pthread -fsanitize=address,undefined -fno-sanitize-recover -I"$home/.local/include" \
    "$CLONE/tests/consumers/header.cpp" "$home/.local/lib/libtaquin.a" -o header
ASAN_OPTIONS=max_free_fill_size=10000000 ./header

consumer find-package main.c
cmake_route find-package -DCMAKE_PREFIX_PATH="$home/.local"
! needs_shared build/solve || fail "taquin::taquin is not the static library"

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

# The rest cannot share what is compiled, so it goes without optimisation.
export CARGO_TARGET_DIR=$SCRATCH/plain CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_PROFILE_DEV_DEBUG=false
export CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_LTO=off

consumer cargo-install
CARGO_INSTALL_ROOT=$PWD follow cargo-install
bin/taquin solve --json 867254301 | grep -F '"length":31,'

consumer cargo-add
cargo init -q --vcs none
follow cargo-add
snippet docs/languages.md main.rs >src/main.rs
solves cargo run -q

echo "-- cargo package"
cd "$CLONE"
RUSTDOCFLAGS='-D warnings' cargo doc -q --no-deps -p taquin-core
cargo package -q -p taquin-core
for file in LICENSE README.md; do
    tar -xzOf "$CARGO_TARGET_DIR"/package/taquin-core-*.crate --wildcards "*/$file" | cmp - "core/$file"
done
