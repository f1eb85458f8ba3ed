//! The search with a catalogue: the plain loop's path at the top of the tree, and batches below it.
//!
//! The path knows every split, and goes down until it has little slack left. Nearly all nodes lie below there, in
//! small subtrees. Each of those is given the few splits that are best at its root, and they are searched in *waves*.

use super::passes::Stop;
use super::{Batch, Batched, Root};
use crate::base::arena::Arena;
use crate::base::budget::{Budget, Progress};
use crate::base::cpu::Cpu;
use crate::base::error::Error;
use crate::base::lodged::Lodged;
use crate::base::slices::{Access, Masked};
use crate::heuristic::catalogue::{Catalogue, MOST_DEPTH};
use crate::heuristic::{Heuristic, Patterns};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::Cell;
use crate::puzzle::solution::Solution;
use crate::search::deepening::{Engine, Finding};
use crate::search::depth_first::{DepthFirst, Path};
use crate::search::moves::OneBlank;
use crate::search::round::Round;

/// The slack, or bound less the board's estimate, at which a round always repays setting the catalogue up.
const AMPLE_SLACK: u32 = 12;

/// The most slack at a subtree's root. With less, the path and the choices cost more than fresher choices save.
const ROOT_SLACK: u32 = 4;

/// The subtrees of a wave.
const WAVE: usize = 64;

/// The codes of a path's moves.
type Codes = [u8; MOST_DEPTH + 1];

/// It stands for no move.
const END: u8 = u8::MAX;

/// Where a round stands.
#[derive(Clone, Copy)]
enum RoundStep {
    /// The body's own split has the round.
    Body,
    /// The catalogue finds the board's estimate, and follows the body's path.
    Entering,
    /// The path goes on with a move of at least this code, or has just arrived if that is 0.
    Gathering(u32),
    /// A wave is searched. Then gathering goes on in the same way, if it has not ended.
    Wave(Option<u32>),
    /// The subtree that has a solution is searched again alone, so that its nodes record their moves.
    Retracing,
}

/// The search of the top of the tree, with every split, and the batches that it hands its subtrees to.
pub(crate) struct TreeTop<'a> {
    path: DepthFirst<'a, OneBlank<'a>, Catalogue<'a>>,
    batch: Batch<'a, Catalogue<'a>>,
    cpu: Cpu,
    codes: &'a mut Codes,
    /// The paths to the wave's subtrees.
    roots: &'a mut [Codes; WAVE],
    count: usize,
    step: RoundStep,
    /// The body's estimate for the board, and the nodes that it has searched.
    estimate: u32,
    searched: u64,
    #[cfg(test)]
    pub(in crate::search) subtrees: u64,
}

impl<'a> TreeTop<'a> {
    /// Lays out for the `bytes` of a body and its catalogue, and gets ready unless the arena is short.
    pub(in crate::search) fn layout(
        arena: &mut Arena<'a>,
        puzzle: &Puzzle,
        bytes: &'a [u8],
        cpu: fn() -> Cpu,
    ) -> Option<Self> {
        let moves = OneBlank::layout(arena, puzzle);
        let turns = arena.take(MOST_DEPTH);
        let codes = arena.take(1);
        let roots = arena.take(1);
        let batch = Batch::chosen(arena, puzzle, bytes);
        let catalogue = Catalogue::layout(arena, puzzle, bytes, cpu)?;
        (batch.prepare)(batch.memory, &catalogue)?;
        Some(Self {
            path: DepthFirst::new(moves, catalogue, turns),
            batch,
            cpu: cpu(),
            codes: codes.first_mut()?,
            roots: roots.first_mut()?,
            count: 0,
            step: RoundStep::Body,
            estimate: 0,
            searched: 0,
            #[cfg(test)]
            subtrees: 0,
        })
    }

