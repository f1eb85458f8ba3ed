//! Partial goals: finds a whole goal that agrees with one and that a board can reach.
//!
//! A cell is *free* if the pattern has [`ANY`] there. Once the goal's blanks are placed, a room falls into classes,
//! and each class can be filled alone. So the only search is for the blanks' places: `docs/design/partial.md`.

mod patches;
mod track;

use super::Puzzle;
use super::grid::{ANY, BLANK, Cell, Grid, Label, WALL};
use super::solvability::{Class, Freedom, Rooms, can_become};
use crate::base::error::Error;
use crate::base::slices::{Access, sort_by_key, split};
use patches::Patches;

/// The most cells that are classified in the search for the blanks' places.
const MOST_WORK: usize = 1 << 23;

/// The words of scratch memory that [`complete`] needs.
pub(crate) const fn scratch_len(cells: usize) -> usize {
    Rooms::scratch_len(cells) + 11 * cells
}

/// Fills `goal` with a board that agrees with `pattern` outside its [`ANY`] cells, and has the contents of `board`.
/// It tells whether `board` can reach that, which it can if it can reach any such board.
///
/// Tiles that the pattern does not name are [`ANY`] on the board too. A pattern that asks for more of anything than
/// the board has, or has other walls, is [`Error::BoardMismatch`]. A maze with so many ways to place the free blanks
/// that the verdict would take seconds is [`Error::TooLarge`].
pub(crate) fn complete(
    grid: Grid,
    pattern: &[Label],
    board: &[Label],
    goal: &mut [Label],
    mut scratch: &mut [u16],
) -> Result<bool, Error> {
    let cells = grid.cells();
    if board.len() != cells || pattern.len() != cells {
        return Err(Error::BadSize);
    }
    let [by_label, here, there, labels, places, spare, pivots, order, sizes, counts, marks] = [(); 11].map(|()| {
        let taken;
        (taken, scratch) = split(core::mem::take(&mut scratch), cells);
        taken
    });
    let shape = Puzzle::borrowing(grid, board, by_label)?;
    let mut filler = Filler { pattern, board, goal, labels, places, spare };
    (0..).zip(here.iter_mut()).for_each(|(cell, slot)| *slot = cell);
    let has_same_walls = board.iter().zip(pattern).all(|(&label, &wanted)| (label == WALL) == (wanted == WALL));
    if !has_same_walls || !filler.deal(here, here, &|_| true) {
        return Err(Error::BoardMismatch);
    }
    let mut rooms = Rooms::new(&shape, scratch);
    let mut patches = Patches::new(order, sizes, counts, marks);
    let mut work = 0;
    while rooms.advance() {
        let count = |labels: &[Label], label| rooms.cells().iter().filter(|&&cell| labels.at(cell) == label).count();
        let free_blanks = count(board, BLANK).checked_sub(count(pattern, BLANK));
        let is_solvable = match (free_blanks.filter(|&blanks| blanks <= count(pattern, ANY)), rooms.track()) {
            (None, _) => false,
            (Some(_), _) if count(board, BLANK) == 0 => {
                filler.fill_track(rooms.cells(), rooms.cells(), 0, Freedom::None)
            }
            (Some(blanks), Some(freedom)) => filler.fill_track(rooms.cells(), rooms.cells(), blanks, freedom),
            (Some(blanks), None) => {
                rooms.mark_pivots(pivots);
                patches.find(&shape, pattern, rooms.cells(), blanks);
                loop {
                    let is_blank = |cell| board.at(cell) == BLANK;
                    let ends_blank = |cell| pattern.at(cell) == BLANK || patches.has_blank(cell);
                    rooms.cells().iter().for_each(|&cell| filler.goal.put(cell, BLANK));
                    let mut is_hopeless = false;
                    let fits = rooms.room_classes([&is_blank, &ends_blank], here, there, &mut |class| {
                        // Only a pivot's class depends on where the blanks end.
                        let fits = filler.fill(&class);
                        is_hopeless = !fits && !filler.deal(class.board, class.goal, &|cell| pivots.at(cell) == 0);
                        fits
                    });
                    if fits || is_hopeless || !patches.advance() {
                        break fits;
                    }
                    work += rooms.cells().len();
                    if work > MOST_WORK {
                        return Err(Error::TooLarge);
                    }
                }
            }
        };
        if !is_solvable {
            (0..).zip(here.iter_mut()).for_each(|(cell, slot)| *slot = cell);
            filler.deal(here, here, &|_| true);
            return Ok(false);
        }
    }
    Ok(true)
}

