//! Random boards at exact distances.
//!
//! Dealing uniform boards and keeping those at a wanted distance gives each the same chance, but takes too long where
//! they are rare. So a series begins with a trial of deals. A distance that the trial hardly met is then served by a
//! draw from all of its boards, if the puzzle is small; by a walk from the goal, if it is nearer than most boards; and
//! otherwise by more deals. Nothing here depends on the memory or the table, so a seed always gives the same boards.

use super::level::Level;
use super::notes::{Lengths, Notes, Tally};
use super::probe::{Prober, Reply, Verdict};
use super::scramble::Scrambler;
use super::walk::{Order, Walk, shuffle_free_cells};
use crate::base::arena::Arena;
use crate::base::error::Error;
use crate::base::random::Random;
use crate::base::slices::Access;
use crate::graph;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Label, Metric};
use crate::search::work::fingerprint;
use crate::solver::{MOST_DEPTH, Outcome};

/// The deals of a trial, and the hits that make a distance a common one. A distance that has one board in a thousand
/// falls short of them in one trial of 80,000.
const TRIAL_DEALS: u64 = 1 << 14;
const COMMON_HITS: u8 = 3;

/// A distance that has under one board in this many needs no trial.
const RARE: u64 = 1_000;

/// A trial on a large grid has fewer deals, of this many cells in all, so that it stays under a second.
const TRIAL_CELLS: u64 = 1 << 22;

/// A deal takes about this many nodes' time for each cell.
const DEAL_NODES_PER_CELL: usize = 4;

/// How the next board is being found.
#[derive(Clone, Copy)]
enum Method {
    Unchosen,
    /// The position is a uniform board, which is of use if it needs at most `limit` moves.
    Deal {
        limit: u32,
    },
    Walk(Walk),
    /// The board whose hash with `seed` is least is a uniform draw, in whatever order the level comes.
    Draw {
        level: Level,
        seed: u64,
        least: Option<u64>,
    },
}

#[derive(Clone, Copy)]
pub(crate) struct Scrambles {
    lowest: u32,
    /// The distances from there on that may be wanted.
    span: usize,
    seed: u64,
    /// Whether the puzzle has few enough boards to list a level.
    is_small: bool,
    trial_deals: u64,
    /// The deals so far, and the sum of their distances as far as those were searched.
    deals: u64,
    distance_sum: u64,
    /// The generators that have been seeded.
    seeds: u64,
    method: Method,
    /// The most moves that any board needs, once a distance has turned out to be past that.
    pub(crate) greatest: Option<u32>,
}

impl Scrambles {
    /// A distance past the deepest search is [`Error::TooLarge`].
    pub(crate) fn new(puzzle: Puzzle, metric: Metric, lowest: u32, span: usize, seed: u64) -> Result<Self, Error> {
        let highest = (lowest as usize).saturating_add(span.saturating_sub(1));
        if highest > MOST_DEPTH {
            return Err(Error::TooLarge);
        }
        let setup = graph::Setup::new(puzzle, metric, 0, true);
        let is_small = setup.charts_in(usize::MAX);
        let is_plain = !puzzle.has_walls() && puzzle.width().min(puzzle.height()) > 1;
        // Beside walls, the solved boards of a partial goal may be reached by unequal numbers of boards.
        let is_uneven = puzzle.is_partial() && !is_plain;
        let is_surely_rare = is_plain
            && !puzzle.is_partial()
            && most_boards_at(&puzzle, metric, highest as u32).saturating_mul(RARE) < setup.boards;
        let affordable = TRIAL_CELLS / (puzzle.cells() as u64).max(1);
        let trial_deals = if is_surely_rare || (is_small && is_uneven) { 0 } else { TRIAL_DEALS.min(affordable) };
        Ok(Self {
            lowest,
            span,
            seed,
            is_small,
            trial_deals,
            deals: 0,
            distance_sum: 0,
            seeds: 0,
            method: Method::Unchosen,
            greatest: None,
        })
    }

    pub(crate) fn is_for(&self, lowest: u32, span: usize, seed: u64) -> bool {
        (self.lowest, self.span, self.seed) == (lowest, span, seed)
    }

    pub(super) fn lengths(&self, puzzle: &Puzzle) -> Lengths {
        let highest = self.lowest.saturating_add(self.span.saturating_sub(1) as u32);
        let scratch =
            Arena::measure(|arena| (arena.take::<Cell>(puzzle.cells()), arena.take::<u8>(Scrambler::size(*puzzle))));
        Lengths { tallies: self.span, scratch, ..Walk::lengths(puzzle, highest) }
    }

    /// Orders the last board's tiles that a partial goal does not name.
    pub(crate) fn generator_for_names(&self) -> Random {
        Random::new(Random::seed_of(!self.seed, self.seeds))
    }

    /// Takes how many boards are still wanted at each distance.
    pub(crate) fn want(&mut self, notes: &mut Notes, wanted: &[u32]) {
        for (tally, &count) in notes.tallies.iter_mut().zip(wanted) {
            let hits = if self.seeds == 0 { 0 } else { tally.hits };
            *tally = Tally { is_wanted: u8::from(count > 0), hits };
        }
    }

