//! A group's order after one of its tiles has passed some of the others, by one look-up.

use crate::base::slices::{Access, split};
use crate::enumerate::rank::{MAX_TILES, factorial, passing, unrank_order};

/// A row of orders for each two *ranks*: how many of the group's tiles stand on the mover's place or a higher one,
/// before its move and after. Counted from that end, the orders of a smaller group are the first of a larger one's.
#[derive(Clone, Copy)]
pub(super) struct Overtaking<'a> {
    rows: &'a [u16],
    orders: usize,
}

#[inline(always)]
fn row(before: usize, after: usize) -> usize {
    before * MAX_TILES + after
}

impl<'a> Overtaking<'a> {
    /// The memory for groups of up to `size` tiles.
    pub(super) fn len(size: usize) -> usize {
        (row(size, size) + 1) * usize::from(factorial(size))
    }

    pub(super) fn new(memory: &'a mut [u16], size: usize) -> Self {
        let orders = usize::from(factorial(size));
        for order in 0..orders {
            let (mut places, mut by_rank) = ([0; MAX_TILES], [0; MAX_TILES + 1]);
            unrank_order(order as u16, split(&mut places, size).0);
            (0..size as u8).zip(places).for_each(|(tile, place)| by_rank.put(size - usize::from(place), tile));
            for before in 1..=size {
                let gain = |rank: usize| passing(size as u8, by_rank.at(before), by_rank.at(rank));
                let mut moved = (1..before).map(gain).fold(order as u16, u16::wrapping_add);
                for after in 1..=size {
                    if after > before {
                        moved = moved.wrapping_sub(gain(after));
                    }
                    memory.put(row(before, after) * orders + order, moved);
                    if after < before {
                        moved = moved.wrapping_sub(gain(after));
                    }
                }
            }
        }
        Self { rows: memory, orders }
    }

    #[inline(always)]
    pub(super) fn after(&self, order: u16, (before, after): (u32, u32)) -> u16 {
        self.rows.at(row(before as usize, after as usize) * self.orders + usize::from(order))
    }
}
