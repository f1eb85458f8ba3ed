//! Every move that starts a shortest solution.

use super::notes::Notes;
use super::probe::{Prober, Reply, Verdict};
use crate::base::error::Error;
use crate::puzzle::grid::Move;

/// Tries a board's slides by source and then by target.
#[derive(Clone, Copy)]
pub(crate) struct BestMoves {
    distance: u32,
    /// The first move of a shortest solution, which needs no search. A solved board has none.
    known: Option<Move>,
    /// The slides up to this one are judged.
    last: Option<Move>,
}

impl BestMoves {
    pub(crate) fn new(distance: u32, known: Option<Move>) -> Self {
        Self { distance, known, last: None }
    }

    /// The move that is known to be best, unless it has been handed out.
    pub(crate) fn still_to_come(&self) -> Option<Move> {
        self.known.filter(|_| self.known > self.last)
    }

    pub(super) fn run(&mut self, notes: &mut Notes, prober: &mut Prober) -> Result<Reply, Error> {
        while let Some(slide) = notes.position.slide_after(self.last).filter(|_| self.distance > 0) {
            let is_best = Some(slide) == self.known
                || match prober.distance_after(&mut notes.position, slide, self.distance)? {
                    Verdict::At(_) => true,
                    Verdict::Beyond => false,
                    Verdict::Open(outcome) => return Ok(Reply::Status(outcome)),
                };
            self.last = Some(slide);
            if is_best {
                return Ok(Reply::BestMove(slide));
            }
        }
        Ok(Reply::END)
    }
}
