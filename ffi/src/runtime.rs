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
