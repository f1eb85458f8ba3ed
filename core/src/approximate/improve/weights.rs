//! What the ranking measures, and how much each measure counts.
//!
//! A weight is in sixteenths of a point, and has two values: for windows without walls, and with. They were fitted
//! together on random boards, so one alone says little.

use super::ranking::Site;

/// Beyond this distance a tile's cost grows evenly, so that a move changes it by less than 256 points.
const STEEPEST: i32 = 14;

/// One of the two sets of weights.
#[derive(Clone, Copy, Default)]
pub(super) struct Weights {
    pub(super) for_walls: bool,
    /// A change to the weight of distances, in 32nds, which makes one search differ from the last.
    pub(super) tilt: i32,
}

/// A tile's home and another cell.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub(super) home: Site,
    pub(super) site: Site,
    /// The steps between them, round walls.
    pub(super) distance: i32,
}

impl Pair {
    /// How far the cell lies from the home in each direction.
    pub(super) fn offsets(self) -> [i32; 4] {
        let down = i32::from(self.site.row) - i32::from(self.home.row);
        let right = i32::from(self.site.column) - i32::from(self.home.column);
        [-down, -right, right, down]
    }
}

impl Weights {
    #[inline(always)]
    fn weigh<const N: usize>(self, terms: [([i16; 2], i32); N]) -> i32 {
        terms.iter().map(|(weights, measure)| i32::from(weights[usize::from(self.for_walls)]) * measure).sum()
    }

    /// The points for a tile that stands on the pair's cell. `remoteness` is its home's distance from a blank's.
    pub(super) fn cost(self, pair: Pair, remoteness: i32) -> i32 {
        let Pair { home, site, distance } = pair;
        let offsets = pair.offsets();
        let (across, along) = (offsets[0].abs(), offsets[1].abs());
        let (steep, remoteness) = (distance.min(STEEPEST), remoteness.min(STEEPEST));
        let (home_borders, borders) = (4 - count(home.ways), 4 - count(site.ways));
        let outwards = (0..4).filter(|way| site.ways >> way & 1 == 0).map(|way| offsets[way].clamp(0, 6)).sum();
        let journey = self.weigh([([155, 39], distance), ([69, 72], steep * (2 * distance - steep - 1))]);
        let place = self.weigh([
            ([-118, -260], 1),
            ([4, 24], remoteness),
            ([1, -6], remoteness * distance),
            ([35, 104], home_borders),
            ([42, 9], home_borders * distance),
            ([0, -188], i32::from(home.is_narrow) * distance),
            ([0, 115], site.is_narrow.into()),
            ([16, -45], (borders == 1).into()),
            ([-34, 15], (borders == 2 && site.is_narrow == 0).into()),
            ([-93, 29], 4 - count(home.ways | site.ways)),
            ([39, 57], outwards),
            ([-69, 100], across.min(along)),
            ([-39, -15], across.min(along).min(1)),
            ([-17, 5], (across * along).min(16)),
            ([0, -69], (distance - across - along).min(6)),
        ]);
        // Identical tiles have several homes, so only their distance means anything.
        let place = if home.is_unique != 0 && distance > 0 { place } else { 0 };
        ((journey + place) * (32 + self.tilt)) >> 9
    }

    /// The points for two neighbouring tiles with the pair as their homes, the second being on the side `way`.
    /// Taken from the other tile, it is the same.
    pub(super) fn strain(self, pair: Pair, way: usize) -> i32 {
        let (offsets, distance) = (pair.offsets(), pair.distance);
        let (ahead, aside) = (offsets[way & 3], offsets[way & 3 ^ 1].abs());
        let (slip, narrow) = ((ahead - 1).abs(), i32::from(pair.home.is_narrow + pair.site.is_narrow));
        // The longer side and 13/32 of the shorter is close to the diagonal.
        let stretch = 32 * slip.max(aside) + 13 * slip.min(aside);
        let (near, touch) = ((distance - 1).min(3), i32::from(distance == 1));
        let pull = self.weigh([([80, 81], stretch), ([0, -51], stretch * narrow)]);
        let rest = self.weigh([
            ([-60, -142], 1),
            ([-22, 114], (stretch > 0).into()),
            ([-32, 44], near),
            ([0, 135], near * narrow),
            ([0, 55], (distance - ahead.abs() - aside).min(6)),
            ([-19, 57], (aside == 0).into()),
            ([101, 95], (ahead < 0).into()),
            ([107, -90], (ahead < 0 && aside == 0).into()),
            ([62, 59], touch * aside),
            ([0, -19], touch * narrow * i32::from(ahead > 0)),
            ([0, -101], touch * narrow * aside),
            ([0, -2], touch * narrow * i32::from(ahead < 0)),
        ]);
        ((pull >> 5) + rest + 16) >> 4
    }

    /// The points for two tiles that are in their homes' line, in the wrong order.
    pub(super) fn conflict(self) -> i32 {
        self.weigh([([753, 689], 1)]) >> 4
    }

    /// For boards that have their blank in one cell, then for those at one sum of distances: the share of the beam,
    /// in 256ths, from which they are a crowd; and the weight against each doubling of it.
    pub(super) fn crowding(self) -> [(u32, u32); 2] {
        if self.for_walls { [(15, 410), (7, 967)] } else { [(7, 106), (20, 228)] }
    }
}

/// The directions in a set.
fn count(ways: u8) -> i32 {
    ways.count_ones() as i32
}
