//! Makes each of the mender's searches differ from the last, and from those of other threads.

use super::board::{CROWDING, scatter, tilt};
use crate::schedule::passes::Passes;

/// Beside walls, some boards need far more crowding than others. So it is doubled a random number of times, under this.
const CROWDING_DOUBLINGS: u32 = 4;

/// How to search a stretch.
#[derive(Clone, Copy)]
pub(super) struct Style {
    /// Whether to search from the later board to the earlier.
    pub(super) is_backward: bool,
    pub(super) tilt: i32,
    /// For a puzzle with walls.
    pub(super) crowding: i32,
}

#[derive(Default)]
pub(super) struct Styles {
    variation: u32,
    searches: u32,
}

impl Styles {
    pub(super) fn new(variation: u32) -> Self {
        Self { variation, searches: 0 }
    }

    /// Bits that change with every search.
    pub(super) fn random(&self) -> u32 {
        scatter(scatter(self.variation).wrapping_add(self.searches))
    }

    pub(super) fn next(&mut self, passes: &Passes) -> Style {
        self.searches = self.searches.wrapping_add(1);
        let [for_direction, for_tilt, for_crowding, _] = self.random().to_le_bytes().map(u32::from);
        // The widest search of each round takes the two directions in turn.
        let direction = if passes.is_first_of_round { passes.rounds ^ self.variation } else { for_direction };
        Style {
            is_backward: direction.is_multiple_of(2),
            tilt: tilt(for_tilt),
            crowding: CROWDING << (for_crowding % CROWDING_DOUBLINGS),
        }
    }
}
