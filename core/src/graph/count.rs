//! Counts the boards that can reach a goal, without search.

use super::space::{Outline, times_choose};
use crate::base::slices::{Access, sort_by_key, split};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::BLANK;
use crate::puzzle::solvability::{Freedom, Rooms};

/// The largest grid whose classes are looked at. That takes 14 bytes of stack for each cell.
const MOST_CELLS: usize = 256;

/// At least the number of boards that can be solved, or a number far past any memory.
pub(super) fn boards(puzzle: &Puzzle, outline: &Outline) -> u64 {
    let is_plain = !puzzle.has_walls() && puzzle.width() > 1 && puzzle.height() > 1;
    if is_plain && !puzzle.is_partial() && puzzle.blanks() == 1 && !puzzle.has_repeats() {
        return outline.arrangements / 2;
    }
    if is_plain || puzzle.cells() > MOST_CELLS {
        return outline.arrangements;
    }
    // At worst, each solved board is reached by boards of its own, with any labels.
    by_classes(puzzle).saturating_mul(outline.solved).min(outline.arrangements)
}

#[inline(never)]
fn by_classes(puzzle: &Puzzle) -> u64 {
    let scratch = &mut [0; Rooms::scratch_len(MOST_CELLS) + 2 * MOST_CELLS];
    let (board, scratch) = split(scratch, MOST_CELLS);
    let (goal, scratch) = split(scratch, MOST_CELLS);
    let (mut rooms, mut ways) = (Rooms::new(puzzle, scratch), 1);
    let is_blank = |cell| puzzle.goal().at(cell) == BLANK;
    while rooms.advance() {
        let blanks = rooms.cells().iter().filter(|&&cell| is_blank(cell)).count();
        ways = times_choose(ways, rooms.cells().len(), blanks);
        rooms.room_classes([&is_blank; 2], board, goal, &mut |class| {
            if class.freedom == Freedom::Rotations {
                ways = times_choose(ways, class.goal.len(), 1);
            } else if class.freedom != Freedom::None {
                class.goal.iter_mut().for_each(|cell| *cell = puzzle.goal().at(*cell));
                sort_by_key(class.goal, |label| label);
                let (mut start, mut is_halved) = (0, class.freedom == Freedom::Even && class.goal.len() > 1);
                for end in 1..=class.goal.len() {
                    if class.goal.get(end) != class.goal.get(start) {
                        is_halved &= end - start == 1;
                        (ways, start) = (times_choose(ways, end, end - start), end);
                    }
                }
                ways >>= u32::from(is_halved);
            }
            true
        });
    }
    ways
}
