//! Chooses the patterns of a multi-tile table.

use super::body::{MAX_CELLS, placements, view_words};
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::enumerate::orders::{Kinds, MAX_KINDS};
use crate::enumerate::wave::Extent;
use crate::puzzle::Puzzle;
use crate::puzzle::axis::Axis;
use crate::puzzle::grid::{BLANK, Cell, WALL};

/// Places in the body are 32-bit numbers, and a 32-bit target must make the same plan.
const MAX_BODY: usize = (1 << 31) - 1;

/// Steps in the ranks are 16-bit numbers.
const MAX_RANKS: usize = 1 << 16;

/// One for each end of each axis.
const MOST_PATTERNS: usize = 4;

/// The puzzle with some of its tiles made identical, and only the moves along one axis counted.
#[derive(Clone, Copy)]
pub(crate) struct Pattern {
    pub(crate) axis: Axis,
    /// For each home, 1 more than its tile's kind; 0 for blanks and walls.
    pub(crate) labels: [u8; MAX_CELLS],
}

impl Pattern {
    pub(crate) fn kinds(&self) -> Kinds {
        let mut kinds = Kinds::default();
        for &label in self.labels.iter().filter(|&&label| label > 0) {
            kinds.add(usize::from(label) - 1);
        }
        kinds
    }

    pub(crate) fn extent(&self, puzzle: &Puzzle) -> Option<Extent> {
        let kinds = self.kinds();
        let extent = Extent::new(&kinds, self.axis.lanes(puzzle), puzzle.blanks())?;
        let ranks = extent.stocks.checked_mul(kinds.len() + 1)?;
        (extent.orders <= u32::MAX.into() && ranks <= MAX_RANKS && extent.words <= MAX_BODY / 16).then_some(extent)
    }

    /// The bytes of the ranks and of the entries.
    pub(crate) fn lens(&self, extent: Extent) -> (usize, usize) {
        (4 * extent.stocks * (self.kinds().len() + 1), 16 * extent.words)
    }

    /// Whether only identical tiles share a kind.
    pub(crate) fn is_exact(&self, puzzle: &Puzzle) -> bool {
        agree(puzzle, &|home| self.labels.at(home).into(), &|home| puzzle.goal().at(home))
    }

    /// The bytes of the ranks and the entries together, if they can be addressed.
    fn bytes(&self, puzzle: &Puzzle) -> Option<usize> {
        let (ranks, entries) = self.lens(self.extent(puzzle)?);
        Some(ranks + entries)
    }
}

/// Makes a pattern as detailed as fits. It tells apart the tiles at one end of the axis first.
#[derive(Clone, Copy)]
struct Refinement {
    pattern: Pattern,
    /// The most bytes that the pattern may have.
    share: usize,
    /// The tiles' homes, in the order of their turns.
    homes: [u8; MAX_CELLS],
    round: usize,
    turn: usize,
}

impl Refinement {
    /// Half the tiles go through three keys, and then all of them do.
    const ROUNDS: usize = 6;

    /// Starts with one kind of tile, at the blank's end of the axis or at the `far` one.
    fn new(puzzle: &Puzzle, axis: Axis, far: bool, share: usize) -> Self {
        let grid = puzzle.grid();
        let tiles = puzzle.tile_homes();
        let mut pattern = Pattern { axis, labels: [0; MAX_CELLS] };
        let mut homes = [0; MAX_CELLS];
        let from_last = far == (2 * axis.level(grid, puzzle.blank_homes().at(0usize)) < axis.turn(grid).height());
        let key = |home: Cell| (axis.level(grid, home) ^ if from_last { 0xFF } else { 0 }) << 8 | usize::from(home);
        for &home in tiles {
            homes.put(tiles.iter().filter(|&&other| key(other) < key(home)).count(), home as u8);
            pattern.labels.put(home, 1);
        }
        Self { pattern, share, homes, round: 0, turn: 0 }
    }

