# The firmware package: its sketch runs for every processor that it serves, built by Arduino's builder, by PlatformIO
# and by CMake. No registry has the boards' own platforms, so tests/consumers/board stands in for them.
. .ci/lib.sh
. tests/consumers/lib.sh
board=$PWD/tests/consumers/board
need_packages gcc-arm-none-eabi gcc-riscv64-unknown-elf qemu-user cmake arduino-builder
need_python_tools platformio "$board/requirements.txt"
mapfile -t folders < <(awk '/^[a-z]/ && !/xtensa/ { print $1 }' packaging/firmware/arduino-folders.txt)
mapfile -t targets < <(awk '/^[a-z]/ && !/xtensa/ { print $2 }' packaging/firmware/arduino-folders.txt | sort -u)
need_rust_targets "${targets[@]}"

make firmware-package build/bin/taquin PACKAGE_TARGETS="${targets[*]}"
CLONE=$PWD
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

# arduino_cli_folder MCU FPU FLOAT_ABI: where arduino-cli looks from 1.5.1 on, given a board's three build properties.
arduino_cli_folder() {
    if [ -f "$package/src/$1/$2-$3/libtaquin.a" ]; then echo "$1/$2-$3"; else echo "$1"; fi
}
while read -r name mcu fpu float_abi; do
    echo "$name"
    arduino "arm-none-eabi-gcc -mthumb -mcpu=$mcu $fpu $float_abi" "$(arduino_cli_folder "$mcu" "$fpu" "$float_abi")"
    plays build/sketch.elf
done <<END
UNO-R4 cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=hard
Portenta-C33 cortex-m33 -mfpu=fpv5-sp-d16 -mfloat-abi=hard
STM32F7 cortex-m7 -mfpu=fpv5-sp-d16 -mfloat-abi=hard
Nicla-Sense cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=softfp
STM32F1 cortex-m3
END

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
add_link_options(\${OPTIONS} -nostdlib -Wl,--fatal-warnings)
add_subdirectory("$package" taquin)
add_executable(sketch.elf sketch.cpp "$board/cores/board/main.cpp")
target_compile_options(sketch.elf PRIVATE \${TOOLCHAIN_C_FLAGS} \${PRIVATE_OPTIONS}
    -include "$board/cores/board/Arduino.h")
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
    # The sketch calls about 10 KB of the library's hundreds.
    [ "$(size build/sketch.elf | awk 'END { print $1 }')" -lt 20000 ] || fail "the image has code that it never calls"
}
# As the Pico SDK and ESP-IDF give them, as Zephyr does, and as other projects do.
for folder in "${samples[@]}"; do builds "$folder" CMAKE_CXX_FLAGS ' '; done
builds cortex-m7/fpv5-d16-hard TOOLCHAIN_C_FLAGS ';'
builds cortex-m23 OPTIONS ';'
! configure arm7tdmi CMAKE_CXX_FLAGS ' ' 2>log || fail "CMake took a processor without an archive"
grep 'taquin knows no Rust target' log
# says TEXT: the log has it, wherever CMake has broken its lines.
says() {
    [[ $(tr -s ' \n' ' ' <log) == *"$1"* ]]
}
! says 'No -mcpu' || fail "CMake overlooks an -mcpu"
! configure cortex-m0plus PRIVATE_OPTIONS ';' 2>log || fail "CMake took a processor that it could not see"
says 'No -mcpu or -march was seen' || fail "CMake does not say what it misses: $(cat log)"

echo "-- Zephyr"
# Zephyr's own reader of Kconfig, with a module before the kernel, as in its Kconfig.zephyr.
printf '%s\n' "source \"$package/$(sed -n 's/^ *kconfig: //p' "$package/zephyr/module.yml")\"" \
    'config MAIN_STACK_SIZE' '    int "The main stack"' '    default 1024' >Kconfig
stack=$(python -c 'import kconfiglib; print(kconfiglib.Kconfig().syms["MAIN_STACK_SIZE"].str_value)')
# shellcheck disable=SC2016 # the backquotes are Markdown's
solve_stack=$(awk -F'|' '$2 ~ /[^ ]/ { is_solve = $2 ~ /^ `solve`/ } is_solve { gsub(/[ ,]/, ""); print $7 }' \
    "$CLONE/docs/firmware.md" | sort -n | tail -n 1)
((solve_stack > 1024 && stack >= 1024 + solve_stack)) || fail "taquin_solve takes $solve_stack bytes of Zephyr's $stack"
cmake -S . -B build -DCMAKE_CXX_FLAGS=-mcpu=cortex-m3 -DCONFIG_MAIN_STACK_SIZE=2048 \
    -DCONFIG_TAQUIN_MAIN_STACK_SIZE="$stack" &>log
says 'which taquin_solve may overflow' || fail "CMake lets a board's smaller stack pass in silence"

echo "-- Xtensa"
# No registry has Espressif's compilers. These are the macros that they define for each chip.
xtensa=(cc -undef -E -dM -D__XTENSA__ -D__XTENSA_EL__ -D__XTENSA_WINDOWED_ABI__)
while read -r chip loops longest; do
    macros=("-D__XCHAL_HAVE_LOOPS=$loops" "-D__XCHAL_MAX_INSTRUCTION_SIZE=$longest")
    "${xtensa[@]}" "${macros[@]}" "$CLONE/packaging/taquin-target.c" >log
    shows log "TAQUIN_RUST_TARGET \"xtensa-$chip-none-elf\""
    ! "${xtensa[@]}" "${macros[@]}" "$package/src/taquin-target.c" &>log || fail "the package takes the $chip"
    shows log 'no archive for Xtensa'
done <<END
esp32 1 3
esp32s2 0 3
esp32s3 1 4
END
printf '#!/bin/sh\necho esp\n' >rustup
chmod +x rustup
PATH=$PWD:$PATH make -n -C "$CLONE" firmware-package >log
shows log 'assemble.sh .* xtensa-esp32-none-elf xtensa-esp32s2-none-elf xtensa-esp32s3-none-elf'
