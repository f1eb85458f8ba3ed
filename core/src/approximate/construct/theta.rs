//! Sorts the last cycle of a block that has no 2×2 square, with the help of the first ear.
//!
//! The blank rests at the ear's entry, and the cycle's other cells are *places* 0, 1, 2 and so on, counted the shorter
//! way towards the ear's exit. A fixed series of loops of the blank exchanges the tiles in places 0 and 2, and also
//! the ear's last two. The tiles are odd in number, so steps of two visit them all and such exchanges can sort them.
//! A solvable board needs an even number, which leaves the ear as it was.

use super::Constructor;
use super::region::{Ear, Region};
use crate::base::slices::Access;
use crate::puzzle::grid::Cell;
use crate::puzzle::solution::Solution;

/// A walk of the blank from the ear's entry back to it.
#[derive(Clone, Copy)]
enum Loop {
    /// Round the cycle: each tile goes down a place.
    Down,
    Up,
    /// To the exit and back through the ear: the tile in place 0 goes into the ear, and the ear's last comes out.
    In,
    Out,
}
use Loop::{Down, In, Out, Up};

const EXCHANGE: &[Loop] = &[Down, In, Up, In, Down, Out, Out, Up];
/// For an ear whose exit is place 0.
const EXCHANGE_AT_EXIT: &[Loop] = &[In, Down, Down, In, Up, Up, Out, Down, Down, Out, Up, Up];

/// The region's seed and first ear.
struct Theta<'r, 'a> {
    region: &'r Region<'a>,
    ear: Ear,
    /// Whether the places run against the ranks.
    backwards: bool,
    exit_place: usize,
}

impl<'r, 'a> Theta<'r, 'a> {
    fn new(region: &'r Region<'a>, ear: Ear) -> Self {
        let entry = region.rank(ear.entry);
        let exit = region.rank(ear.exit);
        let gap = entry.abs_diff(exit);
        let backwards = (exit < entry) == (2 * gap <= region.seed);
        Self { region, ear, backwards, exit_place: gap.min(region.seed - gap) - 1 }
    }

    fn places(&self) -> usize {
        self.region.seed - 1
    }

    fn cell(&self, place: usize) -> Cell {
        let rank = self.region.rank(self.ear.entry) + if self.backwards { self.places() - place } else { place + 1 };
        self.region.cell(rank.checked_sub(self.region.seed).unwrap_or(rank))
    }

    /// The cells of a loop, but for its end at the entry.
    fn cells(&self, walk: Loop) -> impl Iterator<Item = Cell> {
        let (places, ear) = match walk {
            Down | Up => (self.places(), 0),
            In | Out => (self.exit_place + 1, self.ear.end - self.ear.start),
        };
        (0..places + ear).map(move |step| {
            let step = if matches!(walk, Down | In) { step } else { places + ear - 1 - step };
            if step < places { self.cell(step) } else { self.region.cell(self.ear.end - 1 - (step - places)) }
        })
    }
}

impl Constructor<'_> {
    /// Notes in the scratch, for each tile of the cycle, how many steps of two lead to its place.
    pub(super) fn number_cycle(&mut self) {
        let theta = Theta::new(&self.region, self.region.ear(self.region.seed, &self.finder));
        for place in 0..theta.places() {
            let steps = (place + (place & 1) * theta.places()) / 2;
            self.scratch.put(self.wanted.at(theta.cell(place)), steps as u16);
        }
    }

    /// One step of a gnome sort, with the cycle turned down by twice `index`. Returns the next index, if any.
    pub(super) fn sort_cycle(&mut self, index: usize, solution: &mut Solution) -> Option<usize> {
        let theta = Theta::new(&self.region, self.region.ear(self.region.seed, &self.finder));
        let number = |place| self.scratch.at(self.board.tiles.at(theta.cell(place)));
        let is_last = index + 1 == theta.places();
        let (exchange, turn, next): (&[Loop], &[Loop], _) = if is_last || number(0) <= number(2) {
            (&[], &[Down, Down], index + 1)
        } else {
            let exchange = if theta.exit_place == 0 { EXCHANGE_AT_EXIT } else { EXCHANGE };
            if index == 0 { (exchange, &[], 0) } else { (exchange, &[Up, Up], index - 1) }
        };
        for &walk in exchange.iter().chain(turn) {
            self.board.pull_all(theta.cells(walk).chain([theta.ear.entry]), solution);
        }
        (!is_last).then_some(next)
    }
}
