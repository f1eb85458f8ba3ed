# `make dist`, unoptimised. What can run here is unpacked and used with no Rust on the PATH, and the rest is inspected.
# The check `windows` has that platform.
. .ci/lib.sh
. tests/consumers/lib.sh
need_packages cmake pkg-config gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user clang lld llvm unzip
firmware=thumbv6m-none-eabi
need_rust_targets wasm32-unknown-unknown $firmware
CLONE=$PWD
version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
soversion=$(cat ffi/soversion)
notices=THIRD-PARTY-LICENSES.txt

# These parts only wrap what other checks have built and run.
make dist DIST='sdist npm firmware' PACKAGE_TARGETS=$firmware DIST_TOOLS="$CI_CACHE/dist-tools"
has_checksums build/dist
shows <(tar -tzf "build/dist/taquin-$version.tar.gz") '/PKG-INFO$'
unzip -Z1 "build/dist/taquin-$version-firmware.zip" >"$SCRATCH/firmware"
shows "$SCRATCH/firmware" ^taquin/{library.properties,LICENSE,$notices,src/cortex-m0plus/libtaquin.a}$
consumer npm
echo '{"type": "module"}' >package.json
npm install --offline --no-audit --no-fund "$CLONE/build/dist/taquin-$version.tgz"
snippet docs/javascript.md main.js >./main.js
solves node main.js
shows node_modules/taquin/dist/$notices xxhash-rust

! make -C "$CLONE" dist DIST=aarch64-linux-android DIST_TOOLS="$CI_CACHE/dist-tools" ANDROID_NDK_HOME= &>log ||
    fail "make dist made a part that it has no tools for"
shows log 'cannot build'
has_checksums "$CLONE/build/dist"

use_release_rust
build_unoptimised
export ANDROID_NDK_HOME=$SCRATCH/ndk
stand_in_ndk "$ANDROID_NDK_HOME"
release_of x86_64-unknown-linux-gnu aarch64-unknown-linux-gnu aarch64-apple-darwin aarch64-linux-android

# unpack TARGET: goes to a new project, and sets `release` to the platform's folder.
unpack() {
    consumer "$1"
    tar -xzf "$DIST/taquin-$version-$1.tar.gz"
    release=$PWD/taquin-$version-$1
    diff -r "$CLONE/include" "$release/include"
    cmp "$CLONE/LICENSE" "$release/share/doc/taquin/LICENSE"
    shows "$release/share/doc/taquin/$notices" 'clap v' 'heapless v' "^Rust's standard library$"
    ! grep -rF -e "$SCRATCH" -e "$CLONE" "$release"/lib/{cmake,pkgconfig} || fail "the release names this machine's paths"
}

# wheel_has PLATFORM_TAG LIBRARY: the wheel has the unpacked release's library, and its notices.
wheel_has() {
    wheel=$DIST/taquin-$version-py3-none-$1.whl
    unzip -p "$wheel" "taquin/$2" | cmp - "$release/lib/$2"
    shows <(unzip -p "$wheel" "*/$notices") 'heapless v'
}

# linux_release_works PROCESSOR [EMULATOR]
linux_release_works() {
    unpack "$1-unknown-linux-gnu"
    without_rust runs_the_manual -DCMAKE_PREFIX_PATH="$release" -DCMAKE_SYSTEM_NAME=Linux \
        -DCMAKE_C_COMPILER="$1-linux-gnu-gcc" -DCMAKE_CROSSCOMPILING_EMULATOR="${2:-env}"
    "${2:-env}" "$release/bin/taquin" solve --json 867254301 | grep -F '"length":31,'
    shows_only_taquin "$release/lib/libtaquin.a"
    newest=$(readelf -VW "$release"/bin/taquin "$release"/lib/*.so | grep -o 'GLIBC_[0-9.]*' | sort -V | tail -n 1)
    [ "$newest" = GLIBC_2.17 ] || fail "the release needs $newest"
    wheel_has "manylinux_2_17_$1" libtaquin_host.so
}

export TAQUIN_CACHE_DIR=$SCRATCH/cache
QEMU_LD_PREFIX=/usr/aarch64-linux-gnu linux_release_works aarch64 qemu-aarch64
linux_release_works x86_64

copy_programs main.c host.c
for route in pkg-config pkg-config-host; do TAQUIN=$release solves without_rust follow $route; done
python3 -m venv --without-pip venv
pip --python venv/bin/python install --quiet --disable-pip-version-check --no-index "$wheel"
copy_programs main.py
solves without_rust venv/bin/python main.py

unpack aarch64-apple-darwin
wheel_has macosx_11_0_arm64 libtaquin_host.dylib
for name in taquin taquin_host; do
    llvm-objdump --macho --private-headers "$release/lib/lib$name.dylib" >headers
    # Macs with Arm processors run only signed code.
    shows headers ' ARM64 ' 'minos 11.0$' "name @rpath/lib$name.$soversion.dylib" LC_CODE_SIGNATURE
done
shows <(llvm-objdump --macho --private-headers "$release/bin/taquin") LC_CODE_SIGNATURE
copy_programs main.c host.c
for_macos=("$CI_CACHE/dist-tools/bin/python" -m ziglang cc -target aarch64-macos -I"$release/include")
"${for_macos[@]}" main.c "$release/lib/libtaquin.a" -o main
"${for_macos[@]}" host.c -L"$release/lib" -ltaquin_host -o host

unpack aarch64-linux-android
for file in bin/taquin lib/libtaquin.so lib/libtaquin_host.so; do
    readelf -hdlW "$release/$file" >elf
    shows elf 'Machine: *AArch64' 'LOAD.* 0x4000$'
    [[ $file == bin/* ]] || shows elf "SONAME.*\[${file#lib/}\]"
done
