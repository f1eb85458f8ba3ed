//! One group's pattern database. The library builds it, and it is read as `docs/table-format.md` says, since the
//! library gives only the sums of whole splits.

use crate::square::{SYMMETRIES, Set, Square, members, set_of};
use anyhow::Result;
use taquin_bench::build;
use taquin_core::{Plan, Puzzle};

// Offsets from the start of a table.
const ROWS_AT: usize = 240;
const STATES_AT: usize = 304;
const AUTOMATON_AT: usize = 576;
const STATE_BYTES: usize = 8;

/// A set of tiles that a group serves: those whose homes the symmetry takes to the group's.
#[derive(Clone, Copy)]
pub struct Image {
    pub tiles: Set,
    symmetry: usize,
}

pub struct Group {
    square: Square,
    homes: Set,
    /// A table whose first group this is.
    table: Vec<u8>,
}

fn choose(all: usize, taken: usize) -> usize {
    (0..taken).fold(1, |ways, index| ways * all.saturating_sub(index) / (index + 1))
}

impl Group {
    pub fn build(puzzle: Puzzle, square: Square, homes: Set) -> Result<Self> {
        let mut letters = vec![b'.'; square.cells()];
        members(homes).for_each(|home| letters[home] = b'a');
        // The other tiles must be in groups too, and pairs cost next to nothing.
        for (index, home) in members(square.tiles() & !homes).enumerate() {
            letters[home] = b'b' + (index / 2) as u8;
        }
        let plan = Plan::with_groups(puzzle, &letters, usize::MAX)?;
        let mut table = vec![0; plan.table_length()];
        build(&plan, &mut table)?;
        Ok(Self { square, homes, table })
    }

    /// The images whose blank belongs in the same region as the group's own.
    pub fn images(&self) -> impl Iterator<Item = Image> {
        let (square, region) = (self.square, self.square.region(0, self.homes));
        (0..SYMMETRIES).filter(move |&symmetry| region >> square.apply(symmetry, 0) & 1 != 0).map(move |symmetry| {
            let tiles = members(square.tiles()).filter(|&tile| self.homes >> square.apply(symmetry, tile) & 1 != 0);
            Image { tiles: set_of(tiles), symmetry }
        })
    }

    /// The fewest moves of an image's tiles that bring them home. `board` has the cell of the blank and of each tile.
    pub fn distance(&self, image: Image, board: &[usize]) -> u32 {
        let turn = |cell| self.square.apply(image.symmetry, cell);
        let mut tiles = Vec::from_iter(members(image.tiles));
        tiles.sort_by_key(|&tile| turn(tile));
        let mut cells = Vec::from_iter(tiles.iter().map(|&tile| turn(board[tile])));
        let mut blank = turn(board[0]);
        // The table has bit 1 of the distance, and the Manhattan distance has its parity.
        let parity = tiles.iter().map(|&tile| self.square.manhattan(tile, board[tile])).sum::<usize>() % 2;
        let mut modulo_four = 2 * self.bit(&cells, blank) + parity;
        let mut steps = 0;
        loop {
            modulo_four = (modulo_four + 3) % 4;
            match self.step_down(&mut cells, blank, modulo_four / 2) {
                Some(vacated) => blank = vacated,
                None => break,
            }
            steps += 1;
        }
        assert!(cells.into_iter().eq(members(self.homes)), "only the goal has no lower neighbour");
        steps
    }

    /// Moves a tile so that the entry becomes `wanted`, if any move does, and gives the cell that it left.
    fn step_down(&self, cells: &mut [usize], blank: usize, wanted: usize) -> Option<usize> {
        let region = self.square.region(blank, set_of(cells.iter().copied()));
        for tile in 0..cells.len() {
            let source = cells[tile];
            for target in members(self.square.neighbours(source) & region) {
                cells[tile] = target;
                if self.bit(cells, source) == wanted {
                    return Some(source);
                }
            }
            cells[tile] = source;
        }
        None
    }

    fn word(&self, offset: usize) -> usize {
        self.table[offset..offset + 4].iter().rev().fold(0, |word, &byte| word << 8 | usize::from(byte))
    }

    /// The entry for the group's tiles on `cells`.
    fn bit(&self, cells: &[usize], blank: usize) -> usize {
        let record_bytes = 4 + self.square.cells().div_ceil(2);
        let index_at = AUTOMATON_AT + STATE_BYTES * self.word(STATES_AT);
        let entries_at = index_at + choose(self.square.cells(), cells.len()) * record_bytes;

        let rank: usize = members(set_of(cells.iter().copied())).zip(1..).map(|(cell, nth)| choose(cell, nth)).sum();
        let record = index_at + rank * record_bytes;
        let row = self.word(record) + usize::from(self.table[record + 4 + blank / 2] >> (blank % 2 * 4) & 15);
        let mut order = 0;
        for (tile, cell) in cells.iter().enumerate() {
            order = order * (cells.len() - tile) + cells[tile..].iter().filter(|&later| later < cell).count();
        }
        let entry = order * self.word(ROWS_AT) + row;
        usize::from(self.table[entries_at + entry / 8] >> (entry % 8) & 1)
    }
}
