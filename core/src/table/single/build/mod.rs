//! Builds the body of a single-tile table.

mod choose;
mod flood;
mod group;
mod learn;
mod reorder;
mod transpose;
mod trie;
mod walk;

pub(super) use flood::MAX_ROWS;
pub(crate) use group::Share;
pub(super) use learn::learning_size;

use super::automaton::{AUTOMATON_AT, Automaton};
use super::body::{Contents, Group, MAX_GROUPS};
use super::catalogue::{Goal, Layout};
use super::plan::Plan;
use crate::base::budget::{Budget, Progress};
use crate::base::cpu::Cpu;
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::enumerate::places::{Places, members, only};
use crate::puzzle::Puzzle;
use bytemuck::Zeroable;
use choose::Chooser;
use core::ops::Range;
use group::{GroupBuild, GroupSizes};
use learn::Learner;

/// The build of a single-tile body. Its parts take turns in the scratch memory.
pub(crate) struct BodyBuilder<'a> {
    puzzle: Puzzle<'a>,
    places: Places,
    plan: Plan,
    scratch: &'a mut [u8],
    part: BodyPart,
    cpu: Cpu,
}

#[allow(clippy::large_enum_variant, reason = "there is no heap to box it in")]
enum BodyPart {
    Learn(Learner),
    Choose(Chooser),
    /// A group of the body or, after those, of the catalogue.
    Group(usize, GroupBuild),
    Done,
}

/// Moves `cursor` over the next items of `0..length`, at most `step` of them.
fn advance(cursor: &mut usize, step: usize, length: usize) -> Range<usize> {
    let items = *cursor..length.min(*cursor + step);
    *cursor = items.end;
    items
}

fn done_if(is_done: bool) -> Progress {
    if is_done { Progress::Done } else { Progress::Paused }
}

fn sizes_of(puzzle: &Puzzle, layout: Option<&Layout>, number: usize) -> GroupSizes {
    debug_assert!(layout.is_some());
    GroupSizes::new(puzzle, layout.map_or(Group::zeroed(), |layout| layout.group(number)))
}

/// Where a group of the body is at distance zero.
fn body_goal(puzzle: &Puzzle, places: &Places, contents: &Contents, number: usize) -> Goal {
    let homes = members(places.all).filter(|&place| usize::from(contents.group_of.at(places.cell(place))) == number);
    Goal { set: homes.fold(0, |set, home| set | only(home)), blank: places.place(puzzle.blank_homes().at(0usize)) }
}

/// Whether a group has the rows and the moves of the one before it, which are then still in the scratch memory.
fn is_like_previous(contents: &Contents, number: usize) -> bool {
    let model = |number: usize| number % contents.groups().max(1);
    let kind = |number| (contents.size_of(model(number)), contents.regions.at(model(number)));
    number > 0 && kind(number) == kind(number - 1)
}

/// The nodes that each part charges, in their order.
fn part_works(puzzle: &Puzzle, plan: &Plan) -> impl Iterator<Item = u64> {
    let layout = plan.layout(puzzle);
    let groups = plan.contents.groups();
    let mut works = [[0; 2]; MAX_GROUPS];
    for (number, works) in works.iter_mut().enumerate().take(groups) {
        let sizes = sizes_of(puzzle, layout.as_ref(), number);
        let flood = sizes.flood_work(puzzle);
        let numbering = sizes.numbering_work(puzzle);
        *works =
            [0, groups].map(|lap| flood + if is_like_previous(&plan.contents, lap + number) { 0 } else { numbering });
    }
    let group_work = move |number: usize| works.at(number % groups.max(1))[usize::from(number >= groups)];
    [learn::work(plan.contents.states), choose::work(plan.further)]
        .into_iter()
        .chain((0..plan.groups()).map(group_work))
}

/// About the nodes that a build charges.
pub(crate) fn work(puzzle: &Puzzle, plan: &Plan) -> u64 {
    part_works(puzzle, plan).sum()
}

/// The scratch memory of the group that needs the most.
pub(super) fn flood_size(puzzle: &Puzzle, contents: &Contents) -> usize {
    let layout = Layout::new(contents, puzzle.open_cells(), 0);
    let unlike = (0..contents.groups()).filter(|&number| !is_like_previous(contents, number));
    unlike.map(|number| sizes_of(puzzle, layout.as_ref(), number).scratch_size()).fold(0, usize::max)
}

