//! What the unit tests share. The oracles live with the integration tests, and use nothing of the library.

#[path = "../tests/oracle/mod.rs"]
pub mod oracle;

use crate::{Cell, Label, Move, Puzzle};

/// Memory that lives for the rest of the test, filled with rubbish as a caller's may be.
pub fn memory(bytes: usize) -> &'static mut [u8] {
    vec![0xA5; bytes].leak()
}

pub fn puzzle(width: usize, goal: &[Label]) -> Puzzle<'static> {
    let (width, height) = (width as u16, (goal.len() / width) as u16);
    Puzzle::new(memory(Puzzle::size(width, height).unwrap()), width, height, goal).unwrap()
}

pub fn homes(puzzle: &Puzzle, board: &[Label]) -> Vec<Cell> {
    let mut homes = vec![0; board.len()];
    puzzle.find_homes(board, &mut homes, &mut vec![0; board.len()]).unwrap();
    homes
}

pub fn assert_solves(puzzle: &Puzzle, board: &[Label], moves: &[Move]) {
    let moves = moves.iter().map(|step| (step.source, step.target));
    assert_eq!(oracle::replay(puzzle.width().into(), board, moves), puzzle.goal(), "from {board:?}");
}
