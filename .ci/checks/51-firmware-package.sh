# The firmware package: its sketch runs for every processor that it serves, built by Arduino's builder, by PlatformIO
# and by CMake. No registry has the boards' own platforms, so tests/consumers/board stands in for them.
. .ci/lib.sh
. tests/consumers/lib.sh
board=$PWD/tests/consumers/board
need_packages gcc-arm-none-eabi gcc-riscv64-unknown-elf qemu-user cmake arduino-builder
need_python_tools platformio "$board/requirements.txt"
mapfile -t folders < <(awk '/^[a-z]/ { print $1 }' packaging/firmware/arduino-folders.txt)
mapfile -t targets < <(awk '/^[a-z]/ { print $2 }' packaging/firmware/arduino-folders.txt | sort -u)
need_rust_targets "${targets[@]}"

scripts=(--no-cache --config bindings/python/pyproject.toml packaging "$board")
ruff format --check "${scripts[@]}"
ruff check "${scripts[@]}"

make firmware-package build/bin/taquin
taquin=$PWD/build/bin/taquin
package="$SCRATCH/my libraries/taquin"
mkdir "${package%/*}"
cp -R build/package/taquin "$package"
sketch=$package/examples/Solve/Solve.ino

# compiler_for ARDUINO_FOLDER: the compiler, with the flags of such a board.
compiler_for() {
    local mcu=${1%/*} fpu=${1#*/}
    case $1 in
    esp32c[23]) echo riscv64-unknown-elf-gcc -march=rv32imc -mabi=ilp32 ;;
    esp32p4) echo riscv64-unknown-elf-gcc -march=rv32imafc -mabi=ilp32f ;;
    esp32* | rv32imac) echo riscv64-unknown-elf-gcc -march=rv32imac -mabi=ilp32 ;;
    */*) echo "arm-none-eabi-gcc -mthumb -mcpu=${mcu/imxrt1062/cortex-m7} -mfpu=${fpu%-*} -mfloat-abi=${fpu##*-}" ;;
    cortex-m[47] | cortex-m33) echo "arm-none-eabi-gcc -mthumb -mcpu=$mcu -mfpu=fpv4-sp-d16 -mfloat-abi=softfp" ;;
    *) echo "arm-none-eabi-gcc -mthumb -mcpu=$mcu" ;;
    esac
}

# plays IMAGE: the sketch prints the tiles of a shortest solution.
plays() {
    local qemu='qemu-arm'
    [[ $(readelf -h "$1") != *RISC-V* ]] || qemu='qemu-riscv32'
    solves "$qemu" "$1"
    "$taquin" check '8 6 7/2 5 4/3 0 1' "$(head -n 1 "$SCRATCH/output")" --notation number >/dev/null
}

# Debian's builder is older than `precompiled`, so it is given the flags that later ones make from the folder.
consumer arduino
mkdir -p hardware/tests
cp -R "$board" hardware/tests
arduino() {
    rm -rf build && mkdir build
    arduino-builder -quiet -hardware hardware -hardware /usr/share/arduino-builder -tools /usr/bin \
        -build-path "$PWD/build" -libraries "${package%/*}" -fqbn tests:board:board -prefs "build.compiler=$1" \
        -prefs "compiler.libraries.ldflags=\"-L$package/src/$2\" -ltaquin" "$sketch"
}
for folder in "${folders[@]}"; do
    echo "$folder"
    arduino "$(compiler_for "$folder")" "$folder"
    plays build/sketch.elf
done
! arduino 'arm-none-eabi-gcc -mcpu=arm7tdmi' none &>log || fail "Arduino built for a processor without an archive"
grep -m 1 'taquin has no archive for this processor' log

# One of each archive. The other tools choose it themselves.
samples=(cortex-m0plus cortex-m33 cortex-m4/fpv4-sp-d16-hard esp32c3 esp32p4)

# PlatformIO stays off the network: its SCons is PyPI's, and the platform and the library are local.
consumer platformio
export PLATFORMIO_CORE_DIR=$PWD/core PLATFORMIO_SETTING_ENABLE_TELEMETRY=no PLATFORMIO_DISABLE_UPGRADE_CHECK=true
mkdir -p src core/platforms core/packages/tool-scons
cp -R "$board" core/platforms
cp "$sketch" src
echo 'import SCons.Script; SCons.Script.main()' >core/packages/tool-scons/scons.py
echo '{"name": "tool-scons", "version": "4.41101.0"}' >core/packages/tool-scons/package.json
echo '{"type": "tool", "name": "tool-scons", "version": "4.41101.0",
    "spec": {"owner": "platformio", "name": "tool-scons"}}' >core/packages/tool-scons/.piopm
python -c 'from platformio.package.manager.core import get_core_package_dir as find
assert find("tool-scons", auto_install=False)'
for folder in "${samples[@]}"; do
    printf '%s\n' "[env:${folder%/*}]" 'platform = board' "lib_deps = symlink://$package" \
        "custom_compiler = $(compiler_for "$folder")"
done >platformio.ini
pio run --silent
for folder in "${samples[@]}"; do plays ".pio/build/${folder%/*}/sketch.elf"; done

consumer cmake
cp "$sketch" sketch.cpp
cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.16)
project(sketch CXX)
add_compile_options(\${OPTIONS} -Os -ffreestanding -fno-exceptions)
add_link_options(\${OPTIONS} -nostdlib -Wl,--gc-sections,--fatal-warnings)
add_subdirectory("$package" taquin)
add_executable(sketch.elf sketch.cpp "$board/cores/board/main.cpp")
target_compile_options(sketch.elf PRIVATE \${TOOLCHAIN_C_FLAGS} -include "$board/cores/board/Arduino.h")
target_link_libraries(sketch.elf PRIVATE \${TOOLCHAIN_C_FLAGS} taquin::taquin gcc)
END

# configure ARDUINO_FOLDER VARIABLE SEPARATOR: the processor's flags come in that variable.
configure() {
    local compiler flags
    read -r compiler flags < <(compiler_for "$1")
    rm -rf build
    cmake -S . -B build --log-level=WARNING -DCMAKE_SYSTEM_NAME=Generic -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY \
        -DCMAKE_CXX_COMPILER="$compiler" "-D$2=${flags// /$3}" >/dev/null
}
builds() {
    configure "$@"
    cmake --build build >/dev/null
    plays build/sketch.elf
}
# As the Pico SDK and ESP-IDF give them, as Zephyr does, and as other projects do.
for folder in "${samples[@]}"; do builds "$folder" CMAKE_CXX_FLAGS ' '; done
builds cortex-m7/fpv5-d16-hard TOOLCHAIN_C_FLAGS ';'
builds cortex-m23 OPTIONS ';'
! configure arm7tdmi CMAKE_CXX_FLAGS ' ' 2>log || fail "CMake took a processor without an archive"
grep 'taquin knows no Rust target' log
