//! Plays moves on a board, to write them as text or to check text.

use super::fault::{Fault, Remedy};
use super::notation::{MoveCursor, Notation, Spelling};
use super::output::Output;
use super::slides::{Fit, IndexedBoard, Slide, Way};
use crate::base::arena::Arena;
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::puzzle::grid::{ANY, BLANK, Direction, Grid, Label, Metric, Move};
use crate::puzzle::replay::{continues, play};

/// With more blanks or identical tiles than this, a move gets its `@` without a look at whether it needs one.
const MOST_COMPARED: usize = 16;

/// Makes one move on `board`. If it does not slide a tile into a neighbouring blank, the board stays as it was.
///
/// ```
/// use taquin_core::{Error, Move, text::play_move};
///
/// let mut board = [1, 2, 0, 3];
/// assert_eq!(play_move(2, 2, &mut board, Move { source: 1, target: 2 }), Err(Error::IllegalMove));
/// assert_eq!(play_move(2, 2, &mut board, Move { source: 3, target: 2 }), Ok(()));
/// assert_eq!(board, [1, 2, 3, 0]);
/// ```
pub fn play_move(width: u16, height: u16, board: &mut [Label], step: Move) -> Result<(), Error> {
    let grid = grid_of(width, height, board)?;
    let is_tile = board.get(usize::from(step.source)) != Some(&ANY);
    if is_tile && play(grid, board, step) { Ok(()) } else { Err(Error::IllegalMove) }
}

/// Turns moves into those that take them back. Their length stays the same in both metrics.
pub fn invert_moves(moves: &mut [Move]) {
    moves.reverse();
    moves.iter_mut().for_each(|step| *step = step.reversed());
}

fn grid_of(width: u16, height: u16, board: &[Label]) -> Result<Grid, Error> {
    Grid::new(width, height).ok().filter(|grid| grid.cells() == board.len()).ok_or(Error::BadSize)
}

/// How a [`Replay`] reads and writes moves.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ReplayOptions {
    /// The notation. In reading, [`Notation::Slide`] and [`Notation::Number`] each take both, and refuse bare letters.
    pub notation: Notation,
    /// In [`Metric::Multi`], a line of tiles is written as one move, and a bare label may push a line of tiles.
    pub metric: Metric,
    /// The board's [`shift`](super::Board::shift), so that tiles are named as the user wrote them.
    pub shift: u16,
}

/// How far [`Replay::write`] got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written {
    /// The moves that were made and written.
    pub moves: usize,
    /// The bytes of text that they took.
    pub bytes: usize,
}

/// A board that follows moves as they are written to text or read from it.
///
/// ```
/// use taquin_core::text::{Replay, ReplayOptions};
/// use taquin_core::{Metric, Move};
///
/// let mut memory = vec![0; Replay::size(3, 2)?];
/// let mut replay = Replay::new(&mut memory, 3, 2, &[1, 2, 3, 0, 4, 5], &ReplayOptions::default())?;
/// let mut text = [0; 64];
/// let written = replay.write(&[Move { source: 4, target: 3 }], &mut text)?;
/// assert_eq!(&text[..written.bytes], b"4L");
///
/// replay.read(b"5L")?;
/// assert_eq!(replay.board(), [1, 2, 3, 4, 5, 0]);
/// assert_eq!((replay.length(Metric::Single), replay.length(Metric::Multi)), (2, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Replay<'a> {
    board: IndexedBoard<'a>,
    options: ReplayOptions,
    last: Option<Move>,
    single: u64,
    multi: u64,
}

impl<'a> Replay<'a> {
    /// No move takes more than this many bytes, with the space before it.
    pub const MAX_MOVE_LENGTH: usize = 16;

    /// The bytes of memory that [`Replay::new`] needs.
    pub fn size(width: u16, height: u16) -> Result<usize, Error> {
        let grid = Grid::new(width, height)?;
        Ok(Arena::measure(|arena| IndexedBoard::layout(arena, grid)))
    }

    /// Copies `board` into `memory`.
    pub fn new(
        memory: &'a mut [u8],
        width: u16,
        height: u16,
        board: &[Label],
        options: &ReplayOptions,
    ) -> Result<Self, Error> {
        let grid = grid_of(width, height, board)?;
        if board.iter().any(|&label| label != BLANK && label < options.shift) {
            return Err(Error::BadArgument);
        }
        let mut arena = Arena::new(memory);
        let mut copy = IndexedBoard::layout(&mut arena, grid);
        arena.check()?;
        copy.fill(board);
        Ok(Self { board: copy, options: *options, last: None, single: 0, multi: 0 })
    }

