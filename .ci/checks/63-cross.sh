# Builds from source for other processors, through CMake and make. Those for 64-bit Arm use the oldest Rust that we name.
. .ci/lib.sh
. tests/consumers/lib.sh
need_packages cmake gcc-aarch64-linux-gnu libc6-dev-arm64-cross libc6-dev-i386 lib32gcc-12-dev qemu-user clang lld llvm
need_rust_targets i686-unknown-linux-gnu
build_unoptimised
CLONE=$PWD

subdirectory_consumer m32
export CARGO_TARGET_DIR=$CI_CACHE/m32-target
cmake -S . -B build --log-level=WARNING -DCMAKE_C_FLAGS=-m32
cmake --build build
solves qemu-i386 build/solve
shows_only_taquin build/taquin/lib/libtaquin.a

# Without Apple's SDK, only the static library can be made.
use_release_rust
subdirectory_consumer macos
# LLVM's lipo reads the bitcode in Rust's objects, so it must be as new as that Rust's LLVM.
export LIPO=$CI_CACHE/llvm-21/bin/llvm-lipo
need_conda_program "$LIPO" llvm-tools=21
printf '%s\n' 'cmake_minimum_required(VERSION 3.16)' 'project(macos NONE)' "add_subdirectory(\"$CLONE\" taquin)" \
    >CMakeLists.txt
for processors in x86_64 'x86_64;arm64'; do
    rm -rf build
    cmake -S . -B build --log-level=WARNING -DCMAKE_SYSTEM_NAME=Darwin -DCMAKE_OSX_SYSROOT="$PWD" \
        -DCMAKE_OSX_ARCHITECTURES="$processors"
    cmake --build build --target taquin-library &>log || fail "$(cat log)"
    found=$(llvm-readobj build/taquin/lib/libtaquin.a | sed -n 's/^Arch: //p' | sed s/aarch64/arm64/ | sort -ru | paste -sd';')
    [ "$found" = "$processors" ] || fail "the library is for $found, not $processors"
done

cd "$CLONE"
use_minimum_rust
export QEMU_LD_PREFIX=/usr/aarch64-linux-gnu
subdirectory_consumer linux
cmake -S . -B build --log-level=WARNING -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc \
    -DBUILD_SHARED_LIBS=ON
cmake --build build
solves qemu-aarch64 build/solve
shows_only_taquin build/taquin/lib/libtaquin.a

echo "-- make"
target=aarch64-unknown-linux-gnu
make -C "$CLONE" lib BUILD="$PWD/made" TARGET=$target
cmp made/lib/$target/libtaquin.so build/taquin/lib/libtaquin.so
aarch64-linux-gnu-gcc -I"$CLONE/include" "$CLONE/tests/consumers/helpers.c" \
    "$CARGO_TARGET_DIR/$target/release/libtaquin.a" -lm -o helpers
qemu-aarch64 helpers

subdirectory_consumer android
stand_in_ndk "$PWD/ndk"
cat >android.cmake <<END
set(CMAKE_SYSTEM_NAME Android)
set(CMAKE_SYSTEM_VERSION 1)
set(CMAKE_C_COMPILER "$(echo "$PWD"/ndk/toolchains/llvm/prebuilt/*/bin/*-clang)")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
END
cmake -S . -B build --log-level=WARNING -DCMAKE_TOOLCHAIN_FILE=android.cmake -DBUILD_SHARED_LIBS=ON
cmake --build build --target taquin-library
readelf -hdlW build/taquin/lib/libtaquin.so >elf
shows elf 'Machine: *AArch64' 'SONAME.*\[libtaquin.so\]' 'LOAD.* 0x4000$' 'NEEDED.*\[libc.so\]'
! llvm-nm -Duj build/taquin/lib/libtaquin.so | grep -vE '^(mem(cpy|move|set|cmp)|bcmp)$' ||
    fail "Android's library needs more than the mem* functions"
shows_only_taquin build/taquin/lib/libtaquin.a
