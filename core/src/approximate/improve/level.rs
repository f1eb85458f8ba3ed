//! The boards at one depth of a beam, and the two loops where the time goes: scoring their moves, and making the
//! next level's boards. Both avoid branches that depend on a board, which no processor can predict.

use super::beam::Shape;
use super::ranking::{Page, Ranking};
use crate::base::arena::Arena;
use crate::base::slices::Access;
use crate::puzzle::grid::Direction;
use bytemuck::{Pod, Zeroable};
use core::hint::select_unpredictable;
use core::ops::Range;

/// The key of a slot that has no move. No key is higher.
pub(super) const CLOSED: u16 = 0x7FFF;
/// The score that each level's best board is given: more than one move can take off.
const BASE: u16 = 0x2800;
/// Higher scores are cut to this, which leaves room for what one move can add.
const CEILING: u16 = 0x5000;
/// The holes whose slots share a word.
pub(super) const GROUP: usize = 16;
/// The holes that one step handles.
pub(super) const BATCH: usize = 4 * GROUP;

/// The sums of distances that crowds tell apart. A level's sums all have one parity.
pub(super) const BANDS: usize = 16;

/// The keys of a group's slots. A key is the score after the slot's move, plus a penalty for crowding.
pub(super) type Keys = [[u16; 4]; GROUP];

/// A blank of a board, with what is known of that board.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Hole {
    hash: u32,
    score: u16,
    /// The sum of the tiles' distances: a lower bound on the moves left, and zero only at the aim.
    bound: u16,
    cell: u8,
    /// A bit for each direction in which the blank may go.
    ways: u8,
    /// What its keys have added for crowding. It is set when the hole is scored.
    penalty: u16,
}

impl Hole {
    /// The two crowds that it counts in: one for each band of distances, then one for each cell.
    #[inline(always)]
    fn crowds(&self) -> [usize; 2] {
        [usize::from(self.bound / 2) % BANDS, BANDS + usize::from(self.cell)]
    }
}

pub(super) struct Level<'m> {
    shape: Shape,
    /// Each board is its tiles, then a *none* for missing neighbours to point at.
    boards: &'m mut [u8],
    holes: &'m mut [Hole],
}

impl<'m> Level<'m> {
    pub(super) fn layout(arena: &mut Arena<'m>, shape: Shape) -> Self {
        let boards = arena.take((shape.width - 1) * (shape.cells + 1) + size_of::<Page>());
        Self { shape, boards, holes: arena.take(shape.width << shape.shift()) }
    }

    /// Makes the ranking's origin the first board.
    pub(super) fn begin(&mut self, ranking: &Ranking, blanks: &[u8], bound: u16) {
        self.boards.iter_mut().zip(&*ranking.sites).for_each(|(tile, site)| *tile = site.origin);
        self.boards.put(self.shape.cells, ranking.none());
        let first = Hole { hash: 1, score: BASE, bound, ..Hole::zeroed() };
        self.fill_holes(ranking, 0, first, blanks.iter().copied());
    }

    /// Gives a board a hole like `model` for each of its blanks' cells, and holes without ways after them.
    fn fill_holes(&mut self, ranking: &Ranking, board: usize, model: Hole, mut cells: impl Iterator<Item = u8>) {
        let (shift, start) = (self.shape.shift(), board * (self.shape.cells + 1));
        for hole in self.holes.span_mut(board << shift..(board + 1) << shift) {
            *hole = Hole { ways: 0, ..model };
            let Some(cell) = cells.next() else { continue };
            hole.cell = cell;
            for (way, source) in ranking.sites.at(cell).beside.into_iter().enumerate() {
                hole.ways |= u8::from(self.boards.at(start + usize::from(source)) != ranking.none()) << way;
            }
        }
    }

    #[inline(always)]
    fn board(&self, hole: usize) -> Option<&Page> {
        self.boards.get((hole >> self.shape.shift()) * (self.shape.cells + 1)..)?.first_chunk()
    }

    /// Fills `keys` for a batch of holes, and returns the number of moves scored. A move after which more than
    /// `slack` others are needed is closed.
    #[inline(never)]
    pub(super) fn score(
        &mut self,
        ranking: &Ranking,
        batch: Range<usize>,
        penalties: &[u8],
        slack: usize,
        keys: &mut [[u16; 4]],
    ) -> usize {
        keys.fill([CLOSED; 4]);
        // Dealt round four words, a nibble each, the ways turn into a word for each direction with a bit for each hole.
        let mut dealt = [0u64; 4];
        for (index, hole) in self.holes.span_mut(batch.clone()).iter_mut().enumerate().take(BATCH) {
            hole.penalty = hole.crowds().iter().map(|&crowd| u16::from(penalties.at(crowd))).sum();
            dealt[index % 4] |= u64::from(hole.ways) << (index & !3);
        }
        let (holes, mut moves) = (self.holes.span(batch.clone()), 0);
        macro_rules! score {
            ($($way:ident)*) => {$(
                let way = Direction::$way;
                let legal = dealt.iter().rev().fold(0, |legal, word| legal << 1 | word >> way as u8 & 0x1111_1111_1111_1111);
                moves += legal.count_ones() as usize;
                let mut in_line = 0;
                for index in bits(legal) {
                    let (Some(hole), Some(keys)) = (holes.get(index), keys.get_mut(index)) else { break };
                    let Some(board) = self.board(batch.start + index) else { break };
                    let Some(change) = ranking.change(board, hole.cell, way) else { break };
                    let is_hopeful = i32::from(hole.bound) + change.bound <= slack as i32;
                    let key = i32::from(hole.score) + i32::from(hole.penalty) + change.score;
                    keys[way as usize] = select_unpredictable(is_hopeful, key as u16, CLOSED);
                    in_line |= u64::from(change.is_in_line & is_hopeful) << index;
                }
                for index in bits(in_line) {
                    let (Some(hole), Some(keys)) = (holes.get(index), keys.get_mut(index)) else { break };
                    let Some(board) = self.board(batch.start + index) else { break };
                    let Some(change) = ranking.conflicts(board, hole.cell, way) else { break };
                    keys[way as usize] = keys[way as usize].wrapping_add(change as u16);
                }
            )*};
        }
        score!(Up Left Right Down);
        moves
    }
}

