//! Short solutions without proof for a goal that names few tiles: beam searches, each twice as wide as the last.
//!
//! The improver can only shorten the way between two whole boards. This may end on any solved one.

mod level;
mod score;
mod weights;

pub(crate) use weights::Weights;

use crate::base::arena::Arena;
use crate::base::budget::Budget;
use crate::base::slices::Access;
use crate::puzzle::grid::Move;
use crate::puzzle::tokens::{Outline, Space};
use level::{Ending, Level, Memory};
use score::Scores;

/// A narrower beam seldom arrives.
const FIRST_WIDTH: usize = 32;

/// The most tokens: with more, a beam is too narrow to finish.
const MOST_TOKENS: usize = 256;

/// The hashes that one step wipes, and those that take the time of a node.
const WIPED_PER_STEP: usize = 1 << 14;
const WIPED_PER_NODE: usize = 128;

/// Laying out the memory for a step takes about as long as so many nodes.
const NODES_PER_STEP: usize = 4;

#[derive(Clone, Copy)]
enum State {
    /// Fills the scores' tables from this kind on. They serve every board of the puzzle.
    Scoring(usize),
    /// Wipes the hashes of the boards that the last search saw, from this one on.
    Wiping(usize),
    Searching(Level),
    /// No wider beam fits.
    Done,
}

pub(crate) struct Beam<'a> {
    memory: &'a mut [u8],
    weights: &'a Weights,
    /// Of the search that is under way or comes next. It is a power of two.
    pub(crate) width: usize,
    state: State,
}

impl<'a> Beam<'a> {
    /// Where more tiles are named, the improver does better.
    pub(crate) fn suits(outline: &Outline) -> bool {
        outline.has_unnamed && outline.is_sparse && outline.tokens <= MOST_TOKENS
    }

    /// Whether it suits the puzzle, and the scores leave half of `bytes` for the searches.
    pub(crate) fn fits(space: &Space, bytes: usize) -> bool {
        Self::suits(&space.outline) && Scores::size(space) < bytes / 2
    }

    /// Without memory it is done from the start.
    pub(crate) fn new(memory: &'a mut [u8], weights: &'a Weights) -> Self {
        let state = if memory.is_empty() { State::Done } else { State::Scoring(0) };
        Self { memory, weights, width: FIRST_WIDTH, state }
    }

    /// Turns to another board.
    pub(crate) fn start(&mut self) {
        self.width = FIRST_WIDTH;
        if !matches!(self.state, State::Scoring(_)) && !self.memory.is_empty() {
            self.state = State::Wiping(0);
        }
    }

    pub(crate) fn is_done(&self) -> bool {
        matches!(self.state, State::Done)
    }

    /// Takes a step towards a solution from the board with the key `root` that fits `route`, and gives its length once
    /// it is written there.
    pub(crate) fn step(
        &mut self,
        space: &mut Space,
        root: &[u64],
        route: &mut [Move],
        budget: &mut Budget,
    ) -> Option<u32> {
        budget.spend(NODES_PER_STEP);
        let mut arena = Arena::new(self.memory);
        let mut scores = Scores::layout(&mut arena, space, self.weights);
        if let State::Scoring(kind) = self.state {
            scores.prepare(space, kind, arena.take(Scores::scratch_len(space)));
            budget.spend(space.puzzle.cells() + space.kinds.len());
            self.state = if kind + 1 < space.kinds.len() { State::Scoring(kind + 1) } else { State::Wiping(0) };
            return None;
        }
        let mut memory = Memory::layout(&mut arena, space, self.width);
        let ending = match &mut self.state {
            _ if arena.check().is_err() => Ending::OutOfMemory,
            State::Scoring(_) | State::Done => return None,
            &mut State::Wiping(start) => {
                let end = memory.seen.len().min(start + WIPED_PER_STEP);
                memory.seen.span_mut(start..end).fill(0);
                budget.spend((end - start) / WIPED_PER_NODE);
                self.state = if end < memory.seen.len() {
                    State::Wiping(end)
                } else {
                    State::Searching(Level::first(space, root, &mut memory))
                };
                return None;
            }
            State::Searching(level) => level.step(space, &scores, memory, route, budget)?,
        };
        self.state = if ending == Ending::OutOfMemory { State::Done } else { State::Wiping(0) };
        self.width *= 2;
        if let Ending::Arrived(length) = ending { Some(length) } else { None }
    }
}
