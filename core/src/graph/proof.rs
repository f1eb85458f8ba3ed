//! Raises a board's lower bound by searches over stored boards, until one finds a shortest solution.
//!
//! ```text
//! Unplanned -> Building -> Seeding -> Searching -> OutOfMemory
//!                 ^           |           |
//!                 +-----------+-----------+   a review finds a better plan, or the store is full
//!                             |           |
//!                             +-----------+-> Charting -> Charted
//! ```
//!
//! A new board goes back to `Unplanned`, unless there is a chart or the start of one.

use super::plan::{Algorithm, Plan, Spent, nodes_per_seed};
use super::search::{Ends, Full, MOST_DEPTH, Meeting, Search};
use super::setup::PoolShares;
use super::store::NIL;
use crate::base::arena::Arena;
use crate::base::budget::{Budget, Progress};
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::puzzle::grid::{Cell, Label, Metric, Move};
use crate::puzzle::partial::next_solved;
use crate::puzzle::tokens::{BACKWARD, FORWARD, Space};
use crate::schedule::graph::{chart_pays, next_review};

/// A review takes about as long as so many nodes, and one more for each token.
const NODES_PER_REVIEW: usize = 8;
const NODES_PER_LOOK_UP: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// The algorithm and the tables are yet to be chosen.
    Unplanned,
    /// Builds the tables that are planned, if any are new.
    Building(Algorithm),
    /// Opens the solved boards that are left, and then the board to solve.
    Seeding {
        algorithm: Algorithm,
        left: u64,
    },
    Searching(Algorithm),
    /// Even the stack of IDA* did not fit.
    OutOfMemory,
    /// Searches breadth first from the solved boards, after opening those that are left.
    Charting {
        seeds_left: u64,
    },
    /// Every board that can be solved is stored, with its distance.
    Charted,
}

/// Where the goal names every blank, each single-tile move changes the parity of a board's distance.
#[derive(Clone, Copy)]
struct Parity {
    /// The goal's [colours](Space::blank_colours).
    goal_colours: u32,
    /// That of the length of every solution of the board in hand.
    of_solutions: u32,
}

pub(super) struct Proof<'a> {
    pub(super) search: Search<'a>,
    /// The key of the board to solve.
    pub(super) root: &'a mut [u64],
    /// The solved board that was opened last.
    solved: &'a mut [Label],
    /// At least the number of boards that can be solved.
    pub(super) boards: u64,
    state: State,
    lower_bound: u32,
    parity: Option<Parity>,
    spent: Spent,
    /// The board's nodes at which the plan is next reviewed.
    next_review: u64,
}

impl<'a> Proof<'a> {
    pub(super) fn layout(arena: &mut Arena<'a>, space: Space<'a>, boards: u64, shares: PoolShares) -> Self {
        Self {
            root: arena.take(Space::key_words(&space.puzzle, &space.outline)),
            solved: arena.take(space.puzzle.cells()),
            search: Search::layout(arena, space, shares.tables, shares.store),
            boards,
            state: State::Unplanned,
            lower_bound: 0,
            parity: None,
            spent: Spent::default(),
            next_review: 0,
        }
    }

    /// Fills the memory.
    pub(super) fn prepare(&mut self) {
        self.search.prepare();
        let space = &self.search.space;
        self.solved.copy_in(space.puzzle.goal());
        let blanks = space.kind(0);
        if space.metric == Metric::Single && blanks.spare == 0 {
            self.parity = Some(Parity { goal_colours: space.blank_colours(), of_solutions: 0 });
        }
    }

    /// Turns to any board that has the goal's contents.
    pub(super) fn start(&mut self, label: &dyn Fn(Cell) -> Label) {
        let Search { space, estimate, .. } = &mut self.search;
        space.set(label);
        self.root.copy_in(space.key);
        if let Some(parity) = &mut self.parity {
            parity.of_solutions = (parity.goal_colours + space.blank_colours()) % 2;
        }
        if estimate.tables.group_sizes()[BACKWARD] > 0 {
            estimate.plan_tables(space, BACKWARD, 0);
        }
        let estimate = estimate.forward_bound(space);
        self.lower_bound = self.round_up(estimate);
        self.spent.on_board = 0;
        self.next_review = 0;
        if !matches!(self.state, State::Charting { .. } | State::Charted) {
            self.state = State::Unplanned;
        }
    }

