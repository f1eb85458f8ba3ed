//! Builds a table on the idle cores, for as long at a time as a clock allows.

use super::OwnedTable;
use crate::clock::Clock;
use crate::crew::{Crew, lock};
use crate::exit::Result;
use crate::memory::{Pages, ensure_free};
use crate::puzzle::OwnedPuzzle;
use crate::{progress, units};
use self_cell::{MutBorrow, self_cell};
use std::sync::{Arc, Mutex};
use taquin_core::{Builder, Error, Plan, Progress, Puzzle};

/// Enough items that the threads end a level together, and that the clock is looked at often.
const ITEMS_PER_THREAD: usize = 32;

struct Site {
    puzzle: Arc<OwnedPuzzle>,
    /// The table's bytes and the builder's scratch memory, once the plan has given their sizes.
    memory: MutBorrow<Option<(Pages, Pages)>>,
}

self_cell!(
    struct OwnedBuilder {
        owner: Site,
        #[not_covariant]
        dependent: Builder,
    }
);

/// A table that is being built.
pub struct Build {
    builder: OwnedBuilder,
    size: usize,
}

impl Build {
    pub fn start(
        puzzle: Arc<OwnedPuzzle>,
        plan: impl FnOnce(Puzzle<'_>) -> std::result::Result<Plan<'_>, Error>,
    ) -> Result<Self> {
        let mut size = 0;
        let builder = OwnedBuilder::try_new(Site { puzzle, memory: MutBorrow::new(None) }, |site| -> Result<_> {
            let plan = plan(site.puzzle.get())?;
            size = plan.table_length();
            ensure_free(size.saturating_add(Builder::size(&plan)))?;
            let (table, scratch) =
                site.memory.borrow_mut().insert((Pages::new(size)?, Pages::new(Builder::size(&plan))?));
            Ok(Builder::new(scratch, &plan, table)?)
        })?;
        Ok(Self { builder, size })
    }

    /// The share of the work that is left, from 0 to 1.
    pub fn share_left(&self) -> f64 {
        1.0 - f64::from(self.builder.with_dependent(|_, builder| builder.permille())) / 1000.0
    }

    pub fn run(&mut self, crew: &Crew, clock: Clock) -> Progress {
        self.builder.with_dependent_mut(|_, builder| {
            while !clock.is_over() {
                let is_shared = crew.at_hand() > 1 && share_level(builder, crew, clock);
                // After the items, one call sees that the level is done and pauses at the next.
                if builder.run(if is_shared { u64::MAX } else { clock.slice() }) == Progress::Done {
                    return Progress::Done;
                }
                progress::show(|| {
                    format!("building a {} table: {}%", units::bytes(self.size), builder.permille() / 10)
                });
            }
            Progress::Paused
        })
    }

    /// The table, once [`run`](Self::run) is done.
    pub fn finish(self) -> Result<OwnedTable> {
        let (table, _) = self.builder.into_owner().memory.into_inner().ok_or(Error::WrongState)?;
        Ok(OwnedTable::open(table)?)
    }
}

/// Hands the work at hand to the crew, and tells whether there was any and all of it is done.
fn share_level(builder: &mut Builder, crew: &Crew, clock: Clock) -> bool {
    let items: Vec<_> = builder.split(ITEMS_PER_THREAD * crew.threads()).collect();
    if items.is_empty() {
        return false;
    }
    let items = Mutex::new(items.into_iter());
    crew.together(|| {
        let next = || if clock.is_over() { None } else { lock(&items).next() };
        std::iter::from_fn(next).for_each(taquin_core::BuildItem::run);
    });
    lock(&items).len() == 0
}
