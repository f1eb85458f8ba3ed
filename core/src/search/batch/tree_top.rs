//! The search with a catalogue: the plain loop's path at the top of the tree, and batches below it.
//!
//! The path knows every split, and goes down until it has little slack left. Nearly all nodes lie below there, in
//! small subtrees. Each of those is given the few splits that are best at its root, and they are searched in *waves*.

use super::passes::Stop;
use super::{Batch, Root, WAVE};
use crate::base::arena::Arena;
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::slices::{Access, Masked};
use crate::heuristic::Heuristic;
use crate::heuristic::catalogue::{Catalogue, Lookup, MOST_DEPTH};
use crate::puzzle::Puzzle;
use crate::search::deepening::Finding;
use crate::search::depth_first::DepthFirst;
use crate::search::moves::OneBlank;
use crate::search::path::Path;
use crate::search::round::Round;
use crate::table::single::catalogue::Layout;

/// The most slack at a subtree's root. With less, the path and the choices cost more than fresher choices save.
const ROOT_SLACK: u32 = 4;

/// The codes of a path's moves.
type Codes = [u8; MOST_DEPTH + 1];

/// It stands for no move.
const END: u8 = u8::MAX;

/// Where a round stands.
#[derive(Clone, Copy)]
enum RoundStep {
    /// The path goes on with a move of at least this code, or has just arrived if that is 0.
    Gathering(u32),
    /// A wave is searched. Then gathering goes on in the same way, if it has not ended.
    Wave(Option<u32>),
    /// The subtree that has a solution is searched again alone, so that its nodes record their moves.
    Retracing,
}

/// The search of the top of the tree, with every split. It hands its subtrees to a batch that both ends share.
pub(in crate::search) struct TreeTop<'a> {
    pub(super) path: DepthFirst<'a, OneBlank<'a>, Catalogue<'a>>,
    codes: &'a mut Codes,
    /// The paths to the wave's subtrees.
    roots: &'a mut [Codes; WAVE],
    count: usize,
    step: RoundStep,
    /// The round does not take back the moves up to here.
    floor: usize,
    /// The round in which a solution is known to lie below the floor, if there is one.
    promised: Option<Round>,
    #[cfg(test)]
    pub(in crate::search) subtrees: u64,
}

impl<'a> TreeTop<'a> {
    /// Lays out for a table's catalogue, and gets ready unless the arena is short.
    pub(super) fn layout(
        arena: &mut Arena<'a>,
        puzzle: &Puzzle,
        layout: &Layout,
        lookup: Option<Lookup<'a>>,
    ) -> Option<Self> {
        let moves = OneBlank::layout(arena, puzzle);
        let turns = arena.take(MOST_DEPTH);
        let codes = arena.take(1);
        let roots = arena.take(1);
        let catalogue = Catalogue::layout(arena, puzzle, layout, lookup)?;
        Some(Self {
            path: DepthFirst::new(moves, catalogue, turns),
            codes: codes.first_mut()?,
            roots: roots.first_mut()?,
            count: 0,
            step: RoundStep::Wave(None),
            floor: 0,
            promised: None,
            #[cfg(test)]
            subtrees: 0,
        })
    }

    /// Makes the path these moves, and tells whether the round has them all.
    pub(super) fn enter(&mut self, codes: impl Iterator<Item = u32>, round: Round, budget: &mut Budget) -> bool {
        self.path.rewind();
        codes.into_iter().all(|code| self.follow(code..code + 1, round, budget))
    }

    fn follow(&mut self, codes: core::ops::Range<u32>, round: Round, budget: &mut Budget) -> bool {
        let Some(code) = self.path.follow_first(codes, round) else { return false };
        budget.spend(self.path.heuristic.cost().get());
        *self.codes.masked_mut(self.path.depth() - 1) = code as u8;
        true
    }

    /// Hands the path's board to the batches, as one of a wave or alone.
    fn hand_over(
        &mut self,
        batch: &mut Batch<Catalogue<'a>>,
        round: Round,
        number: Option<u16>,
        budget: &mut Budget,
    ) -> Option<()> {
        self.path.heuristic.choose(budget);
        let root = Root { round, left: round.bound - self.path.depth() as u32, last: None, number };
        (batch.begin)(batch.memory, &self.path.heuristic, root)
    }

