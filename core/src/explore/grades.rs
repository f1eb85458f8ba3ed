//! Grades an attempt: the distance of each board along it, and so which of its moves led no nearer the goal.
//!
//! One move changes the distance by at most one. So beside a board that is known, the next takes one iteration of IDA*
//! at most, or two in the multi-tile metric. The work starts from the easier end, so that it has settled as many boards
//! as it can when time runs out.

use super::notes::{Lengths, Notes, Range};
use super::probe::{Prober, Reply, Verdict};
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::puzzle::grid::Move;
use crate::solver::Outcome;

/// What is known of the board after some of an attempt's moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// It needs at least this many moves.
    pub lower: u32,
    /// It can do with this many, if any solution is known. It is `lower` once that is proved.
    pub upper: Option<u32>,
    /// Whether the move that made it led no nearer the goal, if the bounds tell. The first board has `Some(false)`.
    pub is_wasted: Option<bool>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    /// The heuristic is giving each board a lower bound, from the first on.
    Estimating,
    /// Boards are being proved, from the last to the first,
    Backwards,
    /// or the other way.
    Forwards,
    Finished(Outcome),
}

#[derive(Clone, Copy)]
pub(crate) struct Grading {
    /// The attempt's slides, which the notes' path has.
    count: usize,
    /// The position is the board after this many of them.
    played: usize,
    /// The board that the pass has come to.
    target: usize,
    pass: Pass,
    has_given_up: bool,
}

impl Grading {
    pub(crate) fn new(count: usize) -> Self {
        Self { count, played: 0, target: 0, pass: Pass::Estimating, has_given_up: false }
    }

    pub(super) fn lengths(&self) -> Lengths {
        Lengths { path: self.count, ranges: self.count.saturating_add(1), ..Lengths::default() }
    }

    pub(crate) fn is_for(notes: &Notes, slides: &[Move]) -> bool {
        notes.path == slides
    }

    /// Takes the attempt, whose slides are legal, and what is known of its first board.
    pub(crate) fn begin(notes: &mut Notes, slides: &[Move], lower: u32, upper: Option<u32>) {
        notes.path.copy_in(slides);
        notes.ranges.fill(Range { lower: 0, upper: u32::MAX });
        notes.ranges.put(0usize, Range { lower, upper: upper.unwrap_or(u32::MAX) });
    }

    /// One for each board along the attempt, from all that is known so far.
    pub(crate) fn grades<'n>(notes: &'n mut Notes) -> impl ExactSizeIterator<Item = Grade> + 'n {
        spread(notes.ranges);
        let ranges = &*notes.ranges;
        ranges.iter().enumerate().map(|(index, after)| {
            let is_wasted = match index.checked_sub(1).map(|index| ranges.at(index)) {
                Some(before) if after.lower >= before.upper => Some(true),
                Some(before) if after.upper >= before.lower => None,
                _ => Some(false),
            };
            Grade { lower: after.lower, upper: Some(after.upper).filter(|&upper| upper != u32::MAX), is_wasted }
        })
    }

    pub(super) fn run(&mut self, notes: &mut Notes, prober: &mut Prober) -> Result<Reply, Error> {
        loop {
            if let Pass::Finished(outcome) = self.pass {
                return Ok(Reply::Status(outcome));
            }
            if prober.budget.is_spent() {
                return Ok(Reply::PAUSED);
            }
            if self.played != self.target {
                self.step_towards_target(notes);
                prober.budget.spend(1);
            } else if self.pass == Pass::Estimating {
                self.estimate(notes, prober)?;
            } else {
                self.prove(notes, prober)?;
            }
        }
    }

    fn step_towards_target(&mut self, notes: &mut Notes) {
        if self.played < self.target {
            notes.position.apply(notes.path.at(self.played));
            self.played += 1;
        } else {
            self.played -= 1;
            notes.position.apply(notes.path.at(self.played).reversed());
        }
    }

    fn estimate(&mut self, notes: &mut Notes, prober: &mut Prober) -> Result<(), Error> {
        prober.start(notes.position.board)?;
        let mut range = notes.ranges.at(self.target);
        range.lower = range.lower.max(prober.solver.bounds.lower());
        if prober.solver.bounds.replay_given(&[]).is_ok() {
            range.upper = 0;
        }
        notes.ranges.put(self.target, range);
        if self.target < self.count {
            self.target += 1;
            return Ok(());
        }
        spread(notes.ranges);
        let is_last_easier = notes.ranges.at(self.count).lower <= notes.ranges.at(0usize).lower;
        self.pass = if is_last_easier { Pass::Backwards } else { Pass::Forwards };
        self.target = if is_last_easier { self.count } else { 0 };
        Ok(())
    }

    fn prove(&mut self, notes: &mut Notes, prober: &mut Prober) -> Result<(), Error> {
        let mut range = notes.ranges.at(self.target);
        let verdict = if range.lower < range.upper {
            prober.distance(notes.position.board, range.lower..=range.upper - 1)?
        } else {
            Verdict::Beyond
        };
        range = match verdict {
            Verdict::At(distance) => Range { lower: distance, upper: distance },
            Verdict::Beyond => Range { lower: range.upper, ..range },
            Verdict::Open(_) => Range { lower: range.lower.max(prober.solver.bounds.lower()), ..range },
        };
        notes.ranges.put(self.target, range);
        if let Verdict::Open(Outcome::Paused) = verdict {
            return Ok(());
        }
        self.has_given_up |= range.lower < range.upper;
        *prober.is_probing = false;
        let next = if self.pass == Pass::Backwards { self.target.checked_sub(1) } else { Some(self.target + 1) };
        match next.filter(|&next| next <= self.count) {
            Some(next) => {
                notes.ranges.put(next, narrowed(notes.ranges.at(next), range));
                self.target = next;
            }
            None => self.pass = Pass::Finished(if self.has_given_up { Outcome::GaveUp } else { Outcome::Solved }),
        }
        Ok(())
    }
}

/// A board's range, given that of a board one move from it.
fn narrowed(own: Range, neighbour: Range) -> Range {
    let lower = own.lower.max(neighbour.lower.saturating_sub(1));
    Range { lower, upper: own.upper.min(neighbour.upper.saturating_add(1)) }
}

/// Lets each board's range narrow all the others.
fn spread(ranges: &mut [Range]) {
    for index in 1..ranges.len() {
        ranges.put(index, narrowed(ranges.at(index), ranges.at(index - 1)));
    }
    for index in (1..ranges.len()).rev() {
        ranges.put(index - 1, narrowed(ranges.at(index - 1), ranges.at(index)));
    }
}
