//! Shortens a solution for as long as it is run. `docs/design/improving.md` has the design.
//!
//! There is one tool: take a stretch of the solution that stays inside a small rectangle, and look for a shorter
//! way between its two boards by beam search. The whole solution is just the longest stretch. A *pass* does that
//! all along the solution, from its end, and [`Schedule`] chooses each pass's stretches and beam.

mod attempt;
mod beam;
mod cursor;
mod level;
mod ranking;
mod schedule;
#[cfg(test)]
mod tests;
mod weights;
mod window;

use crate::base::arena::Arena;
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Metric, Move};
use crate::puzzle::solution::Solution;
use attempt::Attempt;
use beam::Outcome;
use cursor::Cursor;
use ranking::Ranking;
use schedule::Schedule;
use window::{MAX_CELLS, Window};

/// The bytes that an [`Improver`] can use well in about ten seconds on a desktop.
pub(crate) fn useful_size(puzzle: &Puzzle, capacity: usize) -> usize {
    capacity.saturating_mul(size_of::<Move>()).saturating_add(useful_for_beams(puzzle))
}

fn useful_for_beams(puzzle: &Puzzle) -> usize {
    // Up to there, a beam as wide as the largest level of a breadth-first search fits.
    match puzzle.blanks() + puzzle.tile_homes().len() {
        0..=6 => (64 << 10) + 16 * puzzle.cells() * puzzle.cells().min(MAX_CELLS),
        7..=9 => 4 << 20,
        10..=12 => 32 << 20,
        _ => 256 << 20,
    }
}

/// Why a run of the [`Improver`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effort {
    /// The budget ran out.
    Paused,
    /// [`Improver::draft`] is a whole solution, and likely shorter than the best.
    Drafted,
    /// There is nothing more to try.
    Exhausted,
}

#[derive(Clone, Copy)]
enum Phase {
    /// Takes a copy of the best solution.
    Copy,
    /// Begins a pass.
    Restart,
    /// Lengthens the stretch at its start, for as long as it fits a window.
    Measure(Window),
    Solve(Attempt),
    /// Moves the cursor back to this position.
    Retreat(usize),
    /// Carries the gap to the solution's end.
    Close,
    Done,
}

/// The part of the solver that makes a solution shorter.
pub(crate) struct Improver<'a> {
    puzzle: Puzzle<'a>,
    draft: Solution<'a>,
    /// The draft's length when it was last handed out, and the work since then.
    handed: (usize, u64),
    cursor: Cursor<'a>,
    memory: &'a mut [u8],
    /// The cells of the largest window whose tables leave room for a beam.
    most_cells: usize,
    schedule: Schedule,
    phase: Phase,
    /// The stretch in hand goes from here to the cursor.
    start: usize,
}

impl<'a> Improver<'a> {
    /// Takes all the memory that `arena` has left. No solution has more than `capacity` moves.
    pub(crate) fn new(arena: &mut Arena<'a>, puzzle: Puzzle<'a>, _metric: Metric, capacity: usize) -> Self {
        let draft = Solution::new(arena.take(capacity.min(arena.spare() / 4 / size_of::<Move>() * 3)));
        let board = arena.take(if arena.spare() >= 2 * puzzle.cells() { puzzle.cells() } else { 0 });
        let memory: &mut [u8] = arena.take(arena.spare());
        let room = if board.is_empty() { 0 } else { memory.len().saturating_sub(1024) / 8 * 6 };
        let fits = |cells: usize| Ranking::size(cells) + 8 * cells <= room;
        let most_cells =
            (0..8).rev().fold(0, |cells, bit| if fits(cells | 1 << bit) { cells | 1 << bit } else { cells });
        Self {
            puzzle,
            draft,
            handed: (0, 0),
            cursor: Cursor::new(board),
            memory,
            most_cells,
            schedule: Schedule::new(),
            phase: Phase::Done,
            start: 0,
        }
    }

    /// Turns to a new board, or to a best solution that is not its own draft. Threads that share a board each give
    /// another `_variation`.
    pub(crate) fn start(&mut self, _homes: &[Cell], _variation: u32) {
        (self.schedule, self.handed) = (Schedule::new(), (0, 0));
        self.phase = if self.most_cells < 2 { Phase::Done } else { Phase::Copy };
    }

