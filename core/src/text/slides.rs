//! A board that finds the slides which a spelling fits, in a time that does not grow with its size.

use super::notation::Spelling;
use crate::base::arena::Arena;
use crate::base::slices::Access;
use crate::puzzle::grid::{BLANK, Cell, Direction, Grid, Label, Move, WALL};
use crate::puzzle::sort_cells;

/// A line of tiles that slides by one cell.
#[derive(Clone, Copy)]
pub(super) struct Slide {
    /// The blank that the first tile enters.
    pub(super) blank: Cell,
    pub(super) direction: Direction,
    pub(super) tiles: u32,
}

/// Whether a move is to be made, or was made and is to be taken back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    Forward,
    Back,
}

/// The slides that a spelling fits.
#[derive(Clone, Copy)]
pub(super) enum Fit {
    Nothing,
    One(Slide),
    Several,
}

pub(super) struct IndexedBoard<'a> {
    pub(super) grid: Grid,
    pub(super) labels: &'a mut [Label],
    /// The cells by rising label, so the blanks come first.
    by_label: &'a mut [Cell],
    /// Each cell's place in `by_label`.
    places: &'a mut [u16],
    pub(super) has_one_blank: bool,
}

impl<'a> IndexedBoard<'a> {
    pub(super) fn layout(arena: &mut Arena<'a>, grid: Grid) -> Self {
        let cells = grid.cells();
        Self {
            grid,
            labels: arena.take(cells),
            by_label: arena.take(cells),
            places: arena.take(cells),
            has_one_blank: false,
        }
    }

    pub(super) fn fill(&mut self, board: &[Label]) {
        self.labels.copy_in(board);
        sort_cells(board, self.by_label);
        for (place, &cell) in self.by_label.iter().enumerate() {
            self.places.put(cell, place as u16);
        }
        self.has_one_blank = self.cells_of(BLANK.into()).len() == 1;
    }

    /// The cells that hold a label.
    pub(super) fn cells_of(&self, label: u32) -> &[Cell] {
        let is_below = |cell: &Cell, label: u32| u32::from(self.labels.at(*cell)) < label;
        // Most boards have each label from 0 up once, so that a label is its own place.
        let end = |label: u32| match self.by_label.split_at_checked(label as usize) {
            Some((below, rest))
                if below.last().is_none_or(|cell| is_below(cell, label))
                    && rest.first().is_none_or(|cell| !is_below(cell, label)) =>
            {
                below.len()
            }
            _ => self.by_label.partition_point(|cell| is_below(cell, label)),
        };
        self.by_label.span(end(label)..end(label.saturating_add(1)))
    }

    fn holds_tile(&self, cell: Cell) -> bool {
        !matches!(self.labels.get(usize::from(cell)), None | Some(&(BLANK | WALL)))
    }

    /// The cells of the tiles that can slide towards `front` in a direction, nearest first.
    pub(super) fn tiles_behind(&self, front: Cell, direction: Direction) -> impl Iterator<Item = Cell> {
        let behind =
            move |&cell: &Cell| self.grid.beside(cell, direction.opposite()).filter(|&next| self.holds_tile(next));
        core::iter::successors(behind(&front), behind)
    }

    /// The cells to look from for a spelling: that of its `@`, those of its tile, or the blanks.
    pub(super) fn starts(&self, spelling: Spelling) -> &[Cell] {
        match (spelling.cell, spelling.label) {
            (Some(cell), _) => {
                let place = self.places.get(cell as usize).map(|&place| usize::from(place));
                place.map_or(&[], |place| self.by_label.span(place..place + 1))
            }
            (None, label) => self.cells_of(label.unwrap_or(BLANK.into())),
        }
    }

    /// The usual move, found without a search: one tile goes in a given direction into the only blank.
    #[inline]
    pub(super) fn plain_slide(&self, spelling: Spelling) -> Option<Slide> {
        let Spelling { label, direction: Some(direction), tiles: Some(1), cell: None } = spelling else { return None };
        let blank = *self.by_label.first().filter(|_| self.has_one_blank)?;
        let source = self.grid.beside(blank, direction.opposite()).filter(|&cell| self.holds_tile(cell))?;
        label.is_none_or(|label| label == self.labels.at(source).into()).then_some(Slide { blank, direction, tiles: 1 })
    }

    /// The slides that make the spelled move, or take it back. One that gives no count has up to `most` tiles.
    pub(super) fn fit(&self, spelling: Spelling, most: u32, way: Way) -> Fit {
        let most = spelling.tiles.unwrap_or(most);
        let mut fit = Fit::Nothing;
        for &start in self.starts(spelling) {
            for written in Direction::ALL.into_iter().filter(|&one| spelling.direction.is_none_or(|only| only == one)) {
                let direction = if way == Way::Back { written.opposite() } else { written };
                // From a tile, the blank is past those that it pushes, or straight behind it once it has moved.
                let pushed = if way == Way::Back { 0 } else { most as usize - 1 };
                let blank = match self.holds_tile(start) {
                    true => {
                        let front = self.tiles_behind(start, direction.opposite()).take(pushed).last();
                        self.grid.beside(front.unwrap_or(start), direction)
                    }
                    false => Some(start),
                };
                let Some(blank) = blank.filter(|&blank| self.labels.at(blank) == BLANK) else { continue };
                for (tiles, hindmost) in (1..=most).zip(self.tiles_behind(blank, direction)) {
                    // The tile that the spelling names, and its cell before the move.
                    let (tile, source) = match way {
                        Way::Forward => (hindmost, hindmost),
                        Way::Back => (self.grid.step(blank, written), blank),
                    };
                    let is_from_start = spelling.label.is_none() || tile == start;
                    if spelling.cell.map_or(is_from_start, |only| only == source.into())
                        && spelling.tiles.is_none_or(|only| only == tiles)
                        && spelling.label.is_none_or(|only| only == self.labels.at(tile).into())
                    {
                        let Fit::Nothing = fit else { return Fit::Several };
                        fit = Fit::One(Slide { blank, direction, tiles });
                    }
                }
            }
        }
        fit
    }

    /// Makes a move that is known to be legal.
    pub(super) fn play(&mut self, Move { source, target }: Move) {
        self.labels.exchange(source, target);
        self.by_label.exchange(self.places.at(source), self.places.at(target));
        self.places.exchange(source, target);
    }
}