    /// Makes the path these moves, and tells whether the round has them all.
    fn enter(&mut self, codes: impl Iterator<Item = u32>, round: Round, budget: &mut Budget) -> bool {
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
    fn hand_over(&mut self, round: Round, number: Option<u16>, budget: &mut Budget) -> Option<()> {
        self.path.heuristic.choose(budget);
        let root = Root { round, left: round.bound - self.path.depth() as u32, last: None, number };
        (self.batch.begin)(self.batch.memory, &self.path.heuristic, root)
    }

    /// Takes one step of the walk below the first `floor` moves.
    fn gather(&mut self, least: u32, floor: usize, round: Round, budget: &mut Budget) -> RoundStep {
        let depth = self.path.depth();
        let estimate = self.path.heuristic.estimate();
        let is_root =
            least == 0 && (estimate == 0 || estimate + ROOT_SLACK >= round.ceiling(round.bound - depth as u32));
        if is_root {
            if self.hand_over(round, Some(self.count as u16), budget).is_some() {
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
        let next = (depth > floor).then(|| {
            self.path.retreat();
            u32::from(*self.codes.masked(depth - 1)) + 1
        });
        match next {
            Some(least) if self.count < WAVE => RoundStep::Gathering(least),
            _ => RoundStep::Wave(next),
        }
    }

    /// Works on a round below the end of the body's path, which a solution's first moves are then added to.
    fn run(&mut self, body: &mut Body, round: Round, budget: &mut Budget) -> Result<Finding, Error> {
        loop {
            self.path.heuristic.check()?;
            self.step = match self.step {
                RoundStep::Body => {
                    let before = budget.used();
                    return body.run(round, budget).inspect(|_| self.searched += budget.used() - before);
                }
                _ if budget.is_spent() => return Ok(Finding::Paused),
                RoundStep::Entering if self.path.heuristic.find_estimate(budget)? == Progress::Paused => continue,
                RoundStep::Entering => {
                    self.count = 0;
                    if self.enter(body.plain.codes(), round, budget) {
                        RoundStep::Gathering(0)
                    } else {
                        RoundStep::Wave(None)
                    }
                }
                RoundStep::Gathering(least) => self.gather(least, body.plain.depth(), round, budget),
                RoundStep::Wave(None) if self.count == 0 => return Ok(Finding::Nothing),
                step => match (step, (self.batch.run)(self.batch.memory, &self.path.heuristic, self.cpu, budget)) {
                    (_, Stop::Paused) => step,
                    (_, Stop::Failed(error)) => return Err(error),
                    (RoundStep::Wave(next), Stop::Emptied) => {
                        self.count = 0;
                        next.map_or(RoundStep::Wave(None), RoundStep::Gathering)
                    }
                    (RoundStep::Wave(_), Stop::Found(opening)) => {
                        let root = *self.roots.masked(opening.number());
                        let is_there = self.enter(path_of(&root), round, budget);
                        is_there.then(|| self.hand_over(round, None, budget)).flatten().ok_or(Error::Internal)?;
                        RoundStep::Retracing
                    }
                    (_, Stop::Found(opening)) => {
                        // Each estimate prunes a probe in its own way, but they all keep a solution.
                        let codes = self.path.codes().skip(body.plain.depth()).chain(opening.codes());
                        body.follow(codes, Round::complete(round.bound))?;
                        RoundStep::Body
                    }
                    (_, Stop::Emptied) => return Err(Error::Internal),
                },
            };
        }
    }
}

fn path_of(codes: &Codes) -> impl Iterator<Item = u32> {
    codes.iter().take_while(|&&code| code != END).map(|&code| code.into())
}

type Body<'a> = Batched<'a, OneBlank<'a>, Patterns<'a>>;

/// The body's own split has the path, the easy bounds, and the last moves of a solution. The catalogue has the rest.
pub(crate) struct CatalogueSearch<'a> {
    pub(in crate::search) body: Body<'a>,
    pub(in crate::search) top: Lodged<'a, TreeTop<'a>>,
}

impl Engine for CatalogueSearch<'_> {
    fn start(&mut self, homes: &[Cell]) -> u32 {
        let estimate = self.body.start(homes);
        let mut top = self.top.change(|top| top);
        top.path.rewind();
        top.path.start(homes);
        top.estimate = estimate;
        top.searched = 0;
        top.step = RoundStep::Body;
        estimate
    }

    fn stride(&self) -> u32 {
        self.body.stride()
    }

    fn begin(&mut self, round: Round) {
        self.body.plain.rewind();
        self.descend(round);
    }

    fn path(&mut self) -> &mut dyn Path {
        self.body.path()
    }

    fn descend(&mut self, round: Round) {
        let mut top = self.top.change(|top| top);
        top.step = RoundStep::Entering;
        // The next bound takes about eight times the nodes so far, and the catalogue saves over half of those.
        let pays = round.bound >= top.estimate + AMPLE_SLACK
            || top.path.heuristic.is_ready()
            || 4 * top.searched >= top.path.heuristic.estimate_cost();
        if !pays || round.bound > MOST_DEPTH as u32 {
            top.step = RoundStep::Body;
            self.body.descend(round);
        }
    }

    fn run(&mut self, round: Round, budget: &mut Budget) -> Result<Finding, Error> {
        self.top.change(|top| top).run(&mut self.body, round, budget)
    }

    fn write(&self, solution: &mut Solution) {
        self.body.write(solution);
    }
}
