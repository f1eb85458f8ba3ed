//! What reading gives.

use crate::exit::Result;
use crate::puzzle::Board;
use serde_json::Value;
use taquin_core::Move;
use taquin_core::text::{Fault, Remedy};

/// A board as it was read.
pub struct Problem {
    pub board: Board,
    /// Its own goal, which stands over `--goal`.
    pub goal: Option<Board>,
    /// The text of its record's moves, if they are wanted.
    pub moves: Option<Box<str>>,
    /// Moves that are known to solve it, to be shortened.
    pub solution: Option<Box<[Move]>>,
}

impl Problem {
    pub fn new(board: Board, goal: Option<Board>) -> Self {
        Self { board, goal, moves: None, solution: None }
    }
}

/// A board, or what was wrong with what stood in its place.
pub struct Entry {
    /// The line that it, or its record, starts on.
    pub line: u32,
    /// Its record's id or name.
    pub id: Option<Value>,
    pub problem: Result<Problem>,
}

impl Entry {
    /// About the bytes that it holds on the heap.
    pub fn size(&self) -> usize {
        let cells = |problem: &Problem| 2 * problem.board.cells.len() * (1 + usize::from(problem.goal.is_some()));
        self.problem.as_ref().map_or_else(|failure| failure.message.len(), cells)
            + self.id.as_ref().and_then(Value::as_str).map_or(0, str::len)
    }
}

/// What reading gives its caller.
pub enum Event {
    Entry(Entry),
    /// So many more lines were titles or notes.
    Skipped(u32),
    /// All that has come is used up, and the next read may block.
    Drained,
}

/// A fault's message, with the flag that settles it.
pub fn in_our_words(fault: &Fault) -> String {
    let advice = match fault.remedy() {
        Some(Remedy::Size) => "; or pass --size WxH",
        Some(Remedy::GoalBoard) => "; if that is meant, pass --goal",
        Some(Remedy::Blank) => "; if the blank has another name, pass it as --blank",
        Some(Remedy::LetterNotation) => "; pass --notation blank or --notation tile",
        Some(Remedy::SlideNotation) => "; a tile's label needs --notation slide",
        Some(Remedy::MultiMetric) => "; to push a line of tiles, pass --metric multi",
        Some(Remedy::Positions) => "; if so, pass --positions",
        Some(Remedy::SeparateGoal) => "; or take it out and pass it as --goal",
        Some(Remedy::Pairs) => "; if each board is followed by its goal, pass --pairs",
        Some(Remedy::Goal) => "; pass --goal",
        _ => "",
    };
    let last_resort = if fault.is_about_unused_text() { "; to read on without it, pass --ignore-unused" } else { "" };
    format!("{fault}{advice}{last_resort}")
}
