//! What a move is in one view, packed so that one load gives all of it.

use super::PLACES;
use crate::enumerate::places::Place;
use crate::heuristic::{FewPlaces, Size};
use crate::puzzle::grid::{Direction, Move};
use crate::table::single::entry::{region_bit, region_in_byte};
use bytemuck::{Pod, Zeroable};

/// A place of the blank, times four, plus a direction, numbers an [`Edge`].
pub(super) const EDGES: usize = 4 * PLACES;

/// The number of a move between the first view's places.
#[inline(always)]
pub(super) fn number(step: Move, direction: Direction) -> usize {
    4 * usize::from(step.target) + direction as usize
}

/// A move in one view's places. From the lowest bit up, it has the bit at which the source's region starts in its byte,
/// the source, the target, and the *span*: the set from the lower of those up to, but without, the higher.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Edge(u32);

impl Edge {
    /// A rotation reads only the bits below this.
    const SOURCE_AT: u32 = u32::BITS.ilog2();
    const TARGET_AT: u32 = Self::SOURCE_AT + PLACES.ilog2();
    /// The bit below it is clear.
    const SPAN_AT: u32 = u32::BITS - PLACES as u32;

    pub(super) fn new(source: Place, target: Place) -> Self {
        let span = (u32::MAX << FewPlaces::index(source)) ^ (u32::MAX << FewPlaces::index(target));
        let ends = u32::from(source) << Self::SOURCE_AT | u32::from(target) << Self::TARGET_AT;
        Self(span << Self::SPAN_AT | ends | u32::from(region_bit(source) % 8))
    }

    #[inline(always)]
    pub(super) fn source(self) -> usize {
        (self.0 >> Self::SOURCE_AT) as usize % PLACES
    }

    #[inline(always)]
    pub(super) fn target(self) -> usize {
        (self.0 >> Self::TARGET_AT) as usize % PLACES
    }

    /// The set of the source and the target.
    #[inline(always)]
    pub(super) fn ends(self) -> u32 {
        (self.0 >> Self::SPAN_AT) ^ (self.0 >> (Self::SPAN_AT - 1))
    }

    /// The set of the places that are numbered between those.
    #[inline(always)]
    pub(super) fn between(self) -> u32 {
        (self.0 >> Self::SPAN_AT) & (self.0 >> (Self::SPAN_AT - 1))
    }

    /// The source's region, from its [byte](crate::table::single::entry::region_byte).
    #[inline(always)]
    pub(super) fn region(self, byte: u8) -> u32 {
        region_in_byte(u32::from(byte).rotate_right(self.0) as u8, 0).into()
    }
}