impl<'a> BodyBuilder<'a> {
    pub(crate) fn scratch_size(puzzle: &Puzzle, plan: &Plan) -> usize {
        let choosing = if plan.further > 0 { choose::SCRATCH_SIZE } else { 0 };
        flood_size(puzzle, &plan.contents).max(learning_size(plan.contents.states)).max(choosing)
    }

    pub(crate) fn new(puzzle: Puzzle<'a>, plan: &Plan, scratch: &'a mut [u8], cpu: Cpu) -> Self {
        let part = BodyPart::Learn(Learner::new(plan.contents.states));
        Self { puzzle, places: Places::of(&puzzle), plan: *plan, scratch, part, cpu }
    }

    pub(crate) fn has_catalogue(&self) -> bool {
        self.plan.further > 0
    }

    /// The work at hand, if it can be divided.
    pub(crate) fn share<'s>(&'s mut self, body: &'s mut [u8]) -> Option<Share<'s>> {
        let BodyPart::Group(_, group) = &self.part else { return None };
        group.share(&self.places, body, self.scratch)
    }

    /// Works until the budget is spent or there is new work to share.
    pub(crate) fn run(&mut self, body: &mut [u8], budget: &mut Budget) -> Result<Progress, Error> {
        let progress = match &mut self.part {
            BodyPart::Learn(learner) => {
                let length = Automaton::bytes(self.plan.contents.states).ok_or(Error::Internal)?;
                let automaton = body.get_mut(AUTOMATON_AT..AUTOMATON_AT + length).ok_or(Error::Internal)?;
                learner.run(&self.places, automaton, self.scratch, budget)?
            }
            BodyPart::Choose(chooser) => {
                let layout = self.plan.layout(&self.puzzle).ok_or(Error::Internal)?;
                chooser.run((&self.puzzle, &self.places), (&self.plan.contents, &layout), body, self.scratch, budget)?
            }
            BodyPart::Group(_, group) => group.run(&self.places, body, self.scratch, budget)?,
            BodyPart::Done => return Ok(Progress::Done),
        };
        if progress == Progress::Done {
            self.part = match self.part {
                BodyPart::Learn(_) if self.has_catalogue() => BodyPart::Choose(Chooser::new()),
                BodyPart::Group(number, _) if number + 1 == self.plan.groups() => BodyPart::Done,
                BodyPart::Group(number, _) => self.start_group(body, number + 1),
                _ => self.start_group(body, 0),
            };
        }
        Ok(Progress::Paused)
    }

    fn start_group(&self, body: &[u8], number: usize) -> BodyPart {
        let (puzzle, places, contents) = (&self.puzzle, &self.places, &self.plan.contents);
        let layout = self.plan.layout(puzzle);
        let goal = match &layout {
            Some(layout) if number >= contents.groups() => layout.goal(body, number),
            _ => body_goal(puzzle, places, contents, number),
        };
        let mut group = GroupBuild::new(puzzle, places, goal, sizes_of(puzzle, layout.as_ref(), number), self.cpu);
        if let BodyPart::Group(_, previous) = &self.part
            && is_like_previous(contents, number)
        {
            group.take_rows_of(previous);
        }
        BodyPart::Group(number, group)
    }

    pub(crate) fn permille(&self) -> u32 {
        let (part, within) = match &self.part {
            BodyPart::Learn(learner) => (0, learner.permille()),
            BodyPart::Choose(_) => (1, 0),
            BodyPart::Group(number, group) => (number + 2, group.permille(&self.puzzle)),
            BodyPart::Done => return 1000,
        };
        let (mut behind, mut current, mut total) = (0, 0, 0);
        for (number, work) in part_works(&self.puzzle, &self.plan).enumerate() {
            if number == part {
                behind = total;
                current = work;
            }
            total += work;
        }
        // Scaled down so that 32-bit division will do.
        let scale = |work: u64| (work >> (total >> 20 | 1).ilog2()) as u32;
        (scale(behind) * 1000 + scale(current) * within) / (scale(total) | 1)
    }
}
