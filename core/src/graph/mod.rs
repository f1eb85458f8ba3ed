//! The prover that stores boards, for puzzles whose search meets the same ones again and again: those with partial
//! goals, several blanks, identical tiles or few boards in all. `docs/design/partial.md` has the design.

mod beam;
mod chart;
mod count;
mod errands;
mod estimate;
mod search;
mod setup;
mod space;
mod store;
mod tables;
#[cfg(test)]
mod tests;

pub(crate) use chart::Charter;
pub(crate) use setup::Setup;

use crate::base::arena::Arena;
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::puzzle::grid::{Cell, Label, Metric, Move};
use crate::puzzle::solution::Solution;
use crate::puzzle::{partial, slides};
use crate::schedule::tables::{TableKind, table_pays};
use crate::search::prover::{Prover, Step};
use beam::Beam;
use estimate::{BACKWARD, FORWARD};
use search::{Mode, Search};
use space::Space;
use store::{NIL, Store};
use tables::{MOST_TILES, Tables};

/// The longest solution. A node's priority is at most twice that, and has 16 bits.
const MOST_DEPTH: usize = 32_000;

/// The least bytes for boards.
const LEAST_POOL: usize = 2 << 10;

/// With a smaller pool, the tree search does better on a whole goal.
const USEFUL_POOL: u64 = 1 << 20;

/// The work on a board before its first review.
const FIRST_REVIEW: u64 = 2_000;

/// The search's work before the beam has any.
const HEAD_START: i64 = 10_000;

/// With fewer boards than this, a proof is likely to come in seconds.
const PROVABLE: u64 = 1 << 45;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// The mode and the tables are yet to be chosen.
    Unplanned,
    Building,
    /// So many solved boards are still to be opened.
    Seeding(u64),
    Searching,
    /// Every board that can be solved is stored, with its distance.
    Charted,
    Full,
}

pub(crate) struct Graph<'a> {
    search: Search<'a>,
    beam: Beam<'a>,
    /// The key of the board to solve.
    root: &'a mut [u64],
    /// A solved board.
    solved: &'a mut [Label],
    /// The slides of the best solution found.
    route: &'a mut [Move],
    length: Option<u32>,
    phase: Phase,
    boards: u64,
    shortest_only: bool,
    lower_bound: u32,
    /// Where all solutions have one parity: the goal's [colours](Space::blank_colours), and that parity.
    parity: Option<[u32; 2]>,
    /// The nodes searched for this board, and for all.
    work: u64,
    total_work: u64,
    next_review: u64,
    /// The work that the search owes the beam, if it is positive.
    beam_credit: i64,
}

impl<'a> Graph<'a> {
    /// Lays the prover out with `pool` bytes more than it needs, and makes it ready unless the arena is short.
    pub(crate) fn layout(arena: &mut Arena<'a>, setup: &Setup<'a>, pool: usize) -> Self {
        let space = Space::layout(arena, setup.puzzle, setup.metric, setup.outline);
        let mut graph = Self {
            search: Search::layout(arena, space),
            beam: Beam::new(&mut []),
            root: arena.take(Space::key_words(&setup.puzzle, &setup.outline)),
            solved: arena.take(setup.puzzle.cells()),
            route: arena.take(setup.depth.min(MOST_DEPTH)),
            length: None,
            phase: Phase::Unplanned,
            boards: setup.boards,
            shortest_only: setup.shortest_only,
            lower_bound: 0,
            parity: None,
            work: 0,
            total_work: 0,
            next_review: 0,
            beam_credit: 0,
        };
        let Search { space, estimate, errands, store, .. } = &mut graph.search;
        let pool = pool + if setup.puzzle.is_partial() { 0 } else { setup.chart_size().min(USEFUL_POOL) as usize };
        let for_beam = if !setup.shortest_only && Beam::fits(space, pool / 4) { pool / 32 * 8 } else { 0 };
        let for_tables = if Tables::suit(space) { pool / 32 * 8 } else { 0 };
        graph.beam = Beam::new(arena.take(for_beam));
        estimate.tables.entries = arena.take(for_tables);
        *store = Store::new(arena.take((LEAST_POOL + pool - for_tables - for_beam) / 8), space.key.len());
        if arena.check().is_ok() {
            space.prepare();
            estimate.tables.prepare();
            estimate.aim(space, FORWARD);
            errands.iter_mut().for_each(|errands| errands.prepare());
            graph.solved.copy_in(space.puzzle.goal());
            let has_parity = space.metric == Metric::Single && space.kind(0).spare == 0;
            graph.parity = has_parity.then(|| [space.blank_colours(), 0]);
        }
        graph
    }

