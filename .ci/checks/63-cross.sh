# Cross builds for 64-bit Arm, through CMake and make, with the oldest Rust that we name.
. .ci/lib.sh
. tests/consumers/lib.sh
need_packages cmake gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user clang lld llvm
use_minimum_rust
export CARGO_PROFILE_RELEASE_OPT_LEVEL=1 QEMU_LD_PREFIX=/usr/aarch64-linux-gnu
CLONE=$PWD

# shows_only_taquin ARCHIVE: the target's own binutils have trimmed it.
shows_only_taquin() {
    [ "$(readelf -sW "$1" | awk '$5 != "LOCAL" && $7 ~ /^[0-9]+$/ { print substr($8, 1, 7) }' | sort -u)" = taquin_ ] ||
        fail "$1 shows other symbols"
}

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

# No registry has the NDK. This stands in for it, with the same compiler and a C library that is only names.
subdirectory_consumer android
mkdir -p ndk/usr/lib
echo 'void memcpy(void) {} void memmove(void) {} void memset(void) {} void memcmp(void) {}' >libc.c
ndk_clang=(clang --target=aarch64-linux-android24 -w -fno-builtin -fuse-ld=lld -nostdlib)
"${ndk_clang[@]}" -shared -Wl,-soname,libc.so libc.c -o ndk/usr/lib/libc.so
for name in crtbegin_so crtend_so; do "${ndk_clang[@]}" -c -xc /dev/null -o ndk/usr/lib/$name.o; done
cat >android.cmake <<END
set(CMAKE_SYSTEM_NAME Android)
set(CMAKE_SYSTEM_VERSION 1)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET aarch64-none-linux-android24)
set(CMAKE_SYSROOT "$PWD/ndk")
set(CMAKE_SHARED_LINKER_FLAGS_INIT "-fuse-ld=lld -Wl,-z,max-page-size=16384")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
END
cmake -S . -B build --log-level=WARNING -DCMAKE_TOOLCHAIN_FILE=android.cmake -DBUILD_SHARED_LIBS=ON
cmake --build build --target taquin-library
readelf -hdlW build/taquin/lib/libtaquin.so >elf
for fact in 'Machine: *AArch64' 'NEEDED.*\[libc.so\]' 'SONAME.*\[libtaquin.so\]' 'LOAD.* 0x4000$'; do
    grep -q "$fact" elf || fail "Android's library lacks $fact"
done
shows_only_taquin build/taquin/lib/libtaquin.a
