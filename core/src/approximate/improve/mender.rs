//! Shortens a solution a *stretch* at a time, in little code and any memory.
//!
//! A stretch is a run of moves that stays inside a small window, and a beam search looks for a shorter way between
//! its two boards. A *pass* copies the best solution to the draft, and stops now and then to mend the draft's end.

use super::Effort;
use super::attempt::{Attempt, Space, each_move};
use super::beam::Ending;
use super::board::{Board, CROWDING, Ranking, Tables};
use super::style::Styles;
use super::weights::Weights;
use super::window::Window;
use crate::base::arena::Arena;
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::slices::{Access, split};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{ANY, Cell, Direction, Label, Metric, Move};
use crate::puzzle::replay::continues;
use crate::puzzle::solution::Solution;
use crate::schedule::passes::Passes;

/// The most cells in a window, with walls and without. On a larger one, a beam seldom arrives.
pub(super) const MOST_CELLS: usize = 255;
const MOST_OPEN_CELLS: usize = 144;
/// The bytes of the narrowest beam that is of use.
const LEAST_BEAM: usize = 720;
/// The most moves that a new way may have, since it is written out in one step.
const LONGEST_WAY: usize = 1 << 12;
/// The most moves that one step copies or reads, and those that take the time of a node.
const BLOCK: usize = 1 << 10;
const COPIED_PER_NODE: usize = 6;
const REWOUND_PER_NODE: usize = 4;
const MEASURED_PER_NODE: usize = 2;
/// The same for the cells of the board that is copied, and of a window that is set up.
const CELLS_COPIED_PER_NODE: usize = 64;
const CELLS_READ_PER_NODE: usize = 4;
/// No stretch of fewer moves can be shortened.
const SHORTEST_STRETCH: usize = 2;
/// The nodes between two drafts of a pass, for each of the solution's moves.
const WORK_PER_DRAFT: u64 = 8;

/// The draft's moves from `start` on.
#[derive(Clone, Copy)]
struct Stretch {
    window: Window,
    start: usize,
    /// In the metric.
    length: usize,
    is_backward: bool,
}

/// What follows a draft.
#[derive(Clone, Copy)]
enum Next {
    Pass,
    /// The pass was broken off, and goes on with a stretch that ends at this position.
    Stretch(usize),
    Nothing,
}

#[derive(Clone, Copy)]
enum Phase {
    /// Empties the draft.
    Begin(Next),
    /// Copies the best solution up to this position.
    Copy(usize),
    /// Lengthens the stretch at its start, for as long as it fits a window.
    Measure(Stretch),
    /// Takes back the stretch's moves, from this position, to find its first board.
    Rewind(Stretch, usize),
    Search(Stretch),
    /// Copies the rest, and hands out the draft.
    Finish(Next),
}

/// Makes a solution shorter by local changes.
pub(crate) struct Mender<'a> {
    pub(super) puzzle: Puzzle<'a>,
    pub(super) metric: Metric,
    capacity: usize,
    pub(super) weights: Weights,
    pub(super) pairs: &'a mut [i8],
    /// The board to solve, and the board after the draft's moves.
    origin: &'a mut [Label],
    board: &'a mut [Label],
    /// The first `room` moves are for the draft, which has `length`, and the rest is for searching.
    memory: &'a mut [Move],
    room: usize,
    pub(super) length: usize,
    /// The best solution's moves that have been copied.
    copied: usize,
    has_gained: bool,
    /// The nodes since the draft was last emptied, and after how many it is due whatever it has gained.
    work: u64,
    pub(super) allowance: u64,
    passes: Passes,
    styles: Styles,
    attempt: Option<Attempt>,
    phase: Phase,
}

impl<'a> Mender<'a> {
    /// Takes all the memory that `arena` has left. No solution has more than `capacity` moves.
    pub(crate) fn new(arena: &mut Arena<'a>, puzzle: Puzzle<'a>, metric: Metric, capacity: usize) -> Self {
        // Without room for two boards and their padding, it does nothing.
        let cells =
            if arena.spare() >= 2 * (size_of_val(puzzle.goal()) + size_of::<u64>()) { puzzle.cells() } else { 0 };
        Self {
            puzzle,
            metric,
            capacity,
            weights: Weights::PLAIN,
            pairs: &mut [],
            origin: arena.take(cells),
            board: arena.take(cells),
            memory: arena.take(arena.spare() / size_of::<Move>()),
            room: 0,
            length: 0,
            copied: 0,
            has_gained: false,
            work: 0,
            allowance: u64::MAX,
            passes: Passes::default(),
            styles: Styles::default(),
            attempt: None,
            phase: Phase::Begin(Next::Nothing),
        }
    }

