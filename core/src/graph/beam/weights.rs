//! How much each term of a board's score counts.

use bytemuck::{Pod, Zeroable};

/// The bits of a weight that are a fraction of a point.
pub(crate) const FRACTION_BITS: u32 = 4;

/// In sixteenths of a point. They are fitted together, so one alone says little.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Weights {
    /// For each step between a tile and its home.
    pub(crate) distance: i32,
    /// For the square of that, up to a limit.
    pub(crate) square: i32,
    /// For a tile that is not at home.
    pub(crate) astray: i32,
    /// For the shorter of its two offsets from home.
    pub(crate) diagonal: i32,
    /// For each closed side of its home, and for those times its distance.
    pub(crate) home_borders: i32,
    pub(crate) home_borders_by_distance: i32,
    /// For its offset from home towards each closed side of its cell.
    pub(crate) outwards: i32,
    /// For each step between a tile without a name and a free cell.
    pub(crate) unnamed: i32,
    /// For two named tiles side by side; for how far their homes are from lying so; if they do not; and if the tiles
    /// must pass each other.
    pub(crate) neighbours: i32,
    pub(crate) stretch: i32,
    pub(crate) stretched: i32,
    pub(crate) passing: i32,
    /// For each linear conflict.
    pub(crate) conflict: i32,
    /// For each step from the blank to the nearest tile that is astray, and to the farthest.
    pub(crate) nearest: i32,
    pub(crate) farthest: i32,
}

impl Weights {
    /// Fitted by simultaneous perturbation (SPSA) to the lengths that a beam of 64 finds on random boards of 6×6 to
    /// 10×10. `bench/src/bin/fit_partial.rs` does that, and prints a new set in this form.
    pub(crate) const FITTED: Self = Self {
        distance: 400,
        square: 42,
        astray: -250,
        diagonal: -235,
        home_borders: 45,
        home_borders_by_distance: 12,
        outwards: 72,
        unnamed: 385,
        neighbours: -105,
        stretch: -8,
        stretched: 30,
        passing: -25,
        conflict: 760,
        nearest: 160,
        farthest: 46,
    };
}