    /// Gives a board; or [`Outcome::Unsolvable`] if no distance that is wanted has any.
    pub(super) fn run(&mut self, notes: &mut Notes, prober: &mut Prober) -> Result<Reply, Error> {
        loop {
            let wants_any = self.wanted(notes).next().is_some();
            let reply = match &mut self.method {
                Method::Unchosen if !wants_any => return Ok(Reply::Status(Outcome::Unsolvable)),
                Method::Unchosen if prober.budget.is_spent() => return Ok(Reply::PAUSED),
                Method::Unchosen => {
                    self.method = self.choose(notes, prober)?;
                    continue;
                }
                &mut Method::Deal { limit } => self.judge_deal(notes, prober, limit)?,
                Method::Walk(walk) => {
                    let reply = walk.run(notes, prober)?;
                    self.greatest = if reply == Reply::END { Some(walk.deepest()) } else { self.greatest };
                    reply
                }
                Method::Draw { level, seed, least } => {
                    let reply = draw(level, *seed, least, notes, prober)?;
                    self.greatest = self.greatest.or(level.greatest);
                    reply
                }
            };
            if matches!(reply, Reply::Status(Outcome::Paused | Outcome::GaveUp)) {
                return Ok(reply);
            }
            self.method = Method::Unchosen;
            if self.wanted(notes).any(|(distance, _)| reply == Reply::Board { distance }) {
                return Ok(reply);
            }
        }
    }

    /// The distances that are wanted and may have boards, lowest first.
    fn wanted(&self, notes: &Notes) -> impl Iterator<Item = (u32, Tally)> {
        let distances = self.lowest..=self.greatest.unwrap_or(u32::MAX);
        distances.zip(notes.tallies.iter().copied()).filter(|(_, tally)| tally.is_wanted != 0)
    }

    fn choose(&mut self, notes: &mut Notes, prober: &mut Prober) -> Result<Method, Error> {
        let seed = Random::seed_of(self.seed, self.seeds);
        self.seeds += 1;
        let is_nearer_than_most =
            |distance: u32| self.deals == 0 || u64::from(distance) * self.deals < self.distance_sum;
        let is_rare = |&(distance, tally): &(u32, Tally)| {
            self.deals >= self.trial_deals
                && tally.hits < COMMON_HITS
                && (self.is_small || is_nearer_than_most(distance))
        };
        let rare = self.wanted(notes).find(is_rare);
        Ok(match rare {
            Some((distance, _)) if self.is_small => Method::Draw { level: Level::new(distance), seed, least: None },
            Some((distance, _)) => Method::Walk(Walk::new(distance, Order::Random(Random::new(seed)))),
            None => {
                deal(notes, seed)?;
                prober.budget.spend(DEAL_NODES_PER_CELL * notes.spare.len());
                Method::Deal { limit: self.wanted(notes).last().map_or(0, |(distance, _)| distance) }
            }
        })
    }

    /// Gives the dealt board with its distance, or [`Reply::END`] if that is over `limit`.
    fn judge_deal(&mut self, notes: &mut Notes, prober: &mut Prober, limit: u32) -> Result<Reply, Error> {
        let distance = match prober.distance(notes.position.board, 0..=limit)? {
            Verdict::At(distance) => Some(distance),
            Verdict::Beyond => None,
            Verdict::Open(outcome) => return Ok(Reply::Status(outcome)),
        };
        if self.deals < self.trial_deals {
            self.deals += 1;
            self.distance_sum += distance.map_or(u64::from(limit) + 1, u64::from);
            let index = distance.and_then(|distance| distance.checked_sub(self.lowest));
            if let Some(tally) = index.and_then(|index| notes.tallies.get_mut(index as usize)) {
                tally.hits = tally.hits.saturating_add(1);
            }
        }
        Ok(distance.map_or(Reply::END, |distance| Reply::Board { distance }))
    }
}

/// No more boards of a rectangle are at `distance` than there are paths that never take a move back.
fn most_boards_at(puzzle: &Puzzle, metric: Metric, distance: u32) -> u64 {
    let each_blank = if metric == Metric::Multi { u64::from(puzzle.width() + puzzle.height()) - 2 } else { 4 };
    let slides = each_blank * puzzle.blanks() as u64;
    (slides - 1).saturating_pow(distance.saturating_sub(1)).saturating_mul(slides)
}

/// Makes the position a uniform board among those that can reach a random solved one.
fn deal(notes: &mut Notes, seed: u64) -> Result<(), Error> {
    let mut puzzle = notes.position.puzzle;
    let mut arena = Arena::new(notes.scratch);
    let by_label = arena.take(puzzle.cells());
    if puzzle.is_partial() {
        let solved: &mut [Label] = notes.spare;
        solved.copy_in(puzzle.goal());
        shuffle_free_cells(&puzzle, solved, &mut Random::new(!seed));
        puzzle = Puzzle::borrowing(puzzle.grid(), solved, by_label)?;
    }
    Scrambler::new(arena.take(arena.spare()), puzzle, seed)?.deal(notes.position.board)
}

/// Goes on through a level, and gives the board whose hash is least; or [`Reply::END`] if it has none.
fn draw(
    level: &mut Level,
    seed: u64,
    least: &mut Option<u64>,
    notes: &mut Notes,
    prober: &mut Prober,
) -> Result<Reply, Error> {
    loop {
        match level.run(notes, prober)? {
            Reply::Board { .. } => {
                let hash = Random::seed_of(seed, fingerprint(0, notes.position.board.iter().copied()));
                if least.is_none_or(|least| hash < least) {
                    *least = Some(hash);
                    notes.spare.copy_in(notes.position.board);
                }
            }
            Reply::END if least.is_some() => {
                notes.position.board.copy_in(notes.spare);
                return Ok(Reply::Board { distance: level.distance });
            }
            reply => return Ok(reply),
        }
        if prober.budget.is_spent() {
            return Ok(Reply::PAUSED);
        }
    }
}
