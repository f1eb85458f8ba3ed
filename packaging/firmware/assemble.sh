#!/bin/sh
# Usage: packaging/firmware/assemble.sh PACKAGE LIBRARIES RUST_TARGET...
# The work of `make firmware-package`: lays out the package, with each archive from LIBRARIES/RUST_TARGET.
set -eu

package=$1 libraries=$2
shift 2
here=$(dirname "$0")
root=$here/../..
version=$(sed -n 's/^version = "\(.*\)"/\1/p' "$root/Cargo.toml")

work=$package.new
rm -rf "$work"
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/src"
cp -R "$here/CMakeLists.txt" "$here/examples" "$here/extras" "$here/zephyr" "$root/LICENSE" "$work"
cp "$root/include/taquin.h" "$root/packaging/taquin-target.c" "$work/src"
cp "$root/packaging/taquin-target.cmake" "$root/packaging/taquin-import.cmake" "$work/extras"
for manifest in library.properties library.json; do
    sed "s/@VERSION@/$version/" "$here/$manifest.in" >"$work/$manifest"
done

# arduino_folders TARGET: from 1.5.1, arduino-cli joins a board's build.fpu and build.float-abi as they are written,
# which is mostly as whole flags. So MCU/FPU-hard is also there as MCU/-mfpu=FPU--mfloat-abi=hard.
arduino_folders() {
    awk -v target="$1" '$2 == target { print "src/" $1 }' "$here/arduino-folders.txt" |
        sed -n -e p -e 's|/\([^/]*\)-hard$|/-mfpu=\1--mfloat-abi=hard|p'
}

for target; do
    for folder in "extras/$target" $(arduino_folders "$target"); do
        mkdir -p "$work/$folder"
        cp "$libraries/$target/libtaquin.a" "$work/$folder"
    done
done

# Arduino would otherwise go on to the linker, which can only name the functions that it misses.
case " $*" in
*" xtensa-"*) ;;
*) cat >>"$work/src/taquin-target.c" <<END ;;

#ifdef __XTENSA__
#error "this package of taquin has no archive for Xtensa: make it again where Espressif's Rust is installed"
#endif
END
esac

rm -rf "$package"
mv "$work" "$package"