    /// Tries to give a kind of their own to the tiles that share the next tile's kind and key.
    fn step(&mut self, puzzle: &Puzzle) {
        let grid = puzzle.grid();
        let goal = puzzle.goal();
        let tiles = puzzle.tile_homes();
        if self.turn >= if self.round < Self::ROUNDS / 2 { tiles.len() / 2 } else { tiles.len() } {
            self.round += 1;
            self.turn = 0;
            return;
        }
        // A level, every other tile of a level, and one tile. Identical tiles all go by the first of them.
        let key = |home: Cell| {
            let first = goal.iter().take_while(|&&label| label != goal.at(home)).count() as Cell;
            let level = self.pattern.axis.level(grid, first);
            [level, 2 * level + grid.colour(first), first.into()].at(self.round % 3)
        };
        let home = Cell::from(self.homes.at(self.turn));
        let mut finer = self.pattern;
        let kinds = self.pattern.kinds().len();
        let label = finer.labels.at(home);
        let wanted = key(home);
        for &other in tiles.iter().filter(|&&other| self.pattern.labels.at(other) == label && key(other) == wanted) {
            finer.labels.put(other, kinds as u8 + 1);
        }
        let is_finer = kinds < MAX_KINDS && finer.labels.contains(&label);
        if is_finer && finer.bytes(puzzle).is_some_and(|bytes| bytes <= self.share) {
            self.pattern = finer;
        }
        self.turn += 1;
    }
}

/// Whether tiles that agree in `first` agree in `second`.
fn agree(puzzle: &Puzzle, first: &dyn Fn(Cell) -> u16, second: &dyn Fn(Cell) -> u16) -> bool {
    let homes = puzzle.tile_homes();
    homes.iter().all(|&one| homes.iter().all(|&other| first(one) != first(other) || second(one) == second(other)))
}

/// The cell's mirror image in the main diagonal of a square grid.
pub(crate) fn mirror(puzzle: &Puzzle, cell: Cell) -> Cell {
    puzzle.grid().cell(puzzle.grid().column(cell), puzzle.grid().row(cell))
}

/// Whether the goal's mirror image is the goal with its tiles renamed.
fn is_symmetric(puzzle: &Puzzle) -> bool {
    let label = |cell| puzzle.goal().at(cell);
    let image = |cell| label(mirror(puzzle, cell));
    puzzle.width() == puzzle.height()
        && (0..puzzle.cells() as Cell).all(|cell| !matches!(label(cell), BLANK | WALL) || image(cell) == label(cell))
        && agree(puzzle, &label, &image)
}

/// The patterns of a table.
#[derive(Clone, Copy)]
pub(crate) struct Plan {
    patterns: [Pattern; MOST_PATTERNS],
    count: usize,
    /// Whether each pattern counts vertical moves, and its mirror image horizontal ones. If not, they alternate.
    pub(crate) mirrored: bool,
    body_len: usize,
    work: u64,
}

/// What the planner is trying, in order.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Attempt {
    /// One view for each axis, kept only if it is exact.
    Exact,
    TwoViews,
    OneView,
}

/// Makes a [`Plan`], a bounded step at a time.
pub(crate) struct Planner {
    attempt: Attempt,
    plan: Plan,
    /// The patterns that are chosen.
    chosen: usize,
    refinement: Option<Refinement>,
}

impl Planner {
    pub(crate) const START: Self = Self {
        attempt: Attempt::Exact,
        plan: Plan {
            patterns: [Pattern { axis: Axis::Vertical, labels: [0; MAX_CELLS] }; MOST_PATTERNS],
            count: 0,
            mirrored: false,
            body_len: 0,
            work: 0,
        },
        chosen: 0,
        refinement: None,
    };

