//! Makes whole new solutions of a large board, by one of two methods: `sorting` and `retracing`.
//!
//! Each is a chain of beam searches, its *legs*. Whatever the legs leave undone, the constructor finishes.

mod levelling;
mod lines;
mod loops;
mod retracing;
mod sorting;

use super::attempt::{Attempt, Space};
use super::beam::{Ending, Guide};
use super::board::{Board, CROWDING, Ranking, Tables, scatter, tilt};
use super::weights::Weights;
use super::window::Window;
use crate::approximate::construct::Constructor;
use crate::approximate::presort::Presort;
use crate::approximate::twins::NearHomes;
use crate::base::arena::Arena;
use crate::base::budget::{Budget, Progress};
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{BLANK, Cell, Direction, Label, Metric, WALL};
use crate::puzzle::solution::Solution;
use crate::schedule::improver::Method;
use levelling::Levelling;
use lines::{LAST_SIDE, Lines, MOST_WIDENING};
use loops::{LONGEST_PATH, Loops, MOST_BLANKS};

/// The most legs that may stall in one sorting.
const MOST_LEGS: u32 = 12;
/// The most cells of a window with separate tables.
const MOST_SEPARATE: usize = 1 << 10;
/// A board is only a little scrambled if its tiles that are astray are at most so far from home, on average.
const LIGHT_DISTANCE: usize = 3;
/// A levelling beam is so many times narrower than the try's width, and a loop's so many times wider.
const LEVELLING_NARROWING: usize = 3;
const LOOP_WIDENING: usize = 4;
/// The levels that retracing waits for progress: on its way home, and in each later loop.
const TRAIL_PATIENCE: usize = 64;
const LOOP_PATIENCE: usize = 32;
/// In a window of more cells, placing lines tries no slide of more tiles.
const LARGE_WINDOW: usize = 1 << 12;
const LONGEST_SLIDE: usize = 12;
/// A thinner window is widened, to let tiles pass each other.
const LEAST_SIDE: usize = 3;
/// The moves that a leg may take for each cell of the last corner, and beside those that its window's size calls for.
const LAST_MOVES_PER_CELL: usize = 12;
const SPARE_MOVES: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    Working,
    Solved,
    /// The draft has outgrown its room, or the method got nowhere.
    Failed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Leg {
    Levelling,
    Lines,
    Last,
    Loop,
}

/// The sum of distances at the last check of a presort's progress, and its moves since.
#[derive(Clone, Copy)]
struct PresortCheck {
    distance: u32,
    moves: usize,
}

#[derive(Clone, Copy)]
enum Phase {
    Begin(Method),
    Presort(PresortCheck),
    /// Chooses the next leg of a sorting.
    Plan,
    Search(Leg, Attempt),
    /// Writes a leg's path from this slide on.
    Write(Attempt, usize),
    /// Goes back along the draft, for at least so many moves, to a tile that is astray.
    Retreat(usize),
    Construct,
    Done,
    Failed,
}

pub(super) struct Remaker<'a> {
    puzzle: Puzzle<'a>,
    metric: Metric,
    /// The board to solve. Identical tiles and blanks have homes near them, and can be told apart by those.
    origin: &'a mut [Cell],
    /// The dealing of those homes, until it is done.
    near_homes: Option<NearHomes<'a>>,
    /// After the draft's moves up to `position`: the board that the rest would solve; and for each cell, where its
    /// contents are in that aim; and the inverse of that.
    aim: &'a mut [Label],
    homes: &'a mut [Cell],
    places: &'a mut [Cell],
    position: usize,
    /// The draft's length when retracing last set out from its end.
    retraced: usize,
    presort: Presort<'a>,
    levelling: Levelling<'a>,
    lines: Lines<'a>,
    loops: Loops<'a>,
    constructor: Constructor<'a>,
    weights: Weights,
    width: usize,
    random: u32,
    legs: u32,
    phase: Phase,
}

impl<'a> Remaker<'a> {
    pub(super) fn layout(arena: &mut Arena<'a>, puzzle: Puzzle<'a>, metric: Metric, weights: Weights) -> Self {
        let cells = puzzle.cells();
        let bordered = Window::whole(puzzle.grid()).bordered_cells();
        Self {
            puzzle,
            metric,
            origin: arena.take(cells),
            near_homes: None,
            aim: arena.take(cells),
            homes: arena.take(cells),
            places: arena.take(cells),
            position: 0,
            retraced: 0,
            presort: Presort::layout(arena, puzzle.grid(), metric),
            levelling: Levelling::layout(arena, bordered),
            lines: Lines::layout(arena, bordered),
            loops: Loops::layout(arena, cells),
            constructor: Constructor::layout(arena, puzzle),
            weights,
            width: 0,
            random: 0,
            legs: 0,
            phase: Phase::Done,
        }
    }

