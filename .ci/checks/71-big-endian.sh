# On 32-bit big-endian PowerPC, the library passes the C tests, and gives the host's tables, answers and work items.
. .ci/lib.sh
target=powerpc-unknown-linux-gnu
need_packages qemu-user gcc-powerpc-linux-gnu libc6-dev-powerpc-cross
need_rust_targets $target

make lib
CARGO_TARGET_POWERPC_UNKNOWN_LINUX_GNU_LINKER=powerpc-linux-gnu-gcc make lib TARGET=$target
flags=(-std=c99 -O1 -pthread -Wall -Wextra -Wpedantic -Wshadow -Werror -Iinclude -o "$SCRATCH/program")

# on_powerpc SOURCE [ARGUMENT]...
on_powerpc() {
    powerpc-linux-gnu-gcc "${flags[@]}" -static "$1" build/lib/$target/libtaquin.a
    qemu-ppc "$SCRATCH/program" "${@:2}"
}

cc "${flags[@]}" tests/portable/transcript.c build/lib/libtaquin.a
"$SCRATCH/program" core/tests/format*/*.taquin >"$SCRATCH/host"
on_powerpc tests/portable/transcript.c core/tests/format*/*.taquin >"$SCRATCH/powerpc"
diff "$SCRATCH/host" "$SCRATCH/powerpc" || fail "PowerPC differs from the host"
echo "$(wc -l <"$SCRATCH/host") lines agree"

for source in tests/c/*.c tests/release/frozen/*/*.c; do
    echo "$source"
    on_powerpc "$source" >/dev/null
done
