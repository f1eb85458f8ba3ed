//! One try at a shorter way through a window: read its two boards, build the ranking, search, and hand over the moves.

use super::beam::{self, Beam, Outcome, Shape};
use super::ranking::Ranking;
use super::weights::Weights;
use super::window::Window;
use crate::base::arena::Arena;
use crate::base::budget::Budget;
use crate::base::slices::Access;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{BLANK, Label, Move, WALL};

/// The most moves that a new way may have, since it is written out in one step.
const LONGEST_WAY: usize = 1 << 14;
/// The boards that even a narrow beam remembers if it can, so that it climbs out of a dip instead of circling in it.
const RECALL: usize = 1 << 14;

/// How to search a window.
#[derive(Clone, Copy, Default)]
pub(super) struct Style {
    /// The beam's width, if the memory allows.
    pub(super) width: usize,
    /// Whether to search from the later board to the earlier.
    pub(super) is_backward: bool,
    pub(super) weights: Weights,
}

#[derive(Clone, Copy)]
enum Phase {
    /// Takes back the stretch's moves, of which so many are left, to find its first board.
    Rewind(usize),
    /// Builds the tables from this tile on.
    Prepare(usize),
    Search(beam::State),
}

#[derive(Clone, Copy)]
pub(super) struct Attempt {
    window: Window,
    style: Style,
    shape: Shape,
    phase: Phase,
}

/// The memory that does not depend on the beam's width.
struct Parts<'m> {
    ranking: Ranking<'m>,
    first: &'m mut [Label],
    last: &'m mut [Label],
    scratch: &'m mut [u8],
    rest: Arena<'m>,
}

impl<'m> Parts<'m> {
    fn new(memory: &'m mut [u8], window: Window, style: Style) -> Self {
        let (mut rest, cells) = (Arena::new(memory), window.cells());
        let ranking = Ranking::layout(&mut rest, window, style.weights);
        Self { ranking, first: rest.take(cells), last: rest.take(cells), scratch: rest.take(2 * cells + 1), rest }
    }

    /// Lists the cells of the blanks in the board that the search leaves, and returns their number.
    fn list_blanks(&mut self, style: Style) -> usize {
        let origin = if style.is_backward { &self.last } else { &self.first };
        let blanks = origin.iter().enumerate().filter(|&(_, &label)| label == BLANK);
        self.scratch.iter_mut().zip(blanks).map(|(place, (cell, _))| *place = cell as u8).fold(0, |count, ()| count + 1)
    }
}

impl Attempt {
    /// Begins on a stretch of `length` moves that stays inside `window` and ends on `board`.
    pub(super) fn new(
        memory: &mut [u8],
        puzzle: &Puzzle,
        board: &[Label],
        window: Window,
        length: usize,
        mut style: Style,
    ) -> Self {
        let parts = Parts::new(memory, window, style);
        for row in 0..window.height {
            let start = usize::from(window.outer(puzzle.grid(), row, 0));
            parts.last.span_mut(row * window.width..window.cells()).copy_in(board.span(start..start + window.width));
        }
        parts.first.copy_in(parts.last);
        style.weights.for_walls = parts.last.contains(&WALL);
        Self { window, style, shape: Shape::default(), phase: Phase::Rewind(length) }
    }

    /// Whether the memory made the beam narrower than its style asked.
    pub(super) fn is_cramped(&self) -> bool {
        self.shape.width < self.style.width
    }

