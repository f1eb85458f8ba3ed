//! Gives identical tiles homes that they can reach.

use super::{Constructor, rotate};
use crate::base::slices::Access;
use crate::puzzle::grid::{BLANK, Cell, Label};
use crate::puzzle::solvability::{Class, Freedom, Rooms, rotation, unwind};
use crate::puzzle::sort_cells;

impl Constructor<'_> {
    /// Deals the homes again, so that the board stays solvable when identical tiles are told apart by them.
    pub(super) fn assign_identical_tiles(&mut self) {
        let goal = self.puzzle.goal();
        // Nothing but the board's tiles is in use yet, so the other slices serve as scratch.
        let Self { puzzle, board, wanted: labels, rooms: here, carry, region, finder, scratch, .. } = self;
        for (label, &home) in labels.iter_mut().zip(board.tiles.iter()) {
            *label = goal.at(home);
        }
        let (there, goal_cells) = (&mut *carry.route, region.as_scratch());
        let is_blank = |cell| labels.at(cell) == BLANK;
        Rooms::new(puzzle, scratch).all_classes(&is_blank, board.places, goal_cells, |mut class| {
            let (here, there) = (labels_of(class.board, labels, here), labels_of(class.goal, goal, there));
            pair_up(&mut class, here, there);
            for (&cell, &home) in class.board.iter().zip(class.goal.iter()) {
                board.tiles.put(cell, home);
            }
            true
        });
        finder.charge(32 * goal.len());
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
