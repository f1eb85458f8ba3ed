//! A board's moves in either metric.
//!
//! A *slide* is written as a [`Move`] from the farthest tile that it pushes to the blank that it fills. In the
//! single-tile metric that is just a move.

use crate::base::slices::Access;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{BLANK, Cell, Direction, Grid, Label, Metric, Move};
use crate::puzzle::replay::continues;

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
        steps(self.puzzle.grid(), slide)
    }

    /// Makes a legal slide. Its [reverse](Move::reversed) takes it back.
    pub(crate) fn apply(&mut self, slide: Move) {
        self.steps(slide).for_each(|step| self.board.exchange(step.source, step.target));
    }
}

/// Whether the two cells are the ends of a line that one move of the metric can slide.
pub(crate) fn is_slide(grid: Grid, metric: Metric, Move { source, target }: Move) -> bool {
    let is_line = grid.row(source) == grid.row(target) || grid.column(source) == grid.column(target);
    let reach = if metric == Metric::Multi { usize::MAX } else { 1 };
    usize::from(source.max(target)) < grid.cells() && is_line && (1..=reach).contains(&grid.manhattan(source, target))
}

/// A slide's single-tile moves, in order.
pub(crate) fn steps(grid: Grid, slide: Move) -> impl Iterator<Item = Move> + Clone {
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

/// The slide that a solution starts with.
pub(crate) fn first_slide(metric: Metric, mut moves: impl Iterator<Item = Move>) -> Option<Move> {
    let first = moves.next()?;
    let mut last = first;
    while let Some(next) = moves.next().filter(|&next| metric == Metric::Multi && continues(last, next)) {
        last = next;
    }
    Some(Move { source: last.source, target: first.target })
}
