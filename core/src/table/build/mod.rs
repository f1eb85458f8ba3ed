//! Builds a planned table in the caller's memory.

mod flood;
mod group;
mod learn;
mod reorder;
mod transpose;
mod trie;

use super::automaton::Automaton;
use super::body::{AUTOMATON_AT, Contents, Group, MAX_GROUPS, row_bytes};
use super::header::{CHECKED_FROM, HEADER_LEN, Header};
use super::places::Places;
use super::plan::{Kind, Plan};
use crate::arena::Arena;
use crate::budget::{Budget, Progress};
use crate::cpu::Cpu;
use crate::error::Error;
use crate::grid::Metric;
use crate::multi;
use crate::puzzle::Puzzle;
use crate::slices::{Access, split};
use bytemuck::Zeroable;
use group::{GroupBuild, Share};
use learn::Learner;
use xxhash_rust::xxh64::xxh64;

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
/// Table::open(&bytes)?.verify()?;
/// # Ok::<(), taquin_core::Error>(())
/// ```
pub struct Builder<'a> {
    table: &'a mut [u8],
    body: Body<'a>,
    built: Progress,
    sealed: bool,
}

#[allow(clippy::large_enum_variant, reason = "there is no heap to box it in")]
enum Body<'a> {
    Single(Single<'a>),
    Multi(multi::Builder<'a>),
}

impl<'a> Builder<'a> {
    /// The bytes of working memory that [`Builder::new`] needs, beside the table's own.
    pub fn size(plan: &Plan) -> usize {
        match &plan.kind {
            Kind::Single(contents) => {
                let groups = groups_of(&plan.puzzle, contents);
                let floods = groups.iter().take(contents.groups()).map(GroupBuild::scratch_size);
                floods.fold(Learner::scratch_size(contents.states), usize::max)
            }
            Kind::Multi(multi) => Arena::measure(|arena| multi::Builder::layout(arena, plan.puzzle, *multi)),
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
        let (puzzle, metric) =
            (plan.puzzle, if let Kind::Multi(_) = plan.kind { Metric::Multi } else { Metric::Single });
        Header::write(table, &puzzle, metric);
        let body = match plan.kind {
            Kind::Single(contents) => {
                contents.write(split(table, HEADER_LEN).1);
                let stage = Stage::Learn(Learner::new(contents.states));
                Body::Single(Single { puzzle, places: Places::of(&puzzle), contents, scratch, stage, cpu: cpu() })
            }
            Kind::Multi(multi) => Body::Multi(multi::Builder::layout(&mut Arena::new(scratch), puzzle, multi)),
        };
        Ok(Self { table, body, built: Progress::Paused, sealed: false })
    }

    /// Does about `node_budget` nodes' worth of work. It may pause sooner, when there is new work to [`split`].
    ///
    /// A call takes up to 16 KiB of stack, and passes its budget by at most a few hundredths of the whole build.
    ///
    /// [`split`]: Self::split
    pub fn run(&mut self, node_budget: u64) -> Progress {
        if self.built == Progress::Paused {
            let (body, budget) = (split(self.table, HEADER_LEN).1, &mut Budget::new(node_budget));
            self.built = match &mut self.body {
                Body::Single(single) => single.run(body, budget),
                Body::Multi(multi) => multi.run(body, budget),
            };
            return Progress::Paused;
        }
        if !core::mem::replace(&mut self.sealed, true) {
            // In one step, because the streaming checksum has a panic path.
            Header::seal(self.table, xxh64(self.table.span(CHECKED_FROM..self.table.len()), 0));
        }
        Progress::Done
    }

    /// Divides the work at hand into at most `count` items, which write disjoint rows and may run on any threads.
    ///
    /// Call it before each [`run`](Self::run), which does whatever the items left undone. There are no items while
    /// the work at hand cannot be divided.
    pub fn split(&mut self, count: usize) -> impl Iterator<Item = BuildItem<'_>> {
        let mut work = match &mut self.body {
            Body::Single(Single { places, scratch, stage: Stage::Group(_, group), .. }) if count > 0 => {
                group.share(places, split(self.table, HEADER_LEN).1, scratch)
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
            _ if self.sealed => 1000,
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

/// The build of a single-tile body. Its stages take turns in the scratch memory.
struct Single<'a> {
    puzzle: Puzzle<'a>,
    places: Places,
    contents: Contents,
    scratch: &'a mut [u8],
    stage: Stage,
    cpu: Cpu,
}

enum Stage {
    Learn(Learner),
    Group(usize, GroupBuild),
    Done,
}

fn groups_of(puzzle: &Puzzle, contents: &Contents) -> [Group; MAX_GROUPS] {
    let mut groups = [Group::zeroed(); MAX_GROUPS];
    contents.lay_out(puzzle.open_cells(), &mut groups);
    groups
}

/// About the nodes' worth of work that one group takes, as fitted to measured builds.
fn group_work(puzzle: &Puzzle, contents: &Contents, group: usize) -> u64 {
    let size = contents.size_of(group);
    let per_row = (size * puzzle.open_cells()) as u64 * (64 + u64::from(row_bytes(size))) / 96;
    u64::from(contents.rows.at(group)) * per_row
}

pub(super) fn work(puzzle: &Puzzle, contents: &Contents) -> u64 {
    let learning = 300 * u64::from(contents.states);
    (0..contents.groups()).map(|group| group_work(puzzle, contents, group)).sum::<u64>() + learning
}

impl Single<'_> {
    fn run(&mut self, body: &mut [u8], budget: &mut Budget) -> Progress {
        let next = match &mut self.stage {
            Stage::Learn(learner) => {
                let length = Automaton::bytes(self.contents.states).unwrap_or(0);
                let automaton = body.span_mut(AUTOMATON_AT..AUTOMATON_AT + length);
                loop {
                    if budget.is_spent() {
                        return Progress::Paused;
                    }
                    if learner.step(&self.places, automaton, self.scratch, budget) == Progress::Done {
                        break 0;
                    }
                }
            }
            Stage::Group(number, group) => match group.run(&self.places, body, self.scratch, budget) {
                Progress::Paused => return Progress::Paused,
                Progress::Done => *number + 1,
            },
            Stage::Done => return Progress::Done,
        };
        self.stage = if next < self.contents.groups() {
            let group = groups_of(&self.puzzle, &self.contents).at(next);
            Stage::Group(next, GroupBuild::new(&self.puzzle, &self.places, &self.contents, next, group, self.cpu))
        } else {
            Stage::Done
        };
        Progress::Paused
    }

    fn permille(&self) -> u32 {
        let (number, within) = match &self.stage {
            Stage::Learn(_) => return 0,
            Stage::Group(number, group) => (*number, group.permille(&self.places)),
            Stage::Done => return 1000,
        };
        let total = work(&self.puzzle, &self.contents);
        // Scaled down so that 32-bit division will do.
        let scale = |work: u64| (work >> (64 - total.leading_zeros()).saturating_sub(20)) as u32;
        let work = |group| group_work(&self.puzzle, &self.contents, group);
        let ahead: u64 = (number..self.contents.groups()).map(work).sum();
        (scale(total - ahead) * 1000 + scale(work(number)) * within) / scale(total).max(1)
    }
}
