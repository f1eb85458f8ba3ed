//! Checks of a board's labels, alone and against a goal.

use super::fault::Fault;
use crate::base::error::Error;
use crate::base::slices::{Access, sort_by_key};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{BLANK, Grid, Label, WALL};

fn is_tile(label: Label) -> bool {
    label != BLANK && label != WALL
}

/// The tiles among `cells` in rising order, as many as fit in `scratch`.
fn sorted_tiles<'a>(cells: &[Label], scratch: &'a mut [Label]) -> &'a [Label] {
    let tiles = cells.iter().filter(|&&label| is_tile(label));
    let count = scratch.iter_mut().zip(tiles).map(|(slot, &label)| *slot = label).count();
    let tiles = scratch.span_mut(0..count);
    sort_by_key(tiles, |label| label);
    tiles
}

/// The number of different tiles in `row`, and how many of `others` are among them.
pub(super) fn shared_tiles(row: &[Label], others: &[Label], scratch: &mut [Label]) -> (usize, usize) {
    // Small labels, the usual case, fit in a set of bits. The blank's bit is left out.
    let bit = |&label: &Label| 1u64.checked_shl(label.into()).unwrap_or(0) & !1;
    if row.iter().all(|&label| label < 64 || label == WALL) {
        let set = row.iter().fold(0, |set, label| set | bit(label));
        return (set.count_ones() as usize, others.iter().filter(|label| set & bit(label) != 0).count());
    }
    let tiles = sorted_tiles(row, scratch);

    let different = 1 + tiles.iter().zip(tiles.iter().skip(1)).filter(|(a, b)| a != b).count();
    (different, others.iter().filter(|label| tiles.binary_search(label).is_ok()).count())
}

/// What a board holds.
#[derive(Default)]
pub(super) struct Stock {
    pub(super) blanks: usize,
    pub(super) tiles: usize,
    pub(super) largest: usize,
    repeated: Option<Label>,
}

impl Stock {
    pub(super) fn of(cells: &[Label], scratch: &mut [Label]) -> Self {
        let (mut stock, mut seen, mut suspect) = (Self::default(), 0u64, false);
        for &label in cells {
            stock.blanks += usize::from(label == BLANK);
            if is_tile(label) {
                stock.tiles += 1;
                stock.largest = stock.largest.max(label.into());
                suspect |= seen >> (label % 64) & 1 != 0;
                seen |= 1 << (label % 64);
            }
        }
        if suspect {
            let tiles = sorted_tiles(cells, scratch);
            stock.repeated = tiles.iter().zip(tiles.iter().skip(1)).find(|(a, b)| a == b).map(|(&label, _)| label);
        }
        stock
    }

    /// Whether the tiles are numbered from 1 with none left out.
    pub(super) fn is_consecutive(&self) -> bool {
        self.largest == self.tiles && self.repeated.is_none()
    }

    /// Whether there is a blank, and the tiles are those of a whole board of so many cells. Walls may take numbers.
    pub(super) fn is_whole(&self, cells: usize) -> bool {
        self.blanks > 0 && self.largest + self.blanks <= cells && self.repeated.is_none()
    }

    pub(super) fn check_blank(&self) -> Result<(), Fault> {
        let template = "the board has no blank; write it as 0, or name its label with --blank";
        if self.blanks == 0 { Err(Fault::new(template, &[]).of_kind(Error::NoBlank)) } else { Ok(()) }
    }

