//! A group's order after one of its tiles has passed some of the others, by one look-up.

use crate::base::slices::{Access, split};
use crate::enumerate::rank::{MAX_TILES, factorial, passing, unrank_order};
use core::hint::select_unpredictable;

/// For each order, the next one by two *ranks*: how many of the group's tiles stand on the mover's place or a higher one,
/// before its move and after. Counted from that end, the orders of a smaller group are the first of a larger one's.
#[derive(Clone, Copy)]
pub(super) struct Overtaking<'a> {
    /// It starts with each order itself. Most moves pass no tile of their group, and then read only those few bytes.
    orders: &'a [u16],
    order_count: u32,
}

impl<'a> Overtaking<'a> {
    /// The memory for groups of up to `size` tiles.
    pub(super) fn len(size: usize) -> usize {
        Self::passing_index(factorial(size).into(), factorial(size), (1, 1)) as usize
    }

    pub(super) fn new(memory: &'a mut [u16], size: usize) -> Self {
        let order_count = factorial(size).into();
        for order in 0..factorial(size) {
            memory.put(order, order);
            let at =
                |before: usize, after: usize| Self::passing_index(order_count, order, (before as u32, after as u32));
            let (mut places, mut by_rank) = ([0; MAX_TILES], [0; MAX_TILES + 1]);
            unrank_order(order, split(&mut places, size).0);
            (0..size as u8).zip(places).for_each(|(tile, place)| by_rank.put(size - usize::from(place), tile));
            for before in 1..=size {
                let gain = |rank: usize| passing(size as u8, by_rank.at(before), by_rank.at(rank));
                // The tile goes to the highest place first, and then falls back past one tile after another.
                let mut moved = (1..before).map(gain).fold(order, u16::wrapping_add);
                memory.put(at(before, 1), moved);
                for (after, passed) in (2..).zip((1..=size).filter(|&rank| rank != before)) {
                    moved = moved.wrapping_sub(gain(passed));
                    memory.put(at(before, after), moved);
                }
            }
        }
        Self { orders: memory, order_count }
    }

    /// Ranks count from 1.
    #[inline(always)]
    pub(super) fn index(&self, order: u16, ranks: (u32, u32)) -> u32 {
        select_unpredictable(ranks.0 == ranks.1, order.into(), Self::passing_index(self.order_count, order, ranks))
    }

    #[inline(always)]
    fn passing_index(order_count: u32, order: u16, (before, after): (u32, u32)) -> u32 {
        order_count + (u32::from(order) * MAX_TILES as u32 + before) * MAX_TILES as u32 + after
    }

    /// The index may be any, since a damaged automaton can allow a move that moves nothing.
    #[inline(always)]
    pub(super) fn order_at(&self, index: u32) -> u16 {
        self.orders.get(index as usize).copied().unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::enumerate::rank::rank_order;

    #[test]
    fn every_move_of_every_smaller_group_gives_the_order_of_its_places() {
        let mut memory = vec![u16::MAX; Overtaking::len(MAX_TILES)];
        let overtaking = Overtaking::new(&mut memory, MAX_TILES);
        for size in 1..=MAX_TILES {
            for order in (0..factorial(size)).step_by(if size > 6 { 37 } else { 1 }) {
                let mut places = vec![0; size];
                unrank_order(order, &mut places);
                // The tiles stand on the odd places, and one of them goes to an even one.
                places.iter_mut().for_each(|place| *place = 2 * *place + 1);
                for (tile, to) in (0..size).flat_map(|tile| (0..=size as u8).map(move |gap| (tile, 2 * gap))) {
                    let mut moved = places.clone();
                    moved[tile] = to;
                    let rank = |places: &[u8]| places.iter().filter(|&&place| place >= places[tile]).count() as u32;
                    assert_eq!(
                        overtaking.order_at(overtaking.index(order, (rank(&places), rank(&moved)))),
                        rank_order(&moved)
                    );
                }
            }
        }
    }
}
