//! The fast search with a table. It visits the nodes of [`DepthFirst`], many at a time and in another order.
//!
//! [`passes`] is the loop, and a [`Kernel`] gives it a metric's moves and look-ups. This file joins it to a path.

mod catalogue;
mod chosen;
mod multi;
mod passes;
mod single;
mod survivors;
mod tree_top;

pub(super) use catalogue::{CatalogueSearch, Ends};

use super::deepening::{Engine, Finding};
use super::depth_first::DepthFirst;
use super::moves::Moves;
use super::path::Path;
use super::round::Round;
use crate::base::arena::Arena;
use crate::base::budget::Budget;
use crate::base::cpu::Cpu;
use crate::base::error::Error;
use crate::heuristic::Heuristic;
use crate::puzzle::grid::{Cell, Move};
use crate::puzzle::solution::Solution;
use passes::{Kernel, Passes, Stop};

/// The most roots that are searched together.
const WAVE: usize = 64;

/// The loop's memory, with its functions for one kernel. A program that lays out no batch links none of them.
pub(super) struct Batch<'a, H> {
    memory: &'a mut [u8],
    prepare: fn(&mut [u8], &H) -> Option<()>,
    begin: fn(&mut [u8], &H, Root) -> Option<()>,
    run: fn(&mut [u8], &H, Cpu, &mut Budget) -> Stop,
}

/// Where a round's search starts: at the heuristic's board.
#[derive(Clone, Copy)]
struct Root {
    round: Round,
    /// The round's moves that are left.
    left: u32,
    /// The slide that made the board.
    last: Option<Move>,
    /// Its number among roots that are searched together. Their nodes record that instead of their moves.
    number: Option<u16>,
}

impl<'a, H> Batch<'a, H> {
    fn layout<K: Kernel<H>>(arena: &mut Arena<'a>) -> Self {
        Self {
            memory: arena.take(Passes::<H, K>::BYTES),
            prepare: |memory, heuristic| Passes::<H, K>::carve(memory).map(|passes| passes.prepare(heuristic)),
            begin: |memory, heuristic, root| Passes::<H, K>::carve(memory)?.begin(heuristic, root),
            run: |memory, heuristic, cpu, budget| match Passes::<H, K>::carve(memory) {
                Some(passes) => passes.run(heuristic, cpu, budget),
                None => Stop::Failed(Error::Internal),
            },
        }
    }
}

/// Searches in batches where it can, and otherwise with the plain loop.
pub(crate) struct Batched<'a, M: Moves, H> {
    plain: DepthFirst<'a, M, H>,
    batch: Option<(Batch<'a, H>, Cpu)>,
    /// Whether the batch has the round in hand.
    is_batched: bool,
    /// The round in which a solution is known to lie below the path, if there is one.
    promised: Option<Round>,
    #[cfg(test)]
    pub(super) batched_nodes: u64,
}

impl<'a, M: Moves, H: Heuristic> Batched<'a, M, H> {
    #[inline(always)]
    pub(super) fn new(plain: DepthFirst<'a, M, H>, batch: Option<Batch<'a, H>>, cpu: fn() -> Cpu) -> Self {
        let batch = batch.and_then(|batch| (batch.prepare)(batch.memory, &plain.heuristic).map(|()| (batch, cpu())));
        Self {
            plain,
            batch,
            is_batched: false,
            promised: None,
            #[cfg(test)]
            batched_nodes: 0,
        }
    }

    /// A node has room for only the first moves that led to it. The rest are found by searching again below them,
    /// which is a tiny part of the tree.
    fn follow(&mut self, codes: impl Iterator<Item = u32>, round: Round) -> Result<(), Error> {
        for code in codes {
            if !self.plain.is_solved() && !self.plain.follow(code, round) {
                return Err(Error::Internal);
            }
        }
        self.descend(round);
        self.promised = Some(round);
        Ok(())
    }
}

impl<M: Moves, H: Heuristic> Engine for Batched<'_, M, H> {
    fn start(&mut self, homes: &[Cell]) -> u32 {
        self.plain.start(homes)
    }

    fn stride(&self) -> u32 {
        self.plain.stride()
    }

    fn begin(&mut self, round: Round) {
        self.plain.rewind();
        self.descend(round);
    }

    fn path(&mut self) -> &mut dyn Path {
        self.plain.path()
    }

    fn descend(&mut self, round: Round) {
        let plain = &mut self.plain;
        plain.descend(round);
        let root = Root { round, left: round.bound - plain.depth() as u32, last: plain.last_slide(), number: None };
        let begin = |(batch, _): &mut (Batch<H>, Cpu)| (batch.begin)(batch.memory, &plain.heuristic, root);
        let needs_search = !plain.is_solved() && plain.heuristic.check().is_ok();
        self.is_batched = needs_search && self.batch.as_mut().and_then(begin).is_some();
        self.promised = None;
    }

    fn run(&mut self, round: Round, budget: &mut Budget) -> Result<Finding, Error> {
        let round = self.promised.unwrap_or(round);
        let finding = loop {
            let Some((batch, cpu)) = self.batch.as_mut().filter(|_| self.is_batched) else {
                break self.plain.run(round, budget)?;
            };
            #[cfg(test)]
            let before = budget.used();
            let stop = (batch.run)(batch.memory, &self.plain.heuristic, *cpu, budget);
            #[cfg(test)]
            (self.batched_nodes += budget.used() - before);
            match stop {
                Stop::Paused => break Finding::Paused,
                Stop::Emptied => break Finding::Nothing,
                Stop::Found(opening) => self.follow(opening.codes(), round)?,
                Stop::Failed(error) => return Err(error),
            }
        };
        if finding == Finding::Nothing && self.promised.is_some() { Err(Error::Internal) } else { Ok(finding) }
    }

    fn write(&self, solution: &mut Solution) {
        self.plain.write(solution);
    }
}
