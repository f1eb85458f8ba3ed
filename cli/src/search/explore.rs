//! Runs the questions that take many searches, and starts them again whenever a larger table is ready.

use super::{Cost, List};
use crate::clock::Clock;
use crate::exit::Result;
use crate::memory::Pages;
use crate::progress;
use crate::tables::{Ladder, OwnedTable, Prospect, Tables};
use std::time::Instant;
use taquin_core::{DistanceScrambler, Enumerator, Error, Hinter, Label, Outcome, Puzzle, SolverOptions, Table};

/// The solutions of one board are listed up to so many moves in all.
const MOST_LISTED_MOVES: usize = 1 << 24;

type Step<T> = std::result::Result<T, Error>;

/// The bytes that one of the core's objects needs.
type Size = fn(Puzzle, Option<Table>, &SolverOptions) -> Step<usize>;

pub struct Explorer<'a> {
    tables: &'a Tables,
    ladder: &'a Ladder,
    options: SolverOptions,
    pub clock: Clock,
    pub cost: Cost,
    /// The size of the table in use.
    table_length: usize,
}

impl<'a> Explorer<'a> {
    pub fn new(tables: &'a Tables, ladder: &'a Ladder, options: SolverOptions, clock: Clock) -> Self {
        Self { tables, ladder, options, clock, cost: Cost::default(), table_length: 0 }
    }

    pub(super) fn all_solutions(&mut self, board: &[Label]) -> Result<List> {
        let (mut entries, mut moves) = (Vec::new(), 0);
        let outcome = self.climb(Enumerator::size, |this, memory, puzzle, table| {
            let mut all = Enumerator::new(memory, puzzle, table, &this.options)?;
            all.start(board)?;
            loop {
                progress::show(|| format!("listing the shortest solutions: {} so far", entries.len()));
                match (this.drive(&mut all, Enumerator::run, Enumerator::nodes)?, all.moves()) {
                    (Outcome::Solved, Some(_)) if moves > MOST_LISTED_MOVES => return Ok(Outcome::GaveUp),
                    // Every table gives them in the same order.
                    (Outcome::Solved, Some(_)) if all.solutions() <= entries.len() as u64 => {}
                    (Outcome::Solved, Some(solution)) => {
                        moves += solution.len();
                        entries.push(solution.to_vec());
                    }
                    (outcome, _) => return Ok(outcome),
                }
            }
        })?;
        Ok(List { entries, is_complete: outcome == Outcome::Solved })
    }

    pub(super) fn best_moves(&mut self, board: &[Label]) -> Result<List> {
        let mut entries = Vec::new();
        let outcome = self.climb(Hinter::size, |this, memory, puzzle, table| {
            let mut hinter = Hinter::new(memory, puzzle, table, &this.options)?;
            hinter.start(board)?;
            let outcome = this.drive(&mut hinter, Hinter::run, Hinter::nodes)?;
            if hinter.moves().len() > entries.len() {
                entries = hinter.moves().iter().map(|&step| vec![step]).collect();
            }
            Ok(outcome)
        })?;
        Ok(List { entries, is_complete: outcome == Outcome::Solved })
    }

    /// Writes a board at exactly this distance if the outcome is [`Outcome::Solved`].
    pub fn board_at(&mut self, distance: u32, seed: u64, board: &mut [Label]) -> Result<Outcome> {
        self.climb(DistanceScrambler::size, |this, memory, puzzle, table| {
            let mut scrambler = DistanceScrambler::new(memory, puzzle, table, &this.options)?;
            scrambler.start(distance, seed)?;
            let run = |scrambler: &mut DistanceScrambler, nodes| {
                progress::show(|| format!("looking for a board at {distance} moves"));
                scrambler.run(nodes)
            };
            let outcome = this.drive(&mut scrambler, run, DistanceScrambler::nodes)?;
            scrambler.board().inspect(|found| board.copy_from_slice(found));
            Ok(outcome)
        })
    }

    /// Makes an attempt with each table in turn, until one ends or the time is up.
    fn climb(
        &mut self,
        size: Size,
        mut attempt: impl for<'m> FnMut(&mut Self, &'m mut [u8], Puzzle<'m>, Option<Table<'m>>) -> Step<Outcome>,
    ) -> Result<Outcome> {
        loop {
            let (puzzle, table) = (self.ladder.puzzle.get(), self.ladder.table());
            self.table_length = table.as_ref().map_or(0, |table| table.size());
            let table = table.as_deref().map(OwnedTable::get);
            let mut memory = Pages::new(size(puzzle, table, &self.options)?)?;
            let outcome = attempt(self, &mut memory, puzzle, table)?;
            if outcome != Outcome::Paused || self.clock.is_over() {
                return Ok(outcome);
            }
        }
    }

    /// Runs an object until it has an outcome. It stays paused if the time is up or the table has changed.
    fn drive<T>(
        &mut self,
        object: &mut T,
        run: impl Fn(&mut T, u64) -> Step<Outcome>,
        nodes: fn(&T) -> u64,
    ) -> Step<Outcome> {
        while !self.clock.is_over() && self.table_length == self.ladder.table_length() {
            let (before, since) = (nodes(object), Instant::now());
            let outcome = run(object, self.clock.slice())?;
            let spent = Cost { nodes: nodes(object) - before, time: since.elapsed() };
            self.cost.add(spent);
            let prospect = Prospect { clock: self.clock, pace: self.cost.pace(), gains_from: Some(&|_| true) };
            self.ladder.credit(spent.nodes, self.tables, &prospect);
            if outcome != Outcome::Paused {
                return Ok(outcome);
            }
        }
        Ok(Outcome::Paused)
    }
}