    pub(super) fn lower_bound(&self) -> u32 {
        self.lower_bound
    }

    pub(super) fn has_parity(&self) -> bool {
        self.parity.is_some()
    }

    pub(super) fn is_out_of_memory(&self) -> bool {
        self.state == State::OutOfMemory
    }

    pub(super) fn is_charted(&self) -> bool {
        self.state == State::Charted
    }

    /// Whether the store holds every board.
    pub(super) fn can_chart(&self) -> bool {
        self.boards + self.search.most_staged_slides() as u64 <= self.search.store.capacity as u64
    }

    /// The least length from `length` on that a solution can have.
    fn round_up(&self, length: u32) -> u32 {
        length + self.parity.map_or(0, |parity| (length + parity.of_solutions) % 2)
    }

    /// Takes the word that no solution is shorter than `least`.
    pub(super) fn raise(&mut self, least: u32) {
        let least = least.min(u32::MAX - 1);
        if least > self.lower_bound {
            self.lower_bound = self.round_up(least);
            if self.state == State::Searching(Algorithm::IdaStar) {
                self.restart(Algorithm::IdaStar);
            }
        }
    }

    /// Does a little of the search for a solution that fits `route`, and gives its length once it is written there.
    pub(super) fn step(&mut self, route: &mut [Move], budget: &mut Budget) -> Result<Option<u32>, Error> {
        let ceiling = route.len() as u32 + 1;
        let before = budget.used();
        match self.state {
            // Builds and reviews are not counted as search, since it is search that pays for them.
            State::Building(algorithm) => {
                self.build(algorithm, budget);
                return Ok(None);
            }
            State::Unplanned | State::Seeding { .. } | State::Searching(_)
                if self.spent.on_board >= self.next_review =>
            {
                self.review(budget);
                return Ok(None);
            }
            State::Unplanned | State::OutOfMemory => return Err(Error::Internal),
            State::Seeding { algorithm, left } => self.seed(algorithm, left, ceiling, budget),
            State::Searching(algorithm) => self.expand(algorithm, ceiling, budget),
            State::Charting { .. } => self.step_chart(budget)?,
            State::Charted => self.look_up(ceiling, budget),
        }
        self.spent.on_board += budget.used() - before;
        self.spent.on_puzzle += budget.used() - before;
        let meeting = self.search.meeting.take();
        Ok(meeting.inspect(|&meeting| self.search.trace(meeting, route)).map(|meeting| meeting.length))
    }

    /// Turns to the plan that the work so far pays for, and starts afresh if that is a new one.
    fn review(&mut self, budget: &mut Budget) {
        budget.spend(NODES_PER_REVIEW + self.search.space.cells.len());
        self.next_review = next_review(self.spent.on_board);
        if self.can_chart() && chart_pays(self.spent.on_puzzle, self.boards, self.search.space.blanks()) {
            return self.begin_chart();
        }
        let present = match self.state {
            State::Seeding { algorithm, .. } | State::Searching(algorithm) => Some(algorithm),
            _ => None,
        };
        let plan = Plan::new(&self.search, present, self.spent);
        let Search { space, estimate, .. } = &mut self.search;
        let present_sizes = estimate.tables.group_sizes();
        if present == Some(plan.algorithm) && present_sizes == plan.group_sizes {
            return;
        }
        // Even the forward groups depend on the board.
        space.load(self.root);
        estimate.aim(space, BACKWARD);
        for side in [FORWARD, BACKWARD] {
            if plan.group_sizes[side] != present_sizes[side] {
                estimate.plan_tables(space, side, plan.group_sizes[side]);
            }
        }
        self.restart(plan.algorithm);
    }

    fn restart(&mut self, algorithm: Algorithm) {
        self.search.clear(algorithm.ends());
        self.state = State::Building(algorithm);
    }

    fn build(&mut self, algorithm: Algorithm, budget: &mut Budget) {
        let Search { space, estimate, store, .. } = &mut self.search;
        if estimate.build_tables(space, store.memory, budget) == Progress::Done {
            let left = if algorithm == Algorithm::BaeStar { space.outline.solved } else { 0 };
            self.state = State::Seeding { algorithm, left };
        }
    }