    /// Works until the budget is spent or the outcome is known.
    pub(super) fn run(
        &mut self,
        memory: &mut [u8],
        puzzle: &Puzzle,
        stretch: &[Move],
        budget: &mut Budget,
    ) -> Option<Outcome> {
        let mut parts = Parts::new(memory, self.window, self.style);
        let cells = self.window.cells();
        match &mut self.phase {
            Phase::Rewind(left) => {
                let stop = left.saturating_sub(4096);
                let inner = |cell| self.window.inner(puzzle.grid(), cell);
                for step in stretch.span(stop..*left).iter().rev() {
                    parts.first.exchange(inner(step.source), inner(step.target));
                }
                budget.spend(4 + (*left - stop) / 4);
                *left = stop;
                if stop == 0 {
                    let (origin, aim) =
                        if self.style.is_backward { (parts.last, parts.first) } else { (parts.first, parts.last) };
                    parts.ranking.describe(puzzle, origin, aim);
                    budget.spend(cells + cells * cells / 48);
                    self.phase = Phase::Prepare(0);
                }
                None
            }
            Phase::Prepare(tile) if *tile < cells => {
                let aim = if self.style.is_backward { parts.first } else { parts.last };
                let blank = aim.iter().position(|&label| label == BLANK).unwrap_or_default();
                parts.ranking.prepare(*tile as u8, blank as u8, parts.scratch);
                budget.spend(4 + 3 * cells);
                *tile += 1;
                None
            }
            Phase::Prepare(_) => {
                budget.spend(8 + cells / 2);
                self.begin_search(parts, stretch.len())
            }
            Phase::Search(state) => Beam::layout(&mut parts.rest, self.shape).run(state, &parts.ranking, budget),
        }
    }

    /// Fits a beam into the memory and starts it, unless the outcome is plain already.
    fn begin_search(&mut self, mut parts: Parts, length: usize) -> Option<Outcome> {
        let blanks = parts.list_blanks(self.style);
        let ranking = &parts.ranking;
        let tiles = ranking.sites.iter().enumerate().filter(|(_, site)| site.origin != ranking.none());
        let bound: u16 = tiles.map(|(cell, site)| ranking.distance(site.origin, cell as u8)).sum();
        let (spare, limit) = (parts.rest.spare(), length.saturating_sub(2));
        let recall = RECALL.min(spare / 32).min(self.style.width.saturating_mul(limit));
        self.shape = Shape {
            cells: self.window.cells(),
            blanks,
            width: self.style.width,
            limit: limit.min(LONGEST_WAY),
            recall,
        };
        if bound == 0 || usize::from(bound) > limit {
            return Some(Outcome { length: (bound == 0).then_some(0), is_complete: true });
        }
        // Short of memory, give up the ways that are far longer than the bound before giving up width.
        let shape = &mut self.shape;
        if shape.size() > spare {
            shape.limit = shape.limit.min(2 * usize::from(bound) + 64);
        }
        while shape.size() > spare {
            if shape.width <= 1 {
                return Some(Outcome { length: None, is_complete: false });
            }
            shape.width -= 1 + shape.width / 16;
        }
        let is_cut_short = shape.limit < limit;
        let state =
            Beam::layout(&mut parts.rest, *shape).begin(ranking, parts.scratch.span(0..blanks), bound, is_cut_short);
        self.phase = Phase::Search(state);
        None
    }

    /// Writes the way that was found, which has as many moves as `moves`.
    pub(super) fn write(&self, memory: &mut [u8], puzzle: &Puzzle, moves: &mut [Move]) {
        if moves.is_empty() {
            return;
        }
        let mut parts = Parts::new(memory, self.window, self.style);
        parts.list_blanks(self.style);
        let (beam, sites) = (Beam::layout(&mut parts.rest, self.shape), parts.ranking.sites);
        let outer =
            |cell: u8| self.window.outer(puzzle.grid(), sites.at(cell).row.into(), sites.at(cell).column.into());
        for depth in 0..moves.len() {
            let (blank, way) = beam.way(depth);
            let target = parts.scratch.at(blank);
            let source = sites.at(target).beside[way as usize];
            parts.scratch.put(blank, source);
            let step = Move { source: outer(source), target: outer(target) };
            if self.style.is_backward {
                moves.put(moves.len() - 1 - depth, step.reversed());
            } else {
                moves.put(depth, step);
            }
        }
    }
}
