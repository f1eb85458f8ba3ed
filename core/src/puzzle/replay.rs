//! The replay that every solution passes before it leaves the library.
//!
//! It shares nothing with the code that finds solutions, and a solution's length is counted here and nowhere else.

use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{BLANK, Cell, Grid, Label, Metric, Move, WALL};

/// The most moves in one step.
const BLOCK: usize = 1 << 12;

/// The moves that are replayed in the time of a node.
const MOVES_PER_NODE: usize = 8;

/// Slides a tile into a neighbouring blank. If `step` is no such move, it leaves the board and gives false.
#[inline]
pub(crate) fn play(grid: Grid, board: &mut [Label], step: Move) -> bool {
    let source = usize::from(step.source);
    let target = usize::from(step.target);
    let Ok([tile, blank]) = board.get_disjoint_mut([source, target]) else { return false };
    let gap = source.abs_diff(target);
    let is_beside = (gap == grid.width()) | ((gap == 1) & (grid.column(step.source.max(step.target)) != 0));
    let is_legal = *blank == BLANK && *tile != BLANK && *tile != WALL && is_beside;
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

/// A solution that has passed its replay.
#[derive(Clone, Copy)]
pub(crate) struct Checked {
    /// In the metric.
    pub(crate) length: u32,
    /// How many of the moves it takes. A partial goal may be reached before the last.
    pub(crate) moves: usize,
}

/// How far a solution has been replayed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Replay {
    played: usize,
    length: u32,
    /// For a partial goal, the cells that do not hold what it asks.
    unmet: u16,
}

impl Replay {
    /// Sets up `board` as `homes` has it.
    pub(crate) fn start(puzzle: &Puzzle, homes: &[Cell], board: &mut [Label]) -> Self {
        for (label, &home) in board.iter_mut().zip(homes) {
            *label = puzzle.goal().at(home);
        }
        Self { played: 0, length: 0, unmet: if puzzle.is_partial() { count_unmet(puzzle, board) } else { 0 } }
    }

    /// Replays all of `moves` in one step.
    pub(crate) fn whole(
        rules: (&Puzzle, Metric),
        homes: &[Cell],
        board: &mut [Label],
        moves: &[Move],
    ) -> Result<Checked, Error> {
        Self::start(rules.0, homes, board).run(rules, board, moves, &mut Budget::new(u64::MAX))?.ok_or(Error::Internal)
    }

    /// Goes on with `moves`, which are the same at every call, until they have reached the goal.
    ///
    /// Moves that are illegal or end elsewhere are [`Error::Internal`].
    pub(crate) fn run(
        &mut self,
        (puzzle, metric): (&Puzzle, Metric),
        board: &mut [Label],
        moves: &[Move],
        budget: &mut Budget,
    ) -> Result<Option<Checked>, Error> {
        loop {
            let block = moves.get(self.played..moves.len().min(self.played + BLOCK)).ok_or(Error::Internal)?;
            let mut played = 0;
            for &step in block {
                if puzzle.is_partial() && self.unmet == 0 {
                    break;
                }
                if !play(puzzle.grid(), board, step) {
                    return Err(Error::Internal);
                }
                if puzzle.is_partial() {
                    let (tile, unmet) = (board.at(step.target), |cell, label| u16::from(!puzzle.allows(cell, label)));
                    self.unmet += unmet(step.source, BLANK) + unmet(step.target, tile);
                    self.unmet -= unmet(step.source, tile) + unmet(step.target, BLANK);
                }
                played += 1;
            }
            self.length += played as u32;
            if metric == Metric::Multi {
                let steps = moves.span(self.played.saturating_sub(1)..self.played + played);
                self.length -=
                    steps.iter().zip(steps.iter().skip(1)).filter(|&(&last, &next)| continues(last, next)).count()
                        as u32;
            }
            self.played += played;
            if played < BLOCK {
                break;
            }
            budget.spend(BLOCK / MOVES_PER_NODE);
            if budget.is_spent() {
                return Ok(None);
            }
        }
        let checked = Checked { length: self.length, moves: self.played };
        let is_solved =
            if puzzle.is_partial() { count_unmet(puzzle, board) == 0 } else { board.iter().eq(puzzle.goal()) };
        if is_solved { Ok(Some(checked)) } else { Err(Error::Internal) }
    }
}

fn count_unmet(puzzle: &Puzzle, board: &[Label]) -> u16 {
    (0..).zip(board).map(|(cell, &label)| u16::from(!puzzle.allows(cell, label))).sum()
}
