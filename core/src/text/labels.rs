//! Checks of a board's labels, alone and against a goal.

use super::fault::{Fault, Remedy};
use super::shape::Size;
use crate::base::error::Error;
use crate::base::slices::{Access, sort_by_key};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{ANY, BLANK, Grid, Label, WALL};

fn is_tile(label: Label) -> bool {
    label != BLANK && label != WALL
}

/// The wanted labels among `cells` in rising order, as many as fit in `scratch`.
pub(super) fn sorted<'a>(cells: &[Label], scratch: &'a mut [Label], is_wanted: fn(Label) -> bool) -> &'a [Label] {
    let wanted = cells.iter().filter(|&&label| is_wanted(label));
    let count = scratch.iter_mut().zip(wanted).map(|(slot, &label)| *slot = label).count();
    let labels = scratch.span_mut(0..count);
    sort_by_key(labels, |label| label);
    labels
}

fn sorted_tiles<'a>(cells: &[Label], scratch: &'a mut [Label]) -> &'a [Label] {
    sorted(cells, scratch, is_tile)
}

/// Two lists of so many items.
pub(super) fn scratch_halves(cells: usize, scratch: &mut [Label]) -> Result<(&mut [Label], &mut [Label]), Fault> {
    let halves = scratch.get_mut(..cells.saturating_mul(2)).and_then(|both| both.split_at_mut_checked(cells));
    halves.ok_or_else(|| Fault::new("the scratch memory needs two items a cell", &[]).of_kind(Error::MemoryTooSmall))
}

/// The least label that the tiles leave out, if they do not count up from 1.
pub(super) fn missing_label(cells: &[Label], scratch: &mut [Label]) -> Option<Label> {
    let tiles = sorted_tiles(cells, scratch);
    (1..=tiles.len() as Label).find(|label| tiles.binary_search(label).is_err())
}

pub(super) fn no_blank(template: &'static str) -> Fault {
    Fault::new(template, &[]).of_kind(Error::NoBlank).with(Remedy::Blank)
}

