//! Counts the boards that can reach a goal, without search. The count may be too high, but never too low: a chart
//! is begun on its word that the boards fit.

use crate::base::slices::{Access, sort_by_key, split};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{BLANK, Label};
use crate::puzzle::partial::next_solved;
use crate::puzzle::solvability::rectangle::is_rectangle;
use crate::puzzle::solvability::{Freedom, Rooms};
use crate::puzzle::tokens::{Outline, times_choose};

/// The largest grid whose classes are looked at. That takes 16 bytes of stack for each cell.
const MOST_CELLS: usize = 256;

/// The most cells that are classified, on all solved boards together. It keeps a count to about a millisecond.
const MOST_CLASSIFIED: u64 = 1 << 13;

/// At least the number of boards that can be solved, or a number far past any memory.
pub(super) fn boards(puzzle: &Puzzle, outline: &Outline) -> u64 {
    if is_rectangle(puzzle) {
        let has_parity = !puzzle.is_partial() && puzzle.blanks() == 1 && !puzzle.has_repeats();
        return if has_parity { outline.arrangements / 2 } else { outline.arrangements };
    }
    if puzzle.cells() > MOST_CELLS || outline.solved * puzzle.cells() as u64 > MOST_CLASSIFIED {
        return outline.arrangements;
    }
    sum_over_solved_boards(puzzle, outline.arrangements)
}

/// No solved board can stand for the others: they may have the blanks in other rooms, and other labels in each class.
/// The sum stops at `most`.
#[inline(never)]
fn sum_over_solved_boards(puzzle: &Puzzle, most: u64) -> u64 {
    let scratch = &mut [0; Rooms::scratch_len(MOST_CELLS) + 3 * MOST_CELLS];
    let (solved, scratch) = split(scratch, puzzle.cells());
    solved.copy_in(puzzle.goal());
    let mut sum = 0;
    loop {
        sum += boards_that_reach(puzzle, solved, scratch);
        next_solved(puzzle, solved);
        if sum >= most || solved.iter().eq(puzzle.goal()) {
            return sum.min(most);
        }
    }
}

/// The product of the ways to place each room's blanks, and of the orders that each class can reach.
fn boards_that_reach(puzzle: &Puzzle, solved: &[Label], scratch: &mut [u16]) -> u64 {
    let (from, scratch) = split(scratch, puzzle.cells());
    let (to, scratch) = split(scratch, puzzle.cells());
    let is_blank = |cell| solved.at(cell) == BLANK;
    let mut rooms = Rooms::new(puzzle, scratch);
    let mut ways = 1;
    while rooms.advance() {
        let blanks = rooms.cells().iter().filter(|&&cell| is_blank(cell)).count();
        ways = times_choose(ways, rooms.cells().len(), blanks);
        rooms.room_classes([&is_blank; 2], from, to, &mut |class| {
            class.goal.iter_mut().for_each(|cell| *cell = solved.at(*cell));
            ways = times_orders(ways, class.goal, class.freedom);
            true
        });
    }
    ways
}

/// Multiplies `ways` by the orders that a class with these labels can reach.
fn times_orders(mut ways: u64, labels: &mut [Label], freedom: Freedom) -> u64 {
    match freedom {
        Freedom::None => ways,
        Freedom::Rotations => times_choose(ways, labels.len(), 1),
        Freedom::Even | Freedom::All => {
            sort_by_key(labels, |label| label);
            let mut placed = 0;
            let mut has_twins = false;
            while let Some(&label) = labels.get(placed) {
                let identical = labels.iter().skip(placed).take_while(|&&other| other == label).count();
                placed += identical;
                has_twins |= identical > 1;
                ways = times_choose(ways, placed, identical);
            }
            if freedom == Freedom::Even && !has_twins && labels.len() > 1 { ways / 2 } else { ways }
        }
    }
}