    /// Turns to a new board, or to a best solution that is not its own draft. Threads that share a board each give
    /// another `variation`.
    pub(crate) fn start(&mut self, homes: &[Cell], variation: u32) {
        self.origin.iter_mut().zip(homes).for_each(|(label, &home)| *label = self.puzzle.goal().at(home));
        self.restart(variation);
    }

    /// Forgets all work on the board.
    pub(super) fn restart(&mut self, variation: u32) {
        self.passes = Passes::new();
        self.styles = Styles::new(variation);
        self.phase = if self.origin.is_empty() { Phase::Begin(Next::Nothing) } else { Phase::Begin(Next::Pass) };
    }

    /// Whether the board to solve is still this one.
    pub(super) fn has_board(&self, homes: &[Cell]) -> bool {
        self.origin.iter().copied().eq(homes.iter().map(|&home| self.puzzle.goal().at(home)))
    }

    /// Turns to a shorter solution of the same board. A search that reaches the end of the last one goes on, since it
    /// may be a long one and is still of use.
    pub(super) fn follow(&mut self, last_length: usize, best: &[Move]) {
        match self.phase {
            Phase::Search(_) if self.copied == last_length => self.copied = best.len(),
            _ if self.origin.is_empty() => {}
            _ => self.phase = Phase::Begin(Next::Pass),
        }
    }

    /// Looks for a shorter solution than `best`, which changes between calls only by becoming the draft.
    #[allow(dead_code, reason = "for a solver that links nothing else of the improver")]
    pub(crate) fn run(&mut self, budget: &mut Budget, best: &[Move]) -> Result<Effort, Error> {
        loop {
            if let Some(effort) = self.step(budget, best)? {
                return Ok(effort);
            }
        }
    }

    /// The moves that the last run drafted.
    pub(crate) fn draft(&self) -> &[Move] {
        self.memory.span(0..self.length)
    }

    /// Whether nothing in the memory is needed any more.
    pub(super) fn is_between_passes(&self) -> bool {
        matches!(self.phase, Phase::Begin(_))
    }

    /// Empties the draft, and gives it room for `slack` more moves than `best` has, if the memory allows.
    pub(super) fn clear_draft(&mut self, best: &[Move], slack: usize) {
        // A solution of fewer slides may move more tiles.
        let wanted = if self.metric == Metric::Multi { self.capacity } else { best.len() + slack };
        let spare = wanted.min(self.capacity).min(self.memory.len() / 4 * 3);
        self.room = best.len().max(spare).min(self.memory.len());
        self.length = 0;
    }

    /// The draft, whose new length the caller must store, and the memory for searching.
    pub(super) fn lend(&mut self) -> (Solution<'_>, Space<'_>) {
        lend(self.memory, self.room, self.length, self.pairs)
    }

    /// Does a little work, and tells if the run is over.
    pub(super) fn step(&mut self, budget: &mut Budget, best: &[Move]) -> Result<Option<Effort>, Error> {
        let before = budget.used();
        let phase = self.phase;
        self.phase = match phase {
            Phase::Begin(Next::Nothing) => return Ok(Some(Effort::Exhausted)),
            _ if budget.is_spent() => return Ok(Some(Effort::Paused)),
            Phase::Begin(next) => self.begin(next, best, budget),
            Phase::Copy(end) if !self.copy(end, best, budget) => self.phase,
            Phase::Copy(_) => match self.memory.get(..self.length).and_then(<[Move]>::last) {
                _ if self.length > self.room => Phase::Begin(Next::Pass),
                Some(last) => {
                    let window = Window::on(self.puzzle.grid(), last.source);
                    Phase::Measure(Stretch { window, start: self.length, length: 0, is_backward: false })
                }
                None => self.go_on(SHORTEST_STRETCH, best),
            },
            Phase::Measure(stretch) => self.measure(stretch, best, budget),
            Phase::Rewind(stretch, position) => self.rewind(stretch, position, budget)?,
            Phase::Search(stretch) => self.search(stretch, best, budget)?,
            Phase::Finish(_) if self.has_gained && !self.copy(best.len(), best, budget) => self.phase,
            Phase::Finish(next) => {
                self.phase = Phase::Begin(next);
                return Ok((self.has_gained && self.length <= self.room).then_some(Effort::Drafted));
            }
        };
        self.work += budget.used() - before;
        Ok(None)
    }

