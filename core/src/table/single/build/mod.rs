//! Builds the body of a single-tile table.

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

use super::automaton::Automaton;
use super::body::{AUTOMATON_AT, Contents, Group, MAX_GROUPS};
use crate::base::budget::{Budget, Progress};
use crate::base::cpu::Cpu;
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::enumerate::places::Places;
use crate::puzzle::Puzzle;
use bytemuck::Zeroable;
use core::ops::Range;
use group::{GroupBuild, Shape};
use learn::Learner;

/// The build of a single-tile body. Its stages take turns in the scratch memory.
pub(crate) struct Single<'a> {
    puzzle: Puzzle<'a>,
    places: Places,
    contents: Contents,
    scratch: &'a mut [u8],
    stage: Stage,
    cpu: Cpu,
}

#[allow(clippy::large_enum_variant, reason = "there is no heap to box it in")]
enum Stage {
    Learn(Learner),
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

fn shape_of(puzzle: &Puzzle, contents: &Contents, number: usize) -> Shape {
    let mut groups = [Group::zeroed(); MAX_GROUPS];
    let length = contents.lay_out(puzzle.open_cells(), &mut groups);
    debug_assert!(length.is_some());
    Shape::new(puzzle, groups.at(number))
}

/// Whether a group has the rows and the moves of the one before it, which are then still in the scratch memory.
fn is_like_previous(contents: &Contents, number: usize) -> bool {
    let kind = |number| (contents.size_of(number), contents.regions.at(number));
    number > 0 && kind(number) == kind(number - 1)
}

fn group_work(puzzle: &Puzzle, contents: &Contents, number: usize) -> u64 {
    let shape = shape_of(puzzle, contents, number);
    shape.flood_work(puzzle) + if is_like_previous(contents, number) { 0 } else { shape.numbering_work(puzzle) }
}

/// About the nodes that a build charges.
pub(crate) fn work(puzzle: &Puzzle, contents: &Contents) -> u64 {
    let groups: u64 = (0..contents.groups()).map(|number| group_work(puzzle, contents, number)).sum();
    groups + learn::work(contents.states)
}

/// The scratch memory of the group that needs the most.
pub(super) fn flood_size(puzzle: &Puzzle, contents: &Contents) -> usize {
    let unlike = (0..contents.groups()).filter(|&number| !is_like_previous(contents, number));
    unlike.map(|number| shape_of(puzzle, contents, number).scratch_size()).fold(0, usize::max)
}

impl<'a> Single<'a> {
    pub(crate) fn scratch_size(puzzle: &Puzzle, contents: &Contents) -> usize {
        flood_size(puzzle, contents).max(learning_size(contents.states))
    }

    pub(crate) fn new(puzzle: Puzzle<'a>, contents: &Contents, scratch: &'a mut [u8], cpu: Cpu) -> Self {
        let stage = Stage::Learn(Learner::new(contents.states));
        Self { puzzle, places: Places::of(&puzzle), contents: *contents, scratch, stage, cpu }
    }

    /// The work at hand, if it can be divided.
    pub(crate) fn share<'s>(&'s mut self, body: &'s mut [u8]) -> Option<Share<'s>> {
        let Stage::Group(_, group) = &self.stage else { return None };
        group.share(&self.places, body, self.scratch)
    }

    /// Works until the budget is spent or there is new work to share.
    pub(crate) fn run(&mut self, body: &mut [u8], budget: &mut Budget) -> Result<Progress, Error> {
        let (progress, next) = match &mut self.stage {
            Stage::Learn(learner) => {
                let length = Automaton::bytes(self.contents.states).ok_or(Error::Internal)?;
                let automaton = body.get_mut(AUTOMATON_AT..AUTOMATON_AT + length).ok_or(Error::Internal)?;
                (learner.run(&self.places, automaton, self.scratch, budget)?, 0)
            }
            Stage::Group(number, group) => (group.run(&self.places, body, self.scratch, budget)?, *number + 1),
            Stage::Done => return Ok(Progress::Done),
        };
        if progress == Progress::Done {
            self.stage = if next < self.contents.groups() { self.start_group(next) } else { Stage::Done };
        }
        Ok(Progress::Paused)
    }

    fn start_group(&self, number: usize) -> Stage {
        let shape = shape_of(&self.puzzle, &self.contents, number);
        let mut group = GroupBuild::new(&self.puzzle, &self.places, &self.contents, number, shape, self.cpu);
        if let Stage::Group(_, previous) = &self.stage
            && is_like_previous(&self.contents, number)
        {
            group.take_rows_of(previous);
        }
        Stage::Group(number, group)
    }

    pub(crate) fn permille(&self) -> u32 {
        let (first_ahead, within) = match &self.stage {
            Stage::Learn(learner) => (0, learner.permille()),
            Stage::Group(number, group) => (number + 1, group.permille(&self.puzzle)),
            Stage::Done => return 1000,
        };
        let (mut behind, mut current, mut total) = (0, learn::work(self.contents.states), 0);
        for number in 0..self.contents.groups() {
            let work = group_work(&self.puzzle, &self.contents, number);
            if number < first_ahead {
                (behind, current) = (behind + current, work);
            }
            total += work;
        }
        total += learn::work(self.contents.states);
        // Scaled down so that 32-bit division will do.
        let scale = |work: u64| (work >> (total >> 20 | 1).ilog2()) as u32;
        (scale(behind) * 1000 + scale(current) * within) / (scale(total) | 1)
    }
}
