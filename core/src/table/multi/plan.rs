//! Chooses the patterns of a multi-tile table.

use super::body::{MAX_CELLS, placements, view_words};
use crate::base::slices::{Access, sort_by_key};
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
        let extent = Extent::new(&self.kinds(), self.axis.lanes(puzzle), puzzle.blanks())?;
        let ranks = extent.stocks.checked_mul(self.kinds().len() + 1)?;
        (extent.orders <= u32::MAX.into() && ranks <= MAX_RANKS && extent.words <= MAX_BODY / 16).then_some(extent)
    }

    /// The bytes of the ranks and of the entries.
    pub(crate) fn lens(&self, extent: Extent) -> (usize, usize) {
        (4 * extent.stocks * (self.kinds().len() + 1), 16 * extent.words)
    }

    /// Whether only identical tiles share a kind.
    pub(crate) fn is_exact(&self, puzzle: &Puzzle) -> bool {
        agree(puzzle, |home| self.labels.at(home).into(), |home| puzzle.goal().at(home))
    }

    /// The most detailed pattern that fits in `budget`, with its bytes. It tells apart the tiles at one end of the
    /// axis first: the blank's end, or the `far` one.
    fn fit(puzzle: &Puzzle, axis: Axis, far: bool, budget: usize) -> Option<(Self, usize)> {
        let (grid, goal) = (puzzle.grid(), puzzle.goal());
        let mut homes = [0; MAX_CELLS];
        homes.copy_in(puzzle.tile_homes());
        let homes = homes.span_mut(0..puzzle.tile_homes().len());
        let from_last = far == (2 * axis.level(grid, puzzle.blank_homes().at(0usize)) < axis.turn(grid).height());
        sort_by_key(homes, |home| (axis.level(grid, home) ^ if from_last { 0xFF } else { 0 }) << 8 | usize::from(home));
        // A level, every other tile of a level, and one tile. Identical tiles all go by the first of them.
        let keys = |home: Cell| {
            let home = goal.iter().position(|&label| label == goal.at(home)).unwrap_or(0) as Cell;
            let level = axis.level(grid, home);
            [level, 2 * level + grid.colour(home), home.into()]
        };
        let measure = |pattern: Self| {
            let (ranks, entries) = pattern.lens(pattern.extent(puzzle)?);
            Some((pattern, ranks + entries)).filter(|&(_, bytes)| bytes <= budget)
        };

        let mut pattern = Self { axis, labels: [0; MAX_CELLS] };
        homes.iter().for_each(|&home| pattern.labels.put(home, 1));
        let mut best = measure(pattern)?;
        // Half the tiles go through all three keys before the rest get a turn.
        for round in 0..6 {
            let key = |home| keys(home).at(round % 3usize);
            for &home in homes.iter().take(if round < 3 { homes.len() / 2 } else { homes.len() }) {
                let (mut finer, kinds) = (best.0, best.0.kinds().len());
                let label = finer.labels.at(home);
                for &other in homes.iter().filter(|&&other| best.0.labels.at(other) == label && key(other) == key(home))
                {
                    finer.labels.put(other, kinds as u8 + 1);
                }
                if kinds < MAX_KINDS && finer.labels.contains(&label) {
                    best = measure(finer).unwrap_or(best);
                }
            }
        }
        Some(best)
    }
}

/// Whether tiles that agree in `first` agree in `second`.
fn agree(puzzle: &Puzzle, first: impl Fn(Cell) -> u16, second: impl Fn(Cell) -> u16) -> bool {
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
        && agree(puzzle, label, image)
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

impl Plan {
    /// The plan for a body of at most `budget` bytes, if one fits that tells any tiles apart that differ.
    pub(crate) fn new(puzzle: &Puzzle, budget: usize) -> Option<Self> {
        let single = Self::with_views(puzzle, budget, 1)?;
        if single.patterns().iter().all(|pattern| pattern.is_exact(puzzle)) {
            return Some(single);
        }
        Self::with_views(puzzle, budget, 2).or(Some(single))
    }

    fn with_views(puzzle: &Puzzle, budget: usize, views: usize) -> Option<Self> {
        let placements = placements(puzzle)?;
        let mirrored = is_symmetric(puzzle);
        let patterns = [Pattern { axis: Axis::Vertical, labels: [0; MAX_CELLS] }; MOST_PATTERNS];
        let count = if mirrored { views } else { 2 * views };
        let mut plan = Self { patterns, count, mirrored, body_len: directory_len(puzzle, views), work: 0 };
        for (index, slot) in plan.patterns.iter_mut().enumerate().take(count) {
            let share = budget.min(MAX_BODY).checked_sub(plan.body_len)?.checked_div(count - index)?;
            let axis = if mirrored || index % 2 == 0 { Axis::Vertical } else { Axis::Horizontal };
            let (pattern, bytes) = Pattern::fit(puzzle, axis, index * views >= count, share)?;
            if pattern.kinds().len() < 2 && !pattern.is_exact(puzzle) {
                return None;
            }
            *slot = pattern;
            plan.body_len += bytes;
            // Fitted to measured builds.
            let per_blank = 100 + pattern.extent(puzzle)?.orders * puzzle.cells() as u64 * 3 / 128;
            plan.work += 1000 + placements * puzzle.blanks() as u64 * per_blank;
        }
        Some(plan)
    }

    pub(crate) fn body_len(&self) -> usize {
        self.body_len
    }

    /// About the budget units that a build takes.
    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    pub(crate) fn patterns(&self) -> &[Pattern] {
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
