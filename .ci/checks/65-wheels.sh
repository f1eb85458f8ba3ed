# Each platform's wheel has a tag that PyPI takes, and that is true of the library inside.
. .ci/lib.sh
need_packages musl-tools clang lld llvm gcc-mingw-w64-x86-64-win32
need_python_tools python bindings/python/requirements-dev.txt
need_rust_targets x86_64-unknown-linux-musl aarch64-apple-darwin
need_rust_std x86_64-pc-windows-gnu

# wheel_is TAG: builds a wheel, and unpacks it into the folder `unpacked`.
wheel_is() {
    rm -rf "$SCRATCH/dist"
    python -m build --wheel --no-isolation --outdir "$SCRATCH/dist" bindings/python
    wheel=$(echo "$SCRATCH"/dist/*.whl) unpacked=$SCRATCH/$1
    [[ $wheel == *"-py3-none-$1.whl" ]] || fail "wanted the tag $1, but got $wheel"
    python -m zipfile --extract "$wheel" "$unpacked"
    grep -qx "Tag: py3-none-$1" "$unpacked"/*.dist-info/WHEEL
}

wheel_is manylinux_2_17_x86_64
auditwheel show --json "$wheel" | grep '"overall_tag": "manylinux_2_17_x86_64"' >/dev/null
pip install --quiet --disable-pip-version-check --no-index --target "$SCRATCH/installed" "$wheel"
PYTHONPATH=$SCRATCH/installed python -c 'import taquin; assert taquin.solve("867254301").length == 31'

# As in the Windows check, whose build this shares.
export CARGO_PROFILE_RELEASE_OPT_LEVEL=1
CARGO_BUILD_TARGET=x86_64-pc-windows-gnu wheel_is win_amd64
[ -f "$unpacked/taquin/taquin.dll" ] || fail "the wheel has no DLL"

CARGO_BUILD_TARGET=x86_64-unknown-linux-musl wheel_is musllinux_1_2_x86_64
musl-gcc -Iinclude tests/c/text.c "$unpacked/taquin/libtaquin.so" -Wl,-rpath,"$unpacked/taquin" -o "$SCRATCH/on-musl"
ln -s libtaquin.so "$unpacked/taquin/libtaquin.so.0"
"$SCRATCH/on-musl"

# Apple's SDK is in no registry. The linker needs only this list of what the library takes from it.
export SDKROOT=$SCRATCH/MacOSX.sdk
mkdir -p "$SDKROOT/usr/lib"
cat >"$SDKROOT/usr/lib/libSystem.tbd" <<END
--- !tapi-tbd
tbd-version: 4
targets: [ arm64-macos ]
install-name: /usr/lib/libSystem.B.dylib
exports:
  - targets: [ arm64-macos ]
    symbols: [ _bzero, _memcmp, _memcpy, _memmove, _memset, _memset_pattern16, dyld_stub_binder ]
...
END
printf '#!/bin/sh\nexec clang --target=arm64-apple-macos -fuse-ld=lld -mlinker-version=609 "$@"\n' \
    >"$SCRATCH/apple-clang"
chmod +x "$SCRATCH/apple-clang"
export CARGO_TARGET_AARCH64_APPLE_DARWIN_LINKER=$SCRATCH/apple-clang
CARGO_BUILD_TARGET=aarch64-apple-darwin MACOSX_DEPLOYMENT_TARGET=12.0 wheel_is macosx_12_0_arm64
llvm-objdump --macho --private-headers "$unpacked/taquin/libtaquin.dylib" >"$SCRATCH/headers"
for fact in ' ARM64 ' 'minos 12.0$'; do
    grep -q "$fact" "$SCRATCH/headers" || fail "the library for macOS lacks$fact"
done
