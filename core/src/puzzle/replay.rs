//! The replay that every solution passes before it leaves the library.
//!
//! It shares nothing with the code that finds solutions, and a solution's length is counted here and nowhere else.

use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{BLANK, Cell, Grid, Label, Metric, Move, WALL};

/// The most moves in one step.
const BLOCK: usize = 1 << 12;

/// The moves that are replayed in the time of a node.
const MOVES_PER_NODE: usize = 8;

/// Slides a tile into a neighbouring blank. If `step` is no such move, it leaves the board and gives false.
#[inline]
pub(crate) fn play(grid: Grid, board: &mut [Label], step: Move) -> bool {
    let (source, target) = (usize::from(step.source), usize::from(step.target));
    let Ok([tile, blank]) = board.get_disjoint_mut([source, target]) else { return false };
    let is_legal = *blank == BLANK && *tile != BLANK && *tile != WALL && grid.manhattan(step.source, step.target) == 1;
    if is_legal {
        core::mem::swap(tile, blank);
    }
    is_legal
}

/// Whether `next` goes on with the line of tiles that `last` pushed, so that the multi-tile metric counts them as one.
#[inline]
pub(crate) fn continues(last: Move, next: Move) -> bool {
    next.target == last.source && next.source.wrapping_sub(next.target) == last.source.wrapping_sub(last.target)
}

/// How far a solution has been replayed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Replay {
    played: usize,
    length: u32,
}

impl Replay {
    /// Sets up `board` as `homes` has it.
    pub(crate) fn start(puzzle: &Puzzle, homes: &[Cell], board: &mut [Label]) -> Self {
        for (label, &home) in board.iter_mut().zip(homes) {
            *label = puzzle.goal().get(usize::from(home)).copied().unwrap_or(WALL);
        }
        Self::default()
    }

    /// Goes on with `moves`, which are the same at every call, and gives their length once they have reached the goal.
    /// It takes at least one step, so a short solution needs no budget.
    ///
    /// Moves that are illegal or end elsewhere are [`Error::Internal`].
    pub(crate) fn run(
        &mut self,
        (puzzle, metric): (&Puzzle, Metric),
        board: &mut [Label],
        moves: &[Move],
        budget: &mut Budget,
    ) -> Result<Option<u32>, Error> {
        loop {
            let mut last = moves.get(self.played.wrapping_sub(1)).copied().filter(|_| metric == Metric::Multi);
            let block = moves.get(self.played..moves.len().min(self.played + BLOCK)).ok_or(Error::Internal)?;
            for &step in block {
                if !play(puzzle.grid(), board, step) {
                    return Err(Error::Internal);
                }
                self.length += u32::from(!last.is_some_and(|last| continues(last, step)));
                last = Some(step).filter(|_| metric == Metric::Multi);
            }
            self.played += block.len();
            if self.played == moves.len() {
                return if puzzle.is_solved(board) { Ok(Some(self.length)) } else { Err(Error::Internal) };
            }
            budget.spend(BLOCK / MOVES_PER_NODE);
            if budget.is_spent() {
                return Ok(None);
            }
        }
    }
}
