//! Fits tiles that keep their order, on a line or round a ring, to a pattern.
//!
//! Each cell has a *shift*: the free blanks before it, plus the ring's turn. A named cell allows only the shifts that
//! bring it its label, and from one cell to the next the shift stays or, past a free cell, may grow by one. The
//! lower of two sets of shifts that obey this does too. So raising shifts only where a rule forces it finds the least.

use crate::base::slices::Access;
use crate::puzzle::grid::{ANY, BLANK, Cell, Label};

pub(super) struct Track<'a> {
    pub(super) tiles: &'a [Label],
    pub(super) cells: &'a [Cell],
    pub(super) pattern: &'a [Label],
    /// How many of the free cells get a blank.
    pub(super) blanks: usize,
}

impl Track<'_> {
    /// Fills the track's cells of `goal`, if the tiles fit. `scratch` has a word for each cell, twice.
    pub(super) fn fill(&self, turns: bool, goal: &mut [Label], [stops, shifts]: [&mut [u16]; 2]) -> bool {
        // Named blanks take no tile, so the rest of the cells are all that counts.
        let mut count = 0;
        for &cell in self.cells {
            goal.put(cell, BLANK);
            stops.put(count, cell);
            count += usize::from(self.pattern.at(cell) != BLANK);
        }
        let stops = stops.span(0..count);
        let shifts = shifts.span_mut(0..count);
        shifts.fill(0);
        let tiles = self.tiles.len();
        let most_turn = if turns { self.tiles.len().saturating_sub(1) } else { 0 };
        let tile = |stop: usize, shift: usize| {
            let index = if turns { (stop + 2 * tiles - shift).checked_rem(tiles) } else { stop.checked_sub(shift) };
            self.tiles.get(index?).copied()
        };
        let slack = |stop: usize| usize::from(self.pattern.at(stops.at(stop)) == ANY);
        // The shift after the last stop is the first one's plus all the free blanks.
        let next = |shifts: &[u16], stop: usize| match shifts.get(stop + 1) {
            Some(&shift) => usize::from(shift),
            None => usize::from(shifts.at(0usize)) + self.blanks,
        };
        let mut is_settled = false;
        while !core::mem::replace(&mut is_settled, true) {
            for stop in (0..count).chain((0..count).rev()) {
                let before = match stop.checked_sub(1) {
                    Some(last) => shifts.at(last).into(),
                    None => usize::from(shifts.at(count - 1)).saturating_sub(self.blanks),
                };
                let old = usize::from(shifts.at(stop));
                let wanted = self.pattern.at(stops.at(stop));
                let least = old.max(before).max(next(shifts, stop).saturating_sub(slack(stop)));
                let most = if stop == 0 { most_turn } else { (most_turn + self.blanks).min(stop + most_turn) };
                let Some(shift) = (least..=most).find(|&shift| wanted == ANY || tile(stop, shift) == Some(wanted))
                else {
                    return false;
                };
                is_settled &= shift == old;
                shifts.put(stop, shift as u16);
            }
        }
        for (stop, &cell) in stops.iter().enumerate() {
            let shift = usize::from(shifts.at(stop));
            goal.put(cell, tile(stop, shift).filter(|_| next(shifts, stop) == shift).unwrap_or(BLANK));
        }
        true
    }
}