    /// The board after the moves so far.
    pub fn board(&self) -> &[Label] {
        self.board.labels
    }

    /// The number of moves so far.
    pub fn length(&self, metric: Metric) -> u64 {
        if metric == Metric::Multi { self.multi } else { self.single }
    }

    /// Makes and writes as many of `moves` as fit in `text`. Call it again with the rest: the pieces join as they are.
    ///
    /// It stops before an illegal move. It fails only if it can write nothing, because the first move is illegal or
    /// `text` is shorter than [`Replay::MAX_MOVE_LENGTH`]. A line of tiles is one move only within one `moves`.
    pub fn write(&mut self, moves: &[Move], text: &mut [u8]) -> Result<Written, Error> {
        let mut output = Output::new(text);
        let mut written = Written { moves: 0, bytes: 0 };
        while let Some(rest @ [_, ..]) = moves.get(written.moves..) {
            let slide = self.first_slide(rest).ok_or(Error::IllegalMove).and_then(|slide| {
                if self.single > 0 && !self.options.notation.is_letters() {
                    output.byte(b' ');
                }
                self.spell(slide).write(self.options.notation, &mut output);
                if output.fits() { Ok(slide) } else { Err(Error::BufferTooSmall) }
            });
            match slide {
                Ok(slide) => {
                    self.play(slide, &mut []);
                    written = Written { moves: written.moves + slide.tiles as usize, bytes: output.length };
                }
                Err(error) if written.moves == 0 => return Err(error),
                Err(_) => break,
            }
        }
        Ok(written)
    }

    /// Makes the moves in `text`, which holds whole moves only. Commas, spaces and `#` comments may stand between them.
    ///
    /// It stops before the first move that is illegal ([`Error::IllegalMove`]), or unreadable or ambiguous
    /// ([`Error::BadText`]). The fault gives its number, counted from 1 in this text.
    pub fn read(&mut self, text: &[u8]) -> Result<(), Fault> {
        self.read_moves(text, &mut []).map(drop)
    }

    /// [`Replay::read`], which also lists the moves, a tile at a time. It stores as many as fit in `moves`, and returns
    /// their whole number.
    pub fn read_moves(&mut self, text: &[u8], moves: &mut [Move]) -> Result<usize, Fault> {
        let mut cursor = MoveCursor::new(text, self.options.notation);
        let mut count = 0usize;
        while let Some(spelling) = cursor.next()? {
            let slide = self.find(spelling, Way::Forward, &cursor)?;
            self.play(slide, moves.get_mut(count..).unwrap_or(&mut []));
            count = count.saturating_add(slide.tiles as usize);
        }
        Ok(count)
    }

    /// Takes back the moves in `text`, from the last to the first. On a goal, that leaves the board that they solve.
    ///
    /// It stops at the first move that cannot be taken back, or could be in several ways.
    pub fn undo(&mut self, text: &[u8]) -> Result<(), Fault> {
        let start = MoveCursor::new(text, self.options.notation);
        let mut end = start;
        while end.next()?.is_some() {}
        self.undo_from(start, end.number)
    }

    /// Text can only be read forwards, so halving finds the last move first without memory for them all.
    fn undo_from(&mut self, start: MoveCursor, count: usize) -> Result<(), Fault> {
        let mut middle = start;
        if count > 1 {
            (0..count / 2).try_for_each(|_| middle.next().map(drop))?;
            self.undo_from(middle, count - count / 2)?;
            return self.undo_from(start, count / 2);
        }
        if let Some(spelling) = middle.next()? {
            let slide = self.find(spelling, Way::Back, &middle)?;
            self.play(slide, &mut []);
        }
        Ok(())
    }

    /// The most tiles that a bare label may push.
    fn longest_push(&self) -> u32 {
        if self.options.metric == Metric::Multi { u32::MAX } else { 1 }
    }

    /// The one slide for the move that the cursor has just read.
    #[inline]
    fn find(&self, written: Spelling, way: Way, cursor: &MoveCursor) -> Result<Slide, Fault> {
        let label = written.label.map(|label| label.saturating_add(self.options.shift.into()));
        let spelling = Spelling { label, ..written };
        if let (Way::Forward, Some(slide)) = (way, self.board.plain_slide(spelling)) {
            return Ok(slide);
        }
        match self.board.fit(spelling, self.longest_push(), way) {
            Fit::One(slide) => Ok(slide),
            Fit::Several => {
                let template =
                    "move %: '$' fits more than one move; name the tile, its direction and its cell, as in 7R@4";
                let fault = cursor.fault(template);
                Err(if self.options.notation.is_letters() { fault.with(Remedy::SlideNotation) } else { fault })
            }
            Fit::Nothing => Err(self.why_illegal(spelling, way, cursor).of_kind(Error::IllegalMove)),
        }
    }

