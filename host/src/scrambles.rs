//! Deals boards at each distance of a range, lowest first.

use crate::clock::Clock;
use crate::error::Result;
use crate::search::Searcher;
use taquin_core::{Error, Label, Outcome};

/// Which boards are wanted.
#[derive(Clone, Copy, Debug, Default)]
pub struct ScrambleOrder {
    /// The first distance.
    pub lowest: u32,
    /// The last distance.
    pub highest: u32,
    /// The boards at each distance.
    pub count: u32,
    /// It fixes the boards.
    pub seed: u64,
    /// Give no board twice, and so fewer than `count` where no more exist.
    pub is_distinct: bool,
}

/// What comes next of a series of scrambles.
#[derive(Debug, PartialEq, Eq)]
pub enum Dealt {
    /// A board that needs exactly `distance` moves.
    Board {
        /// In the metric.
        distance: u32,
        /// The labels, row by row.
        cells: Vec<Label>,
    },
    /// No board came. [`Outcome::Solved`] is the end of the series, and [`Outcome::Unsolvable`] its end at the puzzle's
    /// greatest distance. After any other outcome it can go on.
    None(Outcome),
}

/// A series of random boards with the tiles and the goal of a searcher's board.
pub struct Scrambles {
    order: ScrambleOrder,
    distance: u32,
    given: u32,
}

impl Scrambles {
    /// It is [`Error::BadArgument`] for a range that runs backwards.
    pub fn new(order: ScrambleOrder) -> Result<Self> {
        if order.lowest > order.highest || order.is_distinct {
            return Err(Error::BadArgument.into());
        }
        Ok(Self { order, distance: order.lowest, given: 0 })
    }

    /// The lowest distance that still lacks a board.
    pub fn distance(&self) -> u32 {
        self.distance
    }

    /// Looks for the next board. The clock starts afresh with each one that is found.
    pub fn next(&mut self, searcher: &mut Searcher, clock: &mut Clock) -> Result<Dealt> {
        if self.given == self.order.count {
            if self.distance == self.order.highest || self.order.count == 0 {
                return Ok(Dealt::None(Outcome::Solved));
            }
            self.distance += 1;
            self.given = 0;
        }
        if let Some(outcome) = searcher.host().interruption(*clock).filter(|_| self.given > 0) {
            return Ok(Dealt::None(outcome));
        }
        let mut cells = vec![0; searcher.cells()];
        let outcome = searcher
            .run(*clock, |context, nodes| context.next_scramble(self.distance, self.order.seed, nodes, &mut cells))?;
        if outcome != Outcome::Solved {
            return Ok(Dealt::None(outcome));
        }
        self.given += 1;
        *clock = clock.restarted();
        Ok(Dealt::Board { distance: self.distance, cells })
    }
}