    /// The last step gives the plan for a body of at most `room` bytes, if one fits that tells any tiles apart.
    pub(crate) fn step(&mut self, puzzle: &Puzzle, room: usize, budget: &mut Budget) -> Result<Option<Plan>, Error> {
        let fits = match &mut self.refinement {
            Some(refinement) if refinement.round < Refinement::ROUNDS => {
                budget.spend(8 + puzzle.cells() * puzzle.cells() / 32);
                refinement.step(puzzle);
                return Ok(None);
            }
            Some(Refinement { pattern, .. }) => {
                let pattern = *pattern;
                self.keep(puzzle, &pattern)
            }
            None => self.begin(puzzle, room),
        };
        budget.spend(16 + puzzle.cells() * puzzle.cells() / 4);
        if fits.is_some() && self.chosen < self.plan.count {
            return Ok(None);
        }
        let is_exact = || self.plan.patterns().iter().all(|pattern| pattern.is_exact(puzzle));
        self.attempt = match (self.attempt, fits) {
            (Attempt::Exact, Some(())) if !is_exact() => Attempt::TwoViews,
            (_, Some(())) => return Ok(Some(self.plan)),
            (Attempt::TwoViews, None) => Attempt::OneView,
            (_, None) => return Err(Error::NoTableFits),
        };
        self.chosen = 0;
        self.refinement = None;
        Ok(None)
    }

    /// Starts on the next pattern, unless even one kind of tile is too much for its share of the room.
    fn begin(&mut self, puzzle: &Puzzle, room: usize) -> Option<()> {
        let plan = &mut self.plan;
        let views = if self.attempt == Attempt::TwoViews { 2 } else { 1 };
        if self.chosen == 0 {
            placements(puzzle)?;
            plan.mirrored = is_symmetric(puzzle);
            plan.count = if plan.mirrored { views } else { 2 * views };
            plan.body_len = directory_len(puzzle, views);
            plan.work = 0;
        }
        let share = room.min(MAX_BODY).checked_sub(plan.body_len)?.checked_div(plan.count - self.chosen)?;
        let axis = if plan.mirrored || self.chosen.is_multiple_of(2) { Axis::Vertical } else { Axis::Horizontal };
        let refinement = Refinement::new(puzzle, axis, self.chosen * views >= plan.count, share);
        (self.refinement.insert(refinement).pattern.bytes(puzzle)? <= share).then_some(())
    }

    /// Adds a pattern to the plan, unless it tells no tiles apart that differ.
    fn keep(&mut self, puzzle: &Puzzle, pattern: &Pattern) -> Option<()> {
        if pattern.kinds().len() < 2 && !pattern.is_exact(puzzle) {
            return None;
        }
        *self.plan.patterns.get_mut(self.chosen)? = *pattern;
        self.plan.body_len += pattern.bytes(puzzle)?;
        // Fitted to what builds charge. One large kind makes a move's pieces short, and many kinds make many to learn.
        let kinds = pattern.kinds();
        let orders = pattern.extent(puzzle)?.orders;
        let largest = kinds.0.iter().fold(0, |largest, &count| usize::from(count).max(largest));
        let per_order = 142 + (largest.pow(3) * 13).checked_div(16 * puzzle.cells())?;
        let learning = orders.min(1 << 15) * 17 * kinds.len().pow(2) as u64;
        let per_blank = 100 + (orders * per_order as u64 + learning) / 512;
        self.plan.work += 1000 + placements(puzzle)? * puzzle.blanks() as u64 * per_blank;
        self.chosen += 1;
        self.refinement = None;
        Some(())
    }
}

impl Plan {
    pub(crate) fn body_len(&self) -> usize {
        self.body_len
    }

    /// About the budget units that a build takes.
    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    pub(crate) fn patterns(&self) -> &[Pattern] {
        debug_assert!(self.count <= MOST_PATTERNS);
        self.patterns.get(..self.count).unwrap_or_default()
    }

    /// The number of views for each axis.
    pub(crate) fn views(&self) -> usize {
        if self.mirrored { self.count } else { self.count / 2 }
    }
}

/// The bytes before the first pattern's ranks.
pub(crate) fn directory_len(puzzle: &Puzzle, views: usize) -> usize {
    4 * (1 + 2 * views * view_words(puzzle))
}
