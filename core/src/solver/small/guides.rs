//! The kinds of guide. Each is the generic solver with other parts.

use super::guide::{Game, Guide};
use super::{goal_label, open};
use crate::approximate::construct::Constructor;
use crate::approximate::improve::Mender;
use crate::base::arena::Arena;
use crate::base::error::Error;
use crate::base::slices::{Access, split};
use crate::heuristic::{Axes, Conflicts, FewPatterns, FewPlaces, Size};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{ANY, Cell, Grid, Label, Metric};
use crate::puzzle::solvability::{self, rectangle::is_rectangle};
use crate::search::deepening::Deepening;
use crate::search::depth_first::DepthFirst;
use crate::search::moves::{AnyBlanks, Pruned, Slides};
use crate::solver::approximator::{Approximator, Menders};
use crate::solver::bounds::{Bounds, Buffers};
use crate::solver::provers::Either;
use core::convert::Infallible;

/// The highest bounds that a general guide searches. Without a table, only a board that is nearly a corridor could be
/// proved at more.
const MOST_SINGLE_DEPTH: usize = 255;
const MOST_MULTI_DEPTH: usize = 64;

/// Makes a guide whose moves are always a shortest solution, so it has none until it has proved one.
///
/// `table` is the bytes of a single-tile table for a rectangle of up to 16 cells with one blank, and its goal is the
/// goal. Any other table is [`Error::TableMismatch`]. The guide holds solutions of up to `capacity` moves: 80 are
/// enough for any 15-puzzle. It needs at most 3 KiB of memory, and 12 bytes for each move.
///
/// It trusts the bytes and does not read their checksum: check any that come from a file or a network with
/// [`Table::open`](crate::Table::open) first.
#[inline(always)]
pub fn shortest_guide<'a>(memory: &'a mut [u8], table: &'a [u8], capacity: u16) -> Result<impl Guide + 'a, Error> {
    let (arena, capacity) = (&mut Arena::new(memory), given(capacity)?);
    let [goal, by_label, homes, scratch] = lists(arena, FewPlaces::PLACES);
    let (moves, path) = (arena.take(capacity), arena.take(capacity));
    arena.check()?;
    let (puzzle, body) = puzzle_and_body(table, goal, by_label)?;
    let patterns = FewPatterns::layout(arena, &puzzle, body, capacity);
    let steps = Pruned::layout(arena, &puzzle, patterns.as_ref().map(|patterns| patterns.lookup));
    arena.check()?;
    let (Some(steps), Some(patterns)) = (steps, patterns) else { return Err(Error::TableDamaged) };
    let search = Deepening::new(DepthFirst::new(steps, patterns, path), capacity);
    let buffers = Buffers { homes: homes.span_mut(0..puzzle.cells()), scratch, moves };
    Ok(Game::<_, Infallible, false>::new(Bounds::new(puzzle, Metric::Single, buffers), Some(search), None))
}

/// Out of line, to give its stack back.
#[inline(never)]
fn puzzle_and_body<'a>(
    table: &'a [u8],
    goal: &'a mut [Label],
    by_label: &'a mut [Cell],
) -> Result<(Puzzle<'a>, &'a [u8]), Error> {
    open(table, goal, by_label, |&puzzle, body| Ok((puzzle, body)))
}

/// Makes a guide that has some solution at once, and never shortens it. That takes the least code without a table.
///
/// The puzzle is a rectangle with one blank, no walls and sides of at least 2, and its goal names every tile; any other
/// is [`Error::BadArgument`]. By default the goal has the tiles from 1 up, and then the blank. The guide holds solutions of up to `capacity` moves.
/// It needs at most 256 bytes of memory, 48 for each cell and 4 for each move.
#[inline(always)]
pub fn simple_guide<'a>(
    memory: &'a mut [u8],
    width: u16,
    height: u16,
    goal: Option<&[Label]>,
    capacity: u16,
) -> Result<impl Guide + use<'a>, Error> {
    without_table(memory, Grid::new(width, height)?, goal, given(capacity)?, Constructor::layout)
}

/// Makes a [`simple_guide`] that shortens its solution for as long as it is run, in the memory that is left.
#[inline(always)]
pub fn anytime_guide<'a>(
    memory: &'a mut [u8],
    width: u16,
    height: u16,
    goal: Option<&[Label]>,
    capacity: u16,
) -> Result<impl Guide + use<'a>, Error> {
    let capacity = given(capacity)?;
    without_table(
        memory,
        Grid::new(width, height)?,
        goal,
        capacity,
        #[inline(always)]
        |arena, puzzle| Menders::<false> {
            constructor: Constructor::layout(arena, puzzle),
            mender: Mender::new(arena, puzzle, Metric::Single, capacity),
        },
    )
}

