//! Questions that take many searches: best moves, all shortest solutions, boards at a distance, and grades.
//!
//! Each goes from board to board, and asks one solver how far that is from the goal. So no answer depends on the
//! solver's pruning, table or memory. A question's state is a plain value and some [`Notes`], and outlives the solver.

mod best_moves;
mod census;
mod distances;
mod grades;
mod level;
mod notes;
mod probe;
pub(crate) mod scramble;
mod solutions;
mod walk;

pub(crate) use best_moves::BestMoves;
pub use census::Census;
pub(crate) use distances::Scrambles;
pub use grades::Grade;
pub(crate) use grades::Grading;
pub(crate) use level::Level;
pub(crate) use notes::Notes;
pub(crate) use probe::{Prober, Reply};
pub use scramble::Scrambler;
pub(crate) use solutions::Solutions;

use crate::base::error::Error;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::Metric;
use notes::Lengths;

/// A question, and how far its answer is.
#[derive(Clone, Copy)]
pub(crate) enum Question {
    BestMoves(BestMoves),
    Solutions(Solutions),
    Scrambles(Scrambles),
    Level(Level),
    Grades(Grading),
}

impl Question {
    /// What its notes must hold.
    pub(crate) fn lengths(&self, puzzle: &Puzzle, metric: Metric) -> Lengths {
        match self {
            Self::BestMoves(_) => Lengths::default(),
            Self::Solutions(solutions) => solutions.lengths(puzzle, metric),
            Self::Scrambles(scrambles) => scrambles.lengths(puzzle),
            Self::Level(level) => level.lengths(puzzle),
            Self::Grades(grading) => grading.lengths(),
        }
    }

    /// Whether it is about all of the puzzle's boards, so that a chart of them would serve it best.
    pub(crate) fn is_about_puzzle(&self) -> bool {
        matches!(self, Self::Scrambles(_) | Self::Level(_))
    }

    /// Works towards the next part of the answer.
    pub(crate) fn run(&mut self, notes: &mut Notes, prober: &mut Prober) -> Result<Reply, Error> {
        match self {
            Self::BestMoves(best_moves) => best_moves.run(notes, prober),
            Self::Solutions(solutions) => solutions.run(notes, prober),
            Self::Scrambles(scrambles) => scrambles.run(notes, prober),
            Self::Level(level) => level.run(notes, prober),
            Self::Grades(grading) => grading.run(notes, prober),
        }
    }
}