    fn set_board(&mut self, label: &dyn Fn(Cell) -> Label) {
        let Search { space, estimate, mode, .. } = &mut self.search;
        space.set(label);
        self.root.copy_in(space.key);
        self.parity = self.parity.map(|[goal, _]| [goal, (goal + space.blank_colours()) % 2]);
        (self.length, self.lower_bound, self.work, self.next_review) = (None, 0, 0, 0);
        self.beam.start();
        self.beam_credit = -HEAD_START;
        if estimate.tables.rungs[BACKWARD] > 0 {
            estimate.tables.plan(space, estimate.aims, BACKWARD, 0);
        }
        if *mode != Mode::Chart {
            self.phase = Phase::Unplanned;
        }
        let sides = core::mem::replace(&mut estimate.sides, 1);
        let bound = estimate.bounds(space, estimate.sums(space))[FORWARD];
        estimate.sides = sides;
        self.lower_bound = self.parity.map_or(0, |[_, parity]| parity);
        self.raise(bound);
    }

    fn begin(&mut self, mode: Mode) {
        self.search.clear(mode);
        self.phase =
            if mode == Mode::Chart { Phase::Seeding(self.search.space.outline.solved) } else { Phase::Building };
    }

    /// Chooses the mode and the tables that the work so far pays for, and starts afresh if they are new.
    fn review(&mut self) {
        self.next_review = FIRST_REVIEW.max(self.work + self.work / 2);
        if self.can_chart() && self.total_work >= self.boards * (2 + 3 * self.search.space.blanks() as u64) {
            return self.begin(Mode::Chart);
        }
        let Search { space, estimate, errands, store, mode, .. } = &mut self.search;
        let (tables, solved) = (&mut estimate.tables, space.outline.solved);
        let seeding = solved.saturating_mul(2 + space.puzzle.cells() as u64 / 4);
        let mut is_two_sided = errands.is_none() && seeding <= self.work + 100 && solved <= store.capacity as u64 / 8;
        let is_deep = *mode == Mode::Deep && self.phase != Phase::Unplanned;
        is_two_sided &= !is_deep;
        let mut rungs = tables.rungs;
        for rung in 2..=MOST_TILES {
            let Some(price) = tables.price(space, rung) else { break };
            let is_exact = tables.is_exact(space, rung);
            let kind = if is_exact { TableKind::Exact } else { TableKind::Restarting { bytes: price.bytes } };
            let sides = if is_exact || errands.is_some() { 1 } else { 2 };
            if sides * price.bytes <= tables.entries.len() as u64 && price.scratch_words <= store.memory.len() as u64 {
                for (best, work) in rungs.iter_mut().zip([self.total_work, self.work]) {
                    if table_pays(work, price.nodes, kind) {
                        *best = rung.max(*best);
                    }
                }
            }
        }
        is_two_sided &= !(rungs[FORWARD] > 0 && tables.is_exact(space, rungs[FORWARD]));
        let wanted = if is_deep {
            Mode::Deep
        } else if is_two_sided {
            Mode::Both
        } else {
            Mode::Forward
        };
        rungs[BACKWARD] *= usize::from(is_two_sided);
        if self.phase == Phase::Unplanned || wanted != *mode || rungs != tables.rungs {
            space.load(self.root);
            if is_two_sided {
                estimate.aim(space, BACKWARD);
            }
            for (side, rung) in rungs.into_iter().enumerate() {
                if rung != estimate.tables.rungs.at(side) {
                    estimate.tables.plan(space, estimate.aims, side, rung);
                }
            }
            self.begin(wanted);
        }
    }

    /// Gives a step to the search or to the beam, whichever is behind its share.
    fn take_turn(&mut self, ceiling: u32, budget: &mut Budget) -> Result<(), Error> {
        let before = budget.used();
        let is_beams = !self.beam.is_done() && (self.beam_credit > 0 || self.phase == Phase::Full);
        if is_beams {
            let (Search { space, estimate, .. }, route) =
                (&mut self.search, self.route.span_mut(0..ceiling as usize - 1));
            self.length = self.beam.step(space, (self.root, estimate.aims), route, budget).or(self.length);
        } else {
            self.step(ceiling, budget)?;
        }
        let (search_share, beam_share) = match ceiling.saturating_sub(self.lower_bound) {
            gap if gap <= 4 || (self.boards < PROVABLE && gap <= self.lower_bound / 2) => (8, 1),
            gap if gap <= 8 || self.boards < PROVABLE => (1, 1),
            _ => (1, 8),
        };
        self.beam_credit += (budget.used() - before) as i64 * if is_beams { -search_share } else { beam_share };
        Ok(())
    }

