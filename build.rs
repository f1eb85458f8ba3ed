//! Generates the C headers into `OUT_DIR`, for the tests that compare them with those in `include/`.

use std::{env, error::Error, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    generate("cbindgen.toml", "ffi/src", "taquin.h")?;
    generate("host-ffi/cbindgen.toml", "host-ffi/src", "taquin_host.h")
}

fn generate(config: &str, sources: &str, name: &str) -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={config}");
    println!("cargo::rerun-if-changed={sources}");
    let config = cbindgen::Config::from_file(config)?;
    let header = cbindgen::Builder::new().with_config(config).with_src(Path::new(sources).join("lib.rs")).generate()?;
    header.write_to_file(Path::new(&env::var("OUT_DIR")?).join(name));
    Ok(())
}
