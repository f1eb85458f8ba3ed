//! Random solvable boards.

#[cfg(test)]
mod tests;

use crate::base::arena::Arena;
use crate::base::error::Error;
use crate::base::random::Random;
use crate::base::slices::Access;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{BLANK, Cell, Label};
use crate::puzzle::solvability::{Class, Freedom, Rooms};

/// Deals boards that are uniformly random among those that can reach a puzzle's goal, the goal included.
///
/// A seed gives the same boards on every platform. They are not fit for secrets.
///
/// ```
/// use taquin_core::{Puzzle, Scrambler};
///
/// let mut puzzle_memory = vec![0; Puzzle::size(3, 3)?];
/// let puzzle = Puzzle::new(&mut puzzle_memory, 3, 3, &[1, 2, 3, 4, 5, 6, 7, 8, 0])?;
/// let mut memory = vec![0; Scrambler::size(puzzle)];
/// let mut scrambler = Scrambler::new(&mut memory, puzzle, 2024)?;
/// let mut board = [0; 9];
/// scrambler.deal(&mut board)?;
/// assert_ne!(board, puzzle.goal());
/// # Ok::<(), taquin_core::Error>(())
/// ```
pub struct Scrambler<'a> {
    puzzle: Puzzle<'a>,
    random: Random,
    /// The goal, shuffled within each room. Only its blanks count.
    shuffled: &'a mut [Label],
    board_cells: &'a mut [Cell],
    goal_cells: &'a mut [Cell],
    scratch: &'a mut [u16],
}

impl<'a> Scrambler<'a> {
    /// The bytes of memory that [`Scrambler::new`] needs. It depends only on the width and height.
    pub fn size(puzzle: Puzzle) -> usize {
        Arena::measure(|arena| Scrambler::layout(arena, puzzle, 0))
    }

    /// Makes a scrambler in `memory`, or fails with [`Error::MemoryTooSmall`].
    pub fn new(memory: &'a mut [u8], puzzle: Puzzle<'a>, seed: u64) -> Result<Self, Error> {
        let mut arena = Arena::new(memory);
        let scrambler = Self::layout(&mut arena, puzzle, seed);
        arena.check()?;
        Ok(scrambler)
    }

    fn layout(arena: &mut Arena<'a>, puzzle: Puzzle<'a>, seed: u64) -> Self {
        let cells = puzzle.grid().cells();
        let [shuffled, board_cells, goal_cells] = [(); 3].map(|()| arena.take(cells));
        let scratch = arena.take(Rooms::scratch_len(cells));
        Self { puzzle, random: Random::new(seed), shuffled, board_cells, goal_cells, scratch }
    }

    /// Writes the next board, row by row. Fails with [`Error::BadSize`] unless `board` has an item for each cell.
    pub fn deal(&mut self, board: &mut [Label]) -> Result<(), Error> {
        let Self { puzzle, random, shuffled, board_cells, goal_cells, scratch } = self;
        if board.len() != puzzle.cells() {
            return Err(Error::BadSize);
        }
        // Blanks can go anywhere in their room, and equally many solvable boards have them in each set of cells.
        shuffled.copy_in(puzzle.goal());
        let mut rooms = Rooms::new(puzzle, scratch);
        while rooms.advance() {
            let cells = rooms.cells();
            random.shuffle(cells.len(), |first, second| shuffled.exchange(cells.at(first), cells.at(second)));
        }
        board.copy_in(shuffled);
        Rooms::new(puzzle, scratch).all_classes(&|cell| shuffled.at(cell) == BLANK, board_cells, goal_cells, |class| {
            deal_class(class, random, puzzle.goal(), board);
            true
        });
        Ok(())
    }
}

/// Puts a class's tiles on the board in a uniformly random one of the orders that they can reach.
fn deal_class(class: Class, random: &mut Random, goal: &[Label], board: &mut [Label]) {
    let length = class.goal.len();
    let mut start = 0;
    match class.freedom {
        Freedom::None => {}
        Freedom::Rotations => start = random.below(length as u32) as usize,
        Freedom::Even | Freedom::All => {
            let odd = random.shuffle(length, |first, second| class.goal.exchange(first, second));
            if odd && class.freedom == Freedom::Even {
                class.goal.exchange(0usize, 1usize);
            }
        }
    }
    let homes = class.goal.span(start..length).iter().chain(class.goal.iter());
    for (&cell, &home) in class.board.iter().zip(homes) {
        board.put(cell, goal.at(home));
    }
}
