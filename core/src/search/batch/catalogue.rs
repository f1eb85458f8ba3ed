//! The search with a catalogue, from the better end.
//!
//! The table's first split has the easy bounds. A harder one goes to a [`TreeTop`], which knows every split.
//!
//! A solution played backwards leads from the goal to the board. So with the tiles relabelled to make the board the
//! goal, a proof can run from either end, and the two typically differ by a factor of three. That factor changes little
//! from bound to bound. So once an iteration has been long enough to tell, it is run again from the other end, and the
//! faster end has all later ones.

use super::tree_top::TreeTop;
use super::{Batch, Batched};
use crate::base::arena::Arena;
use crate::base::budget::{Budget, Progress};
use crate::base::cpu::Cpu;
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::heuristic::Patterns;
use crate::heuristic::catalogue::{Catalogue, Lookup, MOST_DEPTH};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::Cell;
use crate::puzzle::solution::Solution;
use crate::search::deepening::{Engine, Finding};
use crate::search::moves::OneBlank;
use crate::search::path::Path;
use crate::search::round::Round;
use crate::search::work::End;
use crate::table::single::catalogue::Layout;

/// The slack, or bound less the board's estimate, at which a round always repays setting the catalogue up.
const AMPLE_SLACK: u32 = 12;

/// The next bound takes about eight times the nodes so far, and the catalogue saves over half of those.
const SAVING_PER_NODE: u64 = 4;

/// An iteration of this many nodes tells which end is better. On 24-puzzles, 15,000 to 90,000 do about equally well.
const TELLING_NODES: u64 = 30_000;

/// One iteration's bound above the last.
const STRIDE: u32 = 2;

type Body<'a> = Batched<'a, OneBlank<'a>, Patterns<'a>>;

/// A complete iteration from the board that had no solution.
#[derive(Clone, Copy)]
struct Iteration {
    bound: u32,
    nodes: u64,
}

#[derive(Clone, Copy)]
enum Choice {
    /// With the last iteration, if there has been one.
    Open(Option<Iteration>),
    Made(End),
}

/// What a run is for.
#[derive(Clone, Copy)]
enum Purpose {
    /// The round that was begun, below the path of a work item.
    Item,
    /// The whole of that round.
    Round,
    /// A lower iteration from the board, since the bound was raised past those that would have told.
    Measure(u32),
    /// The last iteration again, from the goal, for as long as it may still be the faster.
    Trial(Iteration),
}

/// Which loop has the run.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Searcher {
    Body,
    /// The end's catalogue is finding its estimate.
    Preparing(End),
    Top(End),
}

/// The searches from both ends.
pub(in crate::search) struct Ends<'a> {
    pub(in crate::search) from_board: TreeTop<'a>,
    pub(in crate::search) from_goal: TreeTop<'a>,
    /// Only one of them has subtrees in it at a time.
    batch: Batch<'a, Catalogue<'a>>,
    /// The goal as a board, whose tiles have their homes where the real board has them.
    reversed: &'a mut [Cell],
    blank_home: Cell,
}

impl<'a> Ends<'a> {
    /// Lays out for the `bytes` of a body and its catalogue, and gets ready unless the arena is short.
    pub(in crate::search) fn layout(
        arena: &mut Arena<'a>,
        puzzle: &Puzzle,
        bytes: &'a [u8],
        cpu: fn() -> Cpu,
    ) -> Option<Self> {
        let layout = Layout::read(bytes, puzzle)?;
        let reversed = arena.take(puzzle.cells());
        let batch = Batch::chosen(arena, puzzle.open_cells(), layout.groups);
        let lookup = Lookup::layout(arena, puzzle, (bytes, &layout), cpu);
        let [from_board, from_goal] = [(); 2].map(|()| TreeTop::layout(arena, puzzle, &layout, lookup));
        let blank_home = puzzle.blank_homes().at(0usize);
        let mut ends = Self { from_board: from_board?, from_goal: from_goal?, batch, reversed, blank_home };
        (ends.batch.prepare)(ends.batch.memory, &ends.from_board.path.heuristic)?;
        ends.from_board.path.heuristic.use_stored_splits(blank_home);
        Some(ends)
    }

