//! Numbers the arrangements of tiles, and walks them breadth first. The census and the table builders share it.

pub(crate) mod orders;
pub(crate) mod places;
pub(crate) mod rank;
mod reorder;
pub(crate) mod rows;
pub(crate) mod wave;
