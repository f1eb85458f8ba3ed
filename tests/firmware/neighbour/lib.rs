//! Brings its own panic handler, and its own copies of `core` and the compiler's helpers.
#![no_std]

/// Panics if `people` is zero.
#[unsafe(no_mangle)]
pub extern "C" fn neighbour_share(total: u64, people: u64) -> u64 {
    total / people
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
