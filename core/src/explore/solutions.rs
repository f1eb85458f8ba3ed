//! All shortest solutions, one at a time.

use super::notes::{Lengths, Notes};
use super::probe::{Prober, Reply, Verdict};
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Metric, Move};
use crate::puzzle::solution::Solution;

#[derive(Clone, Copy)]
enum Step {
    /// The slides up to this one have been followed from the path's end.
    Followed(Option<Move>),
    /// The path is a solution of this many single-tile moves, which has been handed out.
    Shown(usize),
    Finished,
}

/// A depth-first search over the slides that lead nearer the goal. So solutions come in dictionary order of their
/// slides, where a slide sorts by its source and then by its target.
#[derive(Clone, Copy)]
pub(crate) struct Solutions {
    length: u32,
    /// The slides from the board to the position.
    depth: u32,
    step: Step,
}

impl Solutions {
    pub(crate) fn new(length: u32) -> Self {
        Self { length, depth: 0, step: Step::Followed(None) }
    }

    pub(super) fn lengths(&self, puzzle: &Puzzle, metric: Metric) -> Lengths {
        let most_tiles = if metric == Metric::Multi { puzzle.width().max(puzzle.height()) - 1 } else { 1 };
        let path = self.length as usize;
        Lengths { path, moves: path.saturating_mul(most_tiles.into()), ..Lengths::default() }
    }

    /// The solution that the last run ended on, a tile at a time.
    pub(crate) fn shown<'n>(&self, notes: &'n Notes) -> Option<&'n [Move]> {
        if let Step::Shown(count) = self.step { notes.moves.get(..count) } else { None }
    }

    pub(super) fn run(&mut self, notes: &mut Notes, prober: &mut Prober) -> Result<Reply, Error> {
        loop {
            self.step = match self.step {
                Step::Finished => return Ok(Reply::END),
                Step::Shown(_) => self.retreat(notes),
                Step::Followed(_) if self.depth == self.length => return self.show(notes, prober),
                Step::Followed(last) => match notes.position.slide_after(last) {
                    None => self.retreat(notes),
                    Some(slide) if self.last_slide(notes) == Some(slide.reversed()) => Step::Followed(Some(slide)),
                    Some(slide) => match prober.distance_after(&mut notes.position, slide, self.length - self.depth)? {
                        Verdict::At(_) => self.advance(notes, slide),
                        Verdict::Beyond => Step::Followed(Some(slide)),
                        Verdict::Open(outcome) => return Ok(Reply::Status(outcome)),
                    },
                },
            };
        }
    }

    fn last_slide(&self, notes: &Notes) -> Option<Move> {
        notes.path.get(self.depth.checked_sub(1)? as usize).copied()
    }

    fn advance(&mut self, notes: &mut Notes, slide: Move) -> Step {
        notes.position.apply(slide);
        notes.path.put(self.depth, slide);
        self.depth += 1;
        Step::Followed(None)
    }

    fn retreat(&mut self, notes: &mut Notes) -> Step {
        let Some(slide) = self.last_slide(notes) else { return Step::Finished };
        notes.position.apply(slide.reversed());
        self.depth -= 1;
        Step::Followed(Some(slide))
    }

    /// Writes the path a tile at a time, and has the solver replay that from the first board.
    fn show(&mut self, notes: &mut Notes, prober: &mut Prober) -> Result<Reply, Error> {
        let mut solution = Solution::new(notes.moves);
        for &slide in notes.path.iter() {
            notes.position.steps(slide).for_each(|step| solution.append(step));
        }
        notes.spare.copy_in(notes.position.board);
        for step in solution.moves().iter().rev() {
            notes.spare.exchange(step.source, step.target);
        }
        prober.start(notes.spare)?;
        let replayed = prober.solver.bounds.replay_given(solution.moves()).map_err(|_| Error::Internal)?;
        if replayed.length != self.length {
            return Err(Error::Internal);
        }
        self.step = Step::Shown(solution.len());
        Ok(Reply::Solution)
    }
}
