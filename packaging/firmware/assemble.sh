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
cp "$root/packaging/taquin-target.cmake" "$work/extras"
for manifest in library.properties library.json; do
    sed "s/@VERSION@/$version/" "$here/$manifest.in" >"$work/$manifest"
done

for target; do
    for_arduino=$(awk -v target="$target" '$2 == target { print "src/" $1 }' "$here/arduino-folders.txt")
    for folder in "extras/$target" $for_arduino; do
        mkdir -p "$work/$folder"
        cp "$libraries/$target/libtaquin.a" "$work/$folder"
    done
done

rm -rf "$package"
mv "$work" "$package"
