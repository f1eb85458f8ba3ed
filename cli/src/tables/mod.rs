//! Finds each puzzle its table: the one that the user gave, or those that searching has paid for.

mod build;
mod cache;
mod file;
mod ladder;

pub use build::Build;
pub use cache::{Cache, Cached};
pub use file::{OwnedTable, describe};
pub use ladder::{Ladder, Prospect};

use crate::args::SearchFlags;
use crate::crew::{Crew, lock};
use crate::exit::{Failure, Result};
use crate::puzzle::{Board, OwnedPuzzle};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use taquin_core::Metric;

/// A file may have thousands of shapes, so only the last few are remembered.
const MOST_PUZZLES: usize = 64;

/// What all the boards of a command share.
pub struct Tables {
    pub crew: Crew,
    metric: Metric,
    budget: usize,
    given: Option<(PathBuf, Arc<OwnedTable>)>,
    cache: Cache,
    /// The last used comes last.
    ladders: Mutex<Vec<Arc<Ladder>>>,
}

impl Tables {
    pub fn new(flags: &SearchFlags, metric: Metric) -> Result<Self> {
        let load = |path: &PathBuf| Ok::<_, Failure>((path.clone(), Arc::new(OwnedTable::load(path)??)));
        Ok(Self {
            crew: Crew::new(flags.machine.threads),
            metric,
            budget: flags.machine.memory,
            given: flags.table.as_ref().map(load).transpose()?,
            cache: Cache::new()?,
            ladders: Mutex::default(),
        })
    }

    /// The ladder of the puzzle that has this goal.
    pub fn ladder(&self, goal: &Board) -> Result<Arc<Ladder>> {
        let mut ladders = lock(&self.ladders);
        let ladder = match ladders.iter().rposition(|ladder| ladder.puzzle.has_goal(goal)) {
            Some(index) => ladders.remove(index),
            None => Arc::new(self.new_ladder(goal)?),
        };
        // The tables of other puzzles may take as much memory again as this one's.
        let mut held: usize = ladders.iter().map(|other| other.memory()).sum();
        while ladders.len() >= MOST_PUZZLES || (self.given.is_none() && held > self.budget && !ladders.is_empty()) {
            held = held.saturating_sub(ladders.remove(0).memory());
        }
        ladders.push(Arc::clone(&ladder));
        Ok(ladder)
    }

    fn new_ladder(&self, goal: &Board) -> Result<Ladder> {
        let puzzle = OwnedPuzzle::of(goal)?;
        let Some((path, table)) = &self.given else { return Ok(Ladder::new(puzzle, None)) };
        table.get().suits(puzzle.get(), self.metric).map_err(|error| {
            Failure::at(path.display(), format_args!("{error}: it is for {}", describe(table.get())))
        })?;
        Ok(Ladder::new(puzzle, Some(Arc::clone(table))))
    }
}
