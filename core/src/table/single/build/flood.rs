//! The breadth-first search that fills a group's bits, a row at a time.
//!
//! Every move flips the parity of the occupied set, and the rows are numbered even sets first. So a level writes only
//! one half of the rows and reads only the other: each row *pulls* from its neighbours, and any rows of a level can be
//! done at once, without atomics.

use super::reorder::{MAX_BLOCKS, Reorder, blocks};
use crate::base::budget::Budget;
use crate::base::cpu::Cpu;
use crate::base::slices::{Access, split};
use crate::enumerate::places::{NOWHERE, Place, Places, Set, members, only};
use crate::enumerate::rank::{MAX_TILES, factorial, unrank_order};
use crate::puzzle::grid::Label;
use crate::table::single::body::{BLOCK_BYTES, Group, record_bytes, row_at};
use bytemuck::{Pod, Zeroable};

/// What the search knows about one row. Levels are stored plus one, so that zero means never.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Row {
    set: Set,
    region: Set,
    /// The last level at which the row was done.
    visited: u16,
    /// The last level at which it gained an entry.
    changed: u16,
    /// Non-zero once every entry is reached.
    full: u32,
}

impl Row {
    pub(super) fn new(set: Set, region: Set) -> Self {
        Self { set, region, ..Self::zeroed() }
    }
}

/// A group's entries at distance zero.
#[derive(Clone, Copy, Default)]
pub(super) struct Goal {
    pub(super) set: Set,
    pub(super) blank: Place,
    /// Identical tiles may stand in any order.
    pub(super) labels: [Label; MAX_TILES],
}

/// What every row of a level reads.
#[derive(Clone, Copy)]
pub(crate) struct Level<'a> {
    pub(super) distance: u16,
    pub(super) group: Group,
    pub(super) goal: Goal,
    pub(super) places: &'a Places,
    pub(super) reorder: Reorder<'a>,
    /// The body, at least as far as the group's index.
    pub(super) index: &'a [u8],
    /// The other half: its first row's number, its rows, and the entries reached in them.
    pub(super) first_source: usize,
    pub(super) sources: &'a [Row],
    pub(super) reached: &'a [u8],
    pub(super) cpu: Cpu,
}

/// Some consecutive rows of the half that a level writes.
#[derive(Default)]
pub(crate) struct Rows<'a> {
    pub(super) rows: &'a mut [Row],
    pub(super) reached: &'a mut [u8],
    pub(super) bits: &'a mut [u8],
}

impl<'a> Rows<'a> {
    pub(super) fn split(self, count: usize, row_bytes: u16) -> (Self, Self) {
        let bytes = count.saturating_mul(row_bytes.into());
        let (rows, reached, bits) = (split(self.rows, count), split(self.reached, bytes), split(self.bits, bytes));
        (
            Self { rows: rows.0, reached: reached.0, bits: bits.0 },
            Self { rows: rows.1, reached: reached.1, bits: bits.1 },
        )
    }
}

