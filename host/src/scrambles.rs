//! Deals boards at each distance of a range, lowest first.
//!
//! The context finds boards in any order, and each is kept until its distance has its turn. Random boards cannot show
//! that a distance has no others, so for distinct boards, a distance whose boards keep repeating is listed in full.

use crate::clock::Clock;
use crate::error::Result;
use crate::search::Searcher;
use std::collections::{BTreeMap, BTreeSet, HashSet, VecDeque};
use taquin_core::{BLANK, Error, Label, Outcome};
use xxhash_rust::xxh64::xxh64;

/// The most distances that are looked for at once. No board that can be proved is so far from its goal, but a range may
/// be any length.
const WINDOW: u32 = 1_024;

/// A distance is listed once its repeats outnumber its boards by so many. By then most of its boards have come, so the
/// list is about as long as the output.
const SPARE_REPEATS: u32 = 8;

type Board = Vec<Label>;

/// Which boards are wanted.
#[derive(Clone, Copy, Debug, Default)]
pub struct ScrambleOrder {
    /// The first distance.
    pub lowest: u32,
    /// The last distance.
    pub highest: u32,
    /// The boards at each distance.
    pub count: u32,
    /// It fixes the boards.
    pub seed: u64,
    /// Give no board twice, and so fewer than `count` where no more exist.
    pub is_distinct: bool,
}

/// What comes next of a series of scrambles.
#[derive(Debug, PartialEq, Eq)]
pub enum Dealt {
    /// A board that needs exactly `distance` moves.
    Board {
        /// In the metric.
        distance: u32,
        /// The labels, row by row.
        cells: Vec<Label>,
    },
    /// No board came. [`Outcome::Solved`] is the end of the series, and [`Outcome::Unsolvable`] its end at the puzzle's
    /// greatest distance. After any other outcome it can go on.
    None(Outcome),
}

/// A series of random boards with the tiles and the goal of a searcher's board.
pub struct Scrambles {
    order: ScrambleOrder,
    /// The distance whose turn it is.
    distance: u32,
    /// The boards still to be found at each distance from `first` on.
    wanted: Vec<u32>,
    first: u32,
    /// The boards that wait for their turn.
    found: BTreeMap<u32, VecDeque<Board>>,
    /// Of the context's present series. A list or a new window ends one, and the same seed would only repeat it.
    seed: u64,
    /// These three serve distinct boards.
    seen: HashSet<Board>,
    repeats: BTreeMap<u32, u32>,
    listing: Option<Listing>,
}

/// A distance that is being listed in full.
struct Listing {
    distance: u32,
    /// Of the boards that are not seen yet, those with the least hashes: a random choice, in any order of listing.
    chosen: BTreeSet<(u64, Board)>,
}

impl Scrambles {
    /// It is [`Error::BadArgument`] for a range that runs backwards.
    pub fn new(order: ScrambleOrder) -> Result<Self> {
        if order.lowest > order.highest {
            return Err(Error::BadArgument.into());
        }
        Ok(Self {
            order,
            distance: order.lowest,
            wanted: window_from(order.lowest, order),
            first: order.lowest,
            found: BTreeMap::new(),
            seed: order.seed,
            seen: HashSet::new(),
            repeats: BTreeMap::new(),
            listing: None,
        })
    }

    /// The lowest distance that still lacks a board.
    pub fn distance(&self) -> u32 {
        self.distance
    }

    /// Looks for the next board. The clock starts afresh whenever one is found, at any distance.
    pub fn next(&mut self, searcher: &mut Searcher, clock: &mut Clock) -> Result<Dealt> {
        loop {
            if let Some(cells) = self.found.get_mut(&self.distance).and_then(VecDeque::pop_front) {
                return Ok(Dealt::Board { distance: self.distance, cells });
            }
            if *self.wanted_at(self.distance)? == 0 {
                if self.distance == self.order.highest || self.order.count == 0 {
                    return Ok(Dealt::None(Outcome::Solved));
                }
                self.advance();
                continue;
            }
            // Quick boards never outlast a slice, so the searcher would not stop by itself.
            let outcome = match searcher.host().interruption(*clock) {
                Some(outcome) => outcome,
                None => self.search(searcher, clock)?,
            };
            if outcome != Outcome::Solved {
                return Ok(Dealt::None(outcome));
            }
        }
    }

    fn wanted_at(&mut self, distance: u32) -> Result<&mut u32> {
        let index = distance.checked_sub(self.first).ok_or(Error::Internal)?;
        Ok(self.wanted.get_mut(index as usize).ok_or(Error::Internal)?)
    }

    fn advance(&mut self) {
        self.found.remove(&self.distance);
        self.distance += 1;
        if self.distance - self.first == WINDOW {
            self.first = self.distance;
            self.wanted = window_from(self.first, self.order);
            self.renew_seed();
        }
    }

