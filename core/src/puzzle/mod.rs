//! A grid with its goal, and the check that a board belongs to it.

pub(crate) mod axis;
pub(crate) mod fill;
pub(crate) mod goal;
pub(crate) mod grid;
pub(crate) mod partial;
pub(crate) mod replay;
pub(crate) mod slides;
pub(crate) mod solution;
pub(crate) mod solvability;
pub(crate) mod tokens;

use crate::base::arena::Arena;
use crate::base::error::Error;
use crate::base::slices::{Access, sort_by_key};
use crate::puzzle::fill::fill_goal;
use crate::puzzle::grid::{ANY, BLANK, Cell, Direction, Grid, Label, WALL};
use core::mem::replace;

/// A grid, its walls and its goal. It is a cheap, immutable view of the memory that it was made in.
///
/// ```
/// use taquin_core::Puzzle;
///
/// let mut memory = vec![0; Puzzle::size(3, 3)?];
/// let puzzle = Puzzle::new(&mut memory, 3, 3, &[1, 2, 3, 4, 5, 6, 7, 8, 0])?;
/// assert_eq!(puzzle.goal().len(), 9);
/// # Ok::<(), taquin_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Puzzle<'a> {
    grid: Grid,
    goal: &'a [Label],
    /// The goal's cells by rising label, then by index: blanks first and walls last.
    by_label: &'a [Cell],
    /// For a partial goal: what each cell must hold, or [`ANY`]. `goal` is then one of the boards that do.
    pattern: Option<&'a [Label]>,
    blanks: u16,
    walls: u16,
    repeats: bool,
}

impl<'a> Puzzle<'a> {
    /// The bytes of memory that [`Puzzle::new`] needs.
    pub fn size(width: u16, height: u16) -> Result<usize, Error> {
        let grid = Grid::new(width, height)?;
        Ok(Arena::measure(|arena| Self::layout(arena, grid)))
    }

    /// Copies `goal`, given row by row, into `memory`.
    ///
    /// If the goal has [`ANY`], the puzzle's tiles and blanks are those that [`fill_goal`] gives it.
    pub fn new(memory: &'a mut [u8], width: u16, height: u16, goal: &[Label]) -> Result<Self, Error> {
        let grid = Grid::new(width, height)?;
        if goal.len() != grid.cells() {
            return Err(Error::BadSize);
        }
        let mut arena = Arena::new(memory);
        let [pattern, solved, by_label] = Self::layout(&mut arena, grid);
        arena.check()?;
        pattern.copy_in(goal);
        fill_goal(goal, solved)?;
        Self::borrowing(grid, solved, by_label)?.with_partial_goal(pattern)
    }

    fn layout(arena: &mut Arena<'a>, grid: Grid) -> [&'a mut [u16]; 3] {
        [(); 3].map(|()| arena.take(grid.cells()))
    }

    /// The same tiles and blanks, but solved by any board that agrees with `goal` outside its [`ANY`] cells.
    ///
    /// Unlike [`Puzzle::new`], it can leave several blanks unnamed. A `goal` that this puzzle's own
    /// [`goal`](Self::goal) does not solve is [`Error::BoardMismatch`].
    pub fn with_partial_goal(self, goal: &'a [Label]) -> Result<Self, Error> {
        if goal.len() != self.cells() {
            return Err(Error::BadSize);
        }
        let agrees = |(&wanted, &label): (&Label, &Label)| wanted == label || (wanted == ANY && label != WALL);
        if !goal.iter().zip(self.goal).all(agrees) {
            return Err(Error::BoardMismatch);
        }
        Ok(Self { pattern: goal.contains(&ANY).then_some(goal), ..self })
    }

    /// Makes a puzzle on two slices that each have one item for every cell.
    ///
    /// `goal` is a whole board. [`ANY`] there is the label that all tiles share which a partial goal does not name.
    pub(crate) fn borrowing(grid: Grid, goal: &'a [Label], by_label: &'a mut [Cell]) -> Result<Self, Error> {
        sort_cells(goal, by_label);
        let mut puzzle = Self { grid, goal, by_label, pattern: None, blanks: 0, walls: 0, repeats: false };
        let mut previous = BLANK;
        for &cell in puzzle.by_label {
            match goal.at(cell) {
                BLANK => puzzle.blanks += 1,
                WALL => puzzle.walls += 1,
                label => puzzle.repeats |= replace(&mut previous, label) == label,
            }
        }
        if puzzle.blanks == 0 { Err(Error::NoBlank) } else { Ok(puzzle) }
    }

    /// The number of columns.
    pub fn width(&self) -> u16 {
        self.grid.width() as u16
    }

    /// The number of rows.
    pub fn height(&self) -> u16 {
        self.grid.height() as u16
    }

