//! Finds a group's whole distance, of which a table holds one bit: it is the number of steps downhill to the goal,
//! where no neighbour is lower.

use super::{Board, Lookup, Position, reorder, sets, slide};
use crate::base::slices::Access;
use crate::enumerate::places::{NOWHERE, Place, only};
use crate::enumerate::rank::{MAX_TILES, rank_order};
use crate::table::single::body::Group;
use bytemuck::Zeroable;

/// Damaged bits can make a walk go round for ever.
const MOST_STEPS: u32 = u16::MAX as u32;

/// A place for each of a group's tiles.
type Stands = [Place; MAX_TILES];

impl Lookup<'_> {
    /// A group's position with its distance modulo 4, and where its tiles stand and belong.
    fn survey(&self, number: u8, group: &Group, board: &Board, blank: Place) -> (Position, Stands, Stands) {
        let (mut position, mut goal) = (Position::zeroed(), 0);
        let (mut stands, mut homes) = ([0; MAX_TILES], [0; MAX_TILES]);
        for (place, (tile, owner)) in (0..).zip(board.iter().zip(self.tiles)) {
            if tile.group == number {
                position.set |= only(place);
                stands.put(tile.number, place);
            }
            if owner.group == number {
                goal |= only(place);
                homes.put(owner.number, place);
            }
        }
        position.order = rank_order(stands.span(0..group.size.into()));
        position.distance = self.places.parity(position.set ^ goal) | self.bit(group, position, blank) << 1;
        (position, stands, homes)
    }

    /// One group's position, with its whole distance.
    #[inline(never)]
    pub(super) fn locate(&self, number: u8, board: &Board, mut blank: Place) -> Position {
        let group = self.groups.at(number);
        let (start, mut stands, homes) = self.survey(number, &group, board, blank);
        let (mut board, mut here, mut steps) = (*board, start, 0);
        while steps < MOST_STEPS {
            let row = self.row(&group, here.set, blank);
            // Most steps downhill take a tile towards its home, so those are tried first.
            let step = [true, false].into_iter().find_map(|homeward| {
                (0..usize::from(group.size)).find_map(|tile| {
                    let source = stands.at(tile);
                    let towards = self.places.towards(source, homes.at(tile));
                    let targets = (0..4).zip(self.places.neighbours(source));
                    let mut targets = targets.filter(|&(direction, target)| {
                        (towards >> direction & 1 != 0) == homeward && target != NOWHERE && here.set & only(target) == 0
                    });
                    targets.find_map(|(_, target)| {
                        let next = (self.row(&group, here.set, target) == row).then(|| Position {
                            set: here.set ^ sets::pair(source, target),
                            order: reorder(here.order, &board, source, target),
                            ..here
                        })?;
                        (!self.is_further(&group, next, source)).then_some((tile, target, next))
                    })
                })
            });
            let Some((tile, target, next)) = step else { break };
            blank = stands.at(tile);
            slide(&mut board, blank, target);
            stands.put(tile, target);
            (here, steps) = (Position { distance: here.distance.wrapping_sub(1), ..next }, steps + 1);
        }
        Position { distance: steps, ..start }
    }

    /// The same for a group of all the tiles beside one blank. Its steps are real moves, so the walk is a shortest
    /// solution. As many of the blank's places as fit are left in `trail`.
    #[inline(never)]
    pub(super) fn locate_all(&self, board: &Board, mut blank: Place, trail: &mut [Place]) -> Position {
        let group = self.groups.at(0usize);
        let start = self.survey(0, &group, board, blank).0;
        // The blank's place decides the set, and so the row.
        let mut rows = [0; (MAX_TILES + 1).next_power_of_two()];
        for (place, row) in (0..group.size + 1).zip(&mut rows) {
            *row = self.row(&group, self.places.all ^ only(place), place);
        }
        let (mut board, mut order, mut last, mut steps) = (*board, start.order, NOWHERE, 0);
        loop {
            if let Some(slot) = trail.get_mut(steps as usize) {
                *slot = blank;
            }
            let lower = start.distance.wrapping_sub(steps + 1) >> 1 & 1;
            let mut sources = self.places.neighbours(blank).into_iter().filter(|&next| next != NOWHERE && next != last);
            let step = sources.find_map(|source| {
                let order = reorder(order, &board, source, blank);
                let entry = group.entry(rows[usize::from(source) % rows.len()], order);
                (self.read(entry) == lower).then_some((source, order))
            });
            let Some((source, next)) = step.filter(|_| steps < MOST_STEPS) else {
                return Position { distance: steps, ..start };
            };
            slide(&mut board, source, blank);
            (last, blank, order, steps) = (blank, source, next, steps + 1);
        }
    }
}
