//! The host as a C library. The doc comments here become `taquin_host.h`.
#![allow(non_camel_case_types, reason = "the types have their C names")]
#![allow(
    clippy::missing_safety_doc,
    unsafe_op_in_unsafe_fn,
    reason = "every function relies on the contract at the top of the headers, and checks pointers as libtaquin does"
)]

pub mod answer;
mod family;
mod session;

// The header follows the order of these modules, and the empty lines keep rustfmt from sorting them.
pub mod solve;

pub mod questions;

pub mod many;

pub mod control;

pub mod tables;
