//! Builds the one table that a caller names, on all of the host's threads.

use crate::clock::Clock;
use crate::error::Result;
use crate::host::Host;
use crate::memory::Pages;
use crate::tables::OwnedTable;
use self_cell::{MutBorrow, self_cell};
use std::cell::OnceCell;
use std::sync::Arc;
use taquin_core::{BuildItem, Builder, Error, Label, Metric, Outcome, Plan, Progress, Puzzle};

/// Enough items that the threads end a level together, and that a pause or a cancel is soon seen.
const ITEMS_PER_THREAD: usize = 128;

/// The table's and the builder's are sized by a plan, which already borrows the puzzle's.
struct Memory {
    puzzle: MutBorrow<Vec<u8>>,
    table: OnceCell<MutBorrow<Pages>>,
    scratch: OnceCell<MutBorrow<Pages>>,
}

self_cell!(
    struct OwnedBuilder {
        owner: Memory,
        #[not_covariant]
        dependent: Builder,
    }
);

/// A table that is being built.
pub struct TableBuild {
    host: Arc<Host>,
    builder: OwnedBuilder,
    length: usize,
    is_done: bool,
}

impl TableBuild {
    /// Plans the strongest table within the host's memory, or the one with the `groups` of [`Plan::with_groups`].
    pub fn new(host: Arc<Host>, width: u16, height: u16, goal: &[Label], groups: Option<&[u8]>) -> Result<Self> {
        let puzzle = MutBorrow::new(vec![0; Puzzle::size(width, height)?]);
        let memory = Memory { puzzle, table: OnceCell::new(), scratch: OnceCell::new() };
        let mut length = 0;
        let builder = OwnedBuilder::try_new(memory, |memory| -> Result<Builder> {
            let puzzle = Puzzle::new(memory.puzzle.borrow_mut(), width, height, goal)?;
            let plan = match (groups, host.settings.metric) {
                (None, metric) => Plan::new(puzzle, metric, host.settings.memory)?,
                (Some(groups), Metric::Single) => Plan::with_groups(puzzle, groups, host.settings.memory)?,
                (Some(_), _) => return Err(Error::BadArgument.into()),
            };
            length = plan.table_length();
            // Neither part counts as used until it is touched, so the system is asked for both together first.
            Pages::to_fill(length.saturating_add(Builder::size(&plan)))?;
            let table = MutBorrow::new(Pages::new(length)?);
            let scratch = MutBorrow::new(Pages::new(Builder::size(&plan))?);
            let table = memory.table.get_or_init(|| table).borrow_mut();
            let scratch = memory.scratch.get_or_init(|| scratch).borrow_mut();
            Ok(Builder::new(scratch, &plan, table)?)
        })?;
        Ok(Self { host, builder, length, is_done: false })
    }

    /// Works until the table is done, which is [`Outcome::Solved`], or until the clock pauses or runs out.
    pub fn run(&mut self, clock: Clock) -> Result<Outcome> {
        let Self { host, builder, is_done, .. } = self;
        builder.with_dependent_mut(|_, builder| {
            while builder.run(clock.slice()) == Progress::Paused {
                if host.crew.has_idle() {
                    let items = builder.split(ITEMS_PER_THREAD * host.crew.threads()).collect();
                    host.crew.run_all(items, || host.must_stop(clock), BuildItem::run);
                }
                if let Some(outcome) = host.interruption(clock) {
                    return Ok(outcome);
                }
            }
            builder.check()?;
            *is_done = true;
            Ok(Outcome::Solved)
        })
    }

    /// The bytes that the table will have.
    pub fn length(&self) -> usize {
        self.length
    }

    /// How far the build is, from 0 to 1000.
    pub fn permille(&self) -> u32 {
        self.builder.with_dependent(|_, builder| builder.permille())
    }

    /// The table, once it is done.
    pub fn finish(self) -> Result<OwnedTable> {
        let table = self.builder.into_owner().table.into_inner().filter(|_| self.is_done);
        OwnedTable::trusted(table.ok_or(Error::WrongState)?.into_inner())
    }
}