/// Puts a board's tiles on the goal, a class at a time.
struct Filler<'a> {
    pattern: &'a [Label],
    board: &'a [Label],
    goal: &'a mut [Label],
    labels: &'a mut [Label],
    places: &'a mut [Cell],
    spare: &'a mut [u16],
}

impl Filler<'_> {
    /// Gives a class's goal cells an order that its tiles can reach and that the pattern allows, if there is one.
    fn fill(&mut self, class: &Class) -> bool {
        let from = &*class.board;
        let to = &*class.goal;
        if matches!(class.freedom, Freedom::None | Freedom::Rotations) {
            return self.fill_track(from, to, 0, class.freedom);
        }
        if !self.deal(from, to, &|_| true) {
            return false;
        }
        let labels = self.labels.span_mut(0..from.len());
        let wanted = self.places.span_mut(0..to.len());
        labels.iter_mut().zip(from).for_each(|(label, &cell)| *label = self.board.at(cell));
        wanted.iter_mut().zip(to).for_each(|(label, &cell)| *label = self.goal.at(cell));
        if can_become(labels, wanted, class.freedom, self.spare) {
            return true;
        }
        // Only the parity is wrong, so no two tiles are identical.
        let mut free = to.iter().filter(|&&cell| self.pattern.at(cell) == ANY);
        free.next().zip(free.next()).map(|(&one, &other)| self.goal.exchange(one, other)).is_some()
    }

    /// Deals what stands on the cells `from` to the cells `to`, in any order. Of the pattern, it heeds only the cells
    /// that `counts`, and tells whether all of those got their labels.
    fn deal(&mut self, from: &[Cell], to: &[Cell], counts: &dyn Fn(Cell) -> bool) -> bool {
        let wish = |cell| if counts(cell) { self.pattern.at(cell) } else { ANY };
        let labels = self.labels.span_mut(0..from.len());
        let places = self.places.span_mut(0..to.len());
        labels.iter_mut().zip(from).for_each(|(label, &cell)| *label = self.board.at(cell));
        places.copy_in(to);
        sort_by_key(labels, |label| label);
        sort_by_key(places, wish);
        let mut named = places.iter().filter(|&&cell| wish(cell) != ANY).peekable();
        let mut free = places.iter().filter(|&&cell| wish(cell) == ANY);
        labels.iter().all(|&label| {
            let cell = named.next_if(|&&cell| wish(cell) == label).or_else(|| free.next());
            cell.map(|&cell| self.goal.put(cell, label)).is_some()
        })
    }

    /// Fills cells along which tiles keep their order, with so many blanks on free ones.
    fn fill_track(&mut self, from: &[Cell], to: &[Cell], blanks: usize, freedom: Freedom) -> bool {
        let mut count = 0;
        for label in from.iter().map(|&cell| self.board.at(cell)) {
            // A class has no blanks, but a whole line or ring does.
            self.labels.put(count, label);
            count += usize::from(label != BLANK);
        }
        let track = track::Track { tiles: self.labels.span(0..count), cells: to, pattern: self.pattern, blanks };
        track.fill(freedom == Freedom::Rotations, self.goal, [self.places, self.spare])
    }
}

/// Rearranges what a solved board has on its free cells into the next order, by the dictionary. After the last comes
/// the first, and then it gives false.
pub(crate) fn next_solved(puzzle: &Puzzle, board: &mut [Label]) -> bool {
    let free = |from: usize| (from..puzzle.cells()).filter(|&cell| puzzle.is_free(cell as Cell));
    let mut highest = BLANK;
    let rise = free(0).rev().find(|&cell| board.at(cell) < core::mem::replace(&mut highest, board.at(cell)));
    if let Some(rise) = rise {
        let larger = free(rise).rev().find(|&cell| board.at(cell) > board.at(rise));
        larger.into_iter().for_each(|larger| board.exchange(rise, larger));
    }
    let mut tail = free(rise.map_or(0, |rise| rise + 1));
    while let Some((first, last)) = tail.next().zip(tail.next_back()) {
        board.exchange(first, last);
    }
    rise.is_some()
}