pub(super) fn any_on_board() -> Fault {
    Fault::new("'?' is not a tile, a blank or a wall; only a partial goal may have it", &[])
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
pub(super) struct Contents {
    pub(super) blanks: usize,
    pub(super) tiles: usize,
    pub(super) largest: usize,
    repeated: Option<Label>,
}

impl Contents {
    pub(super) fn of(cells: &[Label], scratch: &mut [Label]) -> Self {
        let mut contents = Self::default();
        let mut seen = 0u64;
        let mut suspect = false;
        for &label in cells {
            contents.blanks += usize::from(label == BLANK);
            if is_tile(label) {
                contents.tiles += 1;
                contents.largest = contents.largest.max(label.into());
                suspect |= seen >> (label % 64) & 1 != 0;
                seen |= 1 << (label % 64);
            }
        }
        if suspect {
            let tiles = sorted_tiles(cells, scratch);
            contents.repeated = tiles.iter().zip(tiles.iter().skip(1)).find(|(a, b)| a == b).map(|(&label, _)| label);
        }
        contents
    }

    /// Whether the tiles are numbered from 1 with none left out.
    pub(super) fn is_consecutive(&self) -> bool {
        self.largest == self.tiles && self.repeated.is_none()
    }

    /// Whether there is a blank, and the tiles are those of a whole board of so many cells. Walls may take numbers.
    pub(super) fn is_whole(&self, cells: usize) -> bool {
        self.blanks > 0 && self.largest + self.blanks <= cells && self.repeated.is_none()
    }

    pub(super) fn has_repeats(&self) -> bool {
        self.repeated.is_some()
    }

    /// Whether so many cells have each number from 0 once.
    pub(super) fn is_numbered_from_zero(&self, cells: usize) -> bool {
        self.is_consecutive() && self.blanks == 1 && self.tiles + 1 == cells
    }

    /// Refuses identical tiles. The message takes `shift` off each label, to give it as it was written.
    pub(super) fn check_repeats(&self, cells: &[Label], shift: Label, scratch: &mut [Label]) -> Result<(), Fault> {
        let Some(repeated) = self.repeated else { return Ok(()) };
        let times = cells.iter().filter(|&&label| label == repeated).count();
        let missing = missing_label(cells, scratch).unwrap_or(shift);
        let [repeated, missing] = [repeated, missing].map(|label| usize::from(label - shift));
        let fault = if 2 * self.largest <= self.tiles {
            Fault::new("tile % appears % times", &[repeated, times])
        } else if times == 2 {
            Fault::new("tile % appears twice and tile % is missing", &[repeated, missing])
        } else {
            Fault::new("tile % appears % times and tile % is missing", &[repeated, times, missing])
        };
        Err(fault.with(Remedy::GoalBoard))
    }
}

/// Checks a board that came as numbers, as a [`Reader`](super::Reader) checks one that came as text.
///
/// With a `puzzle`, the board must have its size, walls, blanks and tiles. Without one, it must have a blank and no
/// label twice. `scratch` needs an item for each cell.
///
/// ```
/// let fault = taquin_core::text::check_board(2, 2, &[1, 1, 3, 0], None, &mut [0; 4]).unwrap_err();
/// assert_eq!(fault.to_string(), "tile 1 appears twice and tile 2 is missing");
/// assert_eq!(fault.remedy(), Some(taquin_core::text::Remedy::GoalBoard));
/// ```
pub fn check_board(
    width: u16,
    height: u16,
    board: &[Label],
    puzzle: Option<Puzzle>,
    scratch: &mut [Label],
) -> Result<(), Fault> {
    check_alone(width, height, board, scratch)?;
    match puzzle {
        Some(puzzle) => check_against(&puzzle, (width, height), board, 0, scratch),
        None => Contents::of(board, scratch).check_repeats(board, 0, scratch),
    }
}

/// Checks a board against a goal of its size in which [`ANY`] is `?`.
///
/// The board must have the goal's walls, a blank, and at least as many blanks and tiles of each label as the goal
/// names. The message takes `shift` off each label, to give it as it was written. `scratch` needs two items for each
/// cell.
///
/// ```
/// use taquin_core::{ANY, text::check_goal};
///
/// assert_eq!(check_goal(2, 2, &[3, 1, 0, 2], &[1, ANY, ANY, ANY], 0, &mut [0; 8]), Ok(()));
/// let fault = check_goal(2, 2, &[3, 1, 0, 2], &[7, ANY, ANY, ANY], 0, &mut [0; 8]).unwrap_err();
/// assert_eq!(fault.to_string(), "the goal has 1 of tile 7 but the board has 0");
/// ```
pub fn check_goal(
    width: u16,
    height: u16,
    board: &[Label],
    goal: &[Label],
    shift: u16,
    scratch: &mut [Label],
) -> Result<(), Fault> {
    check_alone(width, height, board, scratch)?;
    check_size(width, height, goal, scratch)?;
    match_goal(((width, height), board), ((width, height), goal), shift, scratch)
}

/// Gives a goal that was read with one [`shift`](super::Board::shift) that of its board.
pub fn shift_goal(goal: &mut [Label], from: u16, to: u16) -> Result<(), Fault> {
    if from > to && goal.contains(&1) {
        return Err(Fault::new("the goal has tile 0 but the board does not", &[]).of_kind(Error::BoardMismatch));
    }
    for label in goal.iter_mut().filter(|label| (1..ANY).contains(label)) {
        *label = label.saturating_sub(from).saturating_add(to);
    }
    Ok(())
}

fn check_size(width: u16, height: u16, cells: &[Label], scratch: &[Label]) -> Result<(), Fault> {
    let sizes = [width.into(), height.into(), cells.len()];
    let refuse = |template, error| Err(Fault::new(template, &sizes).of_kind(error));
    match Grid::new(width, height) {
        Err(error) => refuse("the board is %x%, but each side must be 1 to 255", error),
        Ok(grid) if grid.cells() != cells.len() => refuse("a %x% board cannot have % cells", Error::BadSize),
        Ok(_) if scratch.len() < cells.len() => {
            refuse("a %x% board needs scratch memory for % cells", Error::MemoryTooSmall)
        }
        Ok(_) => Ok(()),
    }
}

fn check_alone(width: u16, height: u16, board: &[Label], scratch: &[Label]) -> Result<(), Fault> {
    check_size(width, height, board, scratch)?;
    if board.contains(&ANY) {
        return Err(any_on_board());
    }
    if board.contains(&BLANK) { Ok(()) } else { Err(no_blank("the board has no blank; write it as 0")) }
}

/// A board or a goal with its size.
type Cells<'a> = (Size, &'a [Label]);

