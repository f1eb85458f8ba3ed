# The microcontroller builds under QEMU, and the commands of docs/firmware.md.
. .ci/lib.sh
need_packages gcc-arm-none-eabi picolibc-arm-none-eabi gcc-riscv64-unknown-elf picolibc-riscv64-unknown-elf
need_rust_targets thumbv6m-none-eabi thumbv7em-none-eabihf riscv32imc-unknown-none-elf

# Installing QEMU's system packages can remove other QEMU packages, so they are only unpacked.
PATH=$PATH:$CI_CACHE/qemu/usr/bin
if ! qemu-system-arm --version >/dev/null 2>&1 || ! qemu-system-riscv32 --version >/dev/null 2>&1; then
    need_packages libfdt1 libpmem1 librdmacm1 libibverbs1 libslirp0 libvdeplug2 libcapstone4 libndctl6 libdaxctl1 \
        libexecs0
    as_root apt-get update -qq
    (cd "$SCRATCH" && apt-get download -qq qemu-system-arm qemu-system-misc)
    mkdir -p "$CI_CACHE/qemu"
    for package in "$SCRATCH"/*.deb; do dpkg -x "$package" "$CI_CACHE/qemu"; done
fi

make test-firmware

# The judges' own samples, on the Cortex-M0.
. tests/firmware/boards.sh build
use_board m0
for input in "$SHARED"/judges/*.in; do
    name=${input##*/}
    run "${name%%-*}" <"$input" | diff - "${input%.in}.out" || fail "the Cortex-M0 gets $name wrong"
done

# The manual's last command starts the emulator, and is left to a player.
# shellcheck disable=SC2016 # the backquotes are Markdown's
sed -n '/^```sh$/,/^```$/{/^```/!p}' docs/firmware.md >"$SCRATCH/manual.sh"
sed '$d' "$SCRATCH/manual.sh" | bash -e
read -ra emulator < <(tail -n 1 "$SCRATCH/manual.sh")
tests/firmware/play.sh 3 "${emulator[@]}" || fail "the manual's image does not play the game"