    fn top(&mut self, end: End) -> &mut TreeTop<'a> {
        if end == End::Board { &mut self.from_board } else { &mut self.from_goal }
    }

    fn run(&mut self, end: End, round: Round, budget: &mut Budget) -> Result<Finding, Error> {
        let top = if end == End::Board { &mut self.from_board } else { &mut self.from_goal };
        top.run(&mut self.batch, round, budget)
    }

    fn start(&mut self, homes: &[Cell]) {
        self.from_board.path.rewind();
        self.from_board.path.start(homes);
        (0..).zip(homes).for_each(|(cell, &home)| self.reversed.put(home, cell));
    }

    /// Starts the search from the goal. It keeps what it has found out if the board is the same.
    fn start_from_goal(&mut self) {
        let blank = self.reversed.at(self.blank_home);
        let path = &mut self.from_goal.path;
        path.rewind();
        path.moves.set_home(blank);
        path.heuristic.use_covers(blank);
        path.start(self.reversed);
    }
}

pub(crate) struct CatalogueSearch<'a> {
    pub(in crate::search) body: Body<'a>,
    pub(in crate::search) ends: Ends<'a>,
    /// The body's estimate for the board, and the nodes that it has searched.
    estimate: u32,
    body_nodes: u64,
    choice: Choice,
    purpose: Purpose,
    searcher: Searcher,
    /// The nodes of the present run, without any that prepared it.
    nodes: u64,
}

impl<'a> CatalogueSearch<'a> {
    pub(in crate::search) fn new(body: Body<'a>, ends: Ends<'a>) -> Self {
        let (choice, purpose, searcher) = (Choice::Open(None), Purpose::Round, Searcher::Body);
        Self { body, ends, estimate: 0, body_nodes: 0, choice, purpose, searcher, nodes: 0 }
    }

    /// The end that the search of `bound` starts from, once that is chosen.
    pub(in crate::search) fn end_for(&self, bound: u32) -> Option<End> {
        match self.choice {
            _ if bound > MOST_DEPTH as u32 => Some(End::Board),
            Choice::Made(end) => Some(end),
            Choice::Open(_) => None,
        }
    }

    /// Takes a work item's end for all later rounds, and tells whether the table has splits for it.
    pub(in crate::search) fn turn_to(&mut self, end: End) -> bool {
        if end == End::Goal && !matches!(self.choice, Choice::Made(End::Goal)) {
            self.ends.start_from_goal();
            let catalogue = &mut self.ends.from_goal.path.heuristic;
            if catalogue.find_estimate(&mut Budget::new(u64::MAX)).is_err() || !catalogue.is_ready() {
                return false;
            }
        }
        self.choice = Choice::Made(end);
        true
    }

    /// Starts the next run on the way to the whole of `round`.
    fn plan(&mut self, round: Round) {
        self.body.plain.rewind();
        let Choice::Open(last) = self.choice else {
            let end = self.end_for(round.bound).unwrap_or(End::Board);
            self.ends.top(end).path.rewind();
            return self.begin_run(Purpose::Round, end, round);
        };
        let next = last.map_or(self.estimate, |last| last.bound + STRIDE);
        match last {
            _ if round.bound > MOST_DEPTH as u32 => self.begin_run(Purpose::Round, End::Board, round),
            Some(last) if last.nodes >= TELLING_NODES => {
                self.ends.start_from_goal();
                self.begin_run(Purpose::Trial(last), End::Goal, Round::complete(last.bound));
            }
            // Such iterations cost a few percent of this round in all.
            _ if next + 2 * STRIDE <= round.bound && round.bound >= self.estimate + AMPLE_SLACK => {
                self.begin_run(Purpose::Measure(next), End::Board, Round::complete(next));
            }
            _ => self.begin_run(Purpose::Round, End::Board, round),
        }
    }

    /// Starts a run below the end's [path](Engine::path).
    fn begin_run(&mut self, purpose: Purpose, end: End, round: Round) {
        self.purpose = purpose;
        self.nodes = 0;
        self.searcher = Searcher::Preparing(end);
        let catalogue = &self.ends.from_board.path.heuristic;
        let pays = round.bound >= self.estimate + AMPLE_SLACK
            || catalogue.is_ready()
            || SAVING_PER_NODE * self.body_nodes >= catalogue.estimate_cost();
        if end == End::Board && (!pays || round.bound > MOST_DEPTH as u32) {
            self.searcher = Searcher::Body;
            self.body.descend(round);
        }
    }

