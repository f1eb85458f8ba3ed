//! A board's moves in either metric.
//!
//! A *slide* is written as a [`Move`] from the farthest tile that it pushes to the blank that it fills. In the
//! single-tile metric that is just a move.

use crate::base::slices::Access;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{BLANK, Cell, Direction, Label, Metric, Move};

/// A board that is changed a slide at a time.
pub(crate) struct Position<'a> {
    pub(crate) puzzle: Puzzle<'a>,
    pub(crate) metric: Metric,
    pub(crate) board: &'a mut [Label],
}

impl Position<'_> {
    /// Every legal slide.
    pub(crate) fn slides(&self) -> impl Iterator<Item = Move> {
        let blanks = (0..).zip(self.board.iter()).filter(|&(_, &label)| label == BLANK);
        blanks.flat_map(move |(target, _)| {
            Direction::ALL.into_iter().flat_map(move |direction| {
                let tile = move |&cell: &Cell| {
                    self.puzzle.neighbour(cell, direction).filter(|&next| self.board.at(next) != BLANK)
                };
                let reach = if self.metric == Metric::Multi { usize::MAX } else { 1 };
                core::iter::successors(tile(&target), tile).take(reach).map(move |source| Move { source, target })
            })
        })
    }

    /// The first slide after `last`, by source and then by target.
    #[inline(never)]
    pub(crate) fn slide_after(&self, last: Option<Move>) -> Option<Move> {
        self.slides().filter(|&slide| Some(slide) > last).min()
    }

    /// A slide's single-tile moves, in order.
    pub(crate) fn steps(&self, slide: Move) -> impl Iterator<Item = Move> + use<> {
        let grid = self.puzzle.grid();
        let (forwards, backwards) = if grid.row(slide.source) == grid.row(slide.target) {
            (Direction::Right, Direction::Left)
        } else {
            (Direction::Down, Direction::Up)
        };
        let direction = if slide.source > slide.target { forwards } else { backwards };
        let targets = core::iter::successors(Some(slide.target), move |&cell| Some(grid.step(cell, direction)));
        targets
            .take(grid.manhattan(slide.source, slide.target))
            .map(move |target| Move { source: grid.step(target, direction), target })
    }

    /// Makes a legal slide. Its [reverse](Move::reversed) takes it back.
    pub(crate) fn apply(&mut self, slide: Move) {
        self.steps(slide).for_each(|step| self.board.exchange(step.source, step.target));
    }

    /// The slide that a solution starts with.
    pub(crate) fn first_slide(&self, mut moves: impl Iterator<Item = Move>) -> Option<Move> {
        let first = moves.next()?;
        let stride = |step: &Move| step.source.wrapping_sub(step.target);
        let mut slide = first;
        for step in moves.take_while(|_| self.metric == Metric::Multi) {
            if step.target != slide.source || stride(&step) != stride(&first) {
                break;
            }
            slide.source = step.source;
        }
        Some(slide)
    }
}
