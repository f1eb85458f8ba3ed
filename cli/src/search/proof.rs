//! Searches one bound as work items, on every idle core.

use super::OwnedSolver;
use crate::clock::Clock;
use crate::crew::{Crew, lock};
use crate::exit::Result;
use crate::progress;
use crate::tables::Ladder;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use taquin_core::{Error, Label, Move, Outcome, Solver, SolverOptions, WorkItem};

/// Smaller items would leave the search's batches part empty.
const NODES_PER_ITEM: u64 = 16_384;

/// More items than this for each thread balance no better.
const MOST_ITEMS: u64 = 4_096;

pub(super) enum Finding {
    Nothing,
    NoSolution,
    Solution(Vec<Move>),
}

/// How far the items of one bound are handed out. Items suit any table, so this outlives a change of table.
pub(super) struct Proof {
    bound: u32,
    count: usize,
    cursor: Mutex<Cursor>,
}

#[derive(Clone, Copy)]
enum Cursor {
    Start,
    After(WorkItem),
    End,
}

impl Proof {
    /// `nodes` is what the earlier bounds took.
    pub(super) fn new(bound: u32, nodes: u64, threads: usize) -> Self {
        let count = (nodes / NODES_PER_ITEM).clamp(8 * threads as u64, MOST_ITEMS * threads as u64) as usize;
        Self { bound, count, cursor: Mutex::new(Cursor::Start) }
    }

    pub(super) fn bound(&self) -> u32 {
        self.bound
    }

    /// Runs whole items until they have taken `quota` nodes, and gives the nodes taken.
    ///
    /// After an error, or once the clock has run out, an item may have been dropped and the proof is of no more use.
    pub(super) fn work(
        &self,
        board: &[Label],
        ladder: &Ladder,
        crew: &Crew,
        clock: Clock,
        quota: u64,
        status: &str,
    ) -> (Result<Finding>, u64) {
        let shift = Shift { proof: self, clock, quota, status, nodes: AtomicU64::new(0), stop: AtomicBool::new(false) };
        let mut options = SolverOptions::default();
        (options.shortest_only, options.capacity) = (true, Some(self.bound as usize));
        let finding = Mutex::new(Ok(Finding::Nothing));
        crew.together(|| {
            let run = |mut solver: OwnedSolver| Ok(solver.with(|solver| shift.run(solver, board))?);
            if let Some(found) = OwnedSolver::on(ladder, options, 1, None).and_then(run).transpose() {
                shift.stop.store(true, Relaxed);
                *lock(&finding) = found.map(Finding::Solution);
            }
        });
        let is_through = matches!(*lock(&self.cursor), Cursor::End) && !shift.stop.load(Relaxed);
        let finding = std::mem::replace(&mut *lock(&finding), Ok(Finding::Nothing));
        (if is_through { Ok(Finding::NoSolution) } else { finding }, shift.nodes.into_inner())
    }

    fn next_item(&self, solver: &mut Solver) -> std::result::Result<Option<WorkItem>, Error> {
        let mut cursor = lock(&self.cursor);
        let item = match *cursor {
            Cursor::Start => solver.first_item(self.count)?,
            Cursor::After(item) => solver.next_item(&item)?,
            Cursor::End => None,
        };
        *cursor = item.map_or(Cursor::End, Cursor::After);
        Ok(item)
    }
}

/// What the threads share during one call of [`Proof::work`].
struct Shift<'a> {
    proof: &'a Proof,
    clock: Clock,
    quota: u64,
    status: &'a str,
    nodes: AtomicU64,
    /// Items are being dropped unfinished.
    stop: AtomicBool,
}

impl Shift<'_> {
    fn run(&self, solver: &mut Solver, board: &[Label]) -> std::result::Result<Option<Vec<Move>>, Error> {
        solver.start(board)?;
        solver.raise_lower_bound(self.proof.bound)?;
        // A table newer than the bound may know at once that it is too low.
        if solver.lower_bound() > self.proof.bound {
            *lock(&self.proof.cursor) = Cursor::End;
        }
        while self.nodes.load(Relaxed) < self.quota {
            let Some(item) = self.proof.next_item(solver)? else { break };
            solver.start_item(&item)?;
            loop {
                if self.clock.is_over() || self.stop.load(Relaxed) {
                    self.stop.store(true, Relaxed);
                    return Ok(None);
                }
                let before = solver.nodes();
                let outcome = solver.run(self.clock.slice())?;
                self.nodes.fetch_add(solver.nodes() - before, Relaxed);
                progress::show(|| self.status.to_owned());
                match outcome {
                    Outcome::Paused => {}
                    Outcome::Solved => return Ok(solver.moves().map(<[Move]>::to_vec)),
                    _ => break,
                }
            }
        }
        Ok(None)
    }
}
