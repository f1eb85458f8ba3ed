//! Generates the C header into `OUT_DIR`, for the test that compares it with `include/taquin.h`.

use std::{env, error::Error, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=cbindgen.toml");
    println!("cargo::rerun-if-changed=ffi/src");
    let config = cbindgen::Config::from_file("cbindgen.toml")?;
    let header = cbindgen::Builder::new().with_config(config).with_src("ffi/src/lib.rs").generate()?;
    header.write_to_file(Path::new(&env::var("OUT_DIR")?).join("taquin.h"));
    Ok(())
}
