//! Walks away from the goal by slides that each add one to the distance, and backs out of dead ends.
//!
//! In random order, that soon comes to some board at a distance, though not to each with the same chance. In canonical
//! order it is a *reverse search* (Avis and Fukuda, 1996): a board is entered only from where its first best move
//! leads, so every board comes exactly once, and none has to be stored.

use super::notes::{Lengths, Notes};
use super::probe::{Prober, Reply, Verdict};
use crate::approximate::construct::usual_length;
use crate::base::error::Error;
use crate::base::random::Random;
use crate::base::slices::Access;
use crate::puzzle::grid::{Cell, Label, Move};
use crate::puzzle::{Puzzle, partial};

/// With a partial goal, this many random walks start from random solved boards, before all are tried in turn.
const RANDOM_ORIGINS: u32 = 256;

/// A path has room for this many slides at least, since walls can make a small puzzle's solutions long.
const LEAST_PATH: usize = 1_024;

#[derive(Clone, Copy)]
pub(super) enum Order {
    Random(Random),
    Canonical,
}

#[derive(Clone, Copy)]
enum Step {
    /// The position is to become the first solved board.
    Start,
    /// The position is as far from the goal as the path is long.
    Arrived,
    /// The path's last slide has just been made, and may not have led away.
    Slid,
    /// It has; and none of the position's slides up to this one leads back before it does.
    Comparing(Option<Move>),
    /// Nothing more lies beyond the position.
    Done,
    Finished,
}

#[derive(Clone, Copy)]
pub(super) struct Walk {
    distance: u32,
    order: Order,
    step: Step,
    /// The slides of the path.
    depth: u32,
    deepest: u32,
    random_origins: u32,
}

impl Walk {
    pub(super) fn new(distance: u32, order: Order) -> Self {
        let random_origins = if let Order::Random(_) = order { RANDOM_ORIGINS } else { 0 };
        Self { distance, order, step: Step::Start, depth: 0, deepest: 0, random_origins }
    }

    /// For each slide of the path, `moves` has the first that was tried there.
    pub(super) fn lengths(puzzle: &Puzzle, distance: u32) -> Lengths {
        let longest = usual_length(puzzle.width().into(), puzzle.height().into()).max(LEAST_PATH);
        let path = longest.min(distance as usize);
        Lengths { path, moves: path, ..Lengths::default() }
    }

    /// The greatest distance that it has come to.
    pub(super) fn deepest(&self) -> u32 {
        self.deepest
    }

    /// Works towards the next board at the distance, or the end of them.
    pub(super) fn run(&mut self, notes: &mut Notes, prober: &mut Prober) -> Result<Reply, Error> {
        loop {
            if let Some(reply) = self.step(notes, prober)? {
                return Ok(reply);
            }
        }
    }

    pub(super) fn step(&mut self, notes: &mut Notes, prober: &mut Prober) -> Result<Option<Reply>, Error> {
        self.step = match self.step {
            Step::Finished => return Ok(Some(Reply::END)),
            _ if prober.budget.is_spent() && !*prober.is_probing => return Ok(Some(Reply::PAUSED)),
            Step::Start => self.restart(notes),
            Step::Arrived if self.depth == self.distance => {
                self.step = Step::Done;
                return Ok(Some(Reply::Board { distance: self.distance }));
            }
            Step::Arrived if self.depth as usize == notes.path.len() => return Err(Error::TooLarge),
            Step::Arrived => self.try_first_slide(notes),
            Step::Slid => {
                match prober.distance(notes.position.board, self.depth.saturating_sub(2)..=self.depth - 1)? {
                    Verdict::At(_) => Step::Done,
                    Verdict::Beyond => Step::Comparing(None),
                    Verdict::Open(outcome) => return Ok(Some(Reply::Status(outcome))),
                }
            }
            Step::Comparing(last) => match self.next_rival(notes, last) {
                None => {
                    self.deepest = self.deepest.max(self.depth);
                    Step::Arrived
                }
                Some(rival) => match prober.distance_after(&mut notes.position, rival, self.depth)? {
                    Verdict::At(_) => Step::Done,
                    Verdict::Beyond => Step::Comparing(Some(rival)),
                    Verdict::Open(outcome) => return Ok(Some(Reply::Status(outcome))),
                },
            },
            Step::Done => {
                prober.budget.spend(notes.position.board.len());
                if self.depth == 0 { self.next_origin(notes) } else { self.try_next_slide(notes) }
            }
        };
        Ok(None)
    }

    fn try_first_slide(&mut self, notes: &mut Notes) -> Step {
        let position = &notes.position;
        let first = match &mut self.order {
            Order::Random(random) => position.slides().nth(random.below(position.slides().count() as u32) as usize),
            Order::Canonical => position.slide_after(None),
        };
        let Some(first) = first else { return Step::Done };
        notes.moves.put(self.depth, first);
        self.slide(notes, first)
    }

    /// Takes the path's last slide back, and tries the one after it, going round to the first that was tried.
    fn try_next_slide(&mut self, notes: &mut Notes) -> Step {
        self.depth -= 1;
        let (last, first) = (notes.path.at(self.depth), notes.moves.at(self.depth));
        notes.position.apply(last.reversed());
        let next = notes.position.slide_after(Some(last)).or_else(|| notes.position.slide_after(None));
        next.filter(|&next| next != first).map_or(Step::Done, |next| self.slide(notes, next))
    }

    fn slide(&mut self, notes: &mut Notes, slide: Move) -> Step {
        let is_way_back = self.depth > 0 && notes.path.at(self.depth - 1) == slide.reversed();
        notes.position.apply(slide);
        notes.path.put(self.depth, slide);
        self.depth += 1;
        if is_way_back { Step::Done } else { Step::Slid }
    }

    /// The next slide that would be the position's first best move, in the place of the way back, if it led nearer.
    fn next_rival(&self, notes: &Notes, last: Option<Move>) -> Option<Move> {
        let Order::Canonical = self.order else { return None };
        let way_back = notes.path.at(self.depth - 1).reversed();
        notes.position.slide_after(last).filter(|&slide| slide < way_back)
    }

    fn restart(&mut self, notes: &mut Notes) -> Step {
        let (puzzle, board) = (&notes.position.puzzle, &mut *notes.position.board);
        board.copy_in(puzzle.goal());
        match &mut self.order {
            Order::Random(random) if puzzle.is_partial() && self.random_origins > 0 => {
                shuffle_free_cells(puzzle, board, random);
            }
            _ => self.random_origins = 0,
        }
        Step::Arrived
    }

    /// Goes to the next solved board, unless all have had their turn.
    fn next_origin(&mut self, notes: &mut Notes) -> Step {
        if self.random_origins > 0 {
            self.random_origins -= 1;
            return self.restart(notes);
        }
        let (puzzle, board) = (&notes.position.puzzle, &mut *notes.position.board);
        partial::next_solved(puzzle, board);
        if board.iter().eq(puzzle.goal()) { Step::Finished } else { Step::Arrived }
    }
}

/// Makes a solved board a uniformly random one.
pub(super) fn shuffle_free_cells(puzzle: &Puzzle, board: &mut [Label], random: &mut Random) {
    for cell in (0..board.len() as Cell).filter(|&cell| puzzle.is_free(cell)) {
        let mut up_to_here = core::iter::repeat_with(|| random.below(u32::from(cell) + 1) as Cell);
        board.exchange(cell, up_to_here.find(|&other| puzzle.is_free(other)).unwrap_or(cell));
    }
}