    /// Refuses identical tiles. The message takes `shift` off each label, to give it as it was written.
    pub(super) fn check_repeats(&self, cells: &[Label], shift: Label, scratch: &mut [Label]) -> Result<(), Fault> {
        let Some(repeated) = self.repeated else { return Ok(()) };
        let tiles = sorted_tiles(cells, scratch);
        let times = tiles.iter().filter(|&&label| label == repeated).count();
        let missing = (1..=self.tiles as Label).find(|label| tiles.binary_search(label).is_err()).unwrap_or(shift);
        let [repeated, missing] = [repeated, missing].map(|label| usize::from(label - shift));
        Err(if 2 * self.largest <= self.tiles {
            let template = "tile % appears % times; for identical tiles, pass --goal; \
                            for several boards, put empty lines between them or pass --size";
            Fault::new(template, &[repeated, times])
        } else if times == 2 {
            let template = "tile % appears twice and tile % is missing; for identical tiles, pass --goal";
            Fault::new(template, &[repeated, missing])
        } else {
            let template = "tile % appears % times and tile % is missing; for identical tiles, pass --goal";
            Fault::new(template, &[repeated, times, missing])
        })
    }
}

/// Checks a board that came as numbers, as a [`Reader`](super::Reader) checks one that came as text.
///
/// With a `puzzle`, the board must have its size, walls, blanks and tiles. Without one, it must have a blank and no
/// label twice. `scratch` needs an item for each cell.
///
/// ```
/// let fault = taquin_core::text::check_board(2, 2, &[1, 1, 3, 0], None, &mut [0; 4]).unwrap_err();
/// assert_eq!(fault.to_string(), "tile 1 appears twice and tile 2 is missing; for identical tiles, pass --goal");
/// ```
pub fn check_board(
    width: u16,
    height: u16,
    board: &[Label],
    puzzle: Option<Puzzle>,
    scratch: &mut [Label],
) -> Result<(), Fault> {
    let sizes = [width.into(), height.into(), board.len()];
    let refuse = |template, error| Err(Fault::new(template, &sizes).of_kind(error));
    match Grid::new(width, height) {
        Err(error) => return refuse("the board is %x%, but each side must be 1 to 255", error),
        Ok(grid) if grid.cells() != board.len() => return refuse("a %x% board cannot have % cells", Error::BadSize),
        Ok(_) if scratch.len() < board.len() => {
            return refuse("a %x% board needs scratch memory for % cells", Error::MemoryTooSmall);
        }
        Ok(_) => {}
    }
    let stock = Stock::of(board, scratch);
    stock.check_blank()?;
    match puzzle {
        Some(puzzle) => check_against(&puzzle, (width, height), board, 0, scratch),
        None => stock.check_repeats(board, 0, scratch),
    }
}

/// Checks a board against a goal. The message takes `shift` off each label, to give it as it was written.
pub(super) fn check_against(
    goal: &Puzzle,
    (width, height): (u16, u16),
    board: &[Label],
    shift: Label,
    scratch: &mut [Label],
) -> Result<(), Fault> {
    let refuse = |template, numbers: &[usize]| Err(Fault::new(template, numbers).of_kind(Error::BoardMismatch));
    if (width, height) != (goal.width(), goal.height()) {
        let sides = [width, height, goal.width(), goal.height()];
        return refuse("the board is %x% but the goal is %x%", &sides.map(usize::from));
    }
    if let Some(cell) = board.iter().zip(goal.goal()).position(|(&a, &b)| (a == WALL) != (b == WALL)) {
        let place = [goal.grid().row(cell as u16) + 1, goal.grid().column(cell as u16) + 1];
        return refuse("row %, column % is a wall in only one of the board and the goal", &place);
    }
    let counts = |label| [board, goal.goal()].map(|cells| cells.iter().filter(|&&other| other == label).count());
    let blanks = counts(BLANK);
    if blanks[0] != blanks[1] {
        return refuse("the number of blanks is % on the board but % in the goal", &blanks);
    }
    let wanted = goal.tile_homes().iter().map(|&home| goal.goal().at(home));
    match sorted_tiles(board, scratch).iter().zip(wanted).find(|&(&label, wanted)| label != wanted) {
        Some((&label, wanted)) => {
            let label = label.min(wanted);
            let [on_board, in_goal] = counts(label);
            refuse("the board has % of tile % but the goal has %", &[on_board, (label - shift).into(), in_goal])
        }
        None => Ok(()),
    }
}