/// Checks a board against a puzzle's goal.
pub(super) fn check_against(
    puzzle: &Puzzle,
    size: Size,
    board: &[Label],
    shift: Label,
    scratch: &mut [Label],
) -> Result<(), Fault> {
    let goal = ((puzzle.width(), puzzle.height()), puzzle.goal());
    let mut named = puzzle.tile_homes().iter().map(|&home| puzzle.goal().at(home));
    compare((size, board), goal, &mut named, false, shift, scratch)
}

/// Checks a board against a goal that may be partial. `scratch` has two items for each cell.
pub(super) fn match_goal(board: Cells, goal: Cells, shift: Label, scratch: &mut [Label]) -> Result<(), Fault> {
    let (first, second) = scratch_halves(goal.1.len(), scratch)?;
    let mut named = sorted(goal.1, first, |label| (1..ANY).contains(&label)).iter().copied();
    compare(board, goal, &mut named, goal.1.contains(&ANY), shift, second)
}

/// `named` gives the goal's tiles in rising order. The message takes `shift` off each label.
fn compare(
    ((width, height), board): Cells,
    (goal_size, goal): Cells,
    named: &mut dyn Iterator<Item = Label>,
    is_partial: bool,
    shift: Label,
    scratch: &mut [Label],
) -> Result<(), Fault> {
    let refuse = |template, numbers: &[usize]| Err(Fault::new(template, numbers).of_kind(Error::BoardMismatch));
    let (Ok(grid), true) = (Grid::new(width, height), (width, height) == goal_size) else {
        let sides = [width, height, goal_size.0, goal_size.1];
        return refuse("the board is %x% but the goal is %x%", &sides.map(usize::from));
    };
    if let Some(cell) = board.iter().zip(goal).position(|(&a, &b)| (a == WALL) != (b == WALL)) {
        let place = [grid.row(cell as u16) + 1, grid.column(cell as u16) + 1];
        return refuse("row %, column % is a wall in only one of the board and the goal", &place);
    }
    let counts = |label| [board, goal].map(|cells| cells.iter().filter(|&&other| other == label).count());
    let blanks = counts(BLANK);
    if blanks[0] < blanks[1] || (blanks[0] > blanks[1] && !is_partial) {
        return refuse("the number of blanks is % on the board but % in the goal", &blanks);
    }
    let mut tiles = sorted_tiles(board, scratch);
    let mut spare = None;
    let mut lacking = None;
    for wanted in named {
        while let [tile, rest @ ..] = tiles
            && *tile < wanted
        {
            tiles = rest;
            spare = spare.or(Some(*tile));
        }
        match tiles {
            [tile, rest @ ..] if *tile == wanted => tiles = rest,
            _ => lacking = lacking.or(Some(wanted)),
        }
    }
    let written = |label: Label| usize::from(label.saturating_sub(shift));
    match (lacking, spare.or(tiles.first().copied()).filter(|_| !is_partial)) {
        (None, _) => Ok(()),
        (Some(lacking), None) => {
            let [on_board, in_goal] = counts(lacking);
            refuse("the goal has % of tile % but the board has %", &[in_goal, written(lacking), on_board])
        }
        (Some(lacking), Some(spare)) => {
            let [on_board, in_goal] = counts(spare);
            let template = "the board has % of tile % but the goal has %, and the board lacks a tile %";
            refuse(template, &[on_board, written(spare), in_goal, written(lacking)])
        }
    }
}
