//! Solutions without a proof that they are shortest.

pub(crate) mod construct;
pub(crate) mod improve;
mod presort;
