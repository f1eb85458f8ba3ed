// Names the Rust target whose archive this compiler, with these flags, can link. CMake and PlatformIO read the macro
// from the preprocessor. Arduino compiles the file, so that a board without an archive gets a plain refusal.

#if defined(__ANDROID__) && defined(__aarch64__)
#define TAQUIN_RUST_TARGET "aarch64-linux-android"
#elif defined(__ANDROID__) && defined(__arm__)
#define TAQUIN_RUST_TARGET "armv7-linux-androideabi"
#elif defined(__ANDROID__) && defined(__x86_64__)
#define TAQUIN_RUST_TARGET "x86_64-linux-android"
#elif defined(__ANDROID__) && defined(__i386__)
#define TAQUIN_RUST_TARGET "i686-linux-android"

#elif defined(__MINGW64__) && defined(__x86_64__) && !defined(__clang__)
#define TAQUIN_RUST_TARGET "x86_64-pc-windows-gnu"

#elif defined(__linux__)
#include <features.h>
#if defined(__GLIBC__) && defined(__AARCH64EL__)
#define TAQUIN_RUST_TARGET "aarch64-unknown-linux-gnu"
#elif defined(__GLIBC__) && defined(__x86_64__) && defined(__LP64__)
#define TAQUIN_RUST_TARGET "x86_64-unknown-linux-gnu"
#elif defined(__GLIBC__) && defined(__i386__)
#define TAQUIN_RUST_TARGET "i686-unknown-linux-gnu"
#endif

// Each Cortex-M runs the code of the smaller ones. The library has no floating point, but the linker minds its ABI.
#elif defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M' && defined(__ARMEL__)
#if defined(__ARM_PCS_VFP) && defined(__ARM_FEATURE_DSP)
#define TAQUIN_RUST_TARGET "thumbv7em-none-eabihf"
#elif defined(__ARM_PCS_VFP)
#define TAQUIN_RUST_TARGET "thumbv8m.main-none-eabihf"
#elif __ARM_ARCH_ISA_THUMB >= 2
#define TAQUIN_RUST_TARGET "thumbv7m-none-eabi"
#else
#define TAQUIN_RUST_TARGET "thumbv6m-none-eabi"
#endif

#elif defined(__riscv) && __riscv_xlen == 32 && defined(__riscv_div) && !defined(__riscv_abi_rve) && \
    (defined(__riscv_compressed) || defined(__riscv_zca))
#if defined(__riscv_float_abi_soft)
#define TAQUIN_RUST_TARGET "riscv32imc-unknown-none-elf"
#elif defined(__riscv_float_abi_single) && defined(__riscv_atomic)
#define TAQUIN_RUST_TARGET "riscv32imafc-unknown-none-elf"
#endif

// GCC describes an Xtensa core from version 13 on. The S2 lacks loop instructions, and only the S3 has any of 4 bytes.
#elif defined(__XTENSA_WINDOWED_ABI__) && defined(__XTENSA_EL__) && defined(__XCHAL_MAX_INSTRUCTION_SIZE)
#if __XCHAL_MAX_INSTRUCTION_SIZE == 4
#define TAQUIN_RUST_TARGET "xtensa-esp32s3-none-elf"
#elif __XCHAL_MAX_INSTRUCTION_SIZE == 3 && __XCHAL_HAVE_LOOPS
#define TAQUIN_RUST_TARGET "xtensa-esp32-none-elf"
#elif __XCHAL_MAX_INSTRUCTION_SIZE == 3
#define TAQUIN_RUST_TARGET "xtensa-esp32s2-none-elf"
#endif
#endif

#ifndef TAQUIN_RUST_TARGET
#error "taquin has no archive for this processor; it serves Cortex-M, RV32IMC or more, and from GCC 13 Xtensa ESP32s"
#endif

// C forbids an empty file.
typedef int taquin_target_is_known;
