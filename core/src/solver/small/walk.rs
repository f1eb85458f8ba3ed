//! Levels of a chosen difficulty, with their solutions and without search.
//!
//! A plain random walk soon undoes its own work. This one prefers moves that lead a tile away from its home: each
//! raises the Manhattan distance, which no solution can beat.

use super::rectangle::{Rectangle, agrees};
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::puzzle::fill::fill_in_place;
use crate::puzzle::grid::{BLANK, Cell, Direction, Label, Move};

/// The farthest of so many walks is kept. `docs/game.md` has the distances that this gives.
const GREEDY_ATTEMPTS: u32 = 4;
/// If all those end on a solved board, as round a 2 × 2, plain random walks follow, up to so many in all.
const MOST_ATTEMPTS: u32 = 64;

// A move's rank. Each part outweighs all those after it, and the lowest 16 bits are the tile's cell.
const IS_LEGAL: u32 = 1 << 31;
const IS_NO_REVERSAL: u32 = 1 << 30;
const LEADS_AWAY: u32 = 1 << 29;
const TIE_BREAK: u32 = LEADS_AWAY - (1 << Cell::BITS);

/// Writes a board that is `steps` moves from the goal, and to the start of `moves` the `steps` moves that solve it.
///
/// A shorter solution may exist. It takes the puzzles that [`scramble`](super::scramble) takes, and a seed gives the
/// same board on every platform. After a step or more the board is not solved, unless so few steps seldom leave the
/// goal's `?` cells.
///
/// ```
/// use taquin_core::{Move, small};
///
/// let mut board = [0; 16];
/// let mut moves = [Move::default(); 30];
/// small::walk(4, 4, None, 30, 2024, &mut board, Some(&mut moves))?;
/// for step in moves {
///     small::push(4, 4, &mut board, step)?;
/// }
/// assert!(small::is_solved(None, &board)?);
/// # Ok::<(), taquin_core::Error>(())
/// ```
pub fn walk(
    width: u16,
    height: u16,
    goal: Option<&[Label]>,
    steps: u32,
    seed: u64,
    board: &mut [Label],
    moves: Option<&mut [Move]>,
) -> Result<(), Error> {
    let checked = Rectangle::new(width, height, goal, board.len());
    let puzzle = checked.as_ref().map_err(Error::clone)?;
    puzzle.check_playable()?;
    let moves = match moves {
        Some(moves) => moves.get_mut(..steps as usize).ok_or(Error::BufferTooSmall)?,
        None => &mut [],
    };
    let draw = mix(mix((seed >> 32) as u32) ^ seed as u32);
    let mut walker = Walker { puzzle, board, moves, steps, draw, attempt: 0, blank: 0, last_moved: 0 };
    let mut best_attempt = 0;
    let mut best_draw = draw;
    let mut best_score = 0;
    while walker.attempt < if best_score > 0 { GREEDY_ATTEMPTS } else { MOST_ATTEMPTS } {
        let draw = walker.draw;
        let away = walker.wander();
        if away >= best_score && !agrees(goal, walker.board) {
            best_attempt = walker.attempt;
            best_draw = draw;
            best_score = away + 1;
        }
        walker.attempt += 1;
    }
    // There is no memory for the best board, so it is walked to again.
    walker.attempt = best_attempt;
    walker.draw = best_draw;
    walker.wander();
    fill_in_place(board);
    Ok(())
}

/// Its methods are out of line, to save a microcontroller's flash and stack.
struct Walker<'a> {
    puzzle: &'a Rectangle<'a>,
    /// During a walk it has each tile's home, its cell in the goal, in place of its label.
    board: &'a mut [Label],
    /// The way back, or empty.
    moves: &'a mut [Move],
    steps: u32,
    /// Counts the random numbers.
    draw: u32,
    attempt: u32,
    /// The cell of the blank that is filled next.
    blank: Cell,
    /// The home of the tile that moved last.
    last_moved: Cell,
}

impl Walker<'_> {
    /// Walks from the goal, and tells how many moves were chosen for leading a tile away from its home.
    #[inline(never)]
    fn wander(&mut self) -> u32 {
        for (cell, home) in self.board.iter_mut().enumerate() {
            *home = cell as Cell;
        }
        self.blank = self.puzzle.blank_home;
        self.last_moved = self.blank;
        let mut away = 0;
        let mut left = self.steps as usize;
        while left > 0 {
            let mut best = 0;
            for direction in core::iter::successors(Some(Direction::Up), |direction| direction.next()) {
                best = best.max(self.rank(direction));
            }
            if best > 0 {
                let source = best as Cell;
                left -= 1;
                if let Some(slot) = self.moves.get_mut(left) {
                    *slot = Move { source: self.blank, target: source };
                }
                away += u32::from(best & LEADS_AWAY != 0);
                self.last_moved = self.board.at(source);
                self.board.exchange(source, self.blank);
                self.blank = source;
            }
            // Several blanks take turns, and each misses half of them.
            while self.puzzle.blanks > 1 {
                self.blank = if usize::from(self.blank) + 1 < self.board.len() { self.blank + 1 } else { 0 };
                if self.label(self.blank) == BLANK && self.random().is_multiple_of(2) {
                    break;
                }
            }
        }
        for cell in 0..self.board.len() {
            let label = self.label(cell as Cell);
            self.board.put(cell, label);
        }
        away
    }

    /// The rank of the move from that side of the blank, or 0 if no tile is there.
    #[inline(never)]
    fn rank(&mut self, direction: Direction) -> u32 {
        // A step over the grid's edge leaves the board, or lands far away.
        let source = self.puzzle.grid.step(self.blank, direction);
        let Some(&home) = self.board.get(usize::from(source)) else { return 0 };
        if self.puzzle.distance(source, self.blank) != 1 || self.label(source) == BLANK {
            return 0;
        }
        let mut rank = IS_LEGAL | (self.random() & TIE_BREAK) | u32::from(source);
        if self.attempt < GREEDY_ATTEMPTS && home != self.last_moved {
            rank |= IS_NO_REVERSAL;
            if self.puzzle.distance(self.blank, home) > self.puzzle.distance(source, home) {
                rank |= LEADS_AWAY;
            }
        }
        rank
    }

    fn random(&mut self) -> u32 {
        self.draw = self.draw.wrapping_add(1);
        mix(self.draw)
    }

    /// What stands on a cell during a walk. A tile that the goal does not name is `ANY`.
    #[inline(never)]
    fn label(&self, cell: Cell) -> Label {
        let home = self.board.at(cell);
        if home == self.puzzle.blank_home { BLANK } else { self.puzzle.label(home.into()) }
    }
}

/// MurmurHash3's finalizer, which makes random numbers of a counter. `Random` has 64 bits, for which a
/// microcontroller would pay in flash and stack.
#[inline(never)]
fn mix(number: u32) -> u32 {
    let mixed = (number ^ number >> 16).wrapping_mul(0x85EB_CA6B);
    let mixed = (mixed ^ mixed >> 13).wrapping_mul(0xC2B2_AE35);
    mixed ^ mixed >> 16
}