    /// Looks for a shorter solution than `best`, which changes between calls only by becoming the draft.
    ///
    /// The solver replays every draft, so a draft comes only after more work than its replay takes.
    pub(crate) fn run(&mut self, budget: &mut Budget, best: &[Move]) -> Result<Effort, Error> {
        loop {
            let (is_done, length) = (matches!(self.phase, Phase::Done), self.draft.len());
            if length < self.handed.0 && (is_done || self.handed.1 >= length as u64) {
                self.handed = (length, 0);
                return Ok(Effort::Drafted);
            }
            if is_done {
                return Ok(Effort::Exhausted);
            }
            if budget.is_spent() {
                return Ok(Effort::Paused);
            }
            let (before, mut draft) = (budget.used(), core::mem::replace(&mut self.draft, Solution::new(&mut [])));
            if matches!(self.phase, Phase::Copy) {
                draft.set(best);
                self.handed = (best.len(), 0);
            }
            self.phase = self.step(budget, &mut draft);
            (self.draft, self.handed.1) = (draft, self.handed.1 + budget.used() - before);
        }
    }

    /// The moves that the last run drafted.
    pub(crate) fn draft(&self) -> &[Move] {
        self.draft.moves()
    }

    fn step(&mut self, budget: &mut Budget, best: &mut Solution) -> Phase {
        match self.phase {
            Phase::Copy | Phase::Restart => {
                self.cursor.restart(self.puzzle.goal(), best, budget);
                if best.moves().len() < 2 || !self.schedule.begin_pass(best.len()) {
                    return Phase::Done;
                }
                self.next_stretch(best)
            }
            Phase::Measure(window) => self.measure(window, budget, best),
            Phase::Solve(mut attempt) => {
                let stretch = best.moves().span(self.start..self.cursor.position);
                match attempt.run(self.memory, &self.puzzle, stretch, budget) {
                    Some(outcome) => self.conclude(&attempt, outcome, budget, best),
                    None => Phase::Solve(attempt),
                }
            }
            Phase::Retreat(position) if !self.cursor.retreat(position, best, budget) => self.phase,
            Phase::Retreat(_) if self.cursor.should_close(best, self.schedule.is_pass_over()) => Phase::Close,
            Phase::Close if !self.cursor.close(best, budget) => Phase::Close,
            Phase::Retreat(_) | Phase::Close => self.next_stretch(best),
            Phase::Done => Phase::Done,
        }
    }

    fn next_stretch(&mut self, best: &Solution) -> Phase {
        self.start = self.cursor.position;
        match best.moves().get(self.start.wrapping_sub(1)) {
            Some(last) if !self.schedule.is_pass_over() => Phase::Measure(Window::on(self.puzzle.grid(), last.target)),
            _ => Phase::Restart,
        }
    }

    fn measure(&mut self, mut window: Window, budget: &mut Budget, best: &Solution) -> Phase {
        let (grid, end) = (self.puzzle.grid(), self.cursor.position);
        let earliest = end.saturating_sub(self.schedule.span(end == best.len()));
        let stop = earliest.max(self.start.saturating_sub(4096));
        let before = self.start;
        for &step in best.moves().span(stop..self.start).iter().rev() {
            let wider = window.with(grid, step);
            if wider.cells() > self.most_cells {
                break;
            }
            (window, self.start) = (wider, self.start - 1);
        }
        budget.spend(4 + (before - self.start) / 4);
        if self.start == stop && stop > earliest {
            return Phase::Measure(window);
        }
        // The whole solution gets all the room there is, so that a complete search settles the board.
        for _ in 0..if end - self.start == best.len() { MAX_CELLS } else { 1 } {
            window = window.widened(grid, self.most_cells);
        }
        let style = self.schedule.next_style();
        Phase::Solve(Attempt::new(self.memory, &self.puzzle, self.cursor.board, window, end - self.start, style))
    }

    fn conclude(&mut self, attempt: &Attempt, outcome: Outcome, budget: &mut Budget, best: &mut Solution) -> Phase {
        let is_whole = self.cursor.position - self.start == best.len();
        if let Some(length) = outcome.length {
            let write = |moves: &mut _| attempt.write(self.memory, &self.puzzle, moves);
            self.cursor.replace((self.start, length), write, best, budget);
        }
        if is_whole && outcome.is_complete && self.puzzle.cells() <= self.most_cells {
            return Phase::Done;
        }
        let missed = outcome.length.is_none().then_some(self.cursor.position - self.start);
        self.schedule.note(missed, outcome.is_complete || attempt.is_cramped());
        // Stretches overlap by half, so that every short detour lies well inside one.
        Phase::Retreat(if self.start == 0 { 0 } else { self.start + (self.cursor.position - self.start) / 2 })
    }
}

/// Bits that look random, for any number.
fn scatter(value: u32) -> u32 {
    xxhash_rust::xxh64::xxh64(&value.to_le_bytes(), 0) as u32
}