    /// Tells the search which solutions to look for, when the best one has `ceiling` moves.
    fn set_ceiling(&mut self, algorithm: Algorithm, ceiling: u32) {
        self.search.ceiling = if algorithm == Algorithm::IdaStar {
            self.lower_bound + 1
        } else if self.round_up(ceiling - 1) == ceiling {
            // No solution has one move less.
            ceiling - 1
        } else {
            ceiling
        };
    }

    fn seed(&mut self, algorithm: Algorithm, left: u64, ceiling: u32, budget: &mut Budget) {
        if self.search.make_room(budget) == Progress::Paused {
            return;
        }
        self.set_ceiling(algorithm, ceiling);
        let opened = if left > 0 {
            self.state = State::Seeding { algorithm, left: left - 1 };
            self.open_next_solved(budget)
        } else {
            self.state = State::Searching(algorithm);
            self.search.space.load(self.root);
            if algorithm == Algorithm::IdaStar { self.search.push_root() } else { self.search.open_root(FORWARD) }
        };
        self.take_stock(algorithm, opened);
    }

    /// The solved boards come round in a cycle, so a listing may start at any of them.
    fn open_next_solved(&mut self, budget: &mut Budget) -> Result<(), Full> {
        next_solved(&self.search.space.puzzle, self.solved);
        self.search.space.set(&|cell| self.solved.at(cell));
        budget.spend(nodes_per_seed(&self.search.space));
        self.search.open_root(BACKWARD)
    }

    fn expand(&mut self, algorithm: Algorithm, ceiling: u32, budget: &mut Budget) {
        self.set_ceiling(algorithm, ceiling);
        let expanded = if algorithm == Algorithm::IdaStar {
            self.search.descend(budget)
        } else if self.search.make_room(budget) == Progress::Done {
            self.search.expand_best(budget)
        } else {
            Ok(())
        };
        self.take_stock(algorithm, expanded);
    }

    /// Takes the search's new bound, or goes on in less memory.
    fn take_stock(&mut self, algorithm: Algorithm, stored: Result<(), Full>) {
        let Search { store, ceiling, .. } = &self.search;
        match (stored, self.state) {
            (Err(Full), _) if algorithm == Algorithm::IdaStar => self.state = State::OutOfMemory,
            (Err(Full), _) => self.restart(Algorithm::IdaStar),
            (Ok(()), State::Searching(Algorithm::IdaStar)) if store.len == 0 => self.raise(*ceiling),
            (Ok(()), State::Searching(Algorithm::IdaStar)) => {}
            (Ok(()), State::Searching(_)) => self.raise(self.search.bound().min(*ceiling)),
            // A bound holds only once all roots are open.
            (Ok(()), _) => {}
        }
    }

    fn begin_chart(&mut self) {
        self.search.clear(Ends::Solved);
        self.search.ceiling = MOST_DEPTH as u32 + 1;
        self.state = State::Charting { seeds_left: self.search.space.outline.solved };
    }

    /// Does a little work on the chart, which must fit and not be done. It drops any search that is under way.
    pub(super) fn step_chart(&mut self, budget: &mut Budget) -> Result<(), Error> {
        let State::Charting { seeds_left } = self.state else {
            self.begin_chart();
            return Ok(());
        };
        let stored = if self.search.make_room(budget) == Progress::Paused {
            Ok(())
        } else if seeds_left > 0 {
            self.state = State::Charting { seeds_left: seeds_left - 1 };
            self.open_next_solved(budget)
        } else if self.search.is_exhausted() {
            self.state = State::Charted;
            Ok(())
        } else {
            self.search.expand_best(budget)
        };
        stored.map_err(|Full| Error::Internal)
    }

    fn look_up(&mut self, ceiling: u32, budget: &mut Budget) {
        budget.spend(NODES_PER_LOOK_UP);
        let node = self.search.store.look_up(self.root)[BACKWARD];
        let distance = if node == NIL { u32::MAX } else { self.search.store.node(node).cost() };
        if distance < ceiling {
            self.search.meeting = Some(Meeting { nodes: [NIL, node], length: distance });
        }
        self.raise(distance.min(ceiling));
    }
}
