//! What `std` would give the library, which must stand without it.

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    #[cfg(feature = "forbid-panic")]
    {
        unsafe extern "C" {
            safe fn a_path_in_taquin_leads_to_a_panic();
        }
        a_path_in_taquin_leads_to_a_panic();
    }
    loop {
        core::hint::spin_loop();
    }
}

// Rust's compiler helpers come compiled for unwinding, so they name `std`'s personality routine, and a C program that
// calls `fmod` or divides 128-bit numbers takes them from cargo's archive. Nothing unwinds through them, so this never
// runs. It is weak, so that another Rust library's routine replaces it; stable Rust can say that only in assembly.
#[cfg(all(
    any(unix, all(windows, target_env = "gnu")),
    any(
        target_arch = "aarch64",
        target_arch = "arm",
        target_arch = "loongarch64",
        target_arch = "riscv64",
        target_arch = "s390x",
        target_arch = "x86",
        target_arch = "x86_64"
    )
))]
mod personality {
    #[cfg(target_vendor = "apple")]
    core::arch::global_asm!(
        ".globl _rust_eh_personality",
        ".weak_definition _rust_eh_personality",
        ".balign 4",
        "_rust_eh_personality: .zero 4"
    );

    // MinGW's linker lets no other object use a weak definition. A common symbol gives way to a real one just as well.
    #[cfg(windows)]
    core::arch::global_asm!(".comm rust_eh_personality, 4");

    #[cfg(not(any(target_vendor = "apple", windows)))]
    core::arch::global_asm!(".weak rust_eh_personality", ".balign 4", "rust_eh_personality: .zero 4");
}