    fn renew_seed(&mut self) {
        self.seed = xxh64(&self.seed.to_le_bytes(), 0);
    }

    /// [`Outcome::Solved`] means that the work has got a step further.
    fn search(&mut self, searcher: &mut Searcher, clock: &mut Clock) -> Result<Outcome> {
        let mut board = vec![0; searcher.goal().len()];
        let mut distance = 0;
        if self.listing.is_some() {
            return self.list(searcher, clock, board);
        }
        let outcome = searcher.run(*clock, |context, nodes| {
            let (outcome, found) = context.next_scramble_of(self.first, &self.wanted, self.seed, nodes, &mut board)?;
            distance = found;
            Ok(outcome)
        })?;
        if outcome == Outcome::Solved {
            if self.order.is_distinct && self.seen.contains(&board) {
                self.count_repeat(distance)?;
            } else {
                self.keep(distance, board)?;
                *clock = clock.restarted();
            }
        }
        Ok(outcome)
    }

    fn keep(&mut self, distance: u32, board: Board) -> Result<()> {
        let wanted = self.wanted_at(distance)?;
        *wanted = wanted.checked_sub(1).ok_or(Error::Internal)?;
        if self.order.is_distinct {
            self.seen.insert(board.clone());
        }
        self.found.entry(distance).or_default().push_back(board);
        Ok(())
    }

    fn count_repeat(&mut self, distance: u32) -> Result<()> {
        let boards = self.order.count - *self.wanted_at(distance)?;
        let repeats = self.repeats.entry(distance).or_default();
        *repeats += 1;
        if *repeats >= boards.saturating_add(SPARE_REPEATS) {
            self.listing = Some(Listing { distance, chosen: BTreeSet::new() });
        }
        Ok(())
    }

    /// Takes in the next board of the list, or at its end gives its distance all that it will get.
    fn list(&mut self, searcher: &mut Searcher, clock: &mut Clock, mut board: Board) -> Result<Outcome> {
        let distance = self.listing.as_ref().ok_or(Error::Internal)?.distance;
        let mut has_board = false;
        let outcome = searcher.run(*clock, |context, nodes| {
            let (outcome, is_next) = context.next_board_at(distance, nodes, &mut board)?;
            has_board = is_next;
            Ok(outcome)
        })?;
        if outcome != Outcome::Solved {
            return Ok(outcome);
        }
        *clock = clock.restarted();
        if has_board {
            for_each_naming(board, searcher.goal(), |named| self.consider(named))?;
            return Ok(outcome);
        }
        for (_, board) in self.listing.take().ok_or(Error::Internal)?.chosen {
            self.keep(distance, board)?;
        }
        *self.wanted_at(distance)? = 0;
        self.renew_seed();
        Ok(outcome)
    }

    fn consider(&mut self, board: Board) -> Result<()> {
        let mut listing = self.listing.take().ok_or(Error::Internal)?;
        if !self.seen.contains(&board) {
            let bytes: Vec<u8> = board.iter().flat_map(|label| label.to_le_bytes()).collect();
            listing.chosen.insert((xxh64(&bytes, self.seed), board));
        }
        if listing.chosen.len() > *self.wanted_at(listing.distance)? as usize {
            listing.chosen.pop_last();
        }
        self.listing = Some(listing);
        Ok(())
    }
}

/// Shows `visit` the board with every order of the tiles that the goal does not name, which a list takes for one board.
fn for_each_naming(mut board: Board, goal: &[Label], mut visit: impl FnMut(Board) -> Result<()>) -> Result<()> {
    let is_unnamed = |label: &Label| *label != BLANK && !goal.contains(label);
    let cells: Vec<usize> = (0..board.len()).filter(|&cell| is_unnamed(&board[cell])).collect();
    permute(&mut board, &cells, &mut visit)
}

/// Gives the first of `cells` each of their labels in turn, and then does the same for the rest.
fn permute(board: &mut Board, cells: &[usize], visit: &mut impl FnMut(Board) -> Result<()>) -> Result<()> {
    let Some((&first, rest)) = cells.split_first() else { return visit(board.clone()) };
    for (index, &cell) in cells.iter().enumerate() {
        if cells[..index].iter().all(|&earlier| board[earlier] != board[cell]) {
            board.swap(first, cell);
            permute(board, rest, visit)?;
            board.swap(first, cell);
        }
    }
    Ok(())
}

/// The boards wanted at each distance of the window that starts at `first`.
fn window_from(first: u32, order: ScrambleOrder) -> Vec<u32> {
    let others = (order.highest - first).min(WINDOW - 1);
    vec![order.count; others as usize + 1]
}
