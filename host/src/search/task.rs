//! A board to start, and all that is already known about it.

use taquin_core::{Checkpoint, Context, Error, Label, Move, SolveOptions};

/// A board to start, and all that is already known about it.
#[derive(Clone, Copy, Default)]
pub struct Task<'a> {
    /// The cells in a row.
    pub width: u16,
    /// The rows.
    pub height: u16,
    /// The labels, row by row.
    pub board: &'a [Label],
    /// The goal and the limits. With a limit on nodes, the clock steers nothing: it only ends the work.
    pub options: SolveOptions<'a>,
    /// Solutions to shorten, each a tile at a time.
    pub solutions: &'a [&'a [Move]],
    /// The caller's word that no solution is shorter.
    pub lower_bound: u32,
    /// How far an earlier proof got.
    pub checkpoint: Option<Checkpoint>,
    /// Keep what is known of the last board, if this one is a few moves from it.
    pub follows: bool,
    /// The proof will be saved, so it must go by work items even while no other core is idle.
    pub is_saved: bool,
    /// The host has a searcher on each thread, so this one gets only its share of the memory.
    pub is_in_batch: bool,
    /// Its puzzle may never come again, so it alone puts no table in the cache.
    pub is_one_off: bool,
}

impl<'a> Task<'a> {
    /// A lone board, whose goal has its labels in rising order and then its blanks.
    pub fn new(width: u16, height: u16, board: &'a [Label]) -> Self {
        Self { width, height, board, ..Self::default() }
    }

    pub(super) fn start_in(&self, context: &mut Context) -> Result<(), Error> {
        if self.follows {
            context.follow(self.width, self.height, self.board, &self.options)?;
        } else {
            context.start(self.width, self.height, self.board, &self.options)?;
        }
        for moves in self.solutions.iter().filter(|moves| !moves.is_empty()) {
            context.offer(moves)?;
        }
        if self.lower_bound > 0 {
            context.raise_lower_bound(self.lower_bound)?;
        }
        self.checkpoint.as_ref().map_or(Ok(()), |checkpoint| context.restore(checkpoint))
    }
}