    /// Takes one step of the walk below the floor.
    fn gather(&mut self, least: u32, batch: &mut Batch<Catalogue<'a>>, round: Round, budget: &mut Budget) -> RoundStep {
        let depth = self.path.depth();
        let estimate = self.path.heuristic.estimate();
        let is_root = least == 0 && estimate + ROOT_SLACK >= round.ceiling(round.bound - depth as u32);
        if is_root {
            if self.hand_over(batch, round, Some(self.count as u16), budget).is_some() {
                let root = self.roots.masked_mut(self.count);
                root.copy_in(self.codes.span(0..depth));
                *root.masked_mut(depth) = END;
                self.count += 1;
                #[cfg(test)]
                (self.subtrees += 1);
            }
        } else if self.follow(least..u32::MAX, round, budget) {
            return RoundStep::Gathering(0);
        }
        let next = (depth > self.floor).then(|| {
            self.path.retreat();
            u32::from(*self.codes.masked(depth - 1)) + 1
        });
        match next {
            Some(least) if self.count < WAVE => RoundStep::Gathering(least),
            _ => RoundStep::Wave(next),
        }
    }

    /// Starts a round from the end of the path. The board's estimate must be known.
    pub(super) fn descend(&mut self) {
        self.codes.iter_mut().zip(self.path.codes()).for_each(|(slot, code)| *slot = code as u8);
        self.floor = self.path.depth();
        self.count = 0;
        self.step = RoundStep::Gathering(0);
        self.promised = None;
    }

    /// After [`Finding::Solution`], the path is that.
    pub(super) fn run(
        &mut self,
        batch: &mut Batch<Catalogue<'a>>,
        round: Round,
        budget: &mut Budget,
    ) -> Result<Finding, Error> {
        loop {
            self.path.heuristic.check()?;
            let round = self.promised.unwrap_or(round);
            self.step = match self.step {
                RoundStep::Gathering(0) if self.path.is_solved() => return Ok(Finding::Solution),
                _ if budget.is_spent() => return Ok(Finding::Paused),
                RoundStep::Gathering(least) => self.gather(least, batch, round, budget),
                RoundStep::Wave(None) if self.count == 0 => {
                    return if self.promised.is_some() { Err(Error::Internal) } else { Ok(Finding::Nothing) };
                }
                step => match (
                    step,
                    (batch.run)(batch.memory, &self.path.heuristic, self.path.heuristic.lookup.cpu, budget),
                ) {
                    (_, Stop::Paused) => step,
                    (_, Stop::Failed(error)) => return Err(error),
                    (RoundStep::Wave(next), Stop::Emptied) => {
                        self.count = 0;
                        next.map_or(RoundStep::Wave(None), RoundStep::Gathering)
                    }
                    (RoundStep::Wave(_), Stop::Found(opening)) => {
                        let root = *self.roots.masked(opening.number());
                        let is_there = self.enter(path_of(&root), round, budget);
                        is_there
                            .then(|| self.hand_over(batch, round, None, budget))
                            .flatten()
                            .ok_or(Error::Internal)?;
                        RoundStep::Retracing
                    }
                    (_, Stop::Found(opening)) => self.follow_solution(opening.codes(), round)?,
                    (_, Stop::Emptied) => return Err(Error::Internal),
                },
            };
        }
    }

    /// A node has room for only the first moves that led to it. The rest are found by searching again below them.
    fn follow_solution(&mut self, codes: impl Iterator<Item = u32>, round: Round) -> Result<RoundStep, Error> {
        // Each estimate prunes a probe in its own way, but they all keep a solution.
        let complete = Round::complete(round.bound);
        for code in codes {
            if !self.path.is_solved() && !self.path.follow(code, complete) {
                return Err(Error::Internal);
            }
        }
        self.descend();
        self.promised = Some(complete);
        Ok(self.step)
    }
}

fn path_of(codes: &Codes) -> impl Iterator<Item = u32> {
    codes.iter().take_while(|&&code| code != END).map(|&code| code.into())
}
