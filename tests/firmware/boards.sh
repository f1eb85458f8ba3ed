# How to link and run a program on each emulated board, and on the host. The caller's $1 is the build folder.
build=$1 out=$1/firmware

# use_board NAME: sets target, tools (the binutils' prefix), cc and qemu.
use_board() {
    board=$1
    local flash=0 flash_size=4M ram=0x20000000
    case $board in
    host)
        target='' cc=("${CC:-cc}")
        return
        ;;
    m0)
        target=thumbv6m-none-eabi tools=arm-none-eabi- flash_size=256K
        cc=("${tools}gcc" -mcpu=cortex-m0 -mthumb -DMEGAHERTZ=16)
        qemu=(qemu-system-arm -M microbit)
        ;;
    m4)
        # This is the board's largest RAM, of 16 MiB.
        target=thumbv7em-none-eabihf tools=arm-none-eabi- ram=0x21000000
        cc=("${tools}gcc" -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16 -DMEGAHERTZ=25)
        qemu=(qemu-system-arm -M mps2-an386)
        ;;
    rv32)
        target=riscv32imc-unknown-none-elf tools=riscv64-unknown-elf- flash=0x80000000 flash_size=2M ram=0x80200000
        cc=("${tools}gcc" -march=rv32imac -mabi=ilp32)
        qemu=(qemu-system-riscv32 -M virt -bios none)
        ;;
    esac
    firmware_flags=(--specs=picolibc.specs --oslib=semihost --crt0=semihost examples/firmware/console.c
        "-Wl,--gc-sections,--defsym=__flash=$flash,--defsym=__flash_size=$flash_size"
        "-Wl,--defsym=__ram=$ram,-z,noexecstack")
}

archive() {
    echo "$build/lib/$target/libtaquin.a"
}

# link NAME COMPILER_ARGUMENT...: an image has 16 KiB of RAM, unless the caller sets ram_size and stack_size.
link() {
    local flags=() sizes="-Wl,--defsym=__ram_size=${ram_size:-16K},--defsym=__stack_size=${stack_size:-2K}"
    [ "$board" = host ] || flags=("${firmware_flags[@]}" "$sizes")
    # shellcheck disable=SC2086 # a list
    "${cc[@]}" -std=c99 -O2 $C_WARNINGS -Werror -Iinclude -I"$out" "${flags[@]}" "${@:2}" "$(archive)" \
        -o "$out/$board/$1.elf"
}

# run NAME: runs what `link` made, on the caller's streams.
run() {
    if [ "$board" = host ]; then
        "$out/host/$1.elf"
    else
        timeout --foreground 900 "${qemu[@]}" -display none -monitor none -serial none -icount shift=0 \
            -semihosting-config enable=on,target=native -kernel "$out/$board/$1.elf"
    fi
}