    /// Does a little of the search for a solution of fewer than `ceiling` moves.
    fn step(&mut self, ceiling: u32, budget: &mut Budget) -> Result<(), Error> {
        let (search, before) = (&mut self.search, budget.used());
        let is_charting = search.mode == Mode::Chart;
        search.ceiling = match search.mode {
            Mode::Chart => MOST_DEPTH as u32 + 1,
            Mode::Deep => self.lower_bound + 1,
            // One move less has the wrong parity.
            _ => ceiling - self.parity.map_or(0, |[_, parity]| (ceiling + parity + 1) % 2),
        };
        let stepped = match self.phase {
            Phase::Building => {
                let estimate = &mut search.estimate;
                if estimate.tables.is_ready(&search.space, estimate.aims, search.store.memory, budget) {
                    self.phase =
                        Phase::Seeding(if search.mode == Mode::Both { search.space.outline.solved } else { 0 });
                }
                return Ok(());
            }
            Phase::Charted => {
                let number = search.store.look_up(self.root)[BACKWARD];
                let distance = if number == NIL { u32::MAX } else { search.store.node(number).cost() };
                (search.ceiling, search.meeting) = (distance, (distance < ceiling).then_some([NIL, number]));
                self.raise(distance.min(ceiling));
                budget.spend(4);
                Ok(())
            }
            _ if !is_charting && self.work >= self.next_review => {
                self.review();
                budget.spend(8 + self.search.space.cells.len());
                return Ok(());
            }
            Phase::Searching if search.mode == Mode::Deep => search.descend(budget),
            _ if !search.is_ready(budget) => Ok(()),
            Phase::Seeding(0) if is_charting => {
                self.phase = Phase::Searching;
                Ok(())
            }
            Phase::Seeding(0) => {
                self.phase = Phase::Searching;
                search.space.load(self.root);
                search.add_root(FORWARD)
            }
            Phase::Seeding(left) => {
                self.phase = Phase::Seeding(left - 1);
                partial::next_solved(&search.space.puzzle, self.solved);
                search.space.set(&|cell| self.solved.at(cell));
                budget.spend(2 + self.solved.len() / 4);
                search.add_root(BACKWARD)
            }
            _ => search.step(budget),
        };
        if let Some(meeting) = self.search.meeting.take() {
            self.length = Some(self.search.ceiling);
            self.search.trace(meeting, self.route.span_mut(0..self.search.ceiling as usize));
        }
        self.work += budget.used() - before;
        self.total_work += budget.used() - before;
        match stepped {
            Err(_) if is_charting => return Err(Error::Internal),
            Err(_) if self.search.mode == Mode::Deep => self.phase = Phase::Full,
            Err(_) => self.begin(Mode::Deep),
            Ok(()) if self.phase != Phase::Searching => {}
            Ok(()) if !is_charting => self.raise(self.search.bound().min(self.search.ceiling)),
            Ok(()) if self.search.bound() > 0 => self.phase = Phase::Charted,
            Ok(()) => {}
        }
        Ok(())
    }
}

impl Prover for Graph<'_> {
    fn start(&mut self, homes: &[Cell]) {
        let goal = self.search.space.puzzle.goal();
        self.set_board(&|cell| goal.at(homes.at(cell)));
    }

    fn lower_bound(&self) -> u32 {
        self.lower_bound
    }

    fn stride(&self) -> u32 {
        1 + u32::from(self.parity.is_some())
    }

    fn raise(&mut self, least: u32) {
        let least = least.min(u32::MAX - 1);
        if least > self.lower_bound {
            self.lower_bound = least + self.parity.map_or(0, |[_, parity]| (least + parity) % 2);
            if self.search.mode == Mode::Deep && self.phase == Phase::Searching {
                self.begin(Mode::Deep);
            }
        }
    }

    fn run(&mut self, upper: u32, budget: &mut Budget) -> Result<Step, Error> {
        let first_bound = self.lower_bound;
        loop {
            let ceiling = self.length.unwrap_or(self.route.len() as u32 + 1).min(upper);
            if self.length.is_some_and(|length| length < upper && (length <= self.lower_bound || !self.shortest_only)) {
                return Ok(Step::Found);
            }
            if self.lower_bound > first_bound || self.lower_bound >= upper {
                return Ok(Step::Deepened);
            }
            if self.lower_bound >= ceiling || (self.phase == Phase::Full && self.beam.is_done()) {
                return Ok(Step::Exhausted);
            }
            if budget.is_spent() {
                return Ok(Step::Paused);
            }
            self.take_turn(ceiling, budget)?;
        }
    }

    fn write(&self, solution: &mut Solution) {
        for &slide in self.route.span(0..self.length.unwrap_or(0) as usize) {
            slides::steps(self.search.space.grid(), slide).for_each(|step| solution.push(step));
        }
    }
}
