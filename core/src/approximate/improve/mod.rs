//! Shortens a solution for as long as it is run. `docs/design/improving.md` has the design.
//!
//! There is one tool, the beam search. The [`Mender`] uses it on stretches of the solution, and the [`Remaker`] makes
//! whole new solutions of a large board with it. The [`Improver`] deals them turns.

pub(crate) mod attempt;
pub(crate) mod beam;
pub(crate) mod board;
mod mender;
mod remake;
mod schedule;
#[cfg(test)]
mod tests;
pub(crate) mod weights;
pub(crate) mod window;

pub(crate) use mender::Mender;

use crate::base::arena::Arena;
use crate::base::budget::Budget;
use crate::base::cpu::Cpu;
use crate::base::error::Error;
use crate::base::lodged::{Change, Lodged};
use crate::base::slices::Access;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Metric, Move};
use crate::puzzle::replay::continues;
use board::scatter;
use remake::{Method, Remaker, Status};
use weights::{PAIR_TABLE, Weights};

/// A board with no longer side is only mended, since one beam can solve it whole.
const SMALL_SIDE: usize = 10;
const FIRST_WIDTH: usize = 16;
const WIDEST: usize = 1 << 18;
/// A worker's nodes count `1 << handicap` times. A method's handicap grows while its solutions are far too long, and
/// the mender has one while any method's are not.
const MOST_HANDICAP: u32 = 3;

