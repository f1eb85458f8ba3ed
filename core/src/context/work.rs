//! The solver for the present puzzle and table, its team, and what they are working on.

use super::options::ContextOptions;
use super::team::Team;
use crate::approximate::construct::usual_length;
use crate::base::arena::Arena;
use crate::base::budget::Budget;
use crate::base::cpu::Cpu;
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::explore::{Grading, Notes, Prober, Question, Reply};
use crate::graph;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Label, Metric, Move};
use crate::puzzle::slides::first_slide;
use crate::search::work::Item;
use crate::solver::{FullSolver, MOST_DEPTH, Outcome, Spec, Subtree};
use crate::table::Table;

/// Any buffer holds a solution of this many moves, and is searched this deep.
const LEAST_MOVES: usize = 255;

/// A move of the multi-tile search takes much more memory.
const MOST_MULTI_DEPTH: usize = 1_023;

/// In a small buffer the solution takes a quarter, until it is known to need more.
const BYTES_PER_MOVE: usize = 4 * size_of::<Move>();

/// The search has a move of depth for this many bytes of the buffer, of which it takes less than a quarter.
const BYTES_PER_DEPTH: usize = 128;

/// What a [`Work`] is to do. Unlike a [`Task`], it borrows nothing, and so outlives the work.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Solve,
    Item(Item),
    Ask(Question),
}

/// What a [`Work`] is doing.
#[allow(clippy::large_enum_variant, reason = "there is no heap to box it in")]
pub(super) enum Task<'a> {
    /// The whole search of the board.
    Solve,
    /// One of its work items.
    Item { item: Item, subtree: Subtree },
    /// A question that has the solver on other boards.
    Ask(Asking<'a>),
}

pub(super) struct Asking<'a> {
    pub(super) question: Question,
    pub(super) notes: Notes<'a>,
    is_probing: bool,
    known: Known,
    /// The board's best solution.
    aside: &'a [Move],
}

impl Asking<'_> {
    /// Sets up the notes of a new question.
    pub(super) fn begin(&mut self, board: &[Label]) {
        self.notes.position.board.copy_in(board);
    }
}

/// What outlives the board's solver.
#[derive(Clone, Copy, Default)]
pub(super) struct Known {
    lower_bound: u32,
    estimate: u32,
    length: Option<u32>,
    /// The moves of the best solution, which stay at the start of the work's memory.
    moves: Option<usize>,
}

/// What a [`Work`] is laid out for.
pub(super) struct Order<'a> {
    pub(super) options: ContextOptions,
    pub(super) puzzle: Puzzle<'a>,
    pub(super) table: Option<Table<'a>>,
    /// The search that stores boards, unless it is ruled out.
    pub(super) graph: Option<graph::Setup<'a>>,
    pub(super) gains_from_tables: bool,
    pub(super) purpose: Purpose,
    pub(super) known: Known,
    /// The moves of a solution that is known to come, or 0.
    pub(super) capacity: usize,
}

impl<'a> Order<'a> {
    /// The solver that suits this many bytes.
    fn spec(&self, bytes: usize) -> Spec<'a> {
        let (puzzle, metric) = (self.puzzle, self.options.metric);
        let question = if let Purpose::Ask(question) = &self.purpose { Some(question) } else { None };
        let shortest_only = self.options.shortest_only || question.is_some();
        let usual = usual_length(puzzle.width().into(), puzzle.height().into());
        let useful = if shortest_only { usual.min(MOST_DEPTH) } else { usual };
        let mut capacity = useful.min(bytes / BYTES_PER_MOVE).max(LEAST_MOVES);
        if question.is_none() || self.known.moves.is_none_or(|moves| self.capacity > moves) {
            capacity = capacity.max(self.capacity);
        }
        if question.is_none() || self.known.length == Some(self.known.lower_bound) {
            capacity = capacity.max(self.known.moves.unwrap_or(0));
        }
        let most_depth = if metric == Metric::Multi { MOST_MULTI_DEPTH } else { MOST_DEPTH };
        let depth = capacity.min(most_depth).min((bytes / BYTES_PER_DEPTH).max(LEAST_MOVES));
        let wants_chart = question.is_some_and(Question::is_about_puzzle);
        let is_better = |graph: &graph::Setup| {
            (wants_chart && graph.charts_in(bytes / 8 * 7)) || (self.table.is_none() && graph.repeats_boards())
        };
        let graph = self.graph.filter(|graph| is_better(graph) && graph.is_feasible());
        Spec { puzzle, metric, table: self.table, capacity, depth, shortest_only, graph }
    }
}

/// The bytes that a [`Work`] takes, its puzzle and its notes included.
#[derive(Clone, Copy)]
pub(super) struct Needs {
    pub(super) least: usize,
    /// For the faster search on one thread, without the parts that adapt to what is left.
    pub(super) fast: usize,
    /// For full speed on all threads.
    pub(super) full: usize,
    /// What a longer solution adds to the least at most, beside its moves: the search may be deeper.
    deeper: usize,
}

impl Needs {
    pub(super) fn least_with(&self, more_moves: usize) -> usize {
        self.least.saturating_add(more_moves.saturating_mul(size_of::<Move>())).saturating_add(self.deeper)
    }
}

pub(super) struct Work<'a> {
    pub(super) solver: FullSolver<'a>,
    pub(super) spec: Spec<'a>,
    pub(super) team: Team<'a>,
    pub(super) task: Task<'a>,
    pub(super) needs: Needs,
    /// Whether a stronger table would make it faster.
    pub(super) reads_tables: bool,
}

