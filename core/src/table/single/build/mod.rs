//! Builds the body of a single-tile table.

mod flood;
mod group;
mod learn;
mod reorder;
mod transpose;
mod trie;

pub(crate) use group::Share;

use super::automaton::Automaton;
use super::body::{AUTOMATON_AT, Contents, Group, MAX_GROUPS, row_bytes};
use crate::base::budget::{Budget, Progress};
use crate::base::cpu::Cpu;
use crate::base::slices::Access;
use crate::enumerate::places::Places;
use crate::puzzle::Puzzle;
use bytemuck::Zeroable;
use group::GroupBuild;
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

pub(crate) fn work(puzzle: &Puzzle, contents: &Contents) -> u64 {
    let learning = 300 * u64::from(contents.states);
    (0..contents.groups()).map(|group| group_work(puzzle, contents, group)).sum::<u64>() + learning
}

impl<'a> Single<'a> {
    pub(crate) fn scratch_size(puzzle: &Puzzle, contents: &Contents) -> usize {
        let groups = groups_of(puzzle, contents);
        let floods = groups.iter().take(contents.groups()).map(GroupBuild::scratch_size);
        floods.fold(Learner::scratch_size(contents.states), usize::max)
    }

    pub(crate) fn new(puzzle: Puzzle<'a>, contents: Contents, scratch: &'a mut [u8], cpu: Cpu) -> Self {
        let stage = Stage::Learn(Learner::new(contents.states));
        Self { puzzle, places: Places::of(&puzzle), contents, scratch, stage, cpu }
    }

    /// The work at hand, if it can be divided.
    pub(crate) fn share<'s>(&'s mut self, body: &'s mut [u8]) -> Option<Share<'s>> {
        let Stage::Group(_, group) = &self.stage else { return None };
        group.share(&self.places, body, self.scratch)
    }

    pub(crate) fn run(&mut self, body: &mut [u8], budget: &mut Budget) -> Progress {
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

    pub(crate) fn permille(&self) -> u32 {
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
