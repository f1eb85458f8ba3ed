//! Builds a planned table in the caller's memory.

use super::checksum::{CHECKED_PER_NODE, Checksum, STEP_BYTES};
use super::header::{CHECKED_FROM, HEADER_LEN, Header};
use super::multi;
use super::plan::{Kind, Plan};
use super::single::build::{BodyBuilder, Share};
use crate::base::arena::Arena;
use crate::base::budget::{Budget, Progress};
use crate::base::cpu::Cpu;
use crate::base::error::Error;
use crate::base::slices::{Access, split};
use crate::puzzle::grid::Metric;

/// Makes a [`Table`](crate::Table)'s bytes, a slice of work at a time. They depend only on the plan.
///
/// ```
/// use taquin_core::{Builder, Metric, Plan, Progress, Puzzle, Table};
///
/// let mut memory = vec![0; Puzzle::size(3, 3)?];
/// let puzzle = Puzzle::new(&mut memory, 3, 3, &[1, 2, 3, 4, 5, 6, 7, 8, 0])?;
/// let plan = Plan::new(puzzle, Metric::Single, 48 << 10)?;
/// let (mut bytes, mut scratch) = (vec![0; plan.table_length()], vec![0; Builder::size(&plan)]);
/// let mut builder = Builder::new(&mut scratch, &plan, &mut bytes)?;
/// while builder.run(1_000_000) == Progress::Paused {}
/// Table::open(&bytes)?;
/// # Ok::<(), taquin_core::Error>(())
/// ```
pub struct Builder<'a> {
    table: &'a mut [u8],
    body: Body<'a>,
    step: BuildStep,
}

enum BuildStep {
    Body,
    Checksum(Checksum),
    Sealed,
    /// An invariant is broken, so the bytes must never open as a table.
    Broken,
}

#[allow(clippy::large_enum_variant, reason = "there is no heap to box it in")]
enum Body<'a> {
    Single(BodyBuilder<'a>),
    Multi(multi::Builder<'a>),
}

impl<'a> Builder<'a> {
    /// The bytes of working memory that [`Builder::new`] needs, beside the table's own.
    pub fn size(plan: &Plan) -> usize {
        match &plan.kind {
            Kind::Single(single) => BodyBuilder::scratch_size(&plan.puzzle, single),
            Kind::Multi(multi) => Arena::measure(|arena| multi::Builder::layout(arena, plan.puzzle, multi)),
        }
    }

    /// Starts to build into the first [`Plan::table_length`] bytes of `table`. They do not open as a table until the
    /// build is done; `memory` is free again from then on.
    pub fn new(memory: &'a mut [u8], plan: &Plan<'a>, table: &'a mut [u8]) -> Result<Self, Error> {
        Self::on(memory, plan, table, Cpu::detect)
    }

    pub(crate) fn on(
        memory: &'a mut [u8],
        plan: &Plan<'a>,
        table: &'a mut [u8],
        cpu: fn() -> Cpu,
    ) -> Result<Self, Error> {
        let table = table.get_mut(..plan.table_length()).ok_or(Error::BufferTooSmall)?;
        let scratch = memory.get_mut(..Self::size(plan)).ok_or(Error::MemoryTooSmall)?;
        let puzzle = plan.puzzle;
        let metric = if let Kind::Multi(_) = plan.kind { Metric::Multi } else { Metric::Single };
        Header::write(table, &puzzle, metric);
        let body = match plan.kind {
            Kind::Single(single) => {
                single.contents.write(split(table, HEADER_LEN).1);
                Body::Single(BodyBuilder::new(puzzle, &single, scratch, cpu()))
            }
            Kind::Multi(multi) => Body::Multi(multi::Builder::layout(&mut Arena::new(scratch), puzzle, &multi)),
        };
        Ok(Self { table, body, step: BuildStep::Body })
    }

    /// Does about `node_budget` nodes' worth of work. It may pause sooner, when there is new work to [`split`].
    ///
    /// A call takes up to 16 KiB of stack, and passes its budget by at most 5,000 nodes, whatever the table's size.
    ///
    /// [`split`]: Self::split
    pub fn run(&mut self, node_budget: u64) -> Progress {
        self.work(&mut Budget::new(node_budget))
    }

    pub(crate) fn work(&mut self, budget: &mut Budget) -> Progress {
        if let BuildStep::Body = self.step {
            let body = split(self.table, HEADER_LEN).1;
            let built = match &mut self.body {
                Body::Single(single) => single.run(body, budget),
                Body::Multi(multi) => multi.run(body, budget),
            };
            self.step = match built {
                Ok(Progress::Paused) => return Progress::Paused,
                Ok(Progress::Done) => BuildStep::Checksum(Checksum::START),
                Err(_) => BuildStep::Broken,
            };
        }
        while let BuildStep::Checksum(checksum) = &mut self.step {
            if budget.is_spent() {
                return Progress::Paused;
            }
            budget.spend(STEP_BYTES / CHECKED_PER_NODE);
            if let Some(sum) = checksum.step(self.table.span(CHECKED_FROM..self.table.len())) {
                let has_catalogue = matches!(&self.body, Body::Single(single) if single.has_catalogue());
                Header::seal(self.table, sum, has_catalogue);
                self.step = BuildStep::Sealed;
            }
        }
        Progress::Done
    }

    /// Fails with [`Error::Internal`] once the build has met a broken invariant. It is then done, and its bytes never
    /// open as a table.
    pub fn check(&self) -> Result<(), Error> {
        if let BuildStep::Broken = self.step { Err(Error::Internal) } else { Ok(()) }
    }

    /// Divides the work at hand into at most `count` items, which write disjoint rows and may run on any threads.
    ///
    /// Call it before each [`run`](Self::run), which does whatever the items left undone. There are no items while
    /// the work at hand cannot be divided.
    pub fn split(&mut self, count: usize) -> impl Iterator<Item = BuildItem<'_>> {
        let mut work = match &mut self.body {
            Body::Single(single) if count > 0 && matches!(self.step, BuildStep::Body) => {
                single.share(split(self.table, HEADER_LEN).1)
            }
            _ => None,
        };
        let parts = work.as_ref().map_or(0, |work| work.parts().div_ceil(count.max(1)));
        core::iter::from_fn(move || {
            let (item, rest) = work.take().filter(|rest| rest.parts() > 0)?.split(parts);
            work = Some(rest);
            Some(BuildItem(item))
        })
    }

    /// How far the build is, from 0 to 1000. It is an estimate that never falls.
    pub fn permille(&self) -> u32 {
        match &self.body {
            _ if matches!(self.step, BuildStep::Sealed | BuildStep::Broken) => 1000,
            Body::Single(single) => single.permille().min(999),
            Body::Multi(multi) => multi.permille().min(999),
        }
    }
}

/// A share of a build, from [`Builder::split`].
pub struct BuildItem<'a>(Share<'a>);

impl BuildItem<'_> {
    /// Does the whole share. It takes up to 16 KiB of stack.
    pub fn run(self) {
        self.0.run();
    }
}