    /// The goal, row by row. For a partial goal, it is one of the solved boards.
    #[inline(always)]
    pub fn goal(&self) -> &'a [Label] {
        self.goal
    }

    #[inline(always)]
    pub(crate) fn grid(&self) -> Grid {
        self.grid
    }

    /// The number of cells, walls included.
    #[inline(always)]
    pub(crate) fn cells(&self) -> usize {
        self.goal.len()
    }

    #[inline(always)]
    pub(crate) fn blanks(&self) -> usize {
        self.blanks.into()
    }

    pub(crate) fn open_cells(&self) -> usize {
        self.cells() - usize::from(self.walls)
    }

    pub(crate) fn has_walls(&self) -> bool {
        self.walls > 0
    }

    /// Whether two tiles share a label.
    #[inline(always)]
    pub(crate) fn has_repeats(&self) -> bool {
        self.repeats
    }

    /// The goal's blank cells, in rising order.
    pub(crate) fn blank_homes(&self) -> &'a [Cell] {
        self.by_label.span(0..self.blanks())
    }

    /// The goal's tile cells by rising label, so that identical tiles stand together.
    pub(crate) fn tile_homes(&self) -> &'a [Cell] {
        self.by_label.span(self.blanks()..self.open_cells())
    }

    #[inline(always)]
    pub(crate) fn is_open(&self, cell: Cell) -> bool {
        self.goal.at(cell) != WALL
    }

    /// The open cell next to `cell` in a direction.
    #[inline]
    pub(crate) fn neighbour(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        self.grid.beside(cell, direction).filter(|&next| self.is_open(next))
    }

    /// A bit for each [`Direction`] that leads from `cell` to an open cell.
    pub(crate) fn exits(&self, cell: Cell) -> u8 {
        let is_exit = |direction| self.neighbour(cell, Direction::from_bits(direction)).is_some();
        (0..4).fold(0, |exits, direction| exits | u8::from(is_exit(direction)) << direction)
    }

    /// The same puzzle, solved by any board that agrees with `pattern` outside its [`ANY`] cells, as the goal does.
    pub(crate) fn with_pattern(self, pattern: &'a [Label]) -> Self {
        Self { pattern: Some(pattern), ..self }
    }

    /// Whether more boards than the goal solve it.
    pub(crate) fn is_partial(&self) -> bool {
        self.pattern.is_some()
    }

    /// Fails with [`Error::BadArgument`] if the goal is partial.
    pub(crate) fn require_whole_goal(&self) -> Result<(), Error> {
        if self.is_partial() { Err(Error::BadArgument) } else { Ok(()) }
    }

    /// Whether a solved board may have anything on `cell`.
    #[inline]
    pub(crate) fn is_free(&self, cell: Cell) -> bool {
        self.pattern.is_some_and(|pattern| pattern.at(cell) == ANY)
    }

    /// Whether a solved board may have `label` on `cell`.
    #[inline]
    pub(crate) fn allows(&self, cell: Cell, label: Label) -> bool {
        self.goal.at(cell) == label || self.is_free(cell)
    }

    /// Checks `board` against the goal, and writes it in the form that the algorithms take: for each cell, the
    /// *home* (goal cell) of what stands there.
    ///
    /// The homes are a permutation of the cells, and `goal[homes[cell]]` is the board again. Walls are at home.
    /// Blanks and identical tiles are dealt their homes in reading order, and may end on each other's.
    /// `homes` and `scratch` have one item for every cell.
    pub(crate) fn find_homes(&self, board: &[Label], homes: &mut [Cell], scratch: &mut [Cell]) -> Result<(), Error> {
        if board.len() != self.cells() {
            return Err(Error::BadSize);
        }
        sort_cells(board, scratch);
        for (&cell, &home) in scratch.iter().zip(self.by_label) {
            let label = board.at(cell);
            if label != self.goal.at(home) || (label == WALL && cell != home) {
                return Err(Error::BoardMismatch);
            }
            homes.put(cell, home);
        }
        Ok(())
    }
}

/// Fills `cells` with the board's cells by rising label, then by index.
pub(crate) fn sort_cells(board: &[Label], cells: &mut [Cell]) {
    // Most boards have each label from 0 up once, so that a label is its own place in the order.
    if cfg!(not(target_os = "none")) {
        cells.fill(Cell::MAX);
        let mut labels = (0..cells.len() as Cell).zip(board);
        let mut claim = |cell, place| cells.get_mut(place).is_some_and(|slot| replace(slot, cell) == Cell::MAX);
        if labels.all(|(cell, &label)| claim(cell, usize::from(label))) {
            return;
        }
    }
    for (index, cell) in cells.iter_mut().enumerate() {
        *cell = index as Cell;
    }
    sort_by_key(cells, |cell| u32::from(board.at(cell)) << 16 | u32::from(cell));
}