    fn begin(&mut self, next: Next, best: &[Move], budget: &mut Budget) -> Phase {
        self.clear_draft(best, 0);
        self.board.copy_in(self.origin);
        self.copied = 0;
        self.has_gained = false;
        self.work = 0;
        budget.spend(8 + self.board.len() / CELLS_COPIED_PER_NODE);
        let end = match next {
            Next::Stretch(end) => Some(end),
            _ => self.passes.begin(best.len(), self.styles.random()),
        };
        match end {
            Some(end) if best.len() >= SHORTEST_STRETCH && best.len() <= self.room => Phase::Copy(end),
            _ => Phase::Begin(Next::Nothing),
        }
    }

    /// Copies a block of moves, and tells whether they have reached `end` and the end of a slide.
    fn copy(&mut self, end: usize, best: &[Move], budget: &mut Budget) -> bool {
        let (mut draft, _) = lend(self.memory, self.room, self.length, self.pairs);
        let first = self.copied;
        let mut last = best.get(self.copied.wrapping_sub(1));
        for step in best.span(first..best.len().min(first + BLOCK)) {
            if self.copied >= end && !(self.metric == Metric::Multi && last.is_some_and(|&last| continues(last, *step)))
            {
                break;
            }
            self.board.exchange(step.source, step.target);
            draft.push(*step);
            self.copied += 1;
            last = Some(step);
        }
        self.has_gained |= draft.len() < self.length + self.copied - first;
        self.length = draft.len();
        budget.spend(2 + (self.copied - first) / COPIED_PER_NODE);
        self.copied < first + BLOCK
    }

    /// Whether a window's tables leave room for a beam.
    fn fits(&self, window: Window, tables: Tables) -> bool {
        let bytes = (self.memory.len() - self.room) * size_of::<Move>();
        window.cells() <= if self.puzzle.has_walls() { MOST_CELLS } else { MOST_OPEN_CELLS }
            && Board::size(window, tables) + LEAST_BEAM.max(bytes / 4) <= bytes
    }

    fn measure(&mut self, mut stretch: Stretch, best: &[Move], budget: &mut Budget) -> Phase {
        let grid = self.puzzle.grid();
        let draft = self.draft();
        let blank = draft.at(draft.len() - 1).source;
        let earliest = draft.len().saturating_sub(self.passes.span);
        let before = stretch.start;
        let mut window = stretch.window;
        for start in (earliest..before).rev() {
            let step = draft.at(start);
            window = window.with(grid, step.source).with(grid, step.target);
            if !self.fits(window, Tables::Shared) {
                break;
            }
            if self.metric == Metric::Single || start == 0 || !continues(draft.at(start - 1), step) {
                stretch = Stretch { window, start, length: stretch.length + 1, ..stretch };
                if before - start >= BLOCK {
                    budget.spend(BLOCK / MEASURED_PER_NODE);
                    return Phase::Measure(stretch);
                }
            }
        }
        // The whole solution gets all the room there is, so that a complete search settles the board.
        let is_whole = stretch.start == 0 && self.copied == best.len();
        if is_whole && self.fits(Window::whole(grid), Tables::Shared) {
            stretch.window = Window::whole(grid);
        }
        for side in Direction::ALL {
            let wider = stretch.window.widened(grid, side);
            stretch.window = if self.fits(wider, Tables::Shared) { wider } else { stretch.window };
        }
        budget.spend(8 + (before - stretch.start) / MEASURED_PER_NODE + stretch.window.cells() / CELLS_READ_PER_NODE);
        self.passes.note_stretch(self.length - stretch.start);
        let style = self.styles.next(&self.passes);
        if stretch.length < SHORTEST_STRETCH || !self.fits(stretch.window, Tables::Shared) {
            return self.go_on(SHORTEST_STRETCH, best);
        }
        let is_irregular = self.puzzle.has_walls() || self.puzzle.has_repeats();
        let is_separate = is_irregular && self.fits(stretch.window, Tables::Separate);
        let tables = if is_separate { Tables::Separate } else { Tables::Shared };
        let ranking = Ranking {
            window: stretch.window,
            tables,
            weights: self.weights,
            has_twins: is_separate && self.puzzle.has_repeats(),
            tilt: style.tilt,
            crowding: if self.puzzle.has_walls() { style.crowding } else { CROWDING },
        };
        // If the solution leaves the blank on a free cell, its last stretch may as well leave an unnamed tile there.
        let ends_freely = self.copied == best.len() && is_separate && !style.is_backward && self.puzzle.is_free(blank);
        // Every move changes the colour of one tile's cell, so two ways between the same boards differ evenly.
        let limit = stretch.length - if self.metric == Metric::Single && !ends_freely { 2 } else { 1 };
        let attempt =
            self.attempt.insert(Attempt::new(ranking, self.metric, self.passes.width, limit.min(LONGEST_WAY)));
        let (_, mut space) = lend(self.memory, self.room, self.length, self.pairs);
        let mut board = attempt.board(&mut space);
        board.read(grid, self.board);
        if ends_freely {
            board.labels.put(stretch.window.inner(grid, blank), ANY);
        }
        Phase::Rewind(Stretch { is_backward: style.is_backward, ..stretch }, self.length)
    }