impl<'a> Work<'a> {
    /// The puzzle has already taken `puzzle_size` bytes.
    pub(super) fn new(memory: &'a mut [u8], order: &Order<'a>, puzzle_size: usize) -> Result<Self, Error> {
        let length = memory.len();
        let mut arena = Arena::new(memory);
        let task = match order.purpose {
            Purpose::Solve | Purpose::Item(_) => Task::Solve,
            Purpose::Ask(question) => {
                let (puzzle, metric, known) = (order.puzzle, order.options.metric, order.known);
                let aside = arena.take(known.moves.unwrap_or(0));
                let notes = Notes::layout(&mut arena, puzzle, metric, question.lengths(&puzzle, metric));
                Task::Ask(Asking { question, notes, is_probing: false, known, aside })
            }
        };
        arena.check()?;
        let memory = arena.take::<u8>(arena.spare());
        let taken = puzzle_size + (length - memory.len());

        let spec = order.spec(memory.len());
        let sizes = spec.sizes();
        let unlimited = order.spec(usize::MAX);
        let is_limited = (unlimited.capacity, unlimited.depth) != (spec.capacity, spec.depth);
        let (own, team) = Team::new(memory, &spec, &sizes, order.options.threads);
        let full = if is_limited || unlimited.graph.is_some() != spec.graph.is_some() {
            Team::full_size(&unlimited, &unlimited.sizes(), order.options.threads)
        } else {
            team.size_for_full_speed()
        };
        let needs = Needs {
            least: sizes.least.saturating_add(taken),
            fast: sizes.fast.saturating_add(taken),
            full: full.saturating_add(taken),
            deeper: length / 4,
        };
        let solver = spec.place(own, &sizes, Cpu::detect)?;
        let reads_tables = order.gains_from_tables && solver.is_tree_search();
        Ok(Self { solver, spec, team, task, needs, reads_tables })
    }

    /// Starts on `board`, with what is known of it. A solution that was set aside is replayed like any other.
    pub(super) fn resume(
        &mut self,
        board: &[Label],
        move_limit: Option<u32>,
        known: Known,
        purpose: Purpose,
    ) -> Result<(), Error> {
        self.team.reset();
        if let Purpose::Ask(_) = purpose {
            return Ok(());
        }
        self.spec.start(&mut self.solver, board)?;
        self.solver.bounds.limit = move_limit.unwrap_or(u32::MAX);
        self.solver.raise_lower_bound(known.lower_bound);
        if let Some(count) = known.moves {
            self.solver.bounds.take_back(count)?;
        }
        self.task = match purpose {
            Purpose::Item(item) => Task::Item { item, subtree: self.solver.enter_item(item)? },
            _ => Task::Solve,
        };
        Ok(())
    }

    pub(super) fn purpose(&self) -> Purpose {
        match &self.task {
            Task::Solve => Purpose::Solve,
            Task::Item { item, .. } => Purpose::Item(*item),
            Task::Ask(asking) => Purpose::Ask(asking.question),
        }
    }

    /// Ends the work, and leaves the best solution where the next one finds it.
    pub(super) fn set_aside(&mut self) -> Result<Known, Error> {
        if let Task::Ask(asking) = &self.task {
            return Ok(asking.known);
        }
        self.disband()?;
        let (estimate, bounds) = (self.solver.estimate, &mut self.solver.bounds);
        Ok(Known { lower_bound: bounds.lower(), estimate, length: bounds.length(), moves: bounds.set_aside() })
    }

    /// Ends the threads' work, and gives the solver all that they have found.
    pub(super) fn disband(&mut self) -> Result<(), Error> {
        self.team.disband(&mut self.solver)
    }

    /// Works on the task until it has an answer, or the budget is spent.
    pub(super) fn run(&mut self, budget: &mut Budget) -> Result<Reply, Error> {
        let Self { solver, spec, team, task, .. } = self;
        if !team.finish_bound(solver, budget)? {
            return Ok(Reply::PAUSED);
        }
        let outcome = match task {
            Task::Solve => solver.run(budget)?,
            Task::Item { subtree, .. } => solver.run_item(subtree, budget)?,
            Task::Ask(Asking { question, notes, is_probing, .. }) => {
                return question.run(notes, &mut Prober { solver, spec, is_probing, budget });
            }
        };
        if outcome == Outcome::Solved {
            *task = Task::Solve;
        }
        if outcome != Outcome::Paused {
            team.disband(solver)?;
        }
        Ok(Reply::Status(outcome))
    }

    pub(super) fn question(&self) -> Option<&Question> {
        if let Task::Ask(asking) = &self.task { Some(&asking.question) } else { None }
    }

    pub(super) fn is_grading(&self, slides: &[Move]) -> bool {
        matches!(&self.task, Task::Ask(Asking { question: Question::Grades(_), notes, .. }) if Grading::is_for(notes, slides))
    }

    pub(super) fn lower_bound(&self) -> u32 {
        if let Task::Ask(asking) = &self.task { asking.known.lower_bound } else { self.solver.bounds.lower() }
    }

    pub(super) fn estimate(&self) -> u32 {
        if let Task::Ask(asking) = &self.task { asking.known.estimate } else { self.solver.estimate }
    }

    pub(super) fn length(&self) -> Option<u32> {
        if let Task::Ask(asking) = &self.task {
            asking.known.length
        } else {
            self.team.best(&self.solver).bounds.length()
        }
    }

    /// The solution that was last handed out, or else the best.
    pub(super) fn moves(&self) -> Option<&[Move]> {
        let Task::Ask(asking) = &self.task else { return self.team.best(&self.solver).bounds.moves() };
        let shown = if let Question::Solutions(all) = &asking.question { all.shown(&asking.notes) } else { None };
        shown.or(asking.known.length.map(|_| asking.aside))
    }

    pub(super) fn hint(&self) -> Option<Move> {
        first_slide(self.spec.metric, self.moves()?.iter().copied())
    }
}