    pub(super) fn start(&mut self, homes: &[Cell]) {
        self.near_homes = Some(NearHomes::start(&self.puzzle, homes, self.places));
    }

    /// Takes a step towards being ready for the board. Nothing else may be asked until that is done.
    pub(super) fn prepare(&mut self, budget: &mut Budget) -> Progress {
        let Some(near_homes) = &mut self.near_homes else { return Progress::Done };
        if near_homes.step(&self.puzzle, self.origin, self.places, budget) == Progress::Done {
            self.near_homes = None;
        }
        Progress::Paused
    }

    /// Whether a method can work on the board.
    pub(super) fn suits(&self, method: Method) -> bool {
        let grid = self.puzzle.grid();
        let goal = self.puzzle.goal();
        if method == Method::Sorting {
            return !self.puzzle.has_walls() && grid.width().min(grid.height()) > 1;
        }
        let mut astray = 0;
        let mut distance = 0;
        for (cell, &home) in (0..).zip(&*self.origin).filter(|&(cell, &home)| goal.at(cell) != goal.at(home)) {
            astray += 1;
            distance += grid.manhattan(cell, home);
        }
        distance <= (LIGHT_DISTANCE * astray).min(LONGEST_PATH / 2) && self.puzzle.blanks() <= MOST_BLANKS
    }

    /// Begins a solution by beams of about this width. Another `random` gives another.
    pub(super) fn begin(&mut self, method: Method, width: usize, random: u32) {
        self.phase = Phase::Begin(method);
        self.width = width;
        self.random = random;
        self.legs = 0;
    }

    /// Does a little work on a draft that was empty at first.
    pub(super) fn step(
        &mut self,
        draft: &mut Solution,
        space: &mut Space,
        budget: &mut Budget,
    ) -> Result<Status, Error> {
        self.phase = match self.phase {
            Phase::Begin(method) => {
                self.reset(budget);
                match method {
                    Method::Sorting => self.begin_sorting(space, budget),
                    Method::Retracing => self.begin_leg(Leg::Loop, space, budget),
                }
            }
            Phase::Presort(check) => self.presort(check, draft, budget),
            Phase::Plan => self.begin_leg(Leg::Lines, space, budget),
            Phase::Search(leg, attempt) => self.search(leg, attempt, draft, space, budget)?,
            Phase::Write(attempt, first) => self.write(attempt, first, draft, space, budget),
            Phase::Retreat(least) => self.retreat(least, draft, space, budget),
            Phase::Construct if self.constructor.run(budget, draft)? == Progress::Paused => Phase::Construct,
            Phase::Construct => Phase::Done,
            Phase::Done => return Ok(Status::Solved),
            Phase::Failed => return Ok(Status::Failed),
        };
        Ok(if draft.fits() { Status::Working } else { Status::Failed })
    }

    fn reset(&mut self, budget: &mut Budget) {
        self.aim.copy_in(self.puzzle.goal());
        self.homes.copy_in(self.origin);
        self.position = 0;
        budget.spend(8 + self.homes.len() / 8);
    }

    /// The cell of the one blank that a sorting moves. The others pass for tiles.
    fn blank(&self) -> Cell {
        let home = self.puzzle.blank_homes().at(self.puzzle.blanks() - 1);
        self.homes.iter().position(|&other| other == home).map_or(home, |cell| cell as Cell)
    }

    fn leg_width(&self, leg: Leg) -> usize {
        match leg {
            Leg::Levelling => self.width / LEVELLING_NARROWING,
            Leg::Lines | Leg::Last => self.width * MOST_WIDENING,
            Leg::Loop => self.width * LOOP_WIDENING,
        }
    }

    fn is_astray(&self, cell: Cell) -> bool {
        self.aim.at(self.homes.at(cell)) != self.aim.at(cell)
    }

