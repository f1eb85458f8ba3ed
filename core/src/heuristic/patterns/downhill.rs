//! Finds a group's whole distance, of which a table holds one bit: it is the number of steps downhill to the goal,
//! where no neighbour is lower.

use super::{Bits, Lookup, Member, Position, Size, slide};
use crate::base::slices::Access;
use crate::enumerate::places::{NOWHERE, Place};
use crate::enumerate::rank::{MAX_TILES, rank_order};
use crate::table::single::body::Group;
use crate::table::single::entry::is_further;
use bytemuck::Zeroable;

/// Damaged bits can make a walk go round for ever.
const MOST_STEPS: u32 = u16::MAX as u32;

/// One group on its way down.
struct Walk<'a, S> {
    group: Group,
    board: &'a mut [Member],
    set: S,
    order: u16,
    blank: Place,
    /// Modulo 4.
    distance: u32,
    /// Where each tile stands, and where it belongs.
    stands: [Place; MAX_TILES],
    homes: [Place; MAX_TILES],
}

impl Lookup<'_> {
    /// The position of group `number`, on a board whose groups are numbered from `first`, unless the table is damaged.
    /// The board is lost.
    #[inline(never)]
    pub(super) fn locate<Z: Size>(
        &self,
        number: u8,
        first: u8,
        board: &mut [Member],
        blank: Place,
    ) -> Option<Position> {
        let group = self.groups.at(number);
        let mut goal = Z::Set::zeroed();
        let (stands, homes) = ([0; MAX_TILES], [0; MAX_TILES]);
        let mut walk = Walk { group, board, set: Z::Set::zeroed(), order: 0, blank, distance: 0, stands, homes };
        for (place, (tile, owner)) in (0..).zip(walk.board.iter().zip(self.tiles)) {
            if tile.group == first + number {
                walk.set = walk.set ^ Z::Set::only(place);
                walk.stands.put(tile.number, place);
            }
            if owner.group == number {
                goal = goal ^ Z::Set::only(place);
                walk.homes.put(owner.number, place);
            }
        }
        walk.order = rank_order(walk.stands.span(MAX_TILES - usize::from(group.size)..MAX_TILES));
        walk.distance =
            self.places.parity((walk.set ^ goal).into()) | self.bit_at::<Z>(&group, walk.set, walk.order, blank)? << 1;
        let mut position = Position { group, set: walk.set.into(), order: walk.order, ..Position::zeroed() };
        // Most steps downhill take a tile towards its home, so those are tried first.
        while position.distance < MOST_STEPS
            && (self.step_down::<Z>(&mut walk, true) || self.step_down::<Z>(&mut walk, false))
        {
            position.distance += 1;
        }
        (position.distance < MOST_STEPS).then_some(position)
    }

    // Out of line, since a walk is a small part of a search.
    #[inline(never)]
    fn row_at<Z: Size>(&self, group: &Group, set: Z::Set, blank: Place) -> Option<u32> {
        self.row::<Z>(group, set, Z::index(blank))
    }

    #[inline(never)]
    fn bit_at<Z: Size>(&self, group: &Group, set: Z::Set, order: u16, blank: Place) -> Option<u32> {
        self.bit::<Z>(group, set, order, Z::index(blank))
    }

    /// Makes a move that lowers the distance, among those that are `homeward` or those that are not.
    #[inline(never)]
    fn step_down<Z: Size>(&self, walk: &mut Walk<Z::Set>, homeward: bool) -> bool {
        let row = self.row_at::<Z>(&walk.group, walk.set, walk.blank);
        for tile in MAX_TILES - usize::from(walk.group.size)..MAX_TILES {
            let source = walk.stands.at(tile);
            let towards = self.places.towards(source, walk.homes.at(tile));
            for (direction, target) in self.places.neighbours(source).into_iter().enumerate() {
                let is_free = target != NOWHERE && walk.set & Z::Set::only(target) == Z::Set::zeroed();
                if (towards >> direction & 1 != 0) == homeward
                    && is_free
                    && self.row_at::<Z>(&walk.group, walk.set, target) == row
                {
                    let member_on = |place: u32| walk.board.at(place);
                    let (set, order) = slide::<Z>(walk.set, walk.order, Z::index(source), Z::index(target), member_on);
                    if self
                        .bit_at::<Z>(&walk.group, set, order, source)
                        .is_some_and(|bit| !is_further(bit, walk.distance))
                    {
                        walk.board.exchange(source, target);
                        walk.stands.put(tile, target);
                        walk.set = set;
                        walk.order = order;
                        walk.blank = source;
                        walk.distance = walk.distance.wrapping_sub(1);
                        return true;
                    }
                }
            }
        }
        false
    }
}