/// The bytes that an [`Improver`] can use well in about ten seconds on a desktop.
pub(crate) fn useful_size(puzzle: &Puzzle, capacity: usize) -> usize {
    // Up to there, a beam as wide as the largest level of a breadth-first search fits.
    let beams = match puzzle.open_cells() {
        0..=6 => (128 << 10) + 24 * puzzle.cells() * puzzle.cells().min(mender::MOST_CELLS),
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

/// What one of the remaker's methods has had, and will get.
#[derive(Clone, Copy)]
struct Account {
    method: Method,
    is_open: bool,
    width: usize,
    /// Its nodes, each counted `1 << handicap` times.
    debt: u64,
    handicap: u32,
}

#[derive(Clone, Copy)]
enum Turn {
    Choose,
    Mend,
    /// For the account with this index.
    Remake(usize),
    /// Counts the new solution's length in the metric: so many of its moves make so much.
    Judge(usize, Tally),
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
        let end = if metric == Metric::Multi { moves.len().min(self.moves + (1 << 16)) } else { moves.len() };
        self.length += end - self.moves;
        if metric == Metric::Multi {
            let block = moves.span(self.moves.saturating_sub(1)..end);
            self.length -=
                block.iter().zip(block.iter().skip(1)).filter(|&(&last, &next)| continues(last, next)).count();
            budget.spend(block.len() / 32);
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
    accounts: [Account; 2],
    /// The mender's nodes, counted as an account's, or none once it has given up.
    mending_debt: Option<u64>,
    /// The nodes of this turn.
    work: u64,
    random: u32,
    turn: Turn,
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
        (mender.weights, mender.pairs) = (weights, pairs);
        let closed = |method| Account { method, is_open: false, width: 0, debt: 0, handicap: 0 };
        Self {
            mender,
            remaker,
            has_pair_table: false,
            variation: None,
            best: Best::Counted,
            tally: Tally::default(),
            accounts: [Method::Sorting, Method::Retracing].map(closed),
            mending_debt: None,
            work: 0,
            random: 0,
            turn: Turn::Choose,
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
            (self.variation, self.tally) = (Some(variation), Tally::default());
        }
        self.best = Best::Offered(Tally::default());
    }

    /// Forgets all work on the board.
    fn restart(&mut self) {
        (self.mending_debt, self.random, self.turn) = (Some(0), self.variation.unwrap_or(0), Turn::Choose);
        self.mender.restart(self.random);
        for account in &mut self.accounts {
            let is_open = change(&mut self.remaker).is_some_and(|remaker| remaker.suits(account.method));
            *account = Account { is_open, width: FIRST_WIDTH, debt: 0, handicap: 0, ..*account };
        }
    }

    /// Looks for a shorter solution than `best`, which changes between calls only by becoming the draft.
    pub(crate) fn run(&mut self, budget: &mut Budget, best: &[Move]) -> Result<Effort, Error> {
        loop {
            let before = budget.used();
            let effort = match (self.best, self.turn) {
                _ if budget.is_spent() => Some(Effort::Paused),
                (Best::Uncounted(tally) | Best::Offered(tally), _) => {
                    self.count_best(tally, budget, best);
                    None
                }
                (_, Turn::Choose) => self.choose(best),
                (_, Turn::Mend) => self.mend(budget, best)?,
                (_, Turn::Remake(account)) => {
                    self.remake(account, budget)?;
                    None
                }
                (_, Turn::Judge(account, mut tally)) => {
                    let is_counted = tally.count(self.mender.draft(), self.mender.metric, budget);
                    self.turn = Turn::Judge(account, tally);
                    is_counted.then(|| self.settle(account, tally.length)).flatten()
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

    fn count_best(&mut self, mut tally: Tally, budget: &mut Budget, best: &[Move]) {
        let is_offered = matches!(self.best, Best::Offered(_));
        if !tally.count(best, self.mender.metric, budget) {
            self.best = if is_offered { Best::Offered(tally) } else { Best::Uncounted(tally) };
            return;
        }
        if is_offered && tally.length < self.tally.length {
            self.mender.follow(self.tally.moves, best);
            self.mending_debt.get_or_insert(0);
        } else if is_offered {
            self.restart();
        }
        (self.best, self.tally) = (Best::Counted, tally);
    }

    /// Gives the turn to the worker that has had least.
    fn choose(&mut self, best: &[Move]) -> Option<Effort> {
        let open = self.accounts.iter().enumerate().filter(|(_, account)| account.is_open);
        let next = open.rev().min_by_key(|(_, account)| account.debt);
        let handicap = self.mending_handicap();
        self.work = 0;
        match (next, self.mending_debt, change(&mut self.remaker)) {
            (Some((index, account)), debt, Some(mut remaker)) if debt.is_none_or(|debt| account.debt <= debt) => {
                self.random = scatter(self.random);
                remaker.begin(account.method, account.width, self.random);
                self.mender.clear_draft(best, best.len() / 2);
                self.turn = Turn::Remake(index);
            }
            (_, Some(debt), _) => {
                self.mender.allowance = next.map_or(u64::MAX, |(_, account)| (account.debt - debt) >> handicap);
                self.turn = Turn::Mend;
            }
            (_, None, _) => return Some(Effort::Exhausted),
        }
        None
    }

    fn mending_handicap(&self) -> u32 {
        let is_leading = |account: &Account| account.is_open && account.handicap == 0;
        if self.accounts.iter().any(is_leading) { MOST_HANDICAP } else { 0 }
    }

    fn mend(&mut self, budget: &mut Budget, best: &[Move]) -> Result<Option<Effort>, Error> {
        let effort = self.mender.step(budget, best)?;
        if effort == Some(Effort::Exhausted) {
            (self.mending_debt, self.turn) = (None, Turn::Choose);
            return Ok(None);
        }
        if effort != Some(Effort::Paused) && self.mender.is_between_passes() {
            self.mending_debt = self.mending_debt.map(|debt| debt + (self.work << self.mending_handicap()));
            self.turn = Turn::Choose;
        }
        Ok(effort)
    }

    fn remake(&mut self, account: usize, budget: &mut Budget) -> Result<(), Error> {
        let (mut draft, mut space) = self.mender.lend();
        let status = change(&mut self.remaker).ok_or(Error::Internal)?.step(&mut draft, &mut space, budget)?;
        self.mender.length = draft.moves().len();
        match status {
            Status::Working => {}
            Status::Solved => self.turn = Turn::Judge(account, Tally::default()),
            Status::Failed => _ = self.settle(account, usize::MAX),
        }
        Ok(())
    }

    /// Ends a turn of the remaker, whose solution has this length.
    fn settle(&mut self, index: usize, length: usize) -> Option<Effort> {
        let (account, best) = (&mut self.accounts[index % 2], self.tally.length);
        // Retracing has far more luck in it, so it gets more tries. The growth is in quarters.
        let (margin, growth) = if account.method == Method::Sorting { (best / 16, 10) } else { (best / 2, 6) };
        account.handicap = if length <= best + margin { 0 } else { (account.handicap + 1).min(MOST_HANDICAP) };
        account.debt += self.work << account.handicap;
        account.is_open = length < best || account.width < WIDEST;
        account.width = (account.width * growth / 4).min(WIDEST);
        self.turn = Turn::Choose;
        (length < best).then_some(Effort::Drafted)
    }
}