    #[cold]
    fn why_illegal(&self, spelling: Spelling, way: Way, cursor: &MoveCursor) -> Fault {
        let fits = |spelling| !matches!(self.board.fit(spelling, u32::MAX, way), Fit::Nothing);
        cursor.fault(match spelling {
            Spelling { label: Some(label), .. } if label == 0 || self.board.cells_of(label).is_empty() => {
                "move %: '$' names a tile that is not on the board"
            }
            _ if way == Way::Back => "move %: '$' cannot be taken back from the board that the later moves start from",
            Spelling { cell: Some(_), .. } if fits(Spelling { cell: None, ..spelling }) => {
                "move %: '$' is illegal: the tile that can move so is not on that cell"
            }
            Spelling { label: None, tiles: Some(1), .. } => {
                "move %: '$' is illegal: no tile is on that side of the blank"
            }
            Spelling { label: None, .. } => "move %: '$' is illegal: too few tiles are on that side of the blank",
            Spelling { direction: None, .. } => {
                let fault = cursor.fault("move %: '$' is illegal: the tile is not beside a blank");
                return if fits(spelling) { fault.with(Remedy::MultiMetric) } else { fault };
            }
            Spelling { tiles: Some(1), .. } => "move %: '$' is illegal: no blank is on that side of the tile",
            _ => "move %: '$' is illegal: no line of so many tiles leads from that tile to a blank",
        })
    }

    /// The first move, if it is legal, with those after it that belong to the same move in the metric.
    fn first_slide(&self, moves: &[Move]) -> Option<Slide> {
        let first = *moves.first()?;
        let grid = self.board.grid;
        self.board.labels.get(usize::from(first.target)).filter(|&&label| label == BLANK)?;
        let behind = |direction| self.board.tiles_behind(first.target, direction);
        let leads_here = |&direction: &Direction| grid.step(first.source, direction) == first.target;
        let mut directions = Direction::ALL.into_iter().filter(leads_here);
        let direction = directions.find(|&direction| behind(direction).next() == Some(first.source))?;
        if self.options.metric != Metric::Multi {
            return Some(Slide { blank: first.target, direction, tiles: 1 });
        }
        let line = behind(direction).map(|source| Move { source, target: grid.step(source, direction) });
        let tiles = line.zip(moves).take_while(|(a, b)| a == *b).count();
        Some(Slide { blank: first.target, direction, tiles: tiles as u32 })
    }

    /// The shortest spelling in the notation that fits this slide alone.
    fn spell(&self, slide: Slide) -> Spelling {
        let cell = (0..slide.tiles).fold(slide.blank, |cell, _| self.board.grid.step(cell, slide.direction.opposite()));
        let label = Some(self.board.labels.at(cell).into()).filter(|_| !self.options.notation.is_letters());
        let directed = Spelling { label, direction: Some(slide.direction), tiles: Some(slide.tiles), cell: None };
        let bare = Spelling { label, ..Spelling::default() };
        let rivals = || self.board.starts(bare).len();
        let is_clear = |spelling| {
            rivals() <= MOST_COMPARED
                && matches!(self.board.fit(spelling, self.longest_push(), Way::Forward), Fit::One(_))
        };
        let spelling = if self.options.notation == Notation::Number && is_clear(bare) {
            bare
        } else if self.board.has_one_blank || rivals() == 1 || is_clear(directed) {
            directed
        } else {
            Spelling { cell: Some(cell.into()), ..directed }
        };
        Spelling { label: label.map(|label| label - u32::from(self.options.shift)), ..spelling }
    }

    /// Makes a slide, and stores as many of its moves as fit in `moves`.
    fn play(&mut self, slide: Slide, moves: &mut [Move]) {
        let mut target = slide.blank;
        let mut slots = moves.iter_mut();
        for _ in 0..slide.tiles {
            let step = Move { source: self.board.grid.step(target, slide.direction.opposite()), target };
            self.board.play(step);
            if let Some(slot) = slots.next() {
                *slot = step;
            }
            self.single += 1;
            self.multi += u64::from(!self.last.is_some_and(|last| continues(last, step)));
            self.last = Some(step);
            target = step.source;
        }
    }
}
