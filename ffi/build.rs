//! Gives the shared library the name that programs load it by.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let target = |key: &str| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    let arguments: &[&str] = if target("VENDOR") == "apple" {
        &["-Wl,-install_name,@rpath/libtaquin.0.dylib", "-lSystem"]
    } else if target("OS") == "android" {
        // An app's package takes only names that end in `.so`.
        &["-Wl,-soname,libtaquin.so", "-Wl,-z,defs", "-lc"]
    } else if target("FAMILY") == "unix" {
        // Without `std`, nothing else asks for the C library's `mem*` functions.
        &["-Wl,-soname,libtaquin.so.0", "-Wl,-z,defs", "-lc"]
    } else {
        &[]
    };
    for argument in arguments {
        println!("cargo::rustc-link-arg={argument}");
    }
}
