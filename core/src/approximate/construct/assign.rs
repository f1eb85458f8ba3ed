//! Gives identical tiles homes that they can reach, and that are near.

use super::board::VACANT;
use super::{Constructor, NONE, rotate};
use crate::approximate::twins::restore_parity;
use crate::base::slices::Access;
use crate::puzzle::grid::{BLANK, Cell, Label};
use crate::puzzle::solvability::rectangle::is_rectangle;
use crate::puzzle::solvability::{Class, Freedom, Rooms, rotation, unwind};
use crate::puzzle::sort_cells;

/// The cells round a home in which twins of its tile are sought.
const TWIN_REACH: usize = 256;

/// Finding the classes and pairing their tiles takes four heapsorts.
const NODES_PER_CLASSIFIED_CELL: usize = 32;

impl Constructor<'_> {
    /// Deals the homes again, so that the board stays solvable when identical tiles are told apart by them.
    pub(super) fn assign_identical_tiles(&mut self) {
        if !is_rectangle(&self.puzzle) {
            return self.assign_by_classes();
        }
        let label = |home: Cell| self.puzzle.goal().at(home);
        let homes = self.puzzle.tile_homes();
        let mut pairs = homes.iter().zip(homes.iter().skip(1));
        if let Some((&one, &other)) = pairs.find(|&(&one, &other)| label(one) == label(other)) {
            restore_parity(&self.puzzle, self.board.tiles, [one, other], self.board.places);
        }
        self.finder.charge(homes.len() / 2);
    }

    fn assign_by_classes(&mut self) {
        let goal = self.puzzle.goal();
        // Nothing but the board's tiles is in use yet, so the other slices serve as scratch.
        let Self { puzzle, board, wanted: labels, rooms: here, carry, region, finder, scratch, .. } = self;
        for (label, &home) in labels.iter_mut().zip(board.tiles.iter()) {
            *label = goal.at(home);
        }
        let there = &mut *carry.route;
        let goal_cells = region.as_scratch();
        let is_blank = |cell| labels.at(cell) == BLANK;
        Rooms::new(puzzle, scratch).all_classes(&is_blank, board.places, goal_cells, |mut class| {
            let here = labels_of(class.board, labels, here);
            let there = labels_of(class.goal, goal, there);
            pair_up(&mut class, here, there);
            for (&cell, &home) in class.board.iter().zip(class.goal.iter()) {
                board.tiles.put(cell, home);
            }
            true
        });
        finder.charge(NODES_PER_CLASSIFIED_CELL * goal.len());
    }

    /// Lets the nearest live twin of the tile that `cell` wants take its part, unless that twin is `spared`.
    ///
    /// A third twin changes parts with them, which keeps the parity. Any three live tiles must be able to.
    pub(super) fn prefer_near_twin(&mut self, cell: Cell, spared: Cell) {
        let goal = self.puzzle.goal();
        let tile = self.wanted.at(cell);
        let mut twins = [NONE; 2];
        let mut visited = 0;
        let is_end = |other: Cell| {
            let twin = self.board.tiles.at(other);
            if twin != VACANT && twin != spared && goal.at(twin) == goal.at(tile) && (twin != tile || twins[0] == NONE)
            {
                twins[usize::from(twins[0] != NONE)] = twin;
            }
            visited += 1;
            twins[0] == tile || twins[1] != NONE || visited > TWIN_REACH
        };
        self.finder.search(cell, None, |_, next| self.region.is_live(next), is_end);
        for (one, other) in [(tile, twins[0]), (twins[0], twins[1])].into_iter().filter(|_| twins[1] != NONE) {
            self.board.tiles.exchange(self.board.places.at(one), self.board.places.at(other));
            self.board.places.exchange(one, other);
        }
    }
}

fn labels_of<'a>(cells: &[Cell], labels: &[Label], buffer: &'a mut [Label]) -> &'a [Label] {
    for (label, &cell) in buffer.iter_mut().zip(cells) {
        *label = labels.at(cell);
    }
    buffer.span(0..cells.len())
}

/// Reorders a class's cells, within its freedom, so that the labels `here` and `there` on them agree.
fn pair_up(class: &mut Class, here: &[Label], there: &[Label]) {
    let order = class.spare.span_mut(0..here.len());
    match class.freedom {
        Freedom::None => {}
        Freedom::Rotations => {
            let (first, second) = rotation(here, there).unwrap_or_default();
            rotate(class.board, first);
            rotate(class.goal, second);
        }
        Freedom::Even | Freedom::All => {
            sort_cells(here, order);
            let twin = (1..here.len()).find(|&index| here.at(order.at(index)) == here.at(order.at(index - 1)));
            let mut odd = unwind(order, |first, second| class.board.exchange(first, second));
            sort_cells(there, order);
            odd ^= unwind(order, |first, second| class.goal.exchange(first, second));
            if let Some(twin) = twin.filter(|_| odd && class.freedom == Freedom::Even) {
                class.goal.exchange(twin - 1, twin);
            }
        }
    }
}
