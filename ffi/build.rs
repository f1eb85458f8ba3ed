//! Gives a shared library, libtaquin or libtaquin_host, the name that programs load it by.

use std::env;

/// The oldest release whose programs run with this one. The build scripts and CMake's files read the same file.
const SOVERSION: &str = include_str!("soversion").trim_ascii();

/// Android 15 runs on pages of 16 KiB, and before r28 the NDK aligns for 4 KiB.
const ANDROID_PAGE_SIZE: u32 = 16 * 1024;

fn main() {
    println!("cargo::rerun-if-changed=../ffi/build.rs");
    let name = env!("CARGO_PKG_NAME").trim_end_matches("-ffi").replace('-', "_");
    let target = |key: &str| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    let link_with = |argument: &str| println!("cargo::rustc-link-arg={argument}");

    if target("VENDOR") == "apple" {
        link_with(&format!("-Wl,-install_name,@rpath/lib{name}.{SOVERSION}.dylib"));
        link_with("-lSystem");
    } else if target("FAMILY") == "unix" {
        if target("OS") == "android" {
            // An app's package takes only names that end in `.so`.
            link_with(&format!("-Wl,-soname,lib{name}.so"));
            link_with(&format!("-Wl,-z,max-page-size={ANDROID_PAGE_SIZE}"));
        } else {
            link_with(&format!("-Wl,-soname,lib{name}.so.{SOVERSION}"));
        }
        link_with("-Wl,-z,defs");
        // Without `std`, nothing else asks for the C library's `mem*` functions.
        link_with("-lc");
    }
}