#[inline(always)]
fn without_table<'a, A: Approximator>(
    memory: &'a mut [u8],
    grid: Grid,
    goal: Option<&[Label]>,
    capacity: usize,
    layout: impl FnOnce(&mut Arena<'a>, Puzzle<'a>) -> A,
) -> Result<Game<'a, Infallible, A, false>, Error> {
    let arena = &mut Arena::new(memory);
    let puzzle = copy_puzzle(arena, grid, goal)?;
    let buffers =
        Buffers { homes: arena.take(grid.cells()), scratch: arena.take(grid.cells()), moves: arena.take(capacity) };
    arena.check()?;
    if !is_rectangle(&puzzle) || puzzle.blanks() > 1 {
        return Err(Error::BadArgument);
    }
    let approximator = layout(arena, puzzle);
    arena.check()?;
    Ok(Game::new(Bounds::new(puzzle, Metric::Single, buffers), None, Some(approximator)))
}

/// Makes a guide for any shape, walls and blanks, in either metric. Like an [`anytime_guide`] it has some solution at
/// once and shortens it; it also searches for a proof, without a table.
///
/// The goal names every tile. By default it has the tiles from 1 up, and then one blank. The guide holds solutions of
/// up to `capacity` single-tile moves.
#[inline(always)]
pub fn general_guide<'a>(
    memory: &'a mut [u8],
    width: u16,
    height: u16,
    goal: Option<&[Label]>,
    metric: Metric,
    capacity: u16,
) -> Result<impl Guide + use<'a>, Error> {
    let (arena, capacity) = (&mut Arena::new(memory), given(capacity)?);
    let puzzle = copy_puzzle(arena, Grid::new(width, height)?, goal)?;
    let buffers = Buffers {
        homes: arena.take(puzzle.cells()),
        scratch: arena.take(solvability::scratch_len(puzzle.cells())),
        moves: arena.take(capacity),
    };
    let search = if metric == Metric::Single {
        let depth = capacity.min(MOST_SINGLE_DEPTH);
        let moves = AnyBlanks::layout(arena, &puzzle);
        let conflicts = Conflicts::new(&puzzle, arena.take(puzzle.cells()));
        let path = arena.take(depth);
        arena.check()?;
        Either::Left(Deepening::new(DepthFirst::new(moves, conflicts, path), depth))
    } else {
        let depth = capacity.min(MOST_MULTI_DEPTH);
        let moves = Slides::layout(arena, &puzzle);
        let axes = Axes::layout(arena, puzzle, None, depth);
        let path = arena.take(depth);
        arena.check()?;
        Either::Right(Deepening::new(DepthFirst::new(moves, axes, path), depth))
    };
    let menders = Menders::<true> {
        constructor: Constructor::layout(arena, puzzle),
        mender: Mender::new(arena, puzzle, metric, capacity),
    };
    arena.check()?;
    Ok(Game::<_, _, true>::new(Bounds::new(puzzle, metric, buffers), Some(search), Some(menders)))
}

#[inline(never)]
fn copy_puzzle<'a>(arena: &mut Arena<'a>, grid: Grid, goal: Option<&[Label]>) -> Result<Puzzle<'a>, Error> {
    let cells = grid.cells();
    if goal.is_some_and(|goal| goal.len() != cells) {
        return Err(Error::BadSize);
    }
    let (labels, by_label) = (arena.take(cells), arena.take(cells));
    arena.check()?;
    (0..).zip(labels.iter_mut()).for_each(|(cell, label)| *label = goal_label(goal, cell, cells));
    if labels.contains(&ANY) {
        return Err(Error::BadArgument);
    }
    Puzzle::borrowing(grid, labels, by_label)
}

fn given(capacity: u16) -> Result<usize, Error> {
    if capacity == 0 { Err(Error::BadArgument) } else { Ok(capacity.into()) }
}

/// Four lists with a word for each cell.
#[inline(always)]
fn lists<'a>(arena: &mut Arena<'a>, cells: usize) -> [&'a mut [u16]; 4] {
    let (first, rest) = split(arena.take(4 * cells), cells);
    let (second, rest) = split(rest, cells);
    let (third, fourth) = split(rest, cells);
    [first, second, third, fourth]
}
