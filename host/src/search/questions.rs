//! What can be asked about the started board.

use super::Searcher;
use crate::clock::Clock;
use crate::error::Result;
use taquin_core::{Context, Grade, Move, Outcome};

/// The list of best first moves, which grows from call to call.
#[derive(Default)]
pub(super) struct BestMoves {
    proved: Vec<Move>,
    is_complete: bool,
}

impl BestMoves {
    pub(super) fn clear(&mut self) {
        self.proved.clear();
        self.is_complete = false;
    }
}

impl Searcher {
    /// Looks for a shortest solution, and shortens the best one meanwhile.
    pub fn solve(&mut self, clock: Clock) -> Result<Outcome> {
        self.run(clock, |context, nodes| context.run(nodes))
    }

    /// Looks for every move that starts a shortest solution. [`Outcome::Solved`] means that
    /// [`best_moves`](Self::best_moves) has them all.
    pub fn find_best_moves(&mut self, clock: Clock) -> Result<Outcome> {
        if self.best_moves.is_complete {
            return Ok(Outcome::Solved);
        }
        let mut proved = std::mem::take(&mut self.best_moves.proved);
        let outcome = self.run(clock, |context, nodes| {
            let end = context.nodes().saturating_add(nodes);
            loop {
                match context.next_best_move(end.saturating_sub(context.nodes()))? {
                    (_, Some(best)) => proved.push(best),
                    (outcome, None) => return Ok(outcome),
                }
            }
        })?;
        self.best_moves = BestMoves { proved, is_complete: outcome == Outcome::Solved };
        Ok(outcome)
    }

    /// The first moves that are proved best, and until they are all found, that of the best solution. They come by
    /// source and then by target.
    pub fn best_moves(&self) -> Vec<Move> {
        let mut moves = self.best_moves.proved.clone();
        if !self.best_moves.is_complete {
            moves.extend(self.context().and_then(Context::fallback_move));
        }
        // Another question in between starts the context's series again.
        moves.sort_unstable();
        moves.dedup();
        moves
    }

    /// Finds the distance after each move of an attempt, whose `slides` are as for [`Context::grade`].
    ///
    /// Grading only proves, so on a board that is too hard for that it would find no upper bound. The search for a
    /// solution therefore comes first, with up to half of the time.
    pub fn grade(&mut self, slides: &[Move], clock: Clock) -> Result<Outcome> {
        if !self.work.is_grading && self.solve(clock.first_half())? == Outcome::Paused {
            return Ok(Outcome::Paused);
        }
        self.work.is_grading = true;
        self.run(clock, |context, nodes| context.grade(slides, nodes))
    }

    /// After [`grade`](Self::grade): one for the board, and one for the board after each move. After
    /// [`Outcome::GaveUp`] some are only bounds, and an unsolvable board has none.
    pub fn grades(&mut self) -> impl Iterator<Item = Grade> {
        self.context.iter_mut().flat_map(|context| context.grades())
    }

    /// Looks for the next shortest solution in dictionary order, and tells whether [`moves`](Self::moves) has one.
    /// [`Outcome::Solved`] with none means that there are no more.
    pub fn next_solution(&mut self, clock: Clock) -> Result<(Outcome, bool)> {
        let mut has_next = false;
        let outcome = self.run(clock, |context, nodes| {
            let (outcome, next) = context.next_solution(nodes)?;
            has_next = next.is_some();
            Ok(outcome)
        })?;
        Ok((outcome, has_next))
    }
}