    fn rewind(&mut self, stretch: Stretch, position: usize, budget: &mut Budget) -> Result<Phase, Error> {
        let (draft, mut space) = lend(self.memory, self.room, self.length, self.pairs);
        let mut board = self.attempt.as_ref().ok_or(Error::Internal)?.board(&mut space);
        let stop = position.saturating_sub(BLOCK).max(stretch.start);
        let inner = |cell| stretch.window.inner(self.puzzle.grid(), cell);
        for step in draft.moves().span(stop..position).iter().rev() {
            board.set_tile(inner(step.source), board.tile(inner(step.target)));
            board.set_tile(inner(step.target), 0);
        }
        budget.spend(4 + (position - stop) / REWOUND_PER_NODE);
        if stop == stretch.start && stretch.is_backward {
            board.invert();
        }
        Ok(if stop == stretch.start { Phase::Search(stretch) } else { Phase::Rewind(stretch, stop) })
    }

    fn search(&mut self, stretch: Stretch, best: &[Move], budget: &mut Budget) -> Result<Phase, Error> {
        let (mut draft, mut space) = lend(self.memory, self.room, self.length, self.pairs);
        let attempt = self.attempt.as_mut().ok_or(Error::Internal)?;
        let Some(ending) = attempt.run(&mut space, None, budget)? else { return Ok(self.phase) };
        let has_gained = ending == Ending::Arrived;
        let advance = (self.length - stretch.start) / 2;
        if has_gained {
            let (board, path) = attempt.path(&mut space);
            if stretch.is_backward {
                path.reverse();
            }
            draft.truncate(stretch.start);
            for &slide in &*path {
                let slide = if stretch.is_backward { slide.reversed() } else { slide };
                each_move(&board, self.puzzle.grid(), slide, &mut |step| draft.push(step));
            }
            budget.spend(path.len() / 2);
        }
        self.length = draft.len();
        self.has_gained |= has_gained;
        self.passes.note_search(has_gained, attempt.is_complete() || attempt.is_cramped);
        let is_whole = stretch.start == 0 && self.copied == best.len() && stretch.window.cells() == self.puzzle.cells();
        if is_whole && attempt.is_complete() && stretch.length <= LONGEST_WAY {
            return Ok(Phase::Finish(Next::Nothing));
        }
        // Stretches overlap by half, so that every short detour lies well inside one.
        Ok(self.go_on(advance.max(SHORTEST_STRETCH), best))
    }

    /// Turns to the stretch that ends `advance` moves later.
    fn go_on(&self, advance: usize, best: &[Move]) -> Phase {
        let is_due =
            self.work >= WORK_PER_DRAFT * best.len() as u64 && (self.has_gained || self.work >= self.allowance);
        if self.copied == best.len() {
            Phase::Finish(Next::Pass)
        } else if is_due {
            Phase::Finish(Next::Stretch(self.length + advance))
        } else {
            Phase::Copy(self.copied + advance)
        }
    }
}

fn lend<'s>(memory: &'s mut [Move], room: usize, length: usize, pairs: &'s [i8]) -> (Solution<'s>, Space<'s>) {
    let (draft, rest) = split(memory, room);
    let memory = bytemuck::try_cast_slice_mut(rest).unwrap_or_default();
    (Solution::with_length(draft, length), Space { memory, pairs })
}