/// The making of a level.
pub(super) struct Making<'b> {
    pub(super) ranking: &'b Ranking<'b>,
    pub(super) seen: &'b mut [u32],
    pub(super) crowds: &'b mut [u32],
    /// The lowest key of the old level.
    pub(super) lowest: u16,
    /// The boards made so far, and one of them that is the aim.
    pub(super) count: usize,
    pub(super) arrival: Option<usize>,
}

impl Making<'_> {
    /// Adds to `new` the boards of the `chosen` slots of one of `old`'s groups, unless they were seen before or
    /// there is no room. Returns the slots that it kept; `None` is only the cheapest way to check an index.
    #[inline(never)]
    pub(super) fn make(&mut self, old: &Level, new: &mut Level, group: usize, chosen: u64, keys: &Keys) -> Option<u64> {
        let (ranking, shape, shift) = (self.ranking, old.shape, old.shape.shift());
        let sites = &*ranking.sites;
        // Hashes come first, in a loop of their own, so that their cache misses overlap.
        let (mut kept, mut hashes) = (0, [0; 4 * GROUP]);
        for slot in bits(chosen) {
            let index = group * GROUP + slot / 4;
            let hole = old.holes.get(index)?;
            let target = sites.get(usize::from(hole.cell))?;
            let source = usize::from(target.beside[slot % 4]);
            let tile = sites.get(usize::from(old.board(index)?[source]))?;
            let shift = target.key.wrapping_sub(sites.get(source)?.key);
            let hash = hole.hash.wrapping_add((tile.key.rotate_left(16) | 1).wrapping_mul(shift));
            let place = (u64::from(hash) * self.seen.len() as u64) >> 32;
            kept |= u64::from(core::mem::replace(self.seen.get_mut(place as usize)?, hash) != hash) << slot;
            hashes[slot % (4 * GROUP)] = hash;
        }
        let mut count = self.count;
        for slot in bits(kept) {
            if count == shape.width {
                kept &= (1 << slot) - 1;
                break;
            }
            let index = group * GROUP + slot / 4;
            let (parent, original) = (old.holes.get(index)?, old.board(index)?);
            let (target, source) = (parent.cell, sites.get(usize::from(parent.cell))?.beside[slot % 4]);
            let tile = original[usize::from(source)];
            let board = new.boards.get_mut(count * (shape.cells + 1)..)?.first_chunk_mut()?;
            duplicate(original, board, shape.cells + 1);
            (board[usize::from(source)], board[usize::from(target)]) = (ranking.none(), tile);
            let score = keys[slot / 4 % GROUP][slot % 4] - self.lowest + BASE;
            let hole = Hole {
                hash: hashes[slot % (4 * GROUP)],
                score: score.min(CEILING) - parent.penalty,
                bound: parent.bound + ranking.distance(tile, target) - ranking.distance(tile, source),
                cell: source,
                ways: sites.get(usize::from(source))?.ways & !(8 >> (slot % 4)),
                penalty: 0,
            };
            if shift == 0 {
                *new.holes.get_mut(count)? = hole;
            } else {
                let first = index >> shift << shift;
                let cells = old.holes.get(first..first + shape.blanks)?.iter().map(|other| other.cell);
                new.fill_holes(ranking, count, hole, cells.map(|cell| if cell == target { source } else { cell }));
                new.holes.get_mut((count << shift) + index - first)?.ways &= hole.ways;
            }
            for crowd in hole.crowds() {
                *self.crowds.get_mut(crowd)? += 1;
            }
            if hole.bound == 0 {
                self.arrival = Some(count);
            }
            count += 1;
        }
        self.count = count;
        Some(kept)
    }
}

/// Copies at least `length` bytes, in pieces of a fixed size. What is too much lands where no board is yet.
#[inline(always)]
fn duplicate(original: &Page, copy: &mut Page, length: usize) {
    let (original, copy) = (original.as_chunks::<32>().0, copy.as_chunks_mut::<32>().0);
    if let ([first, second, rest @ ..], [one, two, others @ ..]) = (original, copy) {
        *one = *first;
        if length > 32 {
            *two = *second;
            if length > 64 {
                others.copy_in(rest.span(0..(length - 33) / 32));
            }
        }
    }
}

/// The places of the set bits, from the lowest.
#[inline(always)]
pub(super) fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        place
    })
}