impl Level<'_> {
    /// Does rows until the budget is spent, passing over those that this level has done. Returns how many are behind
    /// it, and whether any of them gained an entry.
    pub(super) fn run(&self, targets: Rows, budget: &mut Budget) -> (usize, bool) {
        self.cpu.run(
            #[inline(always)]
            || {
                let (stamp, row_bytes) = (self.distance + 1, usize::from(self.group.row_bytes));
                let mut buffers = Buffers { straight: [0; MAX_BLOCKS * BLOCK_BYTES], crossed: [[0; 4]; MAX_BLOCKS] };
                let (mut done, mut changed) = (0, false);
                for row in targets.rows {
                    if budget.is_spent() {
                        break;
                    }
                    if row.visited != stamp {
                        let bytes = done * row_bytes..(done + 1) * row_bytes;
                        let (reached, bits) = (targets.reached.span_mut(bytes.clone()), targets.bits.span_mut(bytes));
                        budget.spend(self.visit(row, reached, bits, &mut buffers));
                        row.visited = stamp;
                    }
                    budget.spend(usize::from(done % 8 == 0));
                    changed |= row.changed == stamp;
                    done += 1;
                }
                (done, changed)
            },
        )
    }

    /// Adds this level's entries to a row, and returns the work that it took.
    #[inline(always)]
    fn visit(&self, row: &mut Row, reached: &mut [u8], bits: &mut [u8], buffers: &mut Buffers) -> usize {
        let mut work = 0;
        if self.distance < 2 {
            reached.fill(0);
            bits.fill(0);
            work += reached.len() / 32;
        }
        if self.distance == 0 {
            if row.set == self.goal.set && row.region & only(self.goal.blank) != 0 {
                self.seed(reached);
                row.changed = 1;
            }
            return work;
        }
        if row.full != 0 {
            return work;
        }
        let (moves, pulls) = self.pull(row, buffers);
        if pulls > 0 {
            let keep = if self.distance & 2 == 0 { 0 } else { 0xFF };
            let (mut gained, mut all) = (0, 0xFF);
            for ((reached, bit), pulled) in reached.iter_mut().zip(bits).zip(&mut buffers.straight) {
                let new = core::mem::take(pulled) & !*reached;
                *reached |= new;
                *bit |= new & keep;
                (gained, all) = (gained | new, all & *reached);
            }
            if gained != 0 {
                row.changed = self.distance + 1;
            }
            row.full = u32::from(all == 0xFF);
        }
        work + moves + pulls * (1 + reached.len() / 64)
    }

    /// Gathers in `buffers.straight` the orders that are one move from an entry of the last level. Returns the number
    /// of moves, and of those that had something to give.
    #[inline(always)]
    fn pull(&self, row: &Row, buffers: &mut Buffers) -> (usize, usize) {
        let (row_bytes, record_bytes) = (usize::from(self.group.row_bytes), record_bytes(self.places.count()));
        let crossed = buffers.crossed.span_mut(0..blocks(self.group.size.into()));
        let (mut moves, mut pulls, mut any_crossed) = (0, 0, false);
        for (from, source) in members(row.set).enumerate() {
            for target in self.places.neighbours(source) {
                if target == NOWHERE || row.region & only(target) == 0 {
                    continue;
                }
                moves += 1;
                let after = row.set ^ only(source) ^ only(target);
                let number = row_at(self.index, self.group.record(after, record_bytes), source) as usize;
                let number = number.wrapping_sub(self.first_source);
                if self.sources.at(number).changed != self.distance {
                    continue;
                }
                pulls += 1;
                let entries = self.reached.span(number * row_bytes..(number + 1) * row_bytes);
                let to = (after & (only(target) - 1)).count_ones() as usize;
                if from == to {
                    buffers.straight.iter_mut().zip(entries).for_each(|(pulled, entries)| *pulled |= entries);
                } else {
                    self.reorder.gather(from, to, entries, crossed);
                    any_crossed = true;
                }
            }
        }
        if any_crossed {
            for (pulled, orders) in buffers.straight.as_chunks_mut::<BLOCK_BYTES>().0.iter_mut().zip(crossed) {
                let [low, middle, high, _] = core::mem::take(orders);
                *pulled = [pulled[0] | low, pulled[1] | middle, pulled[2] | high];
            }
        }
        (moves, pulls)
    }

    fn seed(&self, reached: &mut [u8]) {
        let labels = self.goal.labels.span(0..self.group.size.into());
        let repeats = (1..labels.len()).any(|tile| labels.span(0..tile).contains(&labels.at(tile)));
        let mut places = [0; MAX_TILES];
        for order in 0..if repeats { factorial(labels.len()) } else { 1 } {
            unrank_order(order, places.span_mut(0..labels.len()));
            if labels.iter().zip(places).all(|(&label, place)| labels.at(place) == label) {
                reached.put(order / 8, reached.at(order / 8) | 1 << (order % 8));
            }
        }
    }
}

/// One row's pulled orders: those of moves that keep the order, and, a word to a block, of moves that pass tiles.
/// Both are zero between rows.
struct Buffers {
    straight: [u8; MAX_BLOCKS * BLOCK_BYTES],
    crossed: [[u8; 4]; MAX_BLOCKS],
}
