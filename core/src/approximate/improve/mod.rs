//! Shortens a solution for as long as it is run. `docs/design/improving.md` has the design.
//!
//! There is one tool, the beam search. The [`Mender`] uses it on stretches of the solution, and the [`Remaker`] makes
//! whole new solutions of a large board with it. The [`Improver`] deals them turns.

pub(crate) mod attempt;
pub(crate) mod beam;
pub(crate) mod board;
mod mender;
mod remake;
mod style;
#[cfg(test)]
mod tests;
pub(crate) mod weights;
pub(crate) mod window;

pub(crate) use mender::Mender;

use crate::base::arena::Arena;
use crate::base::budget::{Budget, Progress};
use crate::base::cpu::Cpu;
use crate::base::error::Error;
use crate::base::lodged::{Change, Lodged};
use crate::base::slices::Access;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Metric, Move};
use crate::puzzle::replay::continues;
use crate::schedule::improver::{Method, Shares, Turn};
use board::scatter;
use remake::{Remaker, Status};
use weights::{PAIR_TABLE, Weights};

/// A board with no longer side is only mended, since one beam can solve it whole.
const SMALL_SIDE: usize = 10;

/// The moves whose slides one step counts, and those that take the time of a node.
const COUNTED_PER_STEP: usize = 1 << 16;
const COUNTED_PER_NODE: usize = 32;

/// A window's separate tables take about so many bytes for each pair of cells, with room for a beam beside them.
const BYTES_PER_CELL_PAIR: usize = 24;

/// The bytes that an [`Improver`] can use well in about ten seconds on a desktop.
pub(crate) fn useful_size(puzzle: &Puzzle, capacity: usize) -> usize {
    // Up to 12 cells, a beam as wide as the largest level of a breadth-first search fits.
    let beams = match puzzle.open_cells() {
        0..=6 => (128 << 10) + BYTES_PER_CELL_PAIR * puzzle.cells() * puzzle.cells().min(mender::MOST_CELLS),
        7..=9 => 16 << 20,
        10..=12 => 64 << 20,
        _ => 256 << 20,
    };
    capacity.saturating_mul(size_of::<Move>()).saturating_add(beams)
}

/// Why a run of the [`Improver`] or the [`Mender`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effort {
    /// The budget ran out.
    Paused,
    /// The draft is a whole solution, and likely shorter than the best.
    Drafted,
    /// There is nothing more to try.
    Exhausted,
}

#[derive(Clone, Copy)]
enum Task {
    Choose,
    Mend,
    Remake(Method),
    /// Counts the length of the method's new solution, in the metric.
    Judge(Method, Tally),
}

/// How far the length of a solution has been counted.
#[derive(Clone, Copy, Default)]
struct Tally {
    moves: usize,
    length: usize,
}

impl Tally {
    /// Counts a block of moves, and tells whether that was the last.
    fn count(&mut self, moves: &[Move], metric: Metric, budget: &mut Budget) -> bool {
        let end = if metric == Metric::Multi { moves.len().min(self.moves + COUNTED_PER_STEP) } else { moves.len() };
        self.length += end - self.moves;
        if metric == Metric::Multi {
            let block = moves.span(self.moves.saturating_sub(1)..end);
            self.length -=
                block.iter().zip(block.iter().skip(1)).filter(|&(&last, &next)| continues(last, next)).count();
            budget.spend(block.len() / COUNTED_PER_NODE);
        }
        self.moves = end;
        end == moves.len()
    }
}

/// What is known of the best solution.
#[derive(Clone, Copy)]
enum Best {
    /// It may be new, and is being counted.
    Uncounted(Tally),
    /// It is another's, and is being counted. If it is shorter than the last, the work so far goes on.
    Offered(Tally),
    Counted,
}

/// The part of the solver that makes a solution shorter.
pub(crate) struct Improver<'a> {
    mender: Mender<'a>,
    remaker: Option<Lodged<'a, Remaker<'a>>>,
    has_pair_table: bool,
    variation: Option<u32>,
    best: Best,
    /// The best solution's moves and length, when it was last counted.
    tally: Tally,
    shares: Shares,
    /// The nodes of this turn.
    work: u64,
    random: u32,
    task: Task,
}

/// The remaker, if there is one. A microcontroller has no time for it, and is spared its code.
fn change<'c, 'a>(remaker: &'c mut Option<Lodged<'a, Remaker<'a>>>) -> Option<Change<'c, Remaker<'a>>> {
    remaker.as_mut().filter(|_| Cpu::HAS_CACHES).map(|remaker| remaker.change(|remaker| remaker))
}

