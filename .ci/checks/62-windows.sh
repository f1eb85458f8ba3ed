# Cross-builds the Windows DLL through CMake, and links a program to it and one to the static library.
. .ci/lib.sh
. tests/consumers/lib.sh
target=x86_64-pc-windows-gnu
need_packages cmake gcc-mingw-w64-x86-64-win32
need_rust_targets $target

# A sysroot that was built from source lacks two objects that rustup's has.
read -r _ sysroot <<<"${CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUSTFLAGS:-}"
for name in ${sysroot:+rsbegin rsend}; do
    RUSTC_BOOTSTRAP=1 rustc --target $target --emit=obj -o "$sysroot/lib/rustlib/$target/lib/$name.o" \
        "$sysroot/src/lib/rustlib/src/rust/library/rtstartup/$name.rs"
done

# Nothing here is run, so it goes with little optimisation.
export CARGO_TARGET_DIR=$CI_CACHE/windows CARGO_PROFILE_RELEASE_OPT_LEVEL=1
CLONE=$PWD
consumer windows main.c
snippet docs/languages.md find-package | sed "s|^find_package.*|add_subdirectory(\"$CLONE\" taquin)|" >CMakeLists.txt
cmake -S . -B build --log-level=WARNING -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc \
    -DTAQUIN_RUST_TARGET=$target -DBUILD_SHARED_LIBS=ON
cmake --build build
x86_64-w64-mingw32-objdump -p build/solve.exe | grep 'DLL Name: taquin.dll'
x86_64-w64-mingw32-gcc -I"$CLONE/include" main.c build/taquin/lib/libtaquin.a -o static.exe

diff <(sed -n 's/^[a-z].*[ *]\(taquin_[a-z_]*\)(.*/\1/p' "$CLONE/include/taquin.h" | sort) \
    <(x86_64-w64-mingw32-objdump -p build/taquin/lib/taquin.dll | sed -n 's/^\t\[ *[0-9]*\] \(\w*\)$/\1/p' | sort) ||
    fail "the DLL's exports differ from the header's functions"
