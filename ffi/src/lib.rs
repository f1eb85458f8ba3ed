//! The C library: pointers become slices and errors become codes. The doc comments here become `taquin.h`.
#![no_std]
#![allow(non_camel_case_types, reason = "the types have their C names")]
#![allow(
    clippy::missing_safety_doc,
    unsafe_op_in_unsafe_fn,
    reason = "every function relies on one contract, at the top of the header, and uses pointers through `pointers`"
)]

#[cfg(all(feature = "panic-handler", target_arch = "arm", target_os = "none"))]
mod arm;
pub mod handle;
pub mod pointers;
#[cfg(all(feature = "panic-handler", panic = "abort"))]
mod runtime;
pub mod versioned;

// The header follows the order of these modules, and the empty lines keep rustfmt from sorting them.
pub mod status;

pub mod solve;

pub mod report;

pub mod context;

pub mod board;

pub mod small;

pub mod guide;

pub mod puzzle;

pub mod table;

pub mod builder;

pub mod scrambler;

pub mod census;
pub mod fault;
pub mod reader;
pub mod replay;

/// The release that this header belongs to: major * 10000 + minor * 100 + patch.
pub const TAQUIN_VERSION: u32 = 201;

/// The TAQUIN_VERSION of the library that is running.
#[unsafe(no_mangle)]
pub extern "C" fn taquin_version() -> u32 {
    TAQUIN_VERSION
}
