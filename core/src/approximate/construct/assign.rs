//! Gives identical tiles homes that they can reach, and that are near.

use super::board::VACANT;
use super::{Constructor, NONE, rotate};
use crate::base::slices::Access;
use crate::puzzle::grid::{BLANK, Cell, Label};
use crate::puzzle::solvability::{Class, Freedom, Rooms, rotation, unwind};
use crate::puzzle::{Puzzle, sort_cells};

/// The cells round a home in which twins of its tile are sought.
const TWIN_REACH: usize = 256;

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

    /// Lets the nearest live twin of the tile that `cell` wants take its part, unless that twin is `spared`.
    ///
    /// A third twin changes parts with them, which keeps the parity. Any three live tiles must be able to.
    pub(super) fn prefer_near_twin(&mut self, cell: Cell, spared: Cell) {
        let (goal, tile) = (self.puzzle.goal(), self.wanted.at(cell));
        let (mut twins, mut visited) = ([NONE; 2], 0);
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

/// Deals identical tiles, and blanks, homes that are near them. On an open grid the board stays solvable when all are
/// told apart by their homes, and only the last blank may move. `places` is scratch memory.
pub(crate) fn nearby(puzzle: &Puzzle, homes: &mut [Cell], places: &mut [Cell]) {
    let (grid, goal) = (puzzle.grid(), puzzle.goal());
    (0..).zip(&*homes).for_each(|(cell, &home)| places.put(home, cell));
    let cost = |cell, home| {
        grid.row(cell).abs_diff(grid.row(home)).pow(2) + grid.column(cell).abs_diff(grid.column(home)).pow(2)
    };
    let (blanks, mut twins) = (puzzle.blank_homes(), None);
    let Some((&hole, others)) = blanks.split_last() else { return };
    let mut rest = puzzle.tile_homes();
    let kinds = core::iter::from_fn(|| {
        let label = goal.at(*rest.first()?);
        let (kind, later) = rest.split_at_checked(rest.iter().take_while(|&&home| goal.at(home) == label).count())?;
        rest = later;
        Some(kind)
    });
    for kind in kinds.chain([others]) {
        // As in Shell's sort, pairs at ever smaller gaps exchange their homes where that shortens the journeys.
        let mut gap = kind.len();
        while gap > 1 {
            gap = gap * if goal.len() < 1 << 14 { 7 } else { 5 } / 8;
            for (&one, &other) in kind.iter().zip(kind.iter().skip(gap)) {
                let (first, second) = (places.at(one), places.at(other));
                if cost(first, other) + cost(second, one) < cost(first, one) + cost(second, other) {
                    places.exchange(one, other);
                }
                twins = Some((one, other));
            }
        }
    }
    (0..).zip(&*places).for_each(|(home, &cell)| homes.put(cell, home));
    if let Some((one, other)) = twins.filter(|_| !puzzle.has_walls()) {
        let (first, second, is_far) =
            (places.at(one), places.at(other), grid.colour(places.at(hole)) != grid.colour(hole));
        if unwind(places, |_, _| {}) != is_far {
            homes.exchange(first, second);
        }
    }
}