    /// Sets up a leg's search. [`Leg::Lines`] stands for the last leg too.
    fn begin_leg(&mut self, mut leg: Leg, space: &mut Space, budget: &mut Budget) -> Phase {
        let grid = self.puzzle.grid();
        let blank = self.blank();
        budget.spend(16 + grid.cells());
        let Some(window) = self.unfinished_window(leg, blank) else { return Phase::Done };
        if leg == Leg::Lines && window.width.max(window.height) <= LAST_SIDE {
            leg = Leg::Last;
        }
        let fits = |tables| Board::size(window, tables) <= space.memory.len() / 2;
        self.legs += 1;
        if !fits(Tables::Shared) || (leg != Leg::Loop && self.legs > MOST_LEGS) {
            return if leg == Leg::Loop { Phase::Failed } else { self.construct() };
        }
        let is_irregular = leg == Leg::Loop && (self.puzzle.has_walls() || self.puzzle.has_repeats());
        let is_separate = is_irregular && window.cells() <= MOST_SEPARATE && fits(Tables::Separate);
        self.random = scatter(self.random);
        let ranking = Ranking {
            window,
            tables: if is_separate { Tables::Separate } else { Tables::Shared },
            weights: self.weights,
            has_twins: is_separate && self.puzzle.has_repeats(),
            crowding: if self.puzzle.has_walls() { 2 * CROWDING } else { CROWDING },
            tilt: tilt(self.random >> 29),
        };
        let limit = self.start_guide(leg, window, blank);
        let mut attempt = Attempt::new(ranking, self.metric, self.leg_width(leg), limit);
        if leg == Leg::Lines && window.cells() > LARGE_WINDOW {
            attempt.limit_slides(LONGEST_SLIDE);
        }
        let mut board = attempt.board(space);
        board.read(grid, self.aim);
        for (row, column) in (0..window.height).flat_map(|row| (0..window.width).map(move |column| (row, column))) {
            let cell = window.outer(grid, row, column);
            let home = self.homes.at(cell);
            let label = self.aim.at(self.homes.at(cell));
            let is_empty = if leg == Leg::Loop { label == BLANK || label == WALL } else { cell == blank };
            board.set_tile(window.cell(row, column), if is_empty { 0 } else { window.inner(grid, home) });
        }
        Phase::Search(leg, attempt)
    }

    /// The smallest window that holds all that a leg has to do, unless the board is solved.
    fn unfinished_window(&self, leg: Leg, blank: Cell) -> Option<Window> {
        let grid = self.puzzle.grid();
        let cells = 0..grid.cells() as Cell;
        let first = cells.clone().find(|&cell| self.is_astray(cell))?;
        let is_needed = |&cell: &Cell| {
            self.homes.at(cell) != cell || self.aim.at(cell) == BLANK && (leg == Leg::Loop || cell == blank)
        };
        let mut window = cells.filter(is_needed).fold(Window::on(grid, first), |window, cell| window.with(grid, cell));
        for side in Direction::ALL {
            let is_thin = if side.is_vertical() { window.height } else { window.width } < LEAST_SIDE;
            window = if is_thin || leg == Leg::Loop { window.widened(grid, side) } else { window };
        }
        Some(window)
    }

    /// Makes a leg's guide ready, and gives the most moves that the leg may take.
    fn start_guide(&mut self, leg: Leg, window: Window, blank: Cell) -> usize {
        let grid = self.puzzle.grid();
        let place = |cell| [grid.row(cell) - window.top, grid.column(cell) - window.left];
        match leg {
            Leg::Levelling => {
                self.levelling.start(self.near_enough());
                window.cells() * (window.width + window.height) * if self.metric == Metric::Multi { 1 } else { 3 } / 2
            }
            Leg::Lines => {
                self.lines.start(window, place(blank), place(self.homes.at(blank)), self.width);
                window.cells() * (SPARE_MOVES + 2 * window.width.max(window.height))
            }
            Leg::Last => LAST_MOVES_PER_CELL * window.cells() + SPARE_MOVES,
            Leg::Loop => {
                self.loops.start(if self.legs == 1 { TRAIL_PATIENCE } else { LOOP_PATIENCE });
                self.loops.limit()
            }
        }
    }

    /// Leaves the rest to the constructor.
    fn construct(&mut self) -> Phase {
        self.constructor.start(self.homes);
        Phase::Construct
    }

    fn search(
        &mut self,
        leg: Leg,
        mut attempt: Attempt,
        draft: &mut Solution,
        space: &mut Space,
        budget: &mut Budget,
    ) -> Result<Phase, Error> {
        let guide: Option<&mut dyn Guide> = match leg {
            Leg::Levelling => Some(&mut self.levelling),
            Leg::Lines => Some(&mut self.lines),
            Leg::Last => None,
            Leg::Loop => Some(&mut self.loops),
        };
        Ok(match (attempt.run(space, guide, budget)?, leg) {
            (None, _) => Phase::Search(leg, attempt),
            (Some(ending), Leg::Loop) => self.insert(&attempt, ending, draft, space, budget),
            (Some(Ending::Stopped), Leg::Last) => self.construct(),
            (Some(_), _) => Phase::Write(attempt, 0),
        })
    }
}
