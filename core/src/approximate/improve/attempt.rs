//! One search of a window, in borrowed memory: it fills the tables, fits a beam, runs it, and tells its moves.

use super::beam::{Beam, Ending, Guide, Shape, State};
use super::board::{Board, Ranking};
use crate::base::arena::Arena;
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::puzzle::grid::{Grid, Metric, Move};

/// The boards that even a narrow beam remembers if it can, so that it climbs out of a dip instead of circling in it.
const RECALL: usize = 1 << 14;
/// Each of them needs so many spare bytes, which keeps their hashes to an eighth of the memory.
const SPARE_PER_RECALLED: usize = 32;
/// Short of memory, a path may be twice the sum of the tiles' distances, and so many moves more.
const CRAMPED_SLACK: usize = 32;
/// Filling an entry takes about a node's time, or so many with its strains.
const NODES_PER_STRAINED_ENTRY: usize = 3;

/// What an attempt borrows at every call. It holds the same as at the last.
pub(crate) struct Space<'s> {
    pub(crate) memory: &'s mut [u8],
    /// The pair table of the ranking's weights, or nothing.
    pub(crate) pairs: &'s [i8],
}

#[derive(Clone, Copy)]
enum Phase {
    /// Fills the tables from this part on.
    Prepare(usize),
    Search,
}

#[derive(Clone, Copy)]
pub(crate) struct Attempt {
    ranking: Ranking,
    shape: Shape,
    phase: Phase,
    state: State,
    /// Whether the memory made the beam narrower than was asked.
    pub(crate) is_cramped: bool,
}

impl Attempt {
    /// Will look for a path of at most `limit` moves. First the caller sets up [`Self::board`], which must fit.
    pub(crate) fn new(ranking: Ranking, metric: Metric, width: usize, limit: usize) -> Self {
        let longest_slide = if metric == Metric::Multi { usize::MAX } else { 1 };
        let shape = Shape { metric, width, limit, longest_slide, ..Shape::default() };
        Self { ranking, shape, phase: Phase::Prepare(0), state: State::default(), is_cramped: false }
    }

    /// Tries no slide of more tiles, which saves time on a large window once all tiles are near their homes.
    pub(crate) fn limit_slides(&mut self, tiles: usize) {
        self.shape.longest_slide = self.shape.longest_slide.min(tiles);
    }

    pub(crate) fn board<'s>(&self, space: &'s mut Space) -> Board<'s> {
        Board::layout(&mut Arena::new(space.memory), self.ranking, space.pairs)
    }

    /// Works until the budget is spent or the search has ended, and then tells whether it arrived.
    pub(crate) fn run(
        &mut self,
        space: &mut Space,
        guide: Option<&mut (dyn Guide + '_)>,
        budget: &mut Budget,
    ) -> Result<Option<Ending>, Error> {
        let mut arena = Arena::new(space.memory);
        let mut board = Board::layout(&mut arena, self.ranking, space.pairs);
        let ending = match self.phase {
            Phase::Prepare(part) => match board.fill_tables(part) {
                Some(entries) => {
                    budget.spend(
                        2 + entries * if self.ranking.weights.has_strain() { NODES_PER_STRAINED_ENTRY } else { 1 },
                    );
                    self.phase = Phase::Prepare(part + 1);
                    None
                }
                None => {
                    budget.spend(16 + board.squares.len() / 2);
                    self.begin_search(&mut board, &mut arena)
                }
            },
            Phase::Search => Beam::layout(&mut arena, self.shape).run(&mut self.state, &mut board, guide, budget),
        };
        if ending == Some(Ending::Broken) || arena.check().is_err() { Err(Error::Internal) } else { Ok(ending) }
    }

    /// Fits a beam into the memory and starts it, unless the ending is plain already.
    fn begin_search<'s>(&mut self, board: &mut Board<'s>, arena: &mut Arena<'s>) -> Option<Ending> {
        let distance = board.settle();
        let spare = arena.spare();
        let shape = &mut self.shape;
        let window = self.ranking.window;
        let limit = shape.limit;
        shape.blanks = board.blanks().count();
        shape.moves = match (shape.metric, shape.blanks) {
            (Metric::Single, 1) => 3,
            (Metric::Single, blanks) => 4 * blanks,
            (_, blanks) => blanks * (window.width + window.height),
        };
        shape.recall = RECALL.min(spare / SPARE_PER_RECALLED).min(shape.width.saturating_mul(limit));
        if distance == 0 || limit == 0 {
            return Some(if distance == 0 { Ending::Arrived } else { Ending::Stopped });
        }
        // Short of memory, give up the paths that are far longer than the distance before giving up width.
        let is_too_large = |shape: &Shape| Arena::measure(|arena| Beam::layout(arena, *shape)) > spare;
        if is_too_large(shape) {
            shape.limit = limit.min(2 * distance as usize + CRAMPED_SLACK);
        }
        while is_too_large(shape) {
            shape.width = shape.width - 1 - shape.width / 8;
            self.is_cramped = true;
            if shape.width == 0 {
                self.state.has_dropped = true;
                return Some(Ending::Stopped);
            }
        }
        self.state = Beam::layout(arena, *shape).begin(board, distance);
        self.state.has_dropped = shape.limit < limit;
        self.phase = Phase::Search;
        None
    }

    /// Whether a wider beam would have done no better.
    pub(crate) fn is_complete(&self) -> bool {
        !self.state.has_dropped
    }

    /// The board, and the path that the search ended on.
    pub(crate) fn path<'s>(&self, space: &'s mut Space) -> (Board<'s>, &'s mut [Move]) {
        let mut arena = Arena::new(space.memory);
        let board = Board::layout(&mut arena, self.ranking, space.pairs);
        (board, Beam::layout(&mut arena, self.shape).path.span_mut(0..self.state.length))
    }
}

/// Tells `visit` of each tile's move in a slide of the window, as a move of the grid.
pub(crate) fn each_move(board: &Board, grid: Grid, slide: Move, visit: &mut dyn FnMut(Move)) {
    let outer = |cell: usize| {
        let info = board.squares.at(cell);
        board.ranking.window.outer(grid, info.row.into(), info.column.into())
    };
    let heading = board.heading(slide);
    let mut blank = usize::from(slide.target);
    while blank != usize::from(slide.source) && blank < board.squares.len() {
        visit(Move { source: outer(blank.wrapping_add(heading)), target: outer(blank) });
        blank = blank.wrapping_add(heading);
    }
}