impl<'a> Improver<'a> {
    /// Takes all the memory that `arena` has left. No solution has more than `capacity` moves.
    pub(crate) fn new(arena: &mut Arena<'a>, puzzle: Puzzle<'a>, metric: Metric, capacity: usize) -> Self {
        // A part that can be done without must leave room for the draft, and for beams.
        let draft = capacity.saturating_mul(size_of::<Move>());
        let affordable = |arena: &Arena| (arena.spare().saturating_sub(draft) / 2).max(arena.spare() / 8);
        let has_pairs = PAIR_TABLE <= affordable(arena);
        let weights = match metric {
            _ if !has_pairs => Weights::PLAIN,
            _ if puzzle.has_walls() => Weights::WALLED,
            Metric::Single => Weights::SINGLE,
            Metric::Multi => Weights::MULTI,
        };
        let pairs = arena.take(if has_pairs { PAIR_TABLE } else { 0 });
        let is_large = Cpu::HAS_CACHES && usize::from(puzzle.width().max(puzzle.height())) > SMALL_SIDE;
        let layout = |arena: &mut Arena<'a>| {
            Lodged::layout(arena, |arena| Some(Remaker::layout(arena, puzzle, metric, weights)))
        };
        let remaker = (is_large && Arena::measure(layout) <= affordable(arena)).then(|| layout(arena)).flatten();
        let mut mender = Mender::new(arena, puzzle, metric, capacity);
        mender.weights = weights;
        mender.pairs = pairs;
        Self {
            mender,
            remaker,
            has_pair_table: false,
            variation: None,
            best: Best::Counted,
            tally: Tally::default(),
            shares: Shares::new(|_| false),
            work: 0,
            random: 0,
            task: Task::Choose,
        }
    }

    /// Turns to a new board, or to a best solution that is not its own draft. Threads that share a board each give
    /// another `variation`.
    pub(crate) fn start(&mut self, homes: &[Cell], variation: u32) {
        if !self.has_pair_table && self.mender.weights.has_pairs() {
            self.mender.weights.fill_pair_table(self.mender.pairs);
            self.has_pair_table = true;
        }
        if self.variation != Some(variation) || !self.mender.has_board(homes) {
            self.mender.start(homes, variation);
            change(&mut self.remaker).into_iter().for_each(|mut remaker| remaker.start(homes));
            self.variation = Some(variation);
            self.tally = Tally::default();
        }
        self.best = Best::Offered(Tally::default());
    }

    /// Forgets all work on the board.
    fn restart(&mut self) {
        self.random = self.variation.unwrap_or(0);
        self.task = Task::Choose;
        self.mender.restart(self.random);
        self.shares = Shares::new(|method| change(&mut self.remaker).is_some_and(|remaker| remaker.suits(method)));
    }

    /// Looks for a shorter solution than `best`, which changes between calls only by becoming the draft.
    pub(crate) fn run(&mut self, budget: &mut Budget, best: &[Move]) -> Result<Effort, Error> {
        loop {
            let before = budget.used();
            let effort = match (self.best, self.task) {
                _ if budget.is_spent() => Some(Effort::Paused),
                (Best::Offered(_), _) if self.prepare_remaker(budget) == Progress::Paused => None,
                (Best::Uncounted(tally) | Best::Offered(tally), _) => {
                    self.count_best(tally, budget, best);
                    None
                }
                (_, Task::Choose) => self.choose(best),
                (_, Task::Mend) => self.mend(budget, best)?,
                (_, Task::Remake(method)) => {
                    self.remake(method, budget)?;
                    None
                }
                (_, Task::Judge(method, mut tally)) => {
                    let is_counted = tally.count(self.mender.draft(), self.mender.metric, budget);
                    self.task = Task::Judge(method, tally);
                    is_counted.then(|| self.settle(method, tally.length)).flatten()
                }
            };
            self.work += budget.used() - before;
            if effort == Some(Effort::Drafted) {
                self.best = Best::Uncounted(Tally::default());
            }
            if let Some(effort) = effort {
                return Ok(effort);
            }
        }
    }

    /// The moves that the last run drafted.
    pub(crate) fn draft(&self) -> &[Move] {
        self.mender.draft()
    }

    fn prepare_remaker(&mut self, budget: &mut Budget) -> Progress {
        change(&mut self.remaker).map_or(Progress::Done, |mut remaker| remaker.prepare(budget))
    }

    fn count_best(&mut self, mut tally: Tally, budget: &mut Budget, best: &[Move]) {
        let is_offered = matches!(self.best, Best::Offered(_));
        if !tally.count(best, self.mender.metric, budget) {
            self.best = if is_offered { Best::Offered(tally) } else { Best::Uncounted(tally) };
            return;
        }
        if is_offered && tally.length < self.tally.length {
            self.mender.follow(self.tally.moves, best);
            self.shares.reopen_mender();
        } else if is_offered {
            self.restart();
        }
        self.best = Best::Counted;
        self.tally = tally;
    }

    /// Starts the next turn.
    fn choose(&mut self, best: &[Move]) -> Option<Effort> {
        self.work = 0;
        match (self.shares.next(), change(&mut self.remaker)) {
            (Some(Turn::Remake { method, width }), Some(mut remaker)) => {
                self.random = scatter(self.random);
                remaker.begin(method, width, self.random);
                self.mender.clear_draft(best, best.len() / 2);
                self.task = Task::Remake(method);
            }
            (Some(Turn::Mend { allowance }), _) => {
                self.mender.allowance = allowance;
                self.task = Task::Mend;
            }
            _ => return Some(Effort::Exhausted),
        }
        None
    }

    fn mend(&mut self, budget: &mut Budget, best: &[Move]) -> Result<Option<Effort>, Error> {
        let effort = self.mender.step(budget, best)?;
        if effort == Some(Effort::Exhausted) {
            self.shares.close_mender();
            self.task = Task::Choose;
            return Ok(None);
        }
        if effort != Some(Effort::Paused) && self.mender.is_between_passes() {
            self.shares.charge_mender(self.work);
            self.task = Task::Choose;
        }
        Ok(effort)
    }

    fn remake(&mut self, method: Method, budget: &mut Budget) -> Result<(), Error> {
        let (mut draft, mut space) = self.mender.lend();
        let status = change(&mut self.remaker).ok_or(Error::Internal)?.step(&mut draft, &mut space, budget)?;
        self.mender.length = draft.moves().len();
        match status {
            Status::Working => {}
            Status::Solved => self.task = Task::Judge(method, Tally::default()),
            Status::Failed => _ = self.settle(method, usize::MAX),
        }
        Ok(())
    }

    /// Ends a turn of the remaker, whose solution has this length.
    fn settle(&mut self, method: Method, length: usize) -> Option<Effort> {
        self.shares.charge_method(method, self.work, length, self.tally.length);
        self.task = Task::Choose;
        (length < self.tally.length).then_some(Effort::Drafted)
    }
}
