//! The ways to share a room's free blanks between its *patches*, the connected sets of free cells.
//!
//! Blanks move within a patch without touching a named cell, so only their number in each matters.

use crate::base::slices::Access;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{ANY, Cell, Direction, Label};

const UNSEEN: u16 = 0;
const TILE: u16 = 1;
const BLANK: u16 = 2;

pub(super) struct Patches<'a> {
    /// The room's free cells, patch by patch.
    order: &'a mut [Cell],
    sizes: &'a mut [u16],
    blanks: &'a mut [u16],
    /// By cell.
    marks: &'a mut [u16],
    count: usize,
}

impl<'a> Patches<'a> {
    /// Each slice has an item for every cell.
    pub(super) fn new(
        order: &'a mut [Cell],
        sizes: &'a mut [u16],
        blanks: &'a mut [u16],
        marks: &'a mut [u16],
    ) -> Self {
        marks.fill(UNSEEN);
        Self { order, sizes, blanks, marks, count: 0 }
    }

    /// Finds a room's patches, and takes the first way to share out `blanks`, which fit.
    pub(super) fn find(&mut self, shape: &Puzzle, pattern: &[Label], room: &[Cell], blanks: usize) {
        self.count = 0;
        let mut end = 0usize;
        // The first way leaves the blanks near where the board has one, if that is a free cell.
        let seeds = room.iter().filter(|&&cell| shape.goal().at(cell) == crate::BLANK).chain(room);
        for &seed in seeds {
            let start = end;
            let mut done = end;
            let mut fresh = [Some(seed), None, None, None];
            loop {
                for cell in fresh.into_iter().flatten() {
                    if pattern.at(cell) == ANY && self.marks.at(cell) == UNSEEN {
                        self.marks.put(cell, TILE);
                        self.order.put(end, cell);
                        end += 1;
                    }
                }
                if done == end {
                    break;
                }
                fresh = Direction::ALL.map(|direction| shape.neighbour(self.order.at(done), direction));
                done += 1;
            }
            if end > start {
                self.sizes.put(self.count, (end - start) as u16);
                self.count += 1;
            }
        }
        self.pour(blanks as u16, self.count);
    }

    pub(super) fn has_blank(&self, cell: Cell) -> bool {
        self.marks.at(cell) == BLANK
    }

    /// Goes on to the next way, if there is one.
    pub(super) fn advance(&mut self) -> bool {
        let mut earlier = 0;
        for patch in 0..self.count {
            let blanks = self.blanks.at(patch);
            if earlier > 0 && blanks < self.sizes.at(patch) {
                self.blanks.put(patch, blanks + 1);
                self.pour(earlier - 1, patch);
                return true;
            }
            earlier += blanks;
        }
        false
    }

    /// Shares `blanks` between the first `patches`, as early as they fit, and marks the cells of all.
    fn pour(&mut self, mut blanks: u16, patches: usize) {
        let mut cells = self.order.iter();
        for patch in 0..self.count {
            let size = self.sizes.at(patch);
            if patch < patches {
                self.blanks.put(patch, blanks.min(size));
                blanks -= blanks.min(size);
            }
            for (place, &cell) in (0..size).zip(&mut cells) {
                self.marks.put(cell, if place < self.blanks.at(patch) { BLANK } else { TILE });
            }
        }
    }
}
