//! Finds a group's whole distance, of which a table holds one bit: it is the number of steps downhill to the goal,
//! where no neighbour is lower.

use super::{Bits, Board, Lookup, Position, slide};
use crate::base::slices::Access;
use crate::enumerate::places::{NOWHERE, Place};
use crate::enumerate::rank::{MAX_TILES, rank_order};
use crate::table::single::body::Group;
use bytemuck::Zeroable;

/// Damaged bits can make a walk go round for ever.
const MOST_STEPS: u32 = u16::MAX as u32;

/// One group on its way down.
struct Walk<S> {
    group: Group,
    board: Board,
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
    /// The position of group `number`, on a board whose groups are numbered from `first`.
    #[inline(never)]
    pub(super) fn locate<S: Bits>(&self, number: u8, first: u8, board: &Board, blank: Place) -> Position {
        let (group, mut goal) = (self.groups.at(number), S::zeroed());
        let (stands, homes) = ([0; MAX_TILES], [0; MAX_TILES]);
        let mut walk = Walk { group, board: *board, set: S::zeroed(), order: 0, blank, distance: 0, stands, homes };
        for (place, (tile, owner)) in (0..).zip(board.iter().zip(self.tiles)) {
            if tile.group == first + number {
                walk.set = walk.set ^ S::only(place);
                walk.stands.put(tile.number, place);
            }
            if owner.group == number {
                goal = goal ^ S::only(place);
                walk.homes.put(owner.number, place);
            }
        }
        walk.order = rank_order(walk.stands.span(MAX_TILES - usize::from(group.size)..MAX_TILES));
        walk.distance =
            self.places.parity((walk.set ^ goal).into()) | self.bit(&group, walk.set, walk.order, blank) << 1;
        let mut position = Position { group, set: walk.set.into(), order: walk.order, ..Position::zeroed() };
        // Most steps downhill take a tile towards its home, so those are tried first.
        while position.distance < MOST_STEPS && (self.step_down(&mut walk, true) || self.step_down(&mut walk, false)) {
            position.distance += 1;
        }
        position
    }

    /// Makes a move that lowers the distance, among those that are `homeward` or those that are not.
    #[inline(never)]
    fn step_down<S: Bits>(&self, walk: &mut Walk<S>, homeward: bool) -> bool {
        let row = self.row(&walk.group, walk.set, walk.blank);
        for tile in MAX_TILES - usize::from(walk.group.size)..MAX_TILES {
            let source = walk.stands.at(tile);
            let towards = self.places.towards(source, walk.homes.at(tile));
            for (direction, target) in self.places.neighbours(source).into_iter().enumerate() {
                let is_free = target != NOWHERE && walk.set & S::only(target) == S::zeroed();
                if (towards >> direction & 1 != 0) == homeward
                    && is_free
                    && self.row(&walk.group, walk.set, target) == row
                {
                    let (set, order) = slide(walk.set, walk.order, &walk.board, source, target);
                    if !self.is_further(&walk.group, set, order, source, walk.distance) {
                        walk.board.exchange(source, target);
                        walk.stands.put(tile, target);
                        (walk.set, walk.order, walk.blank, walk.distance) =
                            (set, order, source, walk.distance.wrapping_sub(1));
                        return true;
                    }
                }
            }
        }
        false
    }
}