    /// Goes on with the present run. It gives nothing if the end has no splits.
    fn search(&mut self, round: Round, budget: &mut Budget) -> Result<Option<Finding>, Error> {
        if let Searcher::Preparing(end) = self.searcher {
            let top = self.ends.top(end);
            if top.path.heuristic.find_estimate(budget)? == Progress::Paused {
                return Ok(Some(Finding::Paused));
            }
            if top.path.heuristic.is_impossible() {
                return Ok(None);
            }
            if end == End::Board && !top.enter(self.body.plain.codes(), round, budget) {
                return Ok(Some(Finding::Nothing));
            }
            top.descend();
            self.searcher = Searcher::Top(end);
        }
        let allowance = if let Purpose::Trial(last) = self.purpose { last.nodes } else { u64::MAX };
        let mut slice = Budget::new(budget.left().min(allowance.saturating_sub(self.nodes)));
        let finding = match self.searcher {
            Searcher::Top(end) => self.ends.run(end, round, &mut slice)?,
            _ => self.body.run(round, &mut slice).inspect(|_| self.body_nodes += slice.used())?,
        };
        budget.spend_many(slice.used());
        self.nodes += slice.used();
        Ok(Some(finding).filter(|_| self.nodes < allowance))
    }

    fn note_failure(&mut self, bound: u32) {
        if let Choice::Open(_) = self.choice {
            // The body's nodes say little of the catalogue's.
            let nodes = if self.searcher == Searcher::Body { 0 } else { self.nodes };
            self.choice = Choice::Open(Some(Iteration { bound, nodes }));
        }
    }
}

impl Engine for CatalogueSearch<'_> {
    fn start(&mut self, homes: &[Cell]) -> u32 {
        self.estimate = self.body.start(homes);
        self.ends.start(homes);
        self.body_nodes = 0;
        self.choice = Choice::Open(None);
        self.estimate
    }

    fn stride(&self) -> u32 {
        STRIDE
    }

    fn begin(&mut self, round: Round) {
        self.plan(round);
    }

    fn path(&mut self) -> &mut dyn Path {
        if let Choice::Made(End::Goal) = self.choice { &mut self.ends.from_goal.path } else { self.body.path() }
    }

    fn descend(&mut self, round: Round) {
        self.begin_run(Purpose::Item, self.end_for(round.bound).unwrap_or(End::Board), round);
    }

    fn run(&mut self, round: Round, budget: &mut Budget) -> Result<Finding, Error> {
        loop {
            let searched = match self.purpose {
                Purpose::Item | Purpose::Round => round,
                Purpose::Measure(bound) | Purpose::Trial(Iteration { bound, .. }) => Round::complete(bound),
            };
            match (self.purpose, self.search(searched, budget)?) {
                (Purpose::Round, Some(Finding::Nothing)) if round.is_complete() => {
                    self.note_failure(round.bound);
                    return Ok(Finding::Nothing);
                }
                (Purpose::Item | Purpose::Round, finding) | (_, finding @ Some(Finding::Paused)) => {
                    return finding.ok_or(Error::Internal);
                }
                (Purpose::Measure(bound), Some(Finding::Nothing)) => self.note_failure(bound),
                (Purpose::Trial(_), Some(Finding::Nothing)) => self.choice = Choice::Made(End::Goal),
                (Purpose::Trial(_), None) => self.choice = Choice::Made(End::Board),
                // A lower bound has a solution, so the one that was given is untrue.
                (Purpose::Measure(_) | Purpose::Trial(_), _) => return Err(Error::Internal),
            }
            self.plan(round);
        }
    }

    fn write(&self, solution: &mut Solution) {
        match self.searcher {
            Searcher::Top(End::Board) => self.ends.from_board.path.write(solution),
            Searcher::Top(End::Goal) => {
                let start = solution.len();
                self.ends.from_goal.path.steps().for_each(|step| solution.append(step.reversed()));
                solution.moves_mut().get_mut(start..).unwrap_or_default().reverse();
            }
            Searcher::Body | Searcher::Preparing(_) => self.body.write(solution),
        }
    }
}
